// The game as the engine sees it: its levels, states, actions and options.
#include "game.h"

#include "look.h"
#include "play.h"
#include "screens.h"

const Level levels[LEVEL_COUNT] = {
    {.name = "Clover Meadow",
     .folder = "levels/1",
     .music = "music/meadow.ogg",
     .star_seconds = {45, 25},
     .wariness = 0.15f,
     .viewpoint = {12.6f, 17.6f, 0.62f},
     .view_angle = 100},
    {.name = "Lantern Barn",
     .folder = "levels/2",
     .music = "music/barn.ogg",
     .star_seconds = {75, 42},
     .wariness = 0.25f,
     .dark = true,
     .viewpoint = {13.2f, 16.4f, 0.62f},
     .view_angle = 112},
    {.name = "Sunset Isles",
     .folder = "levels/3",
     .music = "music/islands.ogg",
     .star_seconds = {100, 55},
     .wariness = 0.35f,
     .viewpoint = {17.4f, 20.6f, 1.25f},
     .view_angle = 108},
};

static bool start(DioApp *app, void *data, DioError *error) {
    (void)error;
    Game *game = data;
    style_menus(app);
    records_load(app, game);
    for (int i = 0; i < LEVEL_COUNT; i++)
        game->briefed |= game->best[i] > 0;
    while (game->level < LEVEL_COUNT - 1 && game->best[game->level] > 0)
        game->level++;
    if (dio_app_option(app, "level")) {
        game->level = dio_app_option_int(app, "level", 1) - 1;
        dio_app_switch(app, "play");
    }
    return true;
}

static void report(DioApp *app, void *data, DioStore *figures) {
    (void)app;
    const Game *game = data;
    dio_store_set_number(figures, "level", game->level + 1);
    dio_store_set_number(figures, "round_seconds", (double)game->round.steps / DIO_STEP_RATE);
    dio_store_set_number(figures, "bunnies", game->round.bunnies);
    dio_store_set_number(figures, "throws", game->round.throws);
    dio_store_set_number(figures, "hits", game->round.hits);
    dio_store_set_number(figures, "births", game->round.births);
}

// ---- What a saved game holds. Best times have a file of their own, and loading never undoes one.

static const DioField round_fields[] = {
    DIO_FIELDS(Round, steps, bunnies, throws, hits, births, record), {0}};

static const DioField game_fields[] = {DIO_FIELD_IN(Game, level, 0, LEVEL_COUNT - 1),
                                       DIO_STRUCT(Game, round, round_fields),
                                       DIO_FIELDS(Game, briefed),
                                       DIO_UNSAVED(Game, best),
                                       {0}};

static const DioField play_fields[] = {
    DIO_STRUCT(Play, field, field_fields),
    DIO_FIELDS(Play, player, since_throw, since_clear, stride, warned, by_stick),
    DIO_CUSTOM(Play, music, dio_archive_voice),
    {0}};

static const DioField screen_fields[] = {DIO_STRUCT(Screen, field, field_fields),
                                         DIO_CUSTOM(Screen, music, dio_archive_voice),
                                         DIO_FIELDS(Screen, menu, has_save),
                                         {0}};

static const DioState states[] = {
    {"title", sizeof(Screen), title_load, title_update, title_draw, .fields = screen_fields},
    {"play", sizeof(Play), play_load, play_update, play_draw, .pause = "pause", .restarts = true,
     .buttons = {"throw", "view"}, .help = "help", .fields = play_fields, .saves = true},
    {"win", sizeof(Screen), win_load, win_update, win_draw, .fields = screen_fields},
    {"lose", sizeof(Screen), lose_load, lose_update, lose_draw, .fields = screen_fields},
    {"ending", sizeof(Screen), ending_load, ending_update, ending_draw, .fields = screen_fields},
    {"help", .update = help_update, .still = true},
    {0},
};

static const DioAction actions[] = {
    {"throw", "Throw", {DIO_MOUSE_LEFT, DIO_KEY_SPACE, DIO_PAD_RIGHT_TRIGGER, DIO_PAD_A}},
    {.name = "forward"},
    {.name = "back"},
    {.name = "left"},
    {.name = "right"},
    {.name = "turn_left"},
    {.name = "turn_right"},
    {.name = "look_up"},
    {.name = "look_down"},
    {.name = "run"},
    {.name = "view"},
    {.name = "pause"},
    {0},
};

static const DioOption options[] = {
    {"level", "N", "start playing level N", 1, LEVEL_COUNT},
    {0},
};

const DioGame bunnies_game = {
    .name = "bunnies",
    .title = "Bunnies",
    .version = 1,
    .native = true,
    .source_folder = BUNNIES_FOLDER,
    .states = states,
    .actions = actions,
    .options = options,
    .size = sizeof(Game),
    .start = start,
    .report = report,
    .fields = game_fields,
};
