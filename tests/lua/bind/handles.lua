-- Entities and their callbacks, and handles that outlive what they name.
local check = require "check"
local test, equal, near, fails = check.test, check.equal, check.near, check.fails

local heard = {}
local function hear(what) heard[#heard + 1] = what end

local Thing = {noise = "thud"}
function Thing:on_remove() hear(self.noise .. " at " .. self.position.x // 1) end

local Ball = setmetatable(dio.entity("Ball"), {__index = Thing})
function Ball:spawn()
  self.body = dio.body(0.1, 0.2, {gravity = 0})
  hear("spawn " .. self.label)
end
function Ball:on_hit(hit)
  hear("hit " .. hit.column)
  self:remove()
end

local Zone = dio.entity("zone")
function Zone:spawn() self.body = dio.trigger(0.5, 1) end
function Zone:on_enter(other) hear("enter " .. other.label) end
function Zone:on_leave(other) hear("leave " .. other.label) end
function Zone:tick() self.ticks = (self.ticks or 0) + 1 end

local Gem = dio.entity("gem")
function Gem:spawn(spawn) self.worth = spawn:number("worth", 1) end
function Gem:update(seconds) self.age = (self.age or 0) + seconds end

local Bomb = dio.entity("bomb")
function Bomb:spawn() dio.free(self.scene) end

test("callbacks", function()
  local scene = check.yard()
  scene:spawn("zone", {3, 1})
  local ball = scene:spawn("ball", {1, 1, 0.1}, {label = "a", velocity = vec(6, 0)})
  equal(ball.type, "Ball")
  equal(scene:find("ball"), ball)
  dio.wait_until(function() return ball.removed end)
  equal(table.concat(heard, ", "), "spawn a, enter a, leave a, hit 7, thud at 6.0")
  near(ball.position.x // 1, 6)
  equal(ball.label, "a")
  equal(ball.scene, scene)
end)

test("levels", function()
  local scene = dio.scene("garden.tmx")
  local gems = scene:entities("gem")
  equal(#gems, scene:count("gem"))
  equal(gems[1].worth, 1)
  equal(scene:entity_of(gems[1].object), gems[1])
  equal(scene:spawn_from{type = "gem", position = {1, 1}, properties = {worth = 5}}.worth, 5)
  equal(scene.level:player().type, "player")
  equal(scene.level:world(), scene)
  dio.wait(0.5)
  assert(math.abs(gems[1].age - 0.5) < 0.02)
end)

test("fields", function()
  local scene, world = check.yard()
  local entity = scene:spawn(nil, {1, 1}, {body = dio.body(0.2, 0.5)})
  local body = entity.body
  body.bounce = 0.5
  entity.position, entity.angle = vec(2, 3), 45
  equal(entity.body.bounce, 0.5)
  equal(entity:drawn_position(), vec(2, 3))
  equal(scene:spawn(nil, {4, 4}, {body = body}).body.bounce, 0.5)
  entity.body = nil
  equal(body.radius, 0)
  local sprite = entity:show{texture = "art/gem.png"}
  equal(dio.set(sprite, {scale = 2, flipped = true}), entity.object)
  equal(world:objects("sprite")[1].scale, 2)
  scene.fog_distance = 9
  equal(world.fog_distance, 9)
  fails("belongs to another world", sprite.attach, sprite, dio.world(1, 1):add_prop{0, 0})
end)

test("timers", function()
  local scene = check.yard()
  local zone, rung = scene:spawn("zone", {1, 1}), 0
  zone:every(0.1, "tick")
  scene:after(0.2, function(given) rung = rung + (given == scene and 1 or 100) end)
  scene:after(0.1, error):cancel()
  local late = scene:spawn(nil, {2, 2})
  near(late:after(1.5, late.remove):left(), 1.5) -- longer than the sweeps are apart
  zone:after(0.35, zone.remove)
  dio.wait(1.6)
  equal(zone.ticks, 3)
  equal(rung, 1)
  equal(late.removed, true)
end)

local kept = {}

test("before a switch", function()
  kept.player = dio.player("garden.tmx")
  kept.entity = kept.player:entity()
  kept.scene, kept.body, kept.sprite = kept.entity.scene, kept.entity.body, kept.entity.object
  kept.lamp = kept.scene:add_light{radius = 2}
  kept.timer = kept.scene:after(9, error)
  kept.world, kept.image = dio.world(2, 2), dio.image(2, 2)
  kept.texture, kept.file = kept.image:to_texture(), dio.texture("art/gem.png")
  kept.adventure = dio.adventure("story.txt")
  kept.hero, kept.room = kept.adventure:hero(), kept.adventure:world()
  fails("the adventure's own", kept.hero.remove, kept.hero)
  fails("lasts as long as its state", dio.free, kept.hero.scene)
  equal(kept.hero.removed, false)
end)

test("after a switch", function()
  local scene = dio.scene("garden.tmx")
  dio.player(scene)
  local lamp = scene:add_light{radius = 2} -- it has the id that the old one had
  for name in ("entity scene sprite lamp timer world image texture adventure hero room"):gmatch("%a+") do
    assert(kept[name].removed, name)
  end
  kept.lamp.radius, kept.entity.velocity, kept.body.radius = 9, vec(1, 1), 3
  kept.lamp:remove()
  equal(lamp.radius, 2)
  equal(kept.lamp.radius, 0)
  equal(kept.entity.position, vec())
  equal(kept.entity:show{}, nil)
  equal(kept.scene:spawn("gem", {1, 1}), nil)
  equal(#kept.scene:entities(), 0)
  equal(kept.world:columns(), 0)
  equal(kept.timer:left(), 0)
  equal(kept.adventure:hero(), nil)
  equal(kept.player:entity(), nil)
  kept.player:update()
  kept.adventure:update()
  kept.image:draw_clear("white")
  equal(kept.file.width, 120)
end)

test("a scene that ends in its own callback", function()
  local scene = check.yard()
  local other = scene:spawn("zone", {1, 1})
  equal(scene:spawn("bomb", {1, 1}), nil)
  assert(scene.removed and other.removed)
  dio.wait(0.1)
  dio.free(scene)
end)

test("making things without end", function()
  local worlds = {}
  fails("more than 1 GB", function()
    for i = 1, 1e5 do worlds[i] = dio.image(1, 1) end
  end)
  dio.free(table.remove(worlds))
  equal(dio.image(1, 1).width, 1)
end)
