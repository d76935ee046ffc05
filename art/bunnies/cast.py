"""Those who move: the bunnies, the gardener and the beach ball."""
import numpy as np
from PIL import Image

from art.kit import figure
from art.kit.canvas import Canvas, sheet
from art.kit.palette import Ramp
from art.kit.solids import Model, Solid, capsule, cone, ellipsoid, moved, render, turnaround, turned

from .colors import BLUE, CREAM, GOLD, INK, PINK, RED, STONE, WOOD

SIDES = figure.SIDES


def lighter(solid: Solid, tone: float) -> Solid:
    return solid.marked(lambda points: tone)


def head(fur: Ramp, tone: float, ears: tuple[float, float], eyes_open: bool) -> Model:
    """`ears` is how far each leans back, in degrees."""
    eye_height = 2.8 if eyes_open else 0.7
    model = [lighter(ellipsoid((0, 0, 0), (10.5, 9, 8.8), fur), tone),
             lighter(ellipsoid((0, 9.6, -1.4), (1.5, 1, 1.1), PINK), -0.1)]
    for side, lean in zip(SIDES, ears):
        ear = [lighter(ellipsoid((0, 0, 9), (3.7, 2.3, 10.5), fur), tone),
               lighter(ellipsoid((0, 1.4, 9.5), (1.9, 1.4, 7), PINK), 0.05)]
        model += moved(turned(turned(ear, "y", -11 * side), "x", lean), (4.3 * side, -1, 5.5))
        model += [lighter(ellipsoid((1.9 * side, 7.4, -3.4), (3, 2.3, 2.2), CREAM), 0.35),
                  lighter(ellipsoid((7.2 * side, 5.2, -2.4), (1.8, 1.6, 1.3), PINK), 0.1),
                  lighter(ellipsoid((5 * side, 6.4, 1.2), (2.2, 1.9, eye_height), INK), -1)]
        if eyes_open:
            model += [lighter(ellipsoid((5 * side - 0.5, 7.9, 2), 0.7, CREAM), 1)]
    return model


def bunny(fur: Ramp, tone: float, pitch: float = 0, stretch: float = 0, nod: float = 0,
          ears: tuple[float, float] = (4, 4), eyes_open: bool = True) -> Model:
    """`stretch` runs from -1, crouched, to 1, at full length in the air."""
    long, low = max(stretch, 0), max(-stretch, 0)
    coat = [
        ellipsoid((0, -3, 9.5 - 2 * low), (9.5 + 1.5 * low - long, 11 + 2 * long, 9.5 - 2 * low),
                  fur)]
    white = [ellipsoid((0, -14.5 - 2 * long, 9), 4.4, CREAM), ellipsoid((0, 3.5, 9), 5.6, CREAM)]
    for side in SIDES:
        coat += [ellipsoid((6.8 * side, -5 - 3 * long, 6), (4.2, 6, 5.6), fur)]
        white += [
            ellipsoid((8 * side, -0.5 - 13 * long, 2), (2.9, 5.6, 2.2), CREAM),
            capsule((3.4 * side, 5, 8), (3.4 * side, 7.5 + 6 * long, 2.2 + 2 * long), 2.3, CREAM)]
    body = [lighter(part, tone) for part in coat] + [lighter(part, 0.2) for part in white]
    face = moved(turned(head(fur, tone, ears, eyes_open), "x", 8 - nod - 0.7 * pitch),
                 (0, 5 + 2 * long + nod / 9, 21.5 - 4.5 * low - 2 * long - nod / 5))
    return moved(turned(body + face, "x", pitch, (0, -2, 9)), (0, 0, 3 * long))


def bunny_sheet(fur: Ramp, tone: float) -> Image.Image:
    """Sit, blink, twitch, nibble (2), crouch, rise, fly, fall, and adrift in a bubble."""
    return turnaround([
        bunny(fur, tone),
        bunny(fur, tone, eyes_open=False),
        bunny(fur, tone, ears=(4, -42)),
        bunny(fur, tone, nod=26, ears=(26, 20)),
        bunny(fur, tone, nod=34, ears=(26, 30), eyes_open=False),
        bunny(fur, tone, stretch=-1, ears=(24, 24)),
        bunny(fur, tone, pitch=26, stretch=1, ears=(52, 46)),
        bunny(fur, tone, pitch=2, stretch=0.8, ears=(32, 38)),
        bunny(fur, tone, pitch=-22, stretch=0.6, ears=(4, 10)),
        bunny(fur, tone, pitch=32, stretch=0.2, ears=(-20, 30), eyes_open=False),
    ], 56, 60, INK, tilt=0.2, foot=4)


def gardener(pose: figure.Pose) -> Model:
    at = figure.joints(pose)
    hat = [
        lighter(cone((0, 0, 4), 1.4, 11.5, 11, GOLD), 0.1),
        cone((0, 0, 5), 2.2, 6.8, 6.6, RED),
        ellipsoid((0, 0, 7), (6.2, 6.2, 4.5), GOLD),
        lighter(ellipsoid((0, -2, 0), 6.4, WOOD), -0.2)]
    return (figure.person(at, figure.Outfit(WOOD, RED, BLUE, STONE, INK)) +
            moved(turned(hat, "x", 12), at.head) +
            [ellipsoid(at.chest + (0, 0.6, -2), (5, 4.6, 6), BLUE)])


def ball(size: int, spin: float, lean: float = 35) -> Canvas:
    """Six panels round an axis that leans toward the viewer."""
    canvas = Canvas(size, size)
    radius = size / 2 - 1
    x, up = (canvas.x + 0.5 - size / 2) / radius, (size / 2 - canvas.y - 0.5) / radius
    near = np.sqrt((1 - x * x - up * up).clip(0))
    inside = near > 0
    tone = 0.52 + 0.3 * (-0.5 * x + 0.65 * up + 0.35 * near)
    sin, cos = np.sin(np.radians(lean)), np.cos(np.radians(lean))
    across, upright = 0.94 * x + 0.34 * up, 0.94 * up - 0.34 * x
    pole = upright * cos + near * sin
    panel = (np.arctan2(across, near * cos - upright * sin) / (2 * np.pi) + spin) % 1 * 6 // 1
    for number, ramp in enumerate([RED, CREAM, BLUE, CREAM, GOLD, CREAM]):
        canvas.paint(inside & (panel == number), ramp, tone + 0.15 * (ramp is CREAM))
    canvas.paint(inside & (pole > 0.965), CREAM, tone + 0.1)
    canvas.paint(np.hypot(x + 0.5, (up - 0.42) * 0.8) < 0.11, CREAM, 1)
    canvas.outline(INK)
    return canvas


def hand(spread: float) -> Canvas:
    """The gardener's right glove from behind. `spread` is 0 round a ball, and 1 after a throw."""
    glove = [ellipsoid((0, 0, 0), (11, 6, 12), WOOD),
             capsule((-7, 0, -3), (-17, -2, 1 + 3 * spread), 4, WOOD)]
    for finger in range(4):
        lean = (1.3 - finger) * (12 + 7 * spread)
        glove += turned([
            capsule((0, 0, 6), (0, -3, 21 - 1.7 * abs(finger - 1.2) + 3 * spread), 3.5, WOOD)],
                        "y", lean, (0, 0, -14 + 11 * spread))
    cuff = [ellipsoid((0, 2, -12), (12, 9, 4), CREAM),
            capsule((0, 3, -24), (0, 8, -62), 11.5, RED).marked(
                lambda p: -0.2 * (p[..., 2] % 12 < 4) - 0.2 * (p[..., 0] % 10 < 3) + 0.15)]
    model = turned([lighter(part, 0.17) for part in glove] + cuff, "y", 28 - 16 * spread)
    return render(moved(model, (-4, 0, 44)), 72, 76, INK, tilt=0, foot=0)


def pictures() -> dict[str, Canvas | Image.Image]:
    walk = [figure.Pose()] + [figure.walking(i / 6) for i in range(6)]
    return {
        "bunny_white": bunny_sheet(CREAM, 0.13),
        "bunny_brown": bunny_sheet(WOOD, 0.14),
        "gardener": turnaround([gardener(pose) for pose in walk], 32, 64, INK),
        "ball": sheet([[ball(48, i / 12) for i in range(12)]]),
        "held_ball": ball(76, 0.04, 48),
        "hand": sheet([[hand(0), hand(1)]]),
    }
