// Vectors as wide as the instruction set that this file is compiled for. The usual operators work
// on them, with a scalar on either side too. Intrinsics stay in this file, and every width gives
// the same bits in each lane.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#define LANES 16
#define X86_INTEGERS __m512i
#define X86(name) _mm512_##name
#define WIDE_NAME(name) name##_avx512
#elif defined(__AVX2__)
#define LANES 8
#define X86_INTEGERS __m256i
#define X86(name) _mm256_##name
#define WIDE_NAME(name) name##_avx2
#else
#define LANES 4
#define WIDE_NAME(name) name##_base
#if defined(__SSE2__)
#define X86(name) _mm_##name
#endif
#endif

#if LANES > 4
#include <immintrin.h>
#elif defined(X86)
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#define WIDE_INLINE static inline __attribute__((always_inline))

// They need no more alignment than a lane, so they can live in any memory.
typedef float WideF __attribute__((vector_size(LANES * 4), aligned(4)));
typedef int32_t WideI __attribute__((vector_size(LANES * 4), aligned(4)));
typedef uint32_t WideU __attribute__((vector_size(LANES * 4), aligned(4)));
typedef uint16_t WideHalves __attribute__((vector_size(LANES * 4), aligned(4)));

WIDE_INLINE WideF wide_f(float x) {
    return x - (WideF){0};
}
WIDE_INLINE WideI wide_i(int32_t x) {
    return x + (WideI){0};
}
WIDE_INLINE WideU wide_u(uint32_t x) {
    return x + (WideU){0};
}
WIDE_INLINE WideF wide_to_float(WideI x) {
    return __builtin_convertvector(x, WideF);
}
WIDE_INLINE WideI wide_truncate(WideF x) {
    return __builtin_convertvector(x, WideI);
}
WIDE_INLINE WideF wide_abs(WideF x) {
    return (WideF)((WideI)x & INT32_MAX);
}

WIDE_INLINE WideU wide_load(const void *from) {
    WideU x;
    memcpy(&x, from, sizeof x);
    return x;
}

WIDE_INLINE void wide_store(void *to, WideU x) {
    memcpy(to, &x, sizeof x);
}

// 0, 1, 2...
WIDE_INLINE WideI wide_count(void) {
    static const int32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (WideI)wide_load(numbers);
}

// ---- Masks. Combine them with &, | and ^.

#if LANES == 16
typedef __mmask16 WideMask;

WIDE_INLINE WideMask wide_less(WideF a, WideF b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
WIDE_INLINE WideMask wide_less_i(WideI a, WideI b) {
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}
WIDE_INLINE WideMask wide_not(WideMask mask) {
    return (WideMask)~mask;
}
WIDE_INLINE unsigned wide_bits(WideMask mask) {
    return mask;
}

WIDE_INLINE WideU wide_select_u(WideMask mask, WideU yes, WideU no) {
    return (WideU)_mm512_mask_blend_epi32(mask, (__m512i)no, (__m512i)yes);
}

WIDE_INLINE void wide_store_where(WideMask mask, void *to, WideU x) {
    _mm512_mask_storeu_epi32(to, mask, (__m512i)x);
}
#else
typedef WideI WideMask;

WIDE_INLINE WideMask wide_less(WideF a, WideF b) {
    return a < b;
}
WIDE_INLINE WideMask wide_less_i(WideI a, WideI b) {
    return a < b;
}
WIDE_INLINE WideMask wide_not(WideMask mask) {
    return ~mask;
}

// Bit n is lane n.
WIDE_INLINE unsigned wide_bits(WideMask mask) {
#if defined(X86)
    return (unsigned)X86(movemask_ps)((WideF)mask);
#elif defined(__wasm_simd128__)
    return wasm_i32x4_bitmask((v128_t)mask);
#else
    mask &= (WideI){1, 2, 4, 8};
    return (unsigned)(mask[0] | mask[1] | mask[2] | mask[3]);
#endif
}

WIDE_INLINE WideU wide_select_u(WideMask mask, WideU yes, WideU no) {
#if LANES == 8
    return (WideU)_mm256_blendv_ps((WideF)no, (WideF)yes, (WideF)mask);
#else
    return ((WideU)mask & yes) | (~(WideU)mask & no);
#endif
}

// The other lanes may be read and written back.
WIDE_INLINE void wide_store_where(WideMask mask, void *to, WideU x) {
    wide_store(to, wide_select_u(mask, x, wide_load(to)));
}
#endif

WIDE_INLINE bool wide_any(WideMask mask) {
    return wide_bits(mask) != 0;
}
WIDE_INLINE WideF wide_select(WideMask mask, WideF yes, WideF no) {
    return (WideF)wide_select_u(mask, (WideU)yes, (WideU)no);
}
WIDE_INLINE WideI wide_select_i(WideMask mask, WideI yes, WideI no) {
    return (WideI)wide_select_u(mask, (WideU)yes, (WideU)no);
}

// The first `count` lanes, from 1 to LANES. Memory past them is not touched, and loads as 0.
WIDE_INLINE WideU wide_load_first(const uint32_t *from, int count) {
    if (count == LANES)
        return wide_load(from);
#if LANES == 16
    return (WideU)_mm512_maskz_loadu_epi32((WideMask)((1 << count) - 1), from);
#elif LANES == 8
    return (WideU)_mm256_maskload_epi32((const int *)from, (__m256i)(wide_count() < count));
#else
    return (WideU){from[0], count > 1 ? from[1] : 0, count > 2 ? from[2] : 0, 0};
#endif
}

WIDE_INLINE void wide_store_first(uint32_t *to, WideU x, int count) {
    if (count == LANES) {
        wide_store(to, x);
        return;
    }
#if LANES == 16
    wide_store_where((WideMask)((1 << count) - 1), to, x);
#elif LANES == 8
    _mm256_maskstore_epi32((int *)to, (__m256i)(wide_count() < count), (__m256i)x);
#else
    for (int lane = 0; lane < LANES - 1; lane++)
        if (lane < count)
            to[lane] = x[lane];
#endif
}

// ---- Arithmetic. Where either is NaN, min and max give `b`.

WIDE_INLINE WideF wide_min(WideF a, WideF b) {
#if defined(X86)
    return X86(min_ps)(a, b);
#elif defined(__wasm_simd128__)
    return (WideF)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
    return wide_select(a < b, a, b);
#endif
}

WIDE_INLINE WideF wide_max(WideF a, WideF b) {
#if defined(X86)
    return X86(max_ps)(a, b);
#elif defined(__wasm_simd128__)
    return (WideF)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
    return wide_select(a > b, a, b);
#endif
}

WIDE_INLINE WideF wide_clamp(WideF x, float low, float high) {
    return wide_min(wide_max(x, wide_f(low)), wide_f(high));
}

WIDE_INLINE WideF wide_sqrt(WideF x) {
#if defined(X86)
    return X86(sqrt_ps)(x);
#else
    for (int lane = 0; lane < LANES; lane++)
        x[lane] = __builtin_sqrtf(x[lane]);
    return x;
#endif
}

// `x` must be within an int's range.
WIDE_INLINE WideI wide_floor(WideF x) {
#if LANES == 16
    return (WideI)_mm512_cvt_roundps_epi32(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
#elif LANES == 8
    return wide_truncate(_mm256_floor_ps(x));
#else
    WideI whole = wide_truncate(x);
    return whole + (x < wide_to_float(whole));
#endif
}

// The least of the lanes.
WIDE_INLINE float wide_least(WideF x) {
#if LANES == 16
    return _mm512_reduce_min_ps(x);
#elif LANES == 8
    x = wide_min(x, __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3));
    x = wide_min(x, __builtin_shufflevector(x, x, 2, 3, 0, 1, 6, 7, 4, 5));
    return x[0] < x[1] ? x[0] : x[1];
#else
    x = wide_min(x, (WideF){x[2], x[3], x[0], x[1]});
    return x[0] < x[1] ? x[0] : x[1];
#endif
}

// ---- Texels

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

// Where a texel is, in one lane. Both are below 8192.
WIDE_INLINE WideU wide_texel_place(WideI x, WideI y) {
    return (WideU)(x | y << 16);
}

#define NO_WRAP UINT32_MAX

// The texels at the given places, which are in memory because scalars are quickest to read from
// there. A gather costs more than all the rest of a pixel, so lanes that lie close together are
// picked out of a window instead. It may reach 15 texels to the right of the image and 7 below,
// where the image must repeat. If places wrap round at powers of two, `wrap` is the last place.
WIDE_INLINE WideU wide_texels(const uint32_t *texels, ptrdiff_t stride, uint32_t wrap,
                              const WideU *places) {
#if LANES > 4
    uint32_t first, last;
    memcpy(&first, places, sizeof first);
    memcpy(&last, (const char *)(places + 1) - sizeof last, sizeof last);
    // On each axis the window starts at the end lane that the other is a short way past.
    uint32_t left = ((last - first) & wrap & 0xfff0 ? last : first) & 0xffff;
    uint32_t top = (((last | 0xffff) - first) & wrap & 0xfff80000 ? last : first) >> 16;
    const uint32_t *window = texels + top * stride + left;
    X86_INTEGERS offset =
        (X86_INTEGERS)((WideU)((WideHalves)*places - (WideHalves)wide_u(left | top << 16)) & wrap);
#endif
#if LANES == 16
    __m512i index = _mm512_madd_epi16(offset, _mm512_set1_epi32(8 << 16 | 1));
    if (!_mm512_test_epi32_mask(offset, _mm512_set1_epi32(~(3 << 16 | 7))))
        return (WideU)pick_from_rows(window, stride, index);
    if (!_mm512_test_epi32_mask(offset, _mm512_set1_epi32(~(7 << 16 | 7))))
        return (WideU)_mm512_mask_blend_epi32(_mm512_test_epi32_mask(index, _mm512_set1_epi32(32)),
                                              pick_from_rows(window, stride, index),
                                              pick_from_rows(window + 4 * stride, stride, index));
    if (!_mm512_test_epi32_mask(offset, _mm512_set1_epi32(~(3 << 16 | 15)))) {
        __m512i pairs[2];
        index = _mm512_madd_epi16(offset, _mm512_set1_epi32(16 << 16 | 1));
        for (int i = 0; i < 2; i++, window += 2 * stride)
            pairs[i] = _mm512_permutex2var_epi32(_mm512_loadu_si512(window), index,
                                                 _mm512_loadu_si512(window + stride));
        return (WideU)_mm512_mask_blend_epi32(_mm512_test_epi32_mask(index, _mm512_set1_epi32(32)),
                                              pairs[0], pairs[1]);
    }
#elif LANES == 8
    if (_mm256_testz_si256(offset, _mm256_set1_epi32(~(3 << 16 | 3)))) {
        __m256i index = _mm256_madd_epi16(offset, _mm256_set1_epi32(4 << 16 | 1)), pairs[2];
        for (int i = 0; i < 2; i++, window += 2 * stride)
            pairs[i] = _mm256_permutevar8x32_epi32(
                _mm256_loadu2_m128i((const void *)(window + stride), (const void *)window), index);
        return wide_select_u((WideI)offset << 14, (WideU)pairs[1], (WideU)pairs[0]);
    }
    if (_mm256_testz_si256(offset, _mm256_set1_epi32(~(1 << 16 | 7))))
        return wide_select_u(
            (WideI)offset << 15,
            (WideU)_mm256_permutevar8x32_epi32((__m256i)wide_load(window + stride), offset),
            (WideU)_mm256_permutevar8x32_epi32((__m256i)wide_load(window), offset));
#endif
#if LANES > 4
    return wide_gather(texels, (WideI)X86(madd_epi16)((X86_INTEGERS)*places,
                                                      X86(set1_epi32)((int)stride << 16 | 1)));
#else
    (void)wrap;
    uint16_t halves[LANES][2];
    memcpy(halves, places, sizeof halves);
    return (WideU){
        texels[halves[0][1] * stride + halves[0][0]], texels[halves[1][1] * stride + halves[1][0]],
        texels[halves[2][1] * stride + halves[2][0]], texels[halves[3][1] * stride + halves[3][0]]};
#endif
}

// ---- Colours, as 0xAARRGGBB. They are worked on as two vectors of 16-bit halves: red with blue,
// and alpha with green.

// Scales each channel by a factor out of 256.
WIDE_INLINE WideU wide_modulate(WideU color, WideU red_blue, WideU alpha_green) {
    WideHalves low = (WideHalves)(color & 0x00ff00ff) * (WideHalves)red_blue + 128;
    WideHalves high = ((WideHalves)color >> 8) * (WideHalves)alpha_green + 128;
    return (WideU)(low >> 8) | ((WideU)high & 0xff00ff00);
}

// Multiplies by a colour, in which 255 leaves a channel as it is.
WIDE_INLINE WideU wide_tint(WideU color, uint32_t tint) {
    uint32_t red_blue = tint & 0x00ff00ff, alpha_green = tint >> 8 & 0x00ff00ff;
    return wide_modulate(color, wide_u(red_blue + (red_blue >> 7 & 0x00010001)),
                         wide_u(alpha_green + (alpha_green >> 7 & 0x00010001)));
}

// All four channels, `amount` out of 255 of the way from one colour to the other, rounded.
WIDE_INLINE WideU wide_mix(WideU from, WideU to, WideU amount) {
    WideHalves share = (WideHalves)(amount | amount << 16), rest = 255 - share;
    WideHalves low =
        (WideHalves)(to & 0x00ff00ff) * share + (WideHalves)(from & 0x00ff00ff) * rest + 128;
    WideHalves high = ((WideHalves)to >> 8) * share + ((WideHalves)from >> 8) * rest + 128;
    return (WideU)((low + (low >> 8)) >> 8) | ((WideU)(high + (high >> 8)) & 0xff00ff00);
}

// Lays a colour with straight alpha over an opaque one.
WIDE_INLINE WideU wide_blend(WideU under, WideU over) {
    return wide_mix(under, over | 0xff000000, over >> 24);
}
