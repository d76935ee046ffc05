// The room view, the hero's own eyes, and the glide and the warp between views.
#include "base/maths.h"
#include "kit/adventure/adventure.h"
#include "kit/glide.h"

static const float glide_seconds = 1.1f;
static const float turn_easing = 0.16f; // the share of a button's turn that is made in a step

static DioCamera level_camera(const DioAdventure *adventure, DioView view) {
    DioRect area = dio_app_area(adventure->app);
    return dio_level_camera(adventure->room.level, view, area.width, area.height);
}

void dio_cameras_frame_room(DioAdventure *adventure) {
    adventure->cameras = (Cameras){.room = dio_rig(level_camera(adventure, DIO_VIEW_ROOM)),
                                   .eyes = dio_rig(level_camera(adventure, DIO_VIEW_FIRST)),
                                   .last_warp = adventure->cameras.last_warp};
}

void dio_cameras_set_eyes(DioAdventure *adventure, bool in_eyes) {
    Cameras *cameras = &adventure->cameras;
    if (in_eyes && cameras->glide == 0)
        cameras->eyes.camera.angle = cameras->eyes.last.angle = adventure->room.hero->angle;
    cameras->in_eyes = in_eyes;
    cameras->turn = 0;
}

// Only once or twice the level's zoom, so that pixel art stays crisp.
static void choose_zoom(DioApp *app, DioRig *rig) {
    if (dio_action_pressed(app, "zoom_in"))
        rig->zoom = 2 * rig->home_zoom;
    if (dio_action_pressed(app, "zoom_out"))
        rig->zoom = rig->home_zoom;
    rig->min_zoom = rig->max_zoom = rig->zoom;
}

void dio_cameras_hold(DioAdventure *adventure) {
    Cameras *cameras = &adventure->cameras;
    cameras->room.last = cameras->room.camera;
    cameras->eyes.last = cameras->eyes.camera;
    cameras->last_warp = cameras->warp;
    cameras->last_glide = cameras->glide;
}

void dio_cameras_update(DioAdventure *adventure) {
    Cameras *cameras = &adventure->cameras;
    DioEntity *hero = adventure->room.hero;
    DioRig *rig = cameras->in_eyes ? &cameras->eyes : &cameras->room;
    dio_cameras_hold(adventure);
    choose_zoom(adventure->app, rig);
    dio_rig_update(adventure->app, rig, hero);
    float turn = fabsf(cameras->turn) < 0.2f ? cameras->turn : cameras->turn * turn_easing;
    rig->camera.angle += turn;
    cameras->turn -= turn;

    dio_glide_step(&cameras->glide, &cameras->last_glide, cameras->in_eyes, glide_seconds);
    facts_set(&adventure->progress.facts, FACT_EYES, cameras->glide == 1);
    dio_mixer_set_listener(dio_app_mixer(adventure->app), hero->position, rig->camera.angle);
}

DioCamera dio_adventure_camera(const DioAdventure *adventure) {
    if (!adventure)
        return dio_camera_first((DioVec3){0}, 0);
    DioApp *app = adventure->app;
    const Cameras *cameras = &adventure->cameras;
    DioCamera room = dio_rig_camera(app, &cameras->room),
              eyes = dio_rig_camera(app, &cameras->eyes);
    eyes.position = dio_entity_drawn_position(adventure->room.hero);
    eyes.position.z += adventure->style.eye_height;
    room.follow = eyes.follow = adventure->room.hero->object;
    DioCamera camera = dio_glide_camera(app, &room, &eyes, cameras->glide, cameras->last_glide);
    if (cameras->warp > 0)
        camera.warp = dio_warp(lerp(cameras->last_warp, cameras->warp, dio_app_blend(app)));
    return camera;
}
