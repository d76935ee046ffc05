// What shows where no face does. The panorama goes once round, with square texels, and its top and
// bottom rows carry on for ever.
#include "render/kernel/layers.h"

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

void dio_shade_sky(Strip *strip, const Piece *piece) {
    const Sky sky = strip->plan->sky;
    const Target colors = strip->color, depths = strip->depth, ids = strip->ids;
    int first = max_i((int)lanes_least(&piece->rows.first), strip->first_row);
    int end = min_i((int)lanes_most(&piece->rows.end), strip->end_row);
    int whole_from = floor_i(lanes_most(&piece->rows.first)),
        whole_to = (int)lanes_least(&piece->rows.end);
    WideI columns[PARTS];
    WideU color[PARTS];
    FOR_EACH_PART (p) {
        columns[p] = sky.image ? panorama_columns(strip, p) : wide_i(0);
        color[p] = wide_u(sky.color);
    }
    for (int row = first, last_y = -1; row < end; row++) {
        int y = sky.image ? panorama_row(&sky, row) : -1;
        bool whole = row >= whole_from && row < whole_to;
        FOR_EACH_PART (p) {
            if (y != last_y) {
                WideU places = wide_texel_place(columns[p], wide_i(y));
                color[p] = wide_texels(sky.image->pixels, sky.image->stride, &places) | DIO_BLACK;
            }
            WideMask mask = piece_has_row(piece, p, row);
            put(colors, row, p, whole, mask, color[p]);
            put(depths, row, p, whole, mask, (WideU)wide_f(INFINITY));
            put(ids, row, p, whole, mask, wide_u(0));
        }
        last_y = y;
    }
}
