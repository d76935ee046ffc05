// Where a strip's rays meet the face of a shape or sprite.
#include "render/kernel/slope.h"

// Narrows [near, far] to the depths at which the rays are between the two ends of one edge.
WIDE_INLINE void clip_to_edge(const Strip *strip, int p, DioVec2 origin, DioVec2 edge, float grow,
                              WideF *near, WideF *far) {
    float length = vec2_length(edge);
    DioVec2 unit = vec2_scale(edge, 1 / length);
    WideF at = (strip->origin_x.part[p] - origin.x) * unit.x +
               (strip->origin_y.part[p] - origin.y) * unit.y;
    WideF pace = 1 / (strip->direction_x.part[p] * unit.x + strip->direction_y.part[p] * unit.y);
    narrow((-grow - at) * pace, (length + grow - at) * pace, near, far);
}

bool dio_cut_item(const Strip *strip, const Item *item, Piece *piece) {
    const View *view = &strip->view;
    const Face *face = &item->drawable.face;
    DioVec2 origin = vec2_sub(face->origin, vec3_xy(view->position));
    float bottom = face->bottom - view->position.z;
    piece->columns = 0;
    FOR_EACH_PART (p) {
        WideMask covered = item_columns(strip, item, p);
        if (face_is_level(face)) {
            WideF near = wide_f(item->near), far = wide_f(item->far);
            clip_to_edge(strip, p, origin, face->across, rounding_at(face->origin), &near, &far);
            clip_to_edge(strip, p, origin, face->down, rounding_at(face->origin), &near, &far);
            RowRange rows = item->drawable.sloped ? slope_rows(strip, &item->drawable, p, near, far)
                                                  : level_rows(view, bottom, near, far);
            piece->columns |=
                rows_set(&piece->rows, p, covered & wide_less(near, far), rows.first, rows.end);
        } else {
            // Nearly edge-on, the quotient is anything; the clamp keeps it on the face.
            // A sprite has just one depth, so that all its columns show the same row of texels.
            WideF depth = face->surface == DIO_SURFACE_SPRITE
                              ? wide_f(item->near)
                              : wide_clamp(cross_upright(strip, p, face), item->near, item->far),
                  scale = row_scale(view, depth);
            piece->depth.part[p] = depth;
            piece->columns |=
                rows_set(&piece->rows, p, covered,
                         row_at_heights(view, depth, scale, top_edge(strip, face, p, depth)),
                         row_at(view, depth, scale, bottom));
        }
    }
    if (!piece->columns)
        return false;
    piece->drawable = item->drawable;
    piece->painter = 0;
    piece->plane = NULL;
    piece->near = item->near;
    piece->far = item->far;
    DioVec2 from = face->uv, to = vec2_add(from, face->uv_size); // a sprite may be flipped
    piece->uv_low = (DioVec2){min_f(from.x, to.x), from.y};
    piece->uv_high = (DioVec2){max_f(from.x, to.x), to.y};
    return true;
}
