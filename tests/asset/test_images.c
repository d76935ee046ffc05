// Image files, built here byte by byte from each format's description.
#include "support/buffer.h"
#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// libjpeg needs the headers above.
#include <jpeglib.h>

#define PUT(buffer, literal) put_bytes(buffer, literal, sizeof(literal) - 1)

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

enum { GREY = 0, RGB = 2, PALETTE = 3, GREY_ALPHA = 4 };

static void put_chunk(Buffer *file, const char *type, const void *data, size_t size) {
    put_big_endian(file, size, 4);
    int start = file->count;
    put_bytes(file, type, 4);
    put_bytes(file, data, size);
    put_big_endian(file, crc32(0, file->items + start, (unsigned)size + 4), 4);
}

static Buffer start_png(int width, int height, uint8_t bits, uint8_t color, bool interlaced) {
    Buffer file = {0}, header = {0};
    put_big_endian(&header, (uint64_t)width, 4);
    put_big_endian(&header, (uint64_t)height, 4);
    put_bytes(&header, (uint8_t[]){bits, color, 0, 0, interlaced}, 5);
    PUT(&file, "\x89PNG\r\n\x1a\n");
    put_chunk(&file, "IHDR", header.items, (size_t)header.count);
    free(header.items);
    return file;
}

// Each row starts with its filter, 0.
static Buffer end_png(Buffer file, const char *rows, size_t size) {
    uint8_t packed[256];
    uLongf packed_size = sizeof packed;
    assert_int_equal(compress(packed, &packed_size, (const uint8_t *)rows, size), Z_OK);
    put_chunk(&file, "IDAT", packed, packed_size);
    put_chunk(&file, "IEND", "", 0);
    return file;
}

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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
