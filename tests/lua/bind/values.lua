-- Values on their way to the engine and back.
local check = require "check"
local test, equal, near, fails = check.test, check.equal, check.near, check.fails

local early = dio.texture("art/gem.png") -- before the game has started

test("vectors", function()
  local a, b = vec(1, 2, 3), vec(4, 6, 3)
  equal(a + b, vec(5, 8, 6))
  equal(2 * a - a / 2, vec(1.5, 3, 4.5))
  equal(-a * b, vec(-4, -12, -9))
  equal(a:distance(b), 5)
  near(a:toward(b, 10), vec(6, 8, 0))
  equal(vec():normalized(), vec())
  equal(vec(1, 0):cross(vec(0, 1)), vec(0, 0, 1))
  equal(a:lerp(b, 0.5), vec(2.5, 4, 3))
  equal(vec(1, 0, 7):turned(90), vec(0, -1, 7)) -- north
  equal(vec(0, -3):angle(), 90)
  equal(dio.math.forward(90), vec(0, -1))
  equal(vec(0.1).x, 0.1)
  equal(tostring(vec(1.5, 2, -3)), "vec(1.5, 2.0, -3.0)")
  equal(dio.math.distance({0, 0}, {x = 3, y = 4, z = 9}), 5)
  fails("a vector cannot be changed", function() a.x = 2 end)
end)

test("colours", function()
  local function parts(color) return table.concat(dio.light({0, 0}, color, 1).color, " ") end
  equal(parts("#ff0033"), "1.0 0.0 0.2 1.0")
  equal(parts("#33ff0000"), "1.0 0.0 0.0 0.2")
  equal(parts({0, 1, 0.2}), "0.0 1.0 0.2 1.0")
  equal(parts({r = 1, g = 1, b = 0, a = 0}), "1.0 1.0 0.0 0.0")
  equal(parts("black"), "0.0 0.0 0.0 1.0")
  equal(parts(), "1.0 1.0 1.0 1.0")
end)

test("options", function()
  local scene = check.yard()
  local lamp = scene:add_light{radius = 3, flicker = 0.5}
  equal(lamp.intensity, 1)
  equal(lamp.softness, 0.25)
  equal(lamp.flicker, 0.5)
  equal(lamp.casts_shadow, true)
  local box = scene:add_shape(dio.box(early, {1, 1}, {1, 2, 3}, {solid = false, mapping = {scale = {2, 2}}}))
  equal(box.form, "box")
  equal(box.solid, false)
  equal(box.texture, early)
  equal(box.mapping.scale, vec(2, 2))
  equal(box:bounds().high, vec(2, 3, 3))
  local ghost = scene:spawn(nil, {1, 1}, {body = {radius = 1, height = 1, trigger = true}})
  equal(ghost.body.gravity, 0) -- as dio.trigger has it
  scene:emit{position = {2, 2}, count = 7, tint = "#ff0000"}
  equal(scene:count_particles(), 7)
  equal(early.width, 120)
end)

test("results", function()
  local scene, _, tile = check.yard()
  local hit = scene:ray({1, 1.5, 0.5}, {9, 1.5, 0.5})
  near(hit.point, vec(7, 1.5, 0.5))
  equal(hit.normal, vec(-1, 0, 0))
  equal(hit.object, tile)
  equal(hit.column, 7)
  equal(scene:ray({1, 1.5, 0.5}, {2, 1.5, 0.5}), nil)
  local path = scene:find_path(dio.body(0.2, 0.5), {1, 1}, {4, 5})
  equal(#path.points, 2)
  near(path.length, 5)
  for i = 1, 100 do scene:spawn(nil, {i / 20, 3}, {body = dio.body(0.01, 1), number = i}) end
  local found = scene:nearby({0, 3}, 10)
  equal(#found, 100)
  equal(found[100].number, 100)
  equal(#scene:nearby({0, 3}, 10, {ignore = found[1]}), 99)
  equal(scene:get_cell("wall", 7.9, 0.2), tile)
  scene:set_cells("wall", {6, 0, 2, 1}, {tile, false})
  equal(scene:get_cell("wall", 6, 0), tile)
  equal(scene:get_cell("wall", 7, 0), nil)
  equal(dio.input.any_pressed(), nil)
  equal(dio.input.binding("jump", 1), "space")
  equal(dio.translatef("%d of %s", 3, "these"), "3 of these")
end)

test("lists in structs", function()
  local scene = check.yard()
  local lift = scene:add_shape{position = {2, 2}, size = {1, 1, 0.1}}
  lift:set_mover{stops = {{}, {offset = {0, 0, 1}}, {offset = {1, 0, 1}}}, start = "call", key = "red"}
  local mover = lift:get_mover()
  equal(#mover.stops, 3)
  equal(mover.key, "red")
  scene:call_mover(lift, 2)
  dio.wait_until(function() return lift:mover_stop() == 2 end)
  near(lift.position, vec(2, 2, 1))
  local door = scene:add_tile{form = "door", door = {motion = "rise"}}
  door.door.key = "blue"
  equal(door.door.motion, "rise")
  equal(door.door.key, "blue")
  near(door.door.seconds, 0.4)
end)

test("menus", function()
  dio.input.send_tap("right")
  local choice, changed = 1, false
  while not changed do
    dio.wait()
    dio.menu.begin()
    choice, changed = dio.menu.choice("Size", choice, {"small", "middling", "large"})
    dio.menu.finish()
  end
  equal(choice, 2)
  dio.menu.style.width = 123
  equal(dio.menu.style.width, 123)
  dio.settings.volume = 0.5
  equal(dio.settings.volume, 0.5)
end)

test("stores", function()
  local empty, version = dio.store.load("scores")
  equal(next(empty), nil)
  equal(version, 0)
  assert(dio.store.save("scores", {best = 12, time = 1.5, who = "Ida"}, 2))
  local scores = dio.store.load("scores", 2)
  equal(("%s %s %s"):format(scores.best, scores.time, scores.who), "12 1.5 Ida")
  fails("'won' should be a finite number or a string", dio.store.save, "scores", {won = true})
  fails("letters, digits", dio.store.save, "../scores", {})
end)

test("players", function()
  local player = dio.player("garden.tmx")
  local walker, start = player.walker, player:entity().position
  walker.speed, player.health = 1, 3
  dio.input.send_action("forward", true)
  for _ = 1, 30 do
    dio.wait()
    player:update()
  end
  dio.input.send_action("forward", false)
  equal(player.walker, walker)
  equal(player.health, 3)
  equal(walker.entity, player:entity())
  near(player:entity().velocity:with_z(0):length(), 1)
  assert(player:entity().position:distance(start) > 0.3)
  equal(player:camera().view, "first")
  walker.sped = 2
  fails("'player.walker' has no field 'sped'; did you mean 'speed'?", player.update, player)
  local dice, again = dio.math.random_stream(7), dio.math.random_stream(7)
  local first = dice:bits()
  assert(dice:bits() ~= first)
  equal(again:bits(), first)
end)

test("images", function()
  local image = dio.image(4, 4)
  image:draw_clear("black")
  image:crop{1, 1, 2, 2}:draw_rect({-5, -5, 50, 50}, "#ff0000")
  equal(image:get_pixel(2, 2)[1], 1)
  equal(image:get_pixel(3, 3)[1], 0)
  equal(image:to_texture().height, 4)
  equal(dio.load_image("art/gem.png"):to_sheet{frame_width = 20}:frame_count(), 6)
  fails("shares its rows", image.draw_image, image, image:crop{0, 0, 2, 2}, 1, 1)
  check.in_draw(function()
    dio.graphics.rect({0, 0, 10, 10}, "#00ff00")
    dio.graphics.image(image, 0, 0)
    local canvas = dio.graphics.canvas()
    equal(table.concat(canvas:get_pixel(1, 1), " "), "1.0 0.0 0.0 1.0")
    equal(table.concat(canvas:get_pixel(9, 9), " "), "0.0 1.0 0.0 1.0")
    equal(dio.graphics.print("Hi", 3, 4, {size = 20}).height, 24)
  end)
  dio.audio.add("beep", {0, 0.5, 0, -0.5}, 1, 8000)
  near(dio.audio.seconds("beep"), 0.0005)
  dio.audio.play("beep", {pitch = 2}):stop()
end)
