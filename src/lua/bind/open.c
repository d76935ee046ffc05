// Builds the table `dio`, and the metatables of handles, from the description.
#include "lua/bind/binding.h"

#include <assert.h>
#include <math.h>

enum { SPARE_REFERENCES = 32 };

void dio_bind_make_permanent(lua_State *L, const char *owner, const char *name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, SCRIPT_PERMANENT);
    lua_pushfstring(L, "%s%s%s", owner ? owner : "", owner ? "." : "", name);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

void dio_bind_push_inner(lua_State *L, const char *name) {
    if (get_raw(L, -1, name) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushstring(L, name);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    lua_remove(L, -2);
}

void dio_bind_find_tables(lua_State *L) {
    static const char *const names[] = {
        [BOUND_HANDLES] = "handles", [BOUND_TYPES] = "types", [BOUND_STATES] = "states"};
    for (int i = BOUND_HANDLES; i < COUNT_OF(names); i++) {
        luaL_getsubtable(L, LUA_REGISTRYINDEX, SCRIPT_BOUND);
        dio_bind_push_inner(L, names[i]);
        lua_rawseti(L, LUA_REGISTRYINDEX, bound_reference(L, (BoundValue)i));
    }
}

static void reserve_references(lua_State *L) {
    static const char *const names[BOUND_VALUE_COUNT] = {[BOUND_POSITION] = "position",
                                                         [BOUND_VELOCITY] = "velocity",
                                                         [BOUND_ANGLE] = "angle",
                                                         [BOUND_UPDATE] = "update"};
    for (int i = 0; i < BOUND_VALUE_COUNT; i++) {
        if (names[i])
            vm_of(L)->bound[i] = (lua_pushstring(L, names[i]), (void *)lua_topointer(L, -1));
        else if (i == BOUND_SPAWNING)
            lua_pushboolean(L, false);
        else
            lua_newtable(L);
        int reference = luaL_ref(L, LUA_REGISTRYINDEX);
        if (i == 0) // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only ever a number
            vm_of(L)->bound[0] = (void *)(intptr_t)reference;
        assert(reference == bound_reference(L, (BoundValue)i));
    }
    // Lua moves numbered items to a table's quick part only when the table has to grow.
    for (int i = 0; i < SPARE_REFERENCES; i++) {
        lua_pushboolean(L, false);
        luaL_ref(L, LUA_REGISTRYINDEX);
    }
}

// "Entity:walk_to" goes in dio.Entity, and "dio.audio.play" in dio.audio.
static void add_function(lua_State *L, int dio, int index) {
    const char *whole = dio_api_functions[index].name;
    const char *name = strncmp(whole, "dio.", 4) == 0 ? whole + 4 : whole;
    size_t length = strcspn(name, ".:");
    lua_pushvalue(L, dio);
    if (name[length]) {
        const char *home = lua_pushlstring(L, name, length);
        lua_insert(L, -2);
        dio_bind_push_inner(L, home);
        lua_remove(L, -2);
        name += length + 1;
    }
    lua_pushinteger(L, index);
    lua_pushcclosure(L, dio_bind_call, 1);
    dio_bind_make_permanent(L, NULL, whole);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

static void push_methods(lua_State *L, int dio, ApiType type) {
    lua_pushvalue(L, dio);
    dio_bind_push_inner(L, dio_api_types[type].name);
}

static void add_metatable(lua_State *L, int dio, ApiType type) {
    const char *name = dio_api_types[type].name;
    push_bound(L, BOUND_METATABLES);
    lua_newtable(L);
    int metatable = lua_gettop(L);
    dio_bind_make_permanent(L, NULL, name);
    lua_pushstring(L, name);
    lua_setfield(L, metatable, "__name");
    lua_pushstring(L, name);
    lua_setfield(L, metatable, "__metatable");
    if (type < TYPE_SETTINGS || type >= HANDLE_TYPE_END)
        push_methods(L, dio, type);
    if (type == TYPE_SCENE)
        push_methods(L, dio, TYPE_WORLD);
    if (type < HANDLE_TYPE_END)
        dio_bind_open_fields(L, type, metatable);
    else
        lua_setfield(L, metatable, "__index");
    lua_rawseti(L, -2, type);
    lua_pop(L, 1);
}

// One whose fields are the app's own.
static void add_handle(lua_State *L, int table, const char *name, ApiType type) {
    dio_bind_new_handle(L, (HandleKey){.type = type});
    lua_setfield(L, table, name);
}

void dio_bind_open(lua_State *L) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    reserve_references(L);
    dio_bind_find_tables(L);
    lua_pushglobaltable(L);
    dio_bind_push_inner(L, "dio");
    int dio = lua_gettop(L);
    for (int i = 0; dio_api_functions[i].name; i++)
        add_function(L, dio, i);
    for (const ApiConstant *constant = dio_api_constants; constant->name; constant++) {
        if (constant->value == floor(constant->value))
            lua_pushinteger(L, (lua_Integer)constant->value);
        else
            lua_pushnumber(L, constant->value);
        lua_setfield(L, dio, constant->name);
    }
    for (ApiType type = TYPE_ENTITY; type < TYPE_COUNT; type++)
        if (type < HANDLE_TYPE_END || dio_api_types[type].has_methods)
            add_metatable(L, dio, type);
    dio_bind_open_vectors(L, dio);
    add_handle(L, dio, "settings", TYPE_SETTINGS);
    lua_getfield(L, dio, "menu");
    add_handle(L, dio + 1, "style", TYPE_MENU_STYLE);
    lua_settop(L, dio - 1);
}
