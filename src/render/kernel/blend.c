// Blending a band's translucent blocks from far to near. Where faces cross, no one order is right
// for a whole block, so each blends only the pixels that have nothing behind them still waiting,
// and comes round again for the rest.
#include "base/color.h"
#include "render/kernel/patches.h"
#include "render/kernel/store.h"

static void blend_pixels(const Strip *strip, const Block *restrict block, const Mask *pixels) {
    uint32_t opacity = color_alpha(block->piece->drawable.tint), rows = mask_rows(pixels);
    WideFade fade = wide_fade(opacity);
    int first = __builtin_ctz(rows), end = BAND - __builtin_clz(rows);
    DraftRow *restrict draft = strip->band->draft;
    Mask mask = *pixels;
    for (int i = first; i < end; i++)
        FOR_EACH_PART (p) {
            WideU *under = &draft[i].buffers[BUFFER_COLOR].part[p];
            WideU color = wide_keep(mask_has(&mask, p, wide_u(1u << i)), block->colors[i].part[p]);
            *under = wide_blend_faded(*under, color, fade);
        }

    if (opacity < SOLID_ALPHA || strip->color_only)
        return;
    // The least alpha that rounds to a solid one when it is faded.
    uint8_t least = (uint8_t)((SOLID_ALPHA * 255 - 127 + opacity - 1) / opacity);
    Mask solid;
    FOR_EACH_PART (p)
        solid.part[p] = mask.part[p] & pixels_with_alpha(block->colors, p, least);
    if (mask_any(&solid))
        dio_draft_depth(strip, block, &solid);
}

// A guess, which spares rounds where it is right. Particles on one spot differ in rank alone.
static bool goes_before(const Translucent *a, const Translucent *b) {
    return a->far != b->far ? a->far > b->far
                            : a->block.piece->drawable.rank <= b->block.piece->drawable.rank;
}

// Lists the band's blocks that still show, from far to near. They come nearly in that order.
static int list_blocks(const Strip *strip, int *order) {
    Translucent *all = strip->scratch->translucents.items;
    int count = 0;
    for (int index = strip->scratch->translucents.count; index-- > 0;) {
        Translucent *one = &all[index];
        if (one->patches != strip->scratch->patches.count &&
            !dio_hide_pixels(strip, one->block.piece, &one->block.pixels))
            continue;
        int place = count++;
        for (; place > 0 && goes_before(one, &all[order[place - 1]]); place--)
            order[place] = order[place - 1];
        order[place] = index;
    }
    return count;
}

// Takes out of `ready` the pixels in which block `own` must wait for some of those listed.
static void wait_for(const Strip *strip, int own, const int *order, int count, Mask *ready) {
    const Translucent *all = strip->scratch->translucents.items;
    const Block *block = &all[own].block;
    float near = all[own].near - 2 * TIE_SLACK(strip->plan->tie, fabsf(all[own].near));
    for (int i = 0; i < count && all[order[i]].far >= near && mask_any(ready); i++) {
        const Block *other = &all[order[i]].block;
        if (!masks_overlap(ready, &other->pixels))
            continue;
        // The later of two wins a tie between equals.
        bool later = own > order[i];
        Mask front =
            pixels_in_front(strip, (later ? block : other)->piece, (later ? other : block)->piece);
        FOR_EACH_PART (p)
            ready->part[p] &= ~(other->pixels.part[p] & (later ? front.part[p] : ~front.part[p]));
    }
}

void dio_blend_band(const Strip *strip) {
    Scratch *scratch = strip->scratch;
    if (!array_reserve(&scratch->blend_order, scratch->translucents.count)) {
        scratch->out_of_memory = true;
        return;
    }
    int *order = scratch->blend_order.items;
    // Ties can go round in a circle. Then a round blends nothing, and the next does not wait.
    bool patient = true;
    for (int count = list_blocks(strip, order), left = 0; count > 0; count = left, left = 0) {
        bool blended = false;
        for (int i = 0; i < count; i++) {
            int own = order[i];
            Block *block = &scratch->translucents.items[own].block;
            Mask ready = block->pixels;
            if (patient) {
                wait_for(strip, own, order, left, &ready);
                wait_for(strip, own, order + i + 1, count - i - 1, &ready);
            }
            patient = true;
            if (mask_any(&ready)) {
                blend_pixels(strip, block, &ready);
                mask_remove(&block->pixels, &ready);
                blended = true;
            }
            if (mask_any(&block->pixels))
                order[left++] = own;
        }
        patient = blended;
    }
}
