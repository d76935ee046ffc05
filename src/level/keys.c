#include "level/keys.h"

#include "base/text.h"
#include "sim/scene.h"

static const float key_radius = 0.3f, key_height = 0.5f;

static bool fits(const char *lock, const char *key) {
    return lock && dio_is_word(lock, key);
}

static bool is_needed(const DioWorld *world, const char *key) {
    FOR_EACH_OBJECT (tile, world, DIO_KIND_TILE)
        if (fits(tile->tile.door.key, key))
            return true;
    for (int i = 0; i < world->movers.count; i++)
        if (fits(world->movers.items[i].rules.key, key))
            return true;
    return false;
}

static bool has_rules(const DioEntity *entity) {
    return entity->type != &entity->scene->no_rules;
}

bool dio_keys_lay_out(DioScene *scene, const DioLevel *level, DioError *error) {
    int count;
    const DioSpawn *spawns = dio_level_spawns(level, &count);
    for (const DioSpawn *spawn = spawns; spawn && spawn < spawns + count; spawn++) {
        const char *name = dio_spawn_property(spawn, "key");
        if (!name || !dio_object_kind(scene->world, spawn->sprite) ||
            !is_needed(scene->world, name))
            continue;
        DioEntity *key = dio_entity_of(scene, spawn->sprite);
        if (key && (has_rules(key) || dio_entity_is(key, "player")))
            continue;
        if (!key && !(key = dio_entity_spawn(scene, NULL, spawn->position, error)))
            return false;
        key->angle = spawn->angle;
        key->body = dio_trigger(key_radius, key_height);
        dio_entity_carry(key, spawn->sprite);
        if (!dio_entity_give_key(key, name))
            return dio_fail(error, DIO_ERROR_LIMIT,
                            "no room for the key \"%s\": a level may have %d", name, DIO_MAX_KEYS);
    }
    return true;
}

void dio_keys_pick_up(DioEntity *player) {
    if (player->scene->world->keys.count == 0)
        return;
    DioFilter filter = dio_filter(player);
    filter.triggers = true;
    DioEntity *near[16];
    DioVec3 middle = vec3_add(player->position, (DioVec3){0, 0, player->body.height / 2});
    int count =
        dio_scene_nearby(player->scene, middle, player->body.radius, &filter, near, COUNT_OF(near));
    for (int i = 0; i < min_i(count, COUNT_OF(near)); i++)
        if (near[i]->body.trigger && near[i]->body.keys && !has_rules(near[i])) {
            player->body.keys |= near[i]->body.keys;
            dio_entity_remove(near[i]);
        }
}
