"""Four tunes that loop, each a melody over chords that a small band plays in its own pattern."""
from dataclasses import dataclass

import numpy as np

from art.kit.sound import (Instrument, Sound, band, echo, envelope, hiss, looped, mix, sequence,
                           sweep, times, tone)


def partials(hertz: float, seconds: float, *parts: tuple[float, float, float]) -> Sound:
    """A struck note. Each part is a multiple of the pitch, a loudness and a half-life."""
    return mix(*((0, loud * envelope(tone("sine", hertz * ratio, seconds), 0.003, life, 0.06))
                 for ratio, loud, life in parts))


def marimba(hertz: float, seconds: float) -> Sound:
    return partials(hertz, seconds + 0.25, (1, 1, 0.13), (4, 0.3, 0.03), (2, 0.12, 0.08))


def bell(hertz: float, seconds: float) -> Sound:
    return partials(hertz, seconds + 0.6, (1, 1, 0.2), (2, 0.25, 0.14), (3, 0.1, 0.08),
                    (5.4, 0.06, 0.03))


def pluck(hertz: float, seconds: float) -> Sound:
    return partials(hertz, seconds + 0.08, *((n, 0.8 / n**1.3, 0.24 / n**0.8) for n in range(1, 8)))


def flute(hertz: float, seconds: float) -> Sound:
    t = times(seconds + 0.03)
    pitches = hertz * (1 + 0.007 * np.minimum(t * 3, 1) * np.sin(2 * np.pi * 5.5 * t) -
                       0.02 * 0.5**(t / 0.012))
    note = mix(*((0, loud * tone("sine", pitches * n, seconds + 0.03))
                 for n, loud in ((1, 0.8), (2, 0.14), (3, 0.12))))
    return envelope(note, 0.02, 0.9, 0.07)


# The bass's root and fifth, then three notes for the hands.
CHORDS = {name: notes.split() for name, notes in {
    "C": "C3 G2 E4 G4 C5", "F": "F2 C3 F4 A4 C5", "G": "G2 D3 D4 G4 B4", "Am": "A2 E3 E4 A4 C5",
    "Dm": "D3 A2 D4 F4 A4", "Em": "E3 B2 E4 G4 B4", "E": "E3 B2 E4 G#4 B4", "D": "D3 A2 D4 F#4 A4",
}.items()}
DRUMS = {
    "k": envelope(tone("sine", sweep(150, 48, 0.14), 0.14), 0.002, 0.045),
    "s": 0.7 * envelope(band(hiss(0.12, 1), 1200, 5000), 0.002, 0.025),
    "h": 0.25 * envelope(band(hiss(0.06, 2), 5000, 9000), 0.008, 0.014),
    "w": 0.35 * partials(880, 0.08, (1, 1, 0.012), (2.3, 0.4, 0.008)),
}


@dataclass(frozen=True)
class Tune:
    """A bar is eight steps. Each lead plays one half of the melody."""
    step: float  # seconds
    leads: tuple[Instrument, Instrument]
    melody: str
    chords: str  # one a bar
    bass: str  # a bar, with {0} to {4} for the notes of its chord
    hands: str
    drums: str

    def backing(self, pattern: str, instrument: Instrument) -> Sound:
        bars = [pattern.format(*CHORDS[chord]) for chord in self.chords.split()]
        return sequence(" ".join(bars), self.step, instrument)

    def play(self) -> Sound:
        words = self.melody.replace("|", " ").split()
        count, half = len(words), len(words) // 2
        assert count == 8 * len(self.chords.split())
        lead = mix((0, sequence(" ".join(words[:half]), self.step, self.leads[0])),
                   (half * self.step, sequence(" ".join(words[half:]), self.step, self.leads[1])))
        beats = [(i * self.step, 0.55 * DRUMS[hit])
                 for i, hit in enumerate(self.drums * (count // 8)) if hit in DRUMS]
        return looped(
            mix((0, 0.62 * echo(lead, 3 * self.step, 0.2, 3)),
                (0, 0.7 * self.backing(self.bass, pluck)),
                (0, 0.2 * echo(self.backing(self.hands, pluck), 0.083, 0.25, 3)), *beats),
            count * self.step)


STRUM = "{2}+{3}+{4}"
TUNES = {
    "title": Tune(
        0.27, (bell, flute), """
        E5 - G5 - C6 - B5 A5 | G5 - - E5 G5 - - . | A5 - F5 A5 C6 - A5 F5 | G5 - - - D5 - - . |
        E5 - G5 - C6 - B5 C6 | A5 - - E5 C5 - D5 E5 | F5 - A5 - D5 - B4 D5 | C5 - - - - - . .""",
        "C Em F G C Am G C", "{0} - - - {1} - - -", "{2} {3} {4} {3} {2} {3} {4} {3}", "..h...h."),
    "meadow": Tune(
        0.205, (marimba, flute), """
        E5 . G5 . C6 . G5 E5 | F5 A5 . F5 A5 . C6 . | G5 . E5 C5 E5 . G5 E5 | D5 . G4 . B4 C5 D5 . |
        E5 . G5 . C6 . G5 E5 | F5 A5 . C6 D6 . C6 A5 | G5 . B5 . D6 B5 G5 D5 | C5 . E5 . C5 . . . |
        A5 - - G5 F5 - A5 - | G5 - E5 - C5 - D5 E5 | F5 - - E5 D5 - F5 - | E5 - C5 - A4 - C5 E5 |
        A5 - - B5 C6 - A5 - | G5 - C6 - E5 - G5 - | F#5 - A5 - D5 - E5 F#5 | G5 - F5 - D5 - B4 .""",
        "C F C G C F G C F C Dm Am F C D G", "{0} - . . {1} - . {1}",
        f". . {STRUM} . . {STRUM} {STRUM} .", "k.shk.sh"),
    "barn": Tune(
        0.22, (pluck, marimba), """
        A4 . C5 . E5 . D#5 E5 | . . C5 . A4 . . E4 | F4 . A4 . D5 . C#5 D5 | . . B4 . G#4 . E4 . |
        A4 . C5 . E5 . G#5 A5 | . . F5 . C5 . A4 C5 | B4 . E5 D#5 E5 . G#4 B4 | A4 . E4 . A4 . . . |
        D5 F5 A5 . A5 G#5 A5 . | C5 E5 A5 . A5 G#5 A5 . | B4 E5 G#5 . B5 . G#5 E5 |
        A5 . E5 . C5 D5 E5 . | F5 A5 C6 . C6 B5 A5 . | E5 A5 C6 . B5 A5 E5 . |
        F5 . D5 . A5 . F5 D5 | E5 . D5 . C5 . B4 .""",
        "Am Am Dm E Am F E Am Dm Am E Am F Am Dm E", "{0} . {1} . {0} . {1} .",
        f". {STRUM} . . . {STRUM} . .", "k.whk.ww"),
    "islands": Tune(
        0.19, (bell, flute), """
        A5 - - C6 - - E6 - | D6 - - B5 - - G5 - | B5 - - G5 - - E5 G5 | A5 - - - - - E5 G5 |
        A5 - - C6 - - F6 - | D6 - - B5 - - G5 B5 | C6 - - G5 - - E6 D6 | C6 - - - - - . . |
        F5 - - E5 D5 - A5 - | G5 - - - E5 - B4 - | C5 - F5 - A5 - C6 - | B5 - - - G5 - - . |
        A5 - - G5 F5 - C6 - | B5 - - G#5 E5 - B5 - | C6 - B5 - A5 - E5 - | D5 - G5 - B5 - G5 -""",
        "F G Em Am F G C C Dm Em F G F E Am G", "{0} - - {0} - - {1} -",
        "{2} {3} {4} {2} {3} {4} {3} {4}", "khhksh.h"),
}


def tunes() -> dict[str, Sound]:
    return {name: tune.play() for name, tune in TUNES.items()}
