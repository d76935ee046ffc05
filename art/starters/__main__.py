"""Redraws the art and sounds under starters/."""
from pathlib import Path

from art.kit import sound
from art.kit.canvas import save_all
from art.rooms.stage import indexed

from .cottage import cottage, icons
from .garden import garden
from .sounds import cottage_sounds, garden_sounds

STARTERS = Path(__file__).parents[2] / "starters"

for folder, pictures in [("first/data/art", garden()), ("room/data/art", cottage()),
                         ("room/data/icons", icons())]:
    save_all(STARTERS / folder, {name: indexed(image) for name, image in pictures.items()})
for folder, sounds in [("first", garden_sounds()), ("room", cottage_sounds())]:
    for name, (samples, peak) in sounds.items():
        sound.save(STARTERS / folder / f"data/sounds/{name}.ogg", samples, peak, quality=1)
