// Actions, the pointer, typed text and the menu.
#include "host/viewport.h"
#include "support/probe.h"

#include <string.h>

static void set(DioApp *app, DioControl control, int value) {
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)control, value});
}

TEST(taps_quicker_than_a_step_are_each_seen_once) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, NULL);
    for (int i = 0; i < 3; i++)
        dio_input_send_tap(app, DIO_KEY_SPACE);
    run_steps(app, 10);
    assert_int_equal(probe.presses, 3);
    assert_int_equal(probe.releases, 3);
    dio_app_destroy(app);
}

TEST(a_stick_gives_an_axis_and_does_not_chatter) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, NULL);
    dio_action_bind(app, "jump", 0, DIO_PAD_LEFT_STICK_LEFT);
    for (int i = 0; i < 20; i++) {
        set(app, DIO_PAD_LEFT_STICK_LEFT, i % 2 ? 102 : 140);
        run_steps(app, 1);
    }
    assert_int_equal(probe.presses, 1);
    assert_float_equal(dio_action_axis(app, "left", "right"), -0.4f, 1e-6);
    dio_app_destroy(app);
}

TEST(a_click_is_seen_where_it_was_made) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, NULL);
    assert_false(dio_input_pointer(app).inside);
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, 10, 20});
    set(app, DIO_MOUSE_LEFT, DIO_CONTROL_FULL);
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, 640, 20});
    run_steps(app, 1);
    assert_true(dio_action_pressed(app, "click") && dio_input_pointer(app).inside);
    assert_int_equal(dio_input_pointer(app).x, 10);
    run_steps(app, 1);
    assert_int_equal(dio_input_pointer(app).dx, 630);
    assert_false(dio_input_pointer(app).inside);
    dio_app_destroy(app);
}

TEST(typed_text_stays_whole_utf8_within_its_room) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, NULL);
    const int typed[] = {8, 'a', 0x20ac, 8, 0xe9, 0xd800, '\n', 0x1f600, 'z'};
    for (size_t i = 0; i < sizeof typed / sizeof *typed; i++)
        dio_input_send(app, (DioEvent){DIO_EVENT_TEXT, typed[i], 0});
    run_steps(app, 1);
    char text[6] = "";
    assert_true(dio_input_edit_text(app, text, sizeof text));
    assert_string_equal(text, "aéz");
    dio_app_destroy(app);
}

TEST(an_unknown_action_is_named) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, NULL);
    assert_false(dio_action_held(app, "fier"));
    DioError error;
    assert_false(dio_app_finish(app, &error));
    assert_non_null(strstr(error.message, "'fier'"));
    dio_app_destroy(app);
}

TEST(the_frame_is_letterboxed_and_the_pointer_picks_the_pixel_under_it) {
    DioRect frame = {0, 0, 320, 180};
    DioRect crisp = dio_viewport(frame, 1000, 700, true);
    DioRect filling = dio_viewport(frame, 1600, 1000, false);
    assert_memory_equal(&crisp, (&(DioRect){20, 80, 960, 540}), sizeof crisp);
    assert_memory_equal(&filling, (&(DioRect){0, 50, 1600, 900}), sizeof filling);
    assert_int_equal(dio_viewport(frame, 160, 500, true).height, 90);
    for (int x = 0; x < 1000; x++)
        assert_int_equal(dio_viewport_pointer(frame, crisp, x + 0.5, 80.5).x, (x + 1) / 3 - 7);
    assert_int_equal(dio_viewport_pointer(frame, dio_viewport(frame, 0, 0, false), 0, 0).x, -1);
}

// ---- The menu

typedef struct Choices {
    Probe probe;
    int presses, cancels, index;
    bool toggle;
    float slider;
} Choices;

static void list_rows(DioApp *app, void *data) {
    Choices *choices = data;
    dio_menu_begin(app, NULL);
    choices->presses += dio_menu_button(app, "Button");
    dio_menu_slider(app, "Slider", &choices->slider, 0, 10, 2);
    dio_menu_toggle(app, "Toggle", &choices->toggle);
    choices->cancels += dio_menu_end(app);
}

TEST(keys_and_the_gamepad_work_a_menu) {
    const DioControl devices[][5] = {
        {DIO_KEY_UP, DIO_KEY_DOWN, DIO_KEY_RIGHT, DIO_KEY_ENTER, DIO_KEY_ESCAPE},
        {DIO_PAD_UP, DIO_PAD_LEFT_STICK_DOWN, DIO_PAD_RIGHT, DIO_PAD_A, DIO_PAD_B}};
    enum { UP, DOWN, RIGHT, ACCEPT, CANCEL };
    for (int device = 0; device < 2; device++) {
        Choices choices = {.probe.update = list_rows};
        DioApp *app = probe_start(&choices.probe, NULL);
        run_steps(app, 1);
        const int script[] = {ACCEPT, UP, ACCEPT, DOWN, DOWN, RIGHT, RIGHT, CANCEL};
        for (int i = 0; i < 8; i++)
            tap(app, devices[device][script[i]]);
        assert_true(choices.presses == 1 && choices.toggle && choices.cancels == 1);
        assert_float_equal(choices.slider, 4, 0);
        set(app, devices[device][RIGHT], DIO_CONTROL_FULL);
        run_steps(app, 90);
        assert_float_equal(choices.slider, 10, 0);
        dio_app_destroy(app);
    }
}

static void list_choice(DioApp *app, void *data) {
    static const char *const names[] = {"Red", "Green", "Blue"};
    dio_menu_begin(app, NULL);
    dio_menu_choice(app, NULL, &((Choices *)data)->index, names, 3);
    dio_menu_end(app);
}

TEST(a_choice_goes_round_both_ways) {
    Choices choices = {.probe.update = list_choice};
    DioApp *app = probe_start(&choices.probe, NULL);
    run_steps(app, 1);
    const DioControl keys[] = {DIO_KEY_LEFT, DIO_KEY_RIGHT, DIO_KEY_ENTER};
    for (int i = 0; i < 3; i++) {
        tap(app, keys[i]);
        assert_int_equal(choices.index, (2 + i) % 3);
    }
    for (int i = 0; i < 2; i++) {
        dio_input_send_click(app, i == 0 ? 215 : 425, 180); // on each arrow
        run_steps(app, 3);
        assert_int_equal(choices.index, i);
    }
    dio_app_destroy(app);
}

TEST(the_mouse_works_a_menu) {
    Choices choices = {.probe.update = list_rows};
    DioApp *app = probe_start(&choices.probe, NULL);
    run_steps(app, 1);
    // The three rows are 18 high, in the middle of the frame.
    dio_input_send_click(app, 320, 162);
    dio_input_send_click(app, 320, 198);
    dio_input_send_click(app, 20, 162);
    run_steps(app, 10);
    assert_true(choices.presses == 1 && choices.toggle);
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, 380, 180});
    set(app, DIO_MOUSE_LEFT, DIO_CONTROL_FULL);
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, 600, 162});
    run_steps(app, 3);
    assert_float_equal(choices.slider, 10, 0);
    assert_int_equal(choices.presses, 1);
    dio_app_destroy(app);
}

TEST(rebinding_swaps_and_is_remembered_with_the_settings) {
    TestPath folder = fresh_folder("rebinding");
    DioAppOptions options = {.storage_folder = folder.text};
    Probe probe = {0};
    DioApp *app = probe_start(&probe, &options);
    dio_app_open(app, "settings");
    run_steps(app, 1);
    const DioControl script[] = {DIO_KEY_LEFT,  DIO_KEY_UP, DIO_KEY_UP,    DIO_KEY_ENTER,
                                 DIO_KEY_ENTER, DIO_KEY_S,  DIO_KEY_ENTER, DIO_KEY_ESCAPE};
    for (int i = 0; i < 8; i++)
        tap(app, script[i]);
    assert_string_equal(dio_app_overlay(app), "controls");
    assert_true(dio_app_finish(app, NULL));
    dio_app_destroy(app);

    app = probe_start(&probe, &options);
    assert_float_equal(dio_app_settings(app).volume, 0.95f, 1e-6);
    assert_int_equal(dio_action_binding(app, "forward", 0), DIO_KEY_S);
    assert_int_equal(dio_action_binding(app, "back", 0), DIO_KEY_W);
    dio_actions_reset(app);
    assert_int_equal(dio_action_binding(app, "forward", 0), DIO_KEY_W);
    dio_app_destroy(app);
}

TEST(a_prompt_suits_what_the_player_last_used) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, NULL);
    assert_string_equal(dio_action_prompt(app, "view"), "Tab");
    dio_input_send_tap(app, DIO_PAD_LEFT_STICK_UP);
    run_steps(app, 2);
    assert_string_equal(dio_action_prompt(app, "view"), "(Y)");
    assert_string_equal(dio_action_prompt(app, "click"), dio_control_label(app, DIO_MOUSE_LEFT));
    dio_input_send_touch(app, 1, DIO_TOUCH_DOWN, 5, 5);
    assert_string_equal(dio_action_prompt(app, "view"), "Change view");
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taps_quicker_than_a_step_are_each_seen_once),
        cmocka_unit_test(a_stick_gives_an_axis_and_does_not_chatter),
        cmocka_unit_test(a_click_is_seen_where_it_was_made),
        cmocka_unit_test(typed_text_stays_whole_utf8_within_its_room),
        cmocka_unit_test(a_prompt_suits_what_the_player_last_used),
        cmocka_unit_test(an_unknown_action_is_named),
        cmocka_unit_test(the_frame_is_letterboxed_and_the_pointer_picks_the_pixel_under_it),
        cmocka_unit_test(keys_and_the_gamepad_work_a_menu),
        cmocka_unit_test(a_choice_goes_round_both_ways),
        cmocka_unit_test(the_mouse_works_a_menu),
        cmocka_unit_test(rebinding_swaps_and_is_remembered_with_the_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
