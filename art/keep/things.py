"""The keep's sprites."""
import numpy as np
from PIL import Image

from art.kit.canvas import Canvas, sheet
from art.kit.figure import Outfit, Pose, joints, person
from art.kit.palette import Field, Ramp
from art.kit.patterns import noise
from art.kit.solids import Model, box, capsule, cone, ellipsoid, render, turnaround, turned

from .colors import AUTUMN, BLUE, FIRE, GHOSTFIRE, GOLD, IRON, LEAF, RED, SLATE, STONE, WOOD

FLAME_FRAMES = 8


def flame(width: int, height: int, ramp: Ramp, frame: int) -> Canvas:
    """Noise scrolls up through a teardrop, once in FLAME_FRAMES."""
    c = Canvas(width, height)
    rise = 1 - c.y / height
    swirl = np.roll(noise(c, 5, 4, 2), -frame * height // FLAME_FRAMES, 0)
    sway = 0.2 * rise * np.sin(2 * np.pi * (rise - frame / FLAME_FRAMES))
    off_centre = abs((c.x + 0.5) / width * 2 - 1 + sway)
    heat = 1.25 - off_centre**1.5 * 2 - rise * 1.4 + swirl * rise * 0.7
    c.paint(heat > 0.1, ramp, heat)
    return c


def burning(holder: Model, size: tuple[int, int], fire: tuple[int, int], ramp: Ramp) -> Image.Image:
    """A sheet of `holder` with a flame of size `fire` at the top."""
    stand = render(holder, *size, IRON, tilt=0, foot=1)
    frames = [Canvas(*size) for _ in range(FLAME_FRAMES)]
    for i, frame in enumerate(frames):
        frame.stamp(flame(*fire, ramp, i), (size[0] - fire[0]) // 2)
        frame.stamp(stand)
    return sheet([frames])


def dimmed(model: Model) -> Model:
    """For the parts of a self-lit sprite that are not the fire."""
    return [solid.marked(lambda p: p[..., 2] * 0.02 - 0.2) for solid in model]


def brazier(ramp: Ramp) -> Image.Image:
    model = [cone((0, 0, 16), 7, 4, 10, GOLD), cone((0, 0, 23), 2, 11, 11, GOLD)]
    for x, y in (-1, -0.5), (1, -0.5), (0, 1):
        model += [capsule((3 * x, 3 * y, 16), (2 * x, 2 * y, 9), 1.2, IRON),
                  capsule((2 * x, 2 * y, 9), (8 * x, 8 * y, 1), 1.2, IRON)]
    return burning(dimmed(model), (28, 56), (24, 32), ramp)


def torch() -> Image.Image:
    model = [cone((0, 0, 0), 14, 1, 2, WOOD), cone((0, 0, 13), 4, 2, 4, IRON)]
    return burning(dimmed(model), (16, 40), (14, 24), FIRE)


def chandelier() -> Image.Image:
    spots = [(26 * np.cos(a), 26 * np.sin(a)) for a in np.arange(9) * np.pi / 4 + 0.25]
    model = [capsule((0, 0, 34), (0, 0, 70), 0.8, IRON)]
    for (x, y), after in zip(spots, spots[1:]):
        model += [capsule((x, y, 0), (*after, 0), 1.5, GOLD), cone((x, y, 1), 7, 1.3, 1.3, STONE)]
    model += [capsule((x, y, 0), (0, 0, 34), 0.6, IRON) for x, y in spots[:8:2]]
    frames = [render(dimmed(model), 64, 80, tilt=-0.2, foot=8) for _ in range(4)]
    for i, frame in enumerate(frames):
        for j, (x, y) in enumerate(spots[:8]):
            distance = frame.distance(32 + x, 61 - 0.2 * y, 1.6, 2.6 + (i + j) % 3 * 0.6)
            frame.paint(distance < 1, FIRE, 1.3 - distance * 0.8)
    return sheet([frames])


def foliage(c: Canvas, clumps: list[tuple[int, int, int]], ramp: Ramp, seed: int) -> None:
    """Round clumps (x, y, radius), back to front, each dabbed with leaves."""
    rng = np.random.default_rng(seed)
    for x, y, radius in clumps:
        c.paint(c.ellipse(x, y + 1, radius, radius * 0.8), ramp, 0.14)
        for dx, dy in rng.uniform(-1, 1, (radius * radius, 2)):
            if np.hypot(dx, dy) < 1:
                tone = 0.58 - 0.34 * dy - 0.14 * dx + rng.normal(0, 0.06)
                c.paint(c.ellipse(x + dx * radius, y + dy * radius * 0.8, 2.4, 1.6), ramp, tone)


def tree(ramp: Ramp, seed: int) -> Canvas:
    limbs = [((0, 0), (2, 26), 6), ((2, 26), (-2, 52), 5), ((-2, 50), (-26, 82), 3),
             ((0, 42), (28, 76), 3), ((-2, 52), (4, 96), 3),
             ((0, 7), (-11, 0), 3), ((1, 8), (11, 0), 3)]
    trunk = [capsule((a[0], 0, a[1]), (b[0], 0, b[1]), radius, WOOD)
             .marked(lambda p: 0.1 * np.sin(p[..., 0] * 2 + p[..., 2] * 0.2) - 0.1)
             for a, b, radius in limbs]
    c = render(trunk, 128, 152, tilt=0, foot=0)
    foliage(c, [(64, 24, 21), (40, 38, 19), (90, 40, 20), (22, 62, 17), (106, 64, 17), (62, 50, 22),
                (42, 70, 18), (86, 70, 18), (26, 84, 11), (102, 86, 12)], ramp, seed)
    c.outline(ramp)
    return c


def bush() -> Canvas:
    c = Canvas(52, 30)
    foliage(c, [(26, 13, 12), (14, 21, 10), (38, 21, 10), (26, 24, 9)], LEAF, 3)
    for x, y in np.random.default_rng(2).integers((9, 10), (42, 26), (9, 2)):
        c.bevel(c.rect(x, y, 2, 2), RED, 0.85)
    c.outline(LEAF)
    return c


def barrel() -> Canvas:
    def staves(p: Field) -> Field:
        return 0.1 - 0.3 * (np.arctan2(p[..., 0], p[..., 1]) * 2.4 % 1 < 0.2)
    model = [cone((0, 0, z), 9, bottom, top, WOOD).marked(staves)
             for z, bottom, top in [(0, 9, 11.5), (9, 11.5, 11.5), (18, 11.5, 9)]]
    model += [cone((0, 0, z), 2, r, r, IRON) for z, r in [(1, 10.2), (8, 12), (17, 12), (24, 10.2)]]
    return render(model, 28, 33, WOOD, tilt=0.15, foot=2)


def spire() -> Canvas:
    def shingles(p: Field) -> Field:
        course, part = np.divmod(p[..., 2], 5)
        seam = (np.arctan2(p[..., 0], p[..., 1]) * 4 + course / 2) % 1 < 0.16
        return 0.1 - 0.22 * (part < 1) - 0.12 * seam
    model = [cone((0, 0, 0), 14, 44, 32, SLATE).marked(shingles),
             cone((0, 0, 14), 66, 32, 1, SLATE).marked(shingles),
             ellipsoid((0, 0, 81), 2.5, GOLD), capsule((0, 0, 80), (0, 0, 100), 0.8, GOLD)]
    c = render(model, 92, 104, tilt=0, foot=0)
    c.paint((c.x > 46) & (abs(c.y - 9 - 1.5 * np.sin(c.x / 3)) < (70 - c.x) / 5), RED, 0.8)
    return c


def throne() -> Canvas:
    model = [box((0, 0, 7), (26, 18, 14), GOLD), box((0, 2, 16), (20, 17, 5), RED, 2),
             box((0, -8, 32), (24, 3, 40), GOLD), box((0, -6, 33), (17, 3, 30), RED, 1.4),
             cone((0, -8, 52), 12, 8, 0, GOLD), ellipsoid((0, -1, 54), 2.4, BLUE)]
    for x in -13, 13:
        model += [box((x, 0, 18), (4, 19, 10), GOLD, 1.5),
                  capsule((x, -8, 9), (x, -8, 54), 2, GOLD), ellipsoid((x, -8, 58), 3, GOLD)]
    return render(model, 36, 72, GOLD, tilt=0.15, foot=2)


def knight() -> Image.Image:
    at = joints(Pose(shoulders=(10, 5), elbows=(70, 40)))
    x, y, _ = at.arms[0][2]
    model = person(at, Outfit(IRON, IRON, IRON, IRON, IRON)) + [
        cone(at.head - (0, 0, 6), 10, 7.4, 7.4, IRON),
        box(at.head + (0, 6, 1), (9, 3.4, 1.6), SLATE).marked(lambda p: -1.0),
        ellipsoid(at.head + (0, -2, 10), (2, 6, 4), RED),
        cone(at.pelvis - (0, 0, 7), 17, 6.8, 5.2, RED), capsule((x, y, 0), (x, y, 58), 0.9, WOOD),
        cone((x, y, 57), 10, 2.6, 0, IRON),
        ellipsoid(at.arms[1][2] + (0, 2, 1), (6, 1.6, 8.5), BLUE),
        ellipsoid(at.arms[1][2] + (0, 3.4, 1), 2, GOLD)]
    model += [ellipsoid(arm[0], 3.6, IRON) for arm in at.arms]
    return turnaround([model], 36, 74, IRON, tilt=0.1, foot=2)


def key() -> Image.Image:
    """It turns on the spot."""
    ring = [(5 * np.cos(a), 0, 21 + 5 * np.sin(a)) for a in np.arange(9) * np.pi / 4]
    model = [capsule(a, b, 1.4, GOLD) for a, b in zip(ring, ring[1:])]
    model += [capsule((0, 0, 2), (0, 0, 16), 1.4, GOLD), box((3, 0, 3), (6, 2, 2.5), GOLD),
              box((3, 0, 8), (6, 2, 2.5), GOLD)]
    return sheet([[render(turned(model, "z", 30 * i), 20, 32, GOLD, tilt=0, foot=1)
                   for i in range(12)]])


def hoard() -> Canvas:
    """An open chest that spills its gold."""
    rng = np.random.default_rng(2)
    model = [box((0, 0, 9), (34, 20, 18), WOOD), box((0, -11, 27), (34, 4, 20), RED),
             ellipsoid((0, 0, 18), (15, 9, 6), GOLD), box((0, 10, 13), (5, 2, 7), GOLD)]
    model += [box((x, 0, 9), (3, 21.5, 18.5), IRON) for x in (-12, 12)]
    model += [cone((x, y, 0), rng.uniform(1, 6), 2.5, 2.5, GOLD)
              for x, y in rng.uniform((-24, 12), (24, 18), (12, 2))]
    model += [ellipsoid((x, 4, 23), 2.2, ramp) for x, ramp in ((-6, RED), (5, BLUE))]
    return render(model, 56, 48, WOOD, tilt=0.3, foot=8)


def things() -> dict[str, Canvas | Image.Image]:
    return {
        "brazier": brazier(FIRE), "ghost_brazier": brazier(GHOSTFIRE), "torch": torch(),
        "chandelier": chandelier(), "oak": tree(LEAF, 1), "maple": tree(AUTUMN, 2), "bush": bush(),
        "barrel": barrel(), "spire": spire(), "throne": throne(), "knight": knight(),
        "key": key(), "hoard": hoard(),
    }
