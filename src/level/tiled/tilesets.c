// Tilesets, and the tile that a global id stands for.
#include "base/maths.h"
#include "level/tiled/map.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ID = 1 << 24, // floats hold every whole number up to here
    MAX_MILLISECONDS = 1 << 24,
};

// ---- Images

static void copy_image(int frame, const DioImage *canvas, void *image) {
    (void)frame;
    memcpy(canvas->pixels, ((const DioImage *)image)->pixels,
           (size_t)image_bytes(canvas->width, canvas->height));
}

static const Picture *read_embedded(Loader *loader, const char *base64) {
    DioError error = {DIO_ERROR_DATA, "the image in this file is not valid base64"};
    Bytes bytes = dio_tiled_decode_base64(loader, base64);
    DioImage *image = bytes.data ? dio_image_decode(bytes.data, bytes.size, &error) : NULL;
    const Picture *picture = NULL;
    if (image)
        picture = dio_paint_picture(loader, image->width, image->height, 1, copy_image, image);
    else
        dio_report_error(loader, &error);
    dio_image_destroy(image);
    free(bytes.data);
    return picture;
}

bool dio_tiled_read_image(Loader *loader, SourceTile *tile) {
    if (tile->state != IMAGE_UNREAD)
        return tile->state == IMAGE_READY;
    loader->place = tile->place;
    const char *name = dio_json_text(loader, tile->node, "image", NULL);
    const char *embedded = cJSON_GetStringValue(json_member(tile->node, "data"));
    tile->state = IMAGE_NONE;
    if (!name || !(*name || embedded) || dio_loader_stopped(loader))
        return false;
    const char *path = *name ? dio_tiled_path(loader, name) : NULL;
    const Picture *picture = !path            ? read_embedded(loader, embedded)
                             : tile->is_sheet ? dio_find_strip(loader, path)
                                              : dio_find_image(loader, path);
    tile->state = picture ? IMAGE_READY : IMAGE_LOST;
    if (picture)
        tile->image = *picture->image;
    tile->clear = dio_tiled_color(loader, tile->node, "transparentcolor", 0);
    return picture;
}

// A margin is needed only above and to the left.
static int count_tiles(const Tileset *tileset, int image_length, int tile_length) {
    return max_i(image_length - tileset->margin + tileset->spacing, 0) /
           (tile_length + tileset->spacing);
}

// Tiles are numbered along the image's rows, so another width gives their numbers to other tiles.
static void read_sheet(Loader *loader, Tileset *tileset) {
    SourceTile *sheet = &tileset->sheet;
    if (sheet->state != IMAGE_UNREAD || !dio_tiled_read_image(loader, sheet))
        return;
    Digits digits;
    const char *text = dio_json_scalar(json_member(sheet->node, "imagewidth"), &digits);
    int saved = 0;
    if (!text || !dio_scan_whole(text, 1, MAX_ID, &saved))
        return;
    int before = count_tiles(tileset, saved, tileset->tile_width),
        now = count_tiles(tileset, sheet->image.width, tileset->tile_width);
    if (before != now && count_tiles(tileset, sheet->image.height, tileset->tile_height) > 1)
        dio_warn(loader,
                 "the image of tileset '%s' is now %d tiles wide, not %d: open the map in Tiled, "
                 "which offers to renumber its tiles",
                 tileset->name, now, before);
}

static void cut_from_sheet(Loader *loader, SourceTile *tile) {
    Tileset *tileset = tile->tileset;
    read_sheet(loader, tileset);
    const SourceTile *sheet = &tileset->sheet;
    tile->state = sheet->state;
    if (sheet->state != IMAGE_READY)
        return;
    int width = tileset->tile_width, height = tileset->tile_height, id = (int)tile->id;
    int columns = count_tiles(tileset, sheet->image.width, width);
    if (id >= columns * count_tiles(tileset, sheet->image.height, height)) {
        tile->state = IMAGE_UNREAD; // past the sheet's end, it may have an image of its own
        return;
    }
    tile->clear = sheet->clear;
    tile->image = dio_image_crop(
        &sheet->image,
        (DioRect){tileset->margin + id % columns * (width + tileset->spacing),
                  tileset->margin + id / columns * (height + tileset->spacing), width, height});
}

// A tile of a collection may be a part of its image. A size of 0 is the whole.
static void read_collected(Loader *loader, SourceTile *tile) {
    if (!dio_tiled_read_image(loader, tile))
        return;
    DioRect part;
    part.x = dio_json_int(loader, tile->node, "x", 0, tile->image.width - 1, 0);
    part.y = dio_json_int(loader, tile->node, "y", 0, tile->image.height - 1, 0);
    part.width = dio_json_int(loader, tile->node, "width", 0, DIO_MAX_IMAGE_SIZE, 0);
    part.height = dio_json_int(loader, tile->node, "height", 0, DIO_MAX_IMAGE_SIZE, 0);
    part.width = part.width ? part.width : tile->image.width;
    part.height = part.height ? part.height : tile->image.height;
    tile->image = dio_image_crop(&tile->image, part);
}

static bool read_tile_image(Loader *loader, SourceTile *tile) {
    if (tile->state == IMAGE_UNREAD && tile->tileset->tile_width)
        cut_from_sheet(loader, tile);
    if (tile->state == IMAGE_UNREAD)
        read_collected(loader, tile);
    return tile->state == IMAGE_READY;
}

// ---- Tiles

// Each is made when it is first named. NULL without memory.
static SourceTile *tile_of(TiledMap *map, Tileset *tileset, uint32_t id) {
    Loader *loader = map->loader;
    uint32_t known = int_map_get(&tileset->tiles, id);
    if (known)
        return map->tiles.items[known - 1];
    const SourceTile *sheet = &tileset->sheet;
    SourceTile fresh = {.tileset = tileset,
                        .id = id,
                        .place = sheet->place,
                        .properties = sheet->properties,
                        .stated = sheet->properties};
    SourceTile *tile = dio_keep_copy(loader, &fresh, sizeof fresh);
    bool added = tile && dio_allocated(loader, array_push(&map->tiles, tile)) &&
                 dio_int_map_add(loader, &tileset->tiles, id, (uint32_t)map->tiles.count);
    return added ? tile : NULL;
}

static uint32_t read_id(Loader *loader, const cJSON *node, const char *name) {
    return (uint32_t)dio_json_needed(loader, node, name, 0, MAX_ID);
}

static void read_animation(TiledMap *map, SourceTile *tile) {
    Loader *loader = map->loader;
    ARRAY(TileFrame) frames = {0};
    int64_t end = 0;
    loader->place = tile->place;
    FOR_EACH_ITEM (node, loader, tile->node, "animation") {
        SourceTile *shown = tile_of(map, tile->tileset, read_id(loader, node, "tileid"));
        int duration = dio_json_needed(loader, node, "duration", 0, MAX_MILLISECONDS);
        if (shown && read_tile_image(loader, shown)) {
            end += duration ? duration : MAX_MILLISECONDS; // Tiled stops at a frame of no duration
            dio_allocated(loader, array_push(&frames, (TileFrame){shown, end}));
        } else if (shown && shown->state == IMAGE_NONE) {
            json_visit(loader, node);
            dio_warn(loader, "this frame is left out: it shows tile %u, which the tileset lacks",
                     (unsigned)shown->id);
        }
    }
    tile->frames = frames.count ? dio_keep(loader, frames.items) : NULL;
    tile->frame_count = tile->frames ? frames.count : 0;
}

bool dio_tiled_use_tile(TiledMap *map, SourceTile *tile) {
    Loader *loader = map->loader;
    if (!tile->used) {
        FilePlace place = loader->place;
        dio_report_held(loader, &tile->tileset->problem);
        if (tile->tileset->lost) {
            tile->state = IMAGE_LOST;
        } else {
            read_tile_image(loader, tile);
            read_animation(map, tile);
        }
        tile->used = true;
        loader->place = place;
    }
    return tile->state == IMAGE_READY;
}

// Before Tiled 1.2, JSON had tiles as the members of an object, named by their ids.
static SourceTile *named_tile(TiledMap *map, Tileset *tileset, const cJSON *node) {
    uint32_t id;
    json_visit(map->loader, node);
    bool by_name = node->string && dio_tiled_scan_gid(node->string, &id) && id <= MAX_ID;
    return tile_of(map, tileset, by_name ? id : read_id(map->loader, node, "id"));
}

static void add_properties(TiledMap *map, SourceTile *tile, Properties properties) {
    tile->stated = dio_tiled_merge(map, tile->stated, properties);
    tile->properties =
        dio_tiled_merge(map, dio_tiled_defaults(map, tile->class_name, FOR_TILE), tile->stated);
}

static void read_tile(TiledMap *map, Tileset *tileset, const cJSON *node) {
    SourceTile *tile = named_tile(map, tileset, node);
    if (!tile)
        return;
    tile->node = node;
    tile->place = map->loader->place;
    tile->class_name = dio_tiled_class(map->loader, node, NULL);
    // Tiled 1.0 let the layer of a tile's collision shapes have properties, which are now the
    // tile's.
    const cJSON *shapes = json_member(node, "objectgroup");
    shapes = shapes ? shapes : dio_json_list(map->loader, node, "layers");
    add_properties(
        map, tile,
        dio_tiled_properties(map, node, dio_tiled_properties(map, shapes, (Properties){0})));
}

static void read_old_tile_properties(TiledMap *map, Tileset *tileset, const cJSON *root) {
    const cJSON *all = json_member(root, "tileproperties"),
                *all_types = json_member(root, "tilepropertytypes"), *values;
    const cJSON *types = all_types && cJSON_IsObject(all_types) ? all_types->child : NULL;
    cJSON_ArrayForEach (values, all) {
        SourceTile *tile = named_tile(map, tileset, values);
        bool typed = types && values->string && strcmp(types->string, values->string) == 0;
        if (tile)
            add_properties(map, tile, dio_tiled_old_properties(map, values, typed ? types : NULL));
        types = typed ? types->next : types;
    }
}

// ---- Tilesets

static void read_placement(Loader *loader, const cJSON *node, Tileset *tileset) {
    enum { BOTTOM_LEFT = 6, UNSPECIFIED = 9 };
    int alignment = UNSPECIFIED;
    dio_parse_choice(
        loader, "objectalignment", dio_json_text(loader, node, "objectalignment", "unspecified"),
        "topleft, top, topright, left, center, right, bottomleft, bottom, bottomright, unspecified",
        &alignment);
    div_t cell = div(alignment == UNSPECIFIED ? BOTTOM_LEFT : alignment, 3);
    tileset->anchor = (DioVec2){(float)cell.rem / 2, (float)cell.quot / 2};
    tileset->fit_to_grid = dio_is_word(dio_json_text(loader, node, "tilerendersize", ""), "grid");
    tileset->keep_aspect =
        dio_is_word(dio_json_text(loader, node, "fillmode", ""), "preserve-aspect-fit");
    const cJSON *offset = json_member(node, "tileoffset");
    tileset->offset_x =
        dio_json_int(loader, offset, "x", -DIO_MAX_IMAGE_SIZE, DIO_MAX_IMAGE_SIZE, 0);
    tileset->offset_y =
        dio_json_int(loader, offset, "y", -DIO_MAX_IMAGE_SIZE, DIO_MAX_IMAGE_SIZE, 0);
}

static void read_contents(TiledMap *map, const cJSON *node, Tileset *tileset) {
    Loader *loader = map->loader;
    tileset->name = dio_json_text(loader, node, "name", "");
    tileset->sheet = (SourceTile){.node = node, .place = loader->place, .is_sheet = true};
    tileset->sheet.properties = dio_tiled_class_properties(map, node, FOR_TILESET);
    if (*dio_json_text(loader, node, "image", "") || json_member(node, "data")) {
        tileset->tile_width = dio_json_needed(loader, node, "tilewidth", 1, DIO_MAX_IMAGE_SIZE);
        tileset->tile_height = dio_json_needed(loader, node, "tileheight", 1, DIO_MAX_IMAGE_SIZE);
        tileset->margin = dio_json_int(loader, node, "margin", 0, DIO_MAX_IMAGE_SIZE, 0);
        tileset->spacing = dio_json_int(loader, node, "spacing", 0, DIO_MAX_IMAGE_SIZE, 0);
    }
    read_placement(loader, node, tileset);
    const cJSON *tiles = json_member(node, "tiles"), *tile;
    cJSON_ArrayForEach (tile, tiles)
        read_tile(map, tileset, tile);
    read_old_tile_properties(map, tileset, node);
}

// From the file at `path`, or for NULL from `node` itself.
static Tileset *read_tileset(TiledMap *map, const cJSON *node, const char *path) {
    Loader *loader = map->loader;
    Tileset *tileset = dio_keep_copy(loader, &(Tileset){.name = ""}, sizeof *tileset);
    if (!tileset || !dio_allocated(loader, array_push(&map->tilesets, tileset)))
        return NULL;
    FilePlace naming = loader->place;
    int faults = loader->faults;
    loader->held = &tileset->problem;
    const cJSON *root = path ? dio_tiled_open(loader, path, "tileset") : node;
    if (json_member(root, "source"))
        dio_report(loader,
                   "a tileset file may not include another, as they could include each other");
    else if (root)
        read_contents(map, root, tileset);
    tileset->lost = !root || loader->faults != faults;
    loader->held = NULL;
    loader->place = naming;
    return tileset;
}

void dio_tiled_read_tileset(TiledMap *map, const cJSON *node, TilesetRanges *ranges) {
    Loader *loader = map->loader;
    uint32_t first = (uint32_t)dio_json_needed(loader, node, "firstgid", 1, MAX_ID);
    const char *source = dio_json_text(loader, node, "source", NULL);
    const char *path = source ? dio_tiled_path(loader, source) : NULL;
    Tileset *tileset = path ? dio_names_get(&map->tileset_files, path) : NULL;
    if (!tileset) {
        tileset = read_tileset(map, node, path);
        if (tileset && path)
            dio_allocated(loader, dio_names_set(&map->tileset_files, path, tileset));
    }
    if (tileset)
        dio_allocated(loader, array_push(ranges, (TilesetRange){first, ranges->count, tileset}));
}

static int by_first_id(const void *a, const void *b) {
    const TilesetRange *one = a, *other = b;
    return one->first != other->first ? (int)one->first - (int)other->first
                                      : one->order - other->order;
}

void dio_tiled_sort_tilesets(TilesetRanges *ranges) {
    if (ranges->count > 1)
        qsort(ranges->items, (size_t)ranges->count, sizeof *ranges->items, by_first_id);
}

SourceTile *dio_tiled_find_tile(TiledMap *map, const TilesetRanges *ranges, uint32_t gid,
                                const char *where) {
    uint32_t number = gid & TILE_NUMBER;
    int low; // the first that starts past `number`
    LOWER_BOUND(low, ranges->count, ranges->items[low].first <= number);
    if (low == 0) {
        dio_report(
            map->loader,
            "%s has tile id %u, which is in no tileset: add its tileset to the map, or erase it",
            where, (unsigned)number);
        return NULL;
    }
    TilesetRange owner = ranges->items[low - 1];
    SourceTile *tile = tile_of(map, owner.tileset, number - owner.first);
    if (!tile || dio_tiled_use_tile(map, tile))
        return tile;
    if (tile->state == IMAGE_NONE)
        dio_report(map->loader,
                   "%s has tile id %u, but tileset '%s' has no tile %u: erase or replace it in "
                   "Tiled, which marks it in red",
                   where, (unsigned)number, owner.tileset->name, (unsigned)tile->id);
    return NULL;
}

// ---- What is never used

static void warn_if_missing(Loader *loader, const SourceTile *tile) {
    const char *name = cJSON_GetStringValue(json_member(tile->node, "image"));
    if (tile->state != IMAGE_UNREAD || !name || !*name)
        return;
    FilePath path;
    dio_path_resolve(&loader->paths, dio_folder_of(loader, tile->place.file), name, &path, NULL);
    if (dio_path_kind(path.text) != PATH_MISSING)
        return;
    loader->place = tile->place;
    dio_warn(loader, "%s is missing, though the map does not use it", path.text);
    dio_note_wanted(loader, dio_keep_text(loader, "%s", path.text));
}

void dio_tiled_warn_of_unused(TiledMap *map) {
    Loader *loader = map->loader;
    dio_excuse(loader, "The map uses no tile of this tileset");
    for (int i = 0; i < map->tilesets.count; i++) {
        dio_report_held(loader, &map->tilesets.items[i]->problem);
        warn_if_missing(loader, &map->tilesets.items[i]->sheet);
    }
    dio_excuse(loader, NULL);
    for (int i = 0; i < map->tiles.count; i++)
        warn_if_missing(loader, map->tiles.items[i]);
}
