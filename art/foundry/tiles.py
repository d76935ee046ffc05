"""The tileset. Its rows are the yard, the casting hall, the core, doors, parts and the rest."""
import numpy as np
from PIL import Image

from art.kit.canvas import Canvas, grown, sheet, shifted
from art.kit.palette import Ramp
from art.kit.patterns import bricks, joints, noise, planks, relief, scatter, stones

from .colors import (ALARM, ARC, BLUE, BRICK, CLAY, CONCRETE, EMBLEMS, FIRE, GREEN, IRON, KEYS, RED,
                     RUST, SIGNAL, STEEL, YELLOW)
from .metalwork import dial, hazard, lamp, pipe, plate, rivets, stencil, tile, weathered

EIGHTHS = range(3, 64, 8)
HAND = "..#.#.. #.#.#.# #.#.#.# #.#.#.# ####### ####### .#####. .####.."


def masonry(ramp: Ramp, width: int, height: int, odd: Ramp, bond: float = 0.5) -> Canvas:
    """With a few bricks of an `odd` colour."""
    c = tile()
    pieces = bricks(c, width, height, bond=bond)
    tone = 0.65 + 0.8 * relief(pieces, width, 0.11) + 0.05 * noise(c, 16, 16, height)
    c.paint(c.all, ramp, tone)
    c.paint(scatter(pieces, 3) > 0.72, odd, tone - 0.08)
    return weathered(c, width + height, 0)


def brick() -> Canvas:
    c = masonry(BRICK, 16, 8, RUST)
    c.paint(joints(bricks(c, 16, 8)), CONCRETE, 0.24 + 0.1 * noise(c, 8, 8, 2))
    return c


def arch(c: Canvas, top: int, radius: int, bottom: int, ramp: Ramp) -> None:
    """Wedge-shaped bricks round a dark opening."""
    away = np.where(c.y < top, c.distance(32, top), abs(c.x - 31.5))
    course = np.where(c.y < top, np.arctan2(c.y - top, c.x - 31.5) * 3.5 + 20, c.y / 6)
    c.bevel((away < radius + 6) & (c.y < bottom), ramp,
            0.6 - 0.32 * (course % 1 < 0.2) + 0.05 * noise(c, 16, 16, 1), 0.14)
    c.paint((away < radius) & (c.y < bottom), IRON, 0.08)


def window() -> Canvas:
    c = brick()
    arch(c, 24, 15, 52, CONCRETE)
    panes = bricks(c, 8, 8, bond=0)
    glass = (c.ellipse(32, 24, 14) | c.rect(18, 24, 28, 27))
    c.paint(glass, STEEL, 0.3 + 0.1 * scatter(panes, 1) + 0.16 * ((c.x + c.y) % 22 < 5))
    c.paint(glass & (c.y > 31), RUST, 0.1 + (c.y - 20) / 50 + 0.15 * scatter(panes, 1))
    c.paint(glass & (scatter(panes, 5) + 0.4 * noise(c, 16, 16, 1) > 0.65), IRON, 0.04)
    c.paint(glass & joints(panes), IRON, 0.18)
    plate(c, 9, 51, 46, 5, CONCRETE, 0.62)
    return c


def corrugated() -> Canvas:
    c = tile()
    c.paint(c.all, STEEL, 0.47 + 0.15 * np.sin(c.x * np.pi / 4) + 0.04 * (c.x < 32))
    lap = (c.y - np.rint(np.sin(c.x * np.pi / 4) * 0.7)) % 64
    c.shade(c.all, -0.35 * np.exp(-lap / 2.5) + 0.14 * (lap == 63))
    rivets(c, range(1, 64, 16), (30, 58))
    return weathered(c, 3, 0.72)


def blocks() -> Canvas:
    c = masonry(CONCRETE, 32, 16, CONCRETE)
    sound = noise(c, 16, 16, 4, 3) < 0.8
    c.paint((c.y >= 40) & sound, GREEN, c.tone - 0.2)
    c.paint((abs(c.y - 38) < 2) & sound, YELLOW, c.tone - 0.08)
    return c


def shelves() -> Canvas:
    c = tile(IRON, 0.14)
    for x, y, width, ramp in (5, 6, 17, CLAY), (24, 10, 12, CLAY), (34, 27, 24, GREEN), \
            (6, 48, 22, RUST), (42, 47, 16, CLAY):
        plate(c, x, y, width, 19 - y % 21, ramp)
        c.paint(c.rect(x + 3, y + 3, 6, 3), CONCRETE, 0.8)
    for x, y, ramp in (40, 9, RED), (50, 9, RED), (7, 29, BLUE), (17, 31, STEEL), (31, 51, YELLOW):
        can = tile()
        pipe(can, x + 4, 4, ramp)
        c.paint(c.rect(x, y, 8, 19 - y % 21), ramp, can.tone + 0.2 * np.isin(c.y, (y, y + 5)))
    for y in 19, 40, 61:
        plate(c, 0, y, 64, 3, RUST, 0.6)
    for x in 0, 61:
        plate(c, x, 0, 3, 64, STEEL, 0.45)
    return weathered(c, 5, 0.3)


def cobbles() -> Canvas:
    c = tile()
    pieces = stones(c, 6, 8, 2)
    tone = 0.56 + 0.7 * relief(pieces, 4, 0.13)
    c.paint(c.all, CONCRETE, tone)
    c.paint(scatter(pieces, 8) > 0.3, IRON, tone + 0.05)
    return weathered(c, 6, 0)


def concrete() -> Canvas:
    c = tile()
    c.paint(c.all, CONCRETE, 0.56 + 0.7 * relief(bricks(c, 32, 32, bond=0), 2, 0.04))
    crack = c.line([(0, 40), (7, 43), (11, 50), (19, 52), (22, 62)]) | c.line([(11, 50), (8, 56)])
    c.shade(c.all, 0.08 * shifted(crack, 1, 1) - 0.2 * crack + 0.035 * noise(c, 32, 32, 8))
    return weathered(c, 7, 0)


def girder(c: Canvas, x: int, width: int, ramp: Ramp) -> None:
    c.shade(c.rect(x + width, 0, 4, 64), -0.14)
    profile = np.interp(c.x - x, (0, 1, 2, 3, 6, width - 4, width - 3, width - 1),
                        (0.8, 0.62, 0.55, 0.2, 0.44, 0.48, 0.72, 0.3))
    c.paint(c.rect(x, 0, width, 64), ramp, profile)
    rivets(c, [x + width // 2], EIGHTHS)


def joists() -> Canvas:
    c = tile()
    c.paint(c.all, CLAY, 0.38 + 0.7 * planks(c, 8, 3, upright=False))
    girder(c, 24, 14, IRON)
    return weathered(c, 8)


def plating(ramp: Ramp = GREEN, tone: float = 0.59) -> Canvas:
    c = tile(IRON, 0.14)
    for x in 0, 32:
        plate(c, x, 0, 31, 43, ramp, tone + x / 900)
    plate(c, 0, 44, 63, 19, STEEL, 0.46)
    rivets(c, (2, 27, 34, 59), range(3, 43, 9))
    rivets(c, EIGHTHS, (47, 58))
    return weathered(c, 9)


def braced(ramp: Ramp, behind: Canvas) -> Canvas:
    c = behind
    c.shade(c.all, -0.16)
    for diagonal in c.x - c.y, c.x + c.y - 63:
        c.shade(abs(diagonal + 2) < 7, -0.08)
        c.bevel(abs(diagonal) < 4, ramp, 0.5)
    plate(c, 24, 25, 16, 14, ramp, 0.58)
    rivets(c, (27, 35), (28, 34))
    girder(c, 0, 12, ramp)
    return weathered(c, 10)


def pipes(ramps: tuple[Ramp, Ramp, Ramp], hot: bool) -> Canvas:
    c = masonry(IRON, 32, 16, IRON)
    c.shade(c.all, -0.22)
    pipe(c, 50, 3, STEEL, upright=False)
    for x, radius, ramp, joint in zip((11, 31, 44, 56), (8, 6, 3, 5), (*ramps, ramps[0]),
                                      (8, 44, 24, 14)):
        pipe(c, x, radius, ramp, flanges=(joint, joint + 4))
    if hot:
        plate(c, 5, 25, 12, 26, IRON, 0.4)
        lamp(c, c.rect(8, 28, 6, 20) & (c.y % 7 != 6), FIRE, 0.35 + c.y / 90)
        dial(c, 31, 22, 5)
    else:
        c.bevel(c.ellipse(31, 26, 9) & (~c.ellipse(31, 26, 6) | (abs(c.x - 30.5) < 1)
                                        | (abs(c.y - 25.5) < 1)), RED, 0.55)
    return weathered(c, 11 + hot)


def panel() -> Canvas:
    c = plating()
    plate(c, 4, 4, 56, 50, STEEL, 0.48)
    for x in 14, 32, 50:
        dial(c, x, 14, 5)
    lamp(c, c.rect(9, 25, 26, 14), SIGNAL, 0.04 + 0.12 * (c.y % 2))
    c.paint(c.line([(10, 33), (15, 33), (18, 27), (21, 36), (25, 30), (28, 32), (33, 32)]),
            SIGNAL, 0.75)
    for i in range(9):
        lamp(c, c.rect(40 + i % 3 * 6, 25 + i // 3 * 5, 3, 3), (ALARM, FIRE, SIGNAL, FIRE)[i % 4])
    for x in range(9, 56, 8):
        plate(c, x, 43, 5, 8, IRON, 0.2, -0.15)
        plate(c, x + 1, 43 + x % 3 * 2, 3, 3, CONCRETE, 0.8)
    return weathered(c, 12, 0.3)


def fan() -> Canvas:
    c = plating()
    away, turn = c.distance(32, 30), np.arctan2(c.y - 29.5, c.x - 31.5)
    c.bevel(away < 26, STEEL, 0.55)
    c.paint(away < 22, FIRE, 0.42 - away / 55)
    blade = (turn * 3 / np.pi + away / 40) % 1
    c.paint((away < 20.5) & (blade < 0.66), IRON, 0.14 + 0.6 * blade)
    c.bevel(away < 5, STEEL, 0.6)
    c.bevel((away < 23) & (abs(abs(c.y - 29.5) - 10) < 1), STEEL, 0.45)
    return weathered(c, 13)


def tread() -> Canvas:
    c = tile(IRON, 0.15)
    plate(c, 0, 0, 63, 63, STEEL, 0.53, 0.12)
    u, v = c.x % 8, c.y % 8
    lugs = ((u == v) & (u < 3) | (u + v == 10) & (abs(u - 5) < 2)) & c.rect(4, 4, 56, 56)
    c.shade(c.all, 0.24 * lugs - 0.17 * shifted(lugs, 0, 1))
    rivets(c, (2, 59), (2, 59))
    return weathered(c, 14, 0.36)


def pavers() -> Canvas:
    c = masonry(CONCRETE, 32, 16, CONCRETE)
    sand = 0.5 * noise(c, 8, 8, 3, 4) + 0.7 * grown(c.tone < 0.35)
    c.paint(sand > 0.6, CLAY, c.tone * 0.5 + 0.2)
    return c


def furnace() -> Canvas:
    c = masonry(CLAY, 16, 8, RUST)
    c.shade(c.all, -0.3 * np.exp(-c.distance(32, 12, 20, 16)**2))
    arch(c, 31, 18, 54, IRON)
    mouth = c.ellipse(32, 31, 17) | c.rect(15, 31, 34, 22)
    c.paint(mouth, FIRE, 1.15 - 0.75 * c.distance(32, 52, 26, 34) + 0.16 * noise(c, 12, 4, 2))
    c.paint(mouth & ((c.x % 8 == 3) | (c.x % 8 == 4) | (abs(c.y - 30.5) < 1)), RUST,
            0.08 + 0.16 * (c.x % 2))
    hazard(c, 6, 53, 52, 7, 8)
    return c


def boiler() -> Canvas:
    c = tile()
    c.paint(c.all, IRON, 0.63 + 0.1 * np.sin(c.y * np.pi / 16)
            + 0.8 * relief(bricks(c, 64, 32), 1, 0.03))
    rivets(c, (3, 58), (10, 17, 24))
    rivets(c, (26, 35), (42, 49, 56))
    for y in 0, 32:
        plate(c, -1, y, 66, 7, RUST, 0.62)
    rivets(c, EIGHTHS, (2, 34))
    return weathered(c, 15)


def slag() -> Canvas:
    c = tile()
    pieces = stones(c, 4, 4, 7)
    heat = noise(c, 3, 3, 5)
    c.paint(c.all, IRON, 0.5 + relief(pieces, 2) + 0.1 * noise(c, 12, 12, 1, 3))
    c.paint(grown(grown(joints(pieces))) & (heat > -0.1), RUST, 0.26 + 0.2 * heat)
    c.paint(grown(joints(pieces)) & (heat > 0.25), FIRE, 0.25)
    c.paint(joints(pieces) & (heat > -0.5), FIRE, 0.45 + 0.55 * heat)
    return c


def floor_plates(embers: bool) -> Canvas:
    c = tile(IRON, 0.12)
    for x, y in (0, 0), (32, 0), (0, 32), (32, 32):
        plate(c, x, y, 31, 31, IRON, 0.68 + 0.05 * (x == y), 0.14)
        if embers:
            slots = c.rect(x + 6, y + 6, 19, 19) & ((c.x if x == y else c.y) % 4 > 1)
            lamp(c, slots, FIRE, 0.72 + 0.25 * noise(c, 6, 6, 1))
        else:
            c.bevel(abs(c.x - x - 15) + abs(c.y - y - 15) < 11, IRON, 0.63, -0.12)
    rivets(c, (2, 27, 34, 59), (2, 27, 34, 59))
    return weathered(c, 16)


def ducts() -> Canvas:
    c = masonry(IRON, 32, 32, IRON, 0)
    c.shade(c.all, -0.15)
    pipe(c, 18, 11, IRON, flanges=(6, 38))
    pipe(c, 42, 3, RUST, flanges=[20])
    pipe(c, 52, 3, RUST, flanges=[50])
    return weathered(c, 17)


def door(key: str = "") -> Canvas:
    c = tile(IRON, 0.15)
    ramp = KEYS.get(key, STEEL)
    plate(c, 1, 0, 62, 64, STEEL, 0.56)
    plate(c, 8, 6, 48, 44, ramp, 0.52, -0.2)
    hazard(c, 2, 54, 60, 9)
    rivets(c, (3, 58), range(3, 52, 8))
    for y in 10, 42:
        plate(c, 8, y, 48, 4, ramp, 0.6)
    weathered(c, 18, 0.36)
    c.bevel(c.ellipse(32, 28, 13), STEEL, 0.66)
    c.bevel(c.ellipse(32, 28, 10.5), IRON, 0.12, -0.1)
    if key:
        c.bevel(c.glyph(24, 20, EMBLEMS[key], 3), ramp, 0.8, 0.15)
    else:
        spokes = (abs(c.x - 31.5) < 1) | (abs(c.y - 27.5) < 1) | ~c.ellipse(32, 28, 6.5)
        c.bevel(c.ellipse(32, 28, 9) & spokes, RUST, 0.7)
    return c


def way_out() -> Canvas:
    c = tile(IRON, 0.1)
    for x in 6, 32:
        plate(c, x, 19, 26, 45, GREEN, 0.56)
        plate(c, x + 5, 24, 16, 34, GREEN, 0.46, -0.16)
        c.bevel(c.glyph(x + 8, 34, "..#.. .###. ##.## #...# ..#.. .###. ##.##", 2), CONCRETE, 0.85)
    for x in 0, 58:
        hazard(c, x, 0, 6, 64)
    plate(c, 6, 0, 52, 19, STEEL)
    weathered(c, 19, 0.3)
    lamp(c, c.rect(13, 3, 38, 14), SIGNAL, 0.06)
    stencil(c, 32, 5, "EXIT", SIGNAL, 0.85, 2)
    return c


def switch(on: bool) -> Canvas:
    c = boiler()
    hazard(c, 13, 7, 38, 50, 8)
    plate(c, 17, 11, 30, 42, STEEL, 0.55)
    rivets(c, (19, 43), (13, 49))
    lamp(c, c.ellipse(32, 18, 5), SIGNAL if on else ALARM, 1 - c.distance(31, 17, 8))
    plate(c, 26, 26, 12, 24, IRON, 0.16, -0.15)
    plate(c, 30, 38 if on else 29, 4, 10, STEEL, 0.8)
    plate(c, 23, 45 if on else 26, 18, 5, RED, 0.6)
    return c


def rails(lift: bool) -> Canvas:
    """A door's jamb, or the side of a lift."""
    c = tile(IRON, 0.28)
    c.shade(c.y % 4 == 0, -0.14)
    girder(c, 0, 16, STEEL)
    girder(c, 48, 16, STEEL)
    if lift:
        for x in 24, 39:
            pipe(c, x, 4, STEEL, flanges=(30, 34))
        hazard(c, 0, 0, 64, 10)
    else:
        lamp(c, c.rect(29, 0, 6, 64) & (c.y % 16 > 3), FIRE, 0.88)
    return weathered(c, 20)


def grating() -> Canvas:
    c = tile()
    u, v = (c.x + 1) % 8, (c.y + 1) % 8
    c.paint((u < 3) | (v < 3), STEEL, 0.5 + 0.2 * (v == 0) + 0.1 * (u == 0) - 0.2 * (v == 2))
    c.bevel(~c.rect(4, 4, 56, 56), STEEL, 0.5)
    rivets(c, (1, 31, 61), (1, 61))
    return weathered(c, 21)


def railing() -> Canvas:
    c = tile()
    pipe(c, 50, 1.6, YELLOW, upright=False)
    for x in 16, 48:
        pipe(c, x, 2, YELLOW)
    pipe(c, 38, 2.2, YELLOW, upright=False, flanges=(14, 46))
    hazard(c, -1, 60, 66, 4, 8)
    c.shade(c.all, 0.1)
    c.erase(c.y < 36)
    return weathered(c, 22)


def fence() -> Canvas:
    c = tile()
    c.paint((c.x + c.y) % 8 == 0, STEEL, 0.7)
    c.paint((c.x - c.y) % 8 == 0, STEEL, 0.48)
    for y in 2, 62:
        pipe(c, y, 2, STEEL, upright=False)
    pipe(c, 2, 2.4, STEEL, flanges=(10, 50))
    return weathered(c, 23, 0.55)


def stripes() -> Canvas:
    c = tile()
    hazard(c, 0, 0, 64, 64, 32)
    rivets(c, range(7, 64, 16), (3, 59))
    return weathered(c, 24)


def crate() -> Canvas:
    c = tile()
    grain = 0.07 * noise(c, 3, 32, 1)
    c.paint(c.all, CLAY, 0.52 + 0.8 * planks(c, 8, 4))
    c.bevel(abs(c.x + c.y - 63) < 6, CLAY, 0.6 + grain)
    c.bevel(~c.rect(7, 7, 50, 50), CLAY, 0.66 + grain)
    for x, y in (0, 0), (53, 0), (0, 53), (53, 53):
        plate(c, x, y, 11, 11, IRON)
    rivets(c, (4, 57), (4, 57))
    stencil(c, 21, 13, "NO 7", IRON, 0.14)
    stencil(c, 43, 47, "BOLTS", RED, 0.3)
    return weathered(c, 25, 0)


def steel_crate() -> Canvas:
    c = tile()
    plate(c, 0, 0, 64, 64, STEEL, 0.5)
    plate(c, 6, 6, 52, 52, BLUE, 0.38, -0.2)
    for x in range(10, 54, 8):
        plate(c, x, 10, 4, 44, BLUE, 0.44, 0.14)
    plate(c, 16, 24, 32, 16, CONCRETE, 0.78)
    rivets(c, range(2, 64, 19), (2, 59))
    stencil(weathered(c, 26, 0.6), 32, 27, "ORE", IRON, 0.15, 2)
    return c


def lift() -> Canvas:
    c = tile()
    hazard(c, 0, 0, 64, 64)
    c.bevel(c.rect(7, 7, 50, 50), STEEL, tread().tone + 0.06, -0.2)
    c.paint(c.glyph(22, 18, "..#.. .###. ##.## #...# ..#.. .###. ##.##", 4), YELLOW, c.tone + 0.15)
    return weathered(c, 27)


def molten(frame: int) -> Canvas:
    c = tile()
    turn = frame * np.pi / 2
    swell = noise(c, 4, 4, 1, 3) * np.cos(turn) + noise(c, 4, 4, 2, 3) * np.sin(turn)
    flow = noise(c, 4, 4, 9, 3) + 0.13 * swell
    c.paint(c.all, FIRE, 0.84 - 0.6 * abs(flow)**0.7 + 0.05 * swell)
    c.paint(flow > 0.72, FIRE, 0.1 + 0.1 * noise(c, 16, 16, 3))
    return c


def loose(c: Canvas) -> Canvas:
    """A wall that can be pushed: a hairline gap, and the prints of two dusty hands."""
    c.shade(c.rect(2, 2, 60, 62) & ~c.rect(3, 3, 58, 61), -0.26)
    for x, y in (21, 26), (36, 28):
        c.paint(c.glyph(x, y, HAND), CONCRETE, c.tone * 0.4 + 0.45)
    return c


def light_panel() -> Canvas:
    c = floor_plates(False)
    plate(c, 10, 16, 44, 32, STEEL)
    for y in 21, 34:
        lamp(c, c.rect(14, y, 36, 9), ARC, 1.1 - abs(c.y - y - 4) / 14)
    c.paint(c.rect(14, 19, 36, 26) & (c.x % 10 == 2), IRON, 0.3)
    return c


def tiles() -> dict[str, Image.Image]:
    return {"tiles": sheet([
        [brick(), window(), corrugated(), blocks(), shelves(), cobbles(), concrete(), joists()],
        [plating(), braced(RUST, masonry(GREEN, 32, 64, GREEN, 0)),
         pipes((STEEL, GREEN, YELLOW), False),
         panel(), fan(), tread(), pavers(), braced(IRON, masonry(STEEL, 64, 8, STEEL, 0))],
        [masonry(CLAY, 16, 8, RUST), furnace(), boiler(), slag(), pipes((RUST, CLAY, IRON), True),
         floor_plates(False), floor_plates(True), ducts()],
        [door(), *map(door, KEYS), way_out(), switch(False), switch(True), rails(False)],
        [grating(), railing(), fence(), stripes(), crate(), steel_crate(), lift(), rails(True)],
        [*map(molten, range(4)), loose(brick()), loose(plating()),
         loose(masonry(CLAY, 16, 8, RUST)), light_panel()]])}
