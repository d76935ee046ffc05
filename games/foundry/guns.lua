-- The three guns. Each `fire` is given the hero and the way that they aim.
local run = require "run"
local effects = require "effects"

local TARGETS = {mask = run.SOLID | run.MACHINE | run.FRAGILE}

-- One piece of metal, which arrives at once, up to `spread` degrees astray. Gives what it hit.
local function pellet(hero, aim, spread, range)
  local way = aim:turned(effects.between(-spread, spread))
  way = way + vec(0, 0, effects.between(-spread, spread) / 120)
  local hit = run.scene:ray(hero:eye(), hero:eye() + way * range, TARGETS)
  if not hit then return end
  local at = hit.point + hit.normal * 0.06
  effects.puff("sparks", at, 0.5, 0.25)
  if hit.entity and hit.entity.hurt then return hit.entity end
  effects.sparks(at, 3)
  run.scene:add_decal("art/decal_hole.png", hit.point, hit.normal, 0.08)
  if math.random(5) == 1 then effects.sound("ricochet", at) end
end

-- True at any range in short bursts, but it wanders as it heats.
local function fire_rivet(hero, aim)
  local victim = pellet(hero, aim, 0.3 + 3 * hero.heat, 30)
  hero.heat = math.min(hero.heat + 0.2, 1)
  if victim then victim:hurt(8, hero.position) end
end

-- The pellets of a shell count as one blow, which at close range stops anything small.
local function fire_scatter(hero, aim)
  local damage = {}
  for _ = 1, 10 do
    local victim = pellet(hero, aim, 6.5, 14)
    if victim then damage[victim] = (damage[victim] or 0) + 7 end
  end
  for victim, amount in pairs(damage) do victim:hurt(amount, hero.position) end
end

-- Slow, and in an arc, but it clears a crowd and leaves it burning.
local function fire_slag(hero, aim)
  local velocity = aim * 12 + vec(0, 0, 1.6)
  local fields = {kind = "slag", owner = hero, velocity = velocity, damage = 110, blast = 2.3}
  run.scene:spawn("shot", hero:eye() - vec(0, 0, 0.15), fields)
end

-- `kick` is in degrees, and `noise` is how far machines hear it.
return {
  {name = "rivet_gun", ammo = "rivets", icon = 2, seconds = 0.13, kick = 0.5, noise = 9, fire = fire_rivet},
  {name = "scatter_gun", ammo = "shells", icon = 3, seconds = 0.75, kick = 3, noise = 12,
    fire = fire_scatter},
  {name = "slag_gun", ammo = "slag", icon = 4, seconds = 0.9, kick = 4, noise = 6, fire = fire_slag},
}
