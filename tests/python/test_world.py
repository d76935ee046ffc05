import copy
import importlib.util
import json
import os
import pickle
import random
import re
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from typing import Any

import diorama
import numpy as np
from PIL import Image

KEEP = Path(os.environ["CHECKOUT"], "levels/keep")
ALL = ("rgb", "grey", "depth", "class", "instance")
EAST = (1.5, 1.5, 0.5, 0)


def corridor() -> tuple[diorama.World, diorama.Thing, diorama.Thing]:
    world = diorama.World(6, 3)
    wall, floor = world.add_tile((200, 100, 50)), world.add_tile("#0000ff", label="carpet")
    world.set_cells(
        "wall",
        """
        ######
        #....#
        ######""",
        {"#": wall},
    )
    world.set_cells("floor", np.ones((3, 6), int), {1: floor})
    return world, wall, floor


class Drawing(unittest.TestCase):
    def test_each_array_holds_what_the_geometry_says(self) -> None:
        world, wall, floor = corridor()
        crate = world.add_box((3, 1.6, 0), (0.5, 0.4, 0.7), (1, 2, 3), label="crate")
        seen = world.draw(EAST, (66, 50), ALL, fov=90)
        self.assertEqual(
            world.classes, ["nothing", "wall", "floor", "ceiling", "sprite", "carpet", "crate"]
        )
        # With a fov of 90 the focal length is 33 pixels.
        for (y, x), expected in {
            (24, 32): ([200, 100, 50], [124], 3.5, 1, wall.instance),
            (49, 32): ([0, 0, 255], [29], 0.5 * 33 / 24.5, 5, floor.instance),
            (28, 39): ([1, 2, 3], [2], 1.5, 6, crate.instance),
            (0, 32): ([0, 0, 0], [0], np.inf, 0, 0),
        }.items():
            for kind, value in zip(ALL, expected):
                np.testing.assert_allclose(seen[kind][y, x], np.array(value), 1e-3, err_msg=kind)
        self.assertEqual([thing.instance for thing in world.things()], [1, 2, 3])
        self.assertEqual(world.draw(EAST, obs="depth", max_depth=2)["depth"].max(), 2)

    def test_max_depth_holds_in_a_closed_room_and_under_the_sky(self) -> None:
        world, wall, _ = corridor()
        cameras = [(1.5, 1.5, 0.5, angle) for angle in range(0, 360, 45)]
        for roofed in (False, True):
            world.set_cells("ceiling", np.full((3, 6), int(roofed)), {1: wall})
            depth = world.draw(cameras, obs="depth")["depth"]
            self.assertEqual(np.isfinite(depth).all(), roofed)
            for limit in (0.25, 1, 3.25, 4, 50):
                limited = world.draw(cameras, obs="depth", max_depth=limit)["depth"]
                np.testing.assert_array_equal(limited, np.minimum(depth, limit))

    def test_layouts_batches_and_threads_agree(self) -> None:
        world = diorama.load(KEEP)
        poses = np.array([world.start] * 5) + np.arange(5)[:, None] * [0, 0, 0, 72]
        last = world.draw(poses, (37, 23), ALL)
        first = world.draw(poses, (37, 23), ALL, channels_first=True, threads=3)
        for kind in ALL:
            moved = np.moveaxis(first[kind], 1, -1) if first[kind].ndim == 4 else first[kind]
            np.testing.assert_array_equal(moved, last[kind])
            np.testing.assert_array_equal(world.draw(poses[3], (37, 23), kind)[kind], last[kind][3])
        self.assertEqual(world.draw(np.zeros((0, 4)))["rgb"].shape, (0, 120, 160, 3))

    def test_a_large_arrays_memory_is_used_again_only_once_nothing_refers_to_it(self) -> None:
        world = diorama.load(KEEP)

        def draw(world: diorama.World, angle: float) -> Any:
            return world.draw((*world.start[:3], angle), (160, 120), "depth")["depth"]

        holders: list[Any] = [lambda a: a, lambda a: a[60:].T, lambda a: a.view("i4"), memoryview]
        held = [hold(draw(world, 40 * i)) for i, hold in enumerate(holders * 2)]
        copies = [np.array(each) for each in held]
        places = {draw(world, angle).ctypes.data for angle in range(5, 360, 30)}
        for each, before in zip(held, copies):
            np.testing.assert_array_equal(each, before)
        self.assertEqual(len(places), 1)
        del world
        np.testing.assert_array_equal(held[-1], copies[-1])

    def test_a_level_is_as_the_command_line_draws_it(self) -> None:
        world = diorama.load(KEEP)
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(
                [
                    os.environ["CLI"],
                    "render",
                    KEEP,
                    "--size",
                    "96x64",
                    "--out",
                    f"{folder}/frame.png",
                ],
                check=True,
            )
            expected = np.array(Image.open(f"{folder}/frame.png").convert("RGB"))
        np.testing.assert_array_equal(world.draw(world.start, (96, 64))["rgb"], expected)

    def test_instances_stay_small_and_stable(self) -> None:
        world, _, _ = corridor()
        for number in range(3, 9):
            ghost = world.add_sprite((3, 1.5, 0), np.full((64, 64), 9, np.uint8))
            self.assertEqual(world.draw(EAST, obs="instance")["instance"][60, 80], number)
            twin = copy.deepcopy(world)
            ghost.remove()
        self.assertEqual(twin.draw(EAST, obs="class")["class"][60, 80], 4)
        with self.assertRaisesRegex(diorama.Error, "removed"):
            ghost.position = (0, 0, 0)

    def test_things_move_and_change(self) -> None:
        world, wall, _ = corridor()
        crate = world.add_box((3, 1, 0), (1, 1, 1))
        crate.position = (2.25, 1, 0)
        crate.set(tint="#ff0000")
        seen = world.draw(EAST, obs=ALL)
        self.assertEqual((seen["depth"][60, 80], list(seen["rgb"][60, 80])), (0.75, [255, 0, 0]))
        crate.hidden = True
        wall.set(texture=np.array([[[0, 200, 0]]], np.uint8))
        world.set(ambient=(0, 51, 0))
        np.testing.assert_allclose(world.draw(EAST)["rgb"][60, 80], [0, 40, 0], atol=1)


class Mistakes(unittest.TestCase):
    def test_each_is_named(self) -> None:
        world, wall, _ = corridor()
        floats: Any = np.zeros((4, 4, 3))
        mistakes: list[tuple[Any, type[Exception], str]] = [
            (lambda: diorama.load("no/such"), FileNotFoundError, "no/such"),
            (lambda: world.add_tile("red"), FileNotFoundError, "#rrggbb"),
            (lambda: world.add_tile(Image.new("I;16", (2, 2), 30000)), TypeError, "uint16"),
            (lambda: world.draw(EAST, width=30), ValueError, "use one of"),
            (lambda: diorama.World(5000, 1), ValueError, "4096"),
            (lambda: diorama.World(2**32 + 4, 4), ValueError, "columns"),
            (lambda: world.draw([1, 2, 3]), ValueError, "N x 4"),
            (lambda: world.draw([EAST, (0, np.nan, 0, 0)]), ValueError, "pose 1"),
            (lambda: world.draw(EAST, obs=("rgb", "gray")), ValueError, "'grey'"),
            (lambda: world.draw(EAST, size=(0, 4)), ValueError, "size"),
            (lambda: world.draw(EAST, fov=0), ValueError, "field of view"),
            (lambda: world.add_tile(floats), TypeError, "float64"),
            (lambda: world.add_tile(heigth=2), ValueError, "'height'"),
            (lambda: world.add_tile(door={"motion": "swings"}), ValueError, "'swing'"),
            (lambda: wall.set(height=-1), ValueError, "heights"),
            (lambda: world.set_cells("wall", "#?", {"#": wall}), ValueError, "'?'"),
            (lambda: world.set_cells("wall", "#", {"#": corridor()[1]}), TypeError, "this world"),
            (lambda: pickle.dumps(world), TypeError, "pickled"),
        ]
        for call, kind, words in mistakes:
            with self.subTest(words), self.assertRaisesRegex(kind, re.escape(words)):
                call()

    def test_no_arguments_crash(self) -> None:
        world, wall, _ = corridor()
        crate = world.add_box((3, 1, 0), (1, 1, 1))
        api = json.loads(Path(diorama.__file__).with_name("diorama.json").read_text())
        names = [
            field["name"]
            for struct in api["structs"]
            for field in struct.get("fields", [])
            if struct["name"]
            in ("DioTile", "DioShape", "DioSprite", "DioLight", "DioCamera", "DioWorldSettings")
        ]
        odd = [
            None,
            True,
            0,
            -1,
            3,
            2**31,
            1e-30,
            1e30,
            -1e30,
            np.nan,
            "",
            "room",
            "door",
            "a\0b",
            b"x",
            (1, 2),
            (1e30, -1e30, 0),
            (1e-30, 0, 1),
            EAST,
            {"scale": (0.01, 9)},
            np.zeros((2, 2), np.uint8),
            wall,
        ]
        calls: list[Any] = [
            world.add_tile,
            wall.set,
            crate.set,
            world.set,
            lambda **fields: world.add_sprite((2, 1, 0), None, **fields),
            lambda **fields: world.add_light((2, 1, 0), **fields),
            lambda **fields: world.draw(EAST, (8, 8), ALL, **fields),
        ]
        rng, accepted = random.Random(1), 0
        for _ in range(20000):
            try:
                rng.choice(calls)(**{rng.choice(names): rng.choice(odd)})
                accepted += 1
            except (TypeError, ValueError, OSError):
                pass
        self.assertGreater(accepted, 300)
        world.draw(EAST, obs=ALL)


class Slips(unittest.TestCase):
    def test_images_of_every_mode_show_their_colours(self) -> None:
        colour = Image.new("RGB", (2, 2), (255, 0, 51))
        for texture, expected in [
            (colour.convert("P"), [255, 0, 51]),
            (Image.new("LA", (2, 2), (90, 255)), [90] * 3),
            (np.full((2, 2, 1), 70, np.uint8), [70] * 3),
        ]:
            world = diorama.World(4, 4)
            world.add_box((2, 1, 0), (1, 1, 1), texture)
            self.assertEqual(world.draw(EAST)["rgb"][60, 80].tolist(), expected)

    def test_a_label_can_be_set_a_door_takes_a_switch_and_depth_may_be_endless(self) -> None:
        world = diorama.World(4, 3)
        door = world.add_tile("#ffffff", form="door", span="north_south")
        world.set_cells("wall", "..D", {"D": door}, at=(0, 1))
        door.set(label="gate", height=2)
        for opened, label, depth in [(False, "gate", 1), (True, "nothing", np.inf)]:
            world.set_door(2, 1, opened)
            seen = world.draw(EAST, obs=("class", "depth"), max_depth=np.inf)
            self.assertEqual(world.classes[seen["class"][60, 80]], label)
            self.assertAlmostEqual(seen["depth"][60, 80], depth, 4)

    def test_an_old_gymnasium_is_named_only_when_it_is_needed(self) -> None:
        old = "__version__ = '0.26.3'\nvector = None\ndef register(id, entry_point, kwargs): pass"
        script = "import diorama; print(diorama.World(2, 3).size); import diorama.envs"
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "gymnasium.py").write_text(old)
            run = subprocess.run(
                [sys.executable, "-c", script], cwd=folder, capture_output=True, text=True
            )
        self.assertEqual(run.stdout, "(2, 3)\n")
        self.assertIn("Gymnasium 1.1 or later, not 0.26.3", run.stderr)

    def test_they_raise_and_leave_nothing_behind(self) -> None:
        world = diorama.World(4, 4)
        box, classes = world.add_box((2, 1, 0), (1, 1, 1)), world.classes
        self.assertRaises(AttributeError, setattr, world, "ambient", "#000000")
        self.assertRaises(AttributeError, setattr, box, "postion", (1, 1, 1))
        self.assertRaises(ValueError, world.add_box, (0, 0, 0), (-1, 1, 1), label="ghost")
        self.assertRaisesRegex(ValueError, "rows of poses", world.draw, [EAST, (1, 2, 3)])
        self.assertRaisesRegex(TypeError, "each worker", pickle.dumps, world)
        self.assertEqual(world.classes, classes)


class Manual(unittest.TestCase):
    def test_its_examples_run(self) -> None:
        page = Path(os.environ["CHECKOUT"], "docs/python.md").read_text()
        examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
        self.assertTrue(examples)
        for example in examples:
            if "gymnasium" not in example or importlib.util.find_spec("gymnasium"):
                exec(example, {})


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


class Sharing(unittest.TestCase):
    def test_a_picture_is_kept_once_and_only_while_it_is_shown(self) -> None:
        world, picture = diorama.World(4, 4), np.zeros((512, 512), np.uint8)  # 1.4 MB as a texture
        before = resident_megabytes()
        boxes = [world.add_box((2, 1, 0), (1, 1, 1), picture) for _ in range(60)]
        for shade in range(1, 61):
            picture[...] = shade
            boxes[-1].set(texture=picture)
            world.add_box((0, 3, 0), (1, 1, 1), ~picture).remove()
        self.assertLess(resident_megabytes() - before, 40)
        self.assertEqual(world.draw(EAST)["rgb"][60, 80, 0], 60)
        boxes[-1].remove()
        self.assertEqual(world.draw(EAST)["rgb"][60, 80, 0], 0)

    def test_a_forked_child_draws_while_another_thread_was_drawing(self) -> None:
        world, _, _ = corridor()
        expected, stop = world.draw([EAST] * 8, threads=2)["rgb"], threading.Event()

        def churn() -> None:
            while not stop.is_set():
                world.add_light((50, 50, 0)).remove()
                world.draw([EAST] * 8, threads=2)

        other = threading.Thread(target=churn)
        other.start()
        try:
            for _ in range(10):
                child = os.fork()
                if not child:
                    os._exit(not np.array_equal(world.draw([EAST] * 8, threads=2)["rgb"], expected))
                self.assertEqual(os.waitpid(child, 0)[1], 0)
        finally:
            stop.set()
            other.join()

    def test_the_library_needs_only_the_c_library(self) -> None:
        library = Path(diorama.__file__).with_name("engine.bin")
        needed = re.findall(
            r"NEEDED\s+(lib[a-z0-9]+)",
            subprocess.check_output(["objdump", "-p", library], text=True),
        )
        self.assertEqual(set(needed) - {"libm", "libpthread"}, {"libc"})
