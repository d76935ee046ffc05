"""The noises of a works, from which both the effects and the music are made."""
import numpy as np

from art.kit.sound import RATE, Sound, band, envelope, hiss, mix, times, tone

Levelled = dict[str, tuple[Sound, float]]  # named sounds, with their decibels for `peak_for`
BAR_MODES = 1, 1.51, 2.32, 2.76, 3.93, 5.4, 6.8, 8.93  # out of tune, as a struck casting's are


def full(sound: Sound) -> Sound:
    return np.asarray(sound / abs(sound).max())


def driven(sound: Sound, gain: float) -> Sound:
    return np.tanh(full(sound) * gain)


def thump(start: float, end: float, half_life: float) -> Sound:
    """A drum whose pitch drops between two frequencies."""
    seconds = 7 * half_life
    hertz = end + (start - end) * 0.5**(times(seconds) * 3 / half_life)
    return envelope(tone("sine", hertz, seconds), 0.001, half_life)


def burst(low: float, high: float, half_life: float, attack: float = 0.001) -> Sound:
    noise = band(hiss(7 * half_life + attack, round(low + high)), low, high)
    return full(envelope(noise, attack, half_life, half_life))


def clang(hertz: float, half_life: float) -> Sound:
    rng = np.random.default_rng(round(hertz))
    modes = [(0, envelope(tone("sine", hertz * mode * rng.uniform(0.99, 1.01), 7 * half_life),
                          0.001, half_life / mode**0.6) * rng.uniform(0.5, 1) / mode**0.4)
             for mode in BAR_MODES if hertz * mode < 14000]
    return full(mix(*modes, (0, burst(hertz, 9000, 0.005))))


def clack(hertz: float) -> Sound:
    """A latch or a pawl."""
    return mix((0, 0.6 * clang(hertz, 0.014)), (0, 0.6 * burst(hertz, hertz * 5, 0.009)),
               (0, 0.4 * thump(hertz / 2, hertz / 5, 0.012)))


def debris(seconds: float, low: float, high: float, count: int) -> Sound:
    """Pieces that land, fewer and softer as time goes on."""
    rng = np.random.default_rng(count)
    return full(mix(*((when**1.5 * seconds, clang(rng.uniform(low, high), rng.uniform(0.015, 0.05))
                       * (1.1 - when)) for when in rng.random(count))))


def contour(seconds: float, *points: float) -> Sound:
    """Values joined by straight lines, evenly spread over that time."""
    return np.interp(times(seconds), np.linspace(0, seconds, len(points)), points)


def motor(seconds: float, *pitches: float, rattle: float = 30) -> Sound:
    hertz = contour(seconds, *pitches)
    whine = tone("saw", hertz, seconds) + 0.5 * tone("square", hertz * 1.51, seconds)
    rough = (whine + 0.6 * hiss(seconds, 1)) * (1 + 0.45 * tone("sine", rattle, seconds))
    return full(envelope(band(rough, 50, 7 * max(pitches)), 0.03, release=seconds / 3))


def voice(seconds: float, vowel: tuple[float, ...], *pitches: float, metal: float = 0) -> Sound:
    """A cry through those formants. A machine's is ring-modulated at `metal` hertz."""
    hertz = contour(seconds, *pitches) * (1 + 0.05 * full(band(hiss(seconds, 2), 0, 90)))
    throat = tone("saw", hertz, seconds) + 0.35 * hiss(seconds, 3)
    if metal:
        throat *= tone("sine", metal, seconds)
    cry = np.sum([full(band(band(throat, f * 0.9, f * 1.1), f * 0.9, f * 1.1)) * 0.6**i
                  for i, f in enumerate(vowel)], 0) + 0.5 * band(throat, 60, 300)
    return envelope(driven(cry, 3 if metal else 1.4), 0.015, release=seconds / 2)


def blast(size: float) -> Sound:
    """An explosion, of which 1 is a drum going up."""
    return driven(mix((0, 0.6 * thump(190, 48, 0.12 * size)), (0, 0.8 * burst(500, 7000, 0.04)),
                      (0, 1.2 * burst(140, 1600, 0.15 * size)),
                      (0.03, 0.7 * burst(50, 420, 0.24 * size))), 4)


def hall(sound: Sound, wet: float = 0.25, half_life: float = 0.09) -> Sound:
    """With the echo of a big iron shed."""
    response = burst(180, 3800, half_life, 0.02)
    count = len(sound) + len(response)
    size = 1 << count.bit_length()
    tail = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[:count]
    return mix((0, sound), (0, tail * wet / float(np.linalg.norm(response))))


def peak_for(sound: Sound, decibels: float) -> float:
    """The peak that gives its loudest fifth of a second that RMS level, if there is room.

    Ogg coding overshoots on noise by up to a quarter, so peaks stay well under 1.
    """
    window = RATE // 5
    energy = np.cumsum(np.pad(full(sound), window)**2)
    loudest = np.sqrt((energy[window:] - energy[:-window]).max() / window)
    return min(0.72, float(10**(decibels / 20) / loudest))
