#include "render/kernel/store.h"

WIDE_INLINE void send(RenderTarget target, int row, const PixelRow *values) {
    uint32_t *place = target_row(target, row);
    if (target.streamed) {
        FOR_EACH_PART (p)
            wide_stream(place + (ptrdiff_t)p * LANES, values->part[p]);
        return;
    }
    // The processor does not foresee a walk down the frame, so ask for the next strip's line.
    // NOLINTNEXTLINE: the address may be past the buffer's end
    __builtin_prefetch((const void *)((uintptr_t)place + (2 * STRIP - 1) * sizeof *place), 1, 2);
    FOR_EACH_PART (p)
        wide_store(place + (ptrdiff_t)p * LANES, values->part[p]);
}

WIDE_INLINE PixelRow values_of(const Block *block, Buffer buffer, bool level, int i) {
    PixelRow values;
    FOR_EACH_PART (p)
        values.part[p] = buffer == BUFFER_COLOR ? block->colors[i].part[p]
                         : buffer == BUFFER_IDS ? wide_u(block->id)
                         : level                ? (WideU)wide_f(block->s[i])
                                                : (WideU)block->depth.part[p];
    return values;
}

// `fixed` values are the same in every row.
WIDE_INLINE void send_rows(RenderTarget target, const Block *block, Buffer buffer, bool fixed) {
    PixelRow values = values_of(block, buffer, false, block->first);
    for (int i = block->first, end = block->end, top = block->band * BAND; i < end; i++) {
        if (!fixed)
            values = values_of(block, buffer, true, i);
        send(target, top + i, &values);
    }
}

void dio_send_block(const Strip *strip, const Block *block, Buffer buffer) {
    RenderTarget target = strip->targets[buffer];
    if (!target.top)
        return;
    if (buffer == BUFFER_COLOR)
        send_rows(target, block, BUFFER_COLOR, false);
    else if (buffer == BUFFER_DEPTH && block->level)
        send_rows(target, block, BUFFER_DEPTH, false);
    else
        send_rows(target, block, buffer, true);
}

// Lays pixels over some rows of the draft, and leaves the result there or sends it.
WIDE_INLINE void merge_rows(const Strip *strip, const Block *restrict block, Mask pixels,
                            uint32_t rows, unsigned values, bool finished) {
    DraftRow *restrict draft = &strip->draft[block->band * BAND];
    bool level = block->level;
    int top = block->band * BAND;
    RenderTarget targets[BUFFER_COUNT];
    memcpy(targets, strip->targets, sizeof targets);
    for (; rows; rows &= rows - 1) {
        int i = __builtin_ctz(rows);
        WideMask own[PARTS];
        FOR_EACH_PART (p)
            own[p] = mask_has(&pixels, p, wide_u(rows & -rows));
        for (Buffer buffer = 0; buffer < BUFFER_COUNT; buffer++) {
            if (!(values >> buffer & 1))
                continue;
            PixelRow merged = values_of(block, buffer, level, i), *old = &draft[i].buffers[buffer];
            FOR_EACH_PART (p)
                merged.part[p] = wide_select_u(own[p], merged.part[p], old->part[p]);
            if (finished)
                send(targets[buffer], top + i, &merged);
            else
                FOR_EACH_PART (p)
                    old->part[p] = merged.part[p];
        }
    }
}

void dio_draft_pixels(const Strip *strip, const Block *block, const Mask *pixels, unsigned values) {
    uint32_t rows = mask_rows(pixels);
    strip->bands[block->band].drafted |= rows;
    merge_rows(strip, block, *pixels, rows, values & strip->wanted, false);
}

void dio_store_block(const Strip *strip, const Block *block, uint32_t finished) {
    Band *band = &strip->bands[block->band];
    uint32_t unfinished = block->rows & ~finished;
    band->drafted |= unfinished;
    band->sent |= finished;
    merge_rows(strip, block, block->pixels, finished, strip->wanted, true);
    merge_rows(strip, block, block->pixels, unfinished, strip->wanted, false);
}

void dio_send_draft(const Strip *strip, int band) {
    Band *own = &strip->bands[band];
    for (uint32_t rows = own->drafted & ~own->sent; rows; rows &= rows - 1) {
        int row = band * BAND + __builtin_ctz(rows);
        for (Buffer buffer = 0; buffer < BUFFER_COUNT; buffer++)
            if (strip->targets[buffer].top)
                send(strip->targets[buffer], row, &strip->draft[row].buffers[buffer]);
    }
    own->sent |= own->drafted;
}
