// Images in memory.
#include "asset/image.h"

#include "base/color.h"
#include "base/error.h"
#include "base/maths.h"

#include <diorama/image.h>

#include <stdlib.h>
#include <string.h>

bool dio_image_check_size(int width, int height, DioError *error) {
    if (width < 1 || height < 1)
        return dio_fail(error, DIO_ERROR_DATA, "%d x %d pixels is empty", width, height);
    if (width > DIO_MAX_IMAGE_SIZE || height > DIO_MAX_IMAGE_SIZE)
        return dio_fail(error, DIO_ERROR_LIMIT, "%d x %d pixels is past the limit of %d a side",
                        width, height, DIO_MAX_IMAGE_SIZE);
    return true;
}

bool dio_image_check(const DioImage *image, DioError *error) {
    if (!image)
        return dio_fail(error, DIO_ERROR_DATA, "the image is NULL: check that it loaded");
    return dio_image_check_size(image->width, image->height, error);
}

bool dio_is_strip(int width, int height) {
    return min_i(width, height) > 0 && max_i(width, height) > DIO_MAX_IMAGE_SIZE &&
           (int64_t)width * height <= (int64_t)DIO_MAX_IMAGE_SIZE * DIO_MAX_IMAGE_SIZE;
}

DioImage *dio_image_create(int width, int height, DioError *error) {
    return dio_image_check_size(width, height, error) ? dio_strip_create(width, height, error)
                                                      : NULL;
}

DioImage *dio_strip_create(int width, int height, DioError *error) {
    if (!dio_is_strip(width, height) && !dio_image_check_size(width, height, error))
        return NULL;
    size_t pixel_bytes = (size_t)width * (size_t)height * sizeof(DioColor);
    DioImage *image = dio_allocate(1, sizeof *image + pixel_bytes, error);
    if (image)
        *image = (DioImage){(DioColor *)(image + 1), width, height, width};
    return image;
}

void dio_image_destroy(DioImage *image) {
    free(image);
}

bool dio_image_apply_mask(DioImage *image, const DioImage *mask, DioError *error) {
    if (!image || !mask)
        return dio_fail(error, DIO_ERROR_DATA, "the %s is NULL: check that it loaded",
                        image ? "mask" : "image");
    if (mask->width != image->width || mask->height != image->height)
        return dio_fail(error, DIO_ERROR_DATA,
                        "the mask is %d x %d pixels, but its texture is %d x %d", mask->width,
                        mask->height, image->width, image->height);
    for (int y = 0; y < image->height; y++) {
        DioColor *row = image_row(image, y);
        const DioColor *mask_row = image_row(mask, y);
        for (int x = 0; x < image->width; x++) {
            DioColor m = mask_row[x];
            uint32_t grey = (color_red(m) + color_green(m) + color_blue(m) + 1) / 3;
            // A mask painted in white on a transparent layer has its holes where nothing was
            // painted.
            row[x] = color_with_alpha(row[x], (grey * color_alpha(m) + 127) / 255);
        }
    }
    return true;
}

DioImage dio_image_crop(const DioImage *image, DioRect area) {
    if (!image)
        return (DioImage){0};
    area = dio_rect_overlap(area, (DioRect){0, 0, image->width, image->height});
    if (area.width == 0 || area.height == 0)
        return (DioImage){image->pixels, 0, 0, image->stride};
    return (DioImage){image_row(image, area.y) + area.x, area.width, area.height, image->stride};
}

// Narrows the two images to where they overlap.
static void overlap(DioImage *target, DioImage *image, int x, int y) {
    *target = dio_image_crop(target, (DioRect){x, y, image->width, image->height});
    *image =
        dio_image_crop(image, (DioRect){max_i(-x, 0), max_i(-y, 0), target->width, target->height});
}

void dio_image_paste(const DioImage *target, const DioImage *image, int x, int y) {
    DioImage to = *target, from = *image;
    overlap(&to, &from, x, y);
    for (int row = 0; row < to.height; row++)
        memcpy(image_row(&to, row), image_row(&from, row), (size_t)to.width * sizeof(DioColor));
}

void dio_image_lay_over(const DioImage *target, const DioImage *image, int x, int y) {
    DioImage to = *target, from = *image;
    overlap(&to, &from, x, y);
    for (int row = 0; row < to.height; row++) {
        DioColor *bottom = image_row(&to, row);
        const DioColor *top = image_row(&from, row);
        for (int i = 0; i < to.width; i++)
            bottom[i] = color_over(top[i], bottom[i]);
    }
}

void dio_image_mirror(const DioImage *image) {
    for (int y = 0; y < image->height; y++)
        for (DioColor *left = image_row(image, y), *right = left + image->width - 1; left < right;
             left++, right--) {
            DioColor color = *left;
            *left = *right;
            *right = color;
        }
}
