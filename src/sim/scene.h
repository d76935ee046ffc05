// A scene's insides.
#pragma once

#include "sim/heap.h"
#include "sim/index.h"
#include "sim/solid.h"
#include "world/world.h"

#include <diorama/path.h>

typedef struct Walk Walk;
typedef struct Roadmap Roadmap;
typedef struct Motion Motion;

typedef struct Type {
    DioEntityType rules; // first, so that an entity's `type` points to the whole
    int alive;
} Type;

// Its data and then its name follow it in memory.
typedef struct Entity {
    DioEntity self; // first, so that a DioEntity points to the whole
    Pose before;    // the last step
    int order;      // in the scene's list
    bool stray;     // it is not where the index of bodies has it
    bool walker;    // it has been sent on a walk
    Walk *walk;     // or NULL
} Entity;

typedef struct Timer {
    DioTimerId id;
    DioEntityId owner; // or 0
    uint64_t serial;
    double due, period;
    DioTimerFn *ring;
    DioEntityFn *ring_owner;
    void *user;
} Timer;

typedef struct Particle {
    DioId sprite;
    DioVec3 position, before, velocity;
    float age, seconds, gravity, drag;
    float scale, end_scale, opacity, end_opacity;
    bool collides;
} Particle;

// A body in a trigger.
typedef struct Touch {
    DioEntity *trigger, *body;
    bool stays; // it is still inside at the end of the step
} Touch;

typedef struct Report {
    DioEntity *to;
    DioHit hit;
    bool second; // the other side of the report before it
    bool told;
} Report;

// Where an object was before it was moved for drawing.
typedef struct Moved {
    DioId object;
    Pose pose;
} Moved;

typedef ARRAY(Solid) Solids;
typedef ARRAY(Touch) Touches;

enum { MAX_ROADMAPS = 8 };

struct DioScene {
    DioWorld *world;
    void *user;
    DioRandom random;
    double seconds;
    bool stepping, closing;
    bool starved; // memory ran out since the last step ended

    ARRAY(Type *) types;
    Type plain;
    ARRAY(DioEntity *) entities; // oldest first, with the removed until the step ends
    HandleTable entity_ids;
    int removed_count;
    ARRAY(DioEntityId) carriers; // by the slot of an object's id

    ARRAY(Timer) timers, ringing;
    HandleTable timer_ids;
    uint64_t timers_made;

    ARRAY(Particle) particles;
    DioRandom particle_random; // apart from the game's, so that effects do not change a run

    float blend;
    ARRAY(Moved) moved;

    Box extent;               // of the terrain
    uint64_t extent_revision; // the world's shape revision when that was found, plus one

    // Bodies, for queries. Strays were spawned or placed after the index was built.
    Index body_index;
    ARRAY(DioEntity *) indexed, strays, nearby;
    bool bodies_known;

    Motion *motion;
    ARRAY(Report) reports;
    Touches touches, old_touches;

    Roadmap *roadmaps[MAX_ROADMAPS]; // the last used first
    ARRAY(DioVec3) path;
    Ints locked; // cells, in order

    // Scratch.
    Solids near;
    Ints found;
    Heap heap;
};

// Notes a failure to allocate, which the step reports.
static inline bool scene_got(DioScene *scene, bool memory) {
    scene->starved |= !memory;
    return memory;
}

static inline bool in_world(DioVec3 a) {
    return fabsf(a.x) <= MAX_COORDINATE && fabsf(a.y) <= MAX_COORDINATE &&
           fabsf(a.z) <= MAX_COORDINATE;
}

static inline bool off_the_map(const DioWorld *world, DioVec3 a) {
    return world->columns &&
           (a.x < 0 || a.y < 0 || a.x > (float)world->columns || a.y > (float)world->rows);
}

static inline bool pose_is(Pose pose, DioVec3 position, float angle) {
    return pose.position.x == position.x && pose.position.y == position.y &&
           pose.position.z == position.z && pose.angle == angle;
}

// Within a range, and 0 in place of NaN.
static inline float tame(float x, float limit) {
    return fabsf(x) <= limit ? x : isnan(x) ? 0 : copysignf(limit, x);
}

static inline DioVec3 vec3_tame(DioVec3 a, float limit) {
    return (DioVec3){tame(a.x, limit), tame(a.y, limit), tame(a.z, limit)};
}

static inline Cylinder cylinder_at(DioVec3 foot, float radius, float height) {
    return (Cylinder){foot, clamp_f(radius, DIO_MIN_RADIUS, MAX_COORDINATE),
                      clamp_f(height, 2 * DIO_MIN_RADIUS, MAX_COORDINATE)};
}

// A fixed body is only there while what it carries is, as a shape would be.
static inline bool has_body(const DioEntity *entity) {
    const DioBody *body = &entity->body;
    return body->radius > 0 && !entity->removed &&
           !(body->fixed && !body->trigger &&
             dio_object_hidden(entity->scene->world, entity->object));
}

// Otherwise it would run into them.
static inline bool stands_for_its_shapes(const DioEntity *entity) {
    const DioBody *body = &entity->body;
    return !body->fixed &&
           (((const Entity *)entity)->walker ||
            (has_body(entity) && (!body->trigger || body->mask & DIO_COLLIDE_WORLD)));
}

static inline bool older(const DioEntity *a, const DioEntity *b) {
    return ((const Entity *)a)->order < ((const Entity *)b)->order;
}

static inline Cylinder entity_cylinder(const DioEntity *entity) {
    return cylinder_at(entity->position, entity->body.radius, entity->body.height);
}

// ---- entity.c

// Frees the removed entities, after telling those that they were touching.
void dio_entities_bury(DioScene *scene);

// Brings what an entity carries to where it is.
void dio_entity_sync(DioEntity *entity);

// ---- terrain.c: the world as solids

// Puts the solids that reach into `area` in scene->near. What only touches its top or bottom is
// left out.
void dio_terrain_gather(DioScene *scene, DioBounds area);

// Adds just the shapes to scene->near.
void dio_terrain_add_shapes(DioScene *scene, DioBounds area);

// Round the grid and the solid shapes, or NO_BOX.
Box dio_terrain_extent(DioScene *scene);

// ---- sweep.c: cylinders moving through those solids

// A long move, cut into pieces so that only what lies along it is looked at.
typedef struct Pieces {
    Cylinder body;
    DioVec3 velocity;
    float time, end, length;
} Pieces;

// The part of a move that is near `extent`.
Pieces dio_pieces(Cylinder body, DioVec3 velocity, float seconds, Box extent);

// Gives the area of the next piece, unless that starts after `until`.
bool dio_pieces_next(Pieces *pieces, float until, DioBounds *area);

// The part of a move that is near the terrain.
Pieces dio_terrain_pieces(DioScene *scene, Cylinder body, DioVec3 velocity, float seconds);

// As dio_solid_sweep, for the whole world. `edges` says whether the map's edge counts.
bool dio_terrain_sweep(DioScene *scene, Cylinder body, DioVec3 velocity, bool edges, Impact *first,
                       Solid *hit);

// A body's middle may be this far past the edge of what it stands on.
#define LEDGE_MARGIN 0.02f

// Replaces `first` if the body's middle leaves all ground from `drop` below to `rise` above it.
bool dio_terrain_ledge(DioScene *scene, Cylinder body, DioVec3 velocity, float drop, float rise,
                       Impact *first);

// ---- overlap.c

// Whether a cylinder is more than `depth` into any of scene->near.
bool dio_near_overlaps(const DioScene *scene, Cylinder body, float depth);
bool dio_terrain_overlaps(DioScene *scene, Cylinder body, float depth);

// The nearest place found where the cylinder overlaps nothing, or else where it is.
DioVec3 dio_terrain_free_spot(DioScene *scene, Cylinder body, float step_height);

// ---- query.c

// An entity's body, were its feet at `foot`.
Solid dio_body_solid(const DioEntity *entity, DioVec3 foot);

// Puts the entities whose bodies may reach into `area` in scene->nearby.
void dio_bodies_gather(DioScene *scene, DioBounds area);
void dio_bodies_note_stray(DioEntity *entity);

// `entity` is whose body the solid is, or NULL.
DioHit dio_hit_on(const DioScene *scene, const Solid *solid, DioEntity *entity, Cylinder body,
                  DioVec3 normal);

// ---- The parts of a step

void dio_timers_step(DioScene *scene);
void dio_walks_step(DioScene *scene, float seconds);
void dio_motion_step(DioScene *scene, float seconds);
void dio_contacts_report(DioScene *scene);
void dio_particles_step(DioScene *scene, float seconds);

// Calls `leave` for each touch that a removed entity was part of.
void dio_contacts_forget_removed(DioScene *scene);

// Tells a walker that a body is in its way.
void dio_walk_note_bump(DioEntity *entity, DioVec3 normal);
void dio_walk_end(DioEntity *entity);

void dio_motion_destroy(Motion *motion);
void dio_roadmaps_clear(DioScene *scene);
