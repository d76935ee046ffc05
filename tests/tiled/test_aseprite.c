// Sheets as Aseprite exports them.
#include "asset/image.h"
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

// Frames 0 to 3 of the image under these names, with Aseprite's mark and more of `meta`.
static void write_export(const char *path, const char *const names[4], const char *meta) {
    FILE *file = fopen(path, "w");
    for (int i = 0; i < 4 && names[i]; i++)
        fprintf(file, "%s\"%s\":{\"frame\":{\"x\":%d,\"y\":1,\"w\":2,\"h\":3}}",
                i ? "," : "{\"frames\":{", names[i], 2 * i);
    fprintf(file, "},\"meta\":{\"app\":\"https://www.aseprite.org/\",\"image\":\"tiles.png\",%s}}",
            meta);
    assert_int_equal(fclose(file), 0);
}

// Which of those four an animation shows, with '.' for a blank.
static void assert_plays(const DioSheet *sheet, const char *name, const char *frames) {
    int index = dio_sheet_find_animation(sheet, name);
    assert_true(index >= 0);
    const Animation *animation = &sheet->animations.items[index];
    assert_int_equal(animation->step_count, strlen(frames));
    for (int i = 0; frames[i]; i++)
        assert_int_equal(texel(dio_sheet_frame(sheet, animation->steps[i].frame), 0, 0),
                         frames[i] == '.' ? 0 : pixel_at(2 * (frames[i] - '0'), 1));
}

#define TAGS(a, b) "\"frameTags\":[" a "," b "]"

TEST(tags_find_their_frames_in_exports_of_every_age_and_kind) {
    static const struct {
        const char *path, *names[4], *meta, *jump;
    } cases[] = {
        // One tag: under the sprite's own numbers, and in a file that is named after it
        {"a.json", {"h 2.ase", "h 3.ase"}, TAGS(TAG("idle", 0, 1), TAG("jump", 2, 3)), "01"},
        {"h-Jump.json", {"h 0.ase", "h 1.ase"}, TAGS(TAG("idle", 0, 1), TAG("jump", 2, 3)), "01"},
        // Ignore Empty, where Aseprite has moved the tags and where it has not
        {"a.json",
         {"h 0.ase", "h 2.ase", "h 4.ase"},
         "\"version\":\"1.2.25\"," TAGS(TAG("idle", 0, 0), TAG("jump", 1, 2)),
         "12"},
        {"a.json",
         {"h 0.ase", "h 2.ase", "h 4.ase"},
         "\"version\":\"1.3.2\"," TAGS(TAG("idle", 0, 1), TAG("jump", 2, 4)),
         "1.2"},
        // Split Tags with a tagname format
        {"a.json",
         {"h #i.ase", "h #j 0.ase", "h #j 1.ase"},
         TAGS(TAG("idle", 1, 1), TAG("jump", 5, 6)),
         "12"},
        // Several sprites: by their titles, and by their tags' names beside a sprite that has none
        {"a.json",
         {"a 0.ase", "a 1.ase", "b 0.ase", "b 1.ase"},
         TAGS(TAG("idle", 0, 1), TAG("jump", 0, 1)),
         "23"},
        {"a.json",
         {"a_idle:0", "b_:0", "c_jump:0", "c_jump:1"},
         TAGS(TAG("idle", 0, 0), TAG("jump", 0, 1)),
         "23"},
    };
    start("aseprite");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_export(cases[i].path, cases[i].names, cases[i].meta);
        DioSheet *sheet = load_sheet(cases[i].path);
        assert_plays(sheet, "jump", cases[i].jump);
        dio_sheet_release(sheet);
    }
}

TEST(what_only_aseprite_can_do_with_layers_is_refused_by_name) {
    static const char *const layers[][2] = {{"\"blendMode\":\"multiply\"", "blend mode 'multiply'"},
                                            {"\"cels\":[{\"frame\":0,\"zIndex\":-1}]", "Z-Index"}};
    start("aseprite");
    for (int i = 0; i < COUNT_OF(layers); i++) {
        const char *meta =
            text_of("\"layers\":[{\"name\":\"top\",\"opacity\":255,%s}]", layers[i][0]);
        write_export("whole.json", (const char *[4]){"h 0.ase", "h 1.ase"}, meta);
        write_export("split.json", (const char *[4]){"h (low).ase", "h (top).ase"}, meta);
        dio_sheet_release(load_sheet("whole.json"));
        DioError error;
        assert_null(dio_sheet_load("split.json", &error));
        assert_contains(error.message, "Split Layers");
        assert_contains(error.message, layers[i][1]);
    }
}

TEST(split_grid_gives_a_frame_for_each_cell) {
#define CELL(x)                                                                         \
    "{\"frame\":{\"x\":" #x ",\"y\":1,\"w\":2,\"h\":3},\"spriteSourceSize\":{\"x\":" #x \
    ",\"y\":0,\"w\":2,\"h\":3},\"sourceSize\":{\"w\":2,\"h\":3}}"
    start("aseprite");
    write_sheet("[" CELL(0) "," CELL(2) "," CELL(4) "]", "");
    DioSheet *sheet = load_sheet("art/hero.json");
    assert_plays(sheet, "loop", "012");
    dio_sheet_release(sheet);
    write_sheet("[" CELL(0) "," CELL(2) "]", TAG("go", 0, 0));
    DioError error;
    assert_null(dio_sheet_load("art/hero.json", &error));
    assert_contains(error.message, "Split Grid");
}

TEST(a_slice_gives_each_frame_its_pivot) {
#define PIVOT_KEY(frame, x)                       \
    "{\"frame\":" #frame ",\"bounds\":{\"x\":" #x \
    ",\"y\":1,\"w\":1,\"h\":1},\"pivot\":{\"x\":0,\"y\":1}}"
    start("aseprite");
    write_export("a.json", (const char *[4]){"h 0.ase", "h 1.ase", "h 2.ase"},
                 "\"slices\":[{\"name\":\"hit\",\"keys\":[{\"frame\":0}]},{\"name\":\"feet\","
                 "\"keys\":[" PIVOT_KEY(0, 0) "," PIVOT_KEY(2, 1) "]}]");
    DioSheet *sheet = load_sheet("a.json");
    DioImage *screen = dio_image_create(9, 9, NULL);
    for (int frame = 0; frame < 3; frame++) {
        dio_draw_clear(screen, 0);
        dio_draw_animation(screen, sheet, NULL, 0.1 * frame + 0.05, 4, 4);
        assert_int_equal(image_row(screen, 4)[4], pixel_at(2 * frame + (frame == 2), 3));
    }
    dio_image_destroy(screen);
    dio_sheet_release(sheet);
}

TEST(an_animation_with_one_view_is_not_mirrored_among_those_with_several) {
    start("aseprite");
    write_sheet(ARRAY_OF_FRAMES,
                TAG("go:front", 0, 0) "," TAG("go:right", 1, 1) "," TAG("die", 2, 3));
    DioSheet *sheet = load_sheet("art/hero.json");
    bool mirrored;
    assert_ptr_equal(dio_sheet_view(sheet, 0, 270, &mirrored), dio_sheet_frame(sheet, 1));
    assert_true(mirrored);
    assert_ptr_equal(dio_sheet_view(sheet, 3, 270, &mirrored), dio_sheet_frame(sheet, 3));
    assert_false(mirrored);
    dio_sheet_release(sheet);
}

TEST(a_renamed_export_finds_the_image_of_its_own_name) {
    start("aseprite");
    write_text("tiles.json", "{\"frames\":" ARRAY_OF_FRAMES ",\"meta\":{\"image\":\"old.png\"}}");
    DioSheet *sheet = load_sheet("tiles.json");
    assert_int_equal(texel(dio_sheet_frame(sheet, 1), 1, 2), pixel_at(2, 1));
    dio_sheet_release(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trimmed_frames_go_back_on_their_canvas),
        cmocka_unit_test(tags_run_in_their_direction_as_often_as_they_say),
        cmocka_unit_test(a_level_names_one_wherever_it_names_a_picture),
        cmocka_unit_test(a_game_loads_one_by_its_path_once),
        cmocka_unit_test(a_wrong_sheet_says_why),
        cmocka_unit_test(tags_that_name_a_side_make_directions),
        cmocka_unit_test(tags_find_their_frames_in_exports_of_every_age_and_kind),
        cmocka_unit_test(what_only_aseprite_can_do_with_layers_is_refused_by_name),
        cmocka_unit_test(split_grid_gives_a_frame_for_each_cell),
        cmocka_unit_test(a_slice_gives_each_frame_its_pivot),
        cmocka_unit_test(an_animation_with_one_view_is_not_mirrored_among_those_with_several),
        cmocka_unit_test(a_renamed_export_finds_the_image_of_its_own_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
