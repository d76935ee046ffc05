"""Snapshots in a page: the same bytes as on the desktop, and a game that outlasts a reload."""

from native import REPLAYS
from web import BUNNIES, NOTICE, WEB, WebTest


class Snapshots(WebTest):
    def test_a_state_has_the_same_bytes_and_goes_on_the_same(self) -> None:
        state = self.folder / "half.state"
        for game, replay in REPLAYS[-2:]:
            self.play_natively(game, replay, "--seconds=9", f"--save-state={state}")
            page = WEB / f"{game}.html"
            options = f"--replay={replay.name}", "--headless", "--json"
            self.browser.run(page, [replay], *options, "--seconds=9", "--save-state=/state")
            self.assertTrue(self.browser.read("/state") == state.read_bytes(), replay)
            report, _ = self.play_natively(game, replay, "--seconds=15")
            self.assertEqual(report, self.browser.run(page, [replay, state], *options,
                                                      "--seconds=15", "--load-state=half.state"))

    def test_a_round_carries_on_after_a_reload_and_a_slot_in_a_new_tab(self) -> None:
        self.browser.start(BUNNIES, "--json")
        self.press_until("Enter", "play")
        self.browser.press("Space")
        self.browser.wait_for_steps(5)
        self.browser.press("F5")
        self.browser.wait(f"{NOTICE} === 'Game saved.'")
        self.browser.wait_for_guard()
        self.browser.press("Space")
        self.browser.wait_for_steps(5)
        self.browser.start(BUNNIES, "--json")
        self.browser.wait_for_state("pause")
        self.assertEqual(self.browser.end()["throws"], 2)

        self.browser.new_tab()
        self.browser.start(BUNNIES, "--json")
        self.assertEqual(self.browser.state(), "title")
        self.browser.press("F9")
        self.browser.wait_for_state("play")
        self.assertEqual(self.browser.end()["throws"], 1)
