// What all of Tiled's files have in common, and custom properties as the level folder's keys.
#include "level/tiled/map.h"

#include <stdlib.h>
#include <string.h>

const cJSON *dio_tiled_open(Loader *loader, const char *path, const char *type) {
    Bytes file;
    if (!dio_read_file(loader, path, MAX_DOCUMENT_BYTES, &file))
        return NULL;
    loader->place = (FilePlace){path, 0};
    char *text = (char *)file.data;
    bool json =
        dio_has_extension(path, ".json") || text[strspn(text, "\xef\xbb\xbf \t\r\n")] == '{';
    const cJSON *root = json ? dio_json_parse(loader, text, file.size)
                             : dio_tiled_parse_xml(loader, text, file.size);
    free(file.data);
    const char *found = dio_json_text(loader, root, "type", type);
    if (dio_is_word(found, type))
        return root;
    dio_report(loader, "expected a Tiled %s, but this file holds a '%s'", type, found);
    return NULL;
}

const char *dio_tiled_path(Loader *loader, const char *name) {
    return dio_find_path(loader, dio_folder_of(loader, loader->place.file), name);
}

const char *dio_tiled_class(Loader *loader, const cJSON *node, const char *fallback) {
    const char *name = dio_json_text(loader, node, "class", "");
    name = *name ? name : dio_json_text(loader, node, "type", "");
    name = *name ? dio_keep_lower_case(loader, name) : NULL;
    return name ? name : fallback;
}

DioColor dio_tiled_color(Loader *loader, const cJSON *node, const char *name, DioColor fallback) {
    const char *text = dio_json_text(loader, node, name, "");
    if (*text && !dio_scan_hex_color(text + (*text == '#'), &fallback))
        dio_report(loader, "%s must be a colour such as #ff8000, not '%s'", name, text);
    return fallback;
}

// ---- Reading

typedef struct Gathered {
    Loader *loader;
    TiledMap *map;
    Property items[MAX_KEYS / 2]; // each may become two keys: the engine's and the game's
    int count;
} Gathered;

static bool is_one_of(const char *name, const char *const *words) {
    while (*words && !dio_is_word(name, *words))
        words++;
    return *words;
}

// A tile is named by its code, or by an image file.
static bool names_tile_file(const char *name, const char *value) {
    static const char *const keys[] = {"top",   "side", "north", "east",
                                       "south", "west", "floor", NULL};
    return is_one_of(name, keys) && strchr(value, '.');
}

// Tiled writes paths from the file that holds them, colours with alpha, and "" for what is unset.
static const char *as_key(Loader *loader, const char *name, const char *value) {
    static const char *const files[] = {"texture", "mask", "background", NULL};
    DioColor color;
    if (!*value)
        return NULL;
    if (is_one_of(name, files) || names_tile_file(name, value))
        return dio_tiled_path(loader, value);
    if (*value == '#' && dio_scan_hex_color(value + 1, &color))
        return dio_keep_text(loader, "#%06x", (unsigned)(color & 0xffffff));
    return value;
}

static void put(Gathered *gathered, Property property) {
    int i = 0;
    while (i < gathered->count && strcmp(gathered->items[i].name, property.name) != 0)
        i++;
    if (i == COUNT_OF(gathered->items)) {
        dio_past_limit(gathered->loader, "more than %d properties", COUNT_OF(gathered->items));
        return;
    }
    gathered->items[i] = property;
    gathered->count += i == gathered->count;
}

static void gather_list(Gathered *gathered, const cJSON *node, const char *list,
                        const char *prefix);

// If `node` is a property whose value is of a class, that class's members.
static void gather_defaults(Gathered *gathered, const char *prefix, const cJSON *node) {
    Loader *loader = gathered->loader;
    const char *spelling = json_member(node, "propertyType") ? "propertyType" : "propertytype";
    Properties defaults =
        dio_tiled_defaults(gathered->map, dio_json_text(loader, node, spelling, NULL));
    for (int i = 0; i < defaults.count; i++) {
        Property member = defaults.items[i];
        member.name = dio_keep_text(loader, "%s.%s", prefix, member.name);
        if (member.name)
            put(gathered, member);
    }
}

// The members of a class become properties named "outer.inner".
// It recurses, but the parsers have limited the depth.
static void gather(Gathered *gathered, const char *prefix, const char *own_name, const cJSON *value,
                   const cJSON *node) {
    Loader *loader = gathered->loader;
    const char *name = dio_keep_text(loader, "%s%s%s", prefix, *prefix ? "." : "", own_name);
    if (!name)
        return;
    gather_defaults(gathered, name, node);
    if (json_member(node, "properties")) {
        gather_list(gathered, node, "properties", name);
    } else if (value && (cJSON_IsObject(value) || cJSON_IsArray(value))) {
        int index = 0;
        for (const cJSON *member = value->child; member && !dio_loader_stopped(loader);
             member = member->next)
            gather(gathered, name, member->string ? member->string : dio_digits(index++).text,
                   member, NULL);
    } else {
        Digits digits;
        const char *text = dio_json_scalar(value, &digits);
        text = dio_keep_text(loader, "%s", text ? text : "");
        if (text)
            put(gathered, (Property){name, text, as_key(loader, name, text), loader->place.line});
    }
}

static void gather_list(Gathered *gathered, const cJSON *node, const char *list,
                        const char *prefix) {
    FOR_EACH_ITEM (item, gathered->loader, node, list)
        gather(gathered, prefix, dio_json_text(gathered->loader, item, "name", ""),
               json_member(item, "value"), item);
}

static Properties keep(const Gathered *gathered) {
    const Property *items = gathered->count ? dio_keep_copy(gathered->loader, gathered->items,
                                                            (size_t)gathered->count * sizeof *items)
                                            : NULL;
    return (Properties){items, items ? gathered->count : 0};
}

Properties dio_tiled_merge(Loader *loader, Properties lower, Properties upper) {
    if (lower.count == 0 || upper.count == 0)
        return lower.count ? lower : upper;
    Gathered gathered = {.loader = loader, .count = lower.count};
    memcpy(gathered.items, lower.items, (size_t)lower.count * sizeof *lower.items);
    for (int i = 0; i < upper.count; i++)
        put(&gathered, upper.items[i]);
    return keep(&gathered);
}

Properties dio_tiled_properties(TiledMap *map, const cJSON *node, Properties inherited) {
    Loader *loader = map->loader;
    Gathered gathered = {.loader = loader, .map = map};
    // Before Tiled 1.2, JSON had them as one object.
    if (cJSON_IsObject(json_member(node, "properties")))
        gather(&gathered, "", "", json_member(node, "properties"), NULL);
    else
        gather_list(&gathered, node, "properties", "");
    json_visit(loader, node);
    return dio_tiled_merge(loader, inherited, keep(&gathered));
}

Properties dio_tiled_members(TiledMap *map, const cJSON *node) {
    Gathered gathered = {.loader = map->loader, .map = map};
    gather_list(&gathered, node, "members", "");
    return keep(&gathered);
}

// ---- As keys

static bool has_key(const Keys *keys, const char *name) {
    for (int i = 0; i < keys->count; i++)
        if (strcmp(keys->items[i].name, name) == 0)
            return true;
    return false;
}

void dio_tiled_keys(Loader *loader, Properties properties, bool for_game, Keys *keys) {
    static const char prefix[] = "game.";
    dio_keys_clear(keys, loader);
    for (int i = 0; i < properties.count; i++) {
        const Property *property = &properties.items[i];
        if (dio_starts_with_word(property->name, prefix, strlen(prefix)))
            dio_keys_add(keys, property->name, property->value);
        else if (property->key_value)
            dio_keys_add(keys, property->name, property->key_value);
    }
    for (int i = 0; for_game && i < properties.count; i++) {
        const Property *property = &properties.items[i];
        if (dio_starts_with_word(property->name, prefix, strlen(prefix)))
            continue;
        const char *name = dio_keep_text(loader, "%s%s", prefix, property->name);
        if (name && !has_key(keys, name))
            dio_keys_add(keys, name, property->value);
    }
}

void dio_tiled_define_file(LevelBuilder *builder, Keys *keys, const char *name) {
    Loader *loader = keys->loader;
    const char *path = dio_take(keys, name);
    if (!path || !names_tile_file(name, path) || dio_names_get(&builder->level->tiles, path))
        return;
    Keys none;
    dio_keys_clear(&none, loader);
    TilePlan plan = dio_take_tile(&none, dio_find_picture(loader, path, NULL));
    dio_place_tile(builder, &plan, path);
}

Picture *dio_tiled_take_texture(Keys *keys, Picture *fallback) {
    const char *texture = dio_take(keys, "texture"), *mask = dio_take(keys, "mask");
    if (mask && !texture)
        dio_report(keys->loader, "a mask needs a texture property beside it");
    return texture ? dio_find_picture(keys->loader, texture, mask) : fallback;
}
