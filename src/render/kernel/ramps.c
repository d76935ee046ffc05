// Light that is stepped evenly from row to row, in whole numbers.
#include "render/kernel/shade.h"
#include "render/kernel/store.h"

enum { LONGEST_SPAN = 8 * BAND };

// How far whole-number steps may be from the light in the middle of a ramp.
#define MOST_STRAY (0.6f * WIDE_FULL / 255)

// The light in a region, at two places on its track. It is linear in s between them.
typedef struct Gradient {
    LightSum first[PARTS], last[PARTS];
} Gradient;

// Starts one part of a gradient, from the ambient light and the smooth ones.
WIDE_INLINE void sum_lights(const Shading *shading, int p, WideF first_s, WideF last_s,
                            Gradient *sum) {
    LightSum at_first = scaled(shading->ambient, wide_f(1)), at_last = at_first;
    for (const PieceLight *light = shading->smooth; light; light = light->next) {
        add_light(&at_first, falloff(light, p, first_s), light->color);
        add_light(&at_last, falloff(light, p, last_s), light->color);
    }
    sum->first[p] = at_first;
    sum->last[p] = at_last;
}

// Factors for wide_modulate that change by the same step from each row to the next.
typedef struct Ramp {
    VECTOR_ALIGNED WideHalves red_blue, alpha_green, red_blue_step, green_step;
} Ramp;

// How far `s` is from one place to another.
WIDE_INLINE WideF share_of(WideF s, WideF from, WideF to) {
    return wide_max((s - from) / (to - from), wide_f(0)); // which also makes 0 of 0 / 0
}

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
    if (streams(strip->streaming, BUFFER_COLOR))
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

// ---- Regions

// Adds a light to one part of a gradient, but not in the columns of `except`.
WIDE_INLINE void add_to_gradient(const Shading *shading, const PieceLight *light, int p,
                                 WideMask except, Gradient *sum) {
    WideU first = (WideU)falloff(light, p, place_of(shading, p, shading->first)),
          last = (WideU)falloff(light, p, place_of(shading, p, shading->end - 1));
    add_light(&sum->first[p], (WideF)wide_keep(wide_not(except), first), light->color);
    add_light(&sum->last[p], (WideF)wide_keep(wide_not(except), last), light->color);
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

void dio_ramp_regions(const Shading *shading, const Mask *pixels) {
    Gradient sum;
    FOR_EACH_PART (p)
        sum_lights(shading, p, place_of(shading, p, shading->first),
                   place_of(shading, p, shading->end - 1), &sum);
    if (shading->edge_count)
        shade_region(shading, &sum, *pixels, 0);
    else
        ramp_rows(shading, &sum, pixels, true, shading->first, shading->end);
}

void dio_shade_evenly(const Shading *shading) {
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

// ---- Spans of several bands

bool dio_start_span(const Shading *shading, Lighting *lighting) {
    const Block *block = shading->block;
    const Rows *rows = lighting->rows;
    int top = shading->strip->band->top, first = top + block->first;
    float two_bands = 2 * (shading->high - shading->low);
    if (shading->bend * two_bands * two_bands > MOST_BEND || block->end < BAND || block->sloped)
        return false;
    int last_end = (int)lanes_most(&rows->end);
    int end = min_i(dio_steady_end(shading, lighting->lights), top + LONGEST_SPAN);
    end = end >= last_end ? last_end : end & -BAND;
    if (end <= top + BAND)
        return false;
    const float places[] = {(float)first, (float)(first + end - 1) / 2, (float)end - 1, 0};
    WideF along = track_s(&shading->strip->view, block->level, block->dz, wide_repeat_four(places));
    const WideF s[] = {wide_f(along[0]), wide_f(along[1]), wide_f(along[2])};
    lighting->span_end = 0; // any that there was is about to be written over
    WideMask uneven = {0};
    FOR_EACH_PART (p) {
        Gradient sum;
        sum_lights(shading, p, s[0], s[2], &sum);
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

void dio_follow_span(const Strip *strip, const Lighting *lighting, Block *block) {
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
