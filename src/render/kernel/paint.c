// Painting a piece a block at a time: its texels are fetched, shaded and stored.
#include "base/color.h"
#include "render/kernel/decals.h"
#include "render/kernel/lights.h"
#include "render/kernel/mapping.h"
#include "render/kernel/patches.h"
#include "render/kernel/picture.h"
#include "render/kernel/store.h"

#include <limits.h>

static void lay_track(const Strip *strip, const Piece *piece, Track *track) {
    const View *view = &strip->view;
    const Drawable *drawable = &piece->drawable;
    bool is_floor = face_is_level(&drawable->face);
    track->sloped = drawable->sloped;
    track->level = is_floor && !track->sloped;
    track->dz = drawable->face.top - view->position.z;
    FOR_EACH_PART (p) {
        WideF x = strip->origin_x.part[p], y = strip->origin_y.part[p];
        WideF along_x = strip->direction_x.part[p], along_y = strip->direction_y.part[p],
              zero = wide_f(0);
        Linear height = {wide_f(track->dz), zero};
        if (is_floor) {
            if (track->sloped)
                height = floor_height(strip, drawable, p);
            track->start[0].part[p] = x;
            track->start[1].part[p] = y;
            track->start[2].part[p] = height.start;
            track->step[0].part[p] = along_x;
            track->step[1].part[p] = along_y;
            track->step[2].part[p] = height.step;
        } else {
            WideF depth = piece->depth.part[p];
            track->start[0].part[p] = x + depth * along_x;
            track->start[1].part[p] = y + depth * along_y;
            track->start[2].part[p] = -view->squash * depth;
            track->step[0].part[p] = track->step[1].part[p] = zero;
            track->step[2].part[p] = view->w0 + view->k * depth;
        }
    }
}

// Only lights, and the blending of a slope, need its ends.
static void bound_track(const Strip *strip, const Piece *piece, Track *track) {
    const View *view = &strip->view;
    FOR_EACH_PART (p) {
        WideF first = piece->rows.first.part[p], end = piece->rows.end.part[p];
        WideF a = track_s(view, track->level, track->dz, first),
              b = track_s(view, track->level, track->dz, end - 1);
        if (track->sloped) {
            Linear height = {track->start[2].part[p], track->step[2].part[p]};
            a = floor_depth(view, &piece->drawable, height, a);
            b = floor_depth(view, &piece->drawable, height, b);
        }
        track->low.part[p] = wide_select(wide_less(first, end), wide_min(a, b), wide_f(INFINITY));
        track->high.part[p] = wide_select(wide_less(first, end), wide_max(a, b), wide_f(-INFINITY));
    }
}

// What is worked out for a piece once some of it is known to show, and kept from band to band.
typedef struct Painter {
    const Piece *piece; // which may be a plane
    const Piece *part;  // the one that is being painted: that, or one of the plane's
    DioId id;
    IndexRange decals;
    int decal_row;   // no band above this has any
    bool has_lights; // a piece with holes waits until a texel shows
    bool shaded;     // it has some tint, light or fog
    Lighting lighting;
    TextureMapping map;
    Track track;
} Painter;

// Painters, lights, shadows and decals that a strip keeps. Past this, all are worked out again.
enum { MOST_KEPT = 1024 };

static Painter *start_piece(const Strip *strip, Piece *piece) {
    Scratch *scratch = strip->scratch;
    StripLists *lists = strip->lists;
    if (lists->painters.count + lists->lights.count + lists->shadows.count + lists->decals.count >
        MOST_KEPT)
        forget_painters(lists);
    if (!aligned_reserve(&lists->painters, lists->painters.count + 1)) {
        scratch->out_of_memory = true;
        return NULL;
    }
    piece->painter = lists->painters.count++;
    Painter *painter = &lists->painters.items[piece->painter];
    painter->piece = piece;
    painter->part = NULL;
    painter->has_lights = false;
    lay_track(strip, piece, &painter->track);
    if (strip->plan->lamps.count || piece->drawable.sloped)
        bound_track(strip, piece, &painter->track);
    dio_map_texture(strip, piece, &painter->track, &painter->map);
    return painter;
}

WIDE_INLINE void turn_to(const Strip *strip, Painter *painter, const Piece *part) {
    Scratch *scratch = strip->scratch;
    painter->part = part;
    painter->id = part->drawable.id;
    if (strip->plan->picking)
        painter->id =
            array_push(&scratch->picked, part->drawable) ? (DioId)scratch->picked.count : 0;
    if (part->plane)
        map_part_of_plane(&painter->map, part);
}

// NULL when out of memory. It lasts until the next call.
WIDE_INLINE Painter *painter_of(const Strip *strip, Piece *part) {
    Piece *piece = part->plane ? part->plane : part;
    Painter *painters = strip->lists->painters.items;
    Painter *painter =
        piece->painter < strip->lists->painters.count && painters[piece->painter].piece == piece
            ? &painters[piece->painter]
            : start_piece(strip, piece);
    if (painter && painter->part != part)
        turn_to(strip, painter, part);
    return painter;
}

static void find_shading(const Strip *strip, Painter *painter) {
    const Plan *plan = strip->plan;
    const Drawable *drawable = &painter->piece->drawable;
    painter->has_lights = true;
    if (strip->colorless) {
        painter->decal_row = INT_MAX;
        painter->shaded = false;
        return;
    }
    IndexRange lights = painter->lighting.lights =
        plan->lamps.count && drawable->lit ? dio_find_lights(strip, painter->piece, &painter->track)
                                           : (IndexRange){0, 0};
    painter->lighting.rows = &painter->piece->rows;
    painter->lighting.span_first = painter->lighting.span_end = 0;
    painter->decals =
        plan->decals.count ? dio_find_decals(strip, painter->piece) : (IndexRange){0, 0};
    painter->decal_row = painter->decals.first < painter->decals.end ? 0 : INT_MAX;
    DioColor ambient = drawable->lit ? plan->world->settings.ambient : DIO_WHITE;
    painter->shaded = lights.first < lights.end || plan->fog > 0 ||
                      (drawable->tint & (ambient | DIO_BLACK)) != DIO_WHITE;
    if (painter->shaded)
        painter->lighting.tint = color_to_vec3(drawable->tint);
}

WIDE_INLINE void shade(const Strip *strip, Painter *painter, Block *block) {
    if (strip->band->top >= painter->decal_row)
        painter->decal_row = dio_paint_decals(strip, painter->decals, &painter->track, block);
    if (painter->shaded)
        dio_shade_block(strip, &painter->lighting, block);
}

// The block has its pixels and rows.
WIDE_INLINE void start_block(const Strip *strip, Painter *painter, Block *block) {
    block->piece = painter->part;
    block->id = painter->id;
    block->unsent = false;
    block->level = painter->track.level;
    block->sloped = painter->track.sloped;
    block->dz = painter->track.dz;
    // Neighbouring strips mostly show the same floor.
    Band *band = strip->band;
    if (block->level && block->dz != band->depths_dz) {
        band->depths_dz = block->dz;
        for (int i = 0; i < BAND; i += LANES)
            wide_store(&band->depths[i], (WideU)level_depth(&strip->view, block->dz,
                                                            (WideF)wide_load(&band->pitches[i])));
    }
    const float *s = block->level ? band->depths : band->pitches;
    for (int i = 0; i < BAND; i += LANES)
        wide_store(&block->s[i], wide_load(&s[i]));
    block->depth = painter->part->depth;
}

Painter *dio_opaque_painter(const Strip *strip, Piece *piece) {
    Painter *painter = painter_of(strip, piece);
    if (painter && !painter->has_lights)
        find_shading(strip, painter);
    return painter;
}

WIDE_INLINE void paint_opaque(const Strip *strip, Painter *painter, Block *block) {
    if (strip->colorless)
        return;
    dio_texture_block(strip, &painter->map, block);
    shade(strip, painter, block);
}

// For a block that has its rows to itself.
WIDE_INLINE void paint_to_frame(const Strip *strip, Painter *painter, Block *block) {
    if (!strip->color_only)
        dio_send_rows(strip, block, BUFFER_IDS);
    dio_texture_block(strip, &painter->map, block);
    if (!strip->color_only)
        dio_send_rows(strip, block, BUFFER_DEPTH);
    block->unsent = true;
    shade(strip, painter, block);
    if (block->unsent)
        dio_send_rows(strip, block, BUFFER_COLOR);
}

void dio_draw_whole_band(const Strip *strip, Painter *painter) {
    Block block;
    uint32_t rows = block.rows = strip->band->wanted;
    block.first = __builtin_ctz(rows);
    block.end = BAND - __builtin_clz(rows);
    FOR_EACH_PART (p)
        block.pixels.part[p] = wide_u(rows);
    start_block(strip, painter, &block);
    if (!strip->picture) {
        paint_to_frame(strip, painter, &block);
        return;
    }
    paint_opaque(strip, painter, &block);
    dio_write_block(strip, &block);
}

void dio_draw_opaque(const Strip *strip, int count) {
    const Patch *patches = strip->scratch->patches.items;
    Band *band = strip->band;
    Block block;
    for (int i = 0; i < count; i++) {
        block.pixels = patches[i].pixels;
        Painter *painter =
            block_fit_rows(&block) ? dio_opaque_painter(strip, patches[i].piece) : NULL;
        if (!painter)
            continue;
        start_block(strip, painter, &block);
        uint32_t finished = finish_pixels(band, &block);
        if (stands_alone(band, &block, finished)) {
            band->sent |= finished;
            paint_to_frame(strip, painter, &block);
        } else {
            paint_opaque(strip, painter, &block);
            dio_store_block(strip, &block, finished);
        }
    }
}

// Takes the holes out of a block's pixels, and returns those of the rest that are opaque.
static Mask sort_by_alpha(Block *block) {
    bool faded = color_alpha(block->piece->drawable.tint) < 255;
    Mask opaque;
    FOR_EACH_PART (p) {
        WideU some = pixels_with_alpha(block->colors, p, 1),
              full = pixels_with_alpha(block->colors, p, 255);
        block->pixels.part[p] &= some;
        opaque.part[p] = faded ? wide_u(0) : block->pixels.part[p] & full;
    }
    return opaque;
}

// Keeps the scratch's next translucent block, which has been painted in place.
static void keep_translucent(const Strip *strip, const Track *track) {
    Scratch *scratch = strip->scratch;
    Translucent *kept = &scratch->translucents.items[scratch->translucents.count++];
    const Block *block = &kept->block;
    Lanes near, far;
    FOR_EACH_PART (p) {
        WideMask none = wide_equal(block->pixels.part[p], wide_u(0));
        WideF a = block->level ? wide_f(block->s[block->first]) : block->depth.part[p],
              b = block->level ? wide_f(block->s[block->end - 1]) : a;
        if (block->sloped) {
            a = track->low.part[p];
            b = track->high.part[p];
        }
        near.part[p] = wide_select(none, wide_f(INFINITY), wide_min(a, b));
        far.part[p] = wide_select(none, wide_f(-INFINITY), wide_max(a, b));
    }
    kept->near = lanes_least(&near);
    kept->far = lanes_most(&far);
    strip->band->held |= block->rows;
    kept->patches = scratch->patches.count;
}

void dio_draw_see_through(const Strip *strip, Piece *piece, const Mask *pixels) {
    Scratch *scratch = strip->scratch;
    Painter *painter = painter_of(strip, piece);
    if (!painter)
        return;
    if (!aligned_reserve(&scratch->translucents, scratch->translucents.count + 1)) {
        scratch->out_of_memory = true;
        return;
    }
    Block *block = &scratch->translucents.items[scratch->translucents.count].block;
    block->pixels = *pixels;
    block_fit_rows(block);
    start_block(strip, painter, block);
    dio_texture_block(strip, &painter->map, block);
    Mask opaque = sort_by_alpha(block);
    if (!block_fit_rows(block))
        return;
    if (!painter->has_lights)
        find_shading(strip, painter);
    shade(strip, painter, block);

    if (mask_any(&opaque)) {
        dio_add_patch(strip, piece, &opaque);
        dio_draft_pixels(strip, block, &opaque);
        mask_remove(&strip->band->undone, &opaque);
        mask_remove(&block->pixels, &opaque);
    }
    if (block_fit_rows(block))
        keep_translucent(strip, &painter->track);
}
