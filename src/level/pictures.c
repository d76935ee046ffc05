#include "level/pictures.h"

#include <stdlib.h>
#include <string.h>

// A few kilobytes of PNG can hold 256 MB of pixels, so a level's total has a limit too.
enum { MAX_PICTURE_MEGABYTES = 2048 };

static bool over_limit(const Loader *loader) {
    return loader->image_bytes > (uint64_t)MAX_PICTURE_MEGABYTES << 20;
}

bool dio_spend_pixels(Loader *loader, uint64_t pixels) {
    loader->image_bytes += pixels * sizeof(DioColor);
    if (!over_limit(loader))
        return true;
    DioError error;
    dio_set_error(&error, DIO_ERROR_LIMIT, "the level's pictures are past the limit of %d MB",
                  MAX_PICTURE_MEGABYTES);
    dio_report_error(loader, &error);
    return false;
}

static uint64_t pixel_count(const DioImage *image) {
    return (uint64_t)image->width * (uint64_t)image->height;
}

static DioImage *masked_copy(const DioImage *image, const DioImage *mask, DioError *error) {
    DioImage *copy = dio_image_create(image->width, image->height, error);
    if (!copy)
        return NULL;
    memcpy(copy->pixels, image->pixels, (size_t)pixel_count(image) * sizeof(DioColor));
    if (dio_image_apply_mask(copy, mask, error))
        return copy;
    dio_image_destroy(copy);
    return NULL;
}

// The picture of that name: a file, or else `plain` with `mask` applied. A failure is remembered
// too, and reported for each use.
static Picture *find(Loader *loader, const char *name, const Picture *plain, const Picture *mask) {
    Picture *picture = dio_names_get(&loader->images, name);
    if (!picture && dio_spend_pixels(loader, 0)) {
        picture = dio_keep_named(loader, &loader->images, name, &(Picture){0}, sizeof *picture);
        if (!picture)
            return NULL;
        if (!plain)
            dio_note_file(loader, name);
        DioError error;
        picture->image =
            plain ? masked_copy(plain->image, mask->image, &error) : dio_image_load(name, &error);
        if (picture->image)
            dio_spend_pixels(loader, pixel_count(picture->image));
        else
            picture->error = dio_keep_copy(loader, &error, sizeof error);
    }
    if (picture && picture->error)
        dio_report_error(loader, picture->error);
    return picture && picture->image ? picture : NULL;
}

Picture *dio_find_picture(Loader *loader, const char *path, const char *mask_path) {
    Picture *plain = find(loader, path, NULL, NULL);
    if (!mask_path)
        return plain;
    const Picture *mask = find(loader, mask_path, NULL, NULL);
    const char *name = plain && mask ? dio_keep_text(loader, "%s\n%s", path, mask_path) : NULL;
    return name ? find(loader, name, plain, mask) : NULL;
}

DioTexture *dio_picture_texture(Loader *loader, Picture *picture) {
    if (!picture)
        return NULL;
    // Mipmaps add a third.
    if (!picture->texture && dio_spend_pixels(loader, pixel_count(picture->image) * 4 / 3)) {
        DioError error;
        picture->texture = dio_texture_create(picture->image, &error);
        if (!picture->texture)
            dio_report_error(loader, &error);
    }
    return picture->texture;
}

void dio_forget_pictures(Loader *loader) {
    for (size_t i = 0; i < loader->images.capacity; i++) {
        Picture *picture = loader->images.slots[i].value;
        if (picture) {
            dio_image_destroy(picture->image);
            dio_texture_release(picture->texture);
        }
    }
    free(loader->images.slots);
    dio_texture_release(loader->grass);
    dio_texture_release(loader->marker);
}
