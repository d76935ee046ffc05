"""Faces for the furniture that is built of walls, floors and boxes."""
import numpy as np

from art.kit.canvas import Canvas, grown
from art.kit.lettering import text
from art.kit.patterns import specks

from .colors import BLUE, BONE, ENAMEL, GOLD, RED, SLIME, STEEL, TEAL, VIOLET, WOOD
from .room import framed

INVADER = "..#...#.. ...#.#... ..#####.. .##.#.##. ######### #.#...#.#"


def vat_side() -> Canvas:
    """One of a vat's eight sides."""
    c = Canvas(18, 76)
    c.paint(c.all, SLIME, 0.4 + c.y / 170, 76)
    c.paint(c.y < 16, TEAL, 0.8, 36)
    c.paint((c.y // 2 == 8) | (c.y > 58), SLIME, 0.9, 124)
    c.paint((c.x == 0) & (c.y > 16), SLIME, 0.9, 120)
    for y, height in (0, 7), (62, 14):
        c.bevel(c.rect(0, y, 18, height), STEEL, 0.36, 0.14)
    c.paint(c.rect(5, 67, 8, 3) & (c.x % 3 != 1) | c.rect(0, 62, 18, 1), SLIME, 0.75)
    return c


def vat_disc(lid: bool) -> Canvas:
    c = Canvas(44, 44)
    dx, dy, r = abs(c.x - 21.5), abs(c.y - 21.5), c.distance(22, 22)
    octagon = dx + dy <= 31
    if lid:
        c.bevel(octagon, STEEL, 0.45)
        c.bevel(r < 16, STEEL, 0.56)
        c.bevel(r < 9, SLIME, 1 - r / 16, -0.2)
        c.paint((r < 9) & (np.minimum(dx, dy) < 1), STEEL, 0.3)
    else:
        c.paint(octagon, SLIME, 1 - r / 40)
    return c


def booth_side() -> Canvas:
    c = Canvas(40, 80)
    c.bevel(c.all, RED, 0.44)
    c.bevel(c.rect(4, 3, 32, 9), BONE, 0.9, -0.1)
    c.paint(text(c, 20, 5, "PHONE"), STEEL, 0.1)
    c.bevel(c.rect(4, 69, 32, 8), RED, 0.3, -0.15)
    panes = c.rect(4, 15, 32, 51) & ((c.x - 4) % 17 < 15) & ((c.y - 15) % 13 < 12)
    c.shade(grown(panes), -0.12)
    c.paint(panes, BLUE, 0.85, 44)
    c.paint(panes & ((c.x + c.y) % 34 < 5), BLUE, 1, 100)
    return c


def booth_roof() -> Canvas:
    c = framed(40, 40, RED, RED, 0.42)
    c.bevel(c.rect(6, 6, 28, 28), RED, 0.56)
    c.bevel(c.ellipse(20, 20, 5), GOLD, 0.66)
    return c


def arcade_side() -> Canvas:
    """The cabinet's profile, with its front to the right."""
    c = Canvas(32, 64)
    body = c.polygon([(0, 0), (27, 0), (27, 11), (19, 14), (19, 32), (31, 35), (31, 63), (0, 63)])
    c.paint(body, VIOLET, 0.42)
    for i, ramp in enumerate([GOLD, RED, BLUE]):
        c.paint(body & (abs(c.y + c.x * 0.6 - 52 - 4 * i) < 2), ramp, 0.66)
    c.paint(c.glyph(5, 16, INVADER), SLIME, 0.8)
    c.paint(body & (grown(~body) | ~c.rect(1, 1, 30, 62)), VIOLET, 0.85)
    return c


def arcade_screen() -> Canvas:
    c = framed(32, 24, VIOLET, BLUE, 0.08)
    c.paint(c.glyph(5, 4, INVADER), SLIME, 0.75)
    c.paint(c.glyph(18, 5, INVADER), VIOLET, 0.9)
    c.paint(c.glyph(12, 12, "..#.. ..#.. ..... ..... ..... ..#.. .###. #####"), GOLD, 0.85)
    return c


def arcade_marquee() -> Canvas:
    c = framed(32, 12, VIOLET, VIOLET, 0.7)
    c.bevel(text(c, 16, 3, "ZAP 3"), GOLD, 1, 0.1)
    return c


def arcade_front() -> Canvas:
    c = framed(32, 28, VIOLET, VIOLET, 0.25)
    c.bevel(c.rect(8, 7, 16, 16), STEEL, 0.45)
    c.paint(c.rect(11, 10, 3, 4) | c.rect(18, 10, 3, 4), GOLD, 0.75)
    c.paint(c.rect(12, 18, 8, 2), STEEL, 0.05)
    return c


def arcade_controls() -> Canvas:
    c = framed(32, 12, VIOLET, STEEL, 0.3)
    for x, ramp in (8, RED), (17, GOLD), (22, BLUE), (27, SLIME):
        c.paint(c.ellipse(x, 6, 2.2), ramp, 0.7)
    return c


def computer() -> Canvas:
    c = framed(64, 60, STEEL, STEEL, 0.42)
    c.bevel(c.rect(4, 4, 34, 22), STEEL, 0.12, -0.1)
    for x in 13, 29:
        c.bevel(c.ellipse(x, 14, 7), ENAMEL, 0.55)
        spokes = np.sin(3 * np.arctan2(c.y - 13.5, c.x - x + 0.5) + x) > 0.3
        c.paint(c.ellipse(x, 14, 5) & spokes & ~c.ellipse(x, 14, 2), STEEL, 0.15)
    c.bevel(c.rect(41, 4, 19, 22), BLUE, 0.2, -0.1)
    c.paint(c.line([(x, 15 + 6 * np.sin(x * 0.8)) for x in range(42, 59)]), BLUE, 0.9)
    c.bevel(c.rect(4, 29, 56, 13), STEEL, 0.12, -0.1)
    lamps = c.rect(6, 31, 52, 10) & (c.x % 4 >= 2) & ((c.y - 31) % 4 < 2)
    for seed, ramp in enumerate([BLUE, GOLD, RED]):
        on = specks(c, 0.7 - 0.2 * seed, seed)[(c.y.astype(int) - 3) // 4,
                                               c.x.astype(int) // 4]
        c.paint(lamps & on, ramp, 0.75)
    c.shade(c.rect(6, 46, 52, 10) & (c.y % 3 == 1) & (c.x % 18 != 5), -0.3)
    return c


def casing() -> Canvas:
    c = framed(24, 60, STEEL, STEEL, 0.62)
    c.shade(c.rect(6, 8, 12, 16) & (c.y % 3 == 0), -0.3)
    return c


def cupboards() -> Canvas:
    c = framed(96, 24, TEAL, TEAL, 0.3)
    for x in range(2, 92, 23):
        for y, height in (2, 6), (9, 13):
            c.bevel(c.rect(x, y, 22, height), ENAMEL, 0.72, 0.13)
            c.paint(c.rect(x + 8, y + 3, 6, 1), STEEL, 0.2)
    return c


def worktop() -> Canvas:
    c = framed(96, 36, STEEL, WOOD, 0.72)
    c.bevel(c.polygon([(40, 20), (52, 17), (56, 30), (44, 33)]), BONE, 0.85, 0.1)
    return c


def table_side() -> Canvas:
    c = Canvas(48, 24)
    c.bevel(~c.rect(3, 7, 42, 17), WOOD, 0.6)
    c.bevel(c.rect(0, 0, 48, 3), WOOD, 0.72)
    return c


def machines() -> dict[str, Canvas]:
    return {
        "vat_side": vat_side(), "vat_lid": vat_disc(True), "vat_base": vat_disc(False),
        "booth_side": booth_side(), "booth_roof": booth_roof(), "arcade_side": arcade_side(),
        "arcade_screen": arcade_screen(), "arcade_marquee": arcade_marquee(),
        "arcade_front": arcade_front(), "arcade_controls": arcade_controls(),
        "arcade_back": framed(32, 32, VIOLET, VIOLET, 0.36), "computer": computer(),
        "casing": casing(), "cupboards": cupboards(), "worktop": worktop(),
        "cupboard_end": framed(32, 24, TEAL, ENAMEL, 0.66), "table_side": table_side(),
    }
