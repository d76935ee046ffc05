"""Pickups, lamps and scenery."""
from dataclasses import replace

import numpy as np
from PIL import Image

from art.kit.canvas import Canvas, sheet
from art.kit.palette import Ramp
from art.kit.solids import Model, box, capsule, ellipsoid, moved, turned

from .colors import (BLUE, CLAY, CONCRETE, EMBLEMS, FIRE, GREEN, IRON, KEYS, RED, RUST, SIGNAL,
                     STEEL, YELLOW)
from .parts import beam, boiling, gear, paired, ribs, ring, rod, shade, stripes, studs
from .render import views
from .weapons import LENGTH, scatter_gun, slag_gun

UP, AHEAD = (0, 0, 1), (0, 1, 0)
WHITE_HOT = shade(0.3)
HOOK = (0, 0, 15), (0, 0, 11), (-4, 0, 7), (-3, 0, 3), (2, 0, 2), (4.5, 0, 6)


def key(color: str) -> Model:
    """Its bow has the shape that its door shows."""
    ramp = KEYS[color]
    bow = [box((2.6 * (x - 2), 0, 26 - 2.6 * y), (3.2, 3, 3.2), ramp)
           for y, row in enumerate(EMBLEMS[color].split()) for x in range(5) if row[x] == "#"]
    blade = [rod((0, 0, 2), (0, 0, 15), 1.6, ramp), box((3, 0, 3.5), (5, 2, 2), ramp),
             box((2.5, 0, 7.5), (4, 2, 2), ramp)]
    return [solid.marked(shade(0.12)) for solid in bow + blade]


def pickups() -> dict[str, Model]:
    return {
        "health": [box((0, 0, 8), (22, 9, 16), CONCRETE, 2).marked(shade(0.28)),
                   *[box((0, 4.4, 8), size, SIGNAL).marked(shade(-0.55))
                     for size in ((12, 1, 4), (4, 1, 12))],
                   ring((0, 0, 16), AHEAD, 4, 1, IRON),
                   *paired([box((9, 0, 8), (2, 10, 17), GREEN)])],
        "armour": [ellipsoid((0, 0, 14), (9, 6, 8.5), BLUE),
                   beam((0, 6, 8), (0, 5.6, 19), 2, 2, STEEL),
                   rod((0, 0, 0), (0, 0, 9), 7.6, STEEL, 6).marked(ribs(3)),
                   ring((0, 0, 21.5), UP, 3.6, 1.3, CLAY),
                   *paired([ellipsoid((9.5, 0, 18), (4.2, 4.6, 3.6), STEEL)])],
        "ammo_rivets": [box((0, 0, 4.5), (18, 10, 9), YELLOW, 1),
                        box((0, 0, 4), (18.4, 10.4, 4), YELLOW).marked(stripes(6)),
                        *[part for x in (-6, -2, 2, 6) for part in (
                            rod((x, 1, 8), (x, 1, 14), 1, RUST).marked(shade(0.2)),
                            ellipsoid((x, 1, 14), (1.8, 1.8, 1.3), STEEL))]],
        "ammo_shells": [box((0, 0, 2.5), (20, 9, 5), CLAY, 1),
                        *[part for x in (-6.6, -2.2, 2.2, 6.6) for part in (
                            rod((x, 1, 4), (x, 1, 12), 2, RED),
                            rod((x, 1, 12), (x, 1, 15), 2.1, YELLOW))]],
        "ammo_slag": [rod((0, 0, 3), (0, 0, 15), 5.4, FIRE).marked(boiling),
                      rod((0, 0, 0), (0, 0, 4), 7, GREEN), rod((0, 0, 15), (0, 0, 19), 7, GREEN, 5),
                      ring((0, 0, 20), AHEAD, 2.6, 0.9, STEEL),
                      *[rod((x, y, 3), (x, y, 16), 0.8, IRON)
                        for x, y in ((-6, 1), (-1, 6), (5, 4))]],
        **{f"key_{color}": key(color) for color in KEYS}}


def hanging_lamp(whole: bool) -> Model:
    model = [rod((0, 0, 19), (0, 0, 34), 0.9, IRON), rod((0, 0, 17), (0, 0, 22), 2.6, STEEL),
             rod((0, 0, 11), (0, 0, 18), 11, GREEN, 3), ring((0, 0, 11), UP, 10.6, 0.9, STEEL)]
    if whole:
        return [*model, ellipsoid((0, 0, 9), (5.5, 5.5, 5), FIRE).marked(WHITE_HOT)]
    shards = [rod((x, 2, 11), (x, 2, z), 1.6, STEEL, 0.2) for x, z in ((-3, 5), (0, 8), (3, 6))]
    return turned(model + shards, "y", 9, (0, 0, 32))


def standing_lamp(whole: bool) -> Model:
    glass = ([ellipsoid((0, 0, 51), (5.4, 5.4, 7), FIRE).marked(WHITE_HOT)] if whole else
             [rod((x, 1, 45), (x, 1, z), 1.6, STEEL, 0.2) for x, z in ((-3, 51), (0, 48), (3, 50))])
    head = [*glass, rod((0, 0, 41), (0, 0, 45), 3, YELLOW, 6.5),
            rod((0, 0, 56), (0, 0, 59), 7.5, YELLOW, 3),
            *paired([rod((x, y, 45), (x, y, 57), 0.6, IRON) for x, y in ((6, 0), (2.5, 5.6))])]
    return [*turned(head, "y", 0 if whole else -16, (0, 0, 41)),
            rod((0, 0, 12), (0, 0, 42), 1.4, STEEL), rod((0, 0, 12), (0, 0, 24), 2.2, YELLOW),
            *[capsule((0, 0, 15), (x, y, 1), 1.2, IRON) for x, y in ((-10, 4), (10, 4), (0, -9))]]


def drum(whole: bool) -> Model:
    if whole:
        return [rod((0, 0, 0), (0, 0, 31), 11, RED),
                *[ring((0, 0, z), UP, 10.8, 0.9, RED) for z in (1, 9, 23)],
                ring((0, 0, 31), UP, 10.5, 1, STEEL), rod((4, 2, 30), (4, 2, 33), 2, STEEL),
                rod((0, 0, 11.5), (0, 0, 20.5), 11.3, YELLOW).marked(stripes(8))]
    torn = [beam((9.5, 0, 6), (11 + i % 3, 0, 11 + i * 5 % 8), 1.4, 5, RUST) for i in range(9)]
    return [rod((0, 0, 0), (0, 0, 8), 11, IRON).marked(shade(-0.2)),
            ring((0, 0, 1), UP, 10.8, 0.9, RED), ellipsoid((0, 0, 8), (7, 7, 1.5), FIRE)
            .marked(lambda p: boiling(p) - 0.2),
            *[turned([replace(s, marks=shade(-0.2))], "z", 40 * i)[0] for i, s in enumerate(torn)]]


def bottle(top: float, ramp: Ramp) -> Model:
    return [capsule((0, 0, 2), (0, 0, top), 5.4, ramp), ring((0, 0, top + 9), UP, 2.6, 0.8, RED),
            rod((0, 0, top - 8), (0, 0, top - 4), 5.6, CONCRETE),
            rod((0, 0, top), (0, 0, top + 9), 1.5, CLAY)]


def scenery() -> dict[str, tuple[Model, int, int]]:
    """Each with its picture's width and height."""
    return {
        "anvil": ([rod((0, 0, 0), (0, 0, 9), 11, CLAY, 10).marked(ribs(3, 0, 0.12)),
                   box((0, 0, 11), (17, 10, 4), IRON, 1), box((0, 0, 16), (9, 6, 8), IRON, 2),
                   box((-3, 0, 22), (26, 9, 6), STEEL, 1),
                   rod((9, 0, 22), (21, 0, 24), 3, STEEL, 0.5)], 48, 32),
        "ingots": ([*[box((x, 0, 1.5), (4, 20, 3), CLAY) for x in (-14, 0, 14)],
                    *[box((9 * i - 4.5 * (3 - row), 0, 5.5 + 5 * row), (8, 18, 5),
                          RUST if (i + row) % 3 == 1 else STEEL, 1.2).marked(shade(0.1))
                      for row in range(4) for i in range(4 - row)]], 48, 32),
        "scrap": ([ellipsoid((0, 0, 0), (24, 10, 8), RUST).marked(boiling),
                   gear((-9, 3, 12), (0.3, 1, 0.4), 12, RUST), ellipsoid((-9, 4, 12), 3, IRON),
                   gear((17, 8, 5), (-0.4, 1, 0.6), 8, STEEL),
                   beam((-2, 0, 2), (20, -4, 22), 5, 4, GREEN),
                   rod((-26, 6, 2), (-4, 10, 4), 2.6, STEEL), box((5, 8, 6), (9, 8, 8), YELLOW, 2),
                   rod((3, 0, 5), (0, 0, 26), 1.2, IRON)], 64, 32),
        "bottles": (moved(bottle(32, GREEN), (-6, -2, 0)) + moved(bottle(26, BLUE), (6, 1, 0)),
                    32, 48),
        "crucible": ([rod((0, 0, 7), (0, 0, 34), 11, IRON, 16), ring((0, 0, 34), UP, 15, 1.8, RUST),
                      ring((0, 0, 22), UP, 13.8, 1.4, STEEL), *studs((0, 0, 28), 15, 14, 1),
                      ellipsoid((0, 0, 34.5), (14, 14, 2.5), FIRE).marked(boiling),
                      capsule((4, 16.4, 34), (4, 14.4, 24), 1.2, FIRE),
                      *paired([rod((13, 0, 22), (22, 0, 22), 2.4, STEEL),
                               *[beam((19, 0, 23), (19, y, 0), 3, 3, YELLOW) for y in (-9, 9)]])],
                     48, 48),
        "chain": ([*[ring((0, 0, 24 + 4.6 * i), (i % 2, 1 - i % 2, 0), 2.3, 0.8, STEEL)
                     for i in range(9)],
                   box((0, 0, 19), (8, 5, 8), YELLOW, 2).marked(stripes(5)),
                   *[capsule(a, b, 1.4, STEEL) for a, b in zip(HOOK, HOOK[1:])]], 16, 64),
        "valve": ([rod((0, 0, 0), (0, 0, 3), 9, IRON), rod((0, 0, 0), (0, 0, 26), 5, GREEN),
                   ring((0, 0, 12), UP, 5.4, 1.4, STEEL), ellipsoid((0, 0, 26), 7, GREEN),
                   ring((0, 9, 26), AHEAD, 8, 1.4, RED), rod((0, 0, 30), (0, 0, 37), 1.2, CLAY),
                   *[rod((-x, 9, 26 - z), (x, 9, 26 + z), 0.9, RED)
                     for x, z in ((5.6, 5.6), (-5.6, 5.6))],
                   rod((0, -1, 39), (0, 2, 39), 4, CLAY),
                   rod((0, 0, 39), (0, 2.4, 39), 2.8, STEEL).marked(WHITE_HOT)], 32, 48)}


def things() -> dict[str, Canvas | Image.Image]:
    pictures: dict[str, Canvas | Image.Image] = {
        name: views(model, 32, 32, [0 if "key" in name else 14], foot=3)[0]
        for name, model in pickups().items()}
    for name, gun in ("scatter", scatter_gun()), ("slag", slag_gun()):
        model = turned(moved(gun, (0, 5 - LENGTH / 2, 20)), "x", 10, np.array([0, 0, 20]))
        pictures[f"pickup_{name}"], = views(model, 48, 32, [78], 0.45, 2, zoom=0.53)
    for name, (model, width, height) in scenery().items():
        pictures[name], = views(model, width, height, [12], 0.2, 3)
    for name, make, height, tilt, foot in (("lamp_hanging", hanging_lamp, 32, -0.15, 0),
                                           ("lamp_standing", standing_lamp, 64, 0.1, 2),
                                           ("drum", drum, 40, 0.2, 3)):
        pictures[name] = sheet([[views(make(whole), 32, height, [0], tilt, foot)[0]
                                 for whole in (True, False)]])
    return pictures
