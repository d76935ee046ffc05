"""The crypt, in 1349."""
from pathlib import Path

import numpy as np

from art.keep.surfaces import lancet, masonry
from art.keep.things import brazier, burning, dimmed, flame
from art.keep.colors import FIRE, GHOSTFIRE
from art.kit.canvas import Canvas, grown
from art.kit.figure import SIDES, Outfit, Pose, joints, person
from art.kit.lettering import text
from art.kit.patterns import bricks, noise, planks, relief, specks
from art.kit.solids import capsule, cone, ellipsoid, moved, render, turned
from art.lab.colors import BLUE, BONE, COAT, GOLD, RED, STEEL, TEAL, VIOLET, WOOD
from art.lab.room import framed
from art.lab.things import skeleton

from .common import LEAF, PHONE, STONE, TREE, animated, shell, sign, standing, telephone, void
from .people import actor, ghost
from .stage import HEIGHT, SIDE, Sheet, Stage

ANGEL, GRAVE = (244, 104), (244, 162)
SKULL = ".#####. ####### #..#..# ####### .##.##. .#.#.#."


def flagstones() -> Canvas:
    c = Canvas(SIDE, SIDE)
    pieces = bricks(c, 40, 32, 2, jitter=8)
    tone = 0.74 + 0.8 * relief(pieces, 2) + 0.04 * noise(c, 30, 30, 1) - 0.1 * specks(c, 0.02, 1)
    c.paint(c.all, STONE, tone - 0.15 * (abs(noise(c, 7, 7, 3, 4)) < 0.012))
    rim = np.maximum(abs(c.x - 160), abs(c.y - 160)) / 160
    c.paint(noise(c, 10, 10, 4, 4) + rim**4 > 1.3, LEAF, tone - 0.15)
    return c


def ossuary(seed: int) -> Canvas:
    """A wall of pointed niches, with shelves of skulls in them."""
    c = masonry(STONE, 16, 8, seed, moss=0.9, size=(SIDE, HEIGHT))
    rng = np.random.default_rng(seed)
    for centre in 0.125, 0.375, 0.625, 0.875:
        c.bevel(lancet(c, 26, 44, 84, centre), STONE, 0.82)
        niche = lancet(c, 21, 44, 80, centre)
        c.bevel(niche, STEEL, 0.2, -0.15)
        for y in 47, 62, 77:
            c.bevel(niche & c.rect(0, y, SIDE, 3), STONE, 0.65)
            for x in range(round(centre * SIDE) - 18, round(centre * SIDE) + 14, 10):
                if rng.random() < 0.8:
                    c.paint(c.glyph(x, y - 6, SKULL), BONE, rng.uniform(0.6, 0.9))
    return c


def gate() -> Canvas:
    c = Canvas(64, 88)
    c.bevel(lancet(c, 30, 40, 88), STONE, 0.8)
    c.bevel(lancet(c, 24, 40, 88), WOOD, 0.45 + planks(c, 8, 1), -0.2)
    c.bevel(lancet(c, 23, 40, 88) & (c.y % 30 // 4 == 3), STEEL, 0.35)
    c.paint(c.rect(30, 22, 4, 20) | c.rect(24, 28, 16, 4), RED, 0.6)
    c.paint(abs(c.distance(46, 58) - 3.5) < 1, GOLD, 0.6)
    return c


def glass() -> Canvas:
    c = Canvas(42, 64)
    pane = lancet(c, 20, 30, 64)
    for i, color in enumerate([BLUE, VIOLET, BLUE, TEAL]):
        c.paint(pane & (((c.x + c.y) // 7 + (c.x - c.y) // 7 * 2) % 4 == i), color, 0.6)
    c.paint(pane & (((c.x + c.y) % 7 == 0) | ((c.x - c.y) % 7 == 0)), STEEL, 0.1)
    phone = c.glyph(10, 24,
                    ".#########. ########### ##..###..## ...#####... ..###.###.. .#########.", 2)
    c.paint(c.ellipse(21, 30, 15), GOLD, 0.8)
    c.paint(grown(phone), STEEL, 0.1)
    c.paint(phone, RED, 0.65)
    return c


def angel(stage: Stage) -> None:
    """Under the lamp. Facing south, it holds the umbrella's shadow over the grave."""
    at = joints(Pose(shoulders=(10, 105), elbows=(60, 10)))
    model = person(at, Outfit(STONE, STONE, STONE, STONE, STEEL)) + [
        cone((0, 0, 0), 26, 9, 5, STONE), cone(at.head + (0, -1, 9), 1.2, 6, 6, GOLD)]
    for side in SIDES:
        for i in range(3):
            wing = [ellipsoid((0, 0, 11 - i), (3.4, 1.6, 14 - 2 * i), STONE).marked(lambda p: 0.12)]
            model += moved(turned(wing, "y", side * (25 + 32 * i)), at.chest + (0, -6, 0))
    face = framed(26, 12, STONE, STONE, 0.6)
    stage.box("pedestal", *ANGEL, framed(26, 26, STONE, STONE, 0.75), face, face, casts_shadow=0)
    with stage.prop("angel", *ANGEL, 90):
        stage.sprite("", actor([model], 54, 62, idle="0"), 0, 0, 12, angle=270)
        stick = Canvas(2, 34)
        stick.paint(stick.all, WOOD, 0.6 - 0.3 * stick.x)
        stage.sprite("parasol", stick, 6, 17, 50, hidden=1)
        for radius, z in (22, 78), (20, 80), (17, 82), (13, 84), (7, 86):
            c = Canvas(44, 44)
            turn = np.arctan2(c.y - 21.5, c.x - 21.5)
            c.paint(c.distance(22, 22) < radius - 1.6 * abs(np.sin(4 * turn)), RED,
                    0.42 + (z - 78) / 50 + 0.2 * (np.sin(4 * turn) > 0))
            stage.floor("parasol", c, 3, 22, z, hidden=1, solid=0, self_lit=1)
    slab = framed(34, 48, STONE, STONE, 0.85)
    slab.paint(
        slab.rect(15, 6, 4, 22) | slab.rect(9, 12, 16, 4) | text(slab, 17, 34, "ODO"), STEEL, 0.3)
    stage.floor("grave", slab, *GRAVE)
    stage.sprite("odo", ghost(), *GRAVE, 2, angle=220, self_lit=1, opacity=0.85, hidden=1)


def eternal_lamp(stage: Stage) -> None:
    chain = capsule((0, 0, 20), (0, 0, 190), 0.7, GOLD)
    lamp = render([cone((0, 0, 0), 8, 3, 8, GOLD),
                   chain.marked(lambda p: -0.25 + 0.15 * np.sin(p[..., 2] * 1.6)),
                   *[capsule((7 * side, 0, 8), (0, 0, 22), 0.6, STEEL) for side in SIDES],
                   ellipsoid((0, 0, 11), (4, 4, 6), GOLD).marked(lambda p: 0.6)],
                  20, 190, tilt=0, foot=0)
    stage.sprite("sanctuary", lamp, *ANGEL, 128, self_lit=1)
    shaft = Canvas(120, 112)
    for spread, alpha in (0.52, 18), (0.36, 30), (0.2, 44):
        shaft.paint((abs(shaft.x - 59.5) < 3 + shaft.y * spread) &
                    (shaft.y < 112 - abs(shaft.x - 59.5) / 2), GOLD, 1, alpha)
    stage.sprite("shaft", shaft, *ANGEL, 18, self_lit=1, click_through=1)
    stage.light("fff0c8", *ANGEL, 132, 420, name="sanctuary_light", cone=78, pitch=-90,
                softness=0.2, intensity=1.2)


def queue(stage: Stage) -> None:
    poses = [
        Pose(),
        Pose(shoulders=(0, 120), elbows=(12, 50)),
        Pose(shoulders=(30, 30), elbows=(95, 95)),
        Pose(hips=(0, 18), shoulders=(30, 30), elbows=(95, 95))]
    bones = actor([skeleton(pose) for pose in poses], 40, 56, idle="0", talk="1@0.3 0@0.2",
                  tap="2@0.3 3@0.3", fold="2")
    for i, (name, animation) in enumerate([("first", "idle"), ("second", "tap"), ("third", "fold"),
                                           ("last", "idle")]):
        stage.sprite(name, bones, PHONE[0] - 40 - 30 * i, PHONE[1], angle=-12 * i, shadow=0.14,
                     radius=0.12, animation=animation)
    rope = Canvas(104, 24)
    rope.paint(abs(rope.y - 13 + 8 * abs(np.cos((rope.x - 1.5) * np.pi / 50))**2) < 1.3, RED, 0.55)
    rope.bevel((rope.x % 50 // 2 == 1) | (rope.x % 50 < 6) & ((rope.y < 3) | (rope.y > 21)), GOLD,
               0.6)
    stage.wall("rope", rope, 20, PHONE[1] + 18, 0, sides=2)


def tomb(stage: Stage, name: str, x: int, y: int, angle: int) -> None:
    side, lid = framed(72, 24, STONE, STONE, 0.62), framed(72, 30, STONE, STONE, 0.72)
    for u in range(6, 66, 13):
        side.bevel(side.ellipse(u + 4, 10, 4) | side.rect(u, 10, 8, 9), STONE, 0.35, -0.15)
    lid.bevel(
        lid.ellipse(13, 15, 6) | lid.ellipse(36, 15, 20, 8) | lid.rect(50, 10, 14, 10), STONE, 0.85)
    lid.bevel(lid.rect(26, 14, 34, 2) | lid.rect(31, 10, 2, 10), GOLD, 0.65)
    with stage.prop(name, x, y, angle):
        stage.box("", 0, 0, lid, side, framed(30, 24, STONE, STONE, 0.6))


def candles() -> Sheet:
    sticks = [(-6, 0, 7), (0, -2, 12), (6, 1, 5)]
    frames = [
        render([cone((x, y, 0), height, 2.2, 1.8, BONE) for x, y, height in sticks], 22, 26, WOOD)
        for _ in range(8)]
    for i, c in enumerate(frames):
        for j, (x, _, height) in enumerate(sticks):
            c.stamp(flame(6, 8, FIRE, (i + 3 * j) % 8), 8 + x, 14 - height)
    return animated(frames, fps=9)


def plot(stage: Stage) -> None:
    soil = Canvas(48, 48)
    edge = soil.distance(24, 24, 21) + 0.15 * noise(soil, 8, 8, 1)
    soil.bevel(edge < 1, WOOD, 0.36 + 0.15 * noise(soil, 16, 16, 2), -0.15)
    stage.floor("soil", soil, *TREE)
    stage.sprite("mound", standing([ellipsoid((0, 0, 1), (7, 7, 4), WOOD)], 18, 14), *TREE,
                 hidden=1, click_through=1)
    leaves = [ellipsoid((4 * (-1)**i, 0, 14 + 4 * i), (4.4, 2, 2.4), LEAF).marked(lambda p: 0.25)
              for i in range(5)]
    stage.sprite("tree", standing([capsule((0, 0, 0), (0, 0, 30), 1, WOOD), *leaves], 22, 42),
                 *TREE, radius=0.08, hidden=1, self_lit=1, hot_zone=0.1)
    stage.light("6ea0ff", *TREE, 70, 130, intensity=0.9)


def save(data: Path) -> None:
    stage = shell(data, "crypt", flagstones(), [ossuary(seed) for seed in range(4)], STONE)
    stage.hang("door", gate(), "N", 88)
    stage.hang("glass", glass(), "E", 179, 16, self_lit=1)
    stage.hang("notice", sign("THY CALL IS/IMPORTANT/UNTO US", BONE, RED, 0.8), "W", 132, 52)
    angel(stage)
    eternal_lamp(stage)
    queue(stage)
    plot(stage)
    tomb(stage, "knight", 56, 54, 0)
    tomb(stage, "abbess", 110, 280, 180)
    stage.light("e6c8c8", PHONE[0] - 36, PHONE[1] + 30, 76, 130)
    side = framed(22, 26, STONE, STONE, 0.55)
    side.paint(side.glyph(7, 9, SKULL), BONE, 0.9)
    stage.box("plinth", *PHONE, framed(22, 22, STONE, RED, 0.45), side, side)
    stage.sprite("phone", telephone(BONE), *PHONE, 27, hot_zone=0.22, self_lit=1)
    pole = [cone((0, 0, 0), 5, 6, 1.5, WOOD), cone((0, 0, 0), 44, 1.3, 1.3, WOOD),
            cone((0, 0, 42), 6, 2, 5, STEEL)]
    torch = Sheet(burning(dimmed(pole), (18, 70), (14, 24), FIRE), {"frame_size": "18x70"})
    for x, y in (164, 18), (20, 236), (170, 300):
        stage.sprite("torch", torch, x, y, self_lit=1, radius=0.07)
        stage.light("ff8228", x, y, 58, 140, flicker=0.25)
    stage.sprite("brazier", Sheet(brazier(GHOSTFIRE), {"frame_size": "28x56"}), 28, 104, self_lit=1,
                 radius=0.14)
    stage.light("32e6b4", 28, 104, 44, 150, flicker=0.2, intensity=0.8)
    for x, y, z in (28, 54, 24), (140, 280, 24), (300, 20, 0), (22, 298, 0):
        stage.sprite("candles", candles(), x, y, z, self_lit=1)
    heap = [s for x, y, z in [(-7, 2, 4), (4, 4, 4), (9, -3, 4), (-1, -1, 11)] for s in moved(
        [ellipsoid((0, 0, 0), 4.6, BONE), *[ellipsoid((1.9 * side, 3.8, 0), 1.4, STEEL)
                                            .marked(lambda p: -1.0) for side in SIDES]], (x, y, z))]
    stage.sprite("skulls", standing(heap + [capsule((-14, 8, 1), (-2, 11, 1), 1, COAT)], 34, 26),
                 206, 298, shadow=0.2, radius=0.18)
    stage.save("2e325c", void("080c14 0c1c24 143034 407870", 4))
