#include "render/kernel/mapping.h"

#include "render/kernel/slope.h"

#include <stdlib.h>

// Below this it is quicker to fetch every row. The texels are the same either way.
enum { LEAST_HOLD = LANES > 4 ? 4 : 2 };

// From this, holding texels is quicker than sampling by columns.
enum { LONG_HOLD = 16 };

// `at_camera` is the coordinate at the camera's position. Returns what is left of it.
WIDE_INLINE float bound_axis(TextureAxis *axis, double at_camera, float low, float high) {
    // Whole repeats are dropped, so that a float's digits go to the texels near the camera.
    axis->repeats = high > floor_f(low) + 1;
    float whole = floor_f(axis->repeats ? (float)at_camera : low);
    axis->dropped = whole;
    axis->low = low - whole;
    axis->high = high - whole;
    return (float)(at_camera - whole);
}

// `edge` is the face's, along which the coordinate goes from `at_origin` to `at_origin + size`. A
// slope's texture lies as it would on the level.
WIDE_INLINE void map_ground_axis(const Strip *strip, const Face *face, const Track *track,
                                 DioVec2 edge, float at_origin, float size, float low, float high,
                                 TextureAxis *axis) {
    DioVec2 gradient = vec2_scale(edge, size / vec2_dot(edge, edge));
    DioVec3 camera = strip->view.position;
    float start = bound_axis(axis,
                             at_origin + gradient.x * ((double)camera.x - face->origin.x) +
                                 gradient.y * ((double)camera.y - face->origin.y),
                             low, high);
    axis->gradient = vec3_at(gradient, 0);
    FOR_EACH_PART (p) {
        axis->start.part[p] =
            track->start[0].part[p] * gradient.x + track->start[1].part[p] * gradient.y + start;
        axis->step.part[p] =
            track->step[0].part[p] * gradient.x + track->step[1].part[p] * gradient.y;
    }
}

// Down an upright face.
WIDE_INLINE void map_height_axis(const Strip *strip, const Piece *piece, const Track *track,
                                 TextureAxis *axis) {
    const Face *face = &piece->drawable.face;
    float edge = face->bottom - face->top, gradient = edge * (face->uv_size.y / (edge * edge));
    float start =
        bound_axis(axis, face->uv.y + gradient * ((double)strip->view.position.z - face->top),
                   piece->uv_low.y, piece->uv_high.y);
    axis->gradient = (DioVec3){0, 0, gradient};
    FOR_EACH_PART (p) {
        axis->start.part[p] = track->start[2].part[p] * gradient + start;
        axis->step.part[p] = track->step[2].part[p] * gradient;
    }
}

// Each coordinate becomes a quotient of two lines in the row's pitch.
static void map_slope(const Strip *strip, const Drawable *floor, const Track *track,
                      TextureMapping *map) {
    const View *view = &strip->view;
    const DioImage *image = &floor->face.texture->levels[0];
    float width = (float)image->width, height = (float)image->height;
    float eye = face_facing(view, &floor->face);
    map->sideways = (DioVec2){width * vec2_dot(vec3_xy(map->u.gradient), view->right_step),
                              height * vec2_dot(vec3_xy(map->v.gradient), view->right_step)};
    map->sideways = vec2_scale(map->sideways, 1 / view->scale.x);
    map->lean = -vec2_dot(floor->gradient, view->right_step) / (view->scale.x * eye);
    map->down = 1 / (view->scale.y * eye);
    map->only_level = strip->plan->world->settings.mipmaps ? -1 : 0;
    FOR_EACH_PART (p) {
        map->ahead[0].part[p] = map->u.step.part[p] * width;
        map->ahead[1].part[p] = map->v.step.part[p] * height;
        map->sampler.divisor_start.part[p] = wide_f(1);
        map->sampler.divisor_step.part[p] = wide_f(0);
    }
    lanes_over_w(view, floor, track, &map->u.start, &map->u.step);
    lanes_over_w(view, floor, track, &map->v.start, &map->v.step);
    lanes_over_w(view, floor, track, &map->sampler.divisor_start, &map->sampler.divisor_step);
    map->eye = fabsf(eye);
}

// Whether the place in the texture moves evenly along a row, and may be rounded a little more.
static bool can_step(const Strip *strip, const Piece *piece, const Track *track,
                     const TextureMapping *map) {
    // A pick would round otherwise, which matters where there are holes.
    if (!piece->drawable.face.texture->opaque || track->sloped)
        return false;
    const View *view = &strip->view;
    if (view->k != 0)
        return track->level;
    // Pixel art that lies square to the room view has texels' edges exactly on pixels' centres.
    float across = track->level ? vec2_dot(vec3_xy(map->v.gradient), view->right_step)
                                : vec2_dot(piece->drawable.face.across, view->forward);
    return fabsf(across * vec2_dot(vec3_xy(map->u.gradient), view->right_step)) > 1e-6f &&
           (track->level || piece->columns == (1u << STRIP) - 1);
}

// Where columns differ, the finest level that any of them needs serves for all.
void dio_map_texture(const Strip *strip, const Piece *piece, const Track *track,
                     TextureMapping *map) {
    const View *view = &strip->view;
    const Face *face = &piece->drawable.face;
    map_ground_axis(strip, face, track, face->across, face->uv.x, face->uv_size.x, piece->uv_low.x,
                    piece->uv_high.x, &map->u);
    if (face_is_level(face))
        map_ground_axis(strip, face, track, face->down, face->uv.y, face->uv_size.y,
                        piece->uv_low.y, piece->uv_high.y, &map->v);
    else
        map_height_axis(strip, piece, track, &map->v);
    map->level = map->last_level = -1;
    map->stepped = can_step(strip, piece, track, map);

    float width = (float)face->texture->levels[0].width,
          height = (float)face->texture->levels[0].height;
    Lanes spans, steps;
    if (track->sloped) {
        map_slope(strip, &piece->drawable, track, map);
        return;
    }
    if (track->level) {
        DioVec2 texels = {width * vec2_dot(vec3_xy(map->u.gradient), view->right_step),
                          height * vec2_dot(vec3_xy(map->v.gradient), view->right_step)};
        map->across = vec2_length(texels) / view->scale.x;
        FOR_EACH_PART (p) {
            WideF u = map->u.step.part[p] * width, v = map->v.step.part[p] * height;
            spans.part[p] = u * u + v * v;
        }
        // The depth changes by w^2 / height for each unit of the slope of a row's rays.
        float height_of_eye = fabsf(track->dz * view->k - view->squash * view->w0);
        map->down = sqrtf(lanes_least(&spans)) / (view->scale.y * height_of_eye);
        map->only_level =
            view->k != 0 && strip->plan->world->settings.mipmaps
                ? -1
                : mip_level(strip->plan->world, face->texture, max_f(map->across, map->down));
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
        WideMask some = wide_less(piece->rows.first.part[p], piece->rows.end.part[p]);
        spans.part[p] = wide_select(some, span, wide_f(INFINITY));
        steps.part[p] = wide_select(some, wide_abs(map->v.step.part[p]), wide_f(0));
    }
    map->only_level = mip_level(strip->plan->world, face->texture, lanes_least(&spans));
    float texels_a_row =
        lanes_most(&steps) / view->scale.y * (float)face->texture->levels[map->only_level].height;
    map->hold = (int)min_f(0.99f / texels_a_row, BAND);
}

static void change_level(const Block *block, int level, TextureMapping *map) {
    map->level = level;
    const DioImage *image = &block->piece->drawable.face.texture->levels[level];
    const TextureAxis *axes[] = {&map->u, &map->v};
    map->sampler.image = image;
    float early = block->sloped ? 0 : 0.5f; // a division rounds by more than that anyway
    for (int i = 0; i < 2; i++) {
        float texels = (float)(i ? image->height : image->width);
        SamplerAxis *axis = &map->sampler.axes[i];
        FOR_EACH_PART (p) {
            axis->start.part[p] = axes[i]->start.part[p] * (texels * TEXEL) - early;
            axis->step.part[p] = axes[i]->step.part[p] * (texels * TEXEL);
        }
        axis->low = axes[i]->low * texels;
        axis->high = axes[i]->high * texels;
        axis->repeats = axes[i]->repeats;
    }
    WideF edges = sampler_finish(&map->sampler);
    if (map->stepped)
        sampler_find_ends(&map->sampler, edges);
}

WIDE_INLINE void use_level(const Block *block, int level, TextureMapping *map) {
    if (level != map->level)
        change_level(block, level, map);
}

// Whether some lane may be too many texels from the first repeat, between two places on a track.
static bool reaches_far(const TextureMapping *map, float first_s, float last_s) {
    if (!map->sampler.large)
        return false;
    float s = max_f(fabsf(first_s), fabsf(last_s));
    unsigned far = 0;
    FOR_EACH_PART (p)
        for (const SamplerAxis *axis = map->sampler.axes; axis < map->sampler.axes + 2; axis++)
            far |= wide_bits(
                wide_less(wide_f(MOST_TEXELS * TEXEL),
                          wide_abs(axis->start.part[p]) + s * wide_abs(axis->step.part[p])));
    return far;
}

// As mip_level does, for every row of a level block.
WIDE_INLINE void find_levels(const Strip *strip, const TextureMapping *map, const Block *block,
                             int32_t levels[BAND]) {
    float coarsest = (float)(1 << (block->piece->drawable.face.texture->level_count - 1));
    for (int i = 0; i < BAND; i += LANES) {
        WideF w = strip->view.w0 + strip->view.k * (WideF)wide_load(&block->s[i]);
        WideF span =
            wide_clamp(w * wide_max(wide_f(map->across), map->down * w) * MIP_LEEWAY, 1, coarsest);
        wide_store(&levels[i], ((WideU)span >> 23) - 127);
    }
}

// In a small frame or near the horizon, a level lasts too few rows to be worth setting up.
static bool sample_levels_together(TextureMapping *map, const int32_t *levels, Block *block) {
    enum { LEAST_RUN = 12 };
    const DioTexture *texture = block->piece->drawable.face.texture;
    int changes = abs(levels[block->end - 1] - levels[block->first]),
        width = texture->levels[0].width, height = texture->levels[0].height;
    if ((changes + 1) * LEAST_RUN <= block->end - block->first || !map->stepped ||
        (width & (width - 1)) || (height & (height - 1)))
        return false;
    use_level(block, 0, map);
    if (!map->sampler.large)
        dio_sample_levels(&map->sampler, texture, levels, block->s, block->first, block->end,
                          block->colors);
    return !map->sampler.large;
}

static int level_of_row(const Strip *strip, const TextureMapping *map, const Block *block,
                        int row) {
    if (map->only_level >= 0)
        return map->only_level;
    float w = view_w(&strip->view, block->s[row]);
    return mip_level(strip->plan->world, block->piece->drawable.face.texture,
                     w * max_f(map->across, map->down * w));
}

static void texture_level_face(const Strip *strip, TextureMapping *map, Block *block) {
    // The level only rises or only falls down a piece.
    int level = level_of_row(strip, map, block, block->end - 1);
    int top = strip->band->top;
    bool changes = (level != map->last_level || map->last_row > top + block->first) &&
                   level != level_of_row(strip, map, block, block->first);
    map->last_row = top + block->end - 1;
    map->last_level = level;
    VECTOR_ALIGNED int32_t levels[BAND];
    if (changes) {
        find_levels(strip, map, block, levels);
        if (sample_levels_together(map, levels, block))
            return;
    }
    for (int first = block->first, end; first < block->end; first = end) {
        end = block->end;
        if (changes) {
            level = levels[first];
            for (end = first + 1; end < block->end && levels[end] == level;)
                end++;
        }
        use_level(block, level, map);
        if (map->stepped && dio_sample_stepped(&map->sampler, block->s, first, end, block->colors))
            continue;
        bool far = reaches_far(map, block->s[first], block->s[end - 1]);
        dio_sample(&map->sampler, far ? SWEEP_FAR : SWEEP_BOTH, block->s, first, end,
                   block->colors);
    }
}

// Rows of a slope that share a mip level.
enum { SLOPE_ROWS = 8 };

// The finest level that a slope needs in the group of rows round `row`. Pixels that are hidden or
// not asked for count too, so that a pick sees the same texel as a frame.
static int level_of_slope(const Strip *strip, const TextureMapping *map, const Block *block,
                          int row) {
    if (map->only_level >= 0)
        return map->only_level;
    const Rows *rows = &block->piece->rows;
    WideF least = wide_f(INFINITY);
    FOR_EACH_PART (p) {
        WideF u = map->ahead[0].part[p], v = map->ahead[1].part[p],
              down = (u * u + v * v) * (map->down * map->down);
        Linear divisor = {map->sampler.divisor_start.part[p], map->sampler.divisor_step.part[p]};
        WideU pixels = pixels_between(rows->first.part[p], rows->end.part[p], strip->band->top);
        for (int i = row & -SLOPE_ROWS; i <= (row | (SLOPE_ROWS - 1)); i++) {
            WideF w = map->eye / linear_at(divisor, wide_f(block->s[i])), lean = w * map->lean;
            WideF x = map->sideways.x + lean * u, y = map->sideways.y + lean * v;
            WideF span = w * w * wide_max(x * x + y * y, w * w * down);
            least =
                wide_min(wide_select(wide_equal(pixels & 1u << i, wide_u(0)), least, span), least);
        }
    }
    return mip_level(strip->plan->world, block->piece->drawable.face.texture,
                     sqrtf(wide_least(least)));
}

static void texture_slope(const Strip *strip, TextureMapping *map, Block *block) {
    int level = level_of_slope(strip, map, block, block->first);
    for (int first = block->first, end = first; first < block->end; first = end) {
        use_level(block, level, map);
        while (level == map->level && end < block->end) {
            end = min_i((end | (SLOPE_ROWS - 1)) + 1, block->end);
            if (end < block->end)
                level = level_of_slope(strip, map, block, end);
        }
        dio_sample(&map->sampler, map->sampler.large ? SWEEP_FAR_DIVIDED : SWEEP_DIVIDED, block->s,
                   first, end, block->colors);
    }
}

// Where texels are several rows high, only every `hold`th row is fetched. Each column of the rows
// between shows the texel of the fetched row above, until it crosses into that of the one below.
static void hold_texels(const Strip *strip, const Sampler *sampler, int hold,
                        Block *restrict block) {
    VECTOR_ALIGNED float s[BAND];
    PixelRow fetched[BAND];
    int last = block->end - 1, count = (last - block->first + hold - 1) / hold + 1;
    float top = (float)(strip->band->top);
    for (int i = 0; i < count; i += LANES) {
        WideF row = wide_to_float(wide_count() + i) * (float)hold + (float)block->first;
        wide_store(&s[i], (WideU)row_pitch(&strip->view, top + wide_min(row, wide_f((float)last))));
    }
    dio_sample(sampler, SWEEP_DOWN, s, 0, count, fetched);

    const Lanes start = sampler->axes[1].start, step = sampler->axes[1].step;
    for (int row = block->first, i = 0; row < last; i++) {
        WideF edge[PARTS]; // the least place that rounds into the next texel
        WideU above[PARTS], below[PARTS];
        FOR_EACH_PART (p) {
            edge[p] =
                wide_to_float((wide_round(start.part[p] + s[i] * step.part[p]) | (TEXEL - 1)) + 1) -
                0.5f;
            block->colors[row].part[p] = above[p] = fetched[i].part[p];
            below[p] = fetched[i + 1].part[p];
        }
        for (int end = min_i(row + hold, last); ++row < end;) {
            FOR_EACH_PART (p) {
                WideF place = start.part[p] + block->s[row] * step.part[p];
                block->colors[row].part[p] =
                    wide_select_u(wide_less(place, edge[p]), above[p], below[p]);
            }
        }
    }
    block->colors[last] = fetched[count - 1];
}

void dio_texture_block(const Strip *strip, TextureMapping *map, Block *block) {
    if (block->level) {
        texture_level_face(strip, map, block);
        return;
    }
    if (block->sloped) {
        texture_slope(strip, map, block);
        return;
    }
    if (map->level < 0) {
        change_level(block, map->only_level, map);
        // As in can_step, a pick would round otherwise.
        const Face *face = &block->piece->drawable.face;
        map->by_columns =
            face->surface == DIO_SURFACE_WALL && face->texture->opaque && map->hold < LONG_HOLD &&
            dio_aim_columns(strip, block->piece, &map->sampler, map->level, &map->columns);
    }
    if (map->by_columns) {
        dio_sample_columns(&map->columns, strip->band->top, block);
        return;
    }
    int first = block->first, count = block->end - first;
    if (map->stepped &&
        dio_sample_stepped(&map->sampler, block->s, first, block->end, block->colors))
        return;
    bool far = reaches_far(map, block->s[first], block->s[block->end - 1]);
    int hold = map->hold;
    if (block->piece->drawable.face.surface == DIO_SURFACE_SPRITE && !far)
        dio_sample(&map->sampler, SWEEP_FLAT, block->s, first, block->end, block->colors);
    else if (hold >= LEAST_HOLD && count > hold / 2 && !far)
        hold_texels(strip, &map->sampler, hold, block);
    else
        dio_sample(&map->sampler, far ? SWEEP_FAR : SWEEP_DOWN, block->s, first, block->end,
                   block->colors);
}
