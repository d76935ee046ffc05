// Calls into a script: its limits, and how its errors are told.
#include "app/extend.h"
#include "base/error.h"
#include "lua/bind/bind.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { MAX_DEPTH = 100, SHOWN_FRAMES = 10, SEARCHED_FRAMES = 200, MAX_CAUSE = 500 };

// Lua limits its use of the C stack, but loses count in a callback from a coroutine's call.
enum { MAX_STACK_BYTES = 512 << 10 };

// ---- Errors

// Finds the first frame from `*level` on that is in one of the game's files.
static bool find_frame(lua_State *L, int *level, lua_Debug *frame) {
    for (; *level < SEARCHED_FRAMES && lua_getstack(L, *level, frame); ++*level)
        if (lua_getinfo(L, "Sln", frame) && *frame->source == '@')
            return true;
    return false;
}

// Whether it starts as "main.lua:12:".
static bool has_place(const char *message) {
    const char *colon = strchr(message, ':');
    return colon && colon - message > 4 && memcmp(colon - 4, ".lua", 4) == 0 && colon[1] >= '1' &&
           colon[1] <= '9';
}

static const char *cause_of(lua_State *L) {
    if (lua_isstring(L, -1))
        return lua_tostring(L, -1);
    if (lua_istable(L, -1)) {
        lua_pushliteral(L, "message");
        bool has_message = lua_rawget(L, -2) == LUA_TSTRING;
        const char *message = has_message ? lua_tostring(L, -1) : NULL; // which the table holds
        lua_pop(L, 1);
        if (message)
            return message;
    }
    return "an error that is not a text";
}

// The cause after its file and line, and then a line for each call that led there.
static void describe(lua_State *L, const char *cause, DioError *error) {
    const char *folder = vm_of(L)->script->folder;
    lua_Debug frame;
    int level = 0;
    if (has_place(cause) || !find_frame(L, &level, &frame))
        dio_set_error(error, DIO_ERROR_DATA, "%s/%s%.*s", folder,
                      has_place(cause) ? "" : "main.lua:1: ", MAX_CAUSE, cause);
    else
        dio_set_error(error, DIO_ERROR_DATA, "%s/%s:%d: %.*s", folder, frame.short_src,
                      frame.currentline, MAX_CAUSE, cause);
    for (int shown = 0; shown <= SHOWN_FRAMES && find_frame(L, &level, &frame); shown++, level++) {
        size_t used = strlen(error->message), room = sizeof error->message - used;
        if (shown == SHOWN_FRAMES)
            snprintf(error->message + used, room, "\n  ...");
        else
            snprintf(error->message + used, room, "\n  at %s:%d%s%s", frame.short_src,
                     frame.currentline, frame.name ? ", in " : "", frame.name ? frame.name : "");
    }
}

// For what people know from plain Lua, or from Lua 5.1.
static const char *advice_for(const char *cause) {
    static const char *const advice[][2] = {
        {"nil value (global 'os')", "there is no os. dio.seconds() gives the game's time, and "
                                    "math.random needs no seed"},
        {"nil value (global 'io')", "there is no io. Use dio.read_file, or dio.store for saves"},
        {"nil value (global 'love')", "the engine is the table dio, as in function dio.draw()"},
        {"nil value (global 'debug')", "there is no debug. An error shows its stack by itself"},
        {"concatenate a vec value", "use tostring(v)"},
        {"call a nil value (field 'isDown')", "use dio.input.held or dio.input.control_held"},
        {"call a nil value (field 'setColor')", "each drawing call takes its own color"},
        {"nil value (global 'unpack')", "use table.unpack"},
        {"nil value (field 'atan2')", "use math.atan(y, x)"},
        {"nil value (field 'pow')", "use x ^ y"}};
    for (int i = 0; i < COUNT_OF(advice); i++)
        if (strstr(cause, advice[i][0]))
            return advice[i][1];
    return NULL;
}

// A limit's error keeps the place where it was first raised.
static int note_error(lua_State *L) {
    Vm *vm = vm_of(L);
    if (vm->exhausted && vm->trace.code)
        return 1;
    const char *cause = cause_of(L), *advice = advice_for(cause), *meant = dio_bind_meant(cause);
    char hinted[MAX_CAUSE];
    if (advice)
        snprintf(hinted, sizeof hinted, "%.380s: %.100s", cause, advice);
    else if (meant)
        snprintf(hinted, sizeof hinted, "%.380s: did you mean '%.60s'?", cause, meant);
    describe(L, advice || meant ? hinted : cause, &vm->trace);
    return 1;
}

static void halt(Script *script, const DioError *problem) {
    if (script->problem.code)
        return;
    script->problem = *problem;
    script->is_cut_short |= !script->drawing;
    if (script->app)
        dio_app_halt(script->app, problem);
}

void dio_script_halt(lua_State *L, lua_State *thread) {
    Vm *vm = vm_of(L);
    if (!lua_checkstack(thread, 2))
        describe(thread, "stack overflow", &vm->trace);
    else
        note_error(thread);
    halt(vm->script, &vm->trace);
}

// ---- Limits

static int raise_limit(lua_State *L) {
    Vm *vm = vm_of(L);
    if (!vm->trace.code)
        describe(L, vm->exhausted, &vm->trace);
    lua_pushstring(L, vm->exhausted);
    return lua_error(L);
}

static void raise_from_hook(lua_State *L, lua_Debug *frame) {
    (void)frame;
    if (!vm_of(L)->exhausted)
        luaL_error(L, "this coroutine has passed a limit");
    raise_limit(L);
}

static void exhaust(Vm *vm, const char *why) {
    if (!vm->exhausted) {
        vm->exhausted = why;
        vm->trace.code = DIO_OK;
    }
    lua_sethook(vm->running, raise_from_hook, LUA_MASKCOUNT, 1);
}

void dio_script_overflow(void *context) {
    Vm *vm = context;
    if (vm->running)
        exhaust(vm,
                "the scripts use more than 256 MB of memory: does a table or text keep growing?");
}

double dio_script_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// The clock is first read here and not at each call, as most calls are over before they ask. A gap
// counts for a second at most, since the whole program may have been stopped.
int dio_script_check_limits(lua_State *L) {
    Vm *vm = vm_of(L);
    double now = dio_script_clock(), gap = vm->last_look > 0 ? now - vm->last_look : 0;
    vm->last_look = now;
    vm->spent += fmin(gap, 1);
    vm->work = 0;
    dio_heap_pace(&vm->heap, L);
    if (vm->spent > vm->script->time_limit)
        exhaust(vm, "this has run for too long: is it an endless loop? To take time over "
                    "something, call dio.wait() in a function begun with dio.start");
    if (vm->exhausted)
        raise_limit(L);
    return gap > 0.002 ? 8 : 256;
}

void dio_script_check_depth(lua_State *L) {
    if (vm_of(L)->depth >= MAX_DEPTH)
        luaL_error(L, "coroutines are nested more than %d deep", MAX_DEPTH);
}

// ---- Calls

// Leaves the cause in vm->trace.
static bool call(lua_State *L, int arguments, int results) {
    Vm *vm = vm_of(L);
    int base = lua_gettop(L) - arguments;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (vm->depth == 0) {
        vm->stack_start = here;
        vm->spent = vm->last_look = 0;
        vm->calls++;
    }
    if (vm->depth >= MAX_DEPTH || vm->stack_start - here > MAX_STACK_BYTES) {
        describe(vm->running, "callbacks are nested too deeply: does one cause itself?",
                 &vm->trace);
        lua_settop(L, base - 1);
        return false;
    }
    lua_State *caller = vm->running;
    lua_pushcfunction(L, note_error);
    lua_insert(L, base);
    vm->running = L;
    vm->depth++;
    int status = lua_pcall(L, arguments, results, base);
    vm->depth--;
    vm->running = caller;
    if (vm->exhausted && caller)
        exhaust(vm, vm->exhausted);
    if (status == LUA_OK && !vm->exhausted) {
        if (results)
            lua_rotate(L, base, -1);
        lua_pop(L, 1); // the handler
        return true;
    }
    if (vm->exhausted ? !vm->trace.code : status != LUA_ERRRUN) // the handler has not run
        describe(L, vm->exhausted ? vm->exhausted : cause_of(L), &vm->trace);
    lua_settop(L, base - 1);
    if (vm->depth == 0) {
        vm->exhausted = NULL;
        lua_sethook(L, NULL, 0, 0);
    }
    return false;
}

bool dio_script_call(lua_State *L, int arguments, int results) {
    Vm *vm = vm_of(L);
    if (vm->script->problem.code && !vm->script->drawing) {
        lua_pop(L, arguments + 1);
        return false;
    }
    if (call(L, arguments, results))
        return true;
    halt(vm->script, &vm->trace);
    return false;
}

bool dio_script_try(lua_State *L, lua_CFunction function, void *context, DioError *error) {
    lua_pushcfunction(L, function);
    lua_pushlightuserdata(L, context);
    if (call(L, 1, 0))
        return true;
    if (error)
        *error = vm_of(L)->trace;
    return false;
}

int dio_script_resume(lua_State *L, lua_State *thread, int arguments, int *results) {
    Vm *vm = vm_of(L);
    vm->running = thread;
    vm->depth++;
    int status = lua_resume(thread, L, arguments, results);
    vm->depth--;
    vm->running = L;
    if (vm->exhausted) {
        if (!vm->trace.code)
            describe(status == LUA_OK ? L : thread, vm->exhausted, &vm->trace);
        exhaust(vm, vm->exhausted);
        raise_limit(L);
    }
    return status;
}
