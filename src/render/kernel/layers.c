// Putting shaded blocks into the frame. Opaque texels go straight in. Translucent ones wait as
// fragments, sorted lane by lane, so they blend in the right order however their faces cross.
#include "base/color.h"
#include "render/kernel/kernel.h"

// One translucent texel in each lane, or infinite depth where there is none.
typedef struct Fragment {
    WideF depth;
    WideU color, id, rank;
    int32_t nearer; // the next of its row and part, as an index plus one, or 0
} Fragment;

WIDE_INLINE uint32_t *place_in(Target target, int row, int part) {
    return (uint32_t *)target.top + row * target.stride + (ptrdiff_t)part * LANES;
}

// The processor does not foresee a walk down the frame, so ask for the next strip's line now.
WIDE_INLINE void prefetch_next_strip(const uint32_t *place) {
    __builtin_prefetch((const void *)((uintptr_t)place + (2 * STRIP - 1) * sizeof *place), 1,
                       2); // NOLINT: may be past the end
}

WIDE_INLINE void put(Target target, int row, int part, bool whole, WideMask mask, WideU value) {
    if (!target.top)
        return;
    uint32_t *place = place_in(target, row, part);
    if (part == 0)
        prefetch_next_strip(place);
    if (whole)
        wide_store(place, value);
    else
        wide_store_where(mask, place, value);
}

WIDE_INLINE void put_rows(const Strip *strip, const Piece *piece, const Block *block, DioId id,
                          bool whole) {
    Target color = strip->color, depth = strip->depth, ids = strip->ids;
    int part = block->part, row = block->row, count = block->count;
    bool level = face_is_level(&piece->skin.face);
    for (int i = 0; i < count; i++, row++) {
        WideMask mask = piece_has_row(piece, part, row);
        put(color, row, part, whole, mask, block->color[i]);
        put(depth, row, part, whole, mask,
            (WideU)(level ? wide_f(block->s[i]) : piece->depth.part[part]));
        put(ids, row, part, whole, mask, wide_u(id));
    }
}

void dio_put_backdrop(const Strip *strip, const Piece *piece, const Block *block, DioId id) {
    if (block->whole)
        put_rows(strip, piece, block, id, true);
    else
        put_rows(strip, piece, block, id, false);
}

// Depths that differ by no more than rounding are a tie, which the higher or equal rank wins.
WIDE_INLINE WideMask in_front(float tie, WideF depth, WideU rank, WideF other_depth,
                              WideU other_rank) {
    WideF slack = tie + wide_abs(depth) * TIE_GROWTH;
    return wide_less(depth +
                         wide_select(wide_less_i((WideI)rank, (WideI)other_rank), slack, -slack),
                     other_depth);
}

WIDE_INLINE Target rank_target(const Strip *strip) {
    return (Target){strip->ranks, STRIP};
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
static void add_fragment(Strip *strip, int row, int part, Fragment fragment) {
    Scratch *scratch = strip->scratch;
    int32_t *farthest = &strip->farthest[part * strip->view.height + row];
    fragment.nearer = *farthest;
    for (Fragment *far = &fragment; far->nearer;) {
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
    if (!wide_any(wide_less(fragment.depth, wide_f(INFINITY))))
        return;
    if (array_push(&scratch->fragments, fragment))
        *farthest = scratch->fragments.count;
    else
        scratch->out_of_memory = true;
}

void dio_put_overlay(Strip *strip, const Piece *piece, const Block *block, DioId id) {
    Target color = strip->color, depths = strip->depth, ids = strip->ids,
           ranks = rank_target(strip);
    int part = block->part, row = block->row, count = block->count;
    WideU rank = wide_u((uint32_t)piece->skin.rank);
    for (int i = 0; i < count; i++, row++) {
        WideF depth = block_depth(block, piece, i);
        WideI alpha = (WideI)(block->color[i] >> 24);
        WideMask opaque = block->visible[i] & wide_less_i(wide_i(254), alpha);
        WideMask translucent = (block->visible[i] & wide_less_i(wide_i(0), alpha)) ^ opaque;
        wide_store_where(opaque, place_in(color, row, part), block->color[i]);
        wide_store_where(opaque, place_in(depths, row, part), (WideU)depth);
        wide_store_where(opaque, place_in(ranks, row, part), rank);
        if (ids.top)
            wide_store_where(opaque, place_in(ids, row, part), wide_u(id));
        if (wide_any(translucent))
            add_fragment(strip, row, part,
                         (Fragment){wide_select(translucent, depth, wide_f(INFINITY)),
                                    block->color[i], wide_u(id), rank, 0});
    }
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
    if (strip->ids.top)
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
