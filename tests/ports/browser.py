"""Headless Chromium, with a game's page in it and a player's hands on it."""

import base64
import io
import json
import os
import time
from functools import partial
from pathlib import Path
from typing import Any, Callable, TypeVar

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

T = TypeVar("T")
Point = tuple[float, float]

PATIENCE = 90  # seconds: only a failing test waits this long

# Runs before the page's own scripts. It keeps what the game prints, and listens to what it plays.
WITNESS = """
window.printed = [];
window.errors = [];
window.Module = {print: (line) => printed.push(line)};
addEventListener('error', (event) => errors.push(event.message));
addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode)
        connect.call(this, window.ear = window.ear || new AnalyserNode(this.context));
    return connect.call(this, to);
};
window.listen = () => {
    const samples = new Float32Array(2048);
    if (window.ear)
        ear.getFloatTimeDomainData(samples);
    return Math.max(...samples.map(Math.abs));
};
"""


def until(condition: Callable[[], T], what: str) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.03)
    return result


def decode(png: bytes) -> Any:
    return Image.open(io.BytesIO(png)).convert("RGB")


class Browser:
    def __init__(self) -> None:
        options: Any = webdriver.ChromeOptions()
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                     "disable-background-networking", "disable-component-update",
                     "disable-dev-shm-usage", "mute-audio"):
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        self.driver: Any = webdriver.Chrome(service=Service("chromedriver"), options=options)
        self.driver.set_script_timeout(PATIENCE)

    def close(self) -> None:
        self.driver.quit()

    def send(self, command: str, **parameters: Any) -> Any:
        return self.driver.execute_cdp_cmd(command, parameters)

    def ask(self, expression: str) -> Any:
        return self.driver.execute_script(f"return {expression}")

    def wait(self, expression: str) -> Any:
        return until(partial(self.ask, expression), expression)

    # ---- Pages

    def resize(self, width: int, height: int, ratio: float = 1) -> None:
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=ratio, mobile=False)

    def load(self, address: str, setup: str = "") -> None:
        self.driver.get("about:blank")
        script = self.send("Page.addScriptToEvaluateOnNewDocument", source=WITNESS + setup)
        self.driver.get(address)
        self.send("Page.removeScriptToEvaluateOnNewDocument", **script)

    def start(self, page: Path, *options: str, setup: str = "") -> None:
        """Opens a game from its file, and waits for its first picture."""
        self.load(f"{page.as_uri()}#{'&'.join(options)}", setup)
        self.wait("document.body.dataset.state")

    def run(self, page: Path, files: list[Path], *options: str) -> Any:
        """Runs a program with the files in its working folder, and returns the JSON it prints."""
        contents = {file.name: base64.b64encode(file.read_bytes()).decode() for file in files}
        self.load(f"{page.as_uri()}#{'&'.join(options)}", f"""
            Module.preRun = Object.entries({json.dumps(contents)}).map(([name, text]) => () =>
                FS.writeFile(name, Uint8Array.from(atob(text), (c) => c.charCodeAt(0))));""")
        return self.report()

    def report(self) -> Any:
        return json.loads(self.wait("printed.find((line) => line.startsWith('{'))"))

    def end(self) -> Any:
        """Quits a game that was started with --json, and returns that."""
        self.ask("Module.end()")
        return self.report()

    def read(self, path: str) -> bytes:
        return bytes(self.ask(f"Array.from(FS.readFile('{path}'))"))

    # ---- Watching

    def wait_for_state(self, state: str) -> None:
        self.wait(f"document.body.dataset.state === '{state}'")

    def wait_for_line(self, line: str) -> None:
        self.wait(f"printed.includes({json.dumps(line)})")

    def wait_for_steps(self, count: int) -> None:
        """Each of these frames is long enough for the game to take a step at least."""
        self.ask(f"""(async () => {{
            for (let i = 0; i <= {count}; i++) {{
                await new Promise((done) => setTimeout(done, 17));
                await new Promise(requestAnimationFrame);
            }}
        }})()""")

    def screenshot(self) -> Any:
        return decode(base64.b64decode(self.send("Page.captureScreenshot")["data"]))

    # ---- Hands. Places are in CSS pixels.

    def key(self, code: str, kind: str, key: str = "") -> None:
        self.send("Input.dispatchKeyEvent", type=kind, code=code, key=key or code)

    def press(self, code: str, key: str = "") -> None:
        self.key(code, "keyDown", key)
        self.key(code, "keyUp", key)

    def mouse(self, kind: str, at: Point) -> None:
        self.send("Input.dispatchMouseEvent", type=kind, x=at[0], y=at[1], clickCount=1,
                  button="none" if kind == "mouseMoved" else "left")

    def click(self, at: Point) -> None:
        for kind in "mouseMoved", "mousePressed", "mouseReleased":
            self.mouse(kind, at)

    def touch(self, kind: str, *fingers: Point) -> None:
        self.send("Input.dispatchTouchEvent", type=kind,
                  touchPoints=[{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)])

    def tap(self, at: Point) -> None:
        self.touch("touchStart", at)
        self.touch("touchEnd")
