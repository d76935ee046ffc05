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
static Sitting sit_down(void) {
    DioError error;
    Sitting game = {.script = dio_script_create(FOUNDRY, NULL, &error),
                    .frame = dio_image_create(640, 360, NULL)};
    if (game.script)
        game.app = dio_app_create(&game.script->game, &(DioAppOptions){.develop = true}, &error);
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

static void play_and_draw(const Sitting *game, int steps) {
    for (int i = 0; i < steps; i++)
        dio_app_step(game->app);
    dio_app_draw(game->app, game->frame);
    if (game->script->problem.code)
        fail_msg("%s", game->script->problem.message);
}

static void press_for(const Sitting *game, DioControl control, const char *screen) {
    dio_input_send_tap(game->app, control);
    play_and_draw(game, 70);
    const char *overlay = dio_app_overlay(game->app);
    assert_string_equal(overlay ? overlay : dio_app_state(game->app), screen);
}

static void cheat(const Sitting *game, const char *lua) {
    assert_int_equal(luaL_dostring(dio_script_state(game->script), lua), LUA_OK);
    play_and_draw(game, 100);
}

static int figure(const Sitting *game, const char *name) {
    return (int)dio_store_number(dio_app_figures(game->app), name, -1);
}

TEST(a_quick_save_and_a_level_reached_are_both_kept) {
    Sitting game = sit_down();
    dio_input_send_device(game.app, (DioDevice){.scale = 2, .keyboard = true});
    play_and_draw(&game, 70);
    press_for(&game, DIO_KEY_ENTER, "skill");
    press_for(&game, DIO_KEY_ENTER, "play");
    cheat(&game, "require('run').hero.health = 77");
    press_for(&game, DIO_KEY_F5, "play");
    cheat(&game, "require('run').hero:hurt(999)");
    press_for(&game, DIO_KEY_F5, "dead"); // which must not replace that save
    press_for(&game, DIO_KEY_F9, "play");
    assert_int_equal(figure(&game, "health"), 77);

    cheat(&game, "dio.open('tally')");
    cheat(&game, "dio.switch('title')");
    press_for(&game, DIO_KEY_ENTER, "play"); // Continue
    assert_int_equal(figure(&game, "level"), 2);
    assert_int_equal(figure(&game, "health"), 77);

    cheat(&game, "require('run').level = 3; dio.open('tally')");
    press_for(&game, DIO_KEY_ENTER, "ending");
    press_for(&game, DIO_KEY_ENTER, "title");
    press_for(&game, DIO_KEY_ENTER, "skill"); // there is nothing to continue
    leave(&game);
}

TEST(a_pad_reaches_every_screen) {
    Sitting game = sit_down();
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
    cheat(&game, "require('run').hero:hurt(999)");
    press_for(&game, DIO_PAD_RIGHT_TRIGGER, "dead");
    press_for(&game, DIO_PAD_A, "play");
    assert_int_equal(figure(&game, "health"), 100);
    leave(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quick_save_and_a_level_reached_are_both_kept),
        cmocka_unit_test(a_pad_reaches_every_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
