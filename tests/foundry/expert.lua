-- A bot that plays well: it picks its gun, keeps its distance, and steps out of the way of shots.
local run = require "run"
local guns = require "guns"
local pilot = require "pilot"

local distance = dio.math.distance

local function best_gun(target)
  local hero, range = run.hero, distance(run.hero.position, target.position)
  if hero.slag_gun > 0 and hero.slag > 0 and target.health > 80 and range > 3.2 and range < 8 then
    return 3
  end
  if hero.scatter_gun > 0 and hero.shells > 0 and range < (hero.rivets > 20 and 4 or 8) then return 2 end
  return 1
end

-- How bad it would be to walk this way for the next half second.
local function danger(way, shots, machines)
  local hero, sum = run.hero, 0
  local from, to = hero.position + vec(0, 0, 0.16), hero.position + way * 0.9 + vec(0, 0, 0.16)
  if way:length() > 0 then
    if math.abs(run.scene:ground(to + vec(0, 0, 0.3)) - hero.position.z) > 0.45 then return 1000 end
    if run.scene:sweep(from, to, 0.24, 0.5, {ignore = hero, mask = run.SOLID | run.MACHINE}) then sum = 30 end
  end
  if pilot.burns(to) or pilot.burns(from:lerp(to, 0.5)) then sum = sum + 200 end
  for _, shot in ipairs(shots) do
    local gap = (shot.position - hero.position):with_z(0)
    local closing = shot.velocity:with_z(0) - way * 3
    local seconds = math.min(math.max(-gap:dot(closing) / (closing:dot(closing) + 0.01), 0), 0.9)
    local room = shot.kind == "slag" and 1.8 or 0.7
    sum = sum + 60 * math.max(1 - (gap + closing * seconds):length() / room, 0)
  end
  for _, machine in ipairs(machines) do
    sum = sum + 8 * math.max(2.6 + machine.radius * 2 - distance(to, machine.position), 0)
  end
  return sum
end

local heading, chosen_at

-- The safest way, and of those the nearest to `wanted`.
local function dodge(wanted)
  if run.since(chosen_at) < 0.1 and run.since(chosen_at) >= 0 then return heading end
  local hero, shots = run.hero, {}
  for _, shot in ipairs(run.scene:entities("shot")) do
    if shot.owner ~= hero then table.insert(shots, shot) end
  end
  for _, fire in ipairs(run.scene:entities("fire")) do table.insert(shots, fire) end
  local machines = run.scene:nearby(hero.position, 4, {mask = run.MACHINE})
  local least = danger(vec(0, 0), shots, machines) + 3
  heading, chosen_at = nil, run.scene:seconds()
  for angle = hero.angle, hero.angle + 359, 45 do
    local way = dio.math.forward(angle)
    local cost = danger(way, shots, machines) - 2 * way:dot(dio.math.forward(wanted))
      - way:dot(hero.velocity) / 2
    if cost < least then heading, least = angle, cost end
  end
  return heading
end

local function step()
  local hero, target = run.hero, pilot.quarry()
  local way, ahead = pilot.route()
  if not target then
    local turn = ahead and pilot.look_at(ahead) or 0
    pilot.hold("fire", false)
    return pilot.move(turn < 60 and way or nil)
  end
  local gun, range = best_gun(target), distance(hero.position, target.position)
  for index, other in ipairs(guns) do pilot.mash(other.name, index == gun and hero.gun ~= gun) end
  local off = pilot.look_at(target:middle())
  pilot.hold("fire", hero.gun == gun and off < 1 + 12 / range and (hero.heat < 0.5 or range < 5))
  local toward = dio.math.angle_to(hero.position, target.position)
  local needy = way and (hero.health < 50 or hero.rivets < 15)
  pilot.move(dodge(needy and way or range > 7 and toward or toward + 90))
end

pilot.drive(function()
  dio.wait(1)
  if dio.current_state() == "title" then
    for _, key in ipairs{"enter", "down", "enter"} do pilot.tap(key) end -- the middle difficulty
  end
  pilot.play(step)
  assert(dio.current_state() == "ending", "it has lost: " .. pilot.describe())
  dio.quit()
end)
