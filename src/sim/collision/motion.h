// Bodies in the middle of a step. Each moves in a straight line from its last impact, and impacts
// are taken in order of time. No impact makes a body faster, so all that it can meet in the step is
// known from the start.
#pragma once

#include "sim/collision/body.h"
#include "sim/collision/terrain.h"
#include "sim/navigation/follow.h"

// What a body runs into next, if not another body.
enum { MEETS_NOTHING = -1, MEETS_WORLD = -2, MEETS_LEDGE = -3 };

// Bodies are sorted into these only in a step that has very many pairs: see pairs.c.
typedef enum BodyGroup { GROUP_TRIGGER, GROUP_FIXED, GROUP_FREE, GROUP_PILED } BodyGroup;

typedef struct MovingBody {
    DioEntity *entity;
    Cylinder body; // where it is at `time`
    DioVec3 velocity;
    float time;
    int first_link;  // or -1
    int turns;       // how often its velocity has changed
    int prediction;  // the one of its predictions that holds, or -1
    DioVec2 wall;    // the normal of the last wall that it slid on
    float wall_time; // and when it met that
    bool near_world; // something of the world is within its reach
    bool held;       // gravity keeps it on the ground, over which it may move
    bool stood;      // it was on the ground when the step began
    DioVec2 slope;   // of the ground that it is following
    float steepness; // of the steepest slope near it that it could stand on, or 0
    bool near_stairs;
    BodyGroup group;
} MovingBody;

// A slot of a hash table.
typedef struct Pile {
    uint64_t key;
    const MovingBody *first; // or NULL if the slot is empty
} Pile;

// One of a body's neighbours.
typedef struct BodyLink {
    int other, next;
    int trigger_pair; // into the trigger pairs, or -1 if the two collide
} BodyLink;

// A trigger and a body that may meet.
typedef struct TriggerPair {
    int trigger, body;
    bool met;
} TriggerPair;

typedef struct Prediction {
    int moving, other;
    int other_turns; // it is stale if the other has turned since
    float start;     // the impact's time counts from this
    Impact impact;
    Solid solid;
} Prediction;

struct Motion {
    float seconds;
    ARRAY(MovingBody) bodies;
    SpatialHash index;
    Pairs pairs;
    ARRAY(BodyLink) links;
    ARRAY(TriggerPair) trigger_pairs;
    ARRAY(Prediction) predictions;
    int jam_impacts; // see impact.c

    // Scratch, for steps with piles.
    ARRAY(Pile) piles;
    SpatialHash group_index;
    Ints members;
};

static inline Cylinder body_at(const MovingBody *moving, float time) {
    Cylinder body = moving->body;
    body.foot = vec3_along(body.foot, moving->velocity, time - moving->time);
    return body;
}

// Whether it is on the ground, and will keep to that and not roll or bounce.
static inline bool is_walking(const MovingBody *moving) {
    const DioEntity *entity = moving->entity;
    return (moving->stood || entity->on_ground) && entity->body.gravity > 0 &&
           !(entity->body.bounce > 0);
}

// Whether it must not walk off an edge.
static inline bool keeps_ledge(const MovingBody *moving) {
    return moving->held && (moving->entity->body.max_drop < INFINITY ||
                            has_swerved(((Entity *)moving->entity)->follower));
}

// On a slope the ground under a body's middle is lower than its feet, and changes as it goes.
static inline Footing footing_of(const MovingBody *moving, float rise, float seconds) {
    const DioBody *body = &moving->entity->body;
    float slack = moving->steepness *
                  (moving->body.radius + vec2_length(vec3_xy(moving->velocity)) * seconds);
    bool swerved = has_swerved(((Entity *)moving->entity)->follower);
    float drop = swerved ? min_f(body->max_drop, walker_drop(body)) : body->max_drop;
    return (Footing){max_f(drop, 0) + slack, rise + slack,
                     moving->steepness > 0 ? body_steepest(body) : 0, swerved};
}

// Moves every entity, and records hits and trigger overlaps.
void dio_motion_step(DioScene *scene, float seconds);
void dio_motion_destroy(Motion *motion);

// Fills in the pairs, the trigger pairs and each body's links. False when out of memory.
bool dio_bodies_pair(Motion *motion, Ints *scratch);

// Takes every body to the end of the step.
void dio_impacts_solve(DioScene *scene);
