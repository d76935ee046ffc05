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

WIDE_INLINE uint32_t *place_in(RenderTarget target, int row, int part) {
    return (uint32_t *)target.top + row * target.stride + (ptrdiff_t)part * LANES;
}

WIDE_INLINE RenderTarget rank_target(const Strip *strip) {
    return (RenderTarget){strip->ranks, STRIP};
}

// The processor does not foresee a walk down the frame, so this also asks for the line that the
// next strip will write.
WIDE_INLINE void put(RenderTarget target, int row, int part, bool whole, WideMask mask,
                     WideU value) {
    uint32_t *place = place_in(target, row, part);
    // NOLINTNEXTLINE: the address may be past the buffer's end
    __builtin_prefetch((const void *)((uintptr_t)place + (2 * STRIP - 1) * sizeof *place), 1, 2);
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

// Depths that differ by no more than rounding are a tie, which the higher or equal rank wins.
WIDE_INLINE WideMask in_front(Tie tie, WideF depth, WideU rank, WideF other_depth,
                              WideU other_rank) {
    WideF slack = TIE_SLACK(tie, wide_abs(depth));
    return wide_less(depth +
                         wide_select(wide_less_i((WideI)rank, (WideI)other_rank), slack, -slack),
                     other_depth);
}

WIDE_INLINE void swap_where(WideMask mask, WideU *a, WideU *b) {
    WideU old = *a;
    *a = wide_select_u(mask, *b, *a);
    *b = wide_select_u(mask, old, *b);
}

// The new fragment starts as the farthest, and each of its lanes sinks to its own place. The
// scratch must have room for it.
WIDE_INLINE void add_fragment(const Strip *strip, int row, int part, WideF depth, WideU color,
                              WideU id, WideU rank) {
    Scratch *scratch = strip->scratch;
    int32_t *last = &strip->last_fragment[part * strip->view.height + row];
    Fragment *added = &scratch->fragments.items[scratch->fragments.count];
    added->depth = depth;
    added->color = color;
    added->id = id;
    added->rank = rank;
    added->nearer = *last;
    WideMask sinking = wide_less(depth, wide_f(INFINITY));
    for (Fragment *far = added, *near; far->nearer; far = near) {
        near = &scratch->fragments.items[far->nearer - 1];
        sinking &= in_front(strip->plan->tie, far->depth, far->rank, near->depth, near->rank);
        if (!wide_any(sinking))
            break;
        depth = far->depth;
        far->depth = wide_select(sinking, near->depth, depth);
        near->depth = wide_select(sinking, depth, near->depth);
        swap_where(sinking, &far->color, &near->color);
        swap_where(sinking, &far->id, &near->id);
        swap_where(sinking, &far->rank, &near->rank);
    }
    // All its lanes may have found room in older ones.
    if (wide_any(wide_less(added->depth, wide_f(INFINITY))))
        *last = ++scratch->fragments.count;
}

void dio_blend_fragments(Strip *strip);
