// How a walker opens the doors on its way.
#pragma once

#include "sim/collision/body.h"

// An entity with no body walks as a small one that floats.
static inline DioBody walking_body(const DioEntity *entity) {
    DioBody body = dio_body(0.2f, 0.5f);
    body.gravity = 0;
    body.keys = entity->body.keys;
    return has_body(entity) ? entity->body : body;
}

// The first door that is not yet out of a walker's way.
typedef struct DoorAhead {
    float distance, seconds; // to it, and that it takes to open
    DioVec2 retreat;         // the way out of its swing, if the walker is in that; or zero
} DoorAhead;

#define NO_DOOR ((DoorAhead){.distance = INFINITY})

// Opens the doors within `distance` along the rest of a walk, as far as a ride unless `at_once`.
DoorAhead dio_doors_open_ahead(DioEntity *entity, const PathFollower *follower, float distance,
                               bool at_once);
