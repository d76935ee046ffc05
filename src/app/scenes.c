// Scenes that states own.
#include "app/app.h"

#include <diorama/stage.h>

static void destroy_scene(void *scene) {
    dio_scene_destroy(scene);
}

DioScene *dio_app_scene_in(DioApp *app, DioWorld *world, DioError *error) {
    DioError cause;
    DioScene *scene = dio_scene_create(world, dio_random_bits(&app->random), &cause);
    if (scene)
        dio_scene_set_user(scene,
                           app->current ? app->layers[app->current].data : dio_app_data(app));
    else
        dio_app_report(app, &cause, error);
    return dio_resource_add(app, RESOURCE_SCENE, NULL, scene, destroy_scene, error);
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
    for (const Layer *layer = app->layers; layer <= &app->layers[app->top]; layer++)
        for (int i = 0; i < layer->resources.count; i++)
            if (layer->resources.items[i].thing == scene)
                layer->resources.items[i].frozen = frozen;
}

// The resource at `index`, if it is a scene that moves.
static DioScene *moving_scene(const Layer *layer, int index) {
    const Resource *resource = &layer->resources.items[index];
    return resource->kind == RESOURCE_SCENE && !resource->frozen ? resource->thing : NULL;
}

void dio_stage_step(DioApp *app, const Layer *layer) {
    for (int i = 0; i < layer->resources.count; i++)
        if (moving_scene(layer, i) && !dio_scene_step(moving_scene(layer, i), DIO_STEP))
            app_out_of_memory(app);
}

void dio_stage_begin_draw(const Layer *layer, float blend) {
    for (int i = 0; i < layer->resources.count; i++)
        if (moving_scene(layer, i))
            dio_scene_begin_draw(moving_scene(layer, i), blend);
}

void dio_stage_end_draw(const Layer *layer) {
    for (int i = 0; i < layer->resources.count; i++)
        if (moving_scene(layer, i))
            dio_scene_end_draw(moving_scene(layer, i));
}

uint64_t dio_stage_hash(const Layer *layer, uint64_t hash) {
    for (int i = 0; i < layer->resources.count; i++)
        if (layer->resources.items[i].kind == RESOURCE_SCENE) {
            uint64_t scene = dio_scene_hash(layer->resources.items[i].thing);
            hash = dio_hash(hash, &scene, sizeof scene);
        }
    return hash;
}
