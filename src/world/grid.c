// Cells, storeys, and the quadtree that lets rays skip what is plain or too low to see.
#include "base/maths.h"
#include "world/face.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// All zero where there is none. It takes no branch, as a map's gaps cannot be predicted.
static const DioTile *tile_or_zero(const DioWorld *world, Cell cell, DioLayer layer) {
    static const Object none;
    const Object *bases[] = {&none, world->objects[DIO_KIND_TILE].items};
    int present = cell.tiles[layer] != 0;
    return &bases[present][cell.tiles[layer] - present].tile;
}

static inline GridNode cell_node(const DioWorld *world, int storey, int column, int row) {
    Cell cell = world->cells[cell_index(world, storey, column, row)];
    const DioTile *floor = tile_or_zero(world, cell, DIO_LAYER_FLOOR);
    float top = max_f(floor->floor_z, tile_or_zero(world, cell, DIO_LAYER_CEILING)->ceiling_z);
    GridNode node = {max_f(top, tile_or_zero(world, cell, DIO_LAYER_WALL)->height),
                     !cell.tiles[DIO_LAYER_WALL]};
    if (!world->stepped)
        return node;
    if (tile_is_ramp(floor)) {
        node.top = max_f(node.top, floor->floor_z + fabsf(floor->rise.x) + fabsf(floor->rise.y));
        node.plain = false;
    }
    for (int side = 0; side < 4; side++) {
        Cell next = storey_cell(world, storey, column + side_step_x(side), row + side_step_y(side));
        bool ceiling_rises = cell.tiles[DIO_LAYER_CEILING] &&
                             cell_ceiling_z(world, next) > cell_ceiling_z(world, cell);
        if (ceiling_rises)
            node.top = max_f(node.top, cell_ceiling_z(world, next));
        if (ceiling_rises || cell_floor_z(world, next) < cell_floor_z(world, cell))
            node.plain = false;
    }
    return node;
}

GridNode dio_cell_node(const DioWorld *world, int storey, int column, int row) {
    assert(storey_has_cell(world, storey, column, row));
    return cell_node(world, storey, column, row);
}

static GridNode join_children(const DioWorld *world, int storey, int level, int x, int y) {
    const Cell *first = &world->cells[cell_index(world, storey, x << level, y << level)];
    GridNode node = {0, true};
    for (int i = 0; i < 4; i++) {
        int child_x = 2 * x + i % 2, child_y = 2 * y + i / 2;
        int column = child_x << (level - 1), row = child_y << (level - 1);
        if (!world_has_cell(world, column, row))
            continue;
        GridNode child = level == 1 ? cell_node(world, storey, column, row)
                                    : *stored_node(world, storey, level - 1, child_x, child_y);
        node.top = max_f(node.top, child.top);
        node.plain &= child.plain;
        node.plain &= memcmp(first, &world->cells[cell_index(world, storey, column, row)],
                             sizeof *first) == 0;
    }
    return node;
}

void dio_tree_update(DioWorld *world, int storey, DioRect changed) {
    // A cell's steps depend on its neighbours.
    DioRect area = dio_rect_overlap(
        (DioRect){changed.x - 1, changed.y - 1, changed.width + 2, changed.height + 2},
        (DioRect){0, 0, world->columns, world->rows});
    for (int level = 1; level <= world->tree_height; level++)
        for (int y = area.y >> level; y < tree_span(area.y + area.height, level); y++)
            for (int x = area.x >> level; x < tree_span(area.x + area.width, level); x++)
                *stored_node(world, storey, level, x, y) =
                    join_children(world, storey, level, x, y);
}

// ---- Storeys

// Gives an array room for `count` storeys of `size` bytes. Those past the world's own are zeroed.
static bool add_storeys(const DioWorld *world, void *array, size_t size, int count) {
    void *old, *grown = calloc((size_t)count, size ? size : 1);
    if (!grown)
        return false;
    memcpy(&old, array, sizeof old);
    if (old)
        memcpy(grown, old, (size_t)world->storeys * size);
    free(old);
    memcpy(array, &grown, sizeof grown);
    return true;
}

static bool grow_grid(DioWorld *world, int count) {
    if (!add_storeys(world, &world->cells, (size_t)tree_size(world, 0) * sizeof(Cell), count))
        return false;
    for (int level = 1; level <= world->tree_height; level++) {
        int size = tree_size(world, level);
        if (!add_storeys(world, &world->tree[level], (size_t)size * sizeof(GridNode), count))
            return false;
        for (int i = world->storeys * size; i < count * size; i++)
            world->tree[level][i].plain = true;
    }
    return true;
}

bool dio_world_set_storeys(DioWorld *world, int count, float height, DioError *error) {
    if (!world_given(world, error))
        return false;
    if (count < 1 || !(height > 0 && height <= MAX_COORDINATE / DIO_MAX_STOREYS))
        return dio_fail(error, DIO_ERROR_DATA,
                        "a world needs at least one storey, with a height above 0 and at most %d",
                        (int)MAX_COORDINATE / DIO_MAX_STOREYS);
    if (count > DIO_MAX_STOREYS || tree_size(world, 0) * count > DIO_MAX_CELLS)
        return dio_fail(error, DIO_ERROR_LIMIT,
                        "%d storeys of %d x %d cells is past the limit of %d storeys and %d cells",
                        count, world->columns, world->rows, DIO_MAX_STOREYS, DIO_MAX_CELLS);
    if (count > world->storeys && !grow_grid(world, count))
        return dio_out_of_memory(error);
    for (int lost = count; lost < world->storeys; lost++)
        dio_record_cells(world, lost, (DioRect){0, 0, world->columns, world->rows});
    world->storeys = count;
    world->storey_height = height;
    world->grid_revision++;
    dio_note_cells_changed(world, (DioRect){0, 0, world->columns, world->rows});
    return true;
}

int dio_world_storeys(const DioWorld *world) {
    return world ? world->storeys : 0;
}

float dio_world_storey_height(const DioWorld *world) {
    return world ? world->storey_height : 0;
}

int dio_world_storey_at(const DioWorld *world, float z) {
    const float slack = 1e-3f; // feet that rest on a floor may be a hair below it
    return world ? 1 + clamp_i(floor_i((z + slack) / world->storey_height), 0, world->storeys - 1)
                 : 0;
}

// ---- Cells

static bool has_layer(const DioWorld *world, int storey, DioLayer layer) {
    return world && storey >= 1 && storey <= world->storeys && (unsigned)layer <= DIO_LAYER_CEILING;
}

DioId dio_storey_get(const DioWorld *world, int storey, DioLayer layer, int column, int row) {
    if (!has_layer(world, storey, layer))
        return 0;
    const Object *tile = cell_tile(world, storey_cell(world, storey - 1, column, row), layer);
    return tile ? tile->id : 0;
}

void dio_cells_changed(DioWorld *world, int storey, DioRect area) {
    dio_tree_update(world, storey, area);
    world->grid_revision++;
    // A cell decides which sides its neighbours show, and which way their doors run.
    dio_note_cells_changed(world,
                           (DioRect){area.x - 1, area.y - 1, area.width + 2, area.height + 2});
}

// With a `step` of 0 every cell takes the one tile.
static void set_cells(DioWorld *world, int storey, DioLayer layer, DioRect area, const DioId *tiles,
                      ptrdiff_t step) {
    if (!has_layer(world, storey, layer) || !tiles)
        return;
    DioRect inside = dio_rect_overlap(area, (DioRect){0, 0, world->columns, world->rows});
    if (inside.width == 0 || inside.height == 0)
        return;
    dio_record_cells(world, storey - 1, inside);
    for (int row = inside.y; row < inside.y + inside.height; row++)
        for (int column = inside.x; column < inside.x + inside.width; column++) {
            ptrdiff_t at = (ptrdiff_t)(row - area.y) * area.width + (column - area.x);
            DioId id = tiles[at * step];
            int value = handle_value(&world->ids, id);
            if (id && (value < 0 || value % KIND_COUNT != DIO_KIND_TILE))
                continue;
            uint16_t tile = (uint16_t)(id ? value / KIND_COUNT + 1 : 0);
            Cell *cell = &world->cells[cell_index(world, storey - 1, column, row)];
            if (cell->open && layer == DIO_LAYER_WALL && cell->tiles[layer] != tile)
                cell->open = 0;
            cell->tiles[layer] = tile;
        }
    dio_cells_changed(world, storey - 1, inside);
}

void dio_storey_set(DioWorld *world, int storey, DioLayer layer, int column, int row, DioId tile) {
    set_cells(world, storey, layer, (DioRect){column, row, 1, 1}, &tile, 0);
}

void dio_storey_fill(DioWorld *world, int storey, DioLayer layer, DioRect area, DioId tile) {
    set_cells(world, storey, layer, area, &tile, 0);
}

void dio_storey_set_cells(DioWorld *world, int storey, DioLayer layer, DioRect area,
                          const DioId *tiles) {
    set_cells(world, storey, layer, area, tiles, 1);
}

DioId dio_cell_get(const DioWorld *world, DioLayer layer, int column, int row) {
    return dio_storey_get(world, 1, layer, column, row);
}

void dio_cell_set(DioWorld *world, DioLayer layer, int column, int row, DioId tile) {
    dio_storey_set(world, 1, layer, column, row, tile);
}

void dio_cells_fill(DioWorld *world, DioLayer layer, DioRect area, DioId tile) {
    dio_storey_fill(world, 1, layer, area, tile);
}

void dio_cells_set(DioWorld *world, DioLayer layer, DioRect area, const DioId *tiles) {
    dio_storey_set_cells(world, 1, layer, area, tiles);
}
