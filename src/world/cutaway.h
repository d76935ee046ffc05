// What the room view leaves out, so that the figure that it follows can be seen.
#pragma once

#include "world/world.h"

// Lowers the walls that stand between an eye and the figure that it follows.
typedef struct Cutaway {
    DioVec3 foot;
    DioVec2 to_eye; // length 1
    float rise;     // of the line of sight, for each unit toward the eye
    float radius;   // of the figure
    float reach;    // how far off the eye is
} Cutaway;

// The height to which a wall that reaches from `base` to `top` is lowered.
float dio_cut_wall(const Cutaway *cutaway, int column, int row, float base, float top);

// From 0 to 1: how far something that stands or hangs on a wall goes with the cutaway, if any.
float dio_cut_from_under(const DioWorld *world, const Cutaway *cutaway, DioBounds box);
