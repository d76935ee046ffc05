// Telling what a path is, and walking a game's data folder.
#include "kit/check/check.h"

#include "kit/translate/translate.h"
#include "level/folder/folder.h"
#include "level/tiled/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static PathKind kind_within(const char *folder, const char *name) {
    FilePath path;
    dio_path_resolve(NULL, folder, name, &path, NULL);
    return dio_path_kind(path.text);
}

typedef struct FolderListing {
    Loader *loader;
    const Check *check;
    const char *folder; // ends with a slash
    TextList paths;
} FolderListing;

static void add_path(const char *name, void *user) {
    FolderListing *listing = user;
    const char *path = dio_is_excluded(listing->check, name)
                           ? NULL
                           : dio_keep_text(listing->loader, "%s%s", listing->folder, name);
    if (path)
        dio_allocated(listing->loader, array_push(&listing->paths, path));
}

static int alphabetically(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

typedef struct DataWalk {
    Check *check;
    Loader loader;
    Names visited; // folders, without links, which may lead in a circle
    int found;     // levels, stories and scripts
} DataWalk;

static bool is_new_folder(DataWalk *walk, const char *path) {
    char *real = dio_real_path(path);
    return !real || (dio_keep(&walk->loader, real) && !dio_names_get(&walk->visited, real) &&
                     dio_allocated(&walk->loader, dio_names_set(&walk->visited, real, real)));
}

// It recurses, as deep as folders are.
static void walk_folder(DataWalk *walk, const char *folder) {
    Check *check = walk->check;
    if (!folder || !is_new_folder(walk, folder))
        return;
    if (dio_is_level_folder(folder)) {
        dio_check_level_file(check, folder);
        walk->found++;
    }
    FolderListing listing = {&walk->loader, check, folder, {0}};
    dio_folder_list(folder, add_path, &listing);
    if (listing.paths.count > 1)
        qsort(listing.paths.items, (size_t)listing.paths.count, sizeof *listing.paths.items,
              alphabetically);
    for (int i = 0; i < listing.paths.count; i++) {
        const char *path = listing.paths.items[i];
        if (dio_path_kind(path) != PATH_FOLDER || dio_why_left_out(path, check))
            walk->found += dio_check_any_file(check, path);
        else if (kind_within(path, "CMakeCache.txt") == PATH_MISSING) // not a build
            walk_folder(walk, dio_keep_text(&walk->loader, "%s/", path));
    }
    free(listing.paths.items);
}

// The number of levels, stories and scripts that it holds.
static int check_data(Check *check, const char *game, const char *folder) {
    DataWalk walk = {.check = check, .loader = dio_check_loader(check)};
    // No path in a file starts with "FOLDER/./", so one that is absolute is known by lacking that.
    check->data =
        dio_keep_text(&walk.loader, "%s%s./", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    check->real_data = dio_real_path(folder);
    walk_folder(&walk, check->data);
    free(check->real_data);
    check->data = check->real_data = NULL;
    free(walk.visited.slots);
    dio_check_finish(check, &walk.loader);
    check->problems += dio_check_languages(game, folder, NULL, &check->options);
    return walk.found;
}

static void check_folder(Check *check, const char *path) {
    FilePath data;
    dio_path_resolve(NULL, path, "data", &data, NULL);
    bool level = dio_is_level_folder(path) || kind_within(path, "shapes.txt") == PATH_FILE;
    if (check->options.is_data || kind_within(path, "main.lua") == PATH_FILE)
        check_data(check, path, path);
    else if (!level && dio_path_kind(data.text) == PATH_FOLDER)
        check_data(check, path, data.text);
    else if (level || check_data(check, path, path) == 0)
        dio_check_level_file(check, path); // which says what a level lacks
}

static bool is_story(const char *path) {
    if (dio_is_tiled_map(path) || dio_is_folder_file(dio_file_name(path)))
        return false;
    return dio_has_extension(path, ".txt") || dio_has_extension(path, ".story") ||
           dio_looks_like_story(path);
}

// Its translations and fonts are looked for beside it.
static void check_lone_story(Check *check, const char *path) {
    FilePath folder;
    (void)snprintf(folder.text, sizeof folder.text, "%.*s", (int)(dio_file_name(path) - path),
                   path);
    dio_check_story_file(check, path);
    check->problems += dio_check_languages(folder.text, folder.text, path, &check->options);
}

int dio_check(const char *path, const DioCheckOptions *options) {
    Check check = {.options = options ? *options : (DioCheckOptions){0}};
    FilePath found;
    bool certain = dio_path_resolve(NULL, NULL, path ? path : "", &found, NULL);
    PathKind kind = certain ? dio_path_kind(found.text) : PATH_MISSING;
    if (kind == PATH_FOLDER)
        check_folder(&check, found.text);
    else if (kind == PATH_FILE && dio_has_extension(found.text, ".lua"))
        dio_check_script_file(&check, found.text);
    else if (kind == PATH_FILE && is_story(found.text))
        check_lone_story(&check, found.text);
    else
        dio_check_level_file(&check, path);
    return check.problems;
}
