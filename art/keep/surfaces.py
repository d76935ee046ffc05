"""Walls, floors, ceilings and what hangs on them, at 64 pixels a unit."""
import numpy as np

from art.kit.canvas import Canvas, grown, shifted
from art.kit.palette import Mask, Ramp
from art.kit.patterns import bricks, joints, noise, planks, relief, scatter, specks, stones

from .colors import AUTUMN, BLUE, GOLD, IRON, LEAF, RED, SAND, SKY, SLATE, STONE, WOOD

CROWN = "#...#...# #..###..# ##.###.## ######### ######### ......... #########"


def masonry(ramp: Ramp, width: int, height: int, seed: int, moss: float = 0,
            size: tuple[int, int] = (64, 64)) -> Canvas:
    c = Canvas(*size)
    pieces = bricks(c, width, height, seed, jitter=width // 5)
    wear = 0.05 * noise(c, c.width // 6, c.height // 4, seed) - 0.12 * specks(c, 0.03, seed)
    tone = 0.66 + relief(pieces, seed, 0.12) + wear
    c.paint(c.all, ramp, tone)
    damp = noise(c, 3, 3, seed + 1, 4) + 0.35 * grown(joints(pieces))
    c.paint(damp > 1.8 - moss, LEAF, tone * 0.6 + 0.18)
    return c


def cobbles() -> Canvas:
    c = Canvas(64, 64)
    pieces = stones(c, 6, 6, 3)
    tone = 0.7 + relief(pieces, 4, 0.13) + 0.04 * noise(c, 12, 12, 5)
    c.paint(c.all, STONE, tone)
    c.paint(scatter(pieces, 8) > 0.6, SAND, tone - 0.04)
    c.paint(joints(pieces) & (noise(c, 4, 4, 6) > 0.3), LEAF, 0.35)
    return c


def grass(flowers: int) -> Canvas:
    c = Canvas(64, 64)
    c.paint(c.all, LEAF, 0.56 + 0.08 * noise(c, 4, 4, 1, 3))
    blades = specks(c, 0.06, 2)
    c.shade(blades | np.roll(blades, -1, 0), 0.17)
    c.shade(np.roll(blades, 1, 0), -0.17)
    for i, (x, y) in enumerate(np.random.default_rng(3).integers(2, 60, (flowers, 2))):
        c.paint(c.glyph(x, y, ".#. ### .#."), (STONE, RED, BLUE)[i % 3], 0.9)
        c.paint(c.rect(x + 1, y + 1, 1, 1), GOLD, 0.8)
    return c


def chequer() -> Canvas:
    c = Canvas(64, 64)
    pieces = bricks(c, 32, 32, bond=0)
    veins = abs(noise(c, 3, 3, 9, 3)) < 0.04
    tone = 0.74 + 0.8 * relief(pieces, 2, 0.04) + 0.04 * noise(c, 6, 6, 2) - 0.08 * veins
    c.paint(c.all, SAND, tone)
    c.paint((pieces == 1) | (pieces == 2), STONE, tone - 0.24)
    return c


def carpet() -> Canvas:
    c = Canvas(64, 64)
    off = abs(c.x - 31.5)
    diamond = off + abs(c.y % 32 - 15.5)
    c.paint(c.all, RED, 0.55 + 0.05 * noise(c, 16, 16, 1) - 0.2 * (off > 22))
    c.shade(diamond < 12, -0.14)
    border = (off // 1 == 22) | (off // 1 == 30) | (abs(off - 26.5) + abs(c.y % 8 - 3.5) < 2)
    c.paint(border | (diamond == 13) | (diamond < 4), GOLD, 0.66)
    return c


def boards() -> Canvas:
    c = Canvas(64, 64)
    c.paint(c.all, WOOD, 0.62 + planks(c, 8, 4))
    return c


def rafters() -> Canvas:
    c = boards()
    c.shade(c.all, -0.12 - 0.18 * (abs(c.y - 32) < 11))
    c.bevel(c.rect(0, 25, 64, 14), WOOD, 0.66 + 0.09 * noise(c, 3, 32, 1))
    return c


def door() -> Canvas:
    c = boards()
    c.bevel(~c.rect(3, 3, 58, 59), IRON, 0.4)
    for y in 12, 48:
        c.bevel(c.rect(3, y, 58, 5), IRON, 0.48)
        c.paint(c.rect(3, y + 2, 58, 1) & (c.x % 8 == 3), IRON, 1)
    c.bevel(c.rect(47, 25, 8, 8), IRON, 0.4)
    c.bevel(abs(c.distance(51, 34) - 4.5) < 1.1, GOLD, 0.7)
    return c


def locked_door() -> Canvas:
    c = door()
    c.paint(c.rect(3, 3, 58, 59) & (abs(c.y - 14) > 2) & (abs(c.y - 50) > 2), RED,
            0.5 + planks(c, 8, 4))
    c.bevel(c.rect(22, 21, 20, 23), GOLD, 0.7)
    c.paint(c.ellipse(32, 29, 3.5) | c.rect(30, 30, 4, 10), IRON, 0)
    return c


def shingles() -> Canvas:
    """Shown self-lit, in the colours of dusk. The ridge is to the right, as a slope climbs."""
    c = Canvas(128, 128)
    course, across = c.x // 16, c.y + c.x // 16 % 2 * 8
    pieces = (course * 8 + across // 16 % 8).astype(np.int64)
    edge = c.x % 16 - abs(across % 16 - 7.5)**2 / 14
    tone = 0.26 + 0.06 * scatter(pieces, 3) + 0.05 * noise(c, 3, 3, 2) - 0.006 * edge
    c.paint(c.all, AUTUMN, np.where(edge < 0, 0, tone + 0.14 * (edge < 2.5)))
    return c


def balustrade() -> Canvas:
    c = Canvas(64, 24)
    c.bevel(abs(c.x % 16 - 7.5) < 1.9 + 0.9 * np.sin(c.y * 0.45 - 5), WOOD, 0.6)
    c.bevel(c.rect(0, 0, 64, 4) | c.rect(0, 21, 64, 3), WOOD, 0.72)
    return c


def water() -> Canvas:
    c = Canvas(64, 64)
    ripples = noise(c, 8, 3, 4, 2)
    c.paint(c.all, BLUE, 0.5 + 0.12 * noise(c, 3, 2, 1) + 0.25 * (abs(ripples) < 0.04))
    return c


def crate() -> Canvas:
    c = Canvas(32, 32)
    c.paint(c.all, WOOD, 0.55 + planks(c, 6, 2))
    grain = 0.74 + 0.07 * noise(c, 8, 8, 3)
    c.bevel(abs(c.x - c.y) < 3, WOOD, grain)
    c.bevel(~c.rect(4, 4, 24, 24), WOOD, grain)
    c.paint((abs(c.x - 15.5) // 1 == 13) & (abs(c.y - 15.5) // 1 == 13), IRON, 0.2)
    return c


def pillar() -> Canvas:
    c = Canvas(32, 192)
    c.stamp(masonry(STONE, 32, 16, 3, size=(32, 192)))
    for x in 4, 13, 22:
        c.bevel(c.rect(x, 24, 6, 136), STONE, c.tone - 0.1, -0.18)
    for y in 0, 5, 15, 166, 182, 187:
        c.bevel(c.rect(0, y, 32, 5), STONE, 0.76)
    for y in 8, 172:
        c.bevel(c.rect(0, y, 32, 9), RED, 0.35, -0.1)
        c.paint(abs(c.x % 8 - 3.5) + abs(c.y - y - 4) < 3, GOLD, 0.66)
    return c


def bars() -> Canvas:
    c = Canvas(64, 64)
    c.paint(abs(c.x % 13 - 5) < 2, IRON, 0.8 - 0.2 * (c.x % 13 - 4))
    for y in 0, 29, 60:
        c.bevel(c.rect(0, y, 64, 4), IRON, 0.5)
    c.paint((c.alpha > 0) & (noise(c, 8, 6, 3, 3) > 0.6), WOOD, c.tone * 0.8)
    return c


def grate() -> Canvas:
    c = Canvas(64, 64)
    c.bevel((abs(c.x % 16 - 7.5) > 6) | (abs(c.y % 16 - 7.5) > 6), IRON, 0.55)
    return c


def fence() -> Canvas:
    c = Canvas(64, 64)
    off = abs(c.x % 16 - 7.5)
    rings = abs(np.hypot(8 - off, c.y - 36.5) - 4.6) < 0.9
    rails = c.rect(0, 30, 64, 2) | c.rect(0, 42, 64, 2) | c.rect(0, 58, 64, 2)
    c.bevel(rings | rails | (off < 1) & (c.y > 22), IRON, 0.4)
    c.bevel((off < (c.y - 16) / 2.5) & (off < 26 - c.y), GOLD, 0.6)
    return c


def battlement() -> Canvas:
    c = masonry(STONE, 16, 8, 7)
    merlons = (abs(c.x % 32 - 15.5) < 10) & (c.y >= 36)
    c.bevel(merlons & (c.y < 40) | c.rect(0, 52, 64, 4), STONE, 0.82)
    c.shade((c.y >= 57) & (c.x % 8 < 4), -0.4)
    c.erase(~merlons & (c.y < 52))
    return c


def lancet(c: Canvas, half: float, spring: float, sill: float, centre: float = 0.5) -> Mask:
    """A pointed opening that curves in above the row `spring`."""
    off = abs(c.x + 0.5 - c.width * centre)
    return (np.hypot(off + half * 0.6, np.minimum(c.y - spring, 0)) < half * 1.6) & (c.y < sill)


def archway() -> Canvas:
    c = masonry(STONE, 16, 8, 1, size=(192, 128))
    for half, tone in (70, 0.78), (60, 0.62), (55, 0.48):
        blocks = np.where(c.y < 92, np.arctan2(92 - c.y, c.x - 95.5) * 6.05, c.y / 12 + 30)
        c.bevel(lancet(c, half, 92, 128), SAND, tone + 0.6 * relief(blocks.astype(np.int64), 2))
    c.bevel(lancet(c, 51, 92, 128), IRON, 0.35)
    portcullis = (abs(c.x % 12 - 5.5) < 1) & (c.y < 62) | (c.y % 12 < 2) & (c.y < 56)
    c.erase(lancet(c, 51, 92, 128) & ~portcullis)
    return c


def window_frame() -> Canvas:
    c = masonry(SAND, 32, 16, 2, size=(64, 128))
    c.bevel(lancet(c, 30, 42, 126), STONE, 0.8)
    lights = lancet(c, 11, 56, 120, 0.29) | lancet(c, 11, 56, 120, 0.71) | c.ellipse(32, 27, 13)
    c.erase(lights & ~c.rect(0, 86, 64, 3))
    return c


def stained_glass() -> Canvas:
    c = Canvas(64, 128)
    off = abs(abs(c.x - 31.5) - 13.5)
    lattice = ((off + c.y) // 8 * 40 + (c.y - off + 16) // 8).astype(np.int64)
    tone = 0.62 + 0.2 * scatter(lattice, 1)
    c.paint(c.all, BLUE, tone, 215)
    c.paint(joints(lattice), BLUE, 0.1)
    jewel = off + abs((c.y - 54) % 34 - 16) * 0.7
    petals = c.distance(32, 27) - 2 * np.cos(6 * np.arctan2(c.y - 26.5, c.x - 31.5))
    for mask, ramp in (((jewel < 9) & (c.y > 54), RED), ((jewel < 4) & (c.y > 54), GOLD),
                       (petals < 11, RED), (c.ellipse(32, 27, 4), GOLD)):
        c.paint(grown(mask), IRON, 0.1)
        c.paint(mask, ramp, tone + 0.12, 225)
    c.erase(window_frame().alpha > 0)
    return c


def rose_window() -> Canvas:
    c = Canvas(56, 56)
    r, turn = c.distance(28, 28), np.arctan2(c.y - 27.5, c.x - 27.5)
    c.bevel(r < 28, SAND, 0.36)
    c.paint(r < 24, IRON, 0.1)
    wave = np.cos(8 * turn)
    c.paint((r < 23) & (r > 18 + 5 * wave), BLUE, 0.72)
    c.paint((r < 15 + 6 * wave) & (r > 8) & (wave > -0.5), AUTUMN, 1.3 - r / 26)
    c.paint(r < 6, GOLD, 1.1 - r / 12)
    return c


def lit_window() -> Canvas:
    c = Canvas(24, 40)
    c.bevel(lancet(c, 11, 15, 40), SAND, 0.26, 0.1)
    c.paint(lancet(c, 7, 15, 36), GOLD, 0.45 + c.y / 70)
    c.paint(lancet(c, 7, 15, 36) & ((abs(c.x - 11.5) < 1) | (c.y // 2 == 10)), WOOD, 0.15)
    return c


def banner(cloth: Ramp) -> Canvas:
    c = Canvas(40, 96)
    off = abs(c.x - 19.5)
    folds = 0.58 + 0.11 * np.sin(c.x * 0.55 + c.y * 0.03)
    c.paint((off < 16) & (c.y > 2) & (c.y < 80 + off), cloth, folds)
    hem = (off // 1 == 13) & (c.y > 9) & (c.y < 90) | (abs(c.y - 76 - off) < 1) & (off < 14)
    chevrons = (abs(c.y - 52 - off) < 2) & (off < 11) | (c.y == 9) & (off < 14)
    c.bevel(c.glyph(11, 24, CROWN, 2), GOLD, 0.72)
    c.paint(hem | chevrons, GOLD, folds + 0.12)
    c.bevel(c.rect(0, 1, 40, 3), GOLD, 0.5)
    return c


def ivy() -> Canvas:
    c = Canvas(96, 112)
    rng = np.random.default_rng(5)
    for root in rng.uniform(22, 74, 9):
        x = root
        for y in range(110, int(rng.uniform(6, 70)), -2):
            x = np.clip(x + rng.normal((root - 48) / 50, 1.6), 10, 86)
            leaf = c.ellipse(x + rng.normal(0, 3), y, 3, 2.4)
            c.paint(shifted(leaf, 1, 1), LEAF, 0.14)
            c.bevel(leaf, LEAF, rng.uniform(0.4, 0.8), 0.13)
    return c


def crag() -> Canvas:
    """The rock that the castle floats on, seen from outside."""
    c = Canvas(768, 192)
    pieces = stones(c, 32, 5, 2)
    c.paint(c.all, SKY, 0.2 - c.y / 1600 + 0.3 * relief(pieces, 1, 0.2))
    c.paint(c.y < 7 + 8 * noise(c, 60, 1, 2), LEAF, 0.14)
    c.erase(c.y > 25 + np.sin(c.x * np.pi / 768)**0.6 * (160 - 90 * abs(noise(c, 14, 1, 3, 3))))
    return c


def surfaces() -> dict[str, Canvas]:
    return {
        "stone": masonry(STONE, 16, 8, 1), "mossy": masonry(STONE, 16, 8, 5, moss=1.15),
        "ashlar": masonry(SAND, 32, 16, 2), "dungeon": masonry(SLATE, 21, 16, 6, moss=0.8),
        "flags": masonry(STONE, 32, 32, 9), "cobbles": cobbles(), "grass": grass(0),
        "flowers": grass(9), "chequer": chequer(), "carpet": carpet(), "boards": boards(),
        "rafters": rafters(), "door": door(), "crate": crate(), "pillar": pillar(),
        "bars": bars(), "grate": grate(), "fence": fence(), "battlement": battlement(),
        "archway": archway(), "window_frame": window_frame(), "stained_glass": stained_glass(),
        "rose_window": rose_window(), "lit_window": lit_window(), "banner_red": banner(RED),
        "banner_blue": banner(BLUE), "ivy": ivy(), "crag": crag(), "locked_door": locked_door(),
        "shingles": shingles(), "balustrade": balustrade(), "water": water(),
    }
