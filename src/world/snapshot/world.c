// A whole world: what it is a change of, its own numbers and lists, its objects and its cells.
#include "base/maths.h"
#include "world/snapshot/snapshot.h"

#include <diorama/decal.h>

#include <stdlib.h>

#define MAX_SECONDS 1e15

static const DioField settings_fields[] = {
    DIO_FIELDS(DioWorldSettings, ambient, background, background_color, fog_color, fog_distance,
               texels, wall_shading, mipmaps, background_repeat),
    {0}};

static const DioField world_fields[] = {DIO_STRUCT(DioWorld, settings, settings_fields),
                                        DIO_FIELD_IN(DioWorld, seconds, 0, MAX_SECONDS),
                                        DIO_FIELDS(DioWorld, stepped, objects_added),
                                        DIO_FIELD_IN(DioWorld, oldest_decal, 0, DIO_MAX_DECALS - 1),
                                        {0}};

static const DioField slide_fields[] = {DIO_FIELD_IN(DoorSlide, column, 0, DIO_MAX_MAP_SIZE),
                                        DIO_FIELD_IN(DoorSlide, row, 0, DIO_MAX_MAP_SIZE),
                                        DIO_FIELD_IN(DoorSlide, storey, 0, DIO_MAX_STOREYS),
                                        DIO_FIELD_IN(DoorSlide, open, 0, 1),
                                        DIO_FIELD_IN(DoorSlide, target, 0, 1),
                                        DIO_FIELD_IN(DoorSlide, speed, 0, INFINITY),
                                        {0}};

static const DioField decal_fields[] = {DIO_FIELDS(Decal, texture, host, column, row, storey, leaf),
                                        DIO_FIELD_IN(Decal, layer, 0, DIO_LAYER_CEILING),
                                        DIO_FIELD_IN(Decal, surface, 0, DIO_SURFACE_CEILING),
                                        DIO_FIELD_IN(Decal, corner, -FARTHEST, FARTHEST),
                                        DIO_FIELD_IN(Decal, across, -FARTHEST, FARTHEST),
                                        DIO_FIELD_IN(Decal, down, -FARTHEST, FARTHEST),
                                        {0}};

static const DioField seen_fields[] = {DIO_FIELDS(SeenBlock, key, cells), {0}};

static const DioField stop_fields[] = {DIO_FIELDS(DioStop, offset, turn, passes), {0}};

static const DioField rules_fields[] = {
    DIO_STRUCTS(DioMover, stops, stop_fields),
    DIO_FIELDS(DioMover, stop_count, start, speed, turn_speed, wait, returns, once, loops),
    STRING_FIELD(DioMover, key),
    STRING_FIELD(DioMover, start_sound),
    STRING_FIELD(DioMover, stop_sound),
    STRING_FIELD(DioMover, locked_sound),
    {0}};

static const DioField mover_fields[] = {
    DIO_FIELDS(MoverState, object),
    DIO_STRUCT(MoverState, rules, rules_fields),
    DIO_STRUCT(MoverState, home, dio_pose_fields),
    DIO_FIELDS(MoverState, place, goal, backward, rested, touched),
    {0}};

// For lists of single values.
static const DioField id_fields[] = {
    {.name = "id", .type = DIO_FIELD_UINT32, .size = sizeof(DioId)}, {0}};
static const DioField key_fields[] = {
    {.name = "name", .type = DIO_FIELD_STRING, .size = sizeof(char *)}, {0}};

// ---- What it is a change of

typedef struct WorldHead {
    int columns, rows, storeys;
    float storey_height;
    bool has_baseline;
    Fingerprint baseline;
} WorldHead;

static const DioField fingerprint_fields[] = {
    DIO_FIELDS(Fingerprint, objects, object_count, storeys), DIO_ARRAY(Fingerprint, regions), {0}};

static const DioField head_fields[] = {
    DIO_FIELDS(WorldHead, columns, rows, storeys, storey_height, has_baseline),
    DIO_STRUCT(WorldHead, baseline, fingerprint_fields),
    {0}};

static WorldHead head_of(const DioWorld *world) {
    const WorldBaseline *baseline = world_baseline(world);
    return (WorldHead){world->columns, world->rows,
                       world->storeys, world->storey_height,
                       baseline,       baseline ? baseline->fingerprint : (Fingerprint){0}};
}

// Looks, places and some cells may have changed. Ids may not, as the game has kept them.
static bool check_baseline(DioArchive *archive, const WorldHead *then, const WorldHead *now) {
    if (then->has_baseline != now->has_baseline)
        return archive_fail(archive, "only one of the world and the snapshot has a baseline");
    if (!then->has_baseline)
        return true;
    if (then->columns != now->columns || then->rows != now->rows ||
        then->baseline.storeys != now->baseline.storeys)
        return archive_fail(
            archive, "the level has changed in size, from %d x %d x %d cells to %d x %d x %d",
            then->columns, then->rows, then->baseline.storeys, now->columns, now->rows,
            now->baseline.storeys);
    if (then->baseline.object_count != now->baseline.object_count)
        return archive_fail(archive, "the level had %d tiles and objects, and now has %d",
                            then->baseline.object_count, now->baseline.object_count);
    if (then->baseline.objects != now->baseline.objects)
        return archive_fail(archive, "the level's objects have other names, or another order");
    int changed = 0;
    for (int i = 0; i < REGIONS; i++)
        changed += then->baseline.regions[i] != now->baseline.regions[i];
    return changed <= REGIONS / 4 ||
           archive_fail(archive, "more than a quarter of the level's map has changed");
}

// ---- Numbers and lists

// Each is saved as it differs from the level's, which is mostly at the same place in the list.
static void archive_movers(DioArchive *archive, DioWorld *world, const DioWorld *level) {
    static const MoverState none;
    int count = dio_archive_count(archive, world->movers.count);
    for (int i = 0; i < count && archive_ok(archive); i++) {
        if (archive->reading && !dio_archive_allocated(archive, array_push(&world->movers, none)))
            return;
        MoverState *mover = &world->movers.items[i];
        const MoverState *original =
            dio_mover_of(level, (DioId)dio_archive_index(archive, (int)mover->object, INT32_MAX));
        const MoverState *like = original ? original : &none;
        if (archive->reading)
            *mover = *like;
        dio_archive_record(archive, mover_fields, mover, like);
    }
}

// `world` is the stage's `next` when reading.
static void archive_lists(DioArchive *archive, DioWorld *world, const WorldBaseline *baseline) {
    const DioWorld *level = baseline ? baseline->world : NULL;
    if (archive->reading && level) {
        world->settings = level->settings;
        world->seconds = level->seconds;
        world->stepped = level->stepped;
        world->objects_added = level->objects_added;
        world->oldest_decal = level->oldest_decal;
    }
    dio_archive_record(archive, world_fields, world, level);
    archive_list(archive, slide_fields, &world->slides);
    archive_list(archive, id_fields, &world->ended_animations);
    archive_list(archive, decal_fields, &world->decals);
    archive_list(archive, seen_fields, &world->seen);
    archive_list(archive, key_fields, &world->keys);
    archive_movers(archive, world, level);
}

static int compare_ids(const void *a, const void *b) {
    return (*(const DioId *)a > *(const DioId *)b) - (*(const DioId *)a < *(const DioId *)b);
}

static bool is_on_its_way(const MoverState *mover) {
    const DioMover *rules = &mover->rules;
    float end = (float)rules->stop_count;
    if (mover->goal < 0 || mover->goal >= rules->stop_count || rules->stops[mover->goal].passes ||
        !(mover->place >= 0))
        return false;
    if (rules->loops)
        return mover->place < end && !mover->backward;
    return mover->place <= end - 1 &&
           (mover_rests(mover) || mover->backward == ((float)mover->goal < mover->place));
}

static void check_movers(DioArchive *archive, const WorldStage *stage) {
    int count = stage->next->movers.count;
    DioId *ids = count ? malloc((size_t)count * sizeof *ids) : NULL;
    for (int i = 0; i < count && dio_archive_allocated(archive, ids) && ids; i++) {
        MoverState *mover = &stage->next->movers.items[i];
        const char *fault = dio_mover_error(&mover->rules);
        if (fault)
            archive_fail(archive, "%s", fault);
        else
            dio_archive_expect(archive, staged_kind(stage, mover->object) > DIO_KIND_TILE &&
                                            is_on_its_way(mover));
        dio_archive_allocated(archive, dio_mover_keep_texts(stage->target, &mover->rules));
        ids[i] = mover->object;
    }
    if (ids && archive_ok(archive))
        qsort(ids, (size_t)count, sizeof *ids, compare_ids);
    for (int i = 1; ids && i < count && archive_ok(archive); i++)
        dio_archive_expect(archive, ids[i] != ids[i - 1]);
    free(ids);
}

static void check_lists(DioArchive *archive, const WorldStage *stage) {
    const DioWorld *next = stage->next;
    dio_archive_expect(archive, next->keys.count <= DIO_MAX_KEYS &&
                                    next->decals.count <= DIO_MAX_DECALS &&
                                    (!next->oldest_decal || next->decals.count == DIO_MAX_DECALS));
    for (int i = 0; i < next->keys.count && archive_ok(archive); i++)
        if (dio_archive_allocated(archive,
                                  dio_world_keep_text(stage->target, &next->keys.items[i])))
            dio_archive_expect(archive, next->keys.items[i]);
    for (int i = 0; i < next->decals.count; i++)
        dio_archive_expect(archive,
                           next->decals.items[i].texture &&
                               staged_kind(stage, next->decals.items[i].host) <= DIO_KIND_SHAPE);
    for (int i = 1; i < next->seen.count; i++)
        dio_archive_expect(archive, next->seen.items[i].key > next->seen.items[i - 1].key);
    check_movers(archive, stage);
}

// ---- Writing and reading

void dio_world_write(DioArchive *archive, const DioWorld *world) {
    archive->art->world = world;
    ArchiveSection section = dio_archive_open(archive);
    WorldHead head = head_of(world);
    dio_archive_record(archive, head_fields, &head, NULL);
    dio_objects_write(archive, world);
    dio_cells_write(archive, world);
    archive_lists(archive, (DioWorld *)world, world_baseline(world));
    dio_archive_close(archive, section);
    archive->art->world = NULL;
}

// A grid cannot change its size without the risk of failing, so another world does that.
static bool choose_target(DioArchive *archive, WorldStage *stage, const WorldHead *head) {
    DioWorld *world = stage->world;
    bool same_map = head->columns == world->columns && head->rows == world->rows;
    if (same_map && head->storeys == world->storeys && head->storey_height == world->storey_height)
        return (stage->target = world);
    stage->target = same_map ? dio_world_copy(world, &archive->error)
                             : dio_world_create(head->columns, head->rows, &archive->error);
    return stage->target &&
           dio_archive_allocated(archive, dio_record_copy_names(stage->target, world)) &&
           dio_world_set_storeys(stage->target, head->storeys, head->storey_height,
                                 &archive->error);
}

void dio_world_read(DioArchive *archive, WorldStage *stage, DioWorld *world) {
    *stage = (WorldStage){.world = world};
    archive->art->world = world;
    ArchiveSection section = dio_archive_open(archive);
    WorldHead head = {0}, now = head_of(world);
    dio_archive_record(archive, head_fields, &head, NULL);
    if (archive_ok(archive) && check_baseline(archive, &head, &now) &&
        choose_target(archive, stage, &head) &&
        (stage->next = dio_allocate(1, sizeof *stage->next, &archive->error))) {
        dio_objects_read(archive, stage);
        dio_cells_read(archive, stage);
        archive_lists(archive, stage->next, world_baseline(world));
    }
    if (archive_ok(archive) && stage->next)
        check_lists(archive, stage);
    dio_archive_close(archive, section);
    archive->art->world = NULL;
}

// ---- Committing

static void mark_movers(DioWorld *world, bool moves) {
    for (int i = 0; i < world->movers.count; i++)
        world_object(world, world->movers.items[i].object)->moves = moves;
    world->shape_revision += world->movers.count > 0;
}

// What was worked out for the old contents must not pass for the new.
static void exchange_contents(DioWorld *world, DioWorld *other) {
    other->grid_revision += world->grid_revision + 1;
    other->shape_revision += world->shape_revision + 1;
    other->change_count += world->change_count + CHANGES_KEPT + 1;
    if (world->record && other->record)
        SWAP(world->record->copies, other->record->copies);
    else if (world->record) // it has no baseline or names
        SWAP(world->record, other->record);
    SWAP(*world, *other);
    SWAP(world->owners, other->owners);
}

void dio_world_commit(WorldStage *stage) {
    DioWorld *world = stage->target, *next = stage->next;
    dio_world_set_settings(world, &next->settings);
    world->seconds = next->seconds;
    world->stepped |= next->stepped;
    world->objects_added = next->objects_added;
    mark_movers(world, false);
    dio_objects_commit(stage);
    dio_cells_commit(stage);
    for (int i = 0; i < next->decals.count; i++)
        dio_texture_retain(next->decals.items[i].texture);
    dio_decals_clear(world);
    world->oldest_decal = next->oldest_decal;
    SWAP(world->decals, next->decals);
    SWAP(world->slides, next->slides);
    SWAP(world->ended_animations, next->ended_animations);
    SWAP(world->seen, next->seen);
    SWAP(world->keys, next->keys);
    SWAP(world->movers, next->movers);
    mark_movers(world, true);
    dio_refresh_pictures(world);
    if (world != stage->world)
        exchange_contents(stage->world, world);
}

void dio_world_stage_free(WorldStage *stage) {
    for (int i = 0; i < stage->objects.count; i++)
        dio_object_free(&stage->objects.items[i].object);
    free(stage->objects.items);
    free(stage->patches.items);
    if (stage->target != stage->world)
        dio_world_destroy(stage->target);
    DioWorld *next = stage->next;
    if (!next)
        return;
    void *arrays[] = {next->ids.slots.items, next->slides.items, next->ended_animations.items,
                      next->decals.items,    next->seen.items,   next->keys.items,
                      next->movers.items};
    for (int i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    free(next);
}

void dio_archive_whole_world(DioArchive *archive, DioWorld *world) {
    if (!archive->reading) {
        dio_world_write(archive, world);
        return;
    }
    WorldStage stage;
    dio_world_read(archive, &stage, world);
    if (archive_ok(archive) && stage.next)
        dio_world_commit(&stage);
    dio_world_stage_free(&stage);
}

// ---- The public calls

DioSnapshot *dio_world_snapshot(const DioWorld *world, DioError *error) {
    if (!world_given(world, error))
        return NULL;
    DioArchive archive;
    dio_archive_begin_writing(&archive, SNAPSHOT_WORLD);
    archive.art = &(ArtContext){0};
    dio_world_write(&archive, world);
    return dio_archive_end_writing(&archive, error);
}

bool dio_world_restore(DioWorld *world, const DioSnapshot *snapshot, DioError *error) {
    if (!world_given(world, error))
        return false;
    DioArchive archive;
    dio_archive_begin_reading(&archive, snapshot, SNAPSHOT_WORLD);
    archive.art = &(ArtContext){0};
    dio_archive_whole_world(&archive, world);
    return dio_archive_end_reading(&archive, error);
}
