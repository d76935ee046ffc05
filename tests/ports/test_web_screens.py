"""The pages on screens of every size."""

from chromium import Chromium
from firefox import Firefox
from web import BUNNIES, ECHO, ECHO_FRAME, ROOMS, WebTest


class SizesInChromium(WebTest):
    def test_both_games_fill_a_small_laptop(self) -> None:
        self.browser.resize(1366, 650)
        for page in BUNNIES, ROOMS:
            self.browser.start(page)
            self.assertEqual(self.browser.box(), [105, 0, 1156, 650])

    def test_pixels_stay_even_and_sharp(self) -> None:
        for width, height, ratio in (290, 200, 1), (296, 200, 1.25), (300, 240, 3), (1366, 650, 1):
            self.browser.resize(width, height, ratio)
            self.browser.start(ECHO, "--stripes")
            self.browser.wait_for_steps(2)
            screen = self.browser.screenshot()
            left, top, across, down = (round(side * ratio) for side in self.browser.box())
            self.assertTrue(across == screen.width or down == screen.height)
            scale = across / ECHO_FRAME[0]
            row = [screen.getpixel((left + x, top + down // 4))[1] / 255 for x in range(across)]
            for stripe in range(2, ECHO_FRAME[0] - 2, 2):  # the white ones
                around = row[round((stripe - 0.5) * scale):round((stripe + 1.5) * scale)]
                # Plain stretching would be up to a pixel out, and plain smoothing mostly grey.
                self.assertAlmostEqual(sum(around), scale, delta=0.3, msg=(scale, around))
                self.assertLessEqual(sum(0.02 < grey < 0.98 for grey in around), 2, (scale, around))

    def test_whole_number_scaling_is_a_setting(self) -> None:
        self.browser.resize(1366, 650)
        self.browser.start(ECHO)
        self.browser.ask("""localStorage.setItem('diorama/echo/settings.json',
            '{"format": 1, "version": 1, "values": {"whole_scale": 1}}')""")
        self.browser.start(ECHO)
        self.assertEqual(self.browser.box(), [203, 25, 960, 600])

    def test_a_narrow_window_with_a_mouse_is_not_turned(self) -> None:
        self.browser.resize(400, 664)
        self.browser.start(ECHO)
        self.assertEqual(self.browser.box(), [0, 207, 400, 250])


class SizesInFirefox(SizesInChromium):
    kind = Firefox


class Phone(WebTest):
    browser: Chromium

    def assert_box(self, *expected: float) -> None:
        for side, wanted in zip(self.browser.box(), expected):
            self.assertAlmostEqual(side, wanted, delta=0.34)

    def test_upright_the_game_and_its_input_are_turned(self) -> None:
        self.browser.resize(390, 664, 3, phone=True)
        self.browser.start(ECHO, "--device", "--stripes")
        self.assertEqual(self.browser.ask("printed[0]"), "device 3.9 touch")
        self.assert_box(0, 20, 390, 624)
        # The top left pixel, which is white, is at the top right.
        self.assertEqual(self.browser.screenshot().getpixel((1165, 65)), (255, 255, 255))
        self.browser.wait_for_guard()
        self.browser.tap((390 - 3.9 * 70.5, 20 + 3.9 * 30.5))
        self.browser.wait_for_line("click 30 70 in")

    def test_turning_the_phone_leaves_the_page_unzoomed(self) -> None:
        self.browser.resize(844, 340, 3, phone=True)
        self.browser.start(ECHO)
        for width, height, box in ((390, 664, (0, 20, 390, 624)), (844, 340, (150, 0, 544, 340))):
            self.browser.resize(width, height, 3, phone=True)
            self.browser.wait(f"innerWidth === {width}")
            self.browser.wait_for_steps(2)
            self.assertEqual(self.browser.ask("visualViewport.scale"), 1)
            self.assert_box(*box)

    def test_the_picture_keeps_clear_of_a_notch(self) -> None:
        self.browser.resize(664, 390, 3, phone=True)
        self.browser.send("Emulation.setSafeAreaInsetsOverride", insets={"left": 104, "bottom": 20})
        self.addCleanup(self.browser.send, "Emulation.setSafeAreaInsetsOverride", insets={})
        self.browser.start(ECHO)
        self.assert_box(104, 10, 560, 350)
        self.browser.wait_for_guard()
        self.browser.tap((104 + 3.5 * 30.5, 10 + 3.5 * 70.5))
        self.browser.wait_for_line("click 30 70 in")

    def test_bunnies_is_played_by_finger(self) -> None:
        self.browser.resize(390, 664, 2, phone=True)
        self.browser.start(BUNNIES, "--level=1", "--json")
        self.press_until("Enter", "play")
        for y in range(100, 300, 30):  # its buttons are somewhere on the right edge
            self.browser.tap(self.browser.at(600, y))
            self.browser.wait_for_steps(3)
        self.assertGreater(self.browser.end()["throws"], 0)

    def test_an_iframe_knows_the_size_of_a_finger_at_once(self) -> None:
        (self.folder / "echo.html").write_bytes(ECHO.read_bytes())
        (self.folder / "index.html").write_text(
            '<meta name="viewport" content="width=device-width">'
            '<iframe src="echo.html#--device" width="320" height="200"></iframe>')
        self.browser.resize(390, 664, 3, phone=True)
        self.browser.load(self.serve())
        self.assertEqual(self.browser.wait("frames[0].printed[0]"), "device 2.0 touch")
