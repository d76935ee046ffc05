#include "base/array.h"
#include "render/draw/brush.h"
#include "support/test.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static DioImage *noise(DioRandom *random, int width, int height, DioColor always_set) {
    DioImage *image = dio_image_create(width, height, NULL);
    for (int i = 0; i < width * height; i++)
        image->pixels[i] = dio_random_bits(random) | always_set;
    return image;
}

static double channel(DioColor color, int index) {
    return (color >> 8 * index & 255) / 255.0;
}

// Porter and Duff's "over".
static void assert_over(DioColor result, DioColor under, DioColor over, DioColor tint) {
    double top = channel(over, 3) * channel(tint, 3), bottom = channel(under, 3) * (1 - top);
    assert_true(fabs(channel(result, 3) - top - bottom) < 2 / 255.0);
    for (int i = 0; i < 3; i++) {
        double wanted = channel(over, i) * channel(tint, i) * top + channel(under, i) * bottom;
        assert_true(fabs(channel(result, i) * (top + bottom) - wanted) < 2.5 / 255);
    }
}

static DioRect random_rect(DioRandom *random, int most) {
    return (DioRect){dio_random_int(random, -most / 2, most / 2), dio_random_int(random, -5, 8),
                     dio_random_int(random, -1, most), dio_random_int(random, -1, 14)};
}

// -1 where the blit shows nothing.
static int texel_under(int place, int to, int to_length, int from, int from_length, bool flip,
                       int image_length) {
    if (place < to || place >= to + to_length || from_length <= 0)
        return -1;
    int texel = (int)floor((place - to + 0.5) * from_length / to_length);
    texel = from + (flip ? from_length - 1 - texel : texel);
    return texel < image_length ? texel : -1;
}

static void check_blit(DioRandom *random, int width) {
    DioImage *image = noise(random, 23, 9, 0);
    DioColor alpha = dio_random_int(random, 0, 1) ? DIO_BLACK : 0;
    DioRandom again = *random;
    DioImage *before = noise(&again, width, 12, alpha), *after = noise(random, width, 12, alpha);
    DioRect from = random_rect(random, 30), to = random_rect(random, 2 * width);
    DioBlit blit = dio_blit(image, to);
    blit.from = from;
    if (dio_random_int(random, 0, 1))
        to = blit.to = (DioRect){to.x / 2, to.y, from.width, from.height};
    blit.tint = dio_random_int(random, 0, 1) ? DIO_WHITE : dio_random_bits(random);
    blit.flip_x = dio_random_int(random, 0, 2) == 0;
    blit.flip_y = dio_random_int(random, 0, 2) == 0;
    DioImage target = dio_image_crop(after, (DioRect){0, 0, width - 2, 11});
    dio_draw_blit(&target, &blit);
    for (int i = 0; i < width * 12; i++) {
        int x = i % width, y = i / width;
        int u = texel_under(x, to.x, to.width, from.x, from.width, blit.flip_x, 23);
        int v = texel_under(y, to.y, to.height, from.y, from.height, blit.flip_y, 9);
        if (u < 0 || v < 0 || x >= target.width || y >= target.height)
            assert_int_equal(after->pixels[i], before->pixels[i]);
        else
            assert_over(after->pixels[i], before->pixels[i], image->pixels[v * 23 + u], blit.tint);
    }
    dio_image_destroy(image);
    dio_image_destroy(before);
    dio_image_destroy(after);
}

TEST(blits_agree_with_a_plain_reference) {
    DioRandom random = {1};
    for (int round = 0; round < 1500; round++)
        check_blit(&random, round % 50 ? dio_random_int(&random, 3, 50) : 2500);
}

static uint64_t hash_of_strokes(const Brushes *brushes, const DioPalette *palette) {
    DioRandom random = {2};
    uint64_t hash = 0;
    for (int width = 1; width <= 48; width++) {
        DioImage *image = noise(&random, width, 3, width % 3 ? DIO_BLACK : 0);
        DioImage *texels = noise(&random, width, 3, 0);
        size_t size = sizeof(DioColor) * 3 * (size_t)width;
        brushes->fill(image, dio_random_bits(&random));
        brushes->lay(image, texels->pixels, width, dio_random_bits(&random));
        hash = dio_hash(hash, image->pixels, size);
        brushes->lock(image, palette, 1);
        hash = dio_hash(hash, image->pixels, size);
        dio_image_destroy(image);
        dio_image_destroy(texels);
    }
    return hash;
}

TEST(every_vector_level_draws_the_same) {
    DioPalette *palette =
        dio_palette_create((DioColor[]){DIO_BLACK, DIO_WHITE, 0xffc04020, 0xff2080a0}, 4, NULL);
    uint64_t base = hash_of_strokes(&dio_brushes_base, palette);
    assert_int_equal(hash_of_strokes(dio_brushes(), palette), base);
#ifdef __x86_64__
    if (dio_simd_supported(DIO_SIMD_AVX2))
        assert_int_equal(hash_of_strokes(&dio_brushes_avx2, palette), base);
#endif
    dio_palette_destroy(palette);
}

#define HALF_WHITE DIO_RGBA(255, 255, 255, 128)

// A 7 x 5 picture, in which # has had one coat of HALF_WHITE. It is cleared for the next.
static void assert_picture(const DioImage *image, const char *expected) {
    char drawn[7 * 5 + 5] = "";
    for (int i = 0; i < 7 * 5; i++) {
        DioColor color = image->pixels[i];
        drawn[i + i / 7] = (char)(color == DIO_BLACK ? '.' : color == 0xff808080 ? '#' : '?');
        if (i % 7 == 0 && i > 0)
            drawn[i + i / 7 - 1] = ' ';
    }
    assert_string_equal(drawn, expected);
    dio_draw_clear(image, DIO_BLACK);
}

TEST(shapes_cover_each_of_their_pixels_once) {
    DioImage *image = dio_image_create(7, 5, NULL);
    dio_draw_clear(image, DIO_BLACK);
    dio_draw_rect(image, (DioRect){-2, 3, 5, 9}, HALF_WHITE);
    assert_picture(image, "....... ....... ....... ###.... ###....");
    dio_draw_border(image, (DioRect){1, 0, 5, 4}, 1, HALF_WHITE);
    assert_picture(image, ".#####. .#...#. .#...#. .#####. .......");
    dio_draw_border(image, (DioRect){1, 0, 5, 3}, 2, HALF_WHITE);
    assert_picture(image, ".#####. .#####. .#####. ....... .......");
    dio_draw_line(image, 6, 2, 0, 0, HALF_WHITE);
    assert_picture(image, "##..... ..###.. .....## ....... .......");
    dio_draw_line(image, 1, 4, 2, 1, HALF_WHITE);
    dio_draw_line(image, 5, 0, 5, 0, HALF_WHITE);
    assert_picture(image, ".....#. ..#.... ..#.... .#..... .#.....");
    dio_draw_circle(image, (DioVec2){3.5f, 2.5f}, 2.3f, HALF_WHITE);
    assert_picture(image, "..###.. .#####. .#####. .#####. ..###..");
    dio_draw_fade(image, DIO_WHITE, 0.5f);
    assert_picture(image, "####### ####### ####### ####### #######");
    dio_image_destroy(image);
}

TEST(any_coordinates_are_safe) {
    DioImage *image = dio_image_create(7, 5, NULL), dot = {&(DioColor){HALF_WHITE}, 1, 1, 1};
    dio_draw_clear(image, DIO_BLACK);
    dio_draw_line(image, INT_MIN, INT_MIN, INT_MAX, INT_MAX, HALF_WHITE);
    assert_picture(image, "#...... .#..... ..#.... ...#... ....#..");
    DioBlit blit = dio_blit(&dot, (DioRect){5, 4, INT_MAX, INT_MAX});
    dio_draw_blit(image, &blit);
    assert_picture(image, "....... ....... ....... ....... .....##");
    blit.from = (DioRect){INT_MIN, INT_MAX, INT_MAX, INT_MAX};
    dio_draw_blit(image, &blit);
    dio_draw_image(image, &dot, INT_MAX, INT_MIN);
    dio_draw_border(image, (DioRect){INT_MAX, INT_MAX, INT_MAX, INT_MAX}, 9, HALF_WHITE);
    dio_draw_circle(image, (DioVec2){NAN, 2}, NAN, HALF_WHITE);
    dio_draw_fade(image, DIO_WHITE, NAN);
    assert_picture(image, "....... ....... ....... ....... .......");
    dio_image_destroy(image);
}

TEST(dithering_keeps_the_average_shade) {
    DioPalette *palette = dio_palette_create((DioColor[]){DIO_BLACK, DIO_WHITE}, 2, NULL);
    DioImage *image = dio_image_create(8, 8, NULL);
    for (int grey = 0; grey < 256; grey++)
        for (int dither = 0; dither <= 1; dither++) {
            dio_draw_clear(image, DIO_RGB(grey, grey, grey));
            dio_draw_palette(image, palette, (float)dither);
            int white = 0;
            for (int i = 0; i < 64; i++)
                white += image->pixels[i] == DIO_WHITE;
            assert_int_equal(white, dither ? lround(grey * 64 / 255.0) : grey / 128 * 64L);
        }
    dio_image_destroy(image);
    dio_palette_destroy(palette);
}

static double distance(DioColor a, DioColor b) {
    const double weights[] = {2, 4, 3};
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += weights[i] * pow(255 * (channel(a, i) - channel(b, i)), 2);
    return sqrt(sum / 9);
}

TEST(a_lock_picks_near_colours_and_keeps_the_palettes_own) {
    DioRandom random = {3};
    DioImage *swatches = noise(&random, 24, 1, DIO_BLACK), *image = noise(&random, 999, 1, 0);
    swatches->pixels[1] = swatches->pixels[0] ^ 1;
    DioPalette *palette = dio_palette_from_image(swatches, NULL);
    DioColor before[999];
    memcpy(before, image->pixels, sizeof before);
    dio_draw_palette(image, palette, 0);
    for (int i = 0; i < COUNT_OF(before); i++) {
        double least = INFINITY, from_palette = INFINITY;
        for (int k = 0; k < swatches->width; k++) {
            least = fmin(least, distance(before[i], swatches->pixels[k]));
            from_palette = fmin(from_palette, distance(image->pixels[i], swatches->pixels[k]));
        }
        assert_true(from_palette == 0 && distance(before[i], image->pixels[i]) <= least + 8);
        assert_int_equal(image->pixels[i] >> 24, before[i] >> 24);
    }
    memcpy(before, swatches->pixels, 24 * sizeof *before);
    dio_draw_palette(swatches, palette, 1);
    assert_memory_equal(before, swatches->pixels, 24 * sizeof *before);

    DioError error;
    DioImage *photo = noise(&random, 20, 20, DIO_BLACK);
    assert_null(dio_palette_from_image(photo, &error));
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
    dio_image_destroy(photo);
    dio_image_destroy(image);
    dio_image_destroy(swatches);
    dio_palette_destroy(palette);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blits_agree_with_a_plain_reference),
        cmocka_unit_test(every_vector_level_draws_the_same),
        cmocka_unit_test(shapes_cover_each_of_their_pixels_once),
        cmocka_unit_test(any_coordinates_are_safe),
        cmocka_unit_test(dithering_keeps_the_average_shade),
        cmocka_unit_test(a_lock_picks_near_colours_and_keeps_the_palettes_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
