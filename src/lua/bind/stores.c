// A store is a plain table to a script.
#include "app/app.h"
#include "lua/bind/binding.h"

#include <math.h>

void dio_bind_fill_store(Call *call, int table, DioStore *store) {
    lua_State *L = call->L;
    int count = dio_script_sorted_keys(L, table);
    if (count > DIO_MAX_STORE_KEYS)
        dio_bind_fail(call, "the table has more than %d keys", DIO_MAX_STORE_KEYS);
    for (int i = 1; i <= count; i++, lua_pop(L, 2)) {
        script_spend(L, 64);
        if (lua_rawgeti(L, -1, i) != LUA_TSTRING)
            dio_bind_fail(call, "the table's keys should be strings, not %ss",
                          luaL_typename(L, -1));
        const char *key = lua_tostring(L, -1);
        lua_pushvalue(L, -1);
        int type = lua_rawget(L, table);
        enter_value(call, key, 0);
        if (type == LUA_TSTRING && strlen(lua_tostring(L, -1)) == lua_rawlen(L, -1))
            dio_store_set_text(store, key, lua_tostring(L, -1));
        else if (type == LUA_TNUMBER && isfinite(lua_tonumber(L, -1)))
            dio_store_set_number(store, key, lua_tonumber(L, -1));
        else
            dio_bind_wrong_type(call, lua_gettop(L), "finite number or a string of text");
        call->depth--;
    }
    lua_pop(L, 1);
}

// The binding holds the store, so that an error cannot leak it.
static DioStore *hold(Call *call, DioStore *store) {
    dio_store_destroy(call->binding->store);
    return call->binding->store = store;
}

static DioStore *new_store(Call *call, int version) {
    DioError error;
    DioStore *store = hold(call, dio_store_create(version, &error));
    if (!store)
        dio_bind_fail(call, "%s", error.message);
    return store;
}

// A whole number comes back as an integer, so that it prints as one.
static void push_store(lua_State *L, const DioStore *store) {
    lua_newtable(L);
    for (int i = 0; i < dio_store_count(store); i++) {
        const char *key = dio_store_key(store, i), *text = dio_store_text(store, key, NULL);
        double number = dio_store_number(store, key, 0);
        if (text)
            lua_pushstring(L, text);
        else if (number == floor(number) && fabs(number) < 0x1p53)
            lua_pushinteger(L, (lua_Integer)number);
        else
            lua_pushnumber(L, number);
        lua_setfield(L, -2, key);
    }
}

static void check_name(Call *call, const char *name) {
    if (!dio_is_plain_name(name))
        dio_bind_fail(call, "'name' should be of letters, digits, - and _");
}

LuaStore dio_lua_store_load(Call *call, DioApp *app, const char *name, int version) {
    check_name(call, name);
    const DioStore *store = hold(call, dio_store_load(app, name, version, &(DioError){0}));
    push_store(call->L, store);
    lua_pushinteger(call->L, dio_store_loaded_version(store));
    return 2;
}

LuaOutcome dio_lua_store_save(Call *call, DioApp *app, const char *name, LuaTable values,
                              int version) {
    check_name(call, name);
    DioStore *store = new_store(call, version);
    dio_bind_fill_store(call, values, store);
    DioError error;
    bool saved = dio_app_restoring(app) || dio_store_save(app, name, store, &error);
    lua_pushboolean(call->L, saved);
    lua_pushstring(call->L, saved ? NULL : error.message);
    return 2;
}

LuaTable dio_lua_adventure_save(Call *call, const DioAdventure *adventure) {
    DioStore *store = new_store(call, 1);
    dio_adventure_save(adventure, store);
    push_store(call->L, store);
    return 1;
}

void dio_lua_adventure_restore(Call *call, DioAdventure *adventure, LuaTable saved) {
    DioStore *store = new_store(call, 1);
    dio_bind_fill_store(call, saved, store);
    call->binding->store = NULL; // an entity's callback may run meanwhile, and use another
    dio_adventure_restore(adventure, store);
    dio_store_destroy(store);
}
