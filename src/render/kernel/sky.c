// What shows where no face does. The panorama has square texels, and its top and
// bottom rows carry on for ever.
#include "render/kernel/sky.h"

#include "asset/image.h"
#include "render/kernel/store.h"

// The panorama's row that a row of the frame shows, or NULL for the plain colour.
static const DioColor *panorama_row(const Sky *sky, int row) {
    if (!sky->image)
        return NULL;
    float height = (float)sky->image->height;
    return image_row(
        sky->image,
        (int)clamp_f(height / 2 - sky->climbs.items[row] * sky->texels_a_turn, 0, height - 1));
}

WIDE_INLINE WideU sky_colors(const Sky *sky, const DioColor *texels, int column) {
    return texels
               ? wide_along_row(texels, (WideI)wide_load(sky->columns.items + column)) | DIO_BLACK
               : wide_u(sky->color);
}

void dio_patch_sky(const Strip *strip) {
    const Sky *sky = &strip->plan->sky;
    Band *own = strip->band;
    uint32_t rows = (own->drafted | own->held) & ~own->sent;
    Block block;
    FOR_EACH_PART (p)
        block.pixels.part[p] = own->undone.part[p] & rows;
    if (!block_fit_rows(&block))
        return;
    block.piece = NULL;
    block.id = 0;
    block.level = block.sloped = false;
    FOR_EACH_PART (p)
        block.depth.part[p] = wide_f(INFINITY);
    const DioColor *above = NULL;
    for (int i = block.first; i < block.end; i++) {
        const DioColor *texels = panorama_row(sky, own->top + i);
        FOR_EACH_PART (p)
            block.colors[i].part[p] = i > block.first && texels == above
                                          ? block.colors[i - 1].part[p]
                                          : sky_colors(sky, texels, strip->column + p * LANES);
        above = texels;
    }
    dio_store_block(strip, &block, finish_pixels(own, &block));
}

typedef struct SkyRun {
    int first, end; // columns, from the targets' first
    uint32_t rows;
} SkyRun;

// Puts a run in one row of the first `buffers` buffers, and of no others. They take turns, so that
// those that are streamed go while the caches take the rest.
WIDE_INLINE void put_run(const SkyJob *job, int row, const SkyRun *run, const PixelRow *colors,
                         Buffer buffers, bool streamed) {
    uint32_t *rows[BUFFER_COUNT];
    PixelRow values[BUFFER_COUNT];
    // Every frame has colour, and a streamed one has all three.
    for (Buffer buffer = BUFFER_COLOR; buffer < buffers; buffer++)
        rows[buffer] = buffer == BUFFER_COLOR || streamed || job->targets[buffer].top
                           ? target_row(job->targets[buffer], row)
                           : NULL;
    FOR_EACH_PART (p) {
        values[BUFFER_DEPTH].part[p] = (WideU)wide_f(INFINITY);
        values[BUFFER_IDS].part[p] = wide_u(0);
    }
    bool colors_streamed = streamed && streams(job->streaming, BUFFER_COLOR);
    ptrdiff_t x = run->first, end = run->end;
    for (; end - x >= STRIP; x += STRIP, colors++) {
        put_row(rows[BUFFER_COLOR] + x, colors, colors_streamed);
        for (Buffer buffer = BUFFER_DEPTH; buffer < buffers; buffer++)
            if (streamed || rows[buffer])
                put_row(rows[buffer] + x, &values[buffer], streamed);
    }
    for (Buffer buffer = BUFFER_COLOR; buffer < buffers && x < end; buffer++)
        if (rows[buffer])
            memcpy(rows[buffer] + x, buffer == BUFFER_COLOR ? colors : &values[buffer],
                   (size_t)(end - x) * sizeof *colors->lane);
}

// Finds the runs of neighbouring strips that have left the same rows. Returns all such rows.
static uint32_t find_runs(const SkyJob *job, int strips, Scratch *scratch) {
    const View *view = &job->plan->view;
    uint32_t all_rows = 0, before = 0;
    scratch->sky_runs.count = 0;
    for (int strip = 0; strip < strips; strip++) {
        uint32_t rows = ~job->written[(ptrdiff_t)strip * band_count(view) + job->band];
        if (rows && rows != before)
            scratch->sky_runs.items[scratch->sky_runs.count++] = (SkyRun){strip * STRIP, 0, rows};
        if (rows)
            scratch->sky_runs.items[scratch->sky_runs.count - 1].end =
                min_i((strip + 1) * STRIP, view->width);
        all_rows |= before = rows;
    }
    return all_rows;
}

// The job's targets and `written` start at `column`. Unless that is 0, the strips are whole.
static void draw_sky(const SkyJob *job, int column, int strips, Scratch *scratch) {
    const Sky *sky = &job->plan->sky;
    int top = job->band * BAND;
    if (!aligned_reserve(&scratch->sky_row, strips) || !array_reserve(&scratch->sky_runs, strips)) {
        scratch->out_of_memory = true;
        return;
    }
    uint32_t all_rows = find_runs(job, strips, scratch);
    const SkyRun *runs = scratch->sky_runs.items, *end = runs + scratch->sky_runs.count;
    bool color_only = !job->targets[BUFFER_DEPTH].top && !job->targets[BUFFER_IDS].top;
    PixelRow *colors = scratch->sky_row.items;
    const DioColor *shown = NULL;
    for (uint32_t rows = all_rows; rows; rows &= rows - 1) {
        int i = __builtin_ctz(rows), row = top + i;
        const DioColor *texels = panorama_row(sky, row);
        bool changed = rows == all_rows || texels != shown;
        shown = texels;
        for (const SkyRun *run = runs; run < end; run++) {
            for (int x = run->first; x < run->end && changed; x += STRIP)
                FOR_EACH_PART (p)
                    colors[x / STRIP].part[p] = sky_colors(sky, texels, column + x + p * LANES);
            if (!(run->rows >> i & 1))
                continue;
            const PixelRow *own = &colors[run->first / STRIP];
            if (job->streaming != STREAM_NONE)
                put_run(job, row, run, own, BUFFER_COUNT, true);
            else if (color_only)
                put_run(job, row, run, own, BUFFER_DEPTH, false);
            else
                put_run(job, row, run, own, BUFFER_COUNT, false);
        }
    }
    wide_end_streams();
}

void dio_draw_sky(const SkyJob *job, Scratch *scratch) {
    draw_sky(job, 0, strip_count(&job->plan->view), scratch);
}

// Any store fetches its line, and unlike a load it need not be waited for.
void dio_claim_band(const StripJob jobs[GROUP], int band) {
    int end = min_i((band + 1) * BAND, jobs->end_row);
    for (int row = band * BAND; row < end; row++)
        for (Buffer buffer = BUFFER_COLOR; buffer < BUFFER_COUNT; buffer++) {
            if (!jobs->targets[buffer].top)
                continue;
            uint32_t *lines = target_row(jobs->targets[buffer], row);
            for (ptrdiff_t i = 0; i < GROUP; i++)
                lines[i * STRIP] = 0;
        }
}

void dio_finish_band(const StripJob jobs[GROUP], int band, Scratch *scratch) {
    SkyJob job = {jobs->plan, band, jobs->targets, jobs->written, jobs->streaming};
    draw_sky(&job, jobs->strip * STRIP, GROUP, scratch);
    for (int i = 0; i < GROUP; i++)
        jobs[i].written[band] = UINT32_MAX;
}
