-- No path leads out of the game's folder. The test has put good files beside it, and links to them.
local check = require "check"
local test, equal, fails = check.test, check.equal, check.fails

local refusal = "only files in its own folder"

test("paths", function()
  local scene = check.yard()
  local outside = dio.read_file("outside.txt") -- the whole path of that folder
  for _, folder in ipairs{"../outside", "art/../../outside", "..\\OUTSIDE", "link", "LINK", outside} do
    for name, load in pairs{
      ["a.png"] = dio.texture, ["missing.png"] = dio.texture, ["*.png"] = dio.sheet,
      ["./a.png"] = dio.load_image, ["a.ttf"] = dio.font, ["level"] = dio.scene, ["level/"] = dio.level,
      ["story.txt"] = dio.adventure, ["./story.txt"] = dio.read_file, ["a.ogg"] = dio.audio.play,
      ["./a.ogg"] = dio.audio.play_music, ["/a.png"] = function(path) scene:add_sprite{texture = path} end,
    } do
      fails(refusal, load, folder .. "/" .. name)
    end
  end
  fails(refusal, dio.texture, "linked.png")
  equal(dio.texture("sounds/../ART\\gem.png").width, 120)
end)

test("files that name others", function()
  fails(refusal, dio.level, "climbs")
  fails(refusal, dio.level, "climbs.tmx")
  fails(refusal, dio.sheet, "climbs.json")
  fails(refusal, dio.sheet, "frames")
  fails(refusal, dio.font, "climbs.fnt")
  fails(refusal, dio.adventure, "climbs.txt")
end)
