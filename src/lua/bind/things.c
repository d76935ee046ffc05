// The list of things that handles name. Each is held or owned, so its pointer stays good until it
// is dropped from here, which is no later than its state's unload.
#include "app/app.h"
#include "lua/bind/binding.h"
#include "render/draw/brush.h"
#include "sim/scene.h"

#include <assert.h>
#include <stdlib.h>

Thing *dio_bind_thing(Binding *binding, uint32_t serial) {
    Thing *things = binding->things.items;
    if (binding->last_found < binding->things.count && things[binding->last_found].serial == serial)
        return &things[binding->last_found];
    for (int low = 0, high = binding->things.count; low < high;) {
        int middle = (low + high) / 2;
        if (things[middle].serial == serial)
            return &things[binding->last_found = middle];
        if (things[middle].serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

Thing *dio_bind_thing_at(Binding *binding, ApiType type, const void *pointer) {
    Thing *things = binding->things.items;
    if (binding->last_found < binding->things.count &&
        things[binding->last_found].pointer == pointer)
        return &things[binding->last_found];
    for (int i = 0; i < binding->things.count; i++)
        if (things[i].pointer == pointer && things[i].type == type)
            return &things[binding->last_found = i];
    return NULL;
}

DioScene *dio_bind_scene(Binding *binding, uint32_t serial) {
    const Thing *thing = dio_bind_thing(binding, serial);
    DioScene *scene = thing && thing->type == TYPE_SCENE ? thing->pointer : NULL;
    return scene && !scene->destroyed ? scene : NULL;
}

DioWorld *dio_bind_world(Binding *binding, uint32_t serial) {
    const Thing *thing = dio_bind_thing(binding, serial);
    return thing && thing->type == TYPE_WORLD ? thing->pointer
                                              : dio_scene_world(dio_bind_scene(binding, serial));
}

static void hold(ApiType type, void *pointer) {
    if (type == TYPE_SCENE)
        scene_hold(pointer);
    else if (type == TYPE_WORLD)
        ((DioWorld *)pointer)->owners.references++;
    else if (type == TYPE_TEXTURE)
        dio_texture_retain(pointer);
    else if (type == TYPE_SHEET)
        dio_sheet_retain(pointer);
}

static void release(ApiType type, void *pointer, bool made) {
    if (type == TYPE_SCENE)
        dio_scene_release(pointer);
    else if (type == TYPE_WORLD)
        dio_world_destroy(pointer);
    else if (type == TYPE_TEXTURE)
        dio_texture_release(pointer);
    else if (type == TYPE_SHEET)
        dio_sheet_release(pointer);
    else if (type == TYPE_IMAGE)
        dio_image_destroy(pointer);
    else if (type == TYPE_PALETTE)
        dio_palette_destroy(pointer);
    else if (type == TYPE_FONT && made)
        dio_font_destroy(pointer);
}

static void destroy_world(void *world) {
    dio_world_destroy(world);
}

static size_t pixel_bytes(const DioImage *image) {
    return image ? (size_t)image->width * (size_t)image->height * sizeof(DioColor) : 0;
}

// It need only be near enough to stop a script that makes things without end.
static size_t cost_of(ApiType type, const void *pointer) {
    size_t least = 16 << 10;
    switch (type) {
    case TYPE_IMAGE:
        return least + pixel_bytes(pointer);
    case TYPE_TEXTURE:
        return least + 2 * pixel_bytes(dio_texture_image(pointer));
    case TYPE_SHEET:
        return least + (size_t)dio_sheet_frame_count(pointer) * 8 *
                           pixel_bytes(dio_texture_image(dio_sheet_frame(pointer, 0)));
    case TYPE_WORLD:
        return least + (size_t)dio_world_columns(pointer) * (size_t)dio_world_rows(pointer) * 12;
    default:
        return 1 << 20;
    }
}

// The layer whose state owns something, or else `otherwise`.
static int layer_of(const DioApp *app, const void *pointer, int otherwise) {
    for (int layer = 0; layer <= app->top; layer++)
        for (int i = 0; i < app->layers[layer].resources.count; i++)
            if (app->layers[layer].resources.items[i].thing == pointer)
                return layer;
    return otherwise;
}

// What draw comes by is numbered apart, so that a run with no window has the same numbers.
Thing *dio_bind_add_thing(Binding *binding, ApiType type, void *pointer, bool made) {
    uint32_t serial = binding->read_only ? FIRST_READ_ONLY_SERIAL + binding->made_read_only
                                         : FIRST_SERIAL + binding->made;
    bool numbered = serial < (binding->read_only ? 1u << SERIAL_BITS : FIRST_READ_ONLY_SERIAL);
    if (!made)
        hold(type, pointer);
    DioApp *app = binding->app;
    Thing thing = {.serial = serial,
                   .type = type,
                   .pointer = pointer,
                   .layer = layer_of(app, pointer, type == TYPE_FONT && !made ? 0 : app->current),
                   .cost = made ? cost_of(type, pointer) : 0};
    if (!numbered || !array_push(&binding->things, thing)) {
        release(type, pointer, made);
        return NULL;
    }
    if (made && type == TYPE_WORLD && !binding->read_only) { // snapshots look among the state's
        hold(type, pointer);
        dio_app_own(binding->app, pointer, destroy_world, NULL);
    }
    ++*(binding->read_only ? &binding->made_read_only : &binding->made);
    binding->cost += thing.cost;
    return &binding->things.items[binding->things.count - 1];
}

void dio_bind_drop_thing(Binding *binding, Thing *thing) {
    Thing dropped = *thing;
    int index = (int)(thing - binding->things.items);
    assert(index >= 0 && index < binding->things.count && binding->cost >= dropped.cost);
    array_remove(&binding->things, index);
    binding->cost -= dropped.cost;
    release(dropped.type, dropped.pointer, dropped.cost);
}

void dio_bind_drop_layer(Binding *binding, int layer) {
    for (int i = binding->things.count; i-- > 0;)
        if (binding->things.items[i].layer >= layer)
            dio_bind_drop_thing(binding, &binding->things.items[i]);
}

void dio_bind_drop_read_only(Binding *binding) {
    for (int i = binding->things.count;
         i-- > 0 && binding->things.items[i].serial >= FIRST_READ_ONLY_SERIAL;)
        dio_bind_drop_thing(binding, &binding->things.items[i]);
    binding->made_read_only %= FIRST_READ_ONLY_SERIAL / 2;
}

void dio_bind_drop_destroyed(Binding *binding) {
    for (int i = binding->things.count; i-- > 0;) {
        Thing *thing = &binding->things.items[i];
        if (thing->type == TYPE_SCENE && ((DioScene *)thing->pointer)->destroyed)
            dio_bind_drop_thing(binding, thing);
    }
}

// ---- Snapshots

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

static void archive_image(DioArchive *archive, Thing *thing) {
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

// What is read belongs to the list if this returns true, and otherwise has still to be held.
static bool archive_pointer(DioArchive *archive, Thing *thing) {
    static DioArchiveFn *const linked[HANDLE_TYPE_END] = {
        [TYPE_SCENE] = dio_archive_scene,         [TYPE_WORLD] = dio_archive_world,
        [TYPE_ADVENTURE] = dio_archive_adventure, [TYPE_TEXTURE] = dio_archive_texture,
        [TYPE_SHEET] = dio_archive_sheet,         [TYPE_FONT] = dio_archive_font};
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

void dio_bind_archive(Binding *binding, DioArchive *archive) {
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
        Thing thing = reading ? (Thing){0} : binding->things.items[i];
        serial =
            archive_within(archive, thing.serial, serial + 1, FIRST_SERIAL + binding->made - 1);
        thing.serial = (uint32_t)serial;
        thing.type = (ApiType)archive_within(archive, thing.type, TYPE_SCENE, TYPE_PALETTE);
        thing.layer = (int)archive_within(archive, thing.layer, 0, DIO_MAX_OVERLAYS + 1);
        thing.lent = archive_within(archive, thing.lent, 0, 1);
        thing.cost = (size_t)archive_within(archive, (int64_t)thing.cost, 0, INT32_MAX);
        bool owned = archive_pointer(archive, &thing);
        if (!reading || !thing.pointer)
            continue;
        if (!owned)
            hold(thing.type, thing.pointer);
        thing.layer = layer_of(binding->app, thing.pointer, thing.layer);
        if (array_push(&binding->things, thing)) {
            binding->cost += thing.cost;
        } else {
            release(thing.type, thing.pointer, false);
            dio_archive_fail(archive, "out of memory");
        }
    }
}
