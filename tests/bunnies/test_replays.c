// The committed winning runs. When the rules change, record them anew:
//     cmake --build build --target bunnies_replays
#include "bunnies/check.h"

#include <stdio.h>

static void fail_on_notice(const char *message, void *path) {
    fail_msg("%s: %s", (const char *)path, message);
}

TEST(each_level_replays_to_a_win) {
    for (int level = 1; level <= LEVEL_COUNT; level++) {
        char path[4096];
        snprintf(path, sizeof path, SOURCE_DIR "/tests/bunnies/replays/%d.replay", level);
        // The engine gives notice if the run's hash is not the recorded one.
        DioApp *app =
            start(0, (DioAppOptions){.replay = path, .notice = fail_on_notice, .host = path});
        double at_first = figure(app, "bunnies");
        while (dio_app_step(app))
            continue;
        assert_true(dio_app_finish(app, NULL));
        assert_string_equal(dio_app_state(app), "win");
        assert_int_equal(figure(app, "level"), level);
        assert_int_equal(figure(app, "bunnies"), 0);
        assert_int_equal(figure(app, "hits"), at_first + figure(app, "births"));
        dio_app_destroy(app);
    }
}

// The levels can be won in general, and not only by one lucky run.
TEST(the_bot_wins_with_another_seed) {
    for (int level = 1; level <= LEVEL_COUNT; level++) {
        DioApp *app = start(level, (DioAppOptions){.seed = 2});
        assert_true(bot_play_round(app));
        dio_app_destroy(app);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_replays_to_a_win),
        cmocka_unit_test(the_bot_wins_with_another_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
