// Images from files. The contents choose the decoder, whatever the file is called.
#include "asset/codec.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <diorama/texture.h>

#include <stdlib.h>
#include <string.h>

// Room for the largest image, uncompressed at 16 bits a channel.
static const size_t max_file_size = (size_t)9 * DIO_MAX_IMAGE_SIZE * DIO_MAX_IMAGE_SIZE;

typedef struct Codec {
    DioImage (*measure)(const uint8_t *bytes, size_t size);
    DioImage *(*decode)(const uint8_t *bytes, size_t size, DioError *error);
} Codec;

static Codec codec_for(const void *bytes, size_t size) {
    if (has_signature(bytes, size, "\x89PNG"))
        return (Codec){dio_png_measure, dio_png_decode};
    if (has_signature(bytes, size, "\xff\xd8\xff"))
        return (Codec){dio_jpeg_measure, dio_jpeg_decode};
    if (dio_is_rle_bmp(bytes, size))
        return (Codec){dio_rle_bmp_measure, dio_rle_bmp_decode};
    return (Codec){dio_bitmap_measure, dio_bitmap_decode};
}

DioImage *dio_image_decode(const void *bytes, size_t size, DioError *error) {
    return codec_for(bytes, size).decode(bytes, size, error);
}

DioImage dio_image_measure(const char *path) {
    Bytes file;
    if (!dio_file_read(path, max_file_size, &file, NULL))
        return (DioImage){0};
    DioImage header = codec_for(file.data, file.size).measure(file.data, file.size);
    free(file.data);
    return dio_image_check_size(header.width, header.height, NULL) ? header : (DioImage){0};
}

DioImage *dio_image_load(const char *path, DioError *error) {
    Bytes file;
    if (!dio_file_read(path, max_file_size, &file, error))
        return NULL;
    DioImage *image = dio_image_decode(file.data, file.size, error);
    free(file.data);
    if (!image)
        dio_blame_file(path, error);
    return image;
}

DioTexture *dio_texture_load(const char *path, DioError *error) {
    DioImage *image = dio_image_load(path, error);
    DioTexture *texture = image ? dio_texture_create(image, error) : NULL;
    dio_image_destroy(image);
    return texture;
}
