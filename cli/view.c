// The options of every command that draws, and the camera that they describe.
#include "cli.h"

#include <math.h>
#include <string.h>

static const char *parse_view(const char *text, void *target) {
    bool room = strcmp(text, "room") == 0;
    *(int *)target = room ? DIO_VIEW_ROOM : DIO_VIEW_FIRST;
    return room || strcmp(text, "first") == 0 ? NULL : "first or room";
}

static const char *parse_position(const char *text, void *target) {
    float xyz[3];
    if (!scan_numbers(text, ",", xyz, 3))
        return "three numbers, as 2.5,3,0.5";
    *(DioVec3 *)target = (DioVec3){xyz[0], xyz[1], xyz[2]};
    return NULL;
}

static bool scan_between(const char *text, float *number, float above, float below) {
    return scan_numbers(text, "", number, 1) && *number > above && *number < below;
}

static const char *parse_fov(const char *text, void *target) {
    return scan_between(text, target, 0, 180) ? NULL : "a number above 0 and below 180";
}

static const char *parse_pitch(const char *text, void *target) {
    return scan_between(text, target, -90, 90) ? NULL : "a number above -90 and below 90";
}

static const char *parse_scale(const char *text, void *target) {
    return scan_between(text, target, 0, 1e6f) ? NULL : "a number above 0 and below a million";
}

static const char *parse_progress(const char *text, void *target) {
    float *progress = target;
    return scan_numbers(text, "", progress, 1) && *progress >= 0 && *progress <= 1
               ? NULL
               : "a number from 0 to 1";
}

static const char *parse_size(const char *text, void *target) {
    ViewOptions *options = target;
    float size[2];
    if (!scan_numbers(text, "xX", size, 2) || !is_whole(size[0], 1, DIO_MAX_IMAGE_SIZE) ||
        !is_whole(size[1], 1, DIO_MAX_IMAGE_SIZE))
        return "WxH, within the limit of 1 to 8192 pixels a side";
    options->width = (int)size[0];
    options->height = (int)size[1];
    options->size_given = true;
    return NULL;
}

static const char *parse_threads(const char *text, void *target) {
    float count;
    if (!scan_numbers(text, "", &count, 1) || !is_whole(count, 1, DIO_MAX_THREADS))
        return "a whole number from 1 to 256";
    *(int *)target = (int)count;
    return NULL;
}

static const char *parse_simd(const char *text, void *target) {
    for (DioSimd simd = DIO_SIMD_AUTO; simd <= DIO_SIMD_AVX512; simd++)
        if (strcmp(text, dio_simd_name(simd)) == 0) {
            *(DioSimd *)target = simd;
            return NULL;
        }
    return "auto, base, avx2 or avx512";
}

const char *parse_view_arguments(const Command *command, char **arguments, const Option *own,
                                 ViewOptions *view) {
    *view = (ViewOptions){.view = -1, .position.x = NAN, .width = 1280, .height = 720};
    view->angle = view->fov = view->pitch = view->zoom = view->squash = view->glide = NAN;
    const Option shared[] = {
        {"--view", "first|room", "the camera (default: the level's)", parse_view, &view->view},
        {"--pos", "X,Y,Z", "the eye, or the point at a room's centre", parse_position,
         &view->position},
        {"--angle", "DEG", "where it faces: 0 is east, 90 north", parse_number, &view->angle},
        {"--fov", "DEG", "first person: the field of view across", parse_fov, &view->fov},
        {"--pitch", "DEG", "first person: how far it looks up", parse_pitch, &view->pitch},
        {"--zoom", "PX", "room: pixels a unit", parse_scale, &view->zoom},
        {"--squash", "K", "room: the scale of ground depth", parse_scale, &view->squash},
        {"--size", "WxH", "pixels (default: 1280x720)", parse_size, view},
        {"--threads", "N", "(default: one a core)", parse_threads, &view->renderer.threads},
        {"--simd", "LEVEL", "auto, base, avx2 or avx512", parse_simd, &view->renderer.simd},
        // The list ends here for play, which cannot hold one moment.
        {command == &play_command ? NULL : "--glide", "P",
         "from the room view (0) into first person (1)", parse_progress, &view->glide},
        {"--warp", "P", "the warp's progress, from 0 to 1", parse_progress, &view->warp},
        {0}};
    return parse_arguments(command, arguments, own, shared);
}

static float given_or(float given, float fallback) {
    return isnan(given) ? fallback : given;
}

static DioCamera camera_of(const ViewOptions *options, const DioLevel *level, DioView view) {
    DioCamera camera = dio_level_camera(level, view, options->width, options->height);
    camera.angle = given_or(options->angle, camera.angle);
    camera.squash = given_or(options->squash, camera.squash);
    if (view == DIO_VIEW_ROOM && !(isnan(options->angle) && isnan(options->squash))) {
        const DioWorld *world = dio_level_world(level);
        DioCamera fit =
            dio_camera_fit(world, camera.angle, camera.squash, options->width, options->height);
        camera.position = fit.position;
        camera.zoom = fit.zoom;
        // At a set zoom there is nothing to fit, and what stands on a map must not shift it.
        int columns = dio_world_columns(world), rows = dio_world_rows(world);
        if (!isnan(options->zoom) && columns > 0)
            camera.position = (DioVec3){(float)columns / 2, (float)rows / 2, 0};
    }
    if (!isnan(options->position.x)) {
        camera.position = options->position;
        camera.follow = 0;
    }
    // A camera that is spelt out is followed exactly.
    camera.snap = isnan(options->position.x) && isnan(options->zoom);
    camera.zoom = given_or(options->zoom, camera.zoom);
    camera.fov = given_or(options->fov, camera.fov);
    if (view == DIO_VIEW_FIRST)
        camera.pitch = given_or(options->pitch, camera.pitch);
    return camera;
}

DioCamera view_camera(const ViewOptions *options, const DioLevel *level) {
    DioView view = options->view < 0 ? dio_level_view(level) : (DioView)options->view;
    DioCamera camera = camera_of(options, level, view);
    if (!isnan(options->glide)) {
        // The position and angle are those of the chosen view, and the level gives the other's.
        ViewOptions rest = *options;
        rest.position.x = rest.angle = NAN;
        bool room = view == DIO_VIEW_ROOM;
        DioCamera other = camera_of(&rest, level, room ? DIO_VIEW_FIRST : DIO_VIEW_ROOM);
        camera = dio_camera_glide(room ? &camera : &other, room ? &other : &camera, options->width,
                                  options->glide);
    }
    if (options->warp > 0)
        camera.warp = dio_warp(options->warp);
    return camera;
}

bool open_stage(Stage *stage, const char *path, const ViewOptions *options, DioError *error) {
    *stage = (Stage){.level = dio_level_load(path, error)};
    if (!stage->level)
        return false;
    stage->world = dio_level_world(stage->level);
    stage->camera = view_camera(options, stage->level);
    stage->renderer = dio_renderer_create(&options->renderer, error);
    return stage->renderer;
}

void close_stage(Stage *stage) {
    dio_renderer_destroy(stage->renderer);
    dio_level_destroy(stage->level);
}
