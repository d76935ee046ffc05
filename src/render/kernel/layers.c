#include "render/kernel/layers.h"

#include "base/color.h"

// Depths that differ by no more than rounding are a tie, which the higher or equal rank wins.
WIDE_INLINE WideMask in_front(float tie, WideF depth, WideU rank, WideF other_depth,
                              WideU other_rank) {
    WideF slack = tie + wide_abs(depth) * TIE_GROWTH;
    return wide_less(depth +
                         wide_select(wide_less_i((WideI)rank, (WideI)other_rank), slack, -slack),
                     other_depth);
}

WIDE_INLINE WideMask before_opaque(const Strip *strip, int row, int part, WideF depth, WideU rank) {
    return in_front(strip->plan->tie, depth, rank,
                    (WideF)wide_load(place_in(strip->depth, row, part)),
                    wide_load(place_in(rank_target(strip), row, part)));
}

bool dio_test_depth(const Strip *restrict strip, const Piece *restrict piece,
                    Block *restrict block) {
    WideU rank = wide_u((uint32_t)piece->skin.rank);
    unsigned any = 0;
    for (int i = 0; i < block->count; i++) {
        int row = block->row + i;
        block->visible[i] =
            piece_has_row(piece, block->part, row) &
            before_opaque(strip, row, block->part, block_depth(block, piece, i), rank);
        any |= wide_bits(block->visible[i]);
    }
    return any;
}

WIDE_INLINE void swap_where(WideMask mask, WideU *a, WideU *b) {
    WideU old = *a;
    *a = wide_select_u(mask, *b, *a);
    *b = wide_select_u(mask, old, *b);
}

// The new fragment starts as the farthest, and each of its lanes sinks to its own place.
void dio_add_fragment(Strip *strip, int row, int part, Fragment *fragment) {
    Scratch *scratch = strip->scratch;
    int32_t *farthest = &strip->farthest[part * strip->view.height + row];
    fragment->nearer = *farthest;
    for (Fragment *far = fragment; far->nearer;) {
        Fragment *near = &scratch->fragments.items[far->nearer - 1];
        WideMask wrong = in_front(strip->plan->tie, far->depth, far->rank, near->depth, near->rank);
        if (!wide_any(wrong))
            break;
        WideF depth = far->depth;
        far->depth = wide_select(wrong, near->depth, depth);
        near->depth = wide_select(wrong, depth, near->depth);
        swap_where(wrong, &far->color, &near->color);
        swap_where(wrong, &far->id, &near->id);
        swap_where(wrong, &far->rank, &near->rank);
        far = near;
    }
    if (!wide_any(wide_less(fragment->depth, wide_f(INFINITY))))
        return;
    if (array_push(&scratch->fragments, *fragment))
        *farthest = scratch->fragments.count;
    else
        scratch->out_of_memory = true;
}

static void blend_row(const Strip *strip, int row, int part, int32_t next) {
    WideU color = wide_load(place_in(strip->color, row, part)), id = {0};
    WideF depth = wide_f(INFINITY);
    while (next) {
        const Fragment *fragment = &strip->scratch->fragments.items[next - 1];
        WideMask shows = before_opaque(strip, row, part, fragment->depth, fragment->rank);
        color = wide_select_u(shows, wide_blend(color, fragment->color), color);
        WideMask solid =
            shows & wide_less_i(wide_i(SOLID_ALPHA - 1), (WideI)(fragment->color >> 24));
        depth = wide_select(solid, fragment->depth, depth);
        id = wide_select_u(solid, fragment->id, id);
        next = fragment->nearer;
    }
    WideMask solid = wide_less(depth, wide_f(INFINITY));
    wide_store(place_in(strip->color, row, part), color);
    wide_store_where(solid, place_in(strip->depth, row, part), (WideU)depth);
    wide_store_where(solid, place_in(strip->ids, row, part), id);
}

void dio_blend_fragments(Strip *strip) {
    for (int part = 0; part < PARTS && strip->scratch->fragments.count; part++) {
        const int32_t *farthest = &strip->farthest[(ptrdiff_t)part * strip->view.height];
        for (int row = strip->first_row; row < strip->end_row; row++)
            if (farthest[row])
                blend_row(strip, row, part, farthest[row]);
    }
}
