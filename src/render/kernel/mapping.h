// From a piece's pixels back to its texture's texels.
#pragma once

#include "render/kernel/columns.h"

// How one texture coordinate runs along a track: start + s x step, in repeats of the texture.
typedef struct TextureAxis {
    Lanes start, step;
    float low, high;
    float dropped;    // whole repeats that have been taken off all of those
    DioVec3 gradient; // repeats for each unit of the world
    bool repeats;
} TextureAxis;

typedef struct TextureMapping {
    TextureAxis u, v;
    Sampler sampler;
    ColumnSampler columns;

    // On a slope, a pixel spans w x sideways + w^2 x lean x ahead texels across, and
    // w^2 x down x ahead down. There w is `eye` over the sampler's divisor.
    Lanes ahead[2];
    DioVec2 sideways;
    float lean, eye;

    float across, down;       // on a level face, a pixel spans w x max(across, down x w) texels
    int only_level;           // the mip level of all its rows, or -1 if they differ
    int last_row, last_level; // on a level face: the last row that was drawn, and its level or -1
    int hold;                 // on an upright face, no texel is fewer rows high
    int level;                // that the sampler is set up for, or -1
    bool by_columns;          // `columns` is set up, and takes the sampler's place
    bool stepped;             // dio_sample_stepped may be tried
} TextureMapping;

void dio_map_texture(const Strip *strip, const Piece *piece, const Track *track,
                     TextureMapping *map);

// Turns the mapping of a plane to one of the pieces that share it.
static inline void map_part_of_plane(TextureMapping *map, const Piece *piece) {
    map->u.low = piece->uv_low.x - map->u.dropped;
    map->u.high = piece->uv_high.x - map->u.dropped;
    map->v.low = piece->uv_low.y - map->v.dropped;
    map->v.high = piece->uv_high.y - map->v.dropped;
    map->level = -1;
}

// Sets a block's colours to its texels.
void dio_texture_block(const Strip *strip, TextureMapping *map, Block *block);
