// Fonts from files. The contents choose the reader, whatever the file is called.
#include "asset/bitmap_font.h"
#include "asset/codec.h"
#include "base/error.h"

#include <stdlib.h>

enum { MAX_FILE_BYTES = 128 << 20 };

// Takes the bytes, even on failure.
static DioFont *open_font(Bytes bytes, int index, DioError *error) {
    if (!dio_is_image(bytes.data, bytes.size))
        return dio_outline_font_open(bytes, index, error);
    DioImage *image = dio_image_decode(bytes.data, bytes.size, error);
    DioFont *font = image ? dio_font_from_bare_image(image, error) : NULL;
    dio_image_destroy(image);
    free(bytes.data);
    return font;
}

DioFont *dio_font_decode(const void *bytes, size_t size, DioError *error) {
    size = bytes ? size : 0;
    if (size > MAX_FILE_BYTES) {
        dio_set_error(error, DIO_ERROR_LIMIT, "larger than the limit of %d bytes", MAX_FILE_BYTES);
        return NULL;
    }
    if (dio_is_bmfont(bytes, size)) {
        dio_set_error(error, DIO_ERROR_DATA,
                      "a BMFont names its images, so read it with dio_font_load");
        return NULL;
    }
    uint8_t *copy = dio_allocate(size, 1, error);
    if (copy && size > 0)
        memcpy(copy, bytes, size);
    return copy ? open_font((Bytes){copy, size}, 0, error) : NULL;
}

DioFont *dio_font_load_face(const char *path, int index, DioError *error) {
    Bytes bytes;
    if (!dio_file_read(path, MAX_FILE_BYTES, &bytes, error))
        return NULL;
    if (dio_is_bmfont(bytes.data, bytes.size)) {
        DioFont *font = dio_bmfont_read(path, (char *)bytes.data, error);
        free(bytes.data);
        return font;
    }
    DioFont *font = open_font(bytes, index, error);
    if (!font)
        dio_blame_file(path, error);
    return font;
}

DioFont *dio_font_load(const char *path, DioError *error) {
    return dio_font_load_face(path, 0, error);
}
