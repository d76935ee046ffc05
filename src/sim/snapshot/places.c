// Where the scene last saw each solid shape (see collision/placed.c). Nearly all are still there,
// so only the others are saved.
#include "sim/snapshot/snapshot.h"

#include <stdlib.h>

static const DioField placed_fields[] = {
    DIO_FIELDS(PlacedObject, id, parent), DIO_STRUCT(PlacedObject, local, dio_pose_fields), {0}};

static const DioField odd_fields[] = {
    DIO_STRUCT(OddPlace, placed, placed_fields), DIO_FIELDS(OddPlace, listed), {0}};

static bool is_likely_listed(const Object *object) {
    return object->kind == DIO_KIND_SHAPE ? object->shape.solid
                                          : object->kind == DIO_KIND_PROP && object->first_child;
}

void dio_places_write(DioArchive *archive, const DioScene *scene) {
    const DioWorld *world = scene->world;
    if (!dio_archive_index(archive, scene->placed.count > 0, 1))
        return;
    ARRAY(OddPlace) odd = {0};
    for (int kind = DIO_KIND_SHAPE; kind < KIND_COUNT; kind++)
        FOR_EACH_OBJECT (object, world, kind) {
            int slot = handle_slot(&world->ids, object->id);
            const PlacedObject *placed =
                slot < scene->placed.count && scene->placed.items[slot].id == object->id
                    ? &scene->placed.items[slot]
                    : NULL;
            if (!placed && is_likely_listed(object))
                dio_archive_allocated(archive,
                                      array_push(&odd, (OddPlace){.placed.id = object->id}));
            else if (placed &&
                     !(is_likely_listed(object) && placed->parent == object->parent &&
                       transform_is(object->local, placed->local.position, placed->local.angle)))
                dio_archive_allocated(archive, array_push(&odd, (OddPlace){*placed, true}));
        }
    archive_list(archive, odd_fields, &odd);
    free(odd.items);
}

void dio_places_read(DioArchive *archive, SceneStage *stage) {
    if (!(stage->has_places = dio_archive_index(archive, 0, 1)))
        return;
    archive_list(archive, odd_fields, &stage->odd_places);
    for (int i = 0; i < stage->odd_places.count; i++)
        dio_archive_expect(archive,
                           staged_kind(&stage->world, stage->odd_places.items[i].placed.id) >
                               DIO_KIND_TILE);
    dio_archive_allocated(
        archive, array_reserve(&stage->scene->placed, stage->world.next->ids.slots.count + 1));
}

void dio_places_commit(const SceneStage *stage) {
    DioScene *scene = stage->scene;
    const DioWorld *world = scene->world;
    PlacedObject *placed = scene->placed.items;
    scene->placed_revision = 0;
    scene->placed.count = stage->has_places ? world->ids.slots.count + 1 : 0;
    if (!stage->has_places)
        return;
    memset(placed, 0, (size_t)scene->placed.count * sizeof *placed);
    for (int kind = DIO_KIND_SHAPE; kind < KIND_COUNT; kind++)
        FOR_EACH_OBJECT (object, world, kind)
            if (is_likely_listed(object))
                placed[handle_slot(&world->ids, object->id)] =
                    (PlacedObject){object->id, object->parent, object->local};
    for (int i = 0; i < stage->odd_places.count; i++) {
        const OddPlace *odd = &stage->odd_places.items[i];
        placed[handle_slot(&world->ids, odd->placed.id)] =
            odd->listed ? odd->placed : (PlacedObject){0};
    }
}
