#include "sim/collision/body.h"
#include "sim/collision/terrain.h"

#define PARTICLE_BOUNCE 0.4f

DioBurst dio_burst(DioTexture *texture, DioVec3 position, int count) {
    DioBurst burst = {.sprite = dio_sprite(texture, position),
                      .count = count,
                      .velocity = {0, 0, 1},
                      .spread = 1.5f,
                      .gravity = 4,
                      .seconds = 0.8f,
                      .end_opacity = 1};
    burst.sprite.pivot = (DioVec2){0.5f, 0.5f};
    burst.sprite.scale = texture ? 1 : 3;
    return burst;
}

static DioVec3 random_in_ball(DioRandom *random, float radius) {
    DioVec3 point;
    do {
        point.x = dio_random_float(random, -1, 1);
        point.y = dio_random_float(random, -1, 1);
        point.z = dio_random_float(random, -1, 1);
    } while (vec3_dot(point, point) > 1);
    return vec3_scale(point, radius);
}

void dio_particles_emit(DioScene *scene, const DioBurst *burst) {
    if (!scene_is_live(scene, NULL))
        return;
    DioRandom *random = &scene->particle_random;
    int count = min_i(burst->count, DIO_MAX_PARTICLES - scene->particles.count);
    if (!scene_allocated(scene, array_reserve(&scene->particles, scene->particles.count + count)))
        return;
    for (int i = 0; i < count; i++) {
        DioSprite sprite = burst->sprite;
        sprite.position = vec3_add(sprite.position, random_in_ball(random, burst->radius));
        DioVec3 velocity = vec3_add(burst->velocity, random_in_ball(random, burst->spread));
        DioId id = dio_sprite_add(scene->world, &sprite, NULL);
        if (!id)
            return;
        dio_object_set_click_through(scene->world, id, true);
        dio_sprite_play(scene->world, id, burst->animation);
        scene->particles.items[scene->particles.count++] =
            (Particle){.sprite = id,
                       .position = sprite.position,
                       .before = sprite.position,
                       .velocity = velocity,
                       .seconds = burst->seconds * dio_random_float(random, 0.5f, 1),
                       .gravity = burst->gravity,
                       .drag = burst->drag,
                       .scale = sprite.scale,
                       .end_scale = burst->end_scale,
                       .opacity = sprite.opacity,
                       .end_opacity = burst->end_opacity,
                       .collides = burst->collides};
    }
}

int dio_particle_count(const DioScene *scene) {
    return scene ? scene->particles.count : 0;
}

static void fly(DioScene *scene, Particle *particle, float seconds) {
    DioVec3 velocity = vec3_scale(particle->velocity, clamp_f(1 - particle->drag * seconds, 0, 1));
    velocity.z -= particle->gravity * seconds;
    velocity = vec3_clamp_magnitude(velocity, DIO_MAX_SPEED);
    Impact impact = {.time = seconds};
    Solid solid;
    bool hit = particle->collides && dio_terrain_sweep(scene, cylinder_at(particle->position, 0, 0),
                                                       velocity, false, &impact, &solid);
    particle->before = particle->position;
    particle->position = vec3_along(particle->position, velocity, impact.time);
    if (hit)
        velocity =
            vec3_scale(vec3_along(velocity, impact.normal, -2 * vec3_dot(velocity, impact.normal)),
                       PARTICLE_BOUNCE);
    particle->velocity = velocity;
}

// False if the sprite has gone, or has left the world.
static bool show(DioWorld *world, const Particle *particle) {
    DioSprite sprite;
    if (!dio_sprite_get(world, particle->sprite, &sprite))
        return false;
    float t = dio_ease(DIO_EASE_IN, particle->age / particle->seconds);
    sprite.position = particle->position;
    sprite.scale = particle->scale * lerp(1, particle->end_scale, t);
    sprite.opacity = particle->opacity * lerp(1, particle->end_opacity, t);
    return dio_sprite_set(world, particle->sprite, &sprite);
}

void dio_particles_step(DioScene *scene, float seconds) {
    for (int i = scene->particles.count; i-- > 0;) {
        Particle *particle = &scene->particles.items[i];
        particle->age += seconds;
        fly(scene, particle, seconds);
        if (!(particle->age < particle->seconds) || !show(scene->world, particle)) {
            dio_object_remove(scene->world, particle->sprite);
            array_swap_remove(&scene->particles, i);
        }
    }
}
