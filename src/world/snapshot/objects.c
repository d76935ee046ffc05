// The objects of each kind, in their order. A run of those that are as in the baseline is only its
// length, and any other is what differs from its own original, or else from the one before it.
#include "world/snapshot/snapshot.h"

#include <stdlib.h>

const DioField dio_transform_fields[] = {DIO_FIELDS(Transform, position, angle), {0}};

const DioField dio_pose_fields[] = {DIO_FIELD_IN(Transform, position, -FARTHEST, FARTHEST),
                                    DIO_FIELD_IN(Transform, angle, -FLT_MAX, FLT_MAX),
                                    {0}};

static const DioField mapping_fields[] = {
    DIO_FIELDS(DioMapping, scale, offset, scroll, keep_proportions), {0}};

static const DioField door_fields[] = {
    DIO_FIELDS(DioDoor, motion, side, reversed, start, seconds, wait),
    STRING_FIELD(DioDoor, key),
    STRING_FIELD(DioDoor, open_sound),
    STRING_FIELD(DioDoor, close_sound),
    STRING_FIELD(DioDoor, locked_sound),
    {0}};

static const DioField tile_fields[] = {DIO_FIELDS(DioTile, texture, top, side, sheet, form, span,
                                                  height, floor_z, ceiling_z, self_lit, solid, rise,
                                                  paths_avoid),
                                       DIO_STRUCT(DioTile, mapping, mapping_fields),
                                       DIO_STRUCT(DioTile, door, door_fields),
                                       {0}};

static const DioField shape_fields[] = {DIO_FIELDS(DioShape, position, angle, form, size, texture),
                                        DIO_ARRAY(DioShape, faces),
                                        DIO_FIELDS(DioShape, sheet, tint, opacity, two_sided,
                                                   repeat, self_lit, casts_shadow, solid, rise),
                                        DIO_STRUCT(DioShape, mapping, mapping_fields),
                                        {0}};

static const DioField sprite_fields[] = {DIO_FIELDS(DioSprite, position, angle, texture, sheet,
                                                    frame, scale, pivot, tint, opacity, shadow,
                                                    flipped, self_lit),
                                         {0}};

static const DioField light_fields[] = {DIO_FIELDS(DioLight, position, angle, color, radius,
                                                   intensity, flicker, cone, softness, pitch,
                                                   casts_shadow, on_camera),
                                        {0}};

static const DioField object_fields[] = {
    DIO_FIELDS(Object, age_rank, parent, first_child, next_sibling, previous_sibling),
    STRING_FIELD(Object, name),
    DIO_FIELD_IN(Object, hot_zone, 0, MAX_COORDINATE),
    DIO_FIELDS(Object, hidden, click_through, stairs),
    DIO_FIELD_IN(Object, animation_seconds, 0, FLT_MAX),
    {0}};

// What the user gave, for each kind.
static const struct {
    const DioField *fields;
    size_t size;
} descriptions[KIND_COUNT] = {
    [DIO_KIND_TILE] = {tile_fields, sizeof(DioTile)},
    [DIO_KIND_SHAPE] = {shape_fields, sizeof(DioShape)},
    [DIO_KIND_SPRITE] = {sprite_fields, sizeof(DioSprite)},
    [DIO_KIND_LIGHT] = {light_fields, sizeof(DioLight)},
    [DIO_KIND_PROP] = {dio_transform_fields, sizeof(Transform)},
};

void dio_archive_sprite(DioArchive *archive, void *value) {
    dio_archive_record(archive, sprite_fields, value, NULL);
}

void dio_archive_shape(DioArchive *archive, void *value) {
    dio_archive_record(archive, shape_fields, value, NULL);
}

void dio_archive_light(DioArchive *archive, void *value) {
    dio_archive_record(archive, light_fields, value, NULL);
}

// Most objects are unchanged, and comparing their bytes tells that soonest.
static bool same_objects(const Object *a, const Object *b) {
    if (a->id != b->id || a->animation != b->animation)
        return false;
    size_t after_name = offsetof(Object, hot_zone);
    size_t rest = offsetof(Object, local) + descriptions[a->kind].size - after_name;
    if (memcmp(a, b, offsetof(Object, previous_sibling) + sizeof(DioId)) == 0 &&
        memcmp((const char *)a + after_name, (const char *)b + after_name, rest) == 0)
        return a->name && b->name ? strcmp(a->name, b->name) == 0 : a->name == b->name;
    return dio_fields_equal(descriptions[a->kind].fields, &a->local, &b->local) &&
           dio_fields_equal(object_fields, a, b);
}

// By name, as the sheet may gain others. One that it has lost is no longer played.
static void archive_animation(DioArchive *archive, Object *sprite) {
    const DioSheet *sheet = sprite->sprite.sheet;
    bool plays = dio_archive_index(archive, sprite->animation >= 0, 1);
    if (archive->reading)
        sprite->animation =
            plays ? dio_sheet_find_animation(sheet, dio_archive_text(archive, NULL)) : -1;
    else if (plays)
        dio_archive_text(archive, sheet->animations.items[sprite->animation].name);
}

// When reading, `object` is filled in, and may be `previous`.
static void archive_object(DioArchive *archive, Object *object, const Object *previous,
                           const DioWorld *level) {
    DioId id = archive->reading ? (DioId)archive_get_number(archive) : object->id;
    const Object *original = world_object_of(level, id, previous->kind);
    const Object *like = original ? original : previous;
    if (archive->reading) {
        if (object != like)
            *object = *like;
        object->id = id;
    } else {
        archive_put_number(archive, id);
    }
    dio_archive_record(archive, object_fields, object, like);
    dio_archive_record(archive, descriptions[like->kind].fields, &object->local, &like->local);
    if (like->kind == DIO_KIND_SPRITE)
        archive_animation(archive, object);
}

static const DioWorld *level_of(const DioWorld *world) {
    return world_baseline(world) ? world_baseline(world)->world : NULL;
}

static int count_in(const DioWorld *level, DioKind kind) {
    return level ? level->objects[kind].count : 0;
}

// ---- Writing

static void write_kind(DioArchive *archive, const DioWorld *world, DioKind kind) {
    const DioWorld *level = level_of(world);
    Object *objects = world->objects[kind].items;
    const Object *previous = &(Object){.kind = kind};
    int count = world->objects[kind].count, shared = count_in(level, kind);
    for (int i = 0; i < count; i++) {
        int first = i;
        while (i < count && i < shared && same_objects(&objects[i], &level->objects[kind].items[i]))
            i++;
        archive_put_number(archive, (uint64_t)(i - first));
        if (i < count) {
            archive_object(archive, &objects[i], previous, level);
            previous = &objects[i];
        }
    }
}

void dio_objects_write(DioArchive *archive, const DioWorld *world) {
    int total = 0;
    for (int kind = DIO_KIND_TILE; kind < KIND_COUNT; kind++)
        total += dio_archive_index(archive, world->objects[kind].count, INT32_MAX);
    dio_archive_handles(archive, (HandleTable *)&world->ids, total);
    for (int kind = DIO_KIND_TILE; kind < KIND_COUNT; kind++)
        write_kind(archive, world, (DioKind)kind);
}

// ---- Reading

// An object's place in the tree of what is attached to what.
typedef struct TreeLinks {
    DioId id, parent, first_child, next_sibling, previous_sibling;
} TreeLinks;

typedef struct ObjectReader {
    DioArchive *archive;
    WorldStage *stage;
    TreeLinks *links; // by the slot of an id. Tiles have none
} ObjectReader;

static void stage_object(ObjectReader *reader, const Object *object, int index) {
    DioArchive *archive = reader->archive;
    WorldStage *stage = reader->stage;
    DioWorld *world = stage->target;
    if (!dio_archive_expect(archive, dio_handle_restore(&stage->next->ids, object->id,
                                                        index * KIND_COUNT + (int)object->kind)))
        return;
    if (object->kind != DIO_KIND_TILE)
        reader->links[handle_slot(&world->ids, object->id)] =
            (TreeLinks){object->id, object->parent, object->first_child, object->next_sibling,
                        object->previous_sibling};
    if (index < world->objects[object->kind].count &&
        same_objects(object, &world->objects[object->kind].items[index]))
        return;
    if (!dio_archive_allocated(archive, array_reserve(&stage->objects, stage->objects.count + 1)))
        return;
    StagedObject *staged = &stage->objects.items[stage->objects.count++];
    staged->index = index;
    staged->object = *object;
    dio_object_hold_assets(object, true);
    if (object->name)
        dio_archive_allocated(archive, (staged->object.name = dio_copy_text(object->name)));
    if (object->kind == DIO_KIND_TILE)
        dio_archive_allocated(archive, dio_door_keep_texts(world, &staged->object.tile.door));
}

static void check_object(DioArchive *archive, const Object *object) {
    const char *fault = dio_object_error(object);
    if (fault)
        archive_fail(archive, "%s", fault);
    dio_archive_expect(archive, object->kind != DIO_KIND_TILE ||
                                    !(object->parent | object->first_child | object->next_sibling |
                                      object->previous_sibling));
}

static void read_kind(ObjectReader *reader, DioKind kind) {
    DioArchive *archive = reader->archive;
    const DioWorld *level = level_of(reader->stage->target);
    Object object = {.kind = kind, .animation = -1};
    int count = reader->stage->next->objects[kind].count, shared = count_in(level, kind);
    for (int i = 0; i < count && archive_ok(archive); i++) {
        int most = (count < shared ? count : shared) - i;
        for (int run = dio_archive_index(archive, 0, most > 0 ? most : 0); run > 0; run--, i++)
            stage_object(reader, &level->objects[kind].items[i], i);
        if (i == count)
            break;
        archive_object(archive, &object, &object, level);
        check_object(archive, &object);
        if (archive_ok(archive))
            stage_object(reader, &object, i);
    }
}

// How many objects hang from this one, itself included. Negative if their links disagree.
static int count_tree(const ObjectReader *reader, const TreeLinks *root, int depth) {
    const HandleTable *ids = &reader->stage->next->ids;
    int count = 1;
    for (DioId id = root->first_child, previous = 0; id;) {
        const TreeLinks *child =
            handle_value(ids, id) >= 0 ? &reader->links[handle_slot(ids, id)] : NULL;
        bool fits = child && child->parent == root->id && child->previous_sibling == previous;
        int below =
            fits && depth < MAX_ATTACHMENT_DEPTH ? count_tree(reader, child, depth + 1) : -1;
        if (below < 0)
            return -1;
        count += below;
        previous = id;
        id = child->next_sibling;
    }
    return count;
}

static bool links_make_trees(const ObjectReader *reader, int placed) {
    for (int slot = 1; slot <= reader->stage->next->ids.slots.count; slot++) {
        const TreeLinks *root = &reader->links[slot];
        int count = root->id && !root->parent ? count_tree(reader, root, 0) : 0;
        if (count < 0 || (count && (root->next_sibling || root->previous_sibling)))
            return false;
        placed -= count;
    }
    return placed == 0;
}

// Gives how many there are in all.
static int read_counts(DioArchive *archive, WorldStage *stage) {
    const DioWorld *level = level_of(stage->target);
    int total = 0;
    for (int kind = DIO_KIND_TILE; kind < KIND_COUNT; kind++) {
        int count = dio_archive_index(
            archive, 0, kind == DIO_KIND_TILE ? MAX_TILES : handle_limit(HANDLE_OBJECT));
        int added = count - count_in(level, (DioKind)kind);
        // The level's own cells need its tiles.
        if (!dio_archive_expect(archive, added <= archive->end - archive->at &&
                                             (added >= 0 || kind != DIO_KIND_TILE)))
            return 0;
        total += stage->next->objects[kind].count = count;
    }
    return total;
}

void dio_objects_read(DioArchive *archive, WorldStage *stage) {
    DioWorld *world = stage->target, *next = stage->next;
    int total = read_counts(archive, stage);
    dio_archive_handles(archive, &next->ids, total);
    ObjectReader reader = {archive, stage,
                           calloc((size_t)next->ids.slots.count + 1, sizeof(TreeLinks))};
    for (int kind = DIO_KIND_TILE;
         kind < KIND_COUNT && dio_archive_allocated(archive, reader.links); kind++) {
        read_kind(&reader, (DioKind)kind);
        if (archive_ok(archive))
            dio_archive_allocated(archive,
                                  array_reserve(&world->objects[kind], next->objects[kind].count));
    }
    if (archive_ok(archive) &&
        dio_archive_expect(archive,
                           links_make_trees(&reader, total - next->objects[DIO_KIND_TILE].count)))
        dio_archive_allocated(archive,
                              dio_nearby_reserve(world, next->objects[DIO_KIND_SHAPE].count));
    free(reader.links);
}

// ---- Committing

// Its id is still needed, by the shapes that are filed with it.
static void take_out(DioWorld *world, Object *object) {
    if (object->kind == DIO_KIND_SHAPE) {
        world->shape_revision++;
        dio_note_change(world, object->bounds);
        dio_nearby_remove(world, object);
    }
    dio_object_free(object);
}

static Object *place_of(const DioWorld *world, const StagedObject *staged) {
    return &world->objects[staged->object.kind].items[staged->index];
}

void dio_objects_commit(WorldStage *stage) {
    DioWorld *world = stage->target;
    StagedObject *staged = stage->objects.items;
    int count = stage->objects.count;
    for (int i = 0; i < count; i++)
        if (staged[i].index < world->objects[staged[i].object.kind].count)
            take_out(world, place_of(world, &staged[i]));
    for (int kind = 0; kind < KIND_COUNT; kind++)
        for (int i = stage->next->objects[kind].count; i < world->objects[kind].count; i++)
            take_out(world, &world->objects[kind].items[i]);

    for (int i = 0; i < count; i++) {
        Object *object = place_of(world, &staged[i]);
        bool is_tile = staged[i].object.kind == DIO_KIND_TILE;
        DioTile old;
        if (is_tile)
            old = staged[i].index < world->objects[DIO_KIND_TILE].count ? object->tile
                                                                        : staged[i].object.tile;
        *object = staged[i].object;
        object->square = 0;
        object->moves = false;
        if (is_tile)
            dio_tile_changed(world, &old, &object->tile);
    }
    for (int kind = 0; kind < KIND_COUNT; kind++)
        world->objects[kind].count = stage->next->objects[kind].count;
    SWAP(world->ids, stage->next->ids);
    for (int i = 0; i < count; i++)
        dio_object_refresh(world, place_of(world, &staged[i]));
    stage->objects.count = 0;
}
