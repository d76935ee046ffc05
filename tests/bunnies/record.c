// Has the bot win each level, and writes FOLDER/N.replay.
#include "bot.h"

#include <stdio.h>

static bool record(const char *folder, int level) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%d.replay", folder, level);
    DioError error = {.message = "the bot did not win"};
    DioApp *app = bunnies_start(level, (DioAppOptions){.seed = 1, .record = path}, &error);
    bool ok = app && bot_play_round(app) && dio_app_finish(app, &error);
    if (ok)
        printf("%s: won in %.1f s\n", path, round_seconds(&((Game *)dio_app_data(app))->round));
    else
        fprintf(stderr, "%s: %s\n", path, error.message);
    dio_app_destroy(app);
    return ok;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bunnies_record FOLDER\n", stderr);
        return 2;
    }
    for (int level = 1; level <= LEVEL_COUNT; level++)
        if (!record(argv[1], level))
            return 1;
    return 0;
}
