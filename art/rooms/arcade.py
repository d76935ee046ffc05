"""The arcade, in 1986."""
from pathlib import Path

import numpy as np

from art.kit.canvas import Canvas, Point, grown
from art.kit.lettering import text
from art.kit.palette import Ramp
from art.kit.patterns import bricks, relief, specks
from art.kit.solids import Model, capsule, cone, ellipsoid, moved, render
from art.lab import machines
from art.lab.colors import BLUE, BONE, COAT, GOLD, RED, SLIME, STEEL, TEAL, VIOLET, WOOD
from art.lab.room import exit_sign, framed, rocket
from art.lab.things import stool

from .common import PHONE, animated, plant_tree, rear, shell, sign, standing, telephone, void
from .people import dex
from .stage import HEIGHT, SIDE, Stage

MARK, SIGHT, EYE = (44, 246), 8, 46  # where the neon lines up: the spot, its angle and height
# The strokes of 1, 3, 4 and 9, on a grid 2 wide and 4 high.
DIGITS: list[list[list[Point]]] = [
    [[(0.3, 0.8), (1, 0), (1, 2)], [(1, 2), (1, 4)]],
    [[(0, 0), (2, 0), (2, 2)], [(0.6, 2), (2, 2), (2, 3)], [(2, 3), (2, 4), (0, 4)]],
    [[(0, 0), (0, 2), (1, 2)], [(2, 0), (2, 2), (1, 2)], [(2, 2), (2, 4)]],
    [[(2, 0), (0, 0), (0, 1)], [(0, 1), (0, 2), (2, 2), (2, 0)], [(2, 2), (2, 4), (0, 4)]]]
DEPTHS = [150, 84, 96, 160, 120, 140, 78, 164, 104, 152, 88]


def carpet() -> Canvas:
    c = Canvas(80, 80)
    c.paint(c.all, VIOLET, 0.26 + 0.1 * specks(c, 0.1, 1))
    c.paint(abs(c.distance(18, 18) - 7) < 1.3, BLUE, 0.65)
    c.paint(c.line([(44, 14), (50, 6), (56, 16), (62, 8), (68, 18)], 2), GOLD, 0.7)
    c.paint(c.line([(52, 62), (62, 44), (72, 62), (52, 62)], 2), VIOLET, 0.8)
    c.paint(c.line([(8 + i, 56 + 4 * np.sin(i / 2.5)) for i in range(24)], 2), TEAL, 0.75)
    for x, y in (38, 34), (6, 38), (36, 72), (72, 30):
        c.paint(c.glyph(x, y, ".#. ### .#."), RED, 0.8)
    floor = Canvas(SIDE, SIDE)
    for x, y in np.ndindex(4, 4):
        floor.stamp(c, 80 * x, 80 * y)
    return floor


def wall() -> Canvas:
    c = Canvas(SIDE, HEIGHT)
    c.paint(c.all, STEEL, 0.5 + 0.45 * relief(bricks(c, 16, 8), 1))
    c.paint(c.y >= 64, VIOLET, 0.35)
    for i, color in enumerate([BLUE, VIOLET, GOLD]):
        c.paint(c.y // 3 == 19 + i, color, 0.65)
    c.paint((c.y >= 84) & ((c.x // 6 + c.y // 6) % 2 == 0), COAT, 0.6)
    return c


def tube(width: int, height: int, words: str, color: Ramp) -> Canvas:
    """Words in neon, or with none a straight strip."""
    c = Canvas(width, height)
    lit = text(c, width / 2, 3, words, 3) if words else c.y == height // 2
    c.paint(grown(grown(lit)), color, 0.6, 70)
    c.paint(grown(lit), color, 0.62)
    c.paint(lit, color, 0.95)
    return c


def cabinet(stage: Stage, name: str, color: Ramp, hero: str, x: int, y: int, angle: int) -> None:
    def painted(c: Canvas) -> Canvas:
        c.paint(c.layers[VIOLET] & (c.alpha > 0), color, c.tone)
        return c
    marquee, screen = framed(32, 12, color, color, 0.3), framed(32, 24, color, BLUE, 0.05)
    marquee.paint(text(marquee, 16, 3, name), GOLD, 1)
    screen.paint(specks(screen, 0.04, x) & screen.rect(3, 3, 26, 18), BLUE, 0.8)
    screen.paint(screen.glyph(11, 8, hero), color, 0.85)
    back = framed(32, 32, color, color, 0.36)
    with stage.prop(name, x, y, angle):
        for side in -16, 16:
            stage.wall("", painted(machines.arcade_side()), side, -16, 270, sides=2)
        stage.box("", 0, 0, back, painted(machines.arcade_front()),
                  framed(32, 28, color, color, 0.4), back)
        stage.wall("", rear(32, 64, color), 16, -16, 180)
        stage.floor("", painted(machines.arcade_controls()), 0, 10, 28, self_lit=1)
        stage.wall("", screen, -16, 4, 0, 28, self_lit=1)
        stage.wall("", marquee, -16, 12, 0, 52, self_lit=1)
        stage.floor("", framed(32, 28, color, color, 0.36), 0, -2, 64)
        stage.light(bytes(color.colors[len(color.colors) * 2 // 3]).hex(), 0, 28, 44, 120,
                    flicker=0.2, intensity=0.8)


def toy(color: Ramp) -> Model:
    return [ellipsoid((0, 0, 3), 3.6, color), ellipsoid((0, 1, 8), 3, color),
            *[ellipsoid((2.4 * side, 0, 11), 1.3, color) for side in (-1, 1)]]


def claw_machine(stage: Stage) -> None:
    """The neon's switch is on its back."""
    glass = framed(36, 40, GOLD, GOLD, 0.5)
    glass.paint(glass.rect(2, 9, 32, 31), BLUE, 0.85, 40)
    glass.paint(glass.rect(2, 9, 32, 31) & ((glass.x + glass.y) % 30 < 4), BLUE, 1, 100)
    glass.paint(text(glass, 18, 3, "GRAB!"), RED, 0.3)
    front, plain = framed(36, 28, GOLD, RED, 0.5), framed(36, 28, GOLD, RED, 0.42)
    front.bevel(front.rect(6, 12, 13, 11), STEEL, 0.1, -0.1)
    front.bevel(front.ellipse(27, 9, 3), BLUE, 0.7)
    toys = [s for color, x, y in [(BLUE, -8, -4), (SLIME, 7, -5), (VIOLET, 0, 0), (WOOD, -7, 6),
                                  (COAT, 8, 6)] for s in moved(toy(color), (x, y, 0))]
    claw = [capsule((2, 0, 32), (2, 0, 22), 0.6, COAT),
            *[capsule((2, 0, 22), (2 + dx, 0, 17), 0.7, COAT) for dx in (-4, 4)]]
    with stage.prop("claw", 258, 150, 270):
        stage.box("", 0, 0, framed(36, 36, GOLD, VIOLET, 0.5), front, plain, plain)
        stage.cage(glass, 4, 28, self_lit=1)
        stage.floor("", framed(36, 36, GOLD, RED, 0.55), 0, 0, 68)
        stage.sprite("", render(toys + claw, 30, 38, STEEL), 0, 0, 28, self_lit=1)
        stage.light("ffd278", 0, 0, 56, 150)
    switch = framed(22, 22, STEEL, COAT, 0.7)
    switch.paint(text(switch, 11, 3, "NEON"), STEEL, 0.1)
    switch.bevel(switch.rect(8, 10, 6, 9), SLIME, 0.6)
    stage.wall("switch", switch, 276.2, 161, 90, 3, self_lit=1, solid=0, casts_shadow=0)


def pinball(stage: Stage) -> None:
    field = framed(28, 52, STEEL, BLUE, 0.3)
    for x, y, color in (9, 12, RED), (19, 15, GOLD), (12, 24, SLIME), (21, 29, VIOLET):
        field.bevel(field.ellipse(x, y, 3.4), color, 0.75)
    field.paint(field.line([(5, 40), (11, 45)], 2) | field.line([(22, 40), (16, 45)], 2), COAT, 0.9)
    sides = [Canvas(width, 28) for width in (28, 52)]
    for c in sides:
        c.bevel(c.rect(1, 0, 3, 28) | c.rect(c.width - 4, 0, 3, 28), STEEL, 0.7)
        c.bevel(c.y < 12, RED, 0.5)
        c.paint(abs(c.y - 5.5 - 2 * np.sin(c.x / 2)) < 1, GOLD, 0.8)
    head = framed(28, 30, RED, VIOLET, 0.15)
    head.paint(text(head, 14, 4, "TILT!"), GOLD, 0.9)
    head.paint(head.ellipse(14, 15, 4) | head.line([(6, 17), (21, 12)]), BLUE, 0.75)
    head.paint(text(head, 14, 22, "99998"), RED, 0.85)
    with stage.prop("pinball", 34, 120, 90):
        stage.box("", 0, 0, field, sides[0], sides[1])
        stage.floor("", field, 0, 0, 28, self_lit=1)
        stage.box("", 0, -22, framed(28, 8, RED, RED, 0.5), head, framed(8, 30, RED, RED, 0.5),
                  rear(28, 30, RED), z=28)
        stage.wall("", head, -14, -18, 0, 28, self_lit=1)
        stage.light("ff6446", 0, 10, 60, 130, flicker=0.3)
    for name, color, hidden in ("wedge", BONE, 0), ("new_wedge", TEAL, 1):
        edge = framed(14, 5, color, BONE, 0.6)
        stage.box(name, 58, 137, framed(14, 14, color, color, 0.8), edge, edge, hot_zone=0.14,
                  self_lit=1, solid=0, hidden=hidden)
    stage.sprite("dex", dex(), 76, 116, angle=180, shadow=0.17, radius=0.14)


def neon(stage: Stage) -> None:
    """Each stroke hangs at its own distance from the mark, and is as large as it is far."""
    cos, sin = np.cos(np.radians(SIGHT)), np.sin(np.radians(SIGHT))
    strokes = [[(x + 3 * i - 5.3, 6.2 - y) for x, y in stroke]
               for i, digit in enumerate(DIGITS) for stroke in digit]
    for stroke, depth in zip(strokes, DEPTHS):
        points = np.array(stroke) * depth * 0.046
        (left, low), (right, _) = np.floor(points.min(0)) - 3, np.ceil(points.max(0)) + 3
        frames = [Canvas(int(right - left), int(HEIGHT - EYE - low)) for _ in range(2)]
        for lit, c in enumerate(frames):
            path = [(x - left, c.height + low - z) for x, z in points]
            line = c.line(path)
            c.paint(c.line([(path[0][0], 0), path[0]]), STEEL, 0.35, 120)
            c.paint(grown(line), SLIME if lit else STEEL, 0.6 if lit else 0.45)
            c.paint(line, SLIME if lit else STEEL, 1 if lit else 0.7)
        across = (left + right) / 2
        stage.sprite("neon", animated(frames, **{"loop.idle": "0", "loop.lit": "1"}),
                     MARK[0] + depth * cos + across * sin, MARK[1] - depth * sin + across * cos,
                     EYE + low, self_lit=1)
    stage.light("50ff78", 160, 232, 76, 170, name="glow", hidden=1, intensity=0.8)
    mark = Canvas(36, 36)
    mark.paint(mark.ellipse(18, 18, 18), GOLD, 0.7)
    mark.paint(mark.ellipse(18, 18, 15), STEEL, 0.1)
    for y in 13, 23:
        mark.paint(mark.ellipse(22, y, 6, 3.4) | mark.ellipse(11, y, 3, 2.6), GOLD, 0.85)
    stage.floor("mark", mark, *MARK, self_lit=1)


def air_hockey(stage: Stage) -> None:
    rink = framed(76, 40, BLUE, COAT, 0.7)
    rink.paint((abs(rink.distance(38, 20) - 8) < 0.7) | rink.rect(38, 2, 1, 36), RED, 0.7)
    rink.paint(rink.rect(18, 2, 1, 36) | rink.rect(57, 2, 1, 36), BLUE, 0.6)
    for x, y, radius, color in (10, 16, 4, RED), (66, 24, 4, SLIME), (46, 12, 2.4, STEEL):
        rink.bevel(rink.ellipse(x, y, radius), color, 0.5)
    sides = [Canvas(width, 20) for width in (76, 40)]
    for c in sides:
        c.bevel(c.rect(4, 0, 6, 20) | c.rect(c.width - 10, 0, 6, 20), STEEL, 0.5)
        c.bevel(c.y < 9, BLUE, 0.3)
        c.paint(c.y == 4, BLUE, 0.9)
    stage.box("hockey", 156, 284, rink, sides[0], sides[1], self_lit=1)
    stage.light("64c8ff", 156, 284, 50, 120, intensity=0.8)


def furniture(stage: Stage) -> None:
    x, y = PHONE
    side = framed(24, 26, STEEL, TEAL, 0.5)
    side.paint(text(side, 12, 6, "FREE") | text(side, 12, 14, "CALL"), COAT, 1)
    stage.box("plinth", x, y, framed(24, 24, STEEL, TEAL, 0.6), side, side)
    stage.sprite("phone", telephone(GOLD), x, y, 27, hot_zone=0.22, self_lit=1)
    stage.light("c8b4ff", x + 10, y + 14, 90, 170, intensity=0.7)
    front = framed(36, 64, RED, RED, 0.55)
    front.paint(text(front, 18, 5, "FIZZ", 2), COAT, 1)
    front.bevel(front.rect(4, 18, 20, 30), BLUE, 0.85, -0.2)
    for u, v in np.ndindex(4, 3):
        front.bevel(front.rect(6 + 4 * u, 21 + 9 * v, 3, 6), (RED, SLIME, GOLD)[v], 0.55)
    front.bevel(front.rect(7, 53, 22, 6) | front.rect(28, 22, 3, 10), STEEL, 0.1, -0.1)
    with stage.prop("fizz", 308, 222, 270):
        stage.box("", 0, 0, framed(36, 20, RED, RED, 0.5), front, framed(20, 64, RED, RED, 0.5),
                  rear(36, 64, RED))
        stage.wall("", front, -18, 10, 0, self_lit=1)
    gum = [cone((0, 0, 0), 3, 6, 5, STEEL), capsule((0, 0, 0), (0, 0, 20), 1.4, STEEL),
           cone((0, 0, 18), 8, 6, 4.5, RED), cone((0, 0, 38), 1.4, 2.4, 1, RED)]
    rng = np.random.default_rng(1)
    gum += [
        ellipsoid(4.6 * p / np.linalg.norm(p) + (0, 0, 32), 2, (GOLD, BLUE, SLIME, VIOLET)[i % 4])
        for i, p in enumerate(rng.normal(size=(40, 3)))]
    stage.sprite("gumballs", standing(gum, 18, 48), 300, 24, shadow=0.12, radius=0.1)
    for x, y in (70, 62), (156, 60):
        stage.sprite("stool", render(stool(), 18, 24, STEEL), x, y, shadow=0.13, radius=0.1)


def save(data: Path) -> None:
    stage = shell(data, "arcade", carpet(), [wall()] * 4, VIOLET)
    for side, color in zip("NESW", [VIOLET, BLUE] * 2):
        stage.hang("wall", tube(SIDE, 5, "", color), side, 0, 90, self_lit=1)
    door = framed(44, 72, STEEL, RED, 0.4)
    door.bevel(door.rect(9, 8, 26, 24), BLUE, 0.2 + 0.3 * (abs(door.x + door.y - 38) < 3), -0.2)
    door.bevel(door.rect(5, 40, 34, 3), STEEL, 0.8)
    stage.hang("door", door, "N", 240)
    stage.hang("door", exit_sign(), "N", 251, 74, self_lit=1)
    stage.hang("name", tube(170, 21, "THE TIME SINK", VIOLET), "N", 30, 67, self_lit=1)
    stage.hang("scores", sign("HIGH SCORES/1 DEX/2 DEX/3 DEX/4 PROF", STEEL, SLIME, 0.1), "E", 56,
               42, self_lit=1)
    stage.hang("rules", sign("NO FOOD/NO TILTING/NO REFUNDS/NO TIME TRAVEL", BONE, RED, 0.85), "W",
               60, 44)
    stage.hang("name", tube(80, 21, "PLAY!", BLUE), "S", 210, 56, self_lit=1)
    stage.hang("poster", rocket(), "S", 120, 42)
    for i, (name, color, hero) in enumerate([
            ("zap", VIOLET, machines.INVADER),
            ("toad", SLIME, ".##...##. ######### #.#####.# .#######. ##.....##"),
            ("tax", BLUE, "##....#.. ##...#... ....#.... ...#...## ..#....##"),
            ("moth", RED, "##.....## ####.#### ######### .###.###. .#.....#.")]):
        cabinet(stage, name, color, hero, 52 + 42 * i, 20, 0)
    claw_machine(stage)
    pinball(stage)
    air_hockey(stage)
    neon(stage)
    furniture(stage)
    plant_tree(stage, 0.95)
    stage.light("ff3cdc", 60, 300, 70, 170, intensity=0.8)
    stage.light("3c8cff", 304, 220, 80, 190)
    stage.light("ff5a3c", 262, 16, 78, 130, intensity=0.8)
    ceiling = framed(64, 64, STEEL, STEEL, 0.22)
    stage.save("645c94", void("0c0818 1c0c30 301448 9050a8", 3), ceiling)
