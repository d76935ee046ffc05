#include "render/kernel/patches.h"

// One floor is in front where it is on the eye's side of the other's plane.
static Mask compare_floors(const Strip *strip, const Drawable *floor, const Drawable *other) {
    const View *view = &strip->view;
    float steepness = vec2_length(floor->gradient) + vec2_length(other->gradient),
          side = is_seen_from_above(other) ? 1 : -1;
    float slack = LEVEL_TIE * (1 + fabsf(floor->face.top)) +
                  steepness * (4 * rounding_at(floor->face.origin) +
                               4 * slope_rounding(strip, &floor->face, 1));
    Mask front;
    FOR_EACH_PART (p) {
        Linear own = floor_height(strip, floor, p), others = floor_height(strip, other, p);
        Linear lead = over_w(view, floor, own,
                             (Linear){(own.start - others.start) * side +
                                          (floor->rank >= other->rank ? slack : -slack),
                                      (own.step - others.step) * side});
        // The lead is 0 at one pitch. Going by the sign bit makes a step of 0 come out right too.
        WideF row = row_at_heights(view, wide_f(0), wide_f(view->scale.y), -lead.start / lead.step);
        front.part[p] =
            ~wide_bits_from(row - (float)strip->band->top) ^ (WideU)((WideI)lead.step >> 31);
    }
    return front;
}

Mask dio_compare_with_slope(const Strip *strip, const Piece *piece, const Piece *other) {
    bool is_floor = face_is_level(&piece->drawable.face);
    if (is_floor && face_is_level(&other->drawable.face))
        return compare_floors(strip, &piece->drawable, &other->drawable);
    const Piece *wall = is_floor ? other : piece, *floor = is_floor ? piece : other;
    float bias = is_floor != (piece->drawable.rank >= other->drawable.rank);
    uint32_t flip = is_seen_from_above(&floor->drawable) == is_floor ? 0 : UINT32_MAX;
    Mask front;
    FOR_EACH_PART (p) {
        WideF depth = wall->depth.part[p];
        depth -= bias * TIE_SLACK(strip->plan->tie, wide_abs(depth));
        WideF row = floor_row(&strip->view, floor_height(strip, &floor->drawable, p), depth);
        front.part[p] = wide_bits_from(row - (float)strip->band->top) ^ flip;
    }
    return front;
}

bool dio_hide_pixels(const Strip *strip, const Piece *piece, Mask *pixels) {
    const Patch *patches = strip->scratch->patches.items;
    Mask left = *pixels;
    if (is_behind_items(strip, piece->near))
        mask_remove(&left, &strip->band->by_items);
    if (!masks_overlap(&left, &strip->band->covered)) {
        *pixels = left;
        return mask_any(&left);
    }
    for (int i = strip->scratch->patches.count; i-- > 0;) {
        const Patch *patch = &patches[i];
        if (!masks_overlap(&left, &patch->pixels))
            continue;
        Mask front = pixels_in_front(strip, piece, patch->piece);
        FOR_EACH_PART (p)
            left.part[p] &= front.part[p] | ~patch->pixels.part[p];
        if (!mask_any(&left))
            return false;
    }
    *pixels = left;
    return mask_any(&left);
}

void dio_add_patch(const Strip *strip, Piece *piece, const Mask *pixels) {
    Patch *patches = strip->scratch->patches.items;
    Band *band = strip->band;
    if (masks_overlap(pixels, &band->covered))
        for (int i = strip->scratch->patches.count; i-- > 0;)
            mask_remove(&patches[i].pixels, pixels);
    push_patch(strip, piece, pixels);
    if (piece->far < INFINITY) {
        band->items_far = max_f(band->items_far, piece->far);
        FOR_EACH_PART (p)
            band->by_items.part[p] |= pixels->part[p];
    }
}
