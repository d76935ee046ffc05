// Slopes. Within one column a slope is a straight line, as a level floor is, so the same formulas
// serve with a height and a squash for each column. What is lost is that a row has one depth.
#pragma once

#include "render/kernel/kernel.h"

// start + x times step, in each column of a part.
typedef struct Linear {
    WideF start, step;
} Linear;

WIDE_INLINE WideF linear_at(Linear line, WideF x) {
    return line.start + x * line.step;
}

// The height of a floor's plane over the camera, by depth. It may be level.
WIDE_INLINE Linear floor_height(const Strip *strip, const Drawable *floor, int p) {
    DioVec3 corner = vec3_sub(vec3_at(floor->face.origin, floor->face.top), strip->view.position);
    DioVec2 gradient = floor->gradient;
    return (Linear){corner.z + (strip->origin_x.part[p] - corner.x) * gradient.x +
                        (strip->origin_y.part[p] - corner.y) * gradient.y,
                    strip->direction_x.part[p] * gradient.x +
                        strip->direction_y.part[p] * gradient.y};
}

// The first row at or below the point of a floor at some depth.
WIDE_INLINE WideF floor_row(const View *view, Linear height, WideF depth) {
    depth = wide_clamp(depth, view->near, FARTHEST);
    return row_at_heights(view, depth, row_scale(view, depth), linear_at(height, depth));
}

// What is linear in a floor's depth is not linear down the screen until it is divided by w. This
// gives that quotient by the row's pitch, times a number that is positive and the same all over the
// floor. So one such quotient over another is exact, and below the floor's horizon each keeps its
// sign.
WIDE_INLINE Linear over_w(const View *view, const Drawable *floor, Linear height, Linear value) {
    float sign = is_seen_from_above(floor) ? -1 : 1;
    return (Linear){(value.step * height.start - value.start * (view->squash + height.step)) * sign,
                    (value.start * view->k - value.step * view->w0) * sign};
}

WIDE_INLINE Linear one_over_w(const View *view, const Drawable *floor, Linear height) {
    return over_w(view, floor, height, (Linear){wide_f(1), wide_f(0)});
}

// The same for a value that runs along a slope's track.
WIDE_INLINE void lanes_over_w(const View *view, const Drawable *floor, const Track *track,
                              Lanes *start, Lanes *step) {
    FOR_EACH_PART (p) {
        Linear line = over_w(view, floor, (Linear){track->start[2].part[p], track->step[2].part[p]},
                             (Linear){start->part[p], step->part[p]});
        start->part[p] = line.start;
        step->part[p] = line.step;
    }
}

// The depth at which the rays of some pitch meet a floor. Past its horizon that is FARTHEST.
WIDE_INLINE WideF floor_depth(const View *view, const Drawable *floor, Linear height, WideF pitch) {
    WideF depth = linear_at(over_w(view, floor, height, (Linear){wide_f(0), wide_f(1)}), pitch),
          one = linear_at(one_over_w(view, floor, height), pitch);
    return wide_clamp(depth / wide_max(one, wide_f(1e-20f)), view->near, FARTHEST);
}

// How far floats may misplace a height that is worked out along a slope. A face
// that meets it works out their common edge otherwise, so the slope reaches this much farther.
static inline float slope_rounding(const Strip *strip, const Face *face, float steepness) {
    DioVec3 corner = vec3_sub(vec3_at(face->origin, face->top), strip->view.position);
    float reach = fabsf(corner.x) + fabsf(corner.y) + 1;
    return 4e-7f * (fabsf(corner.z) + fabsf(face->top) + steepness * reach);
}

// The rows of a slope between two depths.
WIDE_INLINE RowRange slope_rows(const Strip *strip, const Drawable *slope, int p, WideF near,
                                WideF far) {
    Linear height = floor_height(strip, slope, p);
    float spare =
        slope_rounding(strip, &slope->face, fabsf(slope->gradient.x) + fabsf(slope->gradient.y));
    spare = is_seen_from_above(slope) ? spare : -spare;
    return rows_between(&strip->view, near, linear_at(height, near) - spare, far,
                        linear_at(height, far) + spare);
}

// The height over the camera of an upright face's top edge, where the rays meet it at `depth`.
WIDE_INLINE WideF top_edge(const Strip *strip, const Face *face, int p, WideF depth) {
    float top = face->top - strip->view.position.z;
    if (face->rise == 0)
        return wide_f(top);
    DioVec2 origin = vec2_sub(face->origin, vec3_xy(strip->view.position)),
            pace = vec2_scale(face->across, 1 / vec2_dot(face->across, face->across));
    WideF along =
        (strip->origin_x.part[p] + depth * strip->direction_x.part[p] - origin.x) * pace.x +
        (strip->origin_y.part[p] + depth * strip->direction_y.part[p] - origin.y) * pace.y;
    return top - max_f(face->rise, 0) + wide_clamp(along, 0, 1) * face->rise +
           slope_rounding(strip, face, fabsf(face->rise) * vec2_length(pace));
}

// The depth of each pixel in a sloped block's rows.
WIDE_INLINE void slope_depths(const Strip *strip, const Block *block, Lanes *restrict depths) {
    const View view = strip->view;
    const Drawable *floor = &block->piece->drawable;
    FOR_EACH_PART (p) {
        Linear height = floor_height(strip, floor, p);
        for (int i = block->first; i < block->end; i++)
            depths[i].part[p] = floor_depth(&view, floor, height, wide_f(block->s[i]));
    }
}
