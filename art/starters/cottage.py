"""The point-and-click starter: a cottage's one room, its owner and her cat."""
import numpy as np
from PIL import Image

from art.keep.colors import FIRE, STONE
from art.keep.surfaces import boards, masonry
from art.keep.things import flame
from art.kit.canvas import Canvas, sheet
from art.kit.figure import SIDES, Outfit, Pose, joints, person, walking
from art.kit.palette import ramp
from art.kit.patterns import planks
from art.kit.solids import Model, capsule, cone, ellipsoid, moved, render, turnaround
from art.lab import room, things
from art.lab.colors import BLUE, BONE, GOLD, RED, SKIN, STEEL, TEAL, VIOLET, WOOD
from art.rooms.icons import BUTTONS, button, turn_button

GINGER = ramp("582020 c85820 f8a040 fff0c0", 6, dither=0)


def wallpaper() -> Canvas:
    c = Canvas(256, 96)
    c.paint(c.all, TEAL, 0.5 + 0.125 * (c.x % 16 < 8))
    for row, column in np.ndindex(4, 16):
        c.paint(c.glyph(2 + 16 * column, 8 + 14 * row, ".#. ### .#."), BONE, 0.8)
    c.paint(c.y >= 64, WOOD, 0.55 + planks(c, 8, 2))
    for y, height in (0, 4), (62, 4), (91, 5):
        c.paint(c.rect(0, y, c.width, height), WOOD, 0.78 - (c.y - y) / 9)
    return c


def door() -> Canvas:
    c = room.framed(42, 70, WOOD, RED, 0.3)
    c.bevel(c.rect(4, 4, 34, 66), RED, 0.55)
    for x in 8, 23:
        c.bevel(c.rect(x, 9, 11, 20), BLUE, 0.15 + c.y / 110, -0.1)
        c.bevel(c.rect(x, 42, 11, 22), RED, 0.45, -0.15)
    c.bevel(c.ellipse(33, 35, 2.5), GOLD, 0.7)
    return c


def hearth() -> Canvas:
    c = masonry(STONE, 16, 8, 1, size=(64, 48))
    opening = c.ellipse(32, 28, 19, 14) | c.rect(13, 28, 38, 20)
    c.bevel(opening, RED, 0.42 - c.distance(32, 48) / 70, -0.1)
    c.bevel(c.rect(0, 0, 64, 5), WOOD, 0.6)
    return c


def cupboard() -> Canvas:
    c = room.framed(56, 30, WOOD, WOOD, 0.5)
    for x, knob in (4, 23), (29, 33):
        c.bevel(c.rect(x, 5, 23, 21), BONE, 0.7)
        c.bevel(c.ellipse(knob, 14, 1.6), GOLD, 0.5)
    return c


def hero(pose: Pose) -> Model:
    at = joints(pose)
    hair = [ellipsoid((0, -1.8, 2), (7.6, 6.6, 6.6), WOOD).marked(lambda p: -0.15),
            ellipsoid((0, -0.5, 6), (7, 7, 4), RED), ellipsoid((0, -0.5, 11), 2.4, BONE)]
    hair += [ellipsoid((6.6 * side, -1, -5), (2, 2, 4), WOOD) for side in SIDES]
    coat = [cone(at.pelvis - (0, 0.6, 5), 12, 7, 5, GOLD)]
    return person(at, Outfit(SKIN, GOLD, BLUE, RED, VIOLET)) + coat + moved(hair, at.head)


def cat(wag: float) -> Canvas:
    model = [ellipsoid((0, 0, 7), (7, 7, 8), GINGER).marked(
                 lambda p: -0.2 * (np.sin(p[..., 2] * 1.5) > 0.4)),
             ellipsoid((0, 5, 7), (3.4, 2.6, 5), BONE),
             ellipsoid((0, 3, 18), (6.4, 5, 5), GINGER).marked(lambda p: 0.12),
             ellipsoid((0, 7.4, 17), (2.4, 1.2, 1.4), BONE),
             capsule((5, -2, 2), (11, -2, 4), 1.7, GINGER),
             capsule((11, -2, 4), (12 + wag, -2, 12), 1.7, GINGER)]
    for side in SIDES:
        model += [cone((4 * side, 3, 21), 6, 2.6, 0.2, GINGER),
                  ellipsoid((3 * side, 6, 1.4), (2, 2.4, 1.6), BONE),
                  ellipsoid((2.7 * side, 7.2, 20), (0.9, 0.9, 1.2), STEEL).marked(lambda p: -1.0)]
    return render(model, 36, 32, GINGER)


def sardine() -> Canvas:
    c = Canvas(22, 12)
    c.bevel(c.ellipse(9, 6, 8, 3.6) | c.polygon([(15, 6), (20, 2), (20, 9)]), BLUE, 0.4 + c.y / 18)
    c.paint(c.rect(4, 5, 1, 1), STEEL, 0)
    c.outline(STEEL)
    return c


def key() -> Canvas:
    c = Canvas(22, 12)
    bow = c.ellipse(5.5, 6, 4.5) & ~c.ellipse(5.5, 6, 2)
    c.bevel(bow | c.rect(9, 5, 12, 2) | c.rect(15, 7, 2, 3) | c.rect(19, 7, 2, 3), GOLD, 0.7)
    c.outline(STEEL)
    return c


def cottage() -> dict[str, Image.Image]:
    poses = [Pose(), *[walking(i / 6) for i in range(6)], Pose(shoulders=(0, 80))]
    stills = {"wallpaper": wallpaper(), "boards": boards(), "rug": room.rug(), "door": door(),
              "window": room.window(), "clock": room.clock(), "bookcase": room.bookcase(),
              "timber": room.timber(), "hearth": hearth(), "cupboard": cupboard(),
              "stone": masonry(STONE, 16, 8, 1), "sardine": sardine(),
              "lamp": render(things.lamp(), 18, 24, GOLD, foot=2),
              "stool": render(things.stool(), 18, 24, STEEL),
              "fern": render(things.fern(), 44, 46, TEAL)}
    return {"hero": turnaround([hero(pose) for pose in poses], 36, 64, STEEL),
            "cat": sheet([[cat(wag) for wag in (-2, 0, 2, 0)]]),
            "fire": sheet([[flame(26, 28, FIRE, i) for i in range(8)]]),
            **{name: c.image() for name, c in stills.items()}}


def icons() -> dict[str, Image.Image]:
    pictures = {"sardine": sardine(), "key": key(),
                "left": turn_button(-1), "right": turn_button(1),
                **{name: button(rows) for name, rows in BUTTONS.items()}}
    return {name: c.image() for name, c in pictures.items()}
