"""Draws docs/images/observations.png. It needs the Diorama wheel, Gymnasium and Pillow."""
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import numpy.typing as npt
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
KINDS = ("rgb", "depth", "class", "instance")


def row(task: str, seed: int, **options: Any) -> npt.NDArray[np.uint8]:
    env = gymnasium.make(f"diorama:diorama/{task}-v0", size=(200, 150), obs=KINDS, **options)
    seen, _ = env.reset(seed=seed)
    colors = np.random.default_rng(5).integers(50, 256, (4096, 3))
    colors[0] = 0
    nearness = np.repeat(255 / (1 + seen["depth"][..., None] / 4), 3, axis=2)
    pictures = [seen["rgb"], nearness, colors[seen["class"]], colors[seen["instance"]]]
    return np.hstack([np.pad(p, ((2, 2), (2, 2), (0, 0))) for p in pictures]).astype(np.uint8)


if __name__ == "__main__":
    rows = [
        row("Maze", 156, maze_size=7),
        row("Collect", 15),
        row("Level", 0, level=ROOT / "levels/keep"),
    ]
    Image.fromarray(np.vstack(rows)).save(ROOT / "docs/images/observations.png", optimize=True)
