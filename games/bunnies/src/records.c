// Best times, which are kept between runs, and the stars that they earn.
#include "game.h"

enum { RECORDS_VERSION = 1 };
static const char records_name[] = "best-times";
static const double longest_record = 1e6; // seconds

static void save(DioApp *app, const Game *game) {
    DioStore *store = dio_store_create(RECORDS_VERSION, NULL);
    for (int i = 0; store && i < LEVEL_COUNT; i++)
        if (game->best[i] > 0)
            dio_store_set_number(store, levels[i].folder, game->best[i]);
    if (store)
        dio_store_save(app, records_name, store, NULL);
    dio_store_destroy(store);
}

void records_load(DioApp *app, Game *game) {
    // If this fails the engine tells the player, and the game goes on without records.
    DioStore *store = dio_store_load(app, records_name, RECORDS_VERSION, NULL);
    for (int i = 0; i < LEVEL_COUNT; i++) {
        double seconds = dio_store_number(store, levels[i].folder, 0);
        game->best[i] = seconds > 0 && seconds < longest_record ? (float)seconds : 0;
    }
    dio_store_destroy(store);
}

bool records_enter(DioApp *app, Game *game) {
    float seconds = round_seconds(&game->round), *best = &game->best[game->level];
    if (*best > 0 && *best <= seconds)
        return false;
    *best = seconds;
    save(app, game);
    return true;
}

int stars_earned(const Level *level, float seconds) {
    if (seconds <= 0)
        return 0;
    return 1 + (seconds < level->star_seconds[0]) + (seconds < level->star_seconds[1]);
}
