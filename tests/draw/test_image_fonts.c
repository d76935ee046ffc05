// Fonts from images: grids, key colours, and BMFont.
#include "asset/sketch.h"
#include "base/array.h"

#include <stdio.h>

static DioFont *font_from(const char *rows, DioFontLayout layout, DioError *error) {
    DioImage *image = sketch(rows);
    DioFont *font = dio_font_from_image(image, layout, error);
    dio_image_destroy(image);
    return font;
}

// The text must fill `rows` from the top left.
static void assert_text(DioTextStyle style, const char *text, const char *rows) {
    assert_non_null(style.font);
    DioImage *screen = sketch(rows);
    dio_draw_clear(screen, 0);
    dio_draw_text(screen, &style, 0, 0, text);
    assert_sketch(screen, rows);
    dio_image_destroy(screen);
}

TEST(a_grid_keeps_its_colours_at_whole_multiples_and_fractions) {
    DioFont *font = font_from("r.gg/rrgg/.b../bb..", (DioFontLayout){"Aé?", 2, 2, 1}, NULL);
    assert_int_equal(dio_font_pixel_size(font), 2);
    assert_text(dio_text_style(font, 3), "éaZ\nA", "gg.r...b/gg.rr.bb/r......./rr......");
    assert_text(dio_text_style(font, 4), "A", "rr../rr../rrrr/rrrr");
    assert_text(dio_text_style(font, 1), "é", "g./..");
    DioTextStyle style = dio_text_style(font, 2);
    assert_int_equal(dio_text_measure(&style, "AA").width, 5);
    style.shadow = DIO_WHITE;
    assert_text(style, "A", "r../rr./.ww");
    dio_font_destroy(font);
}

TEST(an_opaque_grid_loses_its_background_and_starts_at_the_space) {
    DioFont *font =
        font_from("kkwk/kkkk", (DioFontLayout){.glyph_width = 2, .glyph_height = 2}, NULL);
    DioTextStyle style = dio_text_style(font, 2);
    style.color = DIO_RGB(0, 255, 0);
    assert_text(style, "! !", "g...g./......");
    dio_font_destroy(font);
}

TEST(a_grid_of_128_cells_starts_where_its_space_is) {
    for (int space = 0; space <= ' '; space += ' ') {
        char cells[129] = {0};
        memset(cells, 'w', 128);
        cells[space] = '.';
        cells[space + 'A' - ' '] = 'r';
        DioFont *font = font_from(cells, (DioFontLayout){NULL, 1, 1, 0}, NULL);
        assert_text(dio_text_style(font, 1), "A B", "r.w");
        dio_font_destroy(font);
    }
}

TEST(columns_of_a_key_colour_part_the_glyphs_of_a_strip) {
    DioFont *font = font_from("bwbbr.rb/bwbbbrrb", (DioFontLayout){.characters = "iw"}, NULL);
    assert_text(dio_text_style(font, 2), "wi", "r.rw/.rrw");
    dio_font_destroy(font);
}

TEST(boxes_in_a_key_colour_load_with_no_description) {
    enter_empty_folder("image_fonts");
    save_sketch("a.png", "mmmmmm/m.mwwm/m.m.wm/mmmmmm/mrmmmm/mgmmmm/mmmmmm");
    DioFont *font = dio_font_load("a.png", NULL);
    assert_text(dio_text_style(font, 2), "\"! \"", "r.ww...r/g..w...g");
    dio_font_destroy(font);
}

TEST(an_image_that_does_not_fit_its_layout_says_how) {
    static const struct {
        const char *rows;
        DioFontLayout layout;
        const char *cause;
    } cases[] = {
        {"w.w.", {"abc", 2, 1, 0}, "3 characters are named, but the image has 2 glyphs"},
        {"w.w.", {NULL, 8, 8, 0}, "4 x 1 pixels hold no glyphs of 8 x 8"},
        {"bwbw", {0}, "does not say which characters"},
        {"..../.w.w/.w..", {0}, "the glyph at 3, 1 is not a box"},
        {"mm", {0}, "no glyphs"},
        {"w.", {"\xff", 1, 1, 0}, "not UTF-8"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        DioError error;
        assert_null(font_from(cases[i].rows, cases[i].layout, &error));
        assert_contains(error.message, cases[i].cause);
    }
}

static DioFont *load_bmfont(const char *more, DioError *error) {
    char text[1024];
    snprintf(text, sizeof text,
             "\xef\xbb\xbfinfo face=\"A b\" size=-2 padding=0,0,0,0\r\n"
             "common lineHeight=3 base=2 pages=2\r\n"
             "page id=0 file=\"page one.png\"\r\n"
             "page id=1 file=\"Grey.png\"\r\n"
             "char id=65   x=0 y=0 width=2 height=1 xoffset=0 yoffset=1 xadvance=4 page=0\r\n"
             "char id=8364 x=0 y=0 width=1 height=2 xoffset=1 yoffset=0 xadvance=2 page=1\r\n%s",
             more);
    write_text("art/a.fnt", text);
    return dio_font_load("art/a.fnt", error);
}

TEST(a_bmfont_has_its_pages_offsets_and_kerning) {
    enter_empty_folder("image_fonts");
    save_sketch("art/page one.png", "rg.");
    save_sketch("art/grey.png", "w/k");
    DioFont *font = load_bmfont("kerning first=65 second=8364 amount=-2", NULL);
    assert_text(dio_text_style(font, 2), "A€A\n€", "...w../rg..rg/....../.w....");
    dio_font_destroy(font);

    static const char *const cases[][2] = {
        {"char id=66 x=2 y=0 width=2 height=1", "art/a.fnt:7: this glyph lies outside its page"},
        {"char id=66 page=2", "7: page 2 has not been listed"},
        {"\nchar id=66 xadvance=wide", "8: xadvance must be a number"},
        {"page id=2 file=gone.png", "7: art/gone.png: "},
        {"common lineHeight=3 packed=1", "Pack chars in multiple channels"},
    };
    DioError error;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(load_bmfont(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
    write_text("b.fnt", "<?xml version='1.0'?><font><common lineHeight='3'/></font>");
    assert_null(dio_font_load("b.fnt", &error));
    assert_contains(error.message, "a BMFont in XML");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_keeps_its_colours_at_whole_multiples_and_fractions),
        cmocka_unit_test(an_opaque_grid_loses_its_background_and_starts_at_the_space),
        cmocka_unit_test(a_grid_of_128_cells_starts_where_its_space_is),
        cmocka_unit_test(columns_of_a_key_colour_part_the_glyphs_of_a_strip),
        cmocka_unit_test(boxes_in_a_key_colour_load_with_no_description),
        cmocka_unit_test(an_image_that_does_not_fit_its_layout_says_how),
        cmocka_unit_test(a_bmfont_has_its_pages_offsets_and_kerning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
