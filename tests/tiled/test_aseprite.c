// Sheets as Aseprite exports them.
#include "asset/texture.h"
#include "support/probe.h"
#include "tiled/maps.h"

#define FRAME(x, milliseconds)                                                                 \
    "{\"frame\":{\"x\":" #x ",\"y\":1,\"w\":2,\"h\":3},\"trimmed\":true,\"spriteSourceSize\":" \
    "{\"x\":1,\"y\":2,\"w\":2,\"h\":3},\"sourceSize\":{\"w\":4,\"h\":6},"                      \
    "\"duration\":" #milliseconds "}"
#define ARRAY_OF_FRAMES "[" FRAME(0, 100) "," FRAME(2, 200) "," FRAME(4, 300) "," FRAME(6, 400) "]"

#define TAG(name, from, to) "{\"name\":\"" name "\",\"from\":" #from ",\"to\":" #to "}"

static void write_sheet(const char *frames, const char *tags) {
    write_text(
        "art/hero.json",
        text_of("{\"frames\":%s,\n\"meta\":{\"image\":\"../tiles.png\",\"frameTags\":[\n%s]}}",
                frames, tags));
}

static DioSheet *load_sheet(const char *path) {
    DioError error;
    DioSheet *sheet = dio_sheet_load(path, &error);
    if (!sheet)
        fail_msg("%s", error.message);
    return sheet;
}

TEST(trimmed_frames_go_back_on_their_canvas) {
    start("aseprite");
    // A hash is in the order of the file, whatever its names.
    const char *forms[] = {ARRAY_OF_FRAMES,
                           "{\"h 9\":" FRAME(0, 100) ",\"h 10\":" FRAME(2, 200) ",\"a\":" FRAME(
                               4, 300) ",\"\":" FRAME(6, 400) "}"};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        write_sheet(forms[i], "");
        DioSheet *sheet = load_sheet("art/hero.json");
        assert_int_equal(dio_sheet_frame_count(sheet), 4);
        const DioTexture *frame = dio_sheet_frame(sheet, 1);
        assert_int_equal(texel(frame, 1, 2), pixel_at(2, 1));
        assert_int_equal(texel(frame, 2, 4), pixel_at(3, 3));
        assert_true(texel(frame, 0, 2) == 0 && texel(frame, 3, 5) == 0);
        assert_int_equal(dio_sheet_find_animation(sheet, "loop"), 0);
        assert_float_equal(sheet->animations.items[0].seconds, 1, 1e-6f);
        dio_sheet_release(sheet);
    }
}

TEST(tags_run_in_their_direction_as_often_as_they_say) {
    static const struct {
        const char *direction, *repeat, *frames;
    } cases[] = {{"forward", "0", "123"},    {"reverse", "0", "321"},
                 {"pingpong", "0", "1232"},  {"pingpong_reverse", "0", "3212"},
                 {"forward", "2", "123123"}, {"pingpong", "1", "123"},
                 {"pingpong", "2", "12321"}, {"pingpong_reverse", "3", "3212321"}};
    start("aseprite");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_sheet(
            ARRAY_OF_FRAMES,
            text_of("{\"name\":\"go\",\"from\":1,\"to\":3,\"direction\":\"%s\",\"repeat\":\"%s\"}",
                    cases[i].direction, cases[i].repeat));
        DioSheet *sheet = load_sheet("art/hero.json");
        const Animation *go = &sheet->animations.items[0];
        assert_string_equal(go->name, "go");
        assert_int_equal(go->loop, *cases[i].repeat == '0');
        assert_int_equal(go->step_count, strlen(cases[i].frames));
        for (int k = 0; k < go->step_count; k++) {
            assert_int_equal(go->steps[k].frame, cases[i].frames[k] - '0');
            assert_float_equal(go->steps[k].seconds, 0.1f * (float)(go->steps[k].frame + 1), 1e-6f);
        }
        dio_sheet_release(sheet);
    }
}

TEST(a_level_names_one_wherever_it_names_a_picture) {
    start("aseprite");
    write_sheet(ARRAY_OF_FRAMES, "{\"name\":\"idle\",\"from\":0,\"to\":0,\"direction\":"
                                 "\"pingpong\"},{\"name\":\"walk\",\"from\":2,\"to\":3}");
    write_text("tile.txt", "1,#,art/hero.json\n");
    write_text("obj.txt", "1,art/hero.json,once.fall=3\n2,art/hero.json,once.fall=1\n");
    write_text("shapes.txt", "sprite,0,0,1,name=hero,animation=walk\n");
    write_map(1, 1,
              "<objectgroup><object type='hero'>" PROPERTIES(
                  KEY(texture, "art/hero.json") KEY(animation, "walk")) "</object></objectgroup>");
    for (int i = 0; i < 2; i++) {
        DioLevel *level = load(i ? "map.tmx" : ".");
        DioWorld *world = dio_level_world(level);
        dio_world_advance(world, 0.35f);
        DioSprite hero;
        assert_true(dio_sprite_get(world, dio_object_find(world, "hero"), &hero));
        assert_int_equal(hero.frame, 3);
        assert_int_equal(dio_sheet_find_animation(hero.sheet, "fall"), i ? -1 : 2);
        dio_level_destroy(level);
    }
    DioSheet *still = load_sheet("tiles.png");
    assert_int_equal(dio_sheet_frame_count(still), 1);
    dio_sheet_release(still);
}

TEST(a_game_loads_one_by_its_path_once) {
    start("aseprite");
    write_sheet(ARRAY_OF_FRAMES, "");
    Probe probe = {0};
    DioApp *app = probe_start(&probe, &(DioAppOptions){.data_folder = "art"});
    const DioSheet *sheet = dio_app_sheet(app, "hero.json", NULL);
    assert_int_equal(dio_sheet_frame_count(sheet), 4);
    assert_ptr_equal(dio_app_sheet(app, "hero.json", NULL), sheet);
    dio_app_destroy(app);
}

TEST(a_wrong_sheet_says_why) {
    static const char *const cases[][3] = {
        {"[]", "", "art/hero.json:1: this is not a sheet from Aseprite"},
        {"[" FRAME(7, 100) "]", "", "1: frame 0 lies outside the image, which is 8 x 4"},
        {"[" FRAME(0, 0) "]", "", "1: duration must be a whole number from 1"},
        {ARRAY_OF_FRAMES, TAG("go:left", 0, 0), "3: the tag 'go:left' needs a tag 'go:front'"},
        {ARRAY_OF_FRAMES, TAG("go:front", 0, 0) "," TAG("go:back", 1, 2), "with as many frames"},
        {ARRAY_OF_FRAMES, "{\"from\":1,\"to\":4}",
         "art/hero.json:3: to must be a whole number from 1 to 3"},
        {ARRAY_OF_FRAMES, "{\"from\":0,\"to\":3,\"repeat\":65535}",
         "3: an animation has more than 65536 steps"},
        {"[{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1},\"sourceSize\":{\"w\":8192,\"h\":8192}}"
         "," FRAME(0, 1) "," FRAME(0, 1) "," FRAME(0, 1) "," FRAME(0, 1) "," FRAME(0, 1) "," FRAME(
             0, 1) "]",
         "", "more memory than the limit of 2048 MB"},
    };
    start("aseprite");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_sheet(cases[i][0], cases[i][1]);
        DioError error;
        assert_null(dio_sheet_load("art/hero.json", &error));
        assert_contains(error.message, cases[i][2]);
    }
}

TEST(tags_that_name_a_side_make_directions) {
    // The frame that shows at each eighth of a turn, or a letter for its mirror image.
    static const char *const cases[][2] = {
        {"", "12200cc1"},
        {"," TAG("go:left", 3, 3), "12200331"},
        {"," TAG("go:Back_Right", 3, 3), "11230dc1"},
    };
    start("aseprite");
    write_text("tile.txt", "");
    write_text("obj.txt", "1,art/hero.json,once.fall=3\n");
    write_text("shapes.txt", "");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_sheet(ARRAY_OF_FRAMES, text_of(TAG("go:back", 0, 0) "," TAG("go:front", 1, 1) "," TAG(
                                                 "go:right", 2, 2) "%s",
                                             cases[i][0]));
        DioLevel *level = load(".");
        const DioSheet *sheet = dio_level_sheet(level, 1);
        assert_int_equal(sheet->animations.count, 2);
        assert_int_equal(dio_sheet_find_animation(sheet, "go"), 0);
        for (int way = 0; way < 8; way++) {
            bool mirrored;
            const DioTexture *seen = dio_sheet_view(sheet, 1, 45.0f * (float)way + 1, &mirrored);
            int frame = cases[i][1][way] - (mirrored ? 'a' : '0');
            assert_int_equal(texel(seen, 1, 2), pixel_at(2 * frame, 1));
        }
        dio_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trimmed_frames_go_back_on_their_canvas),
        cmocka_unit_test(tags_run_in_their_direction_as_often_as_they_say),
        cmocka_unit_test(a_level_names_one_wherever_it_names_a_picture),
        cmocka_unit_test(a_game_loads_one_by_its_path_once),
        cmocka_unit_test(a_wrong_sheet_says_why),
        cmocka_unit_test(tags_that_name_a_side_make_directions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
