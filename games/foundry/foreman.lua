-- The boss. He has the machines' mind, three attacks, and less rest the more he is hurt.
local run = require "run"
local effects = require "effects"
local shots = require "shots"
local Machine = require "machine"

local Foreman = Machine:kind("foreman", {
  health = 2600, poise = 400, radius = 0.7, height = 1.8, muzzle_z = 0.9,
  speed = 1.5, range = 16, rest = 1.2, color = "#ff6020", patience = math.huge, calls = 0, turn = 0,
})

function Foreman:share() return math.max(self.health, 0) / Foreman.health end

-- Once he is awake, the dark hides nobody from him.
function Foreman:sees_hero() return self.awake or Machine.sees_hero(self) end

function Foreman:update()
  Machine.update(self)
  if self.awake then run.boss = self end
  if self.health > 0 and self.velocity:length() > 0.5 and run.since(self.stepped_at) > 0.4 then
    self.stepped_at = self.scene:seconds()
    self:sound("step")
    run.hero:shake(1.5 / (1 + self:distance()))
  end
end

-- A fan of bolts, with gaps to stand in.
function Foreman:fan()
  self:wind_up(0.6)
  self:strike()
  local way = run.hero:middle() - self:muzzle()
  for degrees = -32, 32, 16 do
    shots.throw("arc", self, self:muzzle(), self:muzzle() + way:turned(degrees))
  end
end

-- A long stream of rivets, to outrun or hide from.
function Foreman:stream()
  self:wind_up(0.6)
  for _ = 1, 12 do
    self:face_hero()
    self:strike()
    shots.throw("rivet", self, self:muzzle(), run.hero:middle())
    dio.wait(0.13)
  end
end

-- Slag that falls where you are, and then ever further along your way.
function Foreman:pour()
  self:wind_up(0.8)
  for lead = 0, 1, 0.5 do
    self:strike()
    shots.throw("slag", self, self:muzzle(), run.hero.position + run.hero.velocity * lead)
    dio.wait(0.35)
  end
end

function Foreman:call_cutters()
  self.calls = self.calls + 1
  self:sound("alert")
  self:wind_up(1)
  for degrees = 0, 359, 360 // (run.skill + 1) do
    local place = dio.math.ahead(self.position, self.angle + degrees, 1.3)
    if self.scene:fits(place + vec(0, 0, 0.05), 0.25, 0.4) and self.scene:sees(self:muzzle(), place) then
      self.scene:spawn("cutter", place, {summoned = true})
      effects.sparks(place, 30, "#a0d0ff")
    end
  end
end

function Foreman:attack()
  self.rest, self.turn = 0.5 + self:share(), self.turn % 3 + 1
  if self:share() < 0.75 - self.calls / 4 then return self:call_cutters() end
  if self:distance() < 2.2 then
    self:wind_up(0.5)
    self:strike()
    return shots.blast(self.position + vec(0, 0, 0.2), 3.2, 60, self)
  end
  local attacks = {self.fan, self.stream, self.pour}
  attacks[self.turn](self)
end

-- The works stop with him.
function Foreman:die()
  Machine.die(self)
  run.won = true
  self:start(function()
    for _ = 1, 10 do
      effects.explosion(self:middle() + vec(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5), 2)
      dio.wait(0.25)
    end
    for _, machine in ipairs(self.scene:nearby(self.position, 100, {mask = run.MACHINE})) do
      machine:hurt(machine.health, self.position)
    end
    dio.wait(2)
    dio.open("tally")
  end)
end
