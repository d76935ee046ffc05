// What one light does along the columns of one piece. All places here are a track's s.
#pragma once

#include "render/kernel/sampler.h"

// A stretch of each column.
typedef struct Stretch {
    Lanes from, to;
    float some_from, some_to; // outside these no column is in it
    float all_from, all_to;   // between these every column that matters is
} Stretch;

// A shadow with light at both of its ends, or one with holes.
typedef struct PieceShadow {
    Stretch dark;
    bool holed;
    Sampler stencil; // if so, of the face that casts it
} PieceShadow;

typedef struct PieceLight {
    // 1 - distance^2 / radius^2 is peak - curve x (s - middle)^2.
    Lanes peak, curve, middle;
    // Of a spotlight: 1 - peak with all its digits, and direction.offset / radius along the track.
    Lanes least, aim_start, aim_step;
    Mask reached; // of the block in hand, unless it is everywhere and not fading
    Stretch lit;  // what its cone and the shadows at either end leave
    int first_shadow, end_shadow;
    DioVec3 color;
    DioVec3 bend; // for each channel, an eighth of the most that its second derivative by s can be
    bool spot;
    bool holed; // some of its shadows are

    // On the block in hand.
    bool everywhere;
    bool fading;                   // some of it is in a spotlight's soft edge
    const struct PieceLight *next; // of those that reach it

    // Of a spotlight.
    const Lamp *lamp;
    float core_from, core_to; // between these, every column that is lit has its full strength
} PieceLight;

// Adds to the strip's lights those that reach a piece.
IndexRange dio_find_lights(const Strip *strip, const Piece *piece, const Track *track);

// Sets a sampler up from a volume's three rows along a track.
void dio_aim_stencil(const Stencil *stencil, const Lanes start[3], const Lanes step[3],
                     Sampler *sampler);

// Takes out of `lit` those pixels of `behind` whose rays to the light meet a solid texel.
void dio_cast_stencil(const Sampler *sampler, const Block *block, const Mask *behind, Mask *lit);

typedef struct LightSum {
    VECTOR_ALIGNED WideF red, green, blue;
} LightSum;

// What shading keeps of a piece from one band to the next.
typedef struct Lighting {
    // Rows of the frame over which the light is known to change evenly, and its factors there.
    LightSum start[PARTS], step[PARTS];
    int span_first, span_end;
    IndexRange lights; // of the strip's
    const Rows *rows;  // of the piece, or its plane
    DioVec3 tint;
} Lighting;

// Multiplies a block's texels by its tint and lights, and fogs them. If the block is `unsent`, this
// may send it.
void dio_shade_block(const Strip *strip, Lighting *lighting, Block *block);
