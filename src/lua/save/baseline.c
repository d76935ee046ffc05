#include "lua/save/baseline.h"

#include "lua/library/library.h"
#include "lua/source.h"

#include <diorama/maths.h>

#include <stdlib.h>

#define BASELINE "dio.baseline"

enum { LONGEST_LABEL = 60, LONGEST_WAY = 12 };

const char *dio_push_root(lua_State *L, int which) {
    static const char *const tables[][2] = {{SCRIPT_BOUND, "(dio)"},
                                            {LUA_LOADED_TABLE, "package.loaded"}};
    if (which == 0) {
        lua_pushglobaltable(L);
        return "_G";
    }
    if (which <= COUNT_OF(tables)) {
        luaL_getsubtable(L, LUA_REGISTRYINDEX, tables[which - 1][0]);
        return tables[which - 1][1];
    }
    if (which == LAST_ROOT) {
        lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT_KEPT);
        return "(waits)";
    }
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_remove(L, -2);
    return "(the metatable of strings)";
}

// ---- Labels

const char *dio_push_key_label(lua_State *L, int index) {
    index = lua_absindex(L, index);
    int type = lua_type(L, index);
    size_t length = 0;
    const char *text = type == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
    if (text && length <= LONGEST_LABEL && strlen(text) == length)
        return lua_pushfstring(L, ".%s", text);
    if (lua_isinteger(L, index))
        return lua_pushfstring(L, "[%I]", lua_tointeger(L, index));
    if (type == LUA_TBOOLEAN)
        return lua_pushfstring(L, "[%s]", lua_toboolean(L, index) ? "true" : "false");
    if (type == LUA_TNUMBER)
        return lua_pushfstring(L, "[%f]", lua_tonumber(L, index));
    if (text)
        return lua_pushfstring(L, "[text %I]", (lua_Integer)dio_hash(0, text, length));
    return lua_pushfstring(L, "[%s]", luaL_typename(L, index));
}

bool dio_push_file_local(lua_State *L, const Prototype *prototype, int upvalue) {
    const UpvalueSource *source = prototype ? &prototype->upvalues.items[upvalue - 1] : NULL;
    if (!source || !source->file_local)
        return false;
    push_slice(L, source->name);
    lua_pushfstring(L, " %s %d", prototype->file->name + 1, source->file_local);
    lua_concat(L, 2);
    return true;
}

static uint64_t edge_key(int parent, Slice label) {
    return dio_hash((uint64_t)parent << 32, label.start, label.size);
}

int dio_baseline_follow(const Baseline *baseline, int parent, Slice label) {
    return dio_words_get(&baseline->by_edge, edge_key(parent, label));
}

// ---- The walk, breadth first

typedef struct BaseWalk {
    lua_State *L;
    Baseline *baseline;
    int tables; // the stack index before those of BASE_OBJECTS and the rest
} BaseWalk;

static int add_label(const BaseWalk *walk, const char *label) {
    int offset = walk->baseline->labels.count;
    dio_bytes_append(walk->L, &walk->baseline->labels, label, strlen(label) + 1);
    return offset;
}

// For the value at `index`, or one of its upvalues. Labels that would be the same get a number.
static int reach(const BaseWalk *walk, int parent, const char *label, int index, int upvalue) {
    lua_State *L = walk->L;
    Baseline *baseline = walk->baseline;
    if (!upvalue && !is_game_object(L, index))
        return 0;
    int top = lua_gettop(L);
    index = lua_absindex(L, index);
    uintptr_t address =
        (uintptr_t)(upvalue ? lua_upvalueid(L, index, upvalue) : lua_topointer(L, index));
    int node = dio_words_get(&baseline->by_address, address);
    int taken = dio_baseline_follow(baseline, parent, slice_of(label));
    if (taken && taken == node)
        return node;
    if (taken) {
        uint64_t repeats = ~edge_key(parent, slice_of(label));
        dio_words_set(L, &baseline->by_edge, repeats,
                      dio_words_get(&baseline->by_edge, repeats) + 1);
        label = lua_pushfstring(L, "%s #%d", label, dio_words_get(&baseline->by_edge, repeats) + 1);
    }
    int offset = add_label(walk, label);
    if (!node) {
        node = baseline->nodes.count;
        push_or_raise(L, &baseline->nodes,
                      (BaseNode){parent, offset, .upvalue = upvalue,
                                 .type = upvalue ? LUA_TNONE : lua_type(L, index),
                                 .is_volatile = !upvalue && is_volatile(L, index)});
        dio_words_set(L, &baseline->by_address, address, node);
        lua_pushvalue(L, index);
        lua_rawseti(L, walk->tables + BASE_OBJECTS, node);
    }
    dio_words_set(L, &baseline->by_edge, edge_key(parent, slice_of(label)), node);
    push_or_raise(L, &baseline->edges, (BaseEdge){parent, offset, node});
    lua_settop(L, top);
    return node;
}

static void walk_table(const BaseWalk *walk, int node, int table) {
    lua_State *L = walk->L;
    int keys = table + 1, copy = table + 2, key = table + 3, value = table + 4;
    int count = dio_script_sorted_keys(L, table);
    lua_createtable(L, 0, count);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, keys, i);
        lua_pushvalue(L, key);
        lua_rawget(L, table);
        reach(walk, node, "(a key)", key, 0);
        if (is_game_object(L, value))
            reach(walk, node, dio_push_key_label(L, key), value, 0);
        lua_settop(L, value);
        lua_rawset(L, copy);
    }
    lua_rawseti(L, walk->tables + BASE_CONTENTS, node);
    if (lua_getmetatable(L, table)) {
        reach(walk, node, "(metatable)", -1, 0);
        lua_rawseti(L, walk->tables + BASE_METATABLES, node);
    }
}

static void walk_function(const BaseWalk *walk, int node, int function) {
    lua_State *L = walk->L;
    const Prototype *prototype = dio_source_of(L, function);
    const char *name;
    for (int i = 1; (name = push_upvalue(L, function, i)); i++) {
        if (dio_push_file_local(L, prototype, i))
            reach(walk, 0, lua_tostring(L, -1), function, i);
        reach(walk, node, name, function, i);
        lua_settop(L, function);
    }
}

static void walk_cell(const BaseWalk *walk, int node, int function) {
    BaseNode cell = walk->baseline->nodes.items[node];
    lua_getupvalue(walk->L, function, cell.upvalue);
    int value = reach(walk, node, "", -1, 0);
    if (value && cell.parent == 0 && !walk->baseline->nodes.items[value].variable)
        walk->baseline->nodes.items[value].variable = node;
    lua_rawseti(walk->L, walk->tables + BASE_CONTENTS, node);
}

// Leaves the three tables on the stack.
static void take(lua_State *L, Baseline **place) {
    dio_baseline_destroy(*place);
    BaseWalk walk = {L, *place = calloc(1, sizeof **place), lua_gettop(L)};
    if (!walk.baseline) {
        luaL_error(L, "out of memory");
        return;
    }
    memcpy(walk.baseline->made, vm_of(L)->heap.made, sizeof walk.baseline->made);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    for (int i = BASE_OBJECTS; i <= BASE_METATABLES; i++)
        lua_newtable(L);
    int object = lua_gettop(L) + 1;
    push_or_raise(L, &walk.baseline->nodes, (BaseNode){.label = add_label(&walk, "")});
    for (int i = 0, node = 1; i <= LAST_ROOT; i++) {
        reach(&walk, 0, dio_push_root(L, i), object, 0);
        lua_pop(L, 1);
        // The waits come after all else, as the game's own names for things say more.
        for (; i >= LAST_ROOT - 1 && node < walk.baseline->nodes.count; node++) {
            int type = lua_rawgeti(L, walk.tables + BASE_OBJECTS, node);
            if (walk.baseline->nodes.items[node].upvalue)
                walk_cell(&walk, node, object);
            else if (type == LUA_TTABLE)
                walk_table(&walk, node, object);
            else if (type == LUA_TFUNCTION)
                walk_function(&walk, node, object);
            lua_settop(L, object - 1);
        }
    }
}

void dio_baseline_take(lua_State *L) {
    Vm *vm = vm_of(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, BASELINE);
    int holder = lua_gettop(L);
    take(L, &vm->baseline);
    for (int node = 1; node < vm->baseline->nodes.count; node++) { // so no label need be saved
        lua_rawgeti(L, holder + BASE_OBJECTS, node);
        ObjectHeader *header = dio_heap_header(L, -1);
        if (!header->label)
            header->label = next_label(vm) & PERMANENT_LABEL;
        lua_pop(L, 1);
    }
    for (int i = BASE_METATABLES; i >= BASE_OBJECTS; i--)
        lua_rawseti(L, holder, i);
    lua_pop(L, 1);
}

void dio_baseline_push(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, BASELINE);
    int holder = lua_gettop(L);
    for (int i = BASE_OBJECTS; i <= BASE_METATABLES; i++)
        lua_rawgeti(L, holder, i);
    lua_remove(L, holder);
}

void dio_baseline_destroy(Baseline *baseline) {
    if (!baseline)
        return;
    free(baseline->nodes.items);
    free(baseline->edges.items);
    free(baseline->labels.items);
    free(baseline->by_address.slots);
    free(baseline->by_edge.slots);
    free(baseline);
}

// ---- Uses

// Any way to a node will do, so one that has been renamed is still found by its other names.
int *dio_baseline_match(const Baseline *old, const Baseline *now) {
    int *match = calloc((size_t)old->nodes.count, sizeof *match);
    for (bool grew = match; grew;) {
        grew = false;
        for (int i = 0; i < old->edges.count; i++) {
            BaseEdge edge = old->edges.items[i];
            if (match[edge.child] || (edge.parent && !match[edge.parent]))
                continue;
            int node = dio_baseline_follow(now, match[edge.parent],
                                           slice_of(old->labels.items + edge.label));
            if (node && now->nodes.items[node].type == old->nodes.items[edge.child].type) {
                match[edge.child] = node;
                grew = true;
            }
        }
    }
    return match;
}

// It starts at the nearest variable.
const char *dio_push_way_to(lua_State *L, const void *address) {
    int top = lua_gettop(L), parts = 0;
    take(L, &vm_of(L)->survey);
    lua_settop(L, top);
    const Baseline *survey = vm_of(L)->survey;
    int node = dio_words_get(&survey->by_address, (uintptr_t)address);
    if (!node)
        return lua_pushliteral(L, "a local of a coroutine");
    for (; node && parts < LONGEST_WAY; parts++) {
        if (survey->nodes.items[node].variable)
            node = survey->nodes.items[node].variable;
        const BaseNode *step = &survey->nodes.items[node];
        const char *label = survey->labels.items + step->label;
        lua_pushlstring(L, label, step->upvalue ? strcspn(label, " ") : strlen(label));
        lua_insert(L, top + 1);
        node = step->upvalue ? 0 : step->parent;
    }
    lua_concat(L, parts);
    const char *way = lua_tostring(L, -1);
    if (strcmp(way, "_ENV") == 0)
        lua_pushliteral(L, "_G");
    else
        lua_pushstring(L, strncmp(way, "_ENV.", 5) == 0 ? way + 5
                          : strncmp(way, "_G.", 3) == 0 ? way + 3
                                                        : way);
    lua_remove(L, -2);
    return lua_tostring(L, -1);
}
