// The state of a scene, which every part of the simulation shares.
#pragma once

#include "sim/collision/events.h"
#include "sim/collision/solid.h"
#include "sim/collision/spatial_hash.h"
#include "sim/doors.h"
#include "sim/entity.h"
#include "sim/heap.h"
#include "sim/movers.h"
#include "sim/particle.h"
#include "sim/timer.h"
#include "world/world.h"

#include <diorama/path.h>

typedef struct NavGraph NavGraph;
typedef struct Motion Motion;
typedef struct Pushing Pushing;

// Where an object was before it was moved for drawing, or where it is bound.
typedef struct SavedTransform {
    DioId object;
    Transform pose;
} SavedTransform;

// Where a solid shape, or what it is attached to, was last seen.
typedef struct PlacedObject {
    DioId id, parent;
    Transform local;
} PlacedObject;

typedef struct SweptMove {
    DioId object;
    Transform from, to;
} SweptMove;

enum { MAX_NAV_GRAPHS = 8 };

struct DioScene {
    DioWorld *world; // it holds a reference
    void *user;
    DioRandom random;
    double seconds;
    bool stepping;
    bool destroyed; // it has no entities and calls nothing back, but its memory may still be held
    int holds;      // one until it is destroyed, and one for each engine call that is calling back
    bool out_of_memory; // memory ran out since the last step ended

    ARRAY(TypeEntry *) types;
    DioEntityType no_rules;      // the `type` of entities whose own is not registered
    ARRAY(DioEntity *) entities; // oldest first, with the removed until the step ends
    HandleTable entity_ids;
    int removed_count;
    ARRAY(DioEntityId) carriers; // by the slot of an object's id

    ARRAY(Timer) timers, due_timers;
    HandleTable timer_ids;
    uint64_t timers_made;
    DioTimerId ringing;
    TimerNames timer_names, entity_timer_names;

    ARRAY(Particle) particles;
    DioRandom particle_random; // apart from the game's, so that effects do not change a run

    float blend;
    ARRAY(SavedTransform) moved;

    Box extent;               // of the terrain
    uint64_t extent_revision; // the world's shape revision when that was found, plus one

    // Bodies, for queries. The unindexed were spawned or placed after the index was built.
    SpatialHash body_index;
    ARRAY(DioEntity *) indexed, unindexed, nearby;
    bool body_index_valid;

    ARRAY(PlacedObject) placed; // by the slot of an object's id; an id of 0 is none
    uint64_t placed_revision;   // the world's shape revision when they were all seen, plus one
    ARRAY(SavedTransform) held; // moves that the game made and a body is holding up
    ARRAY(SweptMove) swept;     // in the last step, to be drawn in between
    Pushing *pushing;

    Motion *motion;
    ARRAY(HitEvent) hits;
    TriggerOverlaps overlaps, old_overlaps;

    NavGraph *nav_graphs[MAX_NAV_GRAPHS]; // the last used first
    ARRAY(DioVec3) path;
    ARRAY(Waypoint) waypoints; // the same points, with the rides among them

    Ints locked; // the cell_index of each locked door, in order
    ARRAY(ActiveDoor) doors;
    MoveEvents moves, sent_moves; // that the game reads, and that it will after this step
    ARRAY(Refusal) refusals;

    // Scratch.
    Solids near;
    bool near_stairs;
    float steepest; // see dio_terrain_gather
    Ints found;
    Heap heap;
};

// A callback may destroy the scene, so whatever calls one holds the scene until it is done with it.
static inline void scene_hold(DioScene *scene) {
    scene->holds++;
}

// Frees the scene if that was the last hold.
void dio_scene_release(DioScene *scene);

// Whether things can be added to the scene.
static inline bool scene_is_live(const DioScene *scene, DioError *error) {
    if (!scene)
        return dio_fail(error, DIO_ERROR_DATA,
                        "the scene is NULL: check the call that was to make it");
    return !scene->destroyed || dio_fail(error, DIO_ERROR_DATA, "the scene has been destroyed");
}

// Notes a failure to allocate, which the step reports.
static inline bool scene_allocated(DioScene *scene, bool memory) {
    scene->out_of_memory |= !memory;
    return memory;
}

static inline bool in_world(DioVec3 a) {
    return fabsf(a.x) <= MAX_COORDINATE && fabsf(a.y) <= MAX_COORDINATE &&
           fabsf(a.z) <= MAX_COORDINATE;
}
