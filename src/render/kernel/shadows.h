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

WIDE_INLINE WideF volume_row(const VolumeBatch *batch, int row, int p, DioVec3 point) {
    const float(*axes)[STRIP] = batch->rows[row];
    ptrdiff_t lane = (ptrdiff_t)p * LANES;
    return (WideF)wide_load(axes[0] + lane) * point.x + (WideF)wide_load(axes[1] + lane) * point.y +
           (WideF)wide_load(axes[2] + lane) * point.z;
}

// A point is in a volume where all five are at least 0. `face_reach` is 1 for a point, which must
// be beyond the face, and 0 for the change along a direction.
enum { FACE_SIDE, LEFT_SIDE, RIGHT_SIDE, TOP_SIDE, BOTTOM_SIDE, VOLUME_SIDES };
WIDE_INLINE void volume_sides(WideF reach, WideF across, WideF down, float face_reach,
                              WideF sides[VOLUME_SIDES]) {
    sides[FACE_SIDE] = reach - face_reach;
    sides[LEFT_SIDE] = across;
    sides[RIGHT_SIDE] = reach - across;
    sides[TOP_SIDE] = down;
    sides[BOTTOM_SIDE] = reach - down;
}

WIDE_INLINE void sides_at(const VolumeBatch *batch, int p, DioVec3 point, float face_reach,
                          WideF sides[VOLUME_SIDES]) {
    volume_sides(volume_row(batch, REACH, p, point), volume_row(batch, ACROSS, p, point),
                 volume_row(batch, DOWN, p, point), face_reach, sides);
}

// Whether the shadows are there to be read.
static inline bool shadows_ready(Shadows *shadows) {
    return atomic_load_explicit(&shadows->state, memory_order_acquire) == SHADOWS_READY;
}

// Makes `shadows` ready, or waits for the thread that is doing so. False when out of memory.
bool dio_build_shadows(const DioWorld *world, Shadows *shadows);
