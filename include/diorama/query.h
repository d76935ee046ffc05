// Questions about a world that need no camera.
#ifndef DIORAMA_QUERY_H
#define DIORAMA_QUERY_H

#include <diorama/world.h>

// Whether there is a line of sight between two points. Whatever casts a shadow blocks it, except at
// texels with alpha below 128.
DIO_API bool dio_world_sees(const DioWorld *world, DioVec3 from, DioVec3 to);

// The light at a point, by which a sprite's texel there is multiplied. Lights on the camera are
// left out.
DIO_API DioColor dio_world_light_at(const DioWorld *world, DioVec3 point);

// The height of the highest floor, block top or box top at or below a point; -INFINITY over
// nothing.
DIO_API float dio_world_ground(const DioWorld *world, DioVec3 point);

#endif
