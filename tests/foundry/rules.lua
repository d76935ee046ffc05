-- The rules, one at a time, in arena.tmx. The hero starts at (2.5, 4.5) in the dark, facing east.
-- A door at (11, 4) leads to a second room, and (1, 7) is molten.
local run = require "run"
local pilot = require "pilot"

local tests = {}

local function put(type, x, y, angle, properties)
  return run.scene:spawn_from{type = type, position = vec(x, y), angle = angle or 0, properties = properties}
end

local function fire_once(gun)
  run.hero.gun = gun
  run.hero:fire()
end

function tests.a_lamp_gives_the_hero_away_until_it_is_shot_out()
  local lamp = put("lamp_standing", 3.5, 4.5)
  local far = put("riveter", 10.5, 2.5, 180, {deaf = "true"})
  dio.wait(0.5)
  assert(far.awake)
  far:remove()
  fire_once(1)
  dio.wait(0.5)
  assert(lamp.light.removed)
  far = put("riveter", 10.5, 2.5, 180)
  local near, turned_away = put("riveter", 5.5, 3.5, 180), put("riveter", 5.5, 5.5, 0)
  dio.wait(0.5)
  assert(near.awake and not far.awake and not turned_away.awake)
end

function tests.shots_are_heard_round_a_corner_but_not_through_a_shut_door()
  run.hero:place(vec(9.5, 2.5))
  local listener, deaf = put("riveter", 13.5, 2.5), put("riveter", 13.5, 1.5, 0, {deaf = "true"})
  fire_once(1)
  dio.wait(1)
  assert(not listener.awake)
  run.scene:open_door{column = 11, row = 4}
  dio.wait(1)
  fire_once(1)
  dio.wait(0.5)
  assert(listener.awake and not deaf.awake)
end

function tests.a_cutter_climbs_to_the_hero()
  run.scene:add_stairs(dio.box(nil, vec(4, 1), vec(3, 1, 1.25)))
  run.scene:add_shape(dio.box(nil, vec(7, 1), vec(3, 2, 1.25)))
  run.hero:place(vec(9, 2.5, 1.25))
  local cutter = put("cutter", 8, 6)
  cutter:hurt(1, run.hero.position)
  dio.wait(7)
  assert(cutter.position.z > 1.2 and run.hero.health < 100)
end

-- The health that is left after one attack from `range` away.
local function face_attack(type, range, key)
  local machine = put(type, 2.5 + range, 4.5, 180)
  dio.stop(machine.mind)
  machine:start(machine.attack)
  dio.wait(type == "ladler" and 0.75 or 0.3) -- a ladler allows for a move that has begun
  if key then pilot.hold(key, true) end
  dio.wait(1.6)
  return run.hero.health
end

for type, range in pairs{cutter = 1.9, riveter = 6, welder = 6, ladler = 6} do
  tests["a_" .. type .. "_hits_one_who_stands"] = function()
    assert(face_attack(type, range) <= 90)
    assert(run.hero.hurt_by == type or type == "ladler" and run.hero.hurt_by == "fire")
  end
  tests["a_" .. type .. "_can_be_dodged"] = function() assert(face_attack(type, range, "left") == 100) end
end

function tests.a_shell_stops_a_riveter_close_by_and_only_stings_far_off()
  run.hero.shells = 2
  local near, far = put("riveter", 4, 4.5), put("riveter", 10.5, 4.5)
  dio.wait()
  fire_once(2)
  assert(near.health <= 0 and run.tally.kills == 1)
  dio.wait()
  fire_once(2)
  assert(far.health > 10)
end

function tests.slag_clears_a_pack_and_sets_off_drums()
  run.hero.slag = 1
  local pack = {put("cutter", 8, 4.5), put("cutter", 8, 3.8), put("cutter", 8, 5.2)}
  put("drum", 9, 5.5)
  local beyond = put("drum", 10.4, 6.2)
  fire_once(3)
  dio.wait(1.5)
  for _, cutter in ipairs(pack) do assert(cutter.health <= 0) end
  assert(beyond.object.frame == 1 and run.hero.health == 100)
end

function tests.armour_takes_half_and_molten_metal_kills()
  put("armour", 2.5, 4.5)
  local spare = put("health", 2.5, 4.5)
  dio.wait(0.1)
  assert(not spare.removed)
  run.hero:hurt(40)
  assert(run.hero.health == 80 and run.hero.armour == 30)
  run.hero:place(vec(1.5, 7.5))
  dio.wait(7)
  assert(dio.current_overlay() == "dead" and run.hero.hurt_by == "melt")
end

function tests.the_last_of_a_group_sends_its_signal()
  local group = {put("cutter", 13, 2, 0, {sends = "more"}), put("cutter", 13, 6, 0, {sends = "more"})}
  local ambush = put("riveter", 13, 4, 0, {awaits = "more"})
  put("ladler", 8, 2, 0, {skill = "3"})
  assert(run.scene:count("ladler") == 0)
  group[1]:hurt(99, run.hero.position)
  assert(not ambush.object)
  group[2]:hurt(99, run.hero.position)
  dio.wait(0.1)
  assert(ambush.object and ambush.awake and run.tally.all_kills == 3)
end

function tests.the_fight_stands_still_under_the_map()
  local ambient = run.scene.ambient[1]
  pilot.tap("tab")
  local before = run.scene:seconds()
  dio.wait(2)
  assert(run.player:camera().view == "room" and run.player:camera().explored_only)
  assert(run.scene:seconds() == before)
  assert(run.scene:map_seen{column = 10, row = 4} and not run.scene:map_seen{column = 13, row = 4})
  pilot.tap("tab")
  assert(run.player.glide < 1 and run.scene:seconds() == before)
  dio.wait(0.6)
  assert(pilot.playing() and run.scene.ambient[1] == ambient)
end

function tests.the_map_opens_on_a_hero_who_is_walking()
  local function drift() return dio.math.distance(run.player:camera().position, run.hero.position) end
  pilot.hold("forward", true)
  pilot.tap("tab")
  dio.wait(1)
  assert(drift() < 0.1)
  pilot.hold("forward", false)
  dio.wait(0.1)
  pilot.hold("right", true)
  dio.wait(0.3)
  assert(drift() > 1)
end

function tests.the_goal_is_the_lowest_that_is_left()
  local exit, key = put("exit", 13, 4, 0, {goal = "10"}), put("key_red", 5, 4.5, 0, {goal = "9"})
  assert(run.goal() == key)
  run.hero:place(key.position)
  dio.wait(0.1)
  assert(run.goal() == exit)
end

function tests.only_a_checkpoint_saves()
  put("zone", 2.5, 4.5)
  dio.wait(0.1)
  assert(not run.has_checkpoint and not dio.snapshot.exists("checkpoint"))
  put("zone", 2.5, 4.5, 0, {checkpoint = "true"})
  dio.wait(0.1)
  assert(run.has_checkpoint and dio.snapshot.exists("checkpoint"))
end

pilot.drive(function()
  for level = 1, #run.LEVELS do -- there is time to read each one's title
    run.begin(3, level)
    dio.wait(8)
    assert(run.goal().goal == 1 and run.goal().task)
    assert(run.hero.health == 100, "the start is not safe: " .. pilot.describe())
  end
  run.LEVELS[1] = "arena"
  for name, test in pairs(tests) do
    print(name)
    pilot.let_go()
    run.begin(2, 1)
    dio.wait(0.1)
    run.hero.paces = 1
    test()
  end
  print("All passed")
  dio.quit()
end)
