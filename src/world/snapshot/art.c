// Textures and sheets in an archive. Each is a shared entry that says where to find it again, or
// failing that holds its pixels.
#include "world/snapshot/art.h"

#include "asset/figure.h"
#include "asset/image.h"

#include <stdlib.h>

typedef enum ArtSource { ART_NAMED, ART_IN_BASELINE, ART_FILE, ART_COPY } ArtSource;

// The worlds to look in: 0 is the one being saved, and the game's levels follow. NULL past the end.
static const DioWorld *searched_world(DioArchive *archive, int number) {
    const ArtContext *context = archive->art;
    if (number == 0)
        return context->world;
    return context->level_world ? context->level_world(archive, number - 1) : NULL;
}

// ---- Copies

static void write_pixels(DioArchive *archive, const DioImage *image) {
    dio_archive_index(archive, image->width, DIO_MAX_IMAGE_SIZE);
    dio_archive_index(archive, image->height, DIO_MAX_IMAGE_SIZE);
    for (int y = 0; y < image->height; y++)
        dio_archive_put(archive, image_row(image, y), (size_t)image->width * sizeof(DioColor));
}

static DioTexture *read_pixels(DioArchive *archive) {
    int width = dio_archive_index(archive, 0, DIO_MAX_IMAGE_SIZE);
    int height = dio_archive_index(archive, 0, DIO_MAX_IMAGE_SIZE);
    size_t size = (size_t)width * (size_t)height * sizeof(DioColor);
    const uint8_t *bytes = dio_archive_take(archive, size);
    DioImage *image = bytes ? dio_image_create(width, height, &archive->error) : NULL;
    for (int y = 0; image && y < height; y++)
        memcpy(image_row(image, y), bytes + (size_t)y * (size / (size_t)height),
               size / (size_t)height);
    DioTexture *texture = image ? dio_texture_create(image, &archive->error) : NULL;
    dio_image_destroy(image);
    return texture;
}

static const DioField step_fields[] = {DIO_FIELDS(DioAnimationStep, frame, seconds), {0}};
static const DioField animation_fields[] = {
    STRING_FIELD(Animation, name), DIO_FIELDS(Animation, loop), {0}};
static const DioField sheet_fields[] = {DIO_FIELDS(DioSheet, pivot), {0}};

static void archive_animations(DioArchive *archive, DioSheet *sheet) {
    int count = dio_archive_index(archive, sheet->animations.count, MAX_SHEET_FRAMES);
    for (int i = 0; i < count && archive_ok(archive); i++) {
        Animation animation = archive->reading ? (Animation){0} : sheet->animations.items[i];
        int room = 0;
        dio_archive_record(archive, animation_fields, &animation, NULL);
        dio_archive_list(archive, step_fields, &animation.steps, &animation.step_count, &room,
                         sizeof *animation.steps);
        if (archive->reading && archive_ok(archive))
            dio_sheet_add_animation(sheet, animation.name, animation.steps, animation.step_count,
                                    animation.loop, &archive->error);
        if (archive->reading)
            free(animation.steps);
    }
}

static void archive_views(DioArchive *archive, DioSheet *sheet) {
    int count = sheet->directions * sheet->frame_count;
    for (int view = 0; view < count && archive_ok(archive); view++) {
        DioTexture *texture = sheet->frames[view];
        dio_archive_texture(archive, &texture);
        bool mirrored =
            dio_archive_index(archive, sheet->mirrored[view], view >= sheet->frame_count);
        const DioImage *image = dio_texture_image(texture);
        const DioImage *first = view ? dio_texture_image(sheet->frames[0]) : image;
        if (archive->reading && dio_archive_expect(archive, image && image->width == first->width &&
                                                                image->height == first->height))
            dio_sheet_set_view(sheet, view % sheet->frame_count, view / sheet->frame_count, texture,
                               mirrored);
    }
}

// When reading, `sheet` is NULL. The result is then the caller's, even after a failure.
static DioSheet *archive_sheet_copy(DioArchive *archive, DioSheet *sheet) {
    int directions = dio_archive_index(archive, sheet ? sheet->directions : 0, MAX_DIRECTIONS);
    int frames = dio_archive_count(archive, sheet ? sheet->frame_count : 0);
    if (!sheet && dio_archive_expect(archive, frames && (directions == 1 || directions == 4 ||
                                                         directions == MAX_DIRECTIONS)))
        sheet = dio_sheet_allocate(frames, directions, &archive->error);
    if (!sheet)
        return NULL;
    dio_archive_record(archive, sheet_fields, sheet, NULL);
    archive_views(archive, sheet);
    archive_animations(archive, sheet);
    return sheet;
}

static bool same_textures(const DioTexture *first, const DioTexture *second) {
    const DioImage *a = dio_texture_image(first), *b = dio_texture_image(second);
    bool same = a && b && a->width == b->width && a->height == b->height;
    for (int y = 0; same && a != b && y < a->height; y++)
        same = memcmp(image_row(a, y), image_row(b, y), (size_t)a->width * sizeof(DioColor)) == 0;
    return same;
}

static bool same_animations(const Animation *a, const Animation *b) {
    bool same = dio_fields_equal(animation_fields, a, b) && a->step_count == b->step_count;
    for (int i = 0; same && i < a->step_count; i++)
        same = dio_fields_equal(step_fields, &a->steps[i], &b->steps[i]);
    return same;
}

static bool same_sheets(const DioSheet *a, const DioSheet *b) {
    bool same = a && b && a->directions == b->directions && a->frame_count == b->frame_count &&
                a->animations.count == b->animations.count && dio_fields_equal(sheet_fields, a, b);
    for (int i = 0; same && i < a->animations.count; i++)
        same = same_animations(&a->animations.items[i], &b->animations.items[i]);
    for (int i = 0; same && i < a->directions * a->frame_count; i++)
        same = a->mirrored[i] == b->mirrored[i] && same_textures(a->frames[i], b->frames[i]);
    return same;
}

static bool looks_the_same(Art a, Art b) {
    return a.sheet ? same_sheets(a.sheet, b.sheet) : same_textures(a.texture, b.texture);
}

// So that restoring again and again does not pile up copies.
static Art find_twin(const ArtContext *context, Art copy) {
    for (int i = 0; context->kept && i < context->kept->count; i++)
        if (looks_the_same(copy, context->kept->items[i]))
            return context->kept->items[i];
    for (int kind = 0; context->world && kind < KIND_COUNT; kind++)
        FOR_EACH_OBJECT (object, context->world, kind) {
            Art art = dio_object_art(context->world, object, copy.sheet ? 0 : 1);
            if (looks_the_same(copy, art))
                return art;
        }
    return copy;
}

static void keep(DioArchive *archive, Art art) {
    ArtList *kept = archive->art->kept;
    for (int i = 0; kept && i < kept->count; i++)
        if (art_address(kept->items[i]) == art_address(art))
            return;
    if (kept && dio_archive_allocated(archive, array_push(kept, art)))
        art_retain(art);
}

// ---- Writing

static int compare_addresses(const void *key, const void *use) {
    uintptr_t a = *(const uintptr_t *)key, b = ((const ArtUse *)use)->address;
    return (a > b) - (a < b);
}

static bool write_from_world(DioArchive *archive, int number, Art art) {
    const DioWorld *world = searched_world(archive, number);
    const WorldRecord *record = world ? world->record : NULL;
    uintptr_t address = art_address(art);
    for (int i = 0; record && i < record->names.count; i++)
        if (art_address(record->names.items[i].art) == address) {
            archive_put_number(archive, ART_NAMED);
            archive_put_number(archive, (uint64_t)number);
            dio_archive_text(archive, record->names.items[i].name);
            return true;
        }
    const WorldBaseline *baseline = record ? record->baseline : NULL;
    const ArtUse *use = baseline && baseline->uses.count
                            ? bsearch(&address, baseline->uses.items, (size_t)baseline->uses.count,
                                      sizeof *use, compare_addresses)
                            : NULL;
    if (use) {
        archive_put_number(archive, ART_IN_BASELINE);
        archive_put_number(archive, (uint64_t)number);
        archive_put_number(archive, use->object);
        archive_put_number(archive, (uint64_t)use->slot);
    }
    return use;
}

static bool write_entry(DioArchive *archive, const void *value) {
    Art art = *(const Art *)value;
    for (int number = 0; number == 0 || searched_world(archive, number); number++)
        if (write_from_world(archive, number, art))
            return false;
    const char *path = archive->art->path_of ? archive->art->path_of(archive, art) : NULL;
    archive_put_number(archive, path ? ART_FILE : ART_COPY);
    if (path)
        dio_archive_text(archive, path);
    else if (art.sheet)
        archive_sheet_copy(archive, art.sheet);
    else
        write_pixels(archive, dio_texture_image(art.texture));
    return !path;
}

// ---- Reading

// A player may have been started in a scene that the restore has only just made.
static Art add_figure(DioArchive *archive, DioWorld *world) {
    DioSheet *figure = dio_figure_create(&archive->error);
    bool added = figure && dio_world_name_sheet(world, FIGURE_NAME, figure, &archive->error);
    dio_sheet_release(figure);
    return (Art){.sheet = added ? figure : NULL};
}

static Art read_from_world(DioArchive *archive, ArtSource source) {
    const DioWorld *world = searched_world(archive, dio_archive_index(archive, 0, INT32_MAX));
    const WorldRecord *record = world ? world->record : NULL;
    if (source == ART_NAMED) {
        const char *name = dio_archive_text(archive, NULL);
        int at;
        if (record && array_locate(&record->names, name, &at))
            return record->names.items[at].art;
        if (world && strcmp(name, FIGURE_NAME) == 0)
            return add_figure(archive, (DioWorld *)world);
        archive_fail(archive, "the world has no art named '%s'", name);
        return (Art){0};
    }
    const DioWorld *level = record && record->baseline ? record->baseline->world : NULL;
    const Object *object = world_object(level, (DioId)archive_get_number(archive));
    int slot = dio_archive_index(archive, 0, ART_SLOTS - 1);
    return level ? dio_object_art(level, object, slot) : (Art){0};
}

static void release_texture(void *texture) {
    dio_texture_release(texture);
}

static void release_sheet(void *sheet) {
    dio_sheet_release(sheet);
}

typedef struct ArtRequest {
    bool is_sheet;
    Art art; // retained
} ArtRequest;

static void read_copy(DioArchive *archive, ArtRequest *request) {
    Art copy = request->is_sheet ? (Art){.sheet = archive_sheet_copy(archive, NULL)}
                                 : (Art){.texture = read_pixels(archive)};
    if (archive_ok(archive)) {
        request->art = art_retain(find_twin(archive->art, copy));
        keep(archive, request->art);
    }
    art_release(copy);
}

static void read_entry(DioArchive *archive, void *value) {
    ArtRequest *request = value;
    ArtSource source = (ArtSource)dio_archive_index(archive, 0, ART_COPY);
    if (source == ART_COPY)
        read_copy(archive, request);
    else if (source != ART_FILE)
        request->art = art_retain(read_from_world(archive, source));
    else if (dio_archive_expect(archive, archive->art->load))
        request->art = art_retain(
            archive->art->load(archive, dio_archive_text(archive, NULL), request->is_sheet));
}

// The game may own the art that it points to now, so that stays if it is as good as the copy.
static Art read_art(DioArchive *archive, Art now, bool is_sheet) {
    SharedEntry *entry = archive->at != archive->end && dio_archive_index(archive, 0, 1)
                             ? dio_archive_entry(archive)
                             : NULL;
    void (*release)(void *) = is_sheet ? release_sheet : release_texture;
    if (entry && !entry->made) {
        ArtRequest request = {.is_sheet = is_sheet};
        dio_archive_read_entry(archive, entry, read_entry, &request);
        void *made = is_sheet ? (void *)request.art.sheet : request.art.texture;
        if (made && !entry->made) {
            *entry = (SharedEntry){entry->at, entry->end, made, release};
        } else {
            art_release(request.art);
            archive_fail(archive, "its level no longer has some art that it uses");
        }
    }
    if (!entry || !dio_archive_expect(archive, entry->release == release))
        return (Art){0};
    Art art = is_sheet ? (Art){.sheet = entry->made} : (Art){.texture = entry->made};
    return *entry->at == ART_COPY && looks_the_same(art, now) ? now : art;
}

static Art archive_art(DioArchive *archive, Art art, bool is_sheet) {
    if (archive->reading)
        return archive->absent ? art : read_art(archive, art, is_sheet);
    const void *key = is_sheet ? (void *)art.sheet : art.texture;
    archive_put_number(archive, key != NULL);
    if (key)
        archive_put_number(archive, (uint64_t)dio_archive_share(archive, key, write_entry, &art));
    return art;
}

void dio_archive_texture(DioArchive *archive, void *value) {
    DioTexture **texture = value;
    if (!archive || !texture)
        return;
    Art art = archive_art(archive, (Art){.texture = *texture}, false);
    if (archive->reading)
        *texture = art.texture;
}

void dio_archive_sheet(DioArchive *archive, void *value) {
    DioSheet **sheet = value;
    if (!archive || !sheet)
        return;
    Art art = archive_art(archive, (Art){.sheet = *sheet}, true);
    if (archive->reading)
        *sheet = art.sheet;
}
