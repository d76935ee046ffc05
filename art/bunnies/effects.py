"""Sound effects: soft, round and rubbery, and in the key of C."""
import numpy as np

from art.kit.sound import Sound, band, echo, envelope, hiss, mix, sequence, sweep, times, tone

from .music import bell, flute, marimba, pluck


def slide(start: float, end: float, seconds: float, half_life: float, shape: str = "sine") -> Sound:
    return envelope(tone(shape, sweep(start, end, seconds), seconds), 0.003, half_life)


def rush(low: float, high: float, seconds: float, attack: float, half_life: float) -> Sound:
    return envelope(band(hiss(seconds, 1), low, high), attack, half_life, seconds / 4)


def sounds() -> dict[str, Sound]:
    spring = sweep(260, 620, 0.2) * (1 + 0.09 * np.sin(2 * np.pi * 34 * times(0.2)))
    hollow = mix(*((0, slide(hertz * 1.15, hertz, 0.25, 0.03) / (i + 1))
                   for i, hertz in enumerate((170, 410, 690, 1130))))
    rumble = 1.4 + np.sin(2 * np.pi * 19 * times(0.55))
    fanfare = "G4 C5 E5 G5 - E5 G5 - A5 - B5 - C6 - - - - -"
    cadence = "C3 . . C4+E4+G4 . . . . F4+A4+C5 . G4+B4+D5 . C3+E4+G4+C5 - - -"
    return {
        "hop": envelope(tone("triangle", spring, 0.2), 0.006, 0.06),
        "throw": mix((0, slide(330, 110, 0.14, 0.035)),
                     (0, 1.3 * rush(500, 2600, 0.24, 0.05, 0.05))),
        "bounce": mix((0, hollow), (0, 0.4 * rush(900, 3000, 0.03, 0.001, 0.006))),
        "hit": mix((0, slide(380, 1500, 0.07, 0.03)), (0, rush(1200, 6000, 0.05, 0.001, 0.01)),
                   (0.05, 0.45 * sequence("G5 C6", 0.06, bell))),
        "pop": mix((0, slide(900, 2200, 0.04, 0.012)),
                   (0, 0.5 * rush(2500, 8000, 0.03, 0.001, 0.005))),
        "birth": mix((0, slide(900, 1700, 0.09, 0.08)), (0.11, slide(1200, 2100, 0.12, 0.06)),
                     (0.2, 0.6 * sequence("E6 C6 G6", 0.07, bell))),
        "door": mix((0, rush(70, 420, 0.55, 0.06, 1) * rumble),
                    (0.46, 0.35 * slide(150, 80, 0.14, 0.03))),
        "alarm": sequence("A5 F5 A5 F5", 0.11, flute),
        "glide": rush(300, 1500, 0.7, 0.35, 0.25),
        "move": marimba(784, 0.05),
        "choose": sequence("C5 G5 C6", 0.055, marimba),
        "win": echo(mix((0, sequence(fanfare, 0.11, flute)),
                        (0, 0.6 * sequence(cadence, 0.11, pluck)),
                        (1.32, 0.4 * sequence("C6 E6 G6 C7", 0.07, bell))), 0.17, 0.2, 3),
        "lose": mix((0, sequence("G4 - F#4 - F4 - E4 - - - - -", 0.17, flute)),
                    (0, 0.8 * sequence("Eb3 . D3 . Db3 . C3+G3 - - -", 0.17, pluck))),
    }
