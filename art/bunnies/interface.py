"""The logo, the icons and the particles."""
import numpy as np
from PIL import Image

from art.kit.canvas import Canvas, Point, grown, shifted
from art.kit.palette import Mask, Ramp

from .brush import puff, stroke
from .cast import ball
from .colors import BLUE, CREAM, GOLD, INK, PINK, STONE

ARCH: list[list[Point]] = [[(0, 0), (0, 28)], [(0, 16), (2, 0), (22, -1), (22, 14), (22, 28)]]
# Each letter is its left edge and its pen strokes; y 0 is the top of a small letter.
LETTERS: list[tuple[int, list[list[Point]]]] = [
    (14, [[(0, -24), (0, 28)], [(0, -24), (25, -27), (27, -2), (4, 0)],
          [(4, 0), (31, -2), (31, 30), (0, 28)]]),
    (60, [[(0, 0), (0, 14), (0, 29), (20, 28), (22, 12)], [(22, 0), (22, 28)]]),
    (100, ARCH), (140, ARCH), (180, [[(0, 0), (0, 28)]]),
    (197, [[(2, 15), (24, 15)], [(24, 15), (25, -4), (-1, -4), (-2, 31), (14, 30), (22, 29)]]),
    (237, [[(20, 1), (2, -4), (-3, 12), (22, 14), (22, 32), (0, 27)]]),
]


def candy(canvas: Canvas, mask: Mask, ramp: Ramp, tone: float) -> None:
    """Paints a shape glossy and plump."""
    canvas.paint(mask, ramp, tone)
    canvas.shade(mask & ~shifted(mask, -1, -3), -0.25)
    canvas.shade(mask & shifted(mask, 1, 1) & ~shifted(mask, 2, 3), 0.25)


def logo() -> Canvas:
    canvas = Canvas(276, 112)
    for points in [(60, 60), (54, 38), (52, 16)], [(82, 60), (86, 30), (92, 16), (108, 26)]:
        ear = stroke(canvas, points)
        width = 4 + 5 * np.sin(np.pi * ((66 - canvas.y) / 72).clip(0, 1))
        candy(canvas, ear < width, CREAM, 0.75)
        canvas.paint(ear < width - 5, PINK, 0.65)
    for number, (left, strokes) in enumerate(LETTERS):
        top = 64 + (0, 1, -2, 1, -1, 1, -2)[number]
        pen = np.minimum.reduce([stroke(canvas, [(left + x, top + y) for x, y in points])
                                 for points in strokes])
        candy(canvas, pen < (7 if number < 5 else 5.4),
              *((CREAM, 0.75) if number == 1 else (GOLD, 0.72)))
    canvas.stamp(ball(24, 0.04), 168, 29)
    canvas.outline(INK)
    for ramp, tone in (PINK, 0.5), (PINK, 0.5), (PINK, 0.25):
        canvas.outline(ramp, tone)
    shape = canvas.alpha > 0
    canvas.paint((shifted(shape, 0, 2) | shifted(shape, 0, 4)) & ~shape, PINK, 0)
    canvas.outline(INK)
    return canvas


def star(canvas: Canvas, radius: float) -> Mask:
    turns = np.arange(10) * np.pi / 5
    reach = radius * np.where(np.arange(10) % 2, 0.5, 1)
    middle = canvas.width / 2 - 0.5
    return canvas.polygon(
        list(zip(middle + 0.5 + reach * np.sin(turns), middle + 1 - reach * np.cos(turns))))


def icons() -> dict[str, Canvas]:
    clock, face, won, unwon, heart, pointer = (Canvas(17, 17) for _ in range(6))
    clock.bevel(clock.ellipse(8.5, 9.5, 6.5) | clock.rect(7, 1, 3, 3), GOLD, 0.6)
    clock.paint(clock.ellipse(8.5, 9.5, 4.6), CREAM, 1)
    clock.paint(clock.line([(8, 6), (8, 9), (10, 10)]), INK, 0)
    face.paint(face.ellipse(8.5, 11.5, 6.4, 4.6) | face.ellipse(5.5, 5, 2, 4.3)
               | face.ellipse(11.5, 5, 2, 4.3), CREAM, 1.2 - face.y / 26)
    face.paint(face.rect(5, 3, 1, 4) | face.rect(11, 3, 1, 4) | face.rect(8, 12, 1, 1), PINK, 0.5)
    face.paint(face.rect(5, 10, 1, 2) | face.rect(11, 10, 1, 2), INK, 0)
    won.bevel(star(won, 7.4), GOLD, 0.7)
    unwon.paint(star(unwon, 7.4), STONE, 0.25)
    heart.bevel(heart.ellipse(5.5, 6, 3.6) | heart.ellipse(11.5, 6, 3.6)
                | heart.polygon([(2, 7), (14, 7), (8, 14)]), PINK, 0.5)
    pointer.bevel(pointer.polygon([(2, 7), (14, 7), (8, 14)]) | pointer.rect(6, 2, 5, 6), GOLD, 0.7)
    for icon in clock, face, won, unwon, heart, pointer:
        icon.outline(INK)
    return {"clock": clock, "face": face, "star": won, "no_star": unwon, "heart": heart,
            "arrow": pointer}


def bubble() -> Canvas:
    canvas = Canvas(64, 64)
    reach = canvas.distance(32, 32, 31)
    canvas.paint(reach < 1, BLUE, 0.8, 50)
    canvas.paint((reach < 1) & (canvas.distance(29, 29, 31) > 0.98), PINK, 0.75, 150)
    canvas.paint((reach < 1) & grown(reach >= 1), BLUE, 1)
    canvas.paint((abs(reach - 0.8) < 0.05) & canvas.ellipse(14, 14, 11), CREAM, 1)
    return canvas


def pictures() -> dict[str, Canvas | Image.Image]:
    smoke = Canvas(20, 20)
    for lobe in (10, 7, 6), (6, 12, 5), (14, 12, 5):
        puff(smoke, lobe, CREAM, 0.85)
    link = Canvas(3, 7)
    link.paint(link.glyph(0, 0, ".#. .#. ### #.# #.# ### .#."), CREAM, 0)
    return {"logo": logo(), "bubble": bubble(), "puff": smoke, "link": link, **icons()}
