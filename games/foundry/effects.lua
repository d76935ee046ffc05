-- Sounds, sparks and flashes. None of them does any harm.
local run = require "run"

local effects = {}

function effects.between(low, high) return low + (high - low) * math.random() end

-- Each is a little out of tune, so that no two are quite alike. With no position it is in your ears.
function effects.sound(name, position, pitch)
  pitch = (pitch or 1) * effects.between(0.94, 1.06)
  dio.audio.play("sounds/" .. name .. ".ogg", {position = position, pitch = pitch, full_distance = 3})
end

-- A light that dies away. Machines see by it too.
local Flash = dio.entity("flash")

function Flash:spawn()
  self:carry(self.scene:add_light{color = self.color, radius = self.radius, intensity = 1.5})
end

function Flash:update(seconds)
  self.object.intensity = math.max(self.object.intensity - 1.5 * seconds / self.seconds, 0)
  if self.object.intensity == 0 then self:remove() end
end

function effects.flash(position, color, radius, seconds)
  run.scene:spawn("flash", position, {color = color, radius = radius, seconds = seconds})
end

-- One picture that plays where it is.
function effects.puff(name, position, scale, seconds)
  run.scene:emit{
    sheet = "art/" .. name .. ".png", animation = "play", position = position, pivot = {0.5, 0.5},
    scale = scale, self_lit = name ~= "smoke", count = 1, seconds = seconds, end_scale = 1.3,
    velocity = vec(0, 0, 0.3), spread = 0, gravity = 0,
  }
end

function effects.sparks(position, count, color)
  run.scene:emit{
    position = position, count = count, tint = color or "#ffd27a", self_lit = true, scale = 0.5,
    spread = 2.5, gravity = 7, seconds = 0.5,
  }
end

function effects.scrap(position, count)
  run.scene:emit{
    position = position, count = count, tint = "#6a625c", radius = 0.15, velocity = vec(0, 0, 2),
    spread = 2.2, gravity = 9, seconds = 1.6, end_scale = 0.7, collides = true,
  }
end

-- Marks the floor under a point.
function effects.stain(name, position, width)
  local floor = position:with_z(run.scene:ground(position))
  if position.z - floor.z < 1 then
    run.scene:add_decal("art/decal_" .. name .. ".png", floor, vec(0, 0, 1), width)
  end
end

function effects.explosion(position, size)
  effects.sound("explosion", position, 1.3 - 0.15 * size)
  effects.puff("explosion", position, size * 0.55, 0.7)
  effects.sparks(position, 30)
  effects.flash(position, "#ff9040", size * 2.5, 0.45)
  run.hero:shake(size * 2 / (1 + position:distance(run.hero.position)))
end

return effects
