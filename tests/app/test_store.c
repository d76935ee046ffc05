// Stored files: nothing that a player has saved may be lost.
#include "base/file.h"
#include "support/probe.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void count_notice(const char *message, void *count) {
    (void)message;
    ++*(int *)count;
}

typedef struct Fixture {
    Probe probe;
    TestPath folder, file;
    int notices;
} Fixture;

static DioApp *start(Fixture *fixture) {
    *fixture = (Fixture){.folder = fresh_folder("store")};
    fixture->file = path_in(&fixture->folder, "save.json");
    return probe_start(&fixture->probe, &(DioAppOptions){.storage_folder = fixture->folder.text,
                                                         .notice = count_notice,
                                                         .host = &fixture->notices});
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
    assert_true(load_number(app, 1) == 6 && fixture.notices == 2);
    assert_true(dio_file_read(fixture.file.text, 4096, &after, NULL));
    assert_string_equal(after.data, file.data);

    // Deleting the damaged file must not lose what was saved beside it.
    assert_int_equal(remove(fixture.file.text), 0);
    assert_true(load_number(app, 1) == 6 && fixture.notices == 2);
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
    assert_true(load_number(app, 2) == 5 && fixture.notices == 4);
    for (int version = 10; version >= 1; version--) // each takes a file, and there are nine
        assert_int_equal(save_number(app, "many", version, 0), version > 1);
    dio_app_destroy(app);
}

TEST(a_recorded_run_has_storage_of_its_own) {
    Fixture fixture;
    DioApp *app = start(&fixture);
    assert_true(save_number(app, "save", 1, 5));
    TestPath replay = path_in(&fixture.folder, "run.replay");
    Probe probe = {0};
    DioApp *recorded = probe_start(
        &probe, &(DioAppOptions){.storage_folder = fixture.folder.text, .record = replay.text});
    assert_true(load_number(recorded, 1) == 0 && save_number(recorded, "save", 1, 6));
    assert_true(load_number(recorded, 1) == 6 && load_number(app, 1) == 5);
    dio_app_destroy(recorded);
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_back_exactly),
        cmocka_unit_test(a_file_of_the_first_format_loads),
        cmocka_unit_test(damage_is_noticed_and_the_file_is_left_untouched),
        cmocka_unit_test(a_newer_file_or_a_failed_save_leaves_what_was_there),
        cmocka_unit_test(a_recorded_run_has_storage_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
