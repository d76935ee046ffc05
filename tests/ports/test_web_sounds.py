"""A page carries the codecs that its data needs, and they work."""

import unittest

from chromium import Chromium
from native import BUILD

WEB = BUILD / "web"

# Words that only each codec holds
CODECS = {"wav": b"the WAV file is cut short", "ogg": b"the Vorbis headers are damaged",
          "flac": b"the FLAC file is cut short", "mp3": b"the MP3 file is cut short",
          "module": b"Protracker"}


def codecs_in(page: str) -> set[str]:
    program = (WEB / f"{page}.wasm").read_bytes()
    return {name for name, words in CODECS.items() if words in program}


class WebSounds(unittest.TestCase):
    def test_pages_carry_only_the_codecs_of_their_data(self) -> None:
        self.assertEqual(codecs_in("echo"), {"wav"})
        self.assertEqual(codecs_in("bunnies"), {"wav", "ogg"})
        self.assertEqual(codecs_in("sounds"), set(CODECS))

    def test_every_format_plays(self) -> None:
        browser = Chromium()
        self.addCleanup(browser.close)
        report = browser.run(WEB / "sounds.html", [])
        self.assertEqual([name for name, right in report.items() if not right], [])
