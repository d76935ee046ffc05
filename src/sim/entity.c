// Entity types, and entities from their spawning to their removal.
#include "base/error.h"
#include "base/text.h"
#include "sim/collision/body.h"
#include "sim/collision/push.h"
#include "sim/navigation/follow.h"

#include <assert.h>
#include <stdalign.h>
#include <stdlib.h>

#define MAX_DATA_SIZE ((size_t)1 << 30)

static TypeEntry *find_type(const DioScene *scene, const char *name) {
    for (int i = 0; scene && name && i < scene->types.count; i++)
        if (dio_is_word(scene->types.items[i]->rules.name, name))
            return scene->types.items[i];
    return NULL;
}

TypeEntry *dio_type_named(DioScene *scene, const char *name, DioError *error) {
    TypeEntry *type = find_type(scene, name);
    if (type)
        return type;
    size_t name_size = strlen(name) + 1;
    type = dio_allocate(1, sizeof *type + name_size, error);
    if (!type || !array_push(&scene->types, type)) {
        free(type);
        dio_out_of_memory(error);
        return NULL;
    }
    type->rules.name = memcpy(type + 1, name, name_size);
    return type;
}

bool dio_type_is_registered(const DioScene *scene, const char *name) {
    const TypeEntry *type = find_type(scene, name);
    return type && type->registered;
}

bool dio_scene_register(DioScene *scene, const DioEntityType *rules, DioError *error) {
    if (!scene_is_live(scene, error))
        return false;
    if (!rules || !rules->name || !*rules->name)
        return dio_fail(error, DIO_ERROR_DATA, "an entity type needs a name");
    if (dio_type_is_registered(scene, rules->name))
        return dio_fail(error, DIO_ERROR_DATA, "the entity type \"%s\" is already registered",
                        rules->name);
    if (rules->data_size > MAX_DATA_SIZE)
        return dio_fail(error, DIO_ERROR_LIMIT, "the data of \"%s\" is past the limit of 1 GiB",
                        rules->name);
    TypeEntry *type = dio_type_named(scene, rules->name, error);
    if (!type)
        return false;
    type->registered = true;
    type->rules = *rules;
    // An earlier entry's name differs at most in letter case.
    type->rules.name = memmove(type + 1, rules->name, strlen(rules->name) + 1);
    return true;
}

// ---- Spawning and removal

// Where in scene->carriers an object's entity is noted.
static int carrier_slot(const DioScene *scene, DioId object) {
    return handle_slot(&scene->world->ids, object);
}

Entity *dio_entity_allocate(const DioEntityType *rules, const char *name, DioError *error) {
    size_t align = alignof(max_align_t), head = (sizeof(Entity) + align - 1) / align * align;
    size_t data_size = rules->data_size, name_size = strlen(name) + 1;
    Entity *entity = dio_allocate(1, head + data_size + name_size, error);
    if (entity) {
        entity->self.type = rules;
        entity->self.data = data_size ? (char *)entity + head : NULL;
        entity->self.name = memcpy((char *)entity + head + data_size, name, name_size);
    }
    return entity;
}

static bool is_player(const DioSpawn *spawn) {
    return spawn->type && dio_is_word(spawn->type, "player");
}

// The player's radius is for whoever makes the player.
static bool is_obstacle(const DioSpawn *spawn) {
    return spawn->radius > 0 && !is_player(spawn);
}

static DioBody obstacle_body(const DioWorld *world, const DioSpawn *spawn) {
    float height = dio_object_bounds(world, spawn->sprite).high.z - spawn->position.z;
    DioBody body = dio_body(spawn->radius, spawn->sprite && height > 0 ? height : 1);
    body.fixed = true;
    return body;
}

// Puts an entity in the scene's list, with its id and type and nothing else.
static DioEntity *add_entity(DioScene *scene, const DioSpawn *spawn, DioError *error) {
    TypeEntry *type = spawn->type ? dio_type_named(scene, spawn->type, error) : NULL;
    if (spawn->type && !type)
        return NULL;
    int order = scene->entities.count, limit = handle_limit(HANDLE_ENTITY);
    Entity *entity = dio_entity_allocate(type && type->registered ? &type->rules : &scene->no_rules,
                                         spawn->name ? spawn->name : "", error);
    DioEntityId id = entity && array_reserve(&scene->entities, order + 1) &&
                             array_reserve(&scene->carriers, carrier_slot(scene, spawn->sprite) + 1)
                         ? dio_handle_create(&scene->entity_ids, order)
                         : 0;
    if (!id) {
        free(entity);
        if (scene->entity_ids.slots.count == limit)
            dio_set_error(error, DIO_ERROR_LIMIT, "no room for another entity: the limit is %d",
                          limit);
        else
            dio_out_of_memory(error);
        return NULL;
    }
    scene->entities.items[scene->entities.count++] = &entity->self;
    if (type)
        type->alive++;
    entity->type = type;
    entity->order = order;
    entity->self.id = id;
    entity->self.scene = scene;
    return &entity->self;
}

// The spawn's type need not be registered. After NULL the scene may be gone.
static DioEntity *spawn_entity(DioScene *scene, const DioSpawn *spawn, DioError *error) {
    if (!in_world(spawn->position) || !isfinite(spawn->angle)) {
        dio_set_error(error, DIO_ERROR_DATA,
                      "an entity must be within a million units of the origin, and its angle a "
                      "number");
        return NULL;
    }
    DioEntity *self = add_entity(scene, spawn, error);
    if (!self)
        return NULL;
    self->angle = spawn->angle;
    dio_entity_place(self, spawn->position);
    dio_entity_carry(self, spawn->sprite);
    if (is_obstacle(spawn))
        self->body = obstacle_body(scene->world, spawn);
    scene_hold(scene);
    if (self->type->spawn)
        self->type->spawn(self, spawn);
    ((Entity *)self)->before.angle = self->angle;
    dio_entity_sync(self);
    dio_placed_settle(scene, self->object);
    bool live = scene_is_live(scene, error);
    dio_scene_release(scene);
    return live ? self : NULL;
}

DioEntity *dio_entity_spawn_from(DioScene *scene, const DioSpawn *spawn, DioError *error) {
    if (!scene_is_live(scene, error))
        return NULL;
    if (!spawn)
        dio_set_error(error, DIO_ERROR_DATA, "the spawn is NULL: check that its level has loaded");
    else if (spawn->type && !is_player(spawn) && !dio_type_is_registered(scene, spawn->type))
        dio_set_error(error, DIO_ERROR_DATA, "no entity type \"%s\" is registered", spawn->type);
    else
        return spawn_entity(scene, spawn, error);
    return NULL;
}

DioEntity *dio_entity_spawn(DioScene *scene, const char *type, DioVec3 position, DioError *error) {
    DioSpawn spawn = {.type = type, .name = "", .position = position};
    return dio_entity_spawn_from(scene, &spawn, error);
}

bool dio_scene_populate(DioScene *scene, const DioSpawn *spawns, int count, DioError *error) {
    if (!scene_is_live(scene, error))
        return false;
    for (int i = 0; spawns && i < count; i++)
        if ((dio_type_is_registered(scene, spawns[i].type) || is_obstacle(&spawns[i])) &&
            !spawn_entity(scene, &spawns[i], error))
            return false;
    return true;
}

void dio_entity_remove(DioEntity *entity) {
    if (!entity || entity->removed)
        return;
    DioScene *scene = entity->scene;
    TypeEntry *type = ((Entity *)entity)->type;
    assert(!type || type->alive > 0);
    if (type)
        type->alive--;
    entity->removed = true;
    scene->removed_count++;
    dio_handle_free(&scene->entity_ids, entity->id);
    scene_hold(scene);
    if (entity->type->remove)
        entity->type->remove(entity);
    dio_follower_free(entity);
    dio_object_remove(scene->world, entity->object);
    entity->object = 0;
    dio_scene_release(scene);
}

void dio_entities_free_removed(DioScene *scene) {
    if (!scene->removed_count)
        return;
    // Each `leave` may remove more.
    for (int told = 0; told < scene->removed_count;) {
        told = scene->removed_count;
        dio_overlaps_end_removed(scene);
    }
    int kept = 0;
    for (int i = 0; i < scene->entities.count; i++) {
        DioEntity *entity = scene->entities.items[i];
        assert(((Entity *)entity)->order == i);
        if (entity->removed) {
            free(entity);
            continue;
        }
        ((Entity *)entity)->order = kept;
        dio_handle_set(&scene->entity_ids, entity->id, kept);
        scene->entities.items[kept++] = entity;
    }
    assert(kept + scene->removed_count == scene->entities.count);
    scene->entities.count = kept;
    scene->removed_count = 0;
    scene->body_index_valid = false;
}

// ---- Finding

DioEntity *dio_entity_get(const DioScene *scene, DioEntityId id) {
    int order = scene ? handle_value(&scene->entity_ids, id) : -1;
    assert(order < 0 || scene->entities.items[order]->id == id);
    return order < 0 ? NULL : scene->entities.items[order];
}

DioEntity *dio_entity_next(const DioScene *scene, const char *type, const DioEntity *after) {
    if (!scene)
        return NULL;
    const TypeEntry *wanted = find_type(scene, type);
    for (int i = after ? ((const Entity *)after)->order + 1 : 0; i < scene->entities.count; i++) {
        DioEntity *entity = scene->entities.items[i];
        if (!entity->removed && (!type || (wanted && ((Entity *)entity)->type == wanted)))
            return entity;
    }
    return NULL;
}

DioEntity *dio_entity_find(const DioScene *scene, const char *name) {
    const TypeEntry *type = find_type(scene, name);
    DioEntity *unnamed = NULL;
    for (DioEntity *entity = NULL; name && (entity = dio_entity_next(scene, NULL, entity));) {
        if (strcmp(entity->name, name) == 0)
            return entity;
        if (!unnamed && !*entity->name && type && ((Entity *)entity)->type == type)
            unnamed = entity;
    }
    return unnamed;
}

DioEntity *dio_entity_of(const DioScene *scene, DioId id) {
    if (!scene)
        return NULL;
    for (const Object *object; (object = world_object(scene->world, id)); id = object->parent) {
        int slot = carrier_slot(scene, id);
        DioEntity *entity = slot < scene->carriers.count
                                ? dio_entity_get(scene, scene->carriers.items[slot])
                                : NULL;
        if (entity && entity->object == id)
            return entity;
    }
    return NULL;
}

bool dio_entity_is(const DioEntity *entity, const char *type) {
    if (!entity || entity->removed)
        return false;
    const TypeEntry *own = ((const Entity *)entity)->type;
    return !type || dio_is_word(own ? own->rules.name : "", type);
}

int dio_entity_count(const DioScene *scene, const char *type) {
    if (!scene)
        return 0;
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
    int slot = carrier_slot(scene, object);
    if (object) {
        const DioEntity *holder = dio_entity_of(scene, object);
        if (!world_object(scene->world, object) || (holder && holder->object == object))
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
    dio_placed_settle(scene, object);
    return true;
}

DioId dio_entity_show(DioEntity *entity, const DioSprite *sprite, DioError *error) {
    if (!entity || entity->removed)
        return dio_fail(error, DIO_ERROR_DATA,
                        "the entity is NULL or has been removed, so it can show nothing");
    DioId id = dio_sprite_add(entity->scene->world, sprite, error);
    if (!id || dio_entity_carry(entity, id))
        return id;
    dio_object_remove(entity->scene->world, id);
    return dio_out_of_memory(error);
}

bool dio_entity_play(DioEntity *entity, const char *animation) {
    return entity && dio_sprite_play(entity->scene->world, entity->object, animation);
}
