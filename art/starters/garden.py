"""The first-person starter: a walled garden under a full moon."""
import numpy as np
from PIL import Image

from art.keep import surfaces
from art.keep.colors import AUTUMN, GOLD, IRON, LEAF, RED, SAND, STONE
from art.keep.things import bush, tree
from art.kit.canvas import Canvas, sheet
from art.kit.palette import ramp
from art.kit.patterns import noise, specks
from art.kit.solids import box, cone, ellipsoid, render

NIGHT = ramp("0c1030 182860 285088 488ca8 98ccc0 fff4d0", 24, dither=0.9)
GEM = ramp("202880 2888e0 70e8f8 ffffff", 7, dither=0)
SLIME = ramp("300c48 8c2ca8 f070d0 ffe0f0", 7, dither=0)
BLOSSOM = ramp("402050 a8508c f8a0b8 fff0e8", 8)


def sky() -> Canvas:
    c = Canvas(2048, 640)
    up = c.height / 2 - c.y
    moon = c.distance(1650, 245)
    glow = 0.06 + 0.6 * np.exp(-abs(up) / 110) + 0.35 * np.exp(-moon / 60)
    c.paint(c.all, NIGHT, glow)
    c.paint(specks(c, 0.0015, 1) & (glow < 0.4) & (up > 0) & (up < 310), NIGHT, 0.9)
    c.paint(moon < 16, NIGHT, 1 - 0.07 * (noise(c, 256, 80, 3) > 0.3))
    cloud = noise(c, 12, 44, 2, 4) - abs(up - 60) / 70
    c.paint(cloud > 0.15, NIGHT, np.round((glow + 0.06 + 0.08 * (cloud < 0.3)) * 23) / 23)
    for seed, (peak, tone) in enumerate([(34, 0.38), (16, 0.24)]):
        c.paint(up < peak + 16 * noise(c, 14 + 9 * seed, 1, seed, 4)[0], NIGHT, tone)
    c.paint(up < 0, NIGHT, 3 / 23)
    return c


def hedge() -> Canvas:
    c = Canvas(64, 64)
    c.paint(c.all, LEAF, 0.18)
    rng = np.random.default_rng(5)
    clumps = noise(c, 4, 4, 1)
    for x, y in rng.integers(64, size=(900, 2)):
        leaf = np.roll(c.ellipse(4, 4, 2.4, 1.6), (y, x), (0, 1))
        c.paint(leaf, LEAF, 0.5 + 0.16 * clumps[y, x] + rng.normal(0, 0.09))
    return c


def overgrown() -> Canvas:
    c = surfaces.masonry(SAND, 32, 16, 2)
    c.stamp(surfaces.ivy())
    return c


def tiles() -> Image.Image:
    return sheet([[surfaces.grass(0), surfaces.grass(9), surfaces.cobbles(), surfaces.chequer()],
                  [surfaces.masonry(SAND, 32, 16, 2), overgrown(), hedge(),
                   surfaces.masonry(STONE, 16, 8, 3, moss=1.2)],
                  [surfaces.door(), surfaces.fence(), surfaces.rafters(), surfaces.boards()]])


def gem(turn: float) -> Canvas:
    """Six facets above the girdle and six below, `turn` of the way to the next."""
    c = Canvas(20, 26)
    angles = np.radians((np.arange(7) + turn) * 60)
    for start, end in zip(angles, angles[1:]):
        middle = (start + end) / 2
        left, right = 9.5 + 8.4 * np.sin([start, end])
        if np.cos(middle) > 0:
            for tip, tone in (1, 0.72), (24, 0.42):
                c.paint(c.polygon([(left, 10), (right, 10), (9.5, tip)]), GEM,
                        tone - 0.3 * np.sin(middle))
    c.outline(GEM)
    return c


def slime(phase: float) -> Canvas:
    stretch = 1 + 0.16 * np.sin(2 * np.pi * phase)
    height = 11 * stretch
    model = [ellipsoid((0, 0, height), (14 / stretch, 12, height), SLIME),
             ellipsoid((0, 0, 3), (16 / stretch, 13, 3.5), SLIME)]
    for x in -5, 5:
        model += [ellipsoid((x, 10, height + 5), 3.6, STONE).marked(lambda p: 0.5),
                  ellipsoid((x * 0.9, 13, height + 5), 1.7, IRON).marked(lambda p: -1.0)]
    return render(model, 42, 34, SLIME, tilt=0.15)


def lantern() -> Canvas:
    model = [cone((0, 0, 0), 7, 4.5, 2, IRON), cone((0, 0, 6), 40, 1.5, 1.2, IRON),
             box((0, 0, 46), (9, 9, 2), IRON), cone((0, 0, 58), 7, 8.5, 1, IRON),
             cone((0, 0, 47), 11, 4.2, 6, GOLD).marked(lambda p: 0.75 - abs(p[..., 0]) / 11)]
    return render(model, 20, 70, IRON, tilt=0, foot=1)


def toadstools() -> Canvas:
    model = []
    for x, height, radius in (-6, 9, 6), (4, 5, 4.5), (10, 3, 3):
        model += [cone((x, 0, 0), height, radius / 3, radius / 4, STONE),
                  ellipsoid((x, 0, height + 1), (radius, radius, radius * 0.6), RED)]
    c = render(model, 30, 18, RED, tilt=0.1, foot=1)
    c.paint(specks(c, 0.1, 4) & c.layers[RED] & (c.tone > 0.45), STONE, 1)
    return c


def garden() -> dict[str, Image.Image]:
    stills = {"sky": sky(), "lantern": lantern(), "toadstools": toadstools(), "bush": bush(),
              "cherry": tree(BLOSSOM, 1), "maple": tree(AUTUMN, 2)}
    return {"tiles": tiles(), "gem": sheet([[gem(i / 6) for i in range(6)]]),
            "slime": sheet([[slime(i / 6) for i in range(6)]]),
            **{name: c.image() for name, c in stills.items()}}
