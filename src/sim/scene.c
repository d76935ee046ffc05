// Making a scene, stepping it, and showing it between steps.
#include "sim/scene.h"

#include "base/error.h"
#include "sim/collision/motion.h"
#include "sim/collision/push.h"
#include "sim/navigation/follow.h"
#include "sim/navigation/graph.h"

#include <assert.h>
#include <stdlib.h>

DioScene *dio_scene_create(DioWorld *world, uint64_t seed, DioError *error) {
    DioScene *scene = world_given(world, error) ? dio_allocate(1, sizeof *scene, error) : NULL;
    if (!scene || !(scene->world = dio_world_acquire(world, error))) {
        free(scene);
        return NULL;
    }
    scene->holds = 1;
    scene->random.state = seed;
    scene->particle_random.state = ~seed;
    scene->entity_ids.kind = HANDLE_ENTITY;
    scene->timer_ids.kind = HANDLE_TIMER;
    scene->no_rules.name = "";
    scene->blend = 1;
    return scene;
}

// All that the game can see happens now, even inside a callback. Only the memory may wait.
void dio_scene_destroy(DioScene *scene) {
    if (!scene_is_live(scene, NULL))
        return;
    scene->destroyed = true;
    dio_scene_end_draw(scene);
    for (int i = 0; i < scene->entities.count; i++)
        dio_entity_remove(scene->entities.items[i]);
    while (scene->particles.count)
        dio_object_remove(scene->world, scene->particles.items[--scene->particles.count].sprite);
    scene->world = dio_world_give_back(scene->world);
    dio_scene_release(scene);
}

void dio_scene_release(DioScene *scene) {
    assert(scene->holds > 0);
    if (--scene->holds > 0)
        return;
    assert(scene->destroyed && scene->removed_count == scene->entities.count);
    dio_entities_free_removed(scene);
    dio_world_destroy(scene->world);
    for (int i = 0; i < scene->types.count; i++)
        free(scene->types.items[i]);
    dio_timer_names_free(&scene->timer_names);
    dio_timer_names_free(&scene->entity_timer_names);
    dio_nav_graphs_clear(scene);
    dio_motion_destroy(scene->motion);
    dio_pushing_destroy(scene->pushing);
    dio_spatial_hash_free(&scene->body_index);
    void *arrays[] = {scene->types.items,
                      scene->entities.items,
                      scene->entity_ids.slots.items,
                      scene->carriers.items,
                      scene->timers.items,
                      scene->due_timers.items,
                      scene->timer_ids.slots.items,
                      scene->particles.items,
                      scene->moved.items,
                      scene->placed.items,
                      scene->held.items,
                      scene->swept.items,
                      scene->indexed.items,
                      scene->unindexed.items,
                      scene->nearby.items,
                      scene->hits.items,
                      scene->overlaps.items,
                      scene->old_overlaps.items,
                      scene->path.items,
                      scene->waypoints.items,
                      scene->locked.items,
                      scene->doors.items,
                      scene->moves.items,
                      scene->sent_moves.items,
                      scene->refusals.items,
                      scene->near.items,
                      scene->found.items,
                      scene->heap.items};
    for (int i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    free(scene);
}

DioWorld *dio_scene_world(const DioScene *scene) {
    return scene ? scene->world : NULL;
}

DioRandom *dio_scene_random(DioScene *scene) {
    return scene ? &scene->random : NULL;
}

double dio_scene_seconds(const DioScene *scene) {
    return scene ? scene->seconds : 0;
}

void dio_scene_set_user(DioScene *scene, void *user) {
    if (scene)
        scene->user = user;
}

void *dio_scene_user(const DioScene *scene) {
    return scene ? scene->user : NULL;
}

static void report_ended_animations(DioScene *scene) {
    for (int i = 0; i < scene->world->ended_animations.count; i++) {
        DioId sprite = scene->world->ended_animations.items[i];
        DioEntity *entity = dio_entity_of(scene, sprite);
        if (entity && entity->object == sprite && entity->type->animation_end)
            entity->type->animation_end(entity);
    }
}

bool dio_scene_step(DioScene *scene, float seconds) {
    if (!scene_is_live(scene, NULL) || !(seconds > 0) || scene->stepping)
        return true;
    seconds = min_f(seconds, 3600);
    dio_scene_end_draw(scene);
    scene_hold(scene);
    scene->stepping = true;
    scene->seconds += seconds;
    int count = scene->entities.count;
    for (int i = 0; i < count; i++) {
        DioEntity *entity = scene->entities.items[i];
        ((Entity *)entity)->before = (Transform){entity->position, entity->angle};
        ((Entity *)entity)->deck = 0;
    }
    scene->swept.count = 0;

    dio_doors_step(scene, seconds);
    dio_world_advance(scene->world, seconds);
    report_ended_animations(scene);
    dio_timers_step(scene);
    for (int i = 0; i < count; i++) {
        DioEntity *entity = scene->entities.items[i];
        if (!entity->removed && entity->type->update)
            entity->type->update(entity, seconds);
    }
    dio_placed_sweep(scene);
    dio_movers_step(scene, seconds);
    dio_followers_step(scene, seconds);
    dio_motion_step(scene, seconds);
    dio_carried_sweep(scene);
    dio_collision_events_send(scene);
    dio_entities_free_removed(scene);
    for (int i = 0; i < scene->entities.count; i++)
        dio_entity_sync(scene->entities.items[i]);
    dio_particles_step(scene, seconds);
    dio_move_events_publish(scene);

    bool whole = !scene->out_of_memory;
    scene->stepping = scene->out_of_memory = false;
    dio_scene_release(scene);
    return whole;
}

// Fields go in one by one, for padding and pointers differ between machines.
#define HASH(value) (hash = dio_hash(hash, &(value), sizeof(value)))

uint64_t dio_scene_hash(const DioScene *scene) {
    if (!scene)
        return 0;
    uint64_t hash = 0;
    HASH(scene->seconds);
    HASH(scene->random.state);
    for (int i = 0; i < scene->entities.count; i++) {
        const DioEntity *entity = scene->entities.items[i];
        if (entity->removed)
            continue;
        hash = dio_hash(hash, entity->type->name, strlen(entity->type->name));
        uint32_t number = dio_handle_number(&scene->entity_ids, entity->id);
        HASH(number);
        HASH(entity->position);
        HASH(entity->velocity);
        HASH(entity->angle);
    }
    for (int i = 0; i < scene->timers.count; i++)
        HASH(scene->timers.items[i].due);
    for (int i = 0; i < scene->world->slides.count; i++)
        HASH(scene->world->slides.items[i].open);
    for (int i = 0; i < scene->world->movers.count; i++)
        HASH(scene->world->movers.items[i].place);
    return hash;
}

// ---- Drawing

DioVec3 dio_entity_drawn_position(const DioEntity *entity) {
    if (!entity)
        return (DioVec3){0};
    float blend = entity->scene->blend;
    return blend < 1 ? vec3_lerp(((const Entity *)entity)->before.position, entity->position, blend)
                     : entity->position;
}

float dio_entity_drawn_angle(const DioEntity *entity) {
    if (!entity)
        return 0;
    float before = ((const Entity *)entity)->before.angle, rest = 1 - entity->scene->blend;
    return rest > 0 ? entity->angle - rest * dio_angle_between(before, entity->angle)
                    : entity->angle;
}

static void move_for_drawing(DioScene *scene, DioId id, DioVec3 position, float angle) {
    const Object *object = world_object(scene->world, id);
    if (object && !transform_is(object->local, position, angle) &&
        array_push(&scene->moved, (SavedTransform){id, object->local}))
        dio_object_place(scene->world, id, position, angle);
}

void dio_scene_begin_draw(DioScene *scene, float blend) {
    if (!scene)
        return;
    dio_scene_end_draw(scene);
    scene->blend = clamp_f(blend, 0, 1);
    for (int i = 0; i < scene->entities.count; i++) {
        const DioEntity *entity = scene->entities.items[i];
        if (entity->object)
            move_for_drawing(scene, entity->object, dio_entity_drawn_position(entity),
                             dio_entity_drawn_angle(entity));
    }
    for (int i = 0; scene->blend < 1 && i < scene->swept.count; i++) {
        SweptMove move = scene->swept.items[i];
        const Object *object = world_object(scene->world, move.object);
        if (object && transform_is(object->local, move.to.position, move.to.angle))
            move_for_drawing(scene, move.object,
                             vec3_lerp(move.from.position, move.to.position, scene->blend),
                             move.to.angle - (1 - scene->blend) *
                                                 dio_angle_between(move.from.angle, move.to.angle));
    }
    for (int i = 0; i < scene->particles.count; i++) {
        const Particle *particle = &scene->particles.items[i];
        move_for_drawing(scene, particle->sprite,
                         vec3_lerp(particle->before, particle->position, scene->blend),
                         dio_object_angle(scene->world, particle->sprite));
    }
}

void dio_scene_end_draw(DioScene *scene) {
    if (!scene)
        return;
    for (int i = 0; i < scene->moved.count; i++) {
        const SavedTransform *moved = &scene->moved.items[i];
        dio_object_place(scene->world, moved->object, moved->pose.position, moved->pose.angle);
    }
    scene->moved.count = 0;
    scene->blend = 1;
}
