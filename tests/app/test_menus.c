// Menus and touch buttons on a desktop and a phone, rebinding, and what a host is told.
#include "app/app.h"
#include "app/panel/panel.h"
#include "support/player.h"

#include <stdio.h>
#include <string.h>

typedef struct Seen {
    int chosen, choices; // the last row of the long menu, and how many times
    float slider;
    const char *text;
    DioRect own, own_pause;
    bool steers, types;
    int clicks;
    DioPointer click;
    char notice[256];
} Seen;

static void update_play(DioApp *app, void *data) {
    (void)data;
    Seen *seen = dio_app_data(app);
    dio_input_reserve(app, seen->own, NULL);
    if (seen->own_pause.width)
        dio_input_reserve(app, seen->own_pause, "pause");
    if (seen->steers)
        dio_action_axis(app, "back", "forward");
    if (seen->types)
        dio_input_edit_text(app, (char[8]){0}, 8);
    dio_control_pressed(app, DIO_KEY_F9);
    if (dio_action_pressed(app, "click")) {
        seen->clicks++;
        seen->click = dio_input_pointer(app);
    }
}

static void update_long(DioApp *app, void *data) {
    (void)data;
    Seen *seen = dio_app_data(app);
    dio_menu_begin(app, "Long");
    dio_menu_text(app, seen->text);
    dio_menu_slider(app, "Slider", &seen->slider, 0, 10, 0.5f);
    for (int i = 1; i < 20; i++) {
        if (dio_menu_button(app, "Row")) {
            seen->chosen = i;
            seen->choices++;
        }
    }
    dio_menu_end(app);
}

static void hear(const char *message, void *seen) {
    (void)snprintf(((Seen *)seen)->notice, sizeof(Seen){0}.notice, "%s", message);
}

// `overlay` may be NULL.
static DioApp *start(Seen *seen, const DioDevice *device, const char *overlay) {
    static const DioState states[] = {{"play", .update = update_play, .pause = "pause",
                                       .buttons = {"throw", "view", "use", "run"}, .help = "long"},
                                      {"long", .update = update_long},
                                      {0}};
    static const DioAction actions[] = {
        {"throw", "Throw", {DIO_MOUSE_LEFT, DIO_PAD_A}}, {"duck", "Duck", {DIO_KEY_F5}}, {0}};
    DioGame game = {.name = "menus", .states = states, .actions = actions, .user = seen};
    DioApp *app = start_on(device, &game, &(DioAppOptions){.notice = hear, .host = seen});
    if (overlay)
        dio_app_open(app, overlay);
    run_steps(app, A_WHILE);
    return app;
}

static const MenuRow *find_row(const DioApp *app, const char *label) {
    const Menu *menu = dio_app_menu(app);
    for (int i = 0; i < menu->rows.count; i++)
        if (strcmp(menu->rows.items[i].label, label) == 0)
            return &menu->rows.items[i];
    return NULL;
}

// The middle of the first row of that label, which must be on show.
static int y_of(const DioApp *app, const char *label) {
    const Menu *menu = dio_app_menu(app);
    MenuLayout layout = dio_menu_layout(menu);
    assert_non_null(find_row(app, label));
    int y = 0;
    while (y < 360 && dio_menu_row_at(menu, &layout, 320, y) != find_row(app, label))
        y++;
    assert_true(y < 360);
    return y + layout.row_height / 2;
}

static bool overlap(DioRect a, DioRect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

// ---- Sizes

TEST(on_any_phone_every_row_and_button_is_40_css_pixels_and_text_is_14) {
    const char *overlays[] = {NULL, "pause", "settings", "controls", SAVE_CONFLICT_STATE};
    for (int css_height = 280; css_height <= 800; css_height += 65) {
        for (int i = 0; i < COUNT_OF(overlays); i++) {
            float scale = (float)css_height / 360;
            DioApp *app = start(&(Seen){0}, &(DioDevice){scale, .touch = true}, overlays[i]);
            TouchLayout touch = dio_app_touch_layout(app);
            assert_true((float)touch.style.size * scale >= 14);
            for (int k = 0; !overlays[i] && k < TOUCH_BUTTONS; k++) {
                assert_true((float)touch.buttons[k].area.width * scale >= 40);
                assert_true((float)touch.buttons[k].area.height * scale >= 40);
            }
            if (overlays[i]) {
                MenuLayout layout = dio_menu_layout(dio_app_menu(app));
                DioRect shown = dio_rect_within(layout.panel, dio_app_area(app));
                assert_true((float)layout.row_height * scale >= 40);
                assert_true((float)layout.size * scale >= 14);
                assert_memory_equal(&shown, &layout.panel, sizeof shown);
            }
            dio_app_destroy(app);
        }
    }
}

// The first release had nine rows of 18 pixels, from y = 116.
TEST(a_bot_finds_the_rows_where_they_have_always_been) {
    DioApp *app = start(&(Seen){0}, NULL, "settings");
    const char *labels[] = {"Volume",
                            "Music",
                            "Effects",
                            "Mouse sensitivity",
                            "Invert looking",
                            "Fullscreen",
                            "Full resolution",
                            "Controls",
                            "Back"};
    for (int i = 0; i < COUNT_OF(labels); i++)
        assert_int_equal(y_of(app, labels[i]), 116 + 18 * i + 9);
    assert_int_equal(dio_input_target_size(app), 0);
    assert_int_equal(dio_input_text_scale(app), 1);
    dio_app_destroy(app);
}

// ---- Dragging

TEST(a_drag_scrolls_a_menu_and_chooses_nothing) {
    Seen seen = {.slider = 5};
    DioApp *app = start(&seen, &phone, "long");
    int top = y_of(app, "Slider"), row = dio_input_target_size(app);
    swipe(app, 500, top, 4, 60);            // down, from a slider
    swipe(app, 300, top + 2 * row, 100, 0); // sideways, on a button
    swipe(app, 300, top + 6 * row, 0, -5 * row);
    assert_int_equal(seen.choices, 0);
    assert_float_equal(seen.slider, 5, 0);
    finger_tap(app, 300, top);
    assert_int_equal(seen.chosen, 5);

    dio_input_send_touch(app, 1, DIO_TOUCH_DOWN, 300, top); // a finger that rests first
    run_steps(app, A_WHILE);
    dio_input_send_touch(app, 1, DIO_TOUCH_MOVE, 300, top + 6 * row);
    dio_input_send_touch(app, 1, DIO_TOUCH_UP, 300, top + 6 * row);
    run_steps(app, A_WHILE);
    assert_int_equal(seen.choices, 1);
    swipe(app, 450, top, 180, 5);
    assert_float_equal(seen.slider, 10, 0);
    dio_app_destroy(app);
}

TEST(a_tap_below_or_above_the_rows_turns_the_page) {
    Seen seen = {0};
    DioApp *app = start(&seen, &phone, "long");
    DioRect list = dio_app_menu(app)->seen.list;
    int shown = list.height / dio_input_target_size(app);
    finger_tap(app, 320, list.y + list.height + 2);
    assert_int_equal(dio_app_menu(app)->first_shown, shown - 1);
    finger_tap(app, 320, list.y - 2);
    assert_int_equal(dio_app_menu(app)->first_shown, 0);
    assert_int_equal(seen.choices, 0);
    dio_app_destroy(app);
}

// ---- Text

TEST(text_wraps_between_words_and_is_passed_over) {
    Seen seen = {.text = "Één twee drie vier vijf zes zeven acht negen tien elf\n\nJump\tSpace"};
    DioApp *app = start(&seen, &desktop, "long");
    const MenuRow *rows = dio_app_menu(app)->rows.items;
    assert_string_equal(rows[0].label, "Één twee drie vier vijf zes zeven acht"); // 38 would fit
    assert_string_equal(rows[1].label, "negen tien elf");
    assert_string_equal(rows[2].label, "");
    assert_string_equal(rows[3].label, "Jump");
    assert_string_equal(rows[3].value, "Space");
    click_at(app, 320, y_of(app, "negen tien elf"), 2);
    tap(app, DIO_KEY_DOWN);
    seen.text = "Fewer lines leave the selection where it was.";
    tap(app, DIO_KEY_ENTER);
    assert_int_equal(seen.chosen, 1);
    assert_int_equal(seen.choices, 1);
    dio_app_destroy(app);
}

TEST(keys_scroll_through_text_that_is_longer_than_the_frame) {
    char text[3000];
    memset(text, 'x', sizeof text - 1);
    text[sizeof text - 1] = 0;
    DioApp *app = start(&(Seen){.text = text}, &desktop, "long");
    for (int i = 0; i < 5; i++) {
        assert_int_equal(dio_app_menu(app)->first_shown, i);
        tap(app, DIO_KEY_DOWN);
    }
    tap(app, DIO_KEY_UP);
    assert_int_equal(dio_app_menu(app)->first_shown, 4);
    dio_app_destroy(app);
}

// ---- The ready-made menus

TEST(settings_show_their_values_and_can_be_reset) {
    DioApp *app = start(&(Seen){0}, &desktop, "settings");
    dio_app_set_settings(app, &(DioSettings){0.35f, 0, 1, 2.5f, .invert_look = true});
    run_steps(app, 1);
    assert_string_equal(find_row(app, "Volume")->value, "35%");
    assert_string_equal(find_row(app, "Mouse sensitivity")->value, "2.5");
    assert_string_equal(find_row(app, "Invert looking")->value, "On");
    assert_string_equal(find_row(app, "Whole-number scaling")->value, "Off");
    click_at(app, 320, y_of(app, "Reset volumes and sensitivity"), 2);
    DioSettings now = dio_app_settings(app);
    assert_true(now.volume == 1 && now.music == 1 && now.sensitivity == 1 && now.invert_look);

    dio_input_send_device(app, phone);
    run_steps(app, 1);
    assert_null(find_row(app, "Mouse sensitivity"));
    assert_null(find_row(app, "Fullscreen"));
    assert_null(find_row(app, "Controls"));
    dio_app_destroy(app);
}

TEST(the_pause_menu_leads_to_a_states_help) {
    DioApp *app = start(&(Seen){0}, &desktop, "pause");
    click_at(app, 320, y_of(app, "How to play"), 2);
    assert_string_equal(top_state(app), "long");
    dio_app_destroy(app);
}

TEST(a_pad_is_named_only_while_there_is_one) {
    for (int pad = 0; pad < 2; pad++) {
        DioImage *bound = dio_image_create(640, 360, NULL);
        DioImage *unbound = dio_image_create(640, 360, NULL);
        DioDevice device = desktop;
        device.gamepad = pad;
        DioApp *app = start(&(Seen){0}, &device, "controls");
        dio_app_draw(app, bound);
        dio_action_bind(app, "throw", 1, DIO_NO_CONTROL);
        dio_app_draw(app, unbound);
        assert_int_equal(memcmp(bound->pixels, unbound->pixels, sizeof(DioColor) * 640 * 360) != 0,
                         pad);
        dio_image_destroy(unbound);
        dio_image_destroy(bound);
        dio_app_destroy(app);
    }
}

// ---- Rebinding

TEST(no_slip_binds_the_left_button_or_f11) {
    Seen seen = {0};
    DioApp *app = start(&seen, &desktop, "controls");
    int duck = y_of(app, "Duck");
    click_at(app, 320, duck, 5);
    click_at(app, 320, duck, A_WHILE); // a double click
    tap(app, DIO_KEY_F11);
    assert_true(dio_app_menu(app)->listening);
    finger_tap(app, 320, duck);
    assert_false(dio_app_menu(app)->listening);
    click_at(app, 320, duck, A_WHILE);
    click_at(app, 320, y_of(app, "Back"), 2);
    assert_null(dio_app_overlay(app));
    assert_int_equal(dio_action_binding(app, "duck", 0), DIO_KEY_F5);
    assert_int_equal(dio_action_binding(app, "throw", 0), DIO_MOUSE_LEFT);
    assert_string_equal(seen.notice, "");
    dio_app_destroy(app);
}

TEST(the_player_is_told_when_a_control_is_taken) {
    Seen seen = {0};
    DioApp *app = start(&seen, &desktop, "controls");
    click_at(app, 320, y_of(app, "Duck"), A_WHILE);
    click_at(app, 320, y_of(app, "Duck"), A_WHILE);
    assert_int_equal(dio_action_binding(app, "duck", 0), DIO_MOUSE_LEFT);
    assert_string_equal(seen.notice, "Left click is taken from Throw, which gets F5 in its place.");
    dio_app_destroy(app);
}

TEST(every_control_has_a_name_of_its_own) {
    DioApp *app = start(&(Seen){0}, NULL, NULL);
    assert_string_equal(dio_control_label(app, (DioControl)0x5d), "Keypad 5"); // USB's numbers
    assert_string_equal(dio_control_label(app, (DioControl)0x68), "F13");
    assert_string_equal(dio_control_label(app, (DioControl)0x81), "Volume down");
    assert_int_equal(DIO_KEY_KEYPAD_PERIOD, 0x63);
    for (int i = 1; i < DIO_CONTROL_COUNT; i++)
        for (int k = 0; k < i; k++)
            assert_string_not_equal(dio_control_label(app, (DioControl)i),
                                    dio_control_label(app, (DioControl)k));
    dio_app_destroy(app);
}

// ---- Touch buttons

TEST(touch_buttons_keep_off_the_games_own_and_each_other) {
    Seen seen = {.steers = true};
    DioApp *app = start(&seen, &phone, NULL);
    DioRandom random = {1};
    for (int round = 0; round < 300; round++) {
        seen.own = (DioRect){dio_random_int(&random, -50, 600), dio_random_int(&random, -50, 340),
                             dio_random_int(&random, 60, 300), dio_random_int(&random, 60, 200)};
        run_steps(app, 1);
        TouchLayout layout = dio_app_touch_layout(app);
        assert_false(overlap(layout.left_stick, seen.own));
        for (int i = 0; i < TOUCH_BUTTONS; i++) {
            DioRect area = layout.buttons[i].area, shown = dio_rect_within(area, layout.frame);
            assert_true(area.width > 0 && shown.width == area.width && shown.height == area.height);
            assert_false(overlap(area, seen.own) || overlap(area, layout.left_stick));
            for (int k = 0; k < i; k++)
                assert_false(overlap(area, layout.buttons[k].area));
        }
    }
    dio_app_destroy(app);
}

TEST(a_tap_on_the_games_own_control_is_the_games) {
    Seen seen = {.own = {0, 80, 60, 60}}; // where the pause button would be
    DioApp *app = start(&seen, &phone, NULL);
    finger_tap(app, 58, 108);
    assert_int_equal(seen.clicks, 1);
    assert_null(dio_app_overlay(app));

    seen.own_pause = (DioRect){300, 0, 40, 40};
    dio_app_capture_mouse(app, true);
    run_steps(app, 1);
    assert_null(dio_app_touch_layout(app).buttons[PAUSE_BUTTON].action);
    finger_tap(app, 320, 20);
    assert_string_equal(top_state(app), "pause");
    dio_app_destroy(app);
}

TEST(a_state_that_steers_with_a_free_pointer_gets_a_stick) {
    for (int steers = 0; steers < 2; steers++) {
        Seen seen = {.steers = steers};
        DioApp *app = start(&seen, &phone, NULL);
        dio_input_send_touch(app, 2, DIO_TOUCH_DOWN, 125, 274);
        dio_input_send_touch(app, 2, DIO_TOUCH_MOVE, 125, 220);
        run_steps(app, 2);
        assert_int_equal(dio_control_held(app, DIO_PAD_LEFT_STICK_UP), steers);
        finger_tap(app, 400, 100); // while walking
        assert_int_equal(seen.click.x, steers ? 400 : 125);
        dio_input_send_touch(app, 2, DIO_TOUCH_UP, 125, 220);
        finger_tap(app, 130, 280); // through the stick
        assert_int_equal(seen.click.x, 130);
        assert_int_equal(seen.clicks, 2);
        dio_app_destroy(app);
    }
}

// ---- For hosts

TEST(a_host_learns_which_keys_to_keep_and_when_text_is_wanted) {
    Seen seen = {0};
    DioApp *app = start(&seen, &desktop, NULL);
    assert_true(dio_app_uses_control(app, DIO_KEY_F5) && dio_app_uses_control(app, DIO_KEY_F9));
    assert_false(dio_app_uses_control(app, DIO_KEY_F12) || dio_app_wishes(app).text);
    seen.types = true;
    run_steps(app, 1);
    assert_true(dio_app_wishes(app).text);
    dio_app_open(app, "controls");
    run_steps(app, A_WHILE);
    tap(app, DIO_KEY_ENTER);
    assert_true(dio_app_uses_control(app, DIO_KEY_F12) && !dio_app_wishes(app).text);
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_any_phone_every_row_and_button_is_40_css_pixels_and_text_is_14),
        cmocka_unit_test(a_bot_finds_the_rows_where_they_have_always_been),
        cmocka_unit_test(a_drag_scrolls_a_menu_and_chooses_nothing),
        cmocka_unit_test(a_tap_below_or_above_the_rows_turns_the_page),
        cmocka_unit_test(text_wraps_between_words_and_is_passed_over),
        cmocka_unit_test(keys_scroll_through_text_that_is_longer_than_the_frame),
        cmocka_unit_test(settings_show_their_values_and_can_be_reset),
        cmocka_unit_test(the_pause_menu_leads_to_a_states_help),
        cmocka_unit_test(a_pad_is_named_only_while_there_is_one),
        cmocka_unit_test(no_slip_binds_the_left_button_or_f11),
        cmocka_unit_test(the_player_is_told_when_a_control_is_taken),
        cmocka_unit_test(every_control_has_a_name_of_its_own),
        cmocka_unit_test(touch_buttons_keep_off_the_games_own_and_each_other),
        cmocka_unit_test(a_tap_on_the_games_own_control_is_the_games),
        cmocka_unit_test(a_state_that_steers_with_a_free_pointer_gets_a_stick),
        cmocka_unit_test(a_host_learns_which_keys_to_keep_and_when_text_is_wanted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
