-- Foundry: a derelict ironworks, run by its machines. See docs/foundry.md.
dio.game{
  title = "Foundry",
  native = true,
  actions = {
    {name = "forward"}, {name = "back"}, {name = "left"}, {name = "right"},
    {name = "turn_left", controls = {"left", "pad_right_stick_left"}},
    {name = "turn_right", controls = {"right", "pad_right_stick_right"}},
    {name = "fire", label = "Fire", controls = {"mouse_left", "left_ctrl", "pad_right_trigger"}},
    {name = "use", label = "Use", controls = {"e", "space", "f", "pad_a"}},
    {name = "next", label = "Gun", controls = {"q", "wheel_down", "pad_right_bumper"}},
    {name = "previous", label = "Previous gun", controls = {"wheel_up", "pad_left_bumper"}},
    {name = "rivet_gun", label = "Rivet gun", controls = {"1"}},
    {name = "scatter_gun", label = "Scatter gun", controls = {"2"}},
    {name = "slag_gun", label = "Slag gun", controls = {"3"}},
    {name = "map", label = "Map", controls = {"tab", "m", "pad_y"}},
    {name = "storey", label = "Storey", controls = {"r", "pad_x"}},
  },
  options = {
    {name = "level", value = "N", low = 1, high = 3, help = "start in this level"},
    {name = "skill", value = "N", low = 1, high = 3, help = "with this difficulty"},
  },
}

require "screens" -- first, as the game starts in the first state that is made
require "play"
require "map"
require "hero"
require "things"
require "machines"
require "foreman"

local run = require "run"

function dio.init()
  dio.set(dio.menu.style, {
    text = "#e8dcc8", accent = "#ff9a3c", panel = "#e6141116", backdrop = "#90000000",
    move_sound = "sounds/empty.ogg", choose_sound = "sounds/weapon_switch.ogg",
  })
  if dio.option("level") then run.begin(dio.option_int("skill", 2), dio.option_int("level")) end
end

function dio.report()
  local hero, tally = run.hero or {}, run.tally or {}
  return {level = run.level, health = hero.health, kills = tally.kills, secrets = tally.secrets}
end
