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

// A buffer from the band's top.
WIDE_INLINE RenderTarget band_target(const Strip *strip, Buffer buffer) {
    const RenderTarget *target = &strip->targets[buffer];
    return (RenderTarget){target->top ? target_row(*target, strip->band->top) : NULL,
                          target->stride};
}

// What a block has for each buffer.
typedef struct BlockValues {
    Lanes depth;
    WideU id;
    const Block *block;
    bool level;
    const Lanes *depths; // of a slope, by row; otherwise NULL
} BlockValues;

WIDE_INLINE BlockValues values_of(const Block *block, bool level, const Lanes *depths) {
    return (BlockValues){block->depth, wide_u(block->id), block, level, depths};
}

WIDE_INLINE PixelRow row_of(const BlockValues *values, Buffer buffer, ptrdiff_t i) {
    PixelRow row;
    FOR_EACH_PART (p)
        row.part[p] = buffer == BUFFER_COLOR ? values->block->colors[i].part[p]
                      : buffer == BUFFER_IDS ? values->id
                      : values->depths       ? (WideU)values->depths[i].part[p]
                      : values->level        ? (WideU)wide_f(values->block->s[i])
                                             : (WideU)values->depth.part[p];
    return row;
}

// Puts some of a block's pixels in the draft, where others may yet go over them. The second leaves
// their colour as it is.
void dio_draft_pixels(const Strip *strip, const Block *block, const Mask *pixels);
void dio_draft_depth(const Strip *strip, const Block *block, const Mask *pixels);

// Marks a block's pixels as done. Returns the rows that nothing more will be drawn in.
WIDE_INLINE uint32_t finish_pixels(Band *band, const Block *block) {
    assert(!(block->rows & band->sent));
    mask_remove(&band->undone, &block->pixels);
    return block->rows & ~mask_rows(&band->undone) & ~band->held;
}

// Whether a block's rows are all `finished`, and are its alone. A slope's depths are too much work
// to send on the way.
WIDE_INLINE bool stands_alone(const Band *band, const Block *block, uint32_t finished) {
    return (finished & ~band->drafted) == row_bits(block->first, block->end) && !block->sloped;
}

// The processor does not foresee a walk down the frame, so this asks for the next strip's line.
WIDE_INLINE void prefetch_next_strip(const void *place) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may be past the buffer's end
    __builtin_prefetch((const void *)((uintptr_t)place + 2 * sizeof(PixelRow) - 1), 1, 3);
}

WIDE_INLINE void send_row(uint32_t *place, const PixelRow *values, bool streamed) {
    if (!streamed)
        prefetch_next_strip(place);
    put_row(place, values, streamed);
}

// Sends a block that stands alone straight to the frame, in one buffer. Memory takes
// them slowly, so each buffer goes at its own moment, with other work between.
void dio_send_rows(const Strip *strip, const Block *block, Buffer buffer);

// Sends the `finished` rows of any block to the frame, and drafts the others.
void dio_store_block(const Strip *strip, const Block *block, uint32_t finished);

// Sends some rows as they are in the draft.
void dio_send_draft(const Strip *strip, uint32_t rows);
