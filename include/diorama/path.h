// Click to walk. Paths keep a body clear of blocks, shapes, holes and fixed bodies. They go up and
// down steps and slopes, through doors, and by lift and ferry, and are straight wherever they can
// be.
#ifndef DIORAMA_PATH_H
#define DIORAMA_PATH_H

#include <diorama/entity.h>

typedef struct DioPath {
    const DioVec3 *points; // from the start to the end; a ride is two on the deck, one at each stop
    int count;
    float length;
    bool reaches; // otherwise it ends at the nearest point to the goal that can be reached
} DioPath;

// Finds a path for a body. The points are valid until the scene's next path, walk or step. A goal
// that cannot be reached is no failure: see `reaches`. False for a NULL scene, when out of memory,
// or if a point is not within a million units of the origin.
DIO_API bool dio_path_find(DioScene *scene, const DioBody *body, DioVec3 from, DioVec3 to,
                           DioPath *path);

// Sends an entity along a path at `speed` units a second. It faces where it goes, opens doors,
// calls and rides lifts, steps round other bodies, and plays its sprite's "walk" and then "idle" if
// it has them. At the end, or if the way stays blocked, its type's `arrive` is called. False as for
// dio_path_find.
DIO_API bool dio_entity_walk_to(DioEntity *entity, DioVec3 goal, float speed);

DIO_API bool dio_entity_walking(const DioEntity *entity);

// Ends a walk where it is, without calling `arrive`.
DIO_API void dio_entity_stop(DioEntity *entity);

// Jumps to the end of a walk: opens the doors on the way, places the entity and calls `arrive`.
DIO_API void dio_entity_skip_walk(DioEntity *entity);

// Walkers do not open a locked door, and their paths go round it unless it stands wide open.
// dio_door_slide still moves it. False when out of memory.
DIO_API bool dio_door_set_locked(DioScene *scene, int column, int row, bool locked);
DIO_API bool dio_door_locked(const DioScene *scene, int column, int row);

#endif
