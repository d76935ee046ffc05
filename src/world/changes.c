// A log of where the world's geometry has changed, so that what was worked out for other places can
// be kept.
#include "base/maths.h"
#include "world/world.h"

void dio_note_change(DioWorld *world, DioBounds box) {
    world->changes[world->change_count++ % CHANGES_KEPT] = box;
}

void dio_note_cells_changed(DioWorld *world, DioRect cells) {
    dio_note_change(world, (DioBounds){{(float)cells.x, (float)cells.y, -INFINITY},
                                       {(float)(cells.x + cells.width),
                                        (float)(cells.y + cells.height), INFINITY}});
}

bool dio_changed_near(const DioWorld *world, uint64_t count, DioVec3 point, float radius) {
    if (world->change_count - count > CHANGES_KEPT)
        return true;
    for (; count < world->change_count; count++) {
        DioBounds box = world->changes[count % CHANGES_KEPT];
        DioVec3 gap = vec3_sub(vec3_min(vec3_max(point, box.low), box.high), point);
        if (vec3_dot(gap, gap) <= radius * radius)
            return true;
    }
    return false;
}
