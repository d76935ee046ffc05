// Pointers to what the app holds, in a game's own data.
#include "app/snapshot.h"

#include <stdlib.h>

static const Resource *resource_of(const DioApp *app, ResourceKind kind, const void *thing) {
    for (const StateLayer *layer = app->layers; layer <= &app->layers[app->top]; layer++)
        for (int i = 0; i < layer->resources.count; i++)
            if (layer->resources.items[i].thing == thing && layer->resources.items[i].kind == kind)
                return &layer->resources.items[i];
    return NULL;
}

static bool leaves_folder(const char *path) {
    for (const char *dots = path; (dots = strstr(dots, "..")); dots++)
        if ((dots == path || strchr("/\\", dots[-1])) && strchr("/\\", dots[2]))
            return true;
    return strchr("/\\", *path) || strchr(path, ':');
}

bool dio_archive_may_load(DioArchive *archive, const char *path) {
    const DioApp *app = archive->game->app;
    if (!archive_ok(archive) || !leaves_folder(path))
        return archive_ok(archive);
    for (const StateLayer *layer = app->layers; layer <= &app->layers[app->top]; layer++)
        for (int i = 0; i < layer->resources.count; i++)
            if (layer->resources.items[i].name && strcmp(layer->resources.items[i].name, path) == 0)
                return true;
    return archive_fail(archive, "it needs '%s', which is outside the game's data folder", path);
}

// ---- Art

static const char *path_of(DioArchive *archive, Art art) {
    const DioApp *app = archive->game->app;
    const Resource *resource = art.sheet ? resource_of(app, RESOURCE_SHEET, art.sheet)
                                         : resource_of(app, RESOURCE_TEXTURE, art.texture);
    return resource ? resource->name : NULL;
}

static Art load_art(DioArchive *archive, const char *path, bool is_sheet) {
    DioApp *app = archive->game->app;
    if (!dio_archive_may_load(archive, path))
        return (Art){0};
    return is_sheet ? (Art){.sheet = dio_app_sheet(app, path, &archive->error)}
                    : (Art){.texture = dio_app_texture(app, path, &archive->error)};
}

static const DioWorld *level_world(DioArchive *archive, int index) {
    const GameContext *context = archive->game;
    return index < context->levels.count ? dio_level_world(context->levels.items[index]) : NULL;
}

void dio_game_context_open(DioArchive *archive, GameContext *context, DioApp *app) {
    *context = (GameContext){.app = app,
                             .top = app->top,
                             .art = {NULL, &app->copied_art, path_of, load_art, level_world},
                             .scenes.own_holds = 2}; // the app's, and a script's
    archive->game = context;
    archive->art = &context->art;
    archive->scenes = &context->scenes;
}

void dio_game_context_close(DioArchive *archive) {
    GameContext *context = archive->game;
    dio_archive_free_scenes(archive);
    Saving *saving = &context->app->saving;
    for (int i = 0; i < saving->dropped.count; i++) {
        saving->dropped.items[i].destroy(saving->dropped.items[i].thing);
        free(saving->dropped.items[i].name);
    }
    free(saving->dropped.items);
    memset(&saving->dropped, 0, sizeof saving->dropped);
    free(context->levels.items);
    free(context->loops.items);
}

// ---- Pointers

DioApp *dio_archive_game(DioArchive *archive, const void *value) {
    if (archive && value && !archive->game && !archive->absent)
        archive_fail(archive, "only the snapshot of a whole game can hold this");
    return archive && value && archive->game ? archive->game->app : NULL;
}

void dio_archive_app(DioArchive *archive, void *value) {
    DioApp *app = dio_archive_game(archive, value), **pointer = value;
    if (app && !archive->absent)
        *pointer = dio_archive_index(archive, *pointer != NULL, 1) ? app : NULL;
}

// From 1, or 0 if it is not among them.
static int scene_number(const DioArchive *archive, const DioScene *scene) {
    for (int i = 0; i < archive->scenes->stages.count; i++)
        if (archive->scenes->stages.items[i].scene == scene)
            return i + 1;
    return 0;
}

static int level_number(const DioArchive *archive, const DioLevel *level) {
    for (int i = 0; i < archive->game->levels.count; i++)
        if (archive->game->levels.items[i] == level)
            return i + 1;
    return 0;
}

// With nothing to read, the number is what it is now.
static int archive_number(DioArchive *archive, int number, int most) {
    return archive->absent ? number : dio_archive_index(archive, number, most);
}

static bool has_ended(const DioApp *app, const DioScene *scene) {
    for (const StateLayer *layer = app->layers; layer <= &app->layers[app->top]; layer++)
        if (layer->freed_scene == scene)
            return true;
    return resource_of(app, RESOURCE_SCENE, scene);
}

void dio_archive_scene(DioArchive *archive, void *value) {
    const DioApp *app = dio_archive_game(archive, value);
    DioScene **scene = value;
    if (!app)
        return;
    int number = scene_number(archive, *scene);
    if (!archive->reading && *scene && !number && !has_ended(app, *scene))
        archive_fail(archive, "it is not a scene that the app owns: see dio_app_scene_in");
    number = archive_number(archive, number, archive->scenes->stages.count);
    if (archive->reading)
        *scene = number ? archive->scenes->stages.items[number - 1].scene : NULL;
}

void dio_archive_level(DioArchive *archive, void *value) {
    DioLevel **level = value;
    if (!dio_archive_game(archive, value))
        return;
    int number = level_number(archive, *level);
    if (!archive->reading && *level && !number)
        archive_fail(archive, "it is not a level that the app owns: see dio_app_level");
    number = archive_number(archive, number, archive->game->levels.count);
    if (archive->reading)
        *level = number ? archive->game->levels.items[number - 1] : NULL;
}

// The worlds of the scenes and then of the levels, from 1.
static DioWorld *numbered_world(const DioArchive *archive, int number) {
    int scenes = archive->scenes->stages.count;
    return number <= scenes ? archive->scenes->stages.items[number - 1].scene->world
                            : dio_level_world(archive->game->levels.items[number - 1 - scenes]);
}

static bool was_dropped(const Saving *saving, const DioWorld *world) {
    for (int i = 0; i < saving->dropped.count; i++) {
        const Resource *resource = &saving->dropped.items[i];
        if (world == (resource->kind == RESOURCE_SCENE ? dio_scene_world(resource->thing)
                                                       : dio_level_world(resource->thing)))
            return true;
    }
    return false;
}

static void destroy_world(void *world) {
    dio_world_destroy(world);
}

// One that is the game's own goes into the world that its load has made, or else into a new one.
void dio_archive_world(DioArchive *archive, void *value) {
    DioApp *app = dio_archive_game(archive, value);
    DioWorld **world = value;
    if (!app)
        return;
    int own = 1 + archive->scenes->stages.count + archive->game->levels.count;
    if (archive->reading && was_dropped(&app->saving, *world))
        *world = NULL;
    int now = *world ? 1 : 0;
    while (now && now < own && numbered_world(archive, now) != *world)
        now++;
    int number = archive_number(archive, now, own);
    if (number < own) {
        *world = number ? numbered_world(archive, number) : NULL;
        return;
    }
    if (archive->absent)
        return;
    if (now < own)
        *world = dio_app_own(app, dio_world_create(0, 0, &archive->error), destroy_world,
                             &archive->error);
    if (*world)
        dio_archive_whole_world(archive, *world);
}

typedef enum FontSource { FONT_NONE, FONT_DEFAULT, FONT_NAMED, FONT_FILE, FONT_OWN } FontSource;

static FontSource font_source(const DioApp *app, const DioFont *font, const char **name) {
    const Resource *resource = resource_of(app, RESOURCE_FONT, font);
    *name = resource ? resource->name : "";
    for (int i = 0; i < app->languages.fonts.count && font != app->font; i++)
        if (app->languages.fonts.items[i].font == font) {
            *name = app->languages.fonts.items[i].name;
            return FONT_NAMED;
        }
    return !font ? FONT_NONE : font == app->font ? FONT_DEFAULT : resource ? FONT_FILE : FONT_OWN;
}

// A font that the game has made itself is only drawn with, so the one that its load makes will do.
void dio_archive_font(DioArchive *archive, void *value) {
    DioApp *app = dio_archive_game(archive, value);
    DioFont **font = value;
    if (!app || archive->absent)
        return;
    const char *name;
    FontSource source =
        (FontSource)dio_archive_index(archive, (int)font_source(app, *font, &name), FONT_OWN);
    name = dio_archive_text(archive, name);
    if (!archive->reading || !archive_ok(archive) || (source == FONT_OWN && *font))
        return;
    if (source == FONT_FILE)
        *font =
            dio_archive_may_load(archive, name) ? dio_app_font(app, name, &archive->error) : NULL;
    else
        *font = source == FONT_NAMED ? dio_app_named_font(app, name) : source ? app->font : NULL;
}

void dio_archive_voice(DioArchive *archive, void *value) {
    DioVoice *voice = value;
    if (!dio_archive_game(archive, value) || archive->absent)
        return;
    const GameContext *context = archive->game;
    int number = context->loops.count;
    while (number > 0 && context->loops.items[number - 1] != *voice)
        number--;
    number = dio_archive_index(archive, number, context->loops.count);
    if (archive->reading)
        *voice = number ? context->loops.items[number - 1] : 0;
}

void *dio_archive_owned(DioArchive *archive, void *thing, void (*destroy)(void *thing)) {
    const DioApp *app = archive->game->app;
    ARRAY(void *) things = {0};
    int number = 0;
    for (const StateLayer *layer = app->layers; layer <= &app->layers[app->top]; layer++)
        for (int i = 0; i < layer->resources.count; i++) {
            const Resource *resource = &layer->resources.items[i];
            if (resource->destroy == destroy &&
                dio_archive_allocated(archive, array_push(&things, resource->thing)) &&
                resource->thing == thing)
                number = things.count;
        }
    if (!archive->reading && !number)
        archive_fail(archive, "it has been freed");
    number = archive->absent ? number : dio_archive_index(archive, number, INT32_MAX);
    thing = number > 0 && number <= things.count ? things.items[number - 1] : NULL;
    free(things.items);
    return thing;
}

const char *dio_archive_path(DioArchive *archive, const char *full) {
    const DioApp *app = archive->game->app;
    const char *name = "";
    for (const StateLayer *layer = app->layers; full && layer <= &app->layers[app->top]; layer++)
        for (int i = 0; i < layer->resources.count; i++) {
            const Resource *resource = &layer->resources.items[i];
            if (resource->kind == RESOURCE_PATH && strcmp(resource->thing, full) == 0)
                name = resource->name;
        }
    name = dio_archive_text(archive, name);
    return !archive->reading || dio_archive_may_load(archive, name) ? name : NULL;
}
