// Lighting a block. Lights that change smoothly over it are summed at its two ends, and the sum is
// interpolated. Only a light with a shadow's edge in the block is worked out for each pixel.
#include "render/kernel/glow.h"

typedef struct LightSum {
    VECTOR_ALIGNED WideF red, green, blue;
} LightSum;

WIDE_INLINE void add_light(LightSum *sum, WideF strength, DioVec3 color) {
    sum->red += strength * color.x;
    sum->green += strength * color.y;
    sum->blue += strength * color.z;
}

// distance^2 / radius^2
WIDE_INLINE WideF remoteness(const PieceLight *glow, int p, float s) {
    WideF along = s - glow->middle.part[p];
    return glow->least.part[p] + glow->curve.part[p] * along * along;
}

WIDE_INLINE WideF falloff(WideF remote) {
    WideF near = wide_max(1 - remote, wide_f(0));
    return near * near;
}

static void narrow_to_cone(const PieceLight *glow, const Block *block, WideF *strengths) {
    int p = block->part;
    for (int i = 0; i < block->count; i++) {
        WideF cosine = (glow->aim_start.part[p] + block->s[i] * glow->aim_step.part[p]) /
                       wide_sqrt(remoteness(glow, p, block->s[i]));
        WideF t = wide_clamp((cosine - glow->lamp->cone_cosine) * glow->lamp->cone_sharpness, 0, 1);
        strengths[i] *= t * t * (3 - 2 * t);
    }
}

static bool meets(const Stretch *stretch, float low, float high) {
    return stretch->some_from <= high && low <= stretch->some_to;
}

static bool holds(const Stretch *stretch, float low, float high) {
    return stretch->all_from <= low && high <= stretch->all_to;
}

static void darken(const PieceShadow *restrict shade, const Block *restrict block,
                   WideF *restrict strengths) {
    for (int i = 0; i < block->count; i++)
        strengths[i] =
            wide_select(outside(&shade->dark, block->part, block->s[i]), strengths[i], wide_f(0));
}

WIDE_INLINE WideF strength_at(const PieceLight *glow, int p, float s) {
    return wide_select(outside(&glow->lit, p, s), wide_f(0), falloff(remoteness(glow, p, s)));
}

// Adds one light to each row of `sums`, exactly.
static void add_sharp(const PieceLight *restrict glow, const PieceShadow *shades,
                      const Block *restrict block, LightSum *restrict sums) {
    int p = block->part, count = block->count;
    DioVec3 color = glow->lamp->color;
    if (glow->fall != LIGHT_IS_PATCHY) {
        for (int i = 0; i < count; i++)
            add_light(&sums[i], strength_at(glow, p, block->s[i]), color);
        return;
    }
    VECTOR_ALIGNED WideF strengths[BLOCK_ROWS];
    for (int i = 0; i < count; i++)
        strengths[i] = strength_at(glow, p, block->s[i]);
    if (glow->lamp->spot)
        narrow_to_cone(glow, block, strengths);
    for (int i = glow->first_shade; i < glow->end_shade; i++)
        if (shades[i].cover == COVER_PLAIN)
            darken(&shades[i], block, strengths);
        else if (shades[i].cover == COVER_HOLED)
            dio_stencil_darken(&shades[i], block, strengths);
    for (int i = 0; i < count; i++)
        add_light(&sums[i], strengths[i], color);
}

// Turns a sum into factors for wide_modulate. One past 1 is scaled down whole, which keeps its hue.
WIDE_INLINE LightSum limit(LightSum light) {
    WideF scale = (float)WIDE_FULL /
                  wide_max(wide_max(light.red, light.green), wide_max(light.blue, wide_f(1)));
    return (LightSum){light.red * scale, light.green * scale, light.blue * scale};
}

WIDE_INLINE LightSum between(LightSum first, LightSum last, float t) {
    return (LightSum){first.red + (last.red - first.red) * t,
                      first.green + (last.green - first.green) * t,
                      first.blue + (last.blue - first.blue) * t};
}

WIDE_INLINE WideHalves halves(WideF high, WideF low) {
    return (WideHalves)((WideU)wide_truncate(high) << 16 | ((WideU)wide_truncate(low) & 0xffff));
}

// Limits the light row by row. Lanes outside `wanted` follow the ramp.
WIDE_INLINE void light_exactly(Block *restrict block, LightSum first, LightSum last,
                               float inverse_run, const LightSum *restrict sharp, WideMask wanted) {
    for (int i = 0; i < block->count; i++) {
        LightSum light = between(first, last, (block->s[i] - block->s[0]) * inverse_run);
        if (sharp)
            light = (LightSum){light.red + sharp[i].red, light.green + sharp[i].green,
                               light.blue + sharp[i].blue};
        light = limit(light);
        WideU red_blue = (WideU)(wide_truncate(light.red) << 16 | wide_truncate(light.blue));
        WideU alpha_green = (WideU)wide_truncate(light.green) | WIDE_FULL << 16;
        if (!sharp) {
            Light even = ramp_next(&block->ramp);
            red_blue = wide_select_u(wanted, red_blue, even.red_blue);
            alpha_green = wide_select_u(wanted, alpha_green, even.alpha_green);
        }
        block->light[i] = (Light){red_blue, alpha_green};
    }
}

// Steps the limited light evenly from row to row, in whole numbers. Returns the lanes in which
// that strays by over half a level in the middle: the limit sets in there, or perspective is
// strong.
WIDE_INLINE WideMask light_evenly(Block *restrict block, LightSum first, LightSum last,
                                  float inverse_run) {
    int count = block->count, middle_row = count / 2;
    float per_row = 1 / (float)max_i(count - 1, 1);
    LightSum middle =
        limit(between(first, last, (block->s[middle_row] - block->s[0]) * inverse_run));
    first = limit(first);
    last = limit(last);

    block->ramp =
        (Ramp){halves(first.red, first.blue), halves(wide_f(WIDE_FULL), first.green),
               halves((last.red - first.red) * per_row, (last.blue - first.blue) * per_row),
               halves(wide_f(0), (last.green - first.green) * per_row)};
    LightSum even = between(first, last, (float)middle_row * per_row);
    return wide_less(
        wide_f(WIDE_FULL / 512.0f),
        wide_max(wide_max(wide_abs(even.red - middle.red), wide_abs(even.green - middle.green)),
                 wide_abs(even.blue - middle.blue)));
}

static Incidence fall_of(const PieceLight *glow, PieceShadow *shades, float low, float high) {
    if (!meets(&glow->lit, low, high))
        return LIGHT_IS_NONE;
    bool patchy = glow->lamp->spot;
    for (int i = glow->first_shade; i < glow->end_shade; i++) {
        PieceShadow *shade = &shades[i];
        shade->cover = !meets(&shade->dark, low, high) ? COVER_NONE
                       : shade->stencil                ? dio_stencil_cover(shade, low, high)
                                                       : COVER_PLAIN;
        if (shade->cover == COVER_PLAIN && holds(&shade->dark, low, high))
            return LIGHT_IS_NONE;
        patchy |= shade->cover != COVER_NONE;
    }
    return patchy                         ? LIGHT_IS_PATCHY
           : holds(&glow->lit, low, high) ? LIGHT_IS_SMOOTH
                                          : LIGHT_IS_ENDING;
}

void dio_sort_glows(const Strip *strip, const Block *block) {
    const Scratch *scratch = strip->scratch;
    float low = min_f(block->s[0], block->s[block->count - 1]),
          high = max_f(block->s[0], block->s[block->count - 1]);
    for (PieceLight *glow = scratch->glows.items;
         glow < scratch->glows.items + scratch->glows.count; glow++)
        glow->fall = fall_of(glow, scratch->shades.items, low, high);
}

void dio_light_block(const Strip *strip, Block *block) {
    const Scratch *scratch = strip->scratch;
    const PieceShadow *shades = scratch->shades.items;
    float s_first = block->s[0], s_last = block->s[block->count - 1];
    DioVec3 ambient = strip->plan->ambient;
    LightSum first = {wide_f(ambient.x), wide_f(ambient.y), wide_f(ambient.z)}, last = first;
    LightSum sharp[BLOCK_ROWS];
    bool any_sharp = false;

    for (const PieceLight *glow = scratch->glows.items;
         glow < scratch->glows.items + scratch->glows.count; glow++) {
        if (glow->fall == LIGHT_IS_NONE)
            continue;
        if (glow->fall == LIGHT_IS_SMOOTH && !block->coarse) {
            DioVec3 color = glow->lamp->color;
            add_light(&first, falloff(remoteness(glow, block->part, s_first)), color);
            add_light(&last, falloff(remoteness(glow, block->part, s_last)), color);
            continue;
        }
        if (!any_sharp)
            memset(sharp, 0, (size_t)block->count * sizeof *sharp);
        any_sharp = true;
        add_sharp(glow, shades, block, sharp);
    }
    float inverse_run = s_last == s_first ? 0 : 1 / (s_last - s_first);
    block->evenly_lit = false;
    if (any_sharp) {
        light_exactly(block, first, last, inverse_run, sharp, (WideMask){0});
        return;
    }
    WideMask uneven = light_evenly(block, first, last, inverse_run);
    block->evenly_lit = !wide_any(uneven);
    if (!block->evenly_lit)
        light_exactly(block, first, last, inverse_run, NULL, uneven);
}
