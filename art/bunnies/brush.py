"""Ways of painting that the levels share: puffs, foliage, clouds and ground."""
from collections.abc import Sequence

import numpy as np

from art.kit.canvas import Canvas, Point
from art.kit.palette import Field, Mask, Ramp
from art.kit.patterns import noise

Lobe = tuple[float, float, float]  # x, y and radius


def offsets(canvas: Canvas, x: float, y: float) -> tuple[Field, Field]:
    """From a point to each pixel the short way round, so that what is painted tiles."""
    width, height = canvas.width, canvas.height
    return ((canvas.x + 0.5 - x + width / 2) % width - width / 2,
            (canvas.y + 0.5 - y + height / 2) % height - height / 2)


def puff(canvas: Canvas, lobe: Lobe, ramp: Ramp, tone: float, relief: float = 0.2) -> None:
    """A round clump, lit from the top left."""
    x, y, radius = lobe
    dx, dy = offsets(canvas, x, y)
    canvas.paint(np.hypot(dx, dy * 1.15) <= radius, ramp, tone - relief * (0.45 * dx + dy) / radius)


def foliage(canvas: Canvas, lobes: Sequence[Lobe], ramp: Ramp, seed: int, leaf: float = 4) -> None:
    """Masses of small clumps, listed back to front."""
    rng = np.random.default_rng(seed)
    for x, y, radius in lobes:
        puff(canvas, (x, y + 2, radius), ramp, 0.18, 0.1)
        spots = rng.uniform(-1, 1, (round(2.6 * (radius / leaf)**2) + 6, 2))
        for dx, dy in sorted(spots[np.hypot(*spots.T) < 0.98].tolist(), key=lambda s: -s[1]):
            puff(canvas, (x + dx * radius, y + dy * radius * 0.87, leaf * rng.uniform(0.8, 1.3)),
                 ramp, 0.56 - 0.32 * dy - 0.14 * dx, 0.13)


def cloud(canvas: Canvas, x: float, y: float, size: float, ramp: Ramp, seed: int,
          tone: float = 0.8) -> None:
    """A heap `size` pixels to either side of x, with its flat base at y."""
    rng = np.random.default_rng(seed)
    heap, lit = ~canvas.all, ~canvas.all
    for along in np.linspace(-1, 1, 8):
        radius = size * (0.16 + 0.26 * (1 - along**2)) * rng.uniform(0.7, 1.2)
        dx, _ = offsets(canvas, x + along * size, y)
        dy = canvas.y - y + radius * rng.uniform(0.3, 0.9)
        heap |= np.hypot(dx, dy) < radius
        lit |= np.hypot(dx + radius * 0.12, dy + radius * 0.3) < radius * 0.88
    canvas.paint(heap & (canvas.y < y), ramp, tone + 0.2 * lit - 0.2 * (canvas.y > y - size / 12))


def dots(canvas: Canvas, count: int, shape: str, seed: int) -> Mask:
    """A small bitmap, scattered."""
    rng = np.random.default_rng(seed)
    mark = canvas.glyph(0, 0, shape)
    spots = rng.integers(0, mark.shape, (count, 2))
    return np.logical_or.reduce([np.roll(mark, tuple(spot), (0, 1)) for spot in spots])


def lawn(ramp: Ramp, tone: float, seed: int, petals: Ramp | None = None) -> Canvas:
    canvas = Canvas(64, 64)
    canvas.paint(canvas.all, ramp, tone)
    step = 1 / (len(ramp.colors) - 1)
    canvas.shade(dots(canvas, 16, "#...# .#.#.", seed), -step)
    canvas.shade(dots(canvas, 22, "# #", seed + 1), step)
    if petals:
        canvas.paint(dots(canvas, 5, ".#. #.# .#.", seed + 2), petals, 0.8)
    return canvas


def blot(canvas: Canvas, seed: int, margin: float = 0) -> Mask:
    """A ragged oval that nearly fills the canvas."""
    x, y = canvas.width / 2, canvas.height / 2
    return canvas.distance(x, y, x, y) + 0.09 * noise(canvas, 5, 5, seed) < 0.88 - margin


def stroke(canvas: Canvas, points: Sequence[Point]) -> Field:
    """How far each pixel is from a smooth line that follows the points."""
    line = np.array(points, float)
    for _ in range(5):  # each pass cuts the corners
        inner = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]],
                         1)
        line = np.vstack([line[:1], inner.reshape(-1, 2), line[-1:]])
    return np.minimum.reduce([canvas.distance(x, y) for x, y in line])
