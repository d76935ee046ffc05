"""Four loops and an ending, on one theme. Drum patterns are in sixteenths."""
from functools import cache

import numpy as np

from art.kit.sound import (Instrument, Sound, band, echo, envelope, hiss, looped, mix, pitch,
                           sequence,
                           times, tone)

from .synth import Levelled, burst, clang, driven, full, hall, thump

# Eight bars, in eighths.
THEME = """D4 - - - A4 - G4 A4   F4 - - - E4 - D4 -   G4 - - - Bb4 - A4 G4   A4 - - - - - . .
           D5 - - - A4 - G4 A4   Bb4 - - - A4 - F4 -   G4 - F4 - E4 - C#4 -   D4 - - - - - . ."""
CHORDS = "D3+F3+A3 Bb2+F3+D4 G2+D3+Bb3 A2+E3+A3 D3+F3+A3 Bb2+F3+D4 A2+E3+G3 D3+F3+A3"
ROOTS = "D2 Bb1 G1 A1 D2 Bb1 A1 D2"


@cache
def bass(hertz: float, seconds: float) -> Sound:
    wave = tone("saw", hertz, seconds) + 0.6 * tone("square", hertz * 1.006, seconds)
    bite = envelope(band(wave, 200, 2200), 0.002, 0.05)
    return envelope(driven(band(wave, 70, 420) + 1.5 * bite, 2), 0.003, 0.5)


@cache
def guitar(hertz: float, seconds: float) -> Sound:
    """A power chord, which is muted if it is short."""
    strings = np.sum([tone("saw", hertz * ratio, seconds) for ratio in (1, 1.007, 1.498, 2.01)], 0)
    muted = seconds < 0.15
    picked = envelope(band(strings, 80, 900 if muted else 2500), 0.002, 0.03 if muted else 0.4)
    return envelope(band(driven(picked, 12), 110, 2000 if muted else 3400), 0.003)


@cache
def pad(hertz: float, seconds: float) -> Sound:
    seconds += 0.7
    saws = np.sum([tone("saw", hertz * ratio, seconds) for ratio in (0.995, 1, 1.006)], 0)
    return envelope(band(saws, 90, 850), 0.6, release=0.9)


@cache
def lead(hertz: float, seconds: float) -> Sound:
    t = times(seconds)
    wobble = hertz * (1 + 0.008 * np.sin(34 * t) * np.minimum(2 * t, 1))
    wave = tone("saw", wobble, seconds) + 0.7 * tone("square", wobble * 0.502, seconds)
    return envelope(band(wave, 200, 2400), 0.015, 1.2, 0.05)


@cache
def bell(hertz: float, seconds: float) -> Sound:
    t = times(seconds + 1)
    turn = 2 * np.pi * hertz * t
    return envelope(np.sin(turn + 1.6 * np.sin(3.5 * turn) * 0.5**(t / 0.16)), 0.002, 0.35, 0.3)


@cache
def pluck(hertz: float, seconds: float) -> Sound:
    return envelope(band(tone("square", hertz, seconds), 250, 2600), 0.002, 0.04)


@cache
def kit() -> dict[str, Sound]:
    """Kick, snare, hat, steam, anvil, pipe, tom and crash."""
    snare = mix((0, burst(900, 7500, 0.04)), (0, 0.7 * thump(330, 175, 0.03)),
                (0, 0.3 * clang(410, 0.04)))
    return {"k": 0.7 * driven(mix((0, thump(240, 54, 0.04)), (0, 0.25 * burst(1200, 5000, 0.004))),
                              2),
            "s": 0.7 * hall(driven(snare, 2), 0.4), "h": 0.17 * burst(5500, 10000, 0.012),
            "v": 0.2 * burst(2500, 8000, 0.08, 0.1), "a": 0.36 * hall(clang(pitch("D5"), 0.1), 0.6),
            "p": 0.36 * hall(clang(pitch("A3"), 0.06), 0.5),
            "t": 0.7 * hall(thump(190, 92, 0.06), 0.5),
            "c": 0.33 * mix((0, burst(2500, 10000, 0.26)), (0, clang(pitch("D3"), 0.3)))}


class Track:
    def __init__(self, tempo: float, bars: int) -> None:
        self.bar, self.bars = 240 / tempo, bars
        self.parts: list[tuple[float, Sound]] = []

    def add(self, sound: Sound, starts: range | list[int], gain: float) -> None:
        self.parts += [(start * self.bar, sound * gain) for start in starts]

    def drums(self, starts: range | list[int], *patterns: str, gain: float = 1) -> None:
        for pattern in patterns:
            hits = [(i * self.bar / 16, kit()[hit]) for i, hit in enumerate(pattern) if hit != "."]
            self.add(mix(*hits), starts, gain)

    def play(self, starts: range | list[int], instrument: Instrument, score: str, steps: int,
             gain: float, distant: bool = False) -> None:
        """`steps` words of the score make a bar."""
        sound = full(sequence(score, self.bar / steps, instrument))
        self.add(hall(echo(sound, self.bar * 3 / 16, 0.33, 3), 0.5, 0.2) if distant else sound,
                 starts, gain)

    def loop(self) -> Sound:
        seconds = self.bar * self.bars
        air = band(hiss(seconds, 1), 60, 400) * 0.1
        return band(driven(looped(mix(*self.parts), seconds) + air, 1.5), 38, 10500)


def following(figure: str) -> str:
    """A bar's figure on each root of the theme: r is the root, and o its octave."""
    return " ".join({"r": root, "o": root[:-1] + str(int(root[-1]) + 1)}.get(step, step)
                    for root in ROOTS.split() for step in figure)


def title() -> Sound:
    t = Track(76, 8)
    t.play([0], pad, CHORDS, 1, 0.45)
    t.play([0], bell, THEME, 8, 0.42, distant=True)
    t.play([0], bass, following("r--r--r."), 8, 0.3)
    t.play([4], guitar, "D2 Bb1 A1 D2", 1, 0.16, distant=True)
    t.drums(range(8), "k.....k.a.....v.", gain=0.7)
    t.drums(range(4, 8), "..h.p.h...ht..h.", gain=0.7)
    return t.loop()


def yard() -> Sound:
    t = Track(100, 16)
    t.play(range(0, 8, 2), bass, "D2 - . D2 . . D2 . F2 - D2 . . C2 - . "
                                 "D2 - . D2 . . D2 . G#2 - G2 . F2 - C2 .", 16, 0.42)
    t.play([8], bass, following("r-.r..r.o-r..r-."), 16, 0.42)
    t.play([0], pad, "D3+A3 - D3+G#3 - D3+A3 - Eb3+Bb3 -", 1, 0.24)
    t.play([8], pad, CHORDS, 1, 0.3)
    t.play([4, 6], pluck, "D4 . A4 . . D5 . A4 . . F4 . G#4 . . .", 16, 0.2, distant=True)
    t.play([8], bell, THEME, 8, 0.36, distant=True)
    t.drums(range(16), "k..k..v.k.k.....", "..h...h...h..hh.", gain=0.8)
    t.drums(range(4), "....p.......a...")
    t.drums(range(4, 16), "....s..p....s...", gain=0.8)
    t.drums([7, 15], "..........t.t.tt", gain=0.7)
    t.drums([0, 8], "c")
    return t.loop()


def casting_hall() -> Sound:
    t = Track(122, 20)
    riff = "D2 D2 . D2 F2 - D2 . D2 D2 . G2 - F2 D2 . D2 D2 . D2 F2 - D2 . G#2 - - G2 - - F2 -"
    t.play(range(0, 12, 2), bass, riff, 16, 0.36)
    t.play(range(4, 12, 2), guitar, riff, 16, 0.36)
    t.play([12], bass, following("rrorrror" * 2), 16, 0.36)
    t.play([12], guitar, following("r--r--r-"), 8, 0.24)
    t.play([12], lead, THEME, 8, 0.3, distant=True)
    t.play([0, 1, 2, 3, 8, 9, 10, 11], pluck, "D5 A4 F4 D4 " * 3 + "D5 G#4 F4 D4", 16, 0.17, True)
    t.play([0, 8], pad, "D3+A3 - D3+F3+G#3 -", 1, 0.22)
    t.drums(range(20), "k...k...k...k...", "..h..hv...h..hh.", gain=0.8)
    t.drums(range(0, 12, 2), "...p..a....p..p....p..a...p.a...", gain=0.9)
    t.drums(range(4, 20), "....s.......s...", gain=0.9)
    t.drums([3, 11, 19], "........t.tts.ss", gain=0.7)
    t.drums([0, 4, 12, 16], "c")
    return t.loop()


def core() -> Sound:
    t = Track(150, 24)
    riff = ("D2 . D2 D2 Eb2 - D2 D2 D2 . D2 D2 G#2 - G2 - "
            "D2 . D2 D2 Eb2 - D2 D2 F2 - - Eb2 - - C2 -")
    for instrument, gain in (bass, 0.32), (guitar, 0.42):
        t.play(range(0, 8, 2), instrument, riff, 16, gain)
        t.play([8], instrument, following("r.rrr.rrr.rro-r-"), 16, gain * 0.85)
        t.play([16], instrument, "D2 - - Eb2 D2 - - G#1 D2 - - Eb2 F2 - G#2 -", 4, gain)
        t.play([20, 22], instrument, riff, 16, gain)
    t.play([8], lead, THEME, 8, 0.36, distant=True)
    t.play([4, 6, 20, 22], lead, "D5 - Eb5 - D5 - G#4 -", 4, 0.17, distant=True)
    t.play(range(16, 24), pluck, "D4 G#4 D5 Eb5 " * 4, 16, 0.17, distant=True)
    t.play([8], pad, CHORDS, 1, 0.22)
    t.drums([*range(16), *range(20, 24)], "k.kks..kk.k.s..k", "h.h.h.h.h.h.a.h.", gain=0.8)
    t.drums(range(16, 20), "k..p..k.s..p.v..", "a.......a.......")
    t.drums([7, 15, 19, 23], "........sstts.tt", gain=0.7)
    t.drums(range(0, 24, 4), "c")
    return t.loop()


def ending() -> Sound:
    """The theme in the major, with the machines stopped."""
    t = Track(84, 7)
    t.play([0], pad, "D3+F#3+A3 B2+F#3+D4 G2+D3+B3 A2+E3+C#4 D2+D3+F#3+A3 -", 1, 0.5)
    t.play([0], bell, "D4 - - - A4 - G4 A4 F#4 - - - E4 - D4 - G4 - - - B4 - A4 G4 "
                      "A4 - - - C#5 - E5 - D5+F#5+A4 - - - - -", 8, 0.5, distant=True)
    t.play([0], bass, "D2 B1 G1 A1 D2", 1, 0.2)
    t.drums([0, 4], "c", gain=0.5)
    return envelope(band(mix(*t.parts), 38, 10500), release=1.5)


def music() -> Levelled:
    return {"music_title": (title(), -17), "music_yard": (yard(), -18),
            "music_hall": (casting_hall(), -18), "music_core": (core(), -17),
            "music_ending": (ending(), -17)}
