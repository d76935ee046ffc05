"""Chromium, through chromedriver and its DevTools protocol."""

import base64
import os
from typing import Any

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.chrome.service import Service

from browser import APART, PATIENCE, Browser, Point, ScriptError, decode

FLAGS = ["disable-gpu", "disable-quic", "no-first-run", "disable-sync", "disable-dev-shm-usage",
         "disable-background-networking", "disable-component-update",
         "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
MODIFIERS = {"AltLeft": 1, "ControlLeft": 2, "MetaLeft": 4, "ShiftLeft": 8}


class Chromium(Browser):
    def __init__(self, **environment: str) -> None:
        options: Any = webdriver.ChromeOptions()
        for flag in FLAGS:
            options.add_argument(f"--{flag}")
        if "DISPLAY" not in environment:
            options.add_argument("--headless")
        if "PULSE_SERVER" not in environment:
            options.add_argument("--mute-audio")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        service = Service("chromedriver", env={**os.environ, **APART, **environment})
        self.driver: Any = webdriver.Chrome(service=service, options=options)
        self.driver.set_script_timeout(PATIENCE)
        self.tab = self.driver.current_window_handle
        self.modifiers = 0

    def close(self) -> None:
        self.driver.quit()

    def send(self, command: str, **parameters: Any) -> Any:
        return self.driver.execute_cdp_cmd(command, parameters)

    def ask(self, expression: str) -> Any:
        try:
            return self.driver.execute_script(f"return {expression}")
        except WebDriverException as error:
            raise ScriptError(f"{expression}: {error.msg}") from None

    def new_tab(self) -> str:
        self.driver.switch_to.new_window("tab")
        self.tab = self.driver.current_window_handle
        return self.tab

    def switch_to(self, tab: str) -> None:
        self.driver.switch_to.window(tab)
        self.tab = tab

    def close_other_tabs(self) -> None:
        for tab in set(self.driver.window_handles) - {self.tab}:
            self.driver.switch_to.window(tab)
            self.driver.close()
        self.switch_to(self.tab)

    def resize(self, width: int, height: int, ratio: float = 1, phone: bool = False) -> None:
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=ratio, mobile=phone)
        self.send("Emulation.setTouchEmulationEnabled", enabled=phone)

    def visit(self, address: str, script: str) -> None:
        added = self.send("Page.addScriptToEvaluateOnNewDocument", source=script)
        self.driver.get(address)
        self.send("Page.removeScriptToEvaluateOnNewDocument", **added)

    def screenshot(self) -> Any:
        return decode(base64.b64decode(self.send("Page.captureScreenshot")["data"]))

    def key(self, code: str, down: bool, types: str = "") -> None:
        bit = MODIFIERS.get(code, 0)
        self.modifiers = self.modifiers | bit if down else self.modifiers & ~bit
        self.send("Input.dispatchKeyEvent", type="keyDown" if down else "keyUp", code=code,
                  key=types or code, modifiers=self.modifiers)

    def click(self, at: Point) -> None:
        for kind in "mouseMoved", "mousePressed", "mouseReleased":
            self.send("Input.dispatchMouseEvent", type=kind, x=at[0], y=at[1], clickCount=1,
                      button="none" if kind == "mouseMoved" else "left")

    def touch(self, kind: str, *fingers: Point) -> None:
        self.send("Input.dispatchTouchEvent", type=kind,
                  touchPoints=[{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)])

    def tap(self, at: Point) -> None:
        self.touch("touchStart", at)
        self.touch("touchEnd")
