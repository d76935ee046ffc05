#include "world/snapshot/record.h"

#include "base/maths.h"

#include <diorama/snapshot.h>

#include <stdlib.h>

WorldRecord *dio_world_record(DioWorld *world, DioError *error) {
    if (world_given(world, error) && !world->record)
        world->record = dio_allocate(1, sizeof *world->record, error);
    return world ? world->record : NULL;
}

void dio_art_list_free(ArtList *list) {
    for (int i = 0; i < list->count; i++)
        art_release(list->items[i]);
    free(list->items);
}

static void release_baseline(WorldBaseline *baseline) {
    if (!baseline || --baseline->references > 0)
        return;
    dio_world_destroy(baseline->world);
    free(baseline->uses.items);
    free(baseline);
}

static void drop_baseline(WorldRecord *record) {
    release_baseline(record->baseline);
    for (int storey = 0; storey < DIO_MAX_STOREYS; storey++)
        free(record->patch_at[storey]);
    free(record->patches.items);
    *record = (WorldRecord){.names = record->names, .copies = record->copies};
}

void dio_record_destroy(WorldRecord *record) {
    if (!record)
        return;
    drop_baseline(record);
    for (int i = 0; i < record->names.count; i++) {
        free(record->names.items[i].name);
        art_release(record->names.items[i].art);
    }
    dio_art_list_free(&record->copies);
    free(record->names.items);
    free(record);
}

// ---- Cells

DioRect dio_patch_area(const DioWorld *world, int number) {
    int across = patch_span(world->columns), place = number % patches_a_storey(world);
    int x = place % across * PATCH_SIDE, y = place / across * PATCH_SIDE;
    return (DioRect){x, y, min_i(PATCH_SIDE, world->columns - x),
                     min_i(PATCH_SIDE, world->rows - y)};
}

// Room for a patch that the record lacks, or else NULL.
static CellPatch *add_patch(DioWorld *world, int storey, int place) {
    WorldRecord *record = world->record;
    if (!record->patch_at[storey])
        record->patch_at[storey] = calloc((size_t)patches_a_storey(world), sizeof(int));
    int *at = record->patch_at[storey];
    if (at && at[place])
        return NULL;
    CellPatch patch = {.number = storey * patches_a_storey(world) + place};
    if (!at || !array_push(&record->patches, patch)) {
        record->out_of_memory = true;
        return NULL;
    }
    at[place] = record->patches.count;
    return &record->patches.items[at[place] - 1];
}

void dio_record_cells(DioWorld *world, int storey, DioRect area) {
    if (!world_baseline(world))
        return;
    for (int y = area.y / PATCH_SIDE; y < patch_span(area.y + area.height); y++)
        for (int x = area.x / PATCH_SIDE; x < patch_span(area.x + area.width); x++) {
            CellPatch *patch = add_patch(world, storey, y * patch_span(world->columns) + x);
            for (int i = 0; patch && i < PATCH_CELLS; i++)
                patch->cells[i] = storey_cell(world, storey, x * PATCH_SIDE + i % PATCH_SIDE,
                                              y * PATCH_SIDE + i / PATCH_SIDE);
        }
}

// ---- The baseline

// A large map is only sampled, so that this costs a level's loading nothing.
static void hash_regions(const DioWorld *world, uint8_t regions[REGIONS]) {
    enum { SAMPLES_ACROSS = 64 };
    uint32_t hashes[REGIONS] = {0};
    for (int storey = 0; storey < world->storeys; storey++)
        for (int row = 0; row < world->rows; row += 1 + world->rows / SAMPLES_ACROSS)
            for (int x = 0; x < world->columns; x += 1 + world->columns / SAMPLES_ACROSS) {
                uint32_t *hash = &hashes[row * REGIONS_ACROSS / world->rows * REGIONS_ACROSS +
                                         x * REGIONS_ACROSS / world->columns];
                Cell cell = storey_cell(world, storey, x, row);
                for (int layer = 0; layer < COUNT_OF(cell.tiles); layer++)
                    *hash = (*hash + cell.tiles[layer]) * 0x9e3779b1u;
            }
    for (int i = 0; i < REGIONS; i++)
        regions[i] = (uint8_t)(hashes[i] >> 24);
}

static Fingerprint take_fingerprint(const DioWorld *world) {
    Fingerprint print = {.storeys = world->storeys};
    for (int kind = 0; kind < KIND_COUNT; kind++)
        FOR_EACH_OBJECT (object, world, kind) {
            uint32_t numbers[] = {object->id, (uint32_t)kind, object->parent};
            print.objects = dio_hash(print.objects, numbers, sizeof numbers);
            if (object->name)
                print.objects = dio_hash(print.objects, object->name, strlen(object->name));
            print.object_count++;
        }
    hash_regions(world, print.regions);
    return print;
}

Art dio_object_art(const DioWorld *world, const Object *object, int slot) {
    ObjectAssets assets =
        object ? dio_object_assets(object) : (ObjectAssets){{world->settings.background}, NULL};
    return slot ? (Art){.texture = assets.textures[slot - 1]} : (Art){.sheet = assets.sheet};
}

static int compare_uses(const void *left, const void *right) {
    const ArtUse *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return a->object != b->object ? (a->object < b->object ? -1 : 1) : a->slot - b->slot;
}

static bool note_uses(WorldBaseline *baseline, const Object *object) {
    enum { RECENT = 16 }; // most objects look like one just before, and need not be sorted
    for (int slot = 0; slot < ART_SLOTS; slot++) {
        ArtUse use = {art_address(dio_object_art(baseline->world, object, slot)),
                      object ? object->id : 0, slot};
        for (int i = max_i(baseline->uses.count - RECENT, 0);
             use.address && i < baseline->uses.count; i++)
            if (baseline->uses.items[i].address == use.address)
                use.address = 0;
        if (use.address && !array_push(&baseline->uses, use))
            return false;
    }
    return true;
}

static bool list_uses(WorldBaseline *baseline) {
    bool ok = note_uses(baseline, NULL);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        FOR_EACH_OBJECT (object, baseline->world, kind)
            ok = ok && note_uses(baseline, object);
    ArtUse *uses = baseline->uses.items;
    if (!uses)
        return ok;
    qsort(uses, (size_t)baseline->uses.count, sizeof *uses, compare_uses);
    int kept = 0;
    for (int i = 0; i < baseline->uses.count; i++)
        if (!kept || uses[i].address != uses[kept - 1].address)
            uses[kept++] = uses[i];
    baseline->uses.count = kept;
    return ok;
}

bool dio_world_set_baseline(DioWorld *world, DioError *error) {
    WorldRecord *record = dio_world_record(world, error);
    WorldBaseline *baseline = record ? dio_allocate(1, sizeof *baseline, error) : NULL;
    if (!baseline)
        return false;
    DioWorld gridless = *world;
    gridless.columns = gridless.rows = gridless.tree_height = 0;
    gridless.record = NULL;
    baseline->references = 1;
    if (!(baseline->world = dio_world_copy(&gridless, error)) || !list_uses(baseline)) {
        release_baseline(baseline);
        return dio_out_of_memory(error);
    }
    baseline->fingerprint = take_fingerprint(world);
    drop_baseline(record);
    record->baseline = baseline;
    return true;
}

// ---- Names

static bool name_art(DioWorld *world, const char *name, Art art, DioError *error) {
    WorldRecord *record = dio_world_record(world, error);
    if (!record)
        return false;
    if (!name || !art_address(art))
        return dio_fail(error, DIO_ERROR_DATA, "naming art takes a name, and a texture or sheet");
    int at;
    if (!array_locate(&record->names, name, &at)) {
        NamedArt none = {0};
        if (!array_reserve(&record->names, record->names.count + 1) ||
            !(none.name = dio_copy_text(name)))
            return dio_out_of_memory(error);
        array_insert(&record->names, at, none);
    }
    Art old = record->names.items[at].art;
    record->names.items[at].art = art_retain(art);
    art_release(old);
    return true;
}

bool dio_world_name_texture(DioWorld *world, const char *name, DioTexture *texture,
                            DioError *error) {
    return name_art(world, name, (Art){.texture = texture}, error);
}

bool dio_world_name_sheet(DioWorld *world, const char *name, DioSheet *sheet, DioError *error) {
    return name_art(world, name, (Art){.sheet = sheet}, error);
}

// ---- Copies

bool dio_record_copy_names(DioWorld *world, const DioWorld *source) {
    for (int i = 0; source->record && i < source->record->names.count; i++)
        if (!name_art(world, source->record->names.items[i].name,
                      source->record->names.items[i].art, NULL))
            return false;
    return true;
}

bool dio_record_copy(DioWorld *copy, const DioWorld *source) {
    const WorldRecord *record = source->record;
    copy->record = NULL;
    if (!record || !dio_world_record(copy, NULL))
        return !record;
    if ((copy->record->baseline = record->baseline))
        record->baseline->references++;
    for (int i = 0; i < record->patches.count; i++) {
        int number = record->patches.items[i].number, each = patches_a_storey(source);
        CellPatch *patch = add_patch(copy, number / each, number % each);
        if (!patch)
            return false;
        *patch = record->patches.items[i];
    }
    copy->record->out_of_memory = record->out_of_memory;
    return dio_record_copy_names(copy, source);
}
