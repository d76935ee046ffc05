// Copying worlds, and which world a scene runs in.
#include "base/error.h"
#include "world/world.h"

#include <assert.h>
#include <stdlib.h>

// Gives NULL for no bytes, and also when out of memory, which clears `ok`.
static void *duplicate(const void *items, int count, size_t item_size, bool *ok) {
    if (!items || !count)
        return NULL;
    void *copy = malloc((size_t)count * item_size);
    *ok &= copy != NULL;
    return copy ? memcpy(copy, items, (size_t)count * item_size) : NULL;
}

// Gives an array that was copied by assignment its own items.
#define UNSHARE(array, ok)                                                                   \
    ((array)->items = duplicate((array)->items, (array)->count, sizeof *(array)->items, ok), \
     (array)->capacity = (array)->count = (array)->items ? (array)->count : 0)

static void unshare_objects(DioWorld *copy, const DioWorld *source, DioKind kind, bool *ok) {
    UNSHARE(&copy->objects[kind], ok);
    FOR_EACH_OBJECT (object, copy, kind) {
        dio_object_hold_assets(object, true);
        if (object->name)
            object->name = duplicate(object->name, 1, strlen(object->name) + 1, ok);
        if (object->picture == source->white)
            object->picture = copy->white;
    }
}

DioWorld *dio_world_copy(const DioWorld *world, DioError *error) {
    DioWorld *copy = world_given(world, error) ? dio_allocate(1, sizeof *copy, error) : NULL;
    if (!copy)
        return NULL;
    *copy = *world;
    copy->owners = (WorldOwners){.references = 1};
    copy->white = dio_texture_create(dio_texture_image(world->white), NULL);
    dio_texture_retain(copy->contact_shadow);
    dio_texture_retain(copy->settings.background);

    // Every pointer is replaced even after a failure, so that the copy can be destroyed.
    bool ok = dio_record_copy(copy, world) && copy->white;
    copy->cells = duplicate(world->cells, world->storeys * tree_size(world, 0), sizeof(Cell), &ok);
    for (int level = 1; level <= world->tree_height; level++)
        copy->tree[level] = duplicate(world->tree[level], world->storeys * tree_size(world, level),
                                      sizeof(GridNode), &ok);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        unshare_objects(copy, world, (DioKind)kind, &ok);
    UNSHARE(&copy->ids.slots, &ok);
    UNSHARE(&copy->buckets, &ok);
    UNSHARE(&copy->slides, &ok);
    UNSHARE(&copy->ended_animations, &ok);
    memset(&copy->texts, 0, sizeof copy->texts);
    FOR_EACH_OBJECT (tile, copy, DIO_KIND_TILE)
        ok &= dio_door_keep_texts(copy, &tile->tile.door);
    UNSHARE(&copy->seen, &ok);
    UNSHARE(&copy->decals, &ok);
    for (int i = 0; i < copy->decals.count; i++)
        dio_texture_retain(copy->decals.items[i].texture);
    UNSHARE(&copy->movers, &ok);
    for (int i = 0; i < copy->movers.count; i++)
        ok &= dio_mover_keep_texts(copy, &copy->movers.items[i].rules);
    UNSHARE(&copy->keys, &ok);
    for (int i = 0; i < copy->keys.count; i++)
        ok &= dio_world_keep_text(copy, &copy->keys.items[i]);
    if (ok)
        return copy;
    dio_world_destroy(copy);
    dio_out_of_memory(error);
    return NULL;
}

void dio_world_make_template(DioWorld *world) {
    world->owners.is_template = true;
}

DioWorld *dio_world_acquire(DioWorld *world, DioError *error) {
    WorldOwners *owners = &world->owners;
    if (owners->original)
        return dio_world_copy(owners->original, error);
    if (owners->is_template && !(owners->original = dio_world_copy(world, error)))
        return NULL;
    owners->references++;
    return world;
}

DioWorld *dio_world_give_back(DioWorld *world) {
    DioWorld *other = world->owners.original;
    if (!other)
        return world;
    assert(world->owners.is_template && other->owners.references == 1);
    // The two change contents, so the pointer that the level hands out stays good.
    DioWorld used = *world;
    *world = *other;
    world->owners = used.owners;
    world->owners.original = NULL;
    used.owners = other->owners;
    *other = used;
    dio_world_destroy(world);
    return other;
}
