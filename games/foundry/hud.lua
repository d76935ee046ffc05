-- All that is drawn over the level: the gun, the crosshair, the gauges and the news.
local run = require "run"
local guns = require "guns"

local hud = {}
local graphics = dio.graphics

local WIDTH, HEIGHT = 640, 360
local LEFT, RIGHT = {8, HEIGHT - 36, 152, 28}, {WIDTH - 160, HEIGHT - 36, 152, 28}
local MAP_BUTTON = {WIDTH - 72, 8, 64, 42}
local PALE, AMBER, RED, PANEL = "#e8dcc8", "#ff9a3c", "#ff4838", "#a0141116"
hud.AMBER = AMBER

-- `size` is in multiples of the pixel font's, and grows where a screen is too small for it.
local function style(size, color, align)
  return {
    size = 10 * math.max(size, dio.input.text_scale()), color = color or PALE, align = align or "center",
    outline = "#c0000000", wrap_width = 440,
  }
end

function hud.print(text, x, y, size, color, align) graphics.print(text, x, y, style(size, color, align)) end

-- A line on a dark plate, which can be read against any wall.
function hud.caption(text, y)
  local box = graphics.measure(text, style(1))
  graphics.rect({(WIDTH - box.width) / 2 - 6, y - 2, box.width + 12, box.height + 4}, PANEL)
  hud.print(text, WIDTH / 2, y, 1)
end

function hud.icon(frame, x, y, tint) graphics.sheet("art/icons.png", frame, x, y, 1, 0, tint) end

-- Keeps the engine's touch controls off the gauges, and makes two more of our own.
function hud.reserve()
  dio.input.reserve(LEFT)
  dio.input.reserve({RIGHT[1], HEIGHT - 42, 160, 42}, "next")
  dio.input.reserve(MAP_BUTTON, "map")
end

-- From 1 at a moment to 0 so many seconds later.
local function fading(time, seconds) return math.max(1 - run.since(time) / seconds, 0) end

-- How the walk swings the gun and the eye: from -1 to 1, across and up.
function hud.sway()
  local hero = run.hero
  local pace = math.min(hero.velocity:with_z(0):length() / run.player.walker.speed, 1)
  return vec(dio.math.sin(hero.paces * 180), -dio.math.cos(hero.paces * 360)) * pace
end

local function draw_gun(hero)
  local sheet, sway = dio.sheet("art/" .. guns[hero.gun].name .. ".png"), hud.sway()
  local frame = sheet:frame_at("fire", math.min(run.since(hero.fired_at), 9))
  local lowered = math.max(fading(hero.drawn_at, 0.25), 1 - run.player.glide)
  local light = run.scene:light_at(hero:eye())
  local tint = {0.3 + 0.7 * light[1], 0.3 + 0.7 * light[2], 0.3 + 0.7 * light[3]}
  local y = HEIGHT + 5 - 4 * sway.y + 3 * math.abs(hero.kick) + 130 * lowered
  graphics.sheet(sheet, frame, WIDTH / 2 + 8 * sway.x, y, 1, 0, tint)
end

-- It opens as the gun heats, and gains a cross for a hit: a red one for a kill.
local function draw_crosshair(hero)
  local middle, gap = vec(WIDTH / 2, HEIGHT / 2), hero.gun == 2 and 12 or 3 + 8 * hero.heat
  local function ticks(first, from, to, color)
    for angle = first, 359, 90 do
      local a, b = dio.math.ahead(middle, angle, from), dio.math.ahead(middle, angle, to)
      graphics.line(a.x + 0.5, a.y + 0.5, b.x + 0.5, b.y + 0.5, color)
    end
  end
  ticks(0, gap, gap + 3, "#c0ffffff")
  if run.since(hero.killed_at) < 0.25 then
    ticks(45, 6, 13, RED)
  elseif run.since(hero.hit_at) < 0.1 then
    ticks(45, 6, 10, AMBER)
  end
end

-- A red flush, and an arc on the side that the blow came from.
local function draw_harm(hero)
  local pain = hero.health > 0 and fading(hero.hurt_at, 0.5) or 1.5
  if pain > 0 then
    graphics.rect(graphics.area(), {0.8, 0.05, 0, 0.28 * pain})
  elseif run.since(hero.took_at) < 0.2 then
    graphics.rect(graphics.area(), {1, 0.85, 0.5, 0.15 * fading(hero.took_at, 0.2)})
  end
  if not hero.hurt_from or run.since(hero.hurt_at) > 0.9 then return end
  local side = 90 + dio.math.angle_to(hero.position, hero.hurt_from) - hero.angle
  for turn = -18, 18, 3 do
    local point = dio.math.ahead(vec(WIDTH / 2, HEIGHT / 2), side + turn, 70)
    graphics.circle(point, 4 - math.abs(turn) / 7, {1, 0.2, 0.1, fading(hero.hurt_at, 0.9)})
  end
end

local function gauge(icon, value, x, is_low)
  hud.icon(icon, x + 14, HEIGHT - 22)
  hud.print(tostring(value), x + 27, HEIGHT - 34, 2, is_low and RED or PALE, "left")
end

local function bar(area, share, color)
  local x, y, width, height = table.unpack(area)
  graphics.rect(area, PANEL)
  graphics.rect({x + 1, y + 1, (width - 2) * share, height - 2}, color)
end

local function draw_gauges(hero)
  local gun = guns[hero.gun]
  graphics.rect(LEFT, PANEL)
  gauge(0, hero.health, LEFT[1], hero.health <= 25)
  gauge(1, hero.armour, LEFT[1] + 76)
  bar({LEFT[1], HEIGHT - 8, LEFT[3], 4}, hero:brightness(), "#ffe9b0") -- how well they see you
  graphics.rect(RIGHT, PANEL)
  gauge(gun.icon, hero[gun.ammo], RIGHT[1] + 76, hero[gun.ammo] < hero.MOST[gun.ammo] / 8)
  for index, other in ipairs(guns) do
    local x = RIGHT[1] + 22 * index - 18
    if hero[other.name] > 0 then
      hud.icon(other.icon, x + 10, HEIGHT - 24, other == gun and "white" or "#70ffffff")
      bar({x, HEIGHT - 15, 20, 4}, hero[other.ammo] / hero.MOST[other.ammo], other == gun and AMBER or PALE)
    end
  end
  for index, key in ipairs{"red", "blue", "yellow"} do
    if hero:has_key(key) then hud.icon(4 + index, 20 * index - 4, 16) end
  end
  if dio.input.is_touch() and not dio.current_overlay() then
    graphics.rect(MAP_BUTTON, PANEL)
    hud.print("Map", MAP_BUTTON[1] + 32, 17, 2)
  end
end

local function draw_news()
  if run.scene:seconds() < 5 then
    hud.print(run.scene.level:property("title"), WIDTH / 2, 66, 3, AMBER)
    hud.caption(run.scene.level:property("brief") or "", 106)
  end
  if run.level == 1 and run.scene:seconds() < 8 and not dio.input.is_touch() then
    local prompt = dio.input.prompt
    local keys = "%s: fire    %s: use    %s: map, and where to go"
    hud.caption(keys:format(prompt("fire"), prompt("use"), prompt("map")), 126)
  end
  if run.boss and run.boss.health > 0 then
    bar({WIDTH / 2 - 120, 4, 240, 12 * dio.input.text_scale() + 2}, run.boss:share(), "#c02818")
    hud.print("The Foreman", WIDTH / 2, 5, 1)
  end
  if run.news and run.since(run.news.time) < 1.5 + #run.news.text / 15 then
    hud.caption(run.news.text, 34)
  end
  if run.since(run.hero.took_at) < 1.5 then
    hud.print(run.hero.took, LEFT[1], LEFT[2] - 13 * dio.input.text_scale(), 1, AMBER, "left")
  end
end

function hud.draw()
  local hero = run.hero
  if hero.health > 0 then draw_gun(hero) end
  draw_harm(hero)
  draw_gauges(hero)
  if hero.health <= 0 or dio.current_overlay() then return end
  draw_crosshair(hero)
  draw_news()
  if fading(0, 0.4) > 0 then graphics.rect(graphics.area(), {0, 0, 0, fading(0, 0.4)}) end
end

return hud
