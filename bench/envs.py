"""Times the Python package, on one AVX2 core unless a row says otherwise.

    python bench/envs.py [DIORAMA]

DIORAMA is a `diorama` program, such as a release's. Its `bench` then draws a textured 15x15 maze in
the same run, as a yardstick that holds on any processor.
"""
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

import gymnasium
import numpy as np

os.environ.setdefault("DIORAMA_SIMD", "avx2")
MAZE, COLLECT = "diorama:diorama/Maze-v0", "diorama:diorama/Collect-v0"
OBS = ("rgb", "depth", "class")
ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 41
Timer = Callable[[], float]  # gives the seconds that one thing took


def timer(work: Callable[[], object], count: int) -> Timer:
    """Times each of the `count` things that a call does.

    As in a training loop, each call's result is still held during the next.
    """

    def seconds_each() -> float:
        held = [work(), work()]
        start, calls = time.perf_counter(), 0
        while time.perf_counter() < start + 0.04:
            held[:] = [work()]
            calls += 1
        return (time.perf_counter() - start) / (calls * count)

    return seconds_each


def vector_step(task: str, size: tuple[int, int], count: int, threads: int = 1) -> Timer:
    envs = gymnasium.make_vec(task, num_envs=count, size=size, obs=OBS, threads=threads)
    envs.reset(seed=0)
    actions = itertools.cycle(np.random.default_rng(0).integers(0, 3, (10_000, count)))
    return timer(lambda: envs.step(next(actions)), count)


def yardstick(program: str) -> float:
    """Draws a maze from its open cells, at 64x64 with depth and ids, with the keep's textures."""
    rng, cells = np.random.default_rng(0), np.full((15, 15), "#")
    for row in range(1, 15, 2):  # each room opens to the north or the west
        for column in range(1, 15, 2):
            north = column == 1 or (row > 1 and rng.random() < 0.5)
            cells[row, column] = cells[max(row - north, 1), max(column - (not north), 1)] = "."
    with tempfile.TemporaryDirectory() as folder:
        stone = ROOT / "levels/keep/art/stone.png"
        files = {
            "map.wall.txt": ["".join(row) for row in cells],
            "map.floor.txt": ["#" * 15] * 15,
            "map.ceil.txt": ["#" * 15] * 15,
            "tile.txt": [f"1,#,{stone}"],
            "cameras.csv": [
                f"{column + 0.5},{row + 0.5},0.5,{rng.integers(24) * 15}"
                for row, column in np.argwhere(cells == ".")
            ],
        }
        for name, lines in files.items():
            Path(folder, name).write_text("\n".join(lines) + "\n")
        report = subprocess.check_output(
            [
                program,
                "bench",
                folder,
                "--cameras",
                f"{folder}/cameras.csv",
                "--repeat",
                "50",
                "--size",
                "64x64",
                "--fov",
                "90",
                "--threads",
                "1",
                "--simd",
                os.environ["DIORAMA_SIMD"],
                "--json",
            ]
        )
    return float(json.loads(report)["median_ms"]) / 1000


def main() -> None:
    single = gymnasium.make(MAZE, obs=OBS, max_steps=0, maze_size=15).unwrapped
    single.reset(seed=0)
    resets = gymnasium.make_vec(MAZE, num_envs=64, obs=OBS)
    rows: dict[str, Timer] = {}
    if len(sys.argv) > 1:
        rows["The yardstick, which only draws"] = lambda: yardstick(sys.argv[1])
    rows |= {
        "Maze, 64x64": vector_step(MAZE, (64, 64), 64),
        "Maze, 64x64, two threads": vector_step(MAZE, (64, 64), 64, 2),
        "Maze, 160x120": vector_step(MAZE, (160, 120), 64),
        "Maze, 160x120, two threads": vector_step(MAZE, (160, 120), 64, 2),
        "Maze, 320x240": vector_step(MAZE, (320, 240), 16),
        "Collect, 64x64": vector_step(COLLECT, (64, 64), 64),
        "Maze, 64x64, not vectorised": timer(lambda: single.step(1), 1),
        "A reset with a new maze, and its picture": timer(resets.reset, 64),
    }
    # The rows take turns, so that all meet the same changes in the machine's speed.
    rounds = [[row() for row in rows.values()] for _ in range(ROUNDS)]
    for name, seconds in zip(rows, np.median(rounds, axis=0)):
        print(f"| {name} | {seconds * 1e6:.1f} | {1 / seconds:,.0f} |")


if __name__ == "__main__":
    main()
