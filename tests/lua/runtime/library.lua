-- Calls the functions that have been replaced, on random arguments. Lua's own must agree.
local state, lines = 1, {}
local function random(n)
  state = (state * 1103515245 + 12345) % 2147483648
  return state // 256 % n + 1
end
local function join(parts, most)
  local text = ""
  for _ = 1, random(most + 1) - 1 do text = text .. parts[random(#parts)] end
  return text
end
local function show(label, ok, ...)
  local values = table.pack(...)
  for i = 1, values.n do values[i] = type(values[i]) == "table" and "table" or tostring(values[i]) end
  lines[#lines + 1] = label .. " -> " .. (ok and table.concat(values, ",") or "error")
end

local letters = {"a", "a", "b", "B", "1", " ", "(", ")", "-", "]", ".", "\n", "é", "%", "^"}
local items = {"a", "b", ".", "%a", "%A", "%d", "%s", "%w", "%p", "%u", "%l", "%x", "%c", "%G", "[ab]",
               "[^a]", "[a-c]", "[]]", "[%a-]", "[^%s1]", "[a%]]", "*", "+", "-", "?", "(", ")", "()", "(.)",
               "(a*)", "%1", "%2", "%b()", "%baa", "%f[%w]", "%f[^a]", "^", "$", "%.", "%", "[", "[^"}
local replacements = {"", "x", "%0%0", "<%1>", "%2", "%%", "%", 5, {a = "A", b = false, [1] = 2.5},
                      function(first, second) return second or first ~= "a" and 7 end}
local function all_matches(...)
  local found = {}
  for a, b in string.gmatch(...) do found[#found + 1] = a .. "/" .. tostring(b) end
  return table.concat(found, ";")
end
for _ = 1, 3000 do
  local text, pattern, start = join(letters, 8), join(items, 4), random(3) == 1 and random(15) - 6 or nil
  local label = ("%q %q %s"):format(text, pattern, start)
  show(label, pcall(string.find, text, pattern, start, random(8) == 1))
  show("", pcall(string.match, text, pattern, start))
  show("", pcall(all_matches, text, pattern, start))
  show("", pcall(string.gsub, text, pattern, replacements[random(#replacements)], start))
end

for _ = 1, 1000 do
  local function list()
    local values = {}
    for i = 1, random(6) - 1 do values[i] = random(20) end
    return values
  end
  local function try(name, ...)
    local values = list()
    show(name .. " " .. table.concat({...}, " "), pcall(table[name], values, ...))
    for i = -1, 12 do lines[#lines] = lines[#lines] .. " " .. (values[i] or "_") end
  end
  try("insert", 9)
  try("insert", random(8) - 1, 9)
  try("remove")
  try("remove", random(8) - 1)
  try("move", random(5), random(6) - 1, random(7) - 1)
  try("concat", "-", random(4), random(6) - 1)
  try("unpack", random(4) - 1)
  try("sort")
end

show("operators", true, 2 ^ 3 ^ 2, -2 ^ 2, 2 ^ -1, "3" ^ 2, 4 ^ "0.5", #"abc", 1 .. 2, 1e15, -0.0, 2 ^ 63)
local odd = setmetatable({}, {__len = function() return 9 end,
                              __pow = function(a, b) return type(a) .. type(b) end})
show("metamethods", true, #odd, odd ^ 2, 2 ^ odd, odd ^ odd, odd ^ 0.5, rawlen(odd))
show("texts", true, "a^b function (", [==[ ^ ]] ]==], --[[ ^ function f( ]] '\'^\z
      ', ("%5.1f %s %%p %q"):format(1.25, nil, 7), string.pack("<ls", 1, "a"):byte(1, -1))
for _, text in ipairs{"local t = {} return #t.x", "local x return x ^ 3", "local x return 2 ^ x",
                      "local t = {} return 'a' .. t.name", "nothing()", "local t = {} t:method(1)",
                      "for i = 1, 3 do local t = {} t.a.b = i end", "return 1 +"} do
  local chunk, message = load(text, "=text")
  show(text, true, chunk and select(2, pcall(chunk)) or message)
end

_G.result = table.concat(lines, "\n")
function dio.update() end
