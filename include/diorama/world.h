// A world holds a grid of cells, and shapes, sprites and lights anywhere (see object.h).
// One thread may change it, or any number may read it: draw, pick and query.
#ifndef DIORAMA_WORLD_H
#define DIORAMA_WORLD_H

#include <diorama/texture.h>

#define DIO_MAX_MAP_SIZE 4096 // cells a side
#define DIO_MAX_STOREYS 32
#define DIO_MAX_CELLS 33554432 // in all storeys together

typedef struct DioWorld DioWorld;

// Names a tile, shape, sprite, light or prop of one world, and is what a frame's id buffer holds.
// 0 is nothing. A world never uses an id again, and no entity, timer or voice has the same one.
// A call does nothing if its id is of a removed object or of the wrong kind, or its world is NULL.
typedef uint32_t DioId;

// What kind of thing a pixel or a ray meets.
typedef enum DioSurface {
    DIO_SURFACE_NONE,
    DIO_SURFACE_WALL,
    DIO_SURFACE_FLOOR, // the tops of blocks and boxes too
    DIO_SURFACE_CEILING,
    DIO_SURFACE_SPRITE,
} DioSurface;

typedef struct DioWorldSettings {
    DioColor ambient;          // light that is everywhere; white shows texels unchanged
    DioTexture *background;    // a panorama of the sky, or NULL
    DioColor background_color; // shows where there is no panorama
    DioColor fog_color;
    float fog_distance;    // the depth at which fog hides everything; 0 for no fog
    float texels;          // how many pixels of a sprite make one unit: 64
    float wall_shading;    // 0 to 1: how much darker a wall that faces east or west is: 0
    bool mipmaps;          // true
    int background_repeat; // how many times the panorama goes round in a full turn: 1
} DioWorldSettings;

// A world with empty cells. A size of 0 x 0 has no grid, and so no edge.
DIO_API DioWorld *dio_world_create(int columns, int rows, DioError *error);

// A scene that runs in the world keeps it until that scene is destroyed too.
DIO_API void dio_world_destroy(DioWorld *world);

// A world of your own with the same cells, objects and ids, to change apart from the first.
// The two share their textures and sheets.
DIO_API DioWorld *dio_world_copy(const DioWorld *world, DioError *error);

DIO_API int dio_world_columns(const DioWorld *world);
DIO_API int dio_world_rows(const DioWorld *world);

DIO_API DioWorldSettings dio_world_settings(const DioWorld *world);
DIO_API void dio_world_set_settings(DioWorld *world, const DioWorldSettings *settings);

// Moves animations, doors and flickering lights on. dio_scene_step calls this for you.
DIO_API void dio_world_advance(DioWorld *world, float seconds);

// The sprites whose animations ended in the last dio_world_advance. Valid until the next.
DIO_API const DioId *dio_world_ended_animations(const DioWorld *world, int *count);

// ---- The grid. Cell (column, row) covers [column, column + 1) x [row, row + 1).

typedef enum DioLayer { DIO_LAYER_WALL, DIO_LAYER_FLOOR, DIO_LAYER_CEILING } DioLayer;

// What a tile makes in the wall layer.
typedef enum DioTileForm {
    DIO_TILE_BLOCK, // fills the cell
    DIO_TILE_THIN,  // a panel through the cell's middle
    DIO_TILE_DOOR,  // a panel that opens: see DioDoor
} DioTileForm;

// Which way a panel runs. DIO_SPAN_AUTO joins the walls on either side of it.
typedef enum DioSpan { DIO_SPAN_AUTO, DIO_SPAN_EAST_WEST, DIO_SPAN_NORTH_SOUTH } DioSpan;

// How a texture lies on a tile or shape. One copy usually covers a unit square, or the whole face
// of a shape that does not `repeat`. On the grid the copies run on from cell to cell.
typedef struct DioMapping {
    DioVec2 scale;  // the width and height of one copy, times the usual; 0 counts as 1: (1, 1)
    DioVec2 offset; // moves the picture right and down, in copies: (0, 0)
    DioVec2 scroll; // is added to `offset` each second: (0, 0)
    bool keep_proportions; // a copy's height follows from its width, so texels are square: false
} DioMapping;

// What sets a door or a mover going. A call from the game always does.
typedef enum DioStart {
    DIO_START_TOUCH,  // being used, a player who walks into the door, or a body on or against the
                      // mover
    DIO_START_USE,    // only being used: by dio_entity_use, or by a walker on a path
    DIO_START_CALL,   // nothing else
    DIO_START_ALWAYS, // for a mover: it sets off by itself after each wait
} DioStart;

typedef enum DioDoorMotion {
    DIO_DOOR_SLIDE, // sideways into the wall
    DIO_DOOR_RISE,
    DIO_DOOR_SWING, // it stands on its cell's north or west edge, and swings into the cell
} DioDoorMotion;

// The end of the doorway that a door slides to, or is hinged at.
typedef enum DioDoorSide {
    DIO_DOOR_WEST_OR_NORTH,
    DIO_DOOR_EAST_OR_SOUTH,
    DIO_DOOR_BOTH, // it has two leaves, which meet in the middle
} DioDoorSide;

// How a door tile opens. A scene follows these rules: see mover.h. The world copies the texts.
typedef struct DioDoor {
    DioDoorMotion motion; // DIO_DOOR_SLIDE
    DioDoorSide side;     // DIO_DOOR_WEST_OR_NORTH
    bool reversed;        // a swinging door stands on the south or east edge: false
    DioStart start;       // DIO_START_TOUCH
    float seconds;        // that it takes to open or close: 0.4
    float wait;           // seconds after which it closes by itself: 0, never
    const char *key;      // the name of the key that opens it: NULL, none
    const char *open_sound, *close_sound, *locked_sound; // files, as for dio_app_sound: NULL
} DioDoor;

// A kind of wall, floor or ceiling. One tile can serve in all three layers.
typedef struct DioTile {
    DioTexture *texture;
    DioTexture *top;  // on top of a block, or NULL for `texture`
    DioTexture *side; // on the step up to a raised floor or ceiling, or NULL for `texture`
    DioSheet *sheet;  // if set, its first animation plays in place of `texture`
    DioTileForm form;
    DioSpan span;
    float height;    // of a wall, from its storey's base: 1. The texture repeats up from there
    float floor_z;   // above its storey's base, 0 or more: 0
    float ceiling_z; // 1
    bool self_lit;   // shows its texels unchanged, whatever the light
    bool solid;      // as a wall it stops bodies: true
    DioVec2 rise; // makes a floor a ramp, with its east edge x higher than its west and its south y
                  // higher than its north. `floor_z` is then its lowest point: (0, 0)
    DioMapping mapping;
    DioDoor door;
    bool paths_avoid; // as a floor, such as lava, paths go round it as they do round a hole: false
} DioTile;

// Each of these constructors fills in the defaults, which the comments give after the colon.
DIO_API DioTile dio_tile(DioTexture *texture);

DIO_API DioId dio_tile_add(DioWorld *world, const DioTile *tile, DioError *error);
DIO_API bool dio_tile_get(const DioWorld *world, DioId id, DioTile *tile);
DIO_API bool dio_tile_set(DioWorld *world, DioId id, const DioTile *tile);

// A tile of 0 empties the cell, and an id that is not a tile's leaves it as it is. Cells off the
// map are empty, and setting them does nothing.
DIO_API DioId dio_cell_get(const DioWorld *world, DioLayer layer, int column, int row);
DIO_API void dio_cell_set(DioWorld *world, DioLayer layer, int column, int row, DioId tile);
DIO_API void dio_cells_fill(DioWorld *world, DioLayer layer, DioRect area, DioId tile);

// Sets many cells at once, from area.width x area.height tiles in reading order.
DIO_API void dio_cells_set(DioWorld *world, DioLayer layer, DioRect area, const DioId *tiles);

// ---- Storeys are grids that stand on each other, numbered from 1. The calls above work on the
// first. A floor or block of an upper storey stops light and bodies from below, and shows an
// underside.

// Storey n has its base (n - 1) x `height` above the ground. New storeys are empty, and those past
// `count` are lost. False if the count is past a limit above, or the height is not above 0.
DIO_API bool dio_world_set_storeys(DioWorld *world, int count, float height, DioError *error);
DIO_API int dio_world_storeys(const DioWorld *world);         // 1 at first
DIO_API float dio_world_storey_height(const DioWorld *world); // 1 at first

// The storey that a height is in, or else the nearest.
DIO_API int dio_world_storey_at(const DioWorld *world, float z);

// As dio_cell_get, dio_cell_set, dio_cells_fill and dio_cells_set, for any storey.
DIO_API DioId dio_storey_get(const DioWorld *world, int storey, DioLayer layer, int column,
                             int row);
DIO_API void dio_storey_set(DioWorld *world, int storey, DioLayer layer, int column, int row,
                            DioId tile);
DIO_API void dio_storey_fill(DioWorld *world, int storey, DioLayer layer, DioRect area, DioId tile);
DIO_API void dio_storey_set_cells(DioWorld *world, int storey, DioLayer layer, DioRect area,
                                  const DioId *tiles);

// ---- Doors. These calls put a door where you say, whatever its rules and whoever is in the way.

typedef struct DioCell {
    int column, row;
    int storey; // 0 counts as 1
} DioCell;

// How far the door in a cell is open, from 0 to 1.
DIO_API float dio_door_openness(const DioWorld *world, DioCell cell);

// Moves a door to `open`, from 0 (shut) to 1. That takes `seconds` of dio_world_advance, or
// happens at once if that is 0. False if there is no door in that cell.
DIO_API bool dio_door_move(DioWorld *world, DioCell cell, float open, float seconds);

// The same two, on the first storey.
DIO_API float dio_door_get(const DioWorld *world, int column, int row);
DIO_API bool dio_door_slide(DioWorld *world, int column, int row, float open, float seconds);

#endif
