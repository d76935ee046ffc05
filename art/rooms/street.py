"""A street corner in 1931, in the rain."""
from pathlib import Path

import numpy as np

from art.kit.canvas import Canvas, grown
from art.kit.lettering import text
from art.kit.palette import Ramp, ramp
from art.kit.patterns import bricks, noise, relief, specks, stones
from art.kit.solids import box, capsule, cone, ellipsoid, render
from art.lab.colors import BLUE, BONE, GOLD, RED, SLIME, STEEL, TEAL, VIOLET, WOOD
from art.lab.machines import booth_roof, booth_side
from art.lab.room import framed

from .common import PHONE, STONE, animated, plant_tree, shell, sign, standing, telephone, void
from .people import newsvendor
from .stage import HEIGHT, SIDE, Sheet, Stage

BRICK = ramp("2c1828 783840 c06850 f8c098", 8)


def ground() -> Canvas:
    c = Canvas(SIDE, SIDE)
    c.paint(c.all, STONE, 0.72 + 0.6 * relief(bricks(c, 32, 20), 1) - 0.08 * specks(c, 0.02, 1))
    inner = np.hypot(np.maximum(c.x - 190, 0), np.maximum(c.y - 190, 0))
    tile = Canvas(64, 64)
    cobbles = np.tile(relief(stones(tile, 7, 8, 3), 4, 0.14), (5, 5))
    c.bevel((inner > 16) & (inner < 84), STONE, 0.86 - 0.3 * ((c.x + c.y) % 24 == 0))
    c.paint((inner > 21) & (inner < 79), STEEL, 0.62 + 0.8 * cobbles)
    c.shade((inner > 21) & (inner < 25) | (inner > 77) & (inner < 79), -0.25)
    wet = noise(c, 9, 11, 5, 3) + 0.4 * (abs(inner - 50) < 28)
    c.shade(wet > 0.85, -0.12)
    c.paint(wet > 0.98, BLUE, 0.5 + 0.2 * (noise(c, 16, 100, 2) > 0.5))
    return c


def facade(seed: int) -> Canvas:
    c = Canvas(SIDE, HEIGHT)
    c.paint(c.all, BRICK,
            0.62 + 0.7 * relief(bricks(c, 10, 4), seed, 0.2) + 0.06 * noise(c, 8, 3, seed))
    c.paint(c.y >= 84, STONE, 0.55 + 0.7 * relief(bricks(c, 20, 6), 2))
    c.bevel(c.y < 5, STONE, 0.75)
    c.bevel((c.y >= 5) & (c.y < 8) & (c.x % 8 < 4), STONE, 0.6)
    c.bevel(c.rect(4, 5, 3, 91) | c.rect(3, 30, 5, 2) | c.rect(3, 66, 5, 2), STEEL, 0.4)
    return c


def shop(words: str, paint: Ramp, wares: list[Ramp], shape: str) -> Canvas:
    c = framed(100, 80, paint, paint, 0.3)
    c.bevel(c.rect(3, 3, 94, 15), paint, 0.12, -0.1)
    c.paint(text(c, 50, 6, words, 2), GOLD, 0.8)
    for x, y, width, height in (6, 30, 58, 36), (73, 32, 18, 22):
        c.bevel(c.rect(x, y, width, height), GOLD, 0.45 + (c.y - 30) / 90, -0.2)
    for i, (x, y) in enumerate((x, y) for y in (46, 63) for x in range(9, 60, 14)):
        item = c.glyph(x, y - len(shape.split()), shape)
        c.paint(grown(item), WOOD, 0.15)
        c.bevel(item, wares[i % len(wares)], 0.55)
    c.paint(c.rect(6, 47, 58, 2) | c.rect(81, 32, 2, 22), paint, 0.15)
    c.bevel(c.rect(73, 60, 18, 16) | c.rect(6, 70, 58, 7), paint, 0.24, -0.1)
    c.paint(c.rect(70, 56, 2, 2), GOLD, 0.9)
    awning = (c.y >= 19) & (c.y < 28 + 2 * abs(np.sin(c.x * np.pi / 10)))
    c.paint(awning, BONE, 0.4 + (c.y - 19) / 25)
    c.paint(awning & (c.x // 10 % 2 == 0), paint, 0.35 + (c.y - 19) / 35)
    return c


def archway() -> Canvas:
    """Where the road leaves, for a fog with lamps in it."""
    c = Canvas(76, 84)
    r = np.hypot(c.x - 37.5, np.minimum(c.y - 38, 0))
    blocks = np.where(c.y < 38, np.arctan2(38 - c.y, c.x - 37.5) * 3.5, c.y / 9 + 30)
    c.paint(r < 38, STONE, 0.42 + 0.4 * relief(blocks.astype(np.int64), 1))
    c.paint(r < 30, BLUE, (0.42 - c.distance(38, 60, 95, 120)).clip(0.02, 1))
    c.paint((r < 30) & (c.y > 62) & (abs(c.x - 37.5) < (c.y - 58) * 1.2), STEEL,
            0.5 - (c.y - 62) / 90)
    for x, y, size in (22, 42, 2.6), (48, 51, 1.7), (33, 56, 1.1):
        c.paint(c.rect(x, y, 1, size * 11), STEEL, 0.05)
        c.paint(c.ellipse(x + 0.5, y, size), GOLD, 0.9)
    return c


def sash(lit: bool) -> Canvas:
    c = framed(28, 40, STONE, GOLD if lit else BLUE, 0.7 if lit else 0.15)
    c.paint(
        c.rect(2, 2, 24, 36) & (abs(c.x - 13.5) > 3 + c.y / 5), RED, 0.3 + 0.12 * (c.x % 3 == 0))
    c.paint(c.rect(13, 2, 2, 36) | c.rect(2, 19, 24, 2), STEEL, 0.2)
    return c


def front_door() -> Canvas:
    c = framed(40, 76, STONE, TEAL, 0.4)
    c.paint(c.ellipse(20, 16, 15, 12) & (c.y < 15) & (c.x % 8 != 3), GOLD, 0.8)
    for x, y in (7, 28), (22, 28), (7, 52), (22, 52):
        c.bevel(c.rect(x, y, 11, 19), TEAL, 0.32, -0.15)
    c.paint(text(c, 20, 20, "9") | c.ellipse(34, 50, 1.6), GOLD, 0.9)
    return c


def booths(stage: Stage) -> None:
    for name, (x, y), color in ("phone", PHONE, RED), ("trunk", (296, 136), BLUE):
        side, roof = booth_side(), booth_roof()
        for c in side, roof:
            c.paint(c.layers[RED].copy(), color, c.tone)
        if name == "trunk":
            side.bevel(side.rect(4, 3, 32, 9), BONE, 0.9, -0.1)
            side.paint(text(side, 20, 5, "TRUNK"), STEEL, 0.1)
        with stage.prop(name, x, y):
            stage.cage(side, 4, self_lit=1, tint="#dcd2e6")
            stage.floor("", roof, 0, 0, 80)
            stage.sprite(
                "",
                standing([cone((0, 0, 0), 26, 2, 2, STEEL),
                          cone((0, 0, 26), 2, 9, 9, WOOD)], 22, 38), 0, 0)
            stage.sprite("", telephone(color), 0, 0, 31, self_lit=1, hot_zone=0.2)
            stage.light("ffc882" if color is RED else "78b4ff", 0, 0, 64, 170)


def newsstand(stage: Stage) -> None:
    rack = framed(72, 26, TEAL, TEAL, 0.3)
    for i, x in enumerate(range(4, 66, 13)):
        rack.bevel(rack.rect(x, 4, 12, 17), BONE, 0.8, 0.1)
        rack.paint(rack.rect(x + 1, 6, 10, 2), (RED, STEEL, BLUE)[i % 3], 0.3)
        rack.shade(rack.rect(x + 1, 10, 10, 9) & (rack.y % 2 == 0) & (rack.x != x + 6), -0.4)
    top = framed(72, 22, TEAL, WOOD, 0.55)
    for x in 6, 28, 50:
        top.bevel(top.rect(x, 4, 16, 13), BONE, 0.85 - 0.3 * (top.y % 3 == 0))
    stage.box("stand", 62, 50, top, rack, framed(22, 26, TEAL, TEAL, 0.45))
    stage.sprite("alf", newsvendor(), 122, 62, angle=280, shadow=0.2, radius=0.16)
    with stage.prop("placard", 36, 104, 20):
        for y, angle in (1, 0), (-1, 180):
            board = sign("LATEST/NOTHING/HAPPENS", BONE, STEEL, 0.9)
            stage.wall("", board, board.width / 2 * -y, y, angle)
    papers = [box((0, 0, 2 + 3 * i), (18 - i % 2, 13, 2.6), BONE) for i in range(4)]
    papers += [box((0, 0, 7), (1.6, 14, 13.4), WOOD), box((0, 0, 7), (19, 1.6, 13.4), WOOD)]
    stage.sprite("bundle", standing(papers, 24, 24), 92, 84, shadow=0.16, radius=0.12)


def cat() -> Sheet:
    bin_ = [cone((0, 0, 0), 20, 8, 9, STEEL).marked(
        lambda p: 0.15 + 0.12 * np.sin(12 * np.arctan2(p[..., 0], p[..., 1]))),
        cone((0, 0, 20), 2, 10, 9, STEEL)]
    body = [ellipsoid((0, 0, 27), (5, 5, 6), GOLD), ellipsoid((0, 2, 35), (4.6, 4, 3.8), GOLD)]
    body += [s for x in (-1, 1) for s in (cone((3 * x, 2, 37), 4, 1.8, 0.2, GOLD),
                                          ellipsoid((1.9 * x, 5.6, 36), 0.9, TEAL))]
    return animated([render(bin_ + body + [capsule((4, 2, 23), (11, 4, 24), 1.2, GOLD),
                                           capsule((11, 4, 24), (12 + i, 4, 30 - i), 1.2, GOLD)],
                            34, 46, STEEL) for i in (-2, 0, 2, 0)], fps=3)


def rain() -> Sheet:
    frames = [Canvas(96, 120) for _ in range(6)]
    for i, c in enumerate(frames):
        for x, y in np.random.default_rng(1).integers(0, (96, 120), (13, 2)):
            c.paint(c.rect(x, (y + 20 * i) % 120, 1, 6), BLUE, 0.85, 110)
    return animated(frames, fps=14)


def furniture(stage: Stage) -> None:
    post = [cone((0, 0, 0), 14, 5, 2.4, TEAL), capsule((0, 0, 0), (0, 0, 78), 1.5, TEAL),
            capsule((-8, 0, 70), (8, 0, 70), 0.9, TEAL), cone((0, 0, 90), 6, 8, 1, TEAL),
            cone((0, 0, 78), 12, 3.6, 6.4, GOLD).marked(lambda p: 0.55)]
    for x, y in (196, 96), (24, 290):
        stage.sprite("lamppost", standing(post, 22, 104), x, y, self_lit=1, shadow=0.12,
                     radius=0.08)
        stage.light("ffb45a", x, y, 84, 200, flicker=0.06)
    pillar = [cone((0, 0, 0), 5, 9, 9, STEEL), cone((0, 0, 5), 28, 8, 8, RED),
              ellipsoid((0, 0, 34), (9.6, 9.6, 4), RED), box((0, 7, 27), (8, 3, 2), STEEL),
              box((0, 7.4, 17), (6, 2, 8), BONE)]
    stage.sprite("postbox", standing(pillar, 24, 48), 24, 176, shadow=0.17, radius=0.14)
    stage.sprite("cat", cat(), 298, 40, self_lit=1, shadow=0.17, radius=0.14)
    drain = framed(34, 22, GOLD, STEEL, 0.8)
    drain.paint(drain.rect(4, 4, 26, 14) & (drain.x % 6 > 2), STEEL, 0)
    stage.floor("drain", drain, 100, 224, hot_zone=0.1)
    glint = [Canvas(7, 7) for _ in range(3)]
    for c, shape in zip(glint, [
            "....... ....... ....... ....... ..###..", "....... ....... ...#... ..###.. ..###..",
            "...#... ...#... ..###.. ####### ..###.. ...#... ...#..."]):
        c.paint(c.glyph(0, 0, shape), GOLD, 0.9)
    stage.sprite("glint", animated(glint, **{"loop.idle": "0@1 1 2 1"}), 101, 222, self_lit=1,
                 click_through=1)
    crate = framed(24, 20, WOOD, WOOD, 0.5)
    crate.shade(crate.y % 5 == 0, -0.25)
    for x, color in (160, GOLD), (188, SLIME):
        top = framed(24, 24, WOOD, WOOD, 0.1)
        for u, v in np.ndindex(4, 4):
            top.bevel(top.ellipse(4.5 + 5 * u, 4.5 + 5 * v, 2.6), color, 0.6)
        stage.box("crates", x, 304, top, crate, crate)


def save(data: Path) -> None:
    stage = shell(data, "street", ground(), [facade(seed) for seed in range(4)], STONE)
    hat = "...####... ...####... ...####... ...####... ...####... ##########"
    fish = "...####..# .#######.# ########## .#######.# ...####..#"
    clock = "..#####.. .#######. ####.#### ####.#### ####...## .#######. ..#####.."
    for name, face, side, along in [
            ("hatter", shop("HATS", VIOLET, [STEEL, RED, TEAL], hat), "N", 92),
            ("pawnshop", shop("PAWN", RED, [BONE, TEAL], clock), "E", 156),
            ("fishmonger", shop("WET FISH", BLUE, [BLUE, TEAL], fish), "S", 96),
            ("fog", archway(), "N", 202), ("fog", archway(), "W", 42)]:
        stage.hang(name, face, side, along, self_lit=1)
    stage.hang("door", front_door(), "E", 70)
    for i, (side, along) in enumerate([("N", 20), ("N", 284), ("E", 20), ("E", 276), ("S", 30),
                                       ("S", 226), ("S", 274), ("W", 208), ("W", 272)]):
        stage.hang("window", sash(i % 3 != 1), side, along, 38, self_lit=int(i % 3 != 1))
    stage.hang("streetsign", sign("LONG WAIT", BONE, STEEL, 0.9), "W", 134, 60)
    stage.hang("advert", sign("DRINK/AXO-/LOTL", GOLD, RED, 0.7), "N", 57, 42)
    booths(stage)
    newsstand(stage)
    furniture(stage)
    plant_tree(stage, 0.85)
    for i, (x, y) in enumerate((x, y) for x in (60, 160, 260) for y in (60, 160, 260)):
        stage.sprite("rain", rain(), x + i % 2 * 9, y - i, self_lit=1, click_through=1,
                     flipped=i % 2)
    for x, y in (130, 12), (308, 196), (180, 308):
        stage.light("ffaa50", x, y, 40, 110, intensity=0.8)
    stage.light("3c6eff", 240, 8, 40, 150)
    stage.save("3c4678", void("080c1c 101c38 1c3050 486890", 2, 0))
