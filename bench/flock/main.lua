-- A thousand entities, each of which steers for a moving point of its own. flock.c has the same rules.
dio.game{options = {{name = "bodies"}, {name = "smooth"}}}

local swing = vec()
local Bird, Glider = dio.entity("bird"), dio.entity("glider")

function Bird:update()
  self.velocity = self.position:toward(self.home + swing, 2)
end

function Glider:update(seconds)
  local wanted = self.position:toward(self.home + swing, 2)
  local velocity = self.velocity:lerp(wanted, 4 * seconds)
  self.velocity = velocity
  self.angle = velocity:angle()
end

function dio.load()
  local world = dio.world(88, 58)
  local tile = world:add_tile{}
  world:fill_cells("floor", {0, 0, 88, 58}, tile)
  for i = 0, 22 * 14 - 1 do
    world:set_cell("wall", i % 22 * 4, i // 22 * 4, tile)
  end
  local scene = world:start_scene()
  for i = 0, 999 do
    local home = vec(3.5 + i % 40 * 2, 3.5 + i // 40 * 2)
    local bird = scene:spawn(dio.option("smooth") and "glider" or "bird", home, {home = home})
    if dio.option("bodies") then
      bird.body = dio.body(0.25, 0.5)
      bird:show{}
    end
  end
end

function dio.update() swing = dio.math.forward(dio.seconds() * 60) * 3 end
