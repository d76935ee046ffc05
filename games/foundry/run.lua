-- One go at the game, from the title to the ending. All the other files share this table.
-- While a level is played it also holds the `scene`, the `player`, their `hero` and a `tally`.
local run = {}

run.LEVELS = {"yard", "hall", "core"}

-- These scale the harm that you take, the machines' rests, and the ammunition that you find.
run.SKILLS = {
  {name = "Apprentice (easy)", harm = 0.5, rest = 1.5, ammo = 2},
  {name = "Journeyman (normal)", harm = 1, rest = 1, ammo = 1},
  {name = "Master (hard)", harm = 1.4, rest = 0.7, ammo = 1},
}

-- Collision layers
run.HERO = dio.COLLIDE_GAME
run.MACHINE = dio.COLLIDE_GAME << 1
run.SHOT = dio.COLLIDE_GAME << 2
run.FRAGILE = dio.COLLIDE_GAME << 3 -- stops shots, but is in nobody's way
run.SOLID = dio.COLLIDE_WORLD | dio.COLLIDE_DEFAULT

-- `kit` holds all that goes from one level to the next, and so is what "Continue" keeps.
function run.enter(kit)
  run.kit, run.level, run.skill, run.rules = kit, kit.level, kit.skill, run.SKILLS[kit.skill]
  dio.switch(run.LEVELS[run.level] and "play" or "ending")
end

function run.begin(skill, level)
  run.enter{skill = skill, level = level, health = 100, rivets = 80, rivet_gun = 1, gun = 1}
end

-- A line of news for the top of the screen.
function run.say(text)
  run.news = {text = text, time = run.scene:seconds()}
end

-- Seconds of the level's time since a moment, which may be nil for never.
function run.since(time)
  return time and run.scene:seconds() - time or math.huge
end

-- The thing that the player should go to next, if there is one.
function run.goal()
  local first
  for _, entity in ipairs(run.scene:entities()) do
    if entity.goal and (not first or entity.goal < first.goal) then first = entity end
  end
  return first
end

-- Wakes whatever in the map awaits this name, and starts the mover that has it.
function run.signal(name)
  for _, entity in ipairs(run.scene:entities()) do
    if entity.awaits == name then entity:arrive() end
  end
  local mover = run.scene:find_object(name)
  if mover then run.scene:call_mover(mover, 0) end
end

return run
