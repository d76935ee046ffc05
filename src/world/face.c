#include "world/face.h"

// An upright face whose texture repeats each unit, counting up from `ground`.
static Face upright(const Object *object, const DioTexture *texture, DioVec2 origin, DioVec2 across,
                    float bottom, float top, float ground) {
    return (Face){.origin = origin,
                  .across = across,
                  .top = top,
                  .bottom = bottom,
                  .uv = {0, ceilf(top - ground) - (top - ground)},
                  .uv_size = {1, top - bottom},
                  .texture = texture,
                  .object = object,
                  .surface = DIO_SURFACE_WALL,
                  .casts_shadow = true};
}

static void set_level(Face *face, const Object *object, const DioTexture *texture, DioVec2 origin,
                      float z) {
    static const Face unit = {.across = {1, 0},
                              .down = {0, 1},
                              .uv_size = {1, 1},
                              .surface = DIO_SURFACE_FLOOR,
                              .casts_shadow = true};
    *face = unit;
    face->origin = origin;
    face->top = face->bottom = z;
    face->texture = texture;
    face->object = object;
}

// ---- Shapes

static const DioTexture *shape_texture(const DioWorld *world, const Object *object, int face) {
    const DioShape *shape = &object->shape;
    bool own = shape->form == DIO_SHAPE_BOX && shape->faces[face];
    return texture_or_white(world, own ? shape->faces[face] : object->picture);
}

int dio_shape_faces(const DioWorld *world, const Object *object, Face faces[MAX_SHAPE_FACES]) {
    const DioShape *shape = &object->shape;
    DioVec2 origin = vec3_xy(object->pose.position);
    DioVec2 across = vec2_turn((DioVec2){shape->size.x, 0}, object->forward);
    DioVec2 down = vec2_turn((DioVec2){0, shape->size.y}, object->forward);
    float bottom = object->pose.position.z;
    float top = shape->form == DIO_SHAPE_FLOOR ? bottom : bottom + shape->size.z;

    // Side n of a box runs from corner n + 1 to corner n, which is left to right from outside.
    DioVec2 corners[4] = {origin, vec2_add(origin, across),
                          vec2_add(origin, vec2_add(across, down)), vec2_add(origin, down)};
    int walls = shape->form == DIO_SHAPE_BOX ? 4 : shape->form == DIO_SHAPE_WALL, count = 0;
    for (int side = 0; side < walls && top > bottom; side++) {
        DioVec2 from = corners[walls == 1 ? 0 : (side + 1) % 4],
                to = corners[walls == 1 ? 2 : side];
        Face *face = &faces[count];
        *face = upright(object, shape_texture(world, object, side), from, vec2_sub(to, from),
                        bottom, top, bottom);
        face->uv_size.x = vec2_length(face->across);
        face->two_sided = shape->two_sided;
        count += face->uv_size.x > 1e-9f;
    }
    if (shape->form != DIO_SHAPE_WALL && min_f(shape->size.x, shape->size.y) > 1e-9f) {
        Face *face = &faces[count++];
        set_level(face, object, shape_texture(world, object, DIO_BOX_TOP), origin, top);
        face->across = across;
        face->down = down;
        face->uv_size = vec3_xy(shape->size);
        face->two_sided = true;
    }
    for (int i = 0; i < count; i++) {
        faces[i].casts_shadow = shape->casts_shadow && shape->opacity >= 0.5f;
        if (!shape->repeat) {
            faces[i].uv = (DioVec2){0, 0};
            faces[i].uv_size = (DioVec2){1, 1};
        }
    }
    return count;
}

// ---- Cells

// What is left of a wall that is cut away, above the figure's feet.
#define STUMP 0.125f

// A wall sinks smoothly as the line of sight nears it, so nothing pops as the camera turns.
static float cut_amount(const Cutaway *cut, int column, int row, float height) {
    const float half_diagonal = 0.71f, ramp = 0.4f;
    DioVec2 offset =
        vec2_sub((DioVec2){(float)column + 0.5f, (float)row + 0.5f}, vec3_xy(cut->foot));
    float along = vec2_dot(offset, cut->to_eye), aside = fabsf(vec2_cross(offset, cut->to_eye));
    float sight_z = cut->foot.z + max_f(along - half_diagonal, 0) * cut->rise;
    if (height <= cut->foot.z + STUMP)
        return 0;
    float clear = max_f(aside - half_diagonal - cut->radius, ramp - along);
    clear = max_f(clear, max_f(sight_z - height, along - half_diagonal - cut->reach));
    // The last stretch of a glide lets every wall grow back.
    return smoothstep(1 - clear / ramp) * smoothstep(cut->reach * 2);
}

float dio_cut_from_under(GridView grid, DioBounds box) {
    if (!grid.cutaway || box.low.z <= grid.cutaway->foot.z + STUMP)
        return 0;
    const float hung = 0.1f; // how far off a wall something may be and still belong to it
    DioVec3 middle = vec3_lerp(box.low, box.high, 0.5f);
    float amount = 0;
    for (int row = floor_i(middle.y - hung); row <= floor_i(middle.y + hung); row++)
        for (int column = floor_i(middle.x - hung); column <= floor_i(middle.x + hung); column++) {
            const Object *wall =
                cell_tile(grid.world, world_cell(grid.world, column, row), DIO_LAYER_WALL);
            if (wall)
                amount = max_f(amount, cut_amount(grid.cutaway, column, row,
                                                  max_f(wall->tile.height, box.high.z)));
        }
    return amount;
}

// The height of the cell's block or panel, or 0.
static float wall_height(GridView grid, Cell cell, int column, int row) {
    const Object *wall = cell_tile(grid.world, cell, DIO_LAYER_WALL);
    if (!wall)
        return 0;
    float height = wall->tile.height;
    return grid.cutaway ? lerp(height, grid.cutaway->foot.z + STUMP,
                               cut_amount(grid.cutaway, column, row, height))
                        : height;
}

static const Object *cell_block(const DioWorld *world, Cell cell) {
    const Object *wall = cell_tile(world, cell, DIO_LAYER_WALL);
    return wall && wall->tile.form == DIO_TILE_BLOCK ? wall : NULL;
}

// One side of a cell, or with an `inset` a plane that far inside it.
static Face side_face(const Object *tile, const DioTexture *texture, int column, int row, int side,
                      float inset, float bottom, float top) {
    DioVec2 out = {(float)side_step_x(side), (float)side_step_y(side)}, across = {out.y, -out.x};
    DioVec2 middle =
        vec2_add((DioVec2){(float)column + 0.5f, (float)row + 0.5f}, vec2_scale(out, 0.5f - inset));
    return upright(tile, texture ? texture : tile->picture,
                   vec2_sub(middle, vec2_scale(across, 0.5f)), across, bottom, top, 0);
}

int dio_cell_side_faces(GridView grid, int column, int row, int side, Face faces[MAX_SIDE_FACES]) {
    const DioWorld *world = grid.world;
    int next_column = column + side_step_x(side), next_row = row + side_step_y(side), count = 0;
    Cell cell = world_cell(world, column, row), next = world_cell(world, next_column, next_row);

    const Object *block = cell_block(world, cell);
    if (block) {
        float bottom =
            block == cell_block(world, next) ? wall_height(grid, next, next_column, next_row) : 0;
        float top = wall_height(grid, cell, column, row);
        if (top > bottom)
            faces[count++] = side_face(block, NULL, column, row, side, 0, bottom, top);
    }
    if (!world->stepped)
        return count;

    const Object *floor = cell_tile(world, cell, DIO_LAYER_FLOOR);
    if (floor && floor->tile.floor_z > cell_floor_z(world, next)) {
        faces[count] = side_face(floor, floor->tile.side, column, row, side, 0,
                                 cell_floor_z(world, next), floor->tile.floor_z);
        faces[count++].layer = DIO_LAYER_FLOOR;
    }
    const Object *ceiling = cell_tile(world, cell, DIO_LAYER_CEILING);
    if (ceiling && ceiling->tile.ceiling_z < cell_ceiling_z(world, next)) {
        faces[count] = side_face(ceiling, ceiling->tile.side, column, row, side, 0,
                                 ceiling->tile.ceiling_z, cell_ceiling_z(world, next));
        faces[count].layer = DIO_LAYER_CEILING;
        faces[count++].casts_shadow = false;
    }
    return count;
}

int dio_cell_level_faces(GridView grid, int column, int row, Face faces[MAX_LEVEL_FACES]) {
    Cell cell = world_cell(grid.world, column, row);
    DioVec2 origin = {(float)column, (float)row};
    int count = 0;

    const Object *block = cell_block(grid.world, cell);
    float height = block ? wall_height(grid, cell, column, row) : 0;
    if (height > 0)
        set_level(&faces[count++], block, block->tile.top ? block->tile.top : block->picture,
                  origin, height);
    const Object *floor = cell_tile(grid.world, cell, DIO_LAYER_FLOOR);
    if (floor) {
        Face *face = &faces[count++];
        if (count == 2 && floor->tile.floor_z > height) {
            faces[1] = faces[0];
            face = &faces[0];
        }
        set_level(face, floor, floor->picture, origin, floor->tile.floor_z);
        face->layer = DIO_LAYER_FLOOR;
        face->casts_shadow = floor->tile.floor_z > 0;
    }
    const Object *ceiling = cell_tile(grid.world, cell, DIO_LAYER_CEILING);
    if (ceiling) {
        set_level(&faces[count], ceiling, ceiling->picture, origin, ceiling->tile.ceiling_z);
        faces[count].surface = DIO_SURFACE_CEILING;
        faces[count].layer = DIO_LAYER_CEILING;
        faces[count++].casts_shadow = false;
    }
    return count;
}

static bool runs_east_west(const DioWorld *world, const DioTile *tile, int column, int row) {
    if (tile->span != DIO_SPAN_AUTO)
        return tile->span == DIO_SPAN_EAST_WEST;
    int walls_by_axis[2] = {0};
    for (int side = 0; side < 4; side++)
        walls_by_axis[side % 2] +=
            world_cell(world, column + side_step_x(side), row + side_step_y(side))
                .tiles[DIO_LAYER_WALL] != 0;
    return walls_by_axis[DIO_BOX_EAST] >= walls_by_axis[DIO_BOX_NORTH];
}

bool dio_cell_panel_face(GridView grid, int column, int row, int side, Face *face) {
    Cell cell = world_cell(grid.world, column, row);
    const Object *panel = cell_tile(grid.world, cell, DIO_LAYER_WALL);
    if (!panel || panel->tile.form == DIO_TILE_BLOCK ||
        runs_east_west(grid.world, &panel->tile, column, row) != (side_step_y(side) != 0))
        return false;
    float open = dio_door_get(grid.world, column, row), top = wall_height(grid, cell, column, row);
    *face = side_face(panel, NULL, column, row, side, 0.5f, 0, top);
    // The panel takes its texture with it into the wall to the west or north.
    if (face->across.x + face->across.y > 0)
        face->uv.x = open;
    else
        face->origin = vec2_add(face->origin, vec2_scale(face->across, open));
    face->uv_size.x = 1 - open;
    face->across = vec2_scale(face->across, 1 - open);
    return open < 1 && top > 0;
}

int dio_cell_faces(const DioWorld *world, int column, int row, Face faces[MAX_CELL_FACES]) {
    GridView grid = {world, NULL};
    int count = dio_cell_level_faces(grid, column, row, faces);
    for (int side = 0; side < 4; side++) {
        count += dio_cell_side_faces(grid, column, row, side, faces + count);
        count += dio_cell_panel_face(grid, column, row, side, faces + count);
    }
    return count;
}

bool dio_node_relief(const DioWorld *world, int level, int x, int y, DioBounds *box) {
    if (!world_has_cell(world, x << level, y << level))
        return false;
    GridNode node = dio_tree_node(world, level, x, y);
    *box = (DioBounds){{(float)(x << level), (float)(y << level), 0},
                       {(float)((x + 1) << level), (float)((y + 1) << level), node.top}};
    return !node.plain || cell_floor_z(world, world_cell(world, x << level, y << level)) > 0;
}

static bool inside_cell(const DioWorld *world, Cell cell, float z) {
    const Object *block = cell_block(world, cell), *floor = cell_tile(world, cell, DIO_LAYER_FLOOR);
    return z >= 0 && ((block && !block->picture->holed && z < block->tile.height) ||
                      (floor && !floor->picture->holed && z < floor->tile.floor_z));
}

// A point on a cell's edge is inside only if it is so in the cells all round it.
bool dio_inside_block(const DioWorld *world, DioVec3 point) {
    for (int row = -floor_i(-point.y) - 1; row <= floor_i(point.y); row++)
        for (int column = -floor_i(-point.x) - 1; column <= floor_i(point.x); column++)
            if (!inside_cell(world, world_cell(world, column, row), point.z))
                return false;
    return true;
}
