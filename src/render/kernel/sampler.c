#include "render/kernel/sampler.h"

// A sampler's lines for one vector of pixels: x, y and the divisor.
typedef struct SamplerLines {
    WideF start[3], step[3];
} SamplerLines;

// The lines of a part's columns, or with a `lane` from 0 up that one's in every lane.
WIDE_INLINE SamplerLines lines_of(const Sampler *sampler, Sweep sweep, int p, int lane) {
    const Lanes *start[] = {&sampler->axes[0].start, &sampler->axes[1].start,
                            &sampler->divisor_start},
                *step[] = {&sampler->axes[0].step, &sampler->axes[1].step, &sampler->divisor_step};
    SamplerLines lines = {0};
    for (int i = 0; i < (sweep == SWEEP_DIVIDED || sweep == SWEEP_FAR_DIVIDED ? 3 : 2); i++) {
        lines.start[i] = lane < 0 ? start[i]->part[p] : wide_f(start[i]->lane[p * LANES + lane]);
        lines.step[i] = lane < 0 ? step[i]->part[p] : wide_f(step[i]->lane[p * LANES + lane]);
    }
    return lines;
}

WIDE_INLINE void places_at(const SamplerLines *lines, Sweep sweep, WideF s, WideF place[2]) {
    place[0] = sweep == SWEEP_DOWN ? lines->start[0] : lines->start[0] + s * lines->step[0];
    place[1] = lines->start[1] + s * lines->step[1];
    if (sweep == SWEEP_DIVIDED || sweep == SWEEP_FAR_DIVIDED) {
        WideF inverse = 1 / (lines->start[2] + s * lines->step[2]);
        place[0] *= inverse;
        place[1] *= inverse;
    }
}

// As (x, y) pairs, clamped but not wrapped.
WIDE_INLINE WideU texels_at(const SamplerLines *lines, Sweep sweep, WideF s, WideU low,
                            WideU high) {
    WideF place[2];
    places_at(lines, sweep, s, place);
    WideU pairs = wide_round_high_halves(place[0], place[1]);
    return wide_min_pairs(wide_max_pairs(pairs, low), high);
}

static void sample_far(const Sampler *sampler, Sweep sweep, const float *s, int first, int end,
                       PixelRow *rows) {
    const DioImage *image = sampler->image;
    FOR_EACH_PART (p) {
        SamplerLines lines = lines_of(sampler, sweep, p, -1);
        for (int i = first; i < end; i++) {
            WideF place[2];
            WideU pairs = {0};
            places_at(&lines, sweep, wide_f(s[i]), place);
            for (int k = 0; k < 2; k++) {
                const SamplerAxis *axis = &sampler->axes[k];
                WideF texel =
                    wide_clamp((place[k] + 0.5f) * (1.0f / TEXEL), axis->low, axis->high - 0.5f);
                texel = wide_to_float(wide_floor(wide_clamp(texel, -2e6f, 2e6f)));
                pairs |= wrap_whole(texel, k ? image->height : image->width) << 16 * k;
            }
            rows[i].part[p] = wide_gather(image->pixels, wide_index(pairs, image->stride));
        }
    }
}

// `odd` is the sampler's, as a constant.
WIDE_INLINE void find_indices(const Sampler *sampler, Sweep sweep, bool odd, const float *s,
                              int first, int end, PixelRow *indices) {
    WideU low = wide_u(sampler->low), high = wide_u(sampler->high);
    Wrap wrap = wrap_of(sampler);
    wrap.odd = odd;
    FOR_EACH_PART (p) {
        SamplerLines lines = lines_of(sampler, sweep, p, -1);
        for (int i = first; i < end; i++)
            indices[i].part[p] =
                (WideU)index_of(wrap, texels_at(&lines, sweep, wide_f(s[i]), low, high));
    }
}

WIDE_INLINE void sample_singly(const Sampler *sampler, Sweep sweep, const float *s, int first,
                               int end, PixelRow *rows) {
    PixelRow indices[BAND];
    if (sampler->odd)
        find_indices(sampler, sweep, true, s, first, end, indices);
    else
        find_indices(sampler, sweep, false, s, first, end, indices);
    const DioColor *texels = sampler->image->pixels;
    for (int i = first; i < end; i++) {
        FOR_EACH_PART (p)
            rows[i].part[p] = wide_fetch(texels, &indices[i].lane[(ptrdiff_t)p * LANES]);
    }
}

#if LANES > 4
// Where each row's window is, in each part: at the lesser x and y of the part's two end columns.
typedef struct Windows {
    VECTOR_ALIGNED uint32_t corner[PARTS][BAND]; // pairs, not wrapped
    uint32_t index[PARTS][BAND];
} Windows;

// Here rows lie side by side in the lanes. Returns the bits of every pair by which ends differ.
WIDE_INLINE WideU place_windows(const Sampler *sampler, Sweep sweep, const float *s, int first,
                                int end, Windows *windows) {
    WideU low = wide_u(sampler->low), high = wide_u(sampler->high), spread = {0};
    Wrap wrap = wrap_of(sampler);
    for (int i = first & -LANES; i < end; i += LANES) {
        WideF places = (WideF)wide_load(s + i);
        WideU differences = {0};
        FOR_EACH_PART (p) {
            SamplerLines left = lines_of(sampler, sweep, p, 0),
                         right = lines_of(sampler, sweep, p, LANES - 1);
            WideU a = texels_at(&left, sweep, places, low, high),
                  b = texels_at(&right, sweep, places, low, high), corner = wide_min_pairs(a, b);
            differences |= wide_subtract_pairs(wide_max_pairs(a, b), corner);
            wide_store(&windows->corner[p][i], corner);
            wide_store(&windows->index[p][i], (WideU)index_of(wrap, corner));
        }
        spread |= wide_keep(rows_among(i, first, end), differences);
    }
    return spread;
}

// False if a column between the ends strayed out of a window.
WIDE_INLINE bool sample_windows(const Sampler *sampler, Sweep sweep, const float *s, int first,
                                int end, const Windows *windows, int width, int height,
                                PixelRow *rows) {
    SamplerLines lines[PARTS];
    FOR_EACH_PART (p)
        lines[p] = lines_of(sampler, sweep, p, -1);
    WideU low = wide_u(sampler->low), high = wide_u(sampler->high), offsets = {0};
    const DioColor *texels = sampler->image->pixels;
    ptrdiff_t stride = sampler->image->stride;
    for (int i = first; i < end; i++) {
        WideF place = wide_f(s[i]);
        FOR_EACH_PART (p) {
            WideU offset = wide_subtract_pairs(texels_at(&lines[p], sweep, place, low, high),
                                               wide_u(windows->corner[p][i]));
            offsets |= offset;
            rows[i].part[p] =
                wide_window(texels + windows->index[p][i], stride, width, height, offset);
        }
    }
    return wide_within(offsets, width, height);
}
#endif

// Every row picks the same places out of one row of the image.
static void sample_flat(const Sampler *sampler, const float *s, int first, int end,
                        PixelRow *rows) {
    WideU low = wide_u(sampler->low), high = wide_u(sampler->high);
    Wrap wrap = wrap_of(sampler);
    SamplerLines lines = lines_of(sampler, SWEEP_DOWN, 0, 0);
    VECTOR_ALIGNED uint32_t starts[BAND];
    for (int i = 0; i < BAND; i += LANES)
        wide_store(&starts[i], (WideU)index_of(wrap, texels_at(&lines, SWEEP_DOWN,
                                                               (WideF)wide_load(s + i), low, high) &
                                                         0xffff0000));
    const DioColor *texels = sampler->image->pixels;
    PixelRow columns;
    FOR_EACH_PART (p) {
        lines = lines_of(sampler, SWEEP_DOWN, p, -1);
        columns.part[p] = (WideU)index_of(
            wrap, texels_at(&lines, SWEEP_DOWN, wide_f(s[first]), low, high) & 0xffff);
    }
#if defined(WIDE_SHUFFLES)
    const DioColor *lefts[PARTS];
    WideU offsets[PARTS], all = {0};
    FOR_EACH_PART (p) {
        uint32_t a = columns.part[p][0], b = columns.part[p][LANES - 1], left = a < b ? a : b;
        lefts[p] = texels + left;
        all |= offsets[p] = columns.part[p] - left;
    }
    if (wide_within(all, LANES, 1)) {
        for (int i = first; i < end; i++) {
            uint32_t start = starts[i];
            FOR_EACH_PART (p)
                rows[i].part[p] = wide_shuffle_row(lefts[p] + start, offsets[p]);
        }
        return;
    }
#endif
    for (int i = first; i < end; i++)
        FOR_EACH_PART (p)
            rows[i].part[p] =
                i > first && starts[i] == starts[i - 1]
                    ? rows[i - 1].part[p]
                    : wide_fetch(texels + starts[i], &columns.lane[(ptrdiff_t)p * LANES]);
}

// `sweep` is a constant here, so each case has loops of its own.
WIDE_INLINE void sample_near(const Sampler *sampler, Sweep sweep, const float *s, int first,
                             int end, PixelRow *rows) {
#if LANES > 4
    Windows windows;
    WideU spread = place_windows(sampler, sweep, s, first, end, &windows);
#define TRY_WINDOW(width, height)                                                         \
    if (wide_within(spread, width, height)) {                                             \
        if (sample_windows(sampler, sweep, s, first, end, &windows, width, height, rows)) \
            return;                                                                       \
        spread = wide_u(UINT32_MAX);                                                      \
    }
    WIDE_WINDOWS(TRY_WINDOW)
#endif
    sample_singly(sampler, sweep, s, first, end, rows);
}

void dio_sample(const Sampler *sampler, Sweep sweep, const float s[BAND], int first, int end,
                PixelRow rows[BAND]) {
    assert(0 <= first && first < end && end <= BAND);
    if (sweep == SWEEP_FLAT)
        sample_flat(sampler, s, first, end, rows);
    else if (sweep == SWEEP_DOWN)
        sample_near(sampler, SWEEP_DOWN, s, first, end, rows);
    else if (sweep == SWEEP_BOTH)
        sample_near(sampler, SWEEP_BOTH, s, first, end, rows);
    else if (sweep == SWEEP_DIVIDED)
        sample_near(sampler, SWEEP_DIVIDED, s, first, end, rows);
    else
        sample_far(sampler, sweep, s, first, end, rows);
}

void dio_sample_levels(const Sampler *sampler, const DioTexture *texture,
                       const int32_t levels[BAND], const float s[BAND], int first, int end,
                       PixelRow rows[BAND]) {
    WideU low = wide_u(sampler->low), high = wide_u(sampler->high), wrap = wide_u(sampler->wrap);
    SamplerLines lines[PARTS];
    FOR_EACH_PART (p)
        lines[p] = lines_of(sampler, SWEEP_BOTH, p, -1);
    PixelRow indices[BAND];
    for (int i = first; i < end; i++)
        FOR_EACH_PART (p) {
            WideU pairs = texels_at(&lines[p], SWEEP_BOTH, wide_f(s[i]), low, high) & wrap;
            indices[i].part[p] = (WideU)wide_index((WideU)((WideHalves)pairs >> levels[i]),
                                                   texture->levels[levels[i]].stride);
        }
    for (int i = first; i < end; i++)
        FOR_EACH_PART (p)
            rows[i].part[p] = wide_fetch(texture->levels[levels[i]].pixels,
                                         &indices[i].lane[(ptrdiff_t)p * LANES]);
}
