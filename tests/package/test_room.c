// The point-and-click starter can be finished.
#include "support/probe.h"

#define main starter_main
#include "starters/room/src/main.c" // NOLINT(bugprone-suspicious-include)
#undef main

static void settle(DioApp *app, const DioAdventure *adventure) {
    run_steps(app, 4);
    while (!dio_app_overlay(app) && dio_adventure_mode(adventure) != DIO_ADVENTURE_FREE)
        assert_true(dio_app_step(app));
}

TEST(the_story_has_no_dead_end_and_clicks_finish_it) {
    DioError error;
    if (!dio_story_check(GAME_DATA "/story.txt", &error))
        fail_msg("%s", error.message);
    DioGame game = {.name = GAME_NAME, .source_folder = GAME_DATA, .states = states};
    DioApp *app = dio_app_create(&game, &(DioAppOptions){.seconds = 120}, &error);
    if (!app)
        fail_msg("%s", error.message);
    DioAdventure *adventure = ((Play *)dio_app_state_data(app, "play"))->adventure;
    const char *const clicks[] = {"door",        "cat",      "sardine",  "fish", "cat",
                                  "pantry_door", "cupboard", "cupboard", "cat",  "cottage_door",
                                  "cat",         "key",      "door",     NULL};
    for (const char *const *name = clicks; *name; name++) {
        settle(app, adventure);
        assert_null(dio_app_overlay(app));
        int x, y;
        if (!dio_adventure_locate(adventure, *name, &x, &y))
            fail_msg("'%s' cannot be clicked", *name);
        dio_input_send_click(app, x, y);
    }
    settle(app, adventure);
    assert_string_equal(dio_app_overlay(app), "end");
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_story_has_no_dead_end_and_clicks_finish_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
