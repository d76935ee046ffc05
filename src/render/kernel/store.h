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
WIDE_INLINE uint32_t finish_pixels(Draft *draft, const Block *block) {
    assert(!(block->rows & draft->sent));
    mask_remove(&draft->undone, &block->pixels);
    return block->rows & ~mask_rows(&draft->undone) & ~draft->translucent_rows;
}

// Whether a block's rows are all `finished`, and are its alone. A slope's depths are too much work
// to send on the way.
WIDE_INLINE bool stands_alone(const Draft *draft, const Block *block, uint32_t finished) {
    return (finished & ~draft->drafted) == row_bits(block->first, block->end) && !block->sloped;
}

// The processor does not foresee a walk down the frame, so this asks for the next strip's line.
WIDE_INLINE void prefetch_next_strip(const uint32_t *place) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may be past the buffer's end
    __builtin_prefetch((const void *)((uintptr_t)place + (2 * STRIP - 1) * sizeof *place), 1, 2);
}

// A block that stands alone goes straight to the frame. Memory takes a column of lines slowly, so
// the loops that fetch its texels send each row's depth and id as they go. Its colours go too,
// unless they need shading or are streamed: three streams at once are slower than two.
typedef struct DirectRows {
    PixelRow depth, id;                 // the depth of an upright face
    const float *depths;                // of a level face, by row
    RenderTarget targets[BUFFER_COUNT]; // from the band's top
    bool streamed, color_only, level, with_colors;
} DirectRows;

WIDE_INLINE void start_direct_rows(const Strip *strip, const Block *block, bool shaded,
                                   DirectRows *direct) {
    FOR_EACH_PART (p) {
        direct->depth.part[p] = (WideU)block->depth.part[p];
        direct->id.part[p] = wide_u(block->id);
    }
    direct->depths = block->s;
    for (Buffer buffer = BUFFER_COLOR; buffer < BUFFER_COUNT; buffer++)
        direct->targets[buffer] = strip->draft->targets[buffer];
    direct->streamed = strip->streamed;
    direct->color_only = strip->color_only;
    direct->level = block->level;
    direct->with_colors = !shaded && !strip->streamed;
}

// Does nothing if `direct` is NULL. A row may be sent twice. `level` is the block's, and is given
// so that it can be a constant.
WIDE_INLINE void send_row(const DirectRows *restrict direct, bool level, int row,
                          const PixelRow *texels) {
    if (!direct)
        return;
    PixelRow values[BUFFER_COUNT];
    FOR_EACH_PART (p) {
        values[BUFFER_COLOR].part[p] = texels->part[p];
        values[BUFFER_DEPTH].part[p] =
            level ? (WideU)wide_f(direct->depths[row]) : direct->depth.part[p];
        values[BUFFER_IDS].part[p] = direct->id.part[p];
    }
    if (direct->streamed) {
        for (Buffer buffer = BUFFER_DEPTH; buffer < BUFFER_COUNT; buffer++)
            put_row(target_row(direct->targets[buffer], row), &values[buffer], true);
        return;
    }
    for (Buffer buffer = BUFFER_COLOR; buffer < BUFFER_COUNT; buffer++) {
        if (buffer != BUFFER_COLOR && !direct->targets[buffer].top)
            continue;
        uint32_t *place = target_row(direct->targets[buffer], row);
        prefetch_next_strip(place);
        if (buffer != BUFFER_COLOR || direct->with_colors)
            put_row(place, &values[buffer], false);
        if (direct->color_only)
            break;
    }
}

// Sends all of a block's rows to one buffer. For depth, the face must be upright.
WIDE_INLINE void send_buffer(const DirectRows *direct, const Block *block, Buffer buffer) {
    assert(buffer != BUFFER_DEPTH || !block->level);
    RenderTarget target = direct->targets[buffer];
    PixelRow same = buffer == BUFFER_DEPTH ? direct->depth : direct->id;
    bool streamed = direct->streamed;
    for (int i = block->first, end = block->end; i < end; i++)
        put_row(target_row(target, i), buffer == BUFFER_COLOR ? &block->colors[i] : &same,
                streamed);
}

// Sends the `finished` rows of any block to the frame, and drafts the others.
void dio_store_block(const Strip *strip, const Block *block, uint32_t finished);

// Sends some rows as they are in the draft.
void dio_send_draft(const Strip *strip, uint32_t rows);
