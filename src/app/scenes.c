// Scenes that states own.
#include "app/app.h"
#include "app/move_sounds.h"
#include "sim/scene.h"

#include <diorama/entity.h>

static void destroy_scene(void *scene) {
    dio_scene_destroy(scene);
    dio_scene_release(scene);
}

// The hold lets the game call dio_scene_destroy on it too.
DioScene *dio_app_own_scene(DioApp *app, DioScene *scene, DioError *error) {
    if (scene)
        scene_hold(scene);
    return dio_resource_add(app, RESOURCE_SCENE, NULL, scene, destroy_scene, error);
}

DioScene *dio_app_scene_in(DioApp *app, DioWorld *world, DioError *error) {
    if (!dio_app_exists(app, error) || (world && !dio_move_sounds_load(app, world, error)))
        return NULL;
    DioError cause;
    DioScene *scene = dio_scene_create(world, dio_random_bits(&app->random), &cause);
    if (scene)
        dio_scene_set_user(scene,
                           app->current ? app->layers[app->current].data : dio_app_data(app));
    else
        dio_app_report(app, &cause, error);
    return dio_app_own_scene(app, scene, error);
}

DioScene *dio_app_scene(DioApp *app, const char *level, const DioEntityType *types,
                        DioError *error) {
    const DioLevel *loaded = dio_app_level(app, level, error);
    DioScene *scene = loaded ? dio_app_scene_in(app, dio_level_world(loaded), error) : NULL;
    if (!scene)
        return NULL;
    DioError cause;
    bool ok = true;
    for (; ok && types && types->name; types++)
        ok = dio_scene_register(scene, types, &cause);
    int count;
    const DioSpawn *spawns = dio_level_spawns(loaded, &count);
    if (ok && dio_scene_populate(scene, spawns, count, &cause))
        return scene;
    dio_app_report(app, &cause, error);
    dio_app_free(app, scene);
    return NULL;
}

void dio_app_freeze(DioApp *app, const DioScene *scene, bool frozen) {
    if (!app)
        return;
    for (const StateLayer *layer = app->layers; layer <= &app->layers[app->top]; layer++)
        for (int i = 0; i < layer->resources.count; i++)
            if (layer->resources.items[i].thing == scene)
                layer->resources.items[i].frozen = frozen;
}

// The resource at `index`, if it is a scene that moves.
static DioScene *moving_scene(const StateLayer *layer, int index) {
    const Resource *resource = &layer->resources.items[index];
    return resource->kind == RESOURCE_SCENE && !resource->frozen ? resource->thing : NULL;
}

DioScene *dio_scene_of(const DioApp *app, const DioWorld *world) {
    for (const StateLayer *layer = app->layers; layer <= &app->layers[app->top]; layer++)
        for (int i = 0; i < layer->resources.count; i++) {
            const Resource *resource = &layer->resources.items[i];
            if (resource->kind == RESOURCE_SCENE && dio_scene_world(resource->thing) == world)
                return resource->thing;
        }
    return NULL;
}

static void free_destroyed(DioApp *app, const StateLayer *layer) {
    for (int i = layer->resources.count - 1; i >= 0; i--) {
        const Resource *resource = &layer->resources.items[i];
        if (resource->kind == RESOURCE_SCENE && !scene_is_live(resource->thing, NULL))
            dio_app_free(app, resource->thing);
    }
}

// A scene's callbacks may free resources, which moves the rest down the list. So after a step that
// did, the search for the next scene starts again. One that they make is stepped too.
void dio_scenes_step(DioApp *app, StateLayer *layer) {
    for (int i = 0; i < layer->resources.count; i++)
        layer->resources.items[i].stepped = false;
    for (int i = 0; i < layer->resources.count; i++) {
        DioScene *scene = layer->resources.items[i].stepped ? NULL : moving_scene(layer, i);
        layer->resources.items[i].stepped = true;
        if (!scene)
            continue;
        scene_hold(scene);
        if (!dio_scene_step(scene, DIO_STEP))
            dio_app_out_of_memory(app);
        dio_move_sounds_play(app, scene);
        if (i >= layer->resources.count || layer->resources.items[i].thing != scene ||
            !layer->resources.items[i].stepped)
            i = -1;
        dio_scene_release(scene);
    }
    free_destroyed(app, layer);
}

void dio_scenes_begin_draw(const StateLayer *layer, float blend) {
    for (int i = 0; i < layer->resources.count; i++)
        if (moving_scene(layer, i))
            dio_scene_begin_draw(moving_scene(layer, i), blend);
}

void dio_scenes_end_draw(const StateLayer *layer) {
    for (int i = 0; i < layer->resources.count; i++)
        if (moving_scene(layer, i))
            dio_scene_end_draw(moving_scene(layer, i));
}

uint64_t dio_scenes_hash(const StateLayer *layer, uint64_t hash) {
    for (int i = 0; i < layer->resources.count; i++)
        if (layer->resources.items[i].kind == RESOURCE_SCENE) {
            uint64_t scene = dio_scene_hash(layer->resources.items[i].thing);
            hash = dio_hash(hash, &scene, sizeof scene);
        }
    return hash;
}
