"""The pages: the same game as the native one, its input, and how it starts and ends."""

import json

from PIL import Image

from browser import decode, until
from chromium import Chromium
from firefox import Firefox
from native import BUILD, REPLAYS, run
from web import BUNNIES, ECHO, ECHO_FRAME, NOTICE, ROOMS, WEB, WebTest

ECHO_BLUE = (40, 80, 120)
SETTINGS = "localStorage.getItem('diorama/echo/settings.json')"
PANEL = "document.getElementById('panel').innerText"

# Notes the keys that the page leaves to the browser, and then keeps them from it all the same.
WATCH_KEYS = """(window.left = [], addEventListener('keydown', (event) => {
    if (!event.defaultPrevented && !event.code.startsWith('Control'))
        left.push(event.code);
    event.preventDefault();
}))"""

FAKE_PADS = """
window.plugged = [0, 1].map((index) => ({index, mapping: 'standard', axes: [0, 0, 0, 0],
                                         buttons: [0, 0, 0, 0].map((value) => ({value}))}));
navigator.getGamepads = () => plugged;
window.unplug = (index) => {
    dispatchEvent(Object.assign(new Event('gamepaddisconnected'), {gamepad: plugged[index]}));
    plugged[index] = null;
};
"""


class InChromium(WebTest):
    def test_replays_end_the_same(self) -> None:
        for game, replay in REPLAYS:
            report, frame = self.play_natively(game, replay)
            options = f"--replay={replay.name}", "--headless", "--json", "--shot=/end.png"
            self.assertEqual(self.browser.run(WEB / f"{game}.html", [replay], *options), report)
            self.assertTrue(decode(self.browser.read("/end.png")) == decode(frame), replay)

    def test_large_frames_are_the_same(self) -> None:
        self.assertEqual(self.browser.run(WEB / "large_frames.html", []),
                         json.loads(run(BUILD / "large_frames")))

    def test_the_screen_shows_the_native_frame(self) -> None:
        replay = self.folder / "paused.replay"
        self.browser.resize(900, 480, 1.5)
        self.browser.start(ROOMS, "--record=/run", "--json")
        self.press_until("Enter", "play")
        self.press_until("KeyP", "pause")
        screen = self.browser.screenshot()
        report = self.browser.end()
        replay.write_bytes(self.browser.read("/run"))
        native_report, frame = self.play_natively("rooms", replay)
        self.assertEqual(report, native_report)
        expected = Image.new("RGB", (1350, 720))
        expected.paste(decode(frame).resize((1280, 720), Image.Resampling.NEAREST), (35, 0))
        self.assertTrue(screen == expected)

    def test_the_pointer_picks_the_pixel_under_it(self) -> None:
        self.browser.resize(400, 300, 2)  # 160 x 100, five times over, 50 pixels down
        self.browser.start(ECHO)
        self.browser.wait_for_guard()
        self.browser.click((101, 76))
        self.browser.wait_for_line("click 40 20 in")
        self.browser.tap((201, 151))
        self.browser.wait_for_line("click 80 50 in")
        self.browser.click((101, 11))
        self.browser.wait_for_line("click 40 -6 out")
        self.assertEqual(self.browser.ask("printed.length"), 3)

    def test_the_browser_gets_only_its_own_keys(self) -> None:
        self.browser.start(ECHO)
        self.browser.ask(WATCH_KEYS)
        for codes in "F5", "F7", "Space", "KeyW", "ControlLeft F5", "ControlLeft KeyS", "Numpad5":
            self.browser.press(*codes.split())
        self.browser.wait_for_line("save by Keypad 5")
        self.assertEqual(self.browser.ask("left"), ["F7", "F5", "KeyS"])
        self.assertEqual(self.browser.ask("printed").count("save by F5"), 1)

    def test_an_idle_pad_undoes_nothing(self) -> None:
        def change(script: str) -> None:
            self.browser.ask(script)
            self.browser.wait_for_steps(3)

        self.browser.start(ECHO, "--device", setup=FAKE_PADS)
        change("dispatchEvent(new Event('gamepadconnected'))")
        self.browser.wait_for_line("device 3.6 keyboard gamepad")
        change("plugged[0].axes[1] = plugged[1].axes[1] = -1")
        self.browser.wait_for_line("forward on W")
        for script in "plugged[1].axes[1] = 0", "plugged[1].axes[1] = 0.01", "unplug(1)":
            change(script)
        change("plugged[0].buttons[3].value = 1")
        self.browser.wait_for_line("looking 1")
        self.assertNotIn("stop", self.browser.ask("printed"))
        change("unplug(0)")
        self.browser.wait_for_line("stop")

    def test_a_wrong_option_is_explained_and_can_be_left_out(self) -> None:
        self.browser.load(f"{ECHO.as_uri()}#--level=<b>9")
        self.browser.wait(f"{PANEL}.includes('mistake')")
        self.assertEqual(self.browser.ask(PANEL).split(), """echo There is a mistake in this link:
            --level takes a whole number from 1 to 3, not '<b>9'. Play anyway""".split())
        self.click_the_button()

    def test_no_end_is_a_dead_end_or_names_a_file(self) -> None:
        for options, words in (("--replay=/no/such", "Start again"), ("--help", "Play"),
                               ("--headless&--seconds=1", "Play")):
            self.browser.load(f"{ECHO.as_uri()}#{options}")
            self.browser.wait(f"{PANEL}.endsWith('{words}')")
            self.assertNotIn("/", self.browser.ask(PANEL))
            self.click_the_button()
        self.browser.press("End")
        self.browser.wait(f"{PANEL}.includes('Thanks for playing')")
        self.click_the_button()

    def click_the_button(self) -> None:
        left, top, width, height = self.browser.box("again")
        self.browser.click((left + width / 2, top + height / 2))
        self.browser.wait_for_new_page()


class InFirefox(InChromium):
    kind = Firefox


class InChromiumAlone(WebTest):
    """What is the same in every browser, or needs Chromium's tools."""

    browser: Chromium

    def test_pages_are_under_4_mb(self) -> None:
        for page in BUNNIES, ROOMS:
            self.assertLess(page.stat().st_size, 4_000_000)

    def test_files_decode_the_same(self) -> None:
        expected = self.decode_natively()
        self.assertEqual(self.browser.run(WEB / "decode.html", [*self.folder.iterdir()]), expected)

    def test_a_slow_machine_draws_fewer_pixels(self) -> None:
        self.browser.resize(1000, 600)
        self.browser.start(BUNNIES, setup="var clock = 0, lag = 0; "
                                          "performance.now = () => clock += lag;")
        self.browser.wait_for_steps(25)
        self.assertEqual(self.browser.ask("picture.canvas.width"), 1000)
        self.browser.ask("lag = 20")
        self.browser.wait("picture.small.width === 640")
        self.assertEqual(self.browser.box()[2], 1000)

    def test_keys_go_by_place_and_text_by_layout(self) -> None:
        self.browser.start(ECHO)
        for code, letter in ("KeyW", "z"), ("Digit2", "é"):
            self.browser.key(code, True, letter)
            self.browser.key(code, False, letter)
        self.browser.wait_for_line("text zé")
        self.browser.press("Backspace")
        self.browser.wait("printed.at(-1) === 'text z'")
        self.browser.wait_for_line("forward on W")
        self.browser.wait_for_line("stop")

    def test_a_thumb_works_a_stick(self) -> None:
        self.browser.start(ECHO)
        self.browser.press("Tab")
        self.browser.wait_for_line("looking 1")
        thumb = self.browser.at(40, 80, ECHO_FRAME)
        self.browser.touch("touchStart", thumb)
        self.browser.touch("touchMove", self.browser.at(40, 50, ECHO_FRAME))
        self.browser.wait_for_line("forward on W")
        self.assertNotEqual(self.browser.screenshot().getpixel(thumb), ECHO_BLUE)
        self.browser.touch("touchEnd")
        self.browser.wait_for_line("stop")

    def test_fullscreen_is_remembered_until_the_player_leaves_it(self) -> None:
        # Were it granted the first time, going to another page would count as leaving it.
        self.browser.start(ECHO, setup="Element.prototype.requestFullscreen = async () => {};")
        self.browser.press("F11")
        self.browser.wait(SETTINGS)
        self.browser.start(ECHO, "--json")

        def press() -> bool:  # a browser may refuse, and then the next gesture asks again
            self.browser.press("KeyX")
            return bool(self.browser.ask("!!document.fullscreenElement"))
        until(press, "fullscreen")
        self.browser.ask("document.exitFullscreen()")
        self.browser.wait(f"!{SETTINGS}.includes('full')")
        self.assertEqual(self.browser.end()["fullscreen"], 0)

    def test_a_save_that_does_not_fit_is_reported_and_the_old_one_kept(self) -> None:
        self.browser.start(ECHO)
        self.browser.press("F11")
        old = self.browser.wait(SETTINGS)
        self.browser.ask("Storage.prototype.setItem = () => { throw new Error('over quota'); }")
        self.browser.press("F11")
        self.browser.wait(f"/not saved.*No space/.test({NOTICE})")
        self.assertEqual(self.browser.ask(SETTINGS), old)

    def test_in_an_iframe_with_no_storage_it_plays_and_says_so(self) -> None:
        (self.folder / "rooms.html").write_bytes(ROOMS.read_bytes())
        (self.folder / "index.html").write_text(
            '<body style="margin: 0"><iframe sandbox="allow-scripts" src="rooms.html?v=1" '
            'width="640" height="360" style="border: 0; display: block"></iframe>')
        self.browser.load(self.serve())
        self.browser.driver.switch_to.frame(0)
        self.browser.wait_for_state("title")
        self.assertIn("cannot save", self.browser.ask(NOTICE))
        self.browser.click((1, 1))  # which gives it the keys
        self.press_until("Enter", "play")
        self.press_until("Escape", "pause")

    def test_a_new_game_gets_a_page_and_its_title_stays_text(self) -> None:
        title = "<b>Tom & \"Jo's\" <!--<script> 猫"
        project = self.folder / title
        run("cmake", "--install", BUILD, "--prefix", self.folder / "engine")
        run(self.folder / "engine/bin/diorama", "new", project)
        project = project.rename(self.folder / "my game")
        run("cmake", "-B", "build", cwd=project)
        run("cmake", "--build", "build", "--target", "web", cwd=project)
        [page] = project.glob("build/web/*.html")
        self.browser.start(page)
        self.assertEqual(self.browser.ask("document.title"), title)
        self.assertGreater(len(set(self.browser.screenshot().getdata())), 20)
