"""Writes games/bunnies' pictures and sound: all of them, or the parts that are named."""
import sys
from pathlib import Path

from art.kit import canvas, sound

from . import barn, cast, effects, interface, islands, meadow, music

GAME = Path("games/bunnies")
PICTURES = {"cast": (cast.pictures, "art"), "interface": (interface.pictures, "art"),
            "meadow": (meadow.pictures, "levels/1/art"), "barn": (barn.pictures, "levels/2/art"),
            "islands": (islands.pictures, "levels/3/art")}
SOUNDS = {"effects": (effects.sounds, "sounds", 0.8), "music": (music.tunes, "music", 0.4)}

for part in sys.argv[1:] or [*PICTURES, *SOUNDS]:
    if part in PICTURES:
        draw, folder = PICTURES[part]
        canvas.save_all(GAME / folder, draw())
    else:
        compose, folder, peak = SOUNDS[part]
        for name, samples in compose().items():
            sound.save(GAME / folder / f"{name}.ogg", samples, peak, quality=1)
