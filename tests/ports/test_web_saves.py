"""Saves in a browser: a reload in mid-scene, and two tabs of one game."""

import json
from typing import Any

from browser import until
from firefox import Firefox
from web import ROOMS, WebTest


class Saves(WebTest):
    def saved(self, name: str = "save") -> Any:
        text = self.browser.ask(f"localStorage.getItem('diorama/rooms/{name}.json')")
        return json.loads(text)["values"] if text else {}

    def play(self) -> None:
        self.browser.start(ROOMS, "--json")
        self.press_until("Enter", "play")
        until(self.saved, "a save")

    def go_on(self) -> bool:
        self.browser.press("Enter")
        self.browser.wait_for_steps(6)
        return True

    def test_a_reload_plays_the_scene_that_it_cut_off(self) -> None:
        self.play()
        rule = self.saved()["scene.rule"]
        self.play()
        self.assertEqual(self.browser.end()["scene.rule"], rule)

    def test_a_stale_tab_asks_before_it_saves(self) -> None:
        self.play()
        stale = self.browser.tab
        self.browser.press("KeyP")
        self.browser.wait_for_state("pause")

        self.browser.new_tab()
        self.play()
        until(lambda: self.go_on() and "scene.rule" not in self.saved(), "the intro's end")
        start = self.saved()["hero.x"]
        self.browser.wait_for_guard()
        self.browser.click(self.browser.at(290, 250))
        until(lambda: bool(self.saved()["hero.x"] != start), "a walk across the floor")
        theirs = self.saved()

        self.browser.switch_to(stale)
        until(lambda: self.go_on() and self.saved("save.other"), "the stale tab's save")
        self.browser.wait_for_state("save_conflict")
        self.assertEqual(self.saved(), theirs)
        self.assertEqual(self.saved("save.other")["hero.x"], start)


class SavesInFirefox(Saves):
    kind = Firefox
