// The one piece of collision geometry: an upright cylinder against a prism over a rounded
// rectangle. A wall is such a prism with no depth, a floor one with no height, and another body one
// that is all rounding.
#pragma once

#include "base/array.h"
#include "base/maths.h"

#include <diorama/collision.h>

// An overlap this shallow is only a touch, so bodies slide over the seams between solids.
#define SLOP 1e-3f

typedef enum SolidKind { SOLID_WALL, SOLID_FLOOR, SOLID_DOOR, SOLID_EDGE } SolidKind;

typedef struct Solid {
    DioVec2 centre, half, axis;
    float radius, bottom, top;
    DioId object;
    int column, row; // -1 off the grid
    SolidKind kind;
} Solid;

typedef ARRAY(Solid) Solids;

typedef struct Cylinder {
    DioVec3 foot;
    float radius, height;
} Cylinder;

// A stretch of time, which is empty unless enter <= leave.
typedef struct Interval {
    float enter, leave;
} Interval;

typedef struct Impact {
    float time;
    DioVec3 normal; // either level or upright
} Impact;

static inline Solid solid_of_cylinder(Cylinder body) {
    return (Solid){.centre = vec3_xy(body.foot),
                   .axis = {1, 0},
                   .radius = body.radius,
                   .bottom = body.foot.z,
                   .top = body.foot.z + body.height,
                   .column = -1,
                   .row = -1};
}

static inline DioBounds bounds_grown(DioBounds box, float across, float up) {
    DioVec3 margin = {across, across, up};
    return (DioBounds){vec3_sub(box.low, margin), vec3_add(box.high, margin)};
}

// Round a cylinder all the way along a move.
static inline DioBounds cylinder_bounds(Cylinder body, DioVec3 move) {
    DioVec3 end = vec3_add(body.foot, move);
    DioBounds box = {vec3_min(body.foot, end), vec3_max(body.foot, end)};
    box.high.z += body.height;
    return bounds_grown(box, body.radius, 0);
}

static inline DioVec3 vec3_along(DioVec3 from, DioVec3 velocity, float time) {
    return vec3_add(from, vec3_scale(velocity, time));
}

DioBounds dio_solid_bounds(const Solid *solid);

// When `start + speed x time` is from `low` to `high`.
Interval dio_interval_between(float start, float speed, float low, float high);

// When a moving disc overlaps the solid as seen from above.
Interval dio_solid_plan_interval(const Solid *solid, DioVec2 from, DioVec2 velocity, float radius);

// The level distance from the solid to a point, negative inside, and the way out. Where every way
// out is alike, it is `tie`.
float dio_solid_gap(const Solid *solid, DioVec2 point, DioVec2 tie, DioVec2 *out);

// How deep a cylinder is in the solid, negative if clear of it, and the shortest way out.
float dio_solid_depth(const Solid *solid, Cylinder body, DioVec2 tie, DioVec3 *out);

// Whether a moving cylinder overlaps the solid at any time from 0 to `seconds`.
bool dio_solid_meets(const Solid *solid, Cylinder body, DioVec3 velocity, float seconds);

// Replaces `first` if the cylinder runs into the solid sooner. One that is already inside hits at
// once if it is going deeper, and is otherwise free to leave.
bool dio_solid_sweep(const Solid *solid, Cylinder body, DioVec3 velocity, Impact *first);

// Where a cylinder touches what has that normal.
DioVec3 dio_contact_point(const Solid *solid, Cylinder body, DioVec3 normal);
