"""The keep's doors and machines. Each sound comes with its peak level."""
import numpy as np

from art.kit.sound import Sound, band, envelope, hiss, mix, sweep, times, tone


def creak() -> Sound:
    judder = 1 + 0.08 * np.sin(times(0.6) * 70)
    return envelope(band(tone("saw", sweep(150, 260, 0.6) * judder, 0.6), 500, 2200), 0.08, 0.3)


def thud() -> Sound:
    knock = tone("sine", sweep(120, 50, 0.3), 0.3) + band(hiss(0.3, 1), 60, 500)
    return envelope(knock, half_life=0.05)


def clink(seed: int) -> Sound:
    ring = tone("sine", 1300 + 170 * (seed % 4), 0.1) + band(hiss(0.1, seed), 1500, 5000)
    return envelope(ring, half_life=0.015)


def chain(links: int, step: float) -> Sound:
    return mix(*[(i * step, clink(i)) for i in range(links)])


def sounds() -> dict[str, tuple[Sound, float]]:
    return {"creak": (creak(), 0.35), "thud": (thud(), 0.6), "rattle": (chain(3, 0.07), 0.4),
            "chain": (chain(12, 0.08), 0.3)}
