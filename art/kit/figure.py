"""A poseable human figure, about 54 pixels tall, with the large head that small sprites need."""
from dataclasses import dataclass

import numpy as np

from .palette import Field, Ramp
from .solids import Model, capsule, ellipsoid, moved

SIDES = -1, 1  # the screen's left and right, while the figure faces the viewer
Pair = tuple[float, float]


@dataclass(frozen=True)
class Pose:
    """Degrees for each side. Hips and shoulders swing forward; knees and elbows bend."""
    hips: Pair = (0, 0)
    knees: Pair = (0, 0)
    shoulders: Pair = (0, 0)
    elbows: Pair = (12, 12)


@dataclass(frozen=True)
class Joints:
    """Where a pose puts the body. Each limb is its root, its middle joint and its end."""
    pelvis: Field
    chest: Field
    head: Field
    arms: list[Field]
    legs: list[Field]


@dataclass(frozen=True)
class Outfit:
    skin: Ramp
    top: Ramp
    trousers: Ramp
    shoes: Ramp
    eyes: Ramp


def walking(phase: float) -> Pose:
    """The pose at a point, from 0 to 1, of a cycle of two steps."""
    swing, lift = np.sin(2 * np.pi * phase), np.cos(2 * np.pi * phase)
    return Pose(hips=(30 * swing + 8, 8 - 30 * swing),
                knees=(8 + 50 * max(lift, 0), 8 + 50 * max(-lift, 0)),
                shoulders=(-32 * swing, 32 * swing), elbows=(25 - 12 * swing, 25 + 12 * swing))


def limb(root: Field, bone: float, angles: Pair, splay: float) -> Field:
    bones = [(splay, bone * np.sin(a), -bone * np.cos(a)) for a in np.radians(angles)]
    return np.cumsum(np.vstack([root, bones]), axis=0)


def joints(pose: Pose) -> Joints:
    """The joints, with the lower foot on the ground."""
    legs = [limb(np.array([3 * side, 0, 0]), 9, (hip, hip - knee), 0.2 * side)
            for side, hip, knee in zip(SIDES, pose.hips, pose.knees)]
    pelvis = np.array([0, 0, 2 - min(leg[2, 2] for leg in legs)])
    arms = [limb(pelvis + (6.3 * side, 0, 13), 6.5, (shoulder, shoulder + elbow), 1.1 * side)
            for side, shoulder, elbow in zip(SIDES, pose.shoulders, pose.elbows)]
    return Joints(pelvis, pelvis + (0, 0, 9.0), pelvis + (0, 0.5, 23), arms,
                  [leg + pelvis for leg in legs])


def person(at: Joints, outfit: Outfit) -> Model:
    """A dressed, bald body. Add hair, hats and what it carries at the same joints."""
    head = [ellipsoid((0, 0, 0), (6.6, 6.2, 7), outfit.skin),
            ellipsoid((0, 6.3, -1.2), 1.4, outfit.skin)]
    head += [ellipsoid((2.6 * side, 5.4, 1), (0.9, 0.9, 1.4), outfit.eyes) for side in SIDES]
    model = moved(head, at.head) + [ellipsoid(at.chest, (6.2, 4.4, 7.5), outfit.top),
                                    ellipsoid(at.pelvis + (0, 0, 1), (5.4, 4, 4), outfit.trousers)]
    for shoulder, elbow, hand in at.arms:
        model += [capsule(shoulder, elbow, 2.2, outfit.top),
                  capsule(elbow, (elbow + 2 * hand) / 3, 2, outfit.top),
                  ellipsoid(hand, 2, outfit.skin)]
    for hip, knee, ankle in at.legs:
        model += [capsule(hip, knee, 2.5, outfit.trousers),
                  capsule(knee, ankle, 2, outfit.trousers),
                  ellipsoid(ankle + (0, 1.5, -0.3), (2.4, 4, 1.9), outfit.shoes)]
    return model
