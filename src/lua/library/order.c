// A table's order and length, from its contents alone. Lua's own depend on addresses, on a random
// seed and on how the table came to be as it is.
#include "lua/library/library.h"

#include <stdlib.h>

#define TRAVERSALS "dio.traversals"

// ---- Length

// It leaves the item on the stack, as popping each would take as long again.
static bool has_item(lua_State *L, int table, lua_Integer index) {
    return lua_rawgeti(L, table, index) != LUA_TNIL;
}

// Finds a border by doubling and halving. It looks past a gap of one or two, so that a list of
// arguments with a nil in it has the length that Lua usually gives it.
lua_Integer dio_script_length(lua_State *L, int table) {
    enum { MOST_PROBES = 2 * 64 };
    int top = lua_gettop(L);
    table = table < 0 ? top + table + 1 : table;
    luaL_checkstack(L, MOST_PROBES, NULL);
    for (lua_Integer low = 0;;) {
        lua_Integer step = 1;
        while (step < LUA_MAXINTEGER / 4 - low && has_item(L, table, low + step)) {
            low += step;
            step *= 2;
        }
        while ((step /= 2) > 0)
            if (has_item(L, table, low + step))
                low += step;
        int leap = has_item(L, table, low + 2) ? 2 : has_item(L, table, low + 3) ? 3 : 0;
        lua_settop(L, top);
        if (!leap)
            return low;
        low += leap;
        script_spend(L, 16);
    }
}

static int raw_length(lua_State *L) {
    if (!lua_istable(L, 1))
        return call_original(L);
    lua_pushinteger(L, dio_script_length(L, 1));
    return 1;
}

// ---- Order

typedef enum KeyRank {
    KEY_INTEGER,
    KEY_FLOAT,
    KEY_STRING,
    KEY_BOOLEAN,
    KEY_PERMANENT,
    KEY_OBJECT, // plus its type
} KeyRank;

struct SortKey {
    int rank;
    int place; // in Lua's own order
    union {
        lua_Integer integer; // or a boolean, a serial number or the length of `text`
        lua_Number number;
    };
    const char *text;
};

static SortKey key_at(lua_State *L, int index) {
    size_t length;
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER) {
        int whole;
        lua_Integer integer = lua_tointegerx(L, index, &whole);
        return whole ? (SortKey){KEY_INTEGER, .integer = integer}
                     : (SortKey){KEY_FLOAT, .number = lua_tonumber(L, index)};
    }
    if (type == LUA_TSTRING) {
        const char *text = lua_tolstring(L, index, &length);
        return (SortKey){KEY_STRING, .integer = (lua_Integer)length, .text = text};
    }
    if (type == LUA_TBOOLEAN)
        return (SortKey){KEY_BOOLEAN, .integer = lua_toboolean(L, index)};
    const ObjectHeader *header = dio_heap_header(L, index);
    if (header)
        return (SortKey){KEY_OBJECT + type, .integer = (lua_Integer)header->serial};
    const char *name = dio_permanent_name(L, index);
    return (SortKey){KEY_PERMANENT, .integer = name ? (lua_Integer)strlen(name) : 0, .text = name};
}

static int compare_keys(const void *left, const void *right) {
    const SortKey *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank - b->rank;
    if (a->rank == KEY_FLOAT)
        return (a->number > b->number) - (a->number < b->number);
    size_t shorter = (size_t)(a->integer < b->integer ? a->integer : b->integer);
    int order = a->text && b->text ? memcmp(a->text, b->text, shorter) : 0;
    return order ? order : (a->integer > b->integer) - (a->integer < b->integer);
}

// Pushes a list with the keys after `room` free places.
static int push_keys(lua_State *L, int table, int room) {
    Vm *vm = vm_of(L);
    table = lua_absindex(L, table);
    bool sorted = true, integers = true;
    int count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1), count++) {
        if (!array_reserve(&vm->keys, count + 1))
            luaL_error(L, "out of memory");
        SortKey *key = &vm->keys.items[count];
        *key = key_at(L, -2);
        key->place = count;
        integers &= key->rank == KEY_INTEGER;
        sorted = sorted && (count == 0 || compare_keys(key - 1, key) < 0);
    }
    SortKey *keys = vm->keys.items;
    if (!sorted)
        qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(L, room + count, 0);
    if (integers) {
        for (int i = 0; i < count; i++) {
            lua_pushinteger(L, keys[i].integer);
            lua_rawseti(L, -2, room + i + 1);
        }
    } else {
        for (int i = 0; i < count; i++)
            keys[keys[i].place].rank = i; // now, where each of Lua's keys goes
        lua_pushnil(L);
        for (int i = 0; lua_next(L, table); i++) {
            lua_copy(L, -2, -1);
            lua_rawseti(L, -3, room + keys[i].rank + 1);
        }
    }
    script_spend(L, count < 1 << 20 ? 16 * count : 1 << 24);
    return count;
}

int dio_script_sorted_keys(lua_State *L, int table) {
    return push_keys(L, table, 0);
}

// A traversal is a plain table, so that it can be saved: these two, and then the keys.
enum { SUBJECT = 1, POSITION = 2 };

static void push_traversal(lua_State *L, int table) {
    push_keys(L, table, POSITION);
    lua_pushvalue(L, table);
    lua_rawseti(L, -2, SUBJECT);
    lua_pushinteger(L, POSITION);
    lua_rawseti(L, -2, POSITION);
}

// Returns the first key after `position` that is still in the table, and its value.
static int advance(lua_State *L, int traversal, int table, lua_Integer position) {
    while (position < LUA_MAXINTEGER && lua_rawgeti(L, traversal, ++position) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL) {
            lua_pushinteger(L, position);
            lua_rawseti(L, traversal, POSITION);
            return 2;
        }
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

static int pairs_next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    if (lua_rawgeti(L, 1, SUBJECT) != LUA_TTABLE)
        return luaL_error(L, "this function takes what `pairs` gave with it: use `next`");
    lua_rawgeti(L, 1, POSITION);
    return advance(L, 1, lua_gettop(L) - 1, lua_tointeger(L, -1));
}

static int pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushcfunction(L, pairs_next);
    push_traversal(L, 1);
    lua_pushnil(L);
    return 3;
}

// The traversals that `next` is in the middle of. They last for one call from the engine, so a
// game that has been saved and loaded has the same ones as a game that has not.
static void push_traversals(lua_State *L) {
    Vm *vm = vm_of(L);
    if (vm->traversals_call != vm->calls) {
        lua_newtable(L);
        lua_setfield(L, LUA_REGISTRYINDEX, TRAVERSALS);
        vm->traversals_call = vm->calls;
    }
    lua_getfield(L, LUA_REGISTRYINDEX, TRAVERSALS);
}

static int first_item(lua_State *L, int table) {
    SortKey least = {0};
    int count = 0, best = lua_gettop(L) + 1;
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        SortKey key = key_at(L, -2);
        if (count++ == 0 || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(L, -2, best);
        }
        script_spend(L, 8);
    }
    lua_pushvalue(L, best);
    lua_rawget(L, table);
    return count ? 2 : 1;
}

// The last position whose key is not after the one at `index`.
static lua_Integer locate(lua_State *L, int traversal, int index) {
    SortKey wanted = key_at(L, index);
    lua_Integer low = POSITION, high = (lua_Integer)lua_rawlen(L, traversal);
    while (low < high) {
        lua_Integer middle = (low + high + 1) / 2;
        lua_rawgeti(L, traversal, middle);
        SortKey key = key_at(L, -1);
        lua_pop(L, 1);
        if (compare_keys(&key, &wanted) <= 0)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static int next(lua_State *L) {
    enum { TABLE = 1, KEY, ALL, TRAVERSAL };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    push_traversals(L);
    lua_pushvalue(L, TABLE);
    if (lua_isnil(L, KEY)) {
        lua_pushnil(L);
        lua_rawset(L, ALL);
        return first_item(L, TABLE);
    }
    if (lua_rawget(L, ALL) == LUA_TNIL) {
        lua_pop(L, 1);
        push_traversal(L, TABLE);
        lua_pushvalue(L, TABLE);
        lua_pushvalue(L, TRAVERSAL);
        lua_rawset(L, ALL);
    }
    lua_rawgeti(L, TRAVERSAL, POSITION);
    lua_Integer position = lua_tointeger(L, -1);
    lua_rawgeti(L, TRAVERSAL, position);
    if (position == POSITION || !lua_rawequal(L, -1, KEY))
        position = locate(L, TRAVERSAL, KEY);
    return advance(L, TRAVERSAL, TABLE, position);
}

void dio_order_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"next", next}, {"pairs", pairs}, {0}};
    luaL_setfuncs(L, functions, 0);
    dio_library_wrap(L, "rawlen", raw_length);
    lua_pushcfunction(L, pairs_next);
    dio_permanent_add(L, "pairs.next");
}
