// Games written in Lua, for the programs that run them. A folder with a main.lua is a game.
#pragma once

#include <diorama/base.h>

// Runs `folder`/main.lua as dio_run runs a game, with the same command line, and returns the exit
// status. `name` names the game's saves and replays; NULL takes the folder's own name. A `shipped`
// game does not reload its files or show the debug pages, unless it is run with --dev.
int dio_lua_run(const char *folder, const char *name, bool shipped, int argc, char **argv);

// Compiles one script without running it. False, with "file:line: cause", if it has a mistake.
bool dio_lua_check(const char *path, DioError *error);
