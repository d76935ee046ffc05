// A game in Lua that a test writes and drives. It tells the test things in its global `result`.
#pragma once

#include "base/file.h"
#include "lua/save/save.h"
#include "support/folder.h"

#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct LuaRun {
    Script *script;
    DioApp *app;
    DioError error;
} LuaRun;

// Of the folder "game". If it is `watched`, a mistake halts it as it would in a window.
static inline LuaRun open_game(bool watched) {
    LuaRun run = {0};
    DioAppOptions options = {
        .seed = 7, .develop = true, .clock = watched ? dio_script_clock : NULL};
    if ((run.script = dio_script_create("game", NULL, &run.error)))
        run.app = dio_app_create(&run.script->game, &options, &run.error);
    return run;
}

static inline LuaRun start_game(const char *text, bool watched) {
    write_text("game/main.lua", text);
    LuaRun run = open_game(watched);
    if (!run.app)
        fail_msg("%s", run.error.message);
    return run;
}

static inline void close_game(const LuaRun *run) {
    dio_app_destroy(run->app);
    dio_script_destroy(run->script);
}

static inline void play(const LuaRun *run, int steps) {
    for (int i = 0; i < steps; i++)
        dio_app_step(run->app);
    if (run->script->problem.code)
        fail_msg("%s", run->script->problem.message);
}

// It lasts until the next call.
static inline const char *result_in(lua_State *L) {
    static char text[1 << 20];
    lua_getglobal(L, "result");
    snprintf(text, sizeof text, "%s", lua_isstring(L, -1) ? lua_tostring(L, -1) : "nil");
    lua_pop(L, 1);
    return text;
}

static inline const char *result_of(const LuaRun *run) {
    return result_in(dio_script_state(run->script));
}

static inline ByteList save_script(const LuaRun *run) {
    ByteList bytes = {0};
    DioError error;
    if (!dio_save_write(run->script->vm, NULL, &bytes, &error))
        fail_msg("%s", error.message);
    return bytes;
}

static inline void save_and_restore(LuaRun *run) {
    ByteList bytes = save_script(run);
    if (!dio_script_restore(run->script, bytes.items, (size_t)bytes.count, &run->error))
        fail_msg("%s", run->error.message);
    free(bytes.items);
}

// ---- Lua as it comes, for a reference

static inline void run_plain(lua_State *L, const char *text) {
    if (luaL_dostring(L, text))
        fail_msg("%s", lua_tostring(L, -1));
}

static inline lua_State *open_plain(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    run_plain(L, "dio = {}");
    return L;
}

// One of runtime/, to free().
static inline char *read_script(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, SOURCE_DIR "/tests/lua/runtime/%s", name);
    Bytes bytes;
    assert_true(dio_file_read(path, 1 << 20, &bytes, NULL));
    return (char *)bytes.data;
}

// A game of random code, to free(). One that is `portable` does only what Lua itself defines.
static inline char *random_game(int seed, bool portable) {
    char *generator = read_script("random_game.lua");
    lua_State *L = open_plain();
    run_plain(L, generator);
    lua_pushinteger(L, seed);
    lua_pushboolean(L, portable);
    lua_call(L, 2, 1);
    char *text = strdup(lua_tostring(L, -1));
    lua_close(L);
    free(generator);
    return text;
}
