// Which piece shows in each pixel. There is no depth buffer to test. In one column, of two pieces
// either one is in front all the way, or they swap at a single row. So a few operations on masks
// settle a whole band.
#pragma once

#include "render/kernel/slope.h"

// Level faces count as being at one height within this, times 1 + |z|.
#define LEVEL_TIE 3e-6f

// As pixels_in_front, for any two pieces of which one at least is a slope.
Mask dio_compare_with_slope(const Strip *strip, const Piece *piece, const Piece *other);

// The pixels of a band in which `piece` is in front of `other`, if it has them both. Depths that
// differ by no more than rounding are a tie, which `piece` wins with the higher or an equal rank.
WIDE_INLINE Mask pixels_in_front(const Strip *strip, const Piece *piece, const Piece *other) {
    if (piece->drawable.sloped || other->drawable.sloped)
        return dio_compare_with_slope(strip, piece, other);
    const Face *face = &piece->drawable.face, *other_face = &other->drawable.face;
    const View *view = &strip->view;
    bool level = face_is_level(face), wins_tie = piece->drawable.rank >= other->drawable.rank;
    Mask front;
    if (level && face_is_level(other_face)) {
        float above = face->top - other_face->top, slack = LEVEL_TIE * (1 + fabsf(face->top));
        bool nearer =
            (is_seen_from_above(&piece->drawable) ? above : -above) > (wins_tie ? -slack : slack);
        FOR_EACH_PART (p)
            front.part[p] = wide_u(nearer ? UINT32_MAX : 0);
    } else if (!level && !face_is_level(other_face)) {
        FOR_EACH_PART (p) {
            WideF depth = piece->depth.part[p],
                  slack = TIE_SLACK(strip->plan->tie, wide_abs(depth));
            front.part[p] =
                wide_keep(wide_less(wins_tie ? depth - slack : depth + slack, other->depth.part[p]),
                          wide_u(UINT32_MAX));
        }
    } else {
        // They swap at the row where the floor is as deep as the wall. A floor gains nothing from
        // a tie, as it would show a sliver of what is beyond the wall.
        const Piece *wall = level ? other : piece, *floor = level ? piece : other;
        float dz = floor->drawable.face.top - view->position.z, bias = level != wins_tie;
        uint32_t flip = is_seen_from_above(&floor->drawable) == level ? 0 : UINT32_MAX;
        FOR_EACH_PART (p) {
            WideF depth = wall->depth.part[p];
            depth -= bias * TIE_SLACK(strip->plan->tie, wide_abs(depth));
            front.part[p] =
                wide_bits_from(track_row(view, true, dz, depth) - (float)strip->band->top) ^ flip;
        }
    }
    return front;
}

// The bands from `first` up to `end`.
typedef struct BandRange {
    int first, end;
} BandRange;

WIDE_INLINE BandRange piece_bands(const Strip *strip, const Piece *piece) {
    int first = max_i((int)lanes_least(&piece->rows.first), strip->first_row),
        end = min_i((int)lanes_most(&piece->rows.end), strip->end_row);
    return (BandRange){first / BAND, first < end ? (end + BAND - 1) / BAND : 0};
}

WIDE_INLINE Mask piece_pixels(const Strip *strip, const Piece *piece) {
    int top = strip->band->top;
    uint32_t wanted = strip->band->wanted;
    Mask pixels;
    FOR_EACH_PART (p)
        pixels.part[p] =
            pixels_between(piece->rows.first.part[p], piece->rows.end.part[p], top) & wanted;
    return pixels;
}

// Items come from near to far, so those that have come before mostly hide all that they cover.
WIDE_INLINE bool is_behind_items(const Strip *strip, float near) {
    return strip->band->items_far < near - 2 * TIE_SLACK(strip->plan->tie, fabsf(near));
}

WIDE_INLINE BandRange item_bands(const Strip *strip, const Item *item) {
    int first = max_i(item->first_row, strip->first_row),
        end = min_i(item->end_row, strip->end_row);
    return (BandRange){first / BAND, first < end ? (end + BAND - 1) / BAND : 0};
}

// A quick test of the box round an item, before it is cut.
WIDE_INLINE bool item_is_hidden(const Strip *strip, const Item *item) {
    if (!is_behind_items(strip, item->near))
        return false;
    int top = strip->band->top;
    WideU open = {0};
    FOR_EACH_PART (p)
        open |= wide_keep(item_columns(strip, item, p), ~strip->band->by_items.part[p]);
    return !wide_overlap(
        open, wide_u(row_bits(max_i(item->first_row - top, 0), min_i(item->end_row - top, BAND))));
}

// Takes out of a piece's pixels those that a patch hides. False if none are left.
bool dio_hide_pixels(const Strip *strip, const Piece *piece, Mask *pixels);

// Gives a piece some pixels in which nothing hides it.
void dio_add_patch(const Strip *strip, Piece *piece, const Mask *pixels);

// The same for pixels that no patch has.
WIDE_INLINE void push_patch(const Strip *strip, Piece *piece, const Mask *pixels) {
    Scratch *scratch = strip->scratch;
    if (!aligned_reserve(&scratch->patches, scratch->patches.count + 1)) {
        scratch->out_of_memory = true;
        return;
    }
    Patch *patch = &scratch->patches.items[scratch->patches.count++];
    patch->piece = piece;
    FOR_EACH_PART (p) {
        patch->pixels.part[p] = pixels->part[p];
        strip->band->covered.part[p] |= pixels->part[p];
    }
}
