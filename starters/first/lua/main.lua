-- Find every gem in the garden. The map is garden.tmx. Save any file, and the running game takes it in.
dio.game{title = "@TITLE@", saves = "@SAVES@"}

local play = dio.state("play", {pause = "pause"}) -- the game starts in its first state

local Gem = dio.entity("gem") -- each object of the map whose class is "gem"

function Gem:spawn()
  self.body = dio.trigger(0.3, 0.5)
  self.scene:add_light{position = vec(0, 0, 0.2), color = "#3caaff", radius = 1.8}:attach(self.object)
end

function Gem:on_enter(other)
  if other ~= play.player:entity() then return end
  self.scene:emit{position = self.position, count = 40, tint = "#96ebff", self_lit = true}
  dio.audio.play("sounds/gem.ogg")
  self:remove()
end

function play:load()
  self.scene = dio.scene("garden.tmx")
  self.player = dio.player(self.scene)
  self.gems = self.scene:count("gem")
end

function play:update() -- 60 times a second. The rules go here
  self.player:update()
  if self.gems > 0 and self.scene:count("gem") == 0 then
    dio.audio.play("sounds/win.ogg")
    dio.open("over")
  end
end

function play:draw()
  self.player:draw()
  local text = ("Gems %d/%d"):format(self.gems - self.scene:count("gem"), self.gems)
  dio.graphics.print(text, 12, 8, {size = 20, outline = "black"})
  if dio.state_seconds() < 6 and not dio.input.is_touch() then
    local keys = "W A S D walk  ·  Mouse look  ·  Space jump  ·  Tab view  ·  Esc menu"
    dio.graphics.print(keys, 12, dio.graphics.area().height - 20, {size = 10, outline = "black"})
  end
end

dio.state("over").update = function()
  dio.menu.begin("All found!")
  if dio.menu.button("Play again") then dio.switch("play") end
  if dio.input.device().can_quit and dio.menu.button("Quit") then dio.quit() end
  dio.menu.finish()
end
