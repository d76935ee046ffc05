// What one light does along the columns of one piece. All places here are a track's s.
#pragma once

#include "render/kernel/kernel.h"

// A stretch of each column.
typedef struct Stretch {
    Lanes from, to;
    float some_from, some_to; // outside these no column is in it
    float all_from, all_to;   // between these every column that matters is
} Stretch;

WIDE_INLINE WideMask outside(const Stretch *stretch, int p, float s) {
    return wide_less(wide_f(s), stretch->from.part[p]) | wide_less(stretch->to.part[p], wide_f(s));
}

// What a shadow does within its stretch of one block.
typedef enum Cover { COVER_NONE, COVER_PLAIN, COVER_HOLED } Cover;

// How a light falls on one block.
typedef enum Incidence {
    LIGHT_IS_NONE,
    LIGHT_IS_SMOOTH,
    LIGHT_IS_ENDING, // what is lit begins or ends in it
    LIGHT_IS_PATCHY, // shades or a spotlight's cone cut into it
} Incidence;

// A shadow with light at both of its ends, or one with holes.
typedef struct PieceShadow {
    Stretch dark;
    Lanes start[3], step[3]; // the volume's rows along the track, for the stencil
    const Stencil *stencil;  // NULL without holes
    Cover cover;             // of the block in hand
} PieceShadow;

typedef struct PieceLight {
    // distance^2 / radius^2 is least + curve x (s - middle)^2.
    Lanes least, curve, middle;
    Lanes aim_start, aim_step; // a spotlight's direction.offset / radius along the track
    Stretch lit;               // what the shadows at either end leave
    const Lamp *lamp;
    int first_shade, end_shade;
    Incidence fall; // on the block in hand
} PieceLight;

// For a shade with a stencil, over the block from `low` to `high`.
Cover dio_stencil_cover(const PieceShadow *shade, float low, float high);
void dio_stencil_darken(const PieceShadow *shade, const Block *block, WideF *strengths);
