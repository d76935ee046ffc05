// Which way up a photo is. A camera stores rows as its sensor had them, and a tag that says how to
// turn them.
#include "asset/byte_reader.h"
#include "asset/codec.h"
#include "base/maths.h"
#include "base/text.h"

enum { ORIENTATION_TAG = 0x112, SHORT = 3, LONG = 4, ENTRY_SIZE = 12 };
enum { BLOCK = 32 }; // pixels a side that are turned together, to stay in the cache

Orientation dio_exif_orientation(const uint8_t *bytes, size_t size) {
    static const Orientation by_value[] = {
        [2] = {.flip_x = true},
        [3] = {.flip_x = true, .flip_y = true},
        [4] = {.flip_y = true},
        [5] = {.transposed = true},
        [6] = {.transposed = true, .flip_y = true},
        [7] = {.transposed = true, .flip_x = true, .flip_y = true},
        [8] = {.transposed = true, .flip_x = true},
    };
    ByteReader tiff = {
        .bytes = bytes, .size = size, .big_endian = has_signature(bytes, size, "MM")};
    if (!tiff.big_endian && !has_signature(bytes, size, "II"))
        return (Orientation){0};
    size_t directory = number_at(&tiff, 4, 4), count = number_at(&tiff, directory, 2);
    for (size_t i = 0; i < count && !tiff.cut_short; i++) {
        if (number_at(&tiff, directory + 2 + i * ENTRY_SIZE, 2) != ORIENTATION_TAG)
            continue;
        uint32_t type = take_number(&tiff, 2), values = take_number(&tiff, 4);
        uint32_t value = take_number(&tiff, type == LONG ? 4 : 2);
        if ((type == SHORT || type == LONG) && values == 1 && value <= 8)
            return by_value[value];
    }
    return (Orientation){0};
}

DioImage dio_upright_size(int width, int height, Orientation orientation) {
    return orientation.transposed ? (DioImage){.width = height, .height = width}
                                  : (DioImage){.width = width, .height = height};
}

DioImage *dio_turn_upright(DioImage *stored, Orientation orientation, DioError *error) {
    if (!orientation.transposed && !orientation.flip_x && !orientation.flip_y)
        return stored;
    DioImage size = dio_upright_size(stored->width, stored->height, orientation);
    DioImage *upright = dio_image_create(size.width, size.height, error);
    const DioColor *corner = image_row(stored, orientation.flip_y ? stored->height - 1 : 0) +
                             (orientation.flip_x ? stored->width - 1 : 0);
    ptrdiff_t column = orientation.flip_x ? -1 : 1;
    ptrdiff_t row = orientation.flip_y ? -stored->stride : stored->stride;
    ptrdiff_t across = orientation.transposed ? row : column;
    ptrdiff_t down = orientation.transposed ? column : row;
    for (int left = 0; upright && left < size.width; left += BLOCK)
        for (int y = 0; y < size.height; y++)
            for (int x = left; x < min_i(left + BLOCK, size.width); x++)
                image_row(upright, y)[x] = corner[y * down + x * across];
    dio_image_destroy(stored);
    return upright;
}
