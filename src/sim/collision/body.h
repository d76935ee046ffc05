// Entities' bodies as solids, and the index that finds those near a place.
#pragma once

#include "sim/scene.h"

static inline Cylinder cylinder_at(DioVec3 foot, float radius, float height) {
    return (Cylinder){foot, clamp_f(radius, DIO_MIN_RADIUS, MAX_COORDINATE),
                      clamp_f(height, 2 * DIO_MIN_RADIUS, MAX_COORDINATE)};
}

// A fixed body is only there while what it carries is, as a shape would be.
static inline bool has_body(const DioEntity *entity) {
    const DioBody *body = &entity->body;
    return body->radius > 0 && !entity->removed &&
           !(body->fixed && !body->trigger &&
             dio_object_hidden(entity->scene->world, entity->object));
}

// Whether the shapes that an entity carries are left out of collision. Those of a moving body
// are, or it would run into them.
static inline bool body_replaces_shapes(const DioEntity *entity) {
    const DioBody *body = &entity->body;
    return !body->fixed &&
           (((const Entity *)entity)->walker ||
            (has_body(entity) && (!body->trigger || body->mask & DIO_COLLIDE_WORLD)));
}

static inline bool body_meets_world(const DioBody *body) {
    return !body->fixed && body->mask & DIO_COLLIDE_WORLD;
}

#define USUAL_MAX_SLOPE 50.0f
#define USUAL_STEEPEST 1.1918536f // worked out in advance, as each step of each body asks for it

// The steepest slope that a body stands on, as a rise for each unit, and a little for rounding.
static inline float body_steepest(const DioBody *body) {
    if (body->max_slope == USUAL_MAX_SLOPE)
        return USUAL_STEEPEST;
    float degrees = clamp_f(body->max_slope, 0, 85);
    return dio_sin(degrees) / dio_cos(degrees) + 1e-4f;
}

static inline Cylinder entity_cylinder(const DioEntity *entity) {
    return cylinder_at(entity->position, entity->body.radius, entity->body.height);
}

// An entity's body, were its feet at `foot`.
Solid dio_body_solid(const DioEntity *entity, DioVec3 foot);

// The box round every body, or NO_BOX.
Box dio_bodies_extent(DioScene *scene);

// Puts the entities whose bodies may reach into `area` in scene->nearby.
void dio_bodies_gather(DioScene *scene, DioBounds area);

// Notes that an entity was spawned or placed, and so is not where the index has it.
void dio_bodies_note_moved(DioEntity *entity);

// `entity` is whose body the solid is, or NULL.
DioHit dio_hit_on(const DioScene *scene, const Solid *solid, DioEntity *entity, Cylinder body,
                  DioVec3 normal);
