#include "render/kernel/store.h"

#include "render/kernel/slope.h"

// Where a band's rows go. Loops work on a copy, which can stay in registers.
typedef struct Outlet {
    RenderTarget targets[BUFFER_COUNT]; // from the band's top
    DraftRow *draft;
    const Strip *strip;
    // Constants here make loops of their own, with no tests in them.
    Streaming streaming;
    Buffer first, end;
} Outlet;

WIDE_INLINE Outlet outlet_of(const Strip *strip, Streaming streaming, Buffer first, Buffer end) {
    Outlet outlet = {.draft = strip->band->draft,
                     .strip = strip,
                     .streaming = streaming,
                     .first = first,
                     .end = end};
    for (Buffer buffer = first; buffer < end; buffer++)
        outlet.targets[buffer] =
            streaming != STREAM_NONE || buffer == BUFFER_COLOR || strip->targets[buffer].top
                ? band_target(strip, buffer)
                : (RenderTarget){&strip->band->unwanted, 0};
    return outlet;
}

// The first run of neighbouring rows among some, which it is taken out of.
WIDE_INLINE IndexRange take_run(uint32_t *rows) {
    uint64_t carried = (uint64_t)*rows + (*rows & -*rows);
    IndexRange run = {__builtin_ctz(*rows), __builtin_ctzll(carried)};
    *rows &= (uint32_t)carried;
    return run;
}

// Lays pixels over some rows of the draft, and leaves the result there or sends it.
WIDE_INLINE void merge_rows(Outlet outlet, BlockValues values, Mask pixels, uint32_t rows,
                            bool finished) {
    while (rows) {
        // From the foot up, so that a row's bit is each column's sign.
        IndexRange run = take_run(&rows);
        WideU bits[PARTS];
        FOR_EACH_PART (p)
            bits[p] = wide_shift_up(pixels.part[p], BAND - run.end);
        for (ptrdiff_t i = run.end - 1; i >= run.first; i--) {
            for (Buffer buffer = outlet.first; buffer < outlet.end; buffer++) {
                PixelRow row = row_of(&values, buffer, i), *old = &outlet.draft[i].buffers[buffer];
                FOR_EACH_PART (p)
                    row.part[p] = wide_select_by_sign(bits[p], row.part[p], old->part[p]);
                if (finished)
                    send_row(target_row(outlet.targets[buffer], i), &row,
                             streams(outlet.streaming, buffer));
                else
                    put_row(old->lane, &row, false);
            }
            FOR_EACH_PART (p)
                bits[p] += bits[p];
        }
    }
}

// For rows in which the draft has nothing yet.
WIDE_INLINE void start_rows(Outlet outlet, BlockValues values, uint32_t rows) {
    while (rows) {
        IndexRange run = take_run(&rows);
        for (ptrdiff_t i = run.first; i < run.end; i++)
            for (Buffer buffer = outlet.first; buffer < outlet.end; buffer++) {
                PixelRow row = row_of(&values, buffer, i);
                put_row(outlet.draft[i].buffers[buffer].lane, &row, false);
            }
    }
}

WIDE_INLINE void merge_values(Outlet outlet, BlockValues values, Mask pixels, uint32_t finished,
                              uint32_t unfinished) {
    merge_rows(outlet, values, pixels, finished, true);
    Band *band = outlet.strip->band;
    start_rows(outlet, values, unfinished & ~band->drafted);
    merge_rows(outlet, values, pixels, unfinished & band->drafted, false);
    band->drafted |= unfinished;
}

WIDE_INLINE void merge_block(Outlet outlet, const Block *block, Mask pixels, uint32_t finished,
                             uint32_t unfinished) {
    if (block->level && outlet.end > BUFFER_DEPTH) {
        merge_values(outlet, values_of(block, true, NULL), pixels, finished, unfinished);
    } else if (block->sloped && outlet.end > BUFFER_DEPTH) {
        Lanes depths[BAND];
        slope_depths(outlet.strip, block, depths);
        merge_values(outlet, values_of(block, false, depths), pixels, finished, unfinished);
    } else {
        merge_values(outlet, values_of(block, false, NULL), pixels, finished, unfinished);
    }
}

void dio_draft_pixels(const Strip *strip, const Block *block, const Mask *pixels) {
    uint32_t rows = mask_rows(pixels);
    if (strip->color_only)
        merge_block(outlet_of(strip, STREAM_NONE, BUFFER_COLOR, BUFFER_DEPTH), block, *pixels, 0,
                    rows);
    else
        merge_block(outlet_of(strip, STREAM_NONE, BUFFER_COLOR, BUFFER_COUNT), block, *pixels, 0,
                    rows);
}

void dio_draft_depth(const Strip *strip, const Block *block, const Mask *pixels) {
    merge_block(outlet_of(strip, STREAM_NONE, BUFFER_DEPTH, BUFFER_COUNT), block, *pixels, 0,
                mask_rows(pixels));
}

void dio_store_block(const Strip *strip, const Block *block, uint32_t finished) {
    uint32_t unfinished = block->rows & ~finished;
    strip->band->sent |= finished;
    if (strip->streaming == STREAM_ALL)
        merge_block(outlet_of(strip, STREAM_ALL, BUFFER_COLOR, BUFFER_COUNT), block, block->pixels,
                    finished, unfinished);
    else if (strip->streaming == STREAM_ALL_BUT_COLOR)
        merge_block(outlet_of(strip, STREAM_ALL_BUT_COLOR, BUFFER_COLOR, BUFFER_COUNT), block,
                    block->pixels, finished, unfinished);
    else if (strip->color_only)
        merge_block(outlet_of(strip, STREAM_NONE, BUFFER_COLOR, BUFFER_DEPTH), block, block->pixels,
                    finished, unfinished);
    else
        merge_block(outlet_of(strip, STREAM_NONE, BUFFER_COLOR, BUFFER_COUNT), block, block->pixels,
                    finished, unfinished);
}

WIDE_INLINE void send_rows(RenderTarget target, BlockValues values, Buffer buffer, int first,
                           int end, bool streamed) {
    uint32_t *place = target_row(target, first);
#pragma GCC unroll 4
    for (int i = first; i < end; i++, place += target.stride) {
        PixelRow row = row_of(&values, buffer, i);
        send_row(place, &row, streamed);
    }
}

WIDE_INLINE void send_buffer(RenderTarget target, const Block *block, Buffer buffer, int first,
                             int end, bool streamed) {
    if (buffer == BUFFER_COLOR)
        send_rows(target, values_of(block, false, NULL), BUFFER_COLOR, first, end, streamed);
    else if (buffer == BUFFER_IDS)
        send_rows(target, values_of(block, false, NULL), BUFFER_IDS, first, end, streamed);
    else if (block->level)
        send_rows(target, values_of(block, true, NULL), BUFFER_DEPTH, first, end, streamed);
    else
        send_rows(target, values_of(block, false, NULL), BUFFER_DEPTH, first, end, streamed);
}

void dio_send_rows(const Strip *strip, const Block *block, Buffer buffer) {
    int first = block->first, end = block->end;
    RenderTarget target = band_target(strip, buffer);
    if (streams(strip->streaming, buffer))
        send_buffer(target, block, buffer, first, end, true);
    else if (target.top)
        send_buffer(target, block, buffer, first, end, false);
}

WIDE_INLINE void send_draft(Outlet outlet, uint32_t rows) {
    for (; rows; rows &= rows - 1)
        for (Buffer buffer = outlet.first; buffer < outlet.end; buffer++)
            send_row(target_row(outlet.targets[buffer], __builtin_ctz(rows)),
                     &outlet.draft[__builtin_ctz(rows)].buffers[buffer],
                     streams(outlet.streaming, buffer));
}

void dio_send_draft(const Strip *strip, uint32_t rows) {
    strip->band->sent |= rows;
    if (strip->streaming == STREAM_ALL)
        send_draft(outlet_of(strip, STREAM_ALL, BUFFER_COLOR, BUFFER_COUNT), rows);
    else if (strip->streaming == STREAM_ALL_BUT_COLOR)
        send_draft(outlet_of(strip, STREAM_ALL_BUT_COLOR, BUFFER_COLOR, BUFFER_COUNT), rows);
    else if (strip->color_only)
        send_draft(outlet_of(strip, STREAM_NONE, BUFFER_COLOR, BUFFER_DEPTH), rows);
    else
        send_draft(outlet_of(strip, STREAM_NONE, BUFFER_COLOR, BUFFER_COUNT), rows);
}
