// Stored files: nothing that a player has saved may be lost.
#include "app/store/store.h"
#include "base/file.h"
#include "support/folder.h"
#include "support/probe.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Fixture {
    Probe probe;
    TestPath folder, file;
    int notices;
    char notice[1024]; // the last
} Fixture;

static void note(const char *message, void *host) {
    Fixture *fixture = host;
    (void)snprintf(fixture->notice, sizeof fixture->notice, "%s", message);
    assert_null(strstr(message, fixture->folder.text)); // a player is shown no path
    fixture->notices++;
}

static DioApp *another_copy(Fixture *fixture) {
    return probe_start(
        &fixture->probe,
        &(DioAppOptions){.storage_folder = fixture->folder.text, .notice = note, .host = fixture});
}

static DioApp *start(Fixture *fixture) {
    *fixture = (Fixture){.folder = fresh_folder("store")};
    fixture->file = path_in(&fixture->folder, "save.json");
    return another_copy(fixture);
}

static bool save_number(DioApp *app, const char *name, int version, double number) {
    DioStore *store = dio_store_create(version, NULL);
    dio_store_set_number(store, "number", number);
    bool saved = dio_store_save(app, name, store, NULL);
    dio_store_destroy(store);
    return saved;
}

static double load_number(DioApp *app, int version) {
    DioStore *store = dio_store_load(app, "save", version, NULL);
    double number = store ? dio_store_number(store, "number", 0) : -1;
    dio_store_destroy(store);
    return number;
}

TEST(values_come_back_exactly) {
    Fixture fixture;
    DioApp *app = start(&fixture);
    DioStore *store = dio_store_load(app, "save", 1, NULL);
    assert_true(dio_store_count(store) == 0 && dio_store_loaded_version(store) == 0);
    DioRandom random = {5};
    for (int i = 0; i < 500; i++) {
        char key[32];
        snprintf(key, sizeof key, "k%d", dio_random_int(&random, 0, 300));
        if (i % 5)
            dio_store_set_number(store, key, ldexp(1.0 / (dio_random_bits(&random) + 1.0), i - 99));
        else
            dio_store_remove(store, key);
    }
    dio_store_set_text(store, "a \"b\"", "é\n\\\x01");
    DioStore *copy = dio_store_copy(store, NULL);
    assert_true(dio_store_save(app, "save", copy, NULL));
    DioStore *loaded = dio_store_load(app, "save", 2, NULL);
    assert_int_equal(dio_store_loaded_version(loaded), 1);
    assert_int_equal(dio_store_count(loaded), dio_store_count(store));
    assert_string_equal(dio_store_text(loaded, "a \"b\"", ""), "é\n\\\x01");
    for (int i = 1; i < dio_store_count(store); i++) {
        const char *key = dio_store_key(store, i);
        assert_true(strcmp(dio_store_key(store, i - 1), key) < 0);
        assert_true(dio_store_number(loaded, key, -1) == dio_store_number(store, key, -2));
    }
    assert_int_equal(fixture.notices, 0);
    dio_store_destroy(store);
    dio_store_destroy(copy);
    dio_store_destroy(loaded);
    dio_app_destroy(app);
}

// Players have files like this one, so neither the format nor dio_hash may change under them.
TEST(a_file_of_the_first_format_loads) {
    Fixture fixture;
    DioApp *app = start(&fixture);
    const char text[] = "{\"format\":1,\"version\":1,\"checksum\":\"b93ca7d319660be6\",\r\n"
                        "\"values\":{\"number\":7}}";
    assert_true(dio_file_write(fixture.file.text, text, strlen(text), NULL));
    assert_true(load_number(app, 1) == 7);
    dio_app_destroy(app);
}

TEST(damage_is_noticed_and_the_file_is_left_untouched) {
    Fixture fixture;
    DioApp *app = start(&fixture);
    assert_true(save_number(app, "save", 1, 12345));
    Bytes file, after;
    assert_true(dio_file_read(fixture.file.text, 4096, &file, NULL));
    for (size_t size = 0; size < file.size; size++) {
        assert_true(dio_file_write(fixture.file.text, file.data, size, NULL));
        assert_true(load_number(app, 1) == -1);
    }
    *strstr((char *)file.data, "12345") = '9';
    assert_true(dio_file_write(fixture.file.text, file.data, file.size, NULL));
    fixture.notices = 0;
    assert_true(load_number(app, 1) == -1 && save_number(app, "save", 1, 6));
    assert_true(load_number(app, 1) == 6 && fixture.notices == 1);
    assert_true(dio_file_read(fixture.file.text, 4096, &after, NULL));
    assert_string_equal(after.data, file.data);

    // Deleting the damaged file must not lose what was saved beside it.
    assert_int_equal(remove(fixture.file.text), 0);
    assert_true(load_number(app, 1) == 6 && fixture.notices == 1);
    free(file.data);
    free(after.data);
    dio_app_destroy(app);
}

TEST(a_newer_file_or_a_failed_save_leaves_what_was_there) {
    Fixture fixture;
    DioApp *app = start(&fixture);
    assert_true(save_number(app, "save", 2, 5));
    DioError error;
    assert_null(dio_store_load(app, "save", 1, &error));
    assert_non_null(strstr(error.message, "save.json: saved by a newer version"));
    assert_true(save_number(app, "save", 1, 6) && load_number(app, 1) == 6);
    assert_false(save_number(app, "save", 2, NAN));
    assert_false(save_number(app, "../save", 2, 6));
    assert_true(load_number(app, 2) == 5 && fixture.notices == 3);
    for (int version = 10; version >= 1; version--) // each takes a file, and there are nine
        assert_int_equal(save_number(app, "many", version, 0), version > 1);
    dio_app_destroy(app);
}

TEST(names_that_differ_in_case_are_two_stores_where_they_are_two_files) {
    Fixture fixture;
    DioApp *app = start(&fixture);
    assert_true(save_number(app, "save", 1, 5));
    if (dio_path_kind(path_in(&fixture.folder, "Save.json").text) == PATH_MISSING) {
        assert_true(save_number(app, "Save", 1, 6));
        assert_int_equal(dio_path_kind(path_in(&fixture.folder, "Save.json").text), PATH_FILE);
    }
    assert_true(load_number(app, 1) == 5);
    dio_app_destroy(app);
}

TEST(a_failed_load_can_be_changed_and_saved_to_no_effect) {
    Fixture fixture;
    DioApp *app = start(&fixture);
    write_text(fixture.file.text, "");
    DioStore *store = dio_store_load(app, "save", 1, NULL);
    assert_false(dio_store_set_number(store, "runs", 1));
    DioError error;
    assert_false(dio_store_save(app, "save", store, &error));
    assert_contains(error.message, "NULL");
    dio_app_destroy(app);
}

TEST(a_start_removes_the_drafts_of_killed_copies_and_nothing_else) {
    Fixture fixture;
    dio_app_destroy(start(&fixture));
    const char *const names[] = {"save.json.4711.new", "brand.new", "7.new", "save.2.json"};
    for (int i = 0; i < 4; i++)
        write_text(path_in(&fixture.folder, names[i]).text, "{");
    dio_app_destroy(another_copy(&fixture));
    for (int i = 0; i < 4; i++)
        assert_int_equal(dio_path_kind(path_in(&fixture.folder, names[i]).text),
                         i ? PATH_FILE : PATH_MISSING);
}

// ---- Two copies of a game

static bool save_key(DioApp *app, DioStore *store, const char *key, double number,
                     DioError *error) {
    return dio_store_set_number(store, key, number) && dio_store_save(app, "save", store, error);
}

static double on_disk(const Fixture *fixture, const char *file, const char *key) {
    Bytes text;
    assert_true(dio_file_read(path_in(&fixture->folder, file).text, 1 << 20, &text, NULL));
    DioStore *store = dio_store_decode(file, (char *)text.data, 1, false, NULL);
    double number = dio_store_number(store, key, -1);
    dio_store_destroy(store);
    free(text.data);
    return number;
}

TEST(changes_to_different_keys_are_all_kept) {
    Fixture fixture;
    DioApp *one = start(&fixture), *other = another_copy(&fixture);
    DioStore *mine = dio_store_load(one, "save", 1, NULL),
             *theirs = dio_store_load(other, "save", 1, NULL);
    assert_true(save_key(other, theirs, "a", 43, NULL) && save_key(one, mine, "b", 1, NULL));
    assert_true(save_key(one, mine, "b", 2, NULL) && save_key(other, theirs, "c", 3, NULL));
    dio_store_remove(theirs, "c");
    assert_true(dio_store_save(other, "save", theirs, NULL));
    assert_true(on_disk(&fixture, "save.json", "a") == 43 &&
                on_disk(&fixture, "save.json", "b") == 2);
    assert_true(on_disk(&fixture, "save.json", "c") == -1 && fixture.notices == 0);

    // With the file gone there is nothing to add changes to.
    assert_int_equal(remove(fixture.file.text), 0);
    assert_true(save_key(one, mine, "d", 4, NULL) && on_disk(&fixture, "save.json", "b") == 2);
    dio_store_destroy(mine);
    dio_store_destroy(theirs);
    dio_app_destroy(one);
    dio_app_destroy(other);
}

TEST(when_both_change_a_key_the_player_chooses_and_both_stay_on_disk) {
    for (int replace = 0; replace <= 1; replace++) {
        Fixture fixture;
        DioApp *one = start(&fixture), *other = another_copy(&fixture);
        assert_true(save_number(other, "save", 1, 43));
        DioStore *mine = dio_store_create(1, NULL); // this copy never loaded it
        DioError error = {0};
        assert_false(save_key(one, mine, "number", 58, &error));
        assert_int_equal(error.code, DIO_ERROR_CONFLICT);
        assert_true(on_disk(&fixture, "save.other.json", "number") == 58);
        run_steps(one, 2);
        tap(one, DIO_KEY_ESCAPE);
        assert_string_equal(dio_app_overlay(one), "save_conflict");
        if (replace)
            tap(one, DIO_KEY_DOWN);
        tap(one, DIO_KEY_ENTER);
        assert_true(on_disk(&fixture, "save.json", "number") == (replace ? 58 : 43));
        assert_true(on_disk(&fixture, "save.other.json", "number") == (replace ? 43 : 58));
        assert_int_equal(save_key(one, mine, "number", 59, NULL), replace);
        run_steps(one, 2);
        assert_null(dio_app_overlay(one));
        assert_int_equal(fixture.notices, !replace);
        dio_store_destroy(mine);
        dio_app_destroy(one);
        dio_app_destroy(other);
    }
}

TEST(a_look_at_the_other_copys_save_does_not_let_an_older_store_destroy_it) {
    Fixture fixture;
    DioApp *one = start(&fixture), *other = another_copy(&fixture);
    DioStore *mine = dio_store_load(one, "save", 1, NULL),
             *theirs = dio_store_load(other, "save", 1, NULL);
    assert_true(save_key(other, theirs, "number", 43, NULL) && load_number(one, 1) == 43);
    assert_true(save_key(one, mine, "b", 1, NULL) && save_key(one, mine, "b", 2, NULL));
    assert_true(on_disk(&fixture, "save.json", "number") == 43);

    assert_true(save_key(other, theirs, "number", 44, NULL) && load_number(one, 1) == 44);
    assert_false(save_key(one, mine, "number", 58, NULL));
    assert_true(on_disk(&fixture, "save.json", "number") == 44);
    run_steps(one, 2);
    tap(one, DIO_KEY_DOWN);
    tap(one, DIO_KEY_ENTER); // replace it
    assert_true(save_key(one, mine, "number", 59, NULL) && load_number(one, 1) == 59);
    assert_true(save_key(one, mine, "number", 60, NULL)); // its own saves are no news
    dio_store_destroy(mine);
    dio_store_destroy(theirs);
    dio_app_destroy(one);
    dio_app_destroy(other);
}

TEST(a_save_that_changes_nothing_leaves_the_file_alone) {
    Fixture fixture;
    DioApp *app = start(&fixture);
    struct stat before = {0}, after = {0};
    assert_true(save_number(app, "save", 1, 5) && stat(fixture.file.text, &before) == 0);
    assert_true(save_number(app, "save", 1, 5) && stat(fixture.file.text, &after) == 0);
    assert_int_equal(before.st_ino, after.st_ino);
    assert_true(save_number(app, "save", 2, 5) && load_number(app, 1) == -1);
    dio_app_destroy(app);
}

TEST(a_save_from_an_earlier_run_is_replaced_without_being_loaded) {
    Fixture fixture;
    DioApp *app = start(&fixture);
    assert_true(save_number(app, "save", 1, 5));
    dio_app_destroy(app);
    app = another_copy(&fixture);
    assert_true(save_number(app, "save", 1, 6) && on_disk(&fixture, "save.json", "number") == 6);
    dio_app_destroy(app);
}

TEST(programs_that_save_at_the_same_moment_lose_no_key) {
    enum { COPIES = 3, KEYS = 15 };
    Fixture fixture;
    dio_app_destroy(start(&fixture));
    for (int copy = 0; copy < COPIES; copy++) {
        if (fork() != 0)
            continue;
        DioApp *app = another_copy(&fixture);
        DioStore *store = dio_store_load(app, "save", 1, NULL);
        bool saved = true;
        for (int i = 0; i < KEYS; i++)
            saved &=
                save_key(app, store, (char[]){(char)('a' + copy), (char)('a' + i), 0}, i, NULL);
        _exit(!saved);
    }
    for (int copy = 0, status; copy < COPIES; copy++)
        assert_true(wait(&status) > 0 && status == 0);
    DioApp *app = another_copy(&fixture);
    DioStore *store = dio_store_load(app, "save", 1, NULL);
    assert_int_equal(dio_store_count(store), COPIES * KEYS);
    dio_store_destroy(store);
    dio_app_destroy(app);
}

// ---- Settings

static void set_volumes(DioApp *app, float volume, float music) {
    DioSettings settings = dio_app_settings(app);
    settings.volume = volume;
    settings.music = music;
    dio_app_set_settings(app, &settings);
    assert_true(dio_app_finish(app, NULL));
    dio_app_destroy(app);
}

TEST(settings_can_be_edited_by_hand) {
    Fixture fixture;
    dio_app_destroy(start(&fixture));
    TestPath file = path_in(&fixture.folder, "settings.json");
    write_text(file.text,
               "\xef\xbb\xbf{\"format\":1,\"version\":1,\"checksum\":\"0\",\r\n\"values\":{"
               "\"volume\":0.25,\"music\":\"0.5\",\"effects\":7,\"fullscreen\":true,"
               "\"bind.forward.0\":12,\"from_a_later_version\":3}}");
    DioApp *app = another_copy(&fixture);
    DioSettings settings = dio_app_settings(app);
    assert_true(settings.volume == 0.25f && settings.music == 0.5f && settings.effects == 1);
    assert_true(settings.fullscreen && dio_action_binding(app, "forward", 0) == DIO_KEY_I);
    set_volumes(app, 0.75f, 0.5f);
    assert_true(on_disk(&fixture, "settings.json", "volume") == 0.75);
    assert_true(on_disk(&fixture, "settings.json", "from_a_later_version") == 3);
    assert_int_equal(fixture.notices, 0);

    write_text(file.text, "{\"format\":1,\n\"version\":1,\n\"values\":{\"volume\":0,5}}");
    dio_app_destroy(another_copy(&fixture));
    assert_contains(fixture.notice, ": settings.json:3: ");
}

TEST(settings_need_only_their_values) {
    const struct {
        const char *text;
        float volume;
        const char *notice;
    } edits[] = {{"{\"volume\": 0.3}", 0.3f, ""},
                 {"{\"values\": {\"volume\": 0.3}}\r\n", 0.3f, ""},
                 {"{\"version\": 1, \"volume\": 0.3, \"values\": {\"volume\": 0.5}}", 0.3f, ""},
                 {"\n", 1, ""},
                 {"{\"values\": {}}\n\"volume\": 0.3", 1, "settings.json:2: the file is not valid"},
                 {"[0.3]", 1, "settings.json: the file is damaged"}};
    for (int i = 0; i < COUNT_OF(edits); i++) {
        Fixture fixture;
        dio_app_destroy(start(&fixture));
        write_text(path_in(&fixture.folder, "settings.json").text, edits[i].text);
        DioApp *app = another_copy(&fixture);
        assert_true(dio_app_settings(app).volume == edits[i].volume);
        assert_int_equal(fixture.notices, *edits[i].notice != 0);
        assert_contains(fixture.notice, edits[i].notice);
        set_volumes(app, 0.3f, 0.7f);
        const char *file = fixture.notices ? "settings.2.json" : "settings.json";
        assert_true(on_disk(&fixture, file, "volume") == 0.3);
        assert_true(on_disk(&fixture, file, "music") == 0.7);
    }
}

TEST(a_game_may_keep_keys_of_its_own_among_the_settings) {
    Fixture fixture;
    DioApp *app = start(&fixture);
    DioStore *store = dio_store_load(app, "settings", 1, NULL);
    assert_true(dio_store_set_number(store, "difficulty", 2) &&
                dio_store_save(app, "settings", store, NULL));
    dio_store_destroy(store);
    set_volumes(app, 0.5f, 1);
    assert_true(on_disk(&fixture, "settings.json", "difficulty") == 2);
    assert_true(on_disk(&fixture, "settings.json", "volume") == 0.5);
}

TEST(two_copies_share_their_settings_without_asking) {
    Fixture fixture;
    DioApp *one = start(&fixture), *other = another_copy(&fixture);
    set_volumes(one, 0.5f, 0.5f);
    set_volumes(other, 0.25f, 1);
    assert_true(on_disk(&fixture, "settings.json", "volume") == 0.25);
    assert_true(on_disk(&fixture, "settings.json", "music") == 0.5 && fixture.notices == 0);
}

// ---- Replays

// Each jump takes as many random numbers as the save says, so what it read shows in the hash.
static void count_on(DioApp *app, void *probe) {
    (void)probe;
    if (!dio_action_pressed(app, "jump"))
        return;
    double number = load_number(app, 1);
    for (int i = 0; i < number; i++)
        dio_random_bits(dio_app_random(app));
    assert_true(save_number(app, "save", 1, number + 1));
}

TEST(a_recording_saves_as_usual_and_its_replay_holds_what_it_read) {
    Fixture fixture;
    DioApp *other = start(&fixture);
    assert_true(save_number(other, "save", 1, 5) && save_number(other, "private", 1, 987654));
    dio_action_bind(other, "jump", 0, DIO_KEY_J);
    run_steps(other, DIO_STEP_RATE);
    TestPath replay = path_in(&fixture.folder, "run.replay");
    Probe probe = {.update = count_on};
    DioApp *app = probe_start(
        &probe, &(DioAppOptions){.storage_folder = fixture.folder.text, .record = replay.text});
    tap(app, DIO_KEY_J);
    assert_true(load_number(other, 1) == 6 && save_number(other, "save", 1, 20));
    tap(app, DIO_KEY_J);
    assert_true(dio_app_finish(app, NULL) && load_number(other, 1) == 21);
    dio_app_destroy(app);

    assert_true(save_number(other, "save", 1, 99));
    app = probe_start(
        &probe, &(DioAppOptions){.storage_folder = fixture.folder.text, .replay = replay.text});
    while (dio_app_step(app))
        continue;
    assert_true(dio_app_finish(app, NULL) && probe.presses == 4);
    assert_true(load_number(app, 1) == 21 && load_number(other, 1) == 99);
    DioStore *unread = dio_store_load(app, "private", 1, NULL);
    assert_int_equal(dio_store_count(unread), 0);
    dio_store_destroy(unread);
    dio_app_destroy(app);
    dio_app_destroy(other);
}

static bool read_at_start(DioApp *app, void *data, DioError *error) {
    (void)error;
    *(double *)data = load_number(app, 1);
    return true;
}

static void report_reads(DioApp *app, void *data, DioStore *figures) {
    dio_store_set_number(figures, "first", *(double *)data);
    dio_store_set_number(figures, "last", load_number(app, 1));
}

static void save_at_stop(DioApp *app, void *data) {
    (void)data;
    assert_true(save_number(app, "runs", 1, 2));
}

TEST(a_replay_holds_what_was_read_before_the_first_step_and_after_the_last) {
    Fixture fixture;
    DioApp *other = start(&fixture);
    assert_true(save_number(other, "save", 1, 5) && save_number(other, "runs", 1, 1));
    DioGame game = {.name = "reader",
                    .states = (DioState[]){{.name = "play"}, {0}},
                    .size = sizeof(double),
                    .start = read_at_start,
                    .stop = save_at_stop,
                    .report = report_reads};
    TestPath first = path_in(&fixture.folder, "1.replay"),
             second = path_in(&fixture.folder, "2.replay");
    DioApp *app = dio_app_create(
        &game, &(DioAppOptions){.storage_folder = fixture.folder.text, .record = first.text}, NULL);
    run_steps(app, 2);
    assert_true(save_number(other, "save", 1, 6) && dio_app_finish(app, NULL));
    dio_app_destroy(app);
    dio_app_destroy(other);

    // A replay that is recorded in turn passes its files on. The last run has other figures.
    const DioAppOptions runs[] = {{.replay = first.text, .record = second.text},
                                  {.replay = second.text},
                                  {.replay = first.text}};
    for (int i = 0; i < COUNT_OF(runs); i++) {
        game.report = i < 2 ? report_reads : NULL;
        app = dio_app_create(&game, &runs[i], NULL);
        while (dio_app_step(app))
            continue;
        assert_int_equal(dio_app_finish(app, NULL), i < 2);
        assert_true(*(double *)dio_app_data(app) == 5 && load_number(app, 1) == 6);
        dio_app_destroy(app);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_back_exactly),
        cmocka_unit_test(a_file_of_the_first_format_loads),
        cmocka_unit_test(damage_is_noticed_and_the_file_is_left_untouched),
        cmocka_unit_test(a_newer_file_or_a_failed_save_leaves_what_was_there),
        cmocka_unit_test(names_that_differ_in_case_are_two_stores_where_they_are_two_files),
        cmocka_unit_test(a_failed_load_can_be_changed_and_saved_to_no_effect),
        cmocka_unit_test(a_start_removes_the_drafts_of_killed_copies_and_nothing_else),
        cmocka_unit_test(changes_to_different_keys_are_all_kept),
        cmocka_unit_test(when_both_change_a_key_the_player_chooses_and_both_stay_on_disk),
        cmocka_unit_test(a_save_from_an_earlier_run_is_replaced_without_being_loaded),
        cmocka_unit_test(programs_that_save_at_the_same_moment_lose_no_key),
        cmocka_unit_test(settings_can_be_edited_by_hand),
        cmocka_unit_test(two_copies_share_their_settings_without_asking),
        cmocka_unit_test(a_recording_saves_as_usual_and_its_replay_holds_what_it_read),
        cmocka_unit_test(a_look_at_the_other_copys_save_does_not_let_an_older_store_destroy_it),
        cmocka_unit_test(a_save_that_changes_nothing_leaves_the_file_alone),
        cmocka_unit_test(settings_need_only_their_values),
        cmocka_unit_test(a_game_may_keep_keys_of_its_own_among_the_settings),
        cmocka_unit_test(a_replay_holds_what_was_read_before_the_first_step_and_after_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
