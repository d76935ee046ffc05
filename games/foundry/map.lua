-- The map is the level itself: the camera glides up to the room view, and the fight stands still.
local run = require "run"
local hud = require "hud"

local map = dio.state("map", {buttons = {"map", "use"}})

function map:load()
  self.ambient, self.fog = run.scene.ambient, run.scene.fog_distance
  self.storey = run.scene:storey_at(run.hero:eye().z)
  run.player.view = "room"
end

function map:unload()
  dio.set(run.scene, {ambient = self.ambient, fog_distance = self.fog})
  run.player.view = "first"
end

function map:update()
  run.player:update()
  if dio.input.pressed("map") or dio.input.pressed("cancel") then dio.close() end
end

function map:draw()
  hud.print(("Storey %d"):format(self.storey), 320, 8, 2)
end
