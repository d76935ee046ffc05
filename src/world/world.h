// A world's insides, which the renderer and the simulation read.
#pragma once

#include "asset/texture.h"
#include "base/array.h"
#include "base/error.h"
#include "base/handle.h"

#include <diorama/decal.h>
#include <diorama/mover.h>
#include <diorama/object.h>

#include <stdatomic.h>

// Positions and sizes beyond this are refused: floats no longer hold them to a texel.
#define MAX_COORDINATE 1e6f

enum { KIND_COUNT = DIO_KIND_PROP + 1, MAX_TILES = UINT16_MAX, MAX_TREE_LEVELS = 13 };
enum { SHAPE_LEVELS = 31, CHANGES_KEPT = 1024 };

// Attachments are followed by recursion, so their depth has a limit.
enum { MAX_ATTACHMENT_DEPTH = 64 };

// The leading fields of DioShape, DioSprite and DioLight.
typedef struct Transform {
    DioVec3 position;
    float angle;
} Transform;

static inline bool transform_is(Transform pose, DioVec3 position, float angle) {
    return pose.position.x == position.x && pose.position.y == position.y &&
           pose.position.z == position.z && pose.angle == angle;
}

typedef struct Object {
    DioId id;
    DioKind kind;
    uint32_t age_rank; // grows with each object added; of two shapes in one plane the later shows
    DioId parent, first_child, next_sibling, previous_sibling;
    char *name;
    float hot_zone;
    bool hidden, click_through;
    bool stairs;   // it is a prop that dio_stairs_add made
    int animation; // a sprite's, as an index into its sheet, or -1
    float animation_seconds;

    // What the user gave.
    union {
        Transform local;
        DioTile tile;
        DioShape shape;
        DioSprite sprite;
        DioLight light;
    };

    // What follows from that and from the parents.
    Transform pose;
    DioVec2 forward;
    DioBounds bounds; // of a shape or sprite alone, from any angle
    DioId owner;      // the outermost prop that it is part of, or itself
    bool shown, pickable;
    bool moves;                // it is a mover
    bool mapped;               // a tile's or shape's mapping is not the usual one
    const DioTexture *picture; // a tile's or shape's texture at this moment
    uint64_t square;           // where a shape is filed in nearby.c
    DioId next_in_bucket;
} Object;

typedef struct Cell {
    uint16_t tiles[3]; // by DioLayer: an index into the tiles plus one, or 0
    uint16_t open;     // a door's, out of UINT16_MAX
} Cell;

// A square of 2^level cells a side in the quadtree over the grid.
typedef struct GridNode {
    float top;  // nothing in it is higher above its storey's base
    bool plain; // all its cells are alike, and have no upright faces
} GridNode;

// A door that dio_door_move has set going.
typedef struct DoorSlide {
    int column, row, storey;
    float open, target, speed; // speed is in whole openings a second
} DoorSlide;

// sim/movers.c runs it. Inside the library its stops are counted from 0.
typedef struct MoverState {
    DioId object;
    DioMover rules;
    Transform home; // what the stops are measured from
    float place;    // along its way, in stops: 1.5 is halfway from stop 1 to stop 2
    int goal;       // the stop that it is bound for, or rests at
    bool backward;  // it is retracing its way
    float rested;   // seconds since it arrived
    float touched;  // seconds for which a body has been touching it; -1 until that body has gone
} MoverState;

typedef struct Decal {
    DioTexture *texture;
    DioId host;              // the shape or tile under it
    int column, row, storey; // of a tile's cell
    int leaf;                // of a door or thin wall, or else -1
    DioLayer layer;
    DioSurface surface;
    DioVec3 corner, across, down; // relative to its shape, leaf or storey
} Decal;

// Which of 8 x 8 cells have been seen, a bit for each in reading order.
typedef struct SeenBlock {
    uint64_t key, cells;
} SeenBlock;

typedef struct WorldOwners {
    atomic_int references; // whoever made it, and each scene that runs in it
    bool is_template;      // it is a level's, and every scene must find it as new
    DioWorld *original;    // while a scene runs in a template: a copy from before that began
} WorldOwners;

typedef struct WorldRecord WorldRecord;

// copy.c must know of every pointer in here.
struct DioWorld {
    WorldOwners owners;
    WorldRecord *record; // for snapshots, or NULL
    int columns, rows;
    int storeys; // inside the library they are counted from 0
    float storey_height;
    Cell *cells; // storey after storey: see cell_index
    // By level, from 1 up to `tree_height`, which has a single node for each storey.
    GridNode *tree[MAX_TREE_LEVELS];
    int tree_height;
    bool stepped; // some tile has a floor or ceiling that is sloped, or not at the usual height

    HandleTable ids; // to index x KIND_COUNT + kind
    ARRAY(Object) objects[KIND_COUNT];
    uint32_t objects_added;
    ARRAY(DioId) buckets;              // of shapes, by place
    uint32_t shape_levels;             // a bit for each size of square that has had one
    float widest_shapes[SHAPE_LEVELS]; // that each size of square has had

    DioWorldSettings settings;
    DioTexture *white; // stands in for a NULL texture; no two live worlds share it
    DioTexture *contact_shadow;

    double seconds;
    ARRAY(DoorSlide) slides;
    ARRAY(DioId) ended_animations;
    ARRAY(Decal) decals; // a ring, once it is full
    int oldest_decal;
    ARRAY(SeenBlock) seen;    // in order of key
    ARRAY(MoverState) movers; // oldest first
    ARRAY(const char *) keys; // their names, by their bits in a body's `keys`
    ARRAY(char *) texts;      // those that doors, movers and keys point to, in order

    // These change whenever anything does that could cast a shadow or stop a body.
    uint64_t grid_revision, shape_revision;
    // Where the latest of those changes were. Change n is at n % CHANGES_KEPT.
    DioBounds changes[CHANGES_KEPT];
    uint64_t change_count;
};

static inline bool world_given(const DioWorld *world, DioError *error) {
    return world || dio_fail(error, DIO_ERROR_DATA,
                             "the world is NULL: check the call that was to make or load it");
}

// NULL if there is no such object or world. The pointer holds until an object is added or removed.
static inline Object *world_object(const DioWorld *world, DioId id) {
    int value = world ? handle_value(&world->ids, id) : -1;
    return value < 0 ? NULL : &world->objects[value % KIND_COUNT].items[value / KIND_COUNT];
}

static inline Object *world_object_of(const DioWorld *world, DioId id, DioKind kind) {
    Object *object = world_object(world, id);
    return object && object->kind == kind ? object : NULL;
}

#define FOR_EACH_OBJECT(object, world, kind)            \
    for (Object *object = (world)->objects[kind].items; \
         object && object < (world)->objects[kind].items + (world)->objects[kind].count; object++)

#define FOR_EACH_CHILD(child, world, object)                                \
    for (Object *child = world_object(world, (object)->first_child); child; \
         child = world_object(world, child->next_sibling))

static inline bool world_has_cell(const DioWorld *world, int column, int row) {
    return (unsigned)column < (unsigned)world->columns && (unsigned)row < (unsigned)world->rows;
}

static inline bool storey_has_cell(const DioWorld *world, int storey, int column, int row) {
    return (unsigned)storey < (unsigned)world->storeys && world_has_cell(world, column, row);
}

static inline int cell_index(const DioWorld *world, int storey, int column, int row) {
    return (storey * world->rows + row) * world->columns + column;
}

// Empty off the map, which the storey must not be.
static inline Cell storey_cell(const DioWorld *world, int storey, int column, int row) {
    return world_has_cell(world, column, row) ? world->cells[cell_index(world, storey, column, row)]
                                              : (Cell){0};
}

static inline float storey_z(const DioWorld *world, int storey) {
    return (float)storey * world->storey_height;
}

// The height of what is `z` above a storey's base. What reaches the next base ends at that very
// number, so that no row of pixels or ray of light slips between the two.
static inline float above_storey(const DioWorld *world, int storey, float z) {
    return storey && z == world->storey_height ? storey_z(world, storey + 1)
                                               : storey_z(world, storey) + z;
}

// The storey of a cell that the game has named, counted from 0.
static inline int cell_storey(DioCell cell) {
    return cell.storey - (cell.storey > 0);
}

static inline const Object *cell_tile(const DioWorld *world, Cell cell, DioLayer layer) {
    return cell.tiles[layer] ? &world->objects[DIO_KIND_TILE].items[cell.tiles[layer] - 1] : NULL;
}

// How many nodes of a level lie along `cells` cells.
static inline int tree_span(int cells, int level) {
    return (cells + (1 << level) - 1) >> level;
}

// How many nodes a level has in each storey.
static inline int tree_size(const DioWorld *world, int level) {
    return tree_span(world->columns, level) * tree_span(world->rows, level);
}

static inline const DioTexture *texture_or_white(const DioWorld *world, const DioTexture *texture) {
    return texture ? texture : world->white;
}

// A tile's or a shape's.
static inline const DioMapping *object_mapping(const Object *object) {
    return object->kind == DIO_KIND_TILE ? &object->tile.mapping : &object->shape.mapping;
}

static inline DioVec2 mapping_scale(const DioMapping *mapping) {
    DioVec2 scale = mapping->scale;
    return (DioVec2){scale.x == 0 ? 1 : scale.x, scale.y == 0 ? 1 : scale.y};
}

// A sprite's width and height in units.
DioVec2 dio_sprite_size(const DioWorld *world, const DioSprite *sprite);

static inline GridNode *stored_node(const DioWorld *world, int storey, int level, int x, int y) {
    int row = storey * tree_span(world->rows, level) + y;
    return &world->tree[level][row * tree_span(world->columns, level) + x];
}

GridNode dio_cell_node(const DioWorld *world, int storey, int column, int row);

// The node at x, y of a level, counted in nodes. Level 0 is the cells.
static inline GridNode tree_node(const DioWorld *world, int storey, int level, int x, int y) {
    return level ? *stored_node(world, storey, level, x, y) : dio_cell_node(world, storey, x, y);
}

// The tile of the door in a cell, or NULL.
const Object *dio_door_tile(const DioWorld *world, DioCell cell);

// Puts a door, which must be there, at `open` from 0 to 1.
void dio_door_put(DioWorld *world, DioCell cell, float open);

// Ends what dio_door_move began.
void dio_door_halt(DioWorld *world, DioCell cell);

static inline bool mover_rests(const MoverState *mover) {
    return mover->place == (float)mover->goal;
}

// The last at which it rests. A circuit may have corners after that.
int dio_mover_last_stop(const DioMover *mover);

// What is wrong with a mover's rules, or NULL.
const char *dio_mover_error(const DioMover *mover);

MoverState *dio_mover_of(const DioWorld *world, DioId object);

// Where its object is, relative to the parent, at a place along its way.
Transform dio_mover_pose(const MoverState *mover, float place);

// A key's bit, or 0 if the name is NULL or no key of this world has it.
uint32_t dio_key_bit(const DioWorld *world, const char *name);

// The same, but it gives a new name the next bit. 0 if there is none left, or no memory.
uint32_t dio_key_add(DioWorld *world, const char *name);

// Whether these keys open a lock that needs `key`, which may be NULL.
static inline bool keys_fit(const DioWorld *world, uint32_t keys, const char *key) {
    return !key || (keys & dio_key_bit(world, key));
}

// Points `text` at a copy that lasts as long as the world, or at NULL if it is empty. Equal texts
// share one copy. False when out of memory.
bool dio_world_keep_text(DioWorld *world, const char **text);

// Calls `found` for each shown shape whose bounds touch the box, until it returns true. Returns
// whether it did. Shapes that are close together mostly come together.
typedef bool ShapeFn(const Object *shape, void *context);
bool dio_shapes_in(const DioWorld *world, DioBounds box, ShapeFn *found, void *context);

// ---- Worlds and scenes. dio_scene_create's comment has the rules.

// Marks the world of a level that has finished loading.
void dio_world_make_template(DioWorld *world);

// The world for a new scene to run in and later destroy: this one, or a copy of its original if it
// is a template that is in use. NULL when out of memory.
DioWorld *dio_world_acquire(DioWorld *world, DioError *error);

// For a scene that has ended. If it ran in a template, this puts the template back as it was.
// Gives the world that the scene now holds in place of `world`, with the scene's changes in it.
DioWorld *dio_world_give_back(DioWorld *world);

// ---- snapshot/record.c

void dio_record_cells(DioWorld *world, int storey, DioRect area); // before they are written to
bool dio_record_copy(DioWorld *copy, const DioWorld *source);
void dio_record_destroy(WorldRecord *record);

// ---- Changes

// Whether anything that could cast a shadow may have changed within `radius` of a point, since the
// world's `change_count` was `count`.
bool dio_changed_near(const DioWorld *world, uint64_t count, DioVec3 point, float radius);

// ---- Between the files of this folder

void dio_note_change(DioWorld *world, DioBounds box);
void dio_note_cells_changed(DioWorld *world, DioRect cells);

bool dio_nearby_reserve(DioWorld *world, int count);
void dio_nearby_update(DioWorld *world, Object *shape);
void dio_nearby_remove(DioWorld *world, Object *shape);

// Brings the grid up to date with a tile that was `old`.
void dio_tile_changed(DioWorld *world, const DioTile *old, const DioTile *tile);

// Adds an object whose kind and description are filled in, after checking them.
DioId dio_object_add(DioWorld *world, Object object, DioError *error);

// Replaces an object's description, which is `size` bytes, after checking it.
bool dio_object_describe(DioWorld *world, DioId id, DioKind kind, const void *description,
                         size_t size);

// Works out what follows from an object's description, for it and all that is attached to it.
void dio_object_refresh(DioWorld *world, Object *object);
void dio_object_free(Object *object);

// Every texture and sheet that an object points to.
enum { OBJECT_TEXTURES = 1 + DIO_BOX_FACE_COUNT };
typedef struct ObjectAssets {
    DioTexture *textures[OBJECT_TEXTURES];
    DioSheet *sheet;
} ObjectAssets;

ObjectAssets dio_object_assets(const Object *object);

// Retains or releases them.
void dio_object_hold_assets(const Object *object, bool hold);

// What is wrong with an object's description, or NULL.
const char *dio_object_error(const Object *object);
DioBounds dio_object_own_bounds(const DioWorld *world, const Object *object);

void dio_refresh_picture(DioWorld *world, Object *object); // of a tile or shape
bool dio_door_keep_texts(DioWorld *world, DioDoor *door);
bool dio_mover_keep_texts(DioWorld *world, DioMover *mover);
void dio_refresh_pictures(DioWorld *world);                        // all that the clock changes
void dio_cells_changed(DioWorld *world, int storey, DioRect area); // after they were written to
void dio_tree_update(DioWorld *world, int storey, DioRect changed);
void dio_doors_advance(DioWorld *world, float seconds);
