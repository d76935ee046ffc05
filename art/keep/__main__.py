"""Redraws levels/keep/art."""
from pathlib import Path

from art.kit.canvas import save_all

from .sky import sky
from .surfaces import surfaces
from .things import things

save_all(Path(__file__).parents[2] / "levels/keep/art", {"sky": sky(), **surfaces(), **things()})
