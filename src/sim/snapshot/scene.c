// A whole scene: its world, its own numbers and lists, its entities and its timers.
#include "sim/navigation/graph.h"
#include "sim/snapshot/snapshot.h"

#include <stdlib.h>

// Past this the clock no longer tells one ring of a timer from the next.
#define MAX_SECONDS 1e11

static const DioField scene_fields[] = {DIO_FIELD_IN(DioScene, seconds, 0, MAX_SECONDS),
                                        DIO_FIELDS(DioScene, random, particle_random, timers_made),
                                        {0}};

static const DioField particle_fields[] = {DIO_FIELDS(Particle, sprite, position, before, velocity,
                                                      age, seconds, gravity, drag, scale, end_scale,
                                                      opacity, end_opacity, collides),
                                           {0}};

static const DioField held_fields[] = {
    DIO_FIELDS(SavedTransform, object), DIO_STRUCT(SavedTransform, pose, dio_pose_fields), {0}};

static const DioField swept_fields[] = {DIO_FIELDS(SweptMove, object),
                                        DIO_STRUCT(SweptMove, from, dio_pose_fields),
                                        DIO_STRUCT(SweptMove, to, dio_pose_fields),
                                        {0}};

static const DioField cell_fields[] = {DIO_FIELD_IN(DioCell, column, -1, DIO_MAX_MAP_SIZE),
                                       DIO_FIELD_IN(DioCell, row, -1, DIO_MAX_MAP_SIZE),
                                       DIO_FIELD_IN(DioCell, storey, -1, DIO_MAX_STOREYS),
                                       {0}};

static const DioField door_fields[] = {DIO_STRUCT(ActiveDoor, cell, cell_fields),
                                       DIO_FIELDS(ActiveDoor, opening, moving, wait, opener),
                                       {0}};

static const DioField move_fields[] = {DIO_FIELD_IN(DioMoveEvent, kind, 0, DIO_MOVE_LOCKED),
                                       DIO_FIELDS(DioMoveEvent, object, stop, entity, position),
                                       DIO_STRUCT(DioMoveEvent, cell, cell_fields),
                                       STRING_FIELD(DioMoveEvent, key),
                                       STRING_FIELD(DioMoveEvent, sound),
                                       {0}};

static const DioField refusal_fields[] = {DIO_FIELDS(Refusal, kind, object, entity, seconds),
                                          DIO_STRUCT(Refusal, cell, cell_fields),
                                          {0}};

static const DioField lock_fields[] = {
    {.name = "cell", .type = DIO_FIELD_INT32, .size = sizeof(int)}, {0}};

// The lists of plain structs, with their fields.
#define SCENE_LISTS(X)            \
    X(particles, particle_fields) \
    X(held, held_fields)          \
    X(swept, swept_fields)        \
    X(locked, lock_fields)        \
    X(doors, door_fields)         \
    X(moves, move_fields)         \
    X(sent_moves, move_fields)    \
    X(refusals, refusal_fields)

// `scene` is the stage's `next` when reading, here and for overlaps.
static void archive_lists(DioArchive *archive, DioScene *scene) {
    dio_archive_record(archive, scene_fields, scene, NULL);
#define ARCHIVE_LIST(list, fields) archive_list(archive, fields, &scene->list);
    SCENE_LISTS(ARCHIVE_LIST)
}

// They must be in order of age, by trigger and then by body.
static void archive_overlaps(DioArchive *archive, DioScene *scene) {
    int count = dio_archive_count(archive, scene->overlaps.count), last = scene->entities.count - 1;
    int64_t previous = -1;
    bool reading = archive->reading;
    for (int i = 0; i < count && archive_ok(archive); i++) {
        const TriggerOverlap *old = reading ? NULL : &scene->overlaps.items[i];
        int trigger = dio_archive_index(archive, old ? ((Entity *)old->trigger)->order : 0, last);
        int body = dio_archive_index(archive, old ? ((Entity *)old->body)->order : 0, last);
        int64_t rank = (int64_t)trigger << 32 | body;
        if (reading && dio_archive_expect(archive, rank > previous && trigger != body) &&
            scene->entities.items)
            dio_archive_allocated(
                archive,
                array_push(&scene->overlaps, (TriggerOverlap){scene->entities.items[trigger],
                                                              scene->entities.items[body], true}));
        previous = rank;
    }
}

static void keep_texts(DioArchive *archive, DioWorld *world, MoveEvents *events) {
    for (int i = 0; i < events->count; i++)
        dio_archive_allocated(archive, dio_world_keep_text(world, &events->items[i].key) &&
                                           dio_world_keep_text(world, &events->items[i].sound));
}

static void check_lists(DioArchive *archive, const SceneStage *stage) {
    DioScene *next = stage->next;
    dio_archive_expect(archive, next->particles.count <= DIO_MAX_PARTICLES);
    for (int i = 0; i < next->particles.count; i++)
        dio_archive_expect(archive, in_world(next->particles.items[i].position));
    for (int i = 0; i < next->locked.count; i++)
        dio_archive_expect(archive, next->locked.items[i] > (i ? next->locked.items[i - 1] : -1));
    for (int i = 0; i < next->doors.count; i++)
        dio_archive_expect(archive, next->doors.items[i].cell.storey > 0);
    keep_texts(archive, stage->world.target, &next->moves);
    keep_texts(archive, stage->world.target, &next->sent_moves);
}

static void write_scene(DioArchive *archive, DioScene *scene) {
    dio_world_write(archive, scene->world);
    archive_lists(archive, scene);
    dio_entities_write(archive, scene);
    archive_overlaps(archive, scene);
    dio_timers_write(archive, scene);
    dio_places_write(archive, scene);
}

static void read_scene(DioArchive *archive, SceneStage *stage) {
    dio_world_read(archive, &stage->world, stage->scene->world);
    if (!archive_ok(archive) ||
        !(stage->next = dio_allocate(1, sizeof *stage->next, &archive->error)))
        return;
    archive_lists(archive, stage->next);
    check_lists(archive, stage);
    dio_entities_read(archive, stage);
    archive_overlaps(archive, stage->next);
    dio_timers_read(archive, stage);
    dio_places_read(archive, stage);
}

void dio_archive_add_scene(DioArchive *archive, DioScene *scene) {
    SceneContext *context = archive->scenes;
    if (!archive_ok(archive) || !scene_is_live(scene, &archive->error))
        return;
    if (scene->stepping || scene->holds > context->own_holds + 1 || scene->moved.count ||
        scene->blend < 1)
        archive_fail(
            archive,
            "a scene cannot be saved or restored from one of its callbacks, or while it is drawn");
    if (!dio_archive_allocated(archive, array_push(&context->stages, (SceneStage){.scene = scene})))
        return;
    ArchiveSection section = dio_archive_open(archive);
    if (archive->reading)
        read_scene(archive, &context->stages.items[context->stages.count - 1]);
    else
        write_scene(archive, scene);
    dio_archive_close(archive, section);
}

static void commit(DioArchive *archive, SceneStage *stage) {
    DioScene *scene = stage->scene, *next = stage->next;
    if (stage->world.target != scene->world)
        dio_nav_graphs_clear(scene);
    dio_world_commit(&stage->world);
    dio_entities_commit(archive, stage);
    dio_places_commit(stage);
    scene->seconds = next->seconds;
    scene->random = next->random;
    scene->particle_random = next->particle_random;
    scene->timers_made = next->timers_made;
    SWAP(scene->overlaps, next->overlaps);
    SWAP(scene->timers, next->timers);
    SWAP(scene->timer_ids, next->timer_ids);
#define SWAP_LIST(list, fields) SWAP(scene->list, next->list);
    SCENE_LISTS(SWAP_LIST)
}

void dio_scenes_commit(DioArchive *archive) {
    SceneContext *context = archive->scenes;
    int entities = 0;
    for (int i = 0; i < context->stages.count; i++)
        entities += context->stages.items[i].scene->entities.count;
    if (dio_archive_allocated(archive, array_reserve(&context->dropped, entities)))
        for (int i = 0; i < context->stages.count; i++)
            commit(archive, &context->stages.items[i]);
}

static void free_stage(DioArchive *archive, SceneStage *stage) {
    dio_staged_entities_free(archive, stage);
    dio_world_stage_free(&stage->world);
    free(stage->odd_places.items);
    DioScene *next = stage->next;
    if (!next)
        return;
#define LIST_ITEMS(list, fields) next->list.items,
    void *arrays[] = {SCENE_LISTS(LIST_ITEMS) next->entities.items,
                      next->entity_ids.slots.items,
                      next->carriers.items,
                      next->overlaps.items,
                      next->timers.items,
                      next->timer_ids.slots.items};
    for (int i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    free(next);
}

void dio_archive_free_scenes(DioArchive *archive) {
    SceneContext *context = archive->scenes;
    for (int i = context->stages.count; i-- > 0; context->stages.count--)
        free_stage(archive, &context->stages.items[i]);
    for (int i = 0; i < context->dropped.count; i++)
        free(context->dropped.items[i]);
    free(context->stages.items);
    free(context->addresses.items);
    free(context->dropped.items);
}

bool dio_scene_equip_like(DioScene *scene, const DioScene *model, DioError *error) {
    bool ok = true;
    scene->user = model->user;
    for (int i = 0; ok && i < model->types.count; i++)
        ok = !model->types.items[i]->registered ||
             dio_type_is_registered(scene, model->types.items[i]->rules.name) ||
             dio_scene_register(scene, &model->types.items[i]->rules, error);
    for (int i = 0; ok && i < model->timer_names.count; i++) {
        const TimerName *name = &model->timer_names.items[i];
        ok = dio_timer_name(scene, name->name, name->ring, name->user, error);
    }
    for (int i = 0; ok && i < model->entity_timer_names.count; i++) {
        const TimerName *name = &model->entity_timer_names.items[i];
        ok = dio_entity_timer_name(scene, name->name, name->entity_callback, error);
    }
    return ok;
}

const char *dio_type_unknown_to(const DioScene *scene, const DioScene *other) {
    for (int i = 0; i < scene->types.count; i++) {
        const TypeEntry *type = scene->types.items[i];
        if (type->registered && type->alive && !dio_type_is_registered(other, type->rules.name))
            return type->rules.name;
    }
    return NULL;
}

// ---- The public calls

DioSnapshot *dio_scene_snapshot(const DioScene *scene, DioError *error) {
    DioArchive archive;
    SceneContext context = {0};
    dio_archive_begin_writing(&archive, SNAPSHOT_SCENE);
    archive.art = &(ArtContext){0};
    archive.scenes = &context;
    dio_archive_add_scene(&archive, (DioScene *)scene);
    dio_archive_entity_data(&archive);
    dio_archive_free_scenes(&archive);
    return dio_archive_end_writing(&archive, error);
}

bool dio_scene_restore(DioScene *scene, const DioSnapshot *snapshot, DioError *error) {
    WorldRecord *record =
        scene_is_live(scene, error) ? dio_world_record(scene->world, error) : NULL;
    if (!record)
        return false;
    DioArchive archive;
    SceneContext context = {0};
    dio_archive_begin_reading(&archive, snapshot, SNAPSHOT_SCENE);
    archive.art = &(ArtContext){.kept = &record->copies};
    archive.scenes = &context;
    dio_archive_add_scene(&archive, scene);
    dio_archive_entity_data(&archive);
    dio_scenes_commit(&archive);
    dio_archive_free_scenes(&archive);
    return dio_archive_end_reading(&archive, error);
}
