#include "asset/texture.h"
#include "support/worlds.h"

#include <string.h>

static DioColor texel(const DioImage *image, int x, int y) {
    return image->pixels[y * image->stride + x];
}

TEST(a_texture_is_a_copy_that_lasts_while_it_is_held) {
    DioImage *image = numbered_image(9, 9);
    DioImage part = dio_image_crop(image, (DioRect){2, 3, 5, 4});
    DioTexture *texture = dio_texture_create(&part, NULL);
    dio_image_destroy(image);
    assert_ptr_equal(dio_texture_retain(texture), texture);
    dio_texture_release(texture);
    const DioImage *copy = dio_texture_image(texture);
    assert_true(copy->width == 5 && copy->height == 4);
    for (int i = 0; i < 20; i++)
        assert_int_equal(texel(copy, i % 5, i / 5), numbered(2 + i % 5, 3 + i / 5));
    dio_texture_release(texture);
    dio_texture_release(NULL);
}

TEST(an_empty_or_oversized_image_is_refused) {
    DioError error;
    assert_null(dio_texture_create(&(DioImage){NULL, 0, 4, 0}, NULL));
    assert_null(dio_texture_create(&(DioImage){NULL, DIO_MAX_IMAGE_SIZE + 1, 1, 0}, &error));
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
}

TEST(mip_levels_halve_down_to_one_texel) {
    DioTexture *texture = numbered_texture(37, 5);
    static const int sizes[][2] = {{37, 5}, {18, 2}, {9, 1}, {4, 1}, {2, 1}, {1, 1}};
    assert_int_equal(texture->level_count, 6);
    for (int i = 0; i < 6; i++)
        assert_true(texture->levels[i].width == sizes[i][0] &&
                    texture->levels[i].height == sizes[i][1]);
    assert_near(texel(&texture->levels[5], 0, 0) >> 16 & 255, 18, 1); // the mean of 0 to 36
    dio_texture_release(texture);
}

TEST(an_odd_size_shares_its_middle_texel) {
    DioColor row[] = {DIO_RGB(100, 0, 0), DIO_BLACK, DIO_RGB(0, 100, 0), DIO_BLACK,
                      DIO_RGB(0, 0, 100)};
    DioTexture *texture = texture_of(5, 1, row);
    assert_int_equal(texel(&texture->levels[1], 0, 0), DIO_RGB(40, 20, 0));
    assert_int_equal(texel(&texture->levels[1], 1, 0), DIO_RGB(0, 20, 40));
    dio_texture_release(texture);
}

TEST(the_colour_under_a_hole_does_not_tint_a_mip_level) {
    DioColor hole = DIO_RGBA(255, 0, 255, 0);
    DioTexture *texture = texture_of(2, 2, (DioColor[]){GREEN, hole, hole, hole});
    assert_int_equal(texel(&texture->levels[1], 0, 0), DIO_RGBA(0, 255, 0, 64));
    dio_texture_release(texture);
}

TEST(a_sheets_frames_are_numbered_in_reading_order_within_the_front_band) {
    DioImage *image = numbered_image(6, 16);
    DioSheet *sheet = dio_sheet_create(image, (DioSheetLayout){2, 2, 4, false}, NULL);
    dio_image_destroy(image);
    assert_int_equal(dio_sheet_frame_count(sheet), 6);
    for (int i = 0; i < 6; i++) {
        const DioImage *frame = dio_texture_image(dio_sheet_frame(sheet, i));
        assert_true(frame->width == 2 && frame->height == 2);
        assert_int_equal(texel(frame, 0, 0), numbered(i % 3 * 2, i / 3 * 2));
    }
    dio_sheet_release(sheet);
}

TEST(a_layout_that_does_not_fit_is_refused) {
    DioImage *image = numbered_image(12, 16);
    static const DioSheetLayout layouts[] = {{5, 0, 1, false}, {0, 3, 1, false}, {24, 0, 1, false},
                                             {0, 0, 2, false}, {0, 0, 8, true},  {-4, 0, 1, false},
                                             {0, 16, 4, false}};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        DioError error = {0};
        assert_null(dio_sheet_create(image, layouts[i], &error));
        assert_int_equal(error.code, DIO_ERROR_DATA);
    }
    dio_image_destroy(image);
}

TEST(a_bad_animation_is_refused_by_name) {
    DioImage *image = numbered_image(2, 1);
    DioSheet *sheet = dio_sheet_create(image, (DioSheetLayout){.frame_width = 1}, NULL);
    static const DioAnimationStep bad[] = {{2, 1}, {-1, 1}, {0, 0}, {0, NAN}, {0, INFINITY}},
                                  good = {1, 1};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        DioError error = {0};
        assert_false(dio_sheet_add_animation(sheet, "walk", &bad[i], 1, true, &error));
        assert_non_null(strstr(error.message, "'walk'"));
    }
    assert_false(dio_sheet_add_animation(sheet, "walk", &good, 0, true, NULL));
    assert_true(dio_sheet_add_animation(sheet, "walk", &good, 1, true, NULL));
    assert_false(dio_sheet_add_animation(sheet, "walk", &good, 1, true, NULL));
    dio_sheet_release(sheet);
    dio_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_is_a_copy_that_lasts_while_it_is_held),
        cmocka_unit_test(an_empty_or_oversized_image_is_refused),
        cmocka_unit_test(mip_levels_halve_down_to_one_texel),
        cmocka_unit_test(an_odd_size_shares_its_middle_texel),
        cmocka_unit_test(the_colour_under_a_hole_does_not_tint_a_mip_level),
        cmocka_unit_test(a_sheets_frames_are_numbered_in_reading_order_within_the_front_band),
        cmocka_unit_test(a_layout_that_does_not_fit_is_refused),
        cmocka_unit_test(a_bad_animation_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
