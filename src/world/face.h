// Cells and shapes as textured rectangles, each upright or level. Sight, shadows and queries all
// work from these, so the grid is not a second kind of world.
#pragma once

#include "base/maths.h"
#include "world/world.h"

typedef struct Face {
    // The points are origin + a x across + b x down for a and b from 0 to 1, with z going from
    // `top` to `bottom` as b does. An upright face has no `down`, and a level one no height.
    DioVec2 origin, across, down;
    float top, bottom;
    DioVec2 uv, uv_size; // the texture's place at the origin, and its repeats along each edge
    const DioTexture *texture;
    const Object *object;
    DioSurface surface;
    DioLayer layer; // of a cell's face
    bool
        two_sided; // otherwise a wall faces where it runs left to right, a floor up, a ceiling down
    bool casts_shadow;
} Face;

static inline bool face_is_level(const Face *face) {
    return face->surface == DIO_SURFACE_FLOOR || face->surface == DIO_SURFACE_CEILING;
}

// Whether nothing solid lies behind it, so that a light in its plane shines to both sides.
static inline bool face_is_thin(const Face *face) {
    return face->object->kind != DIO_KIND_TILE ||
           (face->layer == DIO_LAYER_WALL && face->object->tile.form != DIO_TILE_BLOCK);
}

// Corners 0 to 3 go round the face from its origin.
static inline DioVec3 face_corner(const Face *face, int corner) {
    DioVec2 ground = face->origin;
    if (corner == 1 || corner == 2)
        ground = vec2_add(ground, face->across);
    return corner < 2 ? vec3_at(ground, face->top)
                      : vec3_at(vec2_add(ground, face->down), face->bottom);
}

static inline DioVec3 face_down(const Face *face) {
    return vec3_at(face->down, face->bottom - face->top);
}

// Out of the front, at length 1.
static inline DioVec3 face_normal(const Face *face) {
    if (face_is_level(face))
        return (DioVec3){0, 0, face->surface == DIO_SURFACE_FLOOR ? 1.0f : -1.0f};
    float length = vec2_length(face->across);
    return (DioVec3){-face->across.y / length, face->across.x / length, 0};
}

// ---- Shapes

enum { MAX_SHAPE_FACES = DIO_BOX_FACE_COUNT };

// Faces with no area are left out.
int dio_shape_faces(const DioWorld *world, const Object *shape, Face faces[MAX_SHAPE_FACES]);

// ---- Cells. Their sides are numbered like a box's: north, east, south, west.

static inline int side_step_x(int side) {
    return (side == DIO_BOX_EAST) - (side == DIO_BOX_WEST);
}
static inline int side_step_y(int side) {
    return (side == DIO_BOX_SOUTH) - (side == DIO_BOX_NORTH);
}

// Both are 0 where there is none.
static inline float cell_floor_z(const DioWorld *world, Cell cell) {
    return cell.tiles[DIO_LAYER_FLOOR] ? cell_tile(world, cell, DIO_LAYER_FLOOR)->tile.floor_z : 0;
}

static inline float cell_ceiling_z(const DioWorld *world, Cell cell) {
    return cell.tiles[DIO_LAYER_CEILING] ? cell_tile(world, cell, DIO_LAYER_CEILING)->tile.ceiling_z
                                         : 0;
}

// Lowers the walls that stand between an eye and the figure that it follows.
typedef struct Cutaway {
    DioVec3 foot;
    DioVec2 to_eye; // length 1
    float rise;     // of the line of sight, for each unit toward the eye
    float radius;   // of the figure
    float reach;    // how far off the eye is
} Cutaway;

// The grid as it is seen, which with a cutaway is not all of it.
typedef struct GridView {
    const DioWorld *world;
    const Cutaway *cutaway; // or NULL
} GridView;

// From 0 to 1: how far something that stands or hangs on a wall goes with the cutaway.
float dio_cut_from_under(GridView grid, DioBounds box);

enum {
    MAX_SIDE_FACES = 3,
    MAX_LEVEL_FACES = 3,
    MAX_CELL_FACES = 4 * (MAX_SIDE_FACES + 1) + MAX_LEVEL_FACES
};

// What looks out from one side of a cell: a block, and steps in the floor and ceiling.
int dio_cell_side_faces(GridView grid, int column, int row, int side, Face faces[MAX_SIDE_FACES]);

// A block's top and the floor, the higher first, and then the ceiling.
int dio_cell_level_faces(GridView grid, int column, int row, Face faces[MAX_LEVEL_FACES]);

// What is closed of a thin wall or door, if it has a face that looks toward `side`.
bool dio_cell_panel_face(GridView grid, int column, int row, int side, Face *face);

// All of the above.
int dio_cell_faces(const DioWorld *world, int column, int row, Face faces[MAX_CELL_FACES]);

// The box round a node of the tree. False if it is off the map, or holds nothing that casts a
// shadow.
bool dio_node_relief(const DioWorld *world, int level, int x, int y, DioBounds *box);

// Whether a point is within a block or raised floor that has no holes.
bool dio_inside_block(const DioWorld *world, DioVec3 point);
