"""Level 1: a hedged meadow on a summer morning."""
import numpy as np
from PIL import Image

from art.kit import patterns
from art.kit.canvas import Canvas, grown, sheet
from art.kit.solids import box, capsule, cone, ellipsoid, moved, render, turned

from . import plants
from .brush import blot, cloud, dots, lawn, puff
from .colors import BLUE, CREAM, DAY, GOLD, INK, LEAF, MINT, PINK, RED, STONE, WOOD


def sky() -> Canvas:
    canvas = Canvas(1536, 384)
    canvas.paint(canvas.all, DAY, (canvas.y / 180)**1.5)
    canvas.paint(canvas.ellipse(500, 84, 17), GOLD, 0.75 + 0.25 * canvas.ellipse(500, 84, 14))
    rng = np.random.default_rng(4)
    for i in range(20):
        cloud(canvas, i * 77 + rng.uniform(0, 30), rng.uniform(70, 150), rng.uniform(14, 40), CREAM,
              i)
    hills = [(150, 22, MINT, 0.75), (166, 16, MINT, 0.5), (180, 12, LEAF, 0.6),
             (214, 14, LEAF, 0.4), (262, 20, LEAF, 0.6), (330, 22, LEAF, 0.4)]
    for i, (top, swell, ramp, tone) in enumerate(hills):
        ridge = top + swell * patterns.noise(canvas, 11 + i, 1, i, 1)[0]
        canvas.paint(canvas.y > ridge, ramp, tone + 0.2 * (canvas.y < ridge + 2))
        for x in rng.integers(0, 1536, 16 if i else 0):
            for dx, radius in (-4, 3), (4, 3.5), (0, 4.5):
                puff(canvas, (x + dx, ridge[x] - radius / 3, radius + i / 2), ramp, tone - 0.2,
                     0.12)
    return canvas


def hedge(tone: float, fall: float, roses: bool = False) -> Canvas:
    """It darkens by `fall` toward its foot."""
    canvas = Canvas(64, 64)
    canvas.paint(canvas.all, LEAF, 0.1)
    rng = np.random.default_rng(2)
    for cell in rng.permutation(100):
        x, y = (np.array(divmod(cell, 10)) + rng.uniform(0, 0.9, 2)) * 6.4
        puff(canvas, (x, y, rng.uniform(3.6, 5)), LEAF, tone + rng.uniform(-0.07, 0.07), 0.17)
    canvas.shade(canvas.all, fall * (0.5 - canvas.y / 64))
    for x, y in [(10, 14), (40, 9), (27, 31), (54, 36), (12, 45)] if roses else []:
        puff(canvas, (x, y, 3.2), PINK, 0.7, 0.3)
        canvas.paint(canvas.rect(x - 1, y - 1, 2, 1), PINK, 0.25)
    return canvas


def picket_fence() -> Canvas:
    """Fills the lower half, as the fence is half a unit high."""
    canvas = Canvas(64, 64)
    canvas.bevel(canvas.rect(0, 44, 64, 4) | canvas.rect(0, 55, 64, 4), CREAM, 0.5)
    for x in range(4, 64, 16):
        canvas.bevel(canvas.polygon([(x, 63), (x, 39), (x + 3, 35), (x + 6, 39), (x + 6, 63)]),
                     CREAM, 0.8)
    canvas.outline(STONE, 0.25)
    return canvas


def soil() -> Canvas:
    canvas = Canvas(64, 64)
    furrows = np.sin(canvas.y * np.pi / 16 + 0.5 * patterns.noise(canvas, 6, 2, 1))
    canvas.paint(canvas.all, WOOD, 0.33 - 0.13 * furrows)
    canvas.shade(dots(canvas, 30, "##", 3), 0.2)
    return canvas


def path() -> Canvas:
    """Stepping stones, to repeat along a line."""
    canvas = Canvas(64, 64)
    for x, y, rx, ry in (20, 17, 14, 11), (47, 22, 9, 8), (42, 48, 15, 11), (15, 46, 8, 7):
        slab = canvas.distance(x, y, rx, ry) + 0.14 * patterns.noise(canvas, 8, 8, 1, 1) < 1
        canvas.paint(grown(grown(slab)), LEAF, 0.4)
        canvas.bevel(slab, WOOD, 0.8)
    canvas.shade(dots(canvas, 20, "##", 2), -0.2)
    return canvas


def pond() -> Canvas:
    canvas = Canvas(256, 192)
    canvas.paint(blot(canvas, 5), WOOD, 0.8)
    for margin, tone in (0.08, 1), (0.1, 0.75), (0.26, 0.5):
        canvas.paint(blot(canvas, 5, margin), BLUE, tone)
    canvas.shade(dots(canvas, 70, ".#####. #.....#", 1) & blot(canvas, 5, 0.14), 0.25)
    for x, y in (80, 70), (100, 120), (170, 84), (184, 104):
        canvas.bevel(
            canvas.ellipse(x, y, 10) & ~canvas.polygon([(x, y), (x + 12, y), (x + 9, y + 8)]), LEAF,
            0.55)
        puff(canvas, (x - 3, y - 2, 3.5), PINK, 0.8)
    return canvas


def carrot() -> Canvas:
    tops = [
        part for lean in (-32, 0, 32)
        for part in turned([ellipsoid((0, 0, 13), (2.2, 2, 7), LEAF)], "y", lean, (0, 0, 5))]
    return render(tops + [ellipsoid((0, 0, 1), (4, 4, 6), RED).marked(lambda p: 0.2)], 22, 22, INK,
                  foot=0)


def scarecrow() -> Canvas:
    model = [
        capsule((0, 0, 0), (0, 0, 40), 2, WOOD),
        cone((0, 0, 24), 24, 11, 7, BLUE),
        capsule((-20, 0, 44), (20, 0, 44), 4, BLUE),
        ellipsoid((0, 1, 57), (10, 9, 8.5), GOLD),
        box((4, 9, 32), (6, 3, 6), RED),
        ellipsoid((0, 2, 49), (8, 7, 2.5), RED),
        cone((0, 0, 63), 2, 15, 14, WOOD),
        cone((0, 0, 64), 12, 8, 3, WOOD),
        ellipsoid((0, 10, 57), 1.8, RED)]
    for side in -1, 1:
        model += [
            ellipsoid((25 * side, 0, 43), (4, 2, 3), GOLD),
            ellipsoid((4 * side, 9, 60), 1.5, INK)]
    return render(model, 64, 84, INK)


def windmill() -> Image.Image:
    """Eight frames of a quarter turn."""
    tower = [cone((0, 0, 0), 74, 25, 16, CREAM).marked(lambda p: 0.2 - 0.15 * (p[..., 2] % 9 < 1)),
             cone((0, 0, 72), 24, 21, 2, RED), box((0, 21, 44), (7, 4, 10), BLUE),
             box((0, 24, 9), (12, 4, 20), WOOD)]
    sail = [
        capsule((0, 0, 0), (0, 0, 50), 1.4, WOOD),
        box((6.5, 0, 32), (11, 1.5, 36), WOOD).marked(lambda p: 0.3 - 0.35 * (p[..., 2] % 6 < 1.2))]
    return sheet([[render(tower + [part for arm in range(4) for part in moved(
        turned(sail, "y", 90 * arm - frame * 90 / 8), (0, 27, 78))], 112, 132, INK, tilt=0.05)
        for frame in range(8)]])


def butterfly() -> Image.Image:
    frames = []
    for span in 3, 2, 1, 2:
        canvas = Canvas(15, 11)
        for side in -1, 1:
            canvas.paint(canvas.ellipse(7.5 + side * span, 4, span, 3)
                         | canvas.ellipse(7.5 + side * span * 0.7, 8, span * 0.7, 2), GOLD, 0.75)
        canvas.paint(canvas.rect(7, 3, 1, 6), INK, 1)
        canvas.outline(GOLD, 0.1)
        frames.append(canvas)
    return sheet([frames])


def pictures() -> dict[str, Canvas | Image.Image]:
    return {
        "sky": sky(),
        "grass": lawn(LEAF, 0.6, 1),
        "daisies": lawn(LEAF, 0.6, 5, CREAM),
        "hedge": hedge(0.4, 0.3),
        "roses": hedge(0.4, 0.3, True),
        "hedge_top": hedge(0.62, 0),
        "fence": picket_fence(),
        "soil": soil(),
        "path": path(),
        "pond": pond(),
        "oak": plants.tree(LEAF, 1),
        "apple_tree": plants.tree(LEAF, 2, RED),
        "bush": plants.bush(LEAF, 3),
        "poppies": plants.flowers(RED, LEAF, 1),
        "bluebells": plants.flowers(BLUE, LEAF, 2),
        "marguerites": plants.flowers(CREAM, LEAF, 3),
        "carrot": carrot(),
        "scarecrow": scarecrow(),
        "windmill": windmill(),
        "butterfly": butterfly(),
    }
