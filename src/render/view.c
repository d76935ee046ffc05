#include "render/view.h"

#include "base/error.h"
#include "world/world.h"

// Nothing nearer to the eye than this is drawn.
#define NEAR 1e-5f

static const char *camera_fault(const DioCamera *camera) {
    const float *ground = camera->warp.ground;
    float determinant = ground[0] * ground[3] - ground[1] * ground[2];
    if (camera->view != DIO_VIEW_FIRST && camera->view != DIO_VIEW_ROOM)
        return "view is unknown";
    if (!(vec3_length(camera->position) <= 2 * MAX_COORDINATE) || !isfinite(camera->angle))
        return "position must be within a million units of the origin, and its angle a number";
    if (!(camera->fov > 1e-6f && camera->fov < 180))
        return "field of view must be between 0 and 180 degrees";
    if (!(fabsf(camera->pitch) < 90))
        return "pitch must be between -90 and 90 degrees";
    if (!(determinant > 1e-12f && determinant < 1e12f && camera->warp.rise > 1e-9f &&
          camera->warp.rise < 1e9f))
        return "warp must not flatten or mirror the world";
    if (camera->view == DIO_VIEW_FIRST)
        return NULL;
    if (!(camera->zoom >= 1e-6f && camera->zoom <= 1e12f))
        return "zoom must be above 0";
    if (!(fabsf(camera->squash) <= 1000 && camera->perspective >= 0 && camera->perspective <= 1e9f))
        return "squash must be at most 1000, and its perspective 0 or more";
    return NULL;
}

// Moves the picture by under half a pixel, so that the world's origin lands on a pixel's corner.
static void snap(View *view) {
    double x = view->position.x, y = view->position.y;
    double right = view->right.x * x + view->right.y * y,
           depth = view->forward.x * x + view->forward.y * y;
    view->center.x += (float)remainder(view->scale.x * right - view->width / 2.0, 1);
    view->center.y -= (float)remainder(
        view->scale.y * (view->squash * depth + view->position.z) + view->height / 2.0, 1);
}

// Pixels are sampled this far past their centres: a little more than floats may be out by. An edge
// that runs exactly through a row of centres, as edges do in pixel art, then falls on the same side
// of them all.
static DioVec2 tie_break(const View *view) {
    float pixels = 1e-6f * (float)max_i(view->width, view->height);
    pixels = min_f(pixels + view->w0 * view->scale.x * 6 * rounding_at(vec3_xy(view->position)),
                   1 / 256.0f);
    return (DioVec2){pixels, 0.73f * pixels};
}

bool dio_view_init(View *view, const DioCamera *camera, int width, int height, DioError *error) {
    const char *fault = camera_fault(camera);
    if (fault)
        return dio_fail(error, DIO_ERROR_DATA, "the camera's %s", fault);

    const float *ground = camera->warp.ground;
    DioVec2 forward = dio_forward(camera->angle), right = {-forward.y, forward.x};
    *view =
        (View){.width = width,
               .height = height,
               .position = camera->position,
               .right = vec2_add(vec2_scale(right, ground[0]), vec2_scale(forward, ground[1])),
               .forward = vec2_add(vec2_scale(right, ground[2]), vec2_scale(forward, ground[3])),
               .center = {(float)(width - 1) / 2, (float)(height - 1) / 2}};
    float determinant = vec2_cross(view->forward, view->right);
    view->right_step = vec2_scale((DioVec2){-view->forward.y, view->forward.x}, 1 / determinant);
    view->forward_step = vec2_scale((DioVec2){view->right.y, -view->right.x}, 1 / determinant);
    view->sprite_scale = sqrtf(determinant);

    if (camera->view == DIO_VIEW_FIRST) {
        view->k = 1;
        view->scale.x = focal_length(camera, width);
        view->squash = -tangent(camera->pitch);
    } else {
        view->w0 = 1;
        view->k = camera->perspective;
        view->scale.x = camera->zoom;
        view->squash = camera->squash;
    }
    view->scale.y = view->scale.x * camera->warp.rise;
    view->squash /= camera->warp.rise;
    // w must also stay clear of the rounding of w0.
    view->near = max_f((max_f(view->k * NEAR, view->w0 * 1e-4f) - view->w0) / view->k, -1e9f);
    view->center = vec2_sub(view->center, tie_break(view));
    if (camera->snap && view->k == 0)
        snap(view);
    return true;
}

DioVec3 dio_view_point(const View *view, float x, float y, float depth) {
    float w = view_w(view, depth);
    DioVec2 ground =
        vec2_add(vec2_scale(view->right_step, (x - view->center.x) / view->scale.x * w),
                 vec2_scale(view->forward_step, depth));
    return vec3_add(view->position, vec3_at(ground, (view->center.y - y) / view->scale.y * w -
                                                        view->squash * depth));
}

// A view in which pixels' corners, not their centres, are at whole numbers.
static bool init_by_corners(View *view, const DioCamera *camera, int width, int height) {
    if (!camera || !dio_view_init(view, camera, width, height, NULL))
        return false;
    view->center = vec2_add(view->center, vec2_add(tie_break(view), (DioVec2){0.5f, 0.5f}));
    return true;
}

bool dio_camera_project(const DioCamera *camera, int width, int height, DioVec3 point,
                        DioVec3 *screen) {
    View view;
    if (!init_by_corners(&view, camera, width, height))
        return false;
    DioVec2 turned = view_turn(&view, vec3_xy(point));
    *screen = (DioVec3){view_x(&view, turned), view_y(&view, turned.y, point.z), turned.y};
    return turned.y >= view.near;
}

DioRay dio_camera_ray(const DioCamera *camera, int width, int height, float x, float y,
                      float reach) {
    View view;
    if (width < 1 || height < 1 || !init_by_corners(&view, camera, width, height))
        return (DioRay){0};
    DioVec3 middle = dio_view_point(&view, x, y, 0);
    // What a unit of depth adds. From the origin, so that none of its digits go to the position.
    view.position = (DioVec3){0};
    DioVec3 step = vec3_sub(dio_view_point(&view, x, y, 1), dio_view_point(&view, x, y, 0));
    float length = vec3_length(step);
    DioVec3 direction = vec3_scale(step, 1 / length);
    reach = clamp_f(reach, 0, MAX_COORDINATE);
    float back = min_f(view.w0 / view.k * length, reach);
    return (DioRay){vec3_sub(middle, vec3_scale(direction, back)),
                    vec3_add(middle, vec3_scale(direction, reach)), direction};
}
