"""What the tests of pages share. None of them depends on how fast the machine is."""

import atexit
import functools
import http.server
import threading
from typing import Any

from browser import Browser
from chromium import Chromium
from native import BUILD, PortTest

WEB = BUILD / "web"
BUNNIES, ROOMS, ECHO = (WEB / f"{name}.html" for name in ("bunnies", "rooms", "echo"))
ECHO_FRAME = (160, 100)
NOTICE = "document.getElementById('notice').textContent"


@functools.cache
def headless(kind: type[Browser]) -> Browser:
    """One for all tests, as starting it takes longer than most of them."""
    browser = kind()
    atexit.register(browser.close)
    return browser


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class WebTest(PortTest):
    kind: type[Browser] = Chromium
    browser: Browser

    def setUp(self) -> None:
        super().setUp()
        self.browser = headless(self.kind)
        self.browser.resize(640, 360)

    def tearDown(self) -> None:
        errors = self.browser.ask("window.errors")
        self.browser.close_other_tabs()
        self.browser.load(f"{ECHO.as_uri()}#--help")
        # Chromium may lose what is stored before the load
        self.browser.ask("localStorage.clear(), sessionStorage.clear()")
        self.assertFalse(errors)

    def serve(self) -> str:
        """The address of the test's folder, on this machine."""
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(QuietFiles, directory=str(self.folder)))
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    def press_until(self, code: str, state: str) -> None:
        """Goes through however many screens lie on the way."""
        for _ in range(8):
            self.browser.press(code)
            self.browser.wait_for_guard()
            if self.browser.state() == state:
                return
        self.fail(f"{code} led to {self.browser.state()}, not {state}")
