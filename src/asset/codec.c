// Images from files. The contents choose the decoder, whatever the file is called.
#include "asset/codec.h"

#include "base/error.h"
#include "base/file.h"

#include <diorama/texture.h>

#include <stdlib.h>
#include <string.h>

// Room for the largest image, uncompressed at 16 bits a channel.
static const size_t max_file_size = (size_t)9 * DIO_MAX_IMAGE_SIZE * DIO_MAX_IMAGE_SIZE;

static bool starts_with(const void *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

DioImage *dio_image_decode(const void *bytes, size_t size, DioError *error) {
    if (starts_with(bytes, size, "\x89PNG"))
        return dio_png_decode(bytes, size, error);
    if (starts_with(bytes, size, "\xff\xd8\xff"))
        return dio_jpeg_decode(bytes, size, error);
    if (dio_is_packed_bmp(bytes, size))
        return dio_packed_bmp_decode(bytes, size, error);
    return dio_bitmap_decode(bytes, size, error);
}

DioImage *dio_image_load(const char *path, DioError *error) {
    Bytes file;
    if (!dio_file_read(path, max_file_size, &file, error))
        return NULL;
    DioImage *image = dio_image_decode(file.data, file.size, error);
    free(file.data);
    if (!image && error)
        dio_set_error(error, error->code, "%s: %s", path, error->message);
    return image;
}

DioTexture *dio_texture_load(const char *path, DioError *error) {
    DioImage *image = dio_image_load(path, error);
    DioTexture *texture = image ? dio_texture_create(image, error) : NULL;
    dio_image_destroy(image);
    return texture;
}
