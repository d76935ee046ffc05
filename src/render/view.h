// The one projection behind both cameras. For a point at offset (d, dz) from the camera:
//
//     depth = forward.d      w = w0 + k x depth
//     x = center.x + scale.x x right.d / w
//     y = center.y - scale.y x (squash x depth + dz) / w
//
// First person is w0 = 0 and k = 1, the room view is w0 = 1 and k = 0, and a glide lies between.
// x and y are in pixels, with whole numbers at the pixels' centres.
#pragma once

#include "base/maths.h"

#include <diorama/camera.h>

typedef struct View {
    int width, height;
    DioVec3 position;
    DioVec2 right, forward;           // with the warp in them, so not always of length 1
    DioVec2 right_step, forward_step; // the moves that add 1 to right.d alone, and to depth alone
    DioVec2 center, scale;
    float w0, k, squash;
    float near;         // the least depth that is drawn
    float sprite_scale; // how much the warp widens a sprite
} View;

bool dio_view_init(View *view, const DioCamera *camera, int width, int height, DioError *error);

// How far floats may misplace something near a point, in units.
static inline float rounding_at(DioVec2 point) {
    return 4e-6f + 1.2e-7f * (fabsf(point.x) + fabsf(point.y));
}

static inline float tangent(float degrees) {
    return degrees == 0 ? degrees : dio_sin(degrees) / dio_cos(degrees);
}

// In pixels, for the first-person view and the panorama.
static inline float focal_length(const DioCamera *camera, int width) {
    return (float)width / 2 / tangent(camera->fov / 2);
}

static inline float view_w(const View *view, float depth) {
    return view->w0 + view->k * depth;
}

// A point of the ground as right.d and depth.
static inline DioVec2 view_turn(const View *view, DioVec2 point) {
    DioVec2 d = vec2_sub(point, vec3_xy(view->position));
    return (DioVec2){vec2_dot(view->right, d), vec2_dot(view->forward, d)};
}

static inline float view_x(const View *view, DioVec2 turned) {
    return view->center.x + view->scale.x * turned.x / view_w(view, turned.y);
}

static inline float view_y(const View *view, float depth, float z) {
    return view->center.y -
           view->scale.y * (view->squash * depth + (z - view->position.z)) / view_w(view, depth);
}

// Positive if the eye is on the side of a plane that `normal` points to. This holds for the room
// view too, whose eye is infinitely far back.
static inline float view_facing(const View *view, DioVec3 point, DioVec3 normal) {
    float facing = view->k * vec3_dot(normal, vec3_sub(view->position, point));
    if (view->w0 == 0)
        return facing;
    DioVec3 to_eye = vec3_at(vec2_scale(view->forward_step, -1), view->squash);
    return facing + view->w0 * vec3_dot(normal, to_eye);
}

// The point that pixel (x, y) shows if what it shows is at `depth`.
DioVec3 dio_view_point(const View *view, float x, float y, float depth);
