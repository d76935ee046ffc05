// A map's own settings and its list of layers, and the order in which it is built.
#include "level/tiled/map.h"

#include "base/maths.h"
#include "base/spelling.h"
#include "level/folder/folder.h"
#include "level/formats.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    if (dio_why_not_a_map(root))
        return dio_problem(loader, "%s", dio_why_not_a_map(root));
    if (!json_member(root, "tilewidth"))
        return dio_problem(loader, "this is not a Tiled map: it has no tilewidth");
    const char *orientation = dio_json_text(loader, root, "orientation", "orthogonal");
    bool unskewed = dio_is_word(orientation, "oblique") &&
                    dio_json_number(loader, root, "skewx", ANY_NUMBER, 0) == 0 &&
                    dio_json_number(loader, root, "skewy", ANY_NUMBER, 0) == 0;
    if (!dio_is_word(orientation, "orthogonal") && !unskewed)
        return dio_problem(
            loader,
            "this map is %s, and only orthogonal maps load, as a level's cells are square. Set "
            "Orientation to Orthogonal in Map Properties, and paint with tiles that are seen from "
            "above: the room view gives them their slant",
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

// The role that a word of a name such as "Walls 2" or "upperCieling" seems to ask for.
static DioLayer hinted_role_of(const char *name, DioLayer fallback) {
    static const char lower[] = "abcdefghijklmnopqrstuvwxyz",
                      upper[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    while (*name) {
        size_t capitals = strspn(name, upper), length = capitals + strspn(name + capitals, lower);
        char word[16];
        snprintf(word, sizeof word, "%.*s", (int)length, name);
        if (dio_is_word(word, "wall") || dio_is_near(word, "wall"))
            return DIO_LAYER_WALL;
        if (dio_is_word(word, "ceiling") || dio_is_word(word, "ceil") ||
            dio_is_near(word, "ceiling"))
            return DIO_LAYER_CEILING;
        name += length ? length : 1;
    }
    return fallback;
}

static void read_role(Loader *loader, MapLayer *layer, const MapLayer *group) {
    const char *class_name = dio_tiled_name(loader, layer->node, "class");
    bool tall = layer->kind == TILE_LAYER && dio_tiled_find_property(layer->properties, "height");
    layer->hinted_role = hinted_role_of(
        class_name, hinted_role_of(layer->name, tall ? DIO_LAYER_WALL : group->hinted_role));
    if (layer->kind != TILE_LAYER)
        return;
    layer->role = role_of(class_name, role_of(layer->name, DIO_LAYER_FLOOR));
    bool walls =
        (layer->role != DIO_LAYER_FLOOR ? layer->role : layer->hinted_role) == DIO_LAYER_WALL;
    const char *role = walls ? "wall" : "ceiling";
    if (layer->role != DIO_LAYER_FLOOR && !layer->visible)
        dio_warn(loader, "the layer '%s' is hidden, so its %ss are left out", layer->name, role);
    if (layer->role == DIO_LAYER_FLOOR && layer->hinted_role != DIO_LAYER_FLOOR && layer->visible &&
        !dio_is_word(class_name, "floor"))
        dio_warn(loader,
                 "the layer '%s' lies on the floor: give it the class '%s' to make %ss, or 'floor' "
                 "if that is what you meant",
                 layer->name, role, role);
}

// Whether a group's name is as "Storey 2", "2nd floor" or "Upstairs".
static bool names_upper_storey(const char *name) {
    static const char *const words[] = {"storey", "story", "floor"};
    bool numbered = strtol(name + strcspn(name, "0123456789"), NULL, 10) > 1;
    for (; *name; name++) {
        for (int i = 0; numbered && i < COUNT_OF(words); i++)
            if (dio_starts_with_word(name, words[i], strlen(words[i])))
                return true;
        if (dio_starts_with_word(name, "upstairs", strlen("upstairs")))
            return true;
    }
    return false;
}

// Only the property makes a storey, as a group of any name may be there just for tidiness.
static void read_storey(TiledMap *map, MapLayer *layer, const MapLayer *group, Properties *own) {
    Loader *loader = map->loader;
    FilePlace place = loader->place;
    layer->storey = group->storey;
    layer->upper_group =
        layer->kind == GROUP && names_upper_storey(layer->name) ? layer->name : group->upper_group;
    const Property *given = dio_tiled_find_property(*own, "storey");
    const Property *near = dio_tiled_find_property(*own, "story");
    if (given || (near && isdigit((unsigned char)*near->value))) {
        Keys keys;
        float storey;
        dio_tiled_open_keys(map, (Properties){given ? given : near, 1}, &keys);
        if (dio_take_number(&keys, "storey", WHOLE(1, DIO_MAX_STOREYS), &storey)) {
            layer->storey = (int)storey;
            // Tiles with no properties from their layers are shared by all storeys.
            *own = storey > 1 ? dio_tiled_without(map, *own, given) : *own;
        }
        dio_tiled_close_keys(&keys);
        layer->upper_group = NULL;
    }
    loader->place = place;
}

static void warn_of_storey(Loader *loader, const MapLayer *layer) {
    if (layer->kind != TILE_LAYER)
        return;
    if (layer->storey > 1 && !layer->visible && layer->role == DIO_LAYER_FLOOR)
        dio_warn(loader, "the layer '%s' of storey %d is hidden, so its floors are left out",
                 layer->name, layer->storey);
    if (layer->storey == 1 && layer->upper_group && layer->visible &&
        (layer->role == DIO_LAYER_WALL || dio_starts_with_word(layer->upper_group, "stor", 4) ||
         dio_is_word(layer->upper_group, "upstairs")))
        dio_warn(loader,
                 "the layer '%s' is on the ground: to raise it, give the group '%s' the property "
                 "'storey', such as 2. Set it to 1 if this is what you meant",
                 layer->name, layer->upper_group);
}

static MapLayer read_layer(TiledMap *map, const cJSON *node, const MapLayer *group) {
    Loader *loader = map->loader;
    MapLayer layer = {
        .node = node, .name = dio_tiled_name(loader, node, "name"), .role = DIO_LAYER_FLOOR};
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
    Properties own = dio_tiled_class_properties(map, node, FOR_LAYER);
    read_storey(map, &layer, group, &own);
    layer.properties = dio_tiled_merge(map, group->properties, own);
    int mode = BLEND_NORMAL;
    dio_parse_choice(loader, "blend mode", dio_json_text(loader, node, "mode", "normal"),
                     "normal, add, multiply, screen, overlay, darken, lighten, color-dodge, "
                     "color-burn, hard-light, soft-light, difference, exclusion",
                     &mode);
    layer.mode = (BlendMode)mode;
    read_role(loader, &layer, group);
    warn_of_storey(loader, &layer);
    if (layer.kind == TILE_LAYER) {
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
    if (!dio_tiled_has_layer(map, DIO_LAYER_WALL, 0) &&
        !dio_tiled_has_layer(map, DIO_LAYER_FLOOR, 0) &&
        !dio_tiled_has_layer(map, DIO_LAYER_CEILING, 0))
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

    map->builder->level->properties = dio_tiled_game_properties(map, map->properties);
    Keys keys;
    dio_tiled_open_keys(map, map->properties, &keys);
    dio_tiled_define_file(map, &keys, "floor");
    const char *fog_distance = dio_take(&keys, "fog_distance"), *name;
    for (int i = 0; (name = dio_setting_name(loader, i)); i++) {
        const char *value = dio_take(&keys, name);
        if (!value)
            continue;
        bool background = strcmp(name, "background") == 0;
        Table table = {.loader = loader};
        dio_keys_clear(&table.keys, loader);
        add_field(&table, name, strlen(name));
        if (background || strcmp(name, "floor") == 0)
            add_field(&table, value, strlen(value));
        else
            add_fields(&table, value);
        if (strcmp(name, "fog") == 0)
            add_fields(&table, fog_distance);
        // A background that gets this far is meant, so it has to load.
        const char *excuse = dio_excuse(loader, background ? NULL : loader->excuse);
        if (!dio_loader_stopped(loader))
            dio_read_setting(folder, &table);
        dio_find_default_floor(folder);
        dio_excuse(loader, excuse);
    }
    dio_tiled_close_keys(&keys);
}

// Ramp tiles need it, and are made before the settings, which may name tiles. Those report a fault.
static void peek_at_storey_height(TiledMap *map) {
    const Property *given = dio_tiled_find_property(map->properties, "storey_height");
    float height;
    if (given && dio_scan_number(dio_trimmed(map->loader, given->value), &height) &&
        height >= STOREY_HEIGHTS.low && height <= STOREY_HEIGHTS.high)
        map->builder->storey_height = height;
}

static void fill_storeys(TiledMap *map, Folder *folder) {
    for (int i = 0; i < map->layers.count; i++) {
        MapLayer *layer = &map->layers.items[i];
        json_visit(map->loader, layer->node);
        if (layer->visible && !dio_reach_storey(map->builder, layer->storey))
            layer->storey = 1;
    }
    // Where a map has floors, a cell without one is a hole, as Tiled shows it.
    bool floored = dio_tiled_has_layer(map, DIO_LAYER_FLOOR, 1) || map->area.width == 0;
    for (int storey = 1; storey <= dio_world_storeys(map->builder->level->world); storey++) {
        dio_tiled_fill_grid(map, storey, DIO_LAYER_WALL, 0);
        dio_tiled_fill_grid(map, storey, DIO_LAYER_CEILING, 0);
        DioId ground = storey > 1 ? 0 : floored ? folder->floor : dio_default_floor(folder);
        dio_tiled_fill_grid(map, storey, DIO_LAYER_FLOOR, ground);
        dio_join_ramps(map->builder, storey);
    }
}

static void build(TiledMap *map, const cJSON *root) {
    Loader *loader = map->loader;
    json_visit(loader, root);
    map->place = loader->place;
    dio_tiled_read_project(map);
    FOR_EACH_ITEM (node, loader, root, "tilesets")
        dio_tiled_read_tileset(map, node, &map->ranges);
    dio_tiled_sort_tilesets(&map->ranges);
    read_layers(map, &(MapLayer){.node = root,
                                 .storey = 1,
                                 .hinted_role = DIO_LAYER_FLOOR,
                                 .visible = true,
                                 .tint = DIO_WHITE});
    if (!settle_area(map, root) || dio_loader_stopped(loader))
        return;
    map->builder->level->world = dio_world_create(map->area.width, map->area.height, NULL);
    if (!dio_allocated(loader,
                       map->builder->level->world && array_push(&map->stacks, (PartStack){0})))
        return;
    map->properties = dio_tiled_class_properties(map, root, FOR_MAP);
    peek_at_storey_height(map);
    dio_tiled_define_codes(map);
    Folder folder = {.loader = loader, .builder = map->builder, .path = "", .table_folder = ""};
    read_settings(map, root, &folder);
    fill_storeys(map, &folder);
    dio_tiled_place_objects(map);
    dio_tiled_warn_of_unused(map);
    loader->place = map->place;
    dio_tiled_check_project_packaged(map);
}

void dio_read_tiled_map(LevelBuilder *builder, const char *path) {
    TiledMap map = {.loader = builder->loader, .builder = builder, .path = path};
    const cJSON *root = dio_tiled_open(builder->loader, path, "map");
    if (root && read_header(&map, root))
        build(&map, root);
    for (int i = 0; i < map.tilesets.count; i++)
        free(map.tilesets.items[i]->tiles.slots);
    void *owned[] = {map.layers.items,      map.ranges.items,          map.tilesets.items,
                     map.tiles.items,       map.tileset_files.slots,   map.template_files.slots,
                     map.parts.items,       map.stacks.items,          map.part_index.slots,
                     map.stack_index.slots, map.object_pictures.slots, map.shape_tiles.slots,
                     map.classes.slots,     map.named_pictures.slots};
    for (int i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}
