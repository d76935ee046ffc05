"""The Exchange, which is between the years."""
from pathlib import Path

import numpy as np

from art.kit.canvas import Canvas
from art.kit.lettering import text
from art.kit.patterns import noise, planks, specks
from art.kit.solids import box, cone, ellipsoid, moved, render, turned
from art.lab.colors import BLUE, BONE, COAT, GOLD, RED, SLIME, STEEL, TEAL, VIOLET, WOOD
from art.lab.room import clock, framed
from art.lab.things import fern, lamp, phone

from .common import PHONE, animated, shell, sign, standing, telephone, void
from .people import operator, professor
from .stage import HEIGHT, SIDE, Stage


def dial() -> Canvas:
    """The floor is inlaid with one."""
    c = Canvas(SIDE, SIDE)
    veins = 0.04 * noise(c, 20, 20, 1) + 0.1 * (abs(noise(c, 8, 8, 2, 3)) < 0.03)
    c.paint(c.all, TEAL, 0.34 + veins)
    c.paint(((c.x + c.y) // 32 + (c.x - c.y) // 32) % 2 == 0, TEAL, 0.55 + veins)
    r = c.distance(*PHONE)
    c.bevel(r < 92, GOLD, 0.6)
    c.paint(r < 88, BONE, 0.8)
    c.bevel(r < 42, GOLD, 0.6)
    c.paint(r < 38, RED, 0.42 + 0.1 * (np.sin(12 * np.arctan2(c.y - PHONE[1], c.x - PHONE[0])) > 0))
    for i, digit in enumerate("1234567890"):
        turn = np.radians(30 + 30 * i)
        x, y = PHONE[0] + 65 * np.cos(turn), PHONE[1] - 65 * np.sin(turn)
        c.bevel(c.ellipse(x, y, 14), STEEL, 0.25, -0.15)
        c.paint(text(c, x, round(y - 7), digit, 3), GOLD, 0.8)
    c.paint(~c.rect(6, 6, 308, 308), GOLD, 0.45)
    return c


def panelling() -> Canvas:
    c = Canvas(SIDE, HEIGHT)
    across = (c.x + 16 * (c.y // 16 % 2)) % 32 - 15.5
    fans = np.hypot(across, 16 - c.y % 16)
    c.paint(c.all, RED, 0.3 + 0.1 * (fans % 6 < 2))
    c.paint(abs(fans - 16) < 0.7, GOLD, 0.45)
    c.paint(c.y >= 64, WOOD, 0.5 + 0.6 * planks(c, 16, 1))
    c.bevel((c.y < 4) | (c.y // 3 == 21) | (c.y > 91) | (abs(c.x - 159.5) > 154), GOLD, 0.6)
    return c


def switchboard(width: int, seed: int) -> Canvas:
    c = framed(width, 60, WOOD, STEEL, 0.12)
    c.paint(c.rect(4, 4, width - 8, 52) & (c.x % 6 // 2 == 0) & (c.y % 8 // 2 == 3), GOLD, 0.35)
    cells = c.y.astype(int) // 8, c.x.astype(int) // 6
    for i, color in enumerate([GOLD, RED, SLIME]):
        c.paint(c.rect(4, 2, width - 8, 52) & (c.x % 6 // 2 == 0) & (c.y % 8 // 2 == 1)
                & specks(c, 0.3, seed + i)[cells], color, 0.85)
    rng = np.random.default_rng(seed)
    for i in range(width // 12):
        (x1, x2), (y1, y2) = rng.integers(1, width // 6 - 1, 2) * 6, rng.integers(0, 4, 2) * 8 + 6
        x2 = int(np.clip(x2, x1 - 36, x1 + 36))
        c.paint(c.line([(x1 + (x2 - x1) * t, y1 + (y2 - y1) * t + 90 * t * (1 - t))
                        for t in np.linspace(0, 1, 14)]), (RED, BLUE, BONE)[i % 3], 0.65)
    return c


def desk(width: int, words: str) -> tuple[Canvas, Canvas, Canvas]:
    front = framed(width, 26, WOOD, WOOD, 0.42)
    if words:
        plate = sign(words, GOLD, STEEL, 0.7)
        front.stamp(plate, (width - plate.width) // 2, 6)
    else:
        front.bevel(front.rect(5, 5, width - 10, 16) & ((front.x - 5) % 25 < 21), WOOD, 0.55)
    return framed(width, 26, WOOD, TEAL, 0.4), front, framed(26, 26, WOOD, WOOD, 0.45)


def waiting_room(stage: Stage) -> None:
    stage.sprite("crank", professor(), 272, 150, angle=215, self_lit=1, shadow=0.3, radius=0.24)
    beard = Canvas(70, 120)
    path = [(52 - 34 * np.sin(t / 17)**2 * (0.6 + t / 250), 4 + t) for t in range(84)]
    path += [
        (34 - (15 - t / 4) * np.cos(t / 5), 90 + (20 - t / 3) * np.sin(t / 5)) for t in range(44)]
    beard.bevel(beard.line(path, 6), COAT, 0.8 + 0.2 * noise(beard, 35, 10, 1))
    stage.floor("beard", beard, 242, 212, self_lit=1)
    stage.sprite("lamp", standing([cone((0, 0, 0), 2, 7, 6, GOLD), cone((0, 0, 0), 48, 1, 1, GOLD),
                                   *moved(lamp()[2:], (0, 0, 36))], 20, 66), 298, 116, self_lit=1,
                 shadow=0.12, radius=0.1)
    stage.light("ffb464", 292, 120, 58, 190)
    cups = [
        cone((x + i % 2, y, 4 * i), 4, 2.4, 3.8, (COAT, BLUE, COAT, GOLD)[i % 4])
        for x, y, count in [(-7, 0, 7), (3, 3, 4), (9, -3, 9)] for i in range(count)]
    stage.sprite("cups", standing(cups, 32, 46), 298, 190, self_lit=1, shadow=0.2, radius=0.16)
    seat = framed(84, 20, GOLD, RED, 0.5)
    seat.shade((seat.x % 21 == 0) | (seat.x % 7 == 3) & (seat.y % 6 == 3), -0.25)
    legs = [Canvas(width, 14) for width in (84, 20)]
    for c in legs:
        c.bevel((c.y < 7) | (abs(c.x - c.width / 2 + 0.5) > c.width / 2 - 3), GOLD, 0.5)
        c.bevel(c.y < 5, RED, 0.42)
    stage.box("bench", 160, 302, seat, legs[0], legs[1])
    stage.hang("notice", sign("PLEASE/WAIT HERE", GOLD, STEEL, 0.7), "S", 34, 52)
    stage.hang("notice", sign("OR/HERE", GOLD, STEEL, 0.7), "S", 250, 52)
    stage.hang("serving", sign("NOW SERVING/0", STEEL, RED, 0.05), "E", 126, 62, self_lit=1)


def save(data: Path) -> None:
    stage = shell(data, "exchange", dial(), [panelling()] * 4, GOLD)
    with stage.prop("switchboard", 130, 14):
        stage.box("", 0, 0, *desk(180, ""))
        stage.wall("", switchboard(180, 1), -90, -13, 0, 26, self_lit=1)
        stage.light("ffc864", 0, 30, 70, 200)
    stage.sprite("mabel", operator(), 130, 50, angle=270, shadow=0.18, radius=0.15)
    stage.hang("lines", switchboard(120, 5), "S", 100, 26, self_lit=1)
    with stage.prop("desk", 44, 190, 90):
        stage.box("", 0, 0, *desk(72, "COMPLAINTS"))
    stage.sprite("complaints", telephone(STEEL), 46, 202, 27, hot_zone=0.2, self_lit=1)
    letters = [
        s for i in range(9)
        for s in turned([box((i % 3 - 1, 0, 1.5 +
                              3 * i), (13, 9, 1.6), BONE if i else WOOD)], "z", 25 * (i % 4) - 30)]
    stage.sprite("tray", standing(letters, 22, 38), 44, 166, 26, self_lit=1)
    stage.light("50dcc8", 60, 170, 80, 190)
    stage.sprite(
        "plinth",
        standing([
            cone((0, 0, 0), 3, 9, 7, GOLD),
            cone((0, 0, 0), 22, 3, 2, GOLD),
            ellipsoid((0, 0, 23), (11, 11, 2), GOLD)], 26, 36), *PHONE, shadow=0.2, radius=0.16)
    stage.sprite("phone", telephone(RED), *PHONE, 27, hot_zone=0.22, self_lit=1)
    waiting_room(stage)
    door = framed(44, 72, GOLD, TEAL, 0.3)
    door.paint(
        door.rect(3, 3, 38, 66) & (np.sin(14 * np.arctan2(70 - door.y, door.x - 21.5)) > 0.8), GOLD,
        0.6)
    stage.hang("door", door, "N", 250)
    for i, year in enumerate(["1349", "1931", "1986", "NOW", "2999"]):
        stage.hang("clocks", clock(), "W", 53 + 48 * i, 62)
        stage.hang("clocks", sign(year, GOLD, STEEL, 0.7), "W", 50 + 48 * i, 48)
    for x, y in (22, 24), (24, 296), (296, 296), (298, 40):
        stage.sprite("fern", render(fern(), 44, 46, TEAL), x, y, shadow=0.17, radius=0.13)
    for i, (x, y, color) in enumerate([(40, 70, BLUE), (220, 30, GOLD), (14, 170, VIOLET),
                                       (290, 260, SLIME)]):
        model = [cone((0, 0, 0), 5, 5, 3, color), *phone()[1:]]
        frames = []
        for step in range(8):
            flap = 35 * np.sin(step * np.pi / 2)
            wings = [
                s for side in (-1, 1)
                for s in turned([ellipsoid((10 * side, -2, 4), (6, 1, 2.4), COAT)], "y", side *
                                flap, (4 * side, 0, 4))]
            frames.append(
                render(moved(model + wings, (0, 0, 5 + 2 * np.sin(step * np.pi / 4))), 36, 24,
                       STEEL))
        stage.sprite("calls", animated(frames, fps=8 + i), x, y, 92 + 4 * i, self_lit=1)
    stage.light("c85aff", 170, 280, 70, 170, intensity=0.8)
    stage.save("584c78", void("100818 28102c 401c38 c08850", 6, 0.0012))
