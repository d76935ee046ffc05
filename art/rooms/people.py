"""The cast. Each has the animations "idle" and "talk"."""
from collections.abc import Callable
from functools import cache

import numpy as np

from art.kit.figure import SIDES, Outfit, Pose, joints, person, walking
from art.kit.solids import Model, box, capsule, cone, ellipsoid, moved, turnaround, turned
from art.lab.colors import BLUE, COAT, ENAMEL, GOLD, RED, SKIN, SLIME, STEEL, TEAL, VIOLET, WOOD
from art.lab.things import black, scientist

from .stage import Key, Sheet

TALK = [Pose(shoulders=(0, 25), elbows=(12, 70)), Pose(shoulders=(15, 40), elbows=(40, 85))]


def actor(frames: list[Model], width: int, height: int, **animations: str) -> Sheet:
    keys: dict[str, Key] = {f"loop.{name}": steps for name, steps in animations.items()}
    return Sheet(turnaround(frames, width, height, STEEL),
                 {"frame_size": f"{width}x{height}", "directions": 8, "fps": 12, **keys})


def speaker(figure: Callable[[Pose], Model], width: int, height: int) -> Sheet:
    poses = [Pose(), Pose(shoulders=(4, 4), elbows=(24, 24), knees=(14, 14), hips=(7, 7)), *TALK]
    return actor([figure(pose) for pose in poses], width, height, idle="0@0.9 1@0.7",
                 talk="2@0.3 3@0.25")


@cache
def ida() -> Sheet:
    poses = [Pose(), *[walking(i / 8) for i in range(8)], *TALK, Pose(shoulders=(0, 80))]
    return actor([scientist(pose) for pose in poses], 36, 64, idle="0", walk="1-8",
                 talk="9@0.3 10@0.25 9@0.2 0@0.3", reach="11")


def newsvendor() -> Sheet:
    """With his umbrella, and then without."""
    def figure(pose: Pose, umbrella: bool) -> Model:
        at = joints(Pose(shoulders=(25, pose.shoulders[1]), elbows=(85, pose.elbows[1])))
        head = [ellipsoid((0, 0, 5), (7.8, 7.6, 3.4), WOOD), box((0, 7, 4), (9, 5, 1.4), WOOD),
                ellipsoid((0, 6, -3), (4.4, 1.6, 1.4), ENAMEL), ellipsoid((0, 7, -0.8), 1.7, RED)]
        model = person(at, Outfit(SKIN, TEAL, STEEL, WOOD, VIOLET)) + moved(head, at.head) + [
            ellipsoid(at.chest + (0, 1.5, -3), (7.6, 6.4, 7), TEAL),
            ellipsoid(at.head - (0, 0, 7), (6, 6, 2), GOLD),
            box(at.chest + (2, 7, 0), (3, 2, 10), GOLD)]
        if umbrella:
            x, y, z = at.arms[0][2]
            model += [capsule((x, y, z), (x, y - 3, 68), 0.7, WOOD)]
            model += [cone((x, y - 3, 58 + rise), 4, bottom, top, RED).marked(
                lambda p: 0.2 * (np.sin(4 * np.arctan2(p[..., 0], p[..., 1])) > 0))
                for rise, bottom, top in [(0, 18, 14), (4, 14, 3)]]
        return model
    return actor([figure(pose, held) for held in (True, False) for pose in [Pose(), *TALK]], 60, 78,
                 idle="0", talk="1@0.3 2@0.25", wet="3", wet_talk="4@0.3 5@0.25")


def dex() -> Sheet:
    def figure(pose: Pose) -> Model:
        at = joints(pose)
        head = [
            ellipsoid((0, -2.4, 3), (9, 7, 7.4), VIOLET),
            box((0, 0, 4), (15, 13.4, 2), SLIME, 1)]
        head += [ellipsoid((7.6 * side, 0.5, -0.5), (2, 3, 3), GOLD) for side in SIDES]
        jacket = [ellipsoid(arm[0], 3.4, GOLD) for arm in at.arms]
        return person(at, Outfit(WOOD, GOLD, BLUE, COAT, STEEL)) + moved(head, at.head) + jacket
    playing = [Pose(shoulders=(35 + 8 * i, 35 - 8 * i), elbows=(45, 45), hips=(8 * i, -8 * i),
                    knees=(10, 10)) for i in SIDES]
    return actor([figure(pose) for pose in playing + TALK], 40, 62, idle="0@0.2 1@0.15 0@0.1 1@0.3",
                 talk="2@0.3 3@0.25")


def ghost() -> Sheet:
    def figure(pose: Pose, lift: float) -> Model:
        at = joints(pose)
        face = [
            ellipsoid((0, -1.5, 1), (8, 7.4, 8.6), BLUE),
            ellipsoid((0, 2.6, 0), (5.4, 4.6, 5.8), COAT),
            *black([ellipsoid((2.3 * side, 6.4, 1), (1.1, 1, 1.8), BLUE) for side in SIDES]),
            *black([ellipsoid((0, 6.4, -2.8), 0.8 + pose.shoulders[1] / 50, BLUE)])]
        robe = [cone((0, 0, 16), 20, 7.4, 5.4, BLUE), cone((0, -1, 4), 12, 0.5, 7.4, BLUE),
                cone((0, 0, 22), 1.6, 7.6, 7.6, COAT)]
        for shoulder, elbow, hand in at.arms:
            robe += [capsule(shoulder, elbow, 2.4, BLUE), capsule(elbow, hand, 2.6, BLUE),
                     ellipsoid(hand + (0, 2, 0), 1.8, COAT)]
        return [s.marked(lambda p: 0.25) if s.marks(np.zeros(3)) == 0 else s
                for s in moved(robe + moved(face, at.head), (0, 0, lift))]
    frames = [figure(Pose(elbows=(70, 70)), lift) for lift in (0, 1, 2)]
    return actor(frames + [figure(pose, 1) for pose in TALK], 38, 62,
                 idle="0@0.4 1@0.2 2@0.4 1@0.2", talk="3@0.3 4@0.25")


def gardener() -> Sheet:
    def figure(nod: float, glad: bool) -> Model:
        head = [
            box((0, 0, 38), (17, 12, 12), ENAMEL, 3),
            box((0, 5.4, 38), (13, 2, 7), STEEL).marked(lambda p: -0.5),
            cone((0, 0, 44), 1.6, 14, 12, GOLD),
            cone((0, 0, 45), 5, 7, 5.5, GOLD),
            cone((0, 0, 45.5), 1.6, 7.4, 7.2, RED)]
        head += [ellipsoid((3.4 * side, 6.4, 38), (1.6, 1, 2), SLIME if glad else BLUE)
                 .marked(lambda p: 0.4) for side in SIDES]
        body = [cone((0, 0, 9), 20, 10, 7.5, TEAL), capsule((0, 0, 28), (0, 0, 33), 2, STEEL),
                ellipsoid((0, 8, 21), (3.4, 1.4, 3.4), GOLD), cone((15, 8, 9), 8, 4.4, 4, RED),
                capsule((15, 10, 11), (15, 18, 17), 1, RED)]
        for side in SIDES:
            hand = (15 * side, 7, 18 if side > 0 else 22 + nod)
            body += [box((8 * side, 0, 4), (6, 20, 8), STEEL, 3), ellipsoid(hand, 2.4, GOLD),
                     capsule((8 * side, 0, 26), (14 * side, 0, 21), 1.4, STEEL),
                     capsule((14 * side, 0, 21), hand, 1.4, STEEL)]
        return body + turned(head, "x", nod, (0, 0, 32))
    return actor([figure(nod, glad) for glad in (False, True) for nod in (-10, 0, 9)], 56, 62,
                 idle="0@2 1@0.6", talk="1@0.2 2@0.2", glad="4@0.4 5@0.4", glad_talk="4@0.2 5@0.2")


def operator() -> Sheet:
    """She has four arms, and needs them."""
    def figure(pose: Pose) -> Model:
        at = joints(pose)
        spare = joints(
            Pose(shoulders=(100 - pose.shoulders[1], 60 + pose.elbows[1]), elbows=(40, 30)))
        head = [
            ellipsoid((0, -2, 3), (7.6, 6.4, 6), BLUE),
            ellipsoid((0, -2, 11), (5.6, 5.2, 7), BLUE),
            ellipsoid((0, 5.8, -3.6), (1.8, 1, 0.9), RED),
            capsule((7, 1, 0), (4, 7, -4), 0.7, GOLD),
            ellipsoid((7, 0, 0), (1.6, 2.8, 2.8), GOLD)]
        model = person(at, Outfit(SKIN, VIOLET, SKIN, RED, STEEL)) + moved(head, at.head) + [
            cone(at.pelvis - (0, 0, 11), 15, 9, 4.6, VIOLET),
            ellipsoid(at.head - (0, -1, 7), (5, 4.4, 1.4), COAT)]
        for side, arm in zip(SIDES, spare.arms):
            shoulder, elbow, hand = arm + np.outer([0, 5, 7], (side, 0, 0))
            model += [capsule(shoulder, elbow, 1.9, VIOLET), capsule(elbow, hand, 1.6, VIOLET),
                      ellipsoid(hand, 2, SKIN)]
        return model
    return speaker(figure, 48, 68)


def professor() -> Sheet:
    """In an armchair, with the receiver at his ear."""
    def figure(pose: Pose) -> Model:
        at = joints(
            Pose(hips=(85, 85), knees=(85, 80 - pose.knees[0] * 2),
                 shoulders=(70, 20 + pose.shoulders[1]), elbows=(115, 40 + pose.elbows[1] / 2)))
        head = [ellipsoid((7 * side, -1, 2), (3.4, 4, 4), COAT) for side in SIDES]
        head += [ellipsoid((2.8 * side, 5.6, 3.2), (2.2, 1.2, 0.9), COAT) for side in SIDES]
        head += [
            ellipsoid((0, 5, -8), (5, 3.4, 4.6), COAT),
            capsule((-8, 3, 3), (-6, 7, -5), 1.8, RED)]
        beard = [capsule(at.head + (0, 6, -8), (0, 11, 15), 3.6, COAT),
                 capsule((0, 11, 15), (1, 15, 2), 2.8, COAT)]
        chair = [box((0, 0, 5), (24, 18, 9), TEAL, 2), box((0, -8, 15), (26, 6, 26), TEAL, 3)]
        chair += [box((11.5 * side, 0, 12), (6, 18, 12), TEAL, 2.6) for side in SIDES]
        return person(at, Outfit(SKIN, WOOD, STEEL, WOOD, VIOLET)) + moved(head,
                                                                           at.head) + beard + chair
    return speaker(figure, 48, 56)
