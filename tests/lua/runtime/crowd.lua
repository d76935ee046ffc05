-- Goes after a random game, and gives it a level, entities, timers and a picture.
local Bat = dio.entity("bat")
local load_rest, update_rest, player, scene = dio.load, dio.update
local near = {}

function Bat:spawn()
  self.body = {radius = 0.1, height = 0.2}
  self:show{texture = "dot.png", scale = 0.05}
  self:start(function()
    for _ = 1, math.random(3) do
      self:walk_to(self.position + vec(math.random() - 0.5, math.random() - 0.5), 2)
      self.arrivals = (self.arrivals or 0) + (self:wait_walk() and 1 or 0)
      dio.wait(math.random() / 4)
    end
    self:remove()
  end)
end

function Bat:update() near[self] = math.sin(self.position.x) ^ 3 end

function dio.load()
  load_rest()
  player = dio.player("lab")
  scene = player:entity().scene
  local made = 0
  scene:every(0.1, function()
    made = made + 1
    local me = player:entity()
    scene:spawn("bat", dio.math.ahead(me.position, me.angle + made % 5 * 6, 1.5))
  end)
end

function dio.update()
  update_rest()
  player:update()
end

function dio.draw()
  player:draw()
  dio.graphics.print(tostring(_G.result), math.random(100), 8)
end

function dio.report()
  local sum = 0
  for bat, value in pairs(near) do sum = sum / 3 + value + (bat.arrivals or 0) end
  return {result = _G.result or 0, sum = sum}
end
