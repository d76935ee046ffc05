"""The Arm build under qemu and the Windows build under Wine give the same bits as the native."""

import json
import os
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Callable

from browser import decode
from native import BUILD, REPLAYS, ROOT, PortTest, run

Runner = Callable[..., str]


class CrossTest(PortTest):
    def check_frames(self, other: Runner, *options: str) -> None:
        for level in "levels/keep", "levels/lab", "starters/first/data/garden.tmx":
            for view in "first", "room":
                def files(runner: Runner, name: str, *more: str) -> list[Any]:
                    out, depth, ids = (self.folder / f"{name}{end}"
                                       for end in (".png", ".pfm", "-ids.png"))
                    runner("diorama", "render", ROOT / level, "--view", view, "--size",
                           "333x217", "--out", out, "--depth", depth, "--ids", ids, *more)
                    return [decode(out.read_bytes()), decode(ids.read_bytes()), depth.read_bytes()]

                expected = files(lambda program, *words: run(BUILD / program, *words), "native")
                self.assertTrue(files(other, "other", *options) == expected, (level, view))

    def check_decoding(self, other: Runner) -> None:
        expected = self.decode_natively()
        self.assertEqual(json.loads(other("decode", cwd=self.folder)), expected)

    def check_sounds(self, other: Runner) -> None:
        report = json.loads(other("sounds"))
        self.assertEqual([name for name, right in report.items() if not right], [])

    def check_replays(self, other: Runner) -> None:
        for game, replay in REPLAYS:
            report, frame = self.play_natively(game, replay)
            shot = self.folder / "other.png"
            printed = other(game, "--headless", "--json", "--replay", replay, "--shot", shot)
            self.assertEqual(json.loads(printed), report)
            self.assertTrue(decode(shot.read_bytes()) == decode(frame), replay)
            states = self.folder / "native.state", self.folder / "other.state"
            self.play_natively(game, replay, "--seconds=9", f"--save-state={states[0]}")
            other(game, "--headless", "--replay", replay, "--seconds=9", "--save-state", states[1])
            self.assertTrue(states[0].read_bytes() == states[1].read_bytes(), replay)


def qemu(program: str, *words: Any, **settings: Any) -> str:
    return run("qemu-aarch64", BUILD / "arm" / program, *words, **settings)


class Arm(CrossTest):
    def test_frames_are_the_same(self) -> None:
        self.check_frames(qemu)

    def test_replays_end_the_same(self) -> None:
        self.check_replays(qemu)

    def test_files_decode_the_same(self) -> None:
        self.check_decoding(qemu)

    def test_every_format_of_sound_plays(self) -> None:
        self.check_sounds(qemu)


class Windows(CrossTest):
    environment: dict[str, str]
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.prefix = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.prefix, ignore_errors=True)
        # The overrides keep Wine from offering downloads, and from adding to the desktop's menus.
        cls.environment = {**os.environ, "WINEPREFIX": str(cls.prefix), "WINEDEBUG": "-all",
                           "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
                           "LC_ALL": "C.UTF-8", "DISPLAY": ""}
        cls.addClassCleanup(cls.quietly, "wineserver", "--kill")
        cls.quietly("wineserver", "--persistent")
        cls.quietly("wine", "wineboot", "--init")

    @classmethod
    def quietly(cls, *command: str) -> None:
        """Wine's servers would hold a pipe open for as long as they run."""
        subprocess.run(command, env=cls.environment, stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL, timeout=900, check=True)

    def wine(self, program: str, *words: Any, **settings: Any) -> str:
        return run("wine", BUILD / "windows" / f"{program}.exe", *words, env=self.environment,
                   **settings)

    def test_frames_are_the_same(self) -> None:
        self.check_frames(self.wine)
        self.check_frames(self.wine, "--simd=base")

    def test_replays_end_the_same(self) -> None:
        self.check_replays(self.wine)

    def test_files_decode_the_same(self) -> None:
        self.check_decoding(self.wine)

    def test_every_format_of_sound_plays(self) -> None:
        self.check_sounds(self.wine)

    def test_paths_are_utf8_and_may_have_backslashes(self) -> None:
        level = shutil.copytree(ROOT / "levels/lab", self.folder / "猫 Łódź 🐇")
        (level / "art/rug.png").rename(level / "art/ковёр.png")
        for table in "tile.txt", "obj.txt":
            text = (level / table).read_text(encoding="utf-8")
            (level / table).write_text(text.replace("rug.png", "ковёр.png"), encoding="utf-8")
        drive_path = "Z:" + str(level).replace("/", "\\")
        self.wine("diorama", "render", drive_path, "--size=64x64", f"--out={drive_path}\\絵.png")
        self.assertEqual(decode((level / "絵.png").read_bytes()).size, (64, 64))

        # Saving replaces a file that is there.
        for seconds in "1", "2":
            self.wine("rooms", "--headless", "--seconds", seconds, "--record", level / "é.replay")
        self.assertEqual(self.play_natively("rooms", level / "é.replay")[0]["seconds"], 2)

    def test_its_package_makes_runs_and_exports_a_game(self) -> None:
        run("cpack", "--config", BUILD / "windows/CPackConfig.cmake", "-B", self.folder)
        shutil.unpack_archive(next(self.folder.glob("*.zip")), self.folder / "unpacked")
        diorama = next(self.folder.glob("unpacked/*/bin/diorama.exe"))

        def wine(*words: Any) -> str:
            return run("wine", *words, env=self.environment, cwd=self.folder)

        wine(diorama, "new", "games\\猫 garden", "--lang", "lua")
        game = self.folder / "games/猫 garden"
        with open(game / "main.lua", "a", encoding="utf-8") as main:
            main.write((ROOT / "tests/ports/chaos.lua").read_text("utf-8"))
        how = "--headless", "--json", "--seconds=2"
        expected = json.loads(run(BUILD / "diorama", "run", game, *how))
        self.assertEqual(json.loads(wine(diorama, "run", "games\\猫 garden\\", *how)), expected)

        for target, out in ("web", "a.html"), ("linux", "a.tar.gz"), ("windows", "a.zip"):
            wine(diorama, "export", "games\\猫 garden", "--to", target, "--out", out)
        self.assertLess((self.folder / "a.html").stat().st_size, 4e6)
        for archive in "a.tar.gz", "a.zip":
            shutil.unpack_archive(self.folder / archive, self.folder)
        self.assertEqual(json.loads(run(self.folder / "猫 garden-linux/猫 garden", *how)), expected)
        program = self.folder / "猫 garden-windows/猫 garden.exe"
        self.assertEqual(json.loads(wine(program, *how)), expected)

        image = program.read_bytes()  # PE's field Subsystem is 2 for a program with no console
        header = struct.unpack_from("<I", image, 0x3c)[0]
        self.assertEqual(struct.unpack_from("<H", image, header + 92), (2,))
