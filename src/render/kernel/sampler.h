// Fetching a texel for each pixel of some rows. A place in a texture is worked out in floats and
// cut to 16 bits of whole texels, so that x and y share a lane and are clamped and wrapped
// together.
#pragma once

#include "render/kernel/store.h"

enum {
    TEXEL = 1 << 16,     // in the units of a sampler's axes
    MOST_TEXELS = 32000, // from the first repeat, unless the sweep is SWEEP_FAR
};

// How a coordinate runs along a track: start + s x step. That is rounded to the nearest unit, which
// is quicker than rounding down, so `start` should be half a unit early.
typedef struct SamplerAxis {
    Lanes start, step;
    float low, high; // the face's edges, in texels, so that rounding cannot wrap a pixel round
    bool repeats;
} SamplerAxis;

typedef struct Sampler {
    SamplerAxis axes[2];
    Lanes divisor_start, divisor_step; // of both axes, in the divided sweeps
    const DioImage *image;

    // Set by sampler_finish.
    uint32_t low, high, wrap; // pairs: the first and last texel, and the bits that a wrap keeps
    bool odd;                 // it repeats, and that size is not a power of two
    bool large;               // the face reaches past MOST_TEXELS
} Sampler;

// How the place in the texture changes down a column.
typedef enum Sweep {
    SWEEP_FLAT,    // only y does, and alike in every column: a sprite
    SWEEP_DOWN,    // only y does: an upright face
    SWEEP_BOTH,    // a level face
    SWEEP_DIVIDED, // a slope, or a face seen through another, as from a light
    SWEEP_FAR,     // these two are slow, and have no limit on the place
    SWEEP_FAR_DIVIDED,
} Sweep;

static inline void sampler_finish(Sampler *sampler) {
    sampler->low = sampler->high = sampler->wrap = 0;
    sampler->odd = sampler->large = false;
    for (int i = 0; i < 2; i++) {
        const SamplerAxis *axis = &sampler->axes[i];
        int size = i ? sampler->image->height : sampler->image->width;
        float most = axis->repeats ? MOST_TEXELS : (float)size - 1;
        float low = clamp_f(axis->low, axis->repeats ? -most : 0, most),
              high = clamp_f(axis->high - 0.002f, low, most);
        sampler->low |= (uint32_t)(floor_i(low) & 0xffff) << 16 * i;
        sampler->high |= (uint32_t)(floor_i(high) & 0xffff) << 16 * i;
        sampler->wrap |= (uint32_t)(axis->repeats ? size - 1 : 0xffff) << 16 * i;
        sampler->odd |= axis->repeats && size & (size - 1);
        sampler->large |= axis->low < -MOST_TEXELS || axis->high > MOST_TEXELS;
    }
}

// Fetches the rows from `first` up to `end`, at their places `s` on the track. The other places in
// the same vectors are read too, and may be any number. Unless `direct` is NULL, each row goes
// through send_row.
void dio_sample(const Sampler *sampler, Sweep sweep, const float s[BAND], int first, int end,
                PixelRow rows[BAND], const DirectRows *direct);
