// From a piece's pixels back to its texture's texels.
#pragma once

#include "render/kernel/kernel.h"

// How one texture coordinate runs along a track: start + s x step, in repeats of the texture.
typedef struct TextureAxis {
    Lanes start, step;
    float low, high;
    DioVec3 gradient; // repeats for each unit of the world
    bool repeats;
} TextureAxis;

typedef struct TextureMapping {
    TextureAxis u, v;
    // A pixel spans w x max(across, down x |rate|) texels, where on a level face `rate` is the
    // change of depth with the slope of a row's rays, over w. An upright face has one level.
    float across, down;
    int upright_level;
    float most_down; // repeats that a row steps over in any column of an upright face
} TextureMapping;

// An axis in the texels of one mip level.
typedef struct TexelAxis {
    Lanes start, step;
    float low, high, inverse;
    int32_t size, mask;
    bool odd; // it repeats, and its size is not a power of two
} TexelAxis;

// Rows of a piece that share a mip level.
typedef struct MipRun {
    TexelAxis u, v;
    const DioImage *image;
    int hold; // on an upright face, no column changes texel twice in this many rows
    int end_row;
} MipRun;

void dio_map_texture(const Strip *strip, const Piece *piece, const Track *track,
                     TextureMapping *map);

// The run that starts at `row`, and ends by `end`.
void dio_start_mip_run(const Strip *strip, const Piece *piece, const TextureMapping *map, int row,
                       int end, MipRun *run);

// The clamp keeps a pixel at a face's edge from wrapping to the far side of the texture.
WIDE_INLINE WideI unwrapped_texel(const TexelAxis *axis, WideF place) {
    return wide_floor(wide_clamp(place, axis->low, axis->high));
}

WIDE_INLINE WideF place_on_axis(const TexelAxis *axis, int p, float s) {
    return axis->start.part[p] + s * axis->step.part[p];
}

WIDE_INLINE WideI wrap_texel(const TexelAxis *axis, WideI texel) {
    if (__builtin_expect(axis->odd, 0))
        return texel - axis->size * wide_floor((wide_to_float(texel) + 0.5f) * axis->inverse);
    return texel & axis->mask;
}

WIDE_INLINE WideI texel_at(const TexelAxis *axis, int p, float s) {
    return wrap_texel(axis, unwrapped_texel(axis, place_on_axis(axis, p, s)));
}
