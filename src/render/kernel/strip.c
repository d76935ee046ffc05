#include "render/kernel/patches.h"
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

// A piece that is not opaque. An item waits to be cut until it is known that some of it may show.
typedef struct SeeThrough {
    const Item *item; // NULL once it has been
    Piece *piece;     // NULL until then, and if it has no rows
} SeeThrough;

// Patches point to their pieces, which therefore must not move. The list has room for all items.
static Piece *cut_item(const Strip *strip, const Item *item) {
    PieceList *cuts = &strip->lists->cuts;
    return dio_cut_item(strip, item, &cuts->items[cuts->count]) ? &cuts->items[cuts->count++]
                                                                : NULL;
}

static void add_opaque_item(const Strip *strip, const Item *item) {
    BandRange bands = item_bands(strip, item);
    while (bands.first < bands.end && item_is_hidden(strip, item, bands.first))
        bands.first++;
    Piece *piece = bands.first < bands.end ? cut_item(strip, item) : NULL;
    if (piece && !dio_add_opaque(strip, piece))
        strip->lists->cuts.count--;
}

// Of `see_through_bits`, in each band.
static int bit_words(const StripLists *lists) {
    return (lists->see_through.count + 63) / 64;
}

static bool sort_into_bands(const Strip *strip, int end_band) {
    StripLists *lists = strip->lists;
    int words = bit_words(lists);
    if (!array_reserve(&lists->see_through_bits, words * end_band))
        return false;
    uint64_t *bits = lists->see_through_bits.items;
    if (words)
        memset(bits, 0, (size_t)(words * end_band) * sizeof *bits);
    for (int i = 0; i < lists->see_through.count; i++) {
        const SeeThrough *one = &lists->see_through.items[i];
        BandRange bands = one->item ? item_bands(strip, one->item) : piece_bands(strip, one->piece);
        for (int band = bands.first; band < bands.end; band++)
            bits[band * words + i / 64] |= (uint64_t)1 << i % 64;
    }
    return true;
}

// Finds all that a strip shows, and settles its opaque pieces. False if that is only sky.
static bool settle_strip(Strip *strip, BandRange bands) {
    const Plan *plan = strip->plan;
    const int *starts = &plan->item_bins.starts.items[strip->column / STRIP];
    StripLists *lists = strip->lists;
    aim_rays(strip);
    float farthest = dio_walk_grid(strip);
    farthest += 2 * TIE_SLACK(plan->tie, fabsf(farthest));
    int items = starts[1] - starts[0];
    if (!items && !lists->backdrop.count && !lists->overlays.count)
        return false;
    if (!aligned_reserve(&lists->bands, bands.end) || !aligned_reserve(&lists->cuts, items) ||
        !array_reserve(&lists->see_through, items + lists->overlays.count)) {
        strip->scratch->out_of_memory = true;
        return false;
    }
    lists->cuts.count = lists->patches.count = lists->see_through.count = 0;
    strip->bands = lists->bands.items;
    for (int band = bands.first; band < bands.end; band++)
        strip->bands[band] = (Band){.items_far = -INFINITY};

    dio_add_backdrop(strip);
    for (int entry = starts[0]; entry < starts[1]; entry++) {
        const Item *item = &plan->items.items[plan->item_bins.entries.items[entry]];
        if (item->near > farthest)
            continue;
        if (is_opaque(&item->drawable))
            add_opaque_item(strip, item);
        else
            lists->see_through.items[lists->see_through.count++] = (SeeThrough){item, NULL};
    }
    for (int i = 0; i < lists->overlays.count; i++) {
        Piece *piece = &lists->overlays.items[i];
        if (is_opaque(&piece->drawable))
            dio_add_opaque(strip, piece);
        else
            lists->see_through.items[lists->see_through.count++] = (SeeThrough){NULL, piece};
    }
    bool sorted = sort_into_bands(strip, bands.end);
    strip->scratch->out_of_memory |= !sorted;
    return sorted;
}

static void draw_all_see_through(const Strip *strip, int band) {
    const StripLists *lists = strip->lists;
    for (int word = 0, words = bit_words(lists); word < words; word++)
        for (uint64_t bits = lists->see_through_bits.items[band * words + word]; bits;
             bits &= bits - 1) {
            SeeThrough *one = &lists->see_through.items[word * 64 + __builtin_ctzll(bits)];
            if (one->item && !item_is_hidden(strip, one->item, band))
                *one = (SeeThrough){NULL, cut_item(strip, one->item)};
            if (one->piece)
                dio_draw_see_through(strip, one->piece, band);
        }
}

// Returns the rows that are in the frame.
static uint32_t paint_band(const Strip *strip, int band) {
    Draft *draft = strip->draft;
    FOR_EACH_PART (p)
        draft->undone.part[p] = wide_u(UINT32_MAX);
    draft->translucent_rows = draft->drafted = draft->sent = 0;
    for (Buffer buffer = BUFFER_COLOR; buffer < BUFFER_COUNT; buffer++) {
        RenderTarget target = strip->targets[buffer];
        draft->targets[buffer] =
            (RenderTarget){target.top ? target_row(target, band * BAND) : NULL, target.stride};
    }
    strip->scratch->translucents.count = 0;

    int newest_opaque = strip->bands[band].newest_patch;
    draw_all_see_through(strip, band);
    dio_draw_opaque(strip, band, newest_opaque);
    if ((draft->drafted | draft->translucent_rows) & ~draft->sent) {
        dio_patch_sky(strip, band);
        if (strip->scratch->translucents.count)
            dio_blend_band(strip, band);
        dio_send_draft(strip, draft->drafted & ~draft->sent);
    }
    return draft->sent;
}

static void draw_strips(const StripJob *jobs, int count, Scratch *scratch) {
    BandRange bands = {jobs->first_row / BAND, (jobs->end_row + BAND - 1) / BAND};
    Draft draft;
    Strip strips[GROUP];
    bool shows[GROUP];
    scratch->painters.count = scratch->lights.count = scratch->shadows.count = 0;
    scratch->decals.count = scratch->picked.count = 0;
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
                    .streamed = jobs[i].streamed,
                    .color_only = !targets[BUFFER_DEPTH].top && !targets[BUFFER_IDS].top,
                    .draft = &draft};
        shows[i] = settle_strip(&strips[i], bands);
    }
    for (int band = bands.first; band < bands.end; band++) {
        // Rows below the frame need no sky.
        uint32_t beyond = ~row_bits(0, min_i(jobs->end_row - band * BAND, BAND));
        for (int i = 0; i < count; i++)
            jobs[i].written[band] = (shows[i] ? paint_band(&strips[i], band) : 0) | beyond;
    }
    if (jobs->streamed)
        wide_end_streams();
}

const Kernel dio_kernel = {draw_strips, dio_draw_sky};
