// A game may call setlocale. Where that brings a decimal comma, numbers must still mean the same.
#include "base/file.h"
#include "host/arguments.h"
#include "support/folder.h"
#include "support/probe.h"

#include <locale.h>
#include <stdlib.h>

static int enter_locale(void **state) {
    (void)state;
    enter_empty_folder("locale");
    assert_non_null(setlocale(LC_ALL, "de_DE.ISO8859-1"));
    assert_string_equal(localeconv()->decimal_point, ",");
    return 0;
}

TEST(seconds_take_a_point) {
    Arguments arguments;
    char *words[] = {"game", "--seconds", "2.1"};
    assert_true(dio_arguments_parse(&probe_game, 3, words, &arguments, NULL));
    assert_true(arguments.options.seconds == 2.1);
}

TEST(a_store_is_written_with_points_and_read_back) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, &(DioAppOptions){.storage_folder = "."});
    DioStore *store = dio_store_create(1, NULL);
    dio_store_set_number(store, "best", 12.625);
    assert_true(dio_store_save(app, "save", store, NULL));
    Bytes file;
    assert_true(dio_file_read("save.json", 4096, &file, NULL));
    assert_contains((char *)file.data, "12.625");
    DioStore *loaded = dio_store_load(app, "save", 1, NULL);
    assert_true(dio_store_number(loaded, "best", 0) == 12.625);
    free(file.data);
    dio_store_destroy(store);
    dio_store_destroy(loaded);
    dio_app_destroy(app);
}

static void assert_placed(const char *path) {
    DioError error;
    DioLevel *level = dio_level_load(path, &error);
    if (!level)
        fail_msg("%s", error.message);
    const DioSpawn *player = dio_level_player(level);
    assert_true(player->position.x == 1.5f && player->position.y == 0.25f);
    assert_true(dio_spawn_number(player, "speed", 0) == 2.5f);
    dio_level_destroy(level);
}

TEST(levels_of_each_format_load) {
    write_text("folder/tile.txt", "");
    write_text("folder/shapes.txt", "object,1.5,0.25,player,game.speed=2.5\n");
    assert_placed("folder");
    write_text("map.tmj",
               "{\"width\":1,\"height\":1,\"tilewidth\":1,\"tileheight\":1,\"layers\":[{"
               "\"type\":\"objectgroup\",\"objects\":[{\"type\":\"player\",\"x\":1.5,\"y\":0.25,"
               "\"properties\":[{\"name\":\"speed\",\"value\":2.5}]}]}]}");
    assert_placed("map.tmj");
    write_text("map.tmx", "<map width='1' height='1' tilewidth='1' tileheight='1'><objectgroup>"
                          "<object type='player' x='1.5' y='0.25'><properties>"
                          "<property name='speed' value='2.5'/></properties></object>"
                          "</objectgroup></map>");
    assert_placed("map.tmx");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seconds_take_a_point),
        cmocka_unit_test(a_store_is_written_with_points_and_read_back),
        cmocka_unit_test(levels_of_each_format_load),
    };
    return cmocka_run_group_tests(tests, enter_locale, NULL);
}
