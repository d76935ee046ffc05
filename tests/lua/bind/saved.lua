-- Holds every kind of handle, and goes on using them all. The test saves it, and restores it elsewhere.
dio.game{width = 160, height = 90}

local title, play, story = dio.state("title"), dio.state("play"), dio.state("story")
local chosen

function title:update()
  chosen = {level = "garden.tmx"}
  dio.switch("play")
end

local Gem = dio.entity("gem")
function Gem:spawn() self:every(0.1 + math.random(), "hop") end
function Gem:hop()
  self.hops = (self.hops or 0) + 1
  self.body = dio.body(0.1, 0.2)
  self.velocity = vec(math.random(), 0, 2)
  if self.hops == 3 then self:remove() end
end

function play:load()
  self.player = dio.player(chosen.level) -- which fails in a game that has only just started
  self.scene = self.player:entity().scene
  self.gems, self.body = self.scene:entities("gem"), self.player:entity().body
  self.lamp = self.scene:add_light{position = self.player:entity().position + vec(0, 0, 0.5), radius = 2}
  self.image, self.palette = dio.image(8, 8), dio.palette{"black", "#804020", "#40a060", "white"}
  self.image:draw_clear("#ff8000")
  self.texture = self.image:to_texture()
  self.spare, self.copy = dio.world(3, 3), self.scene:copy()
  self.tile = self.spare:add_tile{texture = self.texture}
  self.yard = dio.world(4, 4)
  self.crate = self.yard:start_scene():spawn("gem", {1, 1})
  self.music = dio.audio.play_music("sounds/win.ogg")
  self.scene:after(1.5, function() dio.open("story") end)
end

function play:update()
  self.player:update()
  self.lamp.radius = self.lamp.radius + 0.01
  self.body.friction = self.body.friction + 1
  self.image:set_pixel(math.random(0, 7), math.random(0, 7), "white")
  self.spare:set_cell("wall", math.random(0, 2), 0, math.random(2) == 1 and self.tile or nil)
  self.copy:add_prop{1, 1}
  self.shown = self.scene:add_sprite{texture = self.texture, position = {math.random(16), 8}}
  self.voice = dio.audio.play("sounds/gem.ogg")
end

function play:draw()
  self.player:draw()
  dio.graphics.image(self.image, 4, 4)
  dio.graphics.image(self.texture, 14, 4)
  dio.graphics.palette(self.palette, 0.5)
  assert(self.music:playing())
end

function story:load() self.adventure = dio.adventure("story.txt") end
function story:draw() self.adventure:draw() end
function story:update()
  self.adventure:update()
  self.hero = self.hero or self.adventure:hero()
  assert(self.hero == self.adventure:hero())
end

function dio.report()
  if not play.gems then return {} end
  local hops = play.crate.hops or 0
  for _, gem in ipairs(play.gems) do hops = hops + (gem.hops or 0) end
  return {hops = hops, radius = play.lamp.radius, friction = play.body.friction,
          props = play.copy:count_objects("prop"), columns = play.yard:columns(),
          wall = play.spare:get_cell("wall", 1, 0) == play.tile and 1 or 0}
end
