// Band-limited resampling with a windowed sinc. Positions and steps count frames, with 32 bits of
// fraction.
#pragma once

#include <diorama/base.h>

#define WHOLE_STEP ((uint64_t)1 << 32)

enum {
    FILTER_COUNT = 8,
    MAX_REACH = 64, // frames on either side of a position that a filter may read
};

typedef struct Filter {
    int taps;
    float *weights; // a row of taps for each phase
} Filter;

// Sounds that play faster than the output's rate need lower cutoffs, and so longer filters.
typedef struct Resampler {
    Filter filters[FILTER_COUNT];
} Resampler;

Resampler *dio_resampler_create(DioError *error); // to free()

// Writes `count` samples, taken `step` apart from `fraction` past source[0].
void dio_resample(const Resampler *resampler, const float *source, uint32_t fraction, uint64_t step,
                  float *out, int count);
