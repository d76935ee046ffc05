// A level folder as people type it: comments and spaces change nothing, and near misses are told.
#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "level/level.h"
#include "support/warnings.h"

#include <stdio.h>
#include <string.h>

static void start(void) {
    enter_empty_folder("slips");
    write_image("art/a.png", 4, 4, DIO_WHITE);
    write_text("tile.txt", "1,#,art/a.png\n2,/,art//a.png\n");
    write_text("obj.txt", "1,art/a.png\n");
    write_text("map.wall.txt", "##\n..\n");
}

static DioLevel *load(void) {
    DioError error;
    DioLevel *level = dio_level_load(".", &error);
    if (!level)
        fail_msg("%s", error.message);
    return level;
}

TEST(a_row_may_end_in_a_comment) {
    static const char *const rows[] = {
        "object,1,1,tree,name=oak // a, b=c", "object,1,1,tree,name=oak// \"old\"",
        "object,1,1,tree,name=oak,//x",       "object,1,1,tree,name=\"oak\" // x",
        "object;1;1;tree;name=oak\t//x;y",    "object\t1\t1\ttree\tname=oak\t// x",
        "object,1,1,tree,name=oak\xc2\xa0//x"};
    start();
    for (int i = 0; i < COUNT_OF(rows); i++) {
        write_text("shapes.txt", rows[i]);
        DioLevel *level = load();
        int count;
        assert_string_equal(dio_level_spawns(level, &count)->name, "oak");
        assert_warns(level, NULL);
        dio_level_destroy(level);
    }
}

TEST(slashes_in_quotes_and_addresses_are_text) {
    start();
    write_text("shapes.txt",
               "object,1,1,sign,game.a=\"x // y\",game.b=http://host/a//b,game.c=// // c");
    DioLevel *level = load();
    int count;
    const DioSpawn *sign = dio_level_spawns(level, &count);
    assert_string_equal(dio_spawn_property(sign, "a"), "x // y");
    assert_string_equal(dio_spawn_property(sign, "b"), "http://host/a//b");
    assert_string_equal(dio_spawn_property(sign, "c"), "//");
    dio_level_destroy(level);
}

TEST(a_map_may_have_comments_and_indents_though_a_slash_is_a_code) {
    start();
    write_text("map.wall.txt", "// the hall\n  #// // north\n//#\n\t..#// south side\n");
    DioLevel *level = load();
    const DioWorld *world = dio_level_world(level);
    static const char expected[] = "#////#..#";
    assert_int_equal(dio_world_columns(world), 3);
    assert_int_equal(dio_world_rows(world), 3);
    for (int i = 0; i < 9; i++)
        assert_int_equal(dio_cell_get(world, DIO_LAYER_WALL, i % 3, i / 3),
                         dio_level_tile(level, (char[]){expected[i], 0}));
    dio_level_destroy(level);
}

TEST(near_misses_load_with_a_warning) {
    static const char *const cases[][3] = {
        {"shapes.txt.txt", "",
         "./shapes.txt.txt:1: warning: this file is not read: did you mean to name it shapes.txt?"},
        {"Shapes.csv", "", "shapes.txt?"},
        {"shapes", "", "shapes.txt?"},
        {"shpaes.txt", "", "shapes.txt?"},
        {"map.ceiling.txt", "", "map.ceil.txt?"},
        {"floor.map.txt", "", "map.floor.txt?"},
        {"floors.txt", "", "map.floor.txt?"},
        {"mapceil.txt", "", "map.ceil.txt?"},
        {"map_objects.txt", "", "map.obj.txt?"},
        {"light.txt", "", " lights.txt?"},
        {"tiles.txt", "", "not read, and tile.txt is"},
        {"tile.csv", "", NULL},
        {"shapes.txt.bak", "", NULL},
        {"notes.txt", "", NULL},
        {"level.png", "", NULL},
        {"shapes.txt", "\nbox,0,0,1,1,#,name=wall height=2",
         "./shapes.txt:2: warning: 'wall height=2' is read as one value: is a ',' missing before "
         "'height=2'?"},
        {"shapes.txt", "object,1,1,tree game.a=1", "missing before 'game.a=1'"},
        {"shapes.txt", "object,1,1,tree,name=oak;z=1", "missing before 'z=1'"},
        {"shapes.txt", "object,1,1,tree 1", "missing before '1'"},
        {"shapes.txt", "object,1,1,tree # big", "a comment starts with ' //'"},
        {"shapes.txt", "object,1,1,plyer", "./shapes.txt:1: warning: the level has no player"},
        {"shapes.txt", "light,0.5,0.5,9,9,9,1,0",
         "./shapes.txt:1: warning: the light at 0.5, 0.5 is inside a block"},
        {"shapes.txt", "object,1,1,old tree,name=\"a z=1\",game.sum=a + b=c -- d", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        start();
        write_text(cases[i][0], cases[i][1]);
        DioLevel *level = load();
        assert_warns(level, cases[i][2]);
        dio_level_destroy(level);
    }
}

TEST(the_level_and_its_tiles_have_properties_for_the_game) {
    start();
    write_text("tile.txt", "1,#,art/a.png,game.sound=stone");
    write_text("level.txt", "game.music,\"a, b.ogg\"\nfov,70");
    DioLevel *level = load();
    assert_string_equal(dio_level_property(level, "music"), "a, b.ogg");
    assert_string_equal(dio_level_tile_property(level, dio_level_tile(level, "#"), "sound"),
                        "stone");
    assert_null(dio_level_tile_property(level, 0, "sound"));
    dio_level_destroy(level);
}

static void add_stamp(const char *path, void *sum) {
    *(uint64_t *)sum += dio_file_stamp(path);
}

static bool sees(const char *level_path, const char *new_file) {
    DioLevel *level = dio_level_load(level_path, NULL);
    assert_non_null(level);
    uint64_t before = 0, after = 0;
    dio_level_inputs(level, add_stamp, &before);
    write_text(new_file, "");
    dio_level_inputs(level, add_stamp, &after);
    dio_level_destroy(level);
    remove(new_file);
    return before != after;
}

TEST(a_levels_inputs_include_files_that_are_not_there_yet) {
    start();
    assert_true(sees(".", "Shapes.TXT"));
    assert_false(sees(".", "tile.txt~"));
    write_text("a/b/map.tmx",
               "<map width='1' height='1' tilewidth='1' tileheight='1'><properties><property "
               "name='background' value='sky.png'/></properties></map>");
    assert_true(sees("a/b/map.tmx", "a/b/sky.png"));
    assert_true(sees("a/b/map.tmx", "game.tiled-project"));
    assert_false(sees("a/b/map.tmx", "a/game.tiled-session"));
    write_text("a/game.tiled-project", "{\"objectTypesFile\":\"types.xml\"}");
    assert_true(sees("a/b/map.tmx", "a/types.xml"));
}

TEST(paths_are_forgiving_and_can_be_made_relative) {
    FilePath path;
    start();
    assert_true(dio_path_resolve(NULL, ".", "ART\\A.png", &path, NULL));
    assert_string_equal(path.text, "./art/a.png");
    assert_true(dio_path_resolve(NULL, "art", "/nowhere/a", &path, NULL));
    assert_string_equal(path.text, "/nowhere/a");
    static const char *const cases[][3] = {{"a/b/", "a/b/../b/c", "c"},
                                           {"a/b", "a/bc", "../bc"},
                                           {"", "../slips/a", "a"},
                                           {"a/b", "a", ".."},
                                           {"a", "./a/", "."}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_true(dio_path_relative(cases[i][0], cases[i][1], &path));
        assert_string_equal(path.text, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_row_may_end_in_a_comment),
        cmocka_unit_test(slashes_in_quotes_and_addresses_are_text),
        cmocka_unit_test(a_map_may_have_comments_and_indents_though_a_slash_is_a_code),
        cmocka_unit_test(near_misses_load_with_a_warning),
        cmocka_unit_test(the_level_and_its_tiles_have_properties_for_the_game),
        cmocka_unit_test(a_levels_inputs_include_files_that_are_not_there_yet),
        cmocka_unit_test(paths_are_forgiving_and_can_be_made_relative),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
