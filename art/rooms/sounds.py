"""Effects, a loop of ambience for each room, and the hold music."""
from pathlib import Path

import numpy as np

from art.kit import sound
from art.kit.sound import (Sound, band, echo, envelope, hiss, looped, mix, sequence, sweep, times,
                           tone)

LOOP = 8.0  # seconds of ambience


def bell(hertz: float, seconds: float, ring: float = 0.25) -> Sound:
    return mix(
        *((0,
           envelope(tone("sine", hertz * partial, seconds + 2 * ring), half_life=ring / partial) /
           partial) for partial in (1, 2, 4.1)))


def chip(hertz: float, seconds: float) -> Sound:
    return envelope(band(tone("square", hertz, seconds), high=3000), half_life=0.12)


def bass(hertz: float, seconds: float) -> Sound:
    return envelope(tone("triangle", hertz, seconds), half_life=0.35, release=0.05)


def pad(hertz: float, seconds: float) -> Sound:
    voices = tone("saw", hertz, seconds + 1) + tone("saw", hertz * 1.005, seconds + 1)
    return envelope(band(voices, high=700), attack=1.2, release=1.5)


def knock(hertz: float, seed: int) -> Sound:
    return envelope(band(hiss(0.14, seed), hertz / 2, hertz * 2), 0.002, 0.018)


def scattered(pitches: tuple[float, float], glide: float, seconds: float, count: int,
              seed: int) -> Sound:
    """Bubbles, drips or birds, here and there in a loop."""
    rng = np.random.default_rng(seed)
    return looped(mix(*((rng.uniform(0, LOOP), rng.uniform(0.3, 1) * envelope(
        tone("sine", sweep(hertz, hertz * glide, seconds), seconds), half_life=seconds / 3))
        for hertz in rng.uniform(*pitches, count))), LOOP)


def wind(high: float, seed: int) -> Sound:
    return band(hiss(LOOP, seed), 60, high) * (1 + 0.5 * np.sin(2 * np.pi * times(LOOP) / LOOP))


def tune(score: str, instrument: sound.Instrument) -> Sound:
    return looped(sequence(score, LOOP / len(score.split()), instrument), LOOP)


def hold_music() -> Sound:
    step = 0.25
    melody = ("E5 - - G5 - - B4 - . . C5 D5 E5 - D5 C5 F5 - - A5 - - C5 - . . D5 E5 F5 - G5 - "
              "E5 - - G5 - - B5 - A5 - - E5 - - C#5 - D5 - F5 - A5 - C5 - B4 - - D5 - - . .")
    bars = [("C2", "G2", "E4+G4+B4"), ("A2", "E2", "E4+G4+C4"), ("D2", "A2", "F4+A4+C4"),
            ("G2", "D2", "F4+B3+D4"), ("E2", "B2", "D4+G4+B3"), ("A2", "E2", "C#4+G4+E4"),
            ("D2", "A2", "F4+A4+C4"), ("G2", "D2", "F4+B3+E4")]
    low = " ".join(f"{root} - - {fifth} {fifth} - - {root}" for root, fifth, _ in bars)
    chords = " ".join(f"{chord} . . {chord} . . {chord} ." for _, _, chord in bars)
    shaker = mix(*((i * step, knock(6000, i) * (0.5 if i % 2 else 0.25)) for i in range(64)))
    return looped(mix((0, echo(sequence(melody, step, bell), 0.375, 0.25)), (0, shaker),
                      (0, 0.9 * sequence(low, step, bass)),
                      (0, 0.22 * sequence(chords, step, lambda h, s: bell(h, s, 0.15)))), 64 * step)


def ambience() -> dict[str, Sound]:
    return {
        "lab": 0.12 * tone("triangle", 55, LOOP) + 0.3 * scattered(
            (250, 600), 2.2, 0.07, 46, 1) + 0.1 * tune("A2+E3+C4 F2+C3+A3", pad),
        "street": 0.5 * band(hiss(LOOP, 1), 700, 5000) + 0.8 * wind(200, 2) + 0.15 * scattered(
            (1200, 2600), 1.3, 0.02, 70, 2) +
        0.2 * tune("D4 . F4 A4 G#4 - - . G4 . F4 D4 E4 - - .", bell), "arcade": 0.25 * tune(
            " ".join(f"{a} {b} {c} {b} " * 4
                     for a, b, c in [("A3", "C4", "E4"), ("F3", "A3", "C4"), ("C4", "E4", "G4"),
                                     ("G3", "B3", "D4")]), chip) +
        0.8 * tune("A2 A2 A2 A2 F2 F2 F2 F2 C2 C2 C2 C2 G2 G2 G2 B2", bass) + 0.2 * scattered(
            (900, 2200), 0.3, 0.16, 12, 3),
        "crypt": wind(260, 4) + 0.14 * tune("D2+A2+F3 D2+Bb2+G3", pad) +
        0.3 * looped(echo(scattered(
            (900, 1500), 1.6, 0.05, 5, 4), 0.23, 0.45), LOOP), "garden": wind(700, 5) +
        0.2 * tune("G4 . . D5 . B4 . . E5 . . . D5 . A4 .", lambda h, s: bell(h, s, 0.6)) +
        0.06 * tune("G2+D3+B3 C3+G3+E4", pad), }


def effects() -> dict[str, Sound]:
    trill = mix(*((i / 22, bell(1180 + 240 * (i % 2), 0.02, 0.07)) for i in range(9)))
    whirl = np.concatenate([sweep(140, 1500, 0.9), sweep(1500, 110, 0.9)])
    whirl *= 1 + 0.12 * tone("sine", 13, 1.8)
    return {
        "ring": looped(mix((0, trill), (0.5, trill)), 2), "warp": echo(
            envelope(
                tone("triangle", whirl, 1.8) + band(hiss(1.8, 1), 300, 1500), 0.4, release=0.6),
            0.13, 0.4, 3), "get": sequence("E5 G5 C6", 0.07, lambda h, s: bell(h, s, 0.12)),
        "solved": sequence("C5 E5 G5 B5 - D6", 0.09,
                           bell), "click": knock(2400, 1), "step": knock(420, 2),
        "voice": envelope(band(tone("saw", sweep(300, 260, 0.06), 0.06), 250,
                               1400)), "dial": mix(*((i * 0.055, knock(1800, i)) for i in range(9)),
                                                   (0.55, 0.3 * bell(1180, 0.05, 0.1))),
        "clunk": mix((0, knock(900, 3)), (0.05, 0.3 * bass(70, 0.25)),
                     (0.05, knock(300, 4))), "coin": mix(*((t, bell(2600, 0.01, 0.06) * (1 - t))
                                                           for t in (0, 0.14, 0.24, 0.3))),
        "grind": envelope(
            band(hiss(0.9, 5), 70, 420) * (1.4 + tone("saw", 17, 0.9)), 0.1,
            release=0.2), "pour": scattered(
                (300, 700), 2, 0.07, 200, 6)[:len(times(0.8))] * np.linspace(1, 0, len(times(0.8))),
        "buzz": envelope(
            band(tone("saw", 100, 0.9), 200, 3000) * (tone("sine", sweep(6, 30, 0.9), 0.9) > -0.3),
            half_life=0.5, release=0.2),
        "ghost": echo(
            envelope(tone("sine",
                          sweep(330, 520, 1.2) * (1 + 0.03 * tone("sine", 6, 1.2)), 1.2), 0.4,
                     release=0.5), 0.2, 0.4, 3), }


def save(data: Path) -> None:
    quiet = {"step": 0.14, "voice": 0.16, "click": 0.3, "ring": 0.35}
    for name, samples in effects().items():
        sound.save(data / f"sounds/{name}.ogg", samples, quiet.get(name, 0.5))
    for name, samples in ambience().items():
        sound.save(data / f"sounds/{name}.ogg", samples, 0.28)
    sound.save(data / "sounds/exchange.ogg", hold_music(), 0.4)
