"""Makes levels/keep/art and levels/keep/sounds again."""
from pathlib import Path

from art.kit.canvas import save_all
from art.kit.sound import save

from .sky import sky
from .sounds import sounds
from .surfaces import surfaces
from .things import things

LEVEL = Path(__file__).parents[2] / "levels/keep"

save_all(LEVEL / "art", {"sky": sky(), **surfaces(), **things()})
for name, (sound, peak) in sounds().items():
    save(LEVEL / f"sounds/{name}.ogg", sound, peak)
