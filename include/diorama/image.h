// Images are pixels that you can read, change and save.
#ifndef DIORAMA_IMAGE_H
#define DIORAMA_IMAGE_H

#include <diorama/base.h>

#define DIO_MAX_IMAGE_SIZE 8192 // pixels a side

// A plain view of pixels, so it can describe your own memory too. Row 0 is the top.
typedef struct DioImage {
    DioColor *pixels;
    int width, height;
    int stride; // pixels from one row to the next
} DioImage;

// A transparent image.
DIO_API DioImage *dio_image_create(int width, int height, DioError *error);

// Reads PNG, JPEG, BMP, GIF or TGA. A photo is turned upright, as its Exif data says. Gamma and
// colour profiles are ignored, and so are all frames but the first: dio_sheet_load reads those.
DIO_API DioImage *dio_image_load(const char *path, DioError *error);
DIO_API DioImage *dio_image_decode(const void *bytes, size_t size, DioError *error);

// Frees an image that came from one of the three calls above. Every destroy call accepts NULL.
DIO_API void dio_image_destroy(DioImage *image);

DIO_API bool dio_image_save_png(const DioImage *image, const char *path, DioError *error);

// Replaces the alpha by a mask of the same size: white is opaque and black is a hole.
DIO_API bool dio_image_apply_mask(DioImage *image, const DioImage *mask, DioError *error);

// The part of `image` inside `area`. It shares the pixels, and may be empty.
DIO_API DioImage dio_image_crop(const DioImage *image, DioRect area);

#endif
