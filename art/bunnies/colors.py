"""The one palette: sweet-shop colours with violet shadows."""
from art.kit.palette import ramp

INK = ramp("2b1b3d 4a3260", 2, 0)
LEAF = ramp("1f4a55 27704f 3f9a4a 6fc04a a8dc55 e2f58a", 6, 0)
MINT = ramp("2c4f73 34808a 4fae96 86d4a0 c8f0b4", 5, 0)
WOOD = ramp("4a2a45 7d4544 b06c48 d99a5b f2c57f ffe9b5", 6, 0)
CREAM = ramp("7d6c9e b3a5cc dcd2e8 f7f0f2 ffffff", 5, 0)
STONE = ramp("3d3558 625a82 8c86a8 b8b2c9 e2dde6", 5, 0)
PINK = ramp("7a2c68 c2487f f277a0 ffadc0 ffe0e2", 5, 0)
RED = ramp("5e1f47 a12c4c e0454f ff7a5e ffb38a", 5, 0)
GOLD = ramp("8f4a38 d1822f f7b733 ffdf5e fff7b8", 5, 0)
BLUE = ramp("2a2f7d 3560c4 479bed 86d0fa d6f5ff", 5, 0)
DAY = ramp("3f7fe0 56a8f2 86d0fa d6f5ff", 12, 0.7)
DUSK = ramp("4a3a94 8f55b0 e070a8 ff9e9a ffd2a0 fff2c8", 16, 0.7)
NIGHT = ramp("16122e 231d4d 2a2f7d", 6, 0.7)
