"""What is left in 2999: a ruin in the sand, or with a tree, a garden."""
from pathlib import Path

import numpy as np

from art.keep.surfaces import ivy, lancet
from art.keep.things import foliage
from art.kit.canvas import Canvas
from art.kit.palette import Ramp, ramp
from art.kit.patterns import bricks, noise, relief, scatter, specks
from art.kit.solids import box, capsule, cone, ellipsoid, render, turned
from art.lab import machines, things
from art.lab.colors import BLUE, BONE, COAT, ENAMEL, GOLD, RED, STEEL, TEAL, VIOLET, WOOD
from art.lab.room import door, framed

from .common import (LEAF, PHONE, STONE, TREE, animated, apple_tree, rear, shell, sign, standing,
                     telephone, void)
from .lab import vat
from .people import gardener
from .stage import HEIGHT, SIDE, Sheet, Stage

SAND = ramp("482840 a06858 e0b078 fff0c0", 9)


def dunes() -> Canvas:
    c = Canvas(SIDE, SIDE)
    ripples = np.sin((c.y + c.x * 0.4 + 16 * noise(c, 5, 5, 1)) / 2.2)
    c.paint(c.all, SAND,
            0.74 + 0.07 * (ripples > 0.6) - 0.07 * (ripples < -0.8) - 0.15 * specks(c, 0.004, 1))
    bare = noise(c, 4, 4, 7, 4) > 0.4
    tiles = 0.5 * relief(bricks(c, 32, 32, bond=0), 3)
    c.bevel(bare, ENAMEL, 0.72 + tiles - 0.25 * ((c.x // 32 + c.y // 32) % 2), -0.2)
    return c


def meadow() -> Canvas:
    c = Canvas(SIDE, SIDE)
    grass = noise(c, 8, 8, 2, 4) * 0.25 + c.distance(*TREE, 330) + 0.08 * specks(c, 0.4, 5) < 1
    blades = specks(c, 0.04, 2)
    c.paint(
        grass, LEAF, 0.7 + 0.1 * noise(c, 14, 14, 1, 3) + 0.17 * (blades | np.roll(blades, -1, 0)) -
        0.17 * np.roll(blades, 1, 0))
    for seed, color in enumerate([COAT, VIOLET, GOLD]):
        dots = specks(c, 0.002, seed + 9) & grass
        c.paint(dots | np.roll(dots, 1, 0) | np.roll(dots, 1, 1), color, 0.9)
    return c


def ruin(seed: int, openings: list[float]) -> Canvas:
    """Brick, with the laboratory's tiles still on it in places."""
    c = Canvas(SIDE, HEIGHT)
    pieces = bricks(c, 16, 8, seed, jitter=3)
    c.paint(c.all, SAND, 0.62 + 0.8 * relief(pieces, seed, 0.15))
    c.bevel((c.y > 62) & (noise(c, 8, 3, seed, 3) > -0.1), TEAL,
            0.62 + 0.5 * relief(bricks(c, 8, 8, bond=0), 2), 0.1)
    skyline = 26 + 34 * noise(c, 4, 1, seed + 3)
    for centre in openings:
        skyline -= 70 * np.exp(-((c.x / SIDE - centre) * 9)**2)
        c.bevel(lancet(c, 19, 54, 78, centre), STONE, 0.8)
        c.erase(lancet(c, 14, 54, 74, centre))
    level = np.array([skyline[pieces == i].mean() for i in range(pieces.max() + 1)])[pieces]
    c.erase(c.y // 8 * 8 + 6 * scatter(pieces, seed) < level)
    return c


def flowers(color: Ramp, seed: int) -> Canvas:
    c = Canvas(30, 26)
    foliage(c, [(15, 20, 8), (8, 22, 5), (22, 22, 5)], LEAF, seed)
    for x, y in np.random.default_rng(seed).integers((4, 3), (26, 17), (7, 2)):
        c.paint(c.rect(x, y, 1, 20 - y), LEAF, 0.5)
        c.bevel(c.ellipse(x + 0.5, y + 0.5, 2.4), color, 0.8, 0.1)
        c.paint(c.rect(x, y, 1, 1), GOLD, 0.9)
    c.outline(TEAL)
    return c


def butterflies() -> Sheet:
    frames = [Canvas(48, 36) for _ in range(16)]
    for i, c in enumerate(frames):
        for color, phase in (GOLD, i * np.pi / 8), (BLUE, 2 - i * np.pi / 8):
            c.paint(c.glyph(round(21 + 18 * np.cos(phase)), round(16 + 9 * np.sin(2 * phase)),
                            "##.## ##### .#.#." if i % 2 else ".#.#. .###. ..#.."), color, 0.85)
    return animated(frames, fps=8)


def bloom(stage: Stage) -> None:
    """All that the tree brings with it."""
    stage.floor("meadow", meadow(), SIDE / 2, SIDE / 2, hidden=1)
    stage.sprite("tree", apple_tree(1.35), *TREE, shadow=0.6, radius=0.22, hidden=1)
    for i, (x, y) in enumerate([(300, 214), (230, 302), (298, 110), (130, 300), (214, 24),
                                (40, 250), (236, 236), (110, 96), (20, 290), (300, 170)]):
        stage.sprite("flowers", flowers((VIOLET, RED, COAT, BLUE)[i % 4], i % 4), x, y, hidden=1)
    for x, y in (220, 200), (90, 220):
        stage.sprite("meadow", butterflies(), x, y, 26, self_lit=1, hidden=1, click_through=1)
    vine = Canvas(96, 56)
    vine.stamp(ivy(), 0, -56)
    for side, along in ("E", 210), ("S", 10), ("S", 170), ("E", 20), ("N", 110):
        stage.hang("meadow", vine, side, along, hidden=1, click_through=1)


def relics(stage: Stage) -> None:
    shard = machines.vat_side()
    shard.erase(shard.y < 36 + 12 * np.sin(shard.x / 3))
    with stage.prop("vat", 48, 40):
        stage.cage(shard, 8, casts_shadow=0)
    vat(stage, "gerald", things.brain(), 108, 3)
    side = Canvas(32, 36)
    side.stamp(machines.arcade_side())
    screen = framed(32, 34, VIOLET, STEEL, 0.1)
    screen.stamp(machines.arcade_screen(), 0, 12)
    with stage.prop("cabinet", 76, 214, -15):
        for x in -16, 16:
            stage.wall("", side, x, -16, 270, sides=2)
        stage.box("", 0, -6, framed(32, 20, VIOLET, SAND, 0.7), screen,
                  framed(20, 34, VIOLET, VIOLET, 0.4), rear(32, 34, VIOLET))
        stage.wall("", machines.arcade_marquee(), -16, 11, 0, 24)
    roof = framed(40, 16, RED, RED, 0.5)
    roof.stamp(machines.booth_side(), 0, -1)
    with stage.prop("booth", 150, 274, 20):
        stage.box("", 0, 0, machines.booth_roof(), roof, roof)
    for x, y, height in (290, 66, 58), (92, 140, 22):
        column = [cone((0, 0, 0), 5, 11, 10, STONE), cone((0, 0, 5), height, 8, 7.5, STONE).marked(
            lambda p: 0.15 + 0.1 * np.sin(10 * np.arctan2(p[..., 0], p[..., 1])))]
        stage.sprite("column", standing(column, 26, height + 16), x, y, shadow=0.2, radius=0.16)
    pots = [s for x, y in [(-9, 0), (8, -3), (1, 7)] for s in (
        cone((x, y, 0), 9, 4, 6, RED), cone((x, y, 9), 0.6, 4.6, 4.6, WOOD).marked(lambda p: -0.5),
        capsule((x, y, 9), (x + 1, y, 17), 0.6, WOOD))]
    stage.sprite("pots", standing(pots, 36, 28), 286, 140, shadow=0.25, radius=0.2)
    hand = turned([capsule((0, 0, 0), (0, 0, 14), 1, BONE), box((0, 0, 17), (5, 2, 5), BONE),
                   capsule((1, 0, 19), (1, 0, 25), 0.8, BONE)], "y", 12)
    stage.sprite("hand", standing(hand, 18, 32), 112, 176, hot_zone=0.08)
    board = sign("KEEP OFF/THE GRASS", COAT, LEAF, 0.8)
    post = Canvas(board.width, 36)
    post.bevel(post.rect(board.width // 2 - 1, 0, 3, 36), WOOD, 0.5)
    post.stamp(board)
    with stage.prop("notice", 176, 66, -25):
        stage.wall("", post, -post.width / 2, 0.5, 0)
        stage.wall("", post, post.width / 2, -0.5, 180)


def save(data: Path) -> None:
    walls = [ruin(1, [0.82]), ruin(2, [0.3, 0.55]), ruin(5, [0.6]), ruin(7, [0.25, 0.5, 0.75])]
    stage = shell(data, "garden", dunes(), walls, SAND)
    stage.hang("door", door(), "N", 240, casts_shadow=1)
    bloom(stage)
    relics(stage)
    stump = render([cone((0, 0, 0), 22, 11, 9, STONE),
                    ellipsoid((0, 0, 0), (14, 14, 4), SAND)], 30, 32, STEEL)
    stage.sprite("plinth", stump, *PHONE, shadow=0.25, radius=0.17)
    stage.sprite("phone", telephone(BLUE), *PHONE, 25, hot_zone=0.22, self_lit=1)
    stage.sprite("trowel", gardener(), 236, 176, angle=215, shadow=0.25, radius=0.2)
    stage.light("ffbe78", -130, 250, 270, 1500, intensity=0.8)
    stage.save("706498", void("1c1438 48245c 904060 e08060 ffc888", 5, 0.0002))
