// The two puzzles that the world itself decides.
#include "rooms.h"

#include <math.h>

static DioVec3 middle_of(const DioWorld *world, const char *name) {
    DioBounds box = dio_object_bounds(world, dio_object_find(world, name));
    return (DioVec3){(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2, box.high.z};
}

// The neon's number can be read: Ida is in a wedge along the line of sight from the footprints,
// and has it in view. The wedge narrows toward the tubes, where a step aside parts them sooner.
static bool is_aligned(const DioAdventure *adventure) {
    const float sight = 8, slack_degrees = 30;
    const float behind = 0.6f, ahead = 0.3f, aside = 0.16f, taper = 0.2f; // units from the mark
    const float tubes_distance = 1.9f;
    DioVec3 mark = middle_of(dio_adventure_world(adventure), "mark");
    DioCamera eye = dio_adventure_camera(adventure);
    DioVec2 forward = dio_forward(sight), right = dio_right(sight);
    float x = eye.position.x - mark.x, y = eye.position.y - mark.y;
    float along = x * forward.x + y * forward.y, across = x * right.x + y * right.y;
    float bearing = dio_angle_to(eye.position, dio_ahead(mark, sight, tubes_distance));
    return along > -behind && along < ahead && fabsf(across) < aside - taper * along &&
           fabsf(dio_angle_between(eye.angle, bearing)) < slack_degrees;
}

// The lamp reaches neither end of Odo's slab.
static bool is_shaded(const DioWorld *world) {
    const float half_length = 0.3f;
    DioVec3 lamp = dio_object_position(world, dio_object_find(world, "sanctuary_light"));
    DioVec3 head = middle_of(world, "grave"), foot = head;
    head.y -= half_length;
    foot.y += half_length;
    return !dio_world_sees(world, lamp, head) && !dio_world_sees(world, lamp, foot);
}

void sense_puzzles(DioAdventure *adventure) {
    dio_adventure_sense(adventure, "aligned",
                        dio_adventure_holds(adventure, "arcade") && is_aligned(adventure));
    dio_adventure_sense(adventure, "shaded",
                        dio_adventure_holds(adventure, "crypt") &&
                            is_shaded(dio_adventure_world(adventure)));
}
