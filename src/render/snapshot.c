// Cameras and picks in a snapshot.
#include "base/archive/archive.h"

#include <diorama/render.h>

static const DioField warp_fields[] = {DIO_ARRAY(DioWarp, ground), DIO_FIELDS(DioWarp, rise), {0}};

static const DioField camera_fields[] = {
    DIO_FIELD_IN(DioCamera, view, 0, DIO_VIEW_ROOM),
    DIO_FIELDS(DioCamera, position, angle, fov, pitch, zoom, squash, perspective, snap),
    DIO_STRUCT(DioCamera, warp, warp_fields),
    DIO_FIELDS(DioCamera, follow, outlined, outline_color, outline_width, explored_only, storey),
    {0}};

static const DioField pick_fields[] = {
    DIO_FIELDS(DioPick, id, part, surface, point, normal, depth, column, row, storey), {0}};

void dio_archive_camera(DioArchive *archive, void *value) {
    dio_archive_record(archive, camera_fields, value, NULL);
}

void dio_archive_pick(DioArchive *archive, void *value) {
    dio_archive_record(archive, pick_fields, value, NULL);
}
