"""What the room has in every age: its shell, Ida, the telephone, the tree and the sky."""
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from art.keep.things import foliage
from art.kit.canvas import Canvas, sheet
from art.kit.lettering import text
from art.kit.palette import Ramp, ramp
from art.kit.patterns import bricks, noise, relief, specks
from art.kit.solids import Model, capsule, cone, ellipsoid, moved, render, turned
from art.lab.colors import BONE, GOLD, RED, STEEL, TEAL, WOOD
from art.lab.room import framed

from .people import ida
from .stage import SIDE, Key, Sheet, Stage

LEAF = ramp("102038 1c6050 58a848 d0f080", 8)
STONE = ramp("201c38 585878 a8a0b0 f8f0e0", 9)
PHONE = 160, 150  # where it stands, in every age
TREE = 284, 284


def animated(frames: Sequence[Canvas], **keys: Key) -> Sheet:
    return Sheet(sheet([frames]), {"frame_size": f"{frames[0].width}x{frames[0].height}", **keys})


def sign(words: str, board: Ramp, ink: Ramp, tone: float = 0.2, scale: int = 1) -> Canvas:
    """Lines with / between them. The ink is light on a dark board, and dark on a light one."""
    lines = words.split("/")
    width = max(int(text(Canvas(400, 5), 200, 0, line).any(0).nonzero()[0].ptp()) for line in lines)
    c = Canvas((width + 1) * scale + 8, len(lines) * 7 * scale + 6 - scale)
    c.bevel(c.all, board, tone)
    for i, line in enumerate(lines):
        c.paint(text(c, c.width / 2, 3 + i * 7 * scale, line, scale), ink,
                0.9 if tone < 0.6 else 0.1)
    return c


def rear(width: int, height: int, color: Ramp) -> Canvas:
    """The back of a machine: a hatch with vents, a label and a flex."""
    c = framed(width, height, color, color, 0.5)
    c.bevel(c.rect(4, 5, width - 8, height - 16), STEEL, 0.62)
    c.shade(c.rect(7, 8, width - 14, height // 4) & (c.y % 3 == 0), -0.4)
    c.bevel(c.rect(7, height // 2, 10, 7), GOLD, 0.7, 0.1)
    c.paint(c.line([(width - 9, height - 20), (width - 12, height - 7), (width - 6, height)], 2),
            STEEL, 0.1)
    return c


def receiver(color: Ramp) -> Model:
    return [capsule((-5, 0, 1), (5, 0, 1), 1.3, color),
            *[ellipsoid((6 * side, 0, -0.5), (2.4, 2.4, 2), color) for side in (-1, 1)]]


def telephone(color: Ramp) -> Sheet:
    """At rest, and ringing."""
    base = [cone((0, 0, 0), 7, 6.5, 3.6, color), ellipsoid((0, 4.4, 3.4), (3, 1.2, 2.8), BONE),
            ellipsoid((0, 5.6, 3.6), 0.9, STEEL)]
    frames = [render(base + moved(turned(receiver(color), "y", lean), (0, 0, 8 + abs(lean) / 5)),
                     28, 22, STEEL) for lean in (0, 14, -14)]
    for c in frames[1:]:
        c.paint(
            c.glyph(0, 2, "..#. .#.. #..# #.#. #.#.") | c.glyph(24, 2, ".#.. ..#. #..# .#.# .#.#"),
            GOLD, 0.9)
    rings = {"loop.idle": "0", "loop.ring": "1 2 1 2 1 2 0@0.125 1 2 1 2 1 2 0@1.125"}
    return animated(frames, pivot="0.5 0.9", fps=16, **rings)


def apple_tree(size: float, fruit: Ramp = RED) -> Canvas:
    limbs = [((0, 0), (1, 22), 4.6), ((1, 22), (-2, 46), 3.6), ((-1, 40), (-17, 62), 2.2),
             ((0, 34), (18, 60), 2.2), ((0, 5), (-8, 0), 2.2), ((1, 6), (8, 0), 2.2)]
    trunk = [capsule((a[0] * size, 0, a[1] * size), (b[0] * size, 0, b[1] * size), r * size, WOOD)
             .marked(lambda p: 0.1 * np.sin(p[..., 0] * 2 + p[..., 2] * 0.2)) for a, b, r in limbs]
    c = render(trunk, round(40 * size) * 2, round(100 * size), tilt=0, foot=1)
    clumps = [(40, 16, 14), (25, 26, 13), (56, 27, 13), (15, 39, 11), (65, 40, 11), (40, 32, 14),
              (28, 44, 10), (52, 44, 10)]
    foliage(c, [(round(x * size), round(y * size), round(r * size)) for x, y, r in clumps], LEAF, 1)
    rng = np.random.default_rng(3)
    for x, y, r in clumps * round(2 * size * size):
        dx, dy = rng.uniform(-0.6, 0.6, 2) * r
        c.bevel(c.ellipse(round((x + dx) * size), round((y + dy) * size), 2), fruit, 0.72)
    c.outline(TEAL)
    return c


def plant_tree(stage: Stage, size: float) -> None:
    """It is hidden until the story plants it."""
    stage.sprite("tree", apple_tree(size), *TREE, shadow=0.4 * size, radius=0.18, hidden=1,
                 self_lit=1, tint="#c8d0e6")


def void(stops: str, seed: int, stars: float = 0.0007) -> Canvas:
    """The panorama behind a room: bands of cloud, and stars."""
    c = Canvas(3072, 512)
    colors = ramp(stops, 9, dither=0)
    cloud = noise(c, 20, 15, seed, 4)
    c.paint(c.all, colors, (0.62 - abs(c.y - 312) / 480 + 0.17 * cloud).clip(0, 0.75))
    c.paint(specks(c, stars, seed), colors, 1)
    c.paint(specks(c, stars / 6, seed + 1), BONE, 0.6)
    return c


def shell(data: Path, name: str, floor: Canvas, walls: Sequence[Canvas], rock: Ramp) -> Stage:
    """A floor on a broken slab, with walls to the north, east, south and west, and Ida."""
    stage = Stage(data / "levels" / name)
    stage.floor("floor", floor, SIDE / 2, SIDE / 2)
    edge = Canvas(SIDE, 20)
    stones = bricks(edge, 16, 5, 1, jitter=3)
    edge.paint(edge.all, rock, 0.5 - edge.y / 50 + 0.6 * relief(stones, 1))
    edge.erase(np.random.default_rng(2).uniform(0, 1, 99)[stones] < (edge.y // 5 - 1) * 0.35)
    for side, face, (x, y, angle) in zip("NESW", walls, [(SIDE, 0, 180), (SIDE, SIDE, 90),
                                                         (0, SIDE, 0), (0, 0, 270)]):
        stage.hang("wall", face, side, 0, solid=1, casts_shadow=1)
        stage.wall("edge", edge, x, y, angle, -edge.height, solid=0, self_lit=1, casts_shadow=0,
                   click_through=1)
    stage.sprite("ida", ida(), PHONE[0], PHONE[1] + 42, angle=90, shadow=0.17)
    return stage


def standing(model: Model, width: int, height: int) -> Sheet:
    """A still sprite whose feet are on its position."""
    return Sheet(render(model, width, height, STEEL, foot=5).image(),
                 {"pivot": f"0.5 {(height - 2) / height:.6f}"})
