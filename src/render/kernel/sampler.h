// Fetching a block's texels, one row after another.
#pragma once

#include "render/kernel/mapping.h"

typedef enum Fetch {
    FETCH_LEVEL,   // both coordinates change from row to row
    FETCH_UPRIGHT, // each column keeps to one of the texture's
    FETCH_HELD,    // and is so magnified that one fetch serves several rows
} Fetch;

// Where each row's window is. Rows are side by side in the lanes while these are worked out.
typedef struct Windows {
    VECTOR_ALIGNED int32_t x[BLOCK_ROWS], y[BLOCK_ROWS]; // unwrapped
    int32_t index[BLOCK_ROWS];
} Windows;

typedef struct Sampler {
    const MipRun *run;
    const DioColor *texels;
    int stride, part;
    WideI column; // of an upright face, unwrapped

    // When held: a column shows `now` until it passes `edge`, and then `next`, which is at
    // `next_y`.
    WideU now, next;
    WideI next_y;
    WideF edge;
} Sampler;

WIDE_INLINE WideI least_of_ends(const TexelAxis *axis, int p, WideF s) {
    int first = p * LANES, last = first + LANES - 1;
    return unwrapped_texel(axis, wide_min(axis->start.lane[first] + s * axis->step.lane[first],
                                          axis->start.lane[last] + s * axis->step.lane[last]));
}

WIDE_INLINE void fetch_ahead(Sampler *sampler, float s) {
    const MipRun *run = sampler->run;
    sampler->now = sampler->next;
    sampler->edge = wide_to_float(sampler->next_y + 1);
    sampler->next_y = unwrapped_texel(&run->v, place_on_axis(&run->v, sampler->part, s));
    sampler->next =
        wide_texels(sampler->texels, sampler->stride, wrap_texel(&run->u, sampler->column),
                    wrap_texel(&run->v, sampler->next_y));
}

WIDE_INLINE Sampler start_sampler(const MipRun *run, const Block *block, Fetch fetch,
                                  Windows *windows) {
    Sampler sampler = {.run = run,
                       .texels = run->image->pixels,
                       .stride = run->image->stride,
                       .part = block->part,
                       .column = unwrapped_texel(&run->u, run->u.start.part[block->part])};
    if (fetch == FETCH_HELD)
        fetch_ahead(&sampler, block->s[0]);
    for (int i = 0; fetch != FETCH_HELD && LANES > 4 && i < block->count; i += LANES) {
        WideF s = (WideF)wide_load(&block->s[i]);
        WideI x = least_of_ends(&run->u, block->part, s),
              y = least_of_ends(&run->v, block->part, s);
        wide_store(&windows->x[i], (WideU)x);
        wide_store(&windows->y[i], (WideU)y);
        wide_store(&windows->index[i], (WideU)wide_index(wrap_texel(&run->u, x),
                                                         wrap_texel(&run->v, y), sampler.stride));
    }
    return sampler;
}

// A held sampler must be asked for every row, in order.
WIDE_INLINE WideU sample_row(Sampler *sampler, const View *view, const Block *block, Fetch fetch,
                             const Windows *windows, int i) {
    const MipRun *run = sampler->run;
    WideF down = place_on_axis(&run->v, sampler->part, block->s[i]);
    if (fetch == FETCH_HELD) {
        if ((i & (run->hold - 1)) == 0)
            fetch_ahead(sampler, ROW_SLOPE(view, (float)(block->row + i + run->hold)));
        return wide_select_u(wide_less(down, sampler->edge), sampler->now, sampler->next);
    }
    WideI x = fetch == FETCH_LEVEL
                  ? unwrapped_texel(&run->u, place_on_axis(&run->u, sampler->part, block->s[i]))
                  : sampler->column;
    WideI y = unwrapped_texel(&run->v, down);
    WideU texels;
    if (LANES > 4 && wide_window(sampler->texels + windows->index[i], sampler->stride,
                                 x - windows->x[i], y - windows->y[i], &texels))
        return texels;
    return wide_gather(sampler->texels,
                       wide_index(wrap_texel(&run->u, x), wrap_texel(&run->v, y), sampler->stride));
}
