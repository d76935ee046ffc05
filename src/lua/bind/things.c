// The list of things that handles name. Each is held or owned, so its pointer stays good until it
// is dropped from here, which is no later than its state's unload.
#include "app/app.h"
#include "base/maths.h"
#include "lua/bind/binding.h"
#include "sim/scene.h"

#include <assert.h>

HeldThing *dio_bind_thing(Binding *binding, uint32_t serial) {
    HeldThing *things = binding->things.items;
    if (binding->last_found < binding->things.count && things[binding->last_found].serial == serial)
        return &things[binding->last_found];
    int at;
    LOWER_BOUND(at, binding->things.count, things[at].serial < serial);
    return at < binding->things.count && things[at].serial == serial
               ? &things[binding->last_found = at]
               : NULL;
}

HeldThing *dio_bind_thing_at(Binding *binding, ApiType type, const void *pointer) {
    HeldThing *things = binding->things.items;
    if (binding->last_found < binding->things.count &&
        things[binding->last_found].pointer == pointer)
        return &things[binding->last_found];
    for (int i = 0; i < binding->things.count; i++)
        if (things[i].pointer == pointer && things[i].type == type)
            return &things[binding->last_found = i];
    return NULL;
}

DioScene *dio_bind_scene(Binding *binding, uint32_t serial) {
    const HeldThing *thing = dio_bind_thing(binding, serial);
    DioScene *scene = thing && thing->type == TYPE_SCENE ? thing->pointer : NULL;
    return scene && !scene->destroyed ? scene : NULL;
}

DioWorld *dio_bind_world(Binding *binding, uint32_t serial) {
    const HeldThing *thing = dio_bind_thing(binding, serial);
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
HeldThing *dio_bind_add_thing(Binding *binding, ApiType type, void *pointer, bool made) {
    uint32_t serial = binding->read_only ? FIRST_READ_ONLY_SERIAL + binding->made_read_only
                                         : FIRST_SERIAL + binding->made;
    bool numbered = serial < (binding->read_only ? 1u << SERIAL_BITS : FIRST_READ_ONLY_SERIAL);
    if (!made)
        hold(type, pointer);
    DioApp *app = binding->app;
    HeldThing thing = {.serial = serial,
                       .type = type,
                       .pointer = pointer,
                       .layer =
                           layer_of(app, pointer, type == TYPE_FONT && !made ? 0 : app->current),
                       .cost = made ? cost_of(type, pointer) : 0};
    if (!numbered || !array_push(&binding->things, thing)) {
        release(type, pointer, made);
        return NULL;
    }
    ++*(binding->read_only ? &binding->made_read_only : &binding->made);
    binding->cost += thing.cost;
    return &binding->things.items[binding->things.count - 1];
}

bool dio_bind_restore_thing(Binding *binding, HeldThing thing, bool owned) {
    if (!owned)
        hold(thing.type, thing.pointer);
    if (thing.type == TYPE_WORLD) // the state was given any that had to be made
        dio_app_free(binding->app, thing.pointer);
    // An adventure may now be another state's than its room, and must go with whichever ends first.
    thing.layer = max_i(thing.layer, layer_of(binding->app, thing.pointer, 0));
    bool added = array_push(&binding->things, thing);
    if (added)
        binding->cost += thing.cost;
    else
        release(thing.type, thing.pointer, false);
    return added;
}

void dio_bind_drop_thing(Binding *binding, HeldThing *thing) {
    HeldThing dropped = *thing;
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
        HeldThing *thing = &binding->things.items[i];
        if (thing->type == TYPE_SCENE && ((DioScene *)thing->pointer)->destroyed)
            dio_bind_drop_thing(binding, thing);
    }
}
