"""Level 3: islands that float in a sunset."""
import numpy as np
from PIL import Image

from art.kit import patterns
from art.kit.canvas import Canvas
from art.kit.palette import Field
from art.kit.solids import box, capsule, cone, ellipsoid, moved, render, turned

from . import plants
from .brush import cloud, dots, foliage, lawn
from .colors import BLUE, CREAM, DUSK, GOLD, INK, MINT, PINK, RED, STONE, WOOD


def sky() -> Canvas:
    """It goes on below the horizon, where it shows through the holes."""
    canvas = Canvas(1536, 512)
    rise = (256 - canvas.y) / 256
    canvas.paint(canvas.all, DUSK, 0.9 - np.where(rise > 0, 1.3 * rise, 1.05 * abs(rise)**0.6))
    canvas.paint(dots(canvas, 420, "#", 1) & (rise > 0.42), DUSK, 1)
    canvas.shade(canvas.ellipse(1152, 226, 44), 0.06)
    canvas.paint(canvas.ellipse(1152, 226, 30), GOLD, 1)
    rng = np.random.default_rng(3)
    for i in range(14):
        cloud(canvas, i * 110 + rng.uniform(0, 40), rng.uniform(150, 215), rng.uniform(14, 34),
              PINK, i, 0.72)
    for rank, base in enumerate((266, 284, 308, 340, 384, 440, 500)):
        size = 22 + 6 * rank
        for x in np.arange(0, 1536, size * (2 + rank / 5)):
            cloud(canvas, x + rng.uniform(0, size), base + rng.uniform(-3, 3) * (rank + 1), size,
                  DUSK,
                  int(x) + rank, 0.74 - 0.1 * rank)
    return canvas


def cliff() -> Canvas:
    """An island's edge: turf, earth and a ragged foot. The ground is half a unit thick."""
    canvas = Canvas(64, 64)
    depth = canvas.y - 32
    rocks = patterns.relief(patterns.stones(canvas, 5, 7, 2), 1)
    foot = 26 + 7 * patterns.noise(canvas, 6, 1, 3)[0]
    canvas.paint(depth < foot, WOOD, 0.66 - depth / 80 + 0.6 * rocks)
    turf = 4 + 3 * abs(np.sin(canvas.x * np.pi / 8))
    canvas.shade(depth < turf + 2, -0.3)
    canvas.paint(depth < turf, MINT, 0.7 - depth.clip(0) / 14)
    return canvas


def deck() -> Canvas:
    """Planks with the sky between them."""
    canvas = Canvas(64, 64)
    canvas.paint(canvas.x % 16 < 14, WOOD, 0.72 + 0.6 * patterns.planks(canvas, 16, 3))
    canvas.paint((canvas.x % 16 == 7) & (canvas.y % 32 == 6), WOOD, 0.2)
    return canvas


def rope() -> Canvas:
    canvas = Canvas(64, 28)
    sag = 5 + 6 * np.sin(canvas.x * np.pi / 64)
    canvas.paint(abs(canvas.y - sag) < 1, WOOD, 0.9 - 0.2 * (canvas.x % 4 < 1))
    for x, ramp in (16, PINK), (32, GOLD), (48, BLUE):
        top = sag[0, x] + 1
        canvas.paint(canvas.polygon([(x - 4, top), (x + 4, top), (x, top + 8)]), ramp, 0.6)
    canvas.bevel(canvas.rect(0, 1, 3, 27) | canvas.rect(61, 1, 3, 27), WOOD, 0.45)
    return canvas


def marble(height: int) -> Canvas:
    canvas = Canvas(64, 64)
    canvas.paint(canvas.all, CREAM,
                 0.68 + 0.7 * patterns.relief(patterns.bricks(canvas, 32, height), 3))
    canvas.paint(dots(canvas, 7, ".##. #### .#..", 2), MINT, 0.6)
    return canvas


def column() -> Canvas:
    shaft = cone((0, 0, 6), 76, 10, 9, CREAM).marked(
        lambda p: 0.25 - 0.22 * (np.arctan2(p[..., 0], p[..., 1]) % 0.6 < 0.2))
    canvas = render([shaft, box((0, 0, 3), (27, 20, 7), CREAM), box((0, 0, 86), (27, 20, 6), CREAM),
                     cone((0, 0, 79), 4, 10, 12, GOLD)], 40, 108, tilt=0.1)
    foliage(canvas, [(16, 13, 7), (27, 16, 5), (11, 24, 4), (28, 98, 5)], MINT, 1, 2.5)
    canvas.outline(INK, 1)
    return canvas


def crystal() -> Canvas:
    shard = [
        cone((0, 0, 0), 20, 4, 6, BLUE).marked(lambda p: 0.2),
        cone((0, 0, 20), 9, 6, 0.5, BLUE).marked(lambda p: 0.3)]
    return render(moved(shard, (0, 0, 5)) + moved(turned(shard, "y", 30), (-2, 3, -4))
                  + moved(turned(shard, "y", -34), (2, 3, -6)), 44, 38, INK, foot=1)


def balloon() -> Canvas:
    def gores(p: Field) -> Field:
        return 0.05 + 0.45 * (np.arctan2(p[..., 0], p[..., 1]) % 0.9 < 0.45)

    model = [
        ellipsoid((0, 0, 58), (29, 29, 28), RED).marked(gores),
        cone((0, 0, 22), 20, 6, 23, RED).marked(gores),
        box((0, 0, 5), (13, 10, 10), WOOD),
        capsule((-5, 0, 9), (-6, 0, 22), 0.7, STONE),
        capsule((5, 0, 9), (6, 0, 22), 0.7, STONE)]
    return render(model, 64, 92, INK, tilt=0.05)


def pictures() -> dict[str, Canvas | Image.Image]:
    wisp = Canvas(128, 48)
    cloud(wisp, 64, 47, 46, PINK, 2, 0.78)
    return {
        "sky": sky(),
        "turf": lawn(MINT, 0.75, 1),
        "petals": lawn(MINT, 0.75, 7, PINK),
        "cliff": cliff(),
        "deck": deck(),
        "rope": rope(),
        "marble": marble(16),
        "paving": marble(32),
        "column": column(),
        "cherry": plants.tree(PINK, 4),
        "bush": plants.bush(MINT, 5),
        "crystal": crystal(),
        "buttercups": plants.flowers(GOLD, MINT, 4),
        "balloon": balloon(),
        "cloud": wisp,
    }
