// Loading a level of any format, and what can be asked of it afterwards.
#include "level/level.h"

#include "level/folder/folder.h"
#include "level/tiled/map.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What a level leaves unsaid follows from what it holds.
static void fill_in_defaults(LevelBuilder *builder) {
    DioLevel *level = builder->level;
    dio_place_player(builder);
    if (!builder->ambient_given && dio_object_count(level->world, DIO_KIND_LIGHT) > 0) {
        DioWorldSettings settings = dio_world_settings(level->world);
        settings.ambient = DIO_RGB(48, 48, 48);
        dio_world_set_settings(level->world, &settings);
    }
    if (!level->viewpoint.view_given && !builder->player && dio_world_columns(level->world) == 0)
        level->viewpoint.view = DIO_VIEW_ROOM;
}

static void read_level(LevelBuilder *builder, const char *written_path) {
    const char *path = dio_find_path(builder->loader, "", written_path);
    PathKind kind = dio_path_kind(path);
    DioError error;
    if (kind == PATH_FOLDER) {
        dio_read_folder(builder, path);
    } else if (kind == PATH_FILE && dio_is_tiled_map(path)) {
        dio_read_tiled_map(builder, path);
    } else {
        dio_set_error(&error, DIO_ERROR_FILE, "%s: %s", path,
                      kind == PATH_MISSING ? "no such level"
                                           : "a level is a folder, or a Tiled map (.tmx or .tmj)");
        dio_report_error(builder->loader, &error);
    }
}

// As much as could be read, or NULL without memory.
static DioLevel *build_level(Loader *loader, const char *path) {
    DioLevel *level = calloc(1, sizeof *level);
    if (!level) {
        dio_allocated(loader, false);
        return NULL;
    }
    level->viewpoint = (Viewpoint){
        .fov = NAN, .room_angle = NAN, .room_zoom = NAN, .room_squash = NAN, .room_center.x = NAN};
    LevelBuilder builder = {.loader = loader, .level = level};
    loader->pictures.unsurveyed = path;
    read_level(&builder, path);
    dio_loader_enter(loader, path);
    if (level->world)
        fill_in_defaults(&builder);
    free(builder.props.slots);
    dio_texture_release(builder.grass);
    dio_texture_release(builder.marker);
    dio_loader_close(loader);
    level->kept = loader->kept;
    return level;
}

DioLevel *dio_load_level(Loader *loader, const char *path) {
    DioLevel *level = build_level(loader, path);
    if (loader->problems == 0)
        return level;
    dio_level_destroy(level);
    return NULL;
}

DioLevel *dio_level_load(const char *path, DioError *error) {
    return dio_load_level(&(Loader){.error = error}, path);
}

static void ignore_problem(const char *message, void *user) {
    (void)message;
    (void)user;
}

int dio_level_check(const char *path, DioProblemFn *report, void *user) {
    Loader loader = {.report = report ? report : ignore_problem, .user = user};
    dio_level_destroy(dio_load_level(&loader, path));
    return loader.problems;
}

void dio_level_inputs(const DioLevel *level, NameFn *visit, void *user) {
    for (int i = 0; level && i < level->kept.files.count; i++)
        visit(level->kept.files.items[i], user);
    for (int i = 0; level && i < level->kept.wanted.count; i++)
        visit(level->kept.wanted.items[i], user);
}

void dio_level_inputs_at(const char *path, NameFn *visit, void *user) {
    DioLevel *level = build_level(&(Loader){.report = ignore_problem}, path);
    dio_level_inputs(level, visit, user);
    dio_level_destroy(level);
}

void dio_level_destroy(DioLevel *level) {
    if (!level)
        return;
    dio_world_destroy(level->world);
    dio_kept_free(&level->kept);
    free(level->spawns.items);
    free(level->tiles.slots);
    free(level->pictures.slots);
    free(level);
}

DioWorld *dio_level_world(const DioLevel *level) {
    return level->world;
}

const DioSpawn *dio_level_spawns(const DioLevel *level, int *count) {
    *count = level->spawns.count;
    return level->spawns.items;
}

const char *const *dio_level_files(const DioLevel *level, int *count) {
    *count = level->kept.files.count;
    return level->kept.files.items;
}

const char *const *dio_level_warnings(const DioLevel *level, int *count) {
    *count = level ? level->kept.warnings.count : 0;
    return level ? level->kept.warnings.items : NULL;
}

const char *dio_spawn_property(const DioSpawn *spawn, const char *key) {
    for (int i = 0; i < spawn->property_count; i++)
        if (strcmp(spawn->properties[i].key, key) == 0)
            return spawn->properties[i].value;
    return NULL;
}

float dio_spawn_number(const DioSpawn *spawn, const char *key, float fallback) {
    float number = 0;
    const char *text = dio_spawn_property(spawn, key);
    const char *end = text ? dio_scan_number(text, &number) : NULL;
    return end && !*end && isfinite(number) ? number : fallback;
}

const DioSpawn *dio_level_player(const DioLevel *level) {
    return &level->player;
}

DioView dio_level_view(const DioLevel *level) {
    return level->viewpoint.view;
}

DioId dio_level_tile(const DioLevel *level, const char *code) {
    const DioId *id = dio_names_get(&level->tiles, code);
    return id ? *id : 0;
}

DioSheet *dio_level_sheet(const DioLevel *level, int number) {
    DioSheet *const *sheet = dio_names_get(&level->pictures, dio_digits(number).text);
    return sheet ? *sheet : NULL;
}
