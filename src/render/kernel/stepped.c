// Along a row of a level face, or of any in the room view, the place in the texture moves by the
// same step from each pixel to the next. Over one strip it goes only a few texels, so 16 bits hold
// it, and x and y share a lane.
#include "render/kernel/sampler.h"

enum {
    MIDDLE = STRIP / 2,
    LEAST_BITS = 7, // of a texel's fraction
    MOST_BITS = 14,
    STEP_PIXELS = 32, // a step is given for this many
};

// How far a place may be from the true one, in pixels and in the fraction's last bit.
#define MOST_ERROR 0.01f
#define LAST_BITS 2

// (x, y) pairs for each row. Column n is at whole + (fraction + step x (n - MIDDLE) / STEP_PIXELS),
// where the last two have `bits` bits after the point.
typedef struct TexelSteps {
    VECTOR_ALIGNED uint32_t whole[BAND], fraction[BAND], step[BAND];
    int bits;
} TexelSteps;

// How many bits the fractions can have, or 0 if these rows cannot be stepped along.
WIDE_INLINE int choose_bits(const Sampler *sampler, const float *s, int first, int end) {
    WideF top = sampler->ends_start + s[first] * sampler->ends_step,
          foot = sampler->ends_start + s[end - 1] * sampler->ends_step;
    if (wide_any(wide_not(wide_less(sampler->ends_low, wide_min(top, foot)) &
                          wide_less(wide_max(top, foot), sampler->ends_high))))
        return 0;
    // A strip is widest at the greater depth, and a pixel is smallest at the lesser.
    bool rising = s[first] > s[end - 1];
    WideF far = rising ? top : foot, near = rising ? foot : top;
    float span = max_f(fabsf(far[2] - far[0]), fabsf(far[3] - far[1])) *
                 (1.01f * STRIP / (STRIP - 1) / TEXEL);
    // A step must stay below 2^15, so a span of under one texel leaves room for MOST_BITS.
    int bits = MOST_BITS - 31 + __builtin_clz((unsigned)min_f(2 * span, 1024) | 1);
    float run = rising ? s[end - 2] - s[end - 1] : s[first + 1] - s[first];
    DioVec2 across =
                vec2_scale((DioVec2){near[2] - near[0], near[3] - near[1]}, 1.0f / (STRIP - 1)),
            down = vec2_scale((DioVec2){sampler->ends_step[0], sampler->ends_step[1]}, run);
    float size = fabsf(across.x) + fabsf(across.y) + fabsf(down.x) + fabsf(down.y);
    bool fine =
        (float)(LAST_BITS * TEXEL >> bits) * size < MOST_ERROR * fabsf(vec2_cross(across, down));
    return fine && bits >= LEAST_BITS ? bits : 0;
}

WIDE_INLINE WideU pair_up(WideI x, WideI y) {
    return wide_join_halves((WideU)x, (WideU)y << 16);
}

// Here rows lie side by side in the lanes.
WIDE_INLINE void find_steps(const Sampler *sampler, const float *s, int first, int end,
                            TexelSteps *steps) {
    float scale = (float)(1 << steps->bits) * ((float)STEP_PIXELS / (STRIP - 1) / TEXEL);
    float start[2][2], step[2][2]; // of the middle column and of the step, by axis
    for (int k = 0; k < 2; k++) {
        const SamplerAxis *axis = &sampler->axes[k];
        start[0][k] = axis->start.lane[MIDDLE];
        step[0][k] = axis->step.lane[MIDDLE];
        start[1][k] = (axis->start.lane[STRIP - 1] - axis->start.lane[0]) * scale;
        step[1][k] = (axis->step.lane[STRIP - 1] - axis->step.lane[0]) * scale;
    }
    for (int i = first & -LANES; i < end; i += LANES) {
        WideF places = (WideF)wide_load(s + i);
        WideI x = wide_round(start[0][0] + places * step[0][0]),
              y = wide_round(start[0][1] + places * step[0][1]);
        wide_store(&steps->whole[i], wide_high_halves((WideU)x, (WideU)y));
        // The first shift clears the signs.
        wide_store(&steps->fraction[i],
                   (WideU)wide_shift_pairs((WideHalves)pair_up(x, y) >> 1, 15 - steps->bits));
        wide_store(&steps->step[i], pair_up(wide_round_small(start[1][0] + places * step[1][0]),
                                            wide_round_small(start[1][1] + places * step[1][1])));
    }
}

// The share of a step that some columns take, in 32768ths, as pairs.
WIDE_INLINE WideU share_of_step(WideI column) {
    WideI share = (column - MIDDLE) * (32768 / STEP_PIXELS);
    return pair_up(share, share);
}

WIDE_INLINE WideHalves whole_texels(WideHalves place, int bits) {
    return wide_shift_pairs(place, bits);
}

static void fetch_singly(const Sampler *sampler, const TexelSteps *steps, int first, int end,
                         PixelRow *rows) {
    Wrap wrap = wrap_of(sampler);
    int bits = steps->bits;
    PixelRow indices[BAND];
    WideHalves shares[PARTS];
    FOR_EACH_PART (p)
        shares[p] = (WideHalves)wide_pinned(share_of_step(wide_count() + p * LANES));
    for (int i = first; i < end; i++)
        FOR_EACH_PART (p) {
            WideHalves place = (WideHalves)wide_u(steps->fraction[i]) +
                               wide_scale_halves(shares[p], (WideHalves)wide_u(steps->step[i]));
            indices[i].part[p] = (WideU)index_of(
                wrap, (WideU)((WideHalves)wide_u(steps->whole[i]) + whole_texels(place, bits)));
        }
    const DioColor *texels = sampler->image->pixels;
    for (int i = first; i < end; i++)
        FOR_EACH_PART (p)
            rows[i].part[p] = wide_fetch(texels, &indices[i].lane[(ptrdiff_t)p * LANES]);
}

#if LANES > 4
// What a step comes to in some columns.
WIDE_INLINE WideHalves travel(WideI column, WideU step) {
    return wide_scale_halves((WideHalves)share_of_step(column), (WideHalves)step);
}

// Where each row's window is in each part, and the fraction as measured from its corner.
typedef struct SteppedWindows {
    VECTOR_ALIGNED uint32_t fraction[PARTS][BAND], index[PARTS][BAND];
} SteppedWindows;

// Returns the bits of every pair by which a part's two ends differ.
WIDE_INLINE WideU place_windows(const Sampler *sampler, const TexelSteps *steps, int first, int end,
                                SteppedWindows *windows) {
    Wrap wrap = wrap_of(sampler);
    int bits = steps->bits;
    WideU spread = {0};
    for (int i = first & -LANES; i < end; i += LANES) {
        WideHalves fraction = (WideHalves)wide_load(&steps->fraction[i]);
        WideU step = wide_load(&steps->step[i]), differences = {0};
        FOR_EACH_PART (p) {
            WideU a = (WideU)whole_texels(fraction + travel(wide_i(p * LANES), step), bits),
                  b = (WideU)whole_texels(fraction + travel(wide_i(p * LANES + LANES - 1), step),
                                          bits);
            WideU corner = wide_min_pairs(a, b);
            differences |= wide_subtract_pairs(wide_max_pairs(a, b), corner);
            wide_store(&windows->fraction[p][i], (WideU)(fraction - ((WideHalves)corner << bits)));
            wide_store(&windows->index[p][i],
                       (WideU)index_of(wrap, (WideU)((WideHalves)wide_load(&steps->whole[i]) +
                                                     (WideHalves)corner)));
        }
        spread |= wide_keep(rows_among(i, first, end), differences);
    }
    return spread;
}

WIDE_INLINE void fetch_windows(const Sampler *sampler, const TexelSteps *steps,
                               const SteppedWindows *windows, int width, int height, int first,
                               int end, PixelRow *restrict rows) {
    const DioColor *texels = sampler->image->pixels;
    ptrdiff_t stride = sampler->image->stride;
    int bits = steps->bits;
#pragma GCC unroll 2
    for (ptrdiff_t i = first; i < end; i++)
        FOR_EACH_PART (p) {
            WideHalves place = (WideHalves)wide_u(windows->fraction[p][i]) +
                               travel(wide_count() + p * LANES, wide_u(steps->step[i]));
            rows[i].part[p] = wide_window(texels + windows->index[p][i], stride, width, height,
                                          (WideU)(place >> bits));
        }
}
#endif

bool dio_sample_stepped(const Sampler *sampler, const float s[BAND], int first, int end,
                        PixelRow rows[BAND]) {
    TexelSteps steps;
    steps.bits = end - first < 2 ? 0 : choose_bits(sampler, s, first, end);
    if (!steps.bits)
        return false;
    find_steps(sampler, s, first, end, &steps);
#if LANES > 4
    SteppedWindows windows;
    WideU spread = place_windows(sampler, &steps, first, end, &windows);
#define TRY_WINDOW(width, height)                                                  \
    if (wide_within(spread, width, height)) {                                      \
        fetch_windows(sampler, &steps, &windows, width, height, first, end, rows); \
        return true;                                                               \
    }
    WIDE_WINDOWS(TRY_WINDOW)
#endif
    fetch_singly(sampler, &steps, first, end, rows);
    return true;
}
