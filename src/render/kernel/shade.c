// Shading a piece, a block of rows at a time.
#include "render/kernel/layers.h"
#include "render/kernel/mapping.h"

static void lay_track(const Strip *strip, const Piece *piece, Track *track) {
    const View *view = &strip->view;
    track->level = face_is_level(&piece->skin.face);
    track->dz = piece->skin.face.top - view->position.z;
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
    bool level = face_is_level(&piece->skin.face);
    float dz = piece->skin.face.top - strip->view.position.z;
    block->row = row;
    block->count = min_i(end - row, BLOCK_ROWS);
    for (int i = 0; i < block->count; i += LANES) {
        WideF s = track_s(&strip->view, level, dz, wide_to_float(wide_count() + row + i));
        // A row on the horizon itself may divide by 0.
        wide_store(&block->s[i], (WideU)(level ? wide_clamp(s, strip->view.near, 1e9f) : s));
    }
}

// The first row from `row` on in which some of an overlay shows, to within a block.
static int skip_hidden_rows(const Strip *strip, const Piece *piece, int row, int end) {
    Block block;
    for (; row < end; row += BLOCK_ROWS) {
        start_block(strip, piece, &block, row, end);
        for (block.part = 0; block.part < PARTS; block.part++)
            if (dio_test_depth(strip, piece, &block))
                return row;
    }
    return end;
}

static DioId id_to_write(Strip *strip, const Piece *piece) {
    if (!strip->plan->picking)
        return piece->skin.id;
    return array_push(&strip->scratch->picked, piece->skin) ? (DioId)strip->scratch->picked.count
                                                            : 0;
}

void dio_shade_piece(Strip *strip, const Piece *piece, bool overlay) {
    const DioWorldSettings *settings = &strip->plan->world->settings;
    int row = max_i((int)lanes_least(&piece->rows.first), strip->first_row);
    int end = min_i((int)lanes_most(&piece->rows.end), strip->end_row);
    if (overlay)
        row = skip_hidden_rows(strip, piece, row, end);
    if (row >= end)
        return;
    float whole_from = lanes_most(&piece->rows.first), whole_to = lanes_least(&piece->rows.end);

    Track track;
    Mapping map;
    lay_track(strip, piece, &track);
    dio_map_texture(strip, piece, &track, &map);
    float light_reach = piece->skin.lit ? dio_gather_glows(strip, piece, &track) : INFINITY;
    Paint paint = {.tint = piece->skin.tint,
                   .id = id_to_write(strip, piece),
                   .glowing = light_reach < INFINITY,
                   .overlay = overlay};
    if (piece->skin.lit && !paint.glowing)
        paint.tint = wide_tint(wide_u(paint.tint), settings->ambient | DIO_BLACK)[0];

    Block block;
    MipRun run;
    for (run.end_row = row; row < end; row += block.count) {
        if (row == run.end_row)
            dio_start_mip_run(strip, piece, &map, row, end, &run);
        paint.image = run.image;
        start_block(strip, piece, &block, row, run.end_row);
        // A block is cut short to follow the light, as long as that pays.
        while ((block.coarse = fabsf(block.s[block.count - 1] - block.s[0]) > light_reach) &&
               block.count > 8)
            block.count = (block.count + 1) / 2;
        block.whole = (float)row >= whole_from && (float)(row + block.count) <= whole_to;

        for (block.part = 0; block.part < PARTS; block.part++) {
            if (!(piece->columns >> block.part * LANES & ((1u << LANES) - 1)) ||
                (overlay && !dio_test_depth(strip, piece, &block)))
                continue;
            dio_locate_texels(&run, track.level, &block);
            if (paint.glowing)
                dio_light_block(strip, &block);
            dio_paint_block(strip, piece, &block, &paint);
        }
    }
}
