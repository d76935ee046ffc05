// Cells and shapes as textured rectangles, each upright or a floor or ceiling. Sight, shadows and
// queries all work from these, so the grid is not a second kind of world.
#pragma once

#include "base/maths.h"
#include "world/cutaway.h"

typedef struct Face {
    // The points are origin + a x across + b x down for a and b from 0 to 1, with z going from
    // `top` to `bottom` as b does. An upright face has no `down`.
    DioVec2 origin, across, down;
    float top, bottom;
    // A floor climbs by a x rise as well; it is a slope if either that or `bottom` tilts it. An
    // upright face has its top edge cut to climb by `rise`, and `top` is then the higher end.
    float rise;
    DioVec2 uv, uv_size; // the texture's place at the origin, and its repeats along each edge
    const DioTexture *texture;
    const Object *object;
    DioSurface surface;
    DioLayer layer; // of a cell's face
    int storey;     // of a cell's face
    bool
        two_sided; // otherwise a wall faces where it runs left to right, a floor up, a ceiling down
    bool casts_shadow;
} Face;

// Whether it is a floor or ceiling, sloped or not.
static inline bool face_is_level(const Face *face) {
    return face->surface == DIO_SURFACE_FLOOR || face->surface == DIO_SURFACE_CEILING;
}

static inline bool face_is_sloped(const Face *face) {
    return face_is_level(face) && (face->rise != 0 || face->top != face->bottom);
}

// The height of a floor or ceiling at a and b, or of an upright face's top edge at a.
static inline float face_height(const Face *face, float a, float b) {
    return face_is_level(face) ? face->top + a * face->rise + b * (face->bottom - face->top)
                               : face->top + (face->rise > 0 ? a - 1 : a) * face->rise;
}

// Whether nothing solid lies behind it, so that a light in its plane shines to both sides.
static inline bool face_is_thin(const Face *face) {
    return face->object->kind != DIO_KIND_TILE ||
           (face->layer == DIO_LAYER_WALL && face->object->tile.form != DIO_TILE_BLOCK);
}

// Corners 0 to 3 go round the face from its origin.
static inline DioVec3 face_corner(const Face *face, int corner) {
    bool right = corner == 1 || corner == 2;
    DioVec2 ground = right ? vec2_add(face->origin, face->across) : face->origin;
    if (corner < 2)
        return vec3_at(ground, face->rise == 0 ? face->top : face_height(face, right, 0));
    return vec3_at(vec2_add(ground, face->down),
                   face->bottom + (right && face_is_level(face) ? face->rise : 0));
}

static inline DioVec3 face_across(const Face *face) {
    return vec3_at(face->across, face_is_level(face) ? face->rise : 0);
}

static inline DioVec3 face_down(const Face *face) {
    return vec3_at(face->down, face->bottom - face->top);
}

// Out of the front, at length 1.
static inline DioVec3 face_normal(const Face *face) {
    if (face_is_sloped(face)) {
        DioVec3 up = vec3_cross(face_across(face), face_down(face));
        return vec3_scale(up, 1 / vec3_length(up));
    }
    if (face_is_level(face))
        return (DioVec3){0, 0, face->surface == DIO_SURFACE_FLOOR ? 1.0f : -1.0f};
    float length = vec2_length(face->across);
    return (DioVec3){-face->across.y / length, face->across.x / length, 0};
}

// Where a point lies on a face, as a and b, if it is moved straight onto an upright face's plane,
// or up or down onto a floor's.
static inline DioVec2 face_place(const Face *face, DioVec3 point) {
    DioVec2 offset = vec2_sub(vec3_xy(point), face->origin);
    return (DioVec2){vec2_dot(offset, face->across) / vec2_dot(face->across, face->across),
                     face_is_level(face)
                         ? vec2_dot(offset, face->down) / vec2_dot(face->down, face->down)
                         : (face->top - point.z) / (face->top - face->bottom)};
}

// An upright face whose texture repeats each unit, counting up from `ground`. These two go member
// by member, as compilers clear a whole struct with a slow string instruction.
static inline void set_upright_face(Face *face, const Object *object, const DioTexture *texture,
                                    DioVec2 origin, DioVec2 across, float bottom, float top,
                                    float ground) {
    face->origin = origin;
    face->across = across;
    face->down = (DioVec2){0, 0};
    face->top = top;
    face->bottom = bottom;
    face->rise = 0;
    face->uv = (DioVec2){0, -floor_f(ground - top) - (top - ground)};
    face->uv_size = (DioVec2){1, top - bottom};
    face->texture = texture;
    face->object = object;
    face->surface = DIO_SURFACE_WALL;
    face->layer = DIO_LAYER_WALL;
    face->storey = 0;
    face->two_sided = false;
    face->casts_shadow = true;
}

static inline void set_level_face(Face *face, const Object *object, const DioTexture *texture,
                                  DioVec2 origin, float z) {
    set_upright_face(face, object, texture, origin, (DioVec2){1, 0}, z, z, z);
    face->down = (DioVec2){0, 1};
    face->uv = (DioVec2){0, 0};
    face->uv_size = (DioVec2){1, 1};
    face->surface = DIO_SURFACE_FLOOR;
}

// Applies the mapping of the face's object, if `mapped` says that it has one. `place` is where the
// face's origin lies in the texture, in copies of the usual size.
void dio_face_map(const DioWorld *world, Face *face, DioVec2 place);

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

static inline bool tile_is_ramp(const DioTile *tile) {
    return tile->rise.x != 0 || tile->rise.y != 0;
}

// The height of a floor above its storey's base, at a place in its cell from (0, 0) to (1, 1).
static inline float tile_floor_z(const DioTile *tile, DioVec2 place) {
    return tile->floor_z + (tile->rise.x < 0 ? place.x - 1 : place.x) * tile->rise.x +
           (tile->rise.y < 0 ? place.y - 1 : place.y) * tile->rise.y;
}

static inline float cell_openness(Cell cell) {
    return (float)cell.open / UINT16_MAX;
}

// Both are from the storey's base, and 0 where there is none. A ramp's is its lowest point.
static inline float cell_floor_z(const DioWorld *world, Cell cell) {
    return cell.tiles[DIO_LAYER_FLOOR] ? cell_tile(world, cell, DIO_LAYER_FLOOR)->tile.floor_z : 0;
}

static inline float cell_ceiling_z(const DioWorld *world, Cell cell) {
    return cell.tiles[DIO_LAYER_CEILING] ? cell_tile(world, cell, DIO_LAYER_CEILING)->tile.ceiling_z
                                         : 0;
}

// One storey as it is seen, which with a cutaway is not all of it.
typedef struct GridView {
    const DioWorld *world;
    const Cutaway *cutaway; // or NULL
    int storey;
} GridView;

static inline Cell grid_cell(GridView grid, int column, int row) {
    return storey_cell(grid.world, grid.storey, column, row);
}

enum {
    MAX_SIDE_FACES = 3,
    MAX_LEVEL_FACES = 4,
    MAX_LEAVES = 2,
    MAX_CELL_FACES = 4 * MAX_SIDE_FACES + 2 * MAX_LEAVES + MAX_LEVEL_FACES
};

// The height at which a cell's ceiling ends, where it steps up to one that is `z` above the
// storey's base. It stops short at an upper floor in the same cell.
float dio_ceiling_top(GridView grid, int column, int row, float z);

// What looks out from one side of a cell: a block, and steps in the floor and ceiling.
int dio_cell_side_faces(GridView grid, int column, int row, int side, Face faces[MAX_SIDE_FACES]);

// A block's top and the floor, the higher first, then the ceiling, and on an upper storey
// the underside. Where faces of two storeys lie in one plane, the one on the eye's side shows.
int dio_cell_level_faces(GridView grid, int column, int row, Face faces[MAX_LEVEL_FACES]);

// A thin wall, or one leaf of a door.
typedef struct Leaf {
    DioVec3 origin; // the foot of its west or north end, from the storey's base, before it slides
    DioVec2 along;  // from there to its other end, at length 1
    float start, length; // its share of the doorway
    float slid;          // how far it has gone along, into the wall
} Leaf;

int dio_cell_leaves(GridView grid, int column, int row, Leaf leaves[MAX_LEAVES]);

// What is closed of a thin wall or door: the faces that look toward `side` when it is shut. They
// stay within the cell, and only a swinging door's ever stand at an angle to the grid.
int dio_cell_panel_faces(GridView grid, int column, int row, int side, Face faces[MAX_LEAVES]);

// The same, were the door open by `open`.
int dio_cell_panel_faces_at(GridView grid, int column, int row, int side, float open,
                            Face faces[MAX_LEAVES]);

// All of the above.
int dio_cell_faces(GridView grid, int column, int row, Face faces[MAX_CELL_FACES]);

// The box round a node of the tree. False if it is off the map, or holds nothing that casts a
// shadow.
bool dio_node_relief(const DioWorld *world, int storey, int level, int x, int y, DioBounds *box);

// Whether a point is within a block or raised floor that has no holes.
bool dio_inside_block(const DioWorld *world, DioVec3 point);
