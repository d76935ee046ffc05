"""Redraws levels/lab/art."""
from pathlib import Path

from art.kit.canvas import save_all

from .machines import machines
from .room import room
from .things import things

save_all(Path(__file__).parents[2] / "levels/lab/art", {**room(), **machines(), **things()})
