-- All that a map places, but for the machines: pickups, lamps, drums, switches and zones.
local run = require "run"
local effects = require "effects"
local shots = require "shots"
local Placed = require "placed"

-- ---- Pickups

local Pickup = Placed:kind(nil, {sound = "pickup_ammo"})

function Pickup:appear()
  self.body = dio.trigger(0.3, 0.6, {mask = run.HERO})
  self:picture(self.type, {self_lit = true, tint = "#d8d8d8", scale = 0.75, shadow = 0.15})
  if not self.glow then return end
  local glow = {position = vec(0, 0, 0.4), color = self.glow, radius = 1.8, casts_shadow = false}
  self.scene:add_light(glow):attach(self.object)
end

function Pickup:give(hero)
  local supply = self.gives ~= "health" and self.gives ~= "armour"
  return hero:take(self.gives, self.amount * (supply and run.rules.ammo or 1))
end

function Pickup:on_enter(hero)
  if not self:give(hero) then return end
  effects.sound(self.sound)
  hero.took, hero.took_at = self.label, self.scene:seconds()
  self:send()
  self:remove()
end

Pickup:kind("health", {gives = "health", amount = 25, label = "First aid", sound = "pickup_health"})
Pickup:kind("armour", {gives = "armour", amount = 50, label = "Plate armour", sound = "pickup_armour"})
Pickup:kind("ammo_rivets", {gives = "rivets", amount = 30, label = "Rivets"})
Pickup:kind("ammo_shells", {gives = "shells", amount = 6, label = "Shells"})
Pickup:kind("ammo_slag", {gives = "slag", amount = 3, label = "Slag"})

local Gun = Pickup:kind(nil, {sound = "pickup_weapon", glow = "#ffd9a0"})

function Gun:give(hero)
  local is_new = hero:take(self.gun, 1)
  if is_new then
    hero:draw_gun(self.slot)
    run.say(self.advice)
  end
  return Pickup.give(self, hero) or is_new
end

Gun:kind("pickup_scatter", {gun = "scatter_gun", slot = 2, gives = "shells", amount = 8,
  label = "Scatter gun", advice = "The scatter gun: let them come close"})
Gun:kind("pickup_slag", {gun = "slag_gun", slot = 3, gives = "slag", amount = 4,
  label = "Slag gun", advice = "The slag gun: keep your distance"})

local Key = Pickup:kind(nil, {sound = "pickup_key"})

function Key:give(hero) return hero:give_key(self.key) end

for key, glow in pairs{red = "#ff4030", blue = "#4080ff", yellow = "#ffd030"} do
  Key:kind("key_" .. key, {key = key, glow = glow, label = "The " .. key .. " key",
    task = "Find the " .. key .. " key"})
end

-- ---- Things to shoot

local Lamp = Placed:kind()

function Lamp:appear()
  self.position = self.position - vec(0, 0, self.hangs)
  self.body = dio.body(0.17, self.tall, {fixed = true, layers = self.layer})
  self:picture(self.type, {self_lit = true})
  self.light = self.scene:add_light{
    position = vec(0, 0, self.bulb), color = self.properties.color or "#ffd9a0",
    radius = self:number("reach", 5), flicker = self:number("flicker", 0),
  }
  self.light:attach(self.object)
end

function Lamp:hurt()
  if self.light.removed then return end
  self.light:remove()
  dio.set(self.object, {frame = 1, self_lit = false})
  if self.layer == run.FRAGILE then self.body.radius = 0 end
  effects.sound("glass", self.position)
  effects.sparks(self.position + vec(0, 0, self.bulb), 25, "#fff4d0")
end

Lamp:kind("lamp_hanging", {hangs = 0.5, tall = 0.3, bulb = 0.1, layer = run.FRAGILE})
Lamp:kind("lamp_standing", {hangs = 0, tall = 0.95, bulb = 0.8, layer = dio.COLLIDE_DEFAULT})

local Drum = Placed:kind("drum", {health = 15})

function Drum:appear()
  self.body = dio.body(0.2, 0.6, {fixed = true})
  self:picture("drum", {shadow = 0.25})
end

-- The short fuse makes a row of them go up one by one.
function Drum:hurt(amount)
  self.health = self.health - amount
  if self.health <= 0 then self.fuse = self.fuse or self:after(0.15, self.burst) end
end

function Drum:burst()
  self.object.frame, self.body.radius = 1, 0
  effects.scrap(self:middle(), 15)
  shots.blast(self:middle(), 2.2, 80)
end

-- ---- Switches and gates stand in the middle of a cell

local Fixture = Placed:kind()

function Fixture:cell()
  local x, y, z = self.position:unpack()
  return {column = x, row = y, storey = self.scene:storey_at(z + 0.1)}
end

local Switch = Fixture:kind("switch", {task = "Find the switch"})

function Switch:appear() self.body = dio.trigger_box(vec(1.3, 1.3, 0.6), {mask = run.HERO}) end

function Switch:on_enter() self:press() end

function Switch:press()
  local cell = self:cell()
  self.scene:set_storey_cell(cell.storey, "wall", cell.column, cell.row, self.scene.level:tile("S"))
  effects.sound("switch", self:middle())
  self:send()
  self:remove()
end

local Gate = Fixture:kind("gate")

function Gate:arrive()
  self.scene:open_door(self:cell())
  self:remove()
end

-- ---- Zones are rectangles

local Zone = Placed:kind("zone", {task = "Go deeper in"})

function Zone:appear()
  self.body = dio.trigger_box(vec(self:number("width", 1), self:number("depth", 1), 0.8), {mask = run.HERO})
end

function Zone:on_enter()
  if self.properties.checkpoint then
    run.has_checkpoint = true
    dio.snapshot.save("checkpoint")
  end
  self:send()
  self:remove()
end

local Secret = Zone:kind("secret", {counts_as = "all_secrets"})

function Secret:on_enter()
  run.tally.secrets = run.tally.secrets + 1
  run.say("You have found a secret")
  effects.sound("secret")
  Zone.on_enter(self)
end

local Exit = Zone:kind("exit", {task = "Find the way out"})

function Exit:on_enter(hero)
  if hero.health > 0 then dio.open("tally") end
end

local Hum = Placed:kind("hum")

function Hum:appear()
  local options = {position = self.position, loop = true, silent_distance = 10}
  dio.audio.play("sounds/" .. (self.properties.sound or "hum") .. ".ogg", options)
end
