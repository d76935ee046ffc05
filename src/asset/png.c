// PNG, through libpng. It reports errors by longjmp, so what must be freed lives with the caller of
// each function that calls setjmp.
#include "asset/codec.h"
#include "asset/png_chunks.h"
#include "base/array.h"
#include "base/color.h"
#include "base/error.h"
#include "base/file.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void on_read_error(png_structp png, const char *message) {
    dio_set_error(png_get_error_ptr(png), DIO_ERROR_DATA, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, uint8_t *target, size_t size) {
    const uint8_t *bytes = take_bytes(png_get_io_ptr(png), size);
    if (!bytes)
        png_error(png, "the file is cut short");
    memcpy(target, bytes, size);
}

typedef DioImage *CreateImageFn(int width, int height, DioError *error);

static bool read_png(png_structp png, png_infop info, CreateImageFn *create, DioImage **image,
                     DioError *error) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    // Skip all but pixels and transparency: gamma, profiles and compressed text.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // ours has the clearer message
    png_read_info(png, info);
    *image =
        create((int)png_get_image_width(png, info), (int)png_get_image_height(png, info), error);
    if (!*image)
        return false;

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_bgr(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < (*image)->height; y++)
            png_read_row(png, (uint8_t *)image_row(*image, y), NULL);
    png_read_end(png, NULL);
    return true;
}

PngChunk dio_png_next_chunk(ByteReader *file) {
    size_t size = take_number(file, 4);
    const uint8_t *type = take_bytes(file, 4), *data = take_bytes(file, size);
    PngChunk chunk = {0};
    if (take_bytes(file, 4)) { // the checksum
        memcpy(chunk.type, type, 4);
        chunk.data = (ByteReader){.bytes = data, .size = size, .big_endian = true};
    }
    return chunk;
}

ByteReader dio_png_find_chunk(const uint8_t *bytes, size_t size, const char *type) {
    ByteReader file = png_chunks(bytes, size);
    for (PngChunk chunk; *(chunk = dio_png_next_chunk(&file)).type && !is_chunk(&chunk, "IDAT");)
        if (is_chunk(&chunk, type))
            return chunk.data;
    return (ByteReader){0};
}

// Browsers, and the third edition of PNG, take Exif data only from before the pixels.
static Orientation find_orientation(const uint8_t *bytes, size_t size) {
    ByteReader exif = dio_png_find_chunk(bytes, size, "eXIf");
    return dio_exif_orientation(exif.bytes, exif.size);
}

DioImage dio_png_measure(const uint8_t *bytes, size_t size) {
    enum { WIDTH_AT = 16, HEIGHT_AT = 20 }; // in the chunk that must come first
    if (size < HEIGHT_AT + sizeof(uint32_t))
        return (DioImage){0};
    return dio_upright_size((int)png_get_uint_32(bytes + WIDTH_AT),
                            (int)png_get_uint_32(bytes + HEIGHT_AT), find_orientation(bytes, size));
}

static DioImage *decode_png(const uint8_t *bytes, size_t size, CreateImageFn *create,
                            DioError *error) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_read_error, on_warning);
    png_infop info = png_create_info_struct(png);
    ByteReader file = {.bytes = bytes, .size = size};
    png_set_read_fn(png, &file, read_bytes);
    DioImage *image = NULL;
    bool ok = info ? read_png(png, info, create, &image, error) : dio_out_of_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    if (ok)
        return dio_turn_upright(image, find_orientation(bytes, size), error);
    dio_image_destroy(image);
    return NULL;
}

DioImage *dio_png_decode(const uint8_t *bytes, size_t size, DioError *error) {
    return decode_png(bytes, size, dio_image_create, error);
}

DioImage *dio_png_decode_strip(const uint8_t *bytes, size_t size, DioError *error) {
    return decode_png(bytes, size, dio_strip_create, error);
}

typedef ARRAY(uint8_t) PngOutput;

// Only memory can fail, as the size has been checked.
static void on_write_error(png_structp png, const char *message) {
    (void)message;
    png_longjmp(png, 1);
}

static void write_bytes(png_structp png, uint8_t *bytes, size_t size) {
    PngOutput *output = png_get_io_ptr(png);
    if (!array_reserve(output, output->count + (int)size))
        png_error(png, "out of memory");
    memcpy(output->items + output->count, bytes, size);
    output->count += (int)size;
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static bool is_opaque(const DioImage *image) {
    DioColor common = ~0u;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            common &= image_row(image, y)[x];
    return color_alpha(common) == 255;
}

static bool write_png(png_structp png, png_infop info, const DioImage *image) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    bool opaque = is_opaque(image);
    png_set_IHDR(png, info, (uint32_t)image->width, (uint32_t)image->height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_write_info(png, info);
    png_set_bgr(png);
    if (opaque)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, (const uint8_t *)image_row(image, y));
    png_write_end(png, NULL);
    return true;
}

bool dio_image_save_png(const DioImage *image, const char *path, DioError *error) {
    if (!dio_image_check(image, error))
        return false;
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_write_error, on_warning);
    png_infop info = png_create_info_struct(png);
    PngOutput output = {0};
    png_set_write_fn(png, &output, write_bytes, flush_nothing);
    bool ok = info && write_png(png, info, image)
                  ? dio_file_write(path, output.items, (size_t)output.count, error)
                  : dio_out_of_memory(error);
    png_destroy_write_struct(&png, &info);
    free(output.items);
    return ok;
}
