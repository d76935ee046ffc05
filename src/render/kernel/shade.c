// Shading a piece, a block of rows at a time.
#include "base/color.h"
#include "render/kernel/layers.h"
#include "render/kernel/mapping.h"

static void lay_track(const Strip *strip, const Piece *piece, Track *track) {
    const View *view = &strip->view;
    track->level = face_is_level(&piece->drawable.face);
    track->dz = piece->drawable.face.top - view->position.z;
    FOR_EACH_PART (p) {
        WideF x = strip->origin_x.part[p], y = strip->origin_y.part[p];
        WideF along_x = strip->direction_x.part[p], along_y = strip->direction_y.part[p],
              zero = wide_f(0);
        if (track->level) {
            track->start[0].part[p] = x;
            track->start[1].part[p] = y;
            track->start[2].part[p] = wide_f(track->dz);
            track->step[0].part[p] = along_x;
            track->step[1].part[p] = along_y;
            track->step[2].part[p] = zero;
        } else {
            WideF depth = piece->depth.part[p];
            track->start[0].part[p] = x + depth * along_x;
            track->start[1].part[p] = y + depth * along_y;
            track->start[2].part[p] = -view->squash * depth;
            track->step[0].part[p] = track->step[1].part[p] = zero;
            track->step[2].part[p] = view->w0 + view->k * depth;
        }
        WideF first = piece->rows.first.part[p], end = piece->rows.end.part[p];
        WideF a = track_s(view, track->level, track->dz, first),
              b = track_s(view, track->level, track->dz, end - 1);
        track->low.part[p] = wide_select(wide_less(first, end), wide_min(a, b), wide_f(INFINITY));
        track->high.part[p] = wide_select(wide_less(first, end), wide_max(a, b), wide_f(-INFINITY));
    }
}

// Starts a block of up to BLOCK_ROWS at `row`.
static void start_block(const Strip *strip, const Piece *piece, Block *block, int row, int end) {
    bool level = face_is_level(&piece->drawable.face);
    float dz = piece->drawable.face.top - strip->view.position.z;
    block->row = row;
    block->count = min_i(end - row, BLOCK_ROWS);
    for (int i = 0; i < BLOCK_ROWS; i += LANES) {
        WideF s = track_s(&strip->view, level, dz, wide_to_float(wide_count() + row + i));
        // A row on the horizon itself may divide by 0.
        wide_store(&block->s[i], (WideU)(level ? wide_clamp(s, strip->view.near, 1e9f) : s));
    }
}

static DioId id_to_write(Strip *strip, const Piece *piece) {
    if (!strip->plan->picking)
        return piece->drawable.id;
    return array_push(&strip->scratch->picked, piece->drawable)
               ? (DioId)strip->scratch->picked.count
               : 0;
}

static Limits limits_with_depth(const Strip *strip, const Piece *piece) {
    Limits limits = piece_limits(strip, piece);
    if (!strip->nearest || face_is_level(&piece->drawable.face))
        return limits;
    Lanes near, far;
    FOR_EACH_PART (p) {
        WideMask some = wide_less(piece->rows.first.part[p], piece->rows.end.part[p]);
        near.part[p] = wide_select(some, piece->depth.part[p], wide_f(INFINITY));
        far.part[p] = wide_select(some, piece->depth.part[p], wide_f(-INFINITY));
    }
    limits.near = lanes_least(&near);
    limits.far = lanes_most(&far);
    return limits;
}

// What is worked out for a piece once some of it is known to show.
typedef struct Shading {
    TextureMapping map;
    Paint paint;
    float light_reach; // how far s may run in one block
} Shading;

static void start_shading(Strip *strip, const Piece *piece, bool overlay, Shading *shading) {
    const Drawable *drawable = &piece->drawable;
    Track track;
    lay_track(strip, piece, &track);
    dio_map_texture(strip, piece, &track, &shading->map);
    shading->light_reach = drawable->lit ? dio_gather_glows(strip, piece, &track) : INFINITY;
    shading->paint =
        (Paint){.tint = drawable->tint,
                .id = id_to_write(strip, piece),
                .glowing = shading->light_reach < INFINITY,
                .overlay = overlay,
                .opaque = drawable->face.texture->opaque && color_alpha(drawable->tint) == 255};
    if (drawable->lit && !shading->paint.glowing)
        shading->paint.tint =
            color_multiply(drawable->tint, strip->plan->world->settings.ambient | DIO_BLACK);
}

// Halves a block until light can be interpolated over it. Below 8 rows exact sums are quicker.
static void shorten_for_light(Block *block, float reach) {
    for (;; block->count = (block->count + 1) / 2) {
        block->coarse = fabsf(block->s[block->count - 1] - block->s[0]) > reach;
        if (!block->coarse || block->count <= 8)
            return;
    }
}

void dio_shade_piece(Strip *strip, const Piece *piece, bool overlay) {
    Limits limits = limits_with_depth(strip, piece);
    Shading shading;
    Paint *paint = NULL;
    MipRun run;
    run.end_row = 0;
    Block block;
    for (int row = limits.first; row < limits.end; row += block.count) {
        start_block(strip, piece, &block, row, limits.end);
        if (overlay && !dio_test_depth(strip, piece, &limits, &block))
            continue;
        if (!paint) {
            start_shading(strip, piece, overlay, &shading);
            paint = &shading.paint;
            paint->run = &run;
        }
        if (row >= run.end_row)
            dio_start_mip_run(strip, piece, &shading.map, row, limits.end, &run);

        block.count = min_i(block.count, run.end_row - row);
        shorten_for_light(&block, shading.light_reach);
        block.whole = row >= limits.whole_from && row + block.count <= limits.whole_to;
        if (overlay && !(block.whole && paint->opaque))
            dio_fill_sky(strip, row, row + block.count);

        bool sorted = false;
        for (block.part = 0; block.part < PARTS; block.part++) {
            if (!(piece->columns >> block.part * LANES & ((1u << LANES) - 1)))
                continue;
            if (paint->glowing && !paint->opaque && !dio_any_texel(&block, paint))
                continue;
            if (paint->glowing && !sorted)
                dio_sort_glows(strip, &block);
            sorted = true;
            if (paint->glowing)
                dio_light_block(strip, &block);
            dio_paint_block(strip, piece, &block, paint);
        }
        if (strip->nearest)
            dio_note_depth(strip, piece, &limits, &block, paint);
    }
}
