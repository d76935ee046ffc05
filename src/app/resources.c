// What a state owns: files loaded by name, its loops and music, and whatever it hands over.
#include "app/app.h"
#include "app/move_sounds.h"
#include "audio/mixer.h"
#include "base/path.h"
#include "sim/scene.h"

#include <stdlib.h>
#include <string.h>

static const float fade_seconds = 0.3f;

void *dio_resource_add(DioApp *app, ResourceKind kind, const char *name, void *thing,
                       void (*destroy)(void *), DioError *error) {
    if (!thing)
        return NULL;
    Resource resource = {.kind = kind,
                         .name = name ? dio_copy_text(name) : NULL,
                         .thing = thing,
                         .destroy = destroy};
    if ((resource.name || !name) && array_push(&app->layers[app->current].resources, resource))
        return thing;
    free(resource.name);
    destroy(thing);
    dio_app_report(app, &(DioError){DIO_ERROR_MEMORY, "out of memory"}, error);
    return NULL;
}

void *dio_app_own(DioApp *app, void *thing, void (*destroy)(void *thing), DioError *error) {
    if (!destroy)
        return thing;
    if (thing && !dio_app_exists(app, error)) {
        destroy(thing);
        return NULL;
    }
    return dio_resource_add(app, RESOURCE_OTHER, NULL, thing, destroy, error);
}

// A player still points to its scene when a trigger has freed that, and is drawn before the next
// update can start it again. So the last scene to go stays readable, with nothing in it.
static void keep_readable(StateLayer *layer, DioScene *scene) {
    if (scene)
        scene_hold(scene);
    if (layer->freed_scene)
        dio_scene_release(layer->freed_scene);
    layer->freed_scene = scene;
}

static void free_at(DioApp *app, StateLayer *layer, int index) {
    Resource resource = layer->resources.items[index];
    array_remove(&layer->resources, index);
    if (resource.kind == RESOURCE_SOUND)
        dio_mixer_remove(app->mixer, resource.name);
    if (resource.kind == RESOURCE_SCENE)
        keep_readable(layer, resource.thing);
    resource.destroy(resource.thing);
    free(resource.name);
}

bool dio_resource_drop(DioApp *app, StateLayer *layer, int index) {
    Resource resource = layer->resources.items[index];
    if (!array_push(&app->saving.dropped, resource))
        return false;
    array_remove(&layer->resources, index);
    if (resource.kind == RESOURCE_SCENE)
        dio_scene_destroy(resource.thing);
    return true;
}

void dio_app_free(DioApp *app, const void *thing) {
    if (!app)
        return;
    StateLayer *layer = &app->layers[app->current];
    for (int i = 0; i < layer->resources.count; i++)
        if (layer->resources.items[i].thing == thing) {
            ResourceKind kind = layer->resources.items[i].kind;
            if (!app->saving.linking || (kind != RESOURCE_SCENE && kind != RESOURCE_LEVEL &&
                                         kind != RESOURCE_PRIVATE_LEVEL))
                free_at(app, layer, i);
            else if (!dio_resource_drop(app, layer, i))
                dio_app_out_of_memory(app);
            return;
        }
}

int dio_app_act_for(DioApp *app, const void *thing) {
    int before = app->current;
    for (int index = 0; index <= app->top; index++)
        for (int i = 0; i < app->layers[index].resources.count; i++)
            if (app->layers[index].resources.items[i].thing == thing)
                app->current = index;
    return before;
}

void dio_app_stop_acting(DioApp *app, int before) {
    app->current = before;
}

void dio_resources_free(DioApp *app, StateLayer *layer) {
    while (layer->resources.count)
        free_at(app, layer, layer->resources.count - 1);
    keep_readable(layer, NULL);
    for (int i = 0; i < layer->voices.count; i++) {
        dio_voice_stop(app->mixer, layer->voices.items[i].voice, fade_seconds);
        free(layer->voices.items[i].path);
    }
    free(layer->resources.items);
    free(layer->voices.items);
}

void dio_resource_retire(DioApp *app, const char *name) {
    for (int i = 0; i < app->layers[0].resources.count; i++) {
        Resource *resource = &app->layers[0].resources.items[i];
        if (resource->name && resource->kind != RESOURCE_SOUND && strcmp(resource->name, name) == 0)
            resource->kind = RESOURCE_OTHER;
    }
}

// What the layers beneath own outlives this one, so it is shared.
static void *find(const DioApp *app, ResourceKind kind, const char *name) {
    for (const StateLayer *layer = app->layers; layer <= &app->layers[app->current]; layer++)
        for (int i = 0; i < layer->resources.count; i++) {
            const Resource *resource = &layer->resources.items[i];
            if (resource->kind == kind && strcmp(resource->name, name) == 0)
                return resource->thing;
        }
    return NULL;
}

static bool can_fetch(DioApp *app, const char *path, DioError *error) {
    if (app && !path)
        dio_app_report(
            app, &(DioError){DIO_ERROR_FILE, "a file was asked for, but its path is NULL"}, error);
    return dio_app_exists(app, error) && path;
}

void dio_app_warn(DioApp *app, const char *message, bool first) {
    if (first)
        dio_app_notify(app, message);
    else if (app->options.notice)
        app->options.notice(message, app->options.host);
}

static void show_warnings(DioApp *app, const DioLevel *level) {
    int count;
    const char *const *warnings = dio_level_warnings(level, &count);
    for (int i = 0; i < count; i++)
        dio_app_warn(app, warnings[i], i == 0);
}

// Nobody owns the result yet.
static void *load(DioApp *app, ResourceType type, const char *path, DioError *error) {
    DioError cause;
    FilePath full;
    bool found = dio_path_resolve(NULL, app->options.data_folder, path, &full, &cause);
    void *thing = found ? dio_watch_take(&app->reload.watched, type.kind, path) : NULL;
    if (found && !thing)
        thing = type.load(full.text, &cause);
    if (!thing)
        dio_app_report(app, &cause, error);
    else if (app->options.develop &&
             !dio_watch(&app->reload.watched, app->current, type, path, full.text, thing))
        dio_app_out_of_memory(app);
    if (thing && type.kind == RESOURCE_LEVEL &&
        !dio_move_sounds_name(dio_level_world(thing), app->options.data_folder))
        dio_app_out_of_memory(app);
    if (thing && app->options.develop && type.kind == RESOURCE_LEVEL)
        show_warnings(app, thing);
    return thing;
}

static void *fetch(DioApp *app, ResourceType type, const char *path, DioError *error) {
    if (!can_fetch(app, path, error))
        return NULL;
    void *thing = find(app, type.kind, path);
    return thing ? thing
                 : dio_resource_add(app, type.kind, path, load(app, type, path, error),
                                    type.destroy, error);
}

// A function may be called only through its own type, so each kind needs this pair.
#define RESOURCE_TYPE(name, kind, load, destroy)                  \
    static void *load_##name(const char *path, DioError *error) { \
        return load(path, error);                                 \
    }                                                             \
    static void destroy_##name(void *thing) {                     \
        destroy(thing);                                           \
    }                                                             \
    static const ResourceType name##_type = {kind, load_##name, destroy_##name}

static char *copy_path(const char *path, DioError *error) {
    char *copy = dio_copy_text(path);
    if (!copy)
        dio_out_of_memory(error);
    return copy;
}

RESOURCE_TYPE(path, RESOURCE_PATH, copy_path, free);
RESOURCE_TYPE(texture, RESOURCE_TEXTURE, dio_texture_load, dio_texture_release);
RESOURCE_TYPE(sheet, RESOURCE_SHEET, dio_sheet_load, dio_sheet_release);
RESOURCE_TYPE(level, RESOURCE_LEVEL, dio_level_load, dio_level_destroy);
RESOURCE_TYPE(font, RESOURCE_FONT, dio_font_load, dio_font_destroy);
RESOURCE_TYPE(sound, RESOURCE_SOUND, dio_sound_load, dio_sound_release);
RESOURCE_TYPE(music, RESOURCE_SOUND, dio_sound_load_streamed, dio_sound_release);

const char *dio_app_path(DioApp *app, const char *path, DioError *error) {
    return fetch(app, path_type, path, error);
}

DioTexture *dio_app_texture(DioApp *app, const char *path, DioError *error) {
    return fetch(app, texture_type, path, error);
}

DioSheet *dio_app_sheet(DioApp *app, const char *path, DioError *error) {
    return fetch(app, sheet_type, path, error);
}

DioLevel *dio_app_level(DioApp *app, const char *path, DioError *error) {
    return fetch(app, level_type, path, error);
}

DioLevel *dio_app_add_level(DioApp *app, const char *path, bool is_private, DioError *error) {
    return dio_resource_add(app, is_private ? RESOURCE_PRIVATE_LEVEL : RESOURCE_LEVEL, path,
                            load(app, level_type, path, error), level_type.destroy, error);
}

DioLevel *dio_app_private_level(DioApp *app, const char *path, DioError *error) {
    return dio_app_add_level(app, path, true, error);
}

DioFont *dio_app_font(DioApp *app, const char *path, DioError *error) {
    return path || !app ? fetch(app, font_type, path, error) : app->font;
}

// ---- Sound

static bool add_to_mixer(DioApp *app, ResourceType type, const char *path, DioError *error) {
    if (!can_fetch(app, path, error))
        return false;
    // An overlay that had the same sound has taken its name out of the mixer.
    if (find(app, RESOURCE_SOUND, path) && dio_mixer_find(app->mixer, path))
        return true;
    DioSound *sound = fetch(app, type, path, error);
    return sound && dio_mixer_add(app->mixer, path, sound, error ? error : &app->failure);
}

bool dio_app_sound(DioApp *app, const char *path, DioError *error) {
    return add_to_mixer(app, sound_type, path, error);
}

void dio_app_end_with_state(DioApp *app, DioVoice voice, const char *path) {
    StateLayer *layer = &app->layers[app->current];
    for (int i = layer->voices.count - 1; i >= 0; i--)
        if (!dio_voice_playing(app->mixer, layer->voices.items[i].voice)) {
            free(layer->voices.items[i].path);
            array_remove(&layer->voices, i);
        }
    StateVoice kept = {voice, dio_copy_text(path)};
    if (kept.path && array_push(&layer->voices, kept))
        return;
    free(kept.path);
    dio_voice_stop(app->mixer, voice, 0);
}

DioVoice dio_app_try_playing(DioApp *app, const char *path, const DioPlayOptions *options,
                             DioError *error) {
    bool is_music = options && options->group == DIO_GROUP_MUSIC;
    if (!path || !add_to_mixer(app, is_music ? music_type : sound_type, path, error))
        return 0;
    DioVoice voice = dio_mixer_play(app->mixer, path, options, NULL);
    if (is_music || (options && options->loop)) {
        dio_app_end_with_state(app, voice, path);
        dio_watch_loop(&app->reload.watched, path);
    }
    return voice;
}

DioVoice dio_app_play(DioApp *app, const char *path, const DioPlayOptions *options) {
    return dio_app_try_playing(app, path, options, NULL);
}

DioVoice dio_app_play_at(DioApp *app, const char *path, DioVec3 position) {
    DioPlayOptions options = dio_play_options_at(position);
    return dio_app_play(app, path, &options);
}

DioVoice dio_app_play_music(DioApp *app, const char *path) {
    DioPlayOptions options = dio_play_options_music();
    return dio_app_play(app, path, &options);
}
