// Cells, doors, and the quadtree that lets rays skip what is plain or too low to see.
#include "base/maths.h"
#include "world/face.h"

#include <assert.h>
#include <string.h>

// All zero where there is none. It takes no branch, as a map's gaps cannot be predicted.
static const DioTile *tile_or_zero(const DioWorld *world, Cell cell, DioLayer layer) {
    static const Object none;
    const Object *bases[] = {&none, world->objects[DIO_KIND_TILE].items};
    int present = cell.tiles[layer] != 0;
    return &bases[present][cell.tiles[layer] - present].tile;
}

static inline GridNode cell_node(const DioWorld *world, int column, int row) {
    Cell cell = world->cells[row * world->columns + column];
    float top = max_f(tile_or_zero(world, cell, DIO_LAYER_FLOOR)->floor_z,
                      tile_or_zero(world, cell, DIO_LAYER_CEILING)->ceiling_z);
    GridNode node = {max_f(top, tile_or_zero(world, cell, DIO_LAYER_WALL)->height),
                     !cell.tiles[DIO_LAYER_WALL]};
    for (int side = 0; world->stepped && side < 4; side++) {
        Cell next = world_cell(world, column + side_step_x(side), row + side_step_y(side));
        bool ceiling_rises = cell.tiles[DIO_LAYER_CEILING] &&
                             cell_ceiling_z(world, next) > cell_ceiling_z(world, cell);
        if (ceiling_rises)
            node.top = max_f(node.top, cell_ceiling_z(world, next));
        if (ceiling_rises || cell_floor_z(world, next) < cell_floor_z(world, cell))
            node.plain = false;
    }
    return node;
}

GridNode dio_tree_node(const DioWorld *world, int level, int x, int y) {
    assert(level <= world->tree_height && world_has_cell(world, x << level, y << level));
    return level ? world->tree[level][y * tree_span(world->columns, level) + x]
                 : cell_node(world, x, y);
}

static GridNode join_children(const DioWorld *world, int level, int x, int y) {
    const Cell *first = &world->cells[(y << level) * world->columns + (x << level)];
    GridNode node = {0, true};
    for (int i = 0; i < 4; i++) {
        int child_x = 2 * x + i % 2, child_y = 2 * y + i / 2;
        int column = child_x << (level - 1), row = child_y << (level - 1);
        if (!world_has_cell(world, column, row))
            continue;
        GridNode child = level == 1 ? cell_node(world, column, row)
                                    : dio_tree_node(world, level - 1, child_x, child_y);
        node.top = max_f(node.top, child.top);
        node.plain &= child.plain;
        node.plain &=
            memcmp(first, &world->cells[row * world->columns + column], sizeof *first) == 0;
    }
    return node;
}

void dio_tree_update(DioWorld *world, DioRect changed) {
    // A cell's steps depend on its neighbours.
    DioRect area = dio_rect_overlap(
        (DioRect){changed.x - 1, changed.y - 1, changed.width + 2, changed.height + 2},
        (DioRect){0, 0, world->columns, world->rows});
    for (int level = 1; level <= world->tree_height; level++)
        for (int y = area.y >> level; y < tree_span(area.y + area.height, level); y++)
            for (int x = area.x >> level; x < tree_span(area.x + area.width, level); x++)
                world->tree[level][y * tree_span(world->columns, level) + x] =
                    join_children(world, level, x, y);
}

DioId dio_cell_get(const DioWorld *world, DioLayer layer, int column, int row) {
    if (!world || (unsigned)layer > DIO_LAYER_CEILING)
        return 0;
    const Object *tile = cell_tile(world, world_cell(world, column, row), layer);
    return tile ? tile->id : 0;
}

// With a `step` of 0 every cell takes the one tile.
static void set_cells(DioWorld *world, DioLayer layer, DioRect area, const DioId *tiles,
                      ptrdiff_t step) {
    if (!world || !tiles)
        return;
    DioRect inside = dio_rect_overlap(area, (DioRect){0, 0, world->columns, world->rows});
    if ((unsigned)layer > DIO_LAYER_CEILING || inside.width == 0 || inside.height == 0)
        return;
    for (int row = inside.y; row < inside.y + inside.height; row++)
        for (int column = inside.x; column < inside.x + inside.width; column++) {
            ptrdiff_t at = (ptrdiff_t)(row - area.y) * area.width + (column - area.x);
            DioId id = tiles[at * step];
            int value = handle_value(&world->ids, id);
            if (id && (value < 0 || value % KIND_COUNT != DIO_KIND_TILE))
                continue;
            uint16_t tile = (uint16_t)(id ? value / KIND_COUNT + 1 : 0);
            Cell *cell = &world->cells[row * world->columns + column];
            if (cell->open && layer == DIO_LAYER_WALL && cell->tiles[layer] != tile)
                cell->open = 0;
            cell->tiles[layer] = tile;
        }
    dio_tree_update(world, inside);
    world->grid_revision++;
    // A cell decides which sides its neighbours show, and which way their doors run.
    dio_note_cells_changed(
        world, (DioRect){inside.x - 1, inside.y - 1, inside.width + 2, inside.height + 2});
}

void dio_cell_set(DioWorld *world, DioLayer layer, int column, int row, DioId tile) {
    set_cells(world, layer, (DioRect){column, row, 1, 1}, &tile, 0);
}

void dio_cells_fill(DioWorld *world, DioLayer layer, DioRect area, DioId tile) {
    set_cells(world, layer, area, &tile, 0);
}

void dio_cells_set(DioWorld *world, DioLayer layer, DioRect area, const DioId *tiles) {
    set_cells(world, layer, area, tiles, 1);
}

static bool is_door(const DioWorld *world, int column, int row) {
    if (!world)
        return false;
    const Object *wall = cell_tile(world, world_cell(world, column, row), DIO_LAYER_WALL);
    return wall && wall->tile.form == DIO_TILE_DOOR;
}

float dio_door_get(const DioWorld *world, int column, int row) {
    return is_door(world, column, row) ? (float)world_cell(world, column, row).open / UINT16_MAX
                                       : 0;
}

static void set_door(DioWorld *world, int column, int row, float open) {
    assert(is_door(world, column, row) && open >= 0 && open <= 1);
    world->cells[row * world->columns + column].open = (uint16_t)(open * UINT16_MAX + 0.5f);
    world->grid_revision++;
    dio_note_cells_changed(world, (DioRect){column, row, 1, 1});
}

bool dio_door_slide(DioWorld *world, int column, int row, float open, float seconds) {
    if (!is_door(world, column, row))
        return false;
    for (int i = world->slides.count; i-- > 0;)
        if (world->slides.items[i].column == column && world->slides.items[i].row == row)
            array_swap_remove(&world->slides, i);
    DoorSlide slide = {column, row, dio_door_get(world, column, row), clamp_f(open, 0, 1), 0};
    if (seconds > 0)
        slide.speed = fabsf(slide.target - slide.open) / seconds;
    if (!(slide.speed > 0) || !array_push(&world->slides, slide))
        set_door(world, column, row, slide.target);
    return true;
}

void dio_doors_advance(DioWorld *world, float seconds) {
    for (int i = world->slides.count; i-- > 0;) {
        DoorSlide *slide = &world->slides.items[i];
        float reach = slide->speed * seconds;
        slide->open = clamp_f(slide->target, slide->open - reach, slide->open + reach);
        bool still_a_door = is_door(world, slide->column, slide->row);
        if (still_a_door)
            set_door(world, slide->column, slide->row, slide->open);
        if (!still_a_door || slide->open == slide->target)
            array_swap_remove(&world->slides, i);
    }
}
