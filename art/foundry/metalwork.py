"""What the textures are built from: plates, rivets, pipes, lamps, and the wear on them."""
from collections.abc import Iterable

import numpy as np

from art.kit.canvas import Canvas, grown, shifted
from art.kit.lettering import text
from art.kit.palette import Field, Mask, Ramp
from art.kit.patterns import noise, specks

from .colors import GLOWING, IRON, RUST, STEEL, YELLOW

SIZE = 64


def tile(ramp: Ramp | None = None, tone: Field | float = 0.5) -> Canvas:
    c = Canvas(SIZE, SIZE)
    if ramp:
        c.paint(c.all, ramp, tone)
    return c


def plate(c: Canvas, x: int, y: int, width: int, height: int, ramp: Ramp, tone: float = 0.55,
          relief: float = 0.2) -> None:
    """Raised, or sunk and shadowed if `relief` is negative."""
    mask = c.rect(x, y, width, height)
    if relief > 0:
        c.shade(shifted(mask, 1, 2) & ~mask, -0.1)
    c.bevel(mask, ramp, tone + 0.5 * relief * (0.5 - (c.y - y) / height), relief)
    if relief < 0:
        c.shade(mask & ~shifted(mask, 2, 3), -0.1)


def rivets(c: Canvas, columns: Iterable[int], rows: Iterable[int]) -> None:
    heads = np.isin(c.x, list(columns)) & np.isin(c.y, list(rows))
    for dx, dy, change in (0, 0, 0.36), (1, 0, 0.16), (0, 1, 0.1), (1, 2, -0.25), (2, 1, -0.2):
        c.shade(np.roll(heads, (dy, dx), (0, 1)), change)
    for dy in range(3, 8):  # a stain runs down from some
        c.shade(np.roll(heads & specks(c, 0.4, 5), dy, 0), -0.1 + dy / 100)


def pipe(c: Canvas, middle: float, radius: float, ramp: Ramp, upright: bool = True,
         flanges: Iterable[int] = ()) -> None:
    across, along = (c.x, c.y) if upright else (c.y, c.x)
    c.shade(abs(across - middle - 2) < radius + 1, -0.2)
    collars = np.isin(along, [at + i for at in flanges for i in range(4)])
    side = (across + 0.5 - middle) / (radius + 1.2 * collars)
    tone = 0.22 + 0.44 * np.cos(1.35 * (side + 0.25)) + 0.3 * np.exp(-18 * (side + 0.4)**2)
    step = np.roll(collars, 1, 0 if upright else 1)
    c.paint(abs(side) < 1, ramp, tone + 0.18 * (collars & ~step) - 0.3 * (step & ~collars))


def hazard(c: Canvas, x: int, y: int, width: int, height: int, pitch: int = 16) -> None:
    plate(c, x, y, width, height, YELLOW, 0.68, 0.14)
    c.paint(c.rect(x, y, width, height) & ((c.x + c.y) % pitch < pitch / 2), IRON, c.tone - 0.5)


def lamp(c: Canvas, mask: Mask, ramp: Ramp, tone: Field | float = 0.75) -> None:
    c.paint(grown(mask), IRON, 0.06)
    c.paint(mask, ramp, tone)
    c.shade(mask & ~(shifted(mask, -1, -1) & shifted(mask, 1, 0)), -0.25)


def stencil(c: Canvas, centre: float, top: int, words: str, ramp: Ramp, tone: float,
            scale: int = 1) -> None:
    c.paint(text(c, centre, top, words, scale), ramp, tone)


def dial(c: Canvas, x: int, y: int, radius: float) -> None:
    c.bevel(c.ellipse(x, y, radius + 1.5), YELLOW, 0.42)
    c.bevel(c.ellipse(x, y, radius), STEEL, 0.88, -0.2)
    c.paint(c.line([(x - 1, y), (x + radius / 2, y - radius * 0.7)]), IRON, 0.05)


def weathered(c: Canvas, seed: int, rust: float = 0.5) -> Canvas:
    """With grain, soot that has run down, and rust that starts in the joints."""
    cold = c.alpha > 0
    for ramp in GLOWING:
        cold &= ~c.layers.get(ramp, ~c.all)
    runs = noise(c, 16, 2, seed)
    damp = (0.4 * noise(c, 8, 4, seed + 1, 3) + 0.2 * runs + 0.3 * noise(c, 64, 32, seed, 1)
            + 0.45 * grown(c.tone < 0.25))
    if rust:
        c.paint(cold & (damp > 1.15 - rust), RUST, c.tone * 0.7 + 0.08)
    c.shade(cold, 0.03 * runs + 0.035 * noise(c, 4, 4, seed + 2, 3) - 0.05 * damp.clip(0)
            + 0.028 * noise(c, 64, 64, seed, 1))
    pits = specks(c, 0.008, seed)
    c.shade(cold, 0.08 * np.roll(pits, 1, 0) - 0.13 * pits)
    return c
