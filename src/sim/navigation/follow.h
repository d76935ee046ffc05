// Entities that follow paths.
#pragma once

#include <diorama/path.h>

// A point of a path. One on a deck is followed by another, unless the ride ends there.
typedef struct Waypoint {
    DioVec3 at;
    DioId mover;      // whose deck it is on, or 0
    int stop;         // at which that mover then is, from 0
    DioVec2 on_mover; // the same place, relative to the mover
} Waypoint;

typedef struct PathFollower {
    DioVec3 goal;
    float speed;
    float nearest, stalled; // the least distance yet to the next point, and the seconds since
    float least_left;       // the shortest that a new path has been
    int retries;
    DioVec2 bump;      // the normal of a body that it ran into in the last step, or zero
    float side_taken;  // which way it is going round such bodies: 1, -1, or 0 before it has chosen
    float waited;      // seconds for which the mover that it needs has not moved
    float mover_place; // where along its way that mover then was
    bool reaches;
    bool standing; // it is waiting for a mover, or riding one
    int next, count;
    Waypoint points[];
} PathFollower;

// Whether a body has turned a walker off this leg of its path. The leg may run along the very edge
// of a hole, which from then on is as a wall to it. `follower` may be NULL.
static inline bool has_swerved(const PathFollower *follower) {
    return follower &&
           (follower->side_taken != 0 || follower->bump.x != 0 || follower->bump.y != 0);
}

// The deepest drop under a walker's middle. On stairs, its rim may be three steps higher.
static inline float walker_drop(const DioBody *body) {
    return 3 * body->step_height;
}

// Sets the velocity of each entity that is walking, and calls `arrive` for those that are done.
void dio_followers_step(DioScene *scene, float seconds);

// Tells a walking entity that a body is in its way.
void dio_follower_note_bump(DioEntity *entity, DioVec3 normal);

// Ends an entity's walk, if it has one, and changes nothing else.
void dio_follower_free(DioEntity *entity);
