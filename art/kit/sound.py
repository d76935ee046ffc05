"""Mono sound from oscillators, noise, envelopes and filters, with a small note sequencer."""
import subprocess
import wave
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 44100
Sound = NDArray[np.float64]
Instrument = Callable[[float, float], Sound]  # from hertz and seconds

WAVES: dict[str, Callable[[Sound], Sound]] = {
    "sine": lambda turn: np.sin(2 * np.pi * turn),
    "triangle": lambda turn: 4 * np.abs((turn + 0.75) % 1 - 0.5) - 1,
    "saw": lambda turn: 2 * ((turn + 0.5) % 1) - 1,
    "square": lambda turn: np.where(turn % 1 < 0.5, 1.0, -1.0),
}


def times(seconds: float) -> Sound:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def tone(shape: str, hertz: float | Sound, seconds: float) -> Sound:
    """One of WAVES, at one pitch or at a pitch for each sample."""
    return WAVES[shape](np.cumsum(np.ones_like(times(seconds)) * hertz) / RATE)


def sweep(start: float, end: float, seconds: float) -> Sound:
    """Pitches for `tone` that slide evenly to the ear."""
    return start * (end / start)**(times(seconds) / seconds)


def hiss(seconds: float, seed: int) -> Sound:
    return np.random.default_rng(seed).uniform(-1, 1, len(times(seconds)))


def envelope(sound: Sound, attack: float = 0.005, half_life: float = np.inf,
             release: float = 0.02) -> Sound:
    """Fades in, dies away and fades out; all three are in seconds, above 0."""
    t = times(len(sound) / RATE)
    fades = np.minimum(t / attack, 1) * np.minimum(t[::-1] / release, 1)
    return sound * fades * 0.5**(t / half_life)


def band(sound: Sound, low: float = 0, high: float = np.inf) -> Sound:
    """Keeps what lies between two frequencies. It wraps round, so a loop stays seamless."""
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE) + 1e-6
    gain = ((1 + (low / hertz)**4) * (1 + (hertz / high)**4))**-0.5
    return np.fft.irfft(np.fft.rfft(sound) * gain, len(sound))


def mix(*parts: tuple[float, Sound]) -> Sound:
    """Sums sounds, each from its starting time in seconds."""
    total = np.zeros(max(round(start * RATE) + len(sound) for start, sound in parts))
    for start, sound in parts:
        total[round(start * RATE):][:len(sound)] += sound
    return total


def echo(sound: Sound, delay: float, feedback: float, repeats: int = 5) -> Sound:
    return mix(*((i * delay, sound * feedback**i) for i in range(repeats + 1)))


def looped(sound: Sound, seconds: float) -> Sound:
    """Exactly that long, with what rings on past the end added to the start."""
    count = round(seconds * RATE)
    return np.pad(sound, (0, -len(sound) % count)).reshape(-1, count).sum(0)


def pitch(note: str) -> float:
    """The frequency of a note such as A4, C#5 or Bb2."""
    semitone = "C D EF G A B".index(note[0]) + note.count("#") - note.count("b")
    return 440 * 2**(int(note[-1]) - 4 + (semitone - 9) / 12)


def sequence(score: str, step: float, instrument: Instrument) -> Sound:
    """Plays words of `step` seconds each: a note, a chord (C4+E4), - to hold or . to rest."""
    words = score.split()
    parts = [(0.0, np.zeros_like(times(len(words) * step)))]
    for i, word in enumerate(words):
        if word not in ("-", "."):
            end = next((j for j in range(i + 1, len(words)) if words[j] != "-"), len(words))
            parts += [(i * step, instrument(pitch(n), (end - i) * step)) for n in word.split("+")]
    return mix(*parts)


def save(path: Path, sound: Sound, peak: float = 0.8, quality: int = 3, rate: int = RATE) -> None:
    """Writes a .wav or .ogg file whose loudest sample is `peak`. Ogg `quality` is -1 to 10.

    A lower `rate` of samples a second makes a smaller file, in which a loop stays seamless.
    """
    if rate != RATE:
        sound = np.fft.irfft(np.fft.rfft(sound), len(sound) * rate // RATE)
    data = BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, rate, len(sound), "NONE", ""))
        file.writeframes((sound * (32767 * peak / (abs(sound).max() or 1))).astype("<i2").tobytes())
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".ogg":  # a fixed serial number makes the same file each time
        subprocess.run(["oggenc", "-Q", "-q", str(quality), "--serial=1", "-o", str(path), "-"],
                       input=data.getvalue(), check=True)
    else:
        path.write_bytes(data.getvalue())
