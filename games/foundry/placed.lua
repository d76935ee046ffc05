-- What all things from the map have in common: the properties `skill`, `goal`, `awaits`, `sends`
-- and `says`. Each type has an `appear`, in place of a `spawn`.
local run = require "run"
local effects = require "effects"

local Placed = {}

-- Makes an entity type with these fields, which inherits from this one.
function Placed:kind(name, fields)
  local kind = setmetatable(name and dio.entity(name) or {}, {__index = self})
  for key, value in pairs(fields or {}) do kind[key] = value end
  return kind
end

function Placed:spawn(spawn)
  if spawn:number("skill", 1) > run.skill then return self:remove() end
  self.properties = spawn.properties
  self.awaits, self.sends = self.properties.awaits, self.properties.sends
  self.goal = self:number("goal")
  self:carry(nil) -- the marker that the level gave it
  if self.counts_as then run.tally[self.counts_as] = run.tally[self.counts_as] + 1 end
  if not self.awaits then self:appear() end
end

function Placed:number(key, default) return tonumber(self.properties[key]) or default end

-- The signal that it awaits has come.
function Placed:arrive()
  self.awaits, self.summoned = nil, true
  self:appear()
  effects.sparks(self:middle(), 30, "#a0d0ff")
  effects.flash(self:middle(), "#a0d0ff", 3, 0.4)
end

function Placed:send()
  if self.properties.says then run.say(self.properties.says) end
  if self.sends then run.signal(self.sends) end
end

function Placed:picture(name, fields)
  return self:show(dio.sheet_sprite("art/" .. name .. ".png", self.position, fields))
end

return Placed
