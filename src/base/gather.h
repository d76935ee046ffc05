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

#if LANES > 4
WIDE_INLINE __m256i fetch_two(const uint32_t *values, const uint32_t *index) {
    return _mm256_blend_epi32(_mm256_set1_epi32((int)values[index[0]]),
                              _mm256_set1_epi32((int)values[index[1]]), 0xaa);
}

WIDE_INLINE __m256i fetch_eight(const uint32_t *values, const uint32_t *index) {
    return _mm256_blend_epi32(
        _mm256_blend_epi32(fetch_two(values, index), fetch_two(values, index + 2), 0xcc),
        _mm256_blend_epi32(fetch_two(values, index + 4), fetch_two(values, index + 6), 0xcc), 0xf0);
}
#endif

// The same with the indices in memory, where plain loads are quicker than the gather instruction.
WIDE_INLINE WideU wide_fetch(const uint32_t *values, const uint32_t index[LANES]) {
#if LANES == 16
    return (WideU)_mm512_inserti64x4(_mm512_castsi256_si512(fetch_eight(values, index)),
                                     fetch_eight(values, index + 8), 1);
#elif LANES == 8
    return (WideU)fetch_eight(values, index);
#else
    return (WideU){values[index[0]], values[index[1]], values[index[2]], values[index[3]]};
#endif
}

// The widths and heights of the windows, cheapest first. None reaches more than 15 texels to the
// right of its corner, or 7 below.
#if LANES == 16
#define WIDE_WINDOWS(X) X(8, 2) X(8, 4) X(8, 8) X(16, 4) X(16, 8)
#elif LANES == 8
#define WIDE_WINDOWS(X) X(8, 1) X(4, 2) X(8, 2) X(4, 4) X(8, 4)
#else
#define WIDE_WINDOWS(X)
#endif

// Whether every (x, y) pair is in a window of this size.
WIDE_INLINE bool wide_within(WideU pairs, int width, int height) {
    return !wide_overlap(pairs, wide_u(~(uint32_t)((width - 1) | (height - 1) << 16)));
}

#if LANES > 4
// Shuffles the one or two rows that fill the `nth` vector of a window.
WIDE_INLINE WideU shuffle_rows(const uint32_t *corner, ptrdiff_t stride, int width, int nth,
                               WideI index) {
    const uint32_t *row = corner + stride * (nth * LANES / width);
#if LANES == 16
    __m512i texels =
        width == LANES
            ? _mm512_loadu_si512(row)
            : _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const void *)row)),
                                 _mm256_loadu_si256((const void *)(row + stride)), 1);
    return (WideU)_mm512_permutexvar_epi32((__m512i)index, texels);
#else
    __m256i texels = width == LANES
                         ? (__m256i)wide_load(row)
                         : _mm256_loadu2_m128i((const void *)(row + stride), (const void *)row);
    return (WideU)_mm256_permutevar8x32_epi32(texels, (__m256i)index);
#endif
}

// corner[y x stride + x] for each (x, y) pair. One that is outside the window gets some texel in
// it.
WIDE_INLINE WideU wide_window(const uint32_t *corner, ptrdiff_t stride, int width, int height,
                              WideU pairs) {
    WideI index = height == 1 ? (WideI)pairs : wide_index(pairs, width);
    int count = width * height / LANES;
    WideU found[8];
    for (int i = 0; i < count; i++)
        found[i] = shuffle_rows(corner, stride, width, i, index);
    // Each higher bit of the index halves what is left.
    for (int bit = __builtin_ctz(LANES); count > 1; bit++, count /= 2)
        for (int i = 0; i < count; i += 2) {
#if LANES == 16
            WideMask second = _mm512_test_epi32_mask((__m512i)index, _mm512_set1_epi32(1 << bit));
#else
            WideMask second = (WideI)((WideU)index << (31 - bit)); // only its sign counts
#endif
            found[i / 2] = wide_select_u(second, found[i + 1], found[i]);
        }
    return found[0];
}
#endif

#if LANES > 4
// Swaps the rows and columns of a square.
WIDE_INLINE void wide_transpose(WideU rows[LANES]) {
    WideF a[LANES], b[LANES];
    for (int i = 0; i < LANES; i += 2) {
        a[i] = X86(unpacklo_ps)((WideF)rows[i], (WideF)rows[i + 1]);
        a[i + 1] = X86(unpackhi_ps)((WideF)rows[i], (WideF)rows[i + 1]);
    }
    for (int i = 0; i < LANES; i += 2) {
        int from = (i & -4) + i / 2 % 2;
        b[i] = X86(shuffle_ps)(a[from], a[from + 2], 0x44);
        b[i + 1] = X86(shuffle_ps)(a[from], a[from + 2], 0xee);
    }
    // Each square of four by four is now turned over, and has only to change places.
    for (int i = 0; i < 4; i++) {
#if LANES == 16
        for (int k = i; k < LANES; k += 8) {
            a[k] = _mm512_shuffle_f32x4(b[k], b[k + 4], 0x88);
            a[k + 4] = _mm512_shuffle_f32x4(b[k], b[k + 4], 0xdd);
        }
        for (int k = i; k < 8; k += 4) {
            rows[k] = (WideU)_mm512_shuffle_f32x4(a[k], a[k + 8], 0x88);
            rows[k + 8] = (WideU)_mm512_shuffle_f32x4(a[k], a[k + 8], 0xdd);
        }
#else
        rows[i] = (WideU)_mm256_permute2f128_ps(b[i], b[i + 4], 0x20);
        rows[i + 4] = (WideU)_mm256_permute2f128_ps(b[i], b[i + 4], 0x31);
#endif
    }
}
#endif

#if LANES > 4 || defined(__wasm_simd128__)
#define WIDE_SHUFFLES

// row[x], where x is below LANES. All of those are read.
WIDE_INLINE WideU wide_shuffle_row(const uint32_t *row, WideU x) {
#if LANES > 4
    return wide_window(row, 0, LANES, 1, x);
#else
    return (WideU)wasm_i8x16_swizzle((v128_t)wide_load(row), (v128_t)(x * 0x04040404 + 0x03020100));
#endif
}
#endif

// row[x], where x mostly rises by at most 1 from lane to lane. LANES - 1 more may be read.
WIDE_INLINE WideU wide_along_row(const uint32_t *row, WideI x) {
#if defined(WIDE_SHUFFLES)
    WideU offset = (WideU)(x - x[0]);
    if (wide_within(offset, LANES, 1))
        return wide_shuffle_row(row + x[0], offset);
#endif
    return wide_gather(row, x);
}
