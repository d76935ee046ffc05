#include "render/draw/scale.h"

#include "asset/image.h"
#include "base/maths.h"
#include "base/wide_color.h"
#include "render/draw/brush.h"

enum { WIDTH = MAX_STRETCH_WIDTH, WIDEST_VECTOR = 16 };

// What a column or row of the target shows: a texel, and a share of the next, out of 255.
typedef struct Coverage {
    int texel;
    uint32_t share;
} Coverage;

// When shrinking, a pixel is taken to be one texel wide, which makes this a bilinear filter.
static Coverage coverage(int pixel, int pixels, int texels) {
    int64_t texel_size = 2 * (int64_t)pixels, pixel_size = 2 * (int64_t)min_i(pixels, texels);
    int64_t start = (2 * (int64_t)pixel + 1) * texels - pixel_size / 2;
    int64_t beyond = start % texel_size + pixel_size - texel_size;
    return (Coverage){(int)(start / texel_size),
                      beyond > 0 ? (uint32_t)((beyond * 255 + pixel_size / 2) / pixel_size) : 0};
}

// A clear texel takes its neighbour's colour, or it would leave a dark fringe.
WIDE_INLINE WideU mix_texels(WideU from, WideU to, WideU share) {
    WideU from_clear = (WideU)(from >> 24 == 0), to_clear = (WideU)(to >> 24 == 0);
    return wide_mix(from ^ ((from ^ to) & from_clear & 0xffffff),
                    to ^ ((from ^ to) & to_clear & 0xffffff), share);
}

// Some columns of the target. At most one of them lies on each seam, so seams are mixed at the
// image's own size, and stretching a row is then only a look-up.
typedef struct ScaledStrip {
    int x, width, first_texel, texel_count;
    bool has_seams;
    int32_t columns[WIDTH]; // indices into a row's texels, or from WIDTH on into its seams
    uint32_t shares[WIDTH]; // of each seam
} ScaledStrip;

static void plan_strip(ScaledStrip *strip, int x, int pixels, int texels) {
    *strip = (ScaledStrip){.x = x, .first_texel = coverage(x, pixels, texels).texel};
    for (; x < pixels && strip->width < WIDTH; x++) {
        Coverage column = coverage(x, pixels, texels);
        int index = column.texel - strip->first_texel;
        if (index + 2 > WIDTH - WIDEST_VECTOR)
            break;
        strip->columns[strip->width++] = column.share ? WIDTH + index : index;
        strip->shares[index] |= column.share;
        strip->has_seams |= column.share > 0;
        strip->texel_count = index + 1 + (column.share > 0);
    }
}

// A row of the image, as wide as the strip.
typedef struct ScaledRow {
    bool clear; // most rows of a game's overlay are
    DioColor colors[WIDTH];
} ScaledRow;

static void stretch_row(ScaledRow *row, const ScaledStrip *strip, const DioColor *texels) {
    DioColor colors[2 * WIDTH];
    memcpy(colors, texels + strip->first_texel, (size_t)strip->texel_count * sizeof *texels);
    wide_store(colors + strip->texel_count, wide_u(0));
    WideU seen = {0};
    for (int i = 0; i < strip->texel_count; i += LANES) {
        WideU some = wide_load(colors + i);
        seen |= some;
        if (strip->has_seams)
            wide_store(colors + WIDTH + i,
                       mix_texels(some, wide_load(colors + i + 1), wide_load(strip->shares + i)));
    }
    row->clear = !wide_any(wide_less_i(wide_i(0), (WideI)(seen >> 24)));
    dio_brushes()->stretch(row->colors, colors, strip->columns, strip->width);
}

static void mix_rows(ScaledRow *seam, const ScaledRow *from, const ScaledRow *to, uint32_t share,
                     int width) {
    for (int x = 0; x < width; x += LANES)
        wide_store(seam->colors + x, mix_texels(wide_load(from->colors + x),
                                                wide_load(to->colors + x), wide_u(share)));
}

static void put_row(const DioImage *band, const ScaledRow *row, bool blend) {
    if (blend)
        dio_brushes()->lay(band, row->colors, 0, DIO_WHITE);
    for (int y = 0; !blend && y < band->height; y++)
        memcpy(image_row(band, y), row->colors, (size_t)band->width * sizeof(DioColor));
}

static void scale_strip(const DioImage *target, const DioImage *image, const ScaledStrip *strip,
                        bool blend) {
    ScaledRow rows[2] = {0}, seam; // a row of the image is in the one of its parity
    int last = -1;                 // such row
    for (int y = 0, run; y < target->height; y += run) {
        Coverage at = coverage(y, target->height, image->height);
        int lower = at.texel + (at.share > 0);
        for (last = max_i(last, at.texel - 1); last < lower; last++)
            stretch_row(&rows[(last + 1) % 2], strip, image_row(image, last + 1));
        int end = (int)((int64_t)(at.texel + 1) * target->height / image->height);
        run = at.share ? 1 : max_i(end - y, 1); // the rows that lie wholly in this texel
        const ScaledRow *from = &rows[at.texel % 2], *to = &rows[lower % 2];
        if (blend && from->clear && to->clear)
            continue;
        if (at.share)
            mix_rows(&seam, from, to, at.share, strip->width);
        DioImage band = {image_row(target, y) + strip->x, strip->width, run, target->stride};
        put_row(&band, at.share ? &seam : from, blend);
    }
}

static void scale(const DioImage *target, const DioImage *image, bool blend) {
    ScaledStrip strip;
    for (int x = 0; x < target->width; x += strip.width) {
        plan_strip(&strip, x, target->width, image->width);
        scale_strip(target, image, &strip, blend);
    }
}

void dio_copy_scaled(const DioImage *target, const DioImage *image) {
    scale(target, image, false);
}

void dio_draw_scaled(const DioImage *target, const DioImage *image) {
    scale(target, image, true);
}
