// Tilesets, and the tile that a global id stands for.
#include "base/maths.h"
#include "level/tiled/map.h"

#include <stdlib.h>

enum {
    MAX_ID = 1 << 24, // floats hold every whole number up to here
    MAX_MILLISECONDS = 1 << 24,
};

bool dio_tiled_read_image(Loader *loader, const cJSON *node, SourceTile *art) {
    const char *name = dio_json_text(loader, node, "image", "");
    const Picture *picture = *name ? dio_find_image(loader, dio_tiled_path(loader, name)) : NULL;
    if (picture)
        art->image = *picture->image;
    art->clear = dio_tiled_color(loader, node, "transparentcolor", 0);
    return picture;
}

// A margin is needed only above and to the left.
static int count_tiles(const Tileset *tileset, int image_length, int tile_length) {
    return max_i(image_length - tileset->margin + tileset->spacing, 0) /
           (tile_length + tileset->spacing);
}

static SourceTile *add_art(TiledMap *map, Tileset *tileset, uint32_t id, SourceTile art) {
    Loader *loader = map->loader;
    SourceTile *kept = dio_keep_copy(loader, &art, sizeof art);
    bool added = kept && dio_allocated(loader, array_push(&map->art, kept)) &&
                 dio_int_map_add(loader, &tileset->tiles, id, (uint32_t)map->art.count);
    return added ? kept : NULL;
}

// A sheet's tiles are cut when first needed. NULL if there is no such tile.
static SourceTile *find_tile(TiledMap *map, Tileset *tileset, uint32_t id) {
    uint32_t known = int_map_get(&tileset->tiles, id);
    if (known)
        return map->art.items[known - 1];
    SourceTile art = tileset->sheet;
    if (!art.image.pixels)
        return NULL;
    int width = tileset->tile_width, height = tileset->tile_height;
    int columns = count_tiles(tileset, art.image.width, width);
    if (id >= (uint32_t)(columns * count_tiles(tileset, art.image.height, height)))
        return NULL;
    art.image = dio_image_crop(
        &art.image, (DioRect){tileset->margin + (int)id % columns * (width + tileset->spacing),
                              tileset->margin + (int)id / columns * (height + tileset->spacing),
                              width, height});
    return add_art(map, tileset, id, art);
}

// A tile of a collection may be a part of its image.
static SourceTile *read_collected(TiledMap *map, Tileset *tileset, uint32_t id, const cJSON *node) {
    Loader *loader = map->loader;
    SourceTile art = tileset->sheet;
    if (!dio_tiled_read_image(loader, node, &art)) {
        tileset->lost |= *dio_json_text(loader, node, "image", "") != 0;
        return NULL;
    }
    DioRect part;
    part.x = dio_json_int(loader, node, "x", 0, art.image.width - 1, 0);
    part.y = dio_json_int(loader, node, "y", 0, art.image.height - 1, 0);
    part.width = dio_json_int(loader, node, "width", 1, DIO_MAX_IMAGE_SIZE, art.image.width);
    part.height = dio_json_int(loader, node, "height", 1, DIO_MAX_IMAGE_SIZE, art.image.height);
    art.image = dio_image_crop(&art.image, part);
    return add_art(map, tileset, id, art);
}

static uint32_t read_id(Loader *loader, const cJSON *node, const char *name) {
    return (uint32_t)dio_json_needed(loader, node, name, 0, MAX_ID);
}

// Before Tiled 1.2, JSON had tiles as the members of an object, named by their ids.
static uint32_t tile_id(Loader *loader, const cJSON *tile) {
    uint32_t id;
    json_visit(loader, tile);
    return tile->string && dio_tiled_scan_gid(tile->string, &id) ? id : read_id(loader, tile, "id");
}

static void read_tile(TiledMap *map, Tileset *tileset, const cJSON *node) {
    Loader *loader = map->loader;
    uint32_t id = tile_id(loader, node);
    SourceTile *art = find_tile(map, tileset, id);
    art = art ? art : read_collected(map, tileset, id, node);
    // Tiled keeps what it knew of tiles that a smaller image no longer has.
    if (!art)
        return;
    art->class_name = dio_tiled_class(loader, node, NULL);
    art->stated = dio_tiled_properties(map, node, art->stated);
    art->properties =
        dio_tiled_merge(loader, dio_tiled_defaults(map, art->class_name), art->stated);
    art->place = loader->place;
}

static void read_animation(TiledMap *map, Tileset *tileset, const cJSON *tile) {
    Loader *loader = map->loader;
    SourceTile *art =
        json_member(tile, "animation") ? find_tile(map, tileset, tile_id(loader, tile)) : NULL;
    if (!art)
        return;
    ARRAY(TileFrame) frames = {0};
    int64_t end = 0;
    FOR_EACH_ITEM (node, loader, tile, "animation") {
        uint32_t id = read_id(loader, node, "tileid");
        const SourceTile *shown = find_tile(map, tileset, id);
        int duration = dio_json_needed(loader, node, "duration", 0, MAX_MILLISECONDS);
        end += duration ? duration : MAX_MILLISECONDS; // Tiled stops at a frame of no duration
        if (shown)
            dio_allocated(loader, array_push(&frames, (TileFrame){shown, end}));
        else if (!tileset->lost)
            dio_report(loader, "this frame shows tile %u, which the tileset lacks", (unsigned)id);
    }
    art->frames = frames.count ? dio_keep(loader, frames.items) : NULL;
    art->frame_count = art->frames ? frames.count : 0;
}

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
    tileset->sheet = (SourceTile){.tileset = tileset, .place = loader->place};
    tileset->sheet.properties = tileset->sheet.stated = dio_tiled_class_properties(map, node);
    tileset->lost = false;
    if (json_member(node, "image")) {
        tileset->tile_width = dio_json_needed(loader, node, "tilewidth", 1, DIO_MAX_IMAGE_SIZE);
        tileset->tile_height = dio_json_needed(loader, node, "tileheight", 1, DIO_MAX_IMAGE_SIZE);
        tileset->margin = dio_json_int(loader, node, "margin", 0, DIO_MAX_IMAGE_SIZE, 0);
        tileset->spacing = dio_json_int(loader, node, "spacing", 0, DIO_MAX_IMAGE_SIZE, 0);
        if (!*dio_json_text(loader, node, "image", ""))
            dio_report(loader, "the tileset's image must be a file of its own");
        tileset->lost = !dio_tiled_read_image(loader, node, &tileset->sheet);
    }
    read_placement(loader, node, tileset);
    const cJSON *tiles = json_member(node, "tiles"), *tile;
    cJSON_ArrayForEach (tile, tiles)
        read_tile(map, tileset, tile);
    cJSON_ArrayForEach (tile, tiles)
        read_animation(map, tileset, tile);
}

static Tileset *new_tileset(TiledMap *map) {
    Tileset *tileset =
        dio_keep_copy(map->loader, &(Tileset){.name = "", .lost = true}, sizeof *tileset);
    return tileset && dio_allocated(map->loader, array_push(&map->tilesets, tileset)) ? tileset
                                                                                      : NULL;
}

static Tileset *read_file(TiledMap *map, const char *path) {
    Loader *loader = map->loader;
    Tileset *tileset = dio_names_get(&map->tileset_files, path);
    if (tileset)
        return tileset;
    tileset = new_tileset(map);
    if (!tileset || !dio_allocated(loader, dio_names_set(&map->tileset_files, path, tileset)))
        return NULL;
    FilePlace naming = loader->place;
    const cJSON *root = dio_tiled_open(loader, path, "tileset");
    if (json_member(root, "source"))
        dio_report(loader,
                   "a tileset file may not include another, as they could include each other");
    else if (root)
        read_contents(map, root, tileset);
    loader->place = naming;
    return tileset;
}

void dio_tiled_read_tileset(TiledMap *map, const cJSON *node, TilesetRanges *ranges) {
    Loader *loader = map->loader;
    uint32_t first = (uint32_t)dio_json_needed(loader, node, "firstgid", 1, MAX_ID);
    const char *source = dio_json_text(loader, node, "source", NULL);
    Tileset *tileset = source ? read_file(map, dio_tiled_path(loader, source)) : new_tileset(map);
    if (tileset && !source)
        read_contents(map, node, tileset);
    json_visit(loader, node);
    if (ranges->count > 0 && first < ranges->items[ranges->count - 1].first)
        dio_report(loader, "tilesets must be in the order of their firstgid");
    else if (tileset)
        dio_allocated(loader, array_push(ranges, (TilesetRange){first, tileset}));
}

SourceTile *dio_tiled_find_tile(TiledMap *map, const TilesetRanges *ranges, uint32_t gid,
                                const char *where) {
    uint32_t number = gid & TILE_NUMBER;
    int low = 0, high = ranges->count; // closing in on the first that starts past `number`
    while (low < high) {
        int middle = (low + high) / 2;
        if (ranges->items[middle].first <= number)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0) {
        dio_report(map->loader, "%s has tile id %u, which is in no tileset", where,
                   (unsigned)number);
        return NULL;
    }
    TilesetRange owner = ranges->items[low - 1];
    SourceTile *art = find_tile(map, owner.tileset, number - owner.first);
    if (!art && !owner.tileset->lost)
        dio_report(map->loader, "%s has tile id %u, but tileset '%s' has no tile %u", where,
                   (unsigned)number, owner.tileset->name, (unsigned)(number - owner.first));
    return art;
}
