"""The native build, which the others are judged against."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")

# The winning runs
REPLAYS = [*(("bunnies", path) for path in sorted(ROOT.glob("tests/bunnies/replays/*.replay"))),
           ("rooms", ROOT / "games/rooms/walkthrough.replay")]


def run(*command: Any, **settings: Any) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, timeout=900,
                          encoding="utf-8", errors="replace", **settings)
    if done.returncode:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return str(done.stdout)


class PortTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def play_natively(self, game: str, replay: Path, *options: str) -> tuple[Any, bytes]:
        """The game's JSON, and a PNG of its last frame."""
        shot = self.folder / "native.png"
        report = run(BUILD / game, "--headless", "--json", "--replay", replay, "--shot", shot,
                     *options)
        return json.loads(report), shot.read_bytes()
