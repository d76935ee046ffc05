"""Each sound comes with its peak level."""
from art.kit.sound import Sound, band, echo, envelope, hiss, sequence, sweep, tone

Sounds = dict[str, tuple[Sound, float]]


def bell(hertz: float, seconds: float) -> Sound:
    ring = seconds + 0.3
    return envelope(tone("sine", hertz, ring) + 0.3 * tone("sine", 3 * hertz, ring), half_life=0.09)


def chime() -> Sound:
    return sequence("E5 B5 E6", 0.06, bell)


def fanfare() -> Sound:
    return echo(sequence("C5 E5 G5 C6 - G5 C6+E6 - -", 0.11, bell), 0.16, 0.3, 2)


def garden_sounds() -> Sounds:
    squelch = envelope(tone("triangle", sweep(420, 70, 0.4), 0.4), half_life=0.15)
    return {"gem": (chime(), 0.6), "win": (fanfare(), 0.6), "ouch": (squelch, 0.7)}


def cottage_sounds() -> Sounds:
    step = envelope(band(hiss(0.08, 1), 90, 600), half_life=0.015)
    voice = envelope(tone("triangle", 330, 0.05), half_life=0.03)
    mew = envelope(band(tone("saw", sweep(900, 560, 0.45), 0.45), 700, 2600), half_life=0.16)
    return {"get": (chime(), 0.5), "win": (fanfare(), 0.6), "step": (step, 0.2),
            "voice": (voice, 0.15), "mew": (mew, 0.3)}
