// The image decoders. Each checks the size before it allocates, and refuses a file that is cut
// short.
#pragma once

#include "asset/image.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The codecs read and write a DioColor as the bytes blue, green, red, alpha."
#endif

DioImage *dio_png_decode(const uint8_t *bytes, size_t size, DioError *error);
DioImage *dio_jpeg_decode(const uint8_t *bytes, size_t size, DioError *error);

// BMP, TGA, or the first frame of a GIF.
DioImage *dio_bitmap_decode(const uint8_t *bytes, size_t size, DioError *error);

bool dio_is_packed_bmp(const uint8_t *bytes, size_t size);
DioImage *dio_packed_bmp_decode(const uint8_t *bytes, size_t size, DioError *error);
