// Putting pixels in the frame. Each row of a strip, which is a cache line, goes out once and whole,
// so the frame is never read. A row that several blocks share is put together in a draft first.
#pragma once

#include "render/kernel/kernel.h"

WIDE_INLINE void put_row(uint32_t *place, const PixelRow *values, bool streamed) {
    FOR_EACH_PART (p)
        if (streamed)
            wide_stream(place + (ptrdiff_t)p * LANES, values->part[p]);
        else
            wide_store(place + (ptrdiff_t)p * LANES, values->part[p]);
}

// Puts some of a block's pixels in the draft, where others may yet go over them. The second leaves
// their colour as it is.
void dio_draft_pixels(const Strip *strip, const Block *block, const Mask *pixels);
void dio_draft_depth(const Strip *strip, const Block *block, const Mask *pixels);

// Marks a block's pixels as done. Returns the rows that nothing more will be drawn in.
WIDE_INLINE uint32_t finish_pixels(Band *band, const Block *block) {
    assert(!(block->rows & band->sent));
    mask_remove(&band->undone, &block->pixels);
    return block->rows & ~mask_rows(&band->undone) & ~band->translucent_rows;
}

// Whether a block's rows are all `finished`, and are its alone.
WIDE_INLINE bool stands_alone(const Band *band, const Block *block, uint32_t finished) {
    return (finished & ~band->drafted) == row_bits(block->first, block->end);
}

// For a block that stands alone, in a frame that is not streamed.
WIDE_INLINE Lookahead lookahead_of(const Strip *strip, int band) {
    Lookahead ahead = {.count = strip->color_only ? 1 : BUFFER_COUNT};
    for (int i = 0; i < ahead.count; i++) {
        RenderTarget target = strip->targets[strip->targets[i].top ? i : BUFFER_COLOR];
        ahead.tops[i] =
            (uintptr_t)target_row(target, band * BAND) + (2 * STRIP - 1) * sizeof(uint32_t);
        ahead.strides[i] = (uintptr_t)target.stride * sizeof(uint32_t);
    }
    return ahead;
}

// Sends one of the values of a block that stands alone straight to the frame.
void dio_send_block(const Strip *strip, const Block *block, Buffer buffer);

// Sends the `finished` rows of any block to the frame, and drafts the others.
void dio_store_block(const Strip *strip, const Block *block, uint32_t finished);

// Sends some rows of a band as they are in the draft.
void dio_send_draft(const Strip *strip, int band, uint32_t rows);
