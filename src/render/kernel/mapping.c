#include "render/kernel/mapping.h"

// `edge` is the face's, along which the coordinate goes from `at_origin` to `at_origin + size`.
static void map_axis(const Strip *strip, const Face *face, const Track *track, DioVec3 edge,
                     float at_origin, float size, float low, float high, TextureAxis *axis) {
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
void dio_map_texture(const Strip *strip, const Piece *piece, const Track *track,
                     TextureMapping *map) {
    const View *view = &strip->view;
    const Face *face = &piece->drawable.face;
    map_axis(strip, face, track, vec3_at(face->across, 0), face->uv.x, face->uv_size.x,
             piece->uv_low.x, piece->uv_high.x, &map->u);
    map_axis(strip, face, track, face_down(face), face->uv.y, face->uv_size.y, piece->uv_low.y,
             piece->uv_high.y, &map->v);

    float width = (float)face->texture->levels[0].width,
          height = (float)face->texture->levels[0].height;
    Lanes spans, steps;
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
        WideMask some = wide_less(piece->rows.first.part[p], piece->rows.end.part[p]);
        spans.part[p] = wide_select(some, span, wide_f(INFINITY));
        steps.part[p] = wide_select(some, wide_abs(map->v.step.part[p]), wide_f(0));
    }
    map->most_down = lanes_most(&steps) / view->scale.y;
    map->upright_level = mip_level(strip->plan->world, face->texture, lanes_least(&spans));
}

static int level_of_row(const Strip *strip, const Piece *piece, const TextureMapping *map,
                        int row) {
    const View *view = &strip->view;
    float slope = ROW_SLOPE(view, (float)row), rate = 1 / (slope * view->k - view->squash);
    float depth = (piece->drawable.face.top - view->position.z - slope * view->w0) * rate;
    return mip_level(strip->plan->world, piece->drawable.face.texture,
                     view_w(view, depth) * max_f(map->across, map->down * fabsf(rate)));
}

static void scale_axis(const TextureAxis *axis, int size, TexelAxis *scaled) {
    const float limit = 2e6f; // texels; past this, floats cannot tell which repeat one is in
    float texels = (float)size, high = clamp_f(axis->high * texels, -limit, limit);
    FOR_EACH_PART (p) {
        scaled->start.part[p] = axis->start.part[p] * texels;
        scaled->step.part[p] = axis->step.part[p] * texels;
    }
    scaled->low = clamp_f(axis->low * texels, -limit, limit);
    scaled->high = max_f(high - max_f(fabsf(high) * 2e-7f, 1e-3f), scaled->low);
    scaled->inverse = 1 / texels;
    scaled->size = size;
    scaled->mask = axis->repeats ? size - 1 : -1;
    scaled->odd = axis->repeats && size & (size - 1);
}

void dio_start_mip_run(const Strip *strip, const Piece *piece, const TextureMapping *map, int row,
                       int end, MipRun *run) {
    bool varies = face_is_level(&piece->drawable.face);
    int level = varies ? level_of_row(strip, piece, map, row) : map->upright_level;
    // The level only rises or only falls down a piece, so halving finds where it changes.
    if (varies && level_of_row(strip, piece, map, end - 1) != level)
        for (end--; end - row > 1;) {
            int middle = (row + end) / 2;
            if (level_of_row(strip, piece, map, middle) == level)
                row = middle;
            else
                end = middle;
        }
    run->end_row = end;
    run->image = &piece->drawable.face.texture->levels[level];
    scale_axis(&map->u, run->image->width, &run->u);
    scale_axis(&map->v, run->image->height, &run->v);
    float rows_a_texel = varies ? 1 : 0.99f / (map->most_down * (float)run->image->height);
    run->hold = 1 << (31 - __builtin_clz((unsigned)clamp_f(rows_a_texel, 1, BLOCK_ROWS)));
}
