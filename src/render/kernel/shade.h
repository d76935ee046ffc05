// Shading a block. Tint, light and fog come to one multiply and one add for each pixel.
//
// Shadows' edges part the block into regions, as masks. Within a region the light is smooth, so it
// is summed at the block's two ends, or several bands apart, and stepped from row to row in whole
// numbers. Only where that will not do is it summed for each pixel.
#pragma once

#include "render/kernel/lights.h"

#define dio_sort_lights WIDE_NAME(dio_sort_lights)
#define dio_steady_end WIDE_NAME(dio_steady_end)
#define dio_ramp_regions WIDE_NAME(dio_ramp_regions)
#define dio_shade_evenly WIDE_NAME(dio_shade_evenly)
#define dio_start_span WIDE_NAME(dio_start_span)
#define dio_follow_span WIDE_NAME(dio_follow_span)

enum { MOST_EDGES = 3 }; // lights whose shadows may part a block into regions

// A straight line h long strays from a light's falloff by at most bend x h^2, and usually by a
// third as much. This is the most that is allowed, where 1 is full light.
#define MOST_BEND (1 / 128.0f)

typedef struct Shading {
    const Strip *strip;
    Block *block;
    const Lanes *depths; // of a slope, by row; otherwise NULL
    DioVec3 ambient, tint;
    float fog; // for each unit of depth
    const PieceLight *smooth,
        *uneven;     // lists of the lights: all over the block, and not or in a cone
    float bend;      // the sum of theirs, in the channel where that is greatest
    float low, high; // the block's least and greatest s

    // The rows in hand.
    int first, end;
    const PieceLight *edges[MOST_EDGES];
    int edge_count;
} Shading;

// Where a row is on the track.
WIDE_INLINE WideF place_of(const Shading *shading, int p, int row) {
    return shading->depths ? shading->depths[row].part[p] : wide_f(shading->block->s[row]);
}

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

WIDE_INLINE LightSum between(LightSum a, LightSum b, WideF t) {
    return (LightSum){a.red + (b.red - a.red) * t, a.green + (b.green - a.green) * t,
                      a.blue + (b.blue - a.blue) * t};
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

// ---- reach.c

// Finds the pixels that each of a piece's lights reaches, and sets the lists and `bend`.
void dio_sort_lights(Shading *shading, IndexRange lights);

// The row before which the same lights as reach a block go on reaching all of its piece, and do not
// bend too far from a straight line.
int dio_steady_end(const Shading *shading, IndexRange lights);

// ---- ramps.c

// Shades some pixels of the rows in hand, by the smooth lights and the `edges`.
void dio_ramp_regions(const Shading *shading, const Mask *pixels);

// With no lights, only fog can change from row to row.
void dio_shade_evenly(const Shading *shading);

// Tries to make one ramp serve this block and the next few. The block has only smooth lights.
bool dio_start_span(const Shading *shading, Lighting *lighting);
void dio_follow_span(const Strip *strip, const Lighting *lighting, Block *block);
