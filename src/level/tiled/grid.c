// From stacks of parts to the world's tiles and cells.
#include "asset/texture.h"
#include "base/maths.h"
#include "level/tiled/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // A stack costs a texture and one of the world's 65,535 tiles. So only the commonest stacks of
    // floors are painted, and the others get flat shapes for their upper parts.
    MAX_PAINTED_STACKS = 16384,
    MAX_PAINTED_BYTES = 256 << 20,
    MAX_NUMBER = 65535,
};

static const CellPart *top_part(const TiledMap *map, uint32_t stack) {
    return &map->parts.items[map->stacks.items[stack].part - 1];
}

typedef ARRAY(CellPart) CellParts;

// The parts of `stack` that lie above `base`, the lowest first.
static bool list_parts(TiledMap *map, uint32_t stack, uint32_t base, CellParts *parts) {
    int count = 0;
    for (uint32_t at = stack; at != base; at = map->stacks.items[at].below)
        count++;
    if (!dio_tiled_work(map, (uint64_t)count) ||
        !dio_allocated(map->loader, array_reserve(parts, count)))
        return false;
    parts->count = count;
    for (uint32_t at = stack; at != base; at = map->stacks.items[at].below)
        parts->items[--count] = *top_part(map, at);
    return true;
}

// A tile of the world whose top and side are still to be found.
typedef struct UnlinkedTile {
    TilePlan plan;
    DioId id;        // 0 after a problem
    Properties keys; // that name them
} UnlinkedTile;

// A ramp is flipped and rotated with the tile that says which way it climbs.
static DioVec2 turned_rise(DioVec2 rise, const CellParts *parts) {
    uint32_t flips = 0;
    for (int i = 0; i < parts->count; i++)
        if (dio_tiled_find_property(parts->items[i].art->properties, "climbs"))
            flips = parts->items[i].flips;
    if (flips & FLIP_DIAGONAL)
        rise = (DioVec2){rise.y, rise.x};
    return (DioVec2){flips & FLIP_ACROSS ? 0 - rise.x : rise.x,
                     flips & FLIP_DOWN ? 0 - rise.y : rise.y};
}

static UnlinkedTile make_tile(TiledMap *map, const CellParts *parts, const char *code) {
    Properties properties = {0};
    for (const CellPart *part = parts->items; part < parts->items + parts->count; part++) {
        properties = dio_tiled_merge(map, properties, part->layer_properties);
        properties = dio_tiled_merge(map, properties, part->art->properties);
    }
    Picture *picture = dio_tiled_paint(map, parts->items, parts->count, 0, 0);
    Keys keys;
    dio_tiled_open_keys(map, properties, &keys);
    keys.place = parts->items[parts->count - 1].art->place;
    dio_tiled_define_file(map, &keys, "top");
    dio_tiled_define_file(map, &keys, "side");
    UnlinkedTile tile = {
        dio_take_tile(map->builder, &keys, dio_tiled_take_texture(map, &keys, picture)),
        .keys = properties};
    dio_tiled_close_keys(&keys);
    tile.plan.tile.rise = turned_rise(tile.plan.tile.rise, parts);
    tile.plan.properties = dio_tiled_game_properties(map, properties);
    tile.id = picture ? dio_place_tile(map->builder, &tile.plan, code) : 0;
    return tile;
}

static void link_tile(TiledMap *map, UnlinkedTile tile) {
    if (!tile.plan.top && !tile.plan.side)
        return;
    Keys keys;
    dio_tiled_open_keys(map, tile.keys, &keys);
    if (dio_take(&keys, "top") && !dio_find_tile(map->builder, tile.plan.top))
        tile.plan.top = NULL;
    if (dio_take(&keys, "side") && !dio_find_tile(map->builder, tile.plan.side))
        tile.plan.side = NULL;
    dio_link_tile(map->builder, tile.id, &tile.plan);
    dio_tiled_close_keys(&keys);
}

// A stack's tile, or 0 after a problem.
static DioId tile_of(TiledMap *map, uint32_t stack) {
    CellParts parts = {0};
    if (stack && !map->stacks.items[stack].tile && list_parts(map, stack, 0, &parts)) {
        FilePlace place = map->loader->place;
        UnlinkedTile tile = make_tile(map, &parts, NULL);
        link_tile(map, tile);
        map->stacks.items[stack].tile = tile.id;
        map->loader->place = place;
    }
    free(parts.items);
    return map->stacks.items[stack].tile;
}

// ---- Codes and numbers

// Makes the sheet of a tile that has a `number`. Gives its `char`, if it has one that is new.
static const char *define_number(TiledMap *map, SourceTile *art) {
    Loader *loader = map->loader;
    DioLevel *level = map->builder->level;
    Keys keys;
    float number = -1;
    dio_tiled_open_keys(map, art->properties, &keys);
    dio_take_number(&keys, "number", WHOLE(0, MAX_NUMBER), &number);
    Digits decimal = dio_digits((double)number);
    bool numbered =
        number >= 0 && (!dio_names_get(&level->pictures, decimal.text) ||
                        dio_problem(loader, "number %s is defined twice", decimal.text));
    const char *code = dio_take(&keys, "char");
    if (code && dio_names_get(&level->tiles, code)) {
        dio_report(loader, "code '%s' is defined twice", code);
        code = NULL;
    }
    const char *excuse = dio_excuse(loader, NULL);
    bool shown = (numbered || code) && dio_tiled_use_tile(map, art);
    dio_excuse(loader, excuse);
    if (shown && numbered) {
        CellPart part = dio_tiled_whole_part(map, art, 0);
        ObjectPlan plan = dio_object_plan();
        dio_take_picture(
            &keys, dio_tiled_take_texture(map, &keys, dio_tiled_paint(map, &part, 1, 0, 0)), &plan);
        dio_keep_named(loader, &level->pictures, decimal.text, &plan.sheet, sizeof(DioSheet *));
    }
    dio_tiled_close_keys(&keys);
    return shown ? code : NULL;
}

void dio_tiled_define_codes(TiledMap *map) {
    Loader *loader = map->loader;
    ARRAY(UnlinkedTile) coded = {0};
    for (int i = 0; i < map->tiles.count && !dio_loader_stopped(loader); i++) {
        SourceTile *art = map->tiles.items[i];
        loader->place = art->place;
        const char *code = art->properties.count > 0 ? define_number(map, art) : NULL;
        CellPart part = dio_tiled_whole_part(map, art, 0);
        uint32_t stack = code ? dio_tiled_stack(map, 0, part) : 0;
        if (!stack)
            continue;
        UnlinkedTile tile = make_tile(map, &(CellParts){&part, 1, 1}, code);
        map->stacks.items[stack].tile = tile.id;
        dio_allocated(loader, array_push(&coded, tile));
    }
    for (int i = 0; i < coded.count; i++)
        link_tile(map, coded.items[i]);
    free(coded.items);
    loader->place = map->place;
}

// ---- Cells

bool dio_tiled_has_layer(const TiledMap *map, DioLayer role, int storey) {
    for (int i = 0; i < map->layers.count; i++)
        if (map->layers.items[i].kind != OBJECT_LAYER && map->layers.items[i].role == role &&
            (!storey || map->layers.items[i].storey == storey))
            return true;
    return false;
}

// It is a layer that makes walls, whatever its tiles say. Call this once the uses are counted.
static void warn_of_walls_on_floor(TiledMap *map) {
    Loader *loader = map->loader;
    bool walled = dio_tiled_has_layer(map, DIO_LAYER_WALL, 0);
    for (int i = 1; i < map->stacks.count; i++) {
        if (!map->stacks.items[i].uses)
            continue;
        const SourceTile *art = top_part(map, (uint32_t)i)->art;
        DioTile tile;
        bool panel = dio_tile_get(map->builder->level->world, map->stacks.items[i].tile, &tile) &&
                     tile.form != DIO_TILE_BLOCK;
        loader->place = art->place;
        if (panel || (!walled && art->class_name && dio_is_word(art->class_name, "wall")))
            dio_warn(loader,
                     "tile %u is a %s, but lies flat on a floor layer: paint it on a layer named "
                     "'Walls'",
                     (unsigned)art->id, panel && tile.form == DIO_TILE_DOOR ? "door" : "wall");
    }
    loader->place = map->place;
}

static int by_descending_value(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first < second) - (first > second);
}

static void paint_commonest(TiledMap *map, const uint32_t *cells, int cell_count) {
    for (int i = 0; i < cell_count; i++)
        map->stacks.items[cells[i]].uses++;
    ARRAY(uint64_t) ranks = {0}; // uses, then the stack's number
    for (int i = 1; i < map->stacks.count; i++)
        if (map->stacks.items[i].uses && map->stacks.items[i].below)
            dio_allocated(
                map->loader,
                array_push(&ranks, (uint64_t)map->stacks.items[i].uses << 32 | (uint32_t)i));
    if (ranks.count > 0)
        qsort(ranks.items, (size_t)ranks.count, sizeof *ranks.items, by_descending_value);
    uint64_t budget = map->loader->bytes_spent + MAX_PAINTED_BYTES;
    for (int i = 0; i < min_i(ranks.count, MAX_PAINTED_STACKS) && map->loader->bytes_spent < budget;
         i++)
        tile_of(map, (uint32_t)ranks.items[i]);
    free(ranks.items);
}

static bool add_flat_shape(TiledMap *map, DioShape shape, bool click_through) {
    DioError error;
    shape.solid = shape.casts_shadow = false;
    if (!dio_has_room(map->builder, 1))
        return false;
    dio_apply_traits(map->builder, dio_shape_add(map->builder->level->world, &shape, &error),
                     &(Traits){.click_through = click_through}, &error);
    return true;
}

// Lays the parts of `stack` that are above `base` as shapes, at the height of the tile
// `ground`.
static bool lay_as_shapes(TiledMap *map, uint32_t stack, uint32_t base, int cell, DioId ground,
                          CellParts *parts) {
    const DioWorld *world = map->builder->level->world;
    DioTile tile;
    div_t place = div(cell, map->area.width);
    DioVec3 corner = {(float)place.rem, (float)place.quot,
                      dio_storey_base(map->builder, map->storey) +
                          (dio_tile_get(world, ground, &tile) ? tile.floor_z : 0)};
    if (!list_parts(map, stack, base, parts))
        return false;
    for (int i = 0; i < parts->count; i++) {
        if (parts->items[i].mode != BLEND_NORMAL)
            dio_warn(map->loader, "a layer's blend mode is left out where its tiles lie on a vast "
                                  "image, or are stacked in too many ways");
        if (!dio_tile_get(world, tile_of(map, dio_tiled_stack(map, 0, parts->items[i])), &tile))
            return false;
        DioShape shape = dio_floor(tile.texture, corner, (DioVec2){1, 1});
        shape.sheet = tile.sheet;
        shape.self_lit = tile.self_lit;
        if (!add_flat_shape(map, shape, true))
            return false;
    }
    return true;
}

// Gives a cell as much of its stack as has a tile, and lays the other parts on that as shapes.
static DioId spread_out(TiledMap *map, uint32_t stack, int cell, CellParts *parts) {
    uint32_t base = stack;
    while (!map->stacks.items[base].tile && map->stacks.items[base].below)
        base = map->stacks.items[base].below;
    DioId lowest = tile_of(map, base);
    return lowest && lay_as_shapes(map, stack, base, cell, lowest, parts) ? lowest : 0;
}

// Changes each cell from a stack to a tile. False after a problem.
static bool choose_tiles(TiledMap *map, DioLayer role, uint32_t *cells, DioId empty_tile) {
    int count = map->area.width * map->area.height, i = 0;
    if (role == DIO_LAYER_FLOOR)
        paint_commonest(map, cells, count);
    CellParts parts = {0};
    for (; i < count; i++) {
        const PartStack *stack = &map->stacks.items[cells[i]];
        DioId tile = cells[i] ? stack->tile : empty_tile;
        if (cells[i] && !tile) {
            tile = role == DIO_LAYER_FLOOR && stack->below ? spread_out(map, cells[i], i, &parts)
                                                           : tile_of(map, cells[i]);
            if (!tile)
                break;
        }
        cells[i] = tile;
    }
    free(parts.items);
    if (role == DIO_LAYER_FLOOR)
        warn_of_walls_on_floor(map);
    return i == count;
}

// ---- Layers

// An image as one shape. Shapes cover the grid, so one that must not lies a hair below it.
static void lay_uncut(TiledMap *map, CellPart part, bool below_grid) {
    DioRect to = part.to;
    DioVec2 cell = {(float)map->tile_width, (float)map->tile_height};
    part.to = (DioRect){0, 0, map->tile_width, map->tile_height};
    DioTexture *texture = dio_picture_texture(map->loader, dio_tiled_paint(map, &part, 1, 0, 0));
    DioVec3 corner = {(float)to.x / cell.x, (float)to.y / cell.y,
                      dio_storey_base(map->builder, map->storey) - (below_grid ? 1 / 1024.0f : 0)};
    DioVec2 size = {(float)to.width / cell.x, (float)to.height / cell.y};
    add_flat_shape(map, dio_floor(texture, corner, size), false);
}

// Empties `upper`, a layer over the image that covers `covered` pixels of the grid. Only shapes
// show there. The grid takes the rest, and any tile whose properties it has to know.
static void lay_over(TiledMap *map, uint32_t *upper, DioRect covered, uint32_t *cells) {
    CellParts parts = {0};
    int count = map->area.width * map->area.height;
    dio_tiled_work(map, (uint64_t)count);
    for (int i = 0; i < count && !dio_loader_stopped(map->loader); i++) {
        uint32_t stack = upper[i];
        if (!stack)
            continue;
        upper[i] = 0;
        DioRect cell = {i % map->area.width * map->tile_width,
                        i / map->area.width * map->tile_height, map->tile_width, map->tile_height};
        DioRect hidden = dio_rect_overlap(cell, covered);
        bool shown = hidden.width == 0 || hidden.height == 0,
             keyed = map->stacks.items[stack].keyed;
        if ((shown || keyed) && list_parts(map, stack, 0, &parts))
            for (int k = 0; k < parts.count; k++)
                cells[i] = dio_tiled_stack(map, cells[i], parts.items[k]);
        if (!shown && !lay_as_shapes(map, stack, 0, i, keyed ? tile_of(map, stack) : 0, &parts))
            break;
    }
    free(parts.items);
}

// The stack of each cell, to free(). NULL if there is no such layer.
static uint32_t *pile_up(TiledMap *map, DioLayer role, bool has_ground) {
    Loader *loader = map->loader;
    size_t count = (size_t)map->area.width * (size_t)map->area.height;
    uint32_t *cells = NULL; // and after them as many again, for a layer over an uncut image
    DioRect covered = {0};
    for (int i = 0; i < map->layers.count && count > 0 && !dio_loader_stopped(loader); i++) {
        const MapLayer *layer = &map->layers.items[i];
        if (layer->kind == OBJECT_LAYER || layer->role != role || layer->storey != map->storey ||
            !layer->visible)
            continue;
        bool lowest = !cells && !has_ground;
        cells = cells ? cells : calloc(2 * count, sizeof *cells);
        if (!cells) {
            dio_allocated(loader, false);
            break;
        }
        json_visit(loader, layer->node);
        CellPart uncut = dio_tiled_lay(map, layer, covered.width ? cells + count : cells);
        if (uncut.art)
            lay_uncut(map, uncut, lowest);
        else if (covered.width)
            lay_over(map, cells + count, covered, cells);
        if (uncut.art && !lowest)
            covered = dio_tiled_join(covered, uncut.to);
    }
    return cells;
}

void dio_tiled_fill_grid(TiledMap *map, int storey, DioLayer role, DioId empty_tile) {
    Loader *loader = map->loader;
    map->storey = storey;
    DioRect all = {0, 0, map->area.width, map->area.height};
    uint32_t *cells = pile_up(map, role, empty_tile);
    loader->place = map->place;
    if (!cells && empty_tile)
        dio_storey_fill(map->builder->level->world, storey, role, all, empty_tile);
    if (cells && !dio_loader_stopped(loader) && choose_tiles(map, role, cells, empty_tile))
        dio_storey_set_cells(map->builder->level->world, storey, role, all, cells);
    free(cells);
}
