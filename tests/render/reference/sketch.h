// A test's own description of a world. The reference draws from this, and never from a DioWorld.
#pragma once

#include "support/test.h"

enum { MAX_SIDE = 12, MAX_STOREYS = 3, MAX_ITEMS = 24, MAX_LEVELS = 9 };

// A texture's texels, with mip levels worked out here.
typedef struct Picture {
    DioTexture *texture;
    DioImage levels[MAX_LEVELS];
    int level_count;
    bool holed; // light passes through some texel
    bool opaque;
} Picture;

typedef struct SketchCell {
    int tiles[3]; // by DioLayer: an index into the sketch's tiles, where 0 is none
    float open;   // a door
} SketchCell;

// A decal, where it was put.
typedef struct Mark {
    DioTexture *texture;
    DioVec3 point, normal;
    DioVec3 right, down; // the ways that its picture runs, at length 1
    float width;
    DioId host; // the shape or tile that it is on
    bool on_still_tile;
} Mark;

typedef struct Sketch {
    DioWorldSettings settings;
    int columns, rows, storeys;
    float storey_height;
    float seconds;                                     // that the world has run for
    SketchCell cells[MAX_STOREYS][MAX_SIDE][MAX_SIDE]; // by storey from 0, row and column
    Picture pictures[MAX_ITEMS];
    DioTile tiles[MAX_ITEMS];
    DioShape shapes[MAX_ITEMS];
    DioSprite sprites[MAX_ITEMS];
    DioLight lights[MAX_ITEMS];
    int picture_count, tile_count, shape_count, sprite_count, light_count;
    Mark marks[MAX_ITEMS];
    int mark_count;

    // Filled in by sketch_build.
    DioWorld *world;
    DioId tile_ids[MAX_ITEMS], shape_ids[MAX_ITEMS], sprite_ids[MAX_ITEMS];
} Sketch;

Sketch *sketch_create(int columns, int rows);
void sketch_destroy(Sketch *sketch);

// Takes over the image's pixels, which came from malloc.
DioTexture *sketch_add_picture(Sketch *sketch, DioImage image);
const Picture *sketch_picture(const Sketch *sketch, const DioTexture *texture);

// The tile in a cell, or NULL if it is empty or off the map.
const DioTile *sketch_tile(const Sketch *sketch, int storey, DioLayer layer, int column, int row);

// The height of a floor over its storey's base, at a place in its cell from (0, 0) to (1, 1).
double floor_z_at(const DioTile *floor, double east, double south);

// Makes `sketch->world`.
void sketch_build(Sketch *sketch);

// ---- Random sketches

// What a random sketch has beyond opaque blocks, floors and ceilings. Combine them with |.
enum {
    WITH_HOLES = 1 << 0,
    WITH_GLASS = 1 << 1, // translucent texels and opacity
    WITH_HEIGHTS = 1 << 2,
    WITH_PANELS = 1 << 3,
    WITH_SHAPES = 1 << 4,
    WITH_TIES = 1 << 5, // rugs and posters
    WITH_SPRITES = 1 << 6,
    WITH_MIPMAPS = 1 << 7,
    WITH_TINTS = 1 << 8, // and fog
    WITH_LIGHTS = 1 << 9,
    WITH_SPOTLIGHTS = 1 << 10,
    WITH_ALL_LEVEL = (1 << 11) - 1, // all of the above
    WITH_SLOPES = 1 << 11,          // and ramp tiles
    WITH_STOREYS = 1 << 12,
    WITH_DOORS = 1 << 13,   // that rise, swing, or have two leaves; this needs panels
    WITH_MAPPING = 1 << 14, // and a panorama
    WITH_DECALS = 1 << 15,
    WITH_EVERYTHING = (1 << 16) - 1,
};

typedef enum Shot { SHOT_FIRST, SHOT_ROOM, SHOT_GLIDE, SHOT_WARP, SHOT_COUNT } Shot;

Sketch *random_sketch(DioRandom *random, int features);
DioCamera random_camera(DioRandom *random, const Sketch *sketch, Shot shot, int frame_width);
