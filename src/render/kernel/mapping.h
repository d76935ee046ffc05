// From a piece's pixels back to its texture's texels.
#pragma once

#include "render/kernel/sampler.h"

// How one texture coordinate runs along a track: start + s x step, in repeats of the texture.
typedef struct TextureAxis {
    Lanes start, step;
    float low, high;
    DioVec3 gradient; // repeats for each unit of the world
    bool repeats;
} TextureAxis;

typedef struct TextureMapping {
    TextureAxis u, v;
    Sampler sampler;

    // On a slope, a pixel spans w x sideways + w^2 x lean x ahead texels across, and
    // w^2 x down x ahead down. There w is `eye` over the sampler's divisor.
    Lanes ahead[2];
    DioVec2 sideways;
    float lean, eye;

    float across, down; // on a level face, a pixel spans w x max(across, down x w) texels
    int only_level;     // the mip level of all its rows, or -1 if they differ
    int last_level;     // on a level face: that of the last row that was drawn, or -1
    int hold;           // on an upright face, no texel is fewer rows high
    int level;          // that the sampler is set up for, or -1
    bool stepped;       // dio_sample_stepped may be tried
} TextureMapping;

void dio_map_texture(const Strip *strip, const Piece *piece, const Track *track,
                     TextureMapping *map);

// Sets a block's colours to its texels.
void dio_texture_block(const Strip *strip, TextureMapping *map, Block *block);
