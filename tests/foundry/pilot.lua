-- Playing by the player's own controls, and finding the way through any level. It only looks at the
-- game, so what it does replays without it.
local run = require "run"

local pilot = {}
local distance = dio.math.distance
local WORLD = {mask = dio.COLLIDE_WORLD}

-- Runs a script beside the game, from its start.
function pilot.drive(script)
  local init = dio.init
  function dio.init()
    init()
    dio.start(script)
  end
end

function pilot.playing() return dio.current_state() == "play" and not dio.current_overlay() end

-- ---- Controls

local held = {}

function pilot.hold(action, down)
  down = down and true or false
  if (held[action] or false) ~= down then dio.input.send_action(action, down) end
  held[action] = down
end

-- Presses it in every other step.
function pilot.mash(action, wanted) pilot.hold(action, wanted and not held[action]) end

function pilot.tap(control)
  dio.input.send_tap(control)
  dio.wait(0.2)
end

function pilot.let_go()
  for action in pairs(held) do pilot.hold(action, false) end
end

-- Turns about as fast as a hand does. Gives the degrees that are left to turn.
function pilot.look_at(point)
  local way = point - run.hero:eye()
  local turn = dio.math.angle_between(run.hero.angle, way:angle())
  local pitch = math.deg(math.atan(way.z, math.max(way:with_z(0):length(), 0.1)))
  local tilt = math.max(math.min(pitch, 34), -34) - run.player.walker.pitch
  if math.abs(turn) > 0.5 or math.abs(tilt) > 1 then
    dio.input.send_look(vec(math.max(math.min(turn * 0.3, 9), -9), tilt * 0.2))
  end
  return math.abs(turn)
end

-- Along the nearest of the eight ways that the keys give. nil stands still.
function pilot.move(angle)
  local way = angle and dio.math.forward(angle - run.hero.angle) or vec(0, 0)
  pilot.hold("forward", way.x > 0.38)
  pilot.hold("back", way.x < -0.38)
  pilot.hold("left", way.y < -0.38)
  pilot.hold("right", way.y > 0.38)
end

-- ---- Looking about

function pilot.burns(point)
  local floor = run.scene:ray(point + vec(0, 0, 0.3), point - vec(0, 0, 0.5), WORLD)
  return floor and floor.object and run.scene.level:tile_property(floor.object, "burns")
end

-- The nearest machine that there is a clear shot at.
function pilot.target(range)
  local hero = run.hero
  for _, machine in ipairs(run.scene:nearby(hero.position, range, {mask = run.MACHINE})) do
    local hit = run.scene:ray(hero:eye(), machine:middle(), {mask = run.SOLID | run.MACHINE})
    local rise = math.abs(machine:middle().z - hero:eye().z)
    if hit and hit.entity == machine and rise < 0.3 + 0.65 * distance(hero.position, machine.position) then
      return machine
    end
  end
end

local wasted = 0 -- seconds of aiming since the last hit

-- The same, but after a while of aiming in vain it would rather walk on.
function pilot.quarry()
  local target = pilot.target(12)
  if run.since(run.hero.hit_at) < 0.1 or wasted > 6 then wasted = 0 end
  if target or wasted > 3 then wasted = wasted + dio.STEP end
  return wasted <= 3 and target or nil
end

-- ---- Finding the way

local function path_to(point)
  local hero = run.hero
  local body = dio.body(0.27, 0.7, {
    step_height = pilot.burns(hero.position) and 0.25 or 0.15,
    layers = run.HERO, mask = run.SOLID, keys = hero.body.keys,
  })
  return run.scene:find_path(body, hero.position, point)
end

-- How far out of its way it would go for something, or nil if it has no use for it.
local function worth(thing)
  local hero = run.hero
  if thing.awaits then return nil end
  if thing.poise then return thing.health > 0 and (thing.sends or thing:is("foreman")) and 200 or nil end
  if thing.key or thing.sends or thing:is("secret") or thing.gun and hero[thing.gun] == 0 then return 300 end
  if thing.gives then
    local share = hero[thing.gives] / hero.MOST[thing.gives]
    if thing.gives == "health" and share < 0.5 then return 40 end
    if share < (run.boss and 0.4 or 0.8) then return 14 * (1 - share) end
  end
  return thing:is("exit") and 1000 or nil
end

local function wishes()
  local list = {}
  for _, thing in ipairs(run.scene:entities()) do
    local limit = worth(thing)
    if limit and thing.position:distance(run.hero.position) < limit then
      local slack = thing:is("switch") and 0.9 or thing.poise and 3 or 0.45
      table.insert(list, {thing = thing, point = thing.position, limit = limit, slack = slack})
    end
  end
  for _, shape in ipairs(run.scene:objects("shape")) do
    local mover = shape:get_mover()
    if mover and mover.once and mover.start == "use" and shape:mover_stop() == 1 then
      local box = shape:bounds()
      local point = box.low:lerp(box.high, 0.5):with_z(box.low.z)
      table.insert(list, {thing = shape, point = point, limit = 300, slack = 0.9, pushes = true})
    end
  end
  return list
end

local goal, points, planned_at, chosen_at
local shunned = {} -- until when

-- Needs come first and the exit last, and otherwise the nearest.
local function choose()
  local best, least
  for _, wish in ipairs(wishes()) do
    local path = run.since(shunned[wish.thing]) > 0 and path_to(wish.point)
    local last = path and path.points[#path.points]
    local level = last and (wish.slack > 1 or math.abs(last.z - wish.point.z) < 0.5)
    if level and distance(last, wish.point) < wish.slack and path.length < wish.limit then
      local cost = path.length + wish.limit
      if not least or cost < least then best, least = wish, cost end
    end
  end
  if not (best and goal and best.thing == goal.thing) then chosen_at = run.scene:seconds() end
  goal, planned_at = best, run.scene:seconds()
  points = goal and path_to(goal.point).points
  if points then table.remove(points, 1) end
end

function pilot.forget(all)
  points = nil
  if all then goal, planned_at, shunned = nil, nil, {} end
end

local function is_riding()
  local floor = run.scene:ray(run.hero:middle(), run.hero.position - vec(0, 0, 0.1), WORLD)
  local deck = floor and floor.object and (floor.object:parent() or floor.object)
  return deck and deck:get_mover() and run.since(planned_at) < 12
end

-- The way that it should walk now, or nil to wait, and a point to look at.
function pilot.route()
  local hero = run.hero
  local stale = run.since(planned_at) > (points and 1.5 or 0.3) or goal and goal.thing.removed
  if stale and not (points and is_riding()) then choose() end
  if not points then return run.scene:seconds() // 1.5 * 137 end -- it wanders off whatever it is on
  if run.since(chosen_at) > 60 then shunned[goal.thing] = run.scene:seconds() + 15 end
  while points[1] and distance(hero.position, points[1]) < 0.15
    and math.abs(hero.position.z - points[1].z) < 0.3 do
    table.remove(points, 1)
  end
  local point = points[1] or goal.point
  local gap, ahead = distance(hero.position, point), point:with_z(hero:eye().z)
  local lift_away = points[1] and math.abs(run.scene:ground(point + vec(0, 0, 0.2)) - point.z) > 0.25
  local waits = points[1] and (gap < 0.15 or lift_away and gap < 1.1)
  local calls = waits and run.scene:seconds() % 2 > 1.9 or goal.pushes and not points[1]
  pilot.mash("use", calls)
  if waits then return nil, gap > 0.5 and ahead or nil end
  return dio.math.angle_to(hero.position, point), ahead
end

function pilot.describe()
  return ("level %d, at %s, health %d, bound for %s"):format(
    run.level, run.hero.position, run.hero.health, goal and goal.point or "nothing")
end

-- Plays from the title until the ending or death, with `step` for each step in a level.
function pilot.play(step)
  while dio.current_state() ~= "ending" and dio.current_overlay() ~= "dead" do
    if pilot.playing() then
      step()
      assert(run.scene:seconds() < 600, "it is stuck: " .. pilot.describe())
      dio.wait()
    else
      pilot.let_go()
      pilot.forget(true)
      if dio.current_overlay() == "tally" then
        print(("level %d: %.0f s, health %d, %d of %d machines, %d of %d secrets"):format(
          run.level, run.scene:seconds(), run.hero.health, run.tally.kills, run.tally.all_kills,
          run.tally.secrets, run.tally.all_secrets))
        dio.wait(2.5)
      end
      dio.wait(0.5)
      pilot.tap("enter")
    end
  end
  pilot.let_go()
  dio.wait(1)
end

return pilot
