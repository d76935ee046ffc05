// Particles: sprites that fly and fade by themselves.
#pragma once

#include <diorama/scene.h>

typedef struct Particle {
    DioId sprite;
    DioVec3 position, before, velocity;
    float age, seconds, gravity, drag;
    float scale, end_scale, opacity, end_opacity;
    bool collides;
} Particle;

void dio_particles_step(DioScene *scene, float seconds);
