// A game's main: the one place in the library that prints.
#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "host/arguments.h"
#include "host/host.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

// Where a package or an installation puts the data, to free(). NULL if it is in neither place.
static char *find_data(const char *program, const char *name) {
    static const char *const places[] = {"data/", "../share/"};
    char *folder = dio_host_program_folder(program), *found = NULL;
    for (int i = 0; folder && name && !found && i < COUNT_OF(places); i++) {
        char path[4096];
        if (snprintf(path, sizeof path, "%s%s%s", folder, places[i], name) < (int)sizeof path &&
            dio_path_kind(path) == PATH_FOLDER)
            found = dio_copy_text(path);
    }
    free(folder);
    return found;
}

static void print_notice(const char *message, void *host) {
    (void)host;
    fprintf(stderr, "%s\n", message);
}

static bool print_json(DioApp *app, DioError *error) {
    char hash[17];
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, dio_app_hash(app));
    const char *overlay = dio_app_overlay(app);
    cJSON *root = cJSON_CreateObject();
    bool ok = cJSON_AddStringToObject(root, "state", dio_app_state(app)) &&
              (!overlay || cJSON_AddStringToObject(root, "overlay", overlay)) &&
              cJSON_AddNumberToObject(root, "seconds", dio_app_seconds(app)) &&
              cJSON_AddStringToObject(root, "hash", hash);
    const DioStore *figures = dio_app_figures(app);
    for (int i = 0; ok && i < dio_store_count(figures); i++) {
        const char *key = dio_store_key(figures, i), *text = dio_store_text(figures, key, NULL);
        ok = text ? cJSON_AddStringToObject(root, key, text)
                  : cJSON_AddNumberToObject(root, key, dio_store_number(figures, key, 0));
    }
    char *text = ok ? cJSON_PrintUnformatted(root) : NULL;
    cJSON_Delete(root);
    if (!text)
        return dio_out_of_memory(error);
    ok = puts(text) >= 0 && fflush(stdout) == 0;
    free(text);
    return ok || dio_fail(error, DIO_ERROR_FILE, "cannot write to standard output");
}

static bool play(const DioGame *game, Arguments *arguments, DioError *error) {
    Host *host = NULL;
    if (!arguments->headless &&
        !(host = dio_host_open(game, &arguments->options, arguments->seeded, error)))
        return false;
    DioApp *app = dio_app_create(game, &arguments->options, error);
    if (app && host)
        dio_host_play(host, app);
    while (app && !host && dio_app_step(app))
        continue;
    bool ok = app && dio_app_finish(app, error) && (!arguments->json || print_json(app, error));
    dio_app_destroy(app);
    dio_host_close(host);
    return ok;
}

int dio_run(const DioGame *game, int argc, char **argv) {
    const char *program = argc > 0 ? argv[0] : "game";
    Arguments arguments;
    DioError error;
    if (!dio_arguments_parse(game, argc, argv, &arguments, &error)) {
        fprintf(stderr, "%s: %s\nTry '%s --help'.\n", program, error.message, program);
        return EXIT_USAGE;
    }
    if (arguments.help) {
        dio_arguments_describe(game, program, stdout);
        return EXIT_SUCCESS;
    }
    char *data = find_data(program, game->name);
    arguments.options.data_folder = data;
    arguments.options.develop |= !data; // it has not been packaged or installed
    arguments.options.notice = print_notice;
    bool ok = play(game, &arguments, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    free(data);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
