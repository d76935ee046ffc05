#include "peers/mesh.h"

#include "bench.h"

#include <math.h>
#include <stdlib.h>

enum { CHUNK = 8 }; // cells a side that are culled together

// A wall takes its light from this far before it, as the light map is dark inside blocks.
static const float light_gap = 0.07f;

static void add_quad(Mesh *mesh, Quad quad) {
    DioVec3 a = quad.corners[0].position, c = quad.corners[2].position;
    int chunk = (int)((a.y + c.y) / 2 / CHUNK) * DIO_MAX_MAP_SIZE + (int)((a.x + c.x) / 2 / CHUNK);
    quad.group = quad.opacity < 1 ? -1 - mesh->count : abs(chunk); // translucent ones sort singly
    mesh->quads[mesh->count++] = quad;
}

// `span` is how many times the texture fits across and up. It is counted from the foot.
static void add_wall(Mesh *mesh, DioTexture *texture, DioVec3 left_foot, DioVec3 right_top,
                     DioVec2 span, float v_foot, float opacity) {
    DioVec2 run = {right_top.x - left_foot.x, right_top.y - left_foot.y};
    float gap = light_gap / hypotf(run.x, run.y);
    Quad quad = {.texture = texture, .opacity = opacity};
    for (int i = 0; i < 4; i++) {
        bool right = i == 1 || i == 2, top = i < 2;
        DioVec3 at = right ? right_top : left_foot;
        quad.corners[i] = (Vertex){{at.x, at.y, top ? right_top.z : left_foot.z},
                                   {right ? span.x : 0, top ? v_foot - span.y : v_foot},
                                   {at.x - run.y * gap, at.y + run.x * gap}};
    }
    add_quad(mesh, quad);
}

// The corners go clockwise on the map from the texture's top left.
static void add_level(Mesh *mesh, DioTexture *texture, const DioVec2 corners[4], float z,
                      DioVec2 span, bool faces_up) {
    Quad quad = {.texture = texture, .opacity = 1};
    for (int i = 0; i < 4; i++)
        quad.corners[faces_up ? i : 3 - i] =
            (Vertex){{corners[i].x, corners[i].y, z},
                     {i == 1 || i == 2 ? span.x : 0, i < 2 ? 0 : span.y},
                     corners[i]};
    add_quad(mesh, quad);
}

// ---- The grid

static DioTile tile_at(const DioWorld *world, DioLayer layer, int x, int y) {
    DioTile tile;
    return dio_tile_get(world, dio_cell_get(world, layer, x, y), &tile) ? tile : (DioTile){0};
}

// What is uppermost in a cell: a block, or else the floor. Either way `height` is its top.
static DioTile ground_at(const DioWorld *world, int x, int y) {
    DioTile block = tile_at(world, DIO_LAYER_WALL, x, y),
            floor = tile_at(world, DIO_LAYER_FLOOR, x, y);
    floor.height = floor.floor_z;
    return block.texture ? block : floor;
}

static DioTile level_at(const DioWorld *world, int x, int y, bool ceiling) {
    DioTile ground = ground_at(world, x, y), above = tile_at(world, DIO_LAYER_CEILING, x, y);
    above.height = above.ceiling_z;
    if (above.texture && ground.height >= above.height)
        return (DioTile){0};
    return ceiling ? above : ground;
}

// Like neighbours along a row of a chunk become one quad.
static void add_levels(Mesh *mesh, const DioWorld *world, int y, bool ceiling) {
    for (int x = 0, end = 1; x < dio_world_columns(world); x = end++) {
        DioTile tile = level_at(world, x, y, ceiling);
        for (; end % CHUNK; end++) {
            DioTile next = level_at(world, end, y, ceiling);
            if (next.texture != tile.texture || next.height != tile.height)
                break;
        }
        float west = (float)x, east = (float)end, north = (float)y, south = north + 1;
        DioVec2 corners[] = {{west, north}, {east, north}, {east, south}, {west, south}};
        if (tile.texture)
            add_level(mesh, tile.texture, corners, tile.height, (DioVec2){east - west, 1},
                      !ceiling);
    }
}

static void add_sides(Mesh *mesh, const DioWorld *world, int x, int y) {
    // Outward, then the left corner as seen from there. The right one is the next row's.
    static const int sides[4][4] = {{0, -1, 1, 0}, {-1, 0, 0, 0}, {0, 1, 0, 1}, {1, 0, 1, 1}};
    DioTile ground = ground_at(world, x, y);
    for (int i = 0; i < 4; i++) {
        const int *side = sides[i], *next = sides[(i + 1) % 4];
        float foot = ground_at(world, x + side[0], y + side[1]).height;
        if (foot < ground.height)
            add_wall(mesh, ground.texture,
                     (DioVec3){(float)(x + side[2]), (float)(y + side[3]), foot},
                     (DioVec3){(float)(x + next[2]), (float)(y + next[3]), ground.height},
                     (DioVec2){1, ground.height - foot}, -foot, 1);
    }
}

// ---- Shapes

static void add_shape_wall(Mesh *mesh, const DioShape *shape, DioVec2 left, DioVec2 right) {
    float foot = shape->position.z;
    DioVec2 span = {hypotf(right.x - left.x, right.y - left.y), shape->size.z};
    add_wall(mesh, shape->texture, (DioVec3){left.x, left.y, foot},
             (DioVec3){right.x, right.y, foot + shape->size.z},
             shape->repeat ? span : (DioVec2){1, 1}, 1, shape->opacity);
}

static void add_shape(Mesh *mesh, const DioShape *shape) {
    DioVec2 along = dio_forward(shape->angle), down = dio_right(shape->angle), corners[4];
    for (int i = 0; i < 4; i++) {
        float x = i == 1 || i == 2 ? shape->size.x : 0, y = i < 2 ? 0 : shape->size.y;
        corners[i] = (DioVec2){shape->position.x + along.x * x + down.x * y,
                               shape->position.y + along.y * x + down.y * y};
    }
    if (shape->form == DIO_SHAPE_WALL) {
        add_shape_wall(mesh, shape, corners[0], corners[2]);
        return;
    }
    bool box = shape->form == DIO_SHAPE_BOX;
    add_level(mesh, shape->texture, corners, shape->position.z + (box ? shape->size.z : 0),
              shape->repeat ? (DioVec2){shape->size.x, shape->size.y} : (DioVec2){1, 1}, true);
    for (int i = 0; box && i < 4; i++)
        add_shape_wall(mesh, shape, corners[(i + 1) % 4], corners[i]);
}

static int by_group_then_texture(const void *left, const void *right) {
    const Quad *a = left, *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return ((uintptr_t)a->texture > (uintptr_t)b->texture) -
           ((uintptr_t)a->texture < (uintptr_t)b->texture);
}

Mesh mesh_create(const DioWorld *world) {
    int columns = dio_world_columns(world), rows = dio_world_rows(world);
    int shapes = dio_object_count(world, DIO_KIND_SHAPE);
    Mesh mesh = {bench_allocate((size_t)columns * (size_t)rows + (size_t)shapes, 6 * sizeof(Quad)),
                 0};
    for (int y = 0; y < rows; y++) {
        add_levels(&mesh, world, y, false);
        add_levels(&mesh, world, y, true);
        for (int x = 0; x < columns; x++)
            add_sides(&mesh, world, x, y);
    }
    for (int i = 0; i < shapes; i++) {
        DioShape shape;
        dio_shape_get(world, dio_object_at(world, DIO_KIND_SHAPE, i), &shape);
        add_shape(&mesh, &shape);
    }
    qsort(mesh.quads, (size_t)mesh.count, sizeof(Quad), by_group_then_texture);
    return mesh;
}
