#include "render/kernel/patches.h"
#include "render/kernel/picture.h"
#include "render/kernel/sky.h"
#include "render/kernel/store.h"

static void aim_rays(Strip *strip) {
    const View *view = &strip->view;
    FOR_EACH_PART (p) {
        WideF aside = (wide_to_float(wide_count() + strip->column + p * LANES) - view->center.x) /
                      view->scale.x;
        strip->origin_x.part[p] = aside * (view->w0 * view->right_step.x);
        strip->origin_y.part[p] = aside * (view->w0 * view->right_step.y);
        strip->direction_x.part[p] = aside * (view->k * view->right_step.x) + view->forward_step.x;
        strip->direction_y.part[p] = aside * (view->k * view->right_step.y) + view->forward_step.y;
    }
}

// A piece, or an item that waits to be cut until it is known that some of it may show.
typedef struct StripLayer {
    const Item *item; // NULL once it has been
    Piece *piece;     // NULL until then, and if it has no rows
} StripLayer;

// A strip's layers are the backdrop, then the rest that are opaque, and then those that are not.
typedef struct LayerCounts {
    int backdrop, opaque; // where each of those ends
    int words;            // of `layer_bits`, for each band; 0 if there is only sky
} LayerCounts;

// Lists either the opaque or the other items and overlays. Nothing is seen beyond `farthest`.
static void list_overlays(const Strip *strip, float farthest, bool opaque) {
    const Plan *plan = strip->plan;
    const int *starts = &plan->item_bins.starts.items[strip->column / STRIP];
    StripLists *lists = strip->lists;
    for (int entry = starts[0]; entry < starts[1]; entry++) {
        const Item *item = &plan->items.items[plan->item_bins.entries.items[entry]];
        if (item->near <= farthest && is_opaque(&item->drawable) == opaque)
            lists->layers.items[lists->layers.count++] = (StripLayer){item, NULL};
    }
    for (int i = 0; i < lists->overlays.count; i++)
        if (is_opaque(&lists->overlays.items[i].drawable) == opaque)
            lists->layers.items[lists->layers.count++] =
                (StripLayer){NULL, &lists->overlays.items[i]};
}

// Each layer's bit is flipped where it starts and where it ends, and the flips are then summed.
static void sort_into_bands(const Strip *strip, int words, int end_band) {
    StripLists *lists = strip->lists;
    int count = words * (end_band + 1);
    uint64_t *bits = memset(lists->layer_bits.items, 0, (size_t)count * sizeof *bits);
    for (int i = 0; i < lists->layers.count; i++) {
        const StripLayer *layer = &lists->layers.items[i];
        BandRange bands =
            layer->item ? item_bands(strip, layer->item) : piece_bands(strip, layer->piece);
        uint64_t bit = (uint64_t)1 << (unsigned)i % 64;
        bits[min_i(bands.first, bands.end) * words + i / 64] ^= bit;
        bits[bands.end * words + i / 64] ^= bit;
    }
    for (int word = 0; word < words; word++) {
        uint64_t sum = 0;
        for (int i = word; i < count; i += words)
            bits[i] = sum ^= bits[i];
    }
}

// Finds all that a strip may show.
static LayerCounts list_layers(const Strip *strip, float farthest, int end_band) {
    const Plan *plan = strip->plan;
    const int *starts = &plan->item_bins.starts.items[strip->column / STRIP];
    StripLists *lists = strip->lists;
    farthest += 2 * TIE_SLACK(plan->tie, fabsf(farthest));
    // Layers point to the items' pieces, which therefore must not move.
    int items = starts[1] - starts[0], most = items + lists->backdrop.count + lists->overlays.count;
    if (!aligned_reserve(&lists->cuts, items) || !array_reserve(&lists->layers, most) ||
        !array_reserve(&lists->layer_bits, (most + 63) / 64 * (end_band + 1))) {
        strip->scratch->out_of_memory = true;
        return (LayerCounts){0};
    }
    dio_find_planes(strip);
    lists->cuts.count = lists->layers.count = 0;
    forget_painters(lists);
    for (int i = 0; i < lists->backdrop.count; i++)
        lists->layers.items[lists->layers.count++] = (StripLayer){NULL, &lists->backdrop.items[i]};
    LayerCounts counts = {.backdrop = lists->layers.count};
    list_overlays(strip, farthest, true);
    counts.opaque = lists->layers.count;
    list_overlays(strip, farthest, false);
    counts.words = (lists->layers.count + 63) / 64;
    if (counts.words)
        sort_into_bands(strip, counts.words, end_band);
    return counts;
}

// NULL if it is plain that the band shows none of it.
WIDE_INLINE Piece *piece_of(const Strip *strip, StripLayer *layer) {
    if (layer->item && !item_is_hidden(strip, layer->item)) {
        PieceList *cuts = &strip->lists->cuts;
        Piece *piece = &cuts->items[cuts->count];
        *layer = (StripLayer){NULL, dio_cut_item(strip, layer->item, piece) ? piece : NULL};
        cuts->count++;
    }
    return layer->piece;
}

static void start_band(const Strip *strip, int index) {
    Band *band = strip->band;
    int top = band->top = index * BAND;
    band->wanted = row_bits(max_i(strip->first_row - top, 0), min_i(strip->end_row - top, BAND));
    for (int i = 0; i < BAND; i += LANES)
        wide_store(&band->pitches[i],
                   (WideU)row_pitch(&strip->view, wide_to_float(wide_count() + top + i)));
    band->depths_dz = NAN;
}

// Makes the band in hand another strip's.
WIDE_INLINE void clear_band(const Strip *strip) {
    Band *band = strip->band;
    FOR_EACH_PART (p) {
        band->covered.part[p] = band->by_items.part[p] = wide_u(0);
        band->undone.part[p] = wide_u(UINT32_MAX);
    }
    band->items_far = -INFINITY;
    band->held = strip->picture ? band->wanted : 0;
    band->drafted = band->sent = 0;
    strip->scratch->patches.count = strip->scratch->translucents.count = 0;
}

// Most bands have just one piece, with nothing to settle, and come in runs.
typedef struct WholeBands {
    struct Painter *painter;
    int end;
} WholeBands;

// From the band in hand. There may be none.
static WholeBands find_whole_bands(const Strip *strip, const LayerCounts *counts, int index) {
    const uint64_t *bits = strip->lists->layer_bits.items;
    if (counts->words != 1 || !bits[index] || bits[index] & (bits[index] - 1))
        return (WholeBands){0};
    int layer = __builtin_ctzll(bits[index]);
    Piece *piece = layer < counts->opaque ? strip->lists->layers.items[layer].piece : NULL;
    if (!piece || piece->drawable.sloped ||
        lanes_most(&piece->rows.first) > (float)strip->band->top)
        return (WholeBands){0};
    int end_row = (int)lanes_least(&piece->rows.end), end = index;
    while (end * BAND < strip->end_row && min_i((end + 1) * BAND, strip->end_row) <= end_row &&
           bits[end] == bits[index])
        end++;
    struct Painter *painter = end > index ? dio_opaque_painter(strip, piece) : NULL;
    return (WholeBands){painter, painter ? end : 0};
}

// Returns the rows that are in the frame.
static uint32_t draw_band(const Strip *strip, const LayerCounts *counts, int band_index) {
    const uint64_t *bits = strip->lists->layer_bits.items;
    const Band *band = strip->band;
    const Scratch *scratch = strip->scratch;
    clear_band(strip);
    int opaque_patches = 0;
    for (int word = 0; word < counts->words; word++)
        for (uint64_t left = bits[band_index * counts->words + word]; left; left &= left - 1) {
            int index = word * 64 + __builtin_ctzll(left);
            Piece *piece = piece_of(strip, &strip->lists->layers.items[index]);
            if (!piece)
                continue;
            Mask pixels = piece_pixels(strip, piece);
            if (!mask_any(&pixels))
                continue;
            if (index >= counts->opaque) {
                if (dio_hide_pixels(strip, piece, &pixels))
                    dio_draw_see_through(strip, piece, &pixels);
                continue;
            }
            if (index < counts->backdrop) {
                assert(!masks_overlap(&pixels, &band->covered));
                push_patch(strip, piece, &pixels);
            } else if (dio_hide_pixels(strip, piece, &pixels)) {
                dio_add_patch(strip, piece, &pixels);
            }
            opaque_patches = scratch->patches.count;
        }
    dio_draw_opaque(strip, opaque_patches);
    if ((band->drafted | band->held) & ~band->sent) {
        dio_patch_sky(strip);
        if (scratch->translucents.count)
            dio_blend_band(strip);
        if (strip->picture)
            dio_write_draft(strip);
        else
            dio_send_draft(strip, band->drafted & ~band->sent);
    }
    return strip->picture ? band->wanted : band->sent;
}

static bool wants_color_only(const StripJob *job) {
    const DioPictures *picture = job->picture;
    return picture ? !picture->depth && !picture->classes && !picture->instances
                   : !job->targets[BUFFER_DEPTH].top && !job->targets[BUFFER_IDS].top;
}

static void draw_strips(const StripJob *jobs, int count, Scratch *scratch) {
    assert(count <= GROUP);
    if (count < 1)
        return;
    int first_band = jobs->first_row / BAND, end_band = (jobs->end_row + BAND - 1) / BAND;
    Band band;
    Strip strips[GROUP];
    LayerCounts counts[GROUP];
    WholeBands runs[GROUP] = {0};
    scratch->picked.count = 0;
    for (int i = 0; i < count; i++) {
        const RenderTarget *targets = jobs[i].targets;
        strips[i] =
            (Strip){.plan = jobs->plan,
                    .scratch = scratch,
                    .lists = &scratch->lists[i],
                    .view = jobs->plan->view,
                    .column = jobs[i].strip * STRIP,
                    .first_row = jobs->first_row,
                    .end_row = jobs->end_row,
                    .targets = {targets[BUFFER_COLOR], targets[BUFFER_DEPTH], targets[BUFFER_IDS]},
                    .streaming = jobs[i].streaming,
                    .picture = jobs->picture,
                    .color_only = wants_color_only(&jobs[i]),
                    .colorless = jobs->picture && !jobs->picture->rgb && !jobs->picture->grey,
                    .band = &band};
        aim_rays(&strips[i]);
    }
    float farthest[GROUP];
    dio_walk_grid(strips, count, farthest);
    for (int i = 0; i < count; i++)
        counts[i] = list_layers(&strips[i], farthest[i], end_band);
    bool claims = claims_bands(jobs, count);
    for (int index = first_band; index < end_band; index++) {
        start_band(strips, index);
        if (claims)
            dio_claim_band(jobs, index);
        for (int i = 0; i < count; i++) {
            WholeBands *run = &runs[i];
            if (index >= run->end)
                *run = find_whole_bands(&strips[i], &counts[i], index);
            uint32_t sent = band.wanted;
            if (index < run->end)
                dio_draw_whole_band(&strips[i], run->painter);
            else
                sent =
                    counts[i].words || jobs->picture ? draw_band(&strips[i], &counts[i], index) : 0;
            jobs[i].written[index] = sent | ~band.wanted; // rows below the frame need no sky
        }
        if (claims)
            dio_finish_band(jobs, index, scratch);
    }
    if (jobs->streaming != STREAM_NONE)
        wide_end_streams();
}

const Kernel dio_kernel = {draw_strips, dio_draw_sky};
