"""The keep's palette: violet shadows and straw highlights."""
from art.kit.palette import ramp

STONE = ramp("2a2440 5c5670 9a909c d2c4b8 fff2d8", 11)
SAND = ramp("38243c 7a5558 bc9478 e8c898 fff4d0", 11)
SLATE = ramp("1c1a38 3c4474 6c7ca8 b4c4dc", 9)
WOOD = ramp("2c1828 693828 b0703c f0bc74", 9)
IRON = ramp("12101e 383850 7c809c e0e4f0", 8)
GOLD = ramp("4c2420 b06c20 f4bc40 fff8c0", 7)
RED = ramp("340f30 8c1838 dc3840 ff9468", 8)
BLUE = ramp("181450 2c48b8 48a0f0 c8f4ff", 7)
LEAF = ramp("14243c 24583f 5c9c44 c8e474", 8)
AUTUMN = ramp("3c1838 a03838 f08838 ffe080", 8)
FIRE = ramp("b02428 f06420 ffb830 fff8d0", 5, dither=0)
GHOSTFIRE = ramp("105870 20b098 78f4b8 f0fff0", 5, dither=0)
SKY = ramp("141238 24205c 48307c 84448c cc5c84 f88c6c ffc47c fff0b8", 30, dither=0.9)
