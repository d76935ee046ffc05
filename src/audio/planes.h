// Samples as the mixer reads them: in one or two planes, each with a channel's frames side by side.
#pragma once

#include <stddef.h>

typedef struct Planes {
    float *samples;
    int channels;
    int length; // frames in each
} Planes;

static inline float *plane(const Planes *planes, int channel) {
    return planes->samples + (ptrdiff_t)channel * planes->length;
}

// Stores interleaved samples from frame `at` on. Unless there is a plane for each of their
// channels, every plane gets the average.
void dio_planes_write(const Planes *planes, int at, const float *samples, int frames, int channels);

void dio_planes_clear(const Planes *planes, int at, int frames);
