"""Machine parts, as solids in the kit's units and axes."""
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from art.kit.palette import Field, Ramp, Tone
from art.kit.solids import Model, Solid, Vector, box, cone, ellipsoid, length

from .colors import IRON, STEEL

Marks = Callable[[Field], Tone]


def laid(solid: Solid, start: Vector, end: Vector) -> Solid:
    """An upright solid, moved midway between two points with its top toward `end`."""
    along = np.subtract(end, start) / span(start, end)
    side = np.cross(along, (0, 1, 0) if abs(along[0]) > 0.9 else (1, 0, 0))
    side /= length(side)
    return replace(solid, centre=np.add(start, end) / 2,
                   axes=np.stack([np.cross(side, along), side, along], 1))


def span(start: Vector, end: Vector) -> float:
    return float(np.linalg.norm(np.subtract(end, start)))


def rod(start: Vector, end: Vector, radius: float, ramp: Ramp, tip: float | None = None) -> Solid:
    """A cylinder with eased rims, which tapers to the radius `tip`."""
    height, top = span(start, end), radius if tip is None else tip
    rim = min(height / 3, radius / 4, 1)
    slope = (top - radius) / height

    def distance(p: Field) -> Field:
        side = (np.hypot(p[..., 0], p[..., 1]) - (radius + top) / 2 - slope * p[..., 2])
        side, cap = side / np.hypot(1, slope) + rim, abs(p[..., 2]) - height / 2 + rim
        return np.hypot(np.maximum(side, 0), np.maximum(cap, 0)) - rim
    return laid(replace(cone((0, 0, 0), height, radius, top, ramp), distance=distance), start, end)


def beam(start: Vector, end: Vector, width: float, depth: float, ramp: Ramp) -> Solid:
    size = width, depth, span(start, end)
    return laid(box((0, 0, 0), size, ramp, min(size) / 4), start, end)


def ring(centre: Vector, axis: Vector, radius: float, thickness: float, ramp: Ramp) -> Solid:
    def distance(p: Field) -> Field:
        return np.hypot(np.hypot(p[..., 0], p[..., 1]) - radius, p[..., 2]) - thickness
    return laid(Solid(distance, np.zeros(3), radius + thickness, ramp),
                np.subtract(centre, axis), np.add(centre, axis))


def gear(centre: Vector, axis: Vector, radius: float, ramp: Ramp, turn: float = 0) -> Solid:
    """A thin disc of ten teeth, turned by `turn` of a tooth."""
    def distance(p: Field) -> Field:
        tooth = (np.arctan2(p[..., 0], p[..., 1]) * 5 / np.pi + turn) % 1
        edge = np.hypot(p[..., 0], p[..., 1]) - radius * (1 - 0.24 * tooth)
        return np.maximum(0.8 * edge, abs(p[..., 2]) - 0.7)
    disc = Solid(distance, np.zeros(3), radius + 1, ramp).marked(
        lambda p: np.where(length(p) > radius * 0.62, 0.14, -0.2))
    return laid(disc, np.subtract(centre, axis), np.add(centre, axis))


def studs(centre: Vector, radius: float, count: int, size: float, upright: bool = True) -> Model:
    """A circle of rivets round an upright axis, or round one that points forward."""
    turns = (np.arange(count) + 0.5) * 2 * np.pi / count
    offsets = [(np.cos(a), np.sin(a), 0) if upright else (np.cos(a), 0, np.sin(a)) for a in turns]
    return [ellipsoid(np.array(offset) * radius + centre, size, STEEL) for offset in offsets]


def paired(model: Model) -> Model:
    """With its mirror image on the other side."""
    flip = np.diag([-1.0, 1, 1])
    return model + [replace(s, centre=flip @ s.centre, axes=flip @ s.axes) for s in model]


def limb(root: Vector, end: Vector, bend: Vector, radius: float, ramp: Ramp) -> Model:
    """An armoured bone and a piston, whose joint is `bend` away from the straight line."""
    joint = np.add(root, end) / 2 + bend
    return [ellipsoid(root, radius * 1.15, IRON), beam(root, joint, 2 * radius, 2 * radius, ramp),
            ellipsoid(joint, radius * 1.1, IRON), rod(joint, end, radius * 0.55, STEEL),
            rod(joint, 0.4 * joint + 0.6 * np.array(end), radius, ramp, radius * 0.8)]


def ribs(pitch: float, axis: int = 2, depth: float = 0.3) -> Marks:
    return lambda p: -depth * (p[..., axis] / pitch % 1 < 0.4)


def stripes(pitch: float) -> Marks:
    """Black diagonals, for yellow paint."""
    return lambda p: -0.62 * (p.sum(-1) / pitch % 1 < 0.5)


def shade(change: float) -> Marks:
    return lambda p: change


def boiling(p: Field) -> Field:
    """Uneven heat, for fire and molten metal."""
    x, y, z = np.moveaxis(p, -1, 0)
    return np.asarray(0.16 * np.sin(0.8 * x + 2 * np.sin(0.5 * z + 0.6 * y)) - 0.08)
