// Making cameras, and the moves between them.
#include "render/view.h"

#include <diorama/object.h>

static const DioWarp no_warp = {{1, 0, 0, 1}, 1};

DioCamera dio_camera_first(DioVec3 eye, float angle) {
    return (DioCamera){.view = DIO_VIEW_FIRST,
                       .position = eye,
                       .angle = angle,
                       .fov = 66,
                       .zoom = 64,
                       .squash = 0.5f,
                       .snap = true,
                       .warp = no_warp,
                       .outline_color = DIO_WHITE,
                       .outline_width = 1};
}

DioCamera dio_camera_room(DioVec3 center, float angle, float zoom) {
    DioCamera camera = dio_camera_first(center, angle);
    camera.view = DIO_VIEW_ROOM;
    camera.zoom = zoom;
    return camera;
}

DioCamera dio_camera_fit(const DioWorld *world, float angle, float squash, int width, int height) {
    DioBounds bounds = world ? dio_world_bounds(world) : (DioBounds){0};
    DioVec3 size = vec3_sub(bounds.high, bounds.low);
    DioVec2 forward = dio_forward(angle);
    float across = fabsf(forward.y) * size.x + fabsf(forward.x) * size.y;
    float down = fabsf(squash) * (fabsf(forward.x) * size.x + fabsf(forward.y) * size.y) + size.z;
    const float margin = 0.96f, least_size = 0.01f;
    float zoom = margin * min_f((float)width / max_f(across, least_size),
                                (float)height / max_f(down, least_size));
    DioCamera camera = dio_camera_room(vec3_lerp(bounds.low, bounds.high, 0.5f), angle, zoom);
    camera.squash = squash;
    return camera;
}

// The eye comes in from infinitely far back to the camera's position, while the focal length, which
// is zoom / perspective, falls to that of first person.
DioCamera dio_camera_glide(const DioCamera *room, const DioCamera *first, int frame_width,
                           float progress) {
    float t = smoothstep(progress);
    if (t == 0)
        return *room;
    if (t > 0.99999f) {
        DioCamera camera = *first;
        camera.follow = first->follow ? first->follow : room->follow;
        return camera;
    }
    DioCamera camera = *room;
    camera.position = vec3_lerp(room->position, first->position, t);
    camera.angle += dio_angle_between(room->angle, first->angle) * t;
    camera.fov = lerp(room->fov, first->fov, t);
    camera.pitch = lerp(room->pitch, first->pitch, t);
    camera.squash = lerp(room->squash, -tangent(first->pitch), t);
    camera.perspective = room->zoom / focal_length(first, frame_width) * t / (1 - t);
    camera.zoom = room->zoom * (1 - t + t / (1 - t));
    return camera;
}

DioWarp dio_warp(float progress) {
    float folded = smoothstep(1 - fabsf(2 * progress - 1)); // 0 at both ends, 1 in the middle
    float way = progress < 0.5f ? 1 : -1, bulge = dio_sin(180 * folded);
    float size = max_f(1 - folded * folded, 0.001f);
    float wide = size * (1 + 0.8f * bulge), shear = size * way * 0.9f * bulge;
    // Spin first, then stretch and shear along the screen.
    float sine = dio_sin(way * 400 * folded * folded), cosine = dio_cos(400 * folded * folded);
    return (DioWarp){
        {wide * cosine + shear * sine, shear * cosine - wide * sine, size * sine, size * cosine},
        size * size * (1 + 0.9f * bulge)};
}
