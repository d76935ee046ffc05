// Decals are marks on surfaces, such as bullet holes. One is clipped to its surface, lit with it,
// and moves with it. It changes no pick, depth, shadow or collision.
//
//     if (dio_scene_ray(scene, eye, far, NULL, &hit))
//         dio_decal_add(world, scorch, hit.point, hit.normal, 0.2f);
#ifndef DIORAMA_DECAL_H
#define DIORAMA_DECAL_H

#include <diorama/world.h>

#define DIO_MAX_DECALS 1024 // in a world; past that the oldest gives way

// Centres a mark on the wall, floor, ceiling, door or shape at `point` that faces the way of
// `normal`. It is `width` units wide, and keeps its texture's proportions. False if there is no
// such surface within a tenth of a unit, as when a ray has hit a body.
DIO_API bool dio_decal_add(DioWorld *world, DioTexture *texture, DioVec3 point, DioVec3 normal,
                           float width);

// How many marks the world holds. Those whose surface has gone count until they give way.
DIO_API int dio_decal_count(const DioWorld *world);

DIO_API void dio_decals_clear(DioWorld *world);

#endif
