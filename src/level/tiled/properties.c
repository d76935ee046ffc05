// Custom properties, as one flat list of texts whatever their types and format.
#include "level/text.h"
#include "level/tiled/map.h"

#include <diorama/maths.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_PROPERTIES = 1 << 18, FEW = 16 };

typedef struct Gathered {
    TiledMap *map;
    ARRAY(Property) all; // one without a value has been removed
    IntMap places;       // a name's hash -> index + 1, once there are more than a few
} Gathered;

static uint64_t hash_of(const char *name) {
    return dio_hash(0, name, strlen(name));
}

static Property *find(const Gathered *gathered, const char *name) {
    if (gathered->all.count > FEW) {
        uint32_t place = int_map_get(&gathered->places, hash_of(name));
        return place ? &gathered->all.items[place - 1] : NULL;
    }
    for (int i = 0; i < gathered->all.count; i++)
        if (strcmp(gathered->all.items[i].name, name) == 0)
            return &gathered->all.items[i];
    return NULL;
}

static void append(Gathered *gathered, Property property) {
    Loader *loader = gathered->map->loader;
    if (gathered->all.count == MAX_PROPERTIES) {
        dio_past_limit(loader, "more than %d properties", MAX_PROPERTIES);
        loader->overspent = true;
        return;
    }
    if (!dio_allocated(loader, array_push(&gathered->all, property)) || gathered->all.count <= FEW)
        return;
    for (int i = gathered->places.count ? gathered->all.count - 1 : 0; i < gathered->all.count; i++)
        dio_int_map_add(loader, &gathered->places, hash_of(gathered->all.items[i].name),
                        (uint32_t)i + 1);
}

static void remove_items(Gathered *gathered, const char *list) {
    size_t length = strlen(list);
    if (!dio_tiled_work(gathered->map, (uint64_t)gathered->all.count))
        return;
    for (Property *item = gathered->all.items; item < gathered->all.items + gathered->all.count;
         item++)
        if (strncmp(item->name, list, length) == 0 && item->name[length] == '.')
            item->value = NULL;
}

// A list is replaced whole, however many items it had.
static void put(Gathered *gathered, Property property) {
    Property *old = find(gathered, property.name);
    if (old && old->kind == PROPERTY_LIST && old->value)
        remove_items(gathered, old->name);
    if (old)
        *old = property;
    else
        append(gathered, property);
}

// Frees what was gathered.
static Properties keep(Gathered *gathered) {
    int count = 0;
    for (int i = 0; i < gathered->all.count; i++)
        if (gathered->all.items[i].value)
            gathered->all.items[count++] = gathered->all.items[i];
    const Property *items = count ? dio_keep_copy(gathered->map->loader, gathered->all.items,
                                                  (size_t)count * sizeof *items)
                                  : NULL;
    free(gathered->all.items);
    free(gathered->places.slots);
    return (Properties){items, items ? count : 0};
}

Properties dio_tiled_merge(TiledMap *map, Properties lower, Properties upper) {
    if (lower.count == 0 || upper.count == 0)
        return lower.count ? lower : upper;
    Gathered gathered = {.map = map};
    for (int i = 0; i < lower.count && !map->loader->overspent; i++)
        append(&gathered, lower.items[i]);
    for (int i = 0; i < upper.count && !map->loader->overspent; i++)
        put(&gathered, upper.items[i]);
    return keep(&gathered);
}

Properties dio_tiled_without(TiledMap *map, Properties properties, const Property *unwanted) {
    Gathered gathered = {.map = map};
    for (int i = 0; i < properties.count; i++)
        if (&properties.items[i] != unwanted)
            append(&gathered, properties.items[i]);
    return keep(&gathered);
}

const Property *dio_tiled_find_property(Properties properties, const char *name) {
    for (int i = properties.count; i-- > 0;)
        if (dio_is_word(properties.items[i].name, name))
            return &properties.items[i];
    return NULL;
}

// ---- Reading

// A value as a file has it. Only a member of a class in JSON comes with no node and no type.
typedef struct WrittenValue {
    const char *name, *type;
    const cJSON *value, *node;
} WrittenValue;

static WrittenValue typed_value(Loader *loader, const cJSON *node, const char *name) {
    const cJSON *value = json_member(node, "value");
    return (WrittenValue){name, dio_json_text(loader, node, "type", "string"),
                          value ? value : json_member(node, "default"), node};
}

// Tiled writes a path from the file that holds it, and the game knows only where the map is.
static const char *path_from_map(TiledMap *map, const char *written) {
    Loader *loader = map->loader;
    if (!*written || *written == '/' || strchr(written, ':') || loader->place.file == map->path)
        return written;
    const char *path =
        dio_keep_text(loader, "%s%s", dio_folder_of(loader, loader->place.file), written);
    FilePath relative;
    return path && dio_path_relative(dio_folder_of(loader, map->path), path, &relative)
               ? dio_keep_text(loader, "%s", relative.text)
               : path;
}

static void gather_scalar(Gathered *gathered, const char *name, WrittenValue written) {
    Loader *loader = gathered->map->loader;
    const Property *member = written.type ? NULL : find(gathered, name);
    const char *type = written.type ? written.type : "";
    PropertyKind kind = strcmp(type, "file") == 0                 ? PROPERTY_FILE
                        : strcmp(type, "object") == 0             ? PROPERTY_OBJECT
                        : member && member->kind != PROPERTY_LIST ? member->kind
                                                                  : PROPERTY_PLAIN;
    bool number = kind == PROPERTY_OBJECT || strcmp(type, "int") == 0 || strcmp(type, "float") == 0;
    const char *unset = number ? "0" : strcmp(type, "bool") == 0 ? "false" : "";
    Digits digits;
    const char *text = dio_json_scalar(written.value, &digits);
    text = dio_keep_text(loader, "%s", text ? text : unset);
    if (text && kind == PROPERTY_FILE)
        text = path_from_map(gathered->map, text);
    if (text)
        put(gathered, (Property){name, text, kind, loader->place});
}

// The members of a value's class, where the class round it has not set them already.
static void gather_defaults(Gathered *gathered, const char *prefix, const cJSON *node) {
    Loader *loader = gathered->map->loader;
    const char *spelling = json_member(node, "propertyType") ? "propertyType" : "propertytype";
    Properties defaults = dio_tiled_defaults(
        gathered->map, dio_json_text(loader, node, spelling, NULL), FOR_PROPERTY);
    for (int i = 0; i < defaults.count && !dio_loader_stopped(loader); i++) {
        Property member = defaults.items[i];
        member.name = dio_keep_text(loader, "%s.%s", prefix, member.name);
        const Property *old = member.name ? find(gathered, member.name) : NULL;
        if (member.name && !(old && old->value))
            put(gathered, member);
    }
}

static void gather(Gathered *gathered, const char *prefix, WrittenValue written);

static void gather_nodes(Gathered *gathered, const char *prefix, const cJSON *node,
                         const char *list) {
    Loader *loader = gathered->map->loader;
    FOR_EACH_ITEM (item, loader, node, list)
        gather(gathered, prefix, typed_value(loader, item, dio_tiled_name(loader, item, "name")));
}

// `types` may be NULL. Tiled writes it with the same names in the same order.
static void gather_members(Gathered *gathered, const char *prefix, const cJSON *values,
                           const cJSON *types) {
    Loader *loader = gathered->map->loader;
    const cJSON *type = types && cJSON_IsObject(types) ? types->child : NULL;
    for (const cJSON *member = values->child; member && !dio_loader_stopped(loader);
         member = member->next) {
        bool typed = type && strcmp(type->string, member->string) == 0;
        gather(gathered, prefix,
               (WrittenValue){dio_trimmed(loader, member->string),
                              typed ? cJSON_GetStringValue(type) : NULL, member, NULL});
        type = typed ? type->next : type;
    }
}

static void gather_items(Gathered *gathered, const char *name, const cJSON *items) {
    Loader *loader = gathered->map->loader;
    const cJSON *first = items && cJSON_IsArray(items) ? items->child : NULL;
    const char *count = dio_keep_text(loader, "%d", first ? cJSON_GetArraySize(items) : 0);
    if (count)
        put(gathered, (Property){name, count, PROPERTY_LIST, loader->place});
    int index = 0;
    for (const cJSON *item = first; item && !dio_loader_stopped(loader); item = item->next) {
        Digits number = dio_digits(index++);
        bool typed = cJSON_IsObject(item) &&
                     (!item->child || json_member(item, "type") || json_member(item, "value"));
        gather(gathered, name,
               typed ? typed_value(loader, item, number.text)
                     : (WrittenValue){number.text, NULL, item, NULL});
    }
}

// The members of a class become properties named "outer.inner".
// It recurses, but the parsers have limited the depth.
static void gather(Gathered *gathered, const char *prefix, WrittenValue written) {
    const char *type = written.type ? written.type : "";
    const char *name =
        dio_keep_text(gathered->map->loader, "%s%s%s", prefix, *prefix ? "." : "", written.name);
    if (!name)
        return;
    gather_defaults(gathered, name, written.node);
    if (cJSON_IsArray(written.value))
        gather_items(gathered, name, written.value);
    else if (strcmp(type, "list") == 0)
        gather_items(gathered, name, json_member(written.node, "items"));
    else if (written.value && cJSON_IsObject(written.value))
        gather_members(gathered, name, written.value, NULL);
    else if (strcmp(type, "class") == 0 || json_member(written.node, "properties"))
        gather_nodes(gathered, name, written.node, "properties");
    else
        gather_scalar(gathered, name, written);
}

Properties dio_tiled_listed_properties(TiledMap *map, const cJSON *node, const char *list) {
    Gathered gathered = {.map = map};
    gather_nodes(&gathered, "", node, list);
    return keep(&gathered);
}

Properties dio_tiled_old_properties(TiledMap *map, const cJSON *values, const cJSON *types) {
    Gathered gathered = {.map = map};
    json_visit(map->loader, values);
    if (values && cJSON_IsObject(values))
        gather_members(&gathered, "", values, types);
    return keep(&gathered);
}

Properties dio_tiled_properties(TiledMap *map, const cJSON *node, Properties inherited) {
    const cJSON *values = json_member(node, "properties");
    Properties own = cJSON_IsObject(values)
                         ? dio_tiled_old_properties(map, values, json_member(node, "propertytypes"))
                         : dio_tiled_listed_properties(map, node, "properties");
    json_visit(map->loader, node);
    return dio_tiled_merge(map, inherited, own);
}
