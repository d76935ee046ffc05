// Joining a game in Lua to a runtime that is already built, for players who have no Diorama.
#pragma once

#include <diorama/check.h>

typedef enum ExportTarget { EXPORT_WEB, EXPORT_LINUX, EXPORT_WINDOWS } ExportTarget;

typedef struct ExportOptions {
    const char *folder, *out;
    ExportTarget target;
    const char *const *exclude; // patterns of names to leave out, up to a NULL; may be NULL
    DioProblemFn *tell;         // gets the problems and warnings of the check, which comes first
    void *user;
} ExportOptions;

// "web", "linux" and "windows", up to a NULL.
extern const char *const dio_export_targets[];

// Writes `out` whole, or leaves it as it was.
bool dio_lua_export(const ExportOptions *options, DioError *error);

// A runtime's main: runs the game that was exported with this program.
int dio_lua_run_exported(int argc, char **argv);

// Where one of the engine's own folders lies, such as "runtimes/web", in a build folder or an
// installation. To free(); NULL unless it has the file `inside`.
char *dio_find_installed(const char *name, const char *inside);
