---@meta
-- What the headers cannot describe. api/generate.py puts this at the top of definitions/dio.lua.

---The engine. See docs/lua.md.
dio = {}

---"#rrggbb", "#aarrggbb", "white", "black", {r, g, b, a} from 0 to 1, or false for none.
---@alias Color string|number[]|false

---A vector, or a table such as {1, 2} or {x = 1, y = 2, z = 0}.
---@alias Vector vec|number[]|{x: number, y: number, z: number?}

---x runs east, y south and z up. A vector cannot be changed.
---@class vec
---@field x number
---@field y number
---@field z number
---@operator add(vec): vec
---@operator sub(vec): vec
---@operator mul(vec|number): vec
---@operator div(number): vec
---@operator unm: vec
---@field length fun(v: vec): number
---@field distance fun(v: vec, to: vec): number
---@field normalized fun(v: vec, length: number?): vec The same way, at this length or 1
---@field toward fun(v: vec, to: vec, length: number?): vec The way to a point, at this length or 1
---@field dot fun(v: vec, other: vec): number
---@field cross fun(v: vec, other: vec): vec
---@field lerp fun(v: vec, to: vec, t: number): vec
---@field angle fun(v: vec): number Degrees counterclockwise from east
---@field turned fun(v: vec, degrees: number): vec Counterclockwise, as seen on the map
---@field with_z fun(v: vec, z: number): vec
---@field unpack fun(v: vec): number, number, number

---@type fun(x: number?, y: number?, z: number?): vec
vec = nil
dio.vec = vec

---A screen of the game, from `dio.state`. It also holds whatever you put in it.
---@class State
---@field load fun(self: State)?
---@field update fun(self: State, seconds: number)? 60 times a second
---@field draw fun(self: State)? It may not change the game
---@field unload fun(self: State)?
---@field [string] any

---Called once, before the first state loads. What it loads lasts the whole game.
---@type fun()?
dio.init = nil

---Returns the game's figures, numbers and strings by name, for `--json` and the hash.
---@type (fun(): table<string, number|string>)?
dio.report = nil

---These four are the callbacks of a first state, "play".
---@type fun()?
dio.load = nil
---@type fun(seconds: number)?
dio.update = nil
---@type fun()?
dio.draw = nil
---@type fun()?
dio.unload = nil

---@type Settings
dio.settings = nil

---Runs a function that may wait. It ends with its state.
---@type fun(task: function, ...): thread
dio.start = nil
---@type fun(task: thread)
dio.stop = nil
---Waits for this long, or until the next step.
---@type fun(seconds: number?)
dio.wait = nil
---@type fun(condition: fun(): any)
dio.wait_until = nil

---@class Entity
---@field type string? The name of its type
---@field reached boolean? Whether its last walk reached its goal
---@field start fun(self: Entity, task: function, ...): thread As dio.start, but it ends with the entity
---@field wait_walk fun(self: Entity): boolean
---@field wait_animation fun(self: Entity)
---@field [string] any

---@class Scene: World
---@field level Level?
---@field [string] any

---@class Texture
---@field width integer
---@field height integer

---@class Palette

---@class Settings: SettingsFields

---@class MenuStyle: MenuStyleFields
