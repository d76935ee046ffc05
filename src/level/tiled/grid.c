// From stacks of pieces to the world's tiles and cells.
#include "asset/texture.h"
#include "base/maths.h"
#include "level/tiled/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // A stack costs a texture and one of the world's 65,535 tiles. So only the commonest stacks of
    // floors are painted, and the others get flat shapes for their upper pieces.
    MAX_PAINTED_STACKS = 16384,
    MAX_PAINTED_BYTES = 256 << 20,
    MAX_NUMBER = 65535,
};

static const Piece *top_piece(const TiledMap *map, uint32_t stack) {
    return &map->pieces.items[map->stacks.items[stack].piece - 1];
}

typedef ARRAY(Piece) Pieces;

// The pieces of `stack` that lie above `base`, the lowest first.
static bool list_pieces(TiledMap *map, uint32_t stack, uint32_t base, Pieces *pieces) {
    int count = 0;
    for (uint32_t at = stack; at != base; at = map->stacks.items[at].below)
        count++;
    if (!dio_tiled_work(map, (uint64_t)count) ||
        !dio_allocated(map->loader, array_reserve(pieces, count)))
        return false;
    pieces->count = count;
    for (uint32_t at = stack; at != base; at = map->stacks.items[at].below)
        pieces->items[--count] = *top_piece(map, at);
    return true;
}

static TilePlan take_tile(Keys *keys, Picture *picture) {
    dio_tiled_define_file(keys, "top");
    dio_tiled_define_file(keys, "side");
    return dio_take_tile(keys, dio_tiled_take_texture(keys, picture));
}

// Reports what is wrong in one owner's properties at its own place, and only once.
static void check_keys(Loader *loader, Properties properties) {
    Keys keys;
    dio_tiled_keys(loader, properties, false, &keys);
    TilePlan plan = take_tile(&keys, NULL);
    if (plan.top)
        dio_find_tile(loader, plan.top);
    if (plan.side)
        dio_find_tile(loader, plan.side);
}

static void check_art(Loader *loader, Art *art) {
    Place place = loader->place;
    loader->place = art->place;
    if (!art->checked)
        check_keys(loader, art->properties);
    art->checked = true;
    loader->place = place;
}

static DioId make_tile(TiledMap *map, const Pieces *pieces, const char *code, TilePlan *plan) {
    Loader *loader = map->loader;
    Properties properties = {0};
    for (const Piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        properties = dio_tiled_merge(loader, properties, piece->layer_properties);
        properties = dio_tiled_merge(loader, properties, piece->art->properties);
    }
    Picture *picture = dio_tiled_paint(map, pieces->items, pieces->count, 0, 0);
    Keys keys;
    dio_tiled_keys(loader, properties, false, &keys);
    *plan = take_tile(&keys, picture);
    return picture ? dio_place_tile(loader, plan, code) : 0;
}

// A stack's tile, or 0 after a problem.
static DioId tile_of(TiledMap *map, uint32_t stack) {
    Loader *loader = map->loader;
    Pieces pieces = {0};
    if (stack && !map->stacks.items[stack].tile && list_pieces(map, stack, 0, &pieces)) {
        for (int i = 0; i < pieces.count; i++)
            check_art(loader, pieces.items[i].art);
        loader->muted = loader->problems > 0;
        TilePlan plan;
        DioId tile = map->stacks.items[stack].tile = make_tile(map, &pieces, NULL, &plan);
        if (plan.top || plan.side)
            dio_link_tile(loader, tile, &plan);
        loader->muted = false;
    }
    free(pieces.items);
    return map->stacks.items[stack].tile;
}

// ---- Codes and numbers

static void define_number(TiledMap *map, Keys *keys, Piece piece) {
    Loader *loader = map->loader;
    float number;
    if (!dio_take_number(keys, "number", WHOLE(0, MAX_NUMBER), &number))
        return;
    Digits decimal = dio_digits((double)number);
    ObjectPlan plan = dio_object_plan();
    dio_take_picture(keys, dio_tiled_take_texture(keys, dio_tiled_paint(map, &piece, 1, 0, 0)),
                     &plan);
    if (dio_names_get(&loader->level->pictures, decimal.text))
        dio_report(loader, "number %s is defined twice", decimal.text);
    dio_keep_named(loader, &loader->level->pictures, decimal.text, &plan.sheet, sizeof(DioSheet *));
}

typedef struct CodedTile {
    TilePlan plan;
    DioId id;
    Place place;
} CodedTile;

void dio_tiled_define_codes(TiledMap *map) {
    Loader *loader = map->loader;
    ARRAY(CodedTile) coded = {0};
    for (int i = 0; i < map->art.count && !dio_loader_stopped(loader); i++) {
        Art *art = map->art.items[i];
        Piece piece = dio_tiled_whole_piece(map, art, 0);
        Keys keys;
        loader->place = art->place;
        dio_tiled_keys(loader, art->properties, false, &keys);
        define_number(map, &keys, piece);
        const char *code = dio_take(&keys, "char");
        uint32_t stack = code ? dio_tiled_single_stack(map, piece) : 0;
        if (!stack)
            continue;
        if (dio_names_get(&loader->level->tiles, code))
            dio_report(loader, "code '%s' is defined twice", code);
        CodedTile tile = {.place = art->place};
        tile.id = map->stacks.items[stack].tile =
            make_tile(map, &(Pieces){&piece, 1, 1}, code, &tile.plan);
        art->checked = true;
        dio_allocated(loader, array_push(&coded, tile));
    }
    for (int i = 0; i < coded.count; i++) {
        loader->place = coded.items[i].place;
        dio_link_tile(loader, coded.items[i].id, &coded.items[i].plan);
    }
    free(coded.items);
    loader->place = (Place){map->path, 0};
}

// ---- Cells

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

// Gives a cell as much of its stack as has a tile, and lays the other pieces on that as shapes.
static DioId spread_out(TiledMap *map, uint32_t stack, int cell, Pieces *pieces) {
    Loader *loader = map->loader;
    DioWorld *world = loader->level->world;
    uint32_t base = stack;
    while (!map->stacks.items[base].tile && map->stacks.items[base].below)
        base = map->stacks.items[base].below;
    if (!list_pieces(map, stack, base, pieces))
        return 0;
    DioId lowest = tile_of(map, base);
    DioTile floor, upper;
    if (!dio_tile_get(world, lowest, &floor))
        return 0;
    div_t place = div(cell, map->area.width);
    for (int i = 0; i < pieces->count; i++) {
        if (!dio_tile_get(world, tile_of(map, dio_tiled_single_stack(map, pieces->items[i])),
                          &upper) ||
            !dio_has_room(loader))
            return 0;
        DioShape shape =
            dio_floor(upper.texture, (DioVec3){(float)place.rem, (float)place.quot, floor.floor_z},
                      (DioVec2){1, 1});
        shape.sheet = upper.sheet;
        shape.self_lit = upper.self_lit;
        shape.solid = shape.casts_shadow = false;
        DioError error;
        dio_settle(loader, dio_shape_add(world, &shape, &error), &(Traits){.click_through = true},
                   &error);
    }
    return lowest;
}

// Changes each cell from a stack to a tile. False after a problem.
static bool choose_tiles(TiledMap *map, DioLayer role, uint32_t *cells, DioId empty_tile) {
    int count = map->area.width * map->area.height, i = 0;
    if (role == DIO_LAYER_FLOOR)
        paint_commonest(map, cells, count);
    Pieces pieces = {0};
    for (; i < count; i++) {
        const Stack *stack = &map->stacks.items[cells[i]];
        DioId tile = cells[i] ? stack->tile : empty_tile;
        if (cells[i] && !tile) {
            tile = role == DIO_LAYER_FLOOR && stack->below ? spread_out(map, cells[i], i, &pieces)
                                                           : tile_of(map, cells[i]);
            if (!tile)
                break;
        }
        cells[i] = tile;
    }
    free(pieces.items);
    return i == count;
}

static bool is_laid(const Layer *layer, DioLayer role) {
    return layer->kind != OBJECT_LAYER && layer->role == role && layer->visible;
}

void dio_tiled_fill_grid(TiledMap *map, DioLayer role, DioId empty_tile) {
    Loader *loader = map->loader;
    DioRect all = {0, 0, map->area.width, map->area.height};
    int last = map->layers.count - 1;
    while (last >= 0 && !is_laid(&map->layers.items[last], role))
        last--;
    uint32_t *cells = NULL;
    for (int i = 0; i <= last && all.width > 0 && !dio_loader_stopped(loader); i++) {
        const Layer *layer = &map->layers.items[i];
        if (!is_laid(layer, role))
            continue;
        Depth depth = i == last ? TOPMOST : !cells && !empty_tile ? LOWEST : BETWEEN;
        cells = cells ? cells : calloc((size_t)all.width * (size_t)all.height, sizeof *cells);
        if (!cells) {
            dio_allocated(loader, false);
            return;
        }
        json_visit(loader, layer->node);
        check_keys(loader, layer->properties);
        dio_tiled_lay(map, layer, depth, cells);
    }
    loader->place.line = 0;
    if (!cells && empty_tile)
        dio_cells_fill(loader->level->world, role, all, empty_tile);
    if (cells && !dio_loader_stopped(loader) && choose_tiles(map, role, cells, empty_tile))
        dio_cells_set(loader->level->world, role, all, cells);
    free(cells);
}
