#include "lua/run.h"

#include "app/extend.h"
#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "host/host.h"
#include "lua/source.h"

#include <stdio.h>

bool dio_lua_check(const char *path, DioError *error) {
    char name[MAX_PATH_SIZE + 1];
    snprintf(name, sizeof name, "@%s", path);
    Chunk chunk;
    bool ok = dio_source_compile(&chunk, path, name, error);
    dio_chunk_free(&chunk);
    return ok;
}

// ---- A window for a mistake that keeps the game from starting at all

typedef struct Mistake {
    const char *folder, *name;
    DioError error;
    uint64_t folder_stamp;
    Script *script; // once it has been fixed
} Mistake;

static void look_for_fix(DioApp *app, void *user) {
    Mistake *mistake = user;
    if (mistake->script || !dio_folder_has_changed(mistake->folder, &mistake->folder_stamp))
        return;
    dio_app_halt(app, NULL);
    if ((mistake->script = dio_script_create(mistake->folder, mistake->name, &mistake->error)))
        dio_app_quit(app);
    else
        dio_app_halt(app, &mistake->error);
}

static void show_mistake(DioApp *app, void *data) {
    (void)data;
    Mistake *mistake = dio_app_data(app);
    dio_app_watch(app, look_for_fix, mistake);
    dio_app_halt(app, &mistake->error);
}

static bool is_watched(int argc, char **argv) {
    static const char *const unwatched[] = {"--headless", "--help", "--replay", "--seconds"};
    for (int i = 1; i < argc; i++)
        for (int j = 0; j < COUNT_OF(unwatched); j++)
            if (strncmp(argv[i], unwatched[j], strlen(unwatched[j])) == 0)
                return false;
    return true;
}

// NULL, with the mistake printed, if the player has closed the window instead.
static Script *create_or_wait(const char *folder, const char *name, bool shipped, int argc,
                              char **argv) {
    Mistake mistake = {.folder = folder, .name = name};
    Script *script = dio_script_create(folder, name, &mistake.error);
    if (script)
        return script;
    fprintf(stderr, "%s\n", mistake.error.message);
    const DioState states[] = {{"mistake", .update = show_mistake, .still = true}, {0}};
    const DioGame game = {
        .name = "diorama-run", .title = "Diorama", .states = states, .user = &mistake};
    if (is_watched(argc, argv))
        dio_run_in(&game, folder, !shipped, argc > 0, argv);
    return mistake.script;
}

int dio_lua_run(const char *folder, const char *name, bool shipped, int argc, char **argv) {
    FilePath main;
    if (!dio_path_join(folder, "main.lua", &main, NULL) || dio_path_kind(main.text) != PATH_FILE) {
        fprintf(stderr,
                dio_path_kind(folder) == PATH_FILE
                    ? "%s: give the game's folder, not a file in it\n"
                : dio_path_kind(folder) == PATH_FOLDER ? "%s: a game's folder needs a main.lua\n"
                                                       : "%s: there is no such folder\n",
                folder);
        return ENDED_BY_FAILURE;
    }
    for (;;) {
        Script *script = create_or_wait(folder, name, shipped, argc, argv);
        if (!script)
            return ENDED_BY_FAILURE;
        if (!shipped)
            dio_script_confine_saves(script);
        int status = dio_run_in(&script->game, script->folder, !shipped, argc, argv);
        bool again = script->starts_again;
        dio_script_destroy(script);
        if (!again)
            return status;
    }
}
