// Entity types, their callbacks, and timers. A callback is looked up by name each time, so a reload
// takes effect at once.
#include "base/maths.h"
#include "base/text.h"
#include "lua/bind/binding.h"
#include "sim/scene.h"

enum { MAX_TYPES = 1024, MAX_ANCESTORS = 8 };

bool dio_bind_push_method(lua_State *L, int table, const char *name) {
    int top = lua_gettop(L);
    lua_pushvalue(L, table);
    for (int i = 0; i < MAX_ANCESTORS && lua_istable(L, top + 1); i++) {
        int found = get_raw(L, top + 1, name);
        if (found == LUA_TFUNCTION) {
            lua_replace(L, top + 1);
            return true;
        }
        if (found != LUA_TNIL || !lua_getmetatable(L, top + 1))
            break;
        get_raw(L, -1, "__index");
        lua_replace(L, top + 1);
        lua_settop(L, top + 1);
    }
    lua_settop(L, top);
    return false;
}

// ---- Callbacks

// A scene is stepped outside its state's callbacks, so the fence must be made whole again.
static void call_fenced(Binding *binding, lua_State *L, int arguments) {
    bool was_whole = binding->fence.whole;
    binding->fence.whole = true;
    dio_script_call(L, arguments, 0);
    binding->fence.whole = was_whole;
}

typedef struct EntityNews {
    DioEntity *entity;
    int index;
    const void *const *values;
} EntityNews;

// The fields that scene:spawn was given are set on the first entity that it makes.
static void take_spawn_fields(lua_State *L, int entity) {
    if (push_bound(L, BOUND_SPAWNING) == LUA_TTABLE) {
        lua_pushboolean(L, false);
        lua_rawseti(L, LUA_REGISTRYINDEX, bound_reference(L, BOUND_SPAWNING));
        dio_bind_set_fields(L, entity, lua_gettop(L));
    }
    lua_pop(L, 1);
}

// Its arguments are the news, and the callback or nil.
static int tell(lua_State *L) {
    const EntityNews *news = lua_touserdata(L, 1);
    const ApiCallback *callback = &dio_api_callbacks[news->index];
    Call call;
    begin_call(&call, L, callback->name);
    call.scene = news->entity->scene;
    dio_bind_push(&call, TYPE_ENTITY, &news->entity);
    if (news->index == CALLBACK_SPAWN)
        take_spawn_fields(L, 3);
    if (news->index == CALLBACK_ARRIVE) {
        lua_pushliteral(L, "reached");
        lua_pushboolean(L, *(const bool *)news->values[0]);
        lua_rawset(L, 3);
    }
    if (lua_isnil(L, 2) || call.scene->destroyed)
        return 0;
    for (int i = 0; callback->values[i].name; i++)
        dio_bind_push(&call, callback->values[i].type, news->values[i]);
    lua_call(L, lua_gettop(L) - 2, 0);
    return 0;
}

// The usual update, of an entity that has its handle and whose own type has the callback.
static bool update_quickly(lua_State *L, Binding *binding, DioEntity *entity, float seconds) {
    const HeldThing *scene = dio_bind_thing_at(binding, TYPE_SCENE, entity->scene);
    HandleKey key = {TYPE_ENTITY, scene ? scene->serial : 0, entity->id};
    push_bound(L, BOUND_HANDLES);
    if (lua_rawgeti(L, -1, pack_key(key)) != LUA_TTABLE ||
        lua_rawgeti(L, -1, HANDLE_DETAIL) != LUA_TTABLE ||
        (push_bound(L, BOUND_UPDATE), lua_rawget(L, -2)) != LUA_TFUNCTION)
        return false;
    binding->self = entity;
    binding->self_table = lua_topointer(L, -3);
    lua_pushvalue(L, -3);
    lua_pushnumber(L, seconds);
    call_fenced(binding, L, 2);
    binding->self = NULL;
    return true;
}

// Nothing here may raise an error, as the engine's frames are beneath. The end of a scene is not
// told to its entities, which could do nothing in it.
void dio_bind_tell(DioEntity *entity, int index, const void *const *values) {
    Binding *binding = entity->type->user;
    if (entity->scene->destroyed || binding->script->problem.code)
        return;
    lua_State *L = dio_script_state(binding->script);
    if (!lua_checkstack(L, 12))
        return;
    const ApiCallback *callback = &dio_api_callbacks[index];
    int top = lua_gettop(L);
    bool told =
        index == CALLBACK_UPDATE && update_quickly(L, binding, entity, *(const float *)values[0]);
    lua_settop(L, top);
    if (told)
        return;
    push_bound(L, BOUND_TYPES);
    get_raw(L, top + 1, entity->type->name);
    if (dio_bind_push_method(L, top + 2, callback->name) || index == CALLBACK_SPAWN ||
        index == CALLBACK_ARRIVE) {
        lua_settop(L, top + 3);
        lua_pushcfunction(L, tell);
        lua_pushlightuserdata(L, &(EntityNews){entity, index, values});
        lua_pushvalue(L, top + 3);
        call_fenced(binding, L, 2);
    }
    lua_settop(L, top);
}

// ---- Timers. A timer's handle holds its callback.

typedef struct TimerNews {
    DioScene *scene;
    DioEntity *entity; // or NULL
} TimerNews;

static int ring(lua_State *L) {
    const TimerNews *news = lua_touserdata(L, 1);
    Call call;
    begin_call(&call, L, "timer");
    call.scene = news->scene;
    dio_bind_push(&call, TYPE_TIMER, &(DioTimerId){dio_timer_ringing(news->scene)});
    int callback = lua_rawgeti(L, 2, HANDLE_DETAIL);
    dio_bind_push(&call, news->entity ? TYPE_ENTITY : TYPE_SCENE,
                  news->entity ? (const void *)&news->entity : (const void *)&news->scene);
    if (callback == LUA_TSTRING) {
        if (lua_getfield(L, 4, lua_tostring(L, 3)) == LUA_TNIL)
            dio_bind_fail(&call, "there is no method '%.60s' any more", lua_tostring(L, 3));
        lua_replace(L, 3);
    }
    if (callback != LUA_TNIL)
        lua_call(L, 1, 0);
    return 0;
}

static void tell_timer(Binding *binding, TimerNews news) {
    lua_State *L = dio_script_state(binding->script);
    if (!lua_checkstack(L, 4))
        return;
    lua_pushcfunction(L, ring);
    lua_pushlightuserdata(L, &news);
    call_fenced(binding, L, 1);
}

static void ring_for_scene(DioScene *scene, void *binding) {
    tell_timer(binding, (TimerNews){scene, NULL});
}

// An entity with no rules has no `user`, so a type that no level can name carries the binding.
static const char binding_type[] = " script";

static void ring_for_entity(DioEntity *entity) {
    const DioScene *scene = entity->scene;
    for (int i = 0; i < scene->types.count; i++)
        if (scene->types.items[i]->rules.spawn == dio_api_entity_type.spawn) {
            tell_timer(scene->types.items[i]->rules.user, (TimerNews){entity->scene, entity});
            return;
        }
}

bool dio_bind_equip(Binding *binding, DioScene *scene, DioError *error) {
    DioEntityType carrier = dio_api_entity_type;
    carrier.name = binding_type;
    carrier.user = binding;
    dio_scene_register(scene, &carrier, NULL); // each fails, harmlessly, if it is there already
    for (int i = 0; i < binding->types.count; i++)
        dio_scene_register(scene, &binding->types.items[i], NULL);
    return dio_timer_name(scene, "script", ring_for_scene, binding, error) &&
           dio_entity_timer_name(scene, "script", ring_for_entity, error);
}

// A scene may be an adventure's, or older than one of the types.
static void equip_for(Call *call, DioScene *scene) {
    Binding *binding = call->binding;
    HeldThing *thing = dio_bind_thing_at(binding, TYPE_SCENE, scene);
    if (thing && thing->types != binding->types.count + 1 && dio_bind_equip(binding, scene, NULL))
        thing->types = binding->types.count + 1;
}

static DioTimerId start_timer(Call *call, DioScene *scene, DioEntity *entity, float seconds,
                              bool repeats, int callback) {
    lua_State *L = call->L;
    if (!scene)
        return 0;
    if (lua_type(L, callback) == LUA_TSTRING &&
        lua_getfield(L, 1, lua_tostring(L, callback)) != LUA_TFUNCTION)
        dio_bind_fail(call, "there is no method '%.60s'", lua_tostring(L, callback));
    if (dio_bind_is_gone(call->binding, dio_bind_key(L, 1))) // that may have run a script
        return 0;
    equip_for(call, scene);
    DioTimerId timer =
        entity ? (repeats ? dio_entity_every : dio_entity_after)(entity, seconds, ring_for_entity)
               : (repeats ? dio_timer_every : dio_timer_after)(scene, seconds, ring_for_scene,
                                                               call->binding);
    dio_bind_push(call, TYPE_TIMER, &timer);
    lua_pushvalue(L, callback);
    lua_rawseti(L, -2, HANDLE_DETAIL);
    return timer;
}

DioTimerId dio_lua_timer_after(Call *call, DioScene *scene, float seconds, LuaCallback ring) {
    return start_timer(call, scene, NULL, seconds, false, ring);
}

DioTimerId dio_lua_timer_every(Call *call, DioScene *scene, float seconds, LuaCallback ring) {
    return start_timer(call, scene, NULL, seconds, true, ring);
}

DioTimerId dio_lua_entity_after(Call *call, DioEntity *entity, float seconds, LuaCallback ring) {
    return start_timer(call, entity ? entity->scene : NULL, entity, seconds, false, ring);
}

DioTimerId dio_lua_entity_every(Call *call, DioEntity *entity, float seconds, LuaCallback ring) {
    return start_timer(call, entity ? entity->scene : NULL, entity, seconds, true, ring);
}

// ---- Types and entities

static const DioEntityType *find_type(const Binding *binding, const char *name) {
    for (int i = 0; i < binding->types.count; i++)
        if (dio_is_word(binding->types.items[i].name, name))
            return &binding->types.items[i];
    return NULL;
}

LuaType dio_lua_entity(Call *call, const char *name) {
    Binding *binding = call->binding;
    if (!*name || *name == *binding_type)
        dio_bind_fail(call, "a type needs a name, which does not start with a space");
    if (!find_type(binding, name)) {
        if (binding->types.count == MAX_TYPES)
            dio_bind_fail(call, "there are more than %d types", MAX_TYPES);
        DioEntityType type = dio_api_entity_type;
        type.name = dio_bind_keep(call, name);
        type.user = binding;
        if (!array_reserve(&binding->types, binding->types.count + 2))
            dio_bind_fail(call, "out of memory");
        binding->types.items[binding->types.count++] = type;
        binding->types.items[binding->types.count] = (DioEntityType){0};
    }
    push_bound(call->L, BOUND_TYPES);
    dio_bind_push_inner(call->L, find_type(binding, name)->name);
    return 1;
}

DioScene *dio_lua_app_scene(Call *call, DioApp *app, const char *level) {
    DioError error;
    DioScene *scene = dio_app_scene(app, level, call->binding->types.items, &error);
    if (!scene)
        dio_bind_fail(call, "%s", error.message);
    dio_bind_push(call, TYPE_SCENE, &scene);
    lua_pushliteral(call->L, "level");
    dio_bind_push_path(call->L, TYPE_LEVEL, level);
    lua_rawset(call->L, -3);
    return scene;
}

LuaEntity dio_lua_entity_spawn(Call *call, DioScene *scene, const char *type, DioVec3 position,
                               LuaTable fields) {
    lua_State *L = call->L;
    const Binding *binding = call->binding;
    if (type && !dio_is_word(type, "player") && !find_type(binding, type)) {
        NameGuess guess = {.text = type};
        for (int i = 0; i < binding->types.count; i++)
            dio_bind_consider(&guess, binding->types.items[i].name);
        dio_bind_unknown(call, "entity type", &guess);
    }
    if (!scene)
        return 0;
    equip_for(call, scene);
    if (fields)
        lua_pushvalue(L, fields);
    else
        lua_pushboolean(L, false);
    lua_rawseti(L, LUA_REGISTRYINDEX, bound_reference(L, BOUND_SPAWNING));
    DioError error;
    DioEntity *entity = dio_entity_spawn(scene, type, position, &error);
    if (!entity) {
        lua_pushboolean(L, false);
        lua_rawseti(L, LUA_REGISTRYINDEX, bound_reference(L, BOUND_SPAWNING));
        if (scene->destroyed)
            return 0;
        dio_bind_fail(call, "%s", error.message);
    }
    dio_bind_push(call, TYPE_ENTITY, &entity);
    take_spawn_fields(L, lua_gettop(L)); // if it has no rules
    return 1;
}

void dio_lua_entity_remove(Call *call, DioEntity *entity) {
    lua_State *L = call->L;
    if (!entity)
        return;
    if (dio_bind_thing_at(call->binding, TYPE_SCENE, entity->scene)->lent &&
        (!entity->type->user || dio_entity_is(entity, "player")))
        dio_bind_fail(call, "it is the adventure's own: hide its object instead");
    static const char *const kept[] = {"position", "velocity", "angle", "name", "type"};
    for (int i = 0; i < COUNT_OF(kept); i++) {
        lua_pushstring(L, kept[i]);
        lua_getfield(L, 1, kept[i]);
        lua_rawset(L, 1);
    }
    dio_entity_remove(entity); // its memory lasts to the end of the step, whatever has run since
}

LuaEntities dio_lua_entities(Call *call, const DioScene *scene, const char *type) {
    lua_createtable(call->L, dio_entity_count(scene, type), 0);
    int count = 0;
    for (DioEntity *entity = NULL; (entity = dio_entity_next(scene, type, entity));) {
        script_spend(call->L, 16);
        dio_bind_push(call, TYPE_ENTITY, &entity);
        lua_rawseti(call->L, -2, ++count);
    }
    return 1;
}

bool dio_lua_entity_playing(const DioEntity *entity) {
    const Object *sprite =
        entity ? world_object_of(entity->scene->world, entity->object, DIO_KIND_SPRITE) : NULL;
    return sprite && sprite->animation >= 0;
}
