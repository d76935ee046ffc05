// A light as it shines at this moment.
#pragma once

#include "world/world.h"

typedef struct Lamp {
    DioVec3 position;
    DioVec3 color; // 1 shows a texel unchanged
    float radius;
    bool casts_shadow, spot;
    // A spotlight gives smoothstep((cosine - cone_cosine) x cone_sharpness) of its light, where
    // `cosine` is that of the angle from `direction`.
    DioVec3 direction;
    float cone_cosine, cone_sharpness;
} Lamp;

// False if the light gives none. `camera` places lights that are on it; they give none if it is
// NULL.
bool dio_lamp_of(const DioWorld *world, const Object *light, const Transform *camera, Lamp *lamp);
