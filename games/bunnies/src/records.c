// Best times, which are kept between runs, and the stars that they earn.
#include "game.h"

enum { RECORDS_VERSION = 1 };
static const char records_name[] = "best-times";
static const double longest_record = 1e6; // seconds

// Takes each stored time that is better than the game's. If the file cannot be read the engine
// tells the player, and this gives an empty store, which is saved beside it.
static DioStore *merge_stored(DioApp *app, Game *game) {
    DioStore *store = dio_store_load(app, records_name, RECORDS_VERSION, NULL);
    for (int i = 0; i < LEVEL_COUNT; i++) {
        double seconds = dio_store_number(store, levels[i].folder, 0);
        if (seconds > 0 && seconds < (game->best[i] > 0 ? game->best[i] : longest_record))
            game->best[i] = (float)seconds;
    }
    return store ? store : dio_store_create(RECORDS_VERSION, NULL);
}

void records_load(DioApp *app, Game *game) {
    dio_store_destroy(merge_stored(app, game));
}

// Another copy of the game may have set a record meanwhile, so the file is read again first.
void records_enter(DioApp *app, Game *game) {
    DioStore *store = merge_stored(app, game);
    float seconds = round_seconds(&game->round), *best = &game->best[game->level];
    game->round.record = *best == 0 || seconds < *best;
    if (game->round.record)
        *best = seconds;
    for (int i = 0; i < LEVEL_COUNT; i++)
        if (game->best[i] > 0)
            dio_store_set_number(store, levels[i].folder, game->best[i]);
    dio_store_save(app, records_name, store, NULL);
    dio_store_destroy(store);
}

int stars_earned(const Level *level, float seconds) {
    if (seconds <= 0)
        return 0;
    return 1 + (seconds < level->star_seconds[0]) + (seconds < level->star_seconds[1]);
}
