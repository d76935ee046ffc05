#include "render/kernel/unpack.h"

#include "base/color.h"
#include "base/maths.h"
#include "base/wide.h"

static void take_byte(uint8_t *restrict to, const uint32_t *restrict from, int count, int shift) {
    for (int i = 0; i < count; i++)
        to[i] = (uint8_t)(from[i] >> shift);
}

static void interleave(uint8_t *restrict to, const DioColor *restrict from, int count) {
    // Each store reaches too far by a quarter, which the next one covers.
#if LANES > 4
    enum { PIXELS = 8 };
    typedef uint32_t Words __attribute__((vector_size(4 * PIXELS)));
#else
    enum { PIXELS = 4 };
#endif
    typedef uint8_t Bytes __attribute__((vector_size(4 * PIXELS)));
#define RGB_OF_FOUR(n) \
    n + 2, n + 1, n, n + 6, n + 5, n + 4, n + 10, n + 9, n + 8, n + 14, n + 13, n + 12, n, n, n, n
    int i = 0;
#pragma GCC unroll 4
    for (; 3 * i + 4 * PIXELS <= 3 * count; i += PIXELS, to += (ptrdiff_t)3 * PIXELS) {
        Bytes pixels;
        memcpy(&pixels, from + i, sizeof pixels);
#if LANES > 4
        Words words =
            (Words)__builtin_shufflevector(pixels, pixels, RGB_OF_FOUR(0), RGB_OF_FOUR(16));
        pixels = (Bytes)__builtin_shufflevector(words, words, 0, 1, 2, 4, 5, 6, 7, 7);
#else
        pixels = __builtin_shufflevector(pixels, pixels, RGB_OF_FOUR(0));
#endif
        memcpy(to, &pixels, sizeof pixels);
    }
    for (; i < count; i++)
        for (int shift = 16; shift >= 0; shift -= 8)
            *to++ = (uint8_t)(from[i] >> shift);
}

static void weigh(uint8_t *restrict to, const DioColor *restrict from, int count) {
    for (int i = 0; i < count; i++)
        to[i] = (uint8_t)((uint16_t)(77 * color_red(from[i]) + 150 * color_green(from[i]) +
                                     29 * color_blue(from[i]) + 128) >>
                          8);
}

static void take_instances(int32_t *restrict to, const uint32_t *restrict labels, int count) {
    for (int i = 0; i < count; i++)
        to[i] = (int32_t)(labels[i] >> CLASS_BITS);
}

static void limit_depth(float *depth, int count, float max_depth) {
    for (int i = 0; i < count; i++)
        depth[i] = min_f(depth[i], max_depth);
}

void WIDE_NAME(dio_unpack)(const DioFrame *frame, const DioPictures *pictures, ptrdiff_t index,
                           float deepest) {
    int count = pictures->width * pictures->height;
    ptrdiff_t first = index * count;
    if (pictures->rgb && !pictures->channels_first)
        interleave(pictures->rgb + 3 * first, frame->image.pixels, count);
    for (int channel = 0; pictures->rgb && pictures->channels_first && channel < 3; channel++)
        take_byte(pictures->rgb + 3 * first + (ptrdiff_t)channel * count, frame->image.pixels,
                  count, 16 - 8 * channel);
    if (pictures->grey)
        weigh(pictures->grey + first, frame->image.pixels, count);
    if (pictures->depth && pictures->max_depth > 0 && pictures->max_depth < deepest)
        limit_depth(frame->depth, count, pictures->max_depth);
    if (pictures->classes)
        take_byte(pictures->classes + first, frame->ids, count, 0);
    if (pictures->instances)
        take_instances(pictures->instances + first, frame->ids, count);
}
