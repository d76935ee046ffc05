// Fingers as a mouse, as sticks and on buttons.
#include "support/probe.h"

typedef struct Seen {
    int clicks, click_x, click_y, jumps;
    float zoom;
} Seen;

static void update(DioApp *app, void *data) {
    (void)data;
    Seen *seen = dio_app_data(app);
    if (dio_action_pressed(app, "click")) {
        seen->clicks++;
        seen->click_x = dio_input_pointer(app).x;
        seen->click_y = dio_input_pointer(app).y;
    }
    seen->jumps += dio_action_pressed(app, "jump");
    seen->zoom += dio_action_axis(app, "zoom_out", "zoom_in");
}

// The frame is 640 x 360, so a stick's radius is 43 pixels.
static DioApp *start(Seen *seen, const char *state) {
    static const DioState states[] = {{.name = "pointing", .update = update},
                                      {.name = "looking",
                                       .update = update,
                                       .pause = "pause",
                                       .captures_mouse = true,
                                       .buttons = {"jump"}},
                                      {0}};
    DioGame game = probe_game;
    game.states = states;
    game.user = seen;
    DioApp *app = dio_app_create(&game, NULL, NULL);
    assert_non_null(app);
    dio_app_switch(app, state);
    run_steps(app, 1);
    return app;
}

static void touch(DioApp *app, int finger, DioTouchPhase phase, int x, int y) {
    dio_input_send_touch(app, finger, phase, x, y);
    run_steps(app, 2);
}

static void tap_at(DioApp *app, int x, int y) {
    touch(app, 7, DIO_TOUCH_DOWN, x, y);
    touch(app, 7, DIO_TOUCH_UP, x, y);
}

TEST(a_tap_that_slips_clicks_where_it_landed_and_a_cancelled_one_does_not) {
    Seen seen = {0};
    DioApp *app = start(&seen, "pointing");
    touch(app, 1, DIO_TOUCH_DOWN, 100, 50);
    touch(app, 1, DIO_TOUCH_MOVE, 104, 53);
    touch(app, 1, DIO_TOUCH_UP, 104, 53);
    touch(app, 1, DIO_TOUCH_DOWN, 300, 300);
    touch(app, 1, DIO_TOUCH_CANCEL, 300, 300);
    assert_int_equal(seen.clicks, 1);
    assert_int_equal(seen.click_x, 100);
    assert_int_equal(seen.click_y, 50);
    assert_false(dio_action_held(app, "click"));
    dio_app_destroy(app);
}

TEST(a_finger_that_rests_or_drags_holds_the_button) {
    Seen seen = {0};
    DioApp *app = start(&seen, "pointing");
    touch(app, 1, DIO_TOUCH_DOWN, 100, 50);
    run_steps(app, DIO_STEP_RATE / 4);
    assert_true(dio_action_held(app, "click"));
    touch(app, 1, DIO_TOUCH_UP, 100, 50);

    touch(app, 2, DIO_TOUCH_DOWN, 200, 50);
    touch(app, 2, DIO_TOUCH_MOVE, 260, 50);
    touch(app, 3, DIO_TOUCH_DOWN, 10, 10); // a stray finger changes nothing
    touch(app, 3, DIO_TOUCH_UP, 10, 10);
    assert_true(dio_action_held(app, "click"));
    assert_int_equal(seen.click_x, 200);
    assert_int_equal(dio_input_pointer(app).x, 260);
    touch(app, 2, DIO_TOUCH_UP, 260, 50);
    assert_false(dio_action_held(app, "click"));
    assert_int_equal(seen.clicks, 2);
    dio_app_destroy(app);
}

TEST(two_fingers_zoom_and_pan_without_a_click) {
    Seen seen = {0};
    DioApp *app = start(&seen, "pointing");
    touch(app, 1, DIO_TOUCH_DOWN, 300, 100);
    touch(app, 2, DIO_TOUCH_DOWN, 400, 100);
    touch(app, 2, DIO_TOUCH_MOVE, 505, 100); // twice as far apart is 1.15 to the fifth
    assert_float_equal(seen.zoom, 5, 0);
    assert_true(dio_action_held(app, "drag"));
    assert_int_equal(dio_input_pointer(app).x, 402);
    touch(app, 2, DIO_TOUCH_MOVE, 399, 100);
    assert_float_equal(seen.zoom, 0, 0);
    touch(app, 1, DIO_TOUCH_UP, 300, 100);
    touch(app, 2, DIO_TOUCH_UP, 399, 100);
    assert_false(dio_action_held(app, "drag"));
    assert_int_equal(seen.clicks, 0);
    dio_app_destroy(app);
}

TEST(with_the_mouse_captured_each_half_is_a_stick) {
    Seen seen = {0};
    DioApp *app = start(&seen, "looking");
    touch(app, 1, DIO_TOUCH_DOWN, 100, 300);
    touch(app, 2, DIO_TOUCH_DOWN, 400, 300);
    touch(app, 1, DIO_TOUCH_MOVE, 160, 220);
    touch(app, 2, DIO_TOUCH_MOVE, 200, 300);
    assert_float_equal(dio_action_axis(app, "left", "right"), 0.6f, 0.01f);
    assert_float_equal(dio_action_axis(app, "back", "forward"), 0.8f, 0.01f);
    assert_float_equal(dio_action_axis(app, "turn_left", "turn_right"), -1, 0.01f);
    touch(app, 1, DIO_TOUCH_CANCEL, 0, 0);
    touch(app, 2, DIO_TOUCH_UP, 200, 300);
    assert_int_equal(dio_action_held(app, "forward") + dio_action_held(app, "turn_left"), 0);
    tap_at(app, 100, 300);
    assert_int_equal(seen.clicks, 0);
    tap_at(app, 400, 300);
    assert_int_equal(seen.clicks, 1);
    dio_app_destroy(app);
}

TEST(buttons_work_only_while_they_show) {
    Seen seen = {0};
    DioApp *app = start(&seen, "looking");
    tap_at(app, 597, 184);
    assert_int_equal(seen.jumps, 0);
    assert_true(dio_input_is_touch(app));
    tap_at(app, 597, 184);
    assert_int_equal(seen.jumps, 1);
    tap_at(app, 29, 108);
    assert_string_equal(dio_app_overlay(app), "pause");
    tap(app, DIO_KEY_ESCAPE);
    assert_false(dio_input_is_touch(app));
    dio_app_destroy(app);
}

TEST(a_thumb_on_a_button_turns_the_view_too) {
    Seen seen = {0};
    DioApp *app = start(&seen, "looking");
    tap_at(app, 100, 300);
    touch(app, 1, DIO_TOUCH_DOWN, 597, 184);
    touch(app, 1, DIO_TOUCH_MOVE, 500, 184);
    assert_true(dio_action_held(app, "jump"));
    assert_float_equal(dio_action_axis(app, "turn_left", "turn_right"), -1, 0.01f);
    touch(app, 1, DIO_TOUCH_UP, 500, 184);
    assert_int_equal(dio_action_held(app, "jump") + dio_action_held(app, "turn_left"), 0);
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_that_slips_clicks_where_it_landed_and_a_cancelled_one_does_not),
        cmocka_unit_test(a_finger_that_rests_or_drags_holds_the_button),
        cmocka_unit_test(two_fingers_zoom_and_pan_without_a_click),
        cmocka_unit_test(with_the_mouse_captured_each_half_is_a_stick),
        cmocka_unit_test(buttons_work_only_while_they_show),
        cmocka_unit_test(a_thumb_on_a_button_turns_the_view_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
