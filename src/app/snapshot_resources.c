// A state's levels, scenes and loops in a snapshot. Its load has mostly made the same ones again.
#include "app/snapshot.h"
#include "audio/mixer.h"
#include "audio/voice_state.h"

#include <stdlib.h>

typedef enum SavedKind { SAVED_LEVEL, SAVED_PRIVATE_LEVEL, SAVED_SCENE } SavedKind;

typedef struct SavedResource {
    SavedKind kind;
    const char *path; // of a level
    int level;        // that a scene is in, by its place among all in the snapshot, from 1; or 0
    int from_load;    // as in Resource, for a scene in no level: that is all there is to know it by
    bool frozen;
} SavedResource;

typedef ARRAY(SavedResource) SavedResources;

static const DioField resource_fields[] = {DIO_FIELD_IN(SavedResource, kind, 0, SAVED_SCENE),
                                           STRING_FIELD(SavedResource, path),
                                           DIO_FIELDS(SavedResource, level, from_load, frozen),
                                           {0}};

static void archive_saved(DioArchive *archive, SavedResources *list) {
    enum { MOST = 1024 };
    archive_list(archive, resource_fields, list);
    if (list->count > MOST)
        archive_fail(archive, "a state has more than %d levels and scenes", MOST);
}

static bool is_saved(const Resource *resource) {
    return resource->kind == RESOURCE_LEVEL || resource->kind == RESOURCE_PRIVATE_LEVEL ||
           (resource->kind == RESOURCE_SCENE && scene_is_live(resource->thing, NULL));
}

static StateLayer *current_layer(const DioArchive *archive) {
    return &archive->game->app->layers[archive->game->app->current];
}

static bool is_in(const DioScene *scene, const DioLevel *level) {
    return world_baseline(scene->world) == world_baseline(dio_level_world(level));
}

static SavedResource describe(const DioArchive *archive, const Resource *resource) {
    if (resource->kind != RESOURCE_SCENE)
        return (SavedResource){.kind = resource->kind == RESOURCE_LEVEL ? SAVED_LEVEL
                                                                        : SAVED_PRIVATE_LEVEL,
                               .path = resource->name};
    SavedResource saved = {SAVED_SCENE, NULL, archive->game->levels.count, 0, resource->frozen};
    while (saved.level > 0 && !is_in(resource->thing, archive->game->levels.items[saved.level - 1]))
        saved.level--;
    saved.from_load = saved.level ? 0 : resource->from_load;
    return saved;
}

// Any other scene's world is saved as changes to a baseline that no restore could find.
static bool can_be_made_again(const Resource *scene, const SavedResource *saved) {
    return saved->level || saved->from_load || !world_baseline(dio_scene_world(scene->thing));
}

static void note_level(DioArchive *archive, const Resource *resource) {
    if (resource->kind != RESOURCE_SCENE)
        dio_archive_allocated(archive, array_push(&archive->game->levels, resource->thing));
}

// Levels come before scenes, which refer to them.
static void write_resources(DioArchive *archive) {
    const StateLayer *layer = current_layer(archive);
    SavedResources list = {0};
    for (int scenes = 0; scenes < 2; scenes++)
        for (int i = 0; i < layer->resources.count; i++) {
            const Resource *resource = &layer->resources.items[i];
            if (!is_saved(resource) || (resource->kind == RESOURCE_SCENE) != scenes)
                continue;
            SavedResource saved = describe(archive, resource);
            if (scenes && !can_be_made_again(resource, &saved))
                archive_fail(archive,
                             "a scene that was made after its state's load has a baseline, which "
                             "only a level from dio_app_level can have then");
            note_level(archive, resource);
            dio_archive_allocated(archive, array_push(&list, saved));
        }
    archive_saved(archive, &list);
    free(list.items);
}

// ---- Reading. `wanted` is the resource's place in the snapshot's list plus one, or 0.

static Resource *claim(DioArchive *archive, const SavedResource *saved, int wanted) {
    StateLayer *layer = current_layer(archive);
    for (int i = 0; i < layer->resources.count; i++) {
        Resource *resource = &layer->resources.items[i];
        if (resource->wanted || !is_saved(resource))
            continue;
        SavedResource own = describe(archive, resource);
        if (own.kind == saved->kind &&
            (own.path ? strcmp(own.path, saved->path) == 0
                      : own.level == saved->level && own.from_load == saved->from_load &&
                            can_be_made_again(resource, &own))) {
            resource->wanted = wanted;
            return resource;
        }
    }
    return NULL;
}

static void read_level(DioArchive *archive, const SavedResource *saved, int wanted) {
    DioApp *app = archive->game->app;
    if (!dio_archive_expect(archive, saved->path))
        return;
    const Resource *resource = claim(archive, saved, wanted);
    if (!resource && dio_archive_may_load(archive, saved->path) &&
        dio_app_add_level(app, saved->path, saved->kind == SAVED_PRIVATE_LEVEL, &archive->error))
        resource = claim(archive, saved, wanted);
    if (resource)
        note_level(archive, resource);
}

// A scene's callbacks may free resources, so the search starts afresh after each.
static void drop_unwanted(DioArchive *archive) {
    StateLayer *layer = current_layer(archive);
    for (int i = layer->resources.count - 1; i >= 0 && archive_ok(archive); i--) {
        const Resource *resource = &layer->resources.items[i];
        if (resource->wanted || !is_saved(resource))
            continue;
        dio_archive_allocated(archive, dio_resource_drop(archive->game->app, layer, i));
        i = layer->resources.count;
    }
}

static const DioScene *first_scene(const StateLayer *layer) {
    for (int i = 0; i < layer->resources.count; i++)
        if (layer->resources.items[i].kind == RESOURCE_SCENE &&
            is_saved(&layer->resources.items[i]))
            return layer->resources.items[i].thing;
    return NULL;
}

static void make_scene(DioArchive *archive, const SavedResource *saved, const DioScene *model) {
    const GameContext *context = archive->game;
    archive->game->lacks_scene |= saved->from_load != 0;
    DioWorld *empty = saved->level ? NULL : dio_world_create(0, 0, &archive->error);
    DioWorld *world =
        saved->level ? dio_level_world(context->levels.items[saved->level - 1]) : empty;
    DioScene *scene = world ? dio_app_scene_in(context->app, world, &archive->error) : NULL;
    dio_world_destroy(empty);
    const StateLayer *layer = current_layer(archive);
    if (scene)
        layer->resources.items[layer->resources.count - 1].from_load = saved->from_load;
    if (scene && model && !context->app->game.equip)
        dio_scene_equip_like(scene, model, &archive->error);
}

// Scenes are stepped and hashed in their order.
static Resource *put_last(StateLayer *layer, Resource *resource) {
    Resource moved = *resource;
    array_remove(&layer->resources, (int)(resource - layer->resources.items));
    layer->resources.items[layer->resources.count] = moved;
    return &layer->resources.items[layer->resources.count++];
}

static void settle_scenes(DioArchive *archive, const SavedResources *list, const DioScene *model) {
    DioApp *app = archive->game->app;
    StateLayer *layer = current_layer(archive);
    for (int i = 0, previous = -1; i < list->count && archive_ok(archive); i++) {
        if (list->items[i].kind != SAVED_SCENE)
            continue;
        Resource *resource = NULL;
        for (int j = 0; j < layer->resources.count; j++)
            if (layer->resources.items[j].wanted == i + 1)
                resource = &layer->resources.items[j];
        if (!resource) {
            make_scene(archive, &list->items[i], model);
            resource = claim(archive, &list->items[i], i + 1);
        }
        if (!dio_archive_expect(archive, resource))
            return;
        if (resource - layer->resources.items < previous)
            resource = put_last(layer, resource);
        previous = (int)(resource - layer->resources.items);
        resource->frozen = list->items[i].frozen;
        DioError cause = {DIO_ERROR_DATA, "the game could not equip a scene"};
        if (app->game.equip && !app->game.equip(app, resource->thing, &cause))
            archive_fail(archive, "%s", cause.message);
    }
}

static void read_resources(DioArchive *archive) {
    StateLayer *layer = current_layer(archive);
    SavedResources list = {0};
    archive_saved(archive, &list);
    for (int i = 0; i < layer->resources.count; i++)
        layer->resources.items[i].wanted = 0;
    for (int i = 0; i < list.count && archive_ok(archive); i++) {
        const SavedResource *saved = &list.items[i];
        if (saved->kind != SAVED_SCENE)
            read_level(archive, saved, i + 1);
        else if (dio_archive_expect(archive, saved->level >= 0 &&
                                                 saved->level <= archive->game->levels.count))
            claim(archive, saved, i + 1);
    }
    const DioScene *model = first_scene(layer);
    drop_unwanted(archive);
    settle_scenes(archive, &list, model);
    free(list.items);
}

void dio_archive_resources(DioArchive *archive) {
    if (archive->reading)
        read_resources(archive);
    else
        write_resources(archive);
}

// ---- Music and loops. They are not in the run, so one that has to start again does so from its
// beginning.

static const DioField loop_fields[] = {DIO_FIELDS(DioPlayOptions, volume, pitch, pan, placed,
                                                  position, full_distance, silent_distance),
                                       DIO_FIELD_IN(DioPlayOptions, group, 0, DIO_MAX_GROUPS - 1),
                                       {0}};

static bool has_loop(const GameContext *context, DioVoice voice) {
    for (int i = 0; i < context->loops.count; i++)
        if (context->loops.items[i] == voice)
            return true;
    return false;
}

static DioVoice take_up_loop(DioArchive *archive, const char *path, const DioPlayOptions *wanted) {
    DioApp *app = archive->game->app;
    const StateLayer *layer = current_layer(archive);
    for (int i = 0; i < layer->voices.count; i++) {
        DioVoice voice = layer->voices.items[i].voice;
        DioPlayOptions now;
        if (strcmp(layer->voices.items[i].path, path) != 0 || has_loop(archive->game, voice) ||
            !dio_voice_loops(app->mixer, voice, &now) || now.placed != wanted->placed)
            continue;
        if (now.volume != wanted->volume)
            dio_voice_fade(app->mixer, voice, wanted->volume, 0);
        dio_voice_set_pitch(app->mixer, voice, wanted->pitch);
        if (now.placed)
            dio_voice_move(app->mixer, voice, wanted->position);
        else
            dio_voice_set_pan(app->mixer, voice, wanted->pan);
        return voice;
    }
    if (dio_mixer_find(app->mixer, path)) { // the game may have made it, and not from a file
        DioVoice voice = dio_mixer_play(app->mixer, path, wanted, NULL);
        dio_app_end_with_state(app, voice, path);
        return voice;
    }
    // A save is worth more than its music, so one that has gone is no reason to refuse it.
    return dio_archive_may_load(archive, path)
               ? dio_app_try_playing(app, path, wanted, &(DioError){0})
               : 0;
}

void dio_archive_loops(DioArchive *archive) {
    GameContext *context = archive->game;
    const StateLayer *layer = current_layer(archive);
    DioPlayOptions options = dio_play_options_music();
    for (int i = 0; !archive->reading && i < layer->voices.count; i++) {
        const StateVoice *loop = &layer->voices.items[i];
        if (!dio_voice_loops(context->app->mixer, loop->voice, &options))
            continue;
        dio_archive_text(archive, loop->path);
        dio_archive_record(archive, loop_fields, &options, NULL);
        dio_archive_allocated(archive, array_push(&context->loops, loop->voice));
    }
    for (const char *path; *(path = dio_archive_text(archive, ""));) {
        dio_archive_record(archive, loop_fields, &options, NULL);
        dio_archive_expect(archive, context->loops.count < DIO_MAX_VOICES);
        DioVoice voice = take_up_loop(archive, path, &options);
        dio_archive_allocated(archive, array_push(&context->loops, voice));
    }
    for (int i = 0; archive->reading && archive_ok(archive) && i < layer->voices.count; i++)
        if (!has_loop(context, layer->voices.items[i].voice) &&
            dio_voice_loops(context->app->mixer, layer->voices.items[i].voice, &options))
            dio_voice_stop(context->app->mixer, layer->voices.items[i].voice, 0.1f);
}
