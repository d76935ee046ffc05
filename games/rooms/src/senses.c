// The two puzzles that the world itself decides.
#include "rooms.h"

#include <math.h>

static DioVec3 middle_of(const DioWorld *world, const char *name) {
    DioBounds box = dio_object_bounds(world, dio_object_find(world, name));
    return (DioVec3){(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2, box.high.z};
}

// Ida stands on the Professor's footprints, and looks the way that they point.
static bool is_aligned(const DioAdventure *adventure) {
    const float sight = 8, slack_degrees = 22, slack_units = 0.08f;
    DioVec3 mark = middle_of(dio_adventure_world(adventure), "mark");
    DioCamera eye = dio_adventure_camera(adventure);
    return fabsf(eye.position.x - mark.x) < slack_units &&
           fabsf(eye.position.y - mark.y) < slack_units &&
           fabsf(dio_angle_between(eye.angle, sight)) < slack_degrees;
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
