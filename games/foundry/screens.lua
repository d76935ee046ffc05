-- The title, the help, death, the tallies and the ending.
local run = require "run"
local hud = require "hud"

local menu, graphics = dio.menu, dio.graphics

-- Ends an overlay's menu with a way back.
local function finish_with_back()
  local back = menu.button("Back")
  if menu.finish() or back then dio.close() end
end

-- ---- The title

local title = dio.state("title")

function title:load()
  self.progress, self.has_save = dio.store.load("progress"), dio.snapshot.exists()
  menu.style.center = {0.5, 0.66}
  dio.audio.play_music("sounds/music_title.ogg")
end

function title:update()
  menu.style.width = 13 * menu.style.size
  menu.begin()
  if run.LEVELS[self.progress.level] and menu.button("Continue") then run.enter(self.progress) end
  if menu.button("New game") then dio.open("skill") end
  if self.has_save and menu.button("Load game") then dio.open("load") end
  if menu.button("How to play") then dio.open("help") end
  if menu.button("Settings") then dio.open("settings") end
  if dio.input.device().can_quit and menu.button("Quit") then dio.quit() end
  menu.finish()
end

function title:draw()
  graphics.image("art/title.png", 0, 0)
  for ember = 1, 40 do
    local age = (dio.seconds() * (0.06 + ember % 7 / 100) + ember * 0.618) % 1
    local x = ember * 97 % 640 + 14 * dio.math.sin(age * 500 + ember * 40)
    graphics.rect({x, 360 - 330 * age, 1 + ember % 2, 1 + ember % 2}, {1, 0.7 - age / 2, 0.2, 1 - age})
  end
  graphics.image("art/logo.png", 128, 20)
end

dio.state("skill", {still = true}).update = function()
  menu.begin("Your trade")
  for skill, rules in ipairs(run.SKILLS) do
    if menu.button(rules.name) then run.begin(skill, 1) end
  end
  finish_with_back()
end

local KEYS = "Move, look\tW A S D, mouse\nFire\tLeft button\nUse\tE\nGuns\t1 2 3, wheel\n"
  .. "Map, and where to go\tTab\nSave, load\tF5, F9"
local PAD = "Move, look\tThe sticks\nFire, use\tRight trigger, A\nGuns, map\tBumpers, Y"
local FINGERS = "Move, look\tLeft, right thumb\nAim as you fire\tDrag from Fire\nNext gun\tTap the ammo"

dio.state("help", {still = true}).update = function()
  local device = dio.input.device()
  menu.style.width = 34 * menu.style.size
  menu.begin("How to play")
  menu.text("Machines light up before they strike: step aside. They hear shots, but see little in the "
    .. "dark. The bar under your health shows how well you are lit.\n\n")
  menu.text((device.touch and FINGERS or KEYS) .. "\n\n")
  if device.gamepad then menu.text(PAD .. "\n\n") end
  finish_with_back()
end

-- ---- Death

local dead = dio.state("dead")

local LESSONS = {
  cutter = "A cutter lunges in a straight line. Step aside when it lights up.",
  riveter = "A riveter fires at where you are. Keep moving.",
  welder = "A welder's bolt is slow. Step aside, and look up.",
  ladler = "A ladler throws at where you are going. Turn back.",
  foreman = "The Foreman cannot shoot through a pillar. Keep out of his reach.",
  melt = "Molten metal burns for as long as you stand in it.",
  fire = "Spilt slag burns for a while. Walk round it.",
  blast = "Drums and your own slag hurt you too. Stand well back.",
}

function dead:load()
  self.has_save = dio.snapshot.exists()
  run.hero.tremor = 0
  dio.audio.play("sounds/player_die.ogg")
end

function dead:update()
  local fall = dio.state_seconds() / 0.9
  run.player.walker.eye_height = 0.55 - 0.4 * dio.ease("bounce", fall)
  if fall < 1 then return end
  menu.begin("Scrapped")
  menu.text((LESSONS[run.hero.hurt_by] or "") .. "\n\n")
  if run.has_checkpoint and menu.button("Back to the checkpoint") then dio.snapshot.load("checkpoint") end
  if self.has_save and menu.button("Load game") then dio.open("load") end
  if menu.button("Start the level again") then dio.switch("play") end
  if menu.button("Back to the title") then dio.switch("title") end
  menu.finish()
end

-- ---- Tallies

local function clock(seconds) return ("%d:%02d"):format(seconds // 60, seconds % 60 // 1) end

-- Three rows, which count up one after another.
local function draw_figures(figures, top)
  local function counted(value, row)
    return math.floor(value * math.min(math.max(dio.state_seconds() * 1.5 - row, 0), 1))
  end
  local rows = {
    {"Machines", ("%d / %d"):format(counted(figures.kills, 0), figures.all_kills),
      figures.kills == figures.all_kills},
    {"Secrets", ("%d / %d"):format(counted(figures.secrets, 1), figures.all_secrets),
      figures.secrets == figures.all_secrets},
    {"Time / par", clock(counted(figures.seconds, 2)) .. " / " .. clock(figures.par),
      figures.seconds <= figures.par},
  }
  graphics.rect({160, top, 320, 106}, "#c0141116")
  for index, row in ipairs(rows) do
    local label, value, is_best = table.unpack(row)
    local y = top + 30 * index - 20
    hud.icon(7 + index, 180, y + 12)
    hud.print(label, 196, y, 2, nil, "left")
    hud.print(value, 468, y, 2, is_best and dio.state_seconds() * 1.5 > index and hud.AMBER or nil, "right")
  end
end

local tally = dio.state("tally")

function tally:load()
  run.tally.seconds, run.tally.par = run.scene:seconds(), tonumber(run.scene.level:property("par"))
  self.kit = {level = run.level + 1, skill = run.skill}
  for name, value in pairs(run.tally) do self.kit[name] = (run.kit[name] or 0) + value end
  run.hero:pack(self.kit)
  dio.store.save("progress", self.kit)
  dio.set(menu.style, {center = {0.5, 0.8}, backdrop = "#00000000"})
  dio.audio.stop(dio.GROUP_MUSIC, 0.5)
  dio.audio.play("sounds/level_done.ogg")
end

function tally:update()
  menu.style.width = 12 * menu.style.size
  menu.begin()
  if menu.button("Go on") then run.enter(self.kit) end
  menu.finish()
end

function tally:draw()
  graphics.rect(graphics.area(), {0, 0, 0, math.min(dio.state_seconds(), 0.6)})
  hud.print(run.scene.level:property("title"), 320, 56, 3, hud.AMBER)
  hud.print("is behind you", 320, 92, 1)
  draw_figures(run.tally, 126)
end

-- ---- The ending

local ending = dio.state("ending")

local LAST_WORDS = "The Foreman falls, and one by one the machines run down. "
  .. "For the first time in forty years, the morning shift is quiet."

function ending:load()
  menu.style.center = {0.5, 0.88}
  dio.audio.play("sounds/music_ending.ogg", {group = dio.GROUP_MUSIC})
end

function ending:update()
  menu.style.width = 12 * menu.style.size
  menu.begin()
  if menu.button("Back to the title") then dio.switch("title") end
  menu.finish()
end

function ending:draw()
  graphics.image("art/ending.png", 0, 0)
  hud.print("The fires are out", 320, 16, 3, hud.AMBER)
  graphics.print(LAST_WORDS, 320, 58, {
    size = 20, align = "center", wrap_width = 560, outline = "#c0000000", reveal = dio.state_seconds() * 30,
  })
  draw_figures(run.kit, 120)
  graphics.rect(graphics.area(), {0, 0, 0, math.max(1 - dio.state_seconds(), 0)})
end
