"""Fire, sparks, smoke, shots and the marks that they leave."""
import numpy as np
from PIL import Image

from art.kit.canvas import Canvas, Point, grown, sheet
from art.kit.palette import Ramp
from art.kit.patterns import noise, specks

from .colors import ARC, BLUE, FIRE, IRON, RUST, STEEL


def flash(c: Canvas, at: Point, radius: float, seed: int, ramp: Ramp = FIRE) -> None:
    """A ragged star with a white heart."""
    turn = np.arctan2(c.y + 0.5 - at[1], c.x + 0.5 - at[0])
    spikes = np.random.default_rng(seed).uniform(0.65, 1, 18)
    spikes[::2] *= 0.55
    reach = np.interp(turn, np.arange(18) * np.pi / 9 + seed, spikes, period=2 * np.pi)
    ragged = noise(c, c.width // 6, c.height // 6, seed)
    streaks = np.sin(23 * turn + seed) * np.sin(14 * turn) * min(radius / 250, 0.16)
    heat = 1 - c.distance(*at, radius) / reach * (1 + streaks) + 0.09 * ragged
    c.paint(heat > 0, ramp, 0.42 + heat * 0.95)


def spray(c: Canvas, at: Point, radius: float, age: float, seed: int, count: int = 14) -> None:
    """Sparks that fly out, fall and cool as `age` goes from 0 to 1."""
    rng = np.random.default_rng(seed)
    for turn, speed in rng.uniform((0, 0.4), (2 * np.pi, 1), (count, 2)) * (1, radius):
        tail, head = ((at[0] + np.cos(turn) * speed * t,
                       at[1] + (np.sin(turn) * 0.75 * speed + 0.25 * radius * t) * t)
                      for t in (age * 0.9 - 0.2 * (1 - age), age))
        c.paint(c.line([tail, head]), FIRE, 1 - 0.55 * age)
        c.paint(c.line([head, head]), FIRE, 1.25 - 0.55 * age)


def billow(c: Canvas, at: Point, radius: float, age: float, seed: int, heat: float = 1) -> None:
    """A ball of puffs that swells, cools to smoke and thins away as `age` goes from 0 to 1."""
    rng = np.random.default_rng(seed)
    size = radius * (0.45 + 0.55 * age**0.5)
    rough = noise(c, c.width // 8, c.height // 8, seed, 3)
    body = np.full_like(rough, -1)
    for turn, out, puff in rng.uniform((0, 0.05, 0.17), (2 * np.pi, 1.1, 0.33), (34, 3)):
        x, y = np.array([np.cos(turn), np.sin(turn) - 0.15 * age]) * out**0.5 * size * 0.6 + at
        away = c.distance(x, y, puff * size) + 0.2 * rough
        dome = np.sqrt((1 - away**2).clip(0)) - 0.3 * out
        body = np.where(away < 1, np.maximum(body, dome), body)
    there = (body > -1) & (body + 0.4 * rough > 2.6 * age - 1.6)
    slope = (body - np.roll(body, 2, 0)).clip(-0.3, 0.3)
    c.paint(there, IRON, 0.24 + 0.2 * body + 0.4 * slope + 0.25 * (1 - heat))
    fire = heat * (0.7 + 0.6 * body - 0.3 * c.distance(*at, size) + 0.22 * rough) - 1.15 * age
    c.paint(there & (fire > 0.14) & (heat > 0), FIRE, fire)


def flame(c: Canvas, foot: Point, width: float, height: float, phase: float) -> None:
    """A tongue of fire, which loops as `phase` goes from 0 to 1."""
    up = (foot[1] - c.y) / height
    licks = np.roll(noise(c, c.width // 4, 4, 3), -round(phase * c.height), 0)
    across = (c.x + 0.5 - foot[0]) / width + 0.25 * up * np.sin(7 * up - 2 * np.pi * phase)
    rounding = 0.9 * np.exp(-14 * up.clip(0)) * abs(across)
    heat = 0.95 - 0.8 * across**2 - 1.3 * up - rounding + licks * (0.2 + 0.45 * up)
    c.paint((heat > 0.1) & (up >= 0) & (up < 1), FIRE, 0.2 + 0.9 * heat)


def shot(name: str, size: int, frame: int) -> Canvas:
    c = Canvas(size, size)
    middle = size / 2, size / 2
    if name == "rivet":
        flash(c, middle, 8, frame)
    elif name == "arc":
        rng = np.random.default_rng(frame)
        for turn in np.arange(5) * 1.26 + frame:
            bends = turn + rng.uniform(-0.5, 0.5, 4)
            fork = [(12 + r * np.cos(a), 12 + r * np.sin(a)) for r, a in zip((2, 6, 8, 11), bends)]
            c.paint(c.line(fork), ARC, 1.2 - c.distance(*middle, 13))
        flash(c, middle, 10, frame, ARC)
    else:
        rough = noise(c, 5, 5, frame)
        away = c.distance(*middle, 8.5) + 0.14 * rough
        c.paint(away < 1, FIRE, 1.08 - 0.7 * away**2)
        c.shade((rough > 0.35) & (away > 0.4), -0.4)
        spray(c, middle, 12, 0.9, frame, 6)
    return c


def decals() -> dict[str, Canvas]:
    hole, scorch, oil = Canvas(8, 8), Canvas(48, 48), Canvas(48, 48)
    hole.paint(hole.distance(4, 4, 3.5) + 0.3 * noise(hole, 4, 4, 1) < 1, IRON, 0.1, 110)
    hole.paint(hole.ellipse(4.5, 4.5, 2.1), STEEL, 0.75)
    hole.paint(hole.ellipse(4, 4, 1.9), IRON, 0)
    turn = np.arctan2(scorch.y - 24, scorch.x - 24)
    away = scorch.distance(24, 24, 19) * (1 + 0.12 * np.sin(11 * turn) + 0.08 * np.sin(17 * turn))
    away += 0.12 * noise(scorch, 12, 12, 2)
    for edge, alpha in (1, 60), (0.85, 120), (0.68, 180), (0.5, 225):
        scorch.paint(away < edge, IRON, 0, alpha)
    scorch.paint(specks(scorch, 0.05, 1) & (away < 0.5), RUST, 0.35)
    depth = 1 - oil.distance(24, 24, 16, 13) + 0.35 * noise(oil, 5, 5, 6)
    oil.paint(grown(depth > 0), IRON, 0.05, 120)
    oil.paint(depth > 0, IRON, 0.04, 235)
    oil.paint((abs(depth - 0.4) < 0.06) & (oil.x + oil.y < 46), BLUE, 0.2)
    return {"decal_hole": hole, "decal_scorch": scorch, "decal_oil": oil}


def effects() -> dict[str, Canvas | Image.Image]:
    rows = {name: [Canvas(width, height) for _ in range(count)] for name, width, height, count in (
        ("sparks", 32, 32, 5), ("explosion", 96, 96, 8), ("smoke", 32, 32, 6), ("fire", 32, 48, 6))}
    for i, c in enumerate(rows["sparks"]):
        spray(c, (16, 15), 15, (i + 1.5) / 5.5, 2)
        if i < 2:
            flash(c, (16, 15), 9 - 4 * i, i)
    for i, c in enumerate(rows["explosion"]):
        if i < 2:
            flash(c, (48, 48), 34 + 13 * i, i)
        billow(c, (48, 50), 47, i / 7.6, 5)
        spray(c, (48, 46), 47, (i + 3) / 10, 3, 26 - 3 * i)
    for i, c in enumerate(rows["smoke"]):
        billow(c, (16, 17), 15, 0.1 + i / 6, 4, heat=0)
        c.alpha[c.alpha > 0] = 220 - 25 * i
    for i, c in enumerate(rows["fire"]):
        flame(c, (16, 47), 13, 46, i / 6)
    for name, size, count in ("rivet", 16, 2), ("arc", 24, 4), ("slag", 24, 4):
        rows[name] = [shot(name, size, i) for i in range(count)]
    return {**{name: sheet([row]) for name, row in rows.items()}, **decals()}
