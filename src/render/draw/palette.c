// Choosing, ahead of time, the two colours of a palette that stand in for any other.
#include "asset/image.h"
#include "base/color.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/wide.h"
#include "render/draw/brush.h"

#include <stdlib.h>

// A pattern of two far-apart colours is noisy, even where its average is right. Its variance counts
// this much, against the error of its average.
#define NOISE_COST 0.15f
// Of partners that do equally well, the nearer wins.
#define DISTANCE_COST 0.001f

typedef struct WideRgb {
    WideF red, green, blue;
} WideRgb;

WIDE_INLINE WideRgb channels(WideU color) {
    return (WideRgb){wide_to_float((WideI)(color >> 16 & 255)),
                     wide_to_float((WideI)(color >> 8 & 255)), wide_to_float((WideI)(color & 255))};
}

WIDE_INLINE WideRgb subtract(WideRgb a, WideRgb b) {
    return (WideRgb){a.red - b.red, a.green - b.green, a.blue - b.blue};
}

WIDE_INLINE WideF dot(WideRgb a, WideRgb b) {
    return RED_WEIGHT * a.red * b.red + GREEN_WEIGHT * a.green * b.green +
           BLUE_WEIGHT * a.blue * b.blue;
}

static WideU nearest(WideRgb wanted, const DioColor *colors, int count) {
    WideF least = wide_f(INFINITY);
    WideU best = {0};
    for (int i = 0; i < count; i++) {
        WideRgb miss = subtract(wanted, channels(wide_u(colors[i])));
        best = wide_select_u(wide_less(dot(miss, miss), least), wide_u(colors[i]), best);
        least = wide_min(dot(miss, miss), least);
    }
    return best;
}

static WideU partner(WideRgb wanted, WideU first, const DioColor *colors, int count) {
    WideRgb start = channels(first), miss = subtract(wanted, start);
    WideF least = wide_f(INFINITY);
    WideU best = first;
    for (int i = 0; i < count; i++) {
        WideRgb way = subtract(channels(wide_u(colors[i])), start);
        WideF length = dot(way, way), along = dot(miss, way);
        WideF share = wide_clamp(along / wide_max(length, wide_f(1)), 0, 1);
        // The first term is how much mixing this in changes the squared error.
        WideF cost = share * (share * length - 2 * along) +
                     length * (NOISE_COST * share * (1 - share) + DISTANCE_COST);
        WideMask better = wide_less(cost, least) & wide_less(wide_f(0), length);
        best = wide_select_u(better, wide_u(colors[i]), best);
        least = wide_select(better, cost, least);
    }
    return best;
}

DioPalette *dio_palette_create(const DioColor *colors, int count, DioError *error) {
    if (count < 1 || count > DIO_MAX_PALETTE_COLORS) {
        dio_set_error(error, count < 1 ? DIO_ERROR_DATA : DIO_ERROR_LIMIT,
                      "a palette has 1 to %d colours", DIO_MAX_PALETTE_COLORS);
        return NULL;
    }
    DioPalette *palette = dio_allocate(1, sizeof *palette, error);
    if (!palette)
        return NULL;
    for (int cell = 0; cell < PALETTE_CELLS; cell += LANES) {
        WideU cells = (WideU)(wide_count() + cell);
        WideU corner = (cells & 0x7c00) << 9 | (cells & 0x3e0) << 6 | (cells & 0x1f) << 3;
        WideRgb center = channels(corner | 0x040404);
        WideU first = nearest(center, colors, count);
        WideU second = partner(center, first, colors, count);
        for (int lane = 0; lane < LANES; lane++) {
            palette->pairs[cell + lane][0] = first[lane];
            palette->pairs[cell + lane][1] = second[lane];
        }
    }
    // A palette's own colours must come through unchanged, so each is put in its own cell.
    for (int i = 0; i < count; i++) {
        DioColor *pair = palette->pairs[PALETTE_CELL(colors[i])];
        if (pair[0] != colors[i]) {
            pair[1] = pair[0];
            pair[0] = colors[i];
        }
    }
    return palette;
}

DioPalette *dio_palette_from_image(const DioImage *image, DioError *error) {
    if (!dio_image_check(image, error))
        return NULL;
    DioColor colors[DIO_MAX_PALETTE_COLORS + 1];
    int count = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width && count <= DIO_MAX_PALETTE_COLORS; x++) {
            DioColor color = image_row(image, y)[x];
            bool skip = color_alpha(color) < 255;
            for (int i = count - 1; i >= 0 && !skip; i--)
                skip = colors[i] == color;
            if (!skip)
                colors[count++] = color;
        }
    return dio_palette_create(colors, count, error);
}

void dio_palette_destroy(DioPalette *palette) {
    free(palette);
}

void dio_draw_palette(const DioImage *target, const DioPalette *palette, float dither) {
    if (target && palette)
        dio_brushes()->lock(target, palette, clamp_f(dither, 0, 1));
}
