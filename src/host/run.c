// A game's main: the one place in the library that prints.
#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "host/arguments.h"
#include "host/host.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// Where a package or an installation puts the data, to free(). NULL if it is in neither place.
static char *find_data(const char *program, const char *name) {
    static const char *const places[] = {"data/", "../share/"};
    char *folder = dio_host_program_folder(program), *found = NULL;
    for (int i = 0; folder && name && !found && i < COUNT_OF(places); i++) {
        FilePath place, path;
        if (dio_path_join(folder, places[i], &place, NULL) &&
            dio_path_join(place.text, name, &path, NULL) && dio_path_kind(path.text) == PATH_FOLDER)
            found = dio_copy_text(path.text);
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
        if (cJSON_GetObjectItemCaseSensitive(root, key)) {
            cJSON_Delete(root);
            return dio_fail(error, DIO_ERROR_DATA,
                            "the game's figure '%s' has the name of one of the engine's", key);
        }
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

typedef struct Run {
    Arguments arguments;
    char *data_folder; // to free(), or NULL
    Host *host;
    DioApp *app;
    DioError error;
} Run;

static int end(Ending ending, const char *problem) {
    dio_host_end(ending, problem);
    return (int)ending;
}

static int finish(void *context) {
    Run *run = context;
    bool ok = run->app && dio_app_finish(run->app, &run->error) &&
              (!run->arguments.json || print_json(run->app, &run->error));
    dio_app_destroy(run->app);
    dio_host_close(run->host);
    if (!ok)
        fprintf(stderr, "%s\n", run->error.message);
    free(run->data_folder);
    return end(ok ? ENDED_WELL : ENDED_BY_FAILURE, "");
}

static int play(const DioGame *game, Run *run) {
    Arguments *arguments = &run->arguments;
    if (!arguments->headless)
        run->host = dio_host_open(game, &arguments->options, arguments->seeded, &run->error);
    if (arguments->headless || run->host)
        run->app = dio_app_create(game, &arguments->options, &run->error);
    if (run->app && run->host)
        return dio_host_play(run->host, run->app, finish, run);
    while (run->app && dio_app_step(run->app))
        continue;
    return finish(run);
}

// With a NULL folder it looks for the data.
int dio_run_in(const DioGame *game, const char *data_folder, bool develop, int argc, char **argv) {
    const char *program = argc > 0 ? argv[0] : "game";
    Run run = {0};
    if (!dio_arguments_parse(game, argc, argv, &run.arguments, &run.error)) {
        fprintf(stderr, "%s: %s\nTry '%s --help'.\n", program, run.error.message, program);
        return end(ENDED_BY_USAGE, run.error.message);
    }
    if (run.arguments.help)
        return end(ENDED_WELL, "");
    DioAppOptions *options = &run.arguments.options;
    if (!data_folder) {
        data_folder = run.data_folder = find_data(program, game->name);
        develop = !data_folder; // it has not been packaged or installed
    }
    options->data_folder = data_folder;
    options->develop |= develop;
    options->notice = print_notice;
    return play(game, &run);
}

int dio_run(const DioGame *game, int argc, char **argv) {
    return dio_run_in(game, NULL, false, argc, argv);
}
