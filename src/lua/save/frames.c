#include "lua/save/frames.h"

#include "lua/library/library.h"

#define LINK "dio.link"     // a function that calls the next frame, and leaves none of its own
#define VALUES "dio.values" // of the coroutine that is being made

static const char link_name[] = "=(link)";

// ---- Reading

bool dio_frames_push(lua_State *L, lua_State *thread, int level, int index) {
    lua_Debug frame;
    if (!lua_checkstack(thread, 1))
        luaL_error(L, "stack overflow");
    lua_getstack(thread, level, &frame);
    if (index == 0)
        lua_getinfo(thread, "f", &frame);
    else if (!lua_getlocal(thread, &frame, index))
        return false;
    lua_xmove(thread, L, 1);
    return true;
}

void dio_frames_set(lua_State *L, lua_State *thread, int level, int index) {
    lua_Debug frame;
    lua_getstack(thread, level, &frame);
    lua_xmove(L, thread, 1);
    lua_setlocal(thread, &frame, index);
}

// The number that a function has noted, as rewrite.c has it do.
static lua_Integer noted_call(lua_State *L, lua_State *thread, const SavedFrame *frame) {
    if (!dio_frames_push(L, thread, frame->level, frame->prototype->parameters + 1))
        return -1;
    lua_Integer note = lua_isinteger(L, -1) ? lua_tointeger(L, -1) : -1;
    lua_pop(L, 1);
    return note <= frame->prototype->sites.count ? note : -1;
}

// Level 0 is whatever has yielded, and none of those has more to do.
const char *dio_frames_read(lua_State *L, lua_State *thread, SavedFrames *frames) {
    lua_Debug info;
    frames->count = 0;
    if (lua_getstack(thread, MAX_SAVED_FRAMES, &info))
        return lua_pushfstring(L, "waits more than %d calls deep", MAX_SAVED_FRAMES);
    for (int level = 1; lua_getstack(thread, level, &info); level++) {
        lua_getinfo(thread, "Sl", &info);
        dio_frames_push(L, thread, level, 0);
        SavedFrame frame = {.prototype = dio_source_of(L, -1), .level = level};
        const char *name = lua_iscfunction(L, -1) ? dio_permanent_name(L, -1) : NULL;
        lua_pop(L, 1);
        lua_Integer note = frame.prototype ? noted_call(L, thread, &frame) : -1;
        if (note == 0 || strcmp(info.source, link_name) == 0)
            continue; // it only passes results on
        if (name && strcmp(name, "_G.pcall") == 0)
            frame.kind = FRAME_PCALL;
        else if (name && strcmp(name, "_G.xpcall") == 0)
            frame.kind = FRAME_XPCALL;
        else if (!frame.prototype)
            return lua_pushliteral(L, "waits inside a function that `load` has made");
        else if (note < 0)
            return lua_pushfstring(L, "waits inside a metamethod or an iterator, called at %s:%d",
                                   info.short_src, info.currentline);
        frame.site = (int)note - 1;
        push_or_raise(L, frames, frame);
    }
    for (int i = 0, j = frames->count - 1; i < j; i++, j--) {
        SavedFrame inner = frames->items[i];
        frames->items[i] = frames->items[j];
        frames->items[j] = inner;
    }
    return NULL;
}

// ---- Making

typedef struct Rebuild {
    const SavedFrames *frames;
    int next;                    // frame
    const SavedFrame *frame;     // that is taking commands, or NULL
    uint8_t uses[MAX_REGISTERS]; // that it has still to be told of
    int capturing;               // the place in the list for the closure that it is making, or 0
    bool has_registers, is_done;
} Rebuild;

static int damaged(lua_State *L) {
    return luaL_error(L, "a coroutine in it is damaged");
}

static void push_value(lua_State *L, int index) {
    lua_getfield(L, LUA_REGISTRYINDEX, VALUES);
    lua_rawgeti(L, -1, index);
    lua_remove(L, -2);
}

static void push_permanent(lua_State *L, const char *name) {
    lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT_PERMANENT);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

static int end_rebuild(lua_State *L) {
    vm_of(L)->rebuild->is_done = true;
    return lua_yield(L, 0);
}

// Returns the function of the next frame, and its arguments.
static int next_frame(lua_State *L) {
    Rebuild *rebuild = vm_of(L)->rebuild;
    if (rebuild->next == rebuild->frames->count) {
        lua_pushcfunction(L, end_rebuild);
        return 1;
    }
    const SavedFrame *frame = &rebuild->frames->items[rebuild->next++];
    if (frame->kind != FRAME_SCRIPT) {
        push_permanent(L, frame->kind == FRAME_PCALL ? "_G.pcall" : "_G.xpcall");
        lua_getfield(L, LUA_REGISTRYINDEX, LINK);
        push_value(L, frame->first);
        return frame->kind == FRAME_PCALL ? (lua_pop(L, 1), 2) : 3;
    }
    int parameters = frame->prototype->parameters;
    int varargs = frame->first + 1 + site_register_count(frame->prototype, frame->site);
    luaL_checkstack(L, parameters + frame->varargs + 3, NULL);
    push_value(L, frame->first);
    lua_settop(L, 1 + parameters);
    for (int i = 0; i < frame->varargs; i++)
        push_value(L, varargs + i);
    rebuild->frame = frame;
    rebuild->has_registers = false;
    return lua_gettop(L);
}

// Lua does not check the registers that only its own code sets.
static void check_registers(lua_State *L, const SavedFrame *frame, const uint8_t *uses, int count) {
    int top = lua_gettop(L);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < 3; j++)
            push_value(L, frame->first + 1 + i + j);
        int integers = 0, numbers = 0;
        for (int j = top + 1; j <= top + 3; j++) {
            integers += lua_isinteger(L, j);
            numbers += lua_type(L, j) == LUA_TNUMBER;
        }
        if (((uses[i] & USE_LOOP) && (numbers != 3 || integers % 3 != 0)) ||
            ((uses[i] & USE_LIST) && (!lua_istable(L, top + 1) || dio_permanent_name(L, top + 1))))
            damaged(L);
        lua_settop(L, top);
    }
}

static void set_registers(lua_State *L, Rebuild *rebuild) {
    const SavedFrame *frame = rebuild->frame;
    int count = site_register_count(frame->prototype, frame->site);
    dio_site_registers(frame->prototype, frame->site, rebuild->uses);
    check_registers(L, frame, rebuild->uses, count);
    for (int i = 1; i <= count; i++) {
        push_value(L, frame->first + i);
        dio_frames_set(L, L, 1, i);
    }
    lua_pushinteger(L, frame->site + 1);
    dio_frames_set(L, L, 1, frame->prototype->parameters + 1);
    lua_getfield(L, LUA_REGISTRYINDEX, LINK);
    dio_frames_set(L, L, 1, count + 1);
    rebuild->has_registers = true;
}

// After an error inside a pcall, any of the script's code may come here. Only the frame's own
// closure, which no script can name, is given commands.
int dio_frames_next_command(lua_State *L) {
    Rebuild *rebuild = vm_of(L)->rebuild;
    const SavedFrame *frame = rebuild->frame;
    if (!frame)
        return damaged(L);
    dio_frames_push(L, L, 1, 0);
    push_value(L, frame->first);
    if (!lua_rawequal(L, -1, -2))
        return damaged(L);
    if (!rebuild->has_registers)
        set_registers(L, rebuild);
    if (rebuild->capturing) {
        lua_getfield(L, LUA_REGISTRYINDEX, VALUES);
        lua_pushvalue(L, 1);
        lua_rawseti(L, -2, rebuild->capturing);
        rebuild->capturing = 0;
    }
    for (int i = 0; i < site_register_count(frame->prototype, frame->site); i++) {
        int use = rebuild->uses[i] & USE_CAPTURED ? USE_CAPTURED : rebuild->uses[i] & USE_CLOSED;
        if (!use)
            continue;
        rebuild->uses[i] &= (uint8_t)~use;
        rebuild->capturing = use == USE_CAPTURED ? frame->first + 1 + i : 0;
        lua_pushinteger(L, -dio_command_mark(frame->prototype, i, use));
        return 1;
    }
    rebuild->frame = NULL;
    lua_pushinteger(L, -dio_command_jump(frame->site));
    return 1;
}

void dio_frames_rebuild(lua_State *L, lua_State *thread, const SavedFrames *frames, int values) {
    Vm *vm = vm_of(L);
    Rebuild rebuild = {.frames = frames};
    lua_pushvalue(L, values);
    lua_setfield(L, LUA_REGISTRYINDEX, VALUES);
    lua_getfield(L, LUA_REGISTRYINDEX, LINK);
    lua_xmove(L, thread, 1);
    dio_source_force_tick(L);
    vm->rebuild = &rebuild;
    int results, status = lua_resume(thread, L, 0, &results);
    vm->rebuild = NULL;
    if (status != LUA_YIELD || !rebuild.is_done)
        damaged(L);
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, VALUES);
}

void dio_frames_open(lua_State *L) {
    static const char text[] = "local next_frame = ... "
                               "local function call(f, ...) return f(...) end "
                               "return function() return call(next_frame()) end";
    if (luaL_loadbufferx(L, text, sizeof text - 1, link_name, "t") != LUA_OK)
        lua_error(L);
    lua_pushcfunction(L, next_frame);
    lua_call(L, 1, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, LINK);
}
