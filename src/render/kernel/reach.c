// Which pixels of a block each light reaches, and how far down its piece that stays so.
#include "render/kernel/shade.h"
#include "render/kernel/slope.h"

// The most by which w may change over a span of a floor, as a share of itself.
#define MOST_RECEDING 0.5f

static bool meets(const Stretch *stretch, float low, float high) {
    return max_f(stretch->some_from, low) <= min_f(stretch->some_to, high);
}

static bool holds(const Stretch *stretch, float low, float high) {
    return (stretch->all_from <= low) & (high <= stretch->all_to);
}

// Those of some pixels of a block that are within a stretch.
WIDE_INLINE Mask pixels_within(const Strip *strip, const Block *block, const Stretch *stretch,
                               Mask pixels) {
    FOR_EACH_PART (p) {
        WideF from = stretch->from.part[p], to = stretch->to.part[p];
        WideF a, b;
        if (block->sloped) {
            Linear height = floor_height(strip, &block->piece->drawable, p);
            a = floor_row(&strip->view, height, from);
            b = floor_row(&strip->view, height, to);
        } else {
            a = track_row(&strip->view, block->level, block->dz, from);
            b = track_row(&strip->view, block->level, block->dz, to);
        }
        pixels.part[p] &= wide_keep(
            wide_less(from, to), pixels_between(wide_min(a, b), wide_max(a, b), strip->band->top));
    }
    return pixels;
}

// Sets the pixels that a light reaches, in a block that runs from `low` to `high`. False if none.
WIDE_INLINE bool find_reached(const Strip *strip, const Block *block, float low, float high,
                              PieceLight *light) {
    light->fading = light->spot && !(light->core_from <= low && high <= light->core_to);
    light->everywhere = holds(&light->lit, low, high);
    if (light->everywhere && light->first_shadow == light->end_shadow && !light->fading)
        return true;
    Mask reached =
        light->everywhere ? block->pixels : pixels_within(strip, block, &light->lit, block->pixels);
    // Plain shadows go first, as they may save a look through holes.
    for (int holed = 0; holed <= light->holed; holed++)
        for (int i = light->first_shadow; i < light->end_shadow; i++) {
            const PieceShadow *shadow = &strip->lists->shadows.items[i];
            if (!meets(&shadow->dark, low, high) || shadow->holed != holed)
                continue;
            bool all = holds(&shadow->dark, low, high);
            if (all && !holed)
                return false;
            Mask behind = all ? reached : pixels_within(strip, block, &shadow->dark, reached);
            if (holed)
                dio_cast_stencil(&shadow->stencil, block, &behind, &reached);
            else
                mask_remove(&reached, &behind);
            light->everywhere = false;
        }
    light->reached = reached;
    if (light->everywhere)
        return true;
    Mask dark = block->pixels;
    mask_remove(&dark, &reached);
    light->everywhere = !mask_any(&dark);
    return mask_any(&reached);
}

void dio_sort_lights(Shading *shading, IndexRange lights) {
    const Strip *strip = shading->strip;
    const Block *block = shading->block;
    float low = shading->low, high = shading->high;
    shading->smooth = shading->uneven = NULL;
    DioVec3 bends = {0};
    for (int i = lights.end; i-- > lights.first;) {
        PieceLight *light = &strip->lists->lights.items[i];
        if (meets(&light->lit, low, high) && find_reached(strip, block, low, high, light)) {
            const PieceLight **list =
                light->everywhere && !light->fading ? &shading->smooth : &shading->uneven;
            light->next = *list;
            *list = light;
            bends = vec3_add(bends, light->bend);
        }
    }
    shading->bend = max_f(max_f(bends.x, bends.y), bends.z);
}

// Narrows `steady` to where a stretch stays as it is from `low` to `high`: all in, or all out.
// False if it is neither.
static bool keep_steady(const Stretch *stretch, float low, float high, float steady[2]) {
    if (!meets(stretch, low, high)) {
        if (stretch->some_from > high)
            steady[1] = min_f(steady[1], stretch->some_from);
        else
            steady[0] = max_f(steady[0], stretch->some_to);
        return true;
    }
    steady[0] = max_f(steady[0], stretch->all_from);
    steady[1] = min_f(steady[1], stretch->all_to);
    return holds(stretch, low, high);
}

int dio_steady_end(const Shading *shading, IndexRange lights) {
    float low = shading->low, high = shading->high;
    const Strip *strip = shading->strip;
    const Block *block = shading->block;
    float run = sqrtf(MOST_BEND / shading->bend), start = block->s[block->first];
    // Perspective soon bends a floor's light too.
    if (block->level)
        run = min_f(run, MOST_RECEDING * view_w(&strip->view, start) / strip->view.k);
    float steady[2] = {start - run, start + run};
    for (int i = lights.first; i < lights.end; i++) {
        const PieceLight *light = &strip->lists->lights.items[i];
        if (!keep_steady(&light->lit, low, high, steady))
            return 0;
        if (light->spot && meets(&light->lit, low, high)) {
            steady[0] = max_f(steady[0], light->core_from);
            steady[1] = min_f(steady[1], light->core_to);
        }
        for (int k = light->first_shadow; k < light->end_shadow && meets(&light->lit, low, high);
             k++) {
            const PieceShadow *shadow = &strip->lists->shadows.items[k];
            if (!keep_steady(&shadow->dark, low, high, steady) ||
                (shadow->holed && meets(&shadow->dark, low, high)))
                return 0;
        }
    }
    bool rising = !block->level || is_seen_from_above(&block->piece->drawable);
    return (int)track_row(&strip->view, block->level, block->dz, wide_f(steady[!rising]))[0];
}
