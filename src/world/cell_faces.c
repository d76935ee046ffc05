// The faces of blocks, floors, ceilings, thin walls and doors.
#include "world/face.h"

// A swinging door stops short of square, so that it does not lie in the plane of the wall beside
// it.
#define SWING_DEGREES 85.0f

// Heights that are meant to be a storey's base may miss it by rounding.
#define STOREY_SLACK 1e-4f

// The top of the cell's block or panel.
static float wall_top(GridView grid, const Object *wall, int column, int row) {
    float base = storey_z(grid.world, grid.storey),
          top = above_storey(grid.world, grid.storey, wall->tile.height);
    return grid.cutaway ? dio_cut_wall(grid.cutaway, column, row, base, top) : top;
}

static const Object *cell_block(const DioWorld *world, Cell cell) {
    const Object *wall = cell_tile(world, cell, DIO_LAYER_WALL);
    return wall && wall->tile.form == DIO_TILE_BLOCK ? wall : NULL;
}

// ---- Sides

static DioVec2 side_across(int side) {
    static const DioVec2 ways[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    return ways[side];
}

// The left end of a side, seen from outside, as a place in its cell.
static DioVec2 side_origin(int side) {
    static const DioVec2 corners[] = {{1, 0}, {1, 1}, {0, 1}, {0, 0}};
    return corners[side];
}

static inline void set_side_face(Face *face, GridView grid, const Object *tile,
                                 const DioTexture *texture, int column, int row, int side,
                                 float bottom, float top) {
    DioVec2 origin = vec2_add((DioVec2){(float)column, (float)row}, side_origin(side));
    float base = storey_z(grid.world, grid.storey);
    set_upright_face(face, tile, texture ? texture : tile->picture, origin, side_across(side),
                     bottom, top, base);
    face->storey = grid.storey;
    if (tile->mapped)
        dio_face_map(grid.world, face, (DioVec2){vec2_dot(origin, face->across), base - top});
}

// The step down from a floor to the next cell's. Where that is a ramp, the face goes on below it.
static bool floor_step(GridView grid, const Object *floor, Cell next, int column, int row, int side,
                       Face *face) {
    const Object *other = cell_tile(grid.world, next, DIO_LAYER_FLOOR);
    float own[2] = {floor->tile.floor_z, floor->tile.floor_z},
          lowest = cell_floor_z(grid.world, next);
    if (tile_is_ramp(&floor->tile) || (other && tile_is_ramp(&other->tile))) {
        const float slack = 1e-5f; // ramps that are meant to meet may miss by rounding
        DioVec2 out = {(float)side_step_x(side), (float)side_step_y(side)};
        bool shows = false;
        lowest = INFINITY;
        for (int end = 0; end < 2; end++) {
            DioVec2 place = vec2_add(side_origin(side), vec2_scale(side_across(side), (float)end));
            float beyond = other ? tile_floor_z(&other->tile, vec2_sub(place, out)) : 0;
            own[end] = tile_floor_z(&floor->tile, place);
            shows |= own[end] > beyond + slack;
            lowest = min_f(lowest, min_f(own[end], beyond));
        }
        if (!shows)
            return false;
    } else if (own[0] <= lowest) {
        return false;
    }
    float base = storey_z(grid.world, grid.storey);
    set_side_face(face, grid, floor, floor->tile.side, column, row, side, base + lowest,
                  base + max_f(own[0], own[1]));
    face->rise = own[1] - own[0];
    face->layer = DIO_LAYER_FLOOR;
    return true;
}

float dio_ceiling_top(GridView grid, int column, int row, float z) {
    const DioWorld *world = grid.world;
    float own =
              above_storey(world, grid.storey, cell_ceiling_z(world, grid_cell(grid, column, row))),
          top = above_storey(world, grid.storey, z);
    for (int storey = grid.storey + 1; storey < world->storeys && storey_z(world, storey) < top;
         storey++)
        if (storey_z(world, storey) > own - STOREY_SLACK &&
            storey_cell(world, storey, column, row).tiles[DIO_LAYER_FLOOR])
            return max_f(storey_z(world, storey), own);
    return top;
}

int dio_cell_side_faces(GridView grid, int column, int row, int side, Face faces[MAX_SIDE_FACES]) {
    const DioWorld *world = grid.world;
    int next_column = column + side_step_x(side), next_row = row + side_step_y(side), count = 0;
    Cell cell = grid_cell(grid, column, row), next = grid_cell(grid, next_column, next_row);
    float base = storey_z(world, grid.storey);

    const Object *block = cell_block(world, cell);
    if (block) {
        float bottom =
            block == cell_block(world, next) ? wall_top(grid, block, next_column, next_row) : base;
        float top = wall_top(grid, block, column, row);
        if (top > bottom)
            set_side_face(&faces[count++], grid, block, NULL, column, row, side, bottom, top);
    }
    if (!world->stepped)
        return count;

    const Object *floor = cell_tile(world, cell, DIO_LAYER_FLOOR);
    count += floor && floor_step(grid, floor, next, column, row, side, &faces[count]);
    const Object *ceiling = cell_tile(world, cell, DIO_LAYER_CEILING);
    if (!ceiling || ceiling->tile.ceiling_z >= cell_ceiling_z(world, next))
        return count;
    float bottom = above_storey(world, grid.storey, ceiling->tile.ceiling_z),
          top = dio_ceiling_top(grid, column, row, cell_ceiling_z(world, next));
    if (top > bottom) {
        set_side_face(&faces[count], grid, ceiling, ceiling->tile.side, column, row, side, bottom,
                      top);
        faces[count].layer = DIO_LAYER_CEILING;
        faces[count++].casts_shadow = false;
    }
    return count;
}

// ---- Floors and ceilings

int dio_cell_level_faces(GridView grid, int column, int row, Face faces[MAX_LEVEL_FACES]) {
    Cell cell = grid_cell(grid, column, row);
    DioVec2 origin = {(float)column, (float)row};
    float base = storey_z(grid.world, grid.storey);
    int count = 0;

    const Object *block = cell_block(grid.world, cell);
    float top = block ? wall_top(grid, block, column, row) : base;
    if (top > base)
        set_level_face(&faces[count++], block, block->tile.top ? block->tile.top : block->picture,
                       origin, top);
    const Object *floor = cell_tile(grid.world, cell, DIO_LAYER_FLOOR);
    if (floor) {
        Face *face = &faces[count++];
        if (count == 2 && base + floor->tile.floor_z > top) {
            faces[1] = faces[0];
            face = &faces[0];
        }
        set_level_face(face, floor, floor->picture, origin, base + floor->tile.floor_z);
        face->layer = DIO_LAYER_FLOOR;
        face->casts_shadow = face->top > 0;
        if (tile_is_ramp(&floor->tile)) {
            face->top = base + tile_floor_z(&floor->tile, (DioVec2){0, 0});
            face->bottom = face->top + floor->tile.rise.y;
            face->rise = floor->tile.rise.x;
            face->casts_shadow = true;
        }
    }
    const Object *ceiling = cell_tile(grid.world, cell, DIO_LAYER_CEILING);
    if (ceiling) {
        set_level_face(&faces[count], ceiling, ceiling->picture, origin,
                       above_storey(grid.world, grid.storey, ceiling->tile.ceiling_z));
        faces[count].surface = DIO_SURFACE_CEILING;
        faces[count].layer = DIO_LAYER_CEILING;
        faces[count++].casts_shadow = false;
    }
    if (grid.storey > 0 && (floor || top > base)) {
        const Object *lowest = floor ? floor : block;
        set_level_face(&faces[count], lowest, lowest->picture, origin, base);
        faces[count].surface = DIO_SURFACE_CEILING;
        faces[count++].layer = floor ? DIO_LAYER_FLOOR : DIO_LAYER_WALL;
    }
    for (int i = 0; i < count; i++) {
        faces[i].storey = grid.storey;
        if (faces[i].object->mapped)
            dio_face_map(grid.world, &faces[i], origin);
    }
    return count;
}

// ---- Thin walls and doors

// A wall of a lower storey counts, if it is tall enough to reach into this one.
static bool has_wall(GridView grid, int column, int row) {
    for (int storey = grid.storey; storey >= 0; storey--) {
        const Object *wall =
            cell_tile(grid.world, storey_cell(grid.world, storey, column, row), DIO_LAYER_WALL);
        if (wall && (storey == grid.storey || above_storey(grid.world, storey, wall->tile.height) >
                                                  storey_z(grid.world, grid.storey) + STOREY_SLACK))
            return true;
    }
    return false;
}

static bool runs_east_west(GridView grid, const DioTile *tile, int column, int row) {
    if (tile->span != DIO_SPAN_AUTO)
        return tile->span == DIO_SPAN_EAST_WEST;
    int walls_by_axis[2] = {0};
    for (int side = 0; side < 4; side++)
        walls_by_axis[side % 2] +=
            has_wall(grid, column + side_step_x(side), row + side_step_y(side));
    return walls_by_axis[DIO_BOX_EAST] >= walls_by_axis[DIO_BOX_NORTH];
}

// `along` is the way that the doorway runs, east or south, and `line` is where it starts when shut.
typedef struct Doorway {
    const Object *panel;
    DioVec2 line, along;
    bool swings;
} Doorway;

static bool find_doorway(GridView grid, int column, int row, Doorway *doorway) {
    const Object *panel = cell_tile(grid.world, grid_cell(grid, column, row), DIO_LAYER_WALL);
    if (!panel || panel->tile.form == DIO_TILE_BLOCK)
        return false;
    bool east_west = runs_east_west(grid, &panel->tile, column, row);
    bool swings = panel->tile.form == DIO_TILE_DOOR && panel->tile.door.motion == DIO_DOOR_SWING;
    float inset = swings ? panel->tile.door.reversed : 0.5f;
    DioVec2 line = {(float)column + (east_west ? 0 : inset), (float)row + (east_west ? inset : 0)};
    *doorway = (Doorway){panel, line, {east_west, !east_west}, swings};
    return true;
}

static int find_leaves(const Doorway *doorway, float open, Leaf leaves[MAX_LEAVES]) {
    const DioTile *tile = &doorway->panel->tile;
    bool door = tile->form == DIO_TILE_DOOR;
    int count = door && tile->door.side == DIO_DOOR_BOTH ? 2 : 1;
    for (int i = 0; i < count; i++) {
        Leaf *leaf = &leaves[i];
        *leaf =
            (Leaf){.start = 0.5f * (float)i, .length = 1 / (float)count, .along = doorway->along};
        leaf->origin = vec3_at(vec2_add(doorway->line, vec2_scale(doorway->along, leaf->start)), 0);
        bool last = i == 1 || tile->door.side == DIO_DOOR_EAST_OR_SOUTH;
        if (!door || open == 0)
            continue;
        if (tile->door.motion == DIO_DOOR_RISE) {
            leaf->origin.z = open * tile->height;
        } else if (tile->door.motion == DIO_DOOR_SLIDE) {
            leaf->slid = (last ? open : -open) * leaf->length;
        } else {
            DioVec2 turn = dio_forward(open * SWING_DEGREES);
            float inward = fabsf(turn.y) * (tile->door.reversed == last ? 1.0f : -1.0f);
            leaf->along =
                vec2_add(vec2_scale(doorway->along, turn.x),
                         vec2_scale((DioVec2){doorway->along.y, doorway->along.x}, inward));
            if (last) // the far end is the hinge
                leaf->origin = vec3_add(
                    leaf->origin,
                    vec3_at(vec2_scale(vec2_sub(doorway->along, leaf->along), leaf->length), 0));
        }
    }
    return count;
}

int dio_cell_leaves(GridView grid, int column, int row, Leaf leaves[MAX_LEAVES]) {
    Doorway doorway;
    return find_doorway(grid, column, row, &doorway)
               ? find_leaves(&doorway, cell_openness(grid_cell(grid, column, row)), leaves)
               : 0;
}

int dio_cell_panel_faces_at(GridView grid, int column, int row, int side, float open,
                            Face faces[MAX_LEAVES]) {
    Doorway doorway;
    if (!find_doorway(grid, column, row, &doorway) ||
        (doorway.along.x != 0) != (side_step_y(side) != 0))
        return 0;
    const Object *panel = doorway.panel;
    float base = storey_z(grid.world, grid.storey), top = wall_top(grid, panel, column, row);
    bool forward = vec2_dot(side_across(side), doorway.along) > 0;
    Leaf leaves[MAX_LEAVES];
    int count = 0;
    for (int i = 0, total = find_leaves(&doorway, open, leaves); i < total; i++) {
        // The picture reads from left to right on both sides, and goes into the wall with its leaf.
        const Leaf *leaf = &leaves[i];
        DioVec2 across = vec2_scale(leaf->along, forward ? 1 : -1), left = vec3_xy(leaf->origin);
        float slid = forward ? leaf->slid : -leaf->slid, width = leaf->length - fabsf(slid);
        float u = (forward ? leaf->start : 1 - leaf->start - leaf->length) + max_f(-slid, 0);
        float bottom = base + leaf->origin.z;
        if (!forward)
            left = vec2_add(left, vec2_scale(leaf->along, leaf->length));
        if (!(width > 0 && top > bottom))
            continue;
        Face *face = &faces[count++];
        set_upright_face(face, panel, panel->picture,
                         vec2_add(left, vec2_scale(across, max_f(slid, 0))),
                         vec2_scale(across, width), bottom, top, bottom);
        face->storey = grid.storey;
        face->uv.x = u;
        face->uv_size.x = width;
        if (panel->mapped) {
            DioVec2 corner = vec2_add((DioVec2){(float)column, (float)row}, side_origin(side));
            dio_face_map(grid.world, face,
                         (DioVec2){vec2_dot(corner, side_across(side)) + u, bottom - top});
        }
    }
    return count;
}

int dio_cell_panel_faces(GridView grid, int column, int row, int side, Face faces[MAX_LEAVES]) {
    return dio_cell_panel_faces_at(grid, column, row, side,
                                   cell_openness(grid_cell(grid, column, row)), faces);
}

// ---- Whole cells and nodes

int dio_cell_faces(GridView grid, int column, int row, Face faces[MAX_CELL_FACES]) {
    int count = dio_cell_level_faces(grid, column, row, faces);
    for (int side = 0; side < 4; side++) {
        count += dio_cell_side_faces(grid, column, row, side, faces + count);
        count += dio_cell_panel_faces(grid, column, row, side, faces + count);
    }
    return count;
}

bool dio_node_relief(const DioWorld *world, int storey, int level, int x, int y, DioBounds *box) {
    if (!world_has_cell(world, x << level, y << level))
        return false;
    GridNode node = tree_node(world, storey, level, x, y);
    float base = storey_z(world, storey);
    *box = (DioBounds){{(float)(x << level), (float)(y << level), base},
                       {(float)((x + 1) << level), (float)((y + 1) << level),
                        above_storey(world, storey, node.top)}};
    Cell cell = storey_cell(world, storey, x << level, y << level);
    return !node.plain || (cell.tiles[DIO_LAYER_FLOOR] && base + cell_floor_z(world, cell) > 0);
}

static bool inside_cell(const DioWorld *world, int column, int row, DioVec3 point) {
    DioVec2 place = {point.x - (float)column, point.y - (float)row};
    for (int storey = 0; storey < world->storeys && point.z >= storey_z(world, storey); storey++) {
        Cell cell = storey_cell(world, storey, column, row);
        const Object *block = cell_block(world, cell),
                     *floor = cell_tile(world, cell, DIO_LAYER_FLOOR);
        float z = point.z - storey_z(world, storey);
        if ((block && !block->picture->holed && z < block->tile.height) ||
            (floor && !floor->picture->holed && z < tile_floor_z(&floor->tile, place)))
            return true;
    }
    return false;
}

// A point on a cell's edge is inside only if it is so in the cells all round it.
bool dio_inside_block(const DioWorld *world, DioVec3 point) {
    for (int row = -floor_i(-point.y) - 1; row <= floor_i(point.y); row++)
        for (int column = -floor_i(-point.x) - 1; column <= floor_i(point.x); column++)
            if (!inside_cell(world, column, row, point))
                return false;
    return true;
}
