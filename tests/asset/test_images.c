// Image files, built here byte by byte from each format's description.
#include "asset/image.h"
#include "asset/png_file.h"
#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// libjpeg needs the headers above.
#include <jpeglib.h>

static const DioColor red = 0xffff0000, green = 0xff00ff00, blue = 0xff0000ff;

// Checks the pixels, that the file is refused if cut short by `spare` bytes or more, and that
// damage does no harm. Frees the file.
static void check_file(Buffer file, int width, int height, const DioColor *expected, int spare) {
    DioError error = {0};
    DioImage *image = dio_image_decode(file.items, (size_t)file.count, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(image->width, width);
    assert_int_equal(image->height, height);
    for (int i = 0; i < width * height; i++)
        assert_int_equal(image->pixels[i], expected[i]);
    dio_image_destroy(image);

    for (int size = 0; size < file.count - spare; size++) {
        assert_null(dio_image_decode(file.items, (size_t)size, &error));
        assert_int_equal(error.code, DIO_ERROR_DATA);
    }
    DioRandom random = {1};
    for (int i = 0; i < 200; i++) {
        int at = dio_random_int(&random, 0, file.count - 1);
        uint8_t bit = (uint8_t)(1 << dio_random_int(&random, 0, 7));
        file.items[at] ^= bit;
        error.code = DIO_OK;
        image = dio_image_decode(file.items, (size_t)file.count, &error);
        assert_true(image || error.code != DIO_OK);
        dio_image_destroy(image);
        file.items[at] ^= bit;
    }
    free(file.items);
}

static void check_too_large(Buffer file) {
    DioError error;
    assert_null(dio_image_decode(file.items, (size_t)file.count, &error));
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
    assert_contains(error.message, "8192");
    free(file.items);
}

// ---- PNG

TEST(a_palette_keeps_its_transparency) {
    Buffer file = start_png(3, 1, 2, PALETTE, false);
    put_chunk(&file, "PLTE", "\xff\0\0\0\xff\0\0\0\xff", 9);
    put_chunk(&file, "tRNS", "\0\x80", 2);
    check_file(end_png(file, "\0\x18", 2), 3, 1, (DioColor[]){0x00ff0000, 0x8000ff00, blue}, 0);
}

TEST(sixteen_bit_samples_ignore_gamma_and_match_their_colour_key_exactly) {
    Buffer file = start_png(2, 1, 16, RGB, false);
    put_chunk(&file, "gAMA", "\0\x01\x86\xa0", 4);
    put_chunk(&file, "tRNS", "\x40\x40\x80\x80\xc0\xc0", 6);
    file = end_png(file, "\0\x40\x40\x80\x80\xc0\xc0\x40\x41\x80\x80\xc0\xc0", 13);
    check_file(file, 2, 1, (DioColor[]){0x004080c0, 0xff4080c0}, 0);
}

TEST(grey_spreads_over_all_channels) {
    check_file(end_png(start_png(2, 1, 1, GREY, false), "\0\x40", 2), 2, 1,
               (DioColor[]){DIO_BLACK, DIO_WHITE}, 0);
    Buffer file = start_png(1, 1, 8, GREY_ALPHA, false);
    put_chunk(&file, "tRNS", "\0\x33", 2); // a colour key has no meaning beside alpha
    check_file(end_png(file, "\0\x33\x77", 3), 1, 1, (DioColor[]){0x77333333}, 0);
}

TEST(interlaced_passes_land_in_place) {
    check_file(end_png(start_png(2, 2, 8, GREY, true), "\0\x01\0\x02\0\x03\x04", 7), 2, 2,
               (DioColor[]){0xff010101, 0xff020202, 0xff030303, 0xff040404}, 0);
}

TEST(saving_and_loading_keeps_every_pixel) {
    enter_empty_folder("images");
    DioRandom random = {2};
    for (int opaque = 0; opaque < 2; opaque++) {
        DioColor pixels[40 * 30];
        for (int i = 0; i < COUNT_OF(pixels); i++)
            pixels[i] = dio_random_bits(&random) | (opaque ? DIO_BLACK : 0);
        assert_true(dio_image_save_png(&(DioImage){pixels, 33, 30, 40}, "a.png", NULL));
        DioTexture *texture = dio_texture_load("a.png", NULL);
        const DioImage *image = dio_texture_image(texture);
        assert_int_equal(image->width, 33);
        for (ptrdiff_t y = 0; y < 30; y++)
            assert_memory_equal(image->pixels + y * image->stride, pixels + y * 40,
                                33 * sizeof *pixels);
        dio_texture_release(texture);
    }
}

// ---- The other formats

static Buffer jpeg_file(int width, bool progressive) {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    uint8_t *bytes = NULL, *row = malloc((size_t)width * 3);
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = (unsigned)width;
    jpeg.image_height = 1;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, JCS_RGB); // which at full quality keeps a flat colour exactly
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (progressive)
        jpeg_simple_progression(&jpeg);
    for (int i = 0; i < width * 3; i++)
        row[i] = (uint8_t)(0x40 * (i % 3 + 1));
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    free(row);
    return (Buffer){bytes, (int)size, (int)size};
}

TEST(jpeg_is_read) {
    for (int progressive = 0; progressive < 2; progressive++)
        check_file(jpeg_file(2, progressive), 2, 1, (DioColor[]){0xff4080c0, 0xff4080c0}, 0);
}

static Buffer bmp_file(int width, int height) {
    Buffer file = {0};
    PUT(&file, "BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0");
    put_little_endian(&file, (uint32_t)width, 4);
    put_little_endian(&file, (uint32_t)height, 4);
    PUT(&file, "\x01\0\x18\0");
    put_bytes(&file, (uint8_t[24]){0}, 24);
    PUT(&file, "\0\0\xff\0\xff\0\0\0"
               "\xff\0\0\xff\xff\xff\0\0");
    return file;
}

TEST(bmp_rows_run_either_way) {
    check_file(bmp_file(2, 2), 2, 2, (DioColor[]){blue, DIO_WHITE, red, green}, 2);
    check_file(bmp_file(2, -2), 2, 2, (DioColor[]){red, green, blue, DIO_WHITE}, 2);
}

static Buffer tga_file(int width, bool runs) {
    Buffer file = {0};
    put_bytes(&file, (uint8_t[12]){[2] = runs ? 10 : 2}, 12);
    put_little_endian(&file, (uint64_t)width, 2);
    PUT(&file, "\x02\0\x20\x08");
    if (runs)
        PUT(&file, "\x81\0\0\xff\x80");
    else
        PUT(&file, "\0\0\xff\x80\0\xff\0\xff");
    return file;
}

TEST(tga_is_read) {
    check_file(tga_file(1, false), 1, 2, (DioColor[]){green, 0x80ff0000}, 0);
    check_file(tga_file(1, true), 1, 2, (DioColor[]){0x80ff0000, 0x80ff0000}, 0);
}

static Buffer gif_file(int width) {
    Buffer file = {0};
    PUT(&file, "GIF89a");
    put_little_endian(&file, (uint64_t)width, 2);
    PUT(&file, "\x01\0\x80\0\0"
               "\xff\0\0\0\xff\0"           // two colours,
               "\x21\xf9\x04\x01\0\0\x01\0" // of which the second is transparent
               "\x2c\0\0\0\0\x02\0\x01\0\0" // a frame of 2 x 1
               "\x02\x02\x44\x0a\0\x3b");   // the codes clear, 0, 1 and end
    return file;
}

TEST(gif_keeps_its_transparency) {
    check_file(gif_file(2), 2, 1, (DioColor[]){red, 0}, 1);
}

TEST(sizes_past_the_limit_are_refused) {
    check_too_large(end_png(start_png(2000000, 2000000, 8, RGB, false), "", 1));
    check_too_large(jpeg_file(8193, false));
    check_too_large(bmp_file(2, -8193));
    check_too_large(tga_file(8193, true));
    check_too_large(gif_file(8193));
}

TEST(errors_name_the_file) {
    enter_empty_folder("images");
    write_text("notes.png", "not an image at all");
    DioError error;
    assert_null(dio_image_load("notes.png", &error));
    assert_string_equal(error.message, "notes.png: not a PNG, JPEG, BMP, GIF or TGA image");
    assert_null(dio_texture_load("gone.png", &error));
    assert_int_equal(error.code, DIO_ERROR_FILE);
    assert_false(dio_image_save_png(&(DioImage){&(DioColor){0}, 1, 1, 1}, "no/a.png", &error));
    assert_contains(error.message, "no/a.png: ");
}

TEST(a_run_length_bmp_is_read) {
    Buffer file = {0};
    PUT(&file, "BM");
    // File size, 0, offset; header size, width, height, planes and bits, RLE8, data size, density,
    // colours
    const uint32_t header[] = {72, 0, 62, 40, 2, 2, 1 | 8 << 16, 1, 10, 0, 0, 2, 0};
    for (size_t i = 0; i < sizeof header / sizeof *header; i++)
        put_little_endian(&file, header[i], 4);
    put_little_endian(&file, red & 0xffffff, 4);
    put_little_endian(&file, green & 0xffffff, 4);
    PUT(&file, "\2\1\0\0\1\0\1\1\0\1");
    check_file(file, 2, 2, (DioColor[]){red, green, green, green}, 0);
}

TEST(four_bit_runs_literals_and_jumps_land_in_place) {
    Buffer file = {0};
    PUT(&file, "BM");
    const uint32_t header[] = {0, 0, 66, 40, 5, 3, 1 | 4 << 16, 2, 0, 0, 0, 3, 0, blue, red, green};
    for (int i = 0; i < COUNT_OF(header); i++)
        put_little_endian(&file, header[i], 4);
    PUT(&file, "\6\x12\0\0"           // two colours by turns, past the row's end
               "\0\3\x21\x20"         // three literals
               "\0\2\1\1\1\x10\0\1"); // one right and one up
    check_file(file, 5, 3,
               (DioColor[]){blue, blue, blue, blue, red, green, red, green, blue, blue, red, green,
                            red, green, red},
               0);
}

// ---- Orientation

static Buffer exif_data(int orientation, bool big_endian) {
    void (*put)(Buffer *, uint64_t, int) = big_endian ? put_big_endian : put_little_endian;
    Buffer exif = {0};
    put_bytes(&exif, big_endian ? "MM" : "II", 2);
    // 42, the directory's offset and length; then a width and the orientation, as tag, type, count,
    // value
    const int fields[][2] = {{42, 2}, {8, 4},     {2, 2}, {0x100, 2}, {4, 2},           {1, 4},
                             {6, 4},  {0x112, 2}, {3, 2}, {1, 4},     {orientation, 2}, {0, 6}};
    for (int i = 0; i < COUNT_OF(fields); i++)
        put(&exif, (uint64_t)fields[i][0], fields[i][1]);
    return exif;
}

TEST(all_eight_orientations_come_out_upright) {
    // The stored rows are 1 2 3 and 4 5 6. Exif names the sides that the first row and column show
    // on.
    static const char *const upright[] = {"123456", "123456", "321654", "654321", "456123",
                                          "142536", "415263", "635241", "362514", "123456"};
    for (int orientation = 0; orientation < COUNT_OF(upright); orientation++) {
        Buffer exif = exif_data(orientation, orientation % 2),
               file = start_png(3, 2, 8, GREY, false);
        put_chunk(&file, "eXIf", exif.items, (size_t)exif.count);
        free(exif.items);
        DioColor expected[6];
        for (int i = 0; i < 6; i++)
            expected[i] = DIO_BLACK | 0x010101u * (DioColor)(upright[orientation][i] - '0');
        int width = orientation >= 5 && orientation <= 8 ? 2 : 3;
        check_file(end_png(file, "\0\1\2\3\0\4\5\6", 8), width, 6 / width, expected, 0);
    }
}

TEST(exif_after_a_pngs_pixels_is_ignored_as_browsers_do) {
    Buffer exif = exif_data(6, true), file = end_png(start_png(2, 1, 1, GREY, false), "\0\x40", 2);
    file.count -= 12;
    put_chunk(&file, "eXIf", exif.items, (size_t)exif.count);
    put_chunk(&file, "IEND", "", 0);
    free(exif.items);
    check_file(file, 2, 1, (DioColor[]){DIO_BLACK, DIO_WHITE}, 0);
}

TEST(a_jpeg_is_turned_and_measured_by_its_exif_data) {
    Buffer plain = jpeg_file(2, false), exif = exif_data(8, false), file = {0};
    PUT(&file, "\xff\xd8\xff\xe1\0\x0b"
               "other\0use\xff\xe1");
    put_big_endian(&file, (uint64_t)exif.count + 8, 2);
    PUT(&file, "Exif\0\0");
    put_bytes(&file, exif.items, (size_t)exif.count);
    put_bytes(&file, plain.items + 2, (size_t)plain.count - 2);
    free(plain.items);
    free(exif.items);
    enter_empty_folder("images");
    save_buffer(&file, "photo.jpg");
    assert_int_equal(dio_image_measure("photo.jpg").height, 2);
    check_file(file, 1, 2, (DioColor[]){0xff4080c0, 0xff4080c0}, 0);
}

TEST(a_format_that_is_not_read_is_named_with_the_way_out) {
#define START(literal) literal, sizeof(literal) - 1
    static const struct {
        const char *start;
        size_t size;
        const char *name, *advice;
    } cases[] = {
        {START("\0\1\0\0\xe0\xa5\1\0"), "Aseprite", "Export Sprite Sheet"},
        {START("RIFF\0\1\0\0WEBPVP8L"), "a WebP image", "to PNG"},
        {START("8BPS\0\1"), "PSD", "as PNG"},
        {START("<?xml version='1.0'?>\n<svg "), "SVG", "as PNG"},
        {START("\0\0\0\034ftypavif\0\0\0\0mif1"), "AVIF", "to PNG"},
        {START("\0\0\0\034ftypheic\0\0\0\0mif1"), "HEIC", "to PNG"},
        {START("MM\0*"), "TIFF", "to PNG"},
        {START("gimp xcf v011"), "XCF", "as PNG"},
        {START("PK\3\4\0\0mimetypeapplication/x-krita"), "KRA", "as PNG"},
        {START("version https://git-lfs.github.com/spec/v1"), "Git LFS", "git lfs pull"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        uint8_t file[256] = {0};
        memcpy(file, cases[i].start, cases[i].size);
        DioError error;
        assert_null(dio_image_decode(file, sizeof file, &error));
        assert_contains(error.message, cases[i].name);
        assert_contains(error.message, cases[i].advice);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_palette_keeps_its_transparency),
        cmocka_unit_test(sixteen_bit_samples_ignore_gamma_and_match_their_colour_key_exactly),
        cmocka_unit_test(grey_spreads_over_all_channels),
        cmocka_unit_test(interlaced_passes_land_in_place),
        cmocka_unit_test(saving_and_loading_keeps_every_pixel),
        cmocka_unit_test(jpeg_is_read),
        cmocka_unit_test(bmp_rows_run_either_way),
        cmocka_unit_test(tga_is_read),
        cmocka_unit_test(gif_keeps_its_transparency),
        cmocka_unit_test(sizes_past_the_limit_are_refused),
        cmocka_unit_test(errors_name_the_file),
        cmocka_unit_test(a_run_length_bmp_is_read),
        cmocka_unit_test(four_bit_runs_literals_and_jumps_land_in_place),
        cmocka_unit_test(all_eight_orientations_come_out_upright),
        cmocka_unit_test(exif_after_a_pngs_pixels_is_ignored_as_browsers_do),
        cmocka_unit_test(a_jpeg_is_turned_and_measured_by_its_exif_data),
        cmocka_unit_test(a_format_that_is_not_read_is_named_with_the_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
