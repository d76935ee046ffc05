"""The starters in Lua can be won, and the tutorial's changes do what it says."""

import json
import re
import unittest
from pathlib import Path

from program import SOURCE, ProgramTest
from tutorial import follow

# Walks to each gem in turn. The slimes, if there are any, are out of its way.
GEM_BOT = """
local rules, best = play.update, nil
function play:update()
  for _, slime in ipairs(self.scene:entities("slime")) do slime:remove() end
  local hero, gem = self.player:entity(), self.scene:entities("gem")[1]
  if gem and not hero:walking() then hero:walk_to(gem.position, 6) end
  rules(self)
  best = dio.store.load("scores").best
end
function dio.report()
  return {left = play.scene:count("gem"), gems = play.gems, time = play.scene:seconds(),
          best = best}
end
"""

# Puts the hero by the fire, and then far from it.
SENSE_BOT = """
local rules, felt = dio.update, ""
function dio.update()
  adventure:hero().position = #felt == 0 and vec(1.75, 1) or vec(3, 3)
  rules()
  felt = felt .. (adventure:holds("warm") and "y" or "n")
end
function dio.report() return {felt = felt:sub(1, 2)} end
"""


def append(path: Path, text: str) -> None:
    path.write_text(path.read_text("utf-8") + text, "utf-8")


class Starters(ProgramTest):
    def test_the_garden_can_be_won(self) -> None:
        self.diorama("new", "garden", "--lang", "lua")
        self.assertEqual(self.diorama("check", "garden"), "garden: ok\n")
        self.assertFalse(list(self.folder.rglob("*.c")))
        settings = json.loads((self.folder / "garden/.luarc.json").read_text("utf-8"))
        self.assertTrue(Path(settings["workspace.library"][0], "dio.lua").is_file())
        append(self.folder / "garden/main.lua", GEM_BOT)
        end = self.play("garden", 40)
        self.assertEqual((end["overlay"], end["left"]), ("over", 0))
        self.assertGreaterEqual(end["gems"], 5)

    def test_the_cottage_has_its_sense(self) -> None:
        self.diorama("new", "cottage", "--lang=lua", "--view=room")
        self.assertEqual(self.diorama("check", "cottage"), "cottage: ok\n")
        append(self.folder / "cottage/main.lua", SENSE_BOT)
        self.assertEqual(self.play("cottage", 1)["felt"], "yn")

    def test_a_title_stays_text(self) -> None:
        title = '猫 "}error()--\\1\n2 @NAME@ %s'
        self.diorama("new", title, "--lang", "lua")
        main = self.folder / title / "main.lua"
        main.write_text("local title\n" + main.read_text("utf-8").replace(
            "dio.game{", "function dio.report() return {title = title.title} end title = {"),
            "utf-8")
        self.assertEqual(self.play(title, 1)["title"], title)

    def test_the_tutorial(self) -> None:
        self.diorama("new", "garden", "--lang", "lua")
        main, level = self.folder / "garden/main.lua", self.folder / "garden/garden.tmx"
        for _ in follow(SOURCE / "docs/tutorial.md", [main, level]):
            self.assertEqual(self.diorama("check", "garden"), "garden: ok\n")
            self.assertNotIn("overlay", self.play("garden", 20), "the start is safe")

        self.diorama("new", "c")
        in_c = self.folder / "c/src/main.c"
        list(follow(SOURCE / "docs/tutorial-c.md", [in_c, self.folder / "c/data/garden.tmx"]))
        for unit in "\n", r"\S":
            self.assertLessEqual(2 * len(re.findall(unit, main.read_text("utf-8"))),
                                 len(re.findall(unit, in_c.read_text("utf-8"))), repr(unit))

        level.write_text(level.read_text("utf-8").replace('x="544" y="858"', 'x="800" y="480"'),
                         "utf-8")
        self.assertEqual(self.play("garden", 10)["overlay"], "over", "a slime comes")
        append(main, GEM_BOT)
        end = self.play("garden", 40)
        self.assertEqual(end["left"], 0)
        self.assertAlmostEqual(end["best"], end["time"], delta=0.02)


if __name__ == "__main__":
    unittest.main()
