"""Foundry's page."""

import json

from browser import decode
from native import BUILD, FOUNDRY, run
from web import WebTest


class Foundry(WebTest):
    def test_the_page_is_under_6_mb_and_wins_as_the_native_game_does(self) -> None:
        page, shot = self.folder / "foundry.html", self.folder / "end.png"
        replay = FOUNDRY / "walkthrough.replay"
        run(BUILD / "diorama", "export", FOUNDRY, "--to", "web", "--out", page)
        self.assertLess(page.stat().st_size, 6_000_000)
        native = json.loads(run(BUILD / "diorama", "run", FOUNDRY, "--headless", "--json",
                                "--replay", replay, "--shot", shot))
        self.assertEqual(native["state"], "ending")
        options = f"--replay={replay.name}", "--headless", "--json", "--shot=/end.png"
        self.assertEqual(self.browser.run(page, [replay], *options), native)
        self.assertTrue(decode(self.browser.read("/end.png")) == decode(shot.read_bytes()))
