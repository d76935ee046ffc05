"""Firefox, through WebDriver BiDi, which it speaks with no driver."""

import base64
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import websocket

from browser import APART, PATIENCE, Browser, Point, ScriptError, decode, until

# It looks up no name, and all that would call home is off.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.region.update.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "browser.startup.page": 0,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "dom.w3c_touch_events.enabled": 1,
}

# WebDriver's names for keys. A letter's is itself.
KEYS = {"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "ControlLeft": "\ue009",
        "Escape": "\ue00c", "Space": " ", "End": "\ue010", "ArrowUp": "\ue013",
        "ArrowDown": "\ue015", "Numpad5": "\ue01f",
        **{f"F{number}": chr(0xe030 + number) for number in range(1, 13)}}


class Firefox(Browser):
    def __init__(self, **environment: str) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        folder = Path(self.profile.name)
        volume = {} if "PULSE_SERVER" in environment else {"media.volume_scale": "0.0"}
        (folder / "user.js").write_text("".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in {**PREFERENCES, **volume}.items()))
        self.process = subprocess.Popen(
            ["firefox-esr", "--no-remote", "--profile", str(folder), "--remote-debugging-port=0",
             *([] if "DISPLAY" in environment else ["--headless"]), "about:blank"],
            env={**os.environ, **APART, **environment, "HOME": str(folder),
                 "MOZ_CRASHREPORTER_DISABLE": "1", "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            self.connect(folder / "WebDriverBiDiServer.json")
        except BaseException:
            self.close()
            raise

    def connect(self, note: Path) -> None:
        port = json.loads(until(lambda: note.exists() and note.read_text() or "",
                                "Firefox to start"))["ws_port"]
        self.socket = websocket.create_connection(f"ws://127.0.0.1:{port}/session", PATIENCE,
                                                  suppress_origin=True, http_no_proxy=["*"])
        self.sent = 0
        self.send("session.new", capabilities={})
        self.tab = self.tabs()[0]

    def close(self) -> None:
        if hasattr(self, "socket"):
            self.socket.shutdown()
        self.process.terminate()
        self.process.wait()
        self.profile.cleanup()

    def send(self, method: str, **parameters: Any) -> Any:
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": parameters}))
        while (reply := json.loads(self.socket.recv())).get("id") != self.sent:
            pass
        if reply["type"] == "error":
            raise ScriptError(f"{method}: {reply['error']}: {reply['message']}")
        return reply["result"]

    def ask(self, expression: str) -> Any:
        reply = self.send("script.evaluate", target={"context": self.tab}, awaitPromise=True,
                          expression=f"(async () => JSON.stringify([await ({expression})]))()")
        if reply["type"] == "exception":
            raise ScriptError(f"{expression}: {reply['exceptionDetails']['text']}")
        return json.loads(reply["result"]["value"])[0]

    def tabs(self) -> list[str]:
        return [tab["context"] for tab in self.send("browsingContext.getTree")["contexts"]]

    def new_tab(self) -> str:
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        return self.tab

    def switch_to(self, tab: str) -> None:
        self.send("browsingContext.activate", context=tab)
        self.tab = tab

    def close_other_tabs(self) -> None:
        for tab in set(self.tabs()) - {self.tab}:
            self.send("browsingContext.close", context=tab)

    def resize(self, width: int, height: int, ratio: float = 1) -> None:
        self.send("browsingContext.setViewport", context=self.tab, devicePixelRatio=ratio,
                  viewport={"width": width, "height": height})

    def visit(self, address: str, script: str) -> None:
        added = self.send("script.addPreloadScript", contexts=[self.tab],
                          functionDeclaration=f"() => {{ {script} }}")
        self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")
        self.send("script.removePreloadScript", **added)

    def screenshot(self) -> Any:
        reply = self.send("browsingContext.captureScreenshot", context=self.tab)
        return decode(base64.b64decode(reply["data"]))

    def act(self, **source: Any) -> None:
        self.send("input.performActions", context=self.tab, actions=[source])

    def key(self, code: str, down: bool) -> None:
        value = KEYS.get(code) or code.removeprefix("Key").lower()
        self.act(type="key", id="keys",
                 actions=[{"type": "keyDown" if down else "keyUp", "value": value}])

    def point(self, kind: str, at: Point) -> None:
        self.act(type="pointer", id=kind, parameters={"pointerType": kind},
                 actions=[{"type": "pointerMove", "x": round(at[0]), "y": round(at[1])},
                          {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])

    def click(self, at: Point) -> None:
        self.point("mouse", at)

    def tap(self, at: Point) -> None:
        self.point("touch", at)
