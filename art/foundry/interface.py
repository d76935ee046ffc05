"""The status icons and the logo."""
import numpy as np
from PIL import Image

from art.kit.canvas import Canvas, Point, grown, sheet, shifted
from art.kit.patterns import noise

from .colors import BLUE, EMBLEMS, FIRE, GREEN, IRON, KEYS, RED, RUST, SIGNAL, STEEL, YELLOW
from .metalwork import dial, rivets

# The strokes of each letter, in a box 2 wide and 4 high.
LETTERS: dict[str, list[list[Point]]] = {
    "F": [[(0, 4), (0, 0), (2, 0)], [(0, 2), (1.5, 2)]],
    "O": [[(0.3, 0), (1.7, 0), (2, 0.3), (2, 3.7), (1.7, 4), (0.3, 4), (0, 3.7), (0, 0.3),
           (0.3, 0)]],
    "U": [[(0, 0), (0, 3.7), (0.3, 4), (1.7, 4), (2, 3.7), (2, 0)]],
    "N": [[(0, 4), (0, 0), (0.15, 0), (1.85, 4), (2, 4), (2, 0)]],
    "D": [[(0, 0), (1.4, 0), (2, 0.6), (2, 3.4), (1.4, 4), (0, 4), (0, 0)]],
    "R": [[(0, 4), (0, 0), (1.7, 0), (2, 0.3), (2, 1.8), (1.7, 2.1), (0, 2.1)], [(1, 2.2), (2, 4)]],
    "Y": [[(0, 0), (0, 1.3), (1, 2.3), (2, 1.3), (2, 0)], [(1, 2.3), (1, 4)]]}


def logo() -> Canvas:
    """Cast letters, still molten at the foot."""
    c = Canvas(384, 80)
    shape = ~c.all
    for i, letter in enumerate("FOUNDRY"):
        for stroke in LETTERS[letter]:
            shape |= c.line([(16 + 53 * i + 15.5 * x, 12 + 11.5 * y) for x, y in stroke])
    for step in range(7):  # a square pen with its corners off
        corners = shifted(shape, 1, 0) | shifted(shape, -1, 0)
        shape = grown(shape) | (shifted(corners, 0, 1) | shifted(corners, 0, -1)) & (step > 1)
    for x, drop in (17, 8), (84, 6), (144, 9), (176, 5), (240, 9), (282, 7), (349, 9):
        shape |= c.rect(x - 1, 60, 3, drop + 3) | c.ellipse(x + 0.5, 63 + drop, 2.4)
    for depth in 1, 2, 3:
        c.paint(shifted(shape, depth, depth), RUST, 0.16)
    heat = (c.y - 33) / 30 + 0.16 * noise(c, 40, 6, 2, 3)
    c.paint(shape, STEEL, 0.88 - c.y / 70 + 0.05 * noise(c, 24, 40, 1))
    c.paint(shape & (heat > 0), FIRE, heat * 0.85 + 0.05)
    for depth in 1, 2:
        c.shade(shape & ~(shifted(shape, depth, 0) & shifted(shape, 0, depth)), 0.14)
        c.shade(shape & ~(shifted(shape, -depth, 0) & shifted(shape, 0, -depth)), -0.14)
    rivets(c, [15 + 53 * i for i in range(7)], (13, 22))
    c.outline(IRON)
    c.outline(IRON)
    return c


def icons() -> Image.Image:
    row = [Canvas(16, 16) for _ in range(12)]
    health, armour, nails, shells, slag, *keys, kills, secrets, time, sight = row
    health.bevel(health.rect(5, 1, 6, 14) | health.rect(1, 5, 14, 6), SIGNAL, 0.5)
    armour.bevel(armour.polygon([(2, 2), (7, 1), (8, 1), (13, 2), (13, 9), (8, 14), (7, 14),
                                 (2, 9)]),
                 BLUE, 0.72 - 0.18 * (armour.x > 7))
    for x in 1, 9:
        nails.bevel(nails.rect(x + 1, 5, 4, 10), RUST, 0.72)
        nails.bevel(nails.ellipse(x + 3, 5, 3.4, 4) & (nails.y < 5), STEEL, 0.75)
        shells.bevel(shells.rect(x + 1, 1, 5, 10), RED, 0.58)
        shells.bevel(shells.rect(x + 1, 11, 5, 4), YELLOW, 0.72)
    slag.paint(slag.rect(4, 3, 8, 10), FIRE, 1.05 - slag.distance(8, 8, 8))
    slag.bevel(slag.rect(3, 1, 10, 3) | slag.rect(3, 12, 10, 3), GREEN, 0.6)
    for c, (color, ramp) in zip(keys, KEYS.items()):
        c.bevel(c.glyph(3, 1, EMBLEMS[color], 2) | c.rect(7, 10, 2, 5) | c.rect(9, 13, 3, 2),
                ramp, 0.68, 0.14)
    kills.bevel(kills.ellipse(8, 7, 6.4, 6) | kills.rect(4, 10, 8, 5), STEEL, 0.68)
    kills.paint(kills.glyph(4, 6, "###..### ###..###"), RED, 0.5)
    kills.paint(kills.glyph(5, 12, "#.##.# #.##.# #.##.#"), IRON, 0.15)
    star = [(7.5 + r * np.sin(a), 8.4 - r * np.cos(a))
            for a, r in zip(np.arange(10) * np.pi / 5, (7.2, 3.2) * 5)]
    secrets.bevel(secrets.polygon(star), YELLOW, 0.75, 0.14)
    dial(time, 8, 8, 5.4)
    time.paint(time.rect(4, 8, 4, 1), IRON, 0.05)
    across, down = abs(sight.x - 7.5), abs(sight.y - 7.5)
    sight.paint((np.minimum(across, down) < 1) & (abs(across + down - 5) < 1.5), STEEL, 1)
    for c in row:
        c.outline(IRON)
    sight.alpha[sight.layers[IRON]] = 110
    return sheet([row])


def interface() -> dict[str, Canvas | Image.Image]:
    return {"logo": logo(), "icons": icons()}
