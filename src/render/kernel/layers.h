// Putting pixels into the frame. Opaque texels go straight in. Translucent ones wait as fragments,
// sorted lane by lane, so they blend in the right order however their faces cross.
#pragma once

#include "render/kernel/kernel.h"

// One translucent texel in each lane, or infinite depth where there is none.
typedef struct Fragment {
    VECTOR_ALIGNED WideF depth;
    WideU color, id, rank;
    int32_t nearer; // the next of its row and part, as an index plus one, or 0
} Fragment;

WIDE_INLINE uint32_t *place_in(Target target, int row, int part) {
    return (uint32_t *)target.top + row * target.stride + (ptrdiff_t)part * LANES;
}

WIDE_INLINE Target rank_target(const Strip *strip) {
    return (Target){strip->ranks, STRIP};
}

// The processor does not foresee a walk down the frame, so this also asks for the line that the
// next strip will write.
WIDE_INLINE void put(Target target, int row, int part, bool whole, WideMask mask, WideU value) {
    uint32_t *place = place_in(target, row, part);
    if (part == 0) // NOLINTNEXTLINE: the address may be past the buffer's end
        __builtin_prefetch((const void *)((uintptr_t)place + (2 * STRIP - 1) * sizeof *place), 1,
                           2);
    if (whole)
        wide_store(place, value);
    else
        wide_store_where(mask, place, value);
}

// Sets `visible` for every part, and returns whether anything is.
bool dio_test_depth(const Strip *strip, const Piece *piece, const Limits *limits, Block *block);

// Keeps the strip's nearest and farthest depths true after a block is painted.
void dio_note_depth(const Strip *strip, const Piece *piece, const Limits *limits,
                    const Block *block, const Paint *paint);

void dio_add_fragment(Strip *strip, int row, int part, Fragment *fragment);
void dio_blend_fragments(Strip *strip);
