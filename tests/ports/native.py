"""The native build, which the others are judged against."""

import json
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
import wave
from pathlib import Path
from typing import Any

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
FOUNDRY = ROOT / "games/foundry"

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

    def decode_natively(self) -> Any:
        """Writes the files that decode.c reads, and returns what the native build makes of them."""
        picture = Image.open(ROOT / "levels/lab/art/rug.png").convert("RGB")
        picture.save(self.folder / "whole.jpg", progressive=True)
        for kind in "jpg", "png":
            cut = self.folder / f"cut.{kind}"
            picture.save(cut)
            cut.write_bytes(cut.read_bytes()[:400])
        # 4 x 2 pixels of two colours, run-length coded
        (self.folder / "runs.bmp").write_bytes(
            struct.pack("<2s3I3I2H6I2I", b"BM", 72, 0, 62, 40, 4, 2, 1, 8, 1, 10, 0, 0, 2, 0,
                        0x102030, 0xc08040) + bytes([4, 1, 0, 0, 1, 0, 3, 1, 0, 1]))
        with wave.open(str(self.folder / "tone.wav"), "wb") as sound:
            sound.setparams((1, 3, 22050, 0, "NONE", ""))
            sound.writeframes(bytes(range(256)) * 12)
        shutil.copy(run("fc-match", "--format=%{file}", ":fontformat=TrueType"),
                    self.folder / "face.ttf")
        results = json.loads(run(BUILD / "decode", cwd=self.folder))
        refused = [name for name, result in results.items() if isinstance(result, str)]
        self.assertEqual(refused, ["cut.jpg", "cut.png"])
        return results
