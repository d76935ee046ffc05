import copy
import importlib.util
import os
import pickle
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np

if not importlib.util.find_spec("gymnasium"):
    raise unittest.SkipTest("Gymnasium is not installed")
import gymnasium  # noqa: E402
from diorama.envs import VectorEnv  # noqa: E402
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402

TASKS: dict[str, dict[str, Any]] = {
    "diorama/Maze-v0": {"maze_size": 5},
    "diorama/Collect-v0": {},
    "diorama/Level-v0": {"level": Path(os.environ["CHECKOUT"], "levels/keep")},
}
STONE = Path(os.environ["CHECKOUT"], "levels/keep/art/stone.png").resolve()
SMALL: dict[str, Any] = {
    "size": (24, 16),
    "obs": ("rgb", "depth", "class", "instance"),
    "max_steps": 25,
}


def play(envs: Any, steps: int) -> list[Any]:
    return [
        envs.step(actions)
        for actions in np.random.default_rng(1).integers(0, 3, (steps, envs.num_envs))
    ]


def own_level(folder: str, shapes: str) -> str:
    """A corridor with a locked door at x = 4.5, a side passage, and a gallery above."""
    files = {
        "tile.txt": f"1,#,{STONE}\n2,D,{STONE},door=slide,key=gold",
        "map.wall.txt": "#########\n#...D...#\n#.#######\n#.......#\n#########",
        "map.floor.2.txt": ".........\n.######..\n.........\n.........\n.........",
        "shapes.txt": "object,1.5,1.5,player\n" + shapes,
    }
    for name, text in files.items():
        Path(folder, name).write_text(text)
    return folder


class OwnLevels(unittest.TestCase):
    def make(self, shapes: str, **options: Any) -> tuple[Any, float]:
        with tempfile.TemporaryDirectory() as folder:
            env = gymnasium.make("diorama/Level-v0", level=own_level(folder, shapes), **options)
        return env, env.reset()[1]["distance"]

    def test_every_kind_of_goal_is_reached_where_it_is(self) -> None:
        for shapes, distance, steps in [
            ("object,7.5,3.5,goal\nobject,3.6,1.5,goal", 2.1, 7),
            ("object,3.5,1.5,goal,radius=0.4", 1.6, 5),
            ("box,3.1,1,0.5,1,#,name=goal", 1.6, 5),
            (
                "prop,3.1,1.5,goal,move=west 1,start=always,wait=0,speed=9,once=1\n"
                "box,0,0,0.1,0.1,#,prop=goal,solid=0",
                1.6,
                2,
            ),
        ]:
            with self.subTest(shapes):
                env, first = self.make(shapes)
                self.assertAlmostEqual(first, distance, 4)
                ends = [env.step(0)[1:3] for _ in range(steps)]
                self.assertEqual(ends, [(0, False)] * (steps - 1) + [(1, True)])

    def test_a_key_a_door_and_a_lift_lead_to_the_goal(self) -> None:
        env, first = self.make(
            "object,2.5,3.5,key,key=gold\nobject,5.5,1.5,goal,storey=2\n"
            "box,7,1,1,1,#,height=0.05,move=up 1",
            path_distance=True,
        )
        self.assertAlmostEqual(first, 6 + 1 + 2, delta=0.7)  # to the lift, up, and back
        self.assertLess([env.step(0) for _ in range(20)][-1][4]["pose"][0], 4.5)
        for action, count in [(3, 16), (5, 8), (0, 5), (3, 6), (4, 8), (0, 40), (6, 1), (1, 12)]:
            for _ in range(count):
                info = env.step(action)[4]
        self.assertAlmostEqual(info["distance"], 2.3, delta=0.1)
        self.assertEqual([env.step(0)[1] for _ in range(8)], [0] * 7 + [1])

    def test_a_state_opens_only_in_the_same_level(self) -> None:
        goal, crate = "object,3.5,1.5,goal\n", "box,5,3,1,1,#\n"
        state = self.make(goal + crate)[0].unwrapped.get_state()
        self.assertEqual(self.make(goal + crate)[0].unwrapped.set_state(state)[1]["distance"], 2)
        for shapes in (goal.replace("3.5", "2.5") + crate, goal + crate.replace("5", "6")):
            with self.assertRaisesRegex(ValueError, "another level"):
                self.make(shapes)[0].unwrapped.set_state(state)

    def test_a_pickle_finds_its_level_from_another_folder(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            self.addCleanup(os.chdir, os.getcwd())
            os.chdir(own_level(folder, "object,3.5,1.5,goal"))
            saved = pickle.dumps(gymnasium.make("diorama/Level-v0", level="."))
            os.chdir("..")
            self.assertEqual(pickle.loads(saved).reset()[1]["distance"], 2)


class Environments(unittest.TestCase):
    def assert_same(self, first: object, second: object) -> None:
        self.assertTrue(data_equivalence(first, second, exact=True))

    def test_they_pass_the_checker(self) -> None:
        variants: list[dict[str, Any]] = [{}, SMALL, {"obs": "grey", "channels_first": True}]
        for name, options in TASKS.items():
            for more in variants:
                with self.subTest(name, **more):
                    check_env(gymnasium.make(name, **options, **more).unwrapped)

    def test_the_names_that_scripts_rely_on(self) -> None:
        envs = gymnasium.make_vec(
            "diorama/Maze-v0", num_envs=3, size=(40, 30), obs=("rgb", "depth", "class"), threads=2
        )
        self.assertIsInstance(envs, VectorEnv)
        seen, info = envs.reset(seed=0)
        self.assertIn(seen, envs.observation_space)
        self.assertEqual((seen["rgb"].shape, seen["rgb"].dtype), ((3, 30, 40, 3), np.uint8))
        self.assertEqual((info["pose"].shape, info["distance"].shape), ((3, 4), (3,)))

    def test_the_native_vector_is_gymnasiums_own_over_single_ones(self) -> None:
        for name, options in TASKS.items():
            for mode in ("NextStep", "SameStep"):
                with self.subTest(name, mode=mode):
                    native = gymnasium.make_vec(
                        name, 4, threads=2, autoreset_mode=mode, **options, **SMALL
                    )
                    plain = gymnasium.make_vec(
                        name, 4, "sync", {"autoreset_mode": mode}, **options, **SMALL
                    )
                    self.assert_same(native.reset(seed=7)[0], plain.reset(seed=7)[0])
                    for ours, theirs in zip(play(native, 60), play(plain, 60)):
                        self.assert_same(ours[:4], theirs[:4])
                        for key in ("pose", "distance"):
                            np.testing.assert_array_equal(ours[4][key], theirs[4][key])
                        self.assert_same(ours[4].get("final_obs"), theirs[4].get("final_obs"))

    def test_a_masked_reset_marks_the_copies_that_it_reset(self) -> None:
        envs, mask = gymnasium.make_vec("diorama/Maze-v0", 3), np.array([False, True, False])
        envs.reset(seed=0)
        info = envs.reset(options={"reset_mask": mask})[1]
        np.testing.assert_array_equal([info["_pose"], info["_distance"]], [mask, mask])

    def test_a_seed_or_a_state_repeats_whatever_came_before(self) -> None:
        for name, options in TASKS.items():
            with self.subTest(name):
                envs, other = (gymnasium.make_vec(name, 3, **options, **SMALL) for _ in range(2))
                envs.reset(seed=5)
                first = play(envs, 40)
                states, twin = envs.get_state(), pickle.loads(pickle.dumps(envs))
                later = play(envs, 40)
                self.assert_same(other.set_state(states)[0], first[-1][0])
                self.assert_same(play(other, 40), later)
                self.assert_same(play(twin, 40), later)
                envs.reset(seed=5)
                self.assert_same(play(envs, 40), first)

    def test_a_stored_state_still_opens(self) -> None:
        """maze.state is the get_state() of `lived`, from an earlier build."""
        lived, stored = (gymnasium.make("diorama/Maze-v0", maze_size=5).unwrapped for _ in range(2))
        lived.reset(seed=11)
        for action in (0, 1, 0):
            lived.step(action)
        stored.set_state(Path(os.environ["CHECKOUT"], "tests/python/maze.state").read_bytes())
        self.assert_same(stored.step(0), lived.step(0))
        self.assert_same(stored.reset(), lived.reset())

    def test_frame_skip_holds_each_action(self) -> None:
        slow, fast = (gymnasium.make("diorama/Collect-v0", frame_skip=skip) for skip in (1, 3))
        self.assertEqual(fast.metadata["render_fps"], 10 / 3)
        slow.reset(seed=2)
        fast.reset(seed=2)
        for action in [0, 1, 0, 0, 2, 4] * 10:
            steps, step = [slow.step(action) for _ in range(3)], fast.step(action)
            self.assert_same((steps[-1][0], sum(each[1] for each in steps)), step[:2])

    def test_mistakes_are_named_and_change_nothing(self) -> None:
        env = gymnasium.make("diorama/Maze-v0").unwrapped
        env.reset(seed=1)
        state, twin = env.get_state(), copy.deepcopy(env)
        mistakes: list[tuple[Any, str]] = [
            (lambda: env.step(6), "0 to 5"),
            (lambda: env.step(-1), "0 to 5"),
            (lambda: gymnasium.make("diorama/Maze-v0", frameskip=2), "mean 'frame_skip'"),
            (lambda: env.step(0.5), "whole"),
            (lambda: gymnasium.make_vec("diorama/Maze-v0").reset(options={"mask": [1]}), "reset_"),
            (lambda: env.step([0, 1]), "shape"),
            (lambda: env.set_state(state[:-1]), "damaged"),
            (
                lambda: env.set_state(gymnasium.make("diorama/Collect-v0").unwrapped.get_state()),
                "another task",
            ),
            (lambda: gymnasium.make("diorama/Maze-v0", maze_size=8), "odd"),
            (lambda: gymnasium.make("diorama/Level-v0"), "level="),
            (
                lambda: gymnasium.make(
                    "diorama/Level-v0", goal="grail", **TASKS["diorama/Level-v0"]
                ),
                "grail",
            ),
        ]
        for call, words in mistakes:
            with self.subTest(words), self.assertRaisesRegex((TypeError, ValueError), words):
                call()
        self.assert_same(env.step(0), twin.step(0))

    def test_copies_without_a_seed_differ_from_run_to_run(self) -> None:
        mask = {"reset_mask": [True] + [False] * 7}
        first, second = (
            gymnasium.make_vec("diorama/Maze-v0", 8).reset(options=mask)[1]["pose"][1:]
            for _ in range(2)
        )
        self.assertFalse(np.array_equal(first, second))

    def test_forked_workers(self) -> None:
        envs = gymnasium.make_vec("diorama/Maze-v0", 2, "async", {"context": "fork"})
        self.assert_same(
            envs.reset(seed=3)[0], gymnasium.make_vec("diorama/Maze-v0", 2).reset(seed=3)[0]
        )
        envs.close()
