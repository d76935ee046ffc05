// Bodies in the middle of a step. Each moves in a straight line from its last impact, and impacts
// are taken in order of time. No impact makes a body faster, so all that it can meet in the step is
// known from the start.
#pragma once

#include "sim/collision/body.h"
#include "sim/collision/terrain.h"

// What a mover runs into next, if not another mover.
enum { MEETS_NOTHING = -1, MEETS_WORLD = -2, MEETS_LEDGE = -3 };

typedef struct Mover {
    DioEntity *entity;
    Cylinder body; // where it is at `time`
    DioVec3 velocity;
    float time;
    int first_link;   // or -1
    int turns;        // how often its velocity has changed
    int prediction;   // the one of its forecasts that holds, or -1
    DioVec2 wall;     // the normal of the last wall that it slid on
    float wall_time;  // and when it met that
    bool near_world;  // something of the world is within its reach
    bool keeps_ledge; // it must not walk off an edge
    bool stood;       // it was on the ground when the step began
} Mover;

// One of a mover's neighbours.
typedef struct MoverLink {
    int other, next;
    int trigger_pair; // into the watches, or -1 if the two collide
} MoverLink;

// A trigger and a body that may meet.
typedef struct TriggerPair {
    int trigger, body;
    bool met;
} TriggerPair;

typedef struct Prediction {
    int mover, other;
    int other_turns; // it is stale if the other has turned since
    float start;     // the impact's time counts from this
    Impact impact;
    Solid solid;
} Prediction;

struct Motion {
    float seconds;
    ARRAY(Mover) movers;
    SpatialHash index;
    Pairs pairs;
    ARRAY(MoverLink) links;
    ARRAY(TriggerPair) trigger_pairs;
    ARRAY(Prediction) predictions;
};

static inline Cylinder mover_at(const Mover *mover, float time) {
    Cylinder body = mover->body;
    body.foot = vec3_along(body.foot, mover->velocity, time - mover->time);
    return body;
}

// Moves every entity, and records hits and trigger overlaps.
void dio_motion_step(DioScene *scene, float seconds);
void dio_motion_destroy(Motion *motion);

// Takes every mover to the end of the step.
void dio_impacts_solve(DioScene *scene);
