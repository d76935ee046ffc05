// Piling layers up. Each cell holds one number, that of its stack, however many layers there are,
// and cells that look alike share a stack.
#include "base/maths.h"
#include "level/tiled/map.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_STACKS = 1 << 22,
    MAX_CUT_CELLS = 16384, // an image over more is not cut into tiles, if that can be helped
    COPY_COST = 16,        // of laying one copy of a repeated image, in cells
};

static int floor_divide(int a, int b) {
    return a / b - (a % b < 0);
}

static bool has_keys(const CellPart *part) {
    return part->art->properties.count > 0 || part->layer_properties.count > 0;
}

// The number of a part like this one, counting from 1, or 0 after a problem.
static uint32_t find_part(TiledMap *map, CellPart part) {
    const uint64_t parts[] = {(uintptr_t)part.art, (uintptr_t)part.layer_properties.items,
                              part.flips | part.mode, part.tint};
    uint64_t key = dio_hash(dio_hash(0, parts, sizeof parts), &part.to, sizeof part.to);
    uint32_t known = int_map_get(&map->part_index, key);
    if (known)
        return known;
    dio_tiled_measure(map, &part);
    bool added = dio_spend(map->loader, 2 * sizeof part) &&
                 dio_allocated(map->loader, array_push(&map->parts, part)) &&
                 dio_int_map_add(map->loader, &map->part_index, key, (uint32_t)map->parts.count);
    return added ? (uint32_t)map->parts.count : 0;
}

static uint32_t add_stack(TiledMap *map, uint32_t below, uint32_t part, uint64_t key) {
    if (map->stacks.count == MAX_STACKS)
        return dio_past_limit(map->loader, "the layers overlap in more ways than the limit of %d",
                              MAX_STACKS);
    PartStack stack = {below, part,
                       .keyed =
                           map->stacks.items[below].keyed || has_keys(&map->parts.items[part - 1])};
    uint32_t number = (uint32_t)map->stacks.count;
    bool added = dio_spend(map->loader, 2 * sizeof stack) &&
                 dio_allocated(map->loader, array_push(&map->stacks, stack)) &&
                 dio_int_map_add(map->loader, &map->stack_index, key, number);
    return added ? number : 0;
}

// The stack that has `part` on top of `below`, or 0 after a problem.
static inline uint32_t pile(TiledMap *map, uint32_t below, uint32_t part) {
    if (map->parts.items[part - 1].opaque && !map->stacks.items[below].keyed)
        below = 0;
    uint64_t key = (uint64_t)below << 32 | part;
    uint32_t known = int_map_get(&map->stack_index, key);
    return known ? known : add_stack(map, below, part, key);
}

CellPart dio_tiled_whole_part(const TiledMap *map, SourceTile *art, uint32_t flips) {
    return (CellPart){.art = art,
                      .to = {0, 0, map->tile_width, map->tile_height},
                      .flips = flips,
                      .tint = DIO_WHITE};
}

uint32_t dio_tiled_stack(TiledMap *map, uint32_t below, CellPart part) {
    uint32_t number = find_part(map, part);
    return number ? pile(map, below, number) : 0;
}

// ---- Laying

// A tile that is large or offset falls on several cells. Its marks end with one that has no
// part.
typedef struct Mark {
    int column, row; // from the tile's own cell
    uint32_t part;
    uint32_t alone; // the stack of its part on an empty cell, which is the usual case; 0 until met
} Mark;

typedef struct Laying {
    TiledMap *map;
    const MapLayer *layer;
    uint32_t *stacks;
    int offset_x, offset_y; // whole pixels
    ARRAY(Mark) marks;
    IntMap first_marks; // global id -> index into `marks`, counting from 1
    CellPart uncut;
} Laying;

static CellPart layer_part(const Laying *laying, SourceTile *art, uint32_t flips) {
    CellPart part = dio_tiled_whole_part(laying->map, art, flips);
    part.tint = laying->layer->tint;
    part.mode = laying->layer->mode;
    part.layer_properties = laying->layer->properties;
    return part;
}

// Where Tiled draws a tile: from the bottom left corner of its cell.
static DioRect drawn_area(const Laying *laying, const SourceTile *art, uint32_t flips) {
    const Tileset *tileset = art->tileset;
    int cell_width = laying->map->tile_width, cell_height = laying->map->tile_height;
    int width = flips & FLIP_DIAGONAL ? art->image.height : art->image.width;
    int height = flips & FLIP_DIAGONAL ? art->image.width : art->image.height;
    DioRect to = {0, cell_height - height, width, height};
    if (tileset->fit_to_grid) {
        to.width = tileset->keep_aspect ? clamp_i(width * cell_height / height, 1, cell_width)
                                        : cell_width;
        to.height = tileset->keep_aspect ? clamp_i(height * cell_width / width, 1, cell_height)
                                         : cell_height;
        to.x = (cell_width - to.width) / 2;
        to.y = (cell_height - to.height) / 2;
    }
    to.x += laying->offset_x + tileset->offset_x * to.width / width;
    to.y += laying->offset_y + tileset->offset_y * to.height / height;
    return to;
}

// Marks the cells that `part` falls on, as far as they are `within`.
static bool add_marks(Laying *laying, CellPart part, DioRect within) {
    TiledMap *map = laying->map;
    DioRect to = part.to;
    int left = floor_divide(to.x, map->tile_width), top = floor_divide(to.y, map->tile_height);
    DioRect cells = dio_rect_overlap(
        within, (DioRect){left, top, floor_divide(to.x + to.width - 1, map->tile_width) - left + 1,
                          floor_divide(to.y + to.height - 1, map->tile_height) - top + 1});
    if (!dio_can_spend(map->loader,
                       (uint64_t)cells.width * (uint64_t)cells.height * 4 * sizeof part))
        return false;
    for (int row = cells.y; row < cells.y + cells.height; row++)
        for (int column = cells.x; column < cells.x + cells.width; column++) {
            part.to.x = to.x - column * map->tile_width;
            part.to.y = to.y - row * map->tile_height;
            Mark mark = {column, row, .part = find_part(map, part)};
            if (!mark.part || !dio_tiled_work(map, 1))
                return false;
            // A wall that cannot be seen is still in the way.
            if (map->parts.items[mark.part - 1].empty && !has_keys(&part) &&
                laying->layer->role != DIO_LAYER_WALL)
                continue;
            if (!dio_allocated(map->loader, array_push(&laying->marks, mark)))
                return false;
        }
    return true;
}

// The index of the first mark of a tile that the layer has not had yet, counting from 1, or 0.
static uint32_t mark_tile(Laying *laying, uint32_t gid, int column, int row) {
    static const DioRect anywhere = {-(1 << 24), -(1 << 24), 1 << 25, 1 << 25};
    TiledMap *map = laying->map;
    char where[128];
    snprintf(where, sizeof where, "cell %d, %d of layer '%.64s'", column, row, laying->layer->name);
    uint32_t first = (uint32_t)laying->marks.count + 1;
    SourceTile *art = dio_tiled_find_tile(map, &map->ranges, gid, where);
    if (art) {
        CellPart part = layer_part(laying, art, gid & FLIPS);
        if (laying->layer->role != DIO_LAYER_WALL) {
            part.to = drawn_area(laying, art, part.flips);
        } else {
            // A wall fills its cell, so it moves only by whole cells.
            part.to.x = floor_divide(laying->offset_x + map->tile_width / 2, map->tile_width) *
                        map->tile_width;
            part.to.y = floor_divide(laying->offset_y + map->tile_height / 2, map->tile_height) *
                        map->tile_height;
        }
        if (!add_marks(laying, part, anywhere))
            return 0;
    }
    bool added = !dio_loader_stopped(map->loader) &&
                 dio_allocated(map->loader, array_push(&laying->marks, (Mark){0})) &&
                 dio_int_map_add(map->loader, &laying->first_marks, gid, first);
    return added ? first : 0;
}

// `column` and `row` are as Tiled numbers them.
static inline bool stamp(Laying *laying, Mark *marks, int column, int row) {
    TiledMap *map = laying->map;
    Mark *mark = marks;
    for (; mark->part; mark++) {
        int x = column + mark->column - map->area.x, y = row + mark->row - map->area.y;
        if (x < 0 || y < 0 || x >= map->area.width || y >= map->area.height)
            continue;
        uint32_t *stack = &laying->stacks[y * map->area.width + x];
        if (!*stack && !mark->alone)
            mark->alone = pile(map, 0, mark->part);
        *stack = *stack ? pile(map, *stack, mark->part) : mark->alone;
        if (!*stack)
            return false;
    }
    // One part a cell has been counted already.
    return mark - marks < 2 || dio_tiled_work(map, (uint64_t)(mark - marks - 1));
}

static void lay_tiles(Laying *laying, const uint32_t *cells) {
    const TiledMap *map = laying->map;
    DioRect area = laying->layer->area;
    for (int i = 0; i < area.height; i++)
        for (int k = 0; k < area.width; k++) {
            int x = map->leftwards ? area.width - 1 - k : k,
                y = map->upwards ? area.height - 1 - i : i;
            uint32_t gid = cells[y * area.width + x];
            if (!(gid & TILE_NUMBER))
                continue;
            uint32_t first = int_map_get(&laying->first_marks, gid);
            first = first ? first : mark_tile(laying, gid, area.x + x, area.y + y);
            if (!first || !stamp(laying, &laying->marks.items[first - 1], area.x + x, area.y + y))
                return;
        }
}

// The starts of an image's copies along one axis, in pixels from the grid's edge.
typedef struct Copies {
    int64_t first, end;
} Copies;

static Copies copies_of(int64_t start, int length, int grid_length, bool repeats) {
    if (repeats)
        return (Copies){(start % length - length) % length, grid_length};
    return (Copies){start, start > -length ? min_i64(start + 1, grid_length) : start};
}

static void lay_image(Laying *laying) {
    TiledMap *map = laying->map;
    Loader *loader = map->loader;
    const cJSON *node = laying->layer->node;
    SourceTile *art =
        dio_keep_copy(loader, &(SourceTile){.node = node, .place = loader->place}, sizeof *art);
    if (!art || !dio_tiled_read_image(loader, art))
        return;
    CellPart part = layer_part(laying, art, 0);
    int width = art->image.width, height = art->image.height;
    // Before Tiled 0.15 the offset was called x and y.
    int64_t left = laying->offset_x + floor_i(dio_json_number(loader, node, "x", ANY_NUMBER, 0));
    int64_t top = laying->offset_y + floor_i(dio_json_number(loader, node, "y", ANY_NUMBER, 0));
    Copies across = copies_of(left - (int64_t)map->area.x * map->tile_width, width,
                              map->area.width * map->tile_width,
                              dio_json_switch(loader, node, "repeatx", false));
    Copies down = copies_of(top - (int64_t)map->area.y * map->tile_height, height,
                            map->area.height * map->tile_height,
                            dio_json_switch(loader, node, "repeaty", false));
    if (across.end <= across.first || down.end <= down.first)
        return;
    bool single = across.end - across.first <= width && down.end - down.first <= height;
    if (single && part.mode == BLEND_NORMAL &&
        (width / map->tile_width) * (height / map->tile_height) > MAX_CUT_CELLS) {
        laying->uncut = part;
        laying->uncut.to = (DioRect){(int)across.first, (int)down.first, width, height};
        return;
    }
    if (!dio_tiled_work(map, (uint64_t)((across.end - across.first) / width + 1) *
                                 (uint64_t)((down.end - down.first) / height + 1) * COPY_COST))
        return;
    for (int64_t y = down.first; y < down.end; y += height)
        for (int64_t x = across.first; x < across.end; x += width) {
            part.to = (DioRect){(int)x, (int)y, width, height};
            laying->marks.count = 0;
            if (!add_marks(laying, part, (DioRect){0, 0, map->area.width, map->area.height}) ||
                !dio_allocated(loader, array_push(&laying->marks, (Mark){0})) ||
                !stamp(laying, laying->marks.items, map->area.x, map->area.y))
                return;
        }
}

CellPart dio_tiled_lay(TiledMap *map, const MapLayer *layer, uint32_t *stacks) {
    Laying laying = {.map = map,
                     .layer = layer,
                     .offset_x = floor_i(layer->offset.x + 0.5f),
                     .offset_y = floor_i(layer->offset.y + 0.5f)};
    laying.stacks = stacks;
    json_visit(map->loader, layer->node);
    if (layer->kind == IMAGE_LAYER) {
        lay_image(&laying);
    } else if (layer->area.width > 0 && layer->area.height > 0) {
        uint32_t *cells = dio_tiled_read_cells(map, layer);
        if (cells)
            lay_tiles(&laying, cells);
        free(cells);
    }
    free(laying.marks.items);
    free(laying.first_marks.slots);
    return laying.uncut;
}
