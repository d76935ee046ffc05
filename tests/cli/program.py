"""Runs `diorama` as a user would, in a folder that is the test's own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[2]
BUILD = SOURCE / os.environ.get("BUILD", "build")


class ProgramTest(unittest.TestCase):
    program = BUILD / "diorama"

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def write(self, name: str, text: str = "") -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    def call(self, *words: Any, status: int = 0) -> str:
        """What it prints: on standard error, if it is to fail."""
        done = subprocess.run([str(word) for word in words], cwd=self.folder, capture_output=True,
                              encoding="utf-8", timeout=120)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr if status else done.stdout

    def diorama(self, *words: Any, status: int = 0) -> str:
        return self.call(self.program, *words, status=status)

    def play(self, game: str, seconds: int, *options: str) -> Any:
        return json.loads(self.diorama("run", game, "--headless", "--json", "--seconds", seconds,
                                       "--shot", "shot.png", *options))
