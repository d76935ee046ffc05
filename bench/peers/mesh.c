#include "peers/mesh.h"

#include "bench.h"

#include <math.h>
#include <stdlib.h>

enum { CHUNK = 8 }; // cells a side that are culled together

// A wall takes its light from this far before it, as the light map is dark inside blocks.
static const float light_gap = 0.07f;

Coverage coverage_of(const DioTexture *texture) {
    if (!texture)
        return COVERAGE_OPAQUE;
    const DioImage *image = dio_texture_image(texture);
    int holes = 0, translucent = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            DioColor alpha = image->pixels[y * image->stride + x] >> 24;
            holes += alpha == 0;
            translucent += alpha > 0 && alpha < 255;
        }
    return translucent ? COVERAGE_TRANSLUCENT : holes ? COVERAGE_HOLED : COVERAGE_OPAQUE;
}

static DioTexture *picture_of(DioTexture *texture, const DioSheet *sheet, int frame) {
    return sheet ? dio_sheet_frame(sheet, frame) : texture;
}

static void add_quad(Mesh *mesh, Quad quad) {
    DioVec3 a = quad.corners[0].position, c = quad.corners[2].position;
    int chunk = (int)((a.y + c.y) / 2 / CHUNK) * DIO_MAX_MAP_SIZE + (int)((a.x + c.x) / 2 / CHUNK);
    quad.group = quad.opacity < 1 ? -1 - mesh->count : abs(chunk); // translucent ones sort singly
    mesh->quads[mesh->count++] = quad;
}

// `left` and `right` are the top corners. `span` is how many times the texture fits across, and in
// a unit of height. It is counted from the foot.
static void add_wall(Mesh *mesh, DioTexture *texture, DioVec3 left, DioVec3 right, float foot,
                     DioVec2 span, float v_foot, float opacity) {
    DioVec2 run = {right.x - left.x, right.y - left.y};
    float gap = light_gap / hypotf(run.x, run.y);
    Quad quad = {.texture = texture, .opacity = opacity};
    for (int i = 0; i < 4; i++) {
        bool on_right = i == 1 || i == 2;
        DioVec3 at = on_right ? right : left;
        at.z = i < 2 ? at.z : foot;
        quad.corners[i] = (Vertex){at,
                                   {on_right ? span.x : 0, v_foot - span.y * (at.z - foot)},
                                   {at.x - run.y * gap, at.y + run.x * gap}};
    }
    add_quad(mesh, quad);
}

// The corners go clockwise on the map from the texture's top left.
static void add_level(Mesh *mesh, DioTexture *texture, const DioVec3 corners[4], DioVec2 span,
                      bool faces_up) {
    Quad quad = {.texture = texture, .opacity = 1};
    for (int i = 0; i < 4; i++)
        quad.corners[faces_up ? i : 3 - i] =
            (Vertex){corners[i],
                     {i == 1 || i == 2 ? span.x : 0, i < 2 ? 0 : span.y},
                     {corners[i].x, corners[i].y}};
    add_quad(mesh, quad);
}

// ---- The grid

typedef struct MeshStorey {
    const DioWorld *world;
    int number;
    float base;
} MeshStorey;

static DioTile tile_at(MeshStorey storey, DioLayer layer, int x, int y) {
    DioTile tile;
    if (!dio_tile_get(storey.world, dio_storey_get(storey.world, storey.number, layer, x, y),
                      &tile))
        return (DioTile){0};
    tile.texture = picture_of(tile.texture, tile.sheet, 0);
    tile.rise = layer == DIO_LAYER_FLOOR ? tile.rise : (DioVec2){0, 0};
    return tile;
}

// What is uppermost in a cell: a block, or else the floor. Either way `height` is its top, or a
// ramp's foot.
static DioTile ground_at(MeshStorey storey, int x, int y) {
    DioTile block = tile_at(storey, DIO_LAYER_WALL, x, y),
            floor = tile_at(storey, DIO_LAYER_FLOOR, x, y);
    floor.height = floor.floor_z;
    block.side = block.texture;
    block.texture = block.top ? block.top : block.texture;
    return block.texture && block.form == DIO_TILE_BLOCK ? block : floor;
}

// A corner of that top, `east` and `south` of the cell's own.
static DioVec3 corner_of(MeshStorey storey, const DioTile *tile, int x, int y, int east,
                         int south) {
    DioVec2 rise = tile->rise;
    return (DioVec3){(float)(x + east), (float)(y + south),
                     storey.base + tile->height + (float)east * rise.x + (float)south * rise.y -
                         fminf(rise.x, 0) - fminf(rise.y, 0)};
}

static DioTile level_at(MeshStorey storey, int x, int y, bool ceiling) {
    DioTile ground = ground_at(storey, x, y), above = tile_at(storey, DIO_LAYER_CEILING, x, y);
    above.height = above.ceiling_z;
    if (!above.texture) { // then the storey over it shows its underside
        above = ground_at((MeshStorey){storey.world, storey.number + 1, 0}, x, y);
        above =
            (DioTile){.texture = above.texture, .height = dio_world_storey_height(storey.world)};
    }
    if (above.texture && ground.height >= above.height)
        return (DioTile){0};
    return ceiling ? above : ground;
}

// Like neighbours along a row of a chunk become one quad.
static void add_levels(Mesh *mesh, MeshStorey storey, int y, bool ceiling) {
    for (int x = 0, end = 1; x < dio_world_columns(storey.world); x = end++) {
        DioTile tile = level_at(storey, x, y, ceiling);
        for (; end % CHUNK; end++) {
            DioTile next = level_at(storey, end, y, ceiling);
            if (next.texture != tile.texture || next.height != tile.height ||
                next.rise.y != tile.rise.y || next.rise.x != 0 || tile.rise.x != 0)
                break;
        }
        DioVec3 corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = corner_of(storey, &tile, x, y, i == 1 || i == 2 ? end - x : 0, i >= 2);
        if (tile.texture)
            add_level(mesh, tile.texture, corners, (DioVec2){(float)(end - x), 1}, !ceiling);
    }
}

static void add_sides(Mesh *mesh, MeshStorey storey, int x, int y) {
    // Outward, then the left corner as seen from there. The right one is the next row's.
    static const int sides[4][4] = {{0, -1, 1, 0}, {-1, 0, 0, 0}, {0, 1, 0, 1}, {1, 0, 1, 1}};
    DioTile ground = ground_at(storey, x, y);
    for (int i = 0; i < 4; i++) {
        const int *side = sides[i];
        DioTile beyond = ground_at(storey, x + side[0], y + side[1]);
        DioVec3 ends[2];
        float feet[2];
        for (int k = 0; k < 2; k++) {
            const int *end = sides[(i + k) % 4];
            ends[k] = corner_of(storey, &ground, x, y, end[2], end[3]);
            feet[k] = corner_of(storey, &beyond, x, y, end[2] - side[0], end[3] - side[1]).z;
        }
        float foot = fminf(fminf(feet[0], feet[1]), fminf(ends[0].z, ends[1].z));
        if (feet[0] < ends[0].z || feet[1] < ends[1].z)
            add_wall(mesh, ground.side ? ground.side : ground.texture, ends[0], ends[1], foot,
                     (DioVec2){1, 1}, storey.base - foot, 1);
    }
}

// A thin wall or a shut door, from both sides.
static void add_panel(Mesh *mesh, MeshStorey storey, int x, int y) {
    DioTile tile = tile_at(storey, DIO_LAYER_WALL, x, y);
    if (!tile.texture || tile.form == DIO_TILE_BLOCK)
        return;
    int lean = 0;
    for (int way = -1; way <= 1; way += 2)
        lean += !!dio_storey_get(storey.world, storey.number, DIO_LAYER_WALL, x + way, y) -
                !!dio_storey_get(storey.world, storey.number, DIO_LAYER_WALL, x, y + way);
    bool east_west = tile.span == DIO_SPAN_AUTO ? lean >= 0 : tile.span == DIO_SPAN_EAST_WEST;
    DioVec3 middle = {(float)x + 0.5f, (float)y + 0.5f, storey.base + tile.height};
    for (int way = -1; way <= 1; way += 2) {
        DioVec2 half = {east_west ? (float)way / 2 : 0, east_west ? 0 : (float)way / 2};
        add_wall(mesh, tile.texture, (DioVec3){middle.x - half.x, middle.y - half.y, middle.z},
                 (DioVec3){middle.x + half.x, middle.y + half.y, middle.z}, storey.base,
                 (DioVec2){1, 1}, 0, 1);
    }
}

static void add_storey(Mesh *mesh, const DioWorld *world, int number) {
    MeshStorey storey = {world, number, (float)(number - 1) * dio_world_storey_height(world)};
    for (int y = 0; y < dio_world_rows(world); y++) {
        add_levels(mesh, storey, y, false);
        add_levels(mesh, storey, y, true);
        for (int x = 0; x < dio_world_columns(world); x++) {
            add_sides(mesh, storey, x, y);
            add_panel(mesh, storey, x, y);
        }
    }
}

// ---- Shapes and sprites

// Turns a place that is relative to an object's parents into one in the world. False if the object
// is hidden.
static bool place_in_world(const DioWorld *world, DioId id, DioVec3 *position, float *angle) {
    bool shown = !dio_object_hidden(world, id);
    while ((id = dio_object_parent(world, id))) {
        DioVec3 at = dio_object_position(world, id);
        DioVec2 ahead = dio_forward(dio_object_angle(world, id)),
                right = dio_right(dio_object_angle(world, id));
        *position =
            (DioVec3){at.x + ahead.x * position->x + right.x * position->y,
                      at.y + ahead.y * position->x + right.y * position->y, at.z + position->z};
        *angle += dio_object_angle(world, id);
        shown &= !dio_object_hidden(world, id);
    }
    return shown;
}

static DioTexture *face_texture(const DioShape *shape, int face) {
    return shape->form == DIO_SHAPE_BOX && shape->faces[face]
               ? shape->faces[face]
               : picture_of(shape->texture, shape->sheet, 0);
}

static void add_shape_wall(Mesh *mesh, const DioShape *shape, int face, DioVec3 left,
                           DioVec3 right) {
    DioVec2 repeated = {hypotf(right.x - left.x, right.y - left.y), 1},
            stretched = {1, 1 / (shape->size.z + fmaxf(shape->rise, 0))};
    add_wall(mesh, face_texture(shape, face), left, right, shape->position.z,
             shape->repeat ? repeated : stretched, 1, shape->opacity);
}

static void add_shape(Mesh *mesh, const DioShape *shape) {
    DioVec2 along = dio_forward(shape->angle), down = dio_right(shape->angle);
    DioVec3 corners[4];
    float top = shape->position.z + (shape->form == DIO_SHAPE_FLOOR ? 0 : shape->size.z);
    for (int i = 0; i < 4; i++) {
        bool east = i == 1 || i == 2;
        float x = east ? shape->size.x : 0, y = i < 2 ? 0 : shape->size.y;
        corners[i] =
            (DioVec3){shape->position.x + along.x * x + down.x * y,
                      shape->position.y + along.y * x + down.y * y, east ? top + shape->rise : top};
    }
    if (shape->form == DIO_SHAPE_WALL) {
        add_shape_wall(mesh, shape, 0, corners[0], corners[2]);
        if (shape->two_sided)
            add_shape_wall(mesh, shape, 0, corners[2], corners[0]);
        return;
    }
    bool box = shape->form == DIO_SHAPE_BOX;
    add_level(mesh, face_texture(shape, DIO_BOX_TOP), corners,
              shape->repeat ? (DioVec2){shape->size.x, shape->size.y} : (DioVec2){1, 1}, true);
    for (int i = 0; box && i < 4; i++)
        add_shape_wall(mesh, shape, i, corners[(i + 1) % 4], corners[i]);
}

static int by_group_then_texture(const void *left, const void *right) {
    const Quad *a = left, *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return ((uintptr_t)a->texture > (uintptr_t)b->texture) -
           ((uintptr_t)a->texture < (uintptr_t)b->texture);
}

static int by_texture(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const Billboard *)left)->texture,
              b = (uintptr_t)((const Billboard *)right)->texture;
    return (a > b) - (a < b);
}

static void add_billboards(Mesh *mesh, const DioWorld *world) {
    int count = dio_object_count(world, DIO_KIND_SPRITE);
    mesh->billboards = bench_allocate((size_t)count, sizeof(Billboard));
    for (int i = 0; i < count; i++) {
        DioId id = dio_object_at(world, DIO_KIND_SPRITE, i);
        DioSprite sprite;
        dio_sprite_get(world, id, &sprite);
        DioTexture *texture = picture_of(sprite.texture, sprite.sheet, sprite.frame);
        if (!texture || !place_in_world(world, id, &sprite.position, &sprite.angle))
            continue;
        float scale = sprite.scale / dio_world_settings(world).texels;
        float width = (float)dio_texture_image(texture)->width * scale,
              height = (float)dio_texture_image(texture)->height * scale;
        sprite.position.z += height * sprite.pivot.y;
        mesh->billboards[mesh->billboard_count++] =
            (Billboard){sprite.position, -width * sprite.pivot.x, width, height, texture};
    }
    qsort(mesh->billboards, (size_t)mesh->billboard_count, sizeof(Billboard), by_texture);
}

Mesh mesh_create(const DioWorld *world) {
    int cells = dio_world_columns(world) * dio_world_rows(world) * dio_world_storeys(world);
    int shapes = dio_object_count(world, DIO_KIND_SHAPE);
    Mesh mesh = {.quads = bench_allocate((size_t)cells + (size_t)shapes, 8 * sizeof(Quad))};
    for (int storey = 1; storey <= dio_world_storeys(world); storey++)
        add_storey(&mesh, world, storey);
    for (int i = 0; i < shapes; i++) {
        DioShape shape;
        DioId id = dio_object_at(world, DIO_KIND_SHAPE, i);
        if (dio_shape_get(world, id, &shape) &&
            place_in_world(world, id, &shape.position, &shape.angle))
            add_shape(&mesh, &shape);
    }
    add_billboards(&mesh, world);
    qsort(mesh.quads, (size_t)mesh.count, sizeof(Quad), by_group_then_texture);
    return mesh;
}
