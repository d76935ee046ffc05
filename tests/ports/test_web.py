"""The pages, played in headless Chromium. Nothing here depends on how fast the machine is."""

import http.server
import threading
from functools import partial
from typing import Any

from PIL import Image

from browser import Browser, decode, until
from native import BUILD, REPLAYS, PortTest, run

WEB = BUILD / "web"
BUNNIES, ROOMS, ECHO = (WEB / f"{name}.html" for name in ("bunnies", "rooms", "echo"))
ECHO_BLUE = (40, 80, 120)
FIRST_ROW = (124, 215)  # of Rooms' title menu
SAVE = "localStorage.getItem('diorama/rooms/save.json')"
SETTINGS = "localStorage.getItem('diorama/echo/settings.json')"
NOTICE = "document.getElementById('notice').textContent"


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class Web(PortTest):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        super().setUp()
        self.browser.resize(640, 360)

    def tearDown(self) -> None:
        errors = self.browser.ask("window.errors")
        self.browser.load(ECHO.as_uri(), "localStorage.clear();")
        self.assertFalse(errors)

    def click_until(self, place: tuple[int, int], condition: str) -> None:
        def attempt() -> Any:
            self.browser.click(place)
            self.browser.wait_for_steps(3)
            return self.browser.ask(condition)
        until(attempt, condition)

    # ---- The same game

    def test_pages_are_under_4_mb(self) -> None:
        for page in BUNNIES, ROOMS:
            self.assertLess(page.stat().st_size, 4_000_000)

    def test_replays_end_the_same(self) -> None:
        for game, replay in REPLAYS:
            report, frame = self.play_natively(game, replay)
            options = f"--replay={replay.name}", "--headless", "--json", "--shot=/end.png"
            self.assertEqual(self.browser.run(WEB / f"{game}.html", [replay], *options), report)
            self.assertTrue(decode(self.browser.read("/end.png")) == decode(frame), replay)

    def test_files_decode_the_same(self) -> None:
        expected = self.decode_natively()
        self.assertEqual(self.browser.run(WEB / "decode.html", [*self.folder.iterdir()]), expected)

    def test_the_screen_shows_the_native_frame_in_whole_pixels(self) -> None:
        replay = self.folder / "paused.replay"
        self.browser.resize(900, 500, 1.5)
        self.browser.start(ROOMS, "--record=/run", "--json")
        self.browser.press("Enter")
        self.browser.wait_for_state("play")
        self.browser.press("KeyP")
        self.browser.wait_for_state("pause")
        screen = self.browser.screenshot()
        report = self.browser.end()
        replay.write_bytes(self.browser.read("/run"))
        native_report, frame = self.play_natively("rooms", replay)
        self.assertEqual(report, native_report)
        expected = Image.new("RGB", (1350, 750))
        expected.paste(decode(frame).resize((1280, 720), Image.Resampling.NEAREST), (35, 15))
        self.assertTrue(screen == expected)

    def test_a_slow_machine_draws_fewer_pixels(self) -> None:
        self.browser.resize(1000, 600)
        self.browser.start(BUNNIES, setup="var clock = 0, lag = 0; "
                                          "performance.now = () => clock += lag;")
        self.browser.wait_for_steps(25)
        self.assertEqual(self.browser.ask("page.canvas.width"), 1000)
        self.browser.ask("lag = 20")
        self.browser.wait("page.canvas.width === 640")
        self.assertEqual(self.browser.ask("page.canvas.clientWidth"), 1000)

    # ---- Input

    def test_keys_go_by_place_and_text_by_layout(self) -> None:
        self.browser.start(ECHO)
        self.browser.press("KeyW", "z")
        self.browser.press("Digit2", "é")
        self.browser.wait_for_line("text zé")
        self.browser.press("Backspace")
        self.browser.wait("printed.at(-1) === 'text z'")
        self.browser.wait_for_line("forward on W")
        self.browser.wait_for_line("stop")

    def test_the_pointer_picks_the_pixel_under_it(self) -> None:
        self.browser.resize(400, 300, 2)  # 160 x 100, five times over, 50 pixels down
        self.browser.start(ECHO)
        self.browser.click((101, 76))
        self.browser.wait_for_line("click 40 20 in")
        self.browser.tap((201, 151))
        self.browser.wait_for_line("click 80 50 in")
        self.browser.click((101, 11))
        self.browser.wait_for_line("click 40 -6 out")
        self.assertEqual(self.browser.ask("printed.length"), 3)

    def test_a_pad_moves_and_lets_go_when_unplugged(self) -> None:
        self.browser.start(ECHO, setup="var plugged = []; navigator.getGamepads = () => plugged;")
        self.browser.ask("""plugged = [null, {index: 1, mapping: 'standard', axes: [0, -1, 0, 0],
            buttons: [0, 0, 0, 1].map((value) => ({value}))}],
            dispatchEvent(new Event('gamepadconnected'))""")
        self.browser.wait_for_line("forward on W")
        self.browser.wait_for_line("looking 1")
        self.browser.ask("plugged = [], dispatchEvent(new Event('gamepaddisconnected'))")
        self.browser.wait_for_line("stop")

    def test_bunnies_throws_by_mouse_and_pauses_when_the_lock_ends(self) -> None:
        self.browser.start(BUNNIES, "--json")
        self.browser.press("Enter")
        self.browser.wait_for_state("play")
        self.click_until((320, 180), "!!document.pointerLockElement")
        self.browser.wait_for_steps(60)
        self.browser.click((320, 180))
        self.browser.wait_for_steps(3)
        self.browser.ask("document.exitPointerLock()")
        self.browser.wait_for_state("pause")
        self.assertGreater(self.browser.end()["throws"], 0)

    def test_bunnies_by_touch(self) -> None:
        self.browser.start(BUNNIES, "--level=1", "--json")
        self.browser.tap((100, 300))
        self.browser.wait_for_steps(30)
        self.browser.tap((597, 184))
        self.browser.wait_for_steps(3)
        self.browser.tap((29, 108))
        self.browser.wait_for_state("pause")
        self.assertGreater(self.browser.end()["throws"], 0)

    def test_a_thumb_works_a_stick(self) -> None:
        self.browser.start(ECHO)
        self.browser.press("Tab")
        self.browser.wait_for_line("looking 1")
        self.browser.touch("touchStart", (150, 300))
        self.browser.touch("touchMove", (150, 200))
        self.browser.wait_for_line("forward on W")
        self.assertNotEqual(self.browser.screenshot().getpixel((150, 300)), ECHO_BLUE)
        self.browser.touch("touchEnd")
        self.browser.wait_for_line("stop")

    # ---- The browser

    def test_sound_starts_with_the_first_input(self) -> None:
        self.browser.start(ROOMS)
        self.browser.wait_for_steps(5)
        self.assertEqual(self.browser.ask("listen()"), 0)
        self.browser.tap((600, 20))
        self.browser.wait("listen() > 0.01")

    def test_a_hidden_tab_pauses_and_falls_silent(self) -> None:
        self.browser.start(BUNNIES, "--level=1")
        self.browser.press("KeyW")
        self.browser.wait("listen() > 0.01")
        self.browser.ask("""addEventListener('visibilitychange', function watch() {
            if (document.hidden && listen() > 0)
                setTimeout(watch, 50);
            else if (document.hidden)
                localStorage.setItem('silent', 'yes');
        })""")
        game = self.browser.driver.current_window_handle
        self.browser.driver.switch_to.new_window("tab")
        self.browser.load(f"{ECHO.as_uri()}#--help")
        self.browser.wait("localStorage.getItem('silent')")
        self.browser.driver.close()
        self.browser.driver.switch_to.window(game)
        self.browser.wait_for_state("pause")

    def test_fullscreen_is_remembered_until_the_player_leaves_it(self) -> None:
        # Were it granted the first time, going to another page would count as leaving it.
        self.browser.start(ECHO, setup="Element.prototype.requestFullscreen = async () => {};")
        self.browser.press("F11")
        self.browser.wait(SETTINGS)
        self.browser.start(ECHO, "--json")
        self.browser.press("KeyX")
        self.browser.wait("!!document.fullscreenElement")
        self.browser.ask("document.exitFullscreen()")
        self.browser.wait(f"!{SETTINGS}.includes('full')")
        self.assertEqual(self.browser.end()["fullscreen"], 0)

    def test_rooms_by_touch_continues_after_a_reload(self) -> None:
        def tap_until(text: str, *places: tuple[int, int]) -> None:
            def attempt() -> bool:
                for place in places:
                    self.browser.tap(place)
                    self.browser.wait_for_steps(8)
                return text in (self.browser.ask(SAVE) or "")
            until(attempt, text)

        self.browser.start(ROOMS)
        self.browser.tap(FIRST_ROW)
        self.browser.wait_for_state("play")
        tap_until("item.empty_flask", (583, 344), (194, 214))  # Skip, and the flask
        self.browser.start(ROOMS, "--json")
        self.browser.tap(FIRST_ROW)
        self.browser.wait_for_state("play")
        self.assertEqual(self.browser.end()["item.empty_flask"], 1)

    def test_a_save_that_does_not_fit_is_reported_and_the_old_one_kept(self) -> None:
        self.browser.start(ECHO)
        self.browser.press("F11")
        old = self.browser.wait(SETTINGS)
        self.browser.ask("Storage.prototype.setItem = () => { throw new Error('over quota'); }")
        self.browser.press("F11")
        self.browser.wait(f"/^Cannot save.*No space/.test({NOTICE})")
        self.assertEqual(self.browser.ask(SETTINGS), old)

    def test_in_an_iframe_with_no_storage_it_plays_and_says_so(self) -> None:
        (self.folder / "rooms.html").write_bytes(ROOMS.read_bytes())
        (self.folder / "index.html").write_text(
            '<body style="margin: 0"><iframe sandbox="allow-scripts" src="rooms.html?v=1" '
            'width="640" height="360" style="border: 0; display: block"></iframe>')
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), partial(QuietFiles, directory=str(self.folder)))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.browser.load(f"http://127.0.0.1:{server.server_port}/")
        self.browser.driver.switch_to.frame(0)
        self.browser.wait_for_state("title")
        self.assertIn("cannot save", self.browser.ask(NOTICE))
        self.click_until(FIRST_ROW, "document.body.dataset.state === 'play'")
        self.browser.press("KeyP")
        self.browser.wait_for_state("pause")

    def test_a_wrong_option_is_shown_as_text(self) -> None:
        self.browser.load(f"{ECHO.as_uri()}#--level=<b>9")
        self.browser.wait("document.body.innerText.includes(\"from 1 to 3, not '<b>9'\")")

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
