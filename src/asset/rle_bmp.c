// Run-length BMP. Paint programs save paletted pictures so, and stb does not read it.
#include "asset/byte_reader.h"
#include "asset/codec.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"

// Where the header has these, as 32-bit words.
enum {
    PIXELS_AT = 10,
    HEADER_AT = 14, // which starts with its own size, and which the palette follows
    WIDTH_AT = 18,
    HEIGHT_AT = 22,
    COMPRESSION_AT = 30,
    COLOR_COUNT_AT = 46,
};
enum { LEAST_HEADER_SIZE = 40, RLE8 = 1, RLE4 = 2 };
enum { END_OF_ROW, END_OF_IMAGE, JUMP }; // after a zero; anything higher counts literal pixels

bool dio_is_rle_bmp(const uint8_t *bytes, size_t size) {
    ByteReader file = {.bytes = bytes, .size = size};
    uint32_t compression = number_at(&file, COMPRESSION_AT, 4);
    return size >= HEADER_AT + LEAST_HEADER_SIZE && has_signature(bytes, size, "BM") &&
           number_at(&file, HEADER_AT, 4) >= LEAST_HEADER_SIZE &&
           (compression == RLE8 || compression == RLE4);
}

DioImage dio_rle_bmp_measure(const uint8_t *bytes, size_t size) {
    ByteReader file = {.bytes = bytes, .size = size};
    int width = (int)number_at(&file, WIDTH_AT, 4);
    return (DioImage){.width = width, .height = (int)number_at(&file, HEIGHT_AT, 4)};
}

static void read_palette(ByteReader file, int bits, DioColor palette[256]) {
    uint32_t count = number_at(&file, COLOR_COUNT_AT, 4);
    if (count == 0 || count > 1u << bits)
        count = 1u << bits;
    file.at = HEADER_AT + (size_t)number_at(&file, HEADER_AT, 4);
    for (uint32_t i = 0; i < 256; i++)
        palette[i] = DIO_BLACK | (i < count ? take_number(&file, 4) : 0);
}

// Rows run from the bottom up. Encoders pad a row with runs past its end, which are dropped.
static void read_runs(ByteReader *file, int bits, const DioColor *palette, const DioImage *image) {
    for (int x = 0, y = image->height - 1; !file->cut_short;) {
        int count = (int)take_number(file, 1);
        const uint8_t *indices = take_bytes(file, 1);
        bool literal = count == 0;
        if (!indices || (literal && *indices == END_OF_IMAGE))
            return;
        if (literal && *indices <= JUMP) {
            x = *indices == JUMP ? min_i(x + (int)take_number(file, 1), image->width) : 0;
            y = max_i(y - (*indices == JUMP ? (int)take_number(file, 1) : 1), -1);
            continue;
        }
        if (literal) {
            count = *indices;
            indices = take_bytes(file, (size_t)(count * bits + 15) / 16 * 2);
        }
        for (int i = 0; indices && y >= 0 && i < count && x < image->width; i++) {
            int index = indices[literal ? i * bits / 8 : 0];
            image_row(image, y)[x++] = palette[bits == 8 ? index : i % 2 ? index & 15 : index >> 4];
        }
    }
}

DioImage *dio_rle_bmp_decode(const uint8_t *bytes, size_t size, DioError *error) {
    DioImage header = dio_rle_bmp_measure(bytes, size);
    DioImage *image = dio_image_create(header.width, header.height, error);
    if (!image)
        return NULL;
    ByteReader file = {.bytes = bytes, .size = size};
    int bits = number_at(&file, COMPRESSION_AT, 4) == RLE8 ? 8 : 4;
    DioColor palette[256];
    read_palette(file, bits, palette);
    for (int i = 0; i < image->width * image->height; i++)
        image->pixels[i] = palette[0]; // for what the runs jump over
    file.at = number_at(&file, PIXELS_AT, 4);
    read_runs(&file, bits, palette, image);
    if (!file.cut_short)
        return image;
    dio_set_error(error, DIO_ERROR_DATA, "damaged run-length BMP: the file is cut short");
    dio_image_destroy(image);
    return NULL;
}
