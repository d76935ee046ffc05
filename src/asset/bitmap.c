// BMP, GIF and TGA, through the system's stb_image. Its other decoders are left out of the build,
// so no file can reach them.
#include "asset/codec.h"
#include "base/error.h"
#include "base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#ifndef __clang_analyzer__ // which would report on stb's code as ours
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) ((void)0)
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

// stb reads zeros past the end of a file and says nothing, so this watches for it.
typedef struct StbInput {
    const uint8_t *bytes;
    size_t size, at;
    const char *buffer; // stb's own, which is the first to be filled and may be filled in part
    bool cut_short;
} StbInput;

static int read_bytes(void *user, char *target, int wanted) {
    StbInput *input = user;
    if (!input->buffer)
        input->buffer = target;
    size_t left = input->size - input->at;
    size_t size = left < (size_t)wanted ? left : (size_t)wanted;
    if (size < (size_t)wanted && (size == 0 || target != input->buffer))
        input->cut_short = true;
    if (size)
        memcpy(target, input->bytes + input->at, size);
    input->at += size;
    return (int)size;
}

static void skip_bytes(void *user, int count) {
    StbInput *input = user;
    if ((size_t)count > input->size - input->at)
        input->cut_short = true;
    input->at = input->cut_short ? input->size : input->at + (size_t)count;
}

static int at_end(void *user) {
    const StbInput *input = user;
    return input->at == input->size;
}

static bool read_header(const uint8_t *bytes, size_t size, DioImage *header, DioError *error) {
    int width, height;
    if (size == 0 || size > INT_MAX ||
        !stbi_info_from_memory(bytes, (int)size, &width, &height, NULL) || height == INT_MIN) {
        dio_refuse_image(bytes, size, error);
        return false;
    }
    *header = (DioImage){.width = width, .height = abs(height)}; // negative in a top-down BMP
    return dio_image_check_size(header->width, header->height, error);
}

DioImage dio_bitmap_measure(const uint8_t *bytes, size_t size) {
    DioImage header = {0};
    read_header(bytes, size, &header, NULL);
    return header;
}

DioImage *dio_bitmap_decode(const uint8_t *bytes, size_t size, DioError *error) {
    // gif.c has checked the size of each GIF that it makes.
    if (!has_signature(bytes, size, "GIF8") && !read_header(bytes, size, &(DioImage){0}, error))
        return NULL;
    StbInput input = {.bytes = bytes, .size = size};
    const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};
    int width, height, channels;
    uint8_t *rgba = stbi_load_from_callbacks(&callbacks, &input, &width, &height, &channels, 4);
    DioImage *image = NULL;
    if (rgba && !input.cut_short)
        image = dio_image_create(width, height, error);
    else if (!input.cut_short && stbi_failure_reason() &&
             strcmp(stbi_failure_reason(), "outofmem") == 0)
        dio_out_of_memory(error);
    else
        dio_set_error(error, DIO_ERROR_DATA, "damaged image: %s",
                      input.cut_short ? "the file is cut short" : stbi_failure_reason());
    for (int i = 0; image && i < width * height; i++) {
        const uint8_t *pixel = rgba + (ptrdiff_t)i * 4;
        image->pixels[i] = DIO_RGBA(pixel[0], pixel[1], pixel[2], pixel[3]);
    }
    stbi_image_free(rgba);
    return image;
}
