-- dio.start and dio.wait as the manual defines them, for Lua as it comes. step() is one step.
local now, steps, waiting = 0, 0, {}

local function resume(co, ...) assert(coroutine.resume(co, ...)) end

function dio.start(f, ...) resume(coroutine.create(f), ...) end

function dio.wait(seconds)
  waiting[#waiting + 1] = {co = coroutine.running(), due = now + math.floor(seconds * 60 + 0.5)}
  coroutine.yield()
end

function _G.step()
  now, steps = steps, steps + 1
  for _, wait in ipairs(table.move(waiting, 1, #waiting, 1, {})) do
    if not wait.over and wait.due <= now then
      wait.over = true
      resume(wait.co)
    end
  end
  dio.update()
end
