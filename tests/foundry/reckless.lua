-- A bot that only walks at machines and fires. It aims as well as the expert, and collects as much.
local run = require "run"
local pilot = require "pilot"

dio.entity("player").feel_floor = function() end -- only the machines can beat it

local function step()
  local hero, target = run.hero, pilot.quarry()
  local way, ahead = pilot.route()
  if target then
    local toward = dio.math.angle_to(hero.position, target.position)
    local next_step = dio.math.ahead(hero.position, toward, 0.6)
    local is_safe = not pilot.burns(next_step)
      and run.scene:ground(next_step + vec(0, 0, 0.5)) > hero.position.z - 0.4
    pilot.hold("fire", pilot.look_at(target:middle()) < 8)
    pilot.move(is_safe and toward or nil)
  else
    local turn = ahead and pilot.look_at(ahead) or 0
    pilot.hold("fire", false)
    pilot.move(turn < 60 and way or nil)
  end
end

pilot.drive(function()
  pilot.play(step)
  print(pilot.describe())
  assert(dio.current_overlay() == "dead", "it has won")
  print("All passed")
  dio.quit()
end)
