// A map's own settings and its list of layers, and the order in which it is built.
#include "level/tiled/map.h"

#include "base/maths.h"
#include "level/folder/folder.h"

#include <stdlib.h>
#include <string.h>

enum { WORLD_BYTES_PER_CELL = 24 };

bool dio_is_tiled_map(const char *path) {
    return dio_has_extension(path, ".tmx") || dio_has_extension(path, ".tmj") ||
           dio_has_extension(path, ".json") || dio_has_extension(path, ".xml");
}

bool dio_tiled_work(TiledMap *map, uint64_t steps) {
    // A step for each pixel that memory could hold: 32 layers of the largest size, or a few
    // seconds.
    uint64_t limit = dio_budget(map->loader) / sizeof(DioColor);
    map->work += steps;
    if (map->work <= limit)
        return !map->loader->overspent;
    dio_past_limit(map->loader,
                   "the layers have more cells and pixels to draw than the limit of %d",
                   (int)limit);
    map->loader->overspent = true;
    return false;
}

static bool check_size(Loader *loader, DioRect area) {
    return (area.width <= DIO_MAX_MAP_SIZE && area.height <= DIO_MAX_MAP_SIZE) ||
           dio_past_limit(loader, "%d x %d cells is past the limit of %d x %d", area.width,
                          area.height, DIO_MAX_MAP_SIZE, DIO_MAX_MAP_SIZE);
}

static bool read_header(TiledMap *map, const cJSON *root) {
    enum { UP = 1, LEFT = 2 };
    Loader *loader = map->loader;
    if (!json_member(root, "tilewidth"))
        return dio_problem(loader, "this is not a Tiled map: it has no tilewidth");
    const char *orientation = dio_json_text(loader, root, "orientation", "orthogonal");
    if (!dio_is_word(orientation, "orthogonal"))
        return dio_problem(loader,
                           "this map is %s, and only orthogonal maps load: a level's cells are "
                           "square, and the room view gives them their slant",
                           orientation);
    map->tile_width = dio_json_needed(loader, root, "tilewidth", 1, DIO_MAX_IMAGE_SIZE);
    map->tile_height = dio_json_needed(loader, root, "tileheight", 1, DIO_MAX_IMAGE_SIZE);
    map->infinite = dio_json_switch(loader, root, "infinite", false);
    if (!map->infinite) {
        map->area.width = dio_json_needed(loader, root, "width", 1, 2000000000);
        map->area.height = dio_json_needed(loader, root, "height", 1, 2000000000);
    }
    int order = 0;
    dio_parse_choice(loader, "renderorder",
                     dio_json_text(loader, root, "renderorder", "right-down"),
                     "right-down, right-up, left-down, left-up", &order);
    map->upwards = order & UP;
    map->leftwards = order & LEFT;
    return check_size(loader, map->area) && loader->problems == 0;
}

// ---- Layers

static DioLayer role_of(const char *word, DioLayer fallback) {
    if (dio_is_word(word, "wall") || dio_is_word(word, "walls"))
        return DIO_LAYER_WALL;
    if (dio_is_word(word, "ceiling") || dio_is_word(word, "ceilings"))
        return DIO_LAYER_CEILING;
    return fallback;
}

static MapLayer read_layer(TiledMap *map, const cJSON *node, const MapLayer *group) {
    Loader *loader = map->loader;
    MapLayer layer = {
        .node = node, .name = dio_json_text(loader, node, "name", ""), .role = DIO_LAYER_FLOOR};
    int kind = GROUP;
    dio_parse_choice(loader, "type of layer", dio_json_text(loader, node, "type", ""),
                     "tilelayer, imagelayer, objectgroup, group", &kind);
    layer.kind = (LayerKind)kind;
    layer.visible = dio_json_switch(loader, node, "visible", true) && group->visible;
    layer.offset.x = group->offset.x + dio_json_number(loader, node, "offsetx", ANY_NUMBER, 0);
    layer.offset.y = group->offset.y + dio_json_number(loader, node, "offsety", ANY_NUMBER, 0);
    float opacity = dio_json_number(loader, node, "opacity", FRACTION, 1);
    layer.tint =
        dio_tiled_multiply(group->tint, dio_tiled_color(loader, node, "tintcolor", DIO_WHITE));
    layer.tint = dio_tiled_multiply(layer.tint, DIO_RGBA(255, 255, 255, opacity * 255 + 0.5f));
    layer.properties =
        dio_tiled_merge(loader, group->properties, dio_tiled_class_properties(map, node));
    if (layer.kind == TILE_LAYER) {
        layer.role =
            role_of(dio_json_text(loader, node, "class", ""), role_of(layer.name, DIO_LAYER_FLOOR));
        layer.area = dio_tiled_layer_area(map, node);
        json_visit(loader, node);
        if (!check_size(loader, layer.area))
            layer.area = (DioRect){0};
        // Counted now, so that too many are refused before any is unpacked.
        if (layer.visible)
            dio_tiled_work(map, (uint64_t)layer.area.width * (uint64_t)layer.area.height);
    }
    return layer;
}

// It recurses, but the parsers have limited the depth.
static void read_layers(TiledMap *map, const MapLayer *group) {
    FOR_EACH_ITEM (node, map->loader, group->node, "layers") {
        MapLayer layer = read_layer(map, node, group);
        if (layer.kind == GROUP)
            read_layers(map, &layer);
        else
            dio_allocated(map->loader, array_push(&map->layers, layer));
    }
}

static bool has_layer(const TiledMap *map, DioLayer role) {
    for (int i = 0; i < map->layers.count; i++)
        if (map->layers.items[i].kind != OBJECT_LAYER && map->layers.items[i].role == role)
            return true;
    return false;
}

// An infinite map is as large as its chunks. A map of objects alone has no grid.
static bool settle_area(TiledMap *map, const cJSON *root) {
    Loader *loader = map->loader;
    for (int i = 0; map->infinite && i < map->layers.count; i++)
        map->area = dio_tiled_join(map->area, map->layers.items[i].area);
    if (map->area.width == 0 || map->area.height == 0) {
        int width = dio_json_int(loader, root, "width", 1, DIO_MAX_MAP_SIZE, 1);
        map->area =
            (DioRect){0, 0, width, dio_json_int(loader, root, "height", 1, DIO_MAX_MAP_SIZE, 1)};
    }
    if (!has_layer(map, DIO_LAYER_WALL) && !has_layer(map, DIO_LAYER_FLOOR) &&
        !has_layer(map, DIO_LAYER_CEILING))
        map->area = (DioRect){0};
    json_visit(loader, root);
    return check_size(loader, map->area) &&
           dio_spend(loader,
                     (uint64_t)map->area.width * (uint64_t)map->area.height * WORLD_BYTES_PER_CELL);
}

// ---- Settings

static void add_field(Table *table, const char *text, size_t length) {
    char *field =
        table->count < MAX_KEYS ? dio_keep_text(table->loader, "%.*s", (int)length, text) : NULL;
    if (field)
        table->fields[table->count++] = field;
}

// Parts a value at its spaces and commas, and a colour into its channels.
static void add_fields(Table *table, const char *text) {
    while (text && *(text += strspn(text, " ,"))) {
        size_t length = strcspn(text, " ,");
        int index = table->count;
        DioColor color;
        add_field(table, text, length);
        if (table->count > index && *text == '#' &&
            dio_scan_hex_color(table->fields[index] + 1, &color)) {
            table->count = index;
            for (int shift = 16; shift >= 0; shift -= 8) {
                Digits channel = dio_digits(color >> shift & 255);
                add_field(table, channel.text, strlen(channel.text));
            }
        }
        text += length;
    }
}

// A property of the map is read as the row of level.txt that it stands for.
static void read_settings(TiledMap *map, const cJSON *root, Folder *folder) {
    Loader *loader = map->loader;
    DioWorldSettings settings = dio_world_settings(map->builder->level->world);
    settings.texels = (float)map->tile_width;
    settings.background_color =
        DIO_BLACK | dio_tiled_color(loader, root, "backgroundcolor", settings.background_color);
    dio_world_set_settings(map->builder->level->world, &settings);

    Properties properties = dio_tiled_class_properties(map, root);
    Keys keys;
    dio_tiled_keys(loader, properties, false, &keys);
    dio_tiled_define_file(map->builder, &keys, "floor");
    for (int i = 0; i < properties.count; i++) {
        Property property = properties.items[i];
        if (!property.key_value || !dio_is_setting(property.name))
            continue;
        Table table = {.loader = loader};
        dio_keys_clear(&table.keys, loader);
        loader->place.line = property.line;
        add_field(&table, property.name, strlen(property.name));
        if (dio_is_word(property.name, "background") || dio_is_word(property.name, "floor"))
            add_field(&table, property.key_value, strlen(property.key_value));
        else
            add_fields(&table, property.key_value);
        if (dio_is_word(property.name, "fog"))
            add_fields(&table, dio_take(&keys, "fog_distance"));
        if (!dio_loader_stopped(loader))
            dio_read_setting(folder, &table);
    }
}

static void build(TiledMap *map, const cJSON *root) {
    Loader *loader = map->loader;
    dio_tiled_read_project(map, map->path);
    FOR_EACH_ITEM (node, loader, root, "tilesets")
        dio_tiled_read_tileset(map, node, &map->ranges);
    read_layers(map, &(MapLayer){.node = root, .visible = true, .tint = DIO_WHITE});
    if (!settle_area(map, root) || dio_loader_stopped(loader))
        return;
    map->builder->level->world = dio_world_create(map->area.width, map->area.height, NULL);
    if (!dio_allocated(loader, map->builder->level->world && array_push(&map->stacks, (Stack){0})))
        return;
    dio_tiled_define_codes(map);
    Folder folder = {.loader = loader, .builder = map->builder, .path = ""};
    read_settings(map, root, &folder);

    // Where a map has floors, a cell without one is a hole, as Tiled shows it.
    bool floored = has_layer(map, DIO_LAYER_FLOOR) || map->area.width == 0;
    dio_tiled_fill_grid(map, DIO_LAYER_WALL, 0);
    dio_tiled_fill_grid(map, DIO_LAYER_CEILING, 0);
    dio_tiled_fill_grid(map, DIO_LAYER_FLOOR, floored ? folder.floor : dio_default_floor(&folder));
    dio_tiled_place_objects(map);
}

void dio_read_tiled_map(LevelBuilder *builder, const char *path) {
    TiledMap map = {.loader = builder->loader, .builder = builder, .path = path};
    const cJSON *root = dio_tiled_open(builder->loader, path, "map");
    if (root && read_header(&map, root))
        build(&map, root);
    for (int i = 0; i < map.tilesets.count; i++)
        free(map.tilesets.items[i]->tiles.slots);
    void *owned[] = {map.layers.items,      map.ranges.items,          map.tilesets.items,
                     map.art.items,         map.tileset_files.slots,   map.template_files.slots,
                     map.parts.items,       map.stacks.items,          map.part_index.slots,
                     map.stack_index.slots, map.object_pictures.slots, map.shape_tiles.slots,
                     map.classes.slots};
    for (int i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}
