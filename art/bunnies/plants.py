"""Trees, bushes and flowers, which the meadow and the islands grow in their own colours."""
import numpy as np
from PIL import Image

from art.kit.canvas import Canvas, sheet
from art.kit.palette import Ramp
from art.kit.patterns import noise

from .brush import foliage, puff, stroke
from .colors import GOLD, INK, WOOD


def tree(leaves: Ramp, seed: int, fruit: Ramp | None = None) -> Canvas:
    canvas = Canvas(144, 168)
    rng = np.random.default_rng(seed)
    trunk = stroke(canvas, [(72, 172), (66, 135), (76, 110), (72, 70)])
    wood = trunk < 7 + 7 * ((canvas.y - 148) / 20).clip(0)**2
    for x in 40, 106:
        wood |= stroke(canvas, [(72, 128), ((x + 72) / 2, 116), (x, 88)]) < 3.5
    canvas.paint(wood & (canvas.y < 167), WOOD, 0.42 - (canvas.x - 70).clip(-9, 9) / 50
                 + 0.14 * noise(canvas, 36, 6, seed) - 0.22 * (canvas.y < 122))
    crown = [(72, 36, 28), (42, 56, 25), (102, 56, 25), (29, 86, 20), (115, 86, 20), (72, 66, 27),
             (54, 92, 18), (92, 90, 19)]
    foliage(canvas, [(x + rng.uniform(-3, 3), y + rng.uniform(-2, 4), r) for x, y, r in crown],
            leaves, seed)
    for x, y, radius in crown if fruit else []:
        for side in -1, 1:
            spot = x + side * radius * rng.uniform(0.2, 0.7), y + radius * rng.uniform(-0.3,
                                                                                       0.6), 3.2
            puff(canvas, spot, fruit or leaves, 0.55, 0.3)
    canvas.outline(INK, 1)
    return canvas


def bush(leaves: Ramp, seed: int) -> Canvas:
    canvas = Canvas(64, 44)
    foliage(canvas, [(32, 19, 13), (18, 28, 11), (46, 28, 11), (32, 30, 9)], leaves, seed, 3)
    canvas.outline(INK, 1)
    return canvas


def flowers(petals: Ramp, leaves: Ramp, seed: int) -> Image.Image:
    """A clump that sways through four frames."""
    frames = []
    for sway in 0, 1, 0, -1:
        canvas = Canvas(28, 22)
        rng = np.random.default_rng(seed)
        for x in range(5, 24, 3):
            canvas.paint(canvas.line([(x, 21), (x + (x - 14) / 4, 21 - rng.integers(3, 8))]),
                         leaves, 0.35)
        for x in 7, 14, 21:
            top = int(rng.integers(4, 13))
            canvas.paint(canvas.line([(x, 21), (x, top + 5), (x + sway, top)]), leaves, 0.2)
            canvas.bevel(canvas.glyph(x + sway - 2, top - 2, ".###. ##### ##### ##### .#.#."),
                         petals, 0.75)
            canvas.paint(canvas.rect(x + sway, top, 1, 1), GOLD, 0.4)
        frames.append(canvas)
    return sheet([frames])
