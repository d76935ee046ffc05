// The terrain is the world as collision sees it: cells, doors and shapes, as solids.
#pragma once

#include "sim/scene.h"

static inline bool off_the_map(const DioWorld *world, DioVec3 a) {
    return world->columns &&
           (a.x < 0 || a.y < 0 || a.x > (float)world->columns || a.y > (float)world->rows);
}

// ---- terrain.c

// Puts the solids that reach into `area` in scene->near. What only touches its top or bottom is
// left out, but still counts for scene->steepest, the steepest slope, and for scene->near_stairs.
void dio_terrain_gather(DioScene *scene, DioBounds area);

// Adds just the shapes to scene->near.
void dio_terrain_add_shapes(DioScene *scene, DioBounds area);

// Adds a door's leaves to scene->near, were it open by `open`.
void dio_terrain_add_door(DioScene *scene, DioCell cell, float open);

// A shape's solid, were its corner there and its x pointing `forward`.
void dio_shape_solid(Solid *solid, const Object *object, DioVec3 corner, DioVec2 forward);

static inline DioCell solid_cell(const Solid *solid) {
    return (DioCell){solid->column, solid->row, solid->storey};
}

// The flight of stairs that a solid is a step of, or NULL.
const Object *dio_flight_of(const DioWorld *world, const Solid *solid);

// Round the grid and the solid shapes, or NO_BOX.
Box dio_terrain_extent(DioScene *scene);

// ---- sweep.c: cylinders moving through those solids

// A long move, cut into segments so that only what lies along it is looked at.
typedef struct SweepSegments {
    Cylinder body;
    DioVec3 velocity;
    float time, end, length;
} SweepSegments;

// The part of a move that is near `extent`.
SweepSegments dio_segments(Cylinder body, DioVec3 velocity, float seconds, Box extent);

// Gives the area of the next segment, unless that starts after `until`.
bool dio_segments_next(SweepSegments *segments, float until, DioBounds *area);

// The part of a move that is near the terrain.
SweepSegments dio_terrain_segments(DioScene *scene, Cylinder body, DioVec3 velocity, float seconds);

// As dio_solid_sweep, for the whole world. `edges` says whether the map's edge counts.
bool dio_terrain_sweep(DioScene *scene, Cylinder body, DioVec3 velocity, bool edges, Impact *first,
                       Solid *hit);

// A body's middle may be this far past the edge of what it stands on.
#define LEDGE_MARGIN 0.02f

// What counts as ground to a body that keeps away from ledges.
typedef struct Footing {
    float drop, rise; // how far below and above its feet
    float steepest;   // as a rise for each unit
    bool avoids;      // a floor that paths avoid is none
} Footing;

static inline bool is_avoided(const DioWorld *world, const Solid *solid) {
    return solid->kind == SOLID_FLOOR && solid->column >= 0 &&
           world_object(world, solid->object)->tile.paths_avoid;
}

// Replaces `first` if the body's middle leaves all ground.
bool dio_terrain_ledge(DioScene *scene, Cylinder body, DioVec3 velocity, Footing footing,
                       Impact *first);

// Where a move takes a body's feet, sliding along the world but never into it. With a `footing`,
// which may be NULL, it stops short of a slide that would take it over a ledge.
DioVec3 dio_terrain_slide(DioScene *scene, Cylinder body, DioVec3 move, const Footing *footing);

// The solid that a body would come down on within `drop` of its feet, or NULL. It is in
// scene->near.
const Solid *dio_terrain_ground(DioScene *scene, Cylinder body, float drop);

// ---- overlap.c

// Whether a cylinder is more than `depth` into any of scene->near.
bool dio_near_overlaps(const DioScene *scene, Cylinder body, float depth);
bool dio_terrain_overlaps(DioScene *scene, Cylinder body, float depth);

// The nearest place found where the cylinder overlaps nothing, or else where it is. It is never
// beyond a wall, unless the body starts inside a block.
DioVec3 dio_terrain_free_spot(DioScene *scene, Cylinder body, float step_height);
