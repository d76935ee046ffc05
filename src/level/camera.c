// A level's first camera.
#include "level/level.h"

#include <math.h>

static const float eye_height = 0.5f, default_room_angle = 45, default_squash = 0.5f;

static float given_or(float given, float fallback) {
    return isnan(given) ? fallback : given;
}

DioCamera dio_level_camera(const DioLevel *level, DioView view, int width, int height) {
    level = dio_level_or_empty(level);
    const Viewpoint *wanted = &level->viewpoint;
    DioCamera camera;
    if (view == DIO_VIEW_FIRST) {
        camera = dio_camera_first(level->player.position, level->player.angle);
        camera.position.z += eye_height;
        camera.follow = level->player.sprite;
    } else {
        camera = dio_camera_fit(level->world, given_or(wanted->room_angle, default_room_angle),
                                given_or(wanted->room_squash, default_squash), width, height);
        camera.zoom = given_or(wanted->room_zoom, camera.zoom);
        if (!isnan(wanted->room_center.x))
            camera.position = wanted->room_center;
    }
    camera.fov = given_or(wanted->fov, camera.fov);
    return camera;
}
