#include "render/kernel/layers.h"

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

// Overlays need each pixel's depth and rank, whether or not the frame keeps depth.
static bool prepare_layers(Strip *strip) {
    Scratch *scratch = strip->scratch;
    int height = strip->view.height + STRIP; // vectors of rows may run over the end
    if (!aligned_reserve(&scratch->layer_memory, (2 * STRIP + PARTS + 2) * height))
        return false;
    uint32_t *memory = scratch->layer_memory.items;
    if (!strip->depth.top)
        strip->depth = (RenderTarget){memory, STRIP};
    strip->ranks = (int32_t *)memory + (ptrdiff_t)STRIP * height;
    strip->last_fragment = strip->ranks + (ptrdiff_t)STRIP * height;
    strip->nearest = (float *)strip->last_fragment + (ptrdiff_t)PARTS * height;
    strip->farthest = strip->nearest + height;

    size_t rows = (size_t)(strip->end_row - strip->first_row);
    memset(strip->ranks + (ptrdiff_t)STRIP * strip->first_row, 0, rows * STRIP * sizeof *memory);
    memset(strip->last_fragment, 0, (size_t)height * PARTS * sizeof *memory);
    for (int row = 0; row < height; row++) {
        strip->nearest[row] = INFINITY;
        strip->farthest[row] = -INFINITY;
    }
    scratch->fragments.count = 0;
    return true;
}

void dio_draw_strip(const StripJob *job, Scratch *scratch) {
    const Plan *plan = job->plan;
    Strip strip = {.plan = plan,
                   .scratch = scratch,
                   .view = plan->view,
                   .column = job->strip * STRIP,
                   .first_row = job->first_row,
                   .end_row = job->end_row,
                   .color = job->color,
                   .depth = job->depth,
                   .ids = job->ids};
    scratch->picked.count = 0;
    aim_rays(&strip);
    float farthest = dio_walk_grid(&strip);
    farthest += 2 * TIE_SLACK(plan->tie, fabsf(farthest));

    int entry = plan->item_bins.starts.items[job->strip],
        end = plan->item_bins.starts.items[job->strip + 1];
    while (entry < end && plan->items.items[plan->item_bins.entries.items[entry]].near > farthest)
        entry++;
    bool layered = entry < end || scratch->overlays.count > 0;
    if (layered && !prepare_layers(&strip)) {
        scratch->out_of_memory = true;
        return;
    }

    // What is not wanted is written all the same, every row to one place, which is quicker than
    // asking.
    _Alignas(CACHE_LINE) uint32_t unwanted[STRIP] = {0};
    if (!strip.depth.top)
        strip.depth = (RenderTarget){unwanted, 0};
    if (!strip.ids.top)
        strip.ids = (RenderTarget){unwanted, 0};

    for (int i = 0; i < scratch->backdrop.count; i++)
        if (scratch->backdrop.items[i].drawable.face.texture)
            dio_shade_piece(&strip, &scratch->backdrop.items[i], false);
    for (int i = 0; i < scratch->backdrop.count; i++)
        if (!scratch->backdrop.items[i].drawable.face.texture)
            dio_shade_sky(&strip, &scratch->backdrop.items[i]);
    if (!layered)
        return;

    for (; entry < end; entry++) {
        const Item *item = &plan->items.items[plan->item_bins.entries.items[entry]];
        Piece piece;
        if (item->near <= farthest && dio_cut_item(&strip, item, &piece))
            dio_shade_piece(&strip, &piece, true);
    }
    for (int i = 0; i < scratch->overlays.count; i++)
        dio_shade_piece(&strip, &scratch->overlays.items[i], true);
    dio_fill_sky(&strip, strip.first_row, strip.end_row);
    dio_blend_fragments(&strip);
}
