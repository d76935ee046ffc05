// From a piece's pixels back to its texture's texels.
#pragma once

#include "render/kernel/kernel.h"

// How one texture coordinate runs along a track: start + s x step, in repeats of the texture.
typedef struct Axis {
    Lanes start, step;
    float low, high;
    DioVec3 gradient; // repeats for each unit of the world
    bool repeats;
} Axis;

typedef struct Mapping {
    Axis u, v;
    // A pixel spans w x max(across, down x |rate|) texels, where on a level face `rate` is the
    // change of depth with the slope of a row's rays, over w. An upright face has one level.
    float across, down;
    int upright_level;
} Mapping;

// An axis in the texels of one mip level.
typedef struct TexelAxis {
    Lanes start, step;
    float low, high, inverse;
    int32_t size, mask;
    bool odd; // it repeats, and its size is not a power of two
} TexelAxis;

// Rows of a piece that share a mip level.
typedef struct MipRun {
    const DioImage *image;
    TexelAxis u, v;
    uint32_t wrap; // for wide_texels
    int end_row;
} MipRun;

void dio_map_texture(const Strip *strip, const Piece *piece, const Track *track, Mapping *map);

// The run that starts at `row`, and ends by `end`.
void dio_start_mip_run(const Strip *strip, const Piece *piece, const Mapping *map, int row, int end,
                       MipRun *run);

// Sets the block's `places`.
void dio_locate_texels(const MipRun *run, bool level, Block *block);
