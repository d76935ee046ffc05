// The last step for a block: each texel is fetched, tinted, lit, fogged and stored. It is one loop,
// so that the arithmetic runs while the stores wait for memory.
#include "render/kernel/layers.h"

// The constant arguments make a loop for each common case.
WIDE_INLINE void paint_rows(Strip *strip, const Piece *restrict piece, const Block *restrict block,
                            Paint paint, bool overlay, bool whole, bool plain, bool glowing) {
    const DioWorldSettings *settings = &strip->plan->world->settings;
    const float fog_thickness = settings->fog_distance > 0 ? 255 / settings->fog_distance : 0;
    const DioColor fog_color = settings->fog_color & 0xffffff, *texels = paint.image->pixels;
    const Target colors = strip->color, depths = strip->depth, ids = strip->ids,
                 ranks = rank_target(strip);
    const int part = block->part, count = block->count, stride = paint.image->stride;
    const WideU rank = wide_u((uint32_t)piece->skin.rank), id = wide_u(paint.id);
    WideF middle = wide_f((float)block->row + 0.5f);

    for (int i = 0, row = block->row; i < count; i++, row++, middle += 1) {
        if (overlay && !wide_any(block->visible[part][i]))
            continue;
        WideF depth = block_depth(block, piece, i);
        WideU color = wide_texels(texels, stride, paint.wrap, &block->places[i]);
        if (!plain && paint.tint != DIO_WHITE)
            color = wide_tint(color, paint.tint);
        if (glowing)
            color = wide_modulate(color, block->red_blue[i], block->alpha_green[i]);
        if (!plain && fog_thickness > 0)
            color =
                wide_mix(color, (color & 0xff000000) | fog_color,
                         (WideU)wide_truncate(wide_clamp(depth * fog_thickness + 0.5f, 0, 255)));

        WideMask mask = overlay ? block->visible[part][i] : piece_has_row(piece, part, middle);
        if (overlay && !paint.opaque) {
            WideI alpha = (WideI)(color >> 24);
            WideMask translucent = mask & wide_less_i(wide_i(0), alpha);
            mask &= wide_less_i(wide_i(254), alpha);
            translucent ^= mask;
            if (wide_any(translucent))
                dio_add_fragment(strip, row, part,
                                 &(Fragment){wide_select(translucent, depth, wide_f(INFINITY)),
                                             color, id, rank, 0});
        }
        if (overlay)
            wide_store_where(mask, place_in(ranks, row, part), rank);
        put(colors, row, part, whole, mask, color);
        put(depths, row, part, whole, mask, (WideU)depth);
        put(ids, row, part, whole, mask, id);
    }
}

void dio_paint_block(Strip *strip, const Piece *piece, const Block *block, const Paint *paint) {
    bool plain = paint->tint == DIO_WHITE && strip->plan->world->settings.fog_distance == 0;
    if (paint->overlay && plain)
        paint_rows(strip, piece, block, *paint, true, false, true, paint->glowing);
    else if (paint->overlay)
        paint_rows(strip, piece, block, *paint, true, false, false, paint->glowing);
    else if (!block->whole || !plain)
        paint_rows(strip, piece, block, *paint, false, block->whole, false, paint->glowing);
    else if (paint->glowing)
        paint_rows(strip, piece, block, *paint, false, true, true, true);
    else
        paint_rows(strip, piece, block, *paint, false, true, true, false);
}

bool dio_any_texel(const Block *block, const Paint *paint) {
    for (int i = 0; i < block->count; i++) {
        WideU color =
            wide_texels(paint->image->pixels, paint->image->stride, paint->wrap, &block->places[i]);
        if (wide_any(block->visible[block->part][i] & wide_less_i(wide_i(0), (WideI)(color >> 24))))
            return true;
    }
    return false;
}
