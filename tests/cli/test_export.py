"""What `diorama export` writes, as Python's own readers see it. tests/ports runs the results."""

import base64
import gzip
import html
import json
import os
import random
import re
import shutil
import sys
import tarfile
import unittest
import zipfile

from program import BUILD, SOURCE, ProgramTest

GAME = "function dio.update() end\n"
OUTS = {"web": "out.html", "linux": "out.tar.gz", "windows": "out.zip"}
PROGRAMS = {"web": "game.wasm", "linux": "game", "windows": "game.exe"}


class WithStandIns(ProgramTest):
    """A copy of the program, with a few bytes in place of each runtime."""

    def setUp(self) -> None:
        super().setUp()
        (self.folder / "bin").mkdir()
        self.program = shutil.copy(self.program, self.folder / "bin/diorama")
        self.runtimes = self.folder / "share/diorama/runtimes"
        for target, program in PROGRAMS.items():
            self.write(f"share/diorama/runtimes/{target}/{program}", "the runtime")
        shutil.copy(SOURCE / "src/host/web/page.html", self.runtimes / "web")
        self.write("game/main.lua", GAME)

    def export(self, target: str, *words: str, game: str = "game",
               out: str = "") -> dict[str, bytes]:
        """The files in it, without the folder that holds them all."""
        path = self.folder / (out or OUTS[target])
        self.diorama("export", game, "--to", target, "--out", path, *words)
        if target == "linux":
            with tarfile.open(path) as tar:
                files = {each.name: file.read() for each in tar if (file := tar.extractfile(each))}
        elif target == "windows":
            with zipfile.ZipFile(path) as archive:
                files = {name: archive.read(name) for name in archive.namelist()}
        else:
            text = re.findall('id="archive"[^>]*>([^<]*)', path.read_text("utf-8"))[0]
            index, rest = gzip.decompress(base64.b64decode(text, validate=True)).split(b"\n", 1)
            files = {}
            for name, size in json.loads(index):
                files[name], rest = rest[:size], rest[size:]
            self.assertEqual((next(iter(files.values())), rest), (b"the runtime", b""))
        self.assertEqual(len({name.split("/")[0] for name in files}), 1)
        return {name.split("/", 1)[1]: data for name, data in files.items()}

    def data(self, target: str, *words: str, out: str = "") -> dict[str, bytes]:
        return {name[5:]: data for name, data in self.export(target, *words, out=out).items()
                if name.startswith("data/")}

    def refuses(self, cause: str, *words: str, game: str = "game", status: int = 1) -> None:
        before = sorted(self.folder.rglob("*"))
        self.assertIn(cause, self.diorama("export", game, *words, status=status))
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def test_every_byte_arrives(self) -> None:
        noise = random.Random(1)
        files = {"main.lua": GAME.encode(), "empty": b"", "猫/é $x'.po.txt": bytes(512),
                 "long/" * 30 + "name": b"deep", "x" * 83: b"1", "x" * 84: b"2", "x" * 85: b"3",
                 "noise.bin": noise.randbytes(100_001), "stored.mp3": noise.randbytes(70_000),
                 "text": b"again and " * 20_000}
        for name, data in files.items():
            self.write(f"game/{name}").write_bytes(data)
        for target in OUTS:
            self.assertEqual(self.data(target), files, target)

    def test_base64_ends_well_at_any_length(self) -> None:
        for size in range(3):
            self.write("game/a.png", "x" * size)
            self.assertEqual(self.data("web")["a.png"], b"x" * size)

    def test_only_the_games_own_files_go_in(self) -> None:
        kept = ["main.lua", "languages/de.po", "fonts.ini", "art/a.txt", "notes.html"]
        for name in [*kept[1:], "languages/game.pot", ".env", ".git/config", "art/.hidden",
                     "main.lua~", "game.tiled-session", "art/big.psd", "../private/key"]:
            self.write(f"game/{name}")
        links = {"same.txt": "art/a.txt", "again": "art", "art/loop": "..", "art/self": ".",
                 "out": "../private", "key": "../private/key", "secret": ".env", "git": ".git",
                 "config": ".git/config", "nowhere": "missing", "source": "art/big.psd"}
        for name, place in links.items():
            (self.folder / "game" / name).symlink_to(place)
        os.mkfifo(self.folder / "game/pipe")
        for target, out in [*OUTS.items()] * 2:  # each finds those before it, and then itself
            files = self.data(target, "--exclude=*.psd", out=f"game/{out}")
            self.assertEqual(sorted(files), sorted([*kept, "same.txt", "again/a.txt"]), target)
            if target == "linux":
                shutil.unpack_archive(self.folder / "game" / out, self.folder / "game/tried")
                self.write("game/tried/game-linux/data/main.lua", "is neither kept nor checked")

    def test_names_stay_text(self) -> None:
        title = "</title><script>alert(1)</script> &amp; @ARCHIVE@ 猫"
        name = '<b> "a:b" $(x)?'
        self.write(f"{name}/main.lua", f"dio.game{{title = '{title}'}}\n{GAME}")
        self.assertEqual(self.export("web", game=name)["diorama-export.txt"], name.encode())
        page = (self.folder / "out.html").read_text("utf-8")
        self.assertEqual(html.unescape(re.findall("<title>([^<]*)</title>", page)[0]), title)
        self.assertIn("-b- -a-b- $(x)-.exe", self.export("windows", game=name))
        self.write("data/main.lua", GAME)
        self.assertIn("game", self.export("linux", game="data/"))

    def test_a_game_with_a_problem_is_not_exported(self) -> None:
        how = "--to=web", "--out=out.html"
        self.write("out.html", "as it was")
        self.write("game/enemy.lua", "\nlocal = 1")
        self.refuses("enemy.lua:2:", *how)
        self.write("game/main.lua", "require 'absent'")
        self.refuses("main.lua:1:", *how, "--exclude=enemy.lua")
        self.refuses("main.lua is excluded", *how, "--exclude=*.lua")
        self.assertEqual((self.folder / "out.html").read_text("utf-8"), "as it was")

    def test_mistakes_are_named(self) -> None:
        self.refuses("no such folder", "--to=web", "--out=a", game="absent")
        self.refuses("main.lua", "--to=web", "--out=a", game="bin")
        self.refuses("own files", "--to=web", "--out=game/main.lua")
        self.refuses("plain file", "--to=web", "--out=bin")
        self.refuses("absent/a:", "--to=web", "--out=absent/a")
        self.refuses("web, linux or windows", "--to=mac", "--out=a", status=2)
        self.refuses("--to is missing", "--out=a", status=2)
        self.refuses("--out is missing", "--to=web", status=2)
        self.write("game/what?")
        self.refuses("Windows allows no '?'", "--to=windows", "--out=a")
        os.truncate(self.write("game/film"), 301 << 20)
        self.refuses("limit of 300 MB", "--to=web", "--out=a")
        shutil.rmtree(self.runtimes)
        self.refuses("`make web`", "--to=web", "--out=a")
        self.refuses("`make windows`", "--to=windows", "--out=a")


@unittest.skipUnless(sys.platform == "linux" and (BUILD / "runtimes/linux").exists(), "no runtime")
class OnLinux(ProgramTest):
    def test_the_archive_plays_the_authors_replay_with_its_own_libraries(self) -> None:
        self.diorama("new", "my garden", "--lang", "lua")
        expected = self.play("my garden", 1, "--record=run.replay")
        self.diorama("export", "my garden", "--to=linux", "--out=out.tar.gz")
        shutil.rmtree(self.folder / "my garden")
        self.call("tar", "-xf", "out.tar.gz")
        top = (self.folder / "my garden-linux").rename(self.folder / "moved")
        game = (top / "my garden").rename(top / "renamed")
        self.assertEqual(json.loads(self.call(game, "--headless", "--json", "--replay=run.replay")),
                         expected)
        libraries = self.call("ldd", game)
        for name in "SDL2", "lua", "png", "freetype", "vorbis", "cjson", "xmp":
            self.assertIn(f"=> {top}/lib/lib{name}", libraries)
        self.assertTrue((top / "licenses/diorama.txt").is_file())

        alone = shutil.copy(game, top / "lib")
        (top / "lib/lib").symlink_to(".")
        self.assertIn("whole archive", self.call(alone, "--headless", "--seconds=1", status=1))


if __name__ == "__main__":
    unittest.main()
