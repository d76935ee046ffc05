"""Redraws games/rooms/data, or only the parts that are named: python3 -m art.rooms crypt icons"""
import sys
from pathlib import Path

from . import arcade, crypt, exchange, garden, icons, lab, sounds, street

DATA = Path(__file__).parents[2] / "games/rooms/data"
PARTS = {"lab": lab.save, "street": street.save, "arcade": arcade.save, "crypt": crypt.save,
         "garden": garden.save, "exchange": exchange.save, "icons": icons.save,
         "sounds": sounds.save}

for part in sys.argv[1:] or PARTS:
    PARTS[part](DATA)
