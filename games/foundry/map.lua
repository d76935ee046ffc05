-- The map is the level itself. The camera glides up to the room view, which shows only what has
-- been explored, one storey at a time. As this is an overlay, the fight stands still.
local run = require "run"
local hud = require "hud"

local map = dio.state("map", {pause = "pause", saves = true, buttons = {"storey", "map"}})

function map:load()
  local scene, player = run.scene, run.player
  self.ambient, self.fog = scene.ambient, scene.fog_distance
  scene.fog_distance, self.can_pan = 0, false
  run.hero.velocity = vec(0, 0, run.hero.velocity.z)
  player.view = "room"
  player.rig.camera.storey = scene:storey_at(run.hero:eye().z)
end

function map:unload()
  dio.set(run.scene, {ambient = self.ambient, fog_distance = self.fog})
  run.player.view = "first"
end

-- A key that is still down from the walk does not count until it has been let go.
function map:pan(camera, seconds)
  local push = vec(dio.input.axis("back", "forward"), dio.input.axis("left", "right"))
  self.can_pan = self.can_pan or push:length() == 0
  if not self.can_pan then return end
  local x, y, z = (camera.position + push:turned(camera.angle) * 400 * seconds / camera.zoom):unpack()
  x, y = math.min(math.max(x, 0), run.scene:columns()), math.min(math.max(y, 0), run.scene:rows())
  camera.position = vec(x, y, z)
end

function map:update(seconds)
  local player, input = run.player, dio.input
  player:update() -- which glides, turns and zooms the camera
  local ambient = {}
  for i = 1, 3 do ambient[i] = 0.6 + (self.ambient[i] - 0.6) * player.glide end
  run.scene.ambient = ambient
  if player.view == "first" then -- the fight waits for the glide to come down
    if player.glide == 1 then dio.close() end
    return
  end
  local camera = player.rig.camera
  self:pan(camera, seconds)
  if input.pressed("storey") then camera.storey = next(run.visited, camera.storey) or next(run.visited) end
  if input.pressed("map") or input.pressed("cancel") then player.view = "first" end
end

local function project(point)
  local pixel = dio.camera.project(run.player:camera(), 640, 360, point)
  return vec(pixel.x, pixel.y)
end

-- A pin, drawn out to a tip if `way` has any length.
local function draw_pin(point, way, color)
  for _, pass in ipairs{{6, "black"}, {4.5, color}} do
    for along = 0, 1, 0.125 do dio.graphics.circle(point + way * along, pass[1] - 4 * along, pass[2]) end
  end
end

-- One that is far off is marked by an arrow on the way to it.
local function draw_goal(goal)
  local middle, point = vec(320, 180), project(goal.position)
  local way = point - middle
  local beyond = math.max(math.abs(way.x) / 200, math.abs(way.y) / 105)
  if beyond > 1 then
    draw_pin(middle + way / beyond, middle:toward(point, 20), "#70d8ff")
  else
    dio.graphics.circle(point, 12 + 3 * dio.math.sin(dio.state_seconds() * 360), "#9070d8ff")
    draw_pin(point, vec(0, 0), "#70d8ff")
  end
  hud.caption(("%s, on storey %d"):format(goal.task, run.scene:storey_at(goal.position.z + 0.55)), 318)
end

function map:draw()
  if run.player.glide > 0 then return end
  local tally, goal, prompt = run.tally, run.goal(), dio.input.prompt
  if goal then draw_goal(goal) end
  local feet, ahead = project(run.hero.position), dio.math.ahead(run.hero.position, run.hero.angle, 1)
  draw_pin(feet, feet:toward(project(ahead), 16), "#60ff90")
  hud.print(run.scene.level:property("title"), 320, 6, 2, hud.AMBER)
  hud.caption("Storey " .. run.player.rig.camera.storey, 34)
  hud.icon(8, 16, 16)
  hud.print(("%d/%d"):format(tally.kills, tally.all_kills), 30, 4, 2, nil, "left")
  hud.icon(9, 16, 40)
  hud.print(("%d/%d"):format(tally.secrets, tally.all_secrets), 30, 28, 2, nil, "left")
  if dio.input.is_touch() then return end
  local keys = "Walk to pan    %s and %s: zoom    %s: storey    %s: back"
  hud.caption(keys:format(prompt("zoom_in"), prompt("zoom_out"), prompt("storey"), prompt("map")), 340)
end
