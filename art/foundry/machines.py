"""The five machines as poseable models, each a list of the pieces that it breaks into."""
from dataclasses import dataclass

import numpy as np

from art.kit.palette import Ramp
from art.kit.solids import Model, box, capsule, ellipsoid, length, moved, turned

from .colors import ALARM, ARC, BLUE, CLAY, FIRE, GREEN, IRON, RED, RUST, STEEL, YELLOW
from .parts import beam, boiling, gear, limb, paired, ribs, ring, rod, shade, stripes, studs

UP, AHEAD = (0, 0, 1), (0, 1, 0)


@dataclass(frozen=True)
class Pose:
    phase: float = 0  # through the cycle of idling or walking, from 0 to 1
    stride: float = 0  # 1 while it walks
    attack: int = 0  # 1 winds up, 2 strikes and 3 recovers
    lean: float = 0  # degrees backward

    def step(self, lag: float, reach: float, lift: float) -> tuple[float, float]:
        """How far forward and up a foot is, `lag` of a cycle behind the first."""
        turn = 2 * np.pi * (self.phase + lag)
        return self.stride * reach * np.sin(turn), self.stride * lift * max(np.cos(turn), 0)

    def carried(self, pieces: list[Model], hip: float, sway: float) -> list[Model]:
        """The upper body, as it rolls and bobs over the hips."""
        turn = 2 * np.pi * self.phase
        bob = np.cos(2 * turn) if self.stride else -2 * self.phase
        rolled = [turned(p, "y", self.stride * sway * np.cos(turn), (0, 0, hip)) for p in pieces]
        return [moved(turned(p, "x", self.lean, (0, 0, hip)), (0, 0, bob)) for p in rolled]


def legs(pose: Pose, hip: float, apart: float, radius: float, knee: float,
         ramp: Ramp) -> list[Model]:
    """Two of them, with knees that far forward."""
    both = []
    for side in -1, 1:
        y, z = pose.step(side / 4 + 0.25, hip * 0.36, hip * 0.22)
        x = side * apart * 1.25
        both.append([
            *limb((side * apart, 0, hip), (x, y, z + radius), (side, knee * (1 + z / 6), z / 4),
                  radius, ramp),
            box((x, y + radius / 2, z + radius * 0.55), np.array([2.5, 3.8, 1.1]) * radius, IRON,
                1),
            box((x, y + radius * 1.9, z + radius * 0.6), np.array([2.6, 1.4, 1.2]) * radius,
                STEEL, 1)])
    return both


def cutter(pose: Pose) -> list[Model]:
    """A crab with a circular saw for each claw."""
    shell = [ellipsoid((0, -1, 12), (9, 11, 4.5), IRON),
             ellipsoid((0, -2, 15), (10.5, 11, 6), RED).marked(ribs(6, 1, 0.16)),
             box((0, 8, 14), (11, 6, 5.5), IRON, 1.5).marked(shade(-0.15)),
             rod((0, -7, 17), (0, -13, 22), 2.6, STEEL), ellipsoid((0, -13, 22), 1.9, ALARM),
             *paired([ellipsoid((3, 10.6, 15), 2.1, FIRE),
                      rod((4, 1, 19), (5.5, -2, 25), 1.4, STEEL, 0.3)])]
    claws = []
    x, y, z = ((14, 13, 12), (19, 7, 24), (7, 19, 13), (12, 16, 9))[pose.attack]
    for side in -1, 1:
        hub, axis = (side * x, y, z), (side * 0.7, 0.6, 0.4)
        claws.append([*limb((side * 7, 5, 13), hub, (side * 2, -2, -1), 1.7, RED),
                      gear(hub, axis, 8, STEEL, pose.phase * 3 + pose.attack / 2),
                      ellipsoid(hub, 2.3, YELLOW)])
    feet = []
    for i, (side, row) in enumerate((s, r) for s in (-1, 1) for r in (-1, 0, 1)):
        forward, up = pose.step(i / 2, 4, 4)
        toe = np.array([side * (21 - 4 * abs(row)), row * 10 - 4 + forward, up])
        root = np.array([side * 7, row * 4 - 3, 12])
        knee = root * 0.3 + toe * 0.7 + np.array([0, 0, 12.0])
        feet.append([capsule(root, knee, 1.3, IRON), ellipsoid(knee, 2, RED),
                     rod(knee, toe, 1.7, STEEL, 0.6)])
    return pose.carried([shell, *claws], 12, 4) + feet


def riveter(pose: Pose) -> list[Model]:
    """A workman in a welding mask, whose right arm is the gun."""
    trunk = [box((0, 0, 24), (12, 8, 5), IRON, 1.5), rod((0, 0, 25), (0, 0, 32), 4, STEEL)
             .marked(ribs(2)), box((0, 0.5, 37), (18, 13, 13), YELLOW, 3.5),
             box((0, 6.6, 36), (8, 2, 6), IRON), box((0, 7.4, 36), (6, 1, 4), FIRE)
             .marked(lambda p: ribs(2, 0, 0.5)(p) - 0.25),
             *paired([capsule((4, -8, 30), (4, -8, 42), 3.6, RUST).marked(ribs(7, 2, 0.2))]),
             rod((5, -8, 44), (5, -9, 54), 1.5, IRON), ellipsoid((0, -11, 37), 1.8, ALARM)]
    head = [ellipsoid((0, 1, 48), (5, 5.2, 5.5), STEEL), box((0, 4, 47), (8.5, 5, 8), STEEL, 1.8),
            box((0, 5.4, 48), (8, 3, 4), IRON).marked(shade(-0.4)),
            box((0, 6.2, 48), (6.4, 2, 2), ALARM).marked(shade(-0.45))]
    swing = pose.step(0, 5, 0)[0]
    pad = ellipsoid((11.5, 0, 41.5), (5, 5.5, 4.2), YELLOW).marked(stripes(6))
    left = [pad, *limb((12, 0, 39), (14, 4 + swing, 24), (2, -3, 0), 2.2, YELLOW),
            *[rod((14 + x, 4 + swing, 25), (14 + x * 1.6, 6 + swing, 19), 1.4, STEEL, 0.6)
              for x in (-1.3, 1.3)]]
    gun = [box((-12, 5, 32), (7, 13, 7), IRON, 1.5), rod((-12, 10, 32), (-12, 19, 32), 2.7, STEEL)
           .marked(ribs(2.5)), ring((-12, 20, 32), AHEAD, 2.4, 1.1, IRON),
           ellipsoid((-12, 19.5, 32), 1.6, FIRE), rod((-15, 4, 30), (-19, 4, 30), 4.4, RED)]
    gun = turned(moved(gun, (0, -3 * (pose.attack == 2), 0)), "x", (-28, 0, 4, 12)[pose.attack],
                 (-12, 0, 32))
    right = [paired([pad])[1], rod((-12, 0, 40), (-12, -1, 32), 2.4, STEEL), *gun]
    return (pose.carried([trunk, turned(head, "z", 0 if pose.stride else 36 * pose.phase), left,
                          right], 24, 3) + legs(pose, 23, 5.4, 3, 3, YELLOW))


def welder(pose: Pose) -> list[Model]:
    """A lamp between two fans, with a torch slung below."""
    hull = [ellipsoid((0, 0, 24), (9.5, 10, 9), BLUE), ring((0, 0, 24), UP, 9.4, 0.9, STEEL),
            rod((0, 5, 24), (0, 11, 24), 6, IRON, 6.5), ring((0, 11, 24), AHEAD, 5.6, 1.1, STEEL),
            ellipsoid((0, 10.5, 24), (4.8, 2.6, 4.8), ARC).marked(shade(0.1)),
            rod((3, -2, 31), (4, -4, 40), 0.6, STEEL), ellipsoid((4, -4, 40), 1.3, ALARM),
            *[capsule((x, -10, 18), (x, -10, 28), 3, ramp) for x, ramp in ((-3, RED), (3, GREEN))]]
    fans = []
    for side in -1, 1:
        hub, up = np.array([side * 17, 0, 29.0]), np.array(UP, float)
        blade = turned([box(hub, (13, 2.4, 1), STEEL)], "z", 360 * pose.phase + 50 * side, hub)
        fan = [ring(hub, UP, 7, 1.7, YELLOW).marked(stripes(7)), *blade,
               rod(hub - 6 * up, hub + 2 * up, 2.2, IRON),
               rod(hub - 6 * up, hub - 10 * up, 1.6, ARC, 0.3),
               beam((side * 7, 0, 25), hub - 3 * up, 2.6, 2.6, STEEL)]
        fans.append(turned(fan, "y", -side * 12, hub))
    tip = np.array(((0, 8, 6), (0, 15, 11), (0, 18, 14), (0, 12, 9))[pose.attack])
    torch = [*limb((0, 0, 16), tip, (0, -4, -2), 1.6, RUST),
             ellipsoid(tip, (1.7, 3.6, 3, 1.2)[pose.attack], ARC)]
    claws = paired([capsule((5, 2, 17), (8, 3, 12), 0.9, STEEL),
                    rod((8, 3, 12), (6, 6, 7), 1.1, STEEL, 0.4)])
    return [turned(piece, "x", -8 * pose.stride, (0, 0, 24))
            for piece in pose.carried([hull, *fans, torch, claws], 24, 5)]


def ladler(pose: Pose) -> list[Model]:
    """A hunched giant with a crucible on its back and a ladle in its hand."""
    trunk = [box((0, 0, 23), (24, 15, 9), IRON, 3), ellipsoid((0, 0, 41), (19, 15, 18), GREEN),
             ring((0, 0, 30), UP, 14, 2, RUST), *studs((0, 0, 30), 15.6, 12, 1.1),
             box((0, 13, 22), (15, 3, 16), YELLOW, 1).marked(stripes(8)),
             ring((0, 14, 39), AHEAD, 5.6, 1.5, STEEL),
             ellipsoid((0, 14, 39), (5, 2, 5), FIRE).marked(ribs(2.6, 0, 0.6))]
    crucible = [rod((0, -14, 38), (0, -12, 65), 9, IRON, 13).marked(ribs(9, 2, 0.15)),
                ring((0, -12, 65), UP, 12.4, 1.8, STEEL),
                ellipsoid((0, -12, 65.5), (11, 11, 4), FIRE).marked(boiling),
                *[capsule((x, y, 64), (x * 0.9, y + 1, z), 1.2, FIRE)
                  for x, y, z in ((3, -25.4, 50), (-12, -18, 56), (12, -18, 54))]]
    head = [ellipsoid((0, 10, 54), (7.5, 7, 6.5), STEEL),
            box((0, 14, 53.5), (12, 6, 4), IRON, 1).marked(shade(-0.3)),
            box((0, 14, 49.5), (10, 7, 4), STEEL, 1).marked(ribs(2.4, 0)),
            *paired([ellipsoid((3, 16.6, 54), (1.9, 1.3, 1.4), ALARM)])]
    pads = paired([ellipsoid((21, 0, 52), (9.5, 10, 7.5), GREEN),
                   ring((21, 0, 49), (0.3, 0, 1), 8.8, 1.2, RUST)])
    swing = pose.step(0, 6, 0)[0]
    left = [*pads[:2], *limb((22, 0, 48), (28, 5 + swing, 23), (4, -4, 0), 4.4, GREEN),
            box((28, 6 + swing, 19), (11, 11, 10), STEEL, 3).marked(ribs(3.4, 0, 0.25))]
    hand, cup = np.array((((-27, 6, 30), (-27, 25, 32)), ((-28, -2, 62), (-27, -16, 75)),
                          ((-22, 16, 56), (-16, 29, 68)), ((-24, 15, 36), (-19, 31, 27)))
                         [pose.attack], float)
    bowl = [rod(cup - (0, 0, 7), cup + (0, 0, 2), 5, IRON, 8.5),
            ring(cup + (0, 0, 2), UP, 8, 1.2, STEEL),
            ellipsoid(cup + (0, 0, 2.5), (7, 7, 3 if pose.attack < 2 else 0.8), FIRE)
            .marked(boiling)]
    right = [*pads[2:], *limb((-22, 0, 48), hand, (-5, -4, 0), 4.4, GREEN),
             box(hand, (9, 9, 9), STEEL, 3), rod(hand * 1.5 - cup / 2, cup - (0, 0, 2), 1.6, RUST),
             *turned(bowl, "x", (0, 10, -65, -40)[pose.attack], cup)]
    return (pose.carried([trunk, crucible, head, left, right], 22, 4)
            + legs(pose, 22, 10, 4.6, 2, GREEN))


def foreman(pose: Pose) -> list[Model]:
    """A furnace in a hard hat, with a cannon for one arm and a drop hammer for the other."""
    gape = (0, 5, 7, 3)[pose.attack]
    boiler = [box((0, 0, 41), (34, 22, 12), IRON, 4), rod((0, 0, 44), (0, 0, 54), 18, IRON, 26),
              rod((0, 0, 54), (0, 0, 84), 26, RUST).marked(ribs(15, 2, 0.08)),
              ring((0, 0, 54), UP, 26, 2, STEEL), ring((0, 0, 83), UP, 25.5, 2.2, IRON),
              *studs((0, 0, 78), 26, 18, 1.3),
              box((0, 21, 65), (35, 13, 25), IRON, 4),
              box((0, 26, 65), (28, 4, 18), FIRE, 2)
              .marked(lambda p: boiling(p) / 2 - length(p) / 40),
              *[rod((x, 28.5, 76), (x, 29, 65 + gape), 3, IRON, 0.8).marked(shade(-0.3))
                for x in (-12, -4, 4, 12)],
              *[rod((x, 29, 54 - gape / 2), (x, 29.5, 63 - gape), 3, IRON, 0.8)
                .marked(shade(-0.3)) for x in (-8, 0, 8)],
              box((0, 25, 53 - gape / 2), (33, 11, 5), YELLOW, 1.5).marked(stripes(9)),
              box((0, -24, 66), (22, 7, 18), IRON, 2),
              box((0, -27, 66), (16, 2, 12), FIRE).marked(ribs(4, 2, 0.75))]
    head = [ellipsoid((0, 3, 85), (20, 20, 13), IRON),
            ellipsoid((0, 4, 97), (15, 16, 11), YELLOW), rod((0, 6, 94), (0, 6, 96), 19, YELLOW),
            ring((0, 4, 94), (1, 0, 0), 13.5, 1.8, YELLOW),
            ring((0, 19.5, 101), AHEAD, 3, 1, IRON), ellipsoid((0, 19.5, 101), 2.6, ARC),
            *paired([beam((3, 22.5, 86), (13, 18.5, 89), 4, 4, FIRE).marked(shade(0.1))])]
    stacks = paired([rod((17, -17, 78), (22, -20, 108), 4.6, IRON).marked(ribs(9, 2, 0.15)),
                     rod((22, -20, 106), (22.6, -20, 112), 5, STEEL, 6.5),
                     rod((22.6, -20, 112), (23, -21, 119 + 2 * np.sin(12 * pose.phase + gape)), 4.5,
                         FIRE, 0.5).marked(boiling)])
    pads = paired([ellipsoid((33, 0, 81), (12, 13, 10), RED),
                   ring((33, 0, 77), (0.3, 0, 1), 11.4, 1.5, STEEL)])
    wrist = np.array([45, 8 + pose.step(0, 8, 0)[0], 46 + 3 * gape])
    fist = wrist - np.array([0, 0, 7.0])
    hammer = [*pads[:2], *limb((35, 0, 76), wrist, (6, -6, 0), 5.2, RED),
              box(fist, (17, 24, 16), STEEL, 2.5),
              box(fist, (18, 9, 17), YELLOW, 2).marked(stripes(9))]
    gun = [rod((-42, -10, 58), (-42, 14, 58), 10, IRON), ring((-42, 4, 58), AHEAD, 10, 1.6, CLAY),
           rod((-42, 14, 58), (-42, 33, 58), 7, STEEL).marked(ribs(4.5)),
           ring((-42, 34, 58), AHEAD, 6.4, 2.4, IRON), ellipsoid((-42, 33, 58), (5, 2.5, 5), FIRE)]
    gun = turned(moved(gun, (0, -6 * (pose.attack == 2), 0)), "x", (-24, 0, 4, 12)[pose.attack],
                 (-42, 0, 58))
    cannon = [*pads[2:], beam((-35, 0, 78), (-42, -1, 60), 10, 10, RED), *gun]
    return (pose.carried([boiler, head, stacks, hammer, cannon], 40, 3)
            + legs(pose, 40, 18, 7.2, -8, RED))
