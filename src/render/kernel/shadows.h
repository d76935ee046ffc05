// A shadow is a volume: all that lies behind a face, as seen from a light.
#pragma once

#include "render/kernel/kernel.h"

// The points center ± edges[0] ± edges[1] ± edges[2], relative to a light.
typedef struct Extent {
    DioVec3 center, edges[3];
} Extent;

// Of the box round a flat extent.
static inline DioVec3 extent_half_size(const Extent *extent) {
    DioVec3 half = {0};
    for (int i = 0; i < 2; i++)
        half = vec3_add(half, vec3_max(extent->edges[i], vec3_scale(extent->edges[i], -1)));
    return half;
}

// A bit for each volume of a batch.
typedef struct Overlap {
    unsigned touching;   // it may shadow some of the extent
    unsigned containing; // it shadows all of it
} Overlap;

WIDE_INLINE WideF volume_row(const VolumeBatch *batch, int row, int p, DioVec3 point) {
    const float(*axes)[STRIP] = batch->rows[row];
    ptrdiff_t lane = (ptrdiff_t)p * LANES;
    return (WideF)wide_load(axes[0] + lane) * point.x + (WideF)wide_load(axes[1] + lane) * point.y +
           (WideF)wide_load(axes[2] + lane) * point.z;
}

// A point is in a volume where all five are at least 0. `face_reach` is 1 for a point, which must
// be beyond the face, and 0 for the change along a direction.
enum { VOLUME_SIDES = 5 };
WIDE_INLINE void volume_sides(WideF reach, WideF across, WideF down, float face_reach,
                              WideF sides[VOLUME_SIDES]) {
    sides[0] = reach - face_reach;
    sides[1] = across;
    sides[2] = reach - across;
    sides[3] = down;
    sides[4] = reach - down;
}

// With `face_reach` a little under 1, what lies in the face's own plane counts as behind it.
WIDE_INLINE Overlap overlap_batch(const VolumeBatch *batch, const Extent *extent, int edge_count,
                                  float face_reach) {
    Overlap overlap = {0};
    FOR_EACH_PART (p) {
        WideF middle[VOLUME_SIDES], spread[VOLUME_SIDES] = {0};
        volume_sides(volume_row(batch, REACH, p, extent->center),
                     volume_row(batch, ACROSS, p, extent->center),
                     volume_row(batch, DOWN, p, extent->center), face_reach, middle);
        for (int e = 0; e < edge_count; e++) {
            WideF change[VOLUME_SIDES];
            volume_sides(volume_row(batch, REACH, p, extent->edges[e]),
                         volume_row(batch, ACROSS, p, extent->edges[e]),
                         volume_row(batch, DOWN, p, extent->edges[e]), 0, change);
            for (int side = 0; side < VOLUME_SIDES; side++)
                spread[side] += wide_abs(change[side]);
        }
        WideF best = middle[0] + spread[0], worst = middle[0] - spread[0];
        for (int side = 1; side < VOLUME_SIDES; side++) {
            best = wide_min(best, middle[side] + spread[side]);
            worst = wide_min(worst, middle[side] - spread[side]);
        }
        overlap.touching |= wide_bits(wide_less(wide_f(0), best)) << p * LANES;
        overlap.containing |= wide_bits(wide_less(wide_f(0), worst)) << p * LANES;
    }
    overlap.containing &= ~batch->holed;
    return overlap;
}

// Makes `shadows` ready, or waits for the thread that is doing so. False when out of memory.
bool dio_build_shadows(const DioWorld *world, Shadows *shadows);
