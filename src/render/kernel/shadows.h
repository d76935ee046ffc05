// A shadow is a volume: all that lies behind a face, as seen from a light.
#pragma once

#include "render/kernel/kernel.h"

// The points center ± edges[0] ± edges[1] ± edges[2], relative to a light.
typedef struct Extent {
    DioVec3 center, edges[3];
} Extent;

// ---- Arcs

// Bearings go round in the same order as angles, though not at an even pace.
enum { WHOLE_TURN = 1 << 16, HALF_TURN = WHOLE_TURN / 2 };

WIDE_INLINE WideI bearing_of(WideF x, WideF y) {
    WideI rise = wide_truncate_small(y * (WHOLE_TURN / 4.0f) /
                                     wide_max(wide_abs(x) + wide_abs(y), wide_f(1e-30f)));
    return (WideI)wide_select_u(wide_less(x, wide_f(0)), (WideU)(HALF_TURN - rise), (WideU)rise);
}

// The bearings and distances from a light, as seen from above, that something takes up.
typedef struct Arcs {
    WideI start, length;
    WideF farthest; // squared
} Arcs;

// Of the parallelograms (x, y) ± a ± b.
WIDE_INLINE Arcs arcs_of(WideF x, WideF y, DioVec2 a, DioVec2 b) {
    const int spare = 4; // for rounding
    WideI first = {0};
    WideU least = {0}, most = {0};
    WideF farthest = {0};
    for (int i = 0; i < 4; i++) {
        DioVec2 corner = vec2_add(vec2_scale(a, i & 1 ? 1 : -1), vec2_scale(b, i & 2 ? 1 : -1));
        WideF east = x + corner.x, south = y + corner.y;
        WideI bearing = bearing_of(east, south);
        first = i ? first : bearing;
        // The low half of a difference is the shorter way round.
        least = wide_min_pairs(least, (WideU)(bearing - first));
        most = wide_max_pairs(most, (WideU)(bearing - first));
        farthest = wide_max(farthest, east * east + south * south);
    }
    WideI length = (WideI)((most - least) & (WHOLE_TURN - 1)) + 2 * spare;
    // Corners that reach halfway round may have the light among them.
    return (Arcs){first + (WideI)least - spare,
                  length |
                      (WideI)wide_keep(wide_less_i(wide_i(HALF_TURN), length), wide_u(WHOLE_TURN)),
                  farthest};
}

typedef struct Arc {
    int32_t start, length;
    float farthest;
} Arc;

// A bit for each volume of a batch that may reach into an arc.
WIDE_INLINE uint32_t volumes_in(const Shadows *shadows, int batch, Arc arc) {
    const ArcBatch *arcs = &shadows->arcs.items[batch];
    int count = min_i(shadows->volumes.count - batch * ARCS, ARCS);
    uint32_t found = 0;
    for (int i = 0; i < count; i += LANES) {
        WideI past =
            (arc.start + arc.length - (WideI)wide_load(arcs->start + i)) & (WHOLE_TURN - 1);
        found |= wide_bits(wide_less_i(past, (WideI)wide_load(arcs->length + i) + arc.length) &
                           wide_less((WideF)wide_load(arcs->nearest + i), wide_f(arc.farthest)))
                 << i;
    }
    return found & UINT32_MAX >> (ARCS - count);
}

// ---- Sides

enum { ALL_SIDES = (1 << VOLUME_SIDES) - 1 };

static inline DioVec3 side_normal(const Volume *volume, int side) {
    return (DioVec3){volume->normals[0][side], volume->normals[1][side], volume->normals[2][side]};
}

// A bit for each of a volume's sides that has some of an extent within it, and all of it.
typedef struct Within {
    unsigned some, all;
} Within;

WIDE_INLINE WideF load_planes(const float *values) {
    return (WideF)wide_load_first((const uint32_t *)values, min_i(LANES, PLANE_LANES));
}

// The volume starts at `face_reach` of the way to its face.
WIDE_INLINE Within sides_round(const Volume *volume, const Extent *extent, int edge_count,
                               float face_reach) {
    unsigned some = 0, all = 0;
    for (int i = 0; i < PLANE_LANES; i += LANES) {
        WideF x = load_planes(volume->normals[0] + i), y = load_planes(volume->normals[1] + i),
              z = load_planes(volume->normals[2] + i);
        DioVec3 center = extent->center;
        WideF middle = x * center.x + y * center.y + z * center.z -
                       load_planes(volume->least + i) * face_reach;
        WideF spread = {0};
        for (int e = 0; e < edge_count; e++) {
            DioVec3 edge = extent->edges[e];
            WideF change = wide_abs(x * edge.x + y * edge.y + z * edge.z);
            spread = e ? spread + change : change;
        }
        some |= wide_bits(wide_less(-spread, middle)) << i;
        all |= wide_bits(wide_less(spread, middle)) << i;
    }
    all |= (all >> UNDER_TOP & all >> OVER_FOOT & 1) * (1 << TOP_SIDE | 1 << BOTTOM_SIDE);
    return (Within){some & ALL_SIDES, all & ALL_SIDES};
}

static inline bool hides_all(const Volume *volume, Within within) {
    return within.all == ALL_SIDES && !volume->stencil.image;
}

// Whether the shadows are there to be read.
static inline bool shadows_ready(Shadows *shadows) {
    return atomic_load_explicit(&shadows->state, memory_order_acquire) == SHADOWS_READY;
}

// Makes `shadows` ready, or waits for the thread that is doing so. False when out of memory.
bool dio_build_shadows(const DioWorld *world, Shadows *shadows);
