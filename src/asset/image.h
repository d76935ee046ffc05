#pragma once

#include <diorama/image.h>

bool dio_image_check_size(int width, int height, DioError *error);

static inline DioColor *image_row(const DioImage *image, int y) {
    return image->pixels + (ptrdiff_t)y * image->stride;
}
