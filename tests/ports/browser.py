"""A browser, with a game's page in it and a player's hands on it."""

import base64
import io
import json
import time
from abc import ABC, abstractmethod
from functools import partial
from pathlib import Path
from typing import Any, Callable, TypeVar

from PIL import Image

T = TypeVar("T")
Point = tuple[float, float]

PATIENCE = 90  # seconds: only a failing test waits this long

# Keeps a program away from the desktop of whoever runs the tests.
APART = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
         "WAYLAND_DISPLAY": ""}

# Runs before the page's own scripts. It keeps what the game prints.
WITNESS = """
window.printed = [];
window.errors = [];
window.Module = {print: (line) => printed.push(line)};
addEventListener('error', (event) => errors.push(event.message));
addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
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


def with_files(files: list[Path]) -> str:
    """A setup that puts the files in a program's working folder."""
    contents = {file.name: base64.b64encode(file.read_bytes()).decode() for file in files}
    return f"""Module.preRun = Object.entries({json.dumps(contents)}).map(([name, text]) => () =>
        FS.writeFile(name, Uint8Array.from(atob(text), (c) => c.charCodeAt(0))));"""


class ScriptError(Exception):
    pass


class Browser(ABC):
    """It is headless unless `environment` names a DISPLAY, and mute unless a PULSE_SERVER."""

    @abstractmethod
    def __init__(self, **environment: str) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def ask(self, expression: str) -> Any:
        """The value of some JavaScript, once it is settled."""

    def wait(self, expression: str) -> Any:
        return until(partial(self.ask, expression), expression)

    # ---- Tabs

    tab: str

    @abstractmethod
    def new_tab(self) -> str:
        """Opens one and switches to it."""

    @abstractmethod
    def switch_to(self, tab: str) -> None: ...

    @abstractmethod
    def close_other_tabs(self) -> None: ...

    @abstractmethod
    def resize(self, width: int, height: int, ratio: float = 1) -> None: ...

    # ---- Pages

    @abstractmethod
    def visit(self, address: str, script: str) -> None:
        """The script runs before the page's own."""

    def load(self, address: str, setup: str = "") -> None:
        self.visit("about:blank", "")  # or a change of options alone would load nothing
        self.visit(address, WITNESS + setup)

    def start(self, page: Path, *options: str, setup: str = "") -> None:
        """Opens a game from its file, and waits for its first picture."""
        self.load(f"{page.as_uri()}#{'&'.join(options)}", setup)
        self.wait("document.body.dataset.state")

    def wait_for_new_page(self) -> None:
        """Waits for the game of a page that has loaded itself again."""
        def started() -> Any:
            try:
                return self.ask("!window.printed && document.body?.dataset.state")
            except ScriptError:  # it was between pages
                return False
        until(started, "the new page")
        self.ask("window.printed = []")

    def run(self, page: Path, files: list[Path], *options: str) -> Any:
        """Runs a program with the files in its working folder, and returns the JSON it prints."""
        self.load(f"{page.as_uri()}#{'&'.join(options)}", with_files(files))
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

    def state(self) -> str:
        return str(self.ask("document.body.dataset.state"))

    def wait_for_state(self, state: str) -> None:
        self.wait(f"document.body.dataset.state === '{state}'")

    def wait_for_line(self, line: str) -> None:
        self.wait(f"printed.includes({json.dumps(line)})")

    def wait_for_steps(self, count: int) -> None:
        """Waits for frames that add up to so many steps of the game, however slowly they come."""
        self.ask(f"""(async () => {{
            let before = await new Promise(requestAnimationFrame);
            for (let steps = 0; steps <= {count};) {{
                const time = await new Promise(requestAnimationFrame);
                steps += Math.min(time - before, 250) * 60 / 1000;
                before = time;
            }}
        }})()""")

    def wait_for_guard(self) -> None:
        """A game drops presses for half a second after its screen has changed."""
        self.wait_for_steps(35)

    def box(self, id: str = "picture") -> list[float]:
        """An element's left, top, width and height on the page."""
        box = self.ask(f"document.getElementById('{id}').getBoundingClientRect().toJSON()")
        return [box[side] for side in ("left", "top", "width", "height")]

    @abstractmethod
    def screenshot(self) -> Any: ...

    # ---- Hands. Places are in CSS pixels.

    def at(self, x: float, y: float, frame: Point = (640, 360)) -> Point:
        """The place of a pixel of the game's frame."""
        left, top, width, height = self.box()
        across, down = (x + 0.5) / frame[0], (y + 0.5) / frame[1]
        if height > width:  # it is turned
            across, down = 1 - down, across
        return left + across * width, top + down * height

    @abstractmethod
    def key(self, code: str, down: bool) -> None: ...

    def press(self, *codes: str) -> None:
        """All of them together."""
        for code in codes:
            self.key(code, True)
        for code in reversed(codes):
            self.key(code, False)

    @abstractmethod
    def click(self, at: Point) -> None: ...

    @abstractmethod
    def tap(self, at: Point) -> None: ...
