-- A point-and-click game. The puzzle and its lines are in story.txt, and the room is cottage.tmx.
dio.game{title = "@TITLE@", saves = "@SAVES@"}

local adventure
local hearth = vec(1.75, 0.3)

function dio.load() adventure = dio.adventure("story.txt") end
function dio.draw() adventure:draw() end

function dio.update()
  -- A sense tells the story what it cannot judge for itself.
  adventure:sense("warm", adventure:hero().position:distance(hearth) < 1.2)
  adventure:update()
  if adventure:mode() == "ended" then dio.open("end") end
end

dio.state("end").update = function()
  dio.menu.begin("The end")
  if dio.menu.button("Play again") then dio.switch("play") end
  if dio.input.device().can_quit and dio.menu.button("Quit") then dio.quit() end
  dio.menu.finish()
end
