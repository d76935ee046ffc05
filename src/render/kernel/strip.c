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

// Lays either the opaque or the other items and overlays over the backdrop. Nothing is seen beyond
// `farthest`.
static void add_overlays(Strip *strip, float farthest, bool opaque) {
    bool (*add)(Strip *, const Piece *) = opaque ? dio_add_opaque : dio_draw_see_through;
    const Plan *plan = strip->plan;
    const int *starts = &plan->item_bins.starts.items[strip->column / STRIP];
    Scratch *scratch = strip->scratch;
    for (int entry = starts[0]; entry < starts[1]; entry++) {
        const Item *item = &plan->items.items[plan->item_bins.entries.items[entry]];
        Piece *piece = &scratch->cuts.items[scratch->cuts.count];
        if (item->near <= farthest && is_opaque(&item->drawable) == opaque &&
            !item_is_hidden(strip, item) && dio_cut_item(strip, item, piece) && add(strip, piece))
            scratch->cuts.count++;
    }
    for (int i = 0; i < scratch->overlays.count; i++)
        if (is_opaque(&scratch->overlays.items[i].drawable) == opaque)
            add(strip, &scratch->overlays.items[i]);
}

static void clear_band(Band *band) {
    FOR_EACH_PART (p) {
        band->covered.part[p] = band->by_items.part[p] = wide_u(0);
        band->undone.part[p] = wide_u(UINT32_MAX);
    }
    band->items_far = -INFINITY;
    band->translucent_rows = band->drafted = band->sent = 0;
    band->newest_patch = band->newest_translucent = 0;
}

// Completes the rows that are still in the draft. Returns those that are in the frame.
static uint32_t finish_band(const Strip *strip, int index) {
    const Band *band = &strip->bands[index];
    if ((band->drafted | band->translucent_rows) & ~band->sent) {
        dio_patch_sky(strip, index);
        if (band->newest_translucent)
            dio_blend_band(strip, index);
        dio_send_draft(strip, index, band->drafted & ~band->sent);
    }
    return band->sent;
}

static void draw_strip(const StripJob *job, Scratch *scratch) {
    const Plan *plan = job->plan;
    int first_band = job->first_row / BAND, end_band = (job->end_row + BAND - 1) / BAND;
    // Patches point to their pieces, which therefore must not move.
    const int *starts = &plan->item_bins.starts.items[job->strip];
    if (!aligned_reserve(&scratch->bands, end_band) ||
        !aligned_reserve(&scratch->draft, job->end_row) ||
        !aligned_reserve(&scratch->cuts, starts[1] - starts[0])) {
        scratch->out_of_memory = true;
        for (int band = first_band; band < end_band; band++)
            job->written[band] = UINT32_MAX;
        return;
    }
    const RenderTarget *targets = job->targets;
    Strip strip = {.plan = plan,
                   .scratch = scratch,
                   .view = plan->view,
                   .column = job->strip * STRIP,
                   .first_row = job->first_row,
                   .end_row = job->end_row,
                   .targets = {targets[BUFFER_COLOR], targets[BUFFER_DEPTH], targets[BUFFER_IDS]},
                   .streamed = job->streamed,
                   .color_only = !targets[BUFFER_DEPTH].top && !targets[BUFFER_IDS].top,
                   .bands = scratch->bands.items,
                   .draft = scratch->draft.items};
    scratch->cuts.count = scratch->patches.count = scratch->translucents.count = 0;
    scratch->picked.count = scratch->decals.count = 0;

    aim_rays(&strip);
    float farthest = dio_walk_grid(&strip);
    farthest += 2 * TIE_SLACK(plan->tie, fabsf(farthest));
    bool empty = starts[0] == starts[1] && !scratch->backdrop.count && !scratch->overlays.count;
    for (int band = first_band; band < end_band && !empty; band++)
        clear_band(&strip.bands[band]);
    dio_add_backdrop(&strip);
    add_overlays(&strip, farthest, true);
    int opaque_patches = scratch->patches.count;
    add_overlays(&strip, farthest, false);
    dio_draw_opaque(&strip, opaque_patches);

    for (int band = first_band; band < end_band; band++)
        job->written[band] = empty ? 0 : finish_band(&strip, band);
    // The last band's rows below the frame need no sky.
    if (job->end_row % BAND)
        job->written[end_band - 1] |= row_bits(job->end_row % BAND, BAND);
    if (job->streamed)
        wide_end_streams();
}

const Kernel dio_kernel = {draw_strip, dio_draw_sky};
