// The game moves shapes behind the scene's back, so the scene remembers where it last saw each
// solid shape and whatever that is attached to.
#include "sim/collision/body.h"
#include "sim/collision/push.h"

// An object that is placed further than this from its last place has jumped there, and is not
// swept.
#define LONGEST_MOVE 4.0f
#define WIDEST_TURN 45.0f

static bool is_jump(Transform from, Transform to) {
    return vec3_length(vec3_sub(to.position, from.position)) > LONGEST_MOVE ||
           fabsf(dio_angle_between(from.angle, to.angle)) > WIDEST_TURN;
}

// Or NULL.
static PlacedObject *last_seen(const DioScene *scene, DioId id) {
    int slot = handle_slot(&scene->world->ids, id);
    return id && slot < scene->placed.count && scene->placed.items[slot].id == id
               ? &scene->placed.items[slot]
               : NULL;
}

void dio_placed_settle(DioScene *scene, DioId id) {
    PlacedObject *placed = last_seen(scene, id);
    const Object *object = world_object(scene->world, id);
    if (placed && object)
        *placed = (PlacedObject){id, object->parent, object->local};
}

static void remember_places(DioScene *scene) {
    const DioWorld *world = scene->world;
    scene->placed.count = 0;
    FOR_EACH_OBJECT (shape, world, DIO_KIND_SHAPE)
        for (const Object *object = shape->shown && shape->shape.solid ? shape : NULL;
             object && !last_seen(scene, object->id);
             object = world_object(world, object->parent)) {
            int slot = handle_slot(&world->ids, object->id);
            if (!scene_allocated(scene, array_reserve(&scene->placed, slot + 1)))
                return;
            while (scene->placed.count <= slot)
                scene->placed.items[scene->placed.count++] = (PlacedObject){0};
            scene->placed.items[slot] = (PlacedObject){object->id, object->parent, object->local};
        }
}

// Takes an object off the list of those that are held up. Gives where it was bound, or else `pose`.
static Transform release_hold(DioScene *scene, DioId id, Transform pose) {
    for (int i = 0; i < scene->held.count; i++)
        if (scene->held.items[i].object == id) {
            pose = scene->held.items[i].pose;
            array_remove(&scene->held, i);
            break;
        }
    return pose;
}

// Puts back each object whose move could disturb a body, and lists where it is bound.
static void take_moves_back(DioScene *scene) {
    for (int slot = 0; slot < scene->placed.count; slot++) {
        PlacedObject last = scene->placed.items[slot];
        const Object *object = world_object(scene->world, last.id);
        if (!object || (object->parent == last.parent &&
                        transform_is(object->local, last.local.position, last.local.angle)))
            continue;
        // One that has been held up for long has far to go, but has not jumped.
        Transform asked = release_hold(scene, last.id, last.local);
        if (object->parent == last.parent &&
            !(is_jump(asked, object->local) && is_jump(last.local, object->local)) &&
            dio_push_reaches_body(scene, object, last.local) &&
            scene_allocated(scene,
                            array_push(&scene->held, (SavedTransform){last.id, object->local})))
            dio_place_with_carrier(scene, last.id, last.local);
    }
}

void dio_placed_sweep(DioScene *scene) {
    scene->body_index_valid = false; // the game may have changed any body's size
    if (scene->placed_revision != scene->world->shape_revision + 1) {
        take_moves_back(scene);
        remember_places(scene);
    }
    int kept = 0;
    for (int i = 0; i < scene->held.count; i++) {
        SavedTransform move = scene->held.items[i];
        if (dio_push_object(scene, move.object, move.pose.position, move.pose.angle))
            scene->held.items[kept++] = move;
    }
    scene->held.count = kept;
    scene->placed_revision = scene->world->shape_revision + 1;
}

void dio_carried_sweep(DioScene *scene) {
    for (int i = 0; scene->placed.count && i < scene->entities.count; i++) {
        DioEntity *entity = scene->entities.items[i];
        const Object *object =
            last_seen(scene, entity->object) ? world_object(scene->world, entity->object) : NULL;
        if (!object || transform_is(object->local, entity->position, entity->angle) ||
            body_replaces_shapes(entity))
            continue;
        release_hold(scene, object->id, object->local);
        Transform turned = {object->local.position, entity->angle};
        if (is_jump(object->local, turned)) {
            dio_object_place(scene->world, object->id, turned.position, turned.angle);
            dio_placed_settle(scene, object->id);
        }
        if (dio_push_object(scene, object->id, entity->position, entity->angle)) {
            entity->position = object->local.position;
            entity->angle = object->local.angle;
            dio_bodies_note_moved(entity);
        }
    }
    scene->body_index_valid = false;
}
