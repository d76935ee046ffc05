#include "render/kernel/patches.h"

// One floor is in front where it is on the eye's side of the other's plane.
static Mask compare_floors(const Strip *strip, const Drawable *floor, const Drawable *other,
                           int band) {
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
            ~wide_bits_from(row - (float)(band * BAND)) ^ (WideU)((WideI)lead.step >> 31);
    }
    return front;
}

Mask dio_compare_with_slope(const Strip *strip, const Piece *piece, const Piece *other, int band) {
    bool is_floor = face_is_level(&piece->drawable.face);
    if (is_floor && face_is_level(&other->drawable.face))
        return compare_floors(strip, &piece->drawable, &other->drawable, band);
    const Piece *wall = is_floor ? other : piece, *floor = is_floor ? piece : other;
    float bias = is_floor != (piece->drawable.rank >= other->drawable.rank);
    uint32_t flip = is_seen_from_above(&floor->drawable) == is_floor ? 0 : UINT32_MAX;
    Mask front;
    FOR_EACH_PART (p) {
        WideF depth = wall->depth.part[p];
        depth -= bias * TIE_SLACK(strip->plan->tie, wide_abs(depth));
        WideF row = floor_row(&strip->view, floor_height(strip, &floor->drawable, p), depth);
        front.part[p] = wide_bits_from(row - (float)(band * BAND)) ^ flip;
    }
    return front;
}

bool dio_hide_pixels(const Strip *strip, const Piece *piece, int band, Mask *pixels) {
    const Patch *patches = strip->lists->patches.items;
    Mask left = *pixels;
    if (is_behind_items(strip, band, piece->near))
        mask_remove(&left, &strip->bands[band].by_items);
    if (!masks_overlap(&left, &strip->bands[band].covered)) {
        *pixels = left;
        return mask_any(&left);
    }
    for (int next = strip->bands[band].newest_patch; next; next = patches[next - 1].older) {
        const Patch *patch = &patches[next - 1];
        if (!masks_overlap(&left, &patch->pixels))
            continue;
        Mask front = pixels_in_front(strip, piece, patch->piece, band);
        FOR_EACH_PART (p)
            left.part[p] &= front.part[p] | ~patch->pixels.part[p];
        if (!mask_any(&left))
            return false;
    }
    *pixels = left;
    return mask_any(&left);
}

WIDE_INLINE void push_patch(const Strip *strip, Piece *piece, int band, const Mask *pixels) {
    Band *own = &strip->bands[band];
    assert(band * BAND < strip->end_row && (band + 1) * BAND > strip->first_row);
    if (!aligned_push(&strip->lists->patches, ((Patch){*pixels, piece, own->newest_patch}))) {
        strip->scratch->out_of_memory = true;
        return;
    }
    own->newest_patch = strip->lists->patches.count;
    FOR_EACH_PART (p)
        own->covered.part[p] |= pixels->part[p];
}

void dio_add_patch(const Strip *strip, Piece *piece, int band, const Mask *pixels) {
    Patch *patches = strip->lists->patches.items;
    if (masks_overlap(pixels, &strip->bands[band].covered))
        for (int next = strip->bands[band].newest_patch; next; next = patches[next - 1].older)
            mask_remove(&patches[next - 1].pixels, pixels);
    push_patch(strip, piece, band, pixels);
    if (piece->far < INFINITY) {
        Band *own = &strip->bands[band];
        own->items_far = max_f(own->items_far, piece->far);
        FOR_EACH_PART (p)
            own->by_items.part[p] |= pixels->part[p];
    }
}

void dio_add_backdrop(const Strip *strip) {
    const PieceList *backdrop = &strip->lists->backdrop;
    for (int i = 0; i < backdrop->count; i++) {
        BandRange bands = piece_bands(strip, &backdrop->items[i]);
        for (int band = bands.first; band < bands.end; band++) {
            Mask pixels = piece_pixels(strip, &backdrop->items[i], band);
            assert(!masks_overlap(&pixels, &strip->bands[band].covered));
            push_patch(strip, &backdrop->items[i], band, &pixels);
        }
    }
}

bool dio_add_opaque(const Strip *strip, Piece *piece) {
    BandRange bands = piece_bands(strip, piece);
    bool shows = false;
    for (int band = bands.first; band < bands.end; band++) {
        Mask pixels = piece_pixels(strip, piece, band);
        if (dio_hide_pixels(strip, piece, band, &pixels)) {
            dio_add_patch(strip, piece, band, &pixels);
            shows = true;
        }
    }
    return shows;
}
