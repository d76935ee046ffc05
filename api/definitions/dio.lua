---@meta
-- Written by api/generate.py from the headers: do not edit.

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

---Every game has these actions, and may list them to change their controls or label.
---@class Action
---@field name? string
---@field label? string in the controls menu; nil for the name
---@field controls? Control[] with none, a standard action keeps its own

---@alias AdventureMode "free"|"walking"|"sequence"|"choosing"|"ended"

---@class AdventureStyle
---@field text number[]
---@field accent number[]
---@field panel number[]
---@field edge number[]
---@field walk_speed number units a second (default 1.7)
---@field eye_height number  (default 0.72)
---@field text_speed number scales how soon a line gives way to the next; 0 waits for a click (default 1)
---@field hint_seconds number without progress, after which the hint button calls for attention (default 75)

---Which part of the text lies at the x or y that it is drawn at.
---@alias Align "left"|"center"|"right"

---@alias Anchor "top"|"middle"|"bottom"

---@class AnimationStep
---@field frame integer
---@field seconds number

---@class Blit
---@field image? Image|Texture|string
---@field from? Rect the part of the image: all of it
---@field to? Rect it is stretched over this, and each pixel takes the nearest texel
---@field tint? Color multiplies colour and alpha (default white)
---@field flip_x? boolean
---@field flip_y? boolean

---@class Body
---@field radius? number with a radius of 0 there is no body, and nothing stops the entity
---@field height? number with a radius of 0 there is no body, and nothing stops the entity
---@field layers? integer the layers that it is on (default dio.COLLIDE_DEFAULT)
---@field mask? integer the layers that it meets. Two collide if each meets the other (default all)
---@field gravity? number units a second squared (default 9.8)
---@field bounce? number 0 to 1: how much speed it keeps in a rebound (default 0, so it slides)
---@field friction? number speed lost in a second on the ground (default 0)
---@field step_height? number it walks up onto anything this high (default 0.25)
---@field max_drop? number it stops at the edge of a drop that is deeper than this (default math.huge)
---@field fixed? boolean never moves, and paths go round it: a tree
---@field opens_doors? boolean and calls lifts and ferries, when it walks a path (default true)
---@field trigger? boolean bodies pass through it, and both get `enter` and `leave`
---@field box? vec a trigger's width and depth, centred and turned with it (default 0, a cylinder)
---@field max_slope? number degrees: it stands and walks on slopes up to this, and no steeper (default 50)
---@field keys? integer the keys that it holds, a bit for each: see mover.h

---@class Bounds
---@field low vec
---@field high vec

---@class Burst
---@field sprite? Sprite how each looks, and where it starts
---@field animation? string of the sprite's sheet, or nil
---@field count? integer
---@field radius? number they start within this of the sprite's position (default 0)
---@field velocity? vec the velocity that all start with (default (0, 0, 1))
---@field spread? number the greatest speed that each adds, in any direction (default 1.5)
---@field gravity? number  (default 4)
---@field drag? number the part of its speed that each loses in a second (default 0)
---@field seconds? number each lives for between half of this and all of it (default 0.8)
---@field end_scale? number multiplies the sprite's scale by the end of its life (default 0)
---@field end_opacity? number and its opacity (default 1)
---@field collides? boolean bounces off the world (default false)
---@field position? vec
---@field angle? number where it faces, which chooses a sheet's direction
---@field texture? Texture|string shown unless there is a sheet
---@field sheet? Sheet|string
---@field frame? integer of the sheet; changing it stops the animation
---@field scale? number  (default 1)
---@field pivot? vec the point of the picture that is at `position` (default (0.5, 1), the bottom middle)
---@field tint? Color multiplies the texels (default white)
---@field opacity? number  (default 1)
---@field shadow? number radius of a contact shadow on the floor beneath (default 0, none)
---@field flipped? boolean left to right
---@field self_lit? boolean shows its texels unchanged, whatever the light

---@class Camera
---@field view? View
---@field position? vec the eye, or in the room view the point at the frame's centre
---@field angle? number
---@field fov? number degrees across. The room view uses it for the panorama alone (default 66)
---@field pitch? number degrees up from level; it slides the horizon, so walls stay upright (default 0)
---@field zoom? number room: pixels a unit
---@field squash? number room: the scale of ground depth (default 0.5; at 1 floors look as on the map)
---@field perspective? number room (default 0, until a glide raises it)
---@field snap? boolean room: pan by whole pixels, so that pixel art does not swim (default true)
---@field warp? Warp
---@field follow? Object the player's figure: the room view cuts away blocks that would hide it and the storeys above its own, and it fades out as the eye comes into it
---@field outlined? Object an object to draw a line round, such as the one under the pointer
---@field outline_color? Color  (default white)
---@field outline_width? integer pixels (default 1)
---@field explored_only? boolean room: leave out the cells that World:map_seen denies, and what stands wholly in them (default false)
---@field storey? integer room: cut away the storeys above this one, counted from 1; or above the figure's (default 0)

---@class Cell
---@field column integer
---@field row integer
---@field storey integer 0 counts as 1

---An upright prism over a rectangle that is grown by `radius` all round. A sloped one has its
---top cut by a plane, and `top` is then its highest corner.
---@class Collider
---@field center vec
---@field half_size vec
---@field axis vec the direction of half_size.x, at length 1
---@field radius number
---@field bottom number
---@field top number
---@field object Object as in DioHit
---@field entity Entity whose body it is, or nil
---@field slope vec how much its top rises for each unit east and south
---@field thin boolean it is a floor shape, whose underside slopes with its top

---Keys are places on the keyboard, named as on a US one: "w" is Z on AZERTY. Their numbers
---are USB's. Each direction of a stick is a control of its own.
---@alias Control "none"|"a"|"b"|"c"|"d"|"e"|"f"|"g"|"h"|"i"|"j"|"k"|"l"|"m"|"n"|"o"|"p"|"q"|"r"|"s"|"t"|"u"|"v"|"w"|"x"|"y"|"z"|"1"|"2"|"3"|"4"|"5"|"6"|"7"|"8"|"9"|"0"|"enter"|"escape"|"backspace"|"tab"|"space"|"minus"|"equals"|"left_bracket"|"right_bracket"|"backslash"|"semicolon"|"apostrophe"|"grave"|"comma"|"period"|"slash"|"caps_lock"|"f1"|"f2"|"f3"|"f4"|"f5"|"f6"|"f7"|"f8"|"f9"|"f10"|"f11"|"f12"|"print_screen"|"scroll_lock"|"pause"|"insert"|"home"|"page_up"|"delete"|"end"|"page_down"|"right"|"left"|"down"|"up"|"num_lock"|"keypad_divide"|"keypad_multiply"|"keypad_minus"|"keypad_plus"|"keypad_enter"|"keypad_1"|"keypad_2"|"keypad_3"|"keypad_4"|"keypad_5"|"keypad_6"|"keypad_7"|"keypad_8"|"keypad_9"|"keypad_0"|"keypad_period"|"left_ctrl"|"left_shift"|"left_alt"|"right_ctrl"|"right_shift"|"right_alt"|"mouse_left"|"mouse_middle"|"mouse_right"|"mouse_back"|"mouse_forward"|"wheel_up"|"wheel_down"|"pad_a"|"pad_b"|"pad_x"|"pad_y"|"pad_back"|"pad_guide"|"pad_start"|"pad_left_stick"|"pad_right_stick"|"pad_left_bumper"|"pad_right_bumper"|"pad_up"|"pad_down"|"pad_left"|"pad_right"|"pad_left_stick_left"|"pad_left_stick_right"|"pad_left_stick_up"|"pad_left_stick_down"|"pad_right_stick_left"|"pad_right_stick_right"|"pad_right_stick_up"|"pad_right_stick_down"|"pad_left_trigger"|"pad_right_trigger"

---What the game is being played on. A replay holds it, so an update may read it. Until a host says,
---as for a bot, `scale` is 0, `touch` is false and the rest are true.
---@class Device
---@field scale number CSS pixels, or a desktop's points, that one logical pixel covers
---@field touch boolean fingers are the main way to point
---@field keyboard boolean or a mouse
---@field gamepad boolean
---@field can_quit boolean a web page cannot
---@field can_fullscreen boolean

---How a door tile opens. A scene follows these rules: see mover.h. The world copies the texts.
---@class Door
---@field motion DoorMotion  (default "slide")
---@field side DoorSide  (default "west_or_north")
---@field reversed boolean a swinging door stands on the south or east edge (default false)
---@field start Start  (default "touch")
---@field seconds number that it takes to open or close (default 0.4)
---@field wait number seconds after which it closes by itself (default 0, never)
---@field key string the name of the key that opens it (default nil, none)
---@field open_sound string files, as for dio.audio.load (default nil)
---@field close_sound string files, as for dio.audio.load (default nil)
---@field locked_sound string files, as for dio.audio.load (default nil)

---@alias DoorMotion "slide"|"rise"|"swing"

---The end of the doorway that a door slides to, or is hinged at.
---@alias DoorSide "west_or_north"|"east_or_south"|"both"

---@alias Ease "linear"|"in"|"out"|"in_out"|"back"|"elastic"|"bounce"

---@class Entity
---@field velocity vec units a second
---@field angle number
---@field body Body none at first
---@field position vec of its feet; see Entity:place
---@field on_ground boolean
---@field removed boolean
---@field object Object what it carries, or 0
---@field scene Scene
---@field name string or ""

---@class Filter
---@field mask? integer the layers to look at (default all)
---@field ignore? Entity such as who is shooting
---@field type? string of the entities to look at (default nil, any)
---@field triggers? boolean  (default false)

---Where an image has its glyphs, left to right and then down.
---@class FontLayout
---@field characters string UTF-8, in the image's order; nil is the space and all that follow it
---@field glyph_width integer of a grid's cells; 0, 0 if lines in the top left pixel's colour part the glyphs
---@field glyph_height integer of a grid's cells; 0, 0 if lines in the top left pixel's colour part the glyphs
---@field spacing integer pixels to add between glyphs, which may be negative

---@class Hit
---@field entity Entity the other body, or the entity that carries the shape, or nil
---@field object Object the tile or shape, or what the body carries; 0 for a ledge or the map's edge
---@field column integer the tile's cell, or else -1
---@field row integer the tile's cell, or else -1
---@field point vec
---@field normal vec out of what was hit, at length 1
---@field speed number for a body: how fast the two were closing
---@field distance number for a ray: how far it went
---@field storey integer the tile's, from 1, or else 0
---@field crushed boolean a moving shape has stopped, for the body had nowhere to go: `normal` is its way

---A plain view of pixels, so it can describe your own memory too. Row 0 is the top.
---@class Image
---@field width integer
---@field height integer

---@alias Kind "none"|"tile"|"shape"|"sprite"|"light"|"prop"

---@alias Layer "wall"|"floor"|"ceiling"

---@class Light
---@field position? vec
---@field angle? number where a spotlight points
---@field color? Color
---@field radius? number
---@field intensity? number  (default 1)
---@field flicker? number 0 to 1: how much of the intensity wavers like a flame (default 0)
---@field cone? number a spotlight's whole opening in degrees (default 0, which shines all round)
---@field softness? number the outer part of the cone's angle over which it fades (default 0.25)
---@field pitch? number degrees that a spotlight points above level (default 0)
---@field casts_shadow? boolean  (default true; without, it shines through everything and on both sides)
---@field on_camera? boolean `position` and `angle` are relative to the camera that draws it

---@class MapView
---@field position? vec is at the picture's centre, and its height chooses the storey
---@field angle? number where the arrow there points
---@field zoom? number pixels a unit, 1 or more (default 8)
---@field turns? boolean the map turns so that the arrow points up, in place of north (default false)
---@field floor? Color any of them may be translucent
---@field wall? Color any of them may be translucent
---@field step? Color any of them may be translucent
---@field door? Color any of them may be translucent
---@field locked_door? Color any of them may be translucent
---@field arrow? Color any of them may be translucent

---How a texture lies on a tile or shape. One copy usually covers a unit square, or the whole face
---of a shape that does not `repeat`. On the grid the copies run on from cell to cell.
---@class Mapping
---@field scale vec the width and height of one copy, times the usual; 0 counts as 1 (default (1, 1))
---@field offset vec moves the picture right and down, in copies (default (0, 0))
---@field scroll vec is added to `offset` each second (default (0, 0))
---@field keep_proportions boolean a copy's height follows from its width, so texels are square (default false)

---@class MenuStyleFields
---@field font Font the built-in one
---@field size integer of its text; the title is twice that
---@field width integer pixels of the logical frame
---@field center vec as a share of the frame (default (0.5, 0.5))
---@field text number[]
---@field accent number[]
---@field panel number[]
---@field backdrop number[] laid over the states beneath an overlay's menu
---@field move_sound string paths, or nil
---@field choose_sound string paths, or nil

---@class MoveEvent
---@field kind MoveKind
---@field object Object the mover, or the door's tile
---@field cell Cell the door's, or else all -1
---@field stop integer that a mover is bound for or has reached, counted from 1; 0 for a door
---@field entity Entity who started it, is in its way or was refused; or 0
---@field position vec of its middle
---@field key string that it needs, or nil
---@field sound string that goes with this, or nil. An app plays it for you

---@alias MoveKind "opening"|"opened"|"closing"|"closed"|"started"|"arrived"|"blocked"|"locked"

---Each time that it is started, a mover goes to its next stop. From the last it retraces its way.
---@class Mover
---@field stops? Stop[] it begins at the first
---@field start? Start  (default "use")
---@field speed? number units a second (default 1)
---@field turn_speed? number degrees a second (default 90)
---@field wait? number seconds that it rests before it moves by itself (default 2)
---@field returns? boolean it goes back to its first stop after that wait (default true)
---@field once? boolean it stays at its last stop unless the game calls it (default false)
---@field loops? boolean from its last stop it goes straight on to the first (default false)
---@field key? string the name of the key that starts it (default nil, none)
---@field start_sound? string files, as for dio.audio.load (default nil)
---@field stop_sound? string files, as for dio.audio.load (default nil)
---@field locked_sound? string files, as for dio.audio.load (default nil)

---A command-line option of the game's own. A replay holds its value.
---@class Option
---@field name string "level" for --level
---@field value string "N" in the help; nil if it takes none
---@field help string
---@field low integer unless both are 0, the value must be a whole number in this range
---@field high integer unless both are 0, the value must be a whole number in this range

---@class Path
---@field points vec[] from the start to the end; a ride is two on the deck, one at each stop
---@field length number
---@field reaches boolean otherwise it ends at the nearest point to the goal that can be reached

---@class Pick
---@field id? Object as in the id buffer: a tile, shape or sprite, or the prop that it is part of
---@field part? Object the tile, shape or sprite itself
---@field surface? Surface
---@field point? vec
---@field normal? vec out of the side that is seen
---@field depth? number
---@field column? integer the cell: for the face of a block, the block's
---@field row? integer the cell: for the face of a block, the block's
---@field storey? integer from 1: the tile's, or the one that the point is in; 0 for nothing

---@class PlayOptions
---@field volume? number scales the samples (default 1)
---@field pitch? number scales the speed, so 2 is an octave up (default 1)
---@field pan? number from -1, left, to 1, for a sound that is not placed (default 0)
---@field fade_in? number seconds (default 0)
---@field loop? boolean between the file's loop tags, or else all of it (default false)
---@field group? integer  (default dio.GROUP_EFFECTS)
---@field placed? boolean heard from `position`, and not from everywhere
---@field position? vec
---@field full_distance? number volume is full up to here, then falls as 1 / distance (default 2)
---@field silent_distance? number and tapers to nothing here (default 32)

---@class Player
---@field view View that it is in, or gliding to
---@field glide_seconds number  (default 0.9)
---@field can_glide boolean on the action "view" (default true)
---@field click_to_walk boolean in the room view (default true)
---@field keys_walk boolean in the room view (default true)
---@field keeps_angle boolean the room's angle is kept between glides: true if the level's view is room
---@field walker Walker
---@field rig Rig
---@field hover Pick what the pointer is over
---@field glide number 0 in the room view, 1 in first person
---@field last_glide number 0 in the room view, 1 in first person
---@field steering boolean

---@class Pointer
---@field x integer the pixel of the logical frame under it, which may be off the frame
---@field y integer the pixel of the logical frame under it, which may be off the frame
---@field dx integer how far it has moved in this step
---@field dy integer how far it has moved in this step
---@field inside boolean over the frame, and not captured for mouse look

---@class Property
---@field key string
---@field value string

---A stream of random numbers. Any value is a good seed: DioRandom random = {42};
---A nil stream gives 0, or `low`.
---@class Random
---@field state integer

---A stretch of a line of sight. Give `from` and `to` to Scene:ray or World:sees.
---@class Ray
---@field from vec
---@field to vec
---@field direction vec from one to the other, at length 1

---Whole pixels or cells.
---@class Rect
---@field x integer
---@field y integer
---@field width integer
---@field height integer

---@class Rig
---@field camera Camera
---@field zoom number that the camera is easing to
---@field min_zoom number
---@field max_zoom number
---@field turn_speed number degrees a second (default 120)
---@field drag_turns boolean dragging with "click" held turns it (default true)
---@field home vec what it looks at when zoomed out as far as `home_zoom`
---@field home_zoom number
---@field clicked boolean in this step "click" was let go without dragging
---@field turning boolean by dragging
---@field tracking boolean
---@field dragged integer pixels
---@field last Camera
---@field lead vec from what it follows to what it looks at, to show more on one side (default none)

---@class SettingsFields
---@field volume number 0 to 1 (default 1)
---@field music number 0 to 1 (default 1)
---@field effects number 0 to 1 (default 1)
---@field sensitivity number scales mouse look, from 0.1 to 4 (default 1)
---@field invert_look boolean
---@field fullscreen boolean F11 and Alt+Enter change it too
---@field native boolean the window's resolution, in place of the logical frame enlarged
---@field whole_scale boolean enlarge the picture only by whole numbers, with wider bars around it

---@class Shape
---@field position? vec the foot of a wall's left end, or the north-west corner of a floor or box
---@field angle? number turns it about `position`
---@field form? ShapeForm
---@field size? vec width, depth and height; a wall runs to the far corner of that width and depth
---@field texture? Texture|string
---@field faces? (Texture|string)[] for a box; nil for `texture`
---@field sheet? Sheet|string if set, its first animation plays in place of `texture`
---@field tint? Color multiplies the texels (default white)
---@field opacity? number  (default 1)
---@field two_sided? boolean a wall is otherwise seen only from where it runs left to right
---@field repeat? boolean the texture repeats each unit, in place of stretching once
---@field self_lit? boolean shows its texels unchanged, whatever the light
---@field casts_shadow? boolean  (default true)
---@field solid? boolean stops bodies (default true)
---@field rise? number slopes a floor or a box's top: how much higher its east edge is than its west, before it is turned. A slope is seen only from the side that faces up (default 0)
---@field mapping? Mapping

---@alias ShapeForm "wall"|"floor"|"box"

---Frames are numbered from 0, left to right. With several directions the image is that many equal
---bands, one above another: the first faces the camera, and each next one has turned
---counterclockwise, so that the band a quarter of the way round faces the screen's right.
---@class SheetLayout
---@field frame_width integer pixels; 0 is the whole width, or the whole band's height
---@field frame_height integer pixels; 0 is the whole width, or the whole band's height
---@field directions integer  (default 1, 4 or 8; 0 means 1)
---@field mirrored boolean only the directions/2 + 1 bands from front to back are there

---Which way a panel runs. "auto" joins the walls on either side of it.
---@alias Span "auto"|"east_west"|"north_south"

---An object that the level places.
---@class Spawn
---@field type string in lower case: "player", "bunny"; "" for a bare shape from Tiled
---@field name string or ""
---@field position vec
---@field angle number
---@field radius number above 0 if it is a solid obstacle
---@field sprite Object what shows for it: its picture, a marker or a prop; 0 for a bare player
---@field properties table<string, string> its `game.KEY` fields, without the "game.", and its `key`
---@field id integer Tiled's id for it, which is the value of a property that refers to it; otherwise 0

---@class Sprite
---@field position? vec
---@field angle? number where it faces, which chooses a sheet's direction
---@field texture? Texture|string shown unless there is a sheet
---@field sheet? Sheet|string
---@field frame? integer of the sheet; changing it stops the animation
---@field scale? number  (default 1)
---@field pivot? vec the point of the picture that is at `position` (default (0.5, 1), the bottom middle)
---@field tint? Color multiplies the texels (default white)
---@field opacity? number  (default 1)
---@field shadow? number radius of a contact shadow on the floor beneath (default 0, none)
---@field flipped? boolean left to right
---@field self_lit? boolean shows its texels unchanged, whatever the light

---What sets a door or a mover going. A call from the game always does.
---@alias Start "touch"|"use"|"call"|"always"

---Every callback is optional. `data` is the state's own `size` bytes, zeroed before load.
---The rules belong in update: a headless run never draws. A state updates before it first draws.
---@class StateOptions
---@field pause? string the overlay for the action "pause", Escape, and the loss of focus
---@field captures_mouse? boolean for mouse look
---@field still? boolean its picture changes only on input, so it is drawn only then
---@field restarts? boolean the ready-made pause menu offers to start it again
---@field buttons? string actions that a touch screen shows as buttons
---@field help? string an overlay that the ready-made pause menu offers as "How to play"
---@field saves? boolean the player may save here: with F5, in the pause menu, or by reloading

---@class Stop
---@field offset vec from where the object stood when it became a mover
---@field turn number degrees, from the angle that it had then
---@field passes boolean it is only a corner of the way, and the mover does not rest there

---What kind of thing a pixel or a ray meets.
---@alias Surface "none"|"wall"|"floor"|"ceiling"|"sprite"

---@class TextStyle
---@field font? Font|string
---@field size? integer pixels an em; for a font of pixels, see Font:pixel_size
---@field color? Color  (default white)
---@field align? Align of each line (default left)
---@field anchor? Anchor of the whole text (default top)
---@field wrap_width? integer pixels; lines break between words, or within one that is too long (default 0, none)
---@field line_spacing? number scales the font's own (default 1)
---@field outline? Color round each glyph (default 0, none)
---@field shadow? Color below and to the right (default 0, none)
---@field edge? integer the pixels that those two reach (default 0, to suit the size)
---@field reveal? integer draws only this many characters, laid out as the whole is (default -1, all)

---A kind of wall, floor or ceiling. One tile can serve in all three layers.
---@class Tile
---@field texture? Texture|string
---@field top? Texture|string on top of a block, or nil for `texture`
---@field side? Texture|string on the step up to a raised floor or ceiling, or nil for `texture`
---@field sheet? Sheet|string if set, its first animation plays in place of `texture`
---@field form? TileForm
---@field span? Span
---@field height? number of a wall, from its storey's base. The texture repeats up from there (default 1)
---@field floor_z? number above its storey's base, 0 or more (default 0)
---@field ceiling_z? number  (default 1)
---@field self_lit? boolean shows its texels unchanged, whatever the light
---@field solid? boolean as a wall it stops bodies (default true)
---@field rise? vec makes a floor a ramp, with its east edge x higher than its west and its south y higher than its north. `floor_z` is then its lowest point (default (0, 0))
---@field mapping? Mapping
---@field door? Door
---@field paths_avoid? boolean as a floor, such as lava, paths go round it as they do round a hole (default false)

---What a tile makes in the wall layer.
---@alias TileForm "block"|"thin"|"door"

---@alias View "first"|"room"

---@class Walker
---@field speed number units a second (default 2.6)
---@field run number scales that while "run" is held (default 1.8)
---@field turn_speed number degrees a second, by keys or a stick (default 150)
---@field jump_speed number upwards (default 2.5; 0 for no jumping)
---@field eye_height number  (default 0.5)
---@field fov number  (default 66)
---@field pitch number degrees above level
---@field max_pitch number  (default 35)
---@field opens_doors boolean by walking at them; "use" works them, and movers (default true)
---@field scene Scene
---@field entity Entity
---@field turned vec by keys in the last step
---@field feet number the height that the eye rides on, which eases over steps
---@field last_feet number the height that the eye rides on, which eases over steps
---@field last_safe_spot vec where a fall out of the world ends
---@field has_landed boolean

---Bends the world about the camera's position, keeping walls upright and floors level:
---right.d and depth become ground x (right.d, depth), and dz is scaled by `rise`.
---@class Warp
---@field ground? number[] rows first, with a determinant above 0 (default {1, 0, 0, 1})
---@field rise? number  (default 1)

---@class WorldSettings
---@field ambient? Color light that is everywhere; white shows texels unchanged
---@field background? Texture|string a panorama of the sky, or nil
---@field background_color? Color shows where there is no panorama
---@field fog_color? Color
---@field fog_distance? number the depth at which fog hides everything; 0 for no fog
---@field texels? number how many pixels of a sprite make one unit (default 64)
---@field wall_shading? number 0 to 1: how much darker a wall that faces east or west is (default 0)
---@field mipmaps? boolean  (default true)
---@field background_repeat? integer how many times the panorama goes round in a full turn (default 1)

---What `dio.game` takes.
---@class Game
---@field title? string of the window; otherwise the name of the game's folder
---@field version? integer of the rules; a replay of another version is refused
---@field width? integer the logical frame, which is otherwise 640 x 360
---@field height? integer the logical frame, which is otherwise 640 x 360
---@field window_scale? integer the window's first size, in frames; otherwise it suits the screen
---@field native? boolean draw worlds at the window's resolution, until the player says otherwise
---@field actions? Action[]
---@field options? Option[] of the command line
---@field saves? string letters, digits, - and _: it names the folder of its saves, which no other game should share; otherwise the name of the game's folder. `diorama run`
---@field language? string the code of the language that its texts are written in

---The fields of a prop.
---@class Prop
---@field position vec
---@field angle number

---From `dio.entity`. It also holds the methods and values that its entities share.
---@class EntityType: Entity
---@field spawn? fun(self: Entity, spawn: Spawn)
---@field update? fun(self: Entity, seconds: number) in each step after the one that spawned it
---@field on_hit? fun(self: Entity, hit: Hit) it ran into something, or was run into
---@field on_enter? fun(self: Entity, other: Entity) one of the two is a trigger
---@field on_leave? fun(self: Entity, other: Entity) also when `other` has been removed
---@field on_arrive? fun(self: Entity, reached: boolean) its walk is over: see path.h
---@field on_animation_end? fun(self: Entity) of the sprite that it carries
---@field on_remove? fun(self: Entity) also when the scene is destroyed

---@class Adventure: AdventureStyle
---@field removed boolean
dio.Adventure = {}

---@class Entity
dio.Entity = {}

---@class Font
---@field removed boolean
dio.Font = {}

---@class Image
---@field removed boolean
dio.Image = {}

---@class Level
---@field removed boolean
dio.Level = {}

---@class Object: Tile, Shape, Sprite, Light, Prop
---@field removed boolean
dio.Object = {}

---@class Player
dio.Player = {}

---@class Random
dio.Random = {}

---@class Rig
dio.Rig = {}

---@class Scene
---@field removed boolean
dio.Scene = {}

---@class Sheet
---@field removed boolean
dio.Sheet = {}

---@class Spawn
dio.Spawn = {}

---@class Timer
---@field removed boolean
dio.Timer = {}

---@class Voice
dio.Voice = {}

---@class Walker
dio.Walker = {}

---@class World: WorldSettings
---@field removed boolean
dio.World = {}

dio.audio = {}

dio.camera = {}

dio.graphics = {}

dio.input = {}

dio.math = {}

dio.menu = {}

dio.snapshot = {}

dio.store = {}

---@type MenuStyle
dio.menu.style = nil

dio.MAX_SOUND_RATE = 768000
dio.MAX_SOUND_FRAMES = 33554432
dio.MAX_IMAGE_SIZE = 8192
dio.MAX_MAP_SIZE = 4096
dio.MAX_STOREYS = 32
dio.MAX_CELLS = 33554432
dio.MAX_VOICES = 256
dio.MAX_STEPS = 256
dio.MAX_PARTICLES = 16384
dio.COLLIDE_WORLD = 1
dio.COLLIDE_DEFAULT = 2
dio.COLLIDE_GAME = 4
dio.COLLIDE_ALL = 4294967295
dio.MIN_RADIUS = 0.01
dio.MAX_SPEED = 100000.0
dio.PIXEL_FONT_SIZE = 10
dio.MAX_FONT_SIZE = 1000
dio.MAX_BINDINGS = 4
dio.MAX_RESERVED = 64
dio.CONTROL_FULL = 255
dio.LOOK_DEGREES = 0.1
dio.MAX_THREADS = 256
dio.MAX_STORE_KEYS = 65536
dio.STEP_RATE = 60
dio.STEP = 0.016666666666666666
dio.MAX_OPTIONS = 16
dio.MAX_OVERLAYS = 8
dio.MAX_BUTTONS = 4
dio.MAX_STORY_FACTS = 512
dio.MAX_STORY_COUNTERS = 64
dio.MAX_STORY_WALKERS = 32
dio.MAX_STORY_STATES = 8388608
dio.MAX_UNDO = 64
dio.MAX_DECALS = 1024
dio.MAX_PALETTE_COLORS = 256
dio.EXPLORE_RANGE = 24
dio.MAX_STOPS = 16
dio.MAX_KEYS = 32
dio.MAX_TEXT_BYTES = 16777216
dio.GROUP_EFFECTS = 0
dio.GROUP_MUSIC = 1
dio.GROUP_INTERFACE = 2
dio.MAX_GROUPS = 16
dio.GROUP_ALL = -1
dio.FRAME_COLOR = 0
dio.FRAME_DEPTH = 1
dio.FRAME_IDS = 2

---The version of the library that is linked, as DIO_VERSION is that of the headers.
---@return string?
function dio.version() end

---A transparent image.
---@param width integer
---@param height integer
---@return Image
function dio.image(width, height) end

---Replaces the alpha by a mask of the same size: white is opaque and black is a hole.
---@param mask Image|Texture|string
function dio.Image:apply_mask(mask) end

---@return Texture
function dio.Image:to_texture() end

---@param layout SheetLayout
---@return Sheet
function dio.Image:to_sheet(layout) end

---Makes these frames, ends included, show their front from every direction, such as those of a
---death that is drawn only in the first band.
---@param first_frame integer
---@param last_frame integer
function dio.Sheet:set_front_only(first_frame, last_frame) end

---Without `loop` the animation stays on its last step, and the world reports that it has ended.
---@param name string
---@param steps AnimationStep[]
---@param loop? boolean default true
function dio.Sheet:add_animation(name, steps, loop) end

---Changes an animation's speed, in frames a second, and whether it repeats. An `fps` of 0 keeps its
---times. False if there is no such animation, or `fps` is no speed.
---@param name string
---@param fps number
---@param loop boolean
---@return boolean
function dio.Sheet:set_timing(name, fps, loop) end

---How long an animation takes to play once, and the frame that it shows `seconds` after its start.
---A nil name means the first animation. Both give 0 if there is no such animation.
---@param name? string
---@return number
function dio.Sheet:seconds(name) end

---How long an animation takes to play once, and the frame that it shows `seconds` after its start.
---A nil name means the first animation. Both give 0 if there is no such animation.
---@param name string
---@param seconds number
---@return integer
function dio.Sheet:frame_at(name, seconds) end

---The point of every frame that stands on a sprite's position, from (0, 0) at the top left to (1,
---1). It is the bottom middle, unless the sheet's files give pivots.
---@return vec
function dio.Sheet:pivot() end

---@return integer
function dio.Sheet:frame_count() end

---One frame as it is seen from the front, such as for an icon. The sheet owns it.
---@param frame integer
---@return Texture?
function dio.Sheet:frame(frame) end

---A world with empty cells. A size of 0 x 0 has no grid, and so no edge.
---@param columns integer
---@param rows integer
---@return World
function dio.world(columns, rows) end

---A world of your own with the same cells, objects and ids, to change apart from the first.
---The two share their textures and sheets.
---@return World
function dio.World:copy() end

---@return integer
function dio.World:columns() end

---@return integer
function dio.World:rows() end

---Moves animations, doors and flickering lights on. dio_scene_step calls this for you.
---@param seconds number
function dio.World:advance(seconds) end

---The sprites whose animations ended in the last World:advance. Valid until the next.
---@return Object[]?
function dio.World:ended_animations() end

---Each of these constructors fills in the defaults, which the comments give after the colon.
---@param texture? Texture|string
---@param fields? Tile
---@return Tile
function dio.tile(texture, fields) end

---@param tile Tile
---@return Object
function dio.World:add_tile(tile) end

---A tile of 0 empties the cell, and an id that is not a tile's leaves it as it is. Cells off the
---map are empty, and setting them does nothing.
---@param layer Layer
---@param column integer
---@param row integer
---@return Object?
function dio.World:get_cell(layer, column, row) end

---A tile of 0 empties the cell, and an id that is not a tile's leaves it as it is. Cells off the
---map are empty, and setting them does nothing.
---@param layer Layer
---@param column integer
---@param row integer
---@param tile? Object
function dio.World:set_cell(layer, column, row, tile) end

---A tile of 0 empties the cell, and an id that is not a tile's leaves it as it is. Cells off the
---map are empty, and setting them does nothing.
---@param layer Layer
---@param area Rect
---@param tile? Object
function dio.World:fill_cells(layer, area, tile) end

---Storey n has its base (n - 1) x `height` above the ground. New storeys are empty, and those past
---`count` are lost. False if the count is past a limit above, or the height is not above 0.
---@param count integer
---@param height number
function dio.World:set_storeys(count, height) end

---Storey n has its base (n - 1) x `height` above the ground. New storeys are empty, and those past
---`count` are lost. False if the count is past a limit above, or the height is not above 0.
---1 at first
---@return integer
function dio.World:storeys() end

---Storey n has its base (n - 1) x `height` above the ground. New storeys are empty, and those past
---`count` are lost. False if the count is past a limit above, or the height is not above 0.
---1 at first
---@return number
function dio.World:storey_height() end

---The storey that a height is in, or else the nearest.
---@param z number
---@return integer
function dio.World:storey_at(z) end

---As World:get_cell, World:set_cell, World:fill_cells and World:set_cells, for any storey.
---@param storey integer
---@param layer Layer
---@param column integer
---@param row integer
---@return Object?
function dio.World:get_storey_cell(storey, layer, column, row) end

---As World:get_cell, World:set_cell, World:fill_cells and World:set_cells, for any storey.
---@param storey integer
---@param layer Layer
---@param column integer
---@param row integer
---@param tile? Object
function dio.World:set_storey_cell(storey, layer, column, row, tile) end

---As World:get_cell, World:set_cell, World:fill_cells and World:set_cells, for any storey.
---@param storey integer
---@param layer Layer
---@param area Rect
---@param tile? Object
function dio.World:fill_storey_cells(storey, layer, area, tile) end

---How far the door in a cell is open, from 0 to 1.
---@param cell Cell
---@return number
function dio.World:door_openness(cell) end

---Moves a door to `open`, from 0 (shut) to 1. That takes `seconds` of World:advance, or
---happens at once if that is 0. False if there is no door in that cell.
---@param cell Cell
---@param open number
---@param seconds number
---@return boolean
function dio.World:move_door(cell, open, seconds) end

---The same two, on the first storey.
---@param column integer
---@param row integer
---@return number
function dio.World:get_door(column, row) end

---The same two, on the first storey.
---@param column integer
---@param row integer
---@param open number
---@param seconds number
---@return boolean
function dio.World:slide_door(column, row, open, seconds) end

---This follows the device's clock, so rules that depend on it will not replay.
---@return boolean
function dio.Voice:playing() end

---With 0 seconds these take a few milliseconds, so as not to click.
---@param fade_seconds? number default 0
function dio.Voice:stop(fade_seconds) end

---With 0 seconds these take a few milliseconds, so as not to click.
---@param volume number
---@param seconds number
function dio.Voice:fade(volume, seconds) end

---A voice that stops looping plays on to the end of its sound.
---@param loop boolean
function dio.Voice:set_loop(loop) end

---@param pitch number
function dio.Voice:set_pitch(pitch) end

---@param pan number
function dio.Voice:set_pan(pan) end

---@param position Vector
function dio.Voice:move(position) end

---Where placed sounds are heard from, and which way the ears face.
---@param position Vector
---@param angle number
function dio.audio.set_listener(position, angle) end

---The same, in a world whose walls, floors and shut doors muffle the sounds behind them. The mixer
---keeps the world alive until the listener is next set, and reads it in each update and play.
---@param position Vector
---@param angle number
function dio.World:set_mixer_listener_in(position, angle) end

---@param group integer
---@param volume number
function dio.audio.set_volume(group, volume) end

---@param group integer
---@return number
function dio.audio.volume(group) end

---A voice keeps its place while its group, or dio.GROUP_ALL, is paused.
---@param group integer
---@param paused boolean
function dio.audio.pause(group, paused) end

---A voice keeps its place while its group, or dio.GROUP_ALL, is paused.
---@param group integer
---@param fade_seconds? number default 0
function dio.audio.stop(group, fade_seconds) end

---@return integer
function dio.audio.voice_count() end

---Exact at multiples of 90 degrees.
---@param degrees number
---@return number
function dio.math.sin(degrees) end

---Exact at multiples of 90 degrees.
---@param degrees number
---@return number
function dio.math.cos(degrees) end

---Unit vectors ahead and to the right of someone who faces `angle`.
---@param angle number
---@return vec
function dio.math.forward(angle) end

---Unit vectors ahead and to the right of someone who faces `angle`.
---@param angle number
---@return vec
function dio.math.right(angle) end

---The angle that faces along `direction`, from -180 to 180; 0 for a zero vector.
---@param direction Vector
---@return number
function dio.math.angle_of(direction) end

---The shortest turn from one angle to another, from -180 to 180.
---@param from number
---@param to number
---@return number
function dio.math.angle_between(from, to) end

---These three work on the ground, as seen on the map. The first keeps `from`'s height.
---@param from Vector
---@param angle number
---@param distance number
---@return vec
function dio.math.ahead(from, angle, distance) end

---These three work on the ground, as seen on the map. The first keeps `from`'s height.
---@param a Vector
---@param b Vector
---@return number
function dio.math.distance(a, b) end

---These three work on the ground, as seen on the map. The first keeps `from`'s height.
---@param from Vector
---@param to Vector
---@return number
function dio.math.angle_to(from, to) end

---@return integer
function dio.Random:bits() end

---both ends included
---@param low integer
---@param high integer
---@return integer
function dio.Random:int(low, high) end

---evenly spread
---@param low number
---@param high number
---@return number
function dio.Random:float(low, high) end

---A wall is 1 high, and is seen from one side. If you list a room's walls clockwise they all face
---inward, so the room view looks in through the near ones.
---@param texture? Texture|string
---@param from Vector
---@param to Vector
---@param fields? Shape
---@return Shape
function dio.wall(texture, from, to, fields) end

---A wall is 1 high, and is seen from one side. If you list a room's walls clockwise they all face
---inward, so the room view looks in through the near ones.
---@param texture? Texture|string
---@param corner Vector
---@param size Vector
---@param fields? Shape
---@return Shape
function dio.floor(texture, corner, size, fields) end

---A wall is 1 high, and is seen from one side. If you list a room's walls clockwise they all face
---inward, so the room view looks in through the near ones.
---@param texture? Texture|string
---@param corner Vector
---@param size Vector
---@param fields? Shape
---@return Shape
function dio.box(texture, corner, size, fields) end

---A wall or floor as large as its texture, at `texels` pixels a unit. The top row runs along
---`angle`.
---@param texture? Texture|string
---@param from Vector
---@param angle number
---@param texels number
---@param fields? Shape
---@return Shape
function dio.pixel_wall(texture, from, angle, texels, fields) end

---A wall or floor as large as its texture, at `texels` pixels a unit. The top row runs along
---`angle`.
---@param texture? Texture|string
---@param corner Vector
---@param angle number
---@param texels number
---@param fields? Shape
---@return Shape
function dio.pixel_floor(texture, corner, angle, texels, fields) end

---@param shape Shape
---@return Object
function dio.World:add_shape(shape) end

---Adds a flight of stairs that fills a box and climbs to its full height at the east end, before it
---is turned. It is a prop with a box for each step. With `steps` 0, each is at most 0.125 high.
---@param box Shape
---@param steps? integer default 0
---@return Object
function dio.World:add_stairs(box, steps) end

---@param texture? Texture|string
---@param position? Vector default vec()
---@param fields? Sprite
---@return Sprite
function dio.sprite(texture, position, fields) end

---Its pivot is the sheet's: see Sheet:pivot.
---@param sheet Sheet|string
---@param position? Vector default vec()
---@param fields? Sprite
---@return Sprite
function dio.sheet_sprite(sheet, position, fields) end

---@param sprite Sprite
---@return Object
function dio.World:add_sprite(sprite) end

---Starts an animation of the sprite's sheet, unless it is already running; nil stops it.
---False if the sheet has none of that name.
---@param animation? string
---@return boolean
function dio.Object:play(animation) end

---@param position? Vector default vec()
---@param color? Color default "white"
---@param radius number
---@param fields? Light
---@return Light
function dio.light(position, color, radius, fields) end

---@param light Light
---@return Object
function dio.World:add_light(light) end

---@param position Vector
---@param angle? number default 0
---@return Object
function dio.World:add_prop(position, angle) end

---@return Kind
function dio.Object:kind() end

---Lists the objects of a kind. Removing one renumbers the others.
---@param kind Kind
---@return integer
function dio.World:count_objects(kind) end

---Removes an object and all that is attached to it. Tiles stay as long as their world.
function dio.Object:remove() end

---In a scene, solid shapes that are placed up to 4 units and 45 degrees from where they were carry
---and push bodies in the next step, and stop for one that has nowhere to go.
---@param position Vector
---@param angle number
---@return boolean
function dio.Object:place(position, angle) end

---Makes `id` move, turn, hide and be removed with `parent`; a parent of 0 detaches it. Its position
---and angle keep their values, which are now relative to the new parent. False for a tile, or if it
---would make a loop.
---@param parent? Object
---@return boolean
function dio.Object:attach(parent) end

---Makes `id` move, turn, hide and be removed with `parent`; a parent of 0 detaches it. Its position
---and angle keep their values, which are now relative to the new parent. False for a tile, or if it
---would make a loop.
---@return Object?
function dio.Object:parent() end

---The name is copied. An object without one has "". Finding gives the oldest of that name, or 0.
---@param name string
---@return boolean
function dio.Object:set_name(name) end

---The name is copied. An object without one has "". Finding gives the oldest of that name, or 0.
---@return string?
function dio.Object:name() end

---The name is copied. An object without one has "". Finding gives the oldest of that name, or 0.
---@param name string
---@return Object?
function dio.World:find_object(name) end

---A hidden object is not drawn, picked or collided with, and gives no light or shadow.
---@param hidden? boolean default true
function dio.Object:set_hidden(hidden) end

---A hidden object is not drawn, picked or collided with, and gives no light or shadow.
---@return boolean
function dio.Object:hidden() end

---Picks pass through a click-through object to what is behind it.
---@param click_through boolean
function dio.Object:set_click_through(click_through) end

---Makes a small object easier to click: picks also hit it within `margin` units of its box.
---@param margin number
function dio.Object:set_hot_zone(margin) end

---The box in the world round an object and all that is attached to it.
---@return Bounds
function dio.Object:bounds() end

---The box round the grid and every shape and sprite.
---@return Bounds
function dio.World:bounds() end

---the sum of its steps
---@return number
function dio.Scene:seconds() end

function dio.Timer:cancel() end

---seconds; 0 once it is over
---@return number
function dio.Timer:left() end

---Goes from exactly 0 to exactly 1 as `t` does, and stays there beyond.
---@param ease Ease
---@param t number
---@return number
function dio.ease(ease, t) end

---With a nil texture they are small squares, to be coloured by `sprite.tint`.
---@param texture? Texture|string
---@param position? Vector default vec()
---@param count integer
---@param fields? Burst
---@return Burst
function dio.burst(texture, position, count, fields) end

---With a nil texture they are small squares, to be coloured by `sprite.tint`.
---@param burst Burst
function dio.Scene:emit(burst) end

---With a nil texture they are small squares, to be coloured by `sprite.tint`.
---@return integer
function dio.Scene:count_particles() end

---@param radius number
---@param height number
---@param fields? Body
---@return Body
function dio.body(radius, height, fields) end

---Bodies for pickups and zones. They have no gravity, and pass through the world.
---@param radius number
---@param height number
---@param fields? Body
---@return Body
function dio.trigger(radius, height, fields) end

---Bodies for pickups and zones. They have no gravity, and pass through the world.
---@param size Vector
---@param fields? Body
---@return Body
function dio.trigger_box(size, fields) end

---@param ignore? Entity
---@param fields? Filter
---@return Filter
function dio.filter(ignore, fields) end

---The first thing on the way from one point to another. `hit` may be nil. A ray passes the map's
---edge, and holes in textures mean nothing to it: for sight, use World:sees.
---@param from Vector
---@param to Vector
---@param filter? Filter
---@return Hit?
function dio.Scene:ray(from, to, filter) end

---The same for an upright cylinder. `from` and `to` are the middle of its base.
---@param from Vector
---@param to Vector
---@param radius number
---@param height number
---@param filter? Filter
---@return Hit?
function dio.Scene:sweep(from, to, radius, height, filter) end

---Whether a cylinder would overlap nothing, such as before a spawn.
---@param position Vector
---@param radius number
---@param height number
---@param filter? Filter
---@return boolean
function dio.Scene:fits(position, radius, height, filter) end

---Counts the bodies within `distance` of a point, and stores up to `capacity`, nearest first.
---@param point Vector
---@param distance number
---@param filter? Filter
---@return Entity[]
function dio.Scene:nearby(point, distance, filter) end

---@param eye Vector
---@param angle? number default 0
---@param fields? Camera
---@return Camera
function dio.camera.first(eye, angle, fields) end

---@param center Vector
---@param angle? number default 0
---@param zoom number
---@param fields? Camera
---@return Camera
function dio.camera.room(center, angle, zoom, fields) end

---A room camera that shows the whole world in a frame of this size.
---@param world World|Scene
---@param angle? number default 0
---@param squash? number default 0.5
---@param width integer
---@param height integer
---@param fields? Camera
---@return Camera
function dio.camera.fit(world, angle, squash, width, height, fields) end

---One unbroken move from a room camera at progress 0 to a first-person one at 1. Until
---then the outline and the warp are the room camera's.
---@param room Camera
---@param first Camera
---@param frame_width integer
---@param progress number
---@param fields? Camera
---@return Camera
function dio.camera.glide(room, first, frame_width, progress, fields) end

---Spins, shears and collapses the view up to progress 0.5, then unfolds it. Change rooms at 0.5.
---@param progress number
---@param fields? Warp
---@return Warp
function dio.camera.warp(progress, fields) end

---Where a point lands in a frame: x and y in pixels, and its depth in z. False if it is behind the
---eye.
---@param camera Camera
---@param width integer
---@param height integer
---@param point Vector
---@return vec?
function dio.camera.project(camera, width, height, point) end

---The ray through a point of a width x height frame, which allows for pitch, glide and warp. x and
---y are in pixels from the top left corner, so a crosshair is at (width / 2, height / 2), and the
---middle of the first pixel is (0.5, 0.5). In first person the ray starts at the eye, and is
---`reach` units long. In the room view it goes `reach` units each way from the depth of the
---camera's position, but starts no farther back than the eye. All zero if the camera makes no
---sense.
---@param camera Camera
---@param width integer
---@param height integer
---@param x number
---@param y number
---@param reach number
---@return Ray
function dio.camera.ray(camera, width, height, x, y, reach) end

---The level owns all that these calls return. The first scene made from its world runs in that
---world: see dio_scene_create.
---@return World?
function dio.Level:world() end

---The level owns all that these calls return. The first scene made from its world runs in that
---world: see dio_scene_create.
---@return Spawn[]
function dio.Level:spawns() end

---A property's value, or nil.
---@param key string
---@return string?
function dio.Spawn:property(key) end

---A property as a number, in any locale; `fallback` if it is missing or is not one.
---@param key string
---@param fallback? number default 0
---@return number
function dio.Spawn:number(key, fallback) end

---The game's own property of the whole level, or of one of its tiles, or nil.
---@param key string
---@return string?
function dio.Level:property(key) end

---The game's own property of the whole level, or of one of its tiles, or nil.
---@param tile Object
---@param key string
---@return string?
function dio.Level:tile_property(tile, key) end

---The player's start: the last `player`, or else the first cell with a floor and no wall.
---@return Spawn?
function dio.Level:player() end

---The view that the level asks for, and a useful camera: the player's eye, or the whole room.
---@return View
function dio.Level:view() end

---The view that the level asks for, and a useful camera: the player's eye, or the whole room.
---@param view View
---@param width integer
---@param height integer
---@param fields? Camera
---@return Camera
function dio.Level:camera(view, width, height, fields) end

---The level's tiles by their characters, and its object pictures by number. 0 or nil if unknown.
---The cells of a long ramp hold copies of its tile, with the same name and properties.
---@param code string
---@return Object?
function dio.Level:tile(code) end

---The level's tiles by their characters, and its object pictures by number. 0 or nil if unknown.
---The cells of a long ramp hold copies of its tile, with the same name and properties.
---@param number integer
---@return Sheet?
function dio.Level:sheet(number) end

---The type must be registered, or be "player" or nil; those two make an entity with no rules.
---An entity made from a spawn carries the spawn's sprite. If the spawn has a radius and is not the
---player's, the entity starts with a fixed body as tall as that sprite.
---These and dio_scene_populate also fail if a `spawn` callback destroys the scene. That callback
---must not free the level whose spawns are being read.
---@param spawn Spawn
---@return Entity?
function dio.Scene:spawn_from(spawn) end

---The oldest entity with that name, or else the oldest of that type that has no name.
---@param name string
---@return Entity?
function dio.Scene:find(name) end

---The entity that carries an object, or what the object is attached to. Use it on a pick's id.
---@param object Object
---@return Entity?
function dio.Scene:entity_of(object) end

---The player and a level's solid scenery are of their types even if those are not registered.
---@param type? string
---@return boolean
function dio.Entity:is(type) end

---The player and a level's solid scenery are of their types even if those are not registered.
---@param type? string
---@return integer
function dio.Scene:count(type) end

---Teleports it: nothing on the way stops it, and it is not drawn in between. False unless the
---position is within a million units of the origin. Solid shapes that it carries move as they do
---for Object:place: if they go no more than 4 units, they carry and push bodies.
---@param position Vector
---@return boolean
function dio.Entity:place(position) end

---Where it is drawn: use these for a camera that follows it. Outside dio_scene_begin_draw and
---dio_scene_end_draw they are its position and angle.
---@return vec
function dio.Entity:drawn_position() end

---Where it is drawn: use these for a camera that follows it. Outside dio_scene_begin_draw and
---dio_scene_end_draw they are its position and angle.
---@return number
function dio.Entity:drawn_angle() end

---Makes a sprite, shape, light or prop move and turn with the entity, and be removed with it. What
---it carried before is removed. To carry more, attach them to that object. False if there is no
---such object, or another entity carries it. With 0 it carries nothing from now on.
---@param object? Object
---@return boolean
function dio.Entity:carry(object) end

---Adds a sprite to the world and carries it. Gives its id, or 0.
---@param sprite Sprite
---@return Object
function dio.Entity:show(sprite) end

---Object:play on the sprite that it carries.
---@param animation? string
---@return boolean
function dio.Entity:play(animation) end

---The glyphs keep their colours, and a style's colour multiplies them. The image is copied.
---@param layout FontLayout
---@return Font
function dio.Image:to_font(layout) end

---The size at which a font made of pixels is drawn one to one; other sizes round to a whole
---multiple or fraction of it. 0 for a font of outlines.
---@return integer
function dio.Font:pixel_size() end

---Has `font` take the characters that it lacks from `fallback`, after any fallbacks that it has
---already: 15 at most. Its lines stay as high as they were. Either font may then be destroyed
---first, but the two serve one thread at a time.
---@param fallback Font|string
function dio.Font:add_fallback(fallback) end

---An unknown name ends the game with an error that says so.
---@param action string
---@return boolean
function dio.input.held(action) end

---An unknown name ends the game with an error that says so.
---@param action string
---@return boolean
function dio.input.pressed(action) end

---An unknown name ends the game with an error that says so.
---@param action string
---@return boolean
function dio.input.released(action) end

---An unknown name ends the game with an error that says so.
---0 to 1; the wheel gives its notches
---@param action string
---@return number
function dio.input.amount(action) end

---An unknown name ends the game with an error that says so.
---@param negative string
---@param positive string
---@return number
function dio.input.axis(negative, positive) end

---One control, whatever it is bound to.
---@param control Control
---@return boolean
function dio.input.control_held(control) end

---One control, whatever it is bound to.
---@param control Control
---@return boolean
function dio.input.control_pressed(control) end

---One control, whatever it is bound to.
---or "none"
---@return Control
function dio.input.any_pressed() end

---What the player calls a control, in their keyboard's layout. It is for drawing only, and lasts
---until the next call.
---@param control Control
---@return string?
function dio.input.control_label(control) end

---What to press for an action, as in "Tab: map". It is the label of the action's key, pad button or
---on-screen button, whichever kind the player last used. It too is for drawing only.
---@param action string
---@return string?
function dio.input.prompt(action) end

---`slot` is from 0 to dio.MAX_BINDINGS - 1. Bindings are remembered between runs.
---In Lua, `slot` counts from 1.
---@param action string
---@param slot integer
---@return Control
function dio.input.binding(action, slot) end

---`slot` is from 0 to dio.MAX_BINDINGS - 1. Bindings are remembered between runs.
---In Lua, `slot` counts from 1.
---@param action string
---@param slot integer
---@param control Control
function dio.input.bind(action, slot, control) end

---`slot` is from 0 to dio.MAX_BINDINGS - 1. Bindings are remembered between runs.
function dio.input.reset_bindings() end

---@return Pointer
function dio.input.pointer() end

---Degrees that a captured mouse has turned, to the left in x and up in y. In update it is this
---step's share; in draw it is what no step has had yet, so adding it to the camera hides all lag.
---@return vec
function dio.input.look() end

---Whether the player is using a touch screen. It is for drawing only, such as for hints.
---@return boolean
function dio.input.is_touch() end

---@return Device
function dio.input.device() end

---The least width and height, in logical pixels, of anything to tap. It is 0 without `touch`.
---@return integer
function dio.input.target_size() end

---The least multiple of dio.PIXEL_FONT_SIZE at which text is easy to read: 1 on a desktop.
---@return integer
function dio.input.text_scale() end

---Keeps the touch buttons off a control or display of your own. Call it in every update that shows
---one. If `action` is not nil, a finger there presses that action, which gets no other button.
---@param area Rect
---@param action? string
function dio.input.reserve(area, action) end

---Says that a press now means something else, as when replies take the place of a line of speech.
---The player's clicks and presses of accept, cancel and pause are dropped for half a second, and
---for as long as they go on tapping. States and menus do this for themselves.
function dio.input.new_screen() end

---@param action string
---@param held boolean
function dio.input.send_action(action, held) end

---down in one step, up in the next
---@param control Control
function dio.input.send_tap(control) end

---@param x integer
---@param y integer
function dio.input.send_click(x, y) end

---to the nearest count
---@param degrees Vector
function dio.input.send_look(degrees) end

---What pixel (x, y) of a width x height frame shows, without drawing one. It agrees with the id
---buffer, except that it honours hot zones and click-through objects. Off the frame is nothing.
---@param camera Camera
---@param width integer
---@param height integer
---@param x integer
---@param y integer
---@param fields? Pick
---@return Pick
function dio.World:pick(camera, width, height, x, y, fields) end

---unloads all, then loads it afresh
---@param state string
function dio.switch(state) end

---An overlay takes the updates, and is drawn over the states below it, which stand still.
---@param overlay string
function dio.open(overlay) end

---An overlay takes the updates, and is drawn over the states below it, which stand still.
function dio.close() end

function dio.quit() end

---The ready-made pause menu asks before it leaves a state or starts it again. Pass true while that
---would lose nothing, as in a game that saves by itself. It lasts as long as the state, or if
---it is called in the game's start, for every state.
---@param saved boolean
function dio.mark_saved(saved) end

---@return string?
function dio.current_state() end

---the top one, or nil
---@return string?
function dio.current_overlay() end

---of game time, since the start
---@return number
function dio.seconds() end

---that this state has been updated for
---@return number
function dio.state_seconds() end

---nil if it was not given, and "" if it takes no value. `fallback` is for all but a whole number.
---@param name string
---@return string?
function dio.option(name) end

---nil if it was not given, and "" if it takes no value. `fallback` is for all but a whole number.
---@param name string
---@param fallback? integer default 0
---@return integer
function dio.option_int(name, fallback) end

---@param path string
---@return Texture
function dio.texture(path) end

---@param path string
---@return Sheet
function dio.sheet(path) end

---@param path string
---@return Level
function dio.level(path) end

---nil: default
---@param path? string
---@return Font
function dio.font(path) end

---named `path`
---@param path string
function dio.audio.load(path) end

---`options` may be nil. Music is streamed, and music and loops fade out with their state.
---@param path string
---@param position Vector
---@return Voice
function dio.audio.play_at(path, position) end

---`options` may be nil. Music is streamed, and music and loops fade out with their state.
---@param path string
---@return Voice
function dio.audio.play_music(path) end

---True during that unload, load and first update.
---@return boolean
function dio.reloading() end

---Both wait for the end of the step, and tell the player if they fail.
---@param slot string
function dio.snapshot.save(slot) end

---Both wait for the end of the step, and tell the player if they fail.
---@param slot string
function dio.snapshot.load(slot) end

---Whether that slot holds a game. `slot` may be nil, to ask whether any of the ready-made ones
---does. It looks at the disk, so ask in a state's load.
---@param slot? string
---@return boolean
function dio.snapshot.exists(slot) end

---An empty scene in a world of your own.
---@return Scene
function dio.World:start_scene() end

---A frozen scene is not stepped, such as a room that the player has left.
---@param frozen? boolean default true
function dio.Scene:freeze(frozen) end

---0, 0 and the logical size
---@return Rect
function dio.graphics.area() end

---In draw: how far from the last step but one (0) to the last (1) things should be shown.
---@return number
function dio.graphics.blend() end

---@param world World|Scene
---@param camera Camera
function dio.graphics.world(world, camera) end

---What the pointer is over. For use in update.
---@param camera Camera
---@param fields? Pick
---@return Pick
function dio.World:pick_pointer(camera, fields) end

---Shows the player a message for a few seconds.
---@param message string
function dio.notify(message) end

---while this state is on top
---@param captured boolean
function dio.input.capture_mouse(captured) end

---Starts in the story's first room. The state that calls this owns the adventure. In development it
---first checks the whole story as dio_check does, and shows what it finds.
---@param story string
---@return Adventure
function dio.adventure(story) end

function dio.Adventure:update() end

function dio.Adventure:draw() end

---@return AdventureMode
function dio.Adventure:mode() end

---Whether a flag or sense is set, an item is carried, a counter is above 0, or a room is the
---present one.
---@param fact string
---@return boolean
function dio.Adventure:holds(fact) end

---The value of one of the story's counters, or 0 if it declares no such counter.
---@param counter string
---@return integer
function dio.Adventure:count(counter) end

---Tells the story what only the game can judge, such as where a shadow falls. Call it before each
---update. False if the story declares no such sense.
---@param sense string
---@param holds boolean
---@return boolean
function dio.Adventure:sense(sense, holds) end

---These three change with the room. The adventure owns them, so never remove the hero.
---@return string?
function dio.Adventure:room() end

---These three change with the room. The adventure owns them, so never remove the hero.
---@return World?
function dio.Adventure:world() end

---These three change with the room. The adventure owns them, so never remove the hero.
---@return Entity?
function dio.Adventure:hero() end

---@param fields? Camera
---@return Camera
function dio.Adventure:camera(fields) end

---Plays the rest of a sequence at once.
function dio.Adventure:skip() end

---True once when the story has moved on, a sequence has begun or ended, or the hero has come to
---rest somewhere else: time to autosave.
---@return boolean
function dio.Adventure:changed() end

---Goes back to before the last change. False if there is none.
---@return boolean
function dio.Adventure:undo() end

---A pixel at which a click would now reach a thing, an item or a button of that name, or a choice
---that starts with those words. False if there is none, as for a thing hidden from this angle.
---@param name string
---@return integer?
---@return integer?
function dio.Adventure:locate(name) end

---Centres a mark on the wall, floor, ceiling, door or shape at `point` that faces the way of
---`normal`. It is `width` units wide, and keeps its texture's proportions. False if there is no
---such surface within a tenth of a unit, as when a ray has hit a body.
---@param texture? Texture|string
---@param point Vector
---@param normal Vector
---@param width number
---@return boolean
function dio.World:add_decal(texture, point, normal, width) end

---How many marks the world holds. Those whose surface has gone count until they give way.
---@return integer
function dio.World:count_decals() end

function dio.World:clear_decals() end

---Sets every pixel, without blending.
---@param color Color
function dio.graphics.clear(color) end

---Sets every pixel, without blending.
---@param color Color
function dio.Image:draw_clear(color) end

---@param area Rect
---@param color Color
function dio.graphics.rect(area, color) end

---@param area Rect
---@param color Color
function dio.Image:draw_rect(area, color) end

---A border just inside `area`.
---@param area Rect
---@param thickness integer
---@param color Color
function dio.graphics.border(area, thickness, color) end

---A border just inside `area`.
---@param area Rect
---@param thickness integer
---@param color Color
function dio.Image:draw_border(area, thickness, color) end

---One pixel wide, with both ends included.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param color Color
function dio.graphics.line(x1, y1, x2, y2, color) end

---One pixel wide, with both ends included.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param color Color
function dio.Image:draw_line(x1, y1, x2, y2, color) end

---A disc of the pixels whose centres are within `radius` of a point.
---@param center Vector
---@param radius number
---@param color Color
function dio.graphics.circle(center, radius, color) end

---A disc of the pixels whose centres are within `radius` of a point.
---@param center Vector
---@param radius number
---@param color Color
function dio.Image:draw_circle(center, radius, color) end

---The whole image at its own size, with its top left corner at x, y.
---@param image Image|Texture|string
---@param x integer
---@param y integer
function dio.graphics.image(image, x, y) end

---The whole image at its own size, with its top left corner at x, y.
---@param image Image|Texture|string
---@param x integer
---@param y integer
function dio.Image:draw_image(image, x, y) end

---@param blit Blit
function dio.graphics.blit(blit) end

---@param blit Blit
function dio.Image:draw_blit(blit) end

---The frame that an animation shows `seconds` after its start. nil means the sheet's first
---animation.
---@param sheet Sheet|string
---@param animation string
---@param seconds number
---@param x integer
---@param y integer
function dio.graphics.animation(sheet, animation, seconds, x, y) end

---The frame that an animation shows `seconds` after its start. nil means the sheet's first
---animation.
---@param sheet Sheet|string
---@param animation string
---@param seconds number
---@param x integer
---@param y integer
function dio.Image:draw_animation(sheet, animation, seconds, x, y) end

---Moves every pixel towards a colour: `amount` 0 changes nothing, and 1 leaves only the colour.
---@param color Color
---@param amount number
function dio.graphics.fade(color, amount) end

---Moves every pixel towards a colour: `amount` 0 changes nothing, and 1 leaves only the colour.
---@param color Color
---@param amount number
function dio.Image:draw_fade(color, amount) end

---@param colors Color[]
---@return Palette
function dio.palette(colors) end

---The distinct colours of an image's opaque pixels, such as a strip of swatches.
---@return Palette
function dio.Image:to_palette() end

---Replaces each pixel by one of the palette's colours, and keeps its alpha. With `dither` 0 that is
---the nearest; up to 1, more and more of the shades between become an ordered pattern of two.
---@param palette Palette
---@param dither? number default 0
function dio.graphics.palette(palette, dither) end

---Replaces each pixel by one of the palette's colours, and keeps its alpha. With `dither` 0 that is
---the nearest; up to 1, more and more of the shades between become an ordered pattern of two.
---@param palette Palette
---@param dither? number default 0
function dio.Image:draw_palette(palette, dither) end

---`text` in the player's language.
---@param text string
---@return string?
function dio.translate(text) end

---The same for a text that can mean several things. `context` tells them apart, such as "verb" and
---"door" for "Open". nil is no context.
---@param context string
---@param text string
---@return string?
function dio.translate_in(context, text) end

---The form that the language has for `count` things. The originals are `one` for a count of 1 or
----1, and `many` for any other. It does not put the number in: see dio.translate_pluralf.
---@param one string
---@param many string
---@param count integer
---@return string?
function dio.translate_plural(one, many, count) end

---The same with a context, as dio.translate_in has.
---@param context string
---@param one string
---@param many string
---@param count integer
---@return string?
function dio.translate_plural_in(context, one, many, count) end

---Fills in a format, which it does not translate, with `count` values that are given as text: "3"
---does for %d, %.1f and %s alike. Any format is safe. What has no value is left as it is written.
---@param format string
---@param values string[]
---@return string?
function dio.format(format, values) end

---The code of the language in use: the player's choice, or else the first of the system's that the
---game has, or else English, or else the game's own.
---@return string?
function dio.language() end

---Changes the language at once, and remembers it with the settings. nil follows the system again.
---False, with nothing changed, if the game has no such language.
---@param code string
---@return boolean
function dio.set_language(code) end

---How many languages the game has: its own, and one for each PO file.
---@return integer
function dio.language_count() end

---The code of one of them, from 0, which is the game's own. nil if there is no such one.
---In Lua, `index` counts from 1.
---@param index integer
---@return string?
function dio.language_code(index) end

---What its speakers call it, such as "Deutsch". nil if there is no such one.
---In Lua, `index` counts from 1.
---@param index integer
---@return string?
function dio.language_name(index) end

---A font that the game's `fonts.ini` names, with its fallbacks. Menus use "menu", and adventures
---"speech". A name that is not there, or nil, gives "default", which is the built-in font unless
---the file says otherwise. The font lasts as long as the app, and follows the language.
---@param name? string
---@return Font?
function dio.named_font(name) end

---Marks as seen the cells of the eye's storey that are in sight, within `fov` degrees round
---`angle`, and those that show beneath them where there is no floor. It works in a world with no
---grid too, whose cells are then its unit squares.
---@param eye Vector
---@param angle number
---@param fov number
function dio.World:map_explore(eye, angle, fov) end

---@param cell Cell
---@return boolean
function dio.World:map_seen(cell) end

---Reveals or forgets cells of a storey, counted from 1. Only those near the world's bounds count.
---@param storey integer
---@param area Rect
---@param seen boolean
function dio.World:set_map_seen(storey, area, seen) end

---@param position Vector
---@param angle number
---@param fields? MapView
---@return MapView
function dio.map_view(position, angle, fields) end

---Draws the seen cells, and the solid shapes in them. The rest of the target is left as it is.
---@param world World|Scene
---@param view MapView
function dio.graphics.map(world, view) end

---Draws the seen cells, and the solid shapes in them. The rest of the target is left as it is.
---@param world World|Scene
---@param view MapView
function dio.Image:draw_map(world, view) end

---Where a point lies on a map of this size, such as to mark an enemy on it.
---@param view MapView
---@param width integer
---@param height integer
---@param point Vector
---@return vec
function dio.map_project(view, width, height, point) end

---`title` may be nil. Rows that do not fit the frame scroll.
---@param title? string
function dio.menu.begin(title) end

---Each is true in the step when it is chosen or changed.
---@param label string
---@return boolean
function dio.menu.button(label) end

---Each is true in the step when it is chosen or changed.
---@param label string
---@param value boolean
---@return boolean
---@return boolean
function dio.menu.toggle(label, value) end

---It shows its value, as a percentage if the range is 0 to 1.
---@param label string
---@param value number
---@param low number
---@param high number
---@param step number
---@return number
---@return boolean
function dio.menu.slider(label, value, low, high, step) end

---A button that first asks the question, in place of the menu, and is true once the player agrees.
---With a nil question it is a plain button.
---@param label string
---@param question? string
---@return boolean
function dio.menu.confirm(label, question) end

---Text that cannot be chosen. It wraps by its count of characters, so no font moves the rows below.
---A line with a tab in it is two columns, such as "Jump\tSpace", and does not wrap.
---@param text string
function dio.menu.text(text) end

---One of `count` names, which left and right go round. It shows in place of a nil label.
---In Lua, `index` counts from 1.
---@param label? string
---@param index integer
---@param names string[]
---@return integer
---@return boolean
function dio.menu.choice(label, index, names) end

---A choice of the game's languages, as the ready-made settings have. True in the step when the
---player changes it. A game with only one language gets no row.
---@return boolean
function dio.menu.language() end

---When chosen, binds the next key or button to the action. A control that another of the game's
---listed actions had is swapped with it, and a notice says so.
---@param action string
---@return boolean
function dio.menu.binding(action) end

---True if the player backs out, with Escape or the gamepad's B.
---@return boolean
function dio.menu.finish() end

---Where the menu's panel lies, after dio.menu.finish. It grows to suit fingers and small screens.
---@return Rect
function dio.menu.area() end

---A mover with two stops: where the object is, and `offset` from there.
---@param offset Vector
---@param fields? Mover
---@return Mover
function dio.mover(offset, fields) end

---Makes an object travel, with all that is attached to it. The world copies the rules and
---their texts. One that is a mover already starts afresh from where it first stood.
---@param mover Mover
function dio.Object:set_mover(mover) end

---Makes an object travel, with all that is attached to it. The world copies the rules and
---their texts. One that is a mover already starts afresh from where it first stood.
---@return Mover?
function dio.Object:get_mover() end

---The object stays where it is, and is a mover no more.
function dio.Object:clear_mover() end

---The stop at which it rests, counted from 1. 0 while it travels, or if it is no mover.
---@return integer
function dio.Object:mover_stop() end

---Sends it to a stop, counted from 1, or with 0 to its next one, whatever its `start` and key.
---One that is on its way turns back if need be, or if it `loops` goes on round; 0 leaves it to
---arrive. False if it is no mover or has no such stop.
---@param object Object
---@param stop integer
---@return boolean
function dio.Scene:call_mover(object, stop) end

---Opens a door at its own speed. If `by` is not nil, the door must not be locked or open only on
---a call, and `by` must have its key. False if it stays shut, or there is no door in that cell.
---@param cell Cell
---@param by? Entity
---@return boolean
function dio.Scene:open_door(cell, by) end

---It opens again if it meets a body on its way.
---@param cell Cell
---@return boolean
function dio.Scene:close_door(cell) end

---A locked door opens for no entity, whatever its keys, and paths go round it unless it stands wide
---open. Locking is false only when out of memory.
---@param cell Cell
---@param locked boolean
---@return boolean
function dio.Scene:door_lock(cell, locked) end

---A locked door opens for no entity, whatever its keys, and paths go round it unless it stands wide
---open. Locking is false only when out of memory.
---@param cell Cell
---@return boolean
function dio.Scene:door_is_locked(cell) end

---What the player's use key does. It takes the first of these within a unit: a shut door or a
---push-wall in front of the entity, whichever is nearer; the mover that it stands on; an open door,
---which it closes; a platform in front, or an empty stop, to which it calls the mover. False if
---there is none.
---@return boolean
function dio.Entity:use() end

---Keys are kept in the entity's `body.keys`, so give them after you have set its body.
---Names are in any letter case. False if the name is empty, or the world has too many others.
---@param key string
---@return boolean
function dio.Entity:give_key(key) end

---Keys are kept in the entity's `body.keys`, so give them after you have set its body.
---Names are in any letter case. False if the name is empty, or the world has too many others.
---@param key string
function dio.Entity:take_key(key) end

---Keys are kept in the entity's `body.keys`, so give them after you have set its body.
---Names are in any letter case. False if the name is empty, or the world has too many others.
---@param key string
---@return boolean
function dio.Entity:has_key(key) end

---What doors and movers did in the last step, and between it and the one before. Valid until the
---next step ends.
---@return MoveEvent[]
function dio.Scene:move_events() end

---Finds a path for a body. The points are valid until the scene's next path, walk or step. A goal
---that cannot be reached is no failure: see `reaches`. False for a nil scene, when out of memory,
---or if a point is not within a million units of the origin.
---@param body Body
---@param from Vector
---@param to Vector
---@return Path?
function dio.Scene:find_path(body, from, to) end

---Sends an entity along a path at `speed` units a second. It faces where it goes, opens doors,
---calls and rides lifts, steps round other bodies, and plays its sprite's "walk" and then "idle" if
---it has them. At the end, or if the way stays blocked, its type's `arrive` is called. False as for
---Scene:find_path.
---@param goal Vector
---@param speed number
---@return boolean
function dio.Entity:walk_to(goal, speed) end

---@return boolean
function dio.Entity:walking() end

---Ends a walk where it is, without calling `arrive`.
function dio.Entity:stop() end

---Jumps to the end of a walk: opens the doors on the way, places the entity and calls `arrive`.
function dio.Entity:skip_walk() end

---Walkers do not open a locked door, and their paths go round it unless it stands wide open.
---World:slide_door still moves it. False when out of memory.
---@param column integer
---@param row integer
---@param locked boolean
---@return boolean
function dio.Scene:set_door_locked(column, row, locked) end

---Walkers do not open a locked door, and their paths go round it unless it stands wide open.
---World:slide_door still moves it. False when out of memory.
---@param column integer
---@param row integer
---@return boolean
function dio.Scene:door_locked(column, row) end

---Whether there is a line of sight between two points. Whatever casts a shadow blocks it, except at
---texels with alpha below 128.
---@param from Vector
---@param to Vector
---@return boolean
function dio.World:sees(from, to) end

---The light at a point, by which a sprite's texel there is multiplied. Lights on the camera are
---left out.
---@param point Vector
---@return number[]
function dio.World:light_at(point) end

---The height of the highest floor, block top or box top at or below a point; -math.huge over
---nothing.
---@param point Vector
---@return number
function dio.World:ground(point) end

---Gives the entity a body if it has none.
---@param entity Entity
---@param fields? Walker
---@return Walker
function dio.walker(entity, fields) end

---Gives the entity a body if it has none.
function dio.Walker:update() end

---Gives the entity a body if it has none.
---@param fields? Camera
---@return Camera
function dio.Walker:camera(fields) end

---Only the moving part of an update, with "forward" along `angle`. True if the player is steering.
---@param angle number
---@return boolean
function dio.Walker:move(angle) end

---Starts at this camera, and makes it home.
---@param room Camera
---@param fields? Rig
---@return Rig
function dio.rig(room, fields) end

---`follow` may be nil. Closer in than home, the camera keeps to it whenever it moves.
---@param follow? Entity
function dio.Rig:update(follow) end

---`follow` may be nil. Closer in than home, the camera keeps to it whenever it moves.
---@param fields? Camera
---@return Camera
function dio.Rig:camera(fields) end

function dio.Player:update() end

---@return Entity?
function dio.Player:entity() end

---@param fields? Camera
---@return Camera
function dio.Player:camera(fields) end

function dio.Player:draw() end

---Goes to a view at once. To glide there, set `view`.
---@param view View
function dio.Player:cut(view) end

---@param font? Font|string
---@param size? integer default 10
---@param fields? TextStyle
---@return TextStyle
function dio.graphics.text_style(font, size, fields) end

---Returns the box that the lines take up, outline and shadow aside.
---@param text string
---@param x integer
---@param y integer
---@param style? TextStyle
---@return Rect
function dio.graphics.print(text, x, y, style) end

---Returns the box that the lines take up, outline and shadow aside.
---@param text string
---@param x integer
---@param y integer
---@param style? TextStyle
---@return Rect
function dio.Image:draw_text(text, x, y, style) end

---The box that drawing at 0, 0 would return. Empty text is one line high.
---@param text string
---@param style? TextStyle
---@return Rect
function dio.graphics.measure(text, style) end

---Pixels from one line to the next.
---@param style? TextStyle
---@return integer
function dio.graphics.line_height(style) end

---Describes the game. Call it at the top of main.lua, or not at all.
---@param game Game
function dio.game(game) end

---The table of the state with this name, which is made if there is none. Give it the functions
---`load`, `update`, `draw` and `unload`, and keep the state's data in it. The game starts in the
---first state that is made.
---@param name string
---@param options? StateOptions
---@return State
function dio.state(name, options) end

---Loads a level, and makes an entity of each object whose type was made by `dio.entity`. The scene
---is stepped after each update of this state, and ends with it. Its field `level` is the level.
---@param level string
---@return Scene?
function dio.scene(level) end

---Frees a scene, or a world, image, texture, sheet or palette that the script made, before its
---state ends. Its handle stays safe to hold.
---@param thing any
function dio.free(thing) end

---Sets several fields of a handle at once, and returns it: `dio.set(lamp, {radius = 3})`.
---@param handle any
---@param fields table
---@return any
function dio.set(handle, fields) end

---The contents of a file in the game's folder, of up to 16 MB.
---@param path string
---@return string
function dio.read_file(path) end

---The image that `dio.graphics` draws on. It is of the logical size, and shows over the world.
---@return Image
function dio.graphics.canvas() end

---All that is drawn so far, at its true size, for effects.
---@return Image
function dio.graphics.frame() end

---Plays a file of the game's folder, or a sound from `dio.audio.add`. With a `position` among the
---options it is heard from there. Music and loops fade out with their state.
---@param path string
---@param options? PlayOptions
---@return Voice
function dio.audio.play(path, options) end

---The table of the entity type with this name, which is made if there is none. Give it callbacks,
---and any methods and default values that its entities should share.
---@param name string
---@return EntityType
function dio.entity(name) end

---Makes an entity of a type from `dio.entity`, or with no rules if the type is nil or "player".
---`fields` are set on it before its `spawn` is called: `{owner = self, velocity = aim * 9}`.
---@param type? string
---@param position Vector
---@param fields? table
---@return Entity
function dio.Scene:spawn(type, position, fields) end

---Also ends its timers and removes the object that it carries. It keeps your fields, its name and
---type, and its last position, velocity and angle. Its methods do nothing from now on.
function dio.Entity:remove() end

---A list of the entities of a type, or of all, oldest first.
---@param type? string
---@return Entity[]
function dio.Scene:entities(type) end

---Calls `ring(entity)` once, or again and again, unless the entity has been removed. It may be the
---name of a method.
---@param seconds number
---@param ring function|string
---@return Timer
function dio.Entity:after(seconds, ring) end

---Calls `ring(entity)` once, or again and again, unless the entity has been removed. It may be the
---name of a method.
---@param seconds number
---@param ring function|string
---@return Timer
function dio.Entity:every(seconds, ring) end

---Whether the sprite that it carries is running an animation which has not ended.
---@return boolean
function dio.Entity:playing() end

---Calls `ring(scene)` in the first step that reaches its time: once, or again and again.
---@param seconds number
---@param ring function|string
---@return Timer
function dio.Scene:after(seconds, ring) end

---Calls `ring(scene)` in the first step that reaches its time: once, or again and again.
---@param seconds number
---@param ring function|string
---@return Timer
function dio.Scene:every(seconds, ring) end

---Each wall, floor, shape, body and trigger in `area`.
---@param area Bounds
---@return Collider[]
function dio.Scene:colliders(area) end

---A list of the objects of a kind.
---@param kind Kind
---@return Object[]
function dio.World:objects(kind) end

---Sets many cells at once, from area.width x area.height tiles in reading order. `false` empties a
---cell.
---@param layer Layer
---@param area Rect
---@param tiles Object[]
function dio.World:set_cells(layer, area, tiles) end

---Sets many cells at once, from area.width x area.height tiles in reading order. `false` empties a
---cell.
---@param storey integer
---@param layer Layer
---@param area Rect
---@param tiles Object[]
function dio.World:set_storey_cells(storey, layer, area, tiles) end

---A player for a scene from `dio.scene`, or for a level, of which it makes one. It takes the entity
---of type "player", or makes one at the level's start.
---@param where Scene|Level|string
---@param fields? Player
---@return Player
function dio.player(where, fields) end

---Reads PNG, JPEG, BMP, GIF or TGA from the game's folder, as pixels that can be changed.
---@param path string
---@return Image
function dio.load_image(path) end

---The part of an image inside `area`. It shares the pixels, so drawing on it is clipped.
---@param area Rect
---@return Image
function dio.Image:crop(area) end

---One pixel, from 0, 0 at the top left. Off the image it is transparent, and cannot be set.
---@param x integer
---@param y integer
---@return number[]
function dio.Image:get_pixel(x, y) end

---One pixel, from 0, 0 at the top left. Off the image it is transparent, and cannot be set.
---@param x integer
---@param y integer
---@param color Color
function dio.Image:set_pixel(x, y, color) end

---One frame of a sheet, with its pivot at x, y. `turn` chooses the direction: 0 degrees faces the
---viewer and 90 the screen's right. A negative `scale` mirrors it.
---@param sheet Sheet|string
---@param frame integer
---@param x integer
---@param y integer
---@param scale? number default 1
---@param turn? number default 0
---@param tint? Color default "white"
function dio.graphics.sheet(sheet, frame, x, y, scale, turn, tint) end

---One frame of a sheet, with its pivot at x, y. `turn` chooses the direction: 0 degrees faces the
---viewer and 90 the screen's right. A negative `scale` mirrors it.
---@param sheet Sheet|string
---@param frame integer
---@param x integer
---@param y integer
---@param scale? number default 1
---@param turn? number default 0
---@param tint? Color default "white"
function dio.Image:draw_sheet(sheet, frame, x, y, scale, turn, tint) end

---Draws a world on every pixel of an image, such as for a map or a mirror.
---@param camera Camera
---@param image Image
function dio.World:render(camera, image) end

---Makes a sound for `dio.audio.play` of samples from -1 to 1, with the channels interleaved.
---@param name string
---@param samples number[]
---@param channels? integer default 1
---@param rate? integer default 48000
function dio.audio.add(name, samples, channels, rate) end

---The time that a sound takes to play once. It is the same on every platform.
---@param path string
---@return number
function dio.audio.seconds(path) end

---`text` with what was typed in this step, Backspace included, in at most `limit` bytes.
---@param text string
---@param limit integer
---@return string
function dio.input.edit_text(text, limit) end

---A stream of random numbers, apart from the game's own `math.random`. Any seed is good.
---@param seed integer
---@param fields? Random
---@return Random
function dio.math.random_stream(seed, fields) end

---What was saved under a name of letters, digits, - and _, and the version that saved it. That is
---an empty table and 0 if nothing was, or if it is damaged or newer, which the player is told.
---@param name string
---@param version? integer default 1
---@return table
---@return integer
function dio.store.load(name, version) end

---Saves a table of numbers and strings under string keys, in the player's own folder, all or
---nothing. Raise `version` when older builds must not read it. The player is told of a failure.
---@param name string
---@param values table
---@param version? integer default 1
---@return boolean
---@return string?
function dio.store.save(name, values, version) end

---The story's state under its own names, for `dio.store.save`. It is safe at any moment.
---@return table
function dio.Adventure:save() end

---Goes back to what `save` gave. Names that the story does not know are ignored.
---@param saved table
function dio.Adventure:restore(saved) end

---Translates a format of printf's, and fills it in with the values.
---@param format string
---@param ... any
---@return string
function dio.translatef(format, ...) end

---The same with the form for `count` things. To show the count, pass it again.
---@param one string
---@param many string
---@param count integer
---@param ... any
---@return string
function dio.translate_pluralf(one, many, count, ...) end

---Returns its text, and marks it for `diorama translate`. Translate it where it is shown.
---@param text string
---@return string?
function dio.text(text) end
