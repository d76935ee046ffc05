"""Capitals and digits 5 pixels high, for signs and posters."""
from .canvas import Canvas
from .palette import Mask

# One octal digit for each row of a letter 3 pixels wide.
NARROW = dict(zip(
    "ABCDEFGHIJKLOPQRSTUVXYZ0123456789 .,!?-+=:'/",
    """25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 25552 65644 25563
    65655 34216 72222 55557 55552 55255 55222 71247 75557 26227 61247 61216 55711 74616 34757 71222
    75757 75716 00000 00002 00024 22202 61202 00700 02720 07070 02020 22000 11244""".split()))
GLYPHS = {letter: " ".join(f"{int(row):03b}" for row in rows).replace("1", "#")
          for letter, rows in NARROW.items()} | {
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "W": "#...# #...# #.#.# ##.## #...#",
}


def text(canvas: Canvas, centre: float, top: int, words: str, scale: int = 1) -> Mask:
    """The mask of one line of text, centred on a column."""
    glyphs = [GLYPHS[letter] for letter in words.upper()]
    advances = [(glyph.index(" ") + 1) * scale for glyph in glyphs]
    x = round(centre - (sum(advances) - scale) / 2)
    mask = ~canvas.all
    for glyph, advance in zip(glyphs, advances):
        mask |= canvas.glyph(x, top, glyph, scale)
        x += advance
    return mask
