-- The mind that all machines share. It is a coroutine, so it reads from top to bottom: wait for a
-- sign of the hero, hunt them down, attack, step aside, and lose interest if they have slipped away.
local run = require "run"
local effects = require "effects"
local Placed = require "placed"

local Machine = Placed:kind(nil, {counts_as = "all_kills", gravity = 9.8, patience = 7})

local SIGHT_IN_DARK, SIGHT_IN_LIGHT = 4, 14

function Machine:appear()
  self.body = dio.body(self.radius, self.height, {
    layers = run.MACHINE, gravity = self.gravity, step_height = 0.15,
    max_drop = self.gravity > 0 and 0.15 or math.huge,
  })
  self:picture(self.type, {shadow = self.radius}):play("idle")
  self.eyes = self.scene:add_sprite{sheet = "art/" .. self.type .. "_glow.png", self_lit = true}
  self.eyes:attach(self.object)
  self.strain = 0
  self:think(self.summoned and self.wake or self.doze)
end

function Machine:update()
  if self.awaits then return end
  self.eyes.frame = self.object.frame
  self.object.self_lit = run.since(self.hurt_at) < 0.07
end

-- Drops whatever it was doing for this.
function Machine:think(task)
  if self.mind then dio.stop(self.mind) end
  self:halt()
  self.mind = self:start(function()
    dio.wait()
    task(self)
    while true do
      self:hunt()
      self:doze()
    end
  end)
end

function Machine:halt()
  self:stop()
  self.velocity = vec(0, 0, 0)
end

function Machine:sound(name, pitch) effects.sound(self.type .. "_" .. name, self:middle(), pitch) end
function Machine:face_hero() self.angle = dio.math.angle_to(self.position, run.hero.position) end
function Machine:distance() return self.position:distance(run.hero.position) end
function Machine:muzzle() return self.position + vec(0, 0, self.muzzle_z) end

-- ---- Senses

function Machine:sees_hero()
  local distance, keen = self:distance(), self.awake and 1.5 or 1
  if distance > SIGHT_IN_LIGHT * keen then return false end
  local turn = dio.math.angle_between(self.angle, dio.math.angle_to(self.position, run.hero.position))
  local behind = math.abs(turn) > 80 and distance > 1.2
  if not self.awake and (behind or run.hero.paces == 0) then return false end -- a level starts safely
  return self.scene:sees(self:muzzle(), run.hero:eye())
    and distance < keen * (SIGHT_IN_DARK + (SIGHT_IN_LIGHT - SIGHT_IN_DARK) * run.hero:brightness())
end

-- Sound goes round corners and up stairs as a small body would, but not through a shut door.
local SOUND = dio.body(0.1, 0.2, {opens_doors = false, mask = dio.COLLIDE_WORLD})

function Machine:hears_hero()
  local noise = self.noise
  self.noise = nil
  if not noise or (self.properties.deaf and not self.awake) then return false end
  if self.scene:sees(self:muzzle(), run.hero:eye()) then return true end
  local path = self.scene:find_path(SOUND, self.position, run.hero.position)
  return path.reaches and path.length < noise
end

function Machine:note_hero() self.lead, self.lead_at = run.hero.position, self.scene:seconds() end

function Machine:has_clear_shot()
  return self:distance() < self.range
    and not self.scene:ray(self:muzzle(), run.hero:middle(), {mask = dio.COLLIDE_WORLD})
end

-- ---- Behaviour

function Machine:doze()
  self.awake = false
  self:halt()
  self:play("idle")
  repeat dio.wait(effects.between(0.15, 0.3)) until self:sees_hero() or self:hears_hero()
  self:wake()
end

function Machine:wake()
  self.awake = true
  self:note_hero()
  self:face_hero()
  self:sound("alert")
  dio.wait(0.4 * run.rules.rest)
end

-- It goes to where it last knew the hero to be, and not to where they are.
function Machine:hunt()
  while run.since(self.lead_at) < self.patience do
    local seen = self:sees_hero()
    if seen or self:hears_hero() then self:note_hero() end
    if seen and self:has_clear_shot() then
      self:attack()
      self:sidestep(self.rest * run.rules.rest * effects.between(0.7, 1.3))
    else
      self:walk_to(self.lead, self.speed)
      dio.wait(seen and 0.2 or 0.5)
    end
  end
end

-- The warning before each attack: it stands, whirs and lights up.
function Machine:wind_up(seconds)
  self:halt()
  self:play("ready")
  self:sound("alert", 1.6)
  effects.flash(self:muzzle(), self.color, 1.5 + self.radius * 2, seconds * 1.5)
  for _ = 1, seconds * dio.STEP_RATE // 1 do
    self:face_hero()
    dio.wait()
  end
end

function Machine:strike()
  self:play("attack")
  self:sound("attack")
end

-- To one side, and nearer or further to suit its range.
function Machine:sidestep(seconds)
  dio.wait(0.25)
  local turn = self:distance() > self.range / 2 and 55 or 120
  self:face_hero()
  self.angle = self.angle + (math.random(2) == 1 and turn or -turn)
  self.velocity = dio.math.forward(self.angle) * self.speed * 0.7 + vec(0, 0, self:climb())
  self:play("walk")
  dio.wait(seconds)
  self:halt()
end

function Machine:climb() return 0 end

-- ---- Harm

-- It flinches each time that it has taken `poise` points, which spoils an attack.
function Machine:hurt(amount, from)
  if self.health <= 0 then return end
  self.health, self.strain = self.health - amount, self.strain + amount
  self.hurt_at, run.hero.hit_at = self.scene:seconds(), self.scene:seconds()
  self.shove = from:toward(self.position):with_z(0) * math.min(amount / self.poise, 2.5)
  effects.sparks(self:middle(), 4 + amount // 4)
  effects.sound("hit_metal", self:middle())
  self:note_hero()
  if self.health <= 0 then
    self:die()
  elseif self.strain >= self.poise or not self.awake then
    self:think(self.flinch)
  end
end

function Machine:flinch()
  self.awake, self.strain, self.velocity = true, 0, self.shove
  self:face_hero()
  self:play("pain")
  self:sound("pain")
  dio.wait(0.3)
  self:halt()
end

-- The wreck stays, and is in nobody's way.
function Machine:die()
  dio.stop(self.mind)
  self:halt()
  self:play("die")
  self:sound("die")
  self.velocity = self.shove
  dio.set(self.body, {layers = dio.COLLIDE_DEFAULT, mask = dio.COLLIDE_WORLD, gravity = 9.8, friction = 6})
  effects.scrap(self:middle(), 12)
  effects.puff("smoke", self:middle(), 1.5, 1)
  effects.flash(self:middle(), self.color, 2.5, 0.25)
  effects.stain("oil", self:middle(), self.radius * 3)
  run.tally.kills, run.hero.killed_at = run.tally.kills + 1, self.scene:seconds()
  for _, other in ipairs(self.scene:entities()) do
    if other.poise and other.sends == self.sends and other.health > 0 then return end
  end
  self:send() -- it was the last of its group
end

return Machine
