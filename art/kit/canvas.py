"""A picture held as a ramp and a tone for each pixel, so that no shading leaves the palette."""
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from .palette import Field, Mask, Ramp, Tone

Point = tuple[float, float]


def shifted(mask: Mask, dx: int, dy: int) -> Mask:
    """`mask` moved right and down, without wrapping."""
    pad = max(abs(dx), abs(dy))
    height, width = mask.shape
    return np.pad(mask, pad)[pad - dy:pad - dy + height, pad - dx:pad - dx + width]


def grown(mask: Mask) -> Mask:
    """`mask` and the pixels that share an edge with it."""
    sideways = shifted(mask, 1, 0) | shifted(mask, -1, 0)
    return mask | sideways | shifted(mask, 0, 1) | shifted(mask, 0, -1)


class Canvas:
    """Starts transparent. Shape methods return masks, which combine with & | ~ and are painted."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.y, self.x = np.indices((height, width), float)
        self.all: Mask = np.ones((height, width), bool)
        self.tone: Field = np.zeros((height, width))
        self.alpha = np.zeros((height, width), np.uint8)
        self.layers: dict[Ramp, Mask] = {}

    def rect(self, x: float, y: float, width: float, height: float) -> Mask:
        return (self.x >= x) & (self.x < x + width) & (self.y >= y) & (self.y < y + height)

    def distance(self, x: float, y: float, rx: float = 1, ry: float | None = None) -> Field:
        """How far each pixel's centre is from a point, in radii."""
        return np.hypot((self.x + 0.5 - x) / rx, (self.y + 0.5 - y) / (ry or rx))

    def ellipse(self, x: float, y: float, rx: float, ry: float | None = None) -> Mask:
        return self.distance(x, y, rx, ry) <= 1

    def line(self, points: Sequence[Point], width: int = 1) -> Mask:
        image = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(image).line(list(points), 1, width)
        return np.array(image)

    def polygon(self, points: Sequence[Point]) -> Mask:
        image = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(image).polygon(list(points), 1)
        return np.array(image)

    def glyph(self, x: int, y: int, rows: str, scale: int = 1) -> Mask:
        """A bitmap written as rows of # and . with spaces between the rows."""
        mask = ~self.all
        for j, row in enumerate(rows.split()):
            for i in (i for i, mark in enumerate(row) if mark == "#"):
                mask |= self.rect(x + i * scale, y + j * scale, scale, scale)
        return mask

    def paint(self, mask: Mask, ramp: Ramp, tone: Tone, alpha: int = 255) -> None:
        for layer in self.layers.values():
            layer &= ~mask
        self.layers[ramp] = self.layers.get(ramp, mask) | mask
        self.tone = np.where(mask, tone, self.tone)
        self.alpha[mask] = alpha

    def shade(self, mask: Mask, change: Tone) -> None:
        """Moves what is already painted up or down its own ramp."""
        self.tone = self.tone + mask * change

    def erase(self, mask: Mask) -> None:
        self.alpha[mask] = 0

    def bevel(self, mask: Mask, ramp: Ramp, tone: Tone, relief: float = 0.2) -> None:
        """Paints a plate lit from the top left, with its shadow. Negative relief sinks it."""
        if relief > 0:
            self.shade((shifted(mask, 1, 1) | shifted(mask, 0, 1)) & ~mask, -relief)
        self.paint(mask, ramp, tone)
        self.shade(mask & ~(shifted(mask, 1, 0) & shifted(mask, 0, 1)), relief)
        self.shade(mask & ~(shifted(mask, -1, 0) & shifted(mask, 0, -1)), -relief)

    def outline(self, ramp: Ramp, tone: float = 0) -> None:
        self.paint(grown(self.alpha > 0) & (self.alpha == 0), ramp, tone)

    def stamp(self, other: "Canvas", x: int = 0, y: int = 0) -> None:
        """Copies the painted pixels of `other`, with its top left corner at x, y."""
        rows, columns = self.y.astype(int) - y, self.x.astype(int) - x
        source = rows % other.height, columns % other.width
        covered = self.rect(x, y, other.width, other.height) & (other.alpha[source] > 0)
        for ramp, layer in other.layers.items():
            self.paint(covered & layer[source], ramp, other.tone[source])
        self.alpha[covered] = other.alpha[source][covered]

    def image(self) -> Image.Image:
        pixels = np.zeros((self.height, self.width, 4), np.uint8)
        for ramp, layer in self.layers.items():
            pixels[layer, :3] = ramp.quantise(self.tone)[layer]
        pixels[..., 3] = self.alpha
        return Image.fromarray(pixels)


def sheet(bands: Sequence[Sequence[Canvas]]) -> Image.Image:
    """Frames of one size, left to right, in bands one above another."""
    return Image.fromarray(np.vstack([np.hstack([np.array(frame.image()) for frame in band])
                                      for band in bands]))


def save_all(folder: Path, pictures: dict[str, Canvas | Image.Image]) -> None:
    """Writes each picture to folder/NAME.png."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures.items():
        image = picture.image() if isinstance(picture, Canvas) else picture
        image.save(folder / f"{name}.png", optimize=True)
