"""The laboratory's walls and floor, and what hangs or lies on them."""
import numpy as np

from art.kit.canvas import Canvas
from art.kit.lettering import text
from art.kit.palette import Ramp
from art.kit.patterns import bricks, noise, planks, relief, scatter, specks

from .colors import BLUE, BONE, ENAMEL, GOLD, RED, SLIME, STEEL, TEAL, VIOLET, WOOD


def wall(width: int) -> Canvas:
    c = Canvas(width, 96)
    c.paint(c.all, ENAMEL, 0.5 + 0.03 * noise(c, width // 16, 4, width))
    bare = noise(c, width // 32, 4, width, 4) > 0.8
    c.bevel(bare, WOOD, 0.55 + 0.6 * relief(bricks(c, 8, 4), 1), -0.2)
    c.paint(c.y >= 62, TEAL, 0.62 + 0.55 * relief(bricks(c, 8, 8, bond=0), 2, 0.14))
    for y, height in (0, 4), (59, 4), (91, 5):
        c.bevel(c.rect(-1, y, width + 2, height), STEEL, 0.4)
    c.shade(c.rect(0, 12, width, 3), -0.2)
    c.paint(c.rect(0, 8, width, 4), WOOD, 1 - (c.y - 8) * 0.2)
    c.bevel((c.x % 48 // 3 == 7) & (abs(c.y - 9.5) < 3), GOLD, 0.5)
    c.shade(c.all, -0.15 * (abs(c.x - width / 2 + 0.5) > width / 2 - 3))
    return c


def tiles() -> Canvas:
    c = Canvas(384, 320)
    pieces = bricks(c, 32, 32, bond=0)
    tone = 0.4 * relief(pieces, 3, 0.1) + 0.025 * noise(c, 20, 16, 1) - 0.1 * specks(c, 0.008, 2)
    tone -= 0.14 * ((abs(noise(c, 12, 10, 4, 3)) < 0.025) & (scatter(pieces, 5) > 0.7))
    c.paint(c.all, ENAMEL, 0.75 + tone)
    c.paint((c.x // 32 + c.y // 32) % 2 == 1, STEEL, 0.6 + tone)
    c.bevel(c.rect(6, 0, 204, 84), STEEL, 0.4)
    c.paint(c.rect(6, 0, 204, 84) & ((c.x + c.y) // 6 % 2 == 0), GOLD, 0.66)
    tread = ((c.x + c.y // 4 * 3) % 6 < 2) & (c.y % 4 < 2)
    c.bevel(c.rect(14, 0, 188, 76), STEEL, 0.5 + 0.15 * tread)
    spill = c.distance(132, 86, 26, 16) + 0.4 * noise(c, 30, 24, 6)
    c.bevel(spill < 0.9, SLIME, 0.9 - spill * 0.3, 0.15)
    c.shade(~c.rect(4, 4, 376, 312), -0.14)
    return c


def slab() -> Canvas:
    c = Canvas(352, 16)
    c.paint(c.all, STEEL, 0.7 + 0.7 * relief(bricks(c, 32, 16), 1))
    return c


def ceiling() -> Canvas:
    c = Canvas(64, 64)
    c.paint(c.all, ENAMEL, 0.5 + 0.6 * relief(bricks(c, 32, 32, bond=0), 1, 0.05))
    c.shade((c.x % 4 == 1) & (c.y % 4 == 1), -0.12)
    return c


def rug() -> Canvas:
    c = Canvas(128, 88)
    dx, dy = abs(c.x - 63.5), abs(c.y - 43.5)
    inset, diamond = np.minimum(60 - dx, 44 - dy), dx * 0.7 + dy
    c.paint(c.y % 4 < 2, BONE, 0.7)
    c.paint(inset > 0, RED, 0.45 + 0.05 * noise(c, 32, 22, 1))
    c.paint((abs(inset - 8) < 5) | (diamond < 22), VIOLET, 0.28)
    studs = (abs(inset - 8) < 3) & ((dx + dy) % 8 < 4)
    c.paint(studs | (abs(inset - 14) < 1) | (abs(diamond - 23) < 1.5) | (diamond < 5), GOLD, 0.6)
    c.paint((abs(diamond - 12) < 2) | (abs(diamond - 42) < 2) & (inset > 16), TEAL, 0.55)
    return c


def framed(width: int, height: int, frame: Ramp, inside: Ramp, tone: float) -> Canvas:
    c = Canvas(width, height)
    c.bevel(c.all, frame, 0.55)
    c.bevel(c.rect(2, 2, width - 4, height - 4), inside, tone, -0.1)
    return c


def blackboard() -> Canvas:
    c = framed(84, 42, WOOD, TEAL, 0.13)
    wave = c.line([(x, 30 - 6 * np.sin(x / 3) * (46 - x) / 36) for x in range(7, 44)])
    orbits = (abs(c.distance(64, 24, 13, 5) - 1) < 0.1) | (abs(c.distance(64, 24, 5, 13) - 1) < 0.1)
    c.paint(text(c, 26, 6, "1+1=3 ?!") | text(c, 24, 14, "X=ROOM") | wave | orbits, ENAMEL, 0.75)
    c.paint(c.ellipse(64, 24, 2), GOLD, 0.8)
    return c


def elements() -> Canvas:
    c = framed(54, 36, BONE, BONE, 0.8)
    c.paint(text(c, 27, 3, "ELEMENTS"), STEEL, 0.2)
    for column, top in enumerate([0, 1, 3, 3, 3, 3, 3, 1, 1, 1, 1, 0]):
        for row in range(top, 6):
            ramp = (RED, GOLD, BLUE, TEAL, VIOLET)[(column + row // 3 + 1) // 3]
            c.paint(c.rect(3 + column * 4, 10 + row * 4, 3, 3), ramp, 0.58)
    return c


def warning() -> Canvas:
    c = framed(30, 36, GOLD, GOLD, 0.7)
    r, turn = c.distance(15, 13), np.arctan2(c.y - 12.5, c.x - 14.5)
    c.paint((r < 2) | (r > 3.2) & (r < 10) & (np.sin(3 * turn) < 0) | text(c, 15, 26, "DANGER"),
            STEEL, 0.1)
    return c


def rocket() -> Canvas:
    c = framed(30, 42, BONE, VIOLET, 0.2)
    c.paint(specks(c, 0.04, 1) & c.rect(3, 3, 24, 28), BONE, 0.8)
    c.paint(c.ellipse(15, 27, 2, 5), GOLD, 0.8)
    c.paint(c.polygon([(8, 26), (14, 14), (15, 14), (21, 26), (15, 22)]), RED, 0.6)
    c.paint(c.ellipse(15, 15, 4, 10), ENAMEL, 0.9 - (c.x - 12) / 14)
    c.paint(c.ellipse(15, 13, 2), BLUE, 0.5)
    c.paint(text(c, 15, 34, "MARS"), RED, 0.8)
    return c


def window() -> Canvas:
    c = framed(56, 44, STEEL, BLUE, 0.1)
    pane = c.rect(3, 3, 50, 38)
    c.paint(pane, BLUE, 0.1 + c.y / 110)
    c.paint(pane & (specks(c, 0.015, 3) | c.ellipse(40, 12, 6) & ~c.ellipse(37, 10, 5)), BLUE, 1)
    roofs = pane & (c.y > 30 + 6 * scatter((c.x // 6).astype(np.int64), 2))
    c.paint(roofs, VIOLET, 0.05)
    c.paint(roofs & specks(c, 0.4, 1) & (c.x % 2 == 1) & (c.y % 3 == 1), GOLD, 0.7)
    c.paint(c.rect(27, 2, 2, 40) | c.rect(2, 20, 52, 1), STEEL, 0.4)
    return c


def door() -> Canvas:
    c = framed(44, 72, STEEL, STEEL, 0.3)
    c.bevel(c.rect(4, 4, 36, 68), STEEL, 0.66)
    c.paint(c.rect(5, 58, 34, 9), STEEL, 0.15)
    c.paint(c.rect(5, 58, 34, 9) & ((c.x + c.y) // 5 % 2 == 0), GOLD, 0.66)
    c.bevel(c.ellipse(22, 18, 9), GOLD, 0.5)
    c.bevel(c.ellipse(22, 18, 6.5), BLUE, 0.25 + 0.3 * (abs(c.x + c.y - 37) < 2), -0.15)
    wheel = (abs(c.distance(22, 42) - 7) < 1.2) | c.rect(15, 41, 14, 2) | c.rect(21, 35, 2, 14)
    c.bevel(wheel, RED, 0.6)
    return c


def exit_sign() -> Canvas:
    c = framed(22, 9, RED, RED, 0.4)
    c.paint(text(c, 11, 2, "EXIT"), GOLD, 1)
    return c


def clock() -> Canvas:
    c = Canvas(17, 17)
    c.bevel(c.ellipse(8.5, 8.5, 8.5), RED, 0.5)
    c.paint(c.ellipse(8.5, 8.5, 6.5), BONE, 0.9)
    c.paint(c.line([(8, 3), (8, 8), (5, 6)]), STEEL, 0.1)
    return c


def bookcase() -> Canvas:
    c = framed(56, 64, WOOD, WOOD, 0.12)
    rng = np.random.default_rng(4)
    for shelf in 16, 31, 46, 61:
        for x in range(3, 50, 4):
            height, ramp = rng.integers(8, 13), (RED, TEAL, BLUE, BONE, VIOLET)[rng.integers(5)]
            if rng.random() < 0.85:
                c.bevel(c.rect(x, shelf - height, 4, height), ramp, 0.48, 0.13)
                c.paint(c.rect(x + 1, shelf - height + 2, 2, 1), GOLD, 0.8)
        c.bevel(c.rect(1, shelf, 54, 3), WOOD, 0.6)
    return c


def timber() -> Canvas:
    c = Canvas(80, 36)
    c.bevel(c.all, WOOD, 0.66 + 0.6 * planks(c, 12, 1, upright=False))
    return c


def room() -> dict[str, Canvas]:
    return {
        "wall_long": wall(384), "wall_short": wall(320), "tiles": tiles(), "slab": slab(),
        "rug": rug(), "blackboard": blackboard(), "elements": elements(), "warning": warning(),
        "rocket": rocket(), "window": window(), "door": door(), "exit": exit_sign(),
        "clock": clock(), "bookcase": bookcase(), "timber": timber(), "ceiling": ceiling(),
    }
