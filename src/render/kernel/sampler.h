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

// Returns the first texel's x and y, and the last's, in every four lanes.
WIDE_INLINE WideF sampler_finish(Sampler *sampler) {
    const SamplerAxis *x = &sampler->axes[0], *y = &sampler->axes[1];
    int width = sampler->image->width, height = sampler->image->height;
    float most_x = x->repeats ? MOST_TEXELS : (float)width - 1,
          most_y = y->repeats ? MOST_TEXELS : (float)height - 1;
    float least_x = x->repeats ? -MOST_TEXELS : 0, least_y = y->repeats ? -MOST_TEXELS : 0;
    WideF edges = wide_repeat_four((float[]){x->low, y->low, max_f(x->high - 0.002f, x->low),
                                             max_f(y->high - 0.002f, y->low)});
    edges = wide_max(edges, wide_repeat_four((float[]){least_x, least_y, least_x, least_y}));
    WideI texels =
        wide_floor(wide_min(edges, wide_repeat_four((float[]){most_x, most_y, most_x, most_y})));
    sampler->low = ((uint32_t)texels[0] & 0xffff) | (uint32_t)texels[1] << 16;
    sampler->high = ((uint32_t)texels[2] & 0xffff) | (uint32_t)texels[3] << 16;
    sampler->wrap = (uint32_t)(x->repeats ? width - 1 : 0xffff) |
                    (uint32_t)(y->repeats ? height - 1 : 0xffff) << 16;
    sampler->odd = (x->repeats && width & (width - 1)) || (y->repeats && height & (height - 1));
    sampler->large = min_f(x->low, y->low) < -MOST_TEXELS || max_f(x->high, y->high) > MOST_TEXELS;
    return wide_to_float(texels);
}

// For dio_sample_stepped, from what sampler_finish gave.
WIDE_INLINE void sampler_find_ends(Sampler *sampler, WideF texels) {
    const float margin = TEXEL / 32.0f; // more than a stepped place can be out by
    const SamplerAxis *x = &sampler->axes[0], *y = &sampler->axes[1];
    sampler->ends_start = wide_repeat_four((float[]){
        x->start.lane[0], y->start.lane[0], x->start.lane[STRIP - 1], y->start.lane[STRIP - 1]});
    sampler->ends_step = wide_repeat_four((float[]){
        x->step.lane[0], y->step.lane[0], x->step.lane[STRIP - 1], y->step.lane[STRIP - 1]});
    sampler->ends_low =
        wide_repeat_four((float[]){texels[0], texels[1], texels[0], texels[1]}) * (float)TEXEL +
        margin;
    sampler->ends_high =
        (wide_repeat_four((float[]){texels[2], texels[3], texels[2], texels[3]}) + 1) *
            (float)TEXEL -
        margin;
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
