// Maps from the Tiled editor, which docs/tiled.md describes.
//
// XML is read into the tree that the same map has as JSON (xml.c), and everything else works on
// that tree. The tile layers are piled up cell by cell (stacks.c), and each different pile is
// painted into one picture (paint.c) and becomes one tile of the world (grid.c).
#pragma once

#include "level/int_map.h"
#include "level/json.h"
#include "level/plans.h"

typedef struct TiledMap TiledMap;

bool dio_is_tiled_map(const char *path);
void dio_read_tiled_map(LevelBuilder *builder, const char *path);

// ---- Files (files.c, xml.c)

// A tree that lives until the level has loaded, or NULL.
const cJSON *dio_tiled_parse_xml(Loader *loader, const char *text, size_t size);

// Reads a file of either format that holds a `type`: "map", "tileset" or "template". If that works,
// the file is the loader's place.
const cJSON *dio_tiled_open(Loader *loader, const char *path, const char *type);

// The path of a file that the loader's current file names.
const char *dio_tiled_path(Loader *loader, const char *name);

// A member's text without the spaces round it. It lives only as long as the tree.
const char *dio_tiled_name(Loader *loader, const cJSON *node, const char *member);

// In lower case. Tiled 1.9 writes "class" where other versions write "type".
const char *dio_tiled_class(Loader *loader, const cJSON *node, const char *fallback);
DioColor dio_tiled_color(Loader *loader, const cJSON *node, const char *name, DioColor fallback);

// ---- Custom properties (properties.c)

typedef enum PropertyKind {
    PROPERTY_PLAIN,
    PROPERTY_FILE,   // its value leads from the map's folder, wherever it was written
    PROPERTY_OBJECT, // its value is an object's id, or 0
    PROPERTY_LIST,   // its value counts its items, which are named "NAME.0" and so on
} PropertyKind;

typedef struct Property {
    const char *name, *value;
    PropertyKind kind;
    FilePlace place;
} Property;

typedef struct Properties {
    const Property *items;
    int count;
} Properties;

// A node's own properties over those that it inherits. They live as long as the level.
Properties dio_tiled_properties(TiledMap *map, const cJSON *node, Properties inherited);
Properties dio_tiled_merge(TiledMap *map, Properties lower, Properties upper);

// Those in a node's list of another name, such as the "members" of a class.
Properties dio_tiled_listed_properties(TiledMap *map, const cJSON *node, const char *list);

// Before Tiled 1.2, JSON had one object of values and another of their types.
Properties dio_tiled_old_properties(TiledMap *map, const cJSON *values, const cJSON *types);

Properties dio_tiled_without(TiledMap *map, Properties properties, const Property *unwanted);

// In any letter case, or NULL.
const Property *dio_tiled_find_property(Properties properties, const char *name);

// ---- Properties as keys (keys.c)

// Fills `keys` for the engine to take from. A game may have its own property of any name, so until
// they are closed, a value that the engine cannot use is only a warning. Closing warns of near
// misses.
void dio_tiled_open_keys(TiledMap *map, Properties properties, Keys *keys);
void dio_tiled_close_keys(Keys *keys);

// All the properties, as the game gets them.
PropertyList dio_tiled_game_properties(TiledMap *map, Properties properties);

// If a key such as `top` names an image file, makes a tile of that, whose code is its path.
void dio_tiled_define_file(TiledMap *map, Keys *keys, const char *name);

// The picture that the keys `texture` and `mask` name, or else `fallback`.
Picture *dio_tiled_take_texture(TiledMap *map, Keys *keys, Picture *fallback);

// ---- Classes (project.c)

// What a class is used as. Two classes may share a name if they differ in this.
typedef enum ClassUse {
    FOR_PROPERTY,
    FOR_MAP,
    FOR_LAYER,
    FOR_OBJECT,
    FOR_TILE,
    FOR_TILESET
} ClassUse;

void dio_tiled_read_project(TiledMap *map);

// Reports the files that gave defaults, if the game's package will lack them.
void dio_tiled_check_project_packaged(TiledMap *map);

// None for NULL, or for a class that the project lacks.
Properties dio_tiled_defaults(TiledMap *map, const char *class_name, ClassUse use);

// Those of a map, layer or tileset, over its class's.
Properties dio_tiled_class_properties(TiledMap *map, const cJSON *node, ClassUse use);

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

// An image is read when it is first shown, so that one which is never shown cannot stop the map.
typedef enum ImageState {
    IMAGE_UNREAD,
    IMAGE_READY,
    IMAGE_NONE, // there is none to read
    IMAGE_LOST, // it could not be read, and that has been reported
} ImageState;

// A tile of a tileset, or the image of an image layer.
typedef struct SourceTile {
    struct Tileset *tileset;
    uint32_t id;
    const cJSON *node; // or NULL, for a tile of a sheet that nothing is said of
    FilePlace place;
    const char *class_name;
    Properties properties; // over its class's defaults
    Properties stated;     // without them, for an object that may be of another class

    bool is_sheet; // the image that a tileset is cut from
    bool used;     // so its animation has been read, as well as its image
    ImageState state;
    DioImage image;
    DioColor clear; // the colour that stands for transparency, or 0
    const TileFrame *frames;
    int frame_count; // 0 if it is still
} SourceTile;

typedef struct Tileset {
    const char *name;
    SourceTile sheet; // the image that tiles are cut from; a collection has none
    int tile_width, tile_height, margin, spacing; // 0 in a collection
    int offset_x, offset_y;
    DioVec2 anchor; // the point of a tile object that is at its position, from 0 to 1
    bool fit_to_grid, keep_aspect;
    HeldProblem problem; // until a tile of it is used
    bool lost;           // it had one, so no tile of it is called unknown
    IntMap tiles;        // id -> index into the map's `tiles`
} Tileset;

// A tileset as a map or a template numbers it.
typedef struct TilesetRange {
    uint32_t first;
    int order; // in the file
    Tileset *tileset;
} TilesetRange;

typedef ARRAY(TilesetRange) TilesetRanges;

// ---- The map (map.c)

typedef enum LayerKind { TILE_LAYER, IMAGE_LAYER, OBJECT_LAYER, GROUP } LayerKind;

// In the order of Tiled's names for them (map.c).
typedef enum BlendMode {
    BLEND_NORMAL,
    BLEND_ADD,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_COLOR_DODGE,
    BLEND_COLOR_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
} BlendMode;

// A layer, with what it has from its groups worked in.
typedef struct MapLayer {
    const cJSON *node;
    LayerKind kind;
    const char *name;
    DioLayer role;
    DioLayer hinted_role; // that its name, or a group's, seems to ask for
    int storey;
    const char *upper_group; // the name of a group round it that seems meant as an upper storey
    bool visible;
    DioVec2 offset; // pixels
    DioColor tint;  // its alpha is the opacity
    BlendMode mode;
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
    BlendMode mode;
    bool opaque, empty; // over the whole cell, in every frame
} CellPart;

// Parts one above another. Stack 0 is the empty one.
typedef struct PartStack {
    uint32_t below, part;
    uint32_t uses; // by cells
    DioId tile;    // 0 until it is made
    bool keyed;    // some part has properties
} PartStack;

struct TiledMap {
    Loader *loader;
    LevelBuilder *builder;
    const char *path;
    FilePlace place; // where the map starts
    int tile_width, tile_height;
    DioRect area; // the cells that make the world's grid, as Tiled numbers them
    bool infinite;
    bool leftwards, upwards; // the order in which a layer's tiles overlap
    ARRAY(MapLayer) layers;  // from the bottom up, without the groups
    TilesetRanges ranges;
    Properties properties;
    int storey; // that is being laid

    ARRAY(Tileset *) tilesets;
    ARRAY(SourceTile *) tiles;
    Names tileset_files, template_files;
    Names classes; // name in lower case -> TiledClass (project.c)
    const char *project_path;
    const char *used_class_files[2]; // the project, and its object types, if they gave defaults
    int class_depth;                 // of those being read, one within another

    ARRAY(CellPart) parts;
    ARRAY(PartStack) stacks;
    IntMap part_index, stack_index;
    Names object_pictures, shape_tiles;
    Names named_pictures; // path, as a property gives it -> NamedPicture (keys.c)
    uint64_t work;
};

// Counts cells laid and pixels painted. False once they are past the limit, which is reported once.
bool dio_tiled_work(TiledMap *map, uint64_t steps);

// Adds the tileset that `node` holds or names. Sort the ranges after the last.
void dio_tiled_read_tileset(TiledMap *map, const cJSON *node, TilesetRanges *ranges);
void dio_tiled_sort_tilesets(TilesetRanges *ranges);

// Reads the image that the node of a tileset, a tile or an image layer names or holds.
bool dio_tiled_read_image(Loader *loader, SourceTile *tile);

// Reads what a tile needs to be shown. False if it cannot be.
bool dio_tiled_use_tile(TiledMap *map, SourceTile *tile);

// Warns of the tilesets and images that are broken, but that nothing has used.
void dio_tiled_warn_of_unused(TiledMap *map);

// The tile with a global id. NULL after reporting that there is none for the user named by `where`.
SourceTile *dio_tiled_find_tile(TiledMap *map, const TilesetRanges *ranges, uint32_t gid,
                                const char *where);

// ---- Cells (cells.c)

// Reads a number of 32 bits, and returns what follows it, or NULL.
const char *dio_tiled_scan_gid(const char *text, uint32_t *gid);

// Bytes to free(), or none if the text is not base64.
Bytes dio_tiled_decode_base64(Loader *loader, const char *text);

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

// Colours (blend.c). Both may be translucent, and so may the result.
DioColor dio_tiled_multiply(DioColor a, DioColor b);
DioColor dio_tiled_blend(BlendMode mode, DioColor top, DioColor bottom);

// Sets `opaque` and `empty`.
void dio_tiled_measure(TiledMap *map, CellPart *part);

// A cell with these parts on it, the lowest first, in a picture of that size. 0 x 0 is the size
// that loses no detail.
Picture *dio_tiled_paint(TiledMap *map, const CellPart *parts, int count, int width, int height);

// ---- The grid (grid.c)

// Makes the tiles and sheets that have a `char` or a `number`.
void dio_tiled_define_codes(TiledMap *map);
void dio_tiled_fill_grid(TiledMap *map, int storey, DioLayer role, DioId empty_tile);

// Whether any tile or image layer has this role, even a hidden one. A storey of 0 stands for any.
bool dio_tiled_has_layer(const TiledMap *map, DioLayer role, int storey);

// ---- Objects (templates.c, outlines.c, objects.c, object_order.c)

// A point, a tile and a text are rectangles.
typedef enum Outline { RECTANGLE, ELLIPSE, CAPSULE, POLYGON, POLYLINE } Outline;

// An object as it is written, over its template. Lengths are in pixels.
typedef struct MapObject {
    const char *name, *class_name, *text; // or NULL
    int id;
    DioVec2 position, size;
    DioVec2 corner; // of the rectangle of that size, from `position` along the object's own axes
    float rotation; // degrees clockwise about `position`
    float opacity;
    bool visible;
    Outline outline;
    const DioVec2 *points; // of a polygon or a polyline
    int point_count;
    SourceTile *art; // of a tile object
    uint32_t flips;
    Properties properties;
} MapObject;

// False if it is hidden, or after a problem that leaves nothing to place.
bool dio_tiled_read_object(TiledMap *map, const cJSON *node, MapObject *object);

// These give pixels from the object's position, along its own axes. The first is a point of its
// rectangle, from 0, 0 at the top left to 1, 1. Edge i of its outline runs from corner i to i + 1.
DioVec2 dio_tiled_point_at(const MapObject *object, float across, float down);
DioVec2 dio_tiled_outline_corner(const MapObject *object, int index);
int dio_tiled_count_edges(const MapObject *object);

// What an object makes, by its class.
typedef enum ObjectRole {
    ROLE_WALL,
    ROLE_FLOOR,
    ROLE_BOX,
    ROLE_PIXEL_WALL,
    ROLE_PIXEL_FLOOR,
    ROLE_LIGHT,
    ROLE_PROP,
    ROLE_ENTITY,
    ROLE_STAIRS, // games have `stairs` of their own, so these need the property `climbs` too
    ROLE_TARGET, // a shape without a class, which is placed only if a property refers to it
} ObjectRole;

extern const char *const dio_tiled_role_classes[ROLE_ENTITY];

typedef struct LayerObject {
    MapObject object; // with its layer's properties too
    ObjectRole role;
    const MapLayer *layer;
    int line;
    const char *code;              // by which the builder knows it, if it is a prop
    const char *parent_code;       // of the prop that it is part of, or NULL
    const struct LayerObject *way; // that its property `move` refers to, or NULL
} LayerObject;

void dio_tiled_place_object(TiledMap *map, const LayerObject *placed);
void dio_tiled_place_objects(TiledMap *map);
