// What lies beside the running program. A runtime links only this file of the folder.
#include "app/extend.h"
#include "base/error.h"
#include "base/path.h"
#include "host/host.h"
#include "lua/export.h"
#include "lua/export/contents.h"
#include "lua/run.h"

#include <stdlib.h>

char *dio_find_installed(const char *name, const char *inside) {
    // A build for another platform is a folder within this machine's.
    static const char *const places[] = {"", "../share/diorama", ".."};
    char *folder = dio_host_program_folder(""), *found = NULL;
    for (int i = 0; folder && !found && i < COUNT_OF(places); i++) {
        FilePath place, path, file;
        if (dio_path_join(folder, places[i], &place, NULL) &&
            dio_path_join(place.text, name, &path, NULL) &&
            dio_path_join(path.text, inside, &file, NULL) && dio_path_kind(file.text) == PATH_FILE)
            found = dio_copy_text(path.text);
    }
    free(folder);
    return found;
}

// A player may have no terminal, so this shows the problem in a window.
static void halt(DioApp *app, void *data) {
    (void)data;
    dio_app_halt(app, dio_app_data(app));
}

int dio_lua_run_exported(int argc, char **argv) {
    char *folder = dio_host_program_folder(argc > 0 ? argv[0] : "");
    FilePath mark, data;
    Bytes name = {0};
    DioError error;
    int status = ENDED_BY_FAILURE;
    if (dio_path_join(folder, EXPORT_MARK, &mark, &error) &&
        dio_path_join(folder, "data", &data, &error) &&
        dio_file_read(mark.text, MAX_PATH_SIZE, &name, &error)) {
        status = dio_lua_run(data.text, (char *)name.data, true, argc, argv);
    } else {
        dio_set_error(&error, error.code,
                      "The game's files are not beside this program. Unpack the whole archive, "
                      "and run the program in its folder.");
        const DioState states[] = {{"mistake", .update = halt, .still = true}, {0}};
        const DioGame game = {
            .name = "diorama", .title = "Diorama", .states = states, .user = &error};
        (void)dio_run_in(&game, ".", false, argc, argv);
    }
    free(name.data);
    free(folder);
    return status;
}
