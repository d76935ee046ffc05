// The `coroutine` library. Resuming goes through call.c, which has to know what is running.
#include "lua/library/library.h"

const char *dio_coroutine_status(lua_State *L, lua_State *thread) {
    lua_Debug frame;
    if (thread == L)
        return "running";
    if (lua_status(thread) != LUA_OK)
        return lua_status(thread) == LUA_YIELD ? "suspended" : "dead";
    return lua_getstack(thread, 0, &frame) ? "normal" : lua_gettop(thread) ? "suspended" : "dead";
}

static lua_State *check_thread(lua_State *L) {
    luaL_argexpected(L, lua_isthread(L, 1), 1, "coroutine");
    return lua_tothread(L, 1);
}

// Resumes the first argument with the others. Returns the number of results, or -1 with an error.
static int resume(lua_State *L) {
    lua_State *thread = check_thread(L);
    const char *status = dio_coroutine_status(L, thread);
    int arguments = lua_gettop(L) - 1, results;
    if (*status != 's' || !lua_checkstack(thread, arguments)) {
        lua_pushfstring(L, "cannot resume %s coroutine", *status == 'd' ? "dead" : "non-suspended");
        return -1;
    }
    if (dio_task_is_waiting(L, 1))
        return 0;
    dio_script_check_depth(L);
    lua_xmove(L, thread, arguments);
    if (dio_script_resume(L, thread, arguments, &results) > LUA_YIELD) {
        lua_xmove(thread, L, 1);
        return -1;
    }
    if (!lua_checkstack(L, results + 1)) {
        lua_pop(thread, results);
        lua_pushliteral(L, "too many results to resume");
        return -1;
    }
    lua_xmove(thread, L, results);
    return results;
}

static int coroutine_resume(lua_State *L) {
    int results = resume(L), count = results < 0 ? 1 : results;
    lua_pushboolean(L, results >= 0);
    lua_insert(L, -count - 1);
    return count + 1;
}

int dio_wrap_next(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    int results = resume(L);
    if (results >= 0)
        return results;
    lua_State *thread = lua_tothread(L, 1);
    if (lua_status(thread) > LUA_YIELD && !dio_coroutine_close(L, thread))
        lua_xmove(thread, L, 1);
    return lua_error(L);
}

static int coroutine_wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    lua_pushcclosure(L, dio_wrap_next, WRAP_UPVALUES);
    return 1;
}

// A __close may close another coroutine, and Lua does not count how deep that goes.
bool dio_coroutine_close(lua_State *L, lua_State *thread) {
    Vm *vm = vm_of(L);
    dio_script_check_depth(L);
    vm->depth++;
    vm->running = thread;
    int status = lua_resetthread(thread);
    vm->running = L;
    vm->depth--;
    return status == LUA_OK;
}

static int coroutine_close(lua_State *L) {
    lua_State *thread = check_thread(L);
    const char *status = dio_coroutine_status(L, thread);
    if (*status != 's' && *status != 'd')
        return luaL_error(L, "cannot close a %s coroutine", status);
    bool ok = dio_coroutine_close(L, thread);
    lua_pushboolean(L, ok);
    lua_xmove(thread, L, ok ? 0 : 1);
    return ok ? 1 : 2;
}

void dio_coroutines_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"close", coroutine_close}, {"resume", coroutine_resume}, {"wrap", coroutine_wrap}, {0}};
    luaL_setfuncs(L, functions, 0);
}
