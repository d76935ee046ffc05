// A replay does not draw, and a slow machine draws less, so a draw that changes the game's data
// would make them differ. In development that data is compared before and after.
#include "app/extend.h"
#include "base/maths.h"
#include "lua/save/baseline.h"
#include "lua/source.h"

#include <stdlib.h>

enum { OBJECTS = 2 }; // on the stack: each table, or a cell's closure

typedef struct SeenObject {
    int upvalue;      // of a cell; 0 for a table
    int first, count; // among the slots
    uint64_t sum;     // of those, whose order may change
} SeenObject;

typedef struct DrawCheck {
    int arguments;
    WordMap seen;
    ARRAY(SeenObject) objects;
    ARRAY(uint64_t) slots;
    double seconds; // that the check itself has taken
} DrawCheck;

static uint64_t mix_value(lua_State *L, uint64_t hash, int index) {
    int type = lua_type(L, index);
    uint64_t bits = type == LUA_TBOOLEAN ? (uint64_t)lua_toboolean(L, index)
                                         : (uintptr_t)lua_topointer(L, index);
    if (lua_isinteger(L, index))
        bits = (uint64_t)lua_tointeger(L, index);
    else if (type == LUA_TNUMBER)
        memcpy(&bits, &(double){lua_tonumber(L, index)}, sizeof bits);
    return hash_mix(hash_mix(hash, (uint64_t)type + 1), bits);
}

// Pushes the next key and value as lua_next does, or just a cell's value. A table's last is its
// metatable, under a nil key.
typedef enum SlotKind { SLOT_FIELD, SLOT_LAST } SlotKind;

static SlotKind next_slot(lua_State *L, int object, int upvalue) {
    if (upvalue) {
        lua_getupvalue(L, object, upvalue);
        return SLOT_LAST;
    }
    if (lua_next(L, object))
        return SLOT_FIELD;
    lua_pushnil(L);
    if (!lua_getmetatable(L, object))
        lua_pushnil(L);
    return SLOT_LAST;
}

static uint64_t slot_hash(lua_State *L) {
    return mix_value(L, mix_value(L, 0, -2), -1);
}

static void add(lua_State *L, DrawCheck *check, int index, int upvalue) {
    uintptr_t address =
        (uintptr_t)(upvalue ? lua_upvalueid(L, index, upvalue) : lua_topointer(L, index));
    if (dio_words_get(&check->seen, address))
        return;
    dio_words_set(L, &check->seen, address, 1);
    push_or_raise(L, &check->objects, (SeenObject){.upvalue = upvalue});
    lua_pushvalue(L, index);
    lua_rawseti(L, OBJECTS, check->objects.count);
}

static void reach(lua_State *L, DrawCheck *check, int index) {
    int type = lua_type(L, index);
    if (type == LUA_TTABLE && is_game_object(L, index))
        add(L, check, index, 0);
    for (int i = 1; type == LUA_TFUNCTION && push_upvalue(L, index, i); i++, lua_pop(L, 1))
        add(L, check, index, i);
}

static void remember(lua_State *L, DrawCheck *check) {
    int object = lua_gettop(L) + 1, key = object + 1;
    for (int i = 0; i <= LAST_ROOT; i++, lua_pop(L, 1)) {
        dio_push_root(L, i);
        reach(L, check, object);
    }
    for (int i = 0; i < check->objects.count; i++, lua_settop(L, object - 1)) {
        SeenObject seen = {.upvalue = check->objects.items[i].upvalue, .first = check->slots.count};
        lua_rawgeti(L, OBJECTS, i + 1);
        lua_pushnil(L);
        for (SlotKind kind = SLOT_FIELD; kind != SLOT_LAST; lua_pop(L, 1), seen.count++) {
            kind = next_slot(L, object, seen.upvalue);
            uint64_t hash = slot_hash(L);
            push_or_raise(L, &check->slots, hash);
            seen.sum += hash;
            reach(L, check, key);
            reach(L, check, key + 1);
        }
        check->objects.items[i] = seen;
    }
}

// Pushes the name of what has changed in the object on top of the stack.
static const char *push_change(lua_State *L, DrawCheck *check, const SeenObject *seen) {
    int object = lua_gettop(L);
    if (seen->upvalue)
        return lua_pushstring(L, lua_getupvalue(L, object, seen->upvalue));
    const char *way = dio_push_way_to(L, lua_topointer(L, object));
    for (int i = 0; i < seen->count; i++)
        dio_words_set(L, &check->seen, check->slots.items[seen->first + i], 1);
    for (lua_pushnil(L); lua_next(L, object); lua_pop(L, 1)) {
        if (!dio_words_get(&check->seen, slot_hash(L))) {
            const char *label = dio_push_key_label(L, -2);
            return strcmp(way, "_G") == 0 && *label == '.' ? label + 1
                                                           : lua_pushfstring(L, "%s%s", way, label);
        }
    }
    return way;
}

// NULL if nothing has changed.
static const char *find_change(lua_State *L, DrawCheck *check) {
    int object = lua_gettop(L) + 1;
    for (int i = 0; i < check->objects.count; i++, lua_settop(L, object - 1)) {
        const SeenObject *seen = &check->objects.items[i];
        uint64_t sum = 0;
        lua_rawgeti(L, OBJECTS, i + 1);
        lua_pushnil(L);
        for (SlotKind kind = SLOT_FIELD; kind != SLOT_LAST; lua_pop(L, 1)) {
            kind = next_slot(L, object, seen->upvalue);
            sum += slot_hash(L);
        }
        lua_settop(L, object);
        if (sum != seen->sum)
            return push_change(L, check, seen);
    }
    return NULL;
}

// Its arguments are the check, the draw function, and that function's.
static int draw_checked(lua_State *L) {
    DrawCheck *check = lua_touserdata(L, 1);
    const Prototype *draw = dio_source_of(L, 2);
    double start = dio_script_clock();
    lua_newtable(L);
    lua_insert(L, OBJECTS);
    remember(L, check);
    check->seconds = dio_script_clock() - start;
    lua_call(L, check->arguments, 0);
    const char *change = find_change(L, check);
    if (!change)
        return 0;
    lua_pushfstring(
        L,
        "%s:%d: draw has changed %s. A replay does not draw, so change it in update, or "
        "make it a local of draw",
        draw ? draw->file->name + 1 : "main.lua", draw ? draw->first_line : 1, change);
    return lua_error(L);
}

// A game with much data is checked less often, so that it neither slows nor often stutters.
static bool call_checked(lua_State *L, int arguments) {
    DrawCheck check = {.arguments = arguments};
    lua_pushcfunction(L, draw_checked);
    lua_pushlightuserdata(L, &check);
    lua_rotate(L, -arguments - 3, 2);
    bool ok = dio_script_call(L, arguments + 2, 0);
    vm_of(L)->script->next_draw_check =
        dio_script_clock() + check.seconds * (50 + 25000 * check.seconds);
    free(check.seen.slots);
    free(check.objects.items);
    free(check.slots.items);
    return ok;
}

// A halted game is still drawn behind its error, for as long as that works.
static bool can_draw(const Script *script) {
    return !script->problem.code || (script->phase == PHASE_PLAY && !script->draw_has_failed);
}

// Its random numbers follow from the step, so the same step always gives the same picture.
bool dio_script_draw(lua_State *L, int arguments) {
    Script *script = vm_of(L)->script;
    if (!can_draw(script)) {
        lua_pop(L, arguments + 1);
        return false;
    }
    uint64_t step = (uint64_t)(dio_app_seconds(script->app) * DIO_STEP_RATE + 0.5);
    script->draw_random.state = hash_mix(dio_app_random(script->app)->state, step + 1);
    bool checks =
        dio_app_options(script->app)->develop && dio_script_clock() >= script->next_draw_check;
    script->drawing = true;
    bool ok = checks ? call_checked(L, arguments) : dio_script_call(L, arguments, 0);
    script->drawing = false;
    script->draw_has_failed = !ok;
    return ok;
}
