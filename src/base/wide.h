// Vectors as wide as the instruction set that this file is compiled for. The usual operators work
// on them, with a scalar on either side too. Intrinsics stay here, in wide_color.h and in gather.h,
// and every width gives the same bits in each lane.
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
#define X86_INTEGERS __m128i
#endif
#endif

#if LANES > 4
#include <immintrin.h>
#elif defined(X86)
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

#define WIDE_INLINE static inline __attribute__((always_inline))

// They need no more alignment than a lane, so they can live in any memory.
typedef float WideF __attribute__((vector_size(LANES * 4), aligned(4)));
typedef int32_t WideI __attribute__((vector_size(LANES * 4), aligned(4)));
typedef uint32_t WideU __attribute__((vector_size(LANES * 4), aligned(4)));
typedef uint16_t WideHalves __attribute__((vector_size(LANES * 4), aligned(4)));
typedef uint8_t WideBytes __attribute__((vector_size(LANES * 4), aligned(4)));
typedef int16_t WideSignedHalves __attribute__((vector_size(LANES * 4), aligned(4)));

WIDE_INLINE WideF wide_f(float x) {
    return x - (WideF){0};
}
WIDE_INLINE WideI wide_i(int32_t x) {
    return x + (WideI){0};
}
WIDE_INLINE WideU wide_u(uint32_t x) {
    return x + (WideU){0};
}
WIDE_INLINE WideF wide_repeat_four(const float x[4]) {
#if LANES == 16
    return _mm512_broadcast_f32x4(_mm_setr_ps(x[0], x[1], x[2], x[3]));
#elif LANES == 8
    return (WideF){x[0], x[1], x[2], x[3], x[0], x[1], x[2], x[3]};
#else
    return (WideF){x[0], x[1], x[2], x[3]};
#endif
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

// A store that passes the caches by, where there is one. `to` is aligned to the vector. It pays
// only if whole cache lines are written, and other threads may not see it until wide_end_streams.
WIDE_INLINE void wide_stream(void *to, WideU x) {
#if defined(X86)
    X86(stream_ps)(to, (WideF)x);
#else
    wide_store(to, x);
#endif
}

// Whether there is such a store, or a prefetch. WebAssembly has neither.
#if defined(__wasm__)
enum { WIDE_CACHE_HINTS = false };
#else
enum { WIDE_CACHE_HINTS = true };
#endif

WIDE_INLINE void wide_end_streams(void) {
#if defined(X86)
    _mm_sfence();
#endif
}

// `x`, made once where this is called. In WebAssembly, a constant is otherwise built again from
// scalars in each turn of a loop that uses it.
WIDE_INLINE WideU wide_pinned(WideU x) {
#if defined(__wasm_simd128__)
    __asm__("" : "+r"(x));
#endif
    return x;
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
WIDE_INLINE WideMask wide_equal(WideU a, WideU b) {
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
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
WIDE_INLINE WideMask wide_equal(WideU a, WideU b) {
    return a == b;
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

// `yes` where the top bit of `sign` is set.
WIDE_INLINE WideU wide_select_by_sign(WideU sign, WideU yes, WideU no) {
#if LANES == 8
    return wide_select_u((WideI)sign, yes, no);
#else
    return wide_select_u(wide_less_i((WideI)sign, wide_i(0)), yes, no);
#endif
}

// `x` where the mask is set, and 0 elsewhere.
WIDE_INLINE WideU wide_keep(WideMask mask, WideU x) {
#if LANES == 16
    return (WideU)_mm512_maskz_mov_epi32(mask, (__m512i)x);
#else
    return (WideU)mask & x;
#endif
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
#elif defined(__wasm_simd128__)
    return (WideF)wasm_f32x4_sqrt((v128_t)x);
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
#elif defined(__wasm_simd128__)
    return wide_truncate((WideF)wasm_f32x4_floor((v128_t)x));
#else
    WideI whole = wide_truncate(x);
    return whole + (x < wide_to_float(whole));
#endif
}

// To the nearest, and a half to the even one. Out of an int's range the result is any number.
WIDE_INLINE WideI wide_round(WideF x) {
#if defined(X86)
    return (WideI)X86(cvtps_epi32)(x);
#elif defined(__wasm_simd128__)
    return (WideI)wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_nearest((v128_t)x));
#elif defined(__aarch64__)
    return (WideI)vcvtnq_s32_f32((float32x4_t)x);
#else
    for (int lane = 0; lane < LANES; lane++)
        x[lane] = __builtin_rintf(x[lane]);
    return wide_truncate(x);
#endif
}

// WebAssembly's own conversion to an int takes some nine instructions. Added to this, a whole
// number within 2^22 of 0 is a float's last bits.
#define WIDE_WHOLE_BIAS 12582912.0f

// As wide_truncate, for numbers within 2^22 of 0.
WIDE_INLINE WideI wide_truncate_small(WideF x) {
#if defined(__wasm_simd128__)
    return (WideI)((WideF)wasm_f32x4_trunc((v128_t)x) + WIDE_WHOLE_BIAS) -
           (WideI)wide_f(WIDE_WHOLE_BIAS);
#else
    return wide_truncate(x);
#endif
}

// As wide_round, for numbers within 2^22 of 0.
WIDE_INLINE WideI wide_round_small(WideF x) {
#if defined(__wasm_simd128__)
    return (WideI)((WideU)(x + WIDE_WHOLE_BIAS) - (WideU)wide_f(WIDE_WHOLE_BIAS));
#else
    return wide_round(x);
#endif
}

// As wide_truncate, but left as floats.
WIDE_INLINE WideF wide_drop_fraction(WideF x) {
#if defined(__wasm_simd128__)
    return (WideF)wasm_f32x4_trunc((v128_t)x);
#else
    return wide_to_float(wide_truncate(x));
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

// ---- Bits

// Whether `a` and `b` have a set bit in common, in any lane.
WIDE_INLINE bool wide_overlap(WideU a, WideU b) {
#if LANES == 16
    return _mm512_test_epi32_mask((__m512i)a, (__m512i)b);
#elif LANES == 8
    return !_mm256_testz_si256((__m256i)a, (__m256i)b);
#elif defined(__wasm_simd128__)
    return wasm_v128_any_true((v128_t)(a & b));
#else
    return wide_bits((a & b) == 0) != 15;
#endif
}

// The bits that are set in any lane.
WIDE_INLINE uint32_t wide_union(WideU x) {
#if LANES == 16
    return (uint32_t)_mm512_reduce_or_epi32((__m512i)x);
#elif LANES == 8
    x |= __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3);
    x |= __builtin_shufflevector(x, x, 2, 3, 0, 1, 6, 7, 4, 5);
    return (x | __builtin_shufflevector(x, x, 1, 0, 3, 2, 5, 4, 7, 6))[0];
#else
    x |= (WideU){x[2], x[3], x[0], x[1]};
    return x[0] | x[1];
#endif
}

// Where one count serves several shifts, Clang 14 may shift each lane on its own.
#define WASM_SHIFT(instruction, x, count)                                 \
    __asm__("local.get %1\n local.get %2\n" instruction "\n local.set %0" \
            : "=r"(x)                                                     \
            : "r"(x), "r"(count))

// By a count that is not a constant.
WIDE_INLINE WideU wide_shift_up(WideU x, int count) {
#if defined(__wasm_simd128__)
    WASM_SHIFT("i32x4.shl", x, count);
    return x;
#else
    return x << count;
#endif
}

// Sets bit n and all above it. `n` is any whole number or infinity.
WIDE_INLINE WideU wide_bits_from(WideF n) {
    WideU count = (WideU)wide_truncate_small(wide_clamp(n, 0, 32));
#if LANES > 4
    return (WideU)X86(sllv_epi32)(X86(set1_epi32)(-1), (X86_INTEGERS)count);
#elif defined(__wasm_simd128__)
    // Each byte looks up its own eight bits, by how far the count goes into them.
    v128_t bits =
        wasm_i8x16_shuffle(count, count, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
    return (WideU)wasm_i8x16_swizzle(wasm_u64x2_const(0x80c0e0f0f8fcfeff, 0),
                                     wasm_u8x16_sub_sat(bits, wasm_u32x4_const_splat(0x18100800)));
#else
    // Lanes cannot shift by counts of their own here, but -2^n is easily made as a float.
    WideF power = (WideF)(((count & 31) << 23) + 0xbf800000);
    return (WideU)(wide_truncate(power) & ((WideI)count < 32));
#endif
}

// ---- Pairs of signed 16-bit numbers, one pair to a lane

// The low half of one number with the high half of another.
WIDE_INLINE WideU wide_join_halves(WideU low, WideU high) {
#if LANES == 8
    return (WideU)_mm256_blend_epi16((__m256i)low, (__m256i)high, 0xaa);
#elif defined(__wasm_simd128__)
    return (WideU)wasm_i16x8_shuffle(low, high, 0, 9, 2, 11, 4, 13, 6, 15);
#else
    return (low & 0xffff) | (high & 0xffff0000);
#endif
}

// The high halves of two numbers: `low`'s in the low half, and `high`'s in the high.
WIDE_INLINE WideU wide_high_halves(WideU low, WideU high) {
    return wide_join_halves(low >> 16, high);
}

// The same of two numbers after wide_round.
WIDE_INLINE WideU wide_round_high_halves(WideF low, WideF high) {
#if defined(__wasm_simd128__)
    WideU halves[2];
    for (int i = 0; i < 2; i++) {
        WideF scaled = (WideF)wasm_f32x4_nearest((v128_t)(i ? high : low)) * (1 / 65536.0f);
        halves[i] = (WideU)((WideF)wasm_f32x4_floor((v128_t)scaled) + WIDE_WHOLE_BIAS);
    }
    return wide_join_halves(halves[0], halves[1] << 16);
#else
    return wide_high_halves((WideU)wide_round(low), (WideU)wide_round(high));
#endif
}

WIDE_INLINE WideU wide_min_pairs(WideU a, WideU b) {
#if defined(X86)
    return (WideU)X86(min_epi16)((X86_INTEGERS)a, (X86_INTEGERS)b);
#elif defined(__wasm_simd128__)
    return (WideU)wasm_i16x8_min((v128_t)a, (v128_t)b);
#else
    WideU less = (WideU)((WideSignedHalves)a < (WideSignedHalves)b);
    return (less & a) | (~less & b);
#endif
}

WIDE_INLINE WideU wide_max_pairs(WideU a, WideU b) {
#if defined(X86)
    return (WideU)X86(max_epi16)((X86_INTEGERS)a, (X86_INTEGERS)b);
#elif defined(__wasm_simd128__)
    return (WideU)wasm_i16x8_max((v128_t)a, (v128_t)b);
#else
    WideU more = (WideU)((WideSignedHalves)a > (WideSignedHalves)b);
    return (more & a) | (~more & b);
#endif
}

// Shifts both halves down, with their signs, by a count that is not a constant.
WIDE_INLINE WideHalves wide_shift_pairs(WideHalves x, int count) {
#if defined(__wasm_simd128__)
    WASM_SHIFT("i16x8.shr_s", x, count);
    return x;
#else
    return (WideHalves)((WideSignedHalves)x >> count);
#endif
}

WIDE_INLINE WideU wide_subtract_pairs(WideU a, WideU b) {
    return (WideU)((WideHalves)a - (WideHalves)b);
}

// The product of the low halves plus that of the high.
WIDE_INLINE WideI wide_dot_pairs(WideU a, WideU b) {
#if defined(X86)
    return (WideI)X86(madd_epi16)((X86_INTEGERS)a, (X86_INTEGERS)b);
#elif defined(__wasm_simd128__)
    return (WideI)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
#else
    return ((WideI)(a << 16) >> 16) * ((WideI)(b << 16) >> 16) +
           ((WideI)a >> 16) * ((WideI)b >> 16);
#endif
}

// low + high x stride
WIDE_INLINE WideI wide_index(WideU pair, int stride) {
    return wide_dot_pairs(pair, wide_u((uint32_t)stride << 16 | 1));
}
