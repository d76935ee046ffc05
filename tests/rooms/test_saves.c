// Rooms' autosave, in real files.
#include "base/file.h"
#include "bot.h"
#include "support/folder.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Notices {
    char text[8192];
    int count;
} Notices;

static void note(const char *message, void *host) {
    Notices *notices = host;
    size_t used = strlen(notices->text);
    (void)snprintf(notices->text + used, sizeof notices->text - used, "%s\n", message);
    notices->count++;
}

static DioApp *open_in(const TestPath *folder, Notices *notices) {
    return bot_open(
        &(DioAppOptions){.storage_folder = folder->text, .notice = note, .host = notices});
}

static void assert_holds_text(TestPath path, const char *text) {
    Bytes file;
    assert_true(dio_file_read(path.text, 1000, &file, NULL));
    assert_string_equal((char *)file.data, text);
    free(file.data);
}

TEST(a_game_left_in_mid_sentence_plays_that_scene_again) {
    TestPath folder = fresh_folder("rooms_continue");
    Notices notices = {0};
    DioApp *app = open_in(&folder, &notices);
    bot_begin(app);
    bot_settle(app);
    bot_move(app, "flask");
    assert_true(bot_click(app, "phone"));
    while (dio_adventure_mode(bot_adventure(app)) != DIO_ADVENTURE_SEQUENCE)
        run_steps(app, 1);
    assert_string_equal(dio_adventure_room(bot_adventure(app)), "lab");
    dio_app_destroy(app);

    app = open_in(&folder, &notices);
    bot_begin(app);
    assert_int_equal(dio_adventure_mode(bot_adventure(app)), DIO_ADVENTURE_SEQUENCE);
    assert_string_equal(dio_adventure_room(bot_adventure(app)), "lab");
    bot_settle(app);
    assert_string_equal(dio_adventure_room(bot_adventure(app)), "street");
    assert_true(dio_adventure_holds(bot_adventure(app), "empty_flask"));
    assert_int_equal(notices.count, 0);
    dio_app_destroy(app);
}

TEST(a_new_game_asks_before_it_replaces_a_save) {
    DioApp *app = bot_open(NULL);
    bot_begin(app);
    bot_settle(app);
    bot_move(app, "flask");
    dio_app_switch(app, "title");
    run_steps(app, 2);
    const DioControl keys[] = {DIO_KEY_DOWN,  DIO_KEY_ENTER, DIO_KEY_ENTER,
                               DIO_KEY_ENTER, DIO_KEY_DOWN,  DIO_KEY_ENTER};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        assert_string_equal(dio_app_state(app), "title");
        tap(app, keys[i]);
    }
    assert_false(dio_adventure_holds(bot_adventure(app), "empty_flask"));
    dio_app_destroy(app);
}

// The stale copy sits on its title while the other plays, and then starts a new game.
static DioApp *clash(const TestPath *folder, Notices *notices) {
    DioApp *stale = open_in(folder, notices), *other = open_in(folder, notices);
    bot_begin(other);
    bot_settle(other);
    bot_move(other, "flask");
    dio_app_destroy(other);
    dio_app_switch(stale, "play");
    run_steps(stale, 5);
    assert_string_equal(dio_app_overlay(stale), "save_conflict");
    return stale;
}

TEST(a_stale_copy_asks_before_it_saves_over_another) {
    Notices notices = {0};
    TestPath folder = fresh_folder("rooms_two");
    DioApp *app = clash(&folder, &notices);
    tap(app, DIO_KEY_ENTER);
    assert_string_equal(dio_app_state(app), "title");
    bot_begin(app);
    assert_true(dio_adventure_holds(bot_adventure(app), "empty_flask"));
    dio_app_destroy(app);

    folder = fresh_folder("rooms_two");
    app = clash(&folder, &notices);
    tap(app, DIO_KEY_UP);
    tap(app, DIO_KEY_ENTER);
    bot_settle(app);
    dio_app_destroy(app);
    app = open_in(&folder, &notices);
    bot_begin(app);
    assert_false(dio_adventure_holds(bot_adventure(app), "empty_flask"));
    assert_int_equal(notices.count, 0);
    dio_app_destroy(app);
}

TEST(a_damaged_save_is_reported_and_kept) {
    const char *damaged = "{\"room\": \"cry";
    TestPath folder = fresh_folder("rooms_damaged");
    write_text(path_in(&folder, "save.json").text, damaged);
    Notices notices = {0};
    DioApp *app = open_in(&folder, &notices);
    assert_contains(notices.text, "damaged");
    assert_null(strchr(notices.text, '/'));
    assert_holds_text(path_in(&folder, "save.json"), damaged);
    bot_begin(app);
    bot_settle(app);
    assert_holds_text(path_in(&folder, "save.json"), damaged);
    dio_app_destroy(app);
}

TEST(a_newer_save_is_reported_and_never_replaced) {
    TestPath folder = fresh_folder("rooms_newer");
    Notices notices = {0};
    DioApp *app = open_in(&folder, &notices);
    DioStore *newer = dio_store_create(SAVE_VERSION + 1, NULL);
    dio_store_set_text(newer, "room", "moon");
    assert_true(dio_store_save(app, SAVE_NAME, newer, NULL));
    dio_store_destroy(newer);
    dio_app_destroy(app);
    Bytes before;
    assert_true(dio_file_read(path_in(&folder, "save.json").text, 1000, &before, NULL));

    app = open_in(&folder, &notices);
    assert_contains(notices.text, "newer");
    bot_begin(app);
    bot_settle(app);
    bot_move(app, "flask|bookcase");
    assert_int_equal(notices.count, 1);
    assert_contains(notices.text, "left as it is");
    dio_app_destroy(app);

    app = open_in(&folder, &notices);
    bot_begin(app);
    assert_true(dio_adventure_holds(bot_adventure(app), "thesis"));
    assert_holds_text(path_in(&folder, "save.json"), (char *)before.data);
    free(before.data);
    dio_app_destroy(app);
}

// Saves for ever, and writes a byte after the first time.
static void keep_saving(DioApp *app, int pipe_end) {
    DioStore *store = dio_store_create(SAVE_VERSION, NULL);
    dio_adventure_save(bot_adventure(app), store);
    if (dio_store_save(app, SAVE_NAME, store, NULL) && write(pipe_end, "", 1) == 1)
        while (dio_store_save(app, SAVE_NAME, store, NULL))
            continue;
    _exit(1);
}

TEST(being_killed_while_saving_loses_nothing) {
    TestPath folder = fresh_folder("rooms_killed");
    Notices notices = {0};
    DioApp *app = open_in(&folder, &notices);
    bot_begin(app);
    bot_settle(app);
    bot_move(app, "flask");
    for (unsigned i = 0; i < 20; i++) {
        int ends[2], status;
        char byte;
        assert_int_equal(pipe(ends), 0);
        pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0)
            keep_saving(app, ends[1]);
        close(ends[1]);
        assert_int_equal(read(ends[0], &byte, 1), 1);
        close(ends[0]);
        usleep(97 * i);
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status));
        DioStore *store = dio_store_load(app, SAVE_NAME, SAVE_VERSION, NULL);
        assert_true(dio_store_number(store, "item.empty_flask", 0) == 1);
        dio_store_destroy(store);
    }
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_left_in_mid_sentence_plays_that_scene_again),
        cmocka_unit_test(a_new_game_asks_before_it_replaces_a_save),
        cmocka_unit_test(a_stale_copy_asks_before_it_saves_over_another),
        cmocka_unit_test(a_damaged_save_is_reported_and_kept),
        cmocka_unit_test(a_newer_save_is_reported_and_never_replaced),
        cmocka_unit_test(being_killed_while_saving_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
