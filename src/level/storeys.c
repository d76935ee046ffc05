// The heights of a level's grid: its storeys, its ramps, and what a point stands on or in.
#include "base/maths.h"
#include "level/plans.h"
#include "world/face.h"

#include <stdlib.h>
#include <string.h>

bool dio_reach_storey(LevelBuilder *builder, int storey) {
    DioWorld *world = builder->level->world;
    int count = max_i(storey, dio_world_storeys(world));
    if (count == dio_world_storeys(world) &&
        builder->storey_height == dio_world_storey_height(world))
        return true;
    DioError error;
    uint64_t cells = (uint64_t)dio_world_columns(world) * (uint64_t)dio_world_rows(world) *
                     (uint64_t)(count - dio_world_storeys(world));
    // Past the world's own limit, its message says more than the budget's.
    if (cells <= DIO_MAX_CELLS && !dio_spend(builder->loader, cells * WORLD_BYTES_PER_CELL))
        return false;
    if (dio_world_set_storeys(world, count, builder->storey_height, &error))
        return true;
    dio_report_error(builder->loader, &error);
    return false;
}

float dio_storey_base(const LevelBuilder *builder, int storey) {
    return (float)(storey - 1) * builder->storey_height;
}

bool dio_take_storey(LevelBuilder *builder, Keys *keys, int *storey) {
    float number;
    if (!dio_take_number(keys, "storey", WHOLE(1, DIO_MAX_STOREYS), &number) ||
        !dio_reach_storey(builder, (int)number))
        return false;
    *storey = (int)number;
    return true;
}

static const DioTile *tile_at(const DioWorld *world, int storey, DioLayer layer, int column,
                              int row) {
    const Object *tile = cell_tile(world, storey_cell(world, storey - 1, column, row), layer);
    return tile ? &tile->tile : NULL;
}

float dio_floor_height(const DioWorld *world, int storey, DioVec2 point) {
    int column = floor_i(point.x), row = floor_i(point.y);
    const DioTile *floor = tile_at(world, storey, DIO_LAYER_FLOOR, column, row);
    DioVec2 in_cell = {point.x - (float)column, point.y - (float)row};
    return storey_z(world, storey - 1) + (floor ? tile_floor_z(floor, in_cell) : 0);
}

static bool is_inside_cell(const DioWorld *world, DioLayer layer, int column, int row,
                           DioVec3 point) {
    DioVec2 in_cell = {point.x - (float)column, point.y - (float)row};
    for (int storey = 1; storey <= dio_world_storeys(world); storey++) {
        const DioTile *tile = tile_at(world, storey, layer, column, row);
        float z = point.z - storey_z(world, storey - 1);
        if (tile && z >= 0 &&
            (layer == DIO_LAYER_WALL ? tile->form == DIO_TILE_BLOCK && z < tile->height
                                     : z < tile_floor_z(tile, in_cell)))
            return true;
    }
    return false;
}

bool dio_is_inside_tiles(const DioWorld *world, DioLayer layer, DioVec3 point) {
    for (int row = -floor_i(-point.y) - 1; row <= floor_i(point.y); row++)
        for (int column = -floor_i(-point.x) - 1; column <= floor_i(point.x); column++)
            if (!is_inside_cell(world, layer, column, row, point))
                return false;
    return true;
}

// ---- Ramps. A level's ramp tile has the rise of a whole ramp, and a world's that of one cell.

// The cells of one ramp along a row or a column: from `first` to before `end`.
typedef struct RampRun {
    int first, end;
} RampRun;

// The part of a ramp that lies in one cell. Both pairs are along x, then y.
typedef struct RampPiece {
    DioId whole;
    int steps_up[2], length[2]; // in cells
} RampPiece;

static RampRun find_run(const DioWorld *world, int storey, int column, int row, bool southward) {
    const DioTile *first = tile_at(world, storey, DIO_LAYER_FLOOR, column, row);
    int start = southward ? row : column, length = 1;
    while ((southward ? first->rise.y : first->rise.x) != 0) {
        const DioTile *next =
            tile_at(world, storey, DIO_LAYER_FLOOR, column + (southward ? 0 : length),
                    row + (southward ? length : 0));
        if (!next || next->rise.x != first->rise.x || next->rise.y != first->rise.y ||
            next->floor_z != first->floor_z)
            break;
        length++;
    }
    return (RampRun){start, start + length};
}

static int steps_up(RampRun run, int at, float rise) {
    return rise > 0 ? at - run.first : run.end - 1 - at;
}

// 0 after a problem.
static DioId add_piece(LevelBuilder *builder, RampPiece piece) {
    const DioLevel *level = builder->level;
    const PropertyList *properties =
        dio_names_get(&level->tile_properties, dio_digits(piece.whole).text);
    TilePlan plan = {
        .name = dio_keep_text(builder->loader, "%s", dio_object_name(level->world, piece.whole)),
        .properties = properties ? *properties : (PropertyList){0}};
    DioTile *tile = &plan.tile;
    dio_tile_get(level->world, piece.whole, tile);
    tile->rise.x /= (float)piece.length[0];
    tile->rise.y /= (float)piece.length[1];
    tile->floor_z += fabsf(tile->rise.x) * (float)piece.steps_up[0] +
                     fabsf(tile->rise.y) * (float)piece.steps_up[1];
    return dio_place_tile(builder, &plan, NULL);
}

static DioId find_piece(LevelBuilder *builder, RampPiece piece) {
    if (piece.length[0] == 1 && piece.length[1] == 1)
        return piece.whole;
    uint64_t key = dio_hash(0, &piece, sizeof piece);
    DioId id = int_map_get(&builder->ramp_pieces, key);
    if (!id && (id = add_piece(builder, piece)))
        dio_int_map_add(builder->loader, &builder->ramp_pieces, key, id);
    return id;
}

// Fills `cells` with the storey's floors. `down` holds the latest run of each column.
static bool cut_ramps(LevelBuilder *builder, int storey, RampRun *down, DioId *cells) {
    const DioWorld *world = builder->level->world;
    for (int row = 0; row < world->rows; row++) {
        RampRun across = {0};
        for (int column = 0; column < world->columns; column++, cells++) {
            const Object *floor =
                cell_tile(world, storey_cell(world, storey - 1, column, row), DIO_LAYER_FLOOR);
            *cells = floor ? floor->id : 0;
            if (!floor || !tile_is_ramp(&floor->tile))
                continue;
            if (column >= across.end)
                across = find_run(world, storey, column, row, false);
            if (row >= down[column].end)
                down[column] = find_run(world, storey, column, row, true);
            RampPiece piece = {floor->id,
                               {steps_up(across, column, floor->tile.rise.x),
                                steps_up(down[column], row, floor->tile.rise.y)},
                               {across.end - across.first, down[column].end - down[column].first}};
            *cells = find_piece(builder, piece);
            if (!*cells)
                return false;
        }
    }
    return true;
}

void dio_join_ramps(LevelBuilder *builder, int storey) {
    DioWorld *world = builder->level->world;
    if (!builder->has_ramps || world->columns == 0 || storey > world->storeys ||
        dio_loader_stopped(builder->loader))
        return;
    RampRun *down = calloc((size_t)world->columns, sizeof *down);
    DioId *cells = malloc((size_t)world->columns * (size_t)world->rows * sizeof *cells);
    if (!down || !cells)
        dio_allocated(builder->loader, false);
    else if (cut_ramps(builder, storey, down, cells))
        dio_storey_set_cells(world, storey, DIO_LAYER_FLOOR,
                             (DioRect){0, 0, world->columns, world->rows}, cells);
    free(down);
    free(cells);
}
