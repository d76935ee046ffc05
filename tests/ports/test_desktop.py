"""Games with a real screen and sound server round them."""

import os
import subprocess

from browser import Browser, until
from chromium import Chromium
from desktop import Screen, Speakers
from firefox import Firefox
from native import BUILD, PortTest
from web import BUNNIES, ECHO, ROOMS

LOCKED = "!!document.pointerLockElement"


class NativeSound(PortTest):
    def test_it_plays_on_a_device_that_comes_late_and_after_losing_it(self) -> None:
        speakers = Speakers()
        self.addCleanup(speakers.close)
        game = subprocess.Popen([BUILD / "rooms"], env={
            **os.environ, **speakers.environment, "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "pulseaudio", "XDG_DATA_HOME": str(self.folder)})
        self.addCleanup(game.wait)
        self.addCleanup(game.terminate)
        until((self.folder / "rooms").exists, "the game to start")
        # The whole server goes: SDL 2.26 may crash on one that is left with no output at all.
        for _ in range(2):
            speakers.start()
            speakers.wait_for_sound()
            speakers.stop()


class DesktopChromium(PortTest):
    kind: type[Browser] = Chromium
    browser: Browser
    screen: Screen
    speakers: Speakers

    @classmethod
    def setUpClass(cls) -> None:
        cls.screen, cls.speakers = Screen(), Speakers()
        cls.addClassCleanup(cls.screen.close)
        cls.addClassCleanup(cls.speakers.close)
        cls.speakers.start()
        cls.browser = cls.kind(**cls.screen.environment, **cls.speakers.environment)
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        self.assertFalse(self.browser.ask("window.errors"))

    def click(self) -> None:
        """On the page's left edge, clear of any menu. With no window manager, focus follows."""
        x, y = self.browser.ask("[screenX + 30, screenY + outerHeight - 100]")
        self.screen.do("mousemove", x, y, "click", 1)

    def escape(self, state: str) -> None:
        self.screen.do("key", "Escape")
        self.browser.wait_for_state(state)
        self.browser.wait_for_guard()
        self.assertEqual(self.browser.state(), state)

    def test_sound_starts_with_the_first_input_and_outlives_its_device(self) -> None:
        self.browser.start(ROOMS)
        self.speakers.wait_for_silence()
        self.click()
        self.speakers.wait_for_sound()
        self.speakers.unplug()
        self.browser.wait_for_steps(270)  # long enough for the page to try again in vain
        self.speakers.plug()
        self.speakers.wait_for_sound()

    def test_a_hidden_tab_falls_silent(self) -> None:
        self.browser.start(ROOMS)
        self.click()
        self.speakers.wait_for_sound()
        game = self.browser.tab
        self.browser.new_tab()
        self.speakers.wait_for_silence()
        self.browser.switch_to(game)
        self.browser.close_other_tabs()
        self.click()
        self.speakers.wait_for_sound()

    def test_a_locked_mouse_turns_and_a_bound_f5_does_not_reload(self) -> None:
        self.browser.start(ECHO, "--json")
        self.click()
        self.browser.wait("document.hasFocus()")
        self.screen.do("key", "F5", "Tab")
        self.browser.wait(LOCKED)

        def turn() -> bool:
            self.screen.do("mousemove_relative", 40, 0)
            return "turned right" in self.browser.ask("printed")
        until(turn, "a turn")
        self.assertIn("save by F5", self.browser.ask("printed"))

    def test_escape_pauses_once_and_resuming_gets_the_lock_back(self) -> None:
        self.browser.start(BUNNIES, "--level=1", "--json")
        self.click()
        while not self.browser.ask(LOCKED):  # past any page that comes before the round
            self.browser.wait_for_guard()
            self.screen.do("key", "Return")
        self.browser.wait_for_guard()
        self.escape("pause")
        self.screen.do("key", "Return")
        self.browser.wait(LOCKED)
        self.browser.wait_for_guard()
        self.escape("pause")
        self.escape("play")

        def walk() -> bool:  # Escape is no gesture, so the lock may wait for this
            self.screen.do("key", "w")
            return bool(self.browser.ask(LOCKED))
        until(walk, "the lock")
        self.assertEqual(self.browser.state(), "play")


class DesktopFirefox(DesktopChromium):
    kind = Firefox
