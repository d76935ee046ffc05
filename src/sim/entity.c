// Entity types, and entities from their spawning to their removal.
#include "base/error.h"
#include "base/text.h"
#include "sim/collision/body.h"
#include "sim/navigation/follow.h"

#include <stdalign.h>
#include <stdlib.h>

#define MAX_DATA_SIZE ((size_t)1 << 30)

static TypeEntry *find_type(const DioScene *scene, const char *name) {
    for (int i = 0; name && i < scene->types.count; i++)
        if (dio_is_word(scene->types.items[i]->rules.name, name))
            return scene->types.items[i];
    return NULL;
}

bool dio_scene_register(DioScene *scene, const DioEntityType *rules, DioError *error) {
    if (!rules->name || !*rules->name)
        return dio_fail(error, DIO_ERROR_DATA, "an entity type needs a name");
    if (find_type(scene, rules->name))
        return dio_fail(error, DIO_ERROR_DATA, "the entity type \"%s\" is already registered",
                        rules->name);
    if (rules->data_size > MAX_DATA_SIZE)
        return dio_fail(error, DIO_ERROR_LIMIT, "the data of \"%s\" is past the limit of 1 GiB",
                        rules->name);
    size_t name_size = strlen(rules->name) + 1;
    TypeEntry *type = dio_allocate(1, sizeof *type + name_size, error);
    if (!type || !array_push(&scene->types, type)) {
        free(type);
        return dio_out_of_memory(error);
    }
    type->rules = *rules;
    type->rules.name = memcpy(type + 1, rules->name, name_size);
    return true;
}

// ---- Spawning and removal

static Entity *allocate_entity(const TypeEntry *type, const char *name, DioError *error) {
    size_t align = alignof(max_align_t), head = (sizeof(Entity) + align - 1) / align * align;
    size_t data_size = type->rules.data_size, name_size = strlen(name) + 1;
    Entity *entity = dio_allocate(1, head + data_size + name_size, error);
    if (entity) {
        entity->self.type = &type->rules;
        entity->self.data = data_size ? (char *)entity + head : NULL;
        entity->self.name = memcpy((char *)entity + head + data_size, name, name_size);
    }
    return entity;
}

static bool may_spawn(const DioScene *scene, const TypeEntry *type, const DioSpawn *spawn,
                      DioError *error) {
    if (!type)
        return dio_fail(error, DIO_ERROR_DATA, "no entity type \"%s\" is registered", spawn->type);
    if (!in_world(spawn->position) || !isfinite(spawn->angle))
        return dio_fail(error, DIO_ERROR_DATA,
                        "an entity must be within a million units of the origin, and its angle a "
                        "number");
    return !scene->closing || dio_fail(error, DIO_ERROR_DATA, "the scene is being destroyed");
}

// The player's radius is for whoever makes the player.
static bool is_obstacle(const DioSpawn *spawn) {
    return spawn->radius > 0 && !(spawn->type && dio_is_word(spawn->type, "player"));
}

static DioBody obstacle_body(const DioWorld *world, const DioSpawn *spawn) {
    float height = dio_object_bounds(world, spawn->sprite).high.z - spawn->position.z;
    DioBody body = dio_body(spawn->radius, spawn->sprite && height > 0 ? height : 1);
    body.fixed = true;
    return body;
}

DioEntity *dio_entity_spawn_from(DioScene *scene, const DioSpawn *spawn, DioError *error) {
    TypeEntry *type = spawn->type ? find_type(scene, spawn->type) : &scene->plain;
    if (!may_spawn(scene, type, spawn, error))
        return NULL;
    int order = scene->entities.count;
    Entity *entity = allocate_entity(type, spawn->name ? spawn->name : "", error);
    int slot = (int)(spawn->sprite & HANDLE_SLOT_MASK);
    DioEntityId id = entity && array_reserve(&scene->entities, order + 1) &&
                             array_reserve(&scene->carriers, slot + 1)
                         ? dio_handle_create(&scene->entity_ids, order)
                         : 0;
    if (!id) {
        free(entity);
        dio_out_of_memory(error);
        return NULL;
    }
    DioEntity *self = &entity->self;
    scene->entities.items[scene->entities.count++] = self;
    type->alive++;
    entity->order = order;
    self->id = id;
    self->scene = scene;
    self->angle = spawn->angle;
    dio_entity_place(self, spawn->position);
    dio_entity_carry(self, spawn->sprite);
    if (is_obstacle(spawn))
        self->body = obstacle_body(scene->world, spawn);
    if (type->rules.spawn)
        type->rules.spawn(self, spawn);
    entity->before.angle = self->angle;
    dio_entity_sync(self);
    return self;
}

DioEntity *dio_entity_spawn(DioScene *scene, const char *type, DioVec3 position, DioError *error) {
    DioSpawn spawn = {.type = type, .name = "", .position = position};
    return dio_entity_spawn_from(scene, &spawn, error);
}

bool dio_scene_populate(DioScene *scene, const DioSpawn *spawns, int count, DioError *error) {
    for (int i = 0; i < count; i++) {
        DioSpawn spawn = spawns[i];
        if (!find_type(scene, spawn.type)) {
            if (!is_obstacle(&spawn))
                continue;
            spawn.type = NULL;
        }
        if (!dio_entity_spawn_from(scene, &spawn, error))
            return false;
    }
    return true;
}

void dio_entity_remove(DioEntity *entity) {
    if (!entity || entity->removed)
        return;
    DioScene *scene = entity->scene;
    entity->removed = true;
    scene->removed_count++;
    ((TypeEntry *)entity->type)->alive--;
    dio_handle_free(&scene->entity_ids, entity->id);
    if (entity->type->remove)
        entity->type->remove(entity);
    dio_follower_free(entity);
    dio_object_remove(scene->world, entity->object);
    entity->object = 0;
}

void dio_entities_free_removed(DioScene *scene) {
    if (!scene->removed_count)
        return;
    for (int told = 0; told < scene->removed_count;) {
        told = scene->removed_count;
        dio_overlaps_end_removed(scene);
    }
    int kept = 0;
    for (int i = 0; i < scene->entities.count; i++) {
        DioEntity *entity = scene->entities.items[i];
        if (entity->removed) {
            free(entity);
            continue;
        }
        ((Entity *)entity)->order = kept;
        dio_handle_set(&scene->entity_ids, entity->id, kept);
        scene->entities.items[kept++] = entity;
    }
    scene->entities.count = kept;
    scene->removed_count = 0;
    scene->body_index_valid = false;
}

// ---- Finding

DioEntity *dio_entity_get(const DioScene *scene, DioEntityId id) {
    int order = handle_value(&scene->entity_ids, id);
    return order < 0 ? NULL : scene->entities.items[order];
}

DioEntity *dio_entity_next(const DioScene *scene, const char *type, const DioEntity *after) {
    const TypeEntry *wanted = find_type(scene, type);
    for (int i = after ? ((const Entity *)after)->order + 1 : 0; i < scene->entities.count; i++) {
        DioEntity *entity = scene->entities.items[i];
        if (!entity->removed && (!type || (const TypeEntry *)entity->type == wanted))
            return entity;
    }
    return NULL;
}

DioEntity *dio_entity_find(const DioScene *scene, const char *name) {
    for (DioEntity *entity = NULL; name && (entity = dio_entity_next(scene, NULL, entity));)
        if (strcmp(entity->name, name) == 0)
            return entity;
    return NULL;
}

DioEntity *dio_entity_of(const DioScene *scene, DioId id) {
    for (const Object *object; (object = world_object(scene->world, id)); id = object->parent) {
        int slot = (int)(id & HANDLE_SLOT_MASK);
        DioEntity *entity = slot < scene->carriers.count
                                ? dio_entity_get(scene, scene->carriers.items[slot])
                                : NULL;
        if (entity && entity->object == id)
            return entity;
    }
    return NULL;
}

bool dio_entity_is(const DioEntity *entity, const char *type) {
    return entity && !entity->removed && (!type || dio_is_word(entity->type->name, type));
}

int dio_entity_count(const DioScene *scene, const char *type) {
    const TypeEntry *found = find_type(scene, type);
    return found ? found->alive : type ? 0 : scene->entities.count - scene->removed_count;
}

// ---- Place and look

void dio_entity_sync(DioEntity *entity) {
    DioWorld *world = entity->scene->world;
    const Object *object = world_object(world, entity->object);
    if (object && !transform_is(object->local, entity->position, entity->angle))
        dio_object_place(world, entity->object, entity->position, entity->angle);
}

bool dio_entity_place(DioEntity *entity, DioVec3 position) {
    if (!entity || entity->removed || !in_world(position))
        return false;
    entity->position = position;
    entity->on_ground = false;
    ((Entity *)entity)->before = (Transform){position, entity->angle};
    dio_bodies_note_moved(entity);
    dio_entity_sync(entity);
    return true;
}

bool dio_entity_carry(DioEntity *entity, DioId object) {
    if (!entity || entity->removed)
        return false;
    if (object == entity->object)
        return true;
    DioScene *scene = entity->scene;
    int slot = (int)(object & HANDLE_SLOT_MASK);
    if (object) {
        const DioEntity *holder = dio_entity_of(scene, object);
        if (holder && holder->object == object)
            return false;
        if (!array_reserve(&scene->carriers, slot + 1) ||
            !dio_object_attach(scene->world, object, 0))
            return false;
        while (scene->carriers.count <= slot)
            scene->carriers.items[scene->carriers.count++] = 0;
        scene->carriers.items[slot] = entity->id;
    }
    dio_object_remove(scene->world, entity->object);
    entity->object = object;
    dio_entity_sync(entity);
    return true;
}

DioId dio_entity_show(DioEntity *entity, const DioSprite *sprite, DioError *error) {
    if (!entity || entity->removed)
        return dio_fail(error, DIO_ERROR_DATA, "there is no entity to show");
    DioId id = dio_sprite_add(entity->scene->world, sprite, error);
    if (!id || dio_entity_carry(entity, id))
        return id;
    dio_object_remove(entity->scene->world, id);
    return dio_out_of_memory(error);
}

bool dio_entity_play(DioEntity *entity, const char *animation) {
    return entity && dio_sprite_play(entity->scene->world, entity->object, animation);
}
