-- The game of words-1.snapshot: a class, a closure, an entity, a timer and a wait in a loop.
local Line = {}
Line.__index = Line

function Line:say(words)
  for _, word in ipairs(words) do
    self.text = self.text .. word .. " "
    dio.wait(0.5)
  end
end

local function counter()
  local count = 0
  return function()
    count = count + 1
    return count
  end
end

local Bell = dio.entity("bell")
local line, step, bell

function Bell:spawn() self:after(1, "ring") end
function Bell:ring() self.rings = self.rings + 1 end

function dio.load()
  line, step = setmetatable({text = ""}, Line), counter()
  bell = dio.world(4, 4):start_scene():spawn("bell", vec(1, 1), {rings = 0, home = vec(1, 2, 3)})
  dio.start(line.say, line, {"one", "two", "three"})
end

function dio.update()
  _G.result = ("%s| %d %d %s"):format(line.text, step(), bell.rings, bell.home)
end
