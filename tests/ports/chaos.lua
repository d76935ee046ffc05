-- Added to a game, this puts into its hash all that Lua would otherwise leave to the platform.
local sum = 0

local function note(value)
  local text = math.type(value) == "float" and ("%.17g %s"):format(value, value) or tostring(value)
  for i = 1, #text do sum = (sum * 31 + text:byte(i)) % 1000000007 end
end

local function stir()
  local x = math.random() * 20
  for _, name in ipairs{"sin", "cos", "tan", "exp", "log", "atan", "sqrt"} do note(math[name](x)) end
  note(x ^ 1.7)
  note(x % 0.3)
  note(math.maxinteger // math.random(1000))
  note(vec(x, 1):turned(x):angle())
  local set, list = {}, {}
  for i = 1, 120 do
    list[i] = {rank = math.random(3), id = i}
    set[i % 2 == 0 and list[i] or "key" .. i] = i
  end
  for _, i in pairs(set) do note(i) end
  table.sort(list, function(a, b) return a.rank < b.rank end)
  for _, item in ipairs(list) do note(item.id) end
  note(list[1])
  note(select(2, pcall(error, "caught")))
end

function dio.init()
  dio.start(function()
    while true do
      stir()
      dio.wait(0.1)
    end
  end)
end

function dio.report() return {sum = sum} end
