// What the mixer sees of sounds, and what the readers of each format share.
#pragma once

#include "base/file.h"

#include <diorama/sound.h>

#include <stdatomic.h>

// Samples are kept in one or two planes: a channel's frames lie side by side.
typedef struct Planes {
    float *samples;
    int channels;
    int length; // frames in each
} Planes;

struct DioSound {
    atomic_int references;
    int rate;
    int64_t frames;
    float peak;    // the largest sample; 1 if streamed
    Planes planes; // if streamed, only `channels` is set
    Bytes ogg;     // the whole file, if streamed
};

static inline float *plane(const Planes *planes, int channel) {
    return planes->samples + (ptrdiff_t)channel * planes->length;
}

bool dio_sound_check_format(int channels, int rate, DioError *error);

// A silent sound, for a source with this many channels. A streamed one gets no samples.
DioSound *dio_sound_allocate(int64_t frames, int channels, int rate, bool streamed,
                             DioError *error);

// Adds one of a source's channels, whose samples are `stride` apart, into planes from frame `at`.
void dio_planes_add(const Planes *planes, int at, const float *samples, int frames, int stride,
                    int channel, int channels);

void dio_sound_find_peak(DioSound *sound);

DioSound *dio_wav_decode(const uint8_t *bytes, size_t size, DioError *error);
