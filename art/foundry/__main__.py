"""Makes games/foundry/art and games/foundry/sounds again, or only the groups that are named."""
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from art.kit.canvas import Canvas, save_all
from art.kit.sound import save

from .effects import effects
from .enemies import MACHINES, sheets
from .interface import interface
from .music import music
from .sounds import loops, one_shots
from .synth import peak_for
from .things import things
from .tiles import tiles
from .vistas import vistas
from .weapons import weapons

GAME = Path(__file__).parents[2] / "games/foundry"
PICTURES: dict[str, Callable[[], Mapping[str, Canvas | Image.Image]]] = {
    "tiles": tiles, "weapons": weapons, "things": things, "effects": effects,
    "interface": interface, "vistas": vistas, **{name: partial(sheets, name) for name in MACHINES}}
SOUNDS = {"sounds": one_shots, "loops": loops, "music": music}


def indexed(picture: Canvas | Image.Image) -> Image.Image:
    """The same pixels with a palette, which halves the file."""
    pixels = np.array(picture.image() if isinstance(picture, Canvas) else picture)
    pixels[pixels[..., 3] == 0] = 0
    colors, numbers = np.unique(pixels.view("<u4"), return_inverse=True)
    assert len(colors) <= 256
    image = Image.fromarray(numbers.reshape(pixels.shape[:2]).astype(np.uint8))
    image.putpalette(colors.tobytes(), "RGBA")
    return image


for group in sys.argv[1:] or [*PICTURES, *SOUNDS]:
    if group in PICTURES:
        save_all(GAME / "art", {name: indexed(p) for name, p in PICTURES[group]().items()})
    elif group in SOUNDS:
        for name, (sound, level) in SOUNDS[group]().items():
            save(GAME / f"sounds/{name}.ogg", sound, peak_for(sound, level), quality=1, rate=24000)
    else:
        sys.exit(f"no group is called {group}; choose from {', '.join([*PICTURES, *SOUNDS])}")
