// Shading a piece, a block of rows at a time: texels, then tint, light and fog.
#include "base/color.h"
#include "render/kernel/kernel.h"

// How one texture coordinate runs along a track: start + s x step, in repeats of the texture.
typedef struct Axis {
    Lanes start, step;
    float low, high;
    DioVec3 gradient; // repeats for each unit of the world
    bool repeats;
} Axis;

typedef struct Mapping {
    Axis u, v;
    // A pixel spans w x max(across, down x |rate|) texels, where on a level face `rate` is the
    // change of depth with the slope of a row's rays, over w. An upright face has one level.
    float across, down;
    int upright_level;
} Mapping;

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

// `edge` is the face's, along which the coordinate goes from `at_origin` to `at_origin + size`.
static void map_axis(const Strip *strip, const Face *face, const Track *track, DioVec3 edge,
                     float at_origin, float size, float low, float high, Axis *axis) {
    DioVec3 gradient = vec3_scale(edge, size / vec3_dot(edge, edge)), camera = strip->view.position;
    double at_camera = at_origin + gradient.x * ((double)camera.x - face->origin.x) +
                       gradient.y * ((double)camera.y - face->origin.y) +
                       gradient.z * ((double)camera.z - face->top);
    // Whole repeats are dropped, so that a float's digits go to the texels near the camera.
    axis->repeats = high > (float)floor_i(low) + 1;
    float whole = (float)floor_i(axis->repeats ? (float)at_camera : low);
    axis->low = low - whole;
    axis->high = high - whole;
    axis->gradient = gradient;
    FOR_EACH_PART (p) {
        axis->start.part[p] = lanes_dot(track->start, p, gradient) + (float)(at_camera - whole);
        axis->step.part[p] = lanes_dot(track->step, p, gradient);
    }
}

// Where columns differ, the finest level that any of them needs serves for all.
static void map_texture(const Strip *strip, const Piece *piece, const Track *track, Mapping *map) {
    const View *view = &strip->view;
    const Face *face = &piece->skin.face;
    map_axis(strip, face, track, vec3_at(face->across, 0), face->uv.x, face->uv_size.x,
             piece->uv_low.x, piece->uv_high.x, &map->u);
    map_axis(strip, face, track, face_down(face), face->uv.y, face->uv_size.y, piece->uv_low.y,
             piece->uv_high.y, &map->v);

    float width = (float)face->texture->levels[0].width,
          height = (float)face->texture->levels[0].height;
    Lanes spans;
    if (track->level) {
        DioVec2 texels = {width * vec2_dot(vec3_xy(map->u.gradient), view->right_step),
                          height * vec2_dot(vec3_xy(map->v.gradient), view->right_step)};
        map->across = vec2_length(texels) / view->scale.x;
        FOR_EACH_PART (p) {
            WideF u = map->u.step.part[p] * width, v = map->v.step.part[p] * height;
            spans.part[p] = u * u + v * v;
        }
        map->down = sqrtf(lanes_least(&spans)) / view->scale.y;
        return;
    }
    float across = width *
                   fabsf(face->uv_size.x * vec2_cross(view->right_step, view->forward_step)) /
                   view->scale.x;
    float down = height * fabsf(map->v.gradient.z) / view->scale.y;
    FOR_EACH_PART (p) {
        WideF slant = wide_abs(strip->direction_x.part[p] * face->across.y -
                               strip->direction_y.part[p] * face->across.x);
        WideF span = track->step[2].part[p] * wide_max(across / slant, wide_f(down));
        spans.part[p] = wide_select(wide_less(piece->rows.first.part[p], piece->rows.end.part[p]),
                                    span, wide_f(INFINITY));
    }
    map->upright_level = mip_level(strip->plan->world, face->texture, lanes_least(&spans));
}

static int level_of_row(const Strip *strip, const Piece *piece, const Mapping *map,
                        const Block *block, int i) {
    const View *view = &strip->view;
    float slope = (view->center.y - (float)(block->row + i)) / view->scale.y;
    float rate = 1 / fabsf(slope * view->k - view->squash);
    return mip_level(strip->plan->world, piece->skin.face.texture,
                     view_w(view, block->s[i]) * max_f(map->across, map->down * rate));
}

// One part of an axis, in texels of one level.
typedef struct TexelAxis {
    WideF start, step;
    float low, high, inverse;
    int32_t size, mask;
    bool odd; // it repeats, and its size is not a power of two
} TexelAxis;

WIDE_INLINE TexelAxis texel_axis(const Axis *axis, int p, int size) {
    const float limit = 2e6f; // texels; past this, floats cannot tell which repeat one is in
    float texels = (float)size, low = clamp_f(axis->low * texels, -limit, limit),
          high = clamp_f(axis->high * texels, -limit, limit);
    return (TexelAxis){.start = axis->start.part[p] * texels,
                       .step = axis->step.part[p] * texels,
                       .low = low,
                       .high = max_f(high - max_f(fabsf(high) * 2e-7f, 1e-3f), low),
                       .inverse = 1 / texels,
                       .size = size,
                       .mask = axis->repeats ? size - 1 : -1,
                       .odd = axis->repeats && size & (size - 1)};
}

// The clamp keeps a pixel at a face's edge from wrapping to the far side of the texture.
WIDE_INLINE WideI texel_at(const TexelAxis *axis, float s, bool may_be_odd) {
    WideI texel = wide_floor(wide_clamp(axis->start + s * axis->step, axis->low, axis->high));
    if (may_be_odd && axis->odd)
        return texel - axis->size * wide_floor((wide_to_float(texel) + 0.5f) * axis->inverse);
    return texel & axis->mask;
}

WIDE_INLINE void fetch_rows(Block *block, const DioImage *image, const TexelAxis *u,
                            const TexelAxis *v, bool level, bool may_be_odd) {
    const DioColor *texels = image->pixels;
    int stride = image->stride, count = block->count;
    WideI column = texel_at(u, 0, true);
    for (int i = 0; i < count; i++)
        block->color[i] =
            wide_texels(texels, stride, level ? texel_at(u, block->s[i], may_be_odd) : column,
                        texel_at(v, block->s[i], may_be_odd));
}

// The constant arguments make a loop for each common case.
static void fetch_texels(Block *block, const Mapping *map, const DioImage *image, bool level) {
    TexelAxis u = texel_axis(&map->u, block->part, image->width),
              v = texel_axis(&map->v, block->part, image->height);
    if (v.odd || (level && u.odd))
        fetch_rows(block, image, &u, &v, level, true);
    else if (level)
        fetch_rows(block, image, &u, &v, true, false);
    else
        fetch_rows(block, image, &u, &v, false, false);
}

static void tint_block(Block *block, DioColor tint) {
    for (int i = 0, count = block->count; i < count; i++)
        block->color[i] = wide_tint(block->color[i], tint);
}

static void fog_block(Block *block, const Piece *piece, const DioWorldSettings *settings) {
    float thickness = 255 / settings->fog_distance;
    DioColor fog = settings->fog_color & 0xffffff;
    for (int i = 0, count = block->count; i < count; i++) {
        WideU amount = (WideU)wide_truncate(
            wide_clamp(block_depth(block, piece, i) * thickness + 0.5f, 0, 255));
        block->color[i] = wide_mix(block->color[i], (block->color[i] & 0xff000000) | fog, amount);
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
    DioId id = id_to_write(strip, piece);

    Track track;
    Mapping map;
    lay_track(strip, piece, &track);
    map_texture(strip, piece, &track, &map);
    float light_reach = piece->skin.lit ? dio_gather_glows(strip, piece, &track) : INFINITY;
    bool glowing = light_reach < INFINITY;
    bool dim = piece->skin.lit && !glowing && (settings->ambient | DIO_BLACK) != DIO_WHITE;

    Block block;
    for (; row < end; row += block.count) {
        start_block(strip, piece, &block, row, end);
        // A block has one mip level, and is cut short to follow the light, as long as that pays.
        int level = track.level ? level_of_row(strip, piece, &map, &block, 0) : map.upright_level;
        while (track.level && level_of_row(strip, piece, &map, &block, block.count - 1) != level)
            block.count = (block.count + 1) / 2;
        while ((block.coarse = fabsf(block.s[block.count - 1] - block.s[0]) > light_reach) &&
               block.count > 8)
            block.count = (block.count + 1) / 2;
        block.whole = (float)row >= whole_from && (float)(row + block.count) <= whole_to;

        for (block.part = 0; block.part < PARTS; block.part++) {
            if (!(piece->columns >> block.part * LANES & ((1u << LANES) - 1)) ||
                (overlay && !dio_test_depth(strip, piece, &block)))
                continue;
            fetch_texels(&block, &map, &piece->skin.face.texture->levels[level], track.level);
            if (piece->skin.tint != DIO_WHITE)
                tint_block(&block, piece->skin.tint);
            if (glowing)
                dio_light_block(strip, &block);
            else if (dim)
                tint_block(&block, settings->ambient | DIO_BLACK);
            if (settings->fog_distance > 0)
                fog_block(&block, piece, settings);
            if (overlay)
                dio_put_overlay(strip, piece, &block, id);
            else
                dio_put_backdrop(strip, piece, &block, id);
        }
    }
}

// The panorama goes once round, with square texels, and its top and bottom rows carry on for ever.
static void fetch_sky(const Strip *strip, Block *block) {
    const Sky *sky = &strip->plan->sky;
    const DioImage *image = sky->image;
    float width = (float)image->width, height = (float)image->height;
    WideF turn =
        (WideF)wide_load(sky->turns.items + strip->column + (ptrdiff_t)block->part * LANES) +
        sky->heading;
    WideI x =
        wide_truncate(wide_clamp((turn - wide_to_float(wide_floor(turn))) * width, 0, width - 1));
    WideU color = {0};
    for (int i = 0, last_y = -1, count = block->count; i < count; i++) {
        int y = (int)clamp_f(height / 2 - sky->climbs.items[block->row + i] * width, 0, height - 1);
        if (y != last_y)
            color = wide_texels(image->pixels, image->stride, x, wide_i(y)) | DIO_BLACK;
        block->color[i] = color;
        last_y = y;
    }
}

void dio_shade_sky(Strip *strip, const Piece *piece) {
    Piece endless = *piece;
    FOR_EACH_PART (p)
        endless.depth.part[p] = wide_f(INFINITY);
    float whole_from = lanes_most(&piece->rows.first), whole_to = lanes_least(&piece->rows.end);
    int end = min_i((int)lanes_most(&piece->rows.end), strip->end_row);
    Block block;
    for (int i = 0; i < BLOCK_ROWS; i++)
        block.color[i] = wide_u(strip->plan->sky.color);
    for (block.row = max_i((int)lanes_least(&piece->rows.first), strip->first_row); block.row < end;
         block.row += BLOCK_ROWS) {
        block.count = min_i(end - block.row, BLOCK_ROWS);
        block.whole =
            (float)block.row >= whole_from && (float)(block.row + block.count) <= whole_to;
        for (block.part = 0; block.part < PARTS; block.part++) {
            if (strip->plan->sky.image)
                fetch_sky(strip, &block);
            dio_put_backdrop(strip, &endless, &block, 0);
        }
    }
}
