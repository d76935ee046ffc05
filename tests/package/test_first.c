// The first-person starter can be won.
#include "support/test.h"

#define main starter_main
#include "starters/first/src/main.c" // NOLINT(bugprone-suspicious-include)
#undef main

TEST(every_gem_can_be_walked_to) {
    DioGame game = {.name = GAME_NAME, .source_folder = GAME_DATA, .states = states};
    DioError error;
    DioApp *app = dio_app_create(&game, &(DioAppOptions){.seconds = 120}, &error);
    if (!app)
        fail_msg("%s", error.message);
    const Round *round = dio_app_state_data(app, "play");
    DioEntity *player = dio_player_entity(&round->player);
    assert_true(round->gems >= 5);
    while (dio_app_step(app) && !dio_app_overlay(app))
        if (!dio_entity_walking(player) && dio_entity_count(round->scene, "gem"))
            dio_entity_walk_to(player, dio_entity_next(round->scene, "gem", NULL)->position, 3);
    assert_int_equal(dio_entity_count(round->scene, "gem"), 0);
    assert_string_equal(dio_app_overlay(app), "win");
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_gem_can_be_walked_to)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
