-- Calls the whole API at random, as its description allows and as it does not: from updates, draws
-- and every callback, on things that are live, gone or forged. An error is fine, and a crash is not.
local api = require "description" -- which the test writes from the tables

dio.game{width = 96, height = 64, options = {{name = "calls", value = "N"}}}

local random = math.random
local function any(list) return list[random(#list)] end

local pools, kinds = {}, {} -- what calls have returned, by type
local succeeded, depth, drawing = {}, 0, false

local function remember(kind, value)
  if drawing or value == nil then return end
  if not pools[kind] then pools[kind], kinds[#kinds + 1] = {}, kind end
  local pool = pools[kind]
  pool[#pool < 4 and #pool + 1 or random(4)] = value
end

local odd_numbers = {0, -1, 0.001, 255, 257, 1e5, -1e5, 1e9, 2e9, -2e9, 1e30, -1e30, 1e300, 1e-40,
                     math.huge, -math.huge, 0 / 0, math.maxinteger, math.mininteger}
local texts = {
  path = {"small/walk_1.png", "sounds/gem.ogg", "level", "tale.txt", "small/*.png", "small", "../x", "beep"},
  level = {"level"}, story = {"tale.txt"}, type = {"a", "b", "gem", "player"},
  action = {"forward", "use", "view", "click", "accept"}, state = {"one", "two"}, overlay = {"two"},
  other = {"", "a", "b", "beep", "walk", "begun", "key", "en", "%s %d %9999s %n", "\255\n\t\0é",
           ("long "):rep(80)},
}
texts.negative, texts.positive = texts.action, texts.action
local files = {Texture = "small/walk_1.png", Sheet = "small", Level = "level"}

local act, make, oddness

function dio.init() oddness = any{3, 6, 20} end

local function number(whole)
  if random(oddness) == 1 then return any(odd_numbers) end
  return whole and random(0, any{2, 5, 20}) or random() * any{1, 4, 8}
end

local function callback()
  if depth < 3 and random(4) == 1 then act() end
end

local makers = {
  int = function() return number(true) end,
  float = number,
  boolean = function() return random(2) == 1 end,
  string = function(name) return any(random(8) > 1 and texts[name] or texts.other) end,
  colour = function() return any{"white", "#80ff0000", {random(), random(), random(), random()}} end,
  vector = function() return vec(number(), number(), random(2) == 1 and 0 or number()) end,
  table = function() return any{{}, {x = 1}, {velocity = vec(1, 1)}, {body = dio.trigger(1, 1)}} end,
  value = function() return make(any{"Scene", "Image", "World", "Object", "Level"}) end,
  ["function"] = function() return any{callback, "stop", "on_hit"} end,
}
makers["..."] = makers.int

local function make_value(value)
  if not value.list then return make(value.type, value.name) end
  local list = {}
  for i = 1, random(0, 4) do list[i] = make(value.type, value.name) end
  return list
end

local function copy(original)
  local result = {}
  for key, value in pairs(original) do result[key] = value end
  return result
end

-- A handle's insides can be reached, so they must be safe to change.
local function forge(handle)
  local forged, other = copy(handle), make(any(kinds))
  local item = random(-2, 0)
  forged[item] = any{other, forged, random(0, 6), type(other) == "table" and rawget(other, item) or 0}
  if item == 0 and math.type(rawget(handle, 0)) == "integer" and random(2) == 1 then
    forged[0] = rawget(handle, 0) ~ (random(2) == 1 and random(7) << 32 or 1 << random(0, 63))
  end
  return forged
end

function make(kind, name)
  if kind ~= "table" and random(80) == 1 then
    return any{false, {}, "a", 7, type, vec(1, 2), any(pools[any(kinds)])}
  end
  if makers[kind] then return makers[kind](name) end
  if api.choices[kind] then return any(api.choices[kind]) end
  if kind == "World" and random(2) == 1 then kind = "Scene" end
  local fields, known = api.structs[kind], pools[kind] and any(pools[kind])
  if not fields then
    if type(known) == "table" and random(30) == 1 then return forge(known) end
    return known or files[kind]
  end
  if known and dio[kind] and (drawing or random(8) > 1) then return known end
  local result = type(known) == "table" and random(2) == 1 and copy(known) or {}
  local all = next(result) == nil and (#fields < 5 or random(4) == 1)
  for _, field in ipairs(fields) do
    if all or random(#fields) <= 2 or field.name == "radius" then result[field.name] = make_value(field) end
  end
  return result
end

local function call(entry)
  local arguments = {}
  for i, value in ipairs(entry) do
    if not value.optional or random(2) == 1 then arguments[i] = make_value(value) end
  end
  if entry.name == "dio.state" then arguments[1] = "unused" end -- bad options would end the game
  local home, name = entry.name:gsub("^dio%.", ""):match("^([%w_]-)[.:]?([%w_]+)$")
  local result = (dio[home] or dio)[name](table.unpack(arguments, 1, #entry))
  if not drawing then succeeded[entry.name] = true end
  local kind = type(result) == "table" and getmetatable(result) or entry.result
  if entry.list then remember(entry.result, result and result[1]) else remember(kind, result) end
end

local with_fields = {Entity = {"Entity"}, Object = {"Tile", "Shape", "Sprite", "Light"},
                     Scene = {"WorldSettings"}, Adventure = {"AdventureStyle"}, Image = {"Image"},
                     MenuStyle = {"MenuStyle"}, Settings = {"Settings"}, Part = {"Body", "Door", "Mapping"}}
local owners = {"Entity", "Entity", "Object", "Object", "Scene", "Adventure", "Image", "MenuStyle",
                "Settings", "Part"}

local function use_field()
  local owner = any(owners)
  local handle, field = make(owner), any(api.structs[any(with_fields[owner])])
  local value = handle[field.name]
  if type(value) == "table" and getmetatable(value) then remember(getmetatable(value), value) end
  if type(handle) == "table" and getmetatable(handle) and not drawing then
    handle[field.name] = make_value(field)
  end
end

-- These would end the run, or fill it with the same few things.
local rare = {["dio.quit"] = math.maxinteger, ["dio.switch"] = 8, ["dio.open"] = 4, ["dio.free"] = 3,
              ["dio.scene"] = 6, ["dio.adventure"] = 6, ["dio.player"] = 3, ["dio.palette"] = 4,
              ["dio.snapshot.save"] = 4, ["dio.snapshot.load"] = 8, ["dio.state"] = 4,
              ["Image:to_palette"] = 4}

-- What the engine lets draw do must leave the run as it is. These change the script's own data.
local function changes_data(name)
  return name:find("^Image:") or name:find("^Random:") or name == "World:render" or name == "dio.set"
end

function act()
  depth = depth + 1
  local entry = any(api.functions)
  if entry.name == "dio.open" and dio.current_overlay() then entry = {name = "dio.close"} end
  if random(5) == 1 then
    pcall(use_field)
  elseif random(rare[entry.name] or 1) == 1 and not (drawing and changes_data(entry.name)) then
    pcall(call, entry)
  end
  depth = depth - 1
end

for _, name in ipairs{"a", "b", "gem", "player"} do
  local rules = dio.entity(name)
  for _, event in ipairs(api.callbacks) do rules[event] = callback end
  function rules:update() if random(10) == 1 then callback() end end
end

local function load(state)
  remember("Settings", dio.settings)
  remember("MenuStyle", dio.menu.style)
  local world = dio.world(8, 8)
  local tile, scene = world:add_tile{}, world:start_scene()
  world:fill_cells("floor", {0, 0, 8, 8}, tile)
  world:set_cell("wall", 2, 2, world:add_tile{form = "door"})
  pcall(function() -- a callback may have ended the scene
    remember("Scene", scene)
    remember("Object", tile)
    remember("Entity", scene:spawn("a", {1, 1}, {body = dio.body(0.2, 0.5)}))
    remember("Image", dio.image(16, 16))
    remember("Adventure", dio.adventure("tale.txt"))
    remember("Font", dio.font())
    remember("Player", dio.player("level"))
  end)
  state.scene = scene
end

for _, name in ipairs{"one", "two"} do
  local state = dio.state(name)
  state.load, state.unload = load, callback
  function state:update()
    for _ = 1, dio.option_int("calls", 200) do act() end
  end
  function state:draw()
    drawing = true
    for _ = 1, dio.option_int("calls", 200) do act() end
    drawing = false
  end
end

function dio.report()
  local figures = {functions = #api.functions, succeeded = 0}
  for _ in pairs(succeeded) do figures.succeeded = figures.succeeded + 1 end
  return figures
end
