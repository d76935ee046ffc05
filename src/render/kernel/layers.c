#include "render/kernel/layers.h"

#include "base/color.h"

WIDE_INLINE WideMask before_opaque(const Strip *strip, Tie tie, int row, int part, WideF depth,
                                   WideU rank) {
    return in_front(tie, depth, rank, (WideF)wide_load(place_in(strip->depth, row, part)),
                    wide_load(place_in(rank_target(strip), row, part)));
}

// A block's depth in LANES rows from `i` on. An upright face has `upright` in all of them.
WIDE_INLINE WideF depth_by_row(const Block *block, bool level, int i, float upright) {
    return level ? (WideF)wide_load(&block->s[i]) : wide_f(upright);
}

bool dio_test_depth(const Strip *restrict strip, const Piece *restrict piece, const Limits *limits,
                    Block *restrict block) {
    bool level = face_is_level(&piece->drawable.face);
    uint32_t open = 0, clear = 0; // a bit for each row in which it may show, and surely does
    for (int i = 0; i < block->count; i += LANES) {
        WideF near = depth_by_row(block, level, i, limits->near),
              far = depth_by_row(block, level, i, limits->far);
        WideF margin = 2 * TIE_SLACK(strip->plan->tie, wide_max(wide_abs(near), wide_abs(far)));
        open |=
            wide_bits(wide_less(near - margin, (WideF)wide_load(&strip->farthest[block->row + i])))
            << i;
        clear |=
            wide_bits(wide_less(far + margin, (WideF)wide_load(&strip->nearest[block->row + i])))
            << i;
    }
    uint32_t rows = UINT32_MAX >> (BLOCK_ROWS - block->count);
    if (!(open & rows))
        return false;

    WideU rank = wide_u((uint32_t)piece->drawable.rank);
    Tie tie = level ? LEVEL_TIE : strip->plan->tie;
    unsigned any = clear & rows;
    FOR_EACH_PART (p) {
        WideMask *visible = block->visible[p];
        WideF middle = wide_f((float)block->row + 0.5f);
        for (int i = 0; i < block->count; i++, middle += 1)
            visible[i] = piece_has_row(piece, p, middle);
        for (uint32_t left = rows & ~open; left; left &= left - 1)
            visible[__builtin_ctz(left)] = (WideMask){0};
        for (uint32_t left = rows & open & ~clear; left; left &= left - 1) {
            int i = __builtin_ctz(left);
            visible[i] &= before_opaque(strip, tie, block->row + i, p,
                                        level ? wide_f(block->s[i]) : piece->depth.part[p], rank);
            any |= wide_bits(visible[i]);
        }
    }
    return any;
}

void dio_note_depth(const Strip *strip, const Piece *piece, const Limits *limits,
                    const Block *block, const Paint *paint) {
    bool level = face_is_level(&piece->drawable.face);
    for (int i = 0; i < block->count; i += LANES) {
        WideI row = wide_count() + block->row + i;
        WideMask in_block = wide_less_i(row, wide_i(block->row + block->count));
        WideMask whole = wide_less_i(wide_i(limits->whole_from - 1), row) &
                         wide_less_i(row, wide_i(limits->whole_to));
        float *nearest = &strip->nearest[block->row + i],
              *farthest = &strip->farthest[block->row + i];
        WideF near = depth_by_row(block, level, i, limits->near),
              far = depth_by_row(block, level, i, limits->far);
        wide_store_where(in_block, nearest, (WideU)wide_min(near, (WideF)wide_load(nearest)));
        if (!paint->overlay)
            wide_store_where(in_block, farthest, (WideU)wide_max(far, (WideF)wide_load(farthest)));
        else if (paint->opaque)
            wide_store_where(in_block & whole, farthest,
                             (WideU)wide_min(far, (WideF)wide_load(farthest)));
    }
}

static void blend_row(const Strip *strip, int row, int part, int32_t next) {
    WideU color = wide_load(place_in(strip->color, row, part)), id = {0};
    WideF depth = wide_f(INFINITY);
    while (next) {
        const Fragment *fragment = &strip->scratch->fragments.items[next - 1];
        WideMask shows =
            before_opaque(strip, strip->plan->tie, row, part, fragment->depth, fragment->rank);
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
        const int32_t *last = &strip->last_fragment[(ptrdiff_t)part * strip->view.height];
        for (int row = strip->first_row; row < strip->end_row; row++)
            if (last[row])
                blend_row(strip, row, part, last[row]);
    }
}
