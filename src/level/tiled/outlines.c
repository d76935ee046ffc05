// The points of an object's rectangle and of its outline.
#include "base/maths.h"
#include "level/tiled/map.h"

enum { ELLIPSE_EDGES = 16, CAP_CORNERS = ELLIPSE_EDGES / 2 + 1 };

DioVec2 dio_tiled_point_at(const MapObject *object, float across, float down) {
    DioVec2 offset = {across * object->size.x, down * object->size.y};
    if (object->art) {
        const Tileset *tileset = object->art->tileset;
        const DioImage *image = &object->art->image;
        offset.x +=
            object->size.x * ((float)tileset->offset_x / (float)image->width - tileset->anchor.x);
        offset.y +=
            object->size.y * ((float)tileset->offset_y / (float)image->height - tileset->anchor.y);
    }
    return vec2_add(object->corner, offset);
}

// Clockwise from the east, in steps of an ellipse's edge.
static DioVec2 way_round(int step) {
    return dio_forward(-360.0f * (float)(step % ELLIPSE_EDGES) / ELLIPSE_EDGES);
}

// Half a circle at each end of its longer axis, from the east or the south one.
static DioVec2 capsule_corner(const MapObject *object, int index) {
    DioVec2 size = object->size;
    int cap = index / CAP_CORNERS % 2, start = size.x >= size.y ? ELLIPSE_EDGES * 3 / 4 : 0;
    float radius = min_f(size.x, size.y) / 2;
    DioVec2 center = cap ? (DioVec2){radius, radius} : (DioVec2){size.x - radius, size.y - radius};
    DioVec2 way = way_round(start + cap * ELLIPSE_EDGES / 2 + index % CAP_CORNERS);
    return (DioVec2){center.x + way.x * radius, center.y + way.y * radius};
}

// A rectangle, an ellipse and a capsule go clockwise, and so are seen from inside.
DioVec2 dio_tiled_outline_corner(const MapObject *object, int index) {
    if (object->points)
        return object->points[index % object->point_count];
    if (object->art) // along its bottom edge
        return dio_tiled_point_at(object, (float)index, 1);
    if (object->outline == CAPSULE)
        return capsule_corner(object, index);
    if (object->outline == RECTANGLE)
        return dio_tiled_point_at(object, index % 4 == 1 || index % 4 == 2, index % 4 >= 2);
    DioVec2 way = way_round(index);
    return dio_tiled_point_at(object, 0.5f + way.x / 2, 0.5f + way.y / 2);
}

int dio_tiled_count_edges(const MapObject *object) {
    if (object->points)
        return object->point_count - (object->outline == POLYLINE);
    if (object->art)
        return 1;
    if (object->outline != RECTANGLE)
        return object->outline == CAPSULE ? 2 * CAP_CORNERS : ELLIPSE_EDGES;
    return object->size.x == 0 || object->size.y == 0 ? 2 : 4; // a flat rectangle is one line
}
