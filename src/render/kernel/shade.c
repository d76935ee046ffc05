// Choosing how to shade a block, sums of light for each pixel, and fog's own colour.
#include "render/kernel/shade.h"

#include "base/color.h"
#include "render/kernel/cone.h"
#include "render/kernel/slope.h"

enum { LEAST_RAMP = 12 }; // rows; over fewer, a sum for each is quicker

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

// The light on each pixel of a block, and where it is on the track.
typedef struct PixelSums {
    LightSum light[BAND][PARTS];
    Lanes s[BAND];
} PixelSums;

WIDE_INLINE void sum_smooth_row(const Shading *shading, int row, PixelSums *sums) {
    LightSum sum[PARTS];
    FOR_EACH_PART (p)
        sum[p] = scaled(shading->ambient, wide_f(1));
    for (const PieceLight *light = shading->smooth; light; light = light->next)
        FOR_EACH_PART (p)
            add_light(&sum[p], falloff(light, p, sums->s[row].part[p]), light->color);
    FOR_EACH_PART (p)
        sums->light[row][p] = sum[p];
}

// The smooth lights are summed only in rows as far apart as their bend allows. If the rows in hand
// are not `coarse`, those are the first and the last.
WIDE_INLINE void sum_smooth(const Shading *shading, bool coarse, PixelSums *restrict sums) {
    const float *s = shading->block->s;
    float run = shading->depths ? 0 : sqrtf(MOST_BEND / shading->bend);
    int last = shading->end - 1;
    sum_smooth_row(shading, shading->first, sums);
    for (int from = shading->first, to; from < last; from = to) {
        for (to = coarse ? from + 1 : last; to < last && fabsf(s[to + 1] - s[from]) < run;)
            to++;
        sum_smooth_row(shading, to, sums);
        if (to == from + 1)
            continue;
        FOR_EACH_PART (p) {
            LightSum a = sums->light[from][p], b = sums->light[to][p];
            WideF start = sums->s[from].part[p], inverse = 1 / (sums->s[to].part[p] - start);
            for (int i = from + 1; i < to; i++)
                sums->light[i][p] =
                    between(a, b, wide_max((sums->s[i].part[p] - start) * inverse, wide_f(0)));
        }
    }
}

WIDE_INLINE void add_uneven(const PieceLight *restrict light, uint32_t rows, bool fading,
                            PixelSums *restrict sums) {
    int first = __builtin_ctz(rows), end = BAND - __builtin_clz(rows);
    WideU bits[PARTS]; // from the foot up, so that a row's bit is each column's sign
    FOR_EACH_PART (p)
        bits[p] = light->reached.part[p] << (BAND - end);
    for (ptrdiff_t i = end - 1; i >= first; i--)
        FOR_EACH_PART (p) {
            WideF s = sums->s[i].part[p], strength = falloff(light, p, s);
            if (fading)
                strength *= cone_strength(light, p, s);
            add_light(&sums->light[i][p],
                      (WideF)wide_select_by_sign(bits[p], (WideU)strength, wide_u(0)),
                      light->color);
            bits[p] += bits[p];
        }
}

static void shade_pixels(const Shading *restrict shading, bool coarse) {
    Block *restrict block = shading->block;
    int first = shading->first, end = shading->end;
    PixelSums sums;
    for (int i = first; i < end; i++)
        FOR_EACH_PART (p)
            sums.s[i].part[p] = place_of(shading, p, i);
    sum_smooth(shading, coarse, &sums);
    for (const PieceLight *light = shading->uneven; light; light = light->next) {
        uint32_t rows = mask_rows(&light->reached) & row_bits(first, end);
        if (rows && light->fading)
            add_uneven(light, rows, true, &sums);
        else if (rows)
            add_uneven(light, rows, false, &sums);
    }
    for (ptrdiff_t i = first; i < end; i++)
        FOR_EACH_PART (p) {
            LightSum factors =
                tinted(limited(sums.light[i][p], clearness_at(shading, p, sums.s[i].part[p])),
                       shading->tint);
            block->colors[i].part[p] = wide_modulate(block->colors[i].part[p], red_blue_of(factors),
                                                     alpha_green_of(factors));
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

    Mask region;
    FOR_EACH_PART (p)
        region.part[p] = block->pixels.part[p] & row_bits(first, end);
    if (!mask_any(&region))
        return;
    bool by_pixel = coarse;
    for (const PieceLight *light = shading->uneven; light && !by_pixel; light = light->next)
        if (masks_overlap(&region, &light->reached)) {
            by_pixel = light->fading || shading->edge_count == MOST_EDGES;
            if (!by_pixel)
                shading->edges[shading->edge_count++] = light;
        }
    if (by_pixel)
        shade_pixels(shading, coarse);
    else
        dio_ramp_regions(shading, &region);
}

// Shades a block that is in no span, unless it starts one.
static void shade_afresh(Shading *shading, Lighting *lighting) {
    const Strip *strip = shading->strip;
    Block *block = shading->block;
    shading->ambient = block->piece->drawable.lit ? strip->plan->ambient : (DioVec3){1, 1, 1};
    shading->tint = lighting->tint;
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

// Another piece of the same plane may have started one lower down in this band.
static bool is_in_span(const Strip *strip, const Lighting *lighting, const Block *block) {
    int row = strip->band->top + block->first;
    return row < lighting->span_end && row >= lighting->span_first;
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
    if (!is_in_span(strip, lighting, block))
        shade_afresh(&shading, lighting);
    if (is_in_span(strip, lighting, block))
        dio_follow_span(strip, lighting, block);
    if (plan->fog > 0)
        add_haze(&shading, plan->world->settings.fog_color & 0xffffff);
}
