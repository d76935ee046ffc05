// A column of a wall shows one column of its texture. In a copy of the texture that lies on its
// side, a vector of rows is then one load and one shuffle, however slanted the wall is. A square of
// such vectors is turned over to give the block's rows.
#pragma once

#include "render/kernel/sampler.h"

#define dio_aim_columns WIDE_NAME(dio_aim_columns)
#define dio_sample_columns WIDE_NAME(dio_sample_columns)

// In the frame's row n, a column's y is start + n x step. That has COLUMN_BITS after the point,
// and wraps round, which the texture does too.
typedef struct ColumnSampler {
    PixelRow start, step;
    PixelRow offsets; // of each column's texels
#if LANES > 4
    WideU ramps[STRIP]; // by column: its step times 0, 1, 2...
#endif
    const DioColor *texels;
    uint32_t wrap;   // the texture's height, less one
    float most_step; // texels
} ColumnSampler;

// From a sampler that is set up for a mip level of an upright piece. False if the piece is not
// suited, which never depends on the vectors' width.
bool dio_aim_columns(const Strip *strip, const Piece *piece, const Sampler *sampler, int level,
                     ColumnSampler *columns);

// The same as SWEEP_DOWN to within a hundredth of a pixel, in the block's own pixels.
void dio_sample_columns(const ColumnSampler *columns, int top, Block *block);
