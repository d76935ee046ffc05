// Pausing, asking before progress is lost, and presses that were meant for another screen.
#include "support/player.h"

typedef struct Tally {
    int loads, throws, replies, escapes;
    bool takes_escape;
    const char *next; // a state that the game goes to by itself
    bool replies_appear;
    float menu_delay; // seconds
} Tally;

static void update_title(DioApp *app, void *data) {
    (void)data;
    if (dio_app_state_seconds(app) < ((Tally *)dio_app_data(app))->menu_delay)
        return;
    dio_menu_begin(app, NULL);
    if (dio_menu_button(app, "Play"))
        dio_app_switch(app, "play");
    dio_menu_end(app);
}

static bool load_play(DioApp *app, void *data, DioError *error) {
    (void)data, (void)error;
    ((Tally *)dio_app_data(app))->loads++;
    return true;
}

static void update_play(DioApp *app, void *data) {
    (void)data;
    Tally *tally = dio_app_data(app);
    if (tally->replies_appear)
        dio_input_new_screen(app);
    if (tally->next)
        dio_app_switch(app, tally->next);
    tally->throws += dio_action_held(app, "throw");
    tally->replies += dio_action_pressed(app, "click");
    tally->escapes += tally->takes_escape && dio_action_pressed(app, "cancel");
    tally->next = NULL;
    tally->replies_appear = false;
}

static void report(DioApp *app, void *data, DioStore *figures) {
    (void)app;
    dio_store_set_number(figures, "throws", ((Tally *)data)->throws);
    dio_store_set_number(figures, "loads", ((Tally *)data)->loads);
}

static const DioState states[] = {
    {"title", .update = update_title, .still = true},
    {"play", .load = load_play, .update = update_play, .pause = "pause", .restarts = true},
    {"lose", .update = update_title},
    {0}};
static const DioAction actions[] = {{"throw", "Throw", {DIO_MOUSE_LEFT, DIO_KEY_SPACE}}, {0}};

static DioGame game_of(Tally *tally) {
    return (DioGame){
        .name = "screens", .states = states, .actions = actions, .user = tally, .report = report};
}

static DioApp *start_playing(Tally *tally, const DioDevice *device) {
    DioGame game = game_of(tally);
    DioApp *app = start_on(device, &game, NULL);
    press_for(app, DIO_KEY_ENTER, A_WHILE);
    assert_string_equal(top_state(app), "play");
    return app;
}

// Back to back, as a bot or a very quick player does.
static void tap_all(DioApp *app, const DioControl *controls) {
    for (; *controls; controls++)
        tap(app, *controls);
}

#define TAP(app, ...) tap_all(app, (const DioControl[]){__VA_ARGS__, DIO_NO_CONTROL})

// ---- Pausing

TEST(escape_pauses_and_resumes_at_any_pace_and_loses_nothing) {
    const DioDevice *devices[] = {NULL, &desktop};
    for (int i = 0; i < 2; i++) {
        Tally tally = {0};
        DioApp *app = start_playing(&tally, devices[i]);
        for (int presses = 1; presses <= 7; presses++) {
            tap(app, DIO_KEY_ESCAPE);
            assert_string_equal(top_state(app), presses % 2 ? "pause" : "play");
        }
        assert_int_equal(tally.loads, 1);
        dio_app_destroy(app);
    }
}

TEST(escape_pauses_a_game_that_names_no_pause_but_not_the_title_of_one_that_does) {
    const DioState plain[] = {{.name = "plain"}, {0}}, both[] = {{.name = "plain"}, states[1], {0}};
    for (int names_one = 0; names_one <= 1; names_one++) {
        DioApp *app = dio_app_create(&(DioGame){.name = "game", .states = names_one ? both : plain},
                                     NULL, NULL);
        tap(app, DIO_KEY_ESCAPE);
        assert_string_equal(top_state(app), names_one ? "plain" : "pause");
        tap(app, DIO_KEY_ESCAPE);
        assert_string_equal(top_state(app), "plain");
        dio_app_destroy(app);
    }
}

TEST(a_state_that_asks_about_escape_keeps_it) {
    Tally tally = {.takes_escape = true};
    DioApp *app = start_playing(&tally, &desktop);
    tap(app, DIO_KEY_ESCAPE);
    assert_int_equal(tally.escapes, 1);
    assert_null(dio_app_overlay(app));
    dio_app_destroy(app);
}

// A browser ends pointer lock on Escape, and some pass the key on as well.
TEST(the_escape_that_took_the_focus_does_not_resume) {
    for (int delay = 0; delay < 6; delay++) {
        Tally tally = {0};
        DioApp *app = start_playing(&tally, &desktop);
        dio_input_send(app, (DioEvent){DIO_EVENT_FOCUS, 0, 0});
        dio_input_send(app, (DioEvent){DIO_EVENT_FOCUS, 1, 0});
        run_steps(app, delay);
        press_for(app, DIO_KEY_ESCAPE, A_WHILE);
        assert_string_equal(top_state(app), "pause");
        dio_app_destroy(app);
    }
}

TEST(a_player_is_asked_before_a_round_is_thrown_away) {
    Tally tally = {0};
    DioApp *app = start_playing(&tally, &desktop);
    TAP(app, DIO_KEY_P, DIO_KEY_DOWN, DIO_KEY_ENTER, DIO_KEY_ENTER); // Start again, and No
    TAP(app, DIO_KEY_ENTER, DIO_KEY_ESCAPE);
    assert_string_equal(top_state(app), "pause");
    assert_int_equal(tally.loads, 1);
    TAP(app, DIO_KEY_ENTER, DIO_KEY_DOWN, DIO_KEY_ENTER);
    assert_string_equal(top_state(app), "play");
    assert_int_equal(tally.loads, 2);

    TAP(app, DIO_KEY_P, DIO_KEY_UP, DIO_KEY_ENTER);
    assert_string_equal(top_state(app), "pause");
    TAP(app, DIO_KEY_DOWN, DIO_KEY_ENTER);
    assert_string_equal(top_state(app), "title");
    assert_int_equal(tally.loads, 2);
    dio_app_destroy(app);
}

TEST(a_bot_is_not_asked_nor_is_a_player_with_nothing_to_lose) {
    const DioDevice *devices[] = {NULL, &desktop};
    for (int i = 0; i < 2; i++) {
        Tally tally = {0};
        DioApp *app = start_playing(&tally, devices[i]);
        dio_app_mark_saved(app, devices[i] != NULL);
        TAP(app, DIO_KEY_P, DIO_KEY_UP, DIO_KEY_ENTER);
        assert_string_equal(top_state(app), "title");
        dio_app_destroy(app);
    }
}

static bool start_saved(DioApp *app, void *data, DioError *error) {
    (void)data, (void)error;
    dio_app_mark_saved(app, true);
    return true;
}

TEST(a_game_can_say_once_that_it_has_nothing_to_lose) {
    DioGame game = game_of(&(Tally){0});
    game.start = start_saved;
    DioApp *app = start_on(&desktop, &game, NULL);
    TAP(app, DIO_KEY_ENTER, DIO_KEY_P);
    assert_string_equal(top_state(app), "pause");
    TAP(app, DIO_KEY_UP, DIO_KEY_ENTER);
    assert_string_equal(top_state(app), "title");
    dio_app_destroy(app);
}

TEST(quitting_is_asked_about_and_a_page_does_not_offer_it) {
    DioGame game = game_of(&(Tally){0});
    game.states = states + 1; // with no title
    DioApp *app = start_on(&desktop, &game, NULL);
    TAP(app, DIO_KEY_P, DIO_KEY_UP, DIO_KEY_ENTER, DIO_KEY_DOWN);
    dio_input_send_tap(app, DIO_KEY_ENTER);
    assert_false(dio_app_step(app));
    dio_app_destroy(app);

    app = start_on(&phone, &game, NULL);
    TAP(app, DIO_KEY_P, DIO_KEY_UP, DIO_KEY_ENTER);
    assert_string_equal(top_state(app), "settings");
    dio_app_destroy(app);
}

// ---- Presses for another screen

TEST(the_click_on_play_throws_nothing_even_if_held_or_double) {
    Tally tally = {0};
    DioGame game = game_of(&tally);
    DioApp *app = start_on(&desktop, &game, NULL);
    click_at(app, 320, 180, 6);
    click_at(app, 322, 181, 18);
    assert_string_equal(top_state(app), "play");
    assert_int_equal(tally.throws, 0);
    click_at(app, 322, 181, 1);
    assert_int_equal(tally.throws, 6);
    dio_app_destroy(app);
}

TEST(tapping_that_carries_on_skips_nothing_until_it_stops) {
    for (int gap = 1; gap < 28; gap += 2) { // from 9 taps a second to under 2
        for (int phase = 0; phase < 3; phase++) {
            Tally tally = {0};
            DioApp *app = start_playing(&tally, &desktop);
            press_for(app, DIO_KEY_SPACE, gap);
            press_for(app, DIO_KEY_SPACE, gap);
            if (phase == 1) // in the very step of a press, and of another key's
                dio_input_send_tap(app, DIO_KEY_W);
            tally.next = "lose";
            run_steps(app, phase == 2);
            for (int i = 0; i < 20; i++)
                press_for(app, DIO_KEY_SPACE, gap);
            assert_string_equal(top_state(app), "lose");
            assert_int_equal(tally.loads, 1);
            run_steps(app, A_WHILE);
            tap(app, DIO_KEY_SPACE);
            assert_string_equal(top_state(app), "play");
            dio_app_destroy(app);
        }
    }
}

TEST(a_menu_that_appears_later_takes_no_tap_whenever_that_is) {
    for (int delay = 60; delay < 75; delay++) {
        Tally tally = {0};
        DioApp *app = start_playing(&tally, &desktop);
        tally = (Tally){.next = "lose", .menu_delay = (float)delay * DIO_STEP};
        for (int i = 0; i < 12; i++)
            press_for(app, DIO_KEY_SPACE, 9);
        assert_int_equal(tally.loads, 0);
        dio_app_destroy(app);
    }
}

TEST(a_click_just_after_replies_appear_picks_none) {
    Tally tally = {0};
    DioApp *app = start_playing(&tally, &desktop);
    tally.replies_appear = true;
    run_steps(app, 18);
    click_at(app, 100, 300, 10);
    assert_int_equal(tally.replies, 0);
    click_at(app, 100, 300, 10); // they have had time to see them
    assert_int_equal(tally.replies, 1);
    dio_app_destroy(app);
}

TEST(clicking_that_carries_on_ends_when_the_player_points_elsewhere) {
    Tally tally = {0};
    DioApp *app = start_playing(&tally, &desktop);
    click_at(app, 100, 300, 6);
    tally = (Tally){.replies_appear = true};
    for (int i = 0; i < 10; i++)
        click_at(app, 100 + i % 2, 300, 6);
    assert_int_equal(tally.replies, 0);
    click_at(app, 100, 320, 6);
    assert_int_equal(tally.replies, 1);
    dio_app_destroy(app);
}

TEST(walking_outlasts_a_pause_and_firing_outlasts_a_change_of_level) {
    Tally tally = {0};
    DioApp *app = start_playing(&tally, &desktop);
    dio_input_send_action(app, "forward", true);
    TAP(app, DIO_KEY_P, DIO_KEY_P);
    assert_true(dio_action_held(app, "forward"));
    dio_input_send_action(app, "throw", true);
    tally.next = "play";
    run_steps(app, 3);
    assert_int_equal(tally.loads, 2);
    assert_true(dio_action_held(app, "throw"));
    dio_app_destroy(app);
}

TEST(a_still_screen_keeps_time_until_a_press_would_count) {
    Tally tally = {0};
    DioApp *app = start_playing(&tally, &desktop);
    DioImage *image = dio_image_create(640, 360, NULL);
    tally.next = "title";
    int frames = 0;
    do
        assert_true(dio_app_advance(app, DIO_STEP) && dio_app_draw(app, image));
    while (!dio_app_wishes(app).idle && ++frames < 2 * A_WHILE);
    assert_in_range(frames, 1, A_WHILE);
    tap(app, DIO_KEY_ENTER);
    assert_string_equal(top_state(app), "play");
    dio_image_destroy(image);
    dio_app_destroy(app);
}

static void send_at_random(DioApp *app, DioRandom *random) {
    static const DioControl keys[] = {DIO_KEY_ENTER, DIO_KEY_SPACE, DIO_KEY_ESCAPE, DIO_KEY_DOWN,
                                      DIO_KEY_P,     DIO_KEY_UP,    DIO_MOUSE_LEFT};
    int kind = dio_random_int(random, 0, 39);
    int x = dio_random_int(random, 200, 440), y = dio_random_int(random, 0, 359);
    if (kind < 7)
        dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)keys[kind], x % 2 * 255});
    else if (kind < 11)
        dio_input_send_touch(app, x % 2, (DioTouchPhase)(kind - 7), x, y);
    else if (kind == 11 && x % 8 == 0)
        dio_input_send_device(app, y % 2 ? phone : desktop);
}

TEST(a_guarded_run_on_changing_devices_replays_the_same) {
    TestPath folder = fresh_folder("screens"), path = path_in(&folder, "run.replay");
    int loads = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Tally recorded = {0}, replayed = {0};
        DioGame game = game_of(&recorded);
        DioApp *app = start_on(&desktop, &game, &(DioAppOptions){.record = path.text});
        DioRandom random = {seed};
        for (int i = 0; i < 2000 && dio_app_step(app); i++)
            send_at_random(app, &random);
        assert_true(dio_app_finish(app, NULL));
        dio_app_destroy(app);

        game = game_of(&replayed);
        app = dio_app_create(&game, &(DioAppOptions){.replay = path.text}, NULL);
        while (dio_app_step(app))
            continue;
        assert_true(dio_app_finish(app, NULL));
        assert_int_equal(replayed.throws, recorded.throws);
        loads += replayed.loads;
        dio_app_destroy(app);
    }
    assert_true(loads > 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(escape_pauses_and_resumes_at_any_pace_and_loses_nothing),
        cmocka_unit_test(
            escape_pauses_a_game_that_names_no_pause_but_not_the_title_of_one_that_does),
        cmocka_unit_test(a_state_that_asks_about_escape_keeps_it),
        cmocka_unit_test(the_escape_that_took_the_focus_does_not_resume),
        cmocka_unit_test(a_player_is_asked_before_a_round_is_thrown_away),
        cmocka_unit_test(a_bot_is_not_asked_nor_is_a_player_with_nothing_to_lose),
        cmocka_unit_test(a_game_can_say_once_that_it_has_nothing_to_lose),
        cmocka_unit_test(quitting_is_asked_about_and_a_page_does_not_offer_it),
        cmocka_unit_test(the_click_on_play_throws_nothing_even_if_held_or_double),
        cmocka_unit_test(tapping_that_carries_on_skips_nothing_until_it_stops),
        cmocka_unit_test(a_menu_that_appears_later_takes_no_tap_whenever_that_is),
        cmocka_unit_test(a_click_just_after_replies_appear_picks_none),
        cmocka_unit_test(clicking_that_carries_on_ends_when_the_player_points_elsewhere),
        cmocka_unit_test(walking_outlasts_a_pause_and_firing_outlasts_a_change_of_level),
        cmocka_unit_test(a_still_screen_keeps_time_until_a_press_would_count),
        cmocka_unit_test(a_guarded_run_on_changing_devices_replays_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
