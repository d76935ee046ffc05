// What shows where no face does. The panorama goes once round, with square texels, and its top and
// bottom rows carry on for ever.
#include "render/kernel/layers.h"

#include <float.h>

static WideI panorama_columns(const Strip *strip, int p) {
    const Sky *sky = &strip->plan->sky;
    float width = (float)sky->image->width;
    WideF turn =
        (WideF)wide_load(sky->turns.items + strip->column + (ptrdiff_t)p * LANES) + sky->heading;
    return wide_truncate(
        wide_clamp((turn - wide_to_float(wide_floor(turn))) * width, 0, width - 1));
}

static int panorama_row(const Sky *sky, int row) {
    float height = (float)sky->image->height;
    return (int)clamp_f(height / 2 - sky->climbs.items[row] * (float)sky->image->width, 0,
                        height - 1);
}

// Draws a piece's rows, or without one the rows that have been put off.
WIDE_INLINE void draw_sky(const Strip *strip, const Piece *piece, int first, int end) {
    const Sky sky = strip->plan->sky;
    const RenderTarget colors = strip->color, depths = strip->depth, ids = strip->ids;
    float *nearest = strip->nearest;
    WideI columns[PARTS];
    WideU color[PARTS];
    FOR_EACH_PART (p) {
        columns[p] = sky.image ? panorama_columns(strip, p) : wide_i(0);
        color[p] = wide_u(sky.color);
    }
    WideF middle = wide_f((float)first + 0.5f);
    for (int row = first, last_y = -1; row < end; row++, middle += 1) {
        if (!piece && nearest[row] < INFINITY)
            continue;
        if (!piece)
            nearest[row] = FLT_MAX;
        int y = sky.image ? panorama_row(&sky, row) : -1;
        FOR_EACH_PART (p) {
            if (y != last_y)
                color[p] =
                    wide_texels(sky.image->pixels, sky.image->stride, columns[p], wide_i(y)) |
                    DIO_BLACK;
            WideMask mask = piece ? piece_has_row(piece, p, middle) : (WideMask){0};
            put(colors, row, p, !piece, mask, color[p]);
            put(depths, row, p, !piece, mask, (WideU)wide_f(INFINITY));
            put(ids, row, p, !piece, mask, wide_u(0));
        }
        last_y = y;
    }
}

void dio_shade_sky(const Strip *strip, const Piece *piece) {
    Limits limits = piece_limits(strip, piece);
    for (int row = limits.first; strip->farthest && row < limits.end; row++)
        strip->farthest[row] = INFINITY;
    if (strip->nearest && limits.whole_from < limits.whole_to) {
        for (int row = limits.whole_from; row < limits.whole_to; row++)
            strip->nearest[row] = INFINITY;
        draw_sky(strip, piece, limits.first, min_i(limits.whole_from, limits.end));
        limits.first = max_i(limits.whole_to, limits.first);
    }
    draw_sky(strip, piece, limits.first, limits.end);
}

void dio_fill_sky(const Strip *strip, int first, int end) {
    while (first < end &&
           !wide_any(wide_less(wide_f(FLT_MAX), (WideF)wide_load(&strip->nearest[first]))))
        first += LANES;
    if (first < end)
        draw_sky(strip, NULL, first, end);
}
