"""The laboratory's sprites: its people, living and otherwise, and their belongings."""
import numpy as np
from PIL import Image

from art.kit.canvas import Canvas, sheet
from art.kit.figure import SIDES, Outfit, Pose, joints, person, walking
from art.kit.palette import Ramp
from art.kit.solids import Model, box, capsule, cone, ellipsoid, moved, render, turnaround, turned

from .colors import BLUE, BONE, COAT, ENAMEL, GOLD, RED, SKIN, SLIME, STEEL, TEAL, VIOLET, WOOD


def black(model: Model) -> Model:
    return [solid.marked(lambda p: -1.0) for solid in model]


def scientist(pose: Pose) -> Model:
    at = joints(pose)
    head = [ellipsoid((0, -1.8, 2.2), (7.4, 6.4, 6.4), RED), ellipsoid((0, -5, 9), 3.6, RED)]
    for side in SIDES:
        head += [ellipsoid((2.9 * side, 4.4, 5.6), (2.7, 2, 2.2), STEEL),
                 ellipsoid((2.9 * side, 5.6, 5.8), 1.5, BLUE).marked(lambda p: 0.3)]
    coat = [cone(at.pelvis - (0, 0.6, 8), 15, 7, 5, COAT),
            box(at.chest + (0, 3.7, 1), (3, 2, 9), TEAL)]
    return person(at, Outfit(SKIN, COAT, BLUE, WOOD, VIOLET)) + coat + moved(head, at.head)


def skeleton(pose: Pose) -> Model:
    at = joints(pose)
    skull = [ellipsoid((0, 0, 1), (5.8, 5.6, 5.4), BONE), box((0, 2, -4), (6.4, 6, 4.4), BONE, 1.4)]
    holes = [ellipsoid((2.5 * side, 4.4, 0.8), (1.7, 1.5, 1.8), STEEL) for side in SIDES]
    holes += [box((0, 4.6, -3.6), (4, 1.4, 1), STEEL, 0.3)]
    model = moved(skull + black(holes), at.head) + [
        capsule(at.pelvis, at.head, 1, BONE), ellipsoid(at.pelvis + (0, 0, 1), (4.6, 2.4, 2), BONE),
        capsule(at.arms[0][0], at.arms[1][0], 0.9, BONE)]
    model += [ellipsoid(at.chest + (0, 0.5, z), (r, 2.8, 0.8), BONE)
              for z, r in [(1.5, 5), (-1.5, 4.2)]]
    for root, middle, end in at.arms + at.legs:
        model += [capsule(root, middle, 0.9, BONE), capsule(middle, end, 0.9, BONE),
                  ellipsoid(middle, 1.5, BONE), ellipsoid(end + (0, 1, 0), (1.6, 2.4, 1.4), BONE)]
    return model


def afloat(model: Model) -> Image.Image:
    """Eight frames of a specimen bobbing among bubbles."""
    frames = []
    for i in range(8):
        c = render(moved(model, (0, 0, 22 + round(1.6 * np.sin(i * np.pi / 4)))), 34, 48, TEAL)
        for x, y in (4, 3), (29, 20), (8, 30), (25, 9), (17, 40):
            c.paint(c.glyph(x, (y - 6 * i) % 48, ".#. #.# .#."), SLIME, 1)
        frames.append(c)
    return sheet([frames])


def brain() -> Model:
    lobes = [ellipsoid((3 * side, 0, 3 + side), (9, 8, 8.5), VIOLET).marked(
        lambda p: 0.42 - 0.45 * (np.sin(p[..., 0] + 2 * np.sin(p[..., 2] * 0.7)) > 0.7))
        for side in SIDES]
    return lobes + [ellipsoid((6, 3, -4), (5, 5, 3.5), RED),
                    capsule((3, 0, 0), (5, 0, -11), 1.4, RED)]


def squid() -> Model:
    model = [ellipsoid((0, 0, 6), (8, 8, 10), RED), ellipsoid((0, 6, 5), 4.4, COAT)]
    model += black([ellipsoid((0, 9.6, 6), 2, STEEL)])
    for x in -6, -2, 2, 6:
        model += [capsule((x, 2, -1), (x * 1.5, 2, -8), 1.7, RED),
                  capsule((x * 1.5, 2, -8), (x * 1.1, 2, -15), 1.1, RED)]
    return model


def fish() -> Model:
    return [ellipsoid((-2, 0, 0), (10, 5, 8), GOLD), ellipsoid((11, 0, 0), (3, 1, 7), RED),
            ellipsoid((0, 0, 8), (5, 1, 4), RED), ellipsoid((-6, 4, 3), 3, COAT),
            *black([ellipsoid((-6.5, 6.4, 3.5), 1.4, STEEL)])]


def flask(liquid: Ramp) -> Model:
    return [cone((0, 0, 0), 5, 5, 3, liquid).marked(lambda p: 0.2),
            cone((0, 0, 5), 3, 3, 1.4, COAT), cone((0, 0, 8), 4, 1.4, 1.4, COAT)]


def test_tubes() -> Model:
    tubes = [capsule((x, 0, 2), (x, 0, 10), 1.1, ramp).marked(lambda p: 0.2)
             for x, ramp in zip(range(-6, 7, 4), [RED, GOLD, SLIME, BLUE])]
    return tubes + [box((0, 0, z), (17, 4, 1.4), WOOD) for z in (0.7, 6)]


def microscope() -> Model:
    return [box((0, 0, 1), (10, 7, 2), STEEL), capsule((3, 0, 2), (4, 0, 10), 1.5, ENAMEL),
            box((-1, 0, 5), (7, 5, 1), STEEL), capsule((-2, 0, 8), (3, 0, 16), 1.6, GOLD)]


def phone() -> Model:
    return [cone((0, 0, 0), 5, 5, 3, RED), ellipsoid((0, 3.6, 3), (2, 1, 2), BONE),
            capsule((-4, 0, 7), (4, 0, 7), 1.1, RED),
            *[ellipsoid((5 * side, 0, 6), 2, RED) for side in SIDES]]


def lamp() -> Model:
    return [cone((0, 0, 0), 2, 4, 3, GOLD), capsule((0, 0, 0), (0, 0, 14), 0.8, GOLD),
            cone((0, 0, 12), 8, 7, 3.5, GOLD).marked(lambda p: 0.35)]


def stool() -> Model:
    legs = [capsule((3 * x, 3 * y, 14), (5 * x, 5 * y, 0), 0.9, STEEL)
            for x in SIDES for y in SIDES]
    return legs + [ellipsoid((0, 0, 15), (7, 7, 2.6), RED)]


def fern() -> Model:
    model = [cone((0, 0, 0), 11, 5, 7.5, WOOD), cone((0, 0, 10), 2, 8.4, 8.4, WOOD)]
    for i in range(13):
        leaf = [ellipsoid((0, 0, 26 - i * 0.3), (3, 1.4, 13 - i * 0.4), SLIME)
                .marked(lambda p: -0.12)]
        model += turned(turned(leaf, "x", 8 + 4 * i, (0, 0, 11)), "z", 137 * i)
    return model


def things() -> dict[str, Canvas | Image.Image]:
    poses = [Pose()] + [walking(i / 8) for i in range(8)]
    bones = [Pose(), Pose(shoulders=(0, 120), elbows=(12, 50)), Pose(shoulders=(75, 75))]
    return {
        "scientist": turnaround([scientist(pose) for pose in poses], 36, 64, STEEL),
        "skeleton": turnaround([skeleton(pose) for pose in bones], 40, 56, STEEL),
        "brain": afloat(brain()), "squid": afloat(squid()), "fish": afloat(fish()),
        "flasks": sheet([[render(flask(r), 14, 16, STEEL, foot=2) for r in (SLIME, VIOLET, BLUE)]]),
        "test_tubes": render(test_tubes(), 20, 16, STEEL, foot=2),
        "microscope": render(microscope(), 14, 22, STEEL, foot=2),
        "phone": turnaround([phone()], 16, 14, RED, foot=2),
        "lamp": render(lamp(), 18, 24, GOLD, foot=2),
        "stool": render(stool(), 18, 24, STEEL), "fern": render(fern(), 44, 46, TEAL),
    }
