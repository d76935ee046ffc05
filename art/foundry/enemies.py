"""The machines' sheets: idle 0-1, walk 2-7, attack 8-10, pain 11, and from the front die 12-17."""
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from art.kit.canvas import Canvas, Point, sheet
from art.kit.palette import Ramp
from art.kit.solids import Model, Vector, moved, turned

from .colors import ARC, FIRE, GLOWING, IRON
from .effects import billow, flash, spray
from .machines import Pose, cutter, foreman, ladler, riveter, welder
from .parts import shade
from .render import views

POSES = [Pose(0), Pose(0.5), *[Pose(i / 6, stride=1) for i in range(6)],
         Pose(attack=1, lean=4), Pose(attack=2, lean=-2), Pose(attack=3), Pose(lean=14)]
STRIKE, PAIN = 9, 11


@dataclass(frozen=True)
class Machine:
    pieces: Callable[[Pose], list[Model]]
    size: tuple[int, int]
    tilt: float  # the player looks down on the small ones
    foot: int
    heart: float  # the height at which it is hurt
    muzzle: Vector
    flare: float  # the radius of its muzzle flash
    fire: Ramp = FIRE

    def views(self, pieces: list[Model], count: int) -> list[Canvas]:
        model = [solid for piece in pieces for solid in piece]
        return views(model, *self.size, range(0, 45 * count, 45), self.tilt, self.foot)

    def place(self, point: Vector, band: int = 0) -> Point:
        """Where a point of the model is in a frame."""
        cos, sin = np.cos(band * np.pi / 4), np.sin(band * np.pi / 4)
        x, y = point[0] * cos + point[1] * sin, point[1] * cos - point[0] * sin
        return self.size[0] / 2 + x, self.size[1] - self.foot - point[2] + y * self.tilt


MACHINES = {
    "cutter": Machine(cutter, (64, 40), 0.1, 1, 14, (0, 22, 13), 8),
    "riveter": Machine(riveter, (64, 64), 0.1, 1, 36, (-12, 20, 33), 10),
    "welder": Machine(welder, (56, 48), 0.2, 3, 24, (0, 18, 14), 10, ARC),
    "ladler": Machine(ladler, (96, 88), 0.08, 2, 42, (-16, 33, 70), 12),
    "foreman": Machine(foreman, (144, 128), 0.05, 2, 66, (-42, 33, 59), 19),
}


def extinguished(model: Model) -> Model:
    return [replace(s, ramp=IRON, marks=shade(-0.3)) if s.ramp in GLOWING else s for s in model]


def wrecked(pieces: list[Model], fall: float, heart: float) -> list[Model]:
    """The pieces as they tumble into a heap and go dark, as `fall` goes from 0 to 1."""
    rng = np.random.default_rng(4)
    heap = []
    for number, piece in enumerate(pieces):
        centre = np.average([s.centre for s in piece], 0, [s.reach**2 for s in piece])
        rest = np.array([centre[0] * 0.8 + rng.uniform(-0.3, 0.3) * heart * (number > 0),
                         heart * 0.3 * (number > 0), heart * (0.1 if number else 0.17)])
        piece = turned(piece, "y", fall * rng.choice((-1, 1)) * rng.uniform(35, 85), centre)
        piece = turned(piece, "x", fall * rng.uniform(5, 35), centre)
        piece = moved(piece, (rest - centre) * (fall**0.5, fall, fall**2))
        heap.append(extinguished(piece) if fall > 0.7 else piece)
    return heap


def death(machine: Machine) -> list[Canvas]:
    frames = []
    for i, fall in enumerate((0.05, 0.25, 0.55, 0.8, 1, 1)):
        c, = machine.views(wrecked(machine.pieces(POSES[PAIN]), fall, machine.heart), 1)
        c.shade(c.all, -0.12 * fall)
        at, radius = machine.place((0, 0, machine.heart * (1 - 0.4 * fall))), c.height * 0.42
        if i == 0:
            flash(c, at, radius * 0.8, 1)
        elif i < 5:
            billow(c, at, radius, (0.05, 0.3, 0.6, 0.88)[i - 1], 7)
        if i < 4:
            spray(c, at, radius * 1.1, 0.4 + 0.2 * i, 5, 18)
        frames.append(c)
    return frames


def glowing(c: Canvas) -> Canvas:
    """Only the pixels that shine by themselves."""
    glow = Canvas(c.width, c.height)
    for ramp in (ramp for ramp in GLOWING if ramp in c.layers):
        glow.paint(c.layers[ramp], ramp, c.tone)
    return glow


def sheets(name: str) -> dict[str, Image.Image]:
    machine = MACHINES[name]
    bands = [list(band) for band in zip(*(machine.views(machine.pieces(p), 8) for p in POSES))]
    for number, band in enumerate(bands):
        body, band[STRIKE] = band[STRIKE], Canvas(*machine.size)
        band[STRIKE].stamp(body)
        flash(band[STRIKE], machine.place(machine.muzzle, number), machine.flare, 2, machine.fire)
        if number in (3, 4, 5):  # from behind, the body hides the flash
            band[STRIKE].stamp(body)
        band[PAIN].shade(band[PAIN].alpha > 0, 0.14)
        spray(band[PAIN], machine.place((0, 0, machine.heart)), machine.size[1] / 3, 0.7, number)
        band += [Canvas(*machine.size)] * 6 if number else death(machine)
    return {name: sheet(bands),
            f"{name}_glow": sheet([[glowing(c) for c in band] for band in bands])}
