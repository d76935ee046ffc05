#include "base/maths.h"

#include <diorama/scene.h>

// A fall, then three hops that each last half as long as the one before.
static float bounce(float t) {
    float time = t * 2.75f + 1, half = 1; // from the foot of an imagined first rise
    while (time > 2 * half && half > 0.125f) {
        time -= 2 * half;
        half /= 2;
    }
    return 1 - time * (2 * half - time);
}

float dio_ease(DioEase ease, float t) {
    if (!(t > 0) || t >= 1)
        return t >= 1 ? 1 : 0;
    float rest = 1 - t;
    switch (ease) {
    case DIO_EASE_IN:
        return t * t;
    case DIO_EASE_OUT:
        return 1 - rest * rest;
    case DIO_EASE_IN_OUT:
        return smoothstep(t);
    case DIO_EASE_BACK:
        return 1 - rest * rest * (2.7f * rest - 1.7f); // overshoots by a tenth
    case DIO_EASE_ELASTIC:
        return 1 - rest * rest * rest * rest * dio_cos(t * 3.25f * 360);
    case DIO_EASE_BOUNCE:
        return bounce(t);
    default:
        return t;
    }
}
