#pragma once

#include "base/color.h"

#include <diorama/image.h>

// Room for the largest image, uncompressed at 16 bits a channel.
#define MAX_IMAGE_FILE_SIZE ((size_t)9 * DIO_MAX_IMAGE_SIZE * DIO_MAX_IMAGE_SIZE)

bool dio_image_check_size(int width, int height, DioError *error);

// The same for an image from a caller, which may be NULL.
bool dio_image_check(const DioImage *image, DioError *error);

// A strip is too long for a texture, but has no more pixels than the largest one. Tilesets come so.
bool dio_is_strip(int width, int height);
DioImage *dio_strip_create(int width, int height, DioError *error); // or any smaller image

// The size that a file's header claims, with no pixels. 0 x 0 if it could not be loaded anyway,
// even as a strip.
DioImage dio_image_measure(const char *path);

// What a file holds beside the pixels of its first frame.
typedef struct ImageExtras {
    bool animated;        // it has further frames, for asset/animated.h
    bool pivoted;         // it has the grAb chunk of Doom's tools
    int pivot_x, pivot_y; // pixels from the top left
} ImageExtras;

DioImage *dio_image_load_with_extras(const char *path, ImageExtras *extras, DioError *error);

// The same, but a PNG may be a strip, which has no extras.
DioImage *dio_image_load_strip(const char *path, ImageExtras *extras, DioError *error);

// These put the top left of `image` at x, y of `target`, and clip it. The first replaces the pixels
// there, and the second blends by alpha.
void dio_image_paste(const DioImage *target, const DioImage *image, int x, int y);
void dio_image_lay_over(const DioImage *target, const DioImage *image, int x, int y);

// Left to right, in place.
void dio_image_mirror(const DioImage *image);

static inline DioColor *image_row(const DioImage *image, int y) {
    return image->pixels + (ptrdiff_t)y * image->stride;
}

// Both may be translucent, and so may the result.
static inline DioColor color_over(DioColor top, DioColor bottom) {
    uint32_t upper = color_alpha(top) * 255, lower = color_alpha(bottom) * (255 - color_alpha(top));
    if (upper == 0 || lower == 0)
        return upper ? top : bottom;
    uint32_t sum = upper + lower;
    DioColor mixed = (sum + 127) / 255 << 24;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= ((top >> shift & 255) * upper + (bottom >> shift & 255) * lower + sum / 2) / sum
                 << shift;
    return mixed;
}
