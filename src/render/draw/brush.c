#include "render/draw/brush.h"

#include "asset/image.h"
#include "base/gather.h"
#include "base/maths.h"
#include "base/wide_color.h"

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

// Red with blue, and green with 0, as pairs of numbers.
typedef struct ChannelPairs {
    WideU red_blue, green;
} ChannelPairs;

WIDE_INLINE ChannelPairs difference(WideU a, WideU b) {
    return (ChannelPairs){wide_subtract_pairs(a & 0xff00ff, b & 0xff00ff),
                          wide_subtract_pairs(a >> 8 & 255, b >> 8 & 255)};
}

WIDE_INLINE WideF weighted_dot(ChannelPairs a, ChannelPairs b) {
    WideHalves weights = (WideHalves)wide_u((uint32_t)RED_WEIGHT << 16 | (uint32_t)BLUE_WEIGHT);
    return wide_to_float(
        wide_dot_pairs((WideU)((WideHalves)a.red_blue * weights), b.red_blue) +
        wide_dot_pairs((WideU)((WideHalves)a.green * (uint16_t)GREEN_WEIGHT), b.green));
}

// Takes the second colour of a pixel's pair if the pixel is more than `threshold` of the way to it.
WIDE_INLINE void lock_vector(DioColor *pixels, const DioPalette *palette, const uint32_t *places,
                             WideF threshold, int count) {
    const DioColor *pairs = (const DioColor *)palette->pairs;
    WideU color = wide_load_first(pixels, count), a = wide_fetch(pairs, places),
          b = wide_fetch(pairs + 1, places);
    ChannelPairs way = difference(b, a);
    WideMask beyond =
        wide_less(threshold * weighted_dot(way, way), weighted_dot(way, difference(color, a)));
    wide_store_first(pixels, (wide_select_u(beyond, b, a) & ~OPAQUE) | (color & OPAQUE), count);
}

// Up to MAX_STRETCH_WIDTH pixels. Their pairs' places are found first, for plain loads to read.
static void lock_run(DioColor *pixels, int count, const DioPalette *palette,
                     const float thresholds[16]) {
    uint32_t places[MAX_STRETCH_WIDTH];
    for (int x = 0; x < count; x += LANES)
        wide_store(places + x,
                   PALETTE_CELL(wide_load_first(pixels + x, min_i(count - x, LANES))) * 2);
    for (int x = 0; x < count; x += LANES)
        lock_vector(pixels + x, palette, places + x, (WideF)wide_load(thresholds + x % 16),
                    min_i(count - x, LANES));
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
    for (int y = 0; y < area->height; y++)
        for (int x = 0; x < area->width; x += MAX_STRETCH_WIDTH)
            lock_run(image_row(area, y) + x, min_i(area->width - x, MAX_STRETCH_WIDTH), palette,
                     thresholds[y % 8]);
}

const Brushes WIDE_NAME(dio_brushes) = {fill, lay, stretch, lock};
