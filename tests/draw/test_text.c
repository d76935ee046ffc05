#include "asset/pixel_glyphs.h"
#include "render/draw/layout.h"
#include "support/test.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 120, HEIGHT = 60 };

// The built-in font, made afresh for each test.
static int set_up(void **state) {
    DioTextStyle *style = *state = malloc(sizeof *style);
    assert_non_null(style);
    *style = dio_text_style(dio_font_create_builtin(NULL), DIO_PIXEL_FONT_SIZE);
    return 0;
}

static int tear_down(void **state) {
    dio_font_destroy(((DioTextStyle *)*state)->font);
    free(*state);
    return 0;
}

typedef struct Picture {
    DioColor pixels[HEIGHT][WIDTH];
} Picture;

static Picture picture_at(const DioTextStyle *style, int x, int y, const char *text) {
    Picture picture = {0};
    dio_draw_textf(&(DioImage){picture.pixels[0], WIDTH, HEIGHT, WIDTH}, style, x, y, "%s", text);
    return picture;
}

static uint64_t look_at(const DioTextStyle *style, int x, int y, const char *text) {
    Picture picture = picture_at(style, x, y, text);
    return dio_hash(0, &picture, sizeof picture);
}

static uint64_t look(const DioTextStyle *style, const char *text) {
    return look_at(style, 0, 0, text);
}

TEST(the_strips_line_up) {
    for (const GlyphStrip *strip = dio_pixel_strips; strip->characters; strip++) {
        int characters = 0, glyphs = 1;
        for (const char *byte = strip->characters; *byte; byte++)
            characters += (*byte & 0xc0) != 0x80;
        for (size_t x = 0; x <= strlen(strip->rows[0]); x++) {
            glyphs += strip->rows[0][x] == ' ';
            for (int y = 1; y < STRIP_ROWS; y++)
                assert_int_equal(strip->rows[y][x] <= ' ', strip->rows[0][x] <= ' ');
        }
        assert_int_equal(glyphs, characters);
    }
}

// From А to я, and from Α to ω, which have a gap where a capital final sigma would be.
TEST(every_cyrillic_and_greek_letter_has_its_own_glyph) {
    static const int ranges[][2] = {{0x400, 0x45f}, {0x3a3, 0x3ce}, {0x38e, 0x3a1}};
    for (int i = 0; i < COUNT_OF(ranges); i++) {
        uint64_t looks[128] = {look(*state, "\ufffd")};
        for (int c = ranges[i][0], count = 1; c <= ranges[i][1]; c++, count++) {
            looks[count] =
                look(*state, (char[]){(char)(0xc0 | c >> 6), (char)(0x80 | (c & 63)), 0});
            for (int other = 0; other < count; other++)
                assert_int_not_equal(looks[count], looks[other]);
        }
    }
}

// Each of these is a box 6 pixels wide, so a line has room for three.
TEST(chinese_and_japanese_break_between_letters_but_not_before_stops) {
    const char *cases[][2] = {{"一二三四五六七", "331"}, {"一二三。四", "23"}, {"一二「三」", "23"},
                              {"あいきゃく", "23"},      {"あいケーキ", "23"}, {"一二１０円", "23"},
                              {"一！？二三", "32"},      {"가 나다라", "13"}};
    DioTextStyle *style = *state;
    style->wrap_width = 18;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Layout layout = dio_layout_create(style, cases[i][0]);
        char lengths[16] = "";
        for (int j = 0; j < layout.lines.count; j++)
            lengths[j] = (char)('0' + layout.lines.items[j].end - layout.lines.items[j].first);
        assert_string_equal(lengths, cases[i][1]);
        dio_layout_destroy(&layout);
    }
}

TEST(every_latin_1_character_has_its_own_glyph) {
    uint64_t looks[256] = {look(*state, "\ufffd"), look(*state, "")};
    for (int c = '!', count = 2; c < 256; c++) {
        if ((c > '~' && c <= 0xa0) || c == 0xad)
            continue;
        char ascii[] = {(char)c, 0}, two[] = {(char)(0xc0 | c >> 6), (char)(0x80 | (c & 63)), 0};
        looks[count] = look(*state, c < 128 ? ascii : two);
        for (int other = 0; other < count; other++)
            assert_true(looks[other] != looks[count]);
        count++;
    }
}

TEST(pixels_scale_by_whole_numbers_with_outline_and_shadow) {
    const char *expected[] = {"        ", "        ", "ooooooo ", "o#####os",
                              "ooo#ooos", " so#osss", "  o#os  ", "  o#os  ",
                              "  o#os  ", "  o#os  ", "  ooos  ", "   sss  "};
    DioTextStyle *style = *state;
    style->outline = DIO_BLACK;
    style->shadow = DIO_RGB(0, 0, 99);
    for (int zoom = 1; zoom <= 4; zoom++) {
        style->size = 10 * zoom + 9;
        Picture picture = picture_at(style, zoom, 0, "T");
        for (int y = 0; y < 12 * zoom; y++)
            for (int x = 0; x < 8 * zoom; x++) {
                DioColor color = picture.pixels[y][x];
                int seen = color == DIO_WHITE ? '#' : color == DIO_BLACK ? 'o' : color ? 's' : ' ';
                assert_int_equal(seen, expected[y / zoom][x / zoom]);
            }
    }
}

TEST(translucent_outlines_do_not_darken_where_they_meet) {
    DioTextStyle *style = *state;
    style->outline = DIO_RGBA(0, 0, 0, 100);
    Picture picture = picture_at(style, 1, 0, "HH");
    for (int x = 0; x <= 12; x += 6) // before, between and after the letters
        assert_int_equal(picture.pixels[5][x], style->outline);
}

TEST(encodings_and_line_ends_are_forgiven) {
    assert_int_equal(look(*state, "cafe\u0301"), look(*state, "café"));
    assert_int_equal(look(*state, "\ufeffa\r\nb"), look(*state, "a\nb"));
    assert_int_equal(look(*state, "a\xffz\xe2"), look(*state, "a\ufffdz\ufffd"));
}

TEST(letters_kern_and_digits_keep_their_width) {
    const DioTextStyle *style = *state;
    assert_int_equal(dio_text_measure(style, "Th").width, 5 + 1 + 4);
    assert_int_equal(dio_text_measure(style, "To").width, 5 + 4);
    assert_int_equal(dio_text_measure(style, "171").width, dio_text_measure(style, "808").width);
    assert_int_equal(dio_text_measure(style, "").height, 12);
}

TEST(text_is_aligned_and_anchored_on_its_point) {
    DioTextStyle *style = *state;
    uint64_t plain = look_at(style, 40, 20, "HH");
    style->align = DIO_ALIGN_RIGHT;
    style->anchor = DIO_ANCHOR_BOTTOM;
    assert_int_equal(look_at(style, 51, 32, "HH"), plain);
    assert_int_equal(look_at(style, 51, 44, "HH\n"), plain);
    style->align = DIO_ALIGN_CENTER;
    style->anchor = DIO_ANCHOR_MIDDLE;
    assert_int_equal(look_at(style, 45, 26, "HH"), plain);
    style->line_spacing = 1.5f;
    assert_int_equal(dio_text_line_height(style), 18);
    DioRect box = dio_text_measure(style, "H\nHH");
    assert_memory_equal(&box, (&(DioRect){-5, -15, 11, 30}), sizeof box);
    assert_int_equal(look_at(style, INT_MAX, 0, "HH"), look_at(style, INT_MIN, INT_MIN, "HH"));
}

// H is 5 wide, a space 3 and a hyphen 3, with 1 between.
TEST(lines_wrap_between_words_after_dashes_and_at_last_anywhere) {
    const char *cases[][2] = {
        {"HH HH HH", "HH HH\nHH"},
        {"HHHH    HH", "HHHH\nHH"},
        {"HH-HHHH", "HH-\nHHHH"},
        {"HHH -HH", "HHH\n-HH"},
        {"H HHHHHHHHH", "H\nHHHH\nHHHH\nH"},
        {"H HH\u00a0HH", "H\nHH HH"},
        {"HH\u200bHHH", "HH\nHHH"},
        {"  HH\n\nH", "  HH\n\nH"},
    };
    DioTextStyle plain = *(DioTextStyle *)*state, wrapped = plain;
    plain.align = wrapped.align = DIO_ALIGN_RIGHT;
    wrapped.wrap_width = 27;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(look_at(&wrapped, 50, 0, cases[i][0]),
                         look_at(&plain, 50, 0, cases[i][1]));
}

TEST(revealed_text_keeps_its_final_layout) {
    DioTextStyle plain = *(DioTextStyle *)*state, typed = plain;
    typed.wrap_width = 27;
    typed.reveal = 4;
    assert_int_equal(look(&typed, "HH HHH"), look(&plain, "HH\nH"));
}

TEST(wrapped_text_never_passes_its_width) {
    DioTextStyle *style = *state;
    DioRandom random = {5};
    for (int round = 0; round < 2000; round++) {
        char text[40] = "";
        for (int i = dio_random_int(&random, 0, 38); i >= 0; i--)
            text[i] = "Toim.-  \t\n"[dio_random_int(&random, 0, 9)];
        style->wrap_width = dio_random_int(&random, 7, 60);
        assert_in_range(dio_text_measure(style, text).width, 0, style->wrap_width);
    }
}

TEST(the_atlas_grows_to_a_limit_and_text_is_none_the_worse) {
    DioTextStyle *style = *state, large = *style;
    uint64_t before = look(style, "Hello");
    for (large.size = 700; large.size <= 1000; large.size += 100) {
        dio_text_measure(&large, "@©®%");
        assert_int_equal(look(style, "Hello"), before);
    }
    assert_int_equal(dio_font_atlas(style->font)->width, 2048);
}

TEST(the_atlas_can_be_saved_as_a_png) {
    const DioTextStyle *style = *state;
    Picture drawn = picture_at(style, 0, 0, "Helo");
    const char *path = BINARY_DIR "/atlas.png";
    assert_true(dio_image_save_png(dio_font_atlas(style->font), path, NULL));
    DioImage *saved = dio_image_load(path, NULL);
    assert_non_null(saved);
    // Each of the four glyphs is in it once, and nothing else is.
    int ink = 0, saved_ink = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        ink += drawn.pixels[i / WIDTH][i % WIDTH] == DIO_WHITE;
    for (int i = 0; i < saved->width * saved->height; i++)
        saved_ink += saved->pixels[i] >> 24 != 0;
    assert_true(ink > 0);
    assert_int_equal(saved_ink, ink);
    dio_image_destroy(saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_strips_line_up, set_up, tear_down),
        cmocka_unit_test_setup_teardown(every_latin_1_character_has_its_own_glyph, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(every_cyrillic_and_greek_letter_has_its_own_glyph, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            chinese_and_japanese_break_between_letters_but_not_before_stops, set_up, tear_down),
        cmocka_unit_test_setup_teardown(pixels_scale_by_whole_numbers_with_outline_and_shadow,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(translucent_outlines_do_not_darken_where_they_meet, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(encodings_and_line_ends_are_forgiven, set_up, tear_down),
        cmocka_unit_test_setup_teardown(letters_kern_and_digits_keep_their_width, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(text_is_aligned_and_anchored_on_its_point, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(lines_wrap_between_words_after_dashes_and_at_last_anywhere,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(revealed_text_keeps_its_final_layout, set_up, tear_down),
        cmocka_unit_test_setup_teardown(wrapped_text_never_passes_its_width, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_atlas_grows_to_a_limit_and_text_is_none_the_worse,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_atlas_can_be_saved_as_a_png, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
