// The one piece of collision geometry: an upright cylinder against a prism over a rounded
// rectangle. A wall is such a prism with no depth, a floor one with no height, and another body one
// that is all rounding. The top may slope, and a cylinder then stands on its uphill rim.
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
    uint16_t storey; // of its cell, from 1, or 0
    uint16_t unsafe; // to a path: it is no ground, for it is too steep, avoided or will move off
    DioVec2 slope;   // the top's rise for each unit east and south. `top` is its highest corner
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
    DioVec3 normal;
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

static inline bool solid_slopes(const Solid *solid) {
    return solid->slope.x != 0 || solid->slope.y != 0;
}

// A floor shape's underside slopes with its top. Every other is level.
static inline bool solid_is_sheet(const Solid *solid) {
    return solid->kind == SOLID_FLOOR && solid->column < 0;
}

// The height of a sloped top's plane over a point, even beyond its edges.
static inline float solid_plane_at(const Solid *solid, DioVec2 point) {
    return solid->top + vec2_dot(solid->slope, vec2_sub(point, solid->centre)) -
           fabsf(vec2_dot(solid->slope, solid->axis)) * solid->half.x -
           fabsf(vec2_cross(solid->slope, solid->axis)) * solid->half.y;
}

// The height at which a disc that is centred over a point rests on the solid.
static inline float solid_top_at(const Solid *solid, DioVec2 point, float radius) {
    return solid_slopes(solid) ? min_f(solid->top, solid_plane_at(solid, point) +
                                                       radius * vec2_length(solid->slope))
                               : solid->top;
}

// Likewise, where it meets the underside.
static inline float solid_bottom_at(const Solid *solid, DioVec2 point, float radius) {
    return solid_slopes(solid) && solid_is_sheet(solid)
               ? max_f(solid->bottom,
                       solid_plane_at(solid, point) - radius * vec2_length(solid->slope))
               : solid->bottom;
}

static inline DioVec3 slope_normal(DioVec2 slope) {
    DioVec3 up = {-slope.x, -slope.y, 1};
    return vec3_scale(up, 1 / vec3_length(up));
}

// The slope of a surface that is not upright.
static inline DioVec2 normal_slope(DioVec3 normal) {
    return (DioVec2){-normal.x / normal.z, -normal.y / normal.z};
}

static inline bool normal_is_tilted(DioVec3 normal) {
    return normal.z != 0 && (normal.x != 0 || normal.y != 0);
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

// How deep a cylinder is in the solid, negative if clear of it, and the normal of the nearest way
// out. The depth under a slope is measured straight up.
float dio_solid_depth(const Solid *solid, Cylinder body, DioVec2 tie, DioVec3 *out);

// Whether a moving cylinder overlaps the solid at any time from 0 to `seconds`.
bool dio_solid_meets(const Solid *solid, Cylinder body, DioVec3 velocity, float seconds);

// Replaces `first` if the cylinder runs into the solid sooner. One that is already inside hits at
// once if it is going deeper, and is otherwise free to leave.
bool dio_solid_sweep(const Solid *solid, Cylinder body, DioVec3 velocity, Impact *first);

// Where a cylinder touches what has that normal.
DioVec3 dio_contact_point(const Solid *solid, Cylinder body, DioVec3 normal);
