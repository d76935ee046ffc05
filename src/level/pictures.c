#include "level/pictures.h"

#include "level/sheet/sheet.h"

#include <stdlib.h>
#include <string.h>

// Takes `image`, which may be NULL.
static Picture *new_picture(Loader *loader, DioImage *image, const DioError *error) {
    Picture *picture = dio_keep_copy(loader, &(Picture){.image = image}, sizeof *picture);
    if (!picture || !dio_allocated(loader, array_push(&loader->pictures.all, picture))) {
        dio_image_destroy(image);
        return NULL;
    }
    if (!image && error)
        picture->error = dio_keep_copy(loader, error, sizeof *error);
    return !image || dio_spend(loader, image_bytes(image->width, image->height)) ? picture : NULL;
}

// A failure is remembered too, and reported for each use.
static Picture *usable(Loader *loader, Picture *picture) {
    if (picture && picture->error)
        dio_report_error(loader, picture->error);
    return picture && picture->image ? picture : NULL;
}

static Picture *remember(Loader *loader, const char *name, Picture *picture) {
    return picture && dio_allocated(loader, dio_names_set(&loader->pictures.images, name, picture))
               ? picture
               : NULL;
}

static Picture *find_still(Loader *loader, const char *path, bool may_be_strip) {
    Picture *picture = dio_names_get(&loader->pictures.images, path);
    if (!picture && dio_survey_allows(loader, path)) {
        DioError error;
        dio_note_file(loader, path);
        ImageExtras extras = {0};
        DioImage *image = may_be_strip ? dio_image_load_strip(path, &extras, &error)
                                       : dio_image_load_with_extras(path, &extras, &error);
        if (!image)
            dio_explain_missing(loader, path, &error);
        picture = remember(loader, path, new_picture(loader, image, &error));
        if (picture)
            picture->extras = extras;
    }
    return usable(loader, picture);
}

Picture *dio_find_strip(Loader *loader, const char *path) {
    return find_still(loader, path, true);
}

Picture *dio_find_image(Loader *loader, const char *path) {
    Picture *picture = find_still(loader, path, false);
    DioError error;
    if (!picture || dio_image_check(picture->image, &error))
        return picture;
    dio_blame_file(path, &error); // it is known already, as a tileset's strip
    dio_report_error(loader, &error);
    return NULL;
}

static Picture *read_masked(Loader *loader, const DioImage *image, const DioImage *mask) {
    DioError error;
    DioImage *copy = dio_image_create(image->width, image->height, &error);
    if (copy)
        dio_image_paste(copy, image, 0, 0);
    if (copy && !dio_image_apply_mask(copy, mask, &error)) {
        dio_image_destroy(copy);
        copy = NULL;
    }
    return new_picture(loader, copy, &error);
}

// Remembers a picture that was made from files, or that it could not be.
static Picture *remember_made(Loader *loader, const char *name, Picture *picture) {
    return usable(loader,
                  remember(loader, name, picture ? picture : new_picture(loader, NULL, NULL)));
}

static Picture *find_image_file(Loader *loader, const char *path, const char *mask_path) {
    Picture *still = dio_find_image(loader, path);
    dio_survey_texture(loader, path);
    const Picture *mask = mask_path ? dio_find_image(loader, mask_path) : NULL;
    if (!still || (mask_path && !mask))
        return NULL;
    if (!mask && !still->extras.animated)
        return still;
    const char *name = dio_keep_text(loader, "%s\n%s", path, mask ? mask_path : "");
    Picture *known = name ? dio_names_get(&loader->pictures.images, name) : NULL;
    if (known || !name)
        return usable(loader, known);
    return remember_made(loader, name,
                         still->extras.animated
                             ? dio_read_animated(loader, path, mask ? mask->image : NULL)
                             : read_masked(loader, still->image, mask->image));
}

Picture *dio_find_frames(Loader *loader, const char *path) {
    return find_image_file(loader, path, NULL);
}

Picture *dio_find_picture(Loader *loader, const char *path, const char *mask_path) {
    // A path that has been read as an image needs no look at the disk.
    bool exported = dio_has_extension(path, ".json");
    if (!exported &&
        (dio_names_get(&loader->pictures.images, path) || !dio_names_loose_frames(path)))
        return find_image_file(loader, path, mask_path);
    if (mask_path)
        dio_report(loader, "%s takes no mask",
                   exported ? "a sheet from Aseprite" : "a folder or pattern of frames");
    const char *name = dio_keep_text(loader, "\n%s", path);
    Picture *known = name ? dio_names_get(&loader->pictures.images, name) : NULL;
    if (known || !name)
        return usable(loader, known);
    return remember_made(loader, name,
                         exported ? dio_read_aseprite(loader, path)
                                  : dio_read_loose_frames(loader, path));
}

// Leaves the first frame on the canvas.
static DioSheet *paint_sheet(const DioImage *canvas, int frame_count, PaintFn *paint, void *user,
                             DioError *error) {
    DioSheet *sheet = dio_sheet_allocate(frame_count, 1, error);
    for (int i = 0; sheet && i < frame_count; i++) {
        memset(canvas->pixels, 0, (size_t)image_bytes(canvas->width, canvas->height));
        paint(i, canvas, user);
        sheet->frames[i] = dio_texture_create(canvas, error);
        if (!sheet->frames[i]) {
            dio_sheet_release(sheet);
            return NULL;
        }
    }
    if (sheet)
        dio_image_paste(canvas, dio_texture_image(sheet->frames[0]), 0, 0);
    return sheet;
}

Picture *dio_paint_picture(Loader *loader, int width, int height, int frame_count, PaintFn *paint,
                           void *user) {
    uint64_t sheet_bytes = (uint64_t)frame_count * dio_texture_bytes(width, height);
    if (!dio_spend(loader, frame_count > 1 ? sheet_bytes : 0))
        return NULL;
    DioError error;
    Picture *picture =
        usable(loader, new_picture(loader, dio_image_create(width, height, &error), &error));
    if (!picture)
        return NULL;
    if (frame_count == 1) {
        paint(0, picture->image, user);
        return picture;
    }
    picture->sheet = dio_keep_sheet(
        loader, paint_sheet(picture->image, frame_count, paint, user, &error), &error);
    return picture->sheet ? picture : NULL;
}

DioTexture *dio_picture_texture(Loader *loader, Picture *picture) {
    if (!picture)
        return NULL;
    if (picture->sheet)
        return dio_sheet_frame(picture->sheet, 0);
    const DioImage *image = picture->image;
    if (!picture->texture && dio_spend(loader, dio_texture_bytes(image->width, image->height))) {
        DioError error;
        picture->texture = dio_texture_create(image, &error);
        if (!picture->texture)
            dio_report_error(loader, &error);
    }
    return picture->texture;
}

DioSheet *dio_picture_sheet(Loader *loader, Picture *picture) {
    DioTexture *texture = dio_picture_texture(loader, picture);
    if (texture && !picture->sheet) {
        picture->sheet = dio_new_sheet(loader, 1, 1);
        if (picture->sheet)
            picture->sheet->frames[0] = dio_texture_retain(texture);
    }
    return texture ? picture->sheet : NULL;
}

void dio_forget_pictures(Loader *loader) {
    for (int i = 0; i < loader->pictures.all.count; i++) {
        dio_image_destroy(loader->pictures.all.items[i]->image);
        dio_texture_release(loader->pictures.all.items[i]->texture);
    }
    free(loader->pictures.all.items);
    free(loader->pictures.images.slots);
    free(loader->pictures.cut_sheets.slots);
}
