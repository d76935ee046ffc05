// Animated GIF and PNG, built here from each format's description.
#include "asset/png_file.h"
#include "asset/sketch.h"
#include "asset/texture.h"

enum { NO_LOOP = -1, KEEP = 1, CLEAR = 2, RESTORE = 3 };

// The colours are sketch.h's first four, and the background is green.
static Buffer start_gif(int width, int height, int repeats) {
    Buffer file = {0};
    PUT(&file, "GIF89a");
    put_little_endian(&file, (uint64_t)(width | height << 16), 4);
    PUT(&file, "\x81\1\0\xff\0\0\0\xff\0\0\0\xff\0\0\0");
    if (repeats != NO_LOOP) {
        PUT(&file, "\x21\xff\x0bNETSCAPE2.0\3\1");
        put_little_endian(&file, (uint64_t)repeats, 3);
    }
    return file;
}

// One row of pixels. With a clear code before each, every code is a byte.
static void put_frame(Buffer *file, int x, const char *row, int disposal, int hundredths) {
    size_t width = strlen(row);
    put_bytes(
        file,
        (uint8_t[]){0x21, 0xf9, 4, (uint8_t)(disposal << 2 | 1), (uint8_t)hundredths, 0, 3, 0}, 8);
    put_bytes(file,
              (uint8_t[]){0x2c, (uint8_t)x, 0, 0, 0, (uint8_t)width, 0, 1, 0, 0, 7,
                          (uint8_t)(2 * width + 1)},
              12);
    for (; *row; row++)
        put_bytes(file, (uint8_t[]){128, (uint8_t)sketch_index(*row)}, 2);
    PUT(file, "\x81\0");
}

static void save_and_free(Buffer file, const char *path) {
    save_buffer(&file, path);
    free(file.items);
}

static Buffer two_frames(int repeats) {
    Buffer file = start_gif(2, 1, repeats);
    put_frame(&file, 0, "rg", KEEP, 20);
    put_frame(&file, 0, "b", KEEP, 30);
    PUT(&file, ";");
    return file;
}

TEST(a_gifs_frames_are_disposed_of_as_each_says) {
    enter_empty_folder("animated");
    Buffer file = start_gif(4, 1, 0);
    put_frame(&file, 0, "rrr", KEEP, 5);
    put_frame(&file, 1, "g.g", RESTORE, 2);
    put_frame(&file, 0, "b", RESTORE, 1);
    put_frame(&file, 1, ".b", CLEAR, 0);
    put_frame(&file, 3, "gb", 0, 250);
    PUT(&file, ";");
    save_and_free(file, "a.gif");
    static const char *const frames[] = {"rrr.", "rgrg", "brr.", "rrb.", "r..g"};
    static const float seconds[] = {0.05f, 0.02f, 0.1f, 0.1f, 2.5f};
    DioSheet *sheet = load_sheet("a.gif");
    assert_int_equal(dio_sheet_frame_count(sheet), COUNT_OF(frames));
    for (int i = 0; i < COUNT_OF(frames); i++) {
        assert_frame(sheet, i, frames[i]);
        assert_float_equal(sheet->animations.items[0].steps[i].seconds, seconds[i], 1e-6f);
    }
    dio_sheet_release(sheet);
    DioImage *still = dio_image_load("a.gif", NULL);
    assert_sketch(still, frames[0]);
    dio_image_destroy(still);
}

TEST(a_gif_plays_as_often_as_in_a_browser) {
    static const int cases[][2] = {{NO_LOOP, 1}, {2, 3}, {0, 0}, {65535, 0}}; // 0 plays is for ever
    enter_empty_folder("animated");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        save_and_free(two_frames(cases[i][0]), "a.gif");
        DioSheet *sheet = load_sheet("a.gif");
        int plays = cases[i][1];
        assert_float_equal(dio_sheet_seconds(sheet, "loop"), 0.5f * (float)(plays ? plays : 1),
                           1e-6f);
        assert_int_equal(dio_sheet_frame_at(sheet, "loop", 1000.1), plays ? 1 : 0);
        dio_sheet_release(sheet);
    }
}

TEST(a_gif_that_is_cut_short_keeps_its_whole_frames) {
    enter_empty_folder("animated");
    Buffer file = two_frames(0);
    file.count--;
    put_frame(&file, 0, "gg", KEEP, 1);
    file.count -= 3;
    save_and_free(file, "a.gif");
    DioSheet *sheet = load_sheet("a.gif");
    assert_int_equal(dio_sheet_frame_count(sheet), 2);
    dio_sheet_release(sheet);
}

TEST(a_gif_past_the_limits_is_refused_before_it_is_decoded) {
    static const struct {
        int side, frames;
        const char *cause;
    } cases[] = {{1, MAX_SHEET_FRAMES + 1, "a.gif: it has more frames than the limit of 16384"},
                 {1024, 500, "2048 MB"}};
    enter_empty_folder("animated");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer file = start_gif(cases[i].side, cases[i].side, 0);
        for (int frame = 0; frame < cases[i].frames; frame++)
            put_frame(&file, 0, "r", KEEP, 1);
        save_and_free(file, "a.gif");
        assert_no_sheet("a.gif", cases[i].cause);
    }
}

TEST(a_level_times_masks_and_cuts_a_gif) {
    static const struct {
        const char *row, *second_frame;
        float seconds;
    } cases[] = {{"1,a.gif", "bg", 0.5f},
                 {"1,a.gif,fps=2", "bg", 1},
                 {"1,a.gif,mask.png", ".g", 0.5f},
                 {"1,a.gif,once.twice=loop loop@1", "bg", 2.5f},
                 {"1,a.gif,frame_size=1x1,fps=1", "g", 2}};
    enter_empty_folder("animated");
    save_and_free(two_frames(0), "a.gif");
    save_sketch("mask.png", "kw");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        DioSheet *sheet = sheet_of_row(cases[i].row, NULL);
        assert_frame(sheet, 1, cases[i].second_frame);
        assert_float_equal(dio_sheet_seconds(sheet, NULL), cases[i].seconds, 1e-6f);
        dio_sheet_release(sheet);
    }
}

TEST(each_gif_of_a_folder_is_an_animation) {
    enter_empty_folder("animated");
    save_sketch("hero/idle.png", "ww");
    save_and_free(two_frames(0), "hero/attack1.gif");
    DioSheet *sheet = load_sheet("hero");
    assert_frame(sheet, dio_sheet_frame_at(sheet, "attack1", 0.15), "rg");
    assert_frame(sheet, dio_sheet_frame_at(sheet, "attack1", 0.45), "bg");
    dio_sheet_release(sheet);
}

static void put_control(Buffer *file, uint8_t sequence, uint8_t x, uint8_t width, uint8_t disposal,
                        bool blends) {
    const uint8_t data[26] = {
        [3] = sequence, [7] = width, [11] = 1, [15] = x, [21] = 1, [23] = 4, disposal, blends};
    put_chunk(file, "fcTL", data, sizeof data);
}

TEST(an_animated_png_blends_and_disposes_as_each_frame_says) {
    enter_empty_folder("animated");
    Buffer file = start_png(3, 1, 8, PALETTE, false);
    put_chunk(&file, "acTL", "\0\0\0\4\0\0\0\2", 8);
    put_chunk(&file, "PLTE", "\xff\0\0\0\xff\0\0\0\xff\0\0\0", 12);
    put_chunk(&file, "tRNS", "\xff\xff\xff\0", 4);
    put_rows(&file, "IDAT", 0, "\0\2\2\2", 4); // for viewers of stills alone
    put_control(&file, 0, 0, 3, 0, false);
    put_rows(&file, "fdAT", 1, "\0\0\0\0", 4);
    put_control(&file, 2, 1, 2, 2, false);
    put_rows(&file, "fdAT", 3, "\0\3\1", 3);
    put_control(&file, 4, 0, 2, 1, true);
    put_rows(&file, "fdAT", 5, "\0\3\2", 3);
    put_control(&file, 6, 0, 1, 0, true);
    put_rows(&file, "fdAT", 7, "\0\1", 2);
    put_chunk(&file, "IEND", "", 0);
    save_and_free(file, "a.png");
    static const char *const frames[] = {"rrr", "r.g", "rbr", "g.r"};
    DioSheet *sheet = load_sheet("a.png");
    assert_int_equal(dio_sheet_frame_count(sheet), COUNT_OF(frames));
    for (int i = 0; i < COUNT_OF(frames); i++)
        assert_frame(sheet, i, frames[i]);
    assert_float_equal(dio_sheet_seconds(sheet, "loop"), 2, 1e-6f);
    dio_sheet_release(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gifs_frames_are_disposed_of_as_each_says),
        cmocka_unit_test(a_gif_plays_as_often_as_in_a_browser),
        cmocka_unit_test(a_gif_that_is_cut_short_keeps_its_whole_frames),
        cmocka_unit_test(a_gif_past_the_limits_is_refused_before_it_is_decoded),
        cmocka_unit_test(a_level_times_masks_and_cuts_a_gif),
        cmocka_unit_test(each_gif_of_a_folder_is_an_animation),
        cmocka_unit_test(an_animated_png_blends_and_disposes_as_each_frame_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
