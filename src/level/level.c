// Loading a level of any format, and what can be asked of it afterwards.
#include "level/level.h"

#include "level/baseline.h"
#include "level/folder/folder.h"
#include "level/formats.h"
#include "level/text.h"
#include "level/tiled/map.h"
#include "world/world.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNSAID_VIEWPOINT \
    { .fov = NAN, .room_angle = NAN, .room_zoom = NAN, .room_squash = NAN, .room_center.x = NAN }

// What a level leaves unsaid follows from what it holds.
static void fill_in_defaults(LevelBuilder *builder) {
    DioLevel *level = builder->level;
    dio_place_player(builder);
    dio_warn_of_misspelt_keys(builder);
    if (!builder->ambient_given && dio_object_count(level->world, DIO_KIND_LIGHT) > 0) {
        DioWorldSettings settings = dio_world_settings(level->world);
        settings.ambient = DIO_RGB(48, 48, 48);
        dio_world_set_settings(level->world, &settings);
    }
    if (!level->viewpoint.view_given && !builder->player && dio_world_columns(level->world) == 0)
        level->viewpoint.view = DIO_VIEW_ROOM;
}

static void read_level(LevelBuilder *builder, const char *written_path) {
    Loader *loader = builder->loader;
    const char *path = dio_find_path(loader, "", written_path ? written_path : "");
    PathKind kind = dio_path_kind(path);
    DioError error;
    if (kind == PATH_FOLDER) {
        dio_read_folder(builder, path);
    } else if (kind == PATH_FILE && dio_is_tiled_map(path)) {
        dio_read_tiled_map(builder, path);
    } else {
        if (!*path)
            dio_set_error(&error, DIO_ERROR_FILE, "no level is named: give its path");
        else
            dio_set_error(&error, DIO_ERROR_FILE, "%s: %s", path,
                          kind == PATH_MISSING ? "no such level" : dio_why_not_a_level(path));
        dio_note_wanted(loader, path);
        dio_report_error(loader, &error);
    }
}

// As much as could be read, or NULL without memory.
static DioLevel *build_level(Loader *loader, const char *path) {
    DioLevel *level = calloc(1, sizeof *level);
    if (!level) {
        dio_allocated(loader, false);
        return NULL;
    }
    level->viewpoint = (Viewpoint)UNSAID_VIEWPOINT;
    LevelBuilder builder = {.loader = loader, .level = level, .storey_height = 1};
    loader->pictures.unsurveyed = path;
    read_level(&builder, path);
    dio_loader_enter(loader, path);
    if (level->world)
        fill_in_defaults(&builder);
    free(builder.props.slots);
    free(builder.ramp_pieces.slots);
    free(builder.sounds.slots);
    dio_texture_release(builder.grass);
    dio_texture_release(builder.marker);
    dio_loader_close(loader);
    level->kept = loader->kept;
    return level;
}

DioLevel *dio_load_level(Loader *loader, const char *path) {
    DioLevel *level = build_level(loader, path);
    if (loader->problems > 0 || !dio_level_set_baseline(level, loader->error)) {
        dio_level_destroy(level);
        return NULL;
    }
    dio_world_make_template(level->world);
    return level;
}

DioLevel *dio_level_load(const char *path, DioError *error) {
    return dio_load_level(&(Loader){.error = error}, path);
}

static void ignore_problem(const char *message, void *user) {
    (void)message;
    (void)user;
}

void dio_check_level(Loader *loader, const char *path, DioProblemFn *warn) {
    DioLevel *level = build_level(loader, path);
    for (int i = 0; level && warn && i < level->kept.warnings.count; i++)
        warn(level->kept.warnings.items[i], loader->user);
    dio_level_destroy(level);
}

int dio_level_check(const char *path, DioProblemFn *report, void *user) {
    Loader loader = {.report = report ? report : ignore_problem, .user = user};
    dio_check_level(&loader, path, NULL);
    return loader.problems;
}

void dio_level_inputs(const DioLevel *level, NameFn *visit, void *user) {
    for (int i = 0; level && i < level->kept.files.count; i++)
        visit(level->kept.files.items[i], user);
    for (int i = 0; level && i < level->kept.wanted.count; i++)
        visit(level->kept.wanted.items[i], user);
}

void dio_level_destroy(DioLevel *level) {
    if (!level)
        return;
    dio_world_destroy(level->world);
    dio_kept_free(&level->kept);
    free(level->spawns.items);
    free(level->tiles.slots);
    free(level->pictures.slots);
    free(level->tile_properties.slots);
    free(level);
}

// ---- What can be asked of a level. NULL answers as a level with nothing in it.

const DioLevel *dio_level_or_empty(const DioLevel *level) {
    static const DioLevel empty = {.player = {.type = "player", .name = ""},
                                   .viewpoint = UNSAID_VIEWPOINT};
    return level ? level : &empty;
}

static void give_count(int *count, int value) {
    if (count)
        *count = value;
}

DioWorld *dio_level_world(const DioLevel *level) {
    return dio_level_or_empty(level)->world;
}

const DioSpawn *dio_level_spawns(const DioLevel *level, int *count) {
    level = dio_level_or_empty(level);
    give_count(count, level->spawns.count);
    return level->spawns.items;
}

const char *const *dio_level_files(const DioLevel *level, int *count) {
    level = dio_level_or_empty(level);
    give_count(count, level->kept.files.count);
    return level->kept.files.items;
}

const char *const *dio_level_warnings(const DioLevel *level, int *count) {
    level = dio_level_or_empty(level);
    give_count(count, level->kept.warnings.count);
    return level->kept.warnings.items;
}

const char *dio_find_property(PropertyList list, const char *key) {
    for (int i = 0; key && i < list.count; i++)
        if (strcmp(list.items[i].key, key) == 0)
            return list.items[i].value;
    return NULL;
}

const char *dio_spawn_property(const DioSpawn *spawn, const char *key) {
    return spawn ? dio_find_property((PropertyList){spawn->properties, spawn->property_count}, key)
                 : NULL;
}

float dio_spawn_number(const DioSpawn *spawn, const char *key, float fallback) {
    float number = 0;
    const char *text = dio_spawn_property(spawn, key);
    const char *end = text ? dio_scan_number(text + dio_leading_space(text), &number) : NULL;
    return end && !end[dio_leading_space(end)] && isfinite(number) ? number : fallback;
}

const char *dio_level_property(const DioLevel *level, const char *key) {
    return dio_find_property(dio_level_or_empty(level)->properties, key);
}

const char *dio_level_tile_property(const DioLevel *level, DioId tile, const char *key) {
    const PropertyList *list =
        dio_names_get(&dio_level_or_empty(level)->tile_properties, dio_digits(tile).text);
    return list ? dio_find_property(*list, key) : NULL;
}

const DioSpawn *dio_level_player(const DioLevel *level) {
    return &dio_level_or_empty(level)->player;
}

DioView dio_level_view(const DioLevel *level) {
    return dio_level_or_empty(level)->viewpoint.view;
}

DioId dio_level_tile(const DioLevel *level, const char *code) {
    const DioId *id = code ? dio_names_get(&dio_level_or_empty(level)->tiles, code) : NULL;
    return id ? *id : 0;
}

DioSheet *dio_level_sheet(const DioLevel *level, int number) {
    DioSheet *const *sheet =
        dio_names_get(&dio_level_or_empty(level)->pictures, dio_digits(number).text);
    return sheet ? *sheet : NULL;
}
