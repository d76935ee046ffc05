#include "render/draw/brush.h"

#include "asset/image.h"
#include "base/gather.h"

#define OPAQUE 0xff000000u

// Straight alpha over straight alpha. Frames are opaque, so the first case is the usual one.
WIDE_INLINE WideU blend(WideU under, WideU over, int count) {
    WideMask translucent = wide_less_i((WideI)(under >> 24), wide_i(255));
    if (!wide_any(translucent & wide_less_i(wide_count(), wide_i(count))))
        return wide_blend(under, over);
    WideU alpha = wide_blend(under, over) & OPAQUE;
    WideF share = 255 * wide_to_float((WideI)(over >> 24)) /
                  wide_max(wide_to_float((WideI)(alpha >> 24)), wide_f(1));
    return (wide_mix(under, over, (WideU)wide_truncate(share + 0.5f)) & ~OPAQUE) | alpha;
}

WIDE_INLINE void blend_into(DioColor *pixels, WideU over, int count) {
    wide_store_first(pixels, blend(wide_load_first(pixels, count), over, count), count);
}

static void fill(const DioImage *area, DioColor color) {
    int width = area->width;
    for (int y = 0; y < area->height; y++) {
        DioColor *row = image_row(area, y);
        int x = 0;
        if (color >= OPAQUE)
            for (; x + LANES <= width; x += LANES)
                wide_store(row + x, wide_u(color));
        for (; x + LANES <= width; x += LANES)
            blend_into(row + x, wide_u(color), LANES);
        if (x < width)
            blend_into(row + x, wide_u(color), width - x);
    }
}

WIDE_INLINE void lay_vector(DioColor *pixels, const DioColor *texels, DioColor tint, int count) {
    WideU over = wide_load_first(texels, count);
    blend_into(pixels, tint == DIO_WHITE ? over : wide_tint(over, tint), count);
}

static void lay(const DioImage *area, const DioColor *texels, int stride, DioColor tint) {
    int width = area->width;
    for (int y = 0; y < area->height; y++) {
        DioColor *row = image_row(area, y);
        const DioColor *from = texels + (ptrdiff_t)y * stride;
        int x = 0;
        for (; x + LANES <= width; x += LANES)
            lay_vector(row + x, from + x, tint, LANES);
        if (x < width)
            lay_vector(row + x, from + x, tint, width - x);
    }
}

static void stretch(DioColor *to, const DioColor *from, const int32_t *columns, int count) {
    for (int x = 0; x < count; x += LANES)
        wide_store(to + x, wide_gather(from, (WideI)wide_load(columns + x)));
}

WIDE_INLINE WideF difference(WideU a, WideU b, int shift) {
    return wide_to_float((WideI)(a >> shift & 255) - (WideI)(b >> shift & 255));
}

// Takes the second colour of a pixel's pair if the pixel is more than `threshold` of the way to it.
WIDE_INLINE void lock_vector(DioColor *pixels, const DioPalette *palette, WideF threshold,
                             int count) {
    WideU color = wide_load_first(pixels, count);
    const DioColor *pairs = (const DioColor *)palette->pairs;
    WideI index = (WideI)PALETTE_CELL(color) * 2;
    WideU a = wide_gather(pairs, index), b = wide_gather(pairs + 1, index);
    WideF red = difference(b, a, 16), green = difference(b, a, 8), blue = difference(b, a, 0);
    WideF beyond = RED_WEIGHT * red * (difference(color, a, 16) - threshold * red) +
                   GREEN_WEIGHT * green * (difference(color, a, 8) - threshold * green) +
                   BLUE_WEIGHT * blue * (difference(color, a, 0) - threshold * blue);
    WideU chosen = wide_select_u(wide_less(wide_f(0), beyond), b, a);
    wide_store_first(pixels, (chosen & ~OPAQUE) | (color & OPAQUE), count);
}

// Bayer's 8 x 8 matrix, spread evenly from 0 to 1.
static float bayer(int x, int y) {
    int rank = 0;
    for (int bit = 0; bit < 3; bit++)
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return ((float)rank + 0.5f) / 64;
}

static void lock(const DioImage *area, const DioPalette *palette, float dither) {
    float thresholds[8][16];
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 16; x++)
            thresholds[y][x] = 0.5f + dither * (bayer(x, y) - 0.5f);
    int width = area->width;
    for (int y = 0; y < area->height; y++) {
        DioColor *row = image_row(area, y);
        for (int x = 0; x < width; x += LANES) {
            WideF threshold = (WideF)wide_load(&thresholds[y % 8][x % 16]);
            lock_vector(row + x, palette, threshold, width - x < LANES ? width - x : LANES);
        }
    }
}

const Brushes WIDE_NAME(dio_brushes) = {fill, lay, stretch, lock};
