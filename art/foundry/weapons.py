"""The three guns. Each points along y from its butt at 0, with its barrel on the axis."""
from collections.abc import Callable

import numpy as np
from PIL import Image

from art.kit.canvas import Canvas, sheet
from art.kit.palette import Field
from art.kit.solids import Model, Vector, box, capsule, ellipsoid, moved, turned

from .colors import BLUE, CLAY, FIRE, GREEN, IRON, RED, RUST, SIGNAL, STEEL, YELLOW
from .effects import billow, flash, spray
from .parts import beam, boiling, paired, ribs, ring, rod, shade, stripes, studs
from .render import photograph, unit

AHEAD = 0, 1, 0
WIDTH, HEIGHT, FOCAL = 256, 160, 330
ABOVE = 20  # pixels from the top of a frame up to the middle of the view
BUTT = 9, 50, -36  # from the eye
LENGTH = 66


def gleam(p: Field) -> Field:
    """Streaks of reflection along a polished barrel."""
    return np.asarray(0.15 * np.sin(5 * np.arctan2(p[..., 0], p[..., 1])) - 0.12)


def rivet_gun(work: float = 0) -> Model:
    """`work` drives the hammer in, and the belt on by one rivet."""
    model = [box((0, 16, -1), (15, 32, 14), YELLOW, 3),
             box((0, 29, -1), (16, 6, 15), YELLOW, 3).marked(stripes(6)),
             box((0, 15, 6), (6.5, 19, 2), IRON).marked(shade(-0.25)),
             rod((0, 6, 7), (0, 24, 7), 1.5, STEEL),
             box((0, 10 + 9 * work, 7.5), (5, 5, 4), STEEL, 1).marked(ribs(1.6, 1)),
             rod((0, 32, 0), (0, 56, 0), 4.2, IRON),
             *[ring((0, y, 0), AHEAD, 4.6, 1.1, STEEL) for y in range(36, 55, 4)],
             rod((0, 56, 0), (0, LENGTH, 0), 5, STEEL, 3.4), box((0, 59, 6), (1.2, 3, 4), RED),
             *paired([rod((5.6, 30, 3), (4.6, 57, 2), 0.9, RUST),
                      *[ellipsoid((5, y, 5.8), 0.9, STEEL) for y in (7, 13, 19)]]),
             rod((10, 5, -2), (10, 28, -2), 4, RED).marked(ribs(8, 2, 0.15)),
             rod((-9, 22, 5), (-9.6, 20, 6.5), 3.6, CLAY),
             rod((-9.4, 20.5, 6.1), (-9.7, 19.8, 6.7), 3, STEEL).marked(shade(0.3)),
             beam((-9.7, 19.5, 6.8), (-8.4 - 2.5 * work, 20.6, 8.3), 0.7, 0.7, RED),
             ellipsoid((4.6, 24, 6), 1.1, SIGNAL), beam((0, 8, -6), (0, 2, -22), 6, 8, IRON)]
    for i in np.arange(7) - work / 2:
        x, z = -8.5 - 2.7 * i + 0.12 * i * i, 1 - 0.33 * i * i
        model += [rod((x, 10, z), (x, 18, z), 1, RUST).marked(shade(0.2)),
                  ellipsoid((x, 10, z), (1.5, 1, 1.5), STEEL), box((x, 14, z), (3, 2, 2.4), IRON)]
    return model


def scatter_gun(work: float = 0) -> Model:
    """`work` pulls the pump back."""
    return [*paired([rod((3.7, 20, 1), (3.7, LENGTH, 1), 3.7, STEEL).marked(gleam),
                     ring((3.7, LENGTH - 1, 1), AHEAD, 3.6, 0.9, IRON),
                     ring((3.7, 25, 1), AHEAD, 3.6, 0.9, CLAY),
                     ring((3.7, 46, 1), AHEAD, 3.5, 0.8, RUST),
                     beam((4, 10, 4), (4, 6.5 + 3 * (1 - work), 9), 1.8, 2.4, STEEL),
                     box((2, 21, 6), (1.4, 2, 2.6), IRON),
                     *[ellipsoid((5.6, y, 4.6), 0.8, CLAY) for y in (13, 18)]]),
            box((0, 44, 4), (1.8, 44, 1.6), IRON).marked(ribs(3, 1)),
            ellipsoid((0, 63, 5.8), 1, FIRE), box((0, 14, -1), (16, 18, 12), IRON, 3),
            box((0, 15, 4.8), (5, 9, 1), STEEL).marked(ribs(2, 1, 0.4)),
            beam((0, 8, -2), (0, -14, -8), 10, 11, RUST),
            box((0, 42 - 12 * work, -4), (18, 20, 8), RUST, 3).marked(ribs(3, 1)),
            *[part for y in (10, 14, 18) for part in (
                rod((-9.4, y, -6), (-9.4, y, 1), 1.8, RED),
                rod((-9.4, y, 1), (-9.4, y, 3), 1.9, YELLOW))]]


def slag_gun(work: float = 0) -> Model:
    """`work` drains the heat from its chamber."""
    bars = [(8.6 * np.sin(a), 8.6 * np.cos(a) - 1) for a in np.arange(10) * np.pi / 5]
    return [rod((0, 0, -1), (0, 14, -1), 8, GREEN, 10),
            box((0, 7, 7.6), (7, 9, 2.4), IRON, 1).marked(ribs(1.8, 1)),
            *paired([ellipsoid((5.6, 9, 6.6), 1.1, SIGNAL)]),
            ring((0, 14, -1), AHEAD, 9.4, 1.4, STEEL),
            *studs((0, 12.4, -1), 9.8, 14, 0.8, upright=False),
            rod((0, 14, -1), (0, 32, -1), 7.8,
                FIRE).marked(lambda p: boiling(p) + 0.25 - 0.7 * work),
            *[rod((x, 14, z), (x, 32, z), 1, IRON) for x, z in bars],
            ring((0, 32, -1), AHEAD, 9, 1.6, STEEL), rod((0, 32, -1), (0, 54, 0), 9, GREEN, 7.5),
            rod((0, 42, -0.5), (0, 48, -0.3), 8.8, YELLOW).marked(stripes(7)),
            rod((0, 54, 0), (0, LENGTH, 0), 7, IRON, 10),
            ring((0, LENGTH, 0), AHEAD, 9.4, 1.3, RUST),
            ring((0, 36, 11), AHEAD, 2, 0.5, STEEL),
            *paired([capsule((13, 12, -5), (13, 30, -5), 4, RUST).marked(ribs(7, 1, 0.2)),
                     capsule((13, 32, -4), (12, 42, 0), 1.2, STEEL),
                     capsule((12, 42, 0), (6, 52, 2), 1.2, STEEL)]),
            beam((0, 10, -8), (0, 4, -22), 6, 8, IRON)]


def glove(at: Vector) -> Model:
    """The left hand, in a foundryman's gauntlet, wrapped round a barrel."""
    fingers = [part for y in (-4, 0, 4, 8) for part in (
        capsule((-5, y - 2, -2), (-3.6, y, 4), 2, CLAY),
        capsule((-3.6, y, 4), (0.6, y + 1, 6.4), 1.8, CLAY),
        ellipsoid((-5.4, y - 2, -0.4), 1.7, IRON))]
    return moved([ellipsoid((-4, -1, -4), (4.6, 9, 5), CLAY), *fingers,
                  rod((-5, -7, -5), (-10, -15, -9), 4.2, RUST, 6.2),
                  ring((-6, -8.6, -5.8), (5, 8, 4), 4.5, 0.9, STEEL),
                  rod((-10, -15, -9), (-19, -32, -17), 5.2, BLUE, 7).marked(ribs(4, 2, 0.08))], at)


def frame(model: Model, kick: float, fire: float, smoke: float) -> Canvas:
    """Thrown back and up by `kick`, with a flash of radius `fire`, or smoke of that age."""
    muzzle = ellipsoid((0, LENGTH + 4, 5), 1, FIRE)
    *model, muzzle = moved(turned(turned([*model, muzzle], "z", -4), "x", 3 + kick * 0.8),
                           np.add(BUTT, (0, -kick, 0)))
    c = Canvas(WIDTH, HEIGHT)
    x, y, z = muzzle.centre
    at = WIDTH / 2 + FOCAL * x / y, -FOCAL * z / y - ABOVE
    rays = np.stack([c.x - WIDTH / 2, FOCAL + 0 * c.x, -c.y - ABOVE], -1)[None]
    light = unit(np.array([-0.1, 0.6, 0.7] if fire else [-0.66, 0.3, 0.68]))
    gun, = photograph(model, np.zeros(3), rays, light, grain=3)
    cold = ~gun.layers.get(FIRE, ~gun.all)
    gun.shade(cold, 0.2 * (gun.tone - 0.6) - 0.06 - 0.2 * (gun.y / HEIGHT)**4)
    if smoke:
        billow(c, (at[0], at[1] - 18 * smoke), 26, smoke, 3, heat=0)
        c.alpha[c.alpha > 0] = 130
    if fire:
        spray(c, at, fire * 1.3, 0.8, round(fire), 24)
        flash(c, at, fire, round(fire))
        near = gun.distance(*at, fire * 1.2)
        gun.paint((gun.alpha > 0) & (gun.tone - 0.5 * near > 0.15), FIRE,
                  gun.tone + 0.3 - 0.4 * near)
    c.stamp(gun)
    return c


def weapons() -> dict[str, Image.Image]:
    def row(gun: Callable[[float], Model], hand: Vector, pump: float,
            *frames: tuple[float, float, float, float]) -> Image.Image:
        return sheet([[frame(gun(work) + glove(np.subtract(hand, (0, pump * work, 0))), *rest)
                       for work, *rest in ((0, 0, 0, 0), *frames)]])
    return {
        "rivet_gun": row(rivet_gun, (-6, 44, -3), 0, (1, 1.5, 42, 0), (0.6, 3, 27, 0),
                         (0.2, 1, 0, 0.5)),
        "scatter_gun": row(scatter_gun, (-10, 42, -4), 12, (0, 2, 50, 0), (0, 7, 32, 0),
                           (0, 9, 0, 0.4), (0.4, 5, 0, 0.75), (1, 3, 0, 0)),
        "slag_gun": row(slag_gun, (-12, 44, -6), 0, (-0.3, 1.5, 48, 0), (0.5, 4, 40, 0),
                        (1, 6, 0, 0.45), (0.5, 2, 0, 0.8))}
