#include "lua/run.h"

#include "base/error.h"
#include "lua/script.h"

#include <stdio.h>

bool dio_lua_check(const char *path, DioError *error) {
    lua_State *L = luaL_newstate();
    bool ok = L && luaL_loadfilex(L, path, "t") == LUA_OK;
    if (!ok)
        dio_set_error(error, DIO_ERROR_DATA, "%s", L ? lua_tostring(L, -1) : "out of memory");
    if (L)
        lua_close(L);
    return ok;
}

int dio_lua_run(const char *folder, const char *name, bool shipped, int argc, char **argv) {
    (void)name, (void)shipped, (void)argc, (void)argv;
    fprintf(stderr, "%s: this build cannot run scripts\n", folder);
    return 1;
}
