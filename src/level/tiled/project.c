// The classes of a Tiled project. A map leaves out each member that is at its class's default.
#include "level/tiled/map.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FOLDERS_UP = 4, MAX_CLASS_DEPTH = 8 };

typedef struct Class {
    const cJSON *node;
    const char *file;
    Properties defaults;
    bool read;
} Class;

typedef struct ProjectSearch {
    char name[256]; // the first in the alphabet, or ""
} ProjectSearch;

static void consider(const char *name, void *user) {
    ProjectSearch *search = user;
    if (dio_has_extension(name, ".tiled-project") && *name != '.' &&
        (!*search->name || strcmp(name, search->name) < 0))
        snprintf(search->name, sizeof search->name, "%s", name);
}

// A map does not name its project, so it is the nearest one in or above the map's folder.
static const char *find_project(Loader *loader, const char *map_path) {
    const char *folder = dio_folder_of(loader, map_path);
    for (int up = 0; folder && up <= MAX_FOLDERS_UP; up++) {
        ProjectSearch search = {""};
        dio_folder_list(*folder ? folder : ".", consider, &search);
        if (*search.name)
            return dio_keep_text(loader, "%s%s", folder, search.name);
        folder = dio_keep_text(loader, "%s../", folder);
    }
    return NULL;
}

void dio_tiled_read_project(TiledMap *map, const char *map_path) {
    Loader *loader = map->loader;
    FilePlace place = loader->place;
    const char *path = find_project(loader, map_path);
    const cJSON *root = path ? dio_tiled_open(loader, path, "project") : NULL;
    FOR_EACH_ITEM (node, loader, root, "propertyTypes") {
        const char *name = dio_keep_lower_case(loader, dio_json_text(loader, node, "name", ""));
        if (name && json_member(node, "members"))
            dio_keep_named(loader, &map->classes, name, &(Class){.node = node, .file = path},
                           sizeof(Class));
    }
    loader->place = place;
}

// It recurses, through members that are of a class themselves.
Properties dio_tiled_defaults(TiledMap *map, const char *class_name) {
    Loader *loader = map->loader;
    bool possible = class_name && *class_name && map->classes.count > 0;
    const char *name = possible ? dio_keep_lower_case(loader, class_name) : NULL;
    Class *found = name ? dio_names_get(&map->classes, name) : NULL;
    if (found && !found->read) {
        FilePlace place = loader->place;
        loader->place = (FilePlace){found->file, 0};
        json_visit(loader, found->node);
        if (map->class_depth++ < MAX_CLASS_DEPTH)
            found->defaults = dio_tiled_members(map, found->node);
        else
            dio_past_limit(loader, "classes hold each other, or are nested more than %d deep",
                           MAX_CLASS_DEPTH);
        found->read = true;
        map->class_depth--;
        loader->place = place;
    }
    return found ? found->defaults : (Properties){0};
}

Properties dio_tiled_class_properties(TiledMap *map, const cJSON *node) {
    Properties defaults = dio_tiled_defaults(map, dio_json_text(map->loader, node, "class", NULL));
    return dio_tiled_properties(map, node, defaults);
}
