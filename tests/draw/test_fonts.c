// Outline fonts, tried on one that is built here. Its em is 1000 units, 800 of them above the
// baseline. A, B and the missing glyph are all a square of 500 that advances 600, and the pair AB
// is kerned by -100.
#include "support/buffer.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define SCRATCH BINARY_DIR "/tests/draw_fonts"

typedef struct Table {
    const char *tag;
    const int *words; // 16 bits each
    int count;
} Table;

#define TABLE(tag, ...) \
    { tag, (const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__})) }
#define SQUARE 1, 0, 0, 500, 500, 3, 0, 0x101, 0x101, 0, 0, 500, 0, 0, 500, 0, -500

static Buffer make_font_with(Table kerning) {
    const Table tables[] = {
        TABLE("head", 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 500,
              500, 0, 8, 2, 0, 0),
        TABLE("hhea", 1, 0, 800, -200, 0, 600, 0, 100, 500, 1, 0, 0, 0, 0, 0, 0, 0, 3),
        TABLE("maxp", 1, 0, 3, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0),
        TABLE("hmtx", 600, 0, 600, 0, 600, 0),
        TABLE("cmap", 0, 1, 3, 1, 0, 12, 6, 14, 0, 'A', 2, 1, 2),
        kerning,
        TABLE("name", 0, 1, 18, 3, 1, 0x409, 1, 10, 0, 'B', 'o', 'x', '-', '2'),
        TABLE("loca", 0, 17, 34, 51),
        TABLE("glyf", SQUARE, SQUARE, SQUARE),
    };
    Buffer font = {0};
    put_big_endian(&font, 0x10000, 4);
    put_big_endian(&font, (uint64_t)COUNT_OF(tables) << 48, 8);
    for (int i = 0, at = 12 + 16 * COUNT_OF(tables); i < COUNT_OF(tables); i++) {
        put_bytes(&font, tables[i].tag, 4);
        put_big_endian(&font, (uint64_t)at, 8);
        put_big_endian(&font, 2 * (uint64_t)tables[i].count, 4);
        at += 2 * tables[i].count;
    }
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (int k = 0; k < tables[i].count; k++)
            put_big_endian(&font, (uint64_t)tables[i].words[k], 2);
    return font;
}

static Buffer make_font(void) {
    return make_font_with((Table)TABLE("kern", 0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -100));
}

// One lookup, whose two subtables are reached through extensions. The first kerns AB by -100. The
// second kerns A before the class of A and B by -200, which is left with only AA to apply to.
static Buffer make_gpos_font(void) {
    // clang-format off
    return make_font_with((Table)TABLE("GPOS", 1, 0, 0, 10, 24,
                                       1, 'k' << 8 | 'e', 'r' << 8 | 'n', 8,  0, 1, 0,
                                       1, 4,  9, 0, 2, 10, 18,  1, 2, 0, 16,  1, 2, 0, 32,
                                       1, 18, 4, 0, 1, 12,  1, 2, -100,  1, 1, 1,
                                       2, 24, 4, 0, 34, 42, 2, 2,  0, 0, 0, -200,
                                       2, 1, 1, 2, 0,  1, 1, 1, 1,  2, 1, 1, 2, 1));
    // clang-format on
}

static int width_in(const Buffer *file, const char *text) {
    DioTextStyle style =
        dio_text_style(dio_font_decode(file->items, (size_t)file->count, NULL), 10);
    int width = dio_text_measure(&style, text).width;
    dio_font_destroy(style.font);
    return width;
}

TEST(pairs_are_kerned_by_gpos_however_it_is_damaged) {
    Buffer file = make_gpos_font();
    assert_int_equal(width_in(&file, "AB"), 11);
    assert_int_equal(width_in(&file, "AA"), 10);
    assert_int_equal(width_in(&file, "BA"), 12);
    const uint8_t *record = file.items + 12 + 16 * 5L;
    for (int start = record[10] << 8 | record[11], at = start; at < start + record[15]; at++) {
        file.items[at] ^= 0xff;
        assert_true(width_in(&file, "A") == 6 && width_in(&file, "ABAA") >= 0);
        file.items[at] ^= 0xff;
    }
    free(file.items);
}

TEST(a_fallback_gives_what_a_font_lacks_and_may_go_first) {
    Buffer file = make_font();
    DioFont *font = dio_font_decode(file.items, (size_t)file.count, NULL);
    DioFont *builtin = dio_font_create_builtin(NULL);
    free(file.items);
    DioTextStyle style = dio_text_style(font, 20);
    assert_int_equal(dio_text_measure(&style, "ABЖ").width, 22 + 12);
    assert_true(dio_font_add_fallback(font, builtin, NULL));
    dio_font_destroy(builtin);
    DioRect box = dio_text_measure(&style, "ABЖ");
    assert_int_equal(box.width, 22 + 2 * 8);
    assert_int_equal(box.height, 20);
    dio_font_destroy(font);
}

TEST(outlines_are_sized_kerned_and_placed_as_the_font_says) {
    Buffer file = make_font();
    DioFont *font = dio_font_decode(file.items, (size_t)file.count, NULL);
    free(file.items);
    assert_non_null(font);
    DioImage *image = dio_image_create(60, 50, NULL);
    for (int unit = 1; unit <= 5; unit++) { // pixels for 100 of the font's
        DioTextStyle style = dio_text_style(font, 10 * unit);
        style.color = DIO_RGB(10, 200, 30);
        assert_int_equal(dio_text_measure(&style, "BA").width, 12 * unit);
        dio_draw_clear(image, DIO_BLACK);
        DioRect box = dio_draw_text(image, &style, 0, 0, "AB");
        assert_memory_equal(&box, (&(DioRect){0, 0, 11 * unit, 10 * unit}), sizeof box);
        for (int i = 0; i < 60 * 50; i++) {
            bool inked = i % 60 < 10 * unit && i / 60 >= 3 * unit && i / 60 < 8 * unit;
            assert_int_equal(image->pixels[i], inked ? style.color : DIO_BLACK);
        }
    }
    dio_image_destroy(image);
    dio_font_destroy(font);
}

TEST(cut_fonts_are_refused_and_damaged_ones_are_safe) {
    Buffer file = make_font();
    for (int size = 0; size < file.count; size++) {
        DioError error = {0};
        assert_null(dio_font_decode(file.items, (size_t)size, &error));
        assert_int_equal(error.code, DIO_ERROR_DATA);
    }
    DioImage *image = dio_image_create(40, 20, NULL);
    DioRandom random = {1};
    for (int at = 0; at < file.count; at++) {
        uint8_t kept = file.items[at];
        file.items[at] = (uint8_t)dio_random_bits(&random);
        DioError error = {0};
        DioFont *font = dio_font_decode(file.items, (size_t)file.count, &error);
        DioTextStyle style = dio_text_style(font, 12);
        assert_true(font ? dio_draw_text(image, &style, 0, 0, "AB?").height > 0
                         : error.code == DIO_ERROR_DATA);
        dio_font_destroy(font);
        file.items[at] = kept;
    }
    dio_image_destroy(image);
    free(file.items);
}

static void list_family(const char *family, void *names) {
    put_bytes(names, family, strlen(family) + 1);
}

TEST(installed_families_are_listed_and_found) {
    Buffer file = make_font(), settings = {0}, names = {0};
    const char *xml =
        "<fontconfig><dir>" SCRATCH "</dir><cachedir>" SCRATCH "_cache</cachedir></fontconfig>";
    put_bytes(&settings, xml, strlen(xml));
    save_buffer(&settings, SCRATCH ".conf");
    save_buffer(&file, SCRATCH "/one.ttf");
    save_buffer(&file, SCRATCH "/two.ttf");
    free(settings.items);
    free(file.items);
    setenv("FONTCONFIG_FILE", SCRATCH ".conf", 1);

    DioError error;
    if (!dio_font_list_families(list_family, &names, &error)) {
        assert_int_equal(error.code, DIO_ERROR_UNSUPPORTED);
        skip();
    }
    assert_int_equal(names.count, sizeof "Box-2");
    assert_string_equal((char *)names.items, "Box-2");
    free(names.items);
    const char *requests[] = {"Box-2", "box-2:bold", "sans-serif"};
    for (int i = 0; i < COUNT_OF(requests); i++) {
        DioTextStyle style = dio_text_style(dio_font_load_family(requests[i], NULL), 10);
        assert_non_null(style.font);
        assert_int_equal(dio_text_measure(&style, "AB").width, 11);
        dio_font_destroy(style.font);
    }
    assert_null(dio_font_load_family("Circle", &error));
    assert_string_equal(error.message, "no font of the family \"Circle\" is installed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_are_sized_kerned_and_placed_as_the_font_says),
        cmocka_unit_test(pairs_are_kerned_by_gpos_however_it_is_damaged),
        cmocka_unit_test(a_fallback_gives_what_a_font_lacks_and_may_go_first),
        cmocka_unit_test(cut_fonts_are_refused_and_damaged_ones_are_safe),
        cmocka_unit_test(installed_families_are_listed_and_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
