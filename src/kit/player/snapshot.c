// The walker, the rig and the player in a snapshot.
#include "base/archive/archive.h"

#include <diorama/stage.h>

static const DioField walker_fields[] = {
    DIO_FIELDS(DioWalker, speed, run, turn_speed, jump_speed, eye_height, fov, pitch, max_pitch,
               opens_doors, scene, entity, turned, feet, last_feet, last_safe_spot, has_landed),
    {0}};

static const DioField rig_fields[] = {DIO_FIELDS(DioRig, camera, zoom, min_zoom, max_zoom,
                                                 turn_speed, drag_turns, home, home_zoom, clicked,
                                                 turning, tracking),
                                      DIO_FIELD_IN(DioRig, dragged, -1, 1 << 30),
                                      DIO_FIELDS(DioRig, last, lead),
                                      {0}};

static const DioField player_fields[] = {DIO_FIELD_IN(DioPlayer, view, 0, DIO_VIEW_ROOM),
                                         DIO_FIELDS(DioPlayer, glide_seconds, can_glide,
                                                    click_to_walk, keys_walk, keeps_angle, walker,
                                                    rig, hover),
                                         DIO_FIELD_IN(DioPlayer, glide, 0, 1),
                                         DIO_FIELD_IN(DioPlayer, last_glide, 0, 1),
                                         DIO_FIELDS(DioPlayer, steering),
                                         {0}};

void dio_archive_walker(DioArchive *archive, void *value) {
    dio_archive_record(archive, walker_fields, value, NULL);
}

void dio_archive_rig(DioArchive *archive, void *value) {
    dio_archive_record(archive, rig_fields, value, NULL);
}

void dio_archive_player(DioArchive *archive, void *value) {
    dio_archive_record(archive, player_fields, value, NULL);
}
