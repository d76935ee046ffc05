// The classes of a Tiled project. A map leaves out each member that is at its class's default.
#include "level/tiled/map.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FOLDERS_UP = 8, MAX_CLASS_DEPTH = 32 };

// Before Tiled 1.9, the classes of objects and tiles were "object types", in a file of their own.
typedef enum ClassFile { PROJECT_FILE, OBJECT_TYPES_FILE } ClassFile;

typedef struct TiledClass {
    const cJSON *node;
    const char *path;
    ClassFile file;
    unsigned uses;           // a bit for each ClassUse
    struct TiledClass *twin; // an earlier one of the same name
    Properties defaults;
    bool read;
} TiledClass;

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
        dio_note_wanted(loader, dio_keep_text(loader, "%s*.tiled-project", folder));
        if (*search.name)
            return dio_keep_text(loader, "%s%s", folder, search.name);
        FilePath to_root;
        if (dio_path_relative(folder, "/", &to_root) && strcmp(to_root.text, ".") == 0)
            break;
        folder = dio_keep_text(loader, "%s../", folder);
    }
    return NULL;
}

// A class that does not say is used for anything.
static unsigned read_uses(Loader *loader, const cJSON *node) {
    static const char *const names[] = {
        [FOR_PROPERTY] = "property", [FOR_MAP] = "map",   [FOR_LAYER] = "layer",
        [FOR_OBJECT] = "object",     [FOR_TILE] = "tile", [FOR_TILESET] = "tileset"};
    unsigned uses = json_member(node, "useAs") ? 0 : ~0u;
    FOR_EACH_ITEM (item, loader, node, "useAs")
        for (int use = 0; use < COUNT_OF(names) && cJSON_IsString(item); use++)
            uses |= (unsigned)(strcmp(item->valuestring, names[use]) == 0) << use;
    return uses;
}

static void add_class(TiledMap *map, const cJSON *node, ClassFile file, unsigned uses) {
    Loader *loader = map->loader;
    const char *name = dio_keep_lower_case(loader, dio_tiled_name(loader, node, "name"));
    if (!name)
        return;
    TiledClass added = {.node = node, .path = loader->place.file, .file = file, .uses = uses};
    added.twin = dio_names_get(&map->classes, name);
    dio_keep_named(loader, &map->classes, name, &added, sizeof added);
}

static void read_object_types(TiledMap *map, const char *path) {
    Loader *loader = map->loader;
    const cJSON *root = dio_tiled_open(loader, path, "objecttypes"), *node;
    const cJSON *list = cJSON_IsArray(root) ? root : json_member(root, "objecttypes");
    cJSON_ArrayForEach (node, list)
        add_class(map, node, OBJECT_TYPES_FILE, 1 << FOR_OBJECT | 1 << FOR_TILE);
}

static void read_classes(TiledMap *map, const char *path) {
    Loader *loader = map->loader;
    const cJSON *root = dio_tiled_open(loader, path, "project");
    FOR_EACH_ITEM (node, loader, root, "propertyTypes")
        if (json_member(node, "members"))
            add_class(map, node, PROJECT_FILE, read_uses(loader, node));
    const char *types = dio_json_text(loader, root, "objectTypesFile", "");
    if (*types)
        read_object_types(map, dio_tiled_path(loader, types));
}

// Tiled opens a map without its project, which may even be another game's. So a project that is
// broken is a warning, and one that is not packaged matters only if it gives defaults.
void dio_tiled_read_project(TiledMap *map) {
    Loader *loader = map->loader;
    const char *path = map->project_path = find_project(loader, map->path);
    if (!path)
        return;
    FilePlace place = loader->place;
    const char *(*why_left_out)(const char *, void *) = loader->why_left_out;
    loader->why_left_out = NULL;
    dio_excuse(loader, "The map loads without the defaults of the classes in it");
    read_classes(map, path);
    dio_excuse(loader, NULL);
    loader->why_left_out = why_left_out;
    loader->place = place;
}

void dio_tiled_check_project_packaged(TiledMap *map) {
    const char *const *used = map->used_class_files;
    for (int i = 0; i < COUNT_OF(map->used_class_files); i++)
        if (used[i])
            dio_check_packaged(map->loader, used[i]);
}

static void read_defaults(TiledMap *map, TiledClass *found) {
    Loader *loader = map->loader;
    FilePlace place = loader->place;
    loader->place = (FilePlace){found->path, 0};
    json_visit(loader, found->node);
    if (map->class_depth++ < MAX_CLASS_DEPTH)
        found->defaults = dio_tiled_listed_properties(
            map, found->node, found->file == PROJECT_FILE ? "members" : "properties");
    else
        dio_past_limit(loader, "classes hold each other, or are nested more than %d deep",
                       MAX_CLASS_DEPTH);
    found->read = true;
    map->class_depth--;
    loader->place = place;
    if (found->defaults.count > 0) {
        map->used_class_files[PROJECT_FILE] = map->project_path; // which names the other
        map->used_class_files[found->file] = found->path;
    }
}

// It recurses, through members that are of a class themselves.
Properties dio_tiled_defaults(TiledMap *map, const char *class_name, ClassUse use) {
    bool possible = class_name && *class_name && map->classes.count > 0;
    const char *name = possible ? dio_keep_lower_case(map->loader, class_name) : NULL;
    TiledClass *found = name ? dio_names_get(&map->classes, name) : NULL;
    while (found && !(found->uses & 1u << use) && dio_tiled_work(map, 1))
        found = found->twin;
    if (found && !found->read)
        read_defaults(map, found);
    return found ? found->defaults : (Properties){0};
}

Properties dio_tiled_class_properties(TiledMap *map, const cJSON *node, ClassUse use) {
    Properties defaults = dio_tiled_defaults(map, dio_tiled_name(map->loader, node, "class"), use);
    return dio_tiled_properties(map, node, defaults);
}
