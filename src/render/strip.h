// Drawing one strip of STRIP columns. The code is in kernel/, and is built once for each vector
// level.
#pragma once

#include "render/plan.h"

// Where a strip's top row is in a buffer of 32-bit values, or NULL if the buffer is not wanted.
typedef struct RenderTarget {
    void *top;
    ptrdiff_t stride; // values from one row to the next
} RenderTarget;

typedef struct StripJob {
    const Plan *plan;
    int strip;
    int first_row, end_row;
    RenderTarget color, depth, ids;
} StripJob;

typedef ALIGNED_ARRAY(struct Piece) Pieces;

// One thread's working memory, kept from frame to frame. The kernel knows the types.
typedef struct Scratch {
    Pieces backdrop, overlays;
    ALIGNED_ARRAY(struct PieceLight) glows;
    ALIGNED_ARRAY(struct PieceShadow) shades;
    ALIGNED_ARRAY(struct Fragment) fragments;
    ALIGNED_ARRAY(uint32_t) layer_memory;
    ARRAY(Drawable) picked; // when picking, a pixel's id is an index into these plus one
    bool out_of_memory;
} Scratch;

typedef void DrawStripFn(const StripJob *job, Scratch *scratch);

DrawStripFn dio_draw_strip_base, dio_draw_strip_avx2, dio_draw_strip_avx512;
