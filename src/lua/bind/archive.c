// The list of things, in a snapshot.
#include "app/app.h"
#include "asset/figure.h"
#include "lua/bind/binding.h"
#include "render/draw/brush.h"
#include "world/snapshot/record.h"

#include <stdlib.h>

static int64_t archive_within(DioArchive *archive, int64_t value, int64_t low, int64_t high) {
    dio_archive_int(archive, &value);
    if (value >= low && value <= high)
        return value;
    dio_archive_fail(archive, "a script's handle is damaged");
    return low;
}

// Every platform is little-endian.
static void archive_memory(DioArchive *archive, void *memory, size_t size) {
    const char *bytes = memory;
    size_t saved = size;
    dio_archive_bytes(archive, &bytes, &saved);
    if (!memory || saved != size)
        dio_archive_fail(archive, "a script's image is damaged");
    else if (dio_archive_reading(archive))
        memcpy(memory, bytes, size);
}

static void archive_image(DioArchive *archive, HeldThing *thing) {
    const DioImage *old = thing->pointer;
    int width = (int)archive_within(archive, old ? old->width : 0, 1, DIO_MAX_IMAGE_SIZE);
    int height = (int)archive_within(archive, old ? old->height : 0, 1, DIO_MAX_IMAGE_SIZE);
    DioImage *image = thing->pointer = old ? thing->pointer : dio_image_create(width, height, NULL);
    if (!image)
        dio_archive_fail(archive, "out of memory");
    for (int y = 0; image && y < height; y++)
        archive_memory(archive, image->pixels + (size_t)y * (size_t)image->stride,
                       (size_t)width * sizeof(DioColor));
}

// A snapshot refers to a player's stand-in figure by name, and the load that would have named it
// may have chosen another level.
bool dio_bind_name_figure(Binding *binding, DioWorld *world, DioError *error) {
    static const char name[] = "dio.figure";
    int index;
    if (world->record && array_locate(&world->record->names, name, &index))
        return true;
    return (binding->figure || (binding->figure = dio_figure_create(error))) &&
           dio_world_name_sheet(world, name, binding->figure, error);
}

// The level that a world is of, or is a copy of, or NULL.
static DioLevel *level_beneath(const DioApp *app, const DioWorld *world) {
    for (const StateLayer *layer = app->layers; layer <= &app->layers[app->top]; layer++)
        for (int i = 0; i < layer->resources.count; i++) {
            const Resource *resource = &layer->resources.items[i];
            if ((resource->kind == RESOURCE_LEVEL || resource->kind == RESOURCE_PRIVATE_LEVEL) &&
                world_baseline(dio_level_world(resource->thing)) == world_baseline(world))
                return resource->thing;
        }
    return NULL;
}

// A copy of a level's world is saved as what differs from that, so it is read into another copy.
static bool archive_world(DioArchive *archive, Binding *binding, HeldThing *thing) {
    DioWorld *world = thing->pointer;
    DioLevel *level = world && thing->cost ? level_beneath(binding->app, world) : NULL;
    dio_archive_level(archive, &level);
    DioWorld *copy = level && !world ? dio_world_copy(dio_level_world(level), NULL) : NULL;
    if (copy)
        dio_bind_name_figure(binding, world = copy, NULL);
    dio_archive_world(archive, &world);
    if (copy != world)
        dio_world_destroy(copy);
    thing->pointer = world;
    return copy && copy == world;
}

// What is read belongs to the list if this returns true, and otherwise has still to be held.
static bool archive_pointer(DioArchive *archive, Binding *binding, HeldThing *thing) {
    static DioArchiveFn *const linked[HANDLE_TYPE_END] = {[TYPE_SCENE] = dio_archive_scene,
                                                          [TYPE_ADVENTURE] = dio_archive_adventure,
                                                          [TYPE_TEXTURE] = dio_archive_texture,
                                                          [TYPE_SHEET] = dio_archive_sheet,
                                                          [TYPE_FONT] = dio_archive_font};
    if (thing->type == TYPE_WORLD)
        return archive_world(archive, binding, thing);
    if (thing->type == TYPE_IMAGE) {
        archive_image(archive, thing);
    } else if (thing->type == TYPE_PALETTE) {
        if (!thing->pointer)
            thing->pointer = malloc(sizeof(DioPalette));
        archive_memory(archive, thing->pointer, sizeof(DioPalette));
    } else if (thing->type == TYPE_FONT && thing->cost) {
        dio_archive_fail(archive, "a font from image:to_font cannot be saved: load it from a file");
        return false;
    } else {
        if (linked[thing->type])
            linked[thing->type](archive, &thing->pointer);
        return false;
    }
    return true;
}

// Only music and loops come back with a voice.
static void archive_voices(Binding *binding, DioArchive *archive) {
    bool reading = dio_archive_reading(archive);
    binding->voices_started =
        (uint32_t)archive_within(archive, binding->voices_started, 0, UINT32_MAX);
    int count = dio_archive_count(archive, binding->voices.count);
    if (reading)
        binding->voices.count = 0;
    for (int i = 0; i < count && !dio_archive_failed(archive); i++) {
        NumberedVoice numbered = reading ? (NumberedVoice){0} : binding->voices.items[i];
        numbered.number = (uint32_t)archive_within(archive, numbered.number, 0, UINT32_MAX);
        dio_archive_voice(archive, &numbered.voice);
        if (reading && numbered.voice && !array_push(&binding->voices, numbered))
            dio_archive_fail(archive, "out of memory");
    }
}

void dio_bind_archive(Binding *binding, DioArchive *archive) {
    archive_voices(binding, archive);
    bool reading = dio_archive_reading(archive);
    if (reading)
        dio_bind_drop_layer(binding, 0);
    else
        dio_bind_drop_destroyed(binding);
    binding->made =
        (uint32_t)archive_within(archive, binding->made, 0, FIRST_READ_ONLY_SERIAL - FIRST_SERIAL);
    int count = dio_archive_count(archive, binding->things.count);
    int64_t serial = FIRST_SERIAL - 1;
    for (int i = 0; i < count && !dio_archive_failed(archive); i++) {
        HeldThing thing = reading ? (HeldThing){0} : binding->things.items[i];
        serial =
            archive_within(archive, thing.serial, serial + 1, FIRST_SERIAL + binding->made - 1);
        thing.serial = (uint32_t)serial;
        thing.type = (ApiType)archive_within(archive, thing.type, TYPE_SCENE, TYPE_PALETTE);
        thing.layer = (int)archive_within(archive, thing.layer, 0, DIO_MAX_OVERLAYS + 1);
        thing.lent = archive_within(archive, thing.lent, 0, 1);
        thing.cost = (size_t)archive_within(archive, (int64_t)thing.cost, 0, INT32_MAX);
        bool owned = archive_pointer(archive, binding, &thing);
        if (reading && thing.pointer && !dio_bind_restore_thing(binding, thing, owned))
            dio_archive_fail(archive, "out of memory");
    }
}
