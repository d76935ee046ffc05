// The `table` library, with the lengths of order.c, a stable sort, and loops that keep to the time
// limit.
#include "lua/library/library.h"

#include <limits.h>

static lua_Integer checked_length(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    if (luaL_getmetafield(L, 1, "__len") == LUA_TNIL)
        return dio_script_length(L, 1);
    lua_pop(L, 1);
    lua_Integer length = luaL_len(L, 1);
    luaL_argcheck(L, length >= 0 && length < LUA_MAXINTEGER, 1, "__len gives no list's length");
    return length;
}

// From the first argument to the table at `target`. The two ranges may overlap.
static void move_items(lua_State *L, lua_Integer from, lua_Integer count, int target,
                       lua_Integer to) {
    for (lua_Integer done = 0; done < count; done++) {
        lua_Integer i = to > from && to - count < from ? count - 1 - done : done;
        lua_geti(L, 1, from + i);
        lua_seti(L, target, to + i);
        script_spend(L, 4);
    }
}

static int table_insert(lua_State *L) {
    lua_Integer end = checked_length(L) + 1, place = end;
    if (lua_gettop(L) == 3) {
        place = luaL_checkinteger(L, 2);
        luaL_argcheck(L, place >= 1 && place <= end, 2, "position out of bounds");
        if (place < end)
            move_items(L, place, end - place, 1, place + 1);
    } else if (lua_gettop(L) != 2) {
        return luaL_error(L, "wrong number of arguments to 'insert'");
    }
    lua_seti(L, 1, place);
    return 0;
}

static int table_remove(lua_State *L) {
    lua_Integer length = checked_length(L), place = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, place == length || (place >= 1 && place <= length + 1), 2,
                  "position out of bounds");
    lua_geti(L, 1, place);
    if (place < length)
        move_items(L, place + 1, length - place, 1, place);
    lua_pushnil(L);
    lua_seti(L, 1, place < length ? length : place);
    return 1;
}

static int table_move(lua_State *L) {
    lua_Integer from = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3);
    lua_Integer to = luaL_checkinteger(L, 4);
    int target = lua_isnoneornil(L, 5) ? 1 : 5;
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, target, LUA_TTABLE);
    if (last >= from) {
        luaL_argcheck(L, (lua_Unsigned)last - (lua_Unsigned)from < INT_MAX, 3,
                      "too many elements to move");
        lua_Integer count = last - from + 1;
        luaL_argcheck(L, to <= LUA_MAXINTEGER - count + 1 && to >= LUA_MININTEGER + count, 4,
                      "destination wrap around");
        move_items(L, from, count, target, to);
    }
    lua_pushvalue(L, target);
    return 1;
}

static int table_concat(lua_State *L) {
    lua_Integer length = checked_length(L);
    size_t gap_length;
    const char *gap = luaL_optlstring(L, 2, "", &gap_length);
    lua_Integer i = luaL_optinteger(L, 3, 1), last = luaL_optinteger(L, 4, length);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (; i <= last; i++) {
        if (lua_geti(L, 1, i) == LUA_TNUMBER) {
            dio_script_push_text(L, -1);
            lua_replace(L, -2);
        } else if (!lua_isstring(L, -1)) {
            return luaL_error(L, "invalid value (%s) at index %I in table for 'concat'",
                              luaL_typename(L, -1), i);
        }
        luaL_addvalue(&text);
        if (i == last)
            break;
        luaL_addlstring(&text, gap, gap_length);
        script_spend(L, 8);
    }
    luaL_pushresult(&text);
    return 1;
}

static int table_unpack(lua_State *L) {
    lua_settop(L, 3);
    if (lua_isnil(L, 3)) {
        lua_pushinteger(L, checked_length(L));
        lua_replace(L, 3);
    }
    return call_original(L);
}

// ---- A merge sort, between two lists of its own

enum { LIST = 1, BEFORE, FROM, TO, LEFT, RIGHT };

static bool right_goes_first(lua_State *L) {
    script_spend(L, 16);
    if (lua_isnil(L, BEFORE))
        return lua_compare(L, RIGHT, LEFT, LUA_OPLT);
    lua_pushvalue(L, BEFORE);
    lua_pushvalue(L, RIGHT);
    lua_pushvalue(L, LEFT);
    lua_call(L, 2, 1);
    bool first = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return first;
}

// The runs are from `start` to `middle` and from there to `end`, counting from 0.
static void merge(lua_State *L, int start, int middle, int end) {
    int left = start, right = middle;
    lua_rawgeti(L, FROM, left + 1);
    lua_rawgeti(L, FROM, right + 1);
    for (int i = start; i < end; i++) {
        bool takes_right = right < end && (left == middle || right_goes_first(L));
        int side = takes_right ? RIGHT : LEFT;
        lua_pushvalue(L, side);
        lua_rawseti(L, TO, i + 1);
        lua_rawgeti(L, FROM, (takes_right ? ++right : ++left) + 1);
        lua_replace(L, side);
    }
    lua_pop(L, 2);
}

static int table_sort(lua_State *L) {
    lua_Integer length = checked_length(L);
    luaL_argcheck(L, length <= 1 << 24, LIST, "array too big");
    if (!lua_isnoneornil(L, BEFORE))
        luaL_checktype(L, BEFORE, LUA_TFUNCTION);
    int count = (int)length;
    lua_settop(L, BEFORE);
    lua_createtable(L, count, 0);
    lua_createtable(L, count, 0);
    move_items(L, 1, count, FROM, 1);
    for (int run = 1; run < count; run *= 2) {
        for (int start = 0; start < count; start += 2 * run)
            merge(L, start, start + run < count ? start + run : count,
                  start + 2 * run < count ? start + 2 * run : count);
        lua_insert(L, FROM);
    }
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, FROM, i);
        lua_seti(L, LIST, i);
    }
    return 0;
}

void dio_tables_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"concat", table_concat}, {"insert", table_insert},
                                         {"move", table_move},     {"remove", table_remove},
                                         {"sort", table_sort},     {0}};
    luaL_setfuncs(L, functions, 0);
    dio_library_wrap(L, "unpack", table_unpack);
}
