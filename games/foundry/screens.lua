-- The title, the help, the tallies, death and the ending.
local run = require "run"
local hud = require "hud"

local menu = dio.menu

local title = dio.state("title")

function title:load()
  self.has_save, self.choosing = dio.snapshot.exists("quick") or dio.snapshot.exists("1"), false
  dio.set(menu.style, {center = {0.5, 0.66}})
  dio.audio.play_music("sounds/music_title.ogg")
end

function title:update()
  menu.begin()
  if self.choosing then
    for skill, rules in ipairs(run.SKILLS) do
      if menu.button(rules.name) then run.begin(skill, 1) end
    end
    if menu.button("Back") then self.choosing = false end
  else
    if menu.button("New game") then self.choosing = true end
    if self.has_save and menu.button("Load game") then dio.open("load") end
    if menu.button("How to play") then dio.open("help") end
    if menu.button("Settings") then dio.open("settings") end
    if dio.input.device().can_quit and menu.button("Quit") then dio.quit() end
  end
  if menu.finish() then self.choosing = false end
end

function title:draw()
  dio.graphics.image("art/title.png", 0, 0)
  dio.graphics.image("art/logo.png", 128, 36)
end

local help = dio.state("help", {still = true})

function help:update()
  menu.begin("How to play")
  menu.text("Machines light up before they strike. They see less in the dark, and lamps break.")
  local back = menu.button("Back")
  if menu.finish() or back then dio.close() end
end

local dead = dio.state("dead", {still = true})

function dead:load() self.has_save = dio.snapshot.exists("quick") end

function dead:update()
  menu.begin("Scrapped")
  if menu.button("Start the level again") then dio.switch("play") end
  if self.has_save and menu.button("Load game") then dio.open("load") end
  if menu.button("Back to the title") then dio.switch("title") end
  menu.finish()
end

local tally = dio.state("tally")

function tally:load()
  run.tally.seconds = run.scene:seconds()
  dio.audio.play("sounds/level_done.ogg")
end

function tally:update()
  menu.begin()
  if menu.button("Go on") then
    table.insert(run.tallies, run.tally)
    run.kit, run.level = run.hero:pack(), run.level + 1
    dio.switch(run.LEVELS[run.level] and "play" or "ending")
  end
  menu.finish()
end

local ending = dio.state("ending")

function ending:update()
  menu.begin()
  if menu.button("Back to the title") then dio.switch("title") end
  menu.finish()
end

function ending:draw()
  dio.graphics.image("art/ending.png", 0, 0)
  hud.print("The end", 320, 40, 3)
end
