// Maps from the Tiled editor, which docs/tiled.md describes.
//
// XML is read into the tree that the same map has as JSON (xml.c), and everything else works on
// that tree. The tile layers are piled up cell by cell (stacks.c), and each different pile is
// painted into one picture (paint.c) and becomes one tile of the world (grid.c).
#pragma once

#include "level/json.h"
#include "level/plans.h"
#include "level/tiled/int_map.h"

typedef struct TiledMap TiledMap;

bool dio_is_tiled_map(const char *path);
void dio_read_tiled_map(LevelBuilder *builder, const char *path);

// ---- Files and properties (xml.c, properties.c)

// A tree that lives until the level has loaded, or NULL.
const cJSON *dio_tiled_parse_xml(Loader *loader, const char *text, size_t size);

// Reads a file of either format that holds a `type`: "map", "tileset" or "template". If that works,
// the file is the loader's place.
const cJSON *dio_tiled_open(Loader *loader, const char *path, const char *type);

// The path of a file that the loader's current file names.
const char *dio_tiled_path(Loader *loader, const char *name);

// Tiled 1.9 writes "class" where other versions write "type".
const char *dio_tiled_class(Loader *loader, const cJSON *node, const char *fallback);
DioColor dio_tiled_color(Loader *loader, const cJSON *node, const char *name, DioColor fallback);

typedef struct Property {
    const char *name, *value;
    const char *key_value; // the value as the level folder's keys have it, or NULL if it is unset
    int line;
} Property;

typedef struct Properties {
    const Property *items;
    int count;
} Properties;

// A node's own properties over those that it inherits. They live as long as the level.
Properties dio_tiled_properties(TiledMap *map, const cJSON *node, Properties inherited);
Properties dio_tiled_merge(Loader *loader, Properties lower, Properties upper);

// The members of a class in a project.
Properties dio_tiled_members(TiledMap *map, const cJSON *node);

// Fills `keys` for the engine to take from. With `for_game`, every property is also the game's.
void dio_tiled_keys(Loader *loader, Properties properties, bool for_game, Keys *keys);

// If a key such as `top` names an image file, makes a tile of that, whose code is its path.
void dio_tiled_define_file(LevelBuilder *builder, Keys *keys, const char *name);

// The picture that the keys `texture` and `mask` name, or else `fallback`.
Picture *dio_tiled_take_texture(Keys *keys, Picture *fallback);

// ---- Classes (project.c)

void dio_tiled_read_project(TiledMap *map, const char *map_path);

// None for NULL, or for a class that the project lacks.
Properties dio_tiled_defaults(TiledMap *map, const char *class_name);

// Those of a map, layer or tileset, over its class's.
Properties dio_tiled_class_properties(TiledMap *map, const cJSON *node);

// ---- Tilesets (tilesets.c)

// The high bits of a global tile id. The diagonal flip comes first.
#define FLIP_ACROSS 0x80000000u
#define FLIP_DOWN 0x40000000u
#define FLIP_DIAGONAL 0x20000000u
#define FLIPS (FLIP_ACROSS | FLIP_DOWN | FLIP_DIAGONAL)
#define TILE_NUMBER 0x0fffffffu

typedef struct TileFrame {
    const struct SourceTile *art;
    int64_t end; // milliseconds from the animation's start
} TileFrame;

// A tile of a tileset, or the image of an image layer.
typedef struct SourceTile {
    DioImage image;
    DioColor clear; // the colour that stands for transparency, or 0
    const struct Tileset *tileset;
    const char *class_name;
    Properties properties; // over its class's defaults
    Properties stated;     // without them, for an object that may be of another class
    FilePlace place;
    const TileFrame *frames;
    int frame_count; // 0 if it is still
    bool checked;    // its properties have been, as a tile's keys
} SourceTile;

typedef struct Tileset {
    const char *name;
    SourceTile sheet; // the image that tiles are cut from; empty in a collection
    int tile_width, tile_height, margin, spacing;
    int offset_x, offset_y;
    DioVec2 anchor; // the point of a tile object that is at its position, from 0 to 1
    bool fit_to_grid, keep_aspect;
    bool lost;    // it could not be read, so no tile of it is called unknown
    IntMap tiles; // id -> index into the map's `art`
} Tileset;

// A tileset as a map or a template numbers it.
typedef struct TilesetRange {
    uint32_t first;
    Tileset *tileset;
} TilesetRange;

typedef ARRAY(TilesetRange) TilesetRanges;

// ---- The map (map.c)

typedef enum LayerKind { TILE_LAYER, IMAGE_LAYER, OBJECT_LAYER, GROUP } LayerKind;

// A layer, with what it has from its groups worked in.
typedef struct MapLayer {
    const cJSON *node;
    LayerKind kind;
    const char *name;
    DioLayer role;
    bool visible;
    DioVec2 offset; // pixels
    DioColor tint;  // its alpha is the opacity
    Properties properties;
    DioRect area; // of a tile layer's cells, as Tiled numbers them
} MapLayer;

// What one cell shows of one tile.
typedef struct CellPart {
    SourceTile *art;
    Properties layer_properties;
    DioRect to; // where the whole tile lies, in pixels from the cell's corner
    uint32_t flips;
    DioColor tint;
    bool opaque, empty; // over the whole cell, in every frame
} CellPart;

// Parts one above another. Stack 0 is the empty one.
typedef struct Stack {
    uint32_t below, part;
    uint32_t uses; // by cells
    DioId tile;    // 0 until it is made
    bool keyed;    // some part has properties
} Stack;

struct TiledMap {
    Loader *loader;
    LevelBuilder *builder;
    const char *path;
    int tile_width, tile_height;
    DioRect area; // the cells that make the world's grid, as Tiled numbers them
    bool infinite;
    bool leftwards, upwards; // the order in which a layer's tiles overlap
    ARRAY(MapLayer) layers;  // from the bottom up, without the groups
    TilesetRanges ranges;

    ARRAY(Tileset *) tilesets;
    ARRAY(SourceTile *) art;
    Names tileset_files, template_files;
    Names classes;   // name in lower case -> Class (project.c)
    int class_depth; // of those being read, one within another

    ARRAY(CellPart) parts;
    ARRAY(Stack) stacks;
    IntMap part_index, stack_index;
    Names object_pictures, shape_tiles;
    uint64_t work;
};

// Counts cells laid and pixels painted. False once they are past the limit, which is reported once.
bool dio_tiled_work(TiledMap *map, uint64_t steps);

// Adds the tileset that `node` holds or names.
void dio_tiled_read_tileset(TiledMap *map, const cJSON *node, TilesetRanges *ranges);

// The image that a tileset, a tile or an image layer names. False if it has none, or it is wrong.
bool dio_tiled_read_image(Loader *loader, const cJSON *node, SourceTile *art);

// The tile with a global id. NULL after reporting that there is none for the user named by `where`.
SourceTile *dio_tiled_find_tile(TiledMap *map, const TilesetRanges *ranges, uint32_t gid,
                                const char *where);

// ---- Cells (cells.c)

// Reads a number of 32 bits, and returns what follows it, or NULL.
const char *dio_tiled_scan_gid(const char *text, uint32_t *gid);

// The smallest area that holds both. An empty one holds nothing.
DioRect dio_tiled_join(DioRect a, DioRect b);
DioRect dio_tiled_layer_area(TiledMap *map, const cJSON *layer);

// The global ids of all the cells in a layer's area, to free(), or NULL.
uint32_t *dio_tiled_read_cells(TiledMap *map, const MapLayer *layer);

// ---- Piling up and painting (stacks.c, paint.c)

// Adds a tile layer or an image layer to the stack of each cell of the grid. An image that is too
// large to cut into tiles is returned instead, lying from the grid's corner. Else there is no
// `art`.
CellPart dio_tiled_lay(TiledMap *map, const MapLayer *layer, uint32_t *stacks);

// A part that is a whole tile, stretched over a cell.
CellPart dio_tiled_whole_part(const TiledMap *map, SourceTile *art, uint32_t flips);

// The stack of this part on `below`, or 0 after a problem.
uint32_t dio_tiled_stack(TiledMap *map, uint32_t below, CellPart part);

DioColor dio_tiled_multiply(DioColor a, DioColor b);

// Sets `opaque` and `empty`.
void dio_tiled_measure(TiledMap *map, CellPart *part);

// A cell with these parts on it, the lowest first, in a picture of that size. 0 x 0 is the size
// that loses no detail.
Picture *dio_tiled_paint(TiledMap *map, const CellPart *parts, int count, int width, int height);

// ---- Into the world (grid.c, objects.c)

// Makes the tiles and sheets that have a `char` or a `number`.
void dio_tiled_define_codes(TiledMap *map);
void dio_tiled_fill_grid(TiledMap *map, DioLayer role, DioId empty_tile);
void dio_tiled_place_objects(TiledMap *map);

// An object as it is written, over its template (templates.c). Lengths are in pixels.
typedef struct MapObject {
    const char *name, *class_name; // or NULL
    int id;
    DioVec2 position, size;
    float rotation; // degrees clockwise about `position`
    bool visible, ellipse, closed;
    const DioVec2 *points; // of a polygon, which is closed, or a polyline
    int point_count;
    SourceTile *art; // of a tile object
    uint32_t flips;
    Properties properties;
} MapObject;

// False after a problem that leaves nothing to place.
bool dio_tiled_read_object(TiledMap *map, const cJSON *node, MapObject *object);
