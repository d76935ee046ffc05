"""Level 2: a barn and its cellar at night. It is painted bright, and the lanterns do the rest."""
import numpy as np
from PIL import Image

from art.kit import patterns
from art.kit.canvas import Canvas
from art.kit.palette import Field, Ramp
from art.kit.solids import box, capsule, cone, ellipsoid, moved, render

from .brush import blot, dots
from .colors import BLUE, CREAM, GOLD, INK, LEAF, MINT, NIGHT, RED, STONE, WOOD


def sky() -> Canvas:
    canvas = Canvas(1024, 256)
    canvas.paint(canvas.all, NIGHT, canvas.y / 256)
    canvas.paint(dots(canvas, 260, "#", 1), CREAM, 0.25)
    canvas.paint(dots(canvas, 40, ".#. ### .#.", 2), GOLD, 1)
    return canvas


def boards(ramp: Ramp, tone: float, seed: int, upright: bool = True) -> Canvas:
    canvas = Canvas(64, 64)
    canvas.paint(canvas.all, ramp, tone + 0.75 * patterns.planks(canvas, 16, seed, upright))
    return canvas


def wall() -> Canvas:
    canvas = boards(RED, 0.58, 1)
    canvas.bevel(canvas.rect(-1, 0, 66, 7), WOOD, 0.6)
    canvas.paint((canvas.x % 16 == 7) & (canvas.y == 3), WOOD, 0.1)
    return canvas


def braced(canvas: Canvas, ramp: Ramp, tone: float) -> Canvas:
    """With a frame and a cross, as on a barn door or a crate."""
    canvas.bevel(
        canvas.line([(3, 3), (60, 60)], 7) | canvas.line([(60, 3), (3, 60)], 7), ramp, tone)
    canvas.bevel(~canvas.rect(7, 7, 50, 50), ramp, tone)
    canvas.paint(np.isin(canvas.x, (3, 60)) & np.isin(canvas.y, (3, 60)), STONE, 0.2)
    return canvas


def window() -> Canvas:
    canvas = Canvas(48, 48)
    canvas.paint(canvas.all, BLUE, canvas.y / 110)
    canvas.paint(dots(canvas, 14, "#", 3), BLUE, 1)
    canvas.paint(canvas.ellipse(14, 14, 7) & ~canvas.ellipse(18, 12, 6), GOLD, 1)
    canvas.bevel(~canvas.rect(4, 4, 40, 40) | canvas.rect(23, 0, 3, 48) | canvas.rect(0, 23, 48, 3),
                 WOOD, 0.2)
    return canvas


def masonry(pieces: patterns.Pieces, tone: float) -> Canvas:
    canvas = Canvas(64, 64)
    canvas.paint(canvas.all, STONE, tone + 0.8 * patterns.relief(pieces, 2, 0.14))
    canvas.paint(patterns.joints(pieces) & (patterns.noise(canvas, 3, 3, 4) > 0.3), MINT, 0.4)
    return canvas


def straw(width: int, height: int, seed: int) -> Canvas:
    """Loose stalks in a ragged patch."""
    canvas = Canvas(width, height)
    rng = np.random.default_rng(seed)
    canvas.paint(blot(canvas, seed, 0.32), GOLD, 0.5)
    for x, y in rng.normal((width / 2, height / 2), (width / 5.5, height / 5.5), (520, 2)):
        dx, dy = rng.uniform(-6, 6, 2)
        canvas.paint(canvas.line([(x - dx, y - dy), (x + dx, y + dy)]), GOLD, rng.uniform(0.3, 1))
    return canvas


def bale() -> Canvas:
    canvas = Canvas(64, 32)
    canvas.paint(canvas.all, GOLD, 0.66 + 0.26 * patterns.noise(canvas, 6, 16, 1))
    canvas.shade(~canvas.rect(1, 1, 62, 29), -0.25)
    canvas.bevel(canvas.rect(14, -1, 3, 34) | canvas.rect(47, -1, 3, 34), RED, 0.4)
    return canvas


def rails() -> Canvas:
    canvas = Canvas(64, 64)
    for x in range(5, 64, 16):
        canvas.bevel(canvas.rect(x, 16, 6, 48), WOOD, 0.62)
    canvas.bevel(canvas.rect(-1, 16, 66, 6) | canvas.rect(-1, 54, 66, 6), WOOD, 0.75)
    return canvas


def bunting() -> Canvas:
    canvas = Canvas(64, 20)
    for x, ramp in zip(range(0, 64, 16), (GOLD, BLUE, CREAM, LEAF)):
        canvas.bevel(canvas.polygon([(x + 1, 2), (x + 14, 2), (x + 7.5, 17)]), ramp, 0.7)
    canvas.paint(canvas.rect(0, 1, 64, 1), CREAM, 0.6)
    return canvas


def wheel() -> Canvas:
    canvas = Canvas(56, 56)
    for dx, dy in (24, 0), (17, 17), (0, 24), (-17, 17):
        canvas.bevel(canvas.line([(28 - dx, 28 - dy), (27 + dx, 27 + dy)], 3), WOOD, 0.75)
    canvas.bevel(abs(canvas.distance(28, 28) - 23.5) < 2.8, WOOD, 0.8)
    canvas.bevel(canvas.ellipse(28, 28, 5), STONE, 0.6)
    canvas.outline(INK)
    return canvas


def tools() -> Canvas:
    """A fork, a spade and a rake on a rail, under a horseshoe."""
    canvas = Canvas(72, 72)
    canvas.bevel(canvas.rect(1, 20, 70, 5), WOOD, 0.5)
    for x in 14, 36, 58:
        canvas.bevel(canvas.rect(x - 1, 17, 3, 38), WOOD, 0.85)
    tines = canvas.rect(7, 53, 15, 17) & ((canvas.x % 6 // 3 == 0) | (canvas.y < 56))
    spade = canvas.rect(30, 52, 13, 11) | canvas.ellipse(36.5, 63, 6.5)
    rake = canvas.rect(48, 55, 21, 8) & ((canvas.x % 4 < 2) | (canvas.y < 58))
    canvas.bevel(tines | spade | rake, STONE, 0.75)
    canvas.bevel((abs(canvas.distance(36.5, 8) - 5) < 1.6) & ~canvas.rect(33, 0, 7, 7), GOLD, 0.7)
    canvas.outline(INK)
    return canvas


def haystack() -> Canvas:
    canvas = Canvas(96, 72)
    rng = np.random.default_rng(2)
    heap = canvas.ellipse(48, 72, 42, 66)
    canvas.paint(heap, GOLD, 0.4)
    for x, y in rng.uniform((0, 0), (96, 72), (700, 2)):
        if heap[int(y), int(x)]:
            stalk = canvas.line([(x, y), (x + (x - 48) / 9 + rng.uniform(-2, 2), y + 7)])
            canvas.paint(stalk, GOLD, 1.05 - x / 260 - y / 170 + rng.uniform(-0.2, 0.2))
    canvas.outline(INK, 1)
    return canvas


def lantern() -> Canvas:
    model = [
        ellipsoid((0, 0, 9), (6, 6, 7), GOLD).marked(lambda p: 0.5),
        cone((0, 0, 0), 3, 6, 5, RED),
        cone((0, 0, 15), 5, 7.5, 2, RED),
        ellipsoid((0, 0, 21), 2, STONE)]
    return render(model, 20, 28, INK, tilt=0.1)


def barrel() -> Canvas:
    def staves(p: Field) -> Field:
        return 0.12 - 0.2 * (np.arctan2(p[..., 0], p[..., 1]) % 0.5 < 0.1)

    model = [
        cone((0, 0, 0), 20, 13, 16, WOOD).marked(staves),
        cone((0, 0, 20), 20, 16, 13, WOOD).marked(staves),
        cone((0, 0, 7), 3, 14.8, 15.2, STONE),
        cone((0, 0, 30), 3, 15.2, 14.8, STONE)]
    return render(model, 38, 50, INK, tilt=0.2, foot=4)


def pumpkin() -> Canvas:
    lobes = [
        ellipsoid((6 * np.sin(turn), 6 * np.cos(turn), 9), (6.5, 6.5, 9), RED).marked(lambda p: 0.2)
        for turn in np.arange(7) * 0.9]
    return render(lobes + [capsule((0, 0, 16), (2, 0, 21), 1.6, LEAF)], 30, 28, INK)


def churn() -> Canvas:
    model = [
        cone((0, 0, 0), 20, 8, 8, CREAM),
        cone((0, 0, 20), 6, 8, 5, CREAM),
        cone((0, 0, 26), 4, 5, 6.5, CREAM),
        cone((0, 0, 10), 5, 8.4, 8.4, BLUE),
        box((0, 0, 31), (5, 2, 2), STONE)]
    return render(model, 22, 38, INK, tilt=0.2)


def mushrooms() -> Canvas:
    model = []
    for x, size in (-8, 5), (9, 4), (1, 8):
        cap = ellipsoid((0, 0, size * 2), (size, size, size * 0.55), MINT).marked(
            lambda p: 0.15 + 0.5 * (np.sin(p[..., 0] * 1.3) * np.sin(p[..., 1] * 1.3) > 0.6))
        model += moved([capsule((0, 0, 0), (0, 0, size * 2), size / 4 + 0.5, CREAM), cap],
                       (x, 0, 0))
    return render(model, 30, 26, INK)


def pictures() -> dict[str, Canvas | Image.Image]:
    grid = Canvas(64, 64)
    rafters = boards(WOOD, 0.38, 4)
    rafters.bevel(rafters.rect(-1, 24, 66, 14), WOOD, 0.2)
    return {
        "sky": sky(), "wall": wall(), "floor": boards(WOOD, 0.62, 2, False), "rafters": rafters,
        "beam": boards(WOOD, 0.45, 6), "door": braced(boards(BLUE, 0.7, 3), CREAM, 0.9),
        "crate": braced(boards(WOOD, 0.55, 5), WOOD, 0.8), "window": window(),
        "stone": masonry(patterns.bricks(grid, 32, 16, 1, 4), 0.7),
        "cobbles": masonry(patterns.stones(grid, 4, 4, 1), 0.78),
        "straw": straw(128, 128, 1), "bale": bale(), "rails": rails(), "bunting": bunting(),
        "lantern": lantern(), "barrel": barrel(), "pumpkin": pumpkin(), "churn": churn(),
        "mushrooms": mushrooms(), "wheel": wheel(), "tools": tools(), "haystack": haystack(),
    }
