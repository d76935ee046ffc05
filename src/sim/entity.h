// The private side of entities and their types.
#pragma once

#include "sim/navigation/follow.h"
#include "world/world.h"

#include <diorama/entity.h>

// A type that is registered, or that a level's scenery or player has. Its name follows it in
// memory.
typedef struct TypeEntry {
    DioEntityType rules; // only the name, until it is registered
    bool registered;
    int alive;
} TypeEntry;

// Its data and then its name follow it in memory.
typedef struct Entity {
    DioEntity self;         // first, so that a DioEntity points to the whole
    TypeEntry *type;        // or NULL if it was spawned with none
    Transform before;       // at the start of the last step
    DioVec2 ground_slope;   // of what it stood on when the last step ended
    DioId deck;             // the moving shape that has carried it in this step, or 0
    int order;              // in the scene's list
    bool unindexed;         // it is not where the index of bodies has it
    bool walker;            // it has been sent on a walk
    PathFollower *follower; // or NULL
} Entity;

static inline bool older(const DioEntity *a, const DioEntity *b) {
    return ((const Entity *)a)->order < ((const Entity *)b)->order;
}

// Adds an entry with no rules if there is none of that name. NULL when out of memory.
TypeEntry *dio_type_named(DioScene *scene, const char *name, DioError *error);
bool dio_type_is_registered(const DioScene *scene, const char *name);

// A zeroed entity with its data and name, which is in no scene yet.
Entity *dio_entity_allocate(const DioEntityType *rules, const char *name, DioError *error);

// Frees the removed entities, after telling those that they were touching.
void dio_entities_free_removed(DioScene *scene);

// Brings what an entity carries to where it is.
void dio_entity_sync(DioEntity *entity);
