-- The player's entity. The engine walks it about; here it shoots, collects and gets hurt.
local run = require "run"
local effects = require "effects"
local guns = require "guns"

local Hero = dio.entity("player")

-- What it can carry, and how much. These go on to the next level.
Hero.MOST = {
  health = 100, armour = 100, rivets = 200, shells = 30, slag = 15,
  rivet_gun = 1, scatter_gun = 1, slag_gun = 1,
}

function Hero:spawn()
  self.body = dio.body(0.25, 0.7, {layers = run.HERO})
  for name in pairs(self.MOST) do self[name] = run.kit[name] or 0 end
  self.gun, self.cooldown = run.kit.gun, 0.3
  self.heat, self.kick, self.tremor, self.paces = 0, 0, 0, 0
  self:every(0.2, self.feel_floor)
  self:every(0.8, self.cut_rivet)
end

function Hero:pack(kit)
  for name in pairs(self.MOST) do kit[name] = self[name] end
  kit.gun, kit.health = self.gun, math.max(self.health, 60)
end

function Hero:eye() return self.position + vec(0, 0, run.player.walker.eye_height) end

-- From 0 in the dark to 1.
function Hero:brightness()
  local red, green, blue = table.unpack(self.scene:light_at(self:middle()))
  return math.min(math.max((red + green + blue) / 3 - 0.33, 0) * 2.5, 1)
end

function Hero:shake(degrees) self.tremor = math.min(self.tremor + degrees, 2.5) end

-- False if there is no room for any of it.
function Hero:take(name, amount)
  if self[name] >= self.MOST[name] then return false end
  self[name] = math.min(self[name] + amount, self.MOST[name])
  return true
end

-- The rivet gun makes a few of its own, so nobody is left with nothing.
function Hero:cut_rivet()
  if self.rivets < 12 then self:take("rivets", 1) end
end

-- `cause` is the type of the machine that did it, or "melt", "fire" or "blast".
function Hero:hurt(amount, from, cause)
  amount = math.ceil(amount * run.rules.harm)
  if self.health <= 0 or amount == 0 or run.won then return end
  local blocked = math.min(amount // 2, self.armour)
  self.armour, self.health = self.armour - blocked, math.max(self.health - amount + blocked, 0)
  if run.since(self.hurt_at) > 0.25 then effects.sound("player_hurt") end
  self.hurt_at, self.hurt_from, self.hurt_by = self.scene:seconds(), from, cause
  self:shake(0.5 + amount / 15)
  if self.health == 0 then dio.open("dead") end
end

function Hero:feel_floor()
  local floor = self.scene:ray(self:middle(), self.position - vec(0, 0, 0.03), {mask = dio.COLLIDE_WORLD})
  if floor and floor.object and self.scene.level:tile_property(floor.object, "burns") then
    effects.sound("burn")
    effects.sparks(dio.math.ahead(self.position, self.angle, 0.5), 8)
    run.say("Get out of the melt!")
    self:hurt(5, nil, "melt")
  end
end

function Hero:on_hit(hit)
  if hit.normal.z > 0.7 and hit.speed > 3.5 then
    effects.sound("land")
    self.kick = -hit.speed / 2
  end
end

function Hero:update(seconds)
  self.heat = math.max(self.heat - 0.9 * seconds, 0)
  self.kick, self.tremor = self.kick * 0.86, self.tremor * 0.88
  local before = self.paces
  if self.on_ground then self.paces = before + self.velocity:length() * seconds / 1.3 end
  if self.paces // 1 > before // 1 then
    local step = self.position.z > 0.6 and "step_metal_" or "step_"
    effects.sound(step .. math.floor(self.paces) % 2 + 1)
  end
end

-- ---- Guns

function Hero:draw_gun(index)
  if index == self.gun or self[guns[index].name] == 0 then return end
  self.gun, self.cooldown = index, math.max(self.cooldown, 0.25)
  self.drawn_at, self.fired_at = self.scene:seconds(), nil
  effects.sound("weapon_switch")
end

-- To the next gun, or with -1 the one before, that has something to fire.
function Hero:cycle(way)
  for step = 1, #guns - 1 do
    local index = (self.gun + way * step - 1) % #guns + 1
    local gun = guns[index]
    if self[gun.name] > 0 and self[gun.ammo] > 0 then return self:draw_gun(index) end
  end
end

-- The way through the crosshair. It bends to a machine nearly there: up and down for everyone, and
-- sideways too for a thumb.
function Hero:aim()
  local aim = dio.camera.ray(run.player:camera(), 2, 2, 1, 1, 1).direction
  local slack = self.uses_mouse and 0 or 5
  for _, machine in ipairs(self.scene:nearby(self.position, 14, {mask = run.MACHINE})) do
    local way = self:eye():toward(machine:middle())
    local width = math.deg(machine.body.radius / self.position:distance(machine.position))
    if math.abs(dio.math.angle_between(self.angle, way:angle())) < width + slack
      and math.abs(way.z - aim.z) < 0.15 + slack / 10 and self.scene:sees(self:eye(), machine:middle()) then
      return way
    end
  end
  return aim
end

function Hero:fire()
  local gun = guns[self.gun]
  if self[gun.ammo] == 0 then
    effects.sound("empty")
    self.cooldown = 0.3
    return self:cycle(1)
  end
  self[gun.ammo], self.cooldown = self[gun.ammo] - 1, gun.seconds
  self.kick, self.fired_at = self.kick + gun.kick, self.scene:seconds()
  effects.sound(gun.name)
  effects.flash(self:eye(), "#ffc880", 4 + gun.kick / 2, 0.09)
  gun.fire(self, self:aim())
  for _, machine in ipairs(self.scene:nearby(self.position, gun.noise, {mask = run.MACHINE})) do
    machine.noise = gun.noise
  end
end

function Hero:work_guns(seconds)
  if dio.input.look().x ~= 0 then self.uses_mouse = true end
  if dio.input.axis("turn_left", "turn_right") ~= 0 then self.uses_mouse = false end
  for index, gun in ipairs(guns) do
    if dio.input.pressed(gun.name) then self:draw_gun(index) end
  end
  if dio.input.pressed("next") then self:cycle(1) end
  if dio.input.pressed("previous") then self:cycle(-1) end
  self.cooldown = self.cooldown - seconds
  if self.cooldown <= 0 and dio.input.held("fire") then self:fire() end
end
