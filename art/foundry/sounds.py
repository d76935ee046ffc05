"""The sound effects, each with its level in decibels."""
import numpy as np

from art.kit.sound import (RATE, Sound, band, echo, envelope, hiss, looped, mix, sequence, sweep,
                           times, tone)

from .synth import (Levelled, blast, burst, clack, clang, contour, debris, driven, full, hall,
                    motor, thump, voice)

AH, OH, UH = (720, 1150, 2500), (420, 760, 2300), (580, 1050, 2400)


def chime(notes: str, step: float) -> Sound:
    def bell(hertz: float, _: float) -> Sound:
        ring = tone("sine", hertz, 0.7) + 0.4 * tone("triangle", hertz * 2.005, 0.7)
        return mix((0, envelope(ring, 0.002, 0.1)), (0, 0.25 * clang(hertz * 2, 0.04)))
    return full(sequence(notes, step, bell))


def crackle(seconds: float) -> Sound:
    """An electric arc."""
    gate = band(hiss(seconds, 4), 0, 70) > -0.01
    arc = (tone("saw", 120, seconds) + hiss(seconds, 5)) * gate
    return envelope(full(band(arc, 500, 7000)), 0.002, seconds / 3)


def bubbles(seconds: float, count: int) -> Sound:
    rng = np.random.default_rng(count)
    pops = []
    for when, hertz, gain in rng.uniform((0, 70, 0.3), (seconds, 260, 1), (count, 3)):
        rising = tone("sine", sweep(hertz, hertz * 2.6, 0.16), 0.16)
        pops.append((when, gain * envelope(rising, 0.01, 0.035)))
    return full(mix(*pops))


def slam(hertz: float) -> Sound:
    return driven(mix((0, 0.5 * thump(170, 60, 0.05)), (0, 0.8 * clang(hertz, 0.1)),
                      (0, 0.4 * clang(hertz * 3.3, 0.06)), (0, burst(200, 2400, 0.035))), 2.2)


def weapons() -> Levelled:
    rivet = mix((0, thump(380, 75, 0.03)), (0, burst(700, 7000, 0.014)),
                (0.004, 0.45 * clang(640, 0.03)), (0.04, 0.14 * burst(3500, 10000, 0.035, 0.01)))
    scatter = mix((0, 0.8 * thump(260, 58, 0.06)), (0, 1.2 * burst(400, 8000, 0.03)),
                  (0.008, 1.3 * burst(140, 2000, 0.08)))
    launch = mix((0, 0.8 * thump(260, 56, 0.08)), (0, 1.2 * burst(200, 1400, 0.07)),
                 (0, 0.4 * clang(130, 0.09)), (0.04, 0.3 * burst(900, 4500, 0.13, 0.06)))
    whine = envelope(tone("sine", sweep(3600, 1500, 0.28), 0.28), 0.01, 0.06)
    return {
        "rivet_gun": (hall(driven(rivet, 3), 0.2, 0.06), -15),
        "scatter_gun": (hall(mix((0, driven(scatter, 4.5)), (0.36, 0.35 * clack(620)),
                                 (0.38, 0.1 * burst(900, 4000, 0.04, 0.03)),
                                 (0.54, 0.5 * clack(880)))), -9),
        "slag_gun": (hall(mix((0, driven(launch, 3.5)), (0.2, 0.15 * bubbles(0.3, 6)),
                              (0.55, 0.3 * clack(420)))), -10),
        "empty": (mix((0, clack(1300)), (0.03, 0.15 * burst(3000, 8000, 0.02))), -28),
        "weapon_switch": (mix((0, 0.6 * clack(520)), (0.02, 0.2 * burst(700, 3500, 0.04, 0.05)),
                              (0.16, clack(760))), -26),
        "ricochet": (mix((0, burst(1200, 7000, 0.012)), (0.01, 0.3 * whine)), -28),
        "hit_metal": (mix((0, clang(820, 0.035)), (0, 0.7 * thump(320, 140, 0.02))), -22),
        "explosion": (hall(mix((0, blast(1)), (0.3, 0.16 * debris(0.9, 400, 2200, 14))), 0.35), -9),
        "glass": (hall(mix((0, burst(2000, 11000, 0.035)), (0, 0.6 * thump(700, 260, 0.012)),
                           (0.01, 0.7 * debris(0.6, 2400, 6200, 26)), (0, 0.3 * crackle(0.2)))),
                  -21)}


def machines() -> Levelled:
    whistle = envelope(np.sum([tone("triangle", contour(1.3, 0.85, *[1] * 6, 0.92) * f, 1.3)
                               for f in (294, 349, 415)], 0) / 3
                       + 0.4 * band(hiss(1.3, 1), 1500, 5000), 0.08, release=0.3)
    beeps = sequence("A5 E6 A5 F6 -", 0.065, lambda f,
                     s: envelope(band(tone("square", f, s), 0, 4000)))
    zap = envelope(tone("saw", sweep(2200, 180, 0.3), 0.3), 0.002, 0.08)
    cries = {
        "cutter_alert": (mix((0, motor(0.5, 260, 900, 1150, rattle=55)),
                             *((i * 0.05, 0.5 * clack(1500 + 90 * i)) for i in range(5))), -19),
        "cutter_attack": (mix((0, 0.6 * motor(0.55, 700, 1300, 1400, 800, 900, rattle=90)),
                              (0.25, burst(2500, 8000, 0.06)), (0.25, 0.5 * clang(1700, 0.06))),
                          -17),
        "cutter_pain": (mix((0, motor(0.17, 1700, 900)), (0, clang(1250, 0.03))), -20),
        "cutter_die": (mix((0, 0.8 * blast(0.3)), (0, 0.5 * motor(0.7, 1300, 400, 90)),
                           (0.15, 0.4 * debris(0.5, 900, 2800, 9))), -15),
        "riveter_alert": (mix((0, voice(0.16, UH, 150, 170, metal=70)),
                              (0.19, voice(0.36, AH, 190, 200, 130, metal=70)),
                              (0.5, 0.6 * clack(700))), -17),
        "riveter_attack": (driven(mix((0, thump(460, 110, 0.025)), (0, burst(900, 5000, 0.02)),
                                      (0, 0.6 * clang(430, 0.05))), 2.5), -17),
        "riveter_pain": (mix((0, voice(0.22, AH, 260, 170, metal=95)), (0, 0.7 * clang(560, 0.04))),
                         -19),
        "riveter_die": (mix((0, 0.8 * blast(0.45)),
                            (0, 0.6 * voice(0.9, OH, 230, 120, 35, metal=60)),
                            (0.42, 0.6 * slam(240)), (0.45, 0.4 * debris(0.5, 500, 1800, 10))),
                        -13),
        "welder_alert": (mix((0, 0.6 * beeps), (0.1, 0.5 * motor(0.5, 190, 340, rattle=70))), -20),
        "welder_attack": (mix((0, crackle(0.45)), (0, 0.5 * zap)), -18),
        "welder_pain": (mix((0, 0.6 * crackle(0.2)),
                            (0, 0.6 * motor(0.22, 1100, 1600, 700, rattle=24))), -20),
        "welder_die": (mix((0, 0.7 * blast(0.35)), (0, 0.6 * crackle(0.6)),
                           (0, 0.4 * motor(0.7, 900, 500, 120, rattle=16)),
                           (0.45, 0.5 * debris(0.4, 900, 4200, 12))), -14),
        "ladler_alert": (mix((0, voice(1, OH, 58, 84, 80, 52, metal=31)),
                             (0, 0.5 * clang(110, 0.16))), -15),
        "ladler_attack": (mix((0, 0.5 * motor(0.35, 70, 190)), (0.22, burst(200, 1300, 0.09, 0.1)),
                              (0.3, 0.6 * bubbles(0.25, 7)), (0.3, 0.6 * thump(130, 60, 0.06))),
                          -16),
        "ladler_pain": (mix((0, voice(0.36, OH, 105, 66, metal=37)), (0, 0.8 * clang(170, 0.08))),
                        -17),
        "ladler_die": (mix((0, blast(0.7)), (0.1, 0.6 * voice(1.2, OH, 95, 60, 24, metal=27)),
                           (0.5, slam(105)), (0.6, 0.3 * bubbles(0.8, 12)),
                           (0.6, 0.2 * burst(2000, 7000, 0.17, 0.1))), -11),
        "foreman_alert": (mix((0, 0.8 * whistle),
                              (0.8, voice(1.5, AH, 44, 68, 72, 60, 38, metal=23)),
                              (0.8, 0.6 * burst(50, 500, 0.25, 0.2))), -11),
        "foreman_attack": (mix((0, blast(0.55)), (0, 0.5 * clang(92, 0.13)),
                               (0.05, 0.4 * burst(400, 2600, 0.14, 0.08))), -11),
        "foreman_pain": (mix((0, voice(0.5, AH, 84, 50, metal=29)), (0, 0.8 * clang(120, 0.11)),
                             (0.1, 0.3 * burst(2500, 8000, 0.08, 0.03))), -15),
        "foreman_die": (mix((0, 0.7 * blast(0.7)),
                            (0.1, 0.6 * voice(2, AH, 90, 70, 44, 18, metal=21)),
                            (0.4, 0.6 * blast(0.5)), (0.5, 0.35 * whistle), (0.95, blast(1.7)),
                            (1.4, 0.3 * debris(1.6, 150, 1300, 24))), -9),
        "foreman_step": (mix((0, slam(78)), (0.1, 0.12 * burst(2200, 7000, 0.06, 0.04))), -15)}
    return {name: (hall(sound), level) for name, (sound, level) in cries.items()}


def building() -> Levelled:
    buzz = envelope(band(tone("square", 110, 0.14) + tone("saw", 117, 0.14), 150, 1800))
    grind = band(hiss(1.4, 7), 50, 700) * (1 + 0.6 * tone("saw", 13, 1.4))
    noises = {
        "door_open": (mix((0, clack(330)), (0.02, 0.35 * burst(2000, 7000, 0.07, 0.02)),
                          (0.06, 0.5 * motor(0.7, 70, 120, 128, 118))), -21),
        "door_close": (mix((0, 0.35 * motor(0.55, 120, 112, 76)), (0.45, slam(150))), -18),
        "lift_stop": (mix((0, slam(190)), (0.08, 0.25 * burst(1800, 6000, 0.08, 0.03))), -20),
        "locked": (mix((0, clack(380)), (0.06, 0.4 * buzz), (0.25, 0.4 * buzz)), -20),
        "push_wall": (mix((0, clack(220)), (0.05, envelope(full(grind), 0.1, release=0.3)),
                          (1.3, 0.6 * slam(90))), -18),
        "switch": (mix((0, 0.6 * clack(700)), (0.09, slam(310)), (0.1, 0.3 * crackle(0.18))), -18),
        "secret": (echo(chime("D5 A5 G#5 E6", 0.11), 0.22, 0.35, 3), -19),
        "level_done": (mix((0, slam(147)), (0, 0.7 * chime("D4 A4 D5 . C5+G4 . D5+A4+F#5", 0.13))),
                       -16)}
    return {name: (hall(sound), level) for name, (sound, level) in noises.items()}


def player() -> Levelled:
    def step(hertz: float, ring: float) -> Sound:
        return mix((0, 0.5 * thump(hertz, 85, 0.016)), (0, 0.8 * burst(hertz * 1.5, 2000, 0.018)),
                   (0.05, 0.2 * burst(900, hertz * 25, 0.018, 0.006)),
                   (0, ring * clang(hertz * 1.9, 0.05)))
    return {
        "pickup_health": (mix((0, 0.3 * burst(2500, 8000, 0.05, 0.02)),
                              (0, chime("F5 A5 C6", 0.055))), -21),
        "pickup_armour": (mix((0, clack(400)), (0.08, clang(294, 0.09)),
                              (0.08, 0.5 * chime("D4 A4", 0.07))), -20),
        "pickup_ammo": (mix((0, 0.5 * debris(0.1, 1500, 3000, 5)), (0.09, clack(680))), -24),
        "pickup_weapon": (mix((0, clack(480)), (0.15, clack(760)), (0.15, 0.7 * slam(220)),
                              (0.2, 0.5 * chime("D4+A4 D5+A4", 0.12))), -17),
        "pickup_key": (mix((0, 0.5 * debris(0.15, 2500, 4500, 6)),
                           (0.04, chime("A5 D6 . A6", 0.07))), -19),
        "step_1": (step(160, 0), -32), "step_2": (step(185, 0), -32),
        "step_metal_1": (step(170, 0.6), -31), "step_metal_2": (step(195, 0.6), -31),
        "land": (mix((0, 0.4 * thump(170, 65, 0.04)), (0.02, step(150, 0))), -22),
        "player_hurt": (mix((0, 0.8 * thump(180, 65, 0.04)),
                            (0.01, voice(0.24, UH, 150, 165, 105))), -16),
        "player_die": (hall(mix((0, voice(0.95, AH, 175, 205, 160, 120, 70)),
                                (0.75, thump(130, 48, 0.08)),
                                (0.8, 0.4 * debris(0.3, 400, 1200, 5)))), -14),
        "burn": (mix((0, burst(2200, 8000, 0.1, 0.02)), (0, 0.5 * crackle(0.4)),
                     (0, 0.5 * bubbles(0.3, 5))), -22)}


def one_shots() -> Levelled:
    """What plays once, without its silent tail or any offset from zero."""
    sounds = {}
    for name, (sound, level) in (weapons() | machines() | building() | player()).items():
        sound = band(np.pad(sound, (0, RATE // 10)), 28, 10500)
        end = np.flatnonzero(abs(full(sound)) > 0.004)[-1]
        sounds[name] = envelope(sound[:end], 0.0005, release=0.03), level
    return sounds


def loops() -> Levelled:
    """Their tones make whole numbers of cycles, so that they repeat without a click."""
    def drone(seconds: float, *pitches: float) -> Sound:
        t = times(seconds)
        return full(band(np.sum([f * t % 1 - 0.5 for f in pitches], 0), 90, 9 * pitches[0]))
    chain = looped(mix(*((i / 8, clack(300 + 70 * (i % 3))) for i in range(16))), 2)
    valves = looped(mix(*((i, mix((0, thump(110, 55, 0.06)),
                                  (0.5, 0.15 * burst(1200, 4000, 0.07, 0.08))))
                          for i in range(4))), 4)
    return {
        "lift": (drone(2, 82, 123.5) + 0.7 * chain, -24),
        "molten": (looped(bubbles(5, 46), 5) + 0.5 * full(band(hiss(5, 1), 35, 220))
                   + 0.03 * band(hiss(5, 2), 2500, 7000), -22),
        "hum": (drone(4, 60, 60.5, 120) + 0.6 * valves, -25)}
