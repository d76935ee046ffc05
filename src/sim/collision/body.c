#include "sim/collision/body.h"

DioBody dio_body(float radius, float height) {
    return (DioBody){.radius = radius,
                     .height = height,
                     .layers = DIO_COLLIDE_DEFAULT,
                     .mask = DIO_COLLIDE_ALL,
                     .gravity = 9.8f,
                     .step_height = 0.25f,
                     .max_drop = INFINITY,
                     .opens_doors = true,
                     .max_slope = USUAL_MAX_SLOPE};
}

DioBody dio_trigger(float radius, float height) {
    DioBody body = dio_body(radius, height);
    body.mask &= ~DIO_COLLIDE_WORLD;
    body.gravity = 0;
    body.trigger = true;
    return body;
}

DioBody dio_trigger_box(DioVec3 size) {
    DioBody body = dio_trigger(max_f(min_f(size.x, size.y) / 2, DIO_MIN_RADIUS), size.z);
    body.box = vec3_xy(size);
    return body;
}

Solid dio_body_solid(const DioEntity *entity, DioVec3 foot) {
    const DioBody *body = &entity->body;
    Solid solid = solid_of_cylinder(cylinder_at(foot, body->radius, body->height));
    solid.object = entity->object;
    if (body->trigger && body->box.x > 0 && body->box.y > 0) {
        solid.half = (DioVec2){min_f(body->box.x / 2, MAX_COORDINATE),
                               min_f(body->box.y / 2, MAX_COORDINATE)};
        solid.axis = dio_forward(isfinite(entity->angle) ? entity->angle : 0);
        solid.radius = 0;
    }
    return solid;
}

DioHit dio_hit_on(const DioScene *scene, const Solid *solid, DioEntity *entity, Cylinder body,
                  DioVec3 normal) {
    return (DioHit){.entity = entity ? entity : dio_entity_of(scene, solid->object),
                    .object = solid->object,
                    .column = solid->column,
                    .row = solid->row,
                    .point = dio_contact_point(solid, body, normal),
                    .normal = normal,
                    .storey = solid->storey};
}

// ---- The index of bodies is built when a query first needs it.

void dio_bodies_note_moved(DioEntity *entity) {
    DioScene *scene = entity->scene;
    Entity *whole = (Entity *)entity;
    if (whole->unindexed)
        return;
    whole->unindexed = true;
    // Each query looks through them all. At about the root of the index's size, a new one is
    // cheaper.
    int unindexed = scene->unindexed.count;
    bool few = unindexed < 32 || unindexed / 4 < scene->indexed.count / unindexed;
    scene->body_index_valid =
        scene->body_index_valid && few && array_push(&scene->unindexed, entity);
}

static Box body_box(const DioEntity *entity) {
    Solid solid = dio_body_solid(entity, entity->position);
    return box_of(dio_solid_bounds(&solid));
}

static void index_bodies(DioScene *scene) {
    if (scene->body_index_valid)
        return;
    int count = scene->entities.count;
    scene->unindexed.count = scene->indexed.count = scene->body_index.boxes.count = 0;
    if (!scene_allocated(scene, array_reserve(&scene->indexed, count) &&
                                    array_reserve(&scene->body_index.boxes, count)))
        return;
    for (int i = 0; i < count; i++) {
        // One with no body goes in too, as a point, for it may be given one.
        DioEntity *entity = scene->entities.items[i];
        ((Entity *)entity)->unindexed = false;
        scene->indexed.items[i] = entity;
        scene->body_index.boxes.items[i] = body_box(entity);
    }
    scene->indexed.count = scene->body_index.boxes.count = count;
    scene->body_index_valid = scene_allocated(scene, dio_spatial_hash_build(&scene->body_index));
}

Box dio_bodies_extent(DioScene *scene) {
    index_bodies(scene);
    Box extent = scene->body_index.extent;
    for (int i = 0; i < scene->unindexed.count; i++)
        extent = box_joined(extent, body_box(scene->unindexed.items[i]));
    return extent;
}

void dio_bodies_gather(DioScene *scene, DioBounds area) {
    index_bodies(scene);
    scene->nearby.count = 0;
    if (!scene_allocated(scene,
                         dio_spatial_hash_find(&scene->body_index, box_of(area), &scene->found) &&
                             array_reserve(&scene->nearby, scene->entities.count)))
        return;
    for (int i = 0; i < scene->found.count; i++) {
        DioEntity *entity = scene->indexed.items[scene->found.items[i]];
        if (has_body(entity) && !((Entity *)entity)->unindexed)
            scene->nearby.items[scene->nearby.count++] = entity;
    }
    for (int i = 0; i < scene->unindexed.count; i++) {
        DioEntity *entity = scene->unindexed.items[i];
        if (has_body(entity) && boxes_meet(body_box(entity), box_of(area)))
            scene->nearby.items[scene->nearby.count++] = entity;
    }
}
