// Loading a level of any format, and what can be asked of it afterwards.
#include "asset/texture.h"
#include "base/file.h"
#include "level/folder.h"
#include "level/json.h"
#include "level/tiled/map.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What a level leaves unsaid follows from what it holds.
static void fill_in_defaults(Loader *loader) {
    DioLevel *level = loader->level;
    dio_place_player(loader);
    if (!loader->ambient_given && dio_object_count(level->world, DIO_KIND_LIGHT) > 0) {
        DioWorldSettings settings = dio_world_settings(level->world);
        settings.ambient = DIO_RGB(48, 48, 48);
        dio_world_set_settings(level->world, &settings);
    }
    if (!level->viewpoint.view_given && !loader->player && dio_world_columns(level->world) == 0)
        level->viewpoint.view = DIO_VIEW_ROOM;
}

static void read_level(Loader *loader, const char *written_path) {
    const char *path = dio_find_path(loader, "", written_path);
    PathKind kind = dio_path_kind(path);
    DioError error;
    if (kind == PATH_FOLDER) {
        dio_read_folder(loader, path);
    } else if (kind == PATH_FILE && dio_is_tiled_map(path)) {
        dio_read_tiled_map(loader, path);
    } else {
        dio_set_error(&error, DIO_ERROR_FILE, "%s: %s", path,
                      kind == PATH_MISSING ? "no such level"
                                           : "a level is a folder, or a Tiled map (.tmx or .tmj)");
        dio_report_error(loader, &error);
    }
}

static bool start(Loader *loader) {
    loader->level = calloc(1, sizeof *loader->level);
    if (!loader->level) {
        dio_allocated(loader, false);
        return false;
    }
    loader->level->viewpoint = (Viewpoint){
        .fov = NAN, .room_angle = NAN, .room_zoom = NAN, .room_squash = NAN, .room_center.x = NAN};
    return true;
}

// NULL if there was any problem.
static DioLevel *finish(Loader *loader) {
    dio_forget_listings(loader);
    dio_forget_pictures(loader);
    dio_forget_trees(loader);
    free(loader->props.slots);
    free(loader->classes.slots);
    if (loader->problems == 0)
        return loader->level;
    dio_level_destroy(loader->level);
    return NULL;
}

DioLevel *dio_load_level(Loader *loader, const char *path) {
    if (!start(loader))
        return NULL;
    loader->unsurveyed = path;
    read_level(loader, path);
    dio_loader_enter(loader, path);
    if (loader->level->world)
        fill_in_defaults(loader);
    return finish(loader);
}

// A sheet's files are found, checked and limited as a level's are.
DioSheet *dio_sheet_load(const char *path, DioError *error) {
    Loader loader = {.error = error};
    if (!start(&loader))
        return NULL;
    Picture *picture = dio_find_picture(&loader, dio_find_path(&loader, "", path), NULL);
    DioSheet *sheet = dio_picture_sheet(&loader, picture);
    const DioLevel *level = loader.level;
    if (sheet && level->files.count > 1) {
        sheet->image_path = dio_copy_text(level->files.items[1]);
        dio_allocated(&loader, sheet->image_path);
    }
    sheet = loader.problems ? NULL : dio_sheet_retain(sheet);
    dio_level_destroy(finish(&loader));
    return sheet;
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

void dio_level_destroy(DioLevel *level) {
    if (!level)
        return;
    dio_world_destroy(level->world);
    for (int i = 0; i < level->sheets.count; i++)
        dio_sheet_release(level->sheets.items[i]);
    for (int i = 0; i < level->memory.count; i++)
        free(level->memory.items[i]);
    free(level->spawns.items);
    free(level->tiles.slots);
    free(level->pictures.slots);
    free(level->files.items);
    free(level->sheets.items);
    free(level->memory.items);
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
    *count = level->files.count;
    return level->files.items;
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
