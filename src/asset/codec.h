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

DioImage dio_jpeg_measure(const uint8_t *bytes, size_t size);
DioImage *dio_jpeg_decode(const uint8_t *bytes, size_t size, DioError *error);

// BMP, TGA, or the first frame of a GIF.
DioImage dio_bitmap_measure(const uint8_t *bytes, size_t size);
DioImage *dio_bitmap_decode(const uint8_t *bytes, size_t size, DioError *error);

bool dio_is_packed_bmp(const uint8_t *bytes, size_t size);
DioImage dio_packed_bmp_measure(const uint8_t *bytes, size_t size);
DioImage *dio_packed_bmp_decode(const uint8_t *bytes, size_t size, DioError *error);
