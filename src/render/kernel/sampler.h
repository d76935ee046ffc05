// Fetching a texel for each pixel of some rows. A place in a texture is worked out in floats and
// cut to 16 bits of whole texels, so that x and y share a lane and are clamped and wrapped
// together.
#pragma once

#include "render/kernel/kernel.h"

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

    // Set by sampler_find_ends. Every four lanes hold x and y in the first column, then in the
    // last.
    VECTOR_ALIGNED WideF ends_start, ends_step, ends_low, ends_high;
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

// For dio_sample_stepped.
static inline void sampler_find_ends(Sampler *sampler) {
    const float margin = TEXEL / 32.0f; // more than a stepped place can be out by
    float values[4][4];
    for (int i = 0; i < 4; i++) {
        const SamplerAxis *axis = &sampler->axes[i % 2];
        int end = i < 2 ? 0 : STRIP - 1;
        values[0][i] = axis->start.lane[end];
        values[1][i] = axis->step.lane[end];
        values[2][i] = (float)(int16_t)(sampler->low >> i % 2 * 16) * TEXEL + margin;
        values[3][i] = (float)((int16_t)(sampler->high >> i % 2 * 16) + 1) * TEXEL - margin;
    }
    sampler->ends_start = wide_repeat_four(values[0]);
    sampler->ends_step = wide_repeat_four(values[1]);
    sampler->ends_low = wide_repeat_four(values[2]);
    sampler->ends_high = wide_repeat_four(values[3]);
}

// Past two million texels, floats cannot tell which repeat one is in.
WIDE_INLINE WideU wrap_whole(WideF texel, int size) {
    WideF repeats = wide_to_float(wide_floor((texel + 0.5f) * (1 / (float)size)));
    return (WideU)wide_truncate_small(
        wide_clamp(texel - repeats * (float)size, 0, (float)size - 1));
}

// What turns a pair into an index. A copy can stay in registers while a loop stores texels.
typedef struct Wrap {
    uint32_t mask;
    bool odd;
    int width, height, stride;
} Wrap;

WIDE_INLINE Wrap wrap_of(const Sampler *sampler) {
    const DioImage *image = sampler->image;
    return (Wrap){sampler->wrap, sampler->odd, image->width, image->height, image->stride};
}

WIDE_INLINE WideI index_of(Wrap wrap, WideU pairs) {
    if (!wrap.odd)
        return wide_index(pairs & wrap.mask, wrap.stride);
    WideF x = wide_to_float((WideI)(pairs << 16) >> 16), y = wide_to_float((WideI)pairs >> 16);
    return wide_index(wrap_whole(x, wrap.width) | wrap_whole(y, wrap.height) << 16, wrap.stride);
}

// Of the rows from `top` on, one to a lane: those from `first` up to `end`.
WIDE_INLINE WideMask rows_among(int top, int first, int end) {
    WideI row = wide_count() + top;
    return wide_less_i(row, wide_i(end)) & wide_less_i(wide_i(first - 1), row);
}

// Fetches the rows from `first` up to `end`, at their places `s` on the track. The other places in
// the same vectors are read too, and may be any number.
void dio_sample(const Sampler *sampler, Sweep sweep, const float s[BAND], int first, int end,
                PixelRow rows[BAND]);

// The same as SWEEP_BOTH to within a hundredth of a pixel, and quicker. False, with nothing done,
// unless all the rows' pixels are on the face and a pixel is neither very small nor very large
// there.
bool dio_sample_stepped(const Sampler *sampler, const float s[BAND], int first, int end,
                        PixelRow rows[BAND]);

// SWEEP_BOTH with a mip level for each row. The sampler is set up for level 0, is not `large`, and
// has a texture whose sides are powers of two.
void dio_sample_levels(const Sampler *sampler, const DioTexture *texture,
                       const int32_t levels[BAND], const float s[BAND], int first, int end,
                       PixelRow rows[BAND]);
