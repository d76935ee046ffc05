// Fitting the frame to a window, and stretching it there.
#include "host/viewport.h"
#include "render/draw/scale.h"
#include "support/test.h"

#include <diorama/draw.h>

#include <math.h>

static DioColor *pixel(const DioImage *image, int x, int y) {
    return &image->pixels[y * image->stride + x];
}

static DioImage *noise(int width, int height) {
    DioImage *image = dio_image_create(width, height, NULL);
    uint32_t state = 1;
    for (int i = 0; i < width * height; i++) {
        state = state * 1664525 + 1013904223;
        *pixel(image, i % width, i / width) = state >> 8 | 0xff000000;
    }
    return image;
}

// How much of a pixel lies over a texel. The pixel is no wider than a texel.
static double overlap(int at, int pixels, int texel, int texels) {
    double centre = (at + 0.5) * texels / pixels, half = fmin((double)texels / pixels, 1) / 2;
    return fmax(fmin(centre + half, texel + 1) - fmax(centre - half, texel), 0) / (2 * half);
}

static double average(const DioImage *image, const DioImage *target, int x, int y, int shift) {
    int left = x * image->width / target->width, top = y * image->height / target->height;
    double sum = 0;
    for (int v = top; v < top + 4 && v < image->height; v++)
        for (int u = left; u < left + 4 && u < image->width; u++)
            sum += overlap(x, target->width, u, image->width) *
                   overlap(y, target->height, v, image->height) *
                   (*pixel(image, u, v) >> shift & 255);
    return sum;
}

TEST(each_pixel_is_the_average_of_what_it_covers) {
    static const int sizes[][4] = {{64, 36, 116, 65},   {640, 5, 1156, 9},  {640, 3, 2500, 10},
                                   {1500, 9, 1501, 10}, {2600, 9, 1100, 4}, {1, 1, 7, 5},
                                   {3, 2, 1, 1}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        DioImage *image = noise(sizes[i][0], sizes[i][1]);
        DioImage *target = dio_image_create(sizes[i][2], sizes[i][3], NULL);
        dio_copy_scaled(target, image);
        for (int y = 0; y < target->height; y++)
            for (int x = 0; x < target->width; x++)
                for (int shift = 0; shift < 32; shift += 8)
                    assert_true(fabs((*pixel(target, x, y) >> shift & 255) -
                                     average(image, target, x, y, shift)) <= 2);
        dio_image_destroy(image);
        dio_image_destroy(target);
    }
}

TEST(a_whole_factor_repeats_texels_exactly) {
    DioImage *image = noise(400, 7), *target = dio_image_create(1200, 21, NULL);
    dio_copy_scaled(target, image);
    for (int y = 0; y < target->height; y++)
        for (int x = 0; x < target->width; x++)
            assert_int_equal(*pixel(target, x, y), *pixel(image, x / 3, y / 3));
    dio_image_destroy(image);
    dio_image_destroy(target);
}

TEST(an_overlay_has_no_dark_fringe_and_leaves_the_rest_alone) {
    DioImage *image = dio_image_create(4, 4, NULL), *target = dio_image_create(6, 6, NULL);
    dio_draw_clear(image, 0);
    *pixel(image, 1, 1) = DIO_WHITE; // it covers pixel 2 and half of pixel 1, each way
    dio_draw_clear(target, DIO_RGB(255, 0, 0));
    dio_draw_scaled(target, image);
    static const double cover[6] = {0, 0.5, 1};
    for (int y = 0; y < 6; y++)
        for (int x = 0; x < 6; x++) {
            assert_int_equal(*pixel(target, x, y) >> 16, 0xffff);
            assert_true(fabs((*pixel(target, x, y) & 255) - 255 * cover[x] * cover[y]) <= 1);
        }
    dio_image_destroy(image);
    dio_image_destroy(target);
}

static void assert_fit(int width, int height, bool whole, DioRect expected) {
    DioRect place = dio_viewport((DioRect){0, 0, 640, 360}, width, height, whole);
    assert_memory_equal(&place, &expected, sizeof place);
}

TEST(the_picture_fills_the_width_or_the_height) {
    assert_fit(1366, 650, false, (DioRect){105, 0, 1156, 650});
    assert_fit(800, 600, false, (DioRect){0, 75, 800, 450});
    assert_fit(1366, 650, true, (DioRect){363, 145, 640, 360});
    assert_fit(320, 200, true, (DioRect){0, 10, 320, 180});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_is_the_average_of_what_it_covers),
        cmocka_unit_test(a_whole_factor_repeats_texels_exactly),
        cmocka_unit_test(an_overlay_has_no_dark_fringe_and_leaves_the_rest_alone),
        cmocka_unit_test(the_picture_fills_the_width_or_the_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
