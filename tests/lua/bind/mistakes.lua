-- Each mistake's message names the argument and the likely fix.
local check = require "check"
local test, equal, fails = check.test, check.equal, check.fails

dio.entity("slime")
fails("dio.scene: the game has not started yet", dio.scene, "garden.tmx")

test("arguments", function()
  local scene = check.yard()
  local slime = scene:spawn("slime", {1, 1})
  local lamp = scene:add_light{radius = 1}
  for message, mistake in pairs{
    ["World:add_light: 'light' has no field 'radus'; did you mean 'radius'?"] =
      function() scene:add_light{radus = 2} end,
    ["'light' has no field 'colour'; did you mean 'color'?"] =
      function() scene:add_light{radius = 2, colour = "white"} end,
    ["'light' needs the field 'radius'"] = function() scene:add_light{} end,
    ["'light' has a value with no name"] = function() scene:add_light{1, radius = 2} end,
    ["'light.color' has parts from 0 to 1"] = function() scene:add_light{radius = 1, color = {255, 0, 0}} end,
    ["'light.color' should be a colour, such as \"#ff8800\""] =
      function() scene:add_light{radius = 1, color = 0xff0000} end,
    ["'burst' has no field 'selflit'; did you mean 'self_lit'?"] =
      function() scene:emit{count = 1, selflit = true} end,
    ["'mover.stops[2].offset' should be a vector"] =
      function() lamp:set_mover{stops = {{}, {offset = 1}}} end,
    ["Entity:walk_to: 'goal' should be a vector, not an Entity: use its .position"] =
      function() slime:walk_to(slime, 1) end,
    ["'speed' should be a number, not nil; the call is walk_to(goal, speed)"] =
      function() slime:walk_to({1, 1}) end,
    ["not the string \"2\": use tonumber"] = function() slime:walk_to({1, 1}, "2") end,
    ["'speed' is nan"] = function() slime:walk_to({1, 1}, 0 / 0) end,
    ["call it with a colon, as in x:walk_to(goal, speed)"] = function() slime.walk_to(vec(1, 1), 2) end,
    ["call it with a dot, not a colon"] = function() dio.audio:play("sounds/gem.ogg") end,
    ["too many arguments; the call is place(position)"] = function() slime:place(1, 2, 3) end,
    ["'parent' should be an Object, not an Entity: use its .object"] = function() lamp:attach(slime) end,
    ["'layer' has no choice 'walls'; did you mean 'wall'?"] = function() scene:get_cell("walls", 0, 0) end,
    ["there are wall, floor, ceiling"] = function() scene:get_cell("roof", 0, 0) end,
    ["no entity type 'slim'; did you mean 'slime'?"] = function() scene:spawn("slim", {1, 1}) end,
    ["no action 'jmup'; did you mean 'jump'?"] = function() dio.input.pressed("jmup") end,
    ["no state 'argumnets'; did you mean 'arguments'?"] = function() dio.open("argumnets") end,
    ["Entity: there is no field 'velocty'; did you mean 'velocity'?"] = function() slime.velocty = vec() end,
    ["Body: there is no field 'bonuce'; did you mean 'bounce'?"] = function() slime.body.bonuce = 1 end,
    ["'on_ground' can only be read"] = function() slime.on_ground = true end,
    ["'hidden' is not a field: call x:set_hidden(...)"] = function() lamp.hidden = true end,
    ["Light: 'radius' should be a number, not a boolean"] = function() lamp.radius = true end,
    ["'sprite.texture' cannot be loaded"] = function() slime:show{texture = "art/none.png"} end,
    ["none.ogg"] = function() dio.audio.play("none.ogg") end,
    ["'slot' counts from 1"] = function() dio.input.binding("jump", 0) end,
    ["this is for draw only"] = function() dio.graphics.print("early", 0, 0) end,
    ["there is no method 'thnik'"] = function() slime:every(1, "thnik") end,
  } do
    fails(message, mistake)
  end
  slime.speed, slime.objects = 1, {} -- fields of the game's own
end)

test("changes in draw", function()
  local scene = check.yard()
  local slime, lamp, image = scene:spawn("slime", {1, 1}), scene:add_light{radius = 1}, dio.image(2, 2)
  check.in_draw(function()
    for _, change in ipairs{
      function() slime.velocity = vec(1, 0) end,
      function() slime.angle = 1 end,
      function() slime.body.radius = 1 end,
      function() lamp.radius = 2 end,
      function() scene.fog_distance = 2 end,
      function() slime:remove() end,
      function() scene:spawn("slime", {2, 2}) end,
      function() scene:after(1, print) end,
      function() dio.audio.play("sounds/gem.ogg") end,
      function() dio.quit() end,
      function() dio.free(scene) end,
    } do
      fails("this belongs in load or update", change)
    end
    equal(scene:ray({1, 1, 0.5}, {9, 1, 0.5}).column, 7)
    image:draw_clear("white")
    dio.graphics.image(image, 0, 0)
  end)
  fails("has been changed in draw", image.get_pixel, image, 0, 0)
end)
