// Foundry as a player meets it, with every screen drawn: a headless run never calls a draw.
#include "lua/script.h"
#include "support/probe.h"

#define FOUNDRY SOURCE_DIR "/games/foundry"

typedef struct Sitting {
    Script *script;
    DioApp *app;
    DioImage *frame;
} Sitting;

// In development, a draw that changes the game is a mistake too.
static Sitting sit_down(const char *replay) {
    DioError error;
    Sitting game = {.script = dio_script_create(FOUNDRY, NULL, &error),
                    .frame = dio_image_create(640, 360, NULL)};
    if (game.script)
        game.app = dio_app_create(&game.script->game,
                                  &(DioAppOptions){.replay = replay, .develop = true}, &error);
    if (!game.app)
        fail_msg("%s", error.message);
    return game;
}

static void leave(const Sitting *game) {
    DioError error;
    if (!dio_app_finish(game->app, &error))
        fail_msg("%s", error.message);
    dio_image_destroy(game->frame);
    dio_app_destroy(game->app);
    dio_script_destroy(game->script);
}

static bool play_and_draw(const Sitting *game, int steps) {
    bool goes_on = true;
    for (int i = 0; i < steps && goes_on; i++)
        goes_on = dio_app_step(game->app);
    dio_app_draw(game->app, game->frame);
    if (game->script->problem.code)
        fail_msg("%s", game->script->problem.message);
    return goes_on;
}

static void press_for(const Sitting *game, DioControl control, const char *screen) {
    dio_input_send_tap(game->app, control);
    play_and_draw(game, 70);
    const char *overlay = dio_app_overlay(game->app);
    assert_string_equal(overlay ? overlay : dio_app_state(game->app), screen);
}

TEST(drawing_the_walkthrough_changes_nothing) {
    Sitting game = sit_down(FOUNDRY "/walkthrough.replay");
    while (play_and_draw(&game, 151))
        continue;
    assert_string_equal(dio_app_state(game.app), "ending");
    leave(&game);
}

TEST(a_pad_reaches_every_screen) {
    Sitting game = sit_down(NULL);
    dio_input_send_device(game.app, (DioDevice){.scale = 2, .gamepad = true});
    play_and_draw(&game, 70);
    press_for(&game, DIO_PAD_DOWN, "title");
    press_for(&game, DIO_PAD_A, "help");
    press_for(&game, DIO_PAD_B, "title");
    press_for(&game, DIO_PAD_UP, "title");
    press_for(&game, DIO_PAD_A, "skill");
    press_for(&game, DIO_PAD_A, "play");
    press_for(&game, DIO_PAD_Y, "map");
    press_for(&game, DIO_PAD_X, "map");
    press_for(&game, DIO_PAD_B, "play");
    press_for(&game, DIO_PAD_START, "pause");
    press_for(&game, DIO_PAD_B, "play");
    assert_int_equal(luaL_dostring(dio_script_state(game.script), "require('run').hero:hurt(999)"),
                     LUA_OK);
    play_and_draw(&game, 60);
    press_for(&game, DIO_PAD_RIGHT_TRIGGER, "dead");
    press_for(&game, DIO_PAD_A, "play");
    assert_int_equal(dio_store_number(dio_app_figures(game.app), "health", 0), 100);
    leave(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_the_walkthrough_changes_nothing),
        cmocka_unit_test(a_pad_reaches_every_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
