// From the engine's pointers and ids to handles, and back.
//
//     Entity, Timer   its scene's serial, and its id. DETAIL is its type's table, or its callback
//     Object          the serial of its world or scene, and its id. DETAIL is its kind
//     Voice           its number: see NumberedVoice
//     a file          SERIAL_PATH. DETAIL is the path, which is asked of the app at each use
//     Image           may be SERIAL_CANVAS or SERIAL_FRAME; or SERIAL_CROP, of SOURCE to DETAIL
//     Part            DETAIL is the name of a field of SOURCE
#include "app/app.h"
#include "lua/bind/binding.h"
#include "sim/scene.h"

enum { MAX_CROPS = 16 };

HandleKey dio_bind_key(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TTABLE)
        return (HandleKey){0};
    lua_Integer packed = lua_rawgeti(L, index, 0) == LUA_TNUMBER ? lua_tointeger(L, -1) : 0;
    lua_pop(L, 1);
    return unpack_key(packed);
}

bool dio_bind_is_gone(Binding *binding, HandleKey key) {
    DioScene *scene = dio_bind_scene(binding, key.serial);
    switch (key.type) {
    case TYPE_ENTITY:
        return !dio_entity_get(scene, key.id);
    case TYPE_TIMER:
        return !scene || handle_value(&scene->timer_ids, key.id) < 0;
    case TYPE_OBJECT:
        return !dio_object_kind(dio_bind_world(binding, key.serial), key.id);
    case TYPE_SCENE:
        return !scene;
    default:
        return key.serial >= FIRST_SERIAL && !dio_bind_thing(binding, key.serial);
    }
}

void dio_bind_sweep(lua_State *L) {
    Binding *binding = vm_of(L)->binding;
    push_bound(L, BOUND_HANDLES);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pop(L, 1);
        HandleKey key = unpack_key(lua_isinteger(L, -1) ? lua_tointeger(L, -1) : 0);
        // A removed entity is still to be passed to the `on_leave` of those that it touched.
        const DioScene *scene = dio_bind_scene(binding, key.serial);
        if (dio_bind_is_gone(binding, key) &&
            !(key.type == TYPE_ENTITY && scene && scene->removed_count)) {
            lua_pushvalue(L, -1);
            lua_pushnil(L);
            lua_rawset(L, -4);
        }
    }
    lua_pop(L, 1);
}

// ---- Pushing

void dio_bind_new_handle(lua_State *L, HandleKey key) {
    lua_createtable(L, 0, 2);
    lua_pushinteger(L, pack_key(key));
    lua_rawseti(L, -2, 0);
    push_bound(L, BOUND_METATABLES);
    lua_rawgeti(L, -1, key.type);
    lua_setmetatable(L, -3);
    lua_pop(L, 1);
}

void dio_bind_push_path(lua_State *L, ApiType type, const char *path) {
    dio_bind_new_handle(L, (HandleKey){type, SERIAL_PATH, 0});
    lua_pushstring(L, path);
    lua_rawseti(L, -2, HANDLE_DETAIL);
}

// Draw must leave nothing behind, so its new handles are not remembered. No table of the script's
// can have those as keys.
bool dio_bind_push_shared(Call *call, HandleKey key) {
    lua_State *L = call->L;
    push_bound(L, BOUND_HANDLES);
    bool is_new = lua_rawgeti(L, -1, pack_key(key)) != LUA_TTABLE;
    if (is_new) {
        lua_pop(L, 1);
        dio_bind_new_handle(L, key);
    }
    if (is_new && !call->binding->read_only) {
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, pack_key(key));
    }
    lua_remove(L, -2);
    return is_new;
}

static HeldThing *thing_for(Call *call, ApiType type, void *pointer, bool made) {
    Binding *binding = call->binding;
    HeldThing *thing = made ? NULL : dio_bind_thing_at(binding, type, pointer);
    if (thing)
        return thing;
    if (!(thing = dio_bind_add_thing(binding, type, pointer, made)))
        dio_bind_fail(call, "out of memory");
    if (binding->cost > MAX_MADE_BYTES) {
        dio_bind_drop_thing(binding, thing);
        dio_bind_fail(call, "the worlds, images and textures that the script has made take more "
                            "than 1 GB: free some with dio.free");
    }
    thing->lent = call->adventure;
    if (type == TYPE_SCENE && !thing->lent && !binding->read_only)
        dio_bind_equip(binding, pointer, NULL);
    return thing;
}

// The thing that names a world: its own if it has one, or else the scene that runs in it.
static const HeldThing *thing_for_world(Call *call, DioScene *scene, DioWorld *world) {
    Binding *binding = call->binding;
    if (!scene) {
        const HeldThing *own = dio_bind_thing_at(binding, TYPE_WORLD, world);
        scene = own ? NULL : dio_scene_of(binding->app, world);
        if (!scene || scene->destroyed)
            return thing_for(call, TYPE_WORLD, world, false);
    }
    uint32_t serial = thing_for(call, TYPE_SCENE, scene, false)->serial;
    const HeldThing *owner = dio_bind_thing(binding, dio_bind_thing(binding, serial)->world);
    if (!owner && !(owner = dio_bind_thing_at(binding, TYPE_WORLD, scene->world)))
        owner = dio_bind_thing(binding, serial);
    dio_bind_thing(binding, serial)->world = owner->serial;
    return owner;
}

static bool push_entity(Call *call, const DioEntity *entity) {
    if (!entity)
        return false;
    lua_State *L = call->L;
    uint32_t serial = thing_for(call, TYPE_SCENE, entity->scene, false)->serial;
    if (dio_bind_push_shared(call, (HandleKey){TYPE_ENTITY, serial, entity->id})) {
        push_bound(L, BOUND_TYPES);
        get_raw(L, -1, entity->type->name);
        lua_rawseti(L, -3, HANDLE_DETAIL);
        lua_pop(L, 1);
    }
    return true;
}

static bool push_object(Call *call, DioId id) {
    DioWorld *world = call->scene ? call->scene->world : call->world;
    DioKind kind = dio_object_kind(world, id);
    if (!kind || (call->scene && call->scene->destroyed))
        return false;
    uint32_t serial = thing_for_world(call, call->scene, world)->serial;
    if (dio_bind_push_shared(call, (HandleKey){TYPE_OBJECT, serial, id})) {
        lua_pushinteger(call->L, kind);
        lua_rawseti(call->L, -2, HANDLE_DETAIL);
    }
    return true;
}

// The path by which the app loaded something, or NULL.
static const char *path_of(const DioApp *app, const void *pointer) {
    for (const StateLayer *layer = app->layers; layer <= &app->layers[app->top]; layer++)
        for (int i = 0; i < layer->resources.count; i++)
            if (layer->resources.items[i].thing == pointer)
                return layer->resources.items[i].name;
    return NULL;
}

static bool push_pointer(Call *call, ApiType type, void *pointer, bool made) {
    if (!pointer)
        return false;
    const char *path = made || type < TYPE_LEVEL ? NULL : path_of(call->binding->app, pointer);
    if (path) {
        dio_bind_push_path(call->L, type, path);
        return true;
    }
    // Nothing could keep such a one from being freed.
    if (!made && (type == TYPE_LEVEL || type == TYPE_IMAGE || type == TYPE_PALETTE))
        return false;
    const HeldThing *thing = type == TYPE_WORLD && !made ? thing_for_world(call, NULL, pointer)
                                                         : thing_for(call, type, pointer, made);
    dio_bind_push_shared(call, (HandleKey){thing->type, thing->serial, 0});
    if (type == TYPE_SCENE)
        call->scene = pointer; // for the ids that follow it in a struct
    return true;
}

// A sound that was too quiet to start has a handle too, so that rules cannot tell.
static bool push_voice(Call *call, DioVoice voice) {
    Binding *binding = call->binding;
    if (binding->voices.count == binding->voices.capacity)
        for (int i = binding->voices.count; i-- > 0;)
            if (!dio_voice_playing(binding->app->mixer, binding->voices.items[i].voice))
                array_swap_remove(&binding->voices, i);
    if (!array_push(&binding->voices, (NumberedVoice){++binding->voices_started, voice}))
        dio_bind_fail(call, "out of memory");
    dio_bind_new_handle(call->L, (HandleKey){TYPE_VOICE, 0, binding->voices_started});
    return true;
}

static bool push_id(Call *call, ApiType type, uint32_t id) {
    if (type == TYPE_OBJECT)
        return push_object(call, id);
    if (type == TYPE_ENTITY_ID)
        return push_entity(call, dio_entity_get(call->scene, id));
    if (type == TYPE_VOICE)
        return push_voice(call, id);
    uint32_t serial = id ? thing_for(call, TYPE_SCENE, call->scene, false)->serial : 0;
    if (id)
        dio_bind_push_shared(call, (HandleKey){TYPE_TIMER, serial, id});
    else
        dio_bind_new_handle(call->L, (HandleKey){TYPE_TIMER, 0, 0});
    return true;
}

static bool is_id(ApiType type) {
    return type == TYPE_OBJECT || type == TYPE_TIMER || type == TYPE_VOICE ||
           type == TYPE_ENTITY_ID;
}

void dio_bind_push_handle(Call *call, ApiType type, const void *value, bool made) {
    luaL_checkstack(call->L, 8, NULL);
    bool pushed = is_id(type)           ? push_id(call, type, *(const uint32_t *)value)
                  : type == TYPE_ENTITY ? push_entity(call, *(DioEntity *const *)value)
                                        : push_pointer(call, type, *(void *const *)value, made);
    if (!pushed)
        lua_pushnil(call->L);
}

// ---- Reading

static void *load_file(Call *call, int index, ApiType type) {
    lua_State *L = call->L;
    DioApp *app = dio_bind_need_app(call);
    if (lua_istable(L, index))
        lua_rawgeti(L, index, HANDLE_DETAIL);
    else
        lua_pushvalue(L, index);
    const char *path = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    DioError error;
    void *loaded = type == TYPE_LEVEL   ? (void *)dio_app_level(app, path, &error)
                   : type == TYPE_SHEET ? (void *)dio_app_sheet(app, path, &error)
                   : type == TYPE_FONT  ? (void *)dio_app_font(app, path, &error)
                                        : (void *)dio_app_texture(app, path, &error);
    if (!loaded)
        dio_bind_fail(call, "cannot be loaded: %s", error.message);
    lua_pop(L, 1);
    return loaded;
}

static void *read_pointer(Call *call, int index, ApiType type, HandleKey key) {
    Binding *binding = call->binding;
    if (type >= TYPE_LEVEL && type <= TYPE_FONT && key.serial == SERIAL_PATH)
        return load_file(call, index, type);
    if (type == TYPE_SCENE || type == TYPE_ENTITY || type == TYPE_WORLD) {
        DioScene *scene = dio_bind_scene(binding, key.serial);
        DioWorld *world = scene ? scene->world : dio_bind_world(binding, key.serial);
        if (!call->scene && !call->world) {
            call->scene = scene;
            call->world = world;
        }
        return type == TYPE_SCENE   ? (void *)scene
               : type == TYPE_WORLD ? (void *)world
                                    : (void *)dio_entity_get(scene, key.id);
    }
    const HeldThing *thing = dio_bind_thing(binding, key.serial);
    return thing && thing->type == type ? thing->pointer : NULL;
}

// An id would name some other thing in another world. A copy of a world has the same tiles, though.
static uint32_t read_id(Call *call, ApiType type, HandleKey key) {
    for (int i = 0; type == TYPE_VOICE && i < call->binding->voices.count; i++)
        if (call->binding->voices.items[i].number == key.id)
            return call->binding->voices.items[i].voice;
    if (type == TYPE_VOICE)
        return 0;
    DioScene *scene = dio_bind_scene(call->binding, key.serial);
    DioWorld *world = dio_bind_world(call->binding, key.serial);
    if (!world || dio_bind_is_gone(call->binding, key)) {
        call->met_gone = true;
        return world && world == call->world ? key.id : 0;
    }
    if (!call->scene && !call->world) {
        call->scene = scene;
        call->world = world;
    }
    if (world != call->world && call->depth == 1 && dio_object_kind(world, key.id) != DIO_KIND_TILE)
        dio_bind_fail(call, "belongs to another world");
    return key.id;
}

void dio_bind_read_handle(Call *call, int index, ApiType type, void *value) {
    lua_State *L = call->L;
    HandleKey key = dio_bind_key(L, index);
    bool is_file = type >= TYPE_LEVEL && type <= TYPE_FONT;
    bool none = lua_type(L, index) == LUA_TBOOLEAN && !lua_toboolean(L, index) && call->depth > 1;
    if (none) {
        dio_bind_read_missing(call, &(ApiValue){.type = (uint8_t)type}, value);
        return;
    }
    if (key.type != (type == TYPE_ENTITY_ID ? TYPE_ENTITY : type) &&
        !(type == TYPE_WORLD && key.type == TYPE_SCENE) &&
        !(is_file && lua_type(L, index) == LUA_TSTRING))
        dio_bind_wrong_type(call, index,
                            lua_pushfstring(L, "%s%s", dio_api_types[type].name,
                                            is_file              ? " or a file's path"
                                            : type == TYPE_WORLD ? " or a Scene"
                                                                 : ""));
    if (is_id(type)) {
        *(uint32_t *)value = read_id(call, type, key);
        return;
    }
    void *pointer = *(void **)value = read_pointer(call, index, type, key);
    call->met_gone |= !pointer;
    if (type == TYPE_ADVENTURE)
        call->adventure = pointer;
    if (type == TYPE_LEVEL && !call->world)
        call->world = dio_level_world(pointer);
}

static DioImage image_at(Call *call, int index, bool to_change, int crops) {
    lua_State *L = call->L;
    HandleKey key = dio_bind_key(L, index);
    const DioImage *image = NULL;
    if (!to_change && (key.type == TYPE_TEXTURE || lua_type(L, index) == LUA_TSTRING)) {
        image = dio_texture_image(read_pointer(call, index, TYPE_TEXTURE, key));
    } else if (key.type != TYPE_IMAGE) {
        dio_bind_wrong_type(call, index, to_change ? "Image" : "Image, a Texture or a file's path");
    } else if (key.serial == SERIAL_CANVAS || key.serial == SERIAL_FRAME) {
        DioApp *app = dio_bind_need_app(call);
        if (!dio_app_drawing(app))
            dio_bind_fail(call, "is the screen, which can be used only in draw");
        image = key.serial == SERIAL_CANVAS ? dio_app_canvas(app) : dio_app_frame(app);
    } else if (key.serial == SERIAL_CROP) {
        if (crops == MAX_CROPS)
            dio_bind_fail(call, "has been cropped more than %d times", MAX_CROPS);
        luaL_checkstack(L, 8, NULL);
        DioRect area = {0};
        lua_rawgeti(L, index, HANDLE_DETAIL);
        dio_bind_read(call, lua_gettop(L), TYPE_DIO_RECT, &area);
        lua_rawgeti(L, index, HANDLE_SOURCE);
        DioImage whole = image_at(call, lua_gettop(L), to_change, crops + 1);
        lua_pop(L, 2);
        return whole.pixels ? dio_image_crop(&whole, area) : whole;
    } else if ((image = read_pointer(call, index, TYPE_IMAGE, key))) {
        HeldThing *thing = dio_bind_thing(call->binding, key.serial);
        if (call->binding->read_only)
            thing->drawn_on |= to_change;
        else if (thing->drawn_on && !to_change && call->function)
            dio_bind_fail(call, "has been changed in draw, so only draw may read it");
    }
    return image ? *image : (DioImage){0};
}

static uintptr_t end_of(const DioImage *image) {
    return (uintptr_t)image->pixels +
           (size_t)image->stride * (size_t)image->height * sizeof(DioColor);
}

const DioImage *dio_bind_read_image(Call *call, int index, bool to_change) {
    DioImage *image = dio_bind_scratch(call, sizeof *image);
    *image = image_at(call, index, to_change, 0);
    const DioImage *target = call->image;
    if (!image->pixels) {
        call->met_gone = true;
        return NULL;
    }
    if (target && (uintptr_t)image->pixels < end_of(target) &&
        (uintptr_t)target->pixels < end_of(image))
        dio_bind_fail(call, "shares its rows with the image that it is drawn on");
    if (to_change)
        call->image = image;
    return image;
}
