// Choosing how to shade a block, sums of light for each pixel, and fog's own colour.
#include "render/kernel/shade.h"

#include "base/color.h"
#include "render/kernel/slope.h"

enum { LEAST_RAMP = 6 }; // rows; over fewer, a sum for each is quicker

// ---- Fog

// The fog's own colour, as much of it as shows.
WIDE_INLINE WideU haze(const Shading *shading, DioColor color, WideF depth) {
    WideU share = (WideU)wide_truncate_small(WIDE_FULL - clearness(shading, depth));
    return wide_modulate(wide_u(color), share | share << 16, share);
}

static void add_haze(const Shading *shading, DioColor color) {
    Block *block = shading->block;
    int first = block->first, end = block->end;
    if (block->level) {
        VECTOR_ALIGNED DioColor by_row[BAND];
        for (int i = 0; i < BAND; i += LANES)
            wide_store(&by_row[i], haze(shading, color, (WideF)wide_load(&block->s[i])));
        for (int i = first; i < end; i++)
            FOR_EACH_PART (p)
                block->colors[i].part[p] =
                    wide_add_colors(block->colors[i].part[p], wide_u(by_row[i]));
        return;
    }
    if (block->sloped) {
        for (int i = first; i < end; i++)
            FOR_EACH_PART (p)
                block->colors[i].part[p] = wide_add_colors(
                    block->colors[i].part[p], haze(shading, color, shading->depths[i].part[p]));
        return;
    }
    WideU by_column[PARTS];
    FOR_EACH_PART (p)
        by_column[p] = haze(shading, color, block->depth.part[p]);
    for (int i = first; i < end; i++)
        FOR_EACH_PART (p)
            block->colors[i].part[p] = wide_add_colors(block->colors[i].part[p], by_column[p]);
}

// ---- A sum for each pixel

WIDE_INLINE WideF cone(const PieceLight *light, int p, WideF s) {
    WideF along = s - light->middle.part[p];
    WideF cosine = (light->aim_start.part[p] + s * light->aim_step.part[p]) /
                   wide_sqrt(light->least.part[p] + light->curve.part[p] * along * along);
    WideF t = wide_clamp((cosine - light->lamp->cone_cosine) * light->lamp->cone_sharpness, 0, 1);
    return t * t * (3 - 2 * t);
}

WIDE_INLINE void add_to_rows(const PieceLight *restrict light, const WideF *restrict s, int p,
                             int first, int end, bool masked, bool spot, LightSum *restrict sums) {
    WideU row_bit = wide_u(1u << first);
    for (int i = first; i < end; i++, row_bit += row_bit) {
        WideF strength = falloff(light, p, s[i]);
        if (spot)
            strength *= cone(light, p, s[i]);
        if (masked)
            strength = (WideF)wide_keep(mask_has(&light->reached, p, row_bit), (WideU)strength);
        add_light(&sums[i], strength, light->color);
    }
}

// `sum` has the ambient light, and unless the rows are `coarse` the smooth lights too.
static void shade_pixels(const Shading *restrict shading, const Gradient *sum, bool coarse) {
    Block *restrict block = shading->block;
    int first = shading->first, end = shading->end;
    FOR_EACH_PART (p) {
        WideU wanted = block->pixels.part[p] & row_bits(first, end);
        if (!wide_overlap(wanted, wanted))
            continue;
        LightSum sums[BAND];
        VECTOR_ALIGNED WideF s[BAND];
        WideF first_s = place_of(shading, p, first),
              inverse_run = 1 / (place_of(shading, p, end - 1) - first_s);
        for (int i = first; i < end; i++) {
            s[i] = place_of(shading, p, i);
            sums[i] = coarse ? sum->first[p]
                             : between(sum->first[p], sum->last[p],
                                       wide_max((s[i] - first_s) * inverse_run, wide_f(0)));
        }
        for (const PieceLight *light = shading->smooth; light && coarse; light = light->next)
            add_to_rows(light, s, p, first, end, false, false, sums);
        for (const PieceLight *light = shading->uneven; light; light = light->next) {
            if (!wide_overlap(wanted, light->reached.part[p]))
                continue;
            if (light->spot)
                add_to_rows(light, s, p, first, end, true, true, sums);
            else
                add_to_rows(light, s, p, first, end, true, false, sums);
        }
        for (int i = first; i < end; i++) {
            LightSum factors =
                tinted(limited(sums[i], clearness_at(shading, p, s[i])), shading->tint);
            block->colors[i].part[p] = wide_modulate(block->colors[i].part[p], red_blue_of(factors),
                                                     alpha_green_of(factors));
        }
    }
}

// ---- Choosing between that and ramps

// The most that s changes between two rows, in any column that has pixels.
WIDE_INLINE float longest_run(const Shading *shading, int first, int last) {
    const Block *block = shading->block;
    if (!shading->depths)
        return block->s[last] - block->s[first];
    Lanes runs;
    FOR_EACH_PART (p)
        runs.part[p] = wide_select(
            wide_equal(block->pixels.part[p] & row_bits(first, last + 1), wide_u(0)), wide_f(0),
            wide_abs(shading->depths[last].part[p] - shading->depths[first].part[p]));
    return lanes_most(&runs);
}

static void shade_rows(Shading *shading, int first, int end) {
    const Block *block = shading->block;
    float run = longest_run(shading, first, end - 1), count = (float)(end - first);
    float excess =
        shading->bend * run * run * (1 / MOST_BEND); // the square of how many ramps it needs
    bool coarse = excess > 1;
    if (coarse && end - first >= 2 * LEAST_RAMP &&
        excess * LEAST_RAMP * LEAST_RAMP < count * count) {
        int ramps = (int)sqrtf(excess) + 1, split = first + (end - first) * (ramps / 2) / ramps;
        shade_rows(shading, first, split);
        shade_rows(shading, split, end);
        return;
    }
    shading->first = first;
    shading->end = end;
    shading->edge_count = 0;

    Gradient sum;
    Mask region;
    FOR_EACH_PART (p) {
        sum_lights(shading, coarse ? NULL : shading->smooth, p, place_of(shading, p, first),
                   place_of(shading, p, end - 1), &sum);
        region.part[p] = block->pixels.part[p] & row_bits(first, end);
    }
    if (!mask_any(&region))
        return;
    bool by_pixel = coarse;
    for (const PieceLight *light = shading->uneven; light && !by_pixel; light = light->next)
        if (masks_overlap(&region, &light->reached)) {
            by_pixel = light->spot || shading->edge_count == MOST_EDGES;
            if (!by_pixel)
                shading->edges[shading->edge_count++] = light;
        }
    if (by_pixel)
        shade_pixels(shading, &sum, coarse);
    else
        dio_ramp_regions(shading, &sum, &region);
}

// Shades a block that is in no span, unless it starts one.
static void shade_afresh(Shading *shading, Lighting *lighting) {
    const Strip *strip = shading->strip;
    Block *block = shading->block;
    shading->ambient = block->piece->drawable.lit ? strip->plan->ambient : (DioVec3){1, 1, 1};
    shading->tint = block->tint;
    if (block->sloped) {
        const Lanes *top = &shading->depths[block->first], *foot = &shading->depths[block->end - 1];
        shading->low = min_f(lanes_least(top), lanes_least(foot));
        shading->high = max_f(lanes_most(top), lanes_most(foot));
    } else {
        shading->low = min_f(block->s[block->first], block->s[block->end - 1]);
        shading->high = max_f(block->s[block->first], block->s[block->end - 1]);
    }
    dio_sort_lights(shading, lighting->lights);
    if (!shading->smooth && !shading->uneven)
        dio_shade_evenly(shading);
    else if (shading->uneven || !dio_start_span(shading, lighting))
        shade_rows(shading, block->first, block->end);
}

void dio_shade_block(const Strip *strip, Lighting *lighting, Block *block) {
    const Plan *plan = strip->plan;
    Lanes depths[BAND];
    Shading shading;
    shading.strip = strip;
    shading.block = block;
    shading.fog = plan->fog;
    shading.depths = block->sloped ? depths : NULL;
    if (block->sloped)
        slope_depths(strip, block, depths);
    if (strip->band->top >= lighting->span_end)
        shade_afresh(&shading, lighting);
    if (strip->band->top < lighting->span_end)
        dio_follow_span(strip, lighting, block);
    if (plan->fog > 0)
        add_haze(&shading, plan->world->settings.fog_color & 0xffffff);
}
