// The way through the screens, and what is remembered.
#include "bunnies/check.h"
#include "support/folder.h"

#include <stdio.h>

static void win_after(DioApp *app, float seconds) {
    run(app, seconds);
    catch_all(app);
    run(app, 3);
    assert_string_equal(dio_app_state(app), "win");
}

TEST(enter_starts_and_escape_on_the_title_quits) {
    DioApp *app = start(0, (DioAppOptions){0});
    assert_string_equal(dio_app_state(app), "title");
    tap(app, DIO_KEY_ENTER);
    assert_string_equal(dio_app_state(app), "play");
    assert_int_equal(figure(app, "level"), 1);
    dio_app_switch(app, "title");
    run(app, 0.1f);
    dio_input_send_tap(app, DIO_KEY_ESCAPE);
    assert_false(dio_app_step(app));
    assert_true(dio_app_finish(app, NULL));
    dio_app_destroy(app);
}

TEST(the_title_chooses_a_level_and_a_win_leads_to_the_next) {
    DioApp *app = start(0, (DioAppOptions){0});
    run(app, 0.1f);
    const DioControl keys[] = {DIO_KEY_DOWN, DIO_KEY_RIGHT, DIO_KEY_UP, DIO_KEY_ENTER};
    for (int i = 0; i < 4; i++)
        tap(app, keys[i]);
    assert_ptr_equal(play_of(app)->field.level, &levels[1]);
    win_after(app, 1);
    tap(app, DIO_KEY_ENTER);
    assert_ptr_equal(play_of(app)->field.level, &levels[2]);
    assert_int_equal(figure(app, "hits"), 0);
    dio_app_destroy(app);
}

TEST(pause_and_lost_focus_stop_the_clock) {
    DioApp *app = start(1, (DioAppOptions){0});
    run(app, 1);
    tap(app, DIO_KEY_P);
    run(app, 30);
    assert_true(figure(app, "round_seconds") == 1);
    tap(app, DIO_KEY_ESCAPE);
    assert_string_equal(dio_app_state(app), "play");
    assert_true(figure(app, "round_seconds") > 1);
    dio_input_send(app, (DioEvent){DIO_EVENT_FOCUS, 0, 0});
    run(app, 0.1f);
    assert_string_equal(dio_app_overlay(app), "pause");
    dio_app_destroy(app);
}

TEST(the_pause_menu_starts_again_or_leads_to_the_title) {
    DioApp *app = start(1, (DioAppOptions){0});
    run(app, 1);
    tap(app, DIO_KEY_P);
    tap(app, DIO_KEY_DOWN);
    tap(app, DIO_KEY_ENTER);
    assert_null(dio_app_overlay(app));
    assert_true(figure(app, "round_seconds") < 0.5);
    tap(app, DIO_KEY_P);
    tap(app, DIO_KEY_UP);
    tap(app, DIO_KEY_ENTER);
    assert_string_equal(dio_app_state(app), "title");
    dio_app_destroy(app);
}

TEST(tab_glides_to_the_room_view_and_back_while_the_clock_runs) {
    DioApp *app = start(1, (DioAppOptions){0});
    for (int i = 0; i < 2; i++) {
        tap(app, DIO_KEY_TAB);
        assert_true(play_of(app)->player.glide > 0 && play_of(app)->player.glide < 1);
        run(app, 1);
        assert_int_equal(dio_player_camera(app, &play_of(app)->player).view,
                         i == 0 ? DIO_VIEW_ROOM : DIO_VIEW_FIRST);
    }
    assert_true(figure(app, "round_seconds") > 2);
    dio_app_destroy(app);
}

TEST(the_barn_opens_its_door_to_the_player_and_shuts_it_behind) {
    DioApp *app = start(2, (DioAppOptions){0});
    const Field *field = &play_of(app)->field;
    for (int open = 1; open >= 0; open--) {
        dio_entity_place(field->gardener, (DioVec3){open ? 18.5f : 14.f, 13.5f, 0});
        run(app, 1);
        assert_true(dio_door_get(field->world, 19, 13) == (float)open);
    }
    dio_app_destroy(app);
}

TEST(only_a_better_time_is_remembered) {
    enter_empty_folder("bunnies");
    const float times[] = {3, 2, 4}, bests[] = {0, 3, 2, 2};
    for (int i = 0; i < 4; i++) {
        DioApp *app = start(1, (DioAppOptions){.storage_folder = "."});
        assert_true(((Game *)dio_app_data(app))->best[0] == bests[i]);
        if (i < 3)
            win_after(app, times[i]);
        dio_app_destroy(app);
    }
    DioApp *app = start(0, (DioAppOptions){.storage_folder = "."});
    assert_int_equal(figure(app, "level"), 2); // the first that is still to be won
    dio_app_destroy(app);
}

TEST(damaged_best_times_are_passed_by_and_play_goes_on) {
    enter_empty_folder("bunnies");
    write_text("best-times.json", "{broken");
    DioApp *app = start(1, (DioAppOptions){.storage_folder = "."});
    win_after(app, 2);
    dio_app_destroy(app);
    app = start(1, (DioAppOptions){.storage_folder = "."});
    assert_true(((Game *)dio_app_data(app))->best[0] == 2);
    dio_app_destroy(app);
}

static float stored_best(int level) {
    DioApp *app = start(0, (DioAppOptions){.storage_folder = "."});
    float best = ((Game *)dio_app_data(app))->best[level - 1];
    dio_app_destroy(app);
    return best;
}

TEST(two_copies_keep_the_least_time_of_each_level) {
    for (int damaged = 0; damaged < 2; damaged++) {
        enter_empty_folder("bunnies");
        if (damaged)
            write_text("best-times.json", "{broken");
        const int level[] = {1, 1, 2, 1};
        const float times[] = {3, 5, 4, 2}, bests[] = {3, 3, 3, 2};
        DioApp *copies[4];
        for (int i = 0; i < 4; i++)
            copies[i] = start(level[i], (DioAppOptions){.storage_folder = "."});
        for (int i = 0; i < 4; i++) {
            win_after(copies[i], times[i]);
            assert_null(dio_app_overlay(copies[i]));
            assert_int_equal(((Game *)dio_app_data(copies[i]))->round.record, i != 1);
            assert_true(stored_best(1) == bests[i]);
            dio_app_destroy(copies[i]);
        }
        assert_true(stored_best(2) == 4);
    }
}

TEST(a_win_is_kept_from_the_moment_of_the_last_catch) {
    enter_empty_folder("bunnies");
    DioApp *app = start(1, (DioAppOptions){.storage_folder = "."});
    run(app, 2);
    catch_all(app);
    dio_app_destroy(app);
    assert_true(stored_best(1) == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enter_starts_and_escape_on_the_title_quits),
        cmocka_unit_test(the_title_chooses_a_level_and_a_win_leads_to_the_next),
        cmocka_unit_test(pause_and_lost_focus_stop_the_clock),
        cmocka_unit_test(the_pause_menu_starts_again_or_leads_to_the_title),
        cmocka_unit_test(tab_glides_to_the_room_view_and_back_while_the_clock_runs),
        cmocka_unit_test(the_barn_opens_its_door_to_the_player_and_shuts_it_behind),
        cmocka_unit_test(only_a_better_time_is_remembered),
        cmocka_unit_test(damaged_best_times_are_passed_by_and_play_goes_on),
        cmocka_unit_test(two_copies_keep_the_least_time_of_each_level),
        cmocka_unit_test(a_win_is_kept_from_the_moment_of_the_last_catch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
