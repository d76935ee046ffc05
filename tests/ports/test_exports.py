"""Games in Lua, as `diorama export` writes them for the web."""

import json
from pathlib import Path
from typing import Any

from browser import decode
from firefox import Firefox
from native import BUILD, ROOT, run
from web import NOTICE, WebTest

COUNTER = """
dio.game{title = "</title><b>猫 & co", saves = "counter-1",
         actions = {{name = "add", controls = {"q"}}, {name = "keep", controls = {"k"}},
                    {name = "back", controls = {"l"}}}}
local count = 0
function dio.load() print("visit " .. (dio.store.load("log").visits or 0) + 1) end
function dio.update()
  if dio.input.pressed("add") then
    count = count + 1
    print("count " .. count)
  end
  if dio.input.pressed("keep") then
    dio.store.save("log", {visits = 1})
    dio.snapshot.save("slot")
  end
  if dio.input.pressed("back") then dio.snapshot.load("slot") end
end
"""


class Pages(WebTest):
    def export(self, main: str = "") -> Path:
        game, page = self.folder / "game", self.folder / "game.html"
        if main:
            game.mkdir(exist_ok=True)
            (game / "main.lua").write_text(main, "utf-8")
        run(BUILD / "diorama", "export", game, "--to", "web", "--out", page)
        return page

    def press_for_line(self, code: str, line: str) -> None:
        self.browser.press(code)
        self.browser.wait_for_line(line)

    def test_a_replay_from_the_page_ends_on_the_native_hash(self) -> None:
        game = self.folder / "game"
        run(BUILD / "diorama", "new", game, "--lang", "lua")
        with open(game / "main.lua", "a", encoding="utf-8") as main:
            main.write((ROOT / "tests/ports/chaos.lua").read_text("utf-8"))
        page = self.export()
        self.assertLess(page.stat().st_size, 4e6)
        self.browser.start(page, "--record=/run", "--json", "--shot=/end.png")
        self.browser.key("KeyW", True)
        self.browser.wait_for_steps(60)
        self.browser.key("KeyW", False)
        report: Any = self.browser.end()
        self.assertNotEqual(report["sum"], 0)

        replay, shot = self.folder / "run.replay", self.folder / "native.png"
        replay.write_bytes(self.browser.read("/run"))
        native = run(BUILD / "diorama", "run", game, "--headless", "--json", "--replay", replay,
                     "--shot", shot)
        self.assertEqual(json.loads(native), report)
        self.assertTrue(decode(self.browser.read("/end.png")) == decode(shot.read_bytes()))

    def test_an_error_shows_with_its_place(self) -> None:
        self.browser.start(self.export("""local function dig(n) return assert(pcall(dig, n + 1)) end
            function dio.update()
              assert(not pcall(dig, 1)) -- the browser's own stack must outlast Lua's
              if dio.state_seconds() > 0.2 then dio.swtich("title") end
            end"""))
        self.assertIn("main.lua:4: attempt to call", self.browser.wait(NOTICE))
        self.browser.wait_for_steps(2)
        self.assertGreater(len(self.browser.screenshot().getcolors(1 << 24)), 1)

    def test_saves_come_back_at_the_next_visit(self) -> None:
        page = self.export(COUNTER)
        self.browser.start(page)
        self.assertEqual(self.browser.ask("document.title"), "</title><b>猫 & co")
        self.browser.wait_for_line("visit 1")
        self.browser.wait_for_guard()
        self.press_for_line("KeyQ", "count 1")
        self.press_for_line("KeyQ", "count 2")
        self.browser.press("KeyK")
        self.browser.wait("'diorama/counter-1/slot-slot.json' in localStorage")

        self.browser.new_tab()  # as a reload would carry on by itself
        self.browser.start(page)
        self.browser.wait_for_line("visit 2")
        self.browser.wait_for_guard()
        self.browser.press("KeyL")
        self.browser.wait_for_guard()
        self.press_for_line("KeyQ", "count 3")


class PagesInFirefox(Pages):
    kind = Firefox
