"""The ironworks from afar: the sky of the levels, the title at night and the ending at dawn."""
import numpy as np

from art.kit.canvas import Canvas, shifted
from art.kit.palette import Field, Mask, Ramp
from art.kit.patterns import noise, specks
from art.kit.solids import Model, box, capsule, ellipsoid, moved, turned

from .colors import BLUE, CLAY, DAWN, FIRE, IRON, NIGHT, RUST, STEEL, YELLOW
from .enemies import extinguished
from .machines import Pose, cutter, foreman, ladler, riveter, welder
from .parts import beam, paired, rod
from .render import views


def heavens(c: Canvas, ramp: Ramp, glow: Field, seed: int) -> None:
    """Banks of smoke, lit from beneath."""
    c.paint(c.all, ramp, glow)
    c.paint(specks(c, 0.001, 1) & (glow < 0.17) & (c.y > 0), STEEL, 0.6)
    for layer in range(2):
        smoke = noise(c, c.width // 130, c.height // 34, seed + layer, 5) - 2 * np.exp(-c.y / 14)
        under = (smoke - np.roll(smoke, -4, 0)).clip(-0.1, 0.35)
        tone = glow * (0.85 - 0.15 * layer + 0.8 * under) + 0.04 + 0.12 * under
        c.paint(smoke > 0.1 + 0.25 * layer, ramp, np.round(tone * 25) / 25)


def works(c: Canvas, ground: float, size: float, seed: int) -> tuple[Mask, Mask, Field]:
    """A row of sheds, stacks, furnaces and gasholders: its shape, its windows and its smoke."""
    rng = np.random.default_rng(seed)
    up = (ground - c.y) / size
    shape, windows, smoke = up < 5, ~c.all, np.zeros_like(up)
    left = 0.0
    while left < c.width:
        kind, tall, half = rng.integers(5), rng.uniform(0.75, 1.2), rng.uniform(16, 26)
        x, y = ((c.x - left + c.width / 2) % c.width - c.width / 2) / size, up / tall
        if kind < 2:
            shape |= (abs(x) < half) & (y < 17 + (x + half) % 11 * 0.6)
            windows |= ((abs(x) < half - 3) & (abs(y - 11) < 2.2) & (x % 4 < 2)
                        & (np.sin(x // 4 * 7 + left) > -0.3))
        if kind in (1, 2):
            for dx, top in ((0, 68), (11, 54))[:kind]:
                shape |= (abs(x - dx) < 3.6 - y / 45 + 0.8 * (abs(y - top + 3) < 1)) & (y < top)
                rise = (y - top).clip(0)
                width = 2.2 + rise * 0.42
                plume = (1 - abs(x - dx - rise**1.4 * 0.25) / width - rise / 90) * (y >= top)
                smoke = np.maximum(smoke, plume)
        if kind == 3:
            shape |= (abs(x) < np.interp(y, (0, 18, 42, 46, 56), (8, 11, 6, 3, 3))) & (y < 56)
            scaffold = (abs(y % 14 - 1) < 0.6) | (abs(x) > 10.5)
            shape |= scaffold & (abs(x) < 11.5) & (y < 46)
            shape |= (abs(y - 54 - x * 1.3) < 1.8) & (x < 0)
            shape |= np.hypot(x - 19, (y - 30).clip(0)) < 5.5
            windows |= (np.hypot(x, (y - 8).clip(0)) < 3.5) & (y > 5)
        if kind == 4:
            frame = (x % 8 < 0.9) | (y % 11 < 0.9) | ((x + y * 8 / 11) % 8 < 0.9)
            shape |= (abs(x - 0.5) < 16.5) & ((y < 24 - x * x / 70) | frame & (y < 34))
        left += half * size * 1.7
    return shape, windows, smoke


def skyline(c: Canvas, ramp: Ramp, rows: list[tuple[float, float, float]], working: bool) -> None:
    """Rows of the works from far to near, each as its ground line, size and tone."""
    for seed, (ground, size, tone) in enumerate(rows):
        shape, windows, smoke = works(c, ground, size, seed + 11)
        if working:
            puffs = noise(c, c.width // 16, c.height // 14, seed, 3)
            c.paint((smoke > 0) & (smoke + 0.4 * puffs > 0.3), ramp,
                    0.6 * c.tone + 0.03 + 0.2 * (puffs - np.roll(puffs, -2, 0)).clip(0))
        mist = 0.14 * np.exp(-abs(ground - c.y) / (14 * size))
        c.paint(shape, ramp, tone + mist + 0.1 * ~(shifted(shape, -1, 0) & shifted(shape, 0, 1))
                * (c.x < c.width - 1))
        c.paint(windows, FIRE if working else ramp, 0.4 + 0.1 * size if working else tone - 0.05)


def sky() -> Canvas:
    c = Canvas(1024, 512)
    fires = 0.8 + 0.16 * noise(c, 4, 1, 2)
    heavens(c, NIGHT, 0.06 + fires * np.exp(-abs(225 - c.y) / 100), 3)
    skyline(c, NIGHT, [(246, 1.1, 0.3), (260, 1.9, 0.1)], True)
    c.paint(c.y > 280, NIGHT, (0.15 - (c.y - 280) / 300).clip(0))
    return c


def figure(c: Canvas, pieces: list[Model], x: int, y: int, zoom: float, angle: float,
           gloom: float) -> None:
    """Stands a model with its feet at x, y, and the fires' light on its edge."""
    size = round(150 * zoom)
    model = [solid for piece in pieces for solid in piece]
    picture, = views(model, size, size, [angle], 0.04, 4, zoom)
    body = picture.alpha > 0
    cold = body & ~picture.layers.get(FIRE, ~body)
    picture.shade(cold, -gloom * (0.5 + picture.y / size))
    toward = 1 if x < c.width / 2 else -1
    picture.paint(cold & ~shifted(body, -2 * toward, 0) & shifted(body, -toward, 0), RUST, 0.75)
    c.stamp(picture, x - size // 2, y - size + 4)


def bank(c: Canvas, top: float, ramp: Ramp) -> None:
    """A heap of cinders across the foreground."""
    depth = c.y - top - 5 * noise(c, 9, 1, 4, 5)
    lumps = noise(c, 80, 90, 2)
    crest = 0.22 + 0.14 * (lumps - np.roll(lumps, 1, 0))
    c.paint(depth > 0, ramp, 0.03 + crest * np.exp(-depth.clip(0) / 9))


def title() -> Canvas:
    c = Canvas(640, 360)
    heavens(c, NIGHT, 0.05 + 1.05 * np.exp(-c.distance(320, 305, 520, 120)), 5)
    skyline(c, NIGHT, [(296, 0.9, 0.45), (312, 1.4, 0.2)], True)
    ripples = noise(c, 16, 110, 3, 3)
    c.paint(c.y > 314, FIRE, 0.78 - 0.5 * abs(ripples) - abs(c.x - 320) / 900)
    bank(c, 332, NIGHT)
    figure(c, ladler(Pose()), 70, 348, 1.9, 32, 0.1)
    figure(c, welder(Pose(0.1, 1)), 84, 184, 1.5, 30, 0.08)
    figure(c, riveter(Pose(attack=1)), 160, 351, 1.8, 28, 0.08)
    figure(c, foreman(Pose(attack=1)), 530, 350, 2.1, -26, 0.08)
    figure(c, cutter(Pose(attack=1)), 425, 350, 1.5, -24, 0.06)
    bank(c, 349, NIGHT)
    embers = specks(c, 0.0016, 4) & (c.y + 90 * noise(c, 8, 4, 1) > 200)
    c.paint(embers, FIRE, 0.3 + c.y / 700)
    return c


def toppled() -> list[Model]:
    """The Foreman, sunk to its waist with its fire out."""
    boiler, head, stacks, hammer, cannon, *_ = foreman(Pose(attack=3, lean=10))
    pieces = boiler, head, [solid for solid in stacks if solid.ramp is not FIRE], hammer, cannon
    return [moved(turned(extinguished(piece), "y", -17, (0, 0, 40)), (0, 0, -48))
            for piece in pieces]


def ending() -> Canvas:
    c = Canvas(640, 360)
    heavens(c, DAWN, 0.1 + 0.98 * np.exp(-c.distance(330, 270, 520, 170)), 8)
    c.paint(c.ellipse(330, 262, 24), DAWN, 1)
    skyline(c, DAWN, [(296, 0.9, 0.5), (318, 1.4, 0.26)], False)
    for x, y in (392, 170), (410, 160), (425, 176), (446, 166), (250, 188):
        c.paint(c.glyph(x, y, "##...## ..#.#.. ...#..."), DAWN, 0.15)
    bank(c, 322, DAWN)
    figure(c, toppled(), 500, 349, 2, -22, 0.2)
    worker = [*paired([capsule((3, 0, 26), (4.6, 0, 3), 2.9, BLUE),
                       box((4.8, 1, 2), (5, 9, 4), IRON, 1.5),
                       capsule((7, 0, 42), (9.6, -1, 33), 2.4, CLAY),
                       capsule((9.6, -1, 33), (10, 1, 25), 2, CLAY),
                       beam((3.4, -4.2, 44), (2, -4.4, 29), 1.6, 1, BLUE)]),
              box((0, 0, 36), (13, 8.4, 19), CLAY, 3.4), box((0, 0, 27), (12, 8.6, 8), BLUE, 3),
              ellipsoid((0, 0, 49), (3.4, 3.6, 4.4), RUST),
              ellipsoid((0, 0, 52), (4.4, 4.6, 3.4), YELLOW),
              rod((0, 1, 50.4), (0, 1, 51.4), 5.6, YELLOW),
              rod((10, 1, 25), (14, 3, 7), 1.5, STEEL),
              beam((10, 1, 27), (11.6, 2, 18), 4, 5, YELLOW)]
    figure(c, [worker], 170, 345, 1.7, 160, 0.3)
    bank(c, 338, DAWN)
    return c


def vistas() -> dict[str, Canvas]:
    return {"sky": sky(), "title": title(), "ending": ending()}
