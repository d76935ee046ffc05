// The private side of entities and their types.
#pragma once

#include "world/world.h"

#include <diorama/entity.h>

typedef struct PathFollower PathFollower;

typedef struct TypeEntry {
    DioEntityType rules; // first, so that an entity's `type` points to the whole
    int alive;
} TypeEntry;

// Its data and then its name follow it in memory.
typedef struct Entity {
    DioEntity self;         // first, so that a DioEntity points to the whole
    Transform before;       // the last step
    int order;              // in the scene's list
    bool unindexed;         // it is not where the index of bodies has it
    bool walker;            // it has been sent on a walk
    PathFollower *follower; // or NULL
} Entity;

static inline bool older(const DioEntity *a, const DioEntity *b) {
    return ((const Entity *)a)->order < ((const Entity *)b)->order;
}

// Frees the removed entities, after telling those that they were touching.
void dio_entities_free_removed(DioScene *scene);

// Brings what an entity carries to where it is.
void dio_entity_sync(DioEntity *entity);
