"""Renders models as worn metal: with highlights, cast shadows, ambient occlusion and an outline."""
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from art.kit.canvas import Canvas, shifted
from art.kit.palette import Field
from art.kit.solids import LIGHT, Model, length

from .colors import FIRE, GLOWING, IRON, PAINTS, RUST

Indices = NDArray[np.int64]
MARCH_STEPS = 28
TOUCH = 0.04  # how near a ray must come to hit


def dot(a: Field, b: Field) -> Field:
    return np.asarray(np.einsum("ij,ij->i", a, b))


def unit(vectors: Field) -> Field:
    return vectors / (length(vectors)[..., None] + 1e-9)


def trace(model: Model, origins: Field, rays: Field) -> tuple[Field, Indices]:
    """How far each ray goes, and the number of the solid that it meets (-1 for none)."""
    depth, met = np.full(len(rays), 1e4), np.full(len(rays), -1)
    ahead, squares = dot(origins, rays), dot(origins, origins)
    for number, solid in enumerate(model):
        centre = solid.centre
        middle = rays @ centre - ahead
        inside = solid.reach**2 - centre @ centre + origins @ (2 * centre) - squares + middle**2
        live = np.flatnonzero(inside > 0)
        half = np.sqrt(inside[live])
        t, end = np.maximum(middle[live] - half, 0), np.minimum(middle[live] + half, depth[live])
        for _ in range(MARCH_STEPS):
            going = t < end
            live, t, end = live[going], t[going], end[going]
            if not len(live):
                break
            gap = solid.distance((origins[live] + t[:, None] * rays[live] - centre) @ solid.axes)
            hit = gap < TOUCH
            depth[live[hit]], met[live[hit]] = t[hit], number
            t = np.where(hit, np.inf, t + gap)
    return depth, met


def occlusion(model: Model, points: Field, normals: Field, reach: float = 2.5) -> Field:
    """From 0 in the open to 1 in a crevice."""
    probes, room = points + normals * reach, np.full(len(points), reach)
    squares = dot(probes, probes)
    for s in model:
        near = squares - probes @ (2 * s.centre) + s.centre @ s.centre < (s.reach + reach)**2
        room[near] = np.minimum(room[near], s.distance((probes[near] - s.centre) @ s.axes))
    return np.asarray((1 - room / reach).clip(0, 1))


def blotches(p: Field) -> Field:
    """Solid noise from about -1 to 1, so that wear stays put as a part moves."""
    waves = np.random.default_rng(1).normal(size=(3, 12)) * np.geomspace(0.25, 1.6, 12)
    return np.asarray(np.sin(p @ waves + np.arange(12)).sum(-1) / 5)


def lit(model: Model, points: Field, rays: Field, lights: Field, met: Indices,
        grain: float) -> Field:
    """For points on the model: rows of their tone, their wear, and the firelight on them."""
    normals = np.zeros_like(points)
    marks, wear, heat = np.zeros((3, len(points)))
    for number in np.unique(met):
        solid, own = model[number], met == number
        p = (points[own] - solid.centre) @ solid.axes
        slopes = [solid.distance(p + e) - solid.distance(p - e) for e in np.eye(3) * 0.15]
        normals[own] = unit(np.stack(slopes, -1)) @ solid.axes.T
        marks[own], wear[own] = solid.marks(p), blotches(grain * p + 7 * number)
    for fire in (s for s in model if s.ramp is FIRE and s.reach > 3):
        toward = fire.centre - points
        heat += dot(unit(toward), normals).clip(0) * (1.2 - length(toward) / fire.reach / 2).clip(0)
    facing = -dot(normals, rays)
    mirrored = rays + 2 * facing[:, None] * normals
    sunlit = trace(model, points + normals * 0.6, lights)[1] < 0
    tone = (0.36 + 0.09 * normals[:, 2] + 0.06 * np.sin(5 * mirrored[:, 2]) + 0.04 * wear
            + 0.36 * dot(normals, lights).clip(-0.1) * (0.4 + 0.6 * sunlit)
            + 0.3 * dot(mirrored, lights).clip(0)**12 * sunlit + 0.14 * (1 - facing)**3
            - 0.26 * occlusion(model, points, normals))
    glows = np.array([solid.ramp in GLOWING for solid in model])[met]
    return np.stack([np.where(glows, 0.4 + 0.55 * facing**2, tone) + marks, wear, heat])


def photograph(model: Model, origins: Field, rays: Field, lights: Field,
               floor: float = -np.inf, grain: float = 1) -> list[Canvas]:
    """A picture for each view. The arrays are indexed [view, y, x, axis], or broadcast to that.

    Nothing shows below `floor`. A higher `grain` makes the wear finer, for what is seen close.
    """
    shape = np.broadcast_shapes(origins.shape, rays.shape)
    origins, rays, lights = (np.broadcast_to(a, shape).reshape(-1, 3)
                             for a in (origins, unit(rays), lights))
    depth, met = trace(model, origins, rays)
    points = origins + depth[:, None] * rays
    met[points[:, 2] < floor] = -1
    hit, surface = met >= 0, np.zeros((3, len(met)))
    surface[:, hit] = lit(model, points[hit], rays[hit], lights[hit], met[hit], grain)
    pictures = []
    for far, part, tone, wear, heat in zip(*(a.reshape(shape[:3]) for a in (depth, met, *surface))):
        c = Canvas(shape[2], shape[1])
        for ramp in dict.fromkeys(solid.ramp for solid in model):
            own = np.isin(part, [i for i, solid in enumerate(model) if solid.ramp is ramp])
            c.paint(own, ramp, tone)
            if ramp in PAINTS:
                c.paint(own & (wear > 0.72), RUST, tone - 0.1)
            if ramp not in GLOWING:
                c.paint(own & (heat > 0.22), RUST, tone + 0.45 * heat)
                for step, axis in (1, 0), (1, 1), (-1, 1):  # a line where it passes behind a part
                    other = np.roll(part, step, axis) != part
                    c.shade(own & other & (np.roll(far, step, axis) < far - 2.5), -0.13)
        c.shade(~shifted(c.alpha > 0, 0, 1), 0.1)
        c.outline(IRON)
        pictures.append(c)
    return pictures


def views(model: Model, width: int, height: int, angles: Sequence[float] = (0,),
          tilt: float = 0.25, foot: float = 4, zoom: float = 1) -> list[Canvas]:
    """Sprites of a model turned right by each angle, with its origin `foot` above their bottom."""
    y, x = np.indices((height, width)) + 0.5
    ray = np.array([0, -1, -tilt])
    film = np.stack([x - width / 2, 0 * x, height - foot - y], -1) / zoom - 150 * ray
    turns = np.array([[[np.cos(a), np.sin(a), 0], [-np.sin(a), np.cos(a), 0], [0, 0, 1]]
                      for a in np.radians(angles)])[:, None]
    return photograph(model, film @ turns, ray[None] @ turns, LIGHT[None] @ turns, -0.5,
                      max(zoom, 1))
