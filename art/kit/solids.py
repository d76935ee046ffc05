"""Models made of simple solids, rendered to shaded and outlined sprites.

Units are pixels. A model stands on the origin and faces the viewer: x is to the screen's right,
y toward the viewer and z up.
"""
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from PIL import Image

from .canvas import Canvas, sheet, shifted
from .palette import Field, Ramp, Tone

Vector = Sequence[float] | Field
LIGHT = np.array([-0.48, 0.56, 0.68])
MARCH_STEPS = 20


@dataclass(frozen=True)
class Solid:
    distance: Callable[[Field], Field]  # signed, to points [..., 3] round the solid's own centre
    centre: Field
    reach: float  # the radius of a ball that holds it
    ramp: Ramp
    axes: Field = field(default_factory=lambda: np.eye(3))
    marks: Callable[[Field], Tone] = lambda points: 0.0

    def marked(self, marks: Callable[[Field], Tone]) -> "Solid":
        """With a pattern: tone to add at points round its own centre."""
        return replace(self, marks=marks)


Model = list[Solid]


def length(vectors: Field) -> Field:
    return np.sqrt((vectors * vectors).sum(-1))


def ellipsoid(centre: Vector, radii: Vector | float, ramp: Ramp) -> Solid:
    r = np.ones(3) * radii
    return Solid(lambda p: (length(p / r) - 1) * r.min(), np.array(centre, float), r.max(), ramp)


def capsule(start: Vector, end: Vector, radius: float, ramp: Ramp) -> Solid:
    half = (np.array(end, float) - start) / 2

    def distance(p: Field) -> Field:
        along = (p @ half / max(float(half @ half), 1e-9)).clip(-1, 1)
        return length(p - along[..., None] * half) - radius
    return Solid(distance, half + start, float(length(half)) + radius, ramp)


def box(centre: Vector, size: Vector, ramp: Ramp, rounding: float = 0.5) -> Solid:
    half = np.array(size) / 2
    return Solid(lambda p: length(np.maximum(abs(p) - half + rounding, 0)) - rounding,
                 np.array(centre, float), float(length(half)), ramp)


def cone(foot: Vector, height: float, bottom: float, top: float, ramp: Ramp) -> Solid:
    """Upright, with those two radii: a cylinder if they are equal."""
    def distance(p: Field) -> Field:
        radius = bottom + (top - bottom) * (p[..., 2] / height + 0.5)
        side = (length(p[..., :2]) - radius) * height / np.hypot(height, top - bottom)
        return np.maximum(side, abs(p[..., 2]) - height / 2)
    reach = np.hypot(height / 2, max(bottom, top))
    return Solid(distance, np.array([0, 0, height / 2]) + foot, reach, ramp)


def moved(model: Model, offset: Vector) -> Model:
    return [replace(solid, centre=solid.centre + offset) for solid in model]


def turned(model: Model, axis: str, degrees: float, pivot: Vector = (0, 0, 0)) -> Model:
    """Positive degrees about "z" face it right, about "x" lean it back, and about "y" left."""
    i, j = {"x": (2, 1), "y": (2, 0), "z": (0, 1)}[axis]
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = np.eye(3)
    turn[[i, i, j, j], [i, j, i, j]] = cos, sin, -sin, cos
    return [replace(s, centre=turn @ (s.centre - pivot) + pivot, axes=turn @ s.axes) for s in model]


def trace(solid: Solid, across: Field, up: Field, tilt: float) -> tuple[Field, Field]:
    """How near the viewer each ray meets the solid (-inf for a miss), and the tone there."""
    ray = np.array([0, 1, tilt])
    start = np.stack([across, np.zeros_like(up), up], -1) - solid.centre
    near = np.full_like(up, solid.centre[1] + solid.reach)
    for _ in range(MARCH_STEPS):
        points = (start + near[:, None] * ray) @ solid.axes
        gap = solid.distance(points)
        near -= gap.clip(0, solid.reach) / length(ray)
    normals = np.stack([solid.distance(points + step) - gap for step in np.eye(3) * 0.2], -1)
    facing = normals @ solid.axes.T @ LIGHT / (length(normals) + 1e-9)
    return np.where(gap < 0.1, near, -np.inf), 0.47 + 0.43 * facing + solid.marks(points)


def render(model: Model, width: int, height: int, ink: Ramp | None = None,
           tilt: float = 0.3, foot: int = 3) -> Canvas:
    """A sprite with the origin `foot` pixels above its bottom middle, outlined in `ink`.

    Heights are kept, and depth is drawn at `tilt` of its size, as in the room view.
    """
    canvas = Canvas(width, height)
    across, up = canvas.x + 0.5 - width / 2, height - foot - canvas.y - 0.5
    nearest = np.full_like(up, -np.inf)
    for solid in model:
        x, y, z = solid.centre
        window = np.hypot(across - x, up - z + y * tilt) <= solid.reach * np.hypot(1, tilt) + 1
        near, tone = np.full_like(up, -np.inf), np.zeros_like(up)
        near[window], tone[window] = trace(solid, across[window], up[window], tilt)
        canvas.paint(near > nearest, solid.ramp, tone)
        nearest = np.maximum(nearest, near)
    # A dark line where one part passes behind another keeps small shapes apart.
    in_front = np.maximum.reduce([np.roll(nearest, 1, 0), np.roll(nearest, 1, 1),
                                  np.roll(nearest, -1, 1)])
    canvas.shade(in_front > nearest + 3, -0.22)
    canvas.shade(~shifted(canvas.alpha > 0, 0, 1), 0.1)
    if ink:
        canvas.outline(ink)
    return canvas


def turnaround(frames: Sequence[Model], width: int, height: int, ink: Ramp | None = None,
               tilt: float = 0.3, foot: int = 3) -> Image.Image:
    """An 8-direction sheet: band 0 faces the viewer, and band 2 the screen's right."""
    return sheet([[render(turned(model, "z", 45 * band), width, height, ink, tilt, foot)
                   for model in frames] for band in range(8)])
