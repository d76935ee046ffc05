"""The laboratory's palette: enamel and steel, and three colours that glow."""
from art.kit.palette import ramp

STEEL = ramp("141428 384060 7888a8 d8e8f0", 9)
ENAMEL = ramp("303850 7890a0 c8dcd4 fffff0", 9)
TEAL = ramp("102038 1c6070 48b0a8 c0f8e0", 9)
WOOD = ramp("2c1828 74402c c08048 f8d090", 9)
RED = ramp("380c2c 981c38 e84040 ffb088", 8)
GOLD = ramp("502820 c07820 f8cc48 fffcd0", 7)
VIOLET = ramp("140c30 44207c a848c8 ffb0f0", 8)
SLIME = ramp("083838 109858 70f060 f0ffb8", 8, dither=0.6)
BLUE = ramp("101448 2850c0 50b8f8 e0fcff", 8)
BONE = ramp("40304c a08c84 ece0c0 fffff0", 6, dither=0)
SKIN = ramp("602c40 c87860 f8c098 fff0d0", 6, dither=0)
COAT = ramp("485080 a8b8d8 f0f8ff ffffff", 6, dither=0)
