-- The map is the level itself. The camera glides up to the room view, which shows only what has
-- been explored, one storey at a time. As this is an overlay, the fight stands still.
local run = require "run"
local hud = require "hud"

local map = dio.state("map", {pause = "pause", buttons = {"storey", "map"}})

function map:load()
  local scene, player = run.scene, run.player
  self.ambient, self.fog = scene.ambient, scene.fog_distance
  scene.fog_distance = 0
  run.hero.velocity = vec(0, 0, run.hero.velocity.z)
  player.view = "room"
  player.rig.camera.storey = scene:storey_at(run.hero:eye().z)
end

function map:unload()
  dio.set(run.scene, {ambient = self.ambient, fog_distance = self.fog})
  run.player.view = "first"
end

function map:update(seconds)
  run.player:update() -- which turns and zooms the camera
  local camera, input = run.player.rig.camera, dio.input
  local push = vec(input.axis("back", "forward"), input.axis("left", "right")):turned(camera.angle)
  local x, y, z = (camera.position + push * 400 * seconds / camera.zoom):unpack()
  x, y = math.min(math.max(x, 0), run.scene:columns()), math.min(math.max(y, 0), run.scene:rows())
  camera.position = vec(x, y, z)
  if input.pressed("storey") then camera.storey = next(run.visited, camera.storey) or next(run.visited) end
  local ambient = {}
  for i = 1, 3 do ambient[i] = 0.6 + (self.ambient[i] - 0.6) * run.player.glide end
  run.scene.ambient = ambient
  if input.pressed("map") or input.pressed("cancel") then dio.close() end
end

local function draw_arrow(camera)
  local hero, corners = run.hero, {}
  for index, turn in ipairs{0, 140, -140} do
    local point = dio.math.ahead(hero.position, hero.angle + turn, 0.6)
    corners[index] = dio.camera.project(camera, 640, 360, point)
  end
  for index, from in ipairs(corners) do
    local to = corners[index % 3 + 1]
    dio.graphics.line(from.x, from.y, to.x, to.y, "#60ff90")
  end
end

function map:draw()
  if run.player.glide > 0 then return end
  local tally, camera = run.tally, run.player:camera()
  draw_arrow(camera)
  hud.print(run.scene.level:property("title"), 320, 6, 2, hud.AMBER)
  hud.caption("Storey " .. camera.storey, 34)
  hud.icon(8, 16, 16)
  hud.print(("%d/%d"):format(tally.kills, tally.all_kills), 30, 4, 2, nil, "left")
  hud.icon(9, 16, 40)
  hud.print(("%d/%d"):format(tally.secrets, tally.all_secrets), 30, 28, 2, nil, "left")
  if dio.input.is_touch() then return end
  hud.caption(("%s: storey    %s: back"):format(dio.input.prompt("storey"), dio.input.prompt("map")), 334)
end
