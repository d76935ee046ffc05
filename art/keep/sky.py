"""The panorama: sunset over mountains, and a sea of cloud below them."""
import numpy as np

from art.kit.canvas import Canvas
from art.kit.palette import Field
from art.kit.patterns import noise, specks

from .colors import SKY, STONE

WIDTH, HEIGHT = 2048, 768
SUN_X = 1420


def cloud_sea(c: Canvas, brightness: Field) -> None:
    """Round puffs, growing as they come nearer."""
    rng = np.random.default_rng(7)
    tone = np.where(c.y > HEIGHT / 2 + 24, brightness - 0.22, -1)
    for y in np.sort(HEIGHT / 2 + 16 + 380 * rng.random(2600)**2.2):
        radius = int((6 + (y - HEIGHT / 2) / 7) * rng.uniform(0.5, 1.2))
        dy, dx = np.mgrid[-radius // 2:radius, -radius:radius + 1]
        puff = (np.hypot(dx, np.minimum(dy, 0) * 1.9) < radius) & (y + dy < HEIGHT)
        rows, columns = int(y) + dy[puff], (rng.integers(WIDTH) + dx[puff]) % WIDTH
        depth = np.hypot(dx * 0.5, dy + radius / 2)[puff] / radius
        tone[rows, columns] = brightness[rows, columns] - np.floor(depth * 5) / 24
    c.paint(tone > -1, SKY, tone)


def sky() -> Canvas:
    c = Canvas(WIDTH, HEIGHT)
    up = HEIGHT / 2 - c.y
    sunward = (0.5 + 0.5 * np.cos((c.x - SUN_X) * 2 * np.pi / WIDTH))**2
    glow = np.exp(-abs(up) / 150) * (0.72 + 0.55 * sunward)
    c.paint(c.all, SKY, glow)
    c.paint(specks(c, 0.002, 1) & (glow < 0.33) & (up > 0) & (up < 370), STONE, 0.9 - glow)
    c.paint(c.ellipse(SUN_X, 326, 17), SKY, 1)

    # The sun is low, so it lights the clouds from beneath.
    cloud = noise(c, 14, 34, 4, 5) - abs(up - 110) / 200
    lit = (cloud - np.roll(cloud, -3, 0)).clip(-0.1, 0.3) * (0.5 + 0.5 * sunward)
    c.paint(cloud > 0.12, SKY, np.round((glow * 0.8 + 0.03 + lit) * 29) / 29)
    moon_x = SUN_X + 185
    c.paint(c.ellipse(moon_x, 257, 8) & ~c.ellipse(moon_x + 4, 254, 7), STONE, 1)

    for seed, (peak, tone) in enumerate([(34, 0.44), (20, 0.3), (6, 0.19)]):
        ridge = peak + 14 - 30 * abs(noise(c, 18 + 6 * seed, 1, seed, 5)[0])
        haze = (ridge - up).clip(0, 50) / 420
        c.paint(up < ridge, SKY, tone * (0.7 + 0.45 * sunward) + haze + 0.05 * (up > ridge - 1.5))
    cloud_sea(c, 0.42 + 0.2 * sunward)
    return c
