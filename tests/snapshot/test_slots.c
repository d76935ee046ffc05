// What players get: quick saves, the slots screen, and carrying on after a page's reload.
#include "app/app.h"
#include "base/file.h"
#include "snapshot/check.h"

#include <stdio.h>

static char notice[1024];

static void hear(const char *message, void *host) {
    (void)host;
    (void)snprintf(notice, sizeof notice, "%s", message);
}

// Its frame is the usual one, and its files are in the current folder.
static DioApp *start_with(const DioDevice *device, DioAppOptions options) {
    static DioGame game;
    game = yard_game;
    game.width = game.height = 0;
    options.storage_folder = ".";
    options.notice = hear;
    return start_on(device, &game, &options);
}

static DioApp *start(const DioDevice *device) {
    return start_with(device, (DioAppOptions){0});
}

static void press(DioApp *app, DioControl control) {
    press_for(app, control, A_WHILE / 2);
}

// Up to the end of the step that takes the press.
static void strike(DioApp *app, DioControl control) {
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)control, DIO_CONTROL_FULL});
    run_steps(app, 1);
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)control, 0});
}

static void open_slots(DioApp *app, const char *screen) {
    if (!dio_app_overlay(app))
        press(app, DIO_KEY_ESCAPE);
    dio_app_open(app, screen);
    run_steps(app, A_WHILE);
}

TEST(a_quick_save_loads_in_the_next_run) {
    enter_empty_folder("slots_quick");
    DioApp *app = start(&desktop);
    press(app, DIO_KEY_F9);
    assert_string_equal(notice, "No game has been saved there.");
    press(app, DIO_KEY_C);
    strike(app, DIO_KEY_F5);
    assert_string_equal(notice, "Game saved.");
    uint64_t hash = dio_app_hash(app);
    double seconds = dio_app_seconds(app);
    dio_app_destroy(app);

    app = start(&desktop);
    assert_true(dio_app_has_save(app, "quick") && dio_app_has_save(app, NULL) &&
                !dio_app_has_save(app, "1"));
    press(app, DIO_KEY_T);
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, DIO_KEY_W, DIO_CONTROL_FULL});
    strike(app, DIO_KEY_F9);
    assert_true(dio_app_hash(app) == hash && dio_app_seconds(app) == seconds);
    assert_true(dio_control_held(app, DIO_KEY_W));      // the keys are the player's, not the save's
    assert_true(dio_app_uses_control(app, DIO_KEY_F5)); // or a browser would reload
    dio_app_destroy(app);
}

TEST(an_overlay_that_does_not_save_cannot_replace_the_quick_save) {
    enter_empty_folder("slots_overlay");
    DioApp *app = start(&desktop);
    press(app, DIO_KEY_I);
    assert_string_equal(dio_app_overlay(app), "bag");
    press(app, DIO_KEY_F5);
    assert_false(dio_app_has_save(app, NULL));
    dio_app_close(app);
    run_steps(app, A_WHILE);
    press(app, DIO_KEY_ESCAPE);
    assert_string_equal(dio_app_overlay(app), "pause");
    press(app, DIO_KEY_F5);
    assert_true(dio_app_has_save(app, "quick"));
    dio_app_destroy(app);
}

TEST(a_bot_has_no_quick_keys) {
    enter_empty_folder("slots_bot");
    DioApp *app = start(NULL);
    press(app, DIO_KEY_F5);
    assert_false(dio_app_has_save(app, NULL));
    dio_app_save(app, "mine");
    run_steps(app, 1);
    assert_true(dio_app_has_save(app, "mine"));
    dio_app_save(app, "../mine");
    assert_false(dio_app_step(app));
    assert_refused(dio_app_finish(app, &error), "'../mine' is not a slot's name");
    dio_app_destroy(app);
}

TEST(the_pause_menu_saves_and_loads_and_asks_before_anything_is_lost) {
    enter_empty_folder("slots_menu");
    DioApp *app = start(&desktop);
    press(app, DIO_KEY_ESCAPE);
    uint64_t paused = dio_app_hash(app);
    press(app, DIO_KEY_DOWN);
    press(app, DIO_KEY_ENTER);
    assert_string_equal(top_state(app), "save");
    press(app, DIO_KEY_RIGHT);
    press(app, DIO_KEY_ENTER);
    assert_true(dio_app_has_save(app, "2") && !dio_app_has_save(app, "1"));
    assert_string_equal(top_state(app), "pause");
    uint64_t stamp = dio_file_stamp("slot-2.json");

    press(app, DIO_KEY_ESCAPE);
    open_slots(app, "save");
    press(app, DIO_KEY_RIGHT);
    press(app, DIO_KEY_ENTER);
    press(app, DIO_KEY_ENTER); // No
    assert_true(dio_file_stamp("slot-2.json") == stamp && strcmp(top_state(app), "save") == 0);
    press(app, DIO_KEY_ESCAPE);

    open_slots(app, "load");
    press(app, DIO_KEY_ENTER);
    assert_string_equal(top_state(app), "load");
    press(app, DIO_KEY_DOWN);
    strike(app, DIO_KEY_ENTER); // Yes
    assert_null(dio_app_overlay(app));
    dio_app_open(app, "pause");
    run_steps(app, 1);
    assert_int_equal(dio_app_hash(app), paused);
    dio_app_destroy(app);
}

TEST(a_finger_saves_and_its_card_shows_the_game) {
    enter_empty_folder("slots_phone");
    DioApp *app = start(&phone);
    DioImage *image = dio_image_create(640, 360, NULL);
    dio_app_open(app, "pause");
    run_steps(app, 1);
    open_slots(app, "save");
    dio_app_draw(app, image);
    uint64_t empty = dio_hash(0, image->pixels + (ptrdiff_t)640 * 270 + 450, 400);
    finger_tap(app, 500, 270);
    assert_true(dio_app_has_save(app, "5"));
    open_slots(app, "save");
    dio_app_draw(app, image);
    assert_true(dio_hash(0, image->pixels + (ptrdiff_t)640 * 270 + 450, 400) != empty);
    finger_tap(app, 540, 40);
    assert_string_equal(top_state(app), "pause");
    dio_image_destroy(image);
    dio_app_destroy(app);
}

TEST(a_second_copy_asks_before_it_replaces_a_save) {
    enter_empty_folder("slots_two");
    DioApp *first = start(&desktop), *second = start(&desktop);
    press(first, DIO_KEY_F5);
    uint64_t stamp = dio_file_stamp("slot-quick.json");
    run_steps(second, 5);
    press(second, DIO_KEY_F5);
    assert_string_equal(top_state(second), "save_conflict");
    assert_true(dio_file_stamp("slot-quick.json") == stamp &&
                dio_file_stamp("slot-quick.other.json"));
    dio_app_destroy(first), dio_app_destroy(second);
}

TEST(a_damaged_slot_is_refused_and_left_as_it_is) {
    enter_empty_folder("slots_damaged");
    DioApp *app = start(&desktop);
    press(app, DIO_KEY_F5);
    Bytes file;
    assert_done(dio_file_read("slot-quick.json", SIZE_MAX / 2, &file, &error));
    strstr((char *)file.data, "\"snapshot\"")[200] ^= 1;
    write_text("slot-quick.json", (char *)file.data);
    free(file.data);
    uint64_t stamp = dio_file_stamp("slot-quick.json");
    double seconds = dio_app_seconds(app);
    press(app, DIO_KEY_F9);
    assert_contains(notice, "A save cannot be loaded, and is left as it is");
    assert_true(dio_app_seconds(app) > seconds && dio_file_stamp("slot-quick.json") == stamp);
    open_slots(app, "load");
    const SlotCard *cards = ((const SlotsScreen *)dio_app_state_data(app, "load"))->cards;
    assert_true(cards[0].unreadable && !cards[1].unreadable);
    dio_app_destroy(app);
}

static void lose_focus(DioApp *app) {
    dio_input_send(app, (DioEvent){DIO_EVENT_FOCUS, 0, 0});
    dio_app_advance(app, 1);
}

TEST(a_game_that_was_shut_carries_on_paused_and_one_that_ended_does_not) {
    enter_empty_folder("slots_resume");
    DioAppOptions options = {.resume = "resume"};
    DioApp *app = start_with(&desktop, options);
    press(app, DIO_KEY_C);
    lose_focus(app);
    uint64_t hash = dio_app_hash(app);
    for (int reload = 0; reload < 2; reload++) {
        dio_app_destroy(app);
        app = start_with(&desktop, options);
        assert_string_equal(top_state(app), "pause");
        assert_int_equal(dio_app_hash(app), hash);
    }
    assert_done(dio_app_finish(app, &error));
    dio_app_destroy(app);
    assert_int_equal(dio_path_kind("resume"), PATH_MISSING);

    write_text("resume", "Diorama snapshot");
    app = start_with(&desktop, options);
    assert_string_equal(top_state(app), "yard");
    assert_contains(notice, "cannot carry on");
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quick_save_loads_in_the_next_run),
        cmocka_unit_test(an_overlay_that_does_not_save_cannot_replace_the_quick_save),
        cmocka_unit_test(a_bot_has_no_quick_keys),
        cmocka_unit_test(the_pause_menu_saves_and_loads_and_asks_before_anything_is_lost),
        cmocka_unit_test(a_finger_saves_and_its_card_shows_the_game),
        cmocka_unit_test(a_second_copy_asks_before_it_replaces_a_save),
        cmocka_unit_test(a_damaged_slot_is_refused_and_left_as_it_is),
        cmocka_unit_test(a_game_that_was_shut_carries_on_paused_and_one_that_ended_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
