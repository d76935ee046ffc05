"""Foundry's palette: soot, rust and cold steel against molten orange."""
from art.kit.palette import ramp

IRON = ramp("0e0c16 2c2a3a 56546a 8e8c9e d4d2d8", 13)
STEEL = ramp("12162a 364660 6c849c b0c6d2 f4fcff", 13)
RUST = ramp("1c0e18 54261e 94482a cc7c44 f8c488", 12)
BRICK = ramp("1e1018 52282c 8c4a3c bc7c5c e8bc94", 12)
CONCRETE = ramp("1a1822 48444a 807a76 b8b0a0 ece4cc", 13)
CLAY = ramp("24141a 644030 a87c50 dcb880 fff0c4", 12)
GREEN = ramp("0c1820 24443e 4c7864 8cb094 dcecc8", 12)
YELLOW = ramp("1c1216 744414 cc901c f8cc40 fff8b8", 11)
RED = ramp("200a18 701820 c0302c f07450 ffd0a8", 11)
BLUE = ramp("0e1230 1c3c78 2c74bc 68b8e8 dcf8ff", 11)

FIRE = ramp("480c14 a81c14 ec5410 ff9c20 ffdc60 fffce0", 11, dither=0.2)
ARC = ramp("2030a0 3080f8 70dcff ffffff", 7, dither=0)
ALARM = ramp("780818 f02020 ff7858 ffe8d0", 6, dither=0)
SIGNAL = ramp("0c5030 20c050 98ff88 f4ffe0", 6, dither=0)
GLOWING = FIRE, ARC, ALARM, SIGNAL
PAINTS = GREEN, YELLOW, RED, BLUE  # these chip, and show rust
KEYS = {"red": RED, "blue": BLUE, "yellow": YELLOW}
# Each key has a shape too, for those who cannot tell its colour.
EMBLEMS = {"red": "..#.. .###. ##.## .###. ..#..", "blue": "##### #...# #...# #...# #####",
           "yellow": "##### ##### .###. .###. ..#.."}

NIGHT = ramp("0a0a1c 181832 302444 582c48 943c3c d8642c ffac48", 26, dither=0.8)
DAWN = ramp("181c3c 343c6c 646498 b480a0 f0a890 ffd8a0 fffce4", 26, dither=0.8)
