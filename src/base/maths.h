// Small inline maths for the library's own use.
#pragma once

#include <diorama/maths.h>

#include <math.h>

// If either is NaN these give `b`, as the vector instructions do.
static inline float min_f(float a, float b) {
    return a < b ? a : b;
}
static inline float max_f(float a, float b) {
    return a > b ? a : b;
}
static inline float clamp_f(float x, float low, float high) {
    return min_f(max_f(x, low), high);
}
// From -limit to limit, and 0 in place of NaN.
static inline float clamp_magnitude(float x, float limit) {
    return fabsf(x) <= limit ? x : isnan(x) ? 0 : copysignf(limit, x);
}
static inline float lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

static inline int min_i(int a, int b) {
    return a < b ? a : b;
}
static inline int max_i(int a, int b) {
    return a > b ? a : b;
}
static inline int clamp_i(int x, int low, int high) {
    return min_i(max_i(x, low), high);
}

static inline int64_t min_i64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

// Stops at the ends of an int's range.
static inline int add_clamped(int a, int64_t b) {
    return a + b < INT32_MIN ? INT32_MIN : (int)min_i64(a + b, INT32_MAX);
}

// Folds a word into a running hash. It is quicker than dio_hash, and its values are never stored.
static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 32;
}

// Rounds down, and is safe for any float.
static inline int floor_i(float x) {
    x = clamp_f(x, -1e9f, 1e9f);
#if defined(__SSE2__) && !defined(__SSE4_1__) // floorf would be a call
    int whole = (int)x;
    return whole - (x < (float)whole);
#else
    return (int)floorf(x);
#endif
}

static inline float floor_f(float x) {
#if defined(__SSE2__) && !defined(__SSE4_1__) // floorf would be a call
    return fabsf(x) < 1e9f ? (float)floor_i(x) : x;
#else
    return floorf(x);
#endif
}

// Rises from 0 to 1 as t does, starting and ending at rest.
static inline float smoothstep(float t) {
    t = clamp_f(t, 0, 1);
    return t * t * (3 - 2 * t);
}

static inline DioVec2 vec2_add(DioVec2 a, DioVec2 b) {
    return (DioVec2){a.x + b.x, a.y + b.y};
}
static inline DioVec2 vec2_sub(DioVec2 a, DioVec2 b) {
    return (DioVec2){a.x - b.x, a.y - b.y};
}
static inline DioVec2 vec2_scale(DioVec2 a, float k) {
    return (DioVec2){a.x * k, a.y * k};
}
static inline float vec2_dot(DioVec2 a, DioVec2 b) {
    return a.x * b.x + a.y * b.y;
}
static inline float vec2_cross(DioVec2 a, DioVec2 b) {
    return a.x * b.y - a.y * b.x;
}
static inline float vec2_length(DioVec2 a) {
    return sqrtf(vec2_dot(a, a));
}

// Turns `a` as far as east must turn to become the unit vector `forward`.
static inline DioVec2 vec2_turn(DioVec2 a, DioVec2 forward) {
    return (DioVec2){a.x * forward.x - a.y * forward.y, a.x * forward.y + a.y * forward.x};
}

static inline DioVec3 vec3_clamp_magnitude(DioVec3 a, float limit) {
    return (DioVec3){clamp_magnitude(a.x, limit), clamp_magnitude(a.y, limit),
                     clamp_magnitude(a.z, limit)};
}

static inline DioVec2 vec3_xy(DioVec3 a) {
    return (DioVec2){a.x, a.y};
}
static inline DioVec3 vec3_at(DioVec2 ground, float z) {
    return (DioVec3){ground.x, ground.y, z};
}
static inline DioVec3 vec3_add(DioVec3 a, DioVec3 b) {
    return (DioVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline DioVec3 vec3_sub(DioVec3 a, DioVec3 b) {
    return (DioVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline DioVec3 vec3_scale(DioVec3 a, float k) {
    return (DioVec3){a.x * k, a.y * k, a.z * k};
}
// The point `local` from `origin`, with x along the unit vector `forward` and y to its right.
static inline DioVec3 vec3_from_pose(DioVec3 origin, DioVec2 forward, DioVec3 local) {
    return vec3_add(origin, vec3_at(vec2_turn(vec3_xy(local), forward), local.z));
}
static inline float vec3_dot(DioVec3 a, DioVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline float vec3_length(DioVec3 a) {
    return sqrtf(vec3_dot(a, a));
}

static inline DioVec3 vec3_cross(DioVec3 a, DioVec3 b) {
    return (DioVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline DioVec3 vec3_lerp(DioVec3 a, DioVec3 b, float t) {
    return (DioVec3){lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t)};
}

static inline DioVec3 vec3_min(DioVec3 a, DioVec3 b) {
    return (DioVec3){min_f(a.x, b.x), min_f(a.y, b.y), min_f(a.z, b.z)};
}

static inline DioVec3 vec3_max(DioVec3 a, DioVec3 b) {
    return (DioVec3){max_f(a.x, b.x), max_f(a.y, b.y), max_f(a.z, b.z)};
}

static inline bool vec3_finite(DioVec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

// The part that two rectangles share. Its width or height is 0 if they do not meet.
DioRect dio_rect_overlap(DioRect a, DioRect b);
