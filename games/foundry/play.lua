-- Playing one level.
local run = require "run"
local hud = require "hud"

local play = dio.state("play", {
  pause = "pause", help = "help", saves = true, restarts = true, buttons = {"fire", "use"},
})

function play:load()
  run.tally = {kills = 0, all_kills = 0, secrets = 0, all_secrets = 0}
  run.won, run.has_checkpoint, run.boss, run.news, run.visited = false, false, nil, nil, {}
  run.scene = dio.scene("levels/" .. run.LEVELS[run.level] .. ".tmx")
  run.player = dio.player(run.scene, {
    can_glide = false, glide_seconds = 0.6, keys_walk = false, click_to_walk = false,
  })
  run.hero = run.player:entity()
  dio.set(run.player.walker, {speed = 3.6, run = 1, jump_speed = 0, eye_height = 0.55, fov = 80})
  dio.set(run.player.rig, {zoom = 24, min_zoom = 8, max_zoom = 64, home_zoom = 0})
  dio.set(run.player.rig.camera, {zoom = 24, squash = 0.6, explored_only = true})
  dio.audio.play_music("sounds/" .. run.scene.level:property("music") .. ".ogg")
end

local function use_switch()
  local reach = dio.math.ahead(run.hero.position, run.hero.angle, 0.9)
  for _, switch in ipairs(run.scene:nearby(reach, 0.1, {type = "switch", triggers = true})) do
    switch:press()
  end
end

function play:update(seconds)
  local hero = run.hero
  hud.reserve()
  run.player:update()
  hero:work_guns(seconds)
  run.scene:map_explore(hero:eye(), hero.angle, 110)
  run.visited[run.scene:storey_at(hero:eye().z)] = true
  if dio.input.pressed("use") then use_switch() end
  if dio.input.pressed("map") then dio.open("map") end
  for _, event in ipairs(run.scene:move_events()) do
    if event.kind == "locked" and event.entity == hero then
      run.say(event.key and "It needs the " .. event.key .. " key" or "It opens from somewhere else")
    end
  end
end

-- The view bobs, kicks and shakes only here, so none of that spoils the aim.
function play:draw()
  local hero, camera = run.hero, run.player:camera()
  if run.player.glide == 1 then
    camera.position = camera.position + vec(0, 0, 0.012 * hud.sway().y)
    camera.pitch = camera.pitch + hero.kick + hero.tremor * (math.random() - 0.5)
    camera.angle = camera.angle + hero.tremor * (math.random() - 0.5)
  end
  dio.graphics.world(run.scene, camera)
  if run.player.view == "first" and not run.tally.seconds then hud.draw() end
end
