// Fetching a texel for each lane. A gather costs more than all the rest of a pixel, so lanes that
// lie close together are shuffled out of a small window of the image instead.
#pragma once

#include "base/wide.h"

WIDE_INLINE WideU wide_gather(const uint32_t *values, WideI index) {
#if LANES == 16
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion" // in GCC's macro, when not optimising
    return (WideU)_mm512_i32gather_epi32((__m512i)index, values, 4);
#pragma GCC diagnostic pop
#elif LANES == 8
    return (WideU)_mm256_i32gather_epi32((const int *)values, (__m256i)index, 4);
#else
    return (WideU){values[index[0]], values[index[1]], values[index[2]], values[index[3]]};
#endif
}

#if LANES == 16
// Four rows of eight texels, picked from by index.
WIDE_INLINE __m512i pick_from_rows(const uint32_t *corner, ptrdiff_t stride, __m512i index) {
    __m512i halves[2];
    for (int i = 0; i < 2; i++, corner += 2 * stride)
        halves[i] =
            _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const void *)corner)),
                               _mm256_loadu_si256((const void *)(corner + stride)), 1);
    return _mm512_permutex2var_epi32(halves[0], index, halves[1]);
}
#endif

// Whether every x is from 0 up to `width`, and every y up to `height`. Both are powers of two.
WIDE_INLINE bool wide_within(WideI x, WideI y, int width, int height) {
#if LANES == 16
    return _kortestz_mask16_u8(_mm512_test_epi32_mask((__m512i)x, _mm512_set1_epi32(-width)),
                               _mm512_test_epi32_mask((__m512i)y, _mm512_set1_epi32(-height)));
#elif LANES == 8
    __m256i past = (__m256i)((x & -width) | (y & -height));
    return _mm256_testz_si256(past, past);
#else
    return !wide_any(((x & -width) | (y & -height)) != 0);
#endif
}

// corner[y x stride + x], or false if those do not fit a window. One may reach 15 texels to the
// right of the corner, and 7 below.
WIDE_INLINE bool wide_window(const uint32_t *corner, ptrdiff_t stride, WideI x, WideI y,
                             WideU *texels) {
#if LANES == 16
    __m512i index = (__m512i)(x | y << 3), pairs[2];
    if (__builtin_expect(wide_within(x, y, 8, 4), 1)) {
        *texels = (WideU)pick_from_rows(corner, stride, index);
        return true;
    }
    if (wide_within(x, y, 8, 8)) {
        for (int i = 0; i < 2; i++, corner += 4 * stride)
            pairs[i] = pick_from_rows(corner, stride, index);
    } else if (wide_within(x, y, 16, 4)) {
        index = (__m512i)(x | y << 4);
        for (int i = 0; i < 2; i++, corner += 2 * stride)
            pairs[i] = _mm512_permutex2var_epi32(_mm512_loadu_si512(corner), index,
                                                 _mm512_loadu_si512(corner + stride));
    } else {
        return false;
    }
    *texels = wide_select_u(_mm512_test_epi32_mask(index, _mm512_set1_epi32(32)), (WideU)pairs[1],
                            (WideU)pairs[0]);
    return true;
#elif LANES == 8
    __m256i pairs[2];
    if (__builtin_expect(wide_within(x, y, 4, 4), 1)) {
        for (int i = 0; i < 2; i++, corner += 2 * stride)
            pairs[i] = _mm256_permutevar8x32_epi32(
                _mm256_loadu2_m128i((const void *)(corner + stride), (const void *)corner),
                (__m256i)(x | y << 2));
        *texels = wide_select_u(y << 30, (WideU)pairs[1], (WideU)pairs[0]);
        return true;
    }
    if (!wide_within(x, y, 8, 2))
        return false;
    for (int i = 0; i < 2; i++, corner += stride)
        pairs[i] = _mm256_permutevar8x32_epi32((__m256i)wide_load(corner), (__m256i)x);
    *texels = wide_select_u(y << 31, (WideU)pairs[1], (WideU)pairs[0]);
    return true;
#else
    (void)corner, (void)stride, (void)x, (void)y, (void)texels;
    return false;
#endif
}

// y x stride + x, for numbers below 32768.
WIDE_INLINE WideI wide_index(WideI x, WideI y, int stride) {
#if defined(X86)
    return (WideI)X86(madd_epi16)((X86_INTEGERS)(x | y << 16), X86(set1_epi32)(stride << 16 | 1));
#else
    return y * stride + x;
#endif
}

// texels[y x stride + x], through a window at the lesser of the end lanes if that will do.
WIDE_INLINE WideU wide_texels(const uint32_t *texels, int stride, WideI x, WideI y) {
    int left = x[0] < x[LANES - 1] ? x[0] : x[LANES - 1],
        top = y[0] < y[LANES - 1] ? y[0] : y[LANES - 1];
    WideU found;
    return wide_window(texels + (ptrdiff_t)top * stride + left, stride, x - left, y - top, &found)
               ? found
               : wide_gather(texels, wide_index(x, y, stride));
}
