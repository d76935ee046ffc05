-- Random input, from places all over each level. The hero must stay in the world, and must be able
-- to walk back to where they were put.
local run = require "run"
local pilot = require "pilot"

local ACTIONS = {"forward", "forward", "back", "left", "right", "fire", "use", "next", "turn_left"}

local function check_place()
  local box, place = run.scene:bounds(), run.hero.position
  assert(place.x > box.low.x and place.x < box.high.x and place.y > box.low.y and place.y < box.high.y
    and place.z > -0.1 and run.scene:fits(place + vec(0, 0, 0.3), 0.15, 0.3, {mask = dio.COLLIDE_WORLD}),
    "it has left the world: " .. pilot.describe())
end

local function fumble(random, seconds)
  for _ = 1, seconds * 10 do
    pilot.hold(ACTIONS[random:int(1, #ACTIONS)], random:int(1, 3) > 1)
    dio.input.send_look(vec(random:float(-25, 25), random:float(-10, 10)))
    if random:int(1, 40) == 1 or dio.current_overlay() == "map" then dio.input.send_tap("tab") end
    run.hero.health = 100
    dio.wait(0.1)
    check_place()
  end
  pilot.let_go()
  if dio.current_overlay() == "map" then pilot.tap("tab") end
end

-- With every key, and with each door open that a signal would open.
local function check_way_back(start)
  local body = dio.body(0.25, 0.7, {mask = dio.COLLIDE_WORLD, keys = run.hero.body.keys})
  for _ = 1, 10 do
    dio.wait(0.5) -- it may be falling, or on a lift
    run.hero.health = 100
    if run.tally.seconds then return end -- it has found the exit
    for _, goal in ipairs{start, run.scene.level:player().position} do
      if run.scene:find_path(body, run.hero.position, goal).reaches then return end
    end
  end
  error("it is stuck: " .. pilot.describe())
end

local function roam(random, level)
  run.begin(2, level)
  dio.wait(0.1)
  local hero, places = run.hero, {}
  for name, most in pairs(hero.MOST) do hero[name] = most end
  for _, key in ipairs{"red", "blue", "yellow"} do hero:give_key(key) end
  for _, thing in ipairs(run.scene:entities()) do
    if thing:is("gate") then thing:arrive() end
    if thing.gives then table.insert(places, thing.position) end
  end
  for _ = 1, 6 do
    local start = places[random:int(1, #places)]
    hero:place(start)
    fumble(random, 10)
    check_way_back(start)
    if run.tally.seconds then return end
  end
end

pilot.drive(function()
  local random = dio.math.random_stream(math.random(1 << 30))
  for level = 1, #run.LEVELS do roam(random, level) end
  print("All passed")
  dio.quit()
end)
