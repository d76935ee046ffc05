// The check of a story or of a game's whole folder.
#include "kit/adventure/story.h"
#include "support/folder.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char heard[4096];

static void hear(const char *message, void *unused) {
    (void)unused;
    size_t length = strlen(heard);
    snprintf(heard + length, sizeof heard - length, "%s\n", message);
}

static int check(const char *path) {
    static const char *const exclude[] = {"draft?", "*.psd", NULL};
    heard[0] = 0;
    return dio_check(path, &(DioCheckOptions){hear, hear, .exclude = exclude});
}

static void write_map(const char *path, const char *body) {
    char text[2048];
    snprintf(text, sizeof text, "<map width='1' height='1' tilewidth='2' tileheight='2'>\n%s</map>",
             body);
    write_text(path, text);
}

static void write_sky(const char *name) {
    char body[1024];
    snprintf(body, sizeof body,
             "<properties><property name='background' type='file' value='%s'/></properties>", name);
    write_map("game/data/map.tmx", body);
}

static void start(void) {
    enter_empty_folder("check");
    write_image("game/data/art/sky.png", 2, 2, DIO_WHITE);
    write_image("game/sky.png", 2, 2, DIO_WHITE);
    write_sky("art/sky.png");
    write_text("game/data/cave/tile.txt", "1,#,../art/sky.png");
    write_text("game/data/cave/map.wall.txt", "#");
    write_text("game/data/tale.txt",
               "// A tale\nroom hall map.tmx The hall // first\nwhen hall\n  end\n");
    write_text("game/data/credits.txt", "Thanks to all.\nroom for more\n");
    write_text("game/data/items.json", "{\"frames\": 3}");
    write_text("game/data/drafts/old.tmx", "<map");
    write_text("game/notes.tmx", "<map");
}

TEST(a_clean_game_has_nothing_to_hear) {
    start();
    static const char *const paths[] = {"game", "game/", "game/data", "game/data/tale.txt",
                                        "game/data/cave"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        assert_int_equal(check(paths[i]), 0);
        assert_string_equal(heard, "");
    }
    assert_int_equal(dio_check("game", NULL), 1); // the draft, which is not excluded now
}

TEST(every_kind_of_file_is_checked) {
    start();
    write_text("game/data/cave/map.wall.txt", "x");
    write_text("game/data/tale.txt",
               "room hall gone.tmx The hall\nthing door Door\nuse\n  play gone.ogg\n  end\n");
    write_text("game/data/hero.json",
               "{\"frames\":[{}],\"meta\":{\"app\":\"https://www.aseprite.org/\"}}");
    write_text("game/data/art/torn.png", "torn");
    assert_int_equal(check("game"), 4);
    assert_contains(heard, "game/data/cave/map.wall.txt:1: unknown code 'x'");
    assert_contains(heard, "game/data/tale.txt:1: game/data/gone.tmx: no such level");
    assert_contains(heard, "game/data/tale.txt:4: game/data/gone.ogg: no such file");
    assert_contains(heard, "game/data/hero.json:1: ");
    assert_contains(heard, "game/data/art/torn.png:1: warning: ");
}

TEST(a_file_that_the_package_will_lack_is_a_problem) {
    start();
    char whole[2048] = "", folder[1024];
    assert_non_null(getcwd(folder, sizeof folder));
    snprintf(whole, sizeof whole, "%s/game/data/art/sky.png", folder);
    write_image("game/data/.art/sky.png", 2, 2, DIO_WHITE);
    write_image("game/data/drafts/sky.png", 2, 2, DIO_WHITE);
    const char *const cases[][2] = {
        {"../sky.png", "game/data/map.tmx:2: game/data/../sky.png is outside the data folder"},
        {"../data/art/sky.png", "is outside the data folder"},
        {whole, "is named by its whole path"},
        {".art/sky.png", "is hidden or excluded"},
        {"drafts/sky.png", "is hidden or excluded"},
        {"link.png", "is a link to a file outside"},
    };
    assert_int_equal(symlink("../sky.png", "game/data/link.png"), 0);
    assert_int_equal(symlink(".", "game/data/art/circle"), 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_sky(cases[i][0]);
        assert_int_equal(check("game"), 1);
        assert_contains(heard, cases[i][1]);
        assert_int_equal(check("game/data/map.tmx"), 0);
    }
    write_sky(whole);
    snprintf(whole, sizeof whole, "%s/game", folder);
    assert_int_equal(check(whole), 1);
}

TEST(what_lies_outside_matters_only_if_the_map_uses_it) {
    start();
    write_text("game/far.tsx", "<tileset/>");
    write_text("game/far.tiled-project",
               "{\"propertyTypes\":[{\"name\":\"a\",\"members\":[{\"name\":\"b\",\"value\":1}]}]}");
    write_map("game/data/map.tmx", "<tileset firstgid='1' source='../far.tsx'/>");
    assert_int_equal(check("game"), 0);
    assert_contains(heard, "map.tmx:2: warning: game/data/../far.tsx is outside");
    write_map("game/data/map.tmx", "<objectgroup><object type='a'/></objectgroup>");
    assert_int_equal(check("game"), 1);
    assert_contains(heard, "far.tiled-project is outside");
    write_map("game/data/map.tmx",
              "<objectgroup><object type='b'><properties><property name='to' type='file' "
              "value='../far.tsx'/></properties></object></objectgroup>");
    assert_int_equal(check("game"), 0);
    assert_contains(heard,
                    ":2: warning: the property 'to' names game/data/../far.tsx, which is outside");
}

TEST(a_storys_mistake_is_a_problem_and_its_dead_end_a_warning) {
    start();
    write_text("story.txt", "rom hall map.tmx The hall\n");
    assert_int_equal(check("story.txt"), 1);
    assert_contains(heard, "story.txt:1: unknown keyword 'rom'");
    write_text("story.txt",
               "room hall map.tmx The hall\nthing door Door\nuse if !stuck\n  end\nlook\n  wait 1\n"
               "thing trap Trap\nuse\n  set stuck\n");
    assert_int_equal(check("story.txt"), 0);
    assert_contains(heard, "story.txt:8: warning: a dead end");
}

TEST(a_storys_comments_are_not_spoken_but_its_addresses_are) {
    static const char *const lines[][2] = {{"Hello. // gruffly", "Hello."},
                                           {"See http://host/a//b", "See http://host/a//b"},
                                           {"// hiss // a radio", "// hiss"}};
    start();
    for (int i = 0; i < COUNT_OF(lines); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "speaker me #ffffff 1 Me\nroom a b.tmx A\nthing c C\nlook // rule\nme: %s\n",
                 lines[i][0]);
        write_text("story.txt", text);
        Story *story = dio_story_load("story.txt", NULL);
        assert_non_null(story);
        assert_string_equal(story->steps.items[0].text, lines[i][1]);
        dio_story_destroy(story);
    }
}

TEST(a_folder_with_nothing_to_check_is_told_what_a_level_needs) {
    enter_empty_folder("check");
    assert_true(check(".") > 0);
    assert_contains(heard, "a level needs a tile.txt");
    assert_int_equal(dio_check(".", &(DioCheckOptions){.is_data = true}), 0);
}

TEST(the_sample_games_and_starters_are_clean) {
    static const char *const games[] = {SOURCE_DIR "/games/bunnies", SOURCE_DIR "/games/rooms",
                                        SOURCE_DIR "/starters/first", SOURCE_DIR "/starters/room",
                                        SOURCE_DIR "/levels"};
    for (int i = 0; i < COUNT_OF(games); i++) {
        assert_int_equal(check(games[i]), 0);
        assert_string_equal(heard, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_game_has_nothing_to_hear),
        cmocka_unit_test(every_kind_of_file_is_checked),
        cmocka_unit_test(a_file_that_the_package_will_lack_is_a_problem),
        cmocka_unit_test(what_lies_outside_matters_only_if_the_map_uses_it),
        cmocka_unit_test(a_storys_mistake_is_a_problem_and_its_dead_end_a_warning),
        cmocka_unit_test(a_storys_comments_are_not_spoken_but_its_addresses_are),
        cmocka_unit_test(a_folder_with_nothing_to_check_is_told_what_a_level_needs),
        cmocka_unit_test(the_sample_games_and_starters_are_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
