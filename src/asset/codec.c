// Images from files. The contents choose the decoder, whatever the file is called.
#include "asset/codec.h"

#include "asset/animated.h"
#include "asset/png_chunks.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <diorama/texture.h>

#include <stdlib.h>
#include <string.h>

typedef struct ImageCodec {
    DioImage (*measure)(const uint8_t *bytes, size_t size);
    DioImage *(*decode)(const uint8_t *bytes, size_t size, DioError *error);
} ImageCodec;

static ImageCodec codec_for(const void *bytes, size_t size) {
    if (has_signature(bytes, size, "\x89PNG"))
        return (ImageCodec){dio_png_measure, dio_png_decode};
    if (has_signature(bytes, size, "\xff\xd8\xff"))
        return (ImageCodec){dio_jpeg_measure, dio_jpeg_decode};
    if (has_signature(bytes, size, "GIF8"))
        return (ImageCodec){dio_gif_measure, dio_gif_decode};
    if (dio_is_rle_bmp(bytes, size))
        return (ImageCodec){dio_rle_bmp_measure, dio_rle_bmp_decode};
    return (ImageCodec){dio_bitmap_measure, dio_bitmap_decode};
}

bool dio_is_image(const uint8_t *bytes, size_t size) {
    return codec_for(bytes, size).decode != dio_bitmap_decode ||
           (has_signature(bytes, size, "BM") && !has_signature(bytes, size, "BMF\x03"));
}

DioImage *dio_image_decode(const void *bytes, size_t size, DioError *error) {
    size = bytes ? size : 0;
    return codec_for(bytes, size).decode(bytes, size, error);
}

static bool is_png_strip(Bytes file) {
    DioImage header = has_signature(file.data, file.size, "\x89PNG")
                          ? dio_png_measure(file.data, file.size)
                          : (DioImage){0};
    return dio_is_strip(header.width, header.height);
}

DioImage dio_image_measure(const char *path) {
    Bytes file;
    if (!dio_file_read(path, MAX_IMAGE_FILE_SIZE, &file, NULL))
        return (DioImage){0};
    DioImage header = codec_for(file.data, file.size).measure(file.data, file.size);
    bool fits = dio_image_check_size(header.width, header.height, NULL) || is_png_strip(file);
    free(file.data);
    return fits ? header : (DioImage){0};
}

static bool find_extras(const uint8_t *bytes, size_t size, ImageExtras *extras, DioError *error) {
    AnimatedImage animated;
    bool opened = dio_animated_open(bytes, size, &animated, error);
    *extras = (ImageExtras){.animated = animated.patches.count > 1};
    dio_animated_close(&animated);
    if (has_signature(bytes, size, "\x89PNG")) {
        ByteReader offsets = dio_png_find_chunk(bytes, size, "grAb");
        extras->pivot_x = (int)take_number(&offsets, 4);
        extras->pivot_y = (int)take_number(&offsets, 4);
        extras->pivoted = !offsets.cut_short;
    }
    return opened;
}

static DioImage *load_image(const char *path, bool may_be_strip, ImageExtras *extras,
                            DioError *error) {
    Bytes file;
    if (!dio_file_read(path, MAX_IMAGE_FILE_SIZE, &file, error))
        return NULL;
    bool strip = may_be_strip && is_png_strip(file);
    DioImage *image = strip ? dio_png_decode_strip(file.data, file.size, error)
                            : dio_image_decode(file.data, file.size, error);
    if (image && extras && !strip && !find_extras(file.data, file.size, extras, error)) {
        dio_image_destroy(image);
        image = NULL;
    }
    free(file.data);
    if (!image)
        dio_blame_file(path, error);
    return image;
}

DioImage *dio_image_load(const char *path, DioError *error) {
    return load_image(path, false, NULL, error);
}

DioImage *dio_image_load_with_extras(const char *path, ImageExtras *extras, DioError *error) {
    return load_image(path, false, extras, error);
}

DioImage *dio_image_load_strip(const char *path, ImageExtras *extras, DioError *error) {
    return load_image(path, true, extras, error);
}

DioTexture *dio_texture_load(const char *path, DioError *error) {
    DioImage *image = dio_image_load(path, error);
    DioTexture *texture = image ? dio_texture_create(image, error) : NULL;
    dio_image_destroy(image);
    return texture;
}
