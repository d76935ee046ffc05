// What a person meets: stray presses, aiming from above, the briefing, the ending and a phone.
#include "app/app.h"
#include "bunnies/check.h"
#include "support/devices.h"

#include <string.h>

// Briefed already, unless it starts on the title.
static DioApp *start_on(DioDevice device, int level) {
    DioApp *app = start(level, (DioAppOptions){0});
    ((Game *)dio_app_data(app))->briefed = level > 0;
    dio_input_send_device(app, device);
    run(app, 1);
    return app;
}

static void choose(DioApp *app, DioControl key) {
    tap(app, key);
    run(app, 1);
}

static void point_at(DioApp *app, int x, int y) {
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, x, y});
    run(app, 0.1f);
}

static void touch(DioApp *app, DioTouchPhase phase, int x, int y) {
    dio_input_send_touch(app, 1, phase, x, y);
    run(app, 0.05f);
}

static void go_above(DioApp *app) {
    tap(app, DIO_KEY_TAB);
    run(app, 1.5f);
}

// Z is 0 unless it is in the frame.
static DioVec3 on_screen(DioApp *app, DioVec3 point) {
    DioCamera camera = dio_player_camera(app, &play_of(app)->player);
    DioVec3 at;
    assert_true(dio_camera_project(&camera, 640, 360, point, &at));
    return (DioVec3){at.x, at.y, at.x >= 0 && at.x < 640 && at.y >= 0 && at.y < 360};
}

// The gardener's line of throw, as it shows, passes the pointer.
static void assert_aimed_at(DioApp *app, int x, int y) {
    const DioEntity *gardener = play_of(app)->field.gardener;
    DioVec3 feet = on_screen(app, gardener->position);
    DioVec3 ahead = on_screen(app, dio_ahead(gardener->position, gardener->angle, 3));
    float wanted = dio_angle_to(feet, (DioVec3){(float)x, (float)y, 0});
    assert_true(fabsf(dio_angle_between(dio_angle_to(feet, ahead), wanted)) < 3);
}

TEST(escape_pauses_in_either_view_and_never_ends_the_round) {
    for (int above = 0; above < 2; above++) {
        DioApp *app = start_on(LAPTOP, 1);
        if (above)
            go_above(app);
        for (int i = 0; i < 6; i++) {
            double before = figure(app, "round_seconds");
            choose(app, DIO_KEY_ESCAPE);
            assert_string_equal(dio_app_state(app), "play");
            assert_int_equal(dio_app_overlay(app) != NULL, i % 2 == 0);
            assert_true(figure(app, "round_seconds") >= before);
        }
        dio_app_destroy(app);
    }
}

TEST(a_slow_click_on_play_throws_no_ball) {
    DioApp *app = start_on(LAPTOP, 0);
    ((Game *)dio_app_data(app))->briefed = true;
    DioRect menu = dio_menu_area(app);
    point_at(app, menu.x + menu.width / 2, menu.y + 16);
    dio_input_send_action(app, "click", true);
    run(app, 0.3f);
    dio_input_send_action(app, "click", false);
    run(app, 1);
    assert_string_equal(dio_app_state(app), "play");
    assert_int_equal(figure(app, "throws"), 0);
    tap(app, DIO_MOUSE_LEFT);
    assert_int_equal(figure(app, "throws"), 1);
    dio_app_destroy(app);
}

TEST(tapping_space_does_not_skip_a_loss) {
    DioApp *app = start_on(LAPTOP, 1);
    Field *field = &play_of(app)->field;
    tap(app, DIO_KEY_SPACE);
    for (int i = 0; i < OVERRUN + 10; i++)
        bunny_add(field, dio_ahead(field->gardener->position, field->gardener->angle, 8));
    for (int i = 0; i < 16; i++) {
        tap(app, DIO_KEY_SPACE);
        run(app, 0.25f); // as fast as one can throw
        assert_string_equal(dio_app_state(app), "lose");
    }
    run(app, 1);
    tap(app, DIO_KEY_SPACE);
    assert_string_equal(dio_app_state(app), "play");
    dio_app_destroy(app);
}

TEST(a_click_on_the_sky_throws_toward_it) {
    DioApp *app = start_on(LAPTOP, 3);
    go_above(app);
    int tried = 0;
    for (int i = 0; i < 36; i++) {
        int x = 20 + i % 6 * 120, y = 20 + i / 6 * 64;
        point_at(app, x, y);
        const Play *play = play_of(app);
        if (play->player.hover.id && play->player.hover.point.z > play->field.ground - 1)
            continue;
        run(app, THROW_SECONDS);
        tap(app, DIO_MOUSE_LEFT);
        assert_aimed_at(app, x, y);
        tried++;
    }
    assert_in_range(tried, 6, 36);
    dio_app_destroy(app);
}

TEST(a_key_throws_at_the_pointer_and_a_gamepad_straight_ahead) {
    DioApp *app = start_on(LAPTOP, 1);
    go_above(app);
    const DioEntity *gardener = play_of(app)->field.gardener;
    float facing = gardener->angle;
    DioVec3 spot = on_screen(app, dio_ahead(gardener->position, facing + 70, 1.2f));
    point_at(app, (int)spot.x, (int)spot.y);
    choose(app, DIO_PAD_A);
    assert_true(gardener->angle == facing);
    point_at(app, (int)spot.x + 1, (int)spot.y);
    tap(app, DIO_KEY_SPACE);
    assert_aimed_at(app, (int)spot.x + 1, (int)spot.y);
    assert_int_equal(figure(app, "throws"), 2);
    dio_app_destroy(app);
}

TEST(a_finger_walks_and_throws_from_above) {
    DioApp *app = start_on(PHONE, 1);
    go_above(app);
    const DioEntity *gardener = play_of(app)->field.gardener;
    DioVec3 from = gardener->position;
    touch(app, DIO_TOUCH_DOWN, 500, 60);
    touch(app, DIO_TOUCH_UP, 500, 60);
    run(app, 1);
    assert_int_equal(figure(app, "throws"), 1);
    touch(app, DIO_TOUCH_DOWN, 100, 280);
    touch(app, DIO_TOUCH_MOVE, 100, 230);
    run(app, 1);
    assert_true(dio_distance(from, gardener->position) > 1.5f);
    assert_int_equal(figure(app, "throws"), 1);
    dio_app_destroy(app);
}

TEST(the_room_view_opens_on_the_gardener_and_most_bunnies) {
    for (int level = 1; level <= LEVEL_COUNT; level++) {
        DioApp *app = start_on(LAPTOP, level);
        go_above(app);
        const Field *field = &play_of(app)->field;
        float seen = 0;
        for (DioEntity *e = NULL; (e = dio_entity_next(field->scene, "bunny", e));)
            seen += on_screen(app, e->position).z;
        assert_true(on_screen(app, field->gardener->position).z > 0);
        assert_in_range(seen, figure(app, "bunnies") * 2 / 3, OVERRUN);
        dio_app_destroy(app);
    }
}

TEST(the_briefing_comes_once_before_the_clock_runs_and_can_be_read_again) {
    DioApp *app = start_on(LAPTOP, 0);
    choose(app, DIO_KEY_ENTER);
    run(app, 10);
    assert_string_equal(dio_app_overlay(app), "help");
    assert_true(figure(app, "round_seconds") == 0);
    choose(app, DIO_KEY_SPACE);
    assert_true(figure(app, "round_seconds") > 0);
    assert_int_equal(figure(app, "throws"), 0);
    dio_app_switch(app, "play");
    run(app, 1);
    assert_null(dio_app_overlay(app));

    choose(app, DIO_KEY_ESCAPE);
    for (int row = 0; row < 4; row++) // past saving, loading and starting again
        tap(app, DIO_KEY_DOWN);
    choose(app, DIO_KEY_ENTER);
    assert_string_equal(dio_app_overlay(app), "help");
    dio_app_switch(app, "title");
    run(app, 1);
    tap(app, DIO_KEY_DOWN);
    tap(app, DIO_KEY_DOWN);
    choose(app, DIO_KEY_ENTER);
    assert_string_equal(dio_app_overlay(app), "help");
    dio_app_destroy(app);
}

// What the open menu shows beside a label.
static const char *shown_for(const DioApp *app, const char *label) {
    const Menu *menu = &app->layers[app->top].menu;
    for (int i = 0; i < menu->rows.count; i++)
        if (strcmp(menu->rows.items[i].label, label) == 0)
            return menu->rows.items[i].value;
    return "";
}

TEST(the_briefing_shows_this_players_controls) {
    DioApp *app = start_on(LAPTOP, 0);
    dio_action_bind(app, "throw", 1, DIO_KEY_F);
    dio_action_bind(app, "forward", 0, DIO_KEY_I);
    dio_app_open(app, "help");
    run(app, 0.1f);
    assert_string_equal(shown_for(app, "Throw"), "Left click, F");
    assert_string_equal(shown_for(app, "Move"), "I A S D");
    dio_input_send_device(app, (DioDevice){.scale = 2, .gamepad = true});
    run(app, 0.1f);
    assert_string_equal(shown_for(app, "Throw"), "(RT), (A)");
    dio_input_send_device(app, PHONE);
    run(app, 0.1f);
    assert_string_equal(shown_for(app, "Move"), "Drag on the left");
    dio_app_destroy(app);
}

TEST(the_last_level_leads_to_the_ending) {
    DioApp *app = start_on(LAPTOP, LEVEL_COUNT);
    catch_all(app);
    run(app, 4);
    choose(app, DIO_KEY_ENTER);
    assert_string_equal(dio_app_state(app), "ending");
    run(app, 2);
    choose(app, DIO_KEY_ENTER);
    assert_string_equal(dio_app_state(app), "title");
    dio_app_destroy(app);
}

TEST(a_page_cannot_be_quit) {
    DioApp *app = start_on(PHONE, 0);
    choose(app, DIO_KEY_ESCAPE);
    tap(app, DIO_KEY_UP);
    choose(app, DIO_KEY_ENTER);
    assert_string_equal(dio_app_overlay(app), "settings"); // which is the last row
    dio_app_destroy(app);
}

TEST(touch_buttons_are_alike_and_keep_to_the_right_edge_on_any_screen) {
    static const float scales[] = {0.56f, 0.75f, 0.89f, 1.2f};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        DioApp *app = start_on((DioDevice){.scale = scales[i], .touch = true}, 1);
        TouchLayout layout = dio_app_touch_layout(app);
        DioRect throw = layout.buttons[0].area, view = layout.buttons[1].area;
        assert_true(throw.x == view.x && throw.x > 640 * 4 / 5);
        assert_true(throw.width == view.width && throw.height == view.height);
        assert_true((float) throw.height * scales[i] >= 40);
        dio_app_destroy(app);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(escape_pauses_in_either_view_and_never_ends_the_round),
        cmocka_unit_test(a_slow_click_on_play_throws_no_ball),
        cmocka_unit_test(tapping_space_does_not_skip_a_loss),
        cmocka_unit_test(a_click_on_the_sky_throws_toward_it),
        cmocka_unit_test(a_key_throws_at_the_pointer_and_a_gamepad_straight_ahead),
        cmocka_unit_test(a_finger_walks_and_throws_from_above),
        cmocka_unit_test(the_room_view_opens_on_the_gardener_and_most_bunnies),
        cmocka_unit_test(the_briefing_comes_once_before_the_clock_runs_and_can_be_read_again),
        cmocka_unit_test(the_briefing_shows_this_players_controls),
        cmocka_unit_test(the_last_level_leads_to_the_ending),
        cmocka_unit_test(a_page_cannot_be_quit),
        cmocka_unit_test(touch_buttons_are_alike_and_keep_to_the_right_edge_on_any_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
