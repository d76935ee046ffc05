#pragma once

#include <diorama/image.h>

bool dio_image_check_size(int width, int height, DioError *error);

// The size that a file's header claims, with no pixels. 0 x 0 if it could not be loaded anyway.
DioImage dio_image_measure(const char *path);

static inline DioColor *image_row(const DioImage *image, int y) {
    return image->pixels + (ptrdiff_t)y * image->stride;
}
