"""The items, the buttons and the title."""
from pathlib import Path

import numpy as np

from art.kit.canvas import Canvas, grown, save_all, shifted
from art.kit.lettering import text
from art.kit.solids import Model, box, capsule, cone, ellipsoid, render, turned
from art.lab.colors import BONE, COAT, GOLD, RED, SLIME, STEEL, TEAL, WOOD

from .stage import indexed

BUTTONS = {
    "eyes": "............ ....####.... ..##....##.. .#...##...#. #...####...# #...####...# "
            ".#...##...#. ..##....##.. ....####....",
    "hint": "...######... ..########.. ..##....##.. ........##.. ......###... .....###.... "
            ".....##..... ............ .....##..... .....##.....",
    "undo": "............ ##....#....# ##...##...## ##..###..### ##.####.#### ##.####.#### "
            "##..###..### ##...##...## ##....#....#",
    "menu": "............ .##########. .##########. ............ .##########. .##########. "
            "............ .##########. .##########.",
    "show_log": ".##########. ############ ##........## ############ ##.....##### ############ "
                ".##########. ..###....... ..##........ ..#.........",
    "show_things": "....#....... ....#....... ...###...... #########... ...###...... ....#....#.. "
                   "....#....#.. .......##### .........#.. .........#..",
}


def magnet() -> Canvas:
    c = Canvas(20, 20)
    r = np.hypot(c.x - 9.5, np.minimum(c.y - 9, 0))
    horseshoe = (r < 8) & (r > 3) & (c.y < 18)
    c.bevel(horseshoe, RED, 0.62)
    c.bevel(horseshoe & (c.y > 13), COAT, 0.6)
    c.outline(STEEL)
    return c


def solid(model: Model, lean: float = 0) -> Canvas:
    return render(turned(model, "y", lean, (0, 0, 10)), 24, 24, STEEL, foot=2)


def flask(full: bool) -> Canvas:
    return solid([cone((0, 0, 1), 8, 8, 4.6, SLIME if full else COAT).marked(lambda p: 0.15),
                  cone((0, 0, 9), 4, 4.6, 2.2, COAT), cone((0, 0, 13), 6, 2.2, 2.6, COAT)])


def items() -> dict[str, Canvas]:
    tackle, coin, paper, thesis, bill = (Canvas(24, 24) for _ in range(5))
    tackle.paint(tackle.line([(11, 8), (11, 3), (15, 1), (20, 2), (22, 7), (21, 12)]), BONE, 0.8)
    tackle.stamp(magnet(), 1, 5)
    coin.bevel(coin.ellipse(12, 12, 9), GOLD, 0.55)
    coin.bevel(coin.ellipse(12, 12, 6.5), GOLD, 0.7, -0.15)
    coin.paint(text(coin, 12, 10, "1D"), WOOD, 0.3)
    paper.bevel(paper.rect(1, 3, 22, 18), BONE, 0.75)
    paper.paint(text(paper, 12, 5, "NEWS") | paper.rect(3, 12, 7, 7), STEEL, 0.25)
    paper.shade(paper.rect(12, 12, 9, 7) & (paper.y % 2 == 0), -0.45)
    thesis.bevel(thesis.rect(5, 5, 16, 17), BONE, 0.8)
    thesis.bevel(thesis.rect(3, 2, 16, 17), TEAL, 0.5)
    thesis.paint(text(thesis, 11, 5, "ON") | thesis.rect(7, 13, 8, 1), GOLD, 0.8)
    bill.bevel(bill.rect(5, 1, 14, 22), BONE, 0.9)
    bill.shade(bill.rect(7, 3, 10, 10) & (bill.y % 2 == 1) & (bill.x != 14), -0.5)
    bill.paint(text(bill, 12, 15, "4D"), RED, 0.45)
    for c in coin, paper, thesis, bill:
        c.outline(STEEL)
    twine = ellipsoid((-1, 0, 10), 7.5, WOOD).marked(
        lambda p: 0.25 + 0.15 * np.sin(2 * p[..., 0] + 1.5 * p[..., 2]))
    return {
        "horseshoe": magnet(), "tackle": tackle, "penny": coin, "paper": paper, "thesis": thesis,
        "bill": bill,
        "string": solid([twine, capsule((2, 4, 3), (10, 4, 2), 0.8, BONE)]),
        "empty_flask": flask(False), "broth": flask(True), "umbrella": solid([
            cone((0, 0, 5), 16, 4, 0.6, RED),
            capsule((0, 0, -1), (0, 0, 6), 0.9, WOOD),
            capsule((0, 0, -1), (3, 0, -1), 1, WOOD)], -40), "core": solid([
                cone((0, 0, 4), 6, 4, 2, BONE),
                cone((0, 0, 10), 5, 2, 4, BONE),
                ellipsoid((0, 0, 3), (6, 5, 2.6), RED),
                ellipsoid((0, 0, 16), (6, 5, 2.6), RED),
                capsule((0, 0, 17), (1, 0, 20), 0.7, WOOD),
                box((0, 2.4, 10), (1.4, 1, 2), WOOD)], 15), "plug": solid([
                    cone((0, 0, 0), 10, 3.4, 3.4, RED),
                    cone((0, 0, 10), 9, 1.6, 1.6, GOLD),
                    ellipsoid((0, 0, 20), 2, GOLD)], -40), }


def button(rows: str) -> Canvas:
    c = Canvas(14, 13)
    c.paint(c.glyph(1, 1, rows), GOLD, 1 - c.y / 30)
    return c


def turn_button(way: int) -> Canvas:
    """A little room, and an arrow round its near side: to the right for a `way` of 1."""
    c = Canvas(22, 20)
    across = (c.x - 10.5) * way
    c.paint(abs(across) + 2 * abs(c.y - 7) < 7, COAT, 0.5)
    ring = c.ellipse(11, 9, 11, 7) & ~c.ellipse(11, 8, 9, 6) & (c.y > 5) & (across < 3)
    c.paint(ring | (across > 2) & (abs(c.y - 14.5) < 7 - across), GOLD, 0.8)
    return c


def title() -> Canvas:
    """ROOMS, with a dial for each O, under a receiver."""
    c = Canvas(232, 104)
    r = c.rect(6, 42, 11, 50) | c.polygon([(17, 68), (29, 68), (42, 91), (29, 91)])
    r |= (c.ellipse(24, 57, 17, 15) | c.rect(6, 42, 18, 30)) & ~(c.ellipse(23, 57, 7, 5.5) &
                                                                 (c.x > 16))
    m = c.polygon([(148, 91), (148, 42), (159, 42), (169, 63), (179, 42), (190, 42), (190, 91),
                   (180, 91), (180, 62), (169, 83), (158, 62), (158, 91)])
    upper, lower = c.distance(211, 56.5, 16, 15), c.distance(211, 76.5, 16, 15.5)
    s = (upper < 1) & (upper > 0.34) & ~((c.x > 211) & (c.y > 54))
    s |= (lower < 1) & (lower > 0.34) & ~((c.x < 211) & (c.y < 79))
    letters = r | m | s | c.ellipse(68, 67, 25) | c.ellipse(120, 67, 25)
    for depth in range(6, 0, -1):
        c.paint(shifted(letters, depth // 2, depth), RED, 0.42 - depth / 24)
    c.bevel(letters, GOLD, 0.95 - (c.y - 42) / 95)
    for x in 68, 120:
        c.bevel(c.ellipse(x, 67, 8), STEEL, 0.1, -0.1)
        for turn in np.radians(np.arange(8) * 38 + 30):
            c.bevel(c.ellipse(x + 17 * np.cos(turn), 67 - 17 * np.sin(turn), 4), RED, 0.25, -0.15)
    handset = [capsule((x, 0, 24 - x * x / 130), (x + 8, 0, 24 - (x + 8)**2 / 130), 5.5, RED)
               for x in range(-32, 32, 8)]
    handset += [cone((33 * side, 0, 3), 13, 13, 7, RED) for side in (-1, 1)]
    c.stamp(render([s.marked(lambda p: 0.1) for s in handset], 100, 38, tilt=0.1), 44, 2)
    cord = c.line([(138 + t * 1.15 + 4 * np.cos(t), 26 - 9 * np.sin(t / 24) + 5 * np.sin(t))
                   for t in np.arange(3, 72, 0.3)], 2)
    c.bevel(cord, RED, 0.6, 0.1)
    c.paint(grown(c.alpha > 0) & (c.alpha == 0), STEEL, 0)
    return c


def save(data: Path) -> None:
    buttons = {name: button(rows) for name, rows in BUTTONS.items()}
    icons = {**items(), **buttons, "left": turn_button(-1), "right": turn_button(1)}
    save_all(data / "icons", {name: indexed(c.image()) for name, c in icons.items()})
    save_all(data, {"title": indexed(title().image())})
