// Vectors of colours, as 0xAARRGGBB. They are worked on as two vectors of 16-bit halves: red with
// blue, and alpha with green.
#pragma once

#include "base/wide.h"

// The factor that leaves a channel as it is.
enum { WIDE_FULL = 32767 };

// channel x factor / 32768, rounded. A channel is from -8192 to 8191.
WIDE_INLINE WideHalves wide_scale_halves(WideHalves channel, WideHalves factor) {
#if LANES > 4
    return (WideHalves)X86(mulhrs_epi16)((X86_INTEGERS)channel, (X86_INTEGERS)factor);
#elif defined(X86)
    WideSignedHalves twice =
        (WideSignedHalves)_mm_mulhi_epi16((__m128i)(channel << 2), (__m128i)factor);
    return (WideHalves)((twice + 1) >> 1);
#elif defined(__wasm_simd128__)
    return (WideHalves)wasm_i16x8_q15mulr_sat((v128_t)channel, (v128_t)factor);
#elif defined(__ARM_NEON)
    return (WideHalves)vqrdmulhq_s16((int16x8_t)channel, (int16x8_t)factor);
#else
    for (int i = 0; i < 2 * LANES; i++)
        channel[i] = (uint16_t)(((int16_t)channel[i] * (int16_t)factor[i] + 16384) >> 15);
    return channel;
#endif
}

// Scales each channel by a factor of up to WIDE_FULL.
WIDE_INLINE WideU wide_modulate(WideU color, WideU red_blue, WideU alpha_green) {
    WideHalves low = wide_scale_halves((WideHalves)(color & 0x00ff00ff), (WideHalves)red_blue);
    WideHalves high = wide_scale_halves((WideHalves)color >> 8, (WideHalves)alpha_green);
    return (WideU)(low | high << 8);
}

// Multiplies by a colour, in which 255 leaves a channel as it is.
WIDE_INLINE WideU wide_tint(WideU color, uint32_t tint) {
    uint32_t red_blue = tint & 0x00ff00ff, alpha_green = tint >> 8 & 0x00ff00ff;
    return wide_modulate(color, wide_u((red_blue << 7) + (red_blue >> 1 & 0x007f007f)),
                         wide_u((alpha_green << 7) + (alpha_green >> 1 & 0x007f007f)));
}

// Channel by channel, stopping at 255.
WIDE_INLINE WideU wide_add_colors(WideU a, WideU b) {
#if defined(X86)
    return (WideU)X86(adds_epu8)((X86_INTEGERS)a, (X86_INTEGERS)b);
#elif defined(__wasm_simd128__)
    return (WideU)wasm_u8x16_add_sat((v128_t)a, (v128_t)b);
#else
    WideBytes sum = (WideBytes)a + (WideBytes)b;
    return (WideU)sum | (WideU)(sum < (WideBytes)a);
#endif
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

// What wide_blend_faded needs for an opacity from 0 to 255: the factor for each step of alpha, as a
// whole number and 32768ths.
typedef struct WideFade {
    WideHalves whole, fraction;
} WideFade;

WIDE_INLINE WideFade wide_fade(uint32_t opacity) {
    uint32_t step = (uint32_t)((uint64_t)opacity * WIDE_FULL * 32768 / 255 / 255);
    return (WideFade){(WideHalves)wide_u((step >> 15) * 0x10001),
                      (WideHalves)wide_u((step & 32767) * 0x10001)};
}

// Lays a colour, with its straight alpha faded, over an opaque one.
WIDE_INLINE WideU wide_blend_faded(WideU under, WideU over, WideFade fade) {
    WideHalves high = (WideHalves)over >> 8, under_high = (WideHalves)under >> 8;
    WideHalves low = (WideHalves)(over & 0x00ff00ff), under_low = (WideHalves)(under & 0x00ff00ff);
    WideHalves alpha = (WideHalves)wide_high_halves((WideU)high, (WideU)high);
    WideHalves share = alpha * fade.whole + wide_scale_halves(alpha, fade.fraction);
    under_low += wide_scale_halves(low - under_low, share);
    under_high += wide_scale_halves(high - under_high, share);
    return (WideU)(under_low | under_high << 8) | 0xff000000;
}

// Lays a colour with straight alpha over another, which keeps its own alpha.
WIDE_INLINE WideU wide_stain(WideU under, WideU over) {
    WideHalves high = (WideHalves)over >> 8, under_high = (WideHalves)under >> 8;
    WideHalves low = (WideHalves)(over & 0x00ff00ff), under_low = (WideHalves)(under & 0x00ff00ff);
    WideHalves alpha = (WideHalves)wide_high_halves((WideU)high, (WideU)high);
    WideHalves share = alpha << 7 | alpha >> 1;
    under_low += wide_scale_halves(low - under_low, share);
    under_high += wide_scale_halves(high - under_high, (WideHalves)((WideU)share & 0xffff));
    return (WideU)(under_low | under_high << 8);
}

// ---- Sixteen lanes, as bytes

// The low byte of each.
WIDE_INLINE void wide_store_low_bytes(uint8_t to[16], const WideU from[16 / LANES]) {
#if LANES == 16
    _mm_storeu_si128((void *)to, _mm512_cvtepi32_epi8((__m512i)from[0]));
#elif LANES == 8
    __m256i halves = _mm256_packs_epi32((__m256i)(from[0] & 255), (__m256i)(from[1] & 255));
    __m128i bytes =
        _mm_packus_epi16(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
    _mm_storeu_si128((void *)to, _mm_shuffle_epi32(bytes, 0xd8));
#else
    uint32_t lanes[16];
    memcpy(lanes, from, sizeof lanes);
    for (int i = 0; i < 16; i++)
        to[i] = (uint8_t)lanes[i];
#endif
}

// The red, green and blue of each in turn.
WIDE_INLINE void wide_store_rgb(uint8_t to[48], const WideU from[16 / LANES]) {
#if LANES > 4
    __m256i order = _mm256_broadcastsi128_si256(
                _mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0)),
            halves[2];
    memcpy(halves, from, sizeof halves);
    __m256i first = _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(halves[0], order),
                                                _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0)),
            rest = _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(halves[1], order),
                                               _mm256_setr_epi32(2, 4, 5, 6, 0, 0, 0, 1));
    _mm256_storeu_si256((void *)to, _mm256_blend_epi32(first, rest, 0xc0));
    _mm_storeu_si128((void *)(to + 32), _mm256_castsi256_si128(rest));
#else
    for (ptrdiff_t i = 0; i < 16 / LANES; i++) {
        WideBytes bytes = (WideBytes)from[i];
        bytes = __builtin_shufflevector(bytes, bytes, 2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0,
                                        0, 0);
        memcpy(to + 12 * i, &bytes, 12);
    }
#endif
}
