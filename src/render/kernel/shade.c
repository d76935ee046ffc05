// Shading a block. Tint, light and fog come to one multiply and one add for each pixel.
//
// Shadows' edges part the block into regions, as masks. Within a region the light is smooth, so it
// is summed at the block's two ends, or several bands apart, and stepped from row to row in whole
// numbers. Only where that will not do is it summed for each pixel.
#include "base/color.h"
#include "render/kernel/lights.h"
#include "render/kernel/slope.h"
#include "render/kernel/store.h"

enum {
    MOST_EDGES = 3, // lights whose shadows may part a block into regions
    LEAST_RAMP = 6, // rows; over fewer, a sum for each is quicker
    LONGEST_SPAN = 8 * BAND,
};

// A straight line h long strays from a light's falloff by at most bend x h^2, and usually by a
// third as much. This is the most that is allowed, where 1 is full light.
#define MOST_BEND (1 / 128.0f)

// The most by which w may change over a span of a floor, as a share of itself.
#define MOST_RECEDING 0.5f

// How far whole-number steps may be from the light in the middle of a ramp.
#define MOST_STRAY (0.6f * WIDE_FULL / 255)

// The light in a region, at two places on its track. It is linear in s between them.
typedef struct Gradient {
    LightSum first[PARTS], last[PARTS];
} Gradient;

// Factors for wide_modulate that change by the same step from each row to the next.
typedef struct Ramp {
    VECTOR_ALIGNED WideHalves red_blue, alpha_green, red_blue_step, green_step;
} Ramp;

typedef struct Shading {
    const Strip *strip;
    Block *block;
    const Lanes *depths; // of a slope, by row; otherwise NULL
    DioVec3 ambient, tint;
    float fog; // for each unit of depth
    const PieceLight *smooth,
        *uneven; // lists of the lights: all over the block, and not or in a cone

    // The rows in hand.
    int first, end;
    const PieceLight *edges[MOST_EDGES];
    int edge_count;
} Shading;

// Where a row is on the track.
WIDE_INLINE WideF place_of(const Shading *shading, int p, int row) {
    return shading->depths ? shading->depths[row].part[p] : wide_f(shading->block->s[row]);
}

// ---- Fog

// From 0 to WIDE_FULL: how much of a surface's own colour the fog lets through.
WIDE_INLINE WideF clearness(const Shading *shading, WideF depth) {
    return wide_clamp(WIDE_FULL - depth * (shading->fog * WIDE_FULL), 0, WIDE_FULL);
}

WIDE_INLINE WideF clearness_at(const Shading *shading, int p, WideF s) {
    if (shading->fog == 0)
        return wide_f(WIDE_FULL);
    const Block *block = shading->block;
    return clearness(shading, block->level || block->sloped ? s : block->depth.part[p]);
}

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

// ---- Sums of light

WIDE_INLINE LightSum scaled(DioVec3 color, WideF scale) {
    return (LightSum){color.x * scale, color.y * scale, color.z * scale};
}

WIDE_INLINE void add_light(LightSum *sum, WideF strength, DioVec3 color) {
    sum->red += strength * color.x;
    sum->green += strength * color.y;
    sum->blue += strength * color.z;
}

// 1 - distance^2 / radius^2
WIDE_INLINE WideF nearness(const PieceLight *light, int p, WideF s) {
    WideF along = s - light->middle.part[p];
    return light->peak.part[p] - light->curve.part[p] * along * along;
}

WIDE_INLINE WideF falloff(const PieceLight *light, int p, WideF s) {
    WideF near = wide_max(nearness(light, p, s), wide_f(0));
    return near * near;
}

WIDE_INLINE WideF cone(const PieceLight *light, int p, WideF s) {
    WideF along = s - light->middle.part[p];
    WideF cosine = (light->aim_start.part[p] + s * light->aim_step.part[p]) /
                   wide_sqrt(light->least.part[p] + light->curve.part[p] * along * along);
    WideF t = wide_clamp((cosine - light->lamp->cone_cosine) * light->lamp->cone_sharpness, 0, 1);
    return t * t * (3 - 2 * t);
}

// Adds a light to one part of a gradient, but not in the columns of `except`.
WIDE_INLINE void add_to_gradient(const Shading *shading, const PieceLight *light, int p,
                                 WideMask except, Gradient *sum) {
    WideU first = (WideU)falloff(light, p, place_of(shading, p, shading->first)),
          last = (WideU)falloff(light, p, place_of(shading, p, shading->end - 1));
    add_light(&sum->first[p], (WideF)wide_keep(wide_not(except), first), light->color);
    add_light(&sum->last[p], (WideF)wide_keep(wide_not(except), last), light->color);
}

// Starts one part of a gradient, from the ambient light and a list of others.
WIDE_INLINE void sum_lights(const Shading *shading, const PieceLight *light, int p, WideF first_s,
                            WideF last_s, Gradient *sum) {
    LightSum at_first = scaled(shading->ambient, wide_f(1)), at_last = at_first;
    for (; light; light = light->next) {
        add_light(&at_first, falloff(light, p, first_s), light->color);
        add_light(&at_last, falloff(light, p, last_s), light->color);
    }
    sum->first[p] = at_first;
    sum->last[p] = at_last;
}

WIDE_INLINE LightSum between(LightSum a, LightSum b, WideF t) {
    return (LightSum){a.red + (b.red - a.red) * t, a.green + (b.green - a.green) * t,
                      a.blue + (b.blue - a.blue) * t};
}

// How far `s` is from one place to another.
WIDE_INLINE WideF share_of(WideF s, WideF from, WideF to) {
    return wide_max((s - from) / (to - from), wide_f(0)); // which also makes 0 of 0 / 0
}

// A sum past 1 is scaled down whole, which keeps its hue. Then `clear` scales it.
WIDE_INLINE LightSum limited(LightSum sum, WideF clear) {
    WideF scale = clear / wide_max(wide_max(sum.red, sum.green), wide_max(sum.blue, wide_f(1)));
    return (LightSum){sum.red * scale, sum.green * scale, sum.blue * scale};
}

WIDE_INLINE LightSum tinted(LightSum sum, DioVec3 tint) {
    return (LightSum){sum.red * tint.x, sum.green * tint.y, sum.blue * tint.z};
}

// These two leave alpha as it is.
WIDE_INLINE WideU red_blue_of(LightSum factors) {
    return (WideU)wide_truncate_small(factors.red) << 16 |
           ((WideU)wide_truncate_small(factors.blue) & 0xffff);
}

WIDE_INLINE WideU alpha_green_of(LightSum factors) {
    return (WideU)wide_truncate_small(factors.green) | WIDE_FULL << 16;
}

// ---- Ramps

WIDE_INLINE WideU ramp_next(Ramp *ramp, WideU color) {
    color = wide_modulate(color, (WideU)ramp->red_blue, (WideU)ramp->alpha_green);
    ramp->red_blue += ramp->red_blue_step;
    ramp->alpha_green += ramp->green_step;
    return color;
}

// With a `region`, other pixels are left as they are.
WIDE_INLINE void apply_ramps(PixelRow *restrict colors, Ramp *restrict ramps, int first, int end,
                             const Mask *restrict region) {
    WideU row_bit = wide_u(1u << first);
    for (int i = first; i < end; i++, row_bit += row_bit)
        FOR_EACH_PART (p) {
            WideU color = ramp_next(&ramps[p], colors[i].part[p]);
            colors[i].part[p] =
                region ? wide_select_u(mask_has(region, p, row_bit), color, colors[i].part[p])
                       : color;
        }
}

WIDE_INLINE void send_ramped(const PixelRow *restrict colors, Ramp *restrict ramps, int first,
                             int end, RenderTarget target, bool streamed) {
    uint32_t *place = target_row(target, first);
#pragma GCC unroll 2
    for (ptrdiff_t i = first; i < end; i++, place += target.stride) {
        PixelRow row;
        FOR_EACH_PART (p)
            row.part[p] = ramp_next(&ramps[p], colors[i].part[p]);
        send_row(place, &row, streamed);
    }
}

// For rows in which no other region has pixels. If that is the block's last step, its colours go to
// the frame as they are made, which hides the wait for memory.
WIDE_INLINE void ramp_alone(const Strip *strip, Block *block, Ramp *ramps, int first, int end) {
    if (!block->unsent || strip->plan->fog > 0 || first != block->first || end != block->end) {
        apply_ramps(block->colors, ramps, first, end, NULL);
        return;
    }
    block->unsent = false;
    if (strip->streamed)
        send_ramped(block->colors, ramps, first, end, band_target(strip, BUFFER_COLOR), true);
    else
        send_ramped(block->colors, ramps, first, end, band_target(strip, BUFFER_COLOR), false);
}

WIDE_INLINE Ramp ramp_of(LightSum start, LightSum step) {
    return (Ramp){(WideHalves)red_blue_of(start), (WideHalves)alpha_green_of(start),
                  (WideHalves)red_blue_of(step),
                  (WideHalves)((WideU)wide_truncate_small(step.green) & 0xffff)};
}

// Finds even steps for one part of a gradient, whose ends are `rows` apart. `s` has the places of
// those ends, and between them that of the row halfway. Returns the columns where such steps will
// not do: the limit on light sets in there, or perspective is strong.
WIDE_INLINE WideMask find_steps(const Shading *shading, const Gradient *sum, int p,
                                const WideF s[3], int rows, LightSum *start, LightSum *step) {
    LightSum a = limited(sum->first[p], clearness_at(shading, p, s[0])),
             twice_b = limited(between(sum->first[p], sum->last[p], share_of(s[1], s[0], s[2])),
                               2 * clearness_at(shading, p, s[1])),
             c = limited(sum->last[p], clearness_at(shading, p, s[2]));
    WideF stray = wide_max(wide_max(wide_abs(a.red + c.red - twice_b.red),
                                    wide_abs(a.green + c.green - twice_b.green)),
                           wide_abs(a.blue + c.blue - twice_b.blue));
    *start = tinted(a, shading->tint);
    *step = tinted((LightSum){c.red - a.red, c.green - a.green, c.blue - a.blue},
                   vec3_scale(shading->tint, 1 / (float)max_i(rows, 1)));
    return wide_less(wide_f(2 * MOST_STRAY), stray);
}

static void ramp_some_rows(const Shading *shading, const Gradient *sum, const Mask *region,
                           bool alone, int from, int to, int first, int end);

// Shades a region in the rows from `first` up to `end`, which are the gradient's two ends. If it is
// `alone` there, the pixels outside it are of no account. Where even steps will not do, each half
// has a ramp of its own.
WIDE_INLINE void ramp_rows(const Shading *shading, const Gradient *sum, const Mask *region,
                           bool alone, int first, int end) {
    int last = end - 1, middle = (first + end) / 2;
    Ramp ramps[PARTS];
    WideU uneven = {0};
    FOR_EACH_PART (p) {
        WideF s[] = {place_of(shading, p, first),
                     (place_of(shading, p, middle) + place_of(shading, p, (first + last) / 2)) *
                         0.5f,
                     place_of(shading, p, last)};
        LightSum start, step;
        uneven |=
            wide_keep(find_steps(shading, sum, p, s, last - first, &start, &step), region->part[p]);
        ramps[p] = ramp_of(start, step);
    }
    if (end - first > 2 && wide_overlap(uneven, wide_u(row_bits(first, end)))) {
        ramp_some_rows(shading, sum, region, alone, first, last, first, middle);
        ramp_some_rows(shading, sum, region, alone, first, last, middle, end);
    } else if (alone) {
        ramp_alone(shading->strip, shading->block, ramps, first, end);
    } else {
        apply_ramps(shading->block->colors, ramps, first, end, region);
    }
}

// The same for a gradient that runs from row `from` to row `to`, beyond these.
static void ramp_some_rows(const Shading *shading, const Gradient *sum, const Mask *region,
                           bool alone, int from, int to, int first, int end) {
    Gradient part;
    FOR_EACH_PART (p) {
        WideF from_s = place_of(shading, p, from), to_s = place_of(shading, p, to);
        part.first[p] = between(sum->first[p], sum->last[p],
                                share_of(place_of(shading, p, first), from_s, to_s));
        part.last[p] = between(sum->first[p], sum->last[p],
                               share_of(place_of(shading, p, end - 1), from_s, to_s));
    }
    ramp_rows(shading, &part, region, alone, first, end);
}

// Shades a region that the lights from `edge` on may part further. Each column keeps its dark side
// of an edge, if it has one, and hands its lit side on.
static void shade_region(const Shading *shading, Gradient *sum, Mask region, int edge) {
    bool alone = edge == 0;
    for (; edge < shading->edge_count; edge++) {
        const PieceLight *light = shading->edges[edge];
        WideMask has_dark[PARTS];
        Mask lit;
        FOR_EACH_PART (p) {
            has_dark[p] = wide_not(wide_equal(region.part[p] & ~light->reached.part[p], wide_u(0)));
            lit.part[p] = wide_keep(has_dark[p], region.part[p] & light->reached.part[p]);
        }
        if (mask_any(&lit)) {
            Gradient brighter = *sum;
            FOR_EACH_PART (p)
                add_to_gradient(shading, light, p, (WideMask){0}, &brighter);
            shade_region(shading, &brighter, lit, edge + 1);
            mask_remove(&region, &lit);
            alone = false;
        }
        FOR_EACH_PART (p)
            add_to_gradient(shading, light, p, has_dark[p], sum);
    }
    uint32_t rows = mask_rows(&region);
    ramp_some_rows(shading, sum, &region, alone, shading->first, shading->end - 1,
                   __builtin_ctz(rows), BAND - __builtin_clz(rows));
}

// ---- A sum for each pixel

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

// ---- Choosing between them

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

// `bend` is the sum of the lights'.
static void shade_rows(Shading *shading, float bend, int first, int end) {
    const Block *block = shading->block;
    float run = longest_run(shading, first, end - 1), count = (float)(end - first);
    float excess = bend * run * run * (1 / MOST_BEND); // the square of how many ramps it needs
    bool coarse = excess > 1;
    if (coarse && end - first >= 2 * LEAST_RAMP &&
        excess * LEAST_RAMP * LEAST_RAMP < count * count) {
        int ramps = (int)sqrtf(excess) + 1, split = first + (end - first) * (ramps / 2) / ramps;
        shade_rows(shading, bend, first, split);
        shade_rows(shading, bend, split, end);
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
    else if (shading->edge_count)
        shade_region(shading, &sum, region, 0);
    else
        ramp_rows(shading, &sum, &region, true, first, end);
}

// With no lights, only fog can change from row to row.
static void shade_evenly(const Shading *shading) {
    Block *block = shading->block;
    DioVec3 color = {shading->ambient.x * shading->tint.x, shading->ambient.y * shading->tint.y,
                     shading->ambient.z * shading->tint.z};
    int first = block->first, end = block->end;
    if (block->level && shading->fog > 0) {
        VECTOR_ALIGNED uint32_t red_blue[BAND], alpha_green[BAND];
        for (int i = 0; i < BAND; i += LANES) {
            LightSum factors = scaled(color, clearness(shading, (WideF)wide_load(&block->s[i])));
            wide_store(&red_blue[i], red_blue_of(factors));
            wide_store(&alpha_green[i], alpha_green_of(factors));
        }
        for (int i = first; i < end; i++)
            FOR_EACH_PART (p)
                block->colors[i].part[p] = wide_modulate(
                    block->colors[i].part[p], wide_u(red_blue[i]), wide_u(alpha_green[i]));
    } else if (block->sloped && shading->fog > 0) {
        for (int i = first; i < end; i++)
            FOR_EACH_PART (p) {
                LightSum factors = scaled(color, clearness(shading, shading->depths[i].part[p]));
                block->colors[i].part[p] = wide_modulate(
                    block->colors[i].part[p], red_blue_of(factors), alpha_green_of(factors));
            }
    } else if (shading->fog > 0 || color.x < 1 || color.y < 1 || color.z < 1) {
        Ramp ramps[PARTS];
        FOR_EACH_PART (p) {
            LightSum factors = scaled(color, clearness_at(shading, p, wide_f(0)));
            ramps[p] = (Ramp){.red_blue = (WideHalves)red_blue_of(factors),
                              .alpha_green = (WideHalves)alpha_green_of(factors)};
        }
        ramp_alone(shading->strip, block, ramps, first, end);
    }
}

// ---- Which pixels each light reaches

static bool meets(const Stretch *stretch, float low, float high) {
    return (stretch->some_from <= high) & (low <= stretch->some_to);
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
static bool find_reached(const Strip *strip, const Block *block, float low, float high,
                         PieceLight *light) {
    light->everywhere = holds(&light->lit, low, high);
    if (light->everywhere && light->first_shadow == light->end_shadow && !light->spot)
        return true;
    Mask reached =
        light->everywhere ? block->pixels : pixels_within(strip, block, &light->lit, block->pixels);
    // Plain shadows go first, as they may save a look through holes.
    for (int holed = 0; holed < 2; holed++)
        for (int i = light->first_shadow; i < light->end_shadow; i++) {
            const PieceShadow *shadow = &strip->lists->shadows.items[i];
            if (shadow->holed != holed || !meets(&shadow->dark, low, high))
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

// ---- Spans of several bands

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

// The row before which the same lights as reach a block go on reaching all of its piece, and do not
// bend too far from a straight line.
static int steady_end(const Shading *shading, IndexRange lights, float bend, float low,
                      float high) {
    const Strip *strip = shading->strip;
    const Block *block = shading->block;
    float run = sqrtf(MOST_BEND / bend), start = block->s[block->first];
    // Perspective soon bends a floor's light too.
    if (block->level)
        run = min_f(run, MOST_RECEDING * view_w(&strip->view, start) / strip->view.k);
    float steady[2] = {start - run, start + run};
    for (int i = lights.first; i < lights.end; i++) {
        const PieceLight *light = &strip->lists->lights.items[i];
        if (!keep_steady(&light->lit, low, high, steady))
            return 0;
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

// Tries to make one ramp serve this block and the next few. The block has only smooth lights.
static bool start_span(const Shading *shading, float bend, float low, float high,
                       Lighting *lighting) {
    const Block *block = shading->block;
    const Rows *rows = &block->piece->rows;
    int top = shading->strip->band->top, first = top + block->first;
    float two_bands = 2 * (high - low);
    if (bend * two_bands * two_bands > MOST_BEND || block->end < BAND || block->sloped)
        return false;
    int last_end = (int)lanes_most(&rows->end);
    int end = min_i(steady_end(shading, lighting->lights, bend, low, high), top + LONGEST_SPAN);
    end = end >= last_end ? last_end : end & -BAND;
    if (end <= top + BAND)
        return false;
    const float places[] = {(float)first, (float)(first + end - 1) / 2, (float)end - 1, 0};
    WideF along = track_s(&shading->strip->view, block->level, block->dz, wide_repeat_four(places));
    const WideF s[] = {wide_f(along[0]), wide_f(along[1]), wide_f(along[2])};
    WideMask uneven = {0};
    FOR_EACH_PART (p) {
        Gradient sum;
        sum_lights(shading, shading->smooth, p, s[0], s[2], &sum);
        uneven |= find_steps(shading, &sum, p, s, end - 1 - first, &lighting->start[p],
                             &lighting->step[p]) &
                  wide_less(rows->first.part[p], rows->end.part[p]);
    }
    if (wide_any(uneven))
        return false;
    lighting->span_first = first;
    lighting->span_end = end;
    return true;
}

WIDE_INLINE void follow_span(const Strip *strip, const Lighting *lighting, Block *block) {
    float rows = (float)(strip->band->top + block->first - lighting->span_first);
    Ramp ramps[PARTS];
    FOR_EACH_PART (p) {
        LightSum start = lighting->start[p], step = lighting->step[p];
        ramps[p] = ramp_of((LightSum){start.red + rows * step.red, start.green + rows * step.green,
                                      start.blue + rows * step.blue},
                           step);
    }
    ramp_alone(strip, block, ramps, block->first, block->end);
}

// Shades a block that is in no span, unless it starts one.
static void shade_afresh(Shading *shading, Lighting *lighting) {
    const Strip *strip = shading->strip;
    Block *block = shading->block;
    shading->ambient = block->piece->drawable.lit ? strip->plan->ambient : (DioVec3){1, 1, 1};
    shading->tint = block->tint;
    shading->smooth = shading->uneven = NULL;

    float low = min_f(block->s[block->first], block->s[block->end - 1]),
          high = max_f(block->s[block->first], block->s[block->end - 1]);
    if (block->sloped) {
        const Lanes *top = &shading->depths[block->first], *foot = &shading->depths[block->end - 1];
        low = min_f(lanes_least(top), lanes_least(foot));
        high = max_f(lanes_most(top), lanes_most(foot));
    }
    DioVec3 bends = {0};
    for (int i = lighting->lights.end; i-- > lighting->lights.first;) {
        PieceLight *light = &strip->lists->lights.items[i];
        if (meets(&light->lit, low, high) && find_reached(strip, block, low, high, light)) {
            const PieceLight **list =
                light->everywhere && !light->spot ? &shading->smooth : &shading->uneven;
            light->next = *list;
            *list = light;
            bends = vec3_add(bends, light->bend);
        }
    }
    float bend = max_f(max_f(bends.x, bends.y), bends.z);
    if (!shading->smooth && !shading->uneven)
        shade_evenly(shading);
    else if (shading->uneven || !start_span(shading, bend, low, high, lighting))
        shade_rows(shading, bend, block->first, block->end);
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
        follow_span(strip, lighting, block);
    if (plan->fog > 0)
        add_haze(&shading, plan->world->settings.fog_color & 0xffffff);
}
