// Entities, their walks and their data, and pointers to them.
#include "sim/navigation/follow.h"
#include "sim/snapshot/snapshot.h"

#include <stdlib.h>

static const DioField body_fields[] = {DIO_FIELDS(DioBody, radius, height, layers, mask, gravity,
                                                  bounce, friction, step_height, max_drop, fixed,
                                                  opens_doors, trigger, box, max_slope, keys),
                                       {0}};

static const DioField self_fields[] = {DIO_FIELDS(DioEntity, velocity, angle),
                                       DIO_STRUCT(DioEntity, body, body_fields),
                                       DIO_FIELD_IN(DioEntity, position, -FARTHEST, FARTHEST),
                                       DIO_FIELDS(DioEntity, on_ground, removed, id, object),
                                       {0}};

static const DioField entity_fields[] = {DIO_STRUCT(Entity, self, self_fields),
                                         DIO_STRUCT(Entity, before, dio_transform_fields),
                                         DIO_FIELD_IN(Entity, ground_slope, -FLT_MAX, FLT_MAX),
                                         DIO_FIELDS(Entity, deck, walker),
                                         {0}};

static const DioField follower_fields[] = {
    DIO_FIELD_IN(PathFollower, goal, -FARTHEST, FARTHEST),
    DIO_FIELD_IN(PathFollower, speed, 0, DIO_MAX_SPEED),
    DIO_FIELDS(PathFollower, nearest, stalled, least_left),
    DIO_FIELD_IN(PathFollower, retries, 0, INT16_MAX),
    DIO_FIELD_IN(PathFollower, bump, -2, 2),
    DIO_FIELD_IN(PathFollower, side_taken, -1, 1),
    DIO_FIELDS(PathFollower, waited, mover_place, reaches, standing, next),
    {0}};

static const DioField waypoint_fields[] = {DIO_FIELD_IN(Waypoint, at, -FARTHEST, FARTHEST),
                                           DIO_FIELDS(Waypoint, mover),
                                           DIO_FIELD_IN(Waypoint, stop, 0, DIO_MAX_STOPS - 1),
                                           DIO_FIELD_IN(Waypoint, on_mover, -FARTHEST, FARTHEST),
                                           {0}};

void dio_archive_body(DioArchive *archive, void *value) {
    dio_archive_record(archive, body_fields, value, NULL);
}

static void archive_follower(DioArchive *archive, Entity *entity) {
    int count = dio_archive_count(archive, entity->follower ? entity->follower->count : 0);
    if (count && archive->reading)
        entity->follower = dio_allocate(1, sizeof(PathFollower) + (size_t)count * sizeof(Waypoint),
                                        &archive->error);
    PathFollower *follower = entity->follower;
    if (!follower)
        return;
    dio_archive_record(archive, follower_fields, follower, NULL);
    for (int i = 0; i < count; i++)
        dio_archive_record(archive, waypoint_fields, &follower->points[i], NULL);
    if (archive->reading)
        follower->count = count;
    dio_archive_expect(archive,
                       follower->next >= 1 && follower->next <= count && !entity->self.removed);
}

// ---- Writing

// The types that entities have, numbered in the order in which they first come, from 0 for none.
// A type's name is written that first time.
typedef struct TypeList {
    ARRAY(TypeEntry *) types;
    ARRAY(const Entity *) last; // of each number: the next is saved as it differs from that one
} TypeList;

static const Entity blank;

static int add_type(DioArchive *archive, TypeList *list, TypeEntry *type) {
    bool added = array_push(&list->types, type) && array_push(&list->last, &blank);
    return dio_archive_allocated(archive, added) ? list->types.count - 1 : 0;
}

static int write_type(DioArchive *archive, TypeList *list, TypeEntry *type) {
    int number = 0;
    while (number < list->types.count && list->types.items[number] != type)
        number++;
    archive_put_number(archive, (uint64_t)number);
    if (number < list->types.count)
        return number;
    dio_archive_text(archive, type->rules.name);
    return add_type(archive, list, type);
}

void dio_entities_write(DioArchive *archive, const DioScene *scene) {
    TypeList list = {0};
    add_type(archive, &list, NULL);
    dio_archive_count(archive, scene->entities.count);
    for (int i = 0; i < scene->entities.count && archive_ok(archive); i++) {
        Entity *entity = (Entity *)scene->entities.items[i];
        int number = write_type(archive, &list, entity->type);
        dio_archive_index(archive, entity->self.type != &scene->no_rules, 1);
        dio_archive_text(archive, entity->self.name);
        dio_archive_record(archive, entity_fields, entity, list.last.items[number]);
        archive_follower(archive, entity);
        dio_archive_blame_owner(archive, "the entity type", entity->self.type->name);
        list.last.items[number] = entity;
    }
    dio_archive_handles(archive, (HandleTable *)&scene->entity_ids,
                        scene->entities.count - scene->removed_count);
    free(list.types.items);
    free(list.last.items);
}

// ---- Reading

static int read_type(DioArchive *archive, TypeList *list, DioScene *scene) {
    int number = dio_archive_index(archive, 0, list->types.count);
    if (number < list->types.count)
        return number;
    const char *name = dio_archive_text(archive, NULL);
    return archive_ok(archive)
               ? add_type(archive, list, dio_type_named(scene, name, &archive->error))
               : 0;
}

// The scene's entity that can stand for this one, so that pointers to it stay good.
static Entity *find_home(const DioScene *scene, Entity *made) {
    Entity *old = made->self.removed ? NULL : (Entity *)dio_entity_get(scene, made->self.id);
    if (!old || old->type != made->type || old->self.type != made->self.type ||
        strcmp(old->self.name, made->self.name) != 0)
        return made;
    if (made->self.data) {
        memcpy(made->self.data, old->self.data, made->self.type->data_size);
        dio_fields_disown(made->self.type->fields, made->self.data);
    }
    return old;
}

static void read_entity(DioArchive *archive, SceneStage *stage, TypeList *list) {
    DioScene *scene = stage->scene;
    int number = read_type(archive, list, scene);
    TypeEntry *type = list->types.items[number];
    bool has_rules = dio_archive_index(archive, 0, type != NULL);
    const char *name = dio_archive_text(archive, NULL);
    if (type && has_rules && !type->registered)
        archive_fail(archive, "no entity type \"%s\" is registered", type->rules.name);
    if (!dio_archive_allocated(archive, array_reserve(&stage->entities, stage->entities.count + 1)))
        return;
    Entity *made = dio_entity_allocate(type && has_rules ? &type->rules : &scene->no_rules, name,
                                       &archive->error);
    if (!made)
        return;
    DioEntity own = made->self;
    *made = *list->last.items[number];
    made->self.data = own.data;
    made->self.type = own.type;
    made->self.name = own.name;
    made->self.scene = scene;
    made->type = type;
    made->order = stage->entities.count;
    made->follower = NULL;
    dio_archive_record(archive, entity_fields, made, made);
    archive_follower(archive, made);
    stage->entities.items[stage->entities.count++] = (StagedEntity){made, find_home(scene, made)};
    list->last.items[number] = made;
}

// No two entities may carry one object. One that has been removed from the world is no matter.
static void note_carrier(DioArchive *archive, SceneStage *stage, const DioEntity *entity) {
    if (!staged_kind(&stage->world, entity->object))
        return;
    DioScene *next = stage->next;
    int slot = handle_slot(&stage->world.next->ids, entity->object);
    if (!dio_archive_allocated(archive, array_reserve(&next->carriers, slot + 1)))
        return;
    while (next->carriers.count <= slot)
        next->carriers.items[next->carriers.count++] = 0;
    dio_archive_expect(archive, !next->carriers.items[slot] && !entity->removed &&
                                    staged_kind(&stage->world, entity->object) != DIO_KIND_TILE);
    next->carriers.items[slot] = entity->id;
}

void dio_entities_read(DioArchive *archive, SceneStage *stage) {
    DioScene *next = stage->next;
    TypeList list = {0};
    add_type(archive, &list, NULL);
    for (int left = dio_archive_count(archive, 0); left > 0 && archive_ok(archive); left--)
        read_entity(archive, stage, &list);
    free(list.types.items);
    free(list.last.items);

    int count = stage->entities.count;
    for (int i = 0; i < count; i++)
        next->removed_count += stage->entities.items[i].made->self.removed;
    next->entity_ids.kind = HANDLE_ENTITY;
    dio_archive_handles(archive, &next->entity_ids, count - next->removed_count);
    dio_archive_allocated(archive, array_reserve(&next->entities, count));
    for (int i = 0; i < count && archive_ok(archive); i++) {
        const DioEntity *entity = &stage->entities.items[i].made->self;
        dio_archive_expect(archive,
                           entity->removed || dio_handle_restore(&next->entity_ids, entity->id, i));
        note_carrier(archive, stage, entity);
        next->entities.items[next->entities.count++] = &stage->entities.items[i].home->self;
    }
}

// ---- Data

// As the scene has them, or will have once it is committed.
static int entity_count(const DioArchive *archive, const SceneStage *stage) {
    return archive->reading ? stage->entities.count : stage->scene->entities.count;
}

static DioEntity *entity_at(const DioArchive *archive, const SceneStage *stage, int order) {
    return archive->reading ? &stage->entities.items[order].home->self
                            : stage->scene->entities.items[order];
}

// A removed entity's `remove` may have freed what its data points to.
static void archive_data(DioArchive *archive, const DioEntity *entity) {
    const DioEntityType *type = entity->type;
    if (entity->removed)
        return;
    if (archive->reading && entity->data)
        dio_archive_without(archive, type->fields, entity->data, DIO_FIELD_LINK);
    ArchiveSection section = dio_archive_open(archive);
    if (entity->data && (!archive->reading || archive->at != archive->end))
        dio_archive_struct(archive, type->fields, entity->data, type->data_size);
    dio_archive_close(archive, section);
    dio_archive_blame_owner(archive, "the entity type", type->name);
}

void dio_archive_entity_data(DioArchive *archive) {
    for (int number = 0; number < archive->scenes->stages.count; number++) {
        const SceneStage *stage = &archive->scenes->stages.items[number];
        archive->art->world = stage->scene->world;
        for (int i = 0; i < entity_count(archive, stage) && archive_ok(archive); i++)
            archive_data(archive, archive->reading ? &stage->entities.items[i].made->self
                                                   : stage->scene->entities.items[i]);
    }
    archive->art->world = NULL;
}

static int compare_addresses(const void *left, const void *right) {
    const EntityAddress *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

// The game may hold a pointer to an entity that has been freed, so it is not followed.
static EntityAddress look_up(DioArchive *archive, const DioEntity *entity) {
    SceneContext *context = archive->scenes;
    EntityAddress none = {(uintptr_t)entity, -1, 0};
    if (entity && !context->addresses.count) {
        for (int number = 0; number < context->stages.count; number++) {
            const SceneStage *stage = &context->stages.items[number];
            for (int i = 0; i < entity_count(archive, stage); i++) {
                EntityAddress address = {(uintptr_t)entity_at(archive, stage, i), number, i};
                dio_archive_allocated(archive, array_push(&context->addresses, address));
            }
        }
        if (context->addresses.count)
            qsort(context->addresses.items, (size_t)context->addresses.count, sizeof none,
                  compare_addresses);
    }
    const EntityAddress *found =
        entity && context->addresses.count
            ? bsearch(&none, context->addresses.items, (size_t)context->addresses.count,
                      sizeof none, compare_addresses)
            : NULL;
    return found ? *found : none;
}

void dio_archive_entity(DioArchive *archive, void *value) {
    DioEntity **entity = value;
    if (!archive || !entity)
        return;
    const SceneContext *context = archive->scenes;
    EntityAddress place =
        archive->reading && !archive->absent ? (EntityAddress){0} : look_up(archive, *entity);
    if (archive->absent) {
        *entity = place.scene < 0 ? NULL : *entity;
        return;
    }
    int number = dio_archive_index(archive, place.scene + 1, context->stages.count);
    const SceneStage *stage = number ? &context->stages.items[number - 1] : NULL;
    int order =
        stage ? dio_archive_index(archive, place.order, entity_count(archive, stage) - 1) : 0;
    if (archive->reading)
        *entity = stage && archive_ok(archive) ? entity_at(archive, stage, order) : NULL;
}

// ---- Committing

// Frees what its walk and its custom fields hold.
static void empty_out(DioArchive *archive, Entity *entity) {
    dio_follower_free(&entity->self);
    if (entity->self.data && !entity->self.removed)
        dio_archive_without(archive, entity->self.type->fields, entity->self.data,
                            DIO_FIELD_CUSTOM);
}

static void move_in(Entity *home, Entity *made) {
    DioEntity own = home->self;
    if (own.data)
        memcpy(own.data, made->self.data, own.type->data_size);
    *home = *made;
    home->self.data = own.data;
    home->self.name = own.name;
    free(made);
}

void dio_entities_commit(DioArchive *archive, SceneStage *stage) {
    DioScene *scene = stage->scene, *next = stage->next;
    SceneContext *context = archive->scenes;
    for (int i = 0; i < scene->entities.count; i++) {
        Entity *old = (Entity *)scene->entities.items[i];
        empty_out(archive, old);
        old->self.removed = true; // unless it is moved into
    }
    for (int i = 0; i < scene->types.count; i++)
        scene->types.items[i]->alive = 0;
    for (int i = 0; i < stage->entities.count; i++) {
        StagedEntity *staged = &stage->entities.items[i];
        if (staged->made->type && !staged->made->self.removed)
            staged->made->type->alive++;
        if (staged->home != staged->made)
            move_in(staged->home, staged->made);
        staged->made = NULL;
    }
    for (int i = 0; i < scene->entities.count; i++)
        if (scene->entities.items[i]->removed)
            context->dropped.items[context->dropped.count++] = (Entity *)scene->entities.items[i];
    scene->removed_count = next->removed_count;
    SWAP(scene->entities, next->entities);
    SWAP(scene->entity_ids, next->entity_ids);
    SWAP(scene->carriers, next->carriers);
    scene->body_index_valid = false;
    scene->indexed.count = scene->unindexed.count = scene->old_overlaps.count = 0;
}

void dio_staged_entities_free(DioArchive *archive, SceneStage *stage) {
    for (int i = 0; i < stage->entities.count; i++) {
        Entity *made = stage->entities.items[i].made;
        if (made)
            empty_out(archive, made);
        free(made);
    }
    free(stage->entities.items);
}
