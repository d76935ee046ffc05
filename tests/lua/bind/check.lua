-- What the scripts here share. A test is a function that may wait, and each has a state of its own.
local check = {}
local tests, passed = {}, 0

function check.equal(got, wanted)
  if got ~= wanted then error(("got %s, wanted %s"):format(got, wanted), 2) end
end

function check.near(got, wanted)
  local gap = type(got) == "number" and math.abs(got - wanted) or got:distance(wanted)
  if gap > 1e-3 or gap ~= gap then error(("got %s, wanted %s"):format(got, wanted), 2) end
end

function check.fails(part, call, ...)
  local ok, message = pcall(call, ...)
  if ok then error("it did not fail with: " .. part, 2) end
  if not message:find(part, 1, true) then error(("got [%s], wanted [%s]"):format(message, part), 2) end
end

-- A floor of 8 x 8 cells, with a wall along its east side.
function check.yard()
  local world = dio.world(8, 8)
  local tile = world:add_tile{}
  world:fill_cells("floor", {0, 0, 8, 8}, tile)
  world:fill_cells("wall", {7, 0, 1, 8}, tile)
  return world:start_scene(), world, tile
end

-- Runs a function in the next draw, and passes on its error.
function check.in_draw(call)
  check.drawing = call
  dio.wait()
  check.drawing = nil
end

function check.test(name, body)
  local state = dio.state(name)
  tests[#tests + 1] = name
  local number = #tests
  function state:load()
    dio.start(function()
      body()
      passed = passed + 1
      if tests[number + 1] then dio.switch(tests[number + 1]) else dio.quit() end
    end)
  end
  function state:draw()
    if check.drawing then check.drawing() end
  end
end

function dio.report() return {tests = #tests, passed = passed} end

return check
