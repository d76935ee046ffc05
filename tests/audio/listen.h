// Measuring what a mixer gives.
#pragma once

#include "support/test.h"

#include <math.h>
#include <stdlib.h>

enum {
    RATE = 48000,
    LATENCY = 256,        // frames that the limiter holds back
    SETTLE = 3 * LATENCY, // frames within which any change has been made
    TENTH = RATE / 10,
};
enum { LEFT, RIGHT };

typedef float Frame[2];

static inline double wave(double hertz, int frame, int rate) {
    return sin(2 * M_PI * hertz * frame / rate);
}

// The amplitude of one frequency over a tenth of a second.
static inline float amplitude(Frame *frames, int side, double hertz) {
    double sine = 0, cosine = 0;
    for (int i = 0; i < TENTH; i++) {
        sine += frames[i][side] * sin(2 * M_PI * hertz * i / RATE);
        cosine += frames[i][side] * cos(2 * M_PI * hertz * i / RATE);
    }
    return (float)(2 * hypot(sine, cosine) / TENTH);
}

static inline void skip_frames(DioMixer *mixer, int count) {
    for (Frame frame; count > 0; count--)
        dio_mixer_mix(mixer, frame, 1);
}

// Lets changes take effect, and then mixes a tenth of a second.
static inline void listen_to(DioMixer *mixer, Frame heard[TENTH]) {
    skip_frames(mixer, SETTLE);
    dio_mixer_mix(mixer, heard[0], TENTH);
}

// Takes the sound.
static inline DioMixer *mixer_with(const char *name, DioSound *sound) {
    DioMixer *mixer = dio_mixer_create(RATE, NULL);
    assert_true(dio_mixer_add(mixer, name, sound, NULL));
    dio_sound_release(sound);
    return mixer;
}
