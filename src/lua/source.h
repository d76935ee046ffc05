// A game's files of code, and making functions of them: `require` and `load`.
#pragma once

#include "lua/compile/chunk.h"
#include "lua/script.h"

enum { MAX_SCRIPT_BYTES = 16 << 20, MAX_SCRIPT_FILES = 4096 };

// One version of a file, which may be missing or have a mistake.
struct SourceFile {
    char *name; // within the game's folder, after an @, as Lua names a file
    char *path;
    uint64_t stamp, last_seen; // of the file when it was read, and at the last look
    bool outdated;
    bool is_late; // it was first required once the game was running
    Chunk chunk;
    DioError problem; // "name:line: cause"
};

// Reads and compiles a file. The error starts with `name`, less its @.
bool dio_source_compile(Chunk *chunk, const char *path, const char *name, DioError *error);

// The present version of a file. It raises an error if that does not compile, and gives NULL if
// there is none in the game's folder.
SourceFile *dio_source_find(lua_State *L, const char *name);

// Pushes a closure. The upvalues of its own are unshared, and hold anything until they are set.
void dio_source_push_closure(lua_State *L, const Prototype *prototype);

// What the function at `index` was compiled from, or NULL if that was not a file.
const Prototype *dio_source_of(lua_State *L, int index);

// Makes the next tick ask its helper at once.
void dio_source_force_tick(lua_State *L);

void dio_source_run_main(lua_State *L);

// Marks the files that have changed and since stood still for one look. False if there are none.
bool dio_sources_look(Script *script);
bool dio_sources_are_changing(const Script *script);

// Whether any file in or below a folder differs from `*stamp`, which is updated. From 0, none does.
bool dio_folder_has_changed(const char *folder, uint64_t *stamp);

void dio_sources_open(lua_State *L); // on the globals
void dio_sources_free(Script *script);
