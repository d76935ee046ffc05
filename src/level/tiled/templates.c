// Objects as they are written, and the templates that they start from.
#include "base/maths.h"
#include "level/tiled/map.h"

#include <stdlib.h>
#include <string.h>

#define ANY_PIXELS ((Range){-1e9f, 1e9f, false})

static const MapObject blank = {.visible = true, .opacity = 1};

static void read_points(Loader *loader, const cJSON *node, const char *name, MapObject *object) {
    ARRAY(DioVec2) points = {0};
    FOR_EACH_ITEM (item, loader, node, name) {
        DioVec2 point = {dio_json_number(loader, item, "x", ANY_PIXELS, 0), 0};
        point.y = dio_json_number(loader, item, "y", ANY_PIXELS, 0);
        dio_allocated(loader, array_push(&points, point));
    }
    object->points = points.count ? dio_keep(loader, points.items) : NULL;
    object->point_count = object->points ? points.count : 0;
}

static bool read_tile(TiledMap *map, const cJSON *node, const TilesetRanges *ranges,
                      MapObject *object) {
    Digits digits;
    const char *text = dio_json_scalar(json_member(node, "gid"), &digits);
    uint32_t gid = 0;
    const char *end = text ? dio_tiled_scan_gid(text, &gid) : "";
    if (!end || *end)
        return dio_problem(map->loader, "gid must be a tile id, not '%s'", text);
    if (!(gid & TILE_NUMBER))
        return true;
    object->art = dio_tiled_find_tile(map, ranges, gid, "this object");
    object->flips = gid & FLIPS;
    return object->art;
}

static bool is_marked(const cJSON *node, const char *name) {
    const cJSON *mark = json_member(node, name);
    return mark && !cJSON_IsFalse(mark) && !cJSON_IsNull(mark);
}

// An instance that names no outline has its template's.
static void read_outline(Loader *loader, const cJSON *node, MapObject *object) {
    static const char *const names[] = {[RECTANGLE] = "point",
                                        [ELLIPSE] = "ellipse",
                                        [CAPSULE] = "capsule",
                                        [POLYGON] = "polygon",
                                        [POLYLINE] = "polyline"};
    for (Outline outline = RECTANGLE; outline <= POLYLINE; outline++) {
        if (!is_marked(node, names[outline]))
            continue;
        object->points = NULL;
        if (outline >= POLYGON)
            read_points(loader, node, names[outline], object);
        object->outline = outline < POLYGON || object->points ? outline : RECTANGLE;
    }
    const char *text = cJSON_GetStringValue(json_member(json_member(node, "text"), "text"));
    object->text = text ? dio_keep_text(loader, "%s", text) : object->text;
}

// A polygon or a polyline has no size in the file. Its rectangle is the one round its points.
static void measure_points(MapObject *object) {
    DioVec2 low = object->points[0], high = low;
    for (const DioVec2 *point = object->points; point < object->points + object->point_count;
         point++) {
        low = (DioVec2){min_f(low.x, point->x), min_f(low.y, point->y)};
        high = (DioVec2){max_f(high.x, point->x), max_f(high.y, point->y)};
    }
    object->corner = low;
    object->size = vec2_sub(high, low);
}

// Changes `object` by what `node` says.
static bool read_over(TiledMap *map, const cJSON *node, const TilesetRanges *ranges,
                      MapObject *object) {
    Loader *loader = map->loader;
    const char *name = dio_tiled_name(loader, node, "name");
    object->name = *name ? dio_keep_text(loader, "%s", name) : object->name;
    object->class_name = dio_tiled_class(loader, node, object->class_name);
    object->id = dio_json_int(loader, node, "id", 0, 2000000000, 0);
    object->position.x = dio_json_number(loader, node, "x", ANY_PIXELS, 0);
    object->position.y = dio_json_number(loader, node, "y", ANY_PIXELS, 0);
    // An instance without a size of its own may still write one of 0 x 0.
    DioVec2 size = {dio_json_number(loader, node, "width", ANY_PIXELS, object->size.x),
                    dio_json_number(loader, node, "height", ANY_PIXELS, object->size.y)};
    object->size = size.x != 0 || size.y != 0 ? size : object->size;
    object->opacity = dio_json_number(loader, node, "opacity", FRACTION, object->opacity);
    object->rotation = dio_json_number(loader, node, "rotation", ANY_NUMBER, object->rotation);
    object->visible = dio_json_switch(loader, node, "visible", object->visible);
    read_outline(loader, node, object);
    object->properties = dio_tiled_properties(map, node, object->properties);
    return read_tile(map, node, ranges, object);
}

// XML has a list of each thing, and JSON only the one.
static const cJSON *only(Loader *loader, const cJSON *root, const char *name, const char *list) {
    const cJSON *member = json_member(root, name);
    return member ? member : dio_json_list(loader, root, list);
}

static bool read_template(TiledMap *map, const char *path, MapObject *object) {
    Loader *loader = map->loader;
    const cJSON *root = dio_tiled_open(loader, path, "template");
    if (!root)
        return false;
    const cJSON *node = only(loader, root, "object", "objects"),
                *tileset = only(loader, root, "tileset", "tilesets");
    json_visit(loader, node);
    if (!node)
        return dio_problem(loader, "this template has no object");
    if (json_member(node, "template"))
        return dio_problem(loader,
                           "a template may not include another, as they could include each other");
    TilesetRanges ranges = {0};
    if (tileset)
        dio_tiled_read_tileset(map, tileset, &ranges);
    bool read = read_over(map, node, &ranges, object);
    free(ranges.items);
    return read;
}

// A template that could not be read makes invisible objects.
static MapObject find_template(TiledMap *map, const char *path) {
    const MapObject *known = dio_names_get(&map->template_files, path);
    if (known)
        return *known;
    FilePlace naming = map->loader->place;
    MapObject object = blank;
    if (!read_template(map, path, &object))
        object = (MapObject){0};
    map->loader->place = naming;
    dio_keep_named(map->loader, &map->template_files, path, &object, sizeof object);
    return object;
}

bool dio_tiled_read_object(TiledMap *map, const cJSON *node, MapObject *object) {
    Loader *loader = map->loader;
    if (!dio_json_switch(loader, node, "visible", true))
        return false;
    const char *name = dio_json_text(loader, node, "template", "");
    *object = *name ? find_template(map, dio_tiled_path(loader, name)) : blank;
    if (!read_over(map, node, &map->ranges, object) || !object->visible)
        return false;
    const SourceTile *art = object->art;
    if (art) {
        object->class_name = object->class_name ? object->class_name : art->class_name;
        // What it does not say itself it has from its tile, with the defaults of the tile's class.
        bool alike = art->class_name && strcmp(art->class_name, object->class_name) == 0;
        object->properties =
            dio_tiled_merge(map, alike ? art->properties : art->stated, object->properties);
        object->size.x = object->size.x > 0 ? object->size.x : (float)art->image.width;
        object->size.y = object->size.y > 0 ? object->size.y : (float)art->image.height;
    } else if (object->points && dio_tiled_work(map, (uint64_t)object->point_count)) {
        measure_points(object);
    }
    object->properties = dio_tiled_merge(
        map, dio_tiled_defaults(map, object->class_name, FOR_OBJECT), object->properties);
    return true;
}
