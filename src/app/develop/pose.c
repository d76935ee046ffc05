// Keeping the camera through a live reload, with no help from the game.
#include "app/app.h"

void dio_pose_walker(DioApp *app, DioWalker *walker, DioEntity *entity) {
    Pose *pose = &app->reload.pose, *due = &app->reload.due;
    if (due->has_walker) {
        dio_entity_place(entity, due->position);
        entity->angle = due->angle;
        walker->pitch = due->pitch;
        walker->feet = walker->last_feet = due->position.z;
    }
    due->has_walker = false;
    pose->has_walker = true;
    pose->position = entity->position;
    pose->angle = entity->angle;
    pose->pitch = walker->pitch;
}

void dio_pose_rig(DioApp *app, DioRig *rig) {
    Pose *pose = &app->reload.pose, *due = &app->reload.due;
    if (due->has_rig) {
        rig->camera.position = due->rig.camera.position;
        rig->camera.angle = due->rig.camera.angle;
        rig->camera.zoom = due->rig.camera.zoom;
        rig->zoom = due->rig.zoom;
        rig->tracking = false; // home may have moved with the level's middle
        rig->last = rig->camera;
    }
    due->has_rig = false;
    pose->has_rig = true;
    pose->rig = *rig;
}

void dio_pose_player(DioApp *app, DioPlayer *player) {
    Pose *pose = &app->reload.pose, *due = &app->reload.due;
    dio_pose_rig(app, &player->rig);
    if (due->has_view)
        dio_player_cut(player, due->view);
    due->has_view = false;
    pose->has_view = true;
    pose->view = player->view;
}
