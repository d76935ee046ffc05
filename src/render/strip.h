// Drawing strips of STRIP columns. The code is in kernel/, and is built once for each vector
// level.
#pragma once

#include "render/plan.h"

#include <diorama/batch.h>

// The top row of a buffer of 32-bit values, or NULL if the buffer is not wanted.
typedef struct RenderTarget {
    void *top;
    ptrdiff_t stride; // values from one row to the next
} RenderTarget;

typedef enum Buffer { BUFFER_COLOR, BUFFER_DEPTH, BUFFER_IDS, BUFFER_COUNT } Buffer;

// Which buffers are written past the caches. Unless none are, there are all three, on cache lines.
typedef enum Streaming { STREAM_NONE, STREAM_ALL_BUT_COLOR, STREAM_ALL } Streaming;

static inline bool streams(Streaming streaming, Buffer buffer) {
    return streaming > (buffer == BUFFER_COLOR ? STREAM_ALL_BUT_COLOR : STREAM_NONE);
}

// Neighbouring strips that are painted together, a band at a time. Memory takes the lines of a row
// much faster when they come close together.
enum { GROUP = 8 };

// Rows of a strip that are all sky are left unwritten. They are filled afterwards, along the
// frame's rows, which memory takes twice as fast.
typedef struct StripJob {
    const Plan *plan;
    int strip;
    int first_row, end_row;
    Streaming streaming;
    RenderTarget targets[BUFFER_COUNT]; // from the strip's first column
    const DioPictures *picture;         // if set, its arrays take the place of the targets
    uint32_t *written;                  // by band: gets a bit for each row that was not left
} StripJob;

typedef struct SkyJob {
    const Plan *plan;
    int band;
    const RenderTarget *targets;
    const uint32_t *written; // by strip, and then by band
    Streaming streaming;
} SkyJob;

typedef ALIGNED_ARRAY(struct Piece) PieceList;

// What one strip shows. The kernel knows the types, here and below.
typedef struct StripLists {
    PieceList backdrop, overlays, cuts; // of the grid, of the grid again, and of items
    PieceList planes;                   // see kernel/planes.c
    ARRAY(struct StripLayer) layers;    // all but those, in the order in which they are laid down
    ARRAY(uint64_t) layer_bits;         // by band, a bit for each layer that may be in it
    // Of the pieces that have been painted in some band.
    ALIGNED_ARRAY(struct Painter) painters;
    ALIGNED_ARRAY(struct PieceLight) lights;
    ALIGNED_ARRAY(struct PieceShadow) shadows;
    ALIGNED_ARRAY(struct PieceDecal) decals;
} StripLists;

// One thread's working memory, kept from frame to frame.
typedef struct Scratch {
    StripLists lists[GROUP];
    // Of the band in hand.
    ALIGNED_ARRAY(struct Patch) patches;
    ALIGNED_ARRAY(struct Translucent) translucents;
    ARRAY(int) blend_order;

    ALIGNED_ARRAY(union PixelRow) sky_row;
    ARRAY(struct SkyRun) sky_runs;
    ARRAY(Drawable) picked; // when picking, a pixel's id is an index into these plus one
    bool out_of_memory;
} Scratch;

// There are up to GROUP jobs, all of the same rows.
typedef void DrawStripsFn(const StripJob *jobs, int count, Scratch *scratch);
typedef void DrawSkyFn(const SkyJob *job, Scratch *scratch);

typedef struct Kernel {
    DrawStripsFn *draw_strips;
    DrawSkyFn *draw_sky;
} Kernel;

extern const Kernel dio_kernel_base, dio_kernel_avx2, dio_kernel_avx512;
