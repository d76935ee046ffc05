// The image decoders. Each checks the size before it allocates, and refuses a file that is cut
// short.
#pragma once

#include "asset/image.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The codecs read and write a DioColor as the bytes blue, green, red, alpha."
#endif

// Each measure reads a header alone, and gives an image without pixels: 0 x 0 if it is damaged.
DioImage dio_png_measure(const uint8_t *bytes, size_t size);
DioImage *dio_png_decode(const uint8_t *bytes, size_t size, DioError *error);
DioImage *dio_png_decode_strip(const uint8_t *bytes, size_t size, DioError *error);

DioImage dio_jpeg_measure(const uint8_t *bytes, size_t size);
DioImage *dio_jpeg_decode(const uint8_t *bytes, size_t size, DioError *error);

// The first frame.
DioImage dio_gif_measure(const uint8_t *bytes, size_t size);
DioImage *dio_gif_decode(const uint8_t *bytes, size_t size, DioError *error);

// BMP, TGA, or a GIF that gif.c has made of one frame.
DioImage dio_bitmap_measure(const uint8_t *bytes, size_t size);
DioImage *dio_bitmap_decode(const uint8_t *bytes, size_t size, DioError *error);

bool dio_is_rle_bmp(const uint8_t *bytes, size_t size);
DioImage dio_rle_bmp_measure(const uint8_t *bytes, size_t size);
DioImage *dio_rle_bmp_decode(const uint8_t *bytes, size_t size, DioError *error);

// Whether the bytes start as an image does. A TGA has no such sign.
bool dio_is_image(const uint8_t *bytes, size_t size);

// Fails with the name of a format that none of them reads, if it is a known one. Always false.
bool dio_refuse_image(const uint8_t *bytes, size_t size, DioError *error);

// ---- Exif

// What makes a stored image upright: first the flips, then the swap of rows and columns.
typedef struct Orientation {
    bool flip_x, flip_y, transposed;
} Orientation;

// From Exif data, which starts with its byte order. Data that is damaged turns nothing.
Orientation dio_exif_orientation(const uint8_t *bytes, size_t size);
DioImage dio_upright_size(int width, int height, Orientation orientation);

// Takes the image, even on failure.
DioImage *dio_turn_upright(DioImage *stored, Orientation orientation, DioError *error);
