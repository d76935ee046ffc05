"""Colour ramps, and ordered dithering along them."""
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]  # a number for each pixel, indexed [y, x]
Mask = NDArray[np.bool_]
Tone = Field | float  # a place on a ramp, from 0 (darkest) to 1

BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 15 / 32


@dataclass(frozen=True)
class Ramp:
    """The shades of one material, dark to light."""
    colors: tuple[tuple[int, ...], ...]
    dither: float  # 0 gives flat bands, 1 dithers all the way between neighbours

    def quantise(self, tone: Field) -> NDArray[np.uint8]:
        """The RGB picture of `tone` in this ramp's colours."""
        y, x = np.indices(tone.shape)
        last = len(self.colors) - 1
        steps = np.rint(tone * last + BAYER[y % 4, x % 4] * self.dither)
        return np.array(self.colors, np.uint8)[steps.clip(0, last).astype(int)]


def ramp(stops: str, steps: int = 8, dither: float = 0.3) -> Ramp:
    """A ramp through hex colours, such as "2a1b3d 9c4a3c ffd9a0".

    Shift the hue as it brightens: violet or blue in the shadows, yellow in the highlights.
    """
    keys = np.array([list(bytes.fromhex(stop)) for stop in stops.split()])
    places = np.linspace(0, len(keys) - 1, steps)
    channels = [np.interp(places, np.arange(len(keys)), channel) for channel in keys.T]
    return Ramp(tuple(tuple(round(c) for c in color) for color in zip(*channels)), dither)
