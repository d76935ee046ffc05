-- What flies, bursts and burns. Anything with a method `hurt(amount, from, cause)` can be harmed.
local run = require "run"
local effects = require "effects"

local shots = {}

function dio.Entity:middle() return self.position + vec(0, 0, self.body.height / 2) end

-- Harms all that is near and not behind a wall, and the nearer the more.
function shots.blast(position, radius, damage, owner)
  effects.explosion(position, radius)
  effects.stain("scorch", position, radius * 0.6)
  for _, victim in ipairs(run.scene:nearby(position, radius)) do
    local spared = victim == owner and owner ~= run.hero
    if victim.hurt and not spared and run.scene:sees(position, victim:middle()) then
      local gap = math.max(position:distance(victim:middle()) - victim.body.radius, 0)
      local share = math.max(1 - gap / radius, 0) * (victim == owner and 0.4 or 1)
      victim:hurt(damage * share, position, owner and owner ~= run.hero and owner.type or "blast")
    end
  end
end

-- A patch of burning slag.
local Fire = dio.entity("fire")

function Fire:spawn()
  self:show{sheet = "art/fire.png", self_lit = true}:play("play")
  local glow = {position = vec(0, 0, 0.3), color = "#ff7020", radius = 2, flicker = 0.5, casts_shadow = false}
  self.scene:add_light(glow):attach(self.object)
  self:every(0.4, self.scorch)
  self:after(3.5, self.remove)
end

function Fire:scorch()
  for _, victim in ipairs(self.scene:nearby(self.position, 0.35, {mask = self.burns})) do
    victim:hurt(5, self.position, "fire")
  end
end

local KINDS = {
  rivet = {speed = 9, damage = 6, gravity = 0},
  arc = {speed = 5.5, damage = 14, gravity = 0, color = "#60a8ff", reach = 3.5},
  slag = {speed = 7.5, damage = 35, gravity = 6, color = "#ff8030", reach = 4, blast = 1.6},
}

local Shot = dio.entity("shot")

function Shot:spawn()
  local kind = KINDS[self.kind]
  self.prey = self.owner == run.hero and run.MACHINE or run.HERO
  local mask = run.SOLID | run.FRAGILE | self.prey
  self.body = dio.body(0.07, 0.1, {gravity = kind.gravity, step_height = 0, layers = run.SHOT, mask = mask})
  local sheet = "art/" .. self.kind .. ".png"
  self:show{sheet = sheet, pivot = {0.5, 0.5}, scale = 0.05, self_lit = true}:play("play")
  if kind.color then self.scene:add_light{color = kind.color, radius = kind.reach}:attach(self.object) end
  self:after(6, self.remove)
end

-- It swells as it leaves the gun, or the hero's own would fill the view.
function Shot:update(seconds) self.object.scale = math.min(self.object.scale + 5 * seconds, 1) end

function Shot:on_hit(hit)
  local kind, at = KINDS[self.kind], self.position + hit.normal * 0.1
  self:remove()
  if kind.blast then
    shots.blast(at, self.blast or kind.blast, self.damage or kind.damage, self.owner)
    local floor = self.scene:ground(at)
    if at.z - floor < 1 then self.scene:spawn("fire", at:with_z(floor), {burns = self.prey}) end
  elseif hit.entity and hit.entity.hurt then
    hit.entity:hurt(kind.damage, self.owner.position, self.owner.type)
  else
    effects.sparks(at, 6, kind.color)
    effects.sound("ricochet", at)
    self.scene:add_decal("art/decal_hole.png", hit.point, hit.normal, 0.08)
  end
end

-- Throws a shot so that it comes down on a point.
function shots.throw(kind, owner, from, to)
  local rules = KINDS[kind]
  local seconds = from:distance(to) / rules.speed
  local velocity = from:toward(to, rules.speed) + vec(0, 0, rules.gravity * seconds / 2)
  run.scene:spawn("shot", from, {kind = kind, owner = owner, velocity = velocity})
end

return shots
