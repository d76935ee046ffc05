// Which cells have been seen.
#include "world/seen.h"

#include "world/face.h"

#include <diorama/query.h>

enum { BLOCK_SHIFT = SEEN_BLOCK_LEVEL, BLOCK_SIDE = 1 << BLOCK_SHIFT };

// Never 0.
static uint64_t block_key(int storey, int column, int row) {
    return (uint64_t)(storey + 1) << 58 | (uint64_t)((uint32_t)row >> BLOCK_SHIFT) << 29 |
           (uint32_t)column >> BLOCK_SHIFT;
}

static uint64_t cell_bit(int column, int row) {
    return (uint64_t)1 << ((row & (BLOCK_SIDE - 1)) * BLOCK_SIDE + (column & (BLOCK_SIDE - 1)));
}

// Whether there is a block with this key. `at` gets where it is, or would go.
static bool find_block(const DioWorld *world, uint64_t key, int *at) {
    LOWER_BOUND(*at, world->seen.count, world->seen.items[*at].key < key);
    return *at < world->seen.count && world->seen.items[*at].key == key;
}

bool dio_seen_read(SeenReader *reader, int column, int row) {
    uint64_t key = block_key(reader->storey, column, row);
    int at;
    if (reader->block.key != key)
        reader->block = find_block(reader->world, key, &at) ? reader->world->seen.items[at]
                                                            : (SeenBlock){key, 0};
    return reader->block.cells & cell_bit(column, row);
}

static void mark(DioWorld *world, int storey, int column, int row, bool seen) {
    SeenBlock empty = {block_key(storey, column, row), 0};
    int at;
    if (!find_block(world, empty.key, &at)) {
        if (!seen || !array_reserve(&world->seen, world->seen.count + 1))
            return;
        array_insert(&world->seen, at, empty);
    }
    uint64_t *cells = &world->seen.items[at].cells, bit = cell_bit(column, row);
    *cells = seen ? *cells | bit : *cells & ~bit;
}

bool dio_map_seen(const DioWorld *world, DioCell cell) {
    return world && (unsigned)cell_storey(cell) < (unsigned)world->storeys &&
           dio_seen_read(&(SeenReader){.world = world, .storey = cell_storey(cell)}, cell.column,
                         cell.row);
}

void dio_map_set_seen(DioWorld *world, int storey, DioRect area, bool seen) {
    if (!world || storey < 1 || storey > world->storeys)
        return;
    DioBounds box = dio_world_bounds(world);
    int x = floor_i(box.low.x) - DIO_EXPLORE_RANGE, y = floor_i(box.low.y) - DIO_EXPLORE_RANGE;
    area = dio_rect_overlap(area, (DioRect){x, y, floor_i(box.high.x) + DIO_EXPLORE_RANGE + 1 - x,
                                            floor_i(box.high.y) + DIO_EXPLORE_RANGE + 1 - y});
    const int most = DIO_MAX_MAP_SIZE + 2 * DIO_EXPLORE_RANGE + 1; // shapes may lie far apart
    for (int row = area.y; row < area.y + min_i(area.height, most); row++)
        for (int column = area.x; column < area.x + min_i(area.width, most); column++)
            mark(world, storey - 1, column, row, seen);
}

// ---- Exploring

static bool blocks_sight(const DioWorld *world, int storey, int column, int row, float z) {
    const Object *wall = cell_tile(world, storey_cell(world, storey, column, row), DIO_LAYER_WALL);
    return wall && wall->tile.form == DIO_TILE_BLOCK && !wall->picture->holed &&
           storey_z(world, storey) + wall->tile.height > z;
}

// Where there is no floor, as beside a catwalk, the storeys beneath show too.
static void mark_downward(DioWorld *world, int storey, int column, int row) {
    for (bool open = true; open && storey >= 0; storey--) {
        mark(world, storey, column, row, true);
        open = !storey_cell(world, storey, column, row).tiles[DIO_LAYER_FLOOR] && storey > 0 &&
               !storey_cell(world, storey - 1, column, row).tiles[DIO_LAYER_CEILING];
    }
}

// Steps from cell to cell. Only a cell that is new needs a true line of sight, which costs more.
static void explore_along(DioWorld *world, int storey, DioVec3 eye, DioVec2 way) {
    SeenReader reader = {.world = world, .storey = storey};
    int column = floor_i(eye.x), row = floor_i(eye.y);
    DioVec2 pace = {1 / max_f(fabsf(way.x), 1e-9f), 1 / max_f(fabsf(way.y), 1e-9f)};
    DioVec2 next = {pace.x * fabsf((float)(column + (way.x > 0)) - eye.x),
                    pace.y * fabsf((float)(row + (way.y > 0)) - eye.y)};
    for (float entry = 0; entry < DIO_EXPLORE_RANGE;) {
        if (world->columns && !world_has_cell(world, column, row))
            return;
        if (!dio_seen_read(&reader, column, row)) {
            // A swinging door stands on the very edge, and hides the cell beyond it.
            float reach =
                entry +
                (storey_cell(world, storey, column, row).tiles[DIO_LAYER_WALL] ? -0.01f : 0.01f);
            if (entry > 0 &&
                !dio_world_sees(world, eye, vec3_add(eye, vec3_at(vec2_scale(way, reach), 0))))
                return;
            mark_downward(world, storey, column, row);
            reader.block.key = 0;
        }
        if (blocks_sight(world, storey, column, row, eye.z))
            return;
        entry = min_f(next.x, next.y);
        if (next.x < next.y) {
            column += way.x > 0 ? 1 : -1;
            next.x += pace.x;
        } else {
            row += way.y > 0 ? 1 : -1;
            next.y += pace.y;
        }
    }
}

void dio_map_explore(DioWorld *world, DioVec3 eye, float angle, float fov) {
    const float spacing = 45.0f / DIO_EXPLORE_RANGE; // degrees: less than a cell at the farthest
    if (!world || !(vec3_length(eye) <= 2 * MAX_COORDINATE) || !isfinite(angle))
        return;
    fov = clamp_f(fov, 0, 360);
    int gaps = 1 + (int)(fov / spacing), storey = dio_world_storey_at(world, eye.z) - 1;
    for (int i = 0; i <= gaps; i++)
        explore_along(world, storey, eye,
                      dio_forward(angle + fov * ((float)i / (float)gaps - 0.5f)));
}
