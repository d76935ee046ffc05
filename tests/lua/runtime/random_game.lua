-- Writes a game whose coroutines wait in the middle of every kind of statement and expression.
-- All that it does goes into its global `result`.
local prelude = [[
local sum, shared, later = 0, {count = 0}, {}
local function note(...)
  for i = 1, select("#", ...) do
    local text = tostring((select(i, ...)))
    for j = 1, #text do sum = (sum * 31 + text:byte(j)) % 1000000007 end
  end
  result = sum
  return ...
end
local function pause(...) dio.wait(1 / 60) return ... end
local function closer(n) return setmetatable({}, {__close = function(_, e) note("close", n, e) end}) end
local Thing = {}
Thing.__index = Thing
function Thing:add(n) self.total = self.total + pause(n) return self.total end
local function counting(n)
  return coroutine.wrap(function() for i = 1, n do coroutine.yield(i) end end)
end
]]

-- A name after @ stands for: E an expression, B a block, N a small number, V a variable that is in
-- scope, and X a new one, which is in scope in the blocks that follow it.
local expressions = {
  "(@E + @E) % 97", "(@E * @E) % 89", "pause(@E)", "(pause(@E, @E))", "#{@E, pause(@E), @E}",
  "select('#', pause(@E, nil, nil))", "({a = @E, b = pause(@E)}).b", "({@E, pause(@E, 5)})[3]",
  "(@E > 40 and pause(@E) or @E)", "#(@E .. pause('x') .. @E)", "math.max(@E, pause(@E), @E)",
  "math.floor((@E) ^ 2 % 83)", "math.floor(2 ^ (@E % 5) ^ pause(1))", "-pause(@E) % 7",
  "(function(...) pause() return select('#', ...) + (...) end)(@E, nil, @E)",
  "(function(a, b, ...) return pause(a + select('#', ...)) end)(@E)",
  "select(2, pcall(pause, @E))", "select(2, pcall(function() pause() error(@E, 0) end))",
  "select(2, xpcall(function() pause() error(@E, 0) end, function(e) return e + @V end))",
  "setmetatable({total = @E}, Thing):add(@E) % 50", "(function() return pcall(pause) end)() and 1",
}
local statements = {
  "note(@E)", "@V = @E", "dio.wait(@N / 60)", "pause() pause() note(@V)",
  "shared.count = shared.count + @V", "local @X = @E @B", "if @E % 2 == 0 then @B else @B end",
  "for i = 1, @N do local @X = i @B end", "for x = 0.5, @N, 1.25 do note(x) @B end",
  "for _, v in ipairs{@E, @N} do local @X = v @B end", "for i in counting(@N) do note(i) @B end",
  "for word in ('a bc d'):gmatch('%a+') do note(word) @B end",
  "for _, c in utf8.codes('é') do note(c) @B end",
  "for i in counting(2), nil, nil, closer(@N) do @B if i == @N then break end end",
  "local n = 0 while n < @N do n = n + 1 @B end", "local n = 0 repeat n = n + 1 @B until n >= pause(2)",
  "(function() local n = 0 ::again:: n = n + 1 local @X = n later[2] = function() return @V end "
    .. "if n == 2 then goto last end goto again ::last:: ; (function() @B end)() end)()",
  "local c <close> = closer(@N) @B",
  "note(pcall(function() local c <close> = closer(0) @B error('e', 0) end))",
  "local @X = @E later[1] = function() @V = (@V + 1) % 61 return @V end @B note(@V)",
  "local @X = @N dio.start(function() @B note(@V) end) @B",
  "local function f(n) if n > 0 then f(n - 1) else @B end note(n) end f(@N)",
  "local co = coroutine.create(function(a) note(coroutine.yield(a)) end) @B "
    .. "note(coroutine.resume(co, 1)) @B note(coroutine.resume(co, 2)) "
    .. "pause() note(coroutine.status(co))",
}
local unportable = {
  "note(math.random(100), {}, pause(shared))", "note(#{1, nil, 3, nil, nil, pause(6), nil})",
  "for k, v in pairs{a = 1, b = 2, [{}] = 3, [pause] = 4, [2.5] = 5} do note(k, v) pause() end",
  "for k in next, {x = 1, y = 2, z = 3} do note(k) @B end", "shared[{}] = @E",
  "for k, v in pairs(shared) do note(k, v) end", "local v = vec(@E, 0.1) @B note(v * 2)",
}

return function(seed, portable)
  math.randomseed(seed)
  local made = 0
  local function pick(list) return list[math.random(#list)] end
  local function expand(template, depth, scope)
    local declared
    return (template:gsub("@(%u)", function(kind)
      if kind == "X" then
        made = made + 1
        declared = "v" .. made
        return declared
      elseif kind == "N" then
        return math.random(3)
      elseif kind == "E" then
        return "(" .. expand(depth > 0 and math.random(3) > 1 and pick(expressions) or pick{"@N", "@V"},
                             depth - 2, scope) .. ")"
      end
      local inner = declared and {declared, declared, table.unpack(scope)} or scope
      if kind == "V" then return pick(inner) end
      local block = {}
      for i = 1, depth > 0 and math.random(3) or 0 do
        local list = (portable or math.random(4) > 1) and statements or unportable
        block[i] = "do " .. expand(pick(list), depth - 1, inner) .. " end" .. pick{" ", "\n"}
      end
      return table.concat(block)
    end))
  end
  return prelude .. expand([[
local a, b = 1, 2
local function first() while true do @B pause() end end
function dio.load()
  dio.start(first)
  dio.start(function(...) while true do @B note(pause(...)) end end, 1, nil, "x")
end
function dio.update() for i = 1, 2 do if later[i] then note(later[i]()) end end end
]], 4, {"a", "b"})
end
