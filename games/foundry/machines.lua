-- The four kinds of machine. Each attack gives a warning, and has its own way to be dodged.
local run = require "run"
local shots = require "shots"
local Machine = require "machine"

-- A saw on wheels. It lunges in a straight line: step aside.
local Cutter = Machine:kind("cutter", {
  health = 20, poise = 15, radius = 0.25, height = 0.4, muzzle_z = 0.3,
  speed = 3, range = 2, rest = 0.7, color = "#ff5030",
})

function Cutter:attack()
  self:wind_up(0.25)
  dio.wait(0.2) -- its aim is fixed now
  self:strike()
  self.velocity = dio.math.forward(self.angle) * 7
  for _ = 1, 20 do
    dio.wait()
    if self:distance() < 0.65 then
      run.hero:hurt(10, self.position, self.type)
      break
    end
  end
  self:halt()
end

-- It fires bursts at where you are: keep moving.
local Riveter = Machine:kind("riveter", {
  health = 45, poise = 30, radius = 0.25, height = 0.85, muzzle_z = 0.55,
  speed = 1.7, range = 10, rest = 0.9, color = "#ffc060",
})

function Riveter:attack()
  self:wind_up(0.45)
  for _ = 1, 3 do
    self:face_hero()
    self:strike()
    shots.throw("rivet", self, self:muzzle(), run.hero:middle())
    dio.wait(0.17)
  end
end

-- It flies, and is hard to hit. Its bolt is slow, and lights its own way.
local Welder = Machine:kind("welder", {
  health = 30, poise = 22, radius = 0.25, height = 0.6, muzzle_z = 0.3,
  speed = 2.6, range = 9, rest = 0.9, color = "#60a8ff", gravity = 0,
})

function Welder:attack()
  self:wind_up(0.5)
  self:strike()
  shots.throw("arc", self, self:muzzle(), run.hero:middle())
end

function Welder:climb() return (run.hero.position.z + 0.4 - self.position.z) / 2 end

-- It lobs slag at where you are going: turn back.
local Ladler = Machine:kind("ladler", {
  health = 160, poise = 65, radius = 0.42, height = 1.1, muzzle_z = 0.95,
  speed = 1.1, range = 11, rest = 1.3, color = "#ff8030",
})

function Ladler:attack()
  self:wind_up(0.7)
  self:strike()
  shots.throw("slag", self, self:muzzle(), run.hero.position + run.hero.velocity * self:distance() / 12)
end
