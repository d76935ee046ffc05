#include "asset/texture.h"
#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

// Each frame is a texture, with a few kilobytes of its own.
enum { MAX_SHEET_FRAMES = 16384 };

DioSheet *dio_sheet_allocate(int frame_count, DioError *error) {
    if (frame_count > MAX_SHEET_FRAMES) {
        dio_set_error(error, DIO_ERROR_LIMIT, "%d frames is past the limit of %d", frame_count,
                      MAX_SHEET_FRAMES);
        return NULL;
    }
    DioSheet *sheet =
        dio_allocate(1, sizeof *sheet + (size_t)frame_count * sizeof(DioTexture *), error);
    if (sheet) {
        atomic_init(&sheet->references, 1);
        sheet->directions = sheet->band_count = 1;
        sheet->frame_count = frame_count;
    }
    return sheet;
}

DioSheet *dio_sheet_create(const DioImage *image, DioSheetLayout layout, DioError *error) {
    int directions = layout.directions ? layout.directions : 1;
    if (directions != 1 && directions != 4 && directions != 8) {
        dio_set_error(error, DIO_ERROR_DATA, "a sheet has 1, 4 or 8 directions, not %d",
                      directions);
        return NULL;
    }
    int bands = layout.mirrored ? directions / 2 + 1 : directions;
    int width = layout.frame_width ? layout.frame_width : image->width;
    int height = layout.frame_height ? layout.frame_height : image->height / bands;
    if (width < 1 || height < 1 || image->width < width || image->height < height ||
        image->width % width || image->height % (height * bands)) {
        dio_set_error(error, DIO_ERROR_DATA,
                      "%d x %d pixels do not divide into %d band%s of %d x %d frames", image->width,
                      image->height, bands, bands == 1 ? "" : "s", width, height);
        return NULL;
    }
    int columns = image->width / width, count = columns * (image->height / height);
    DioSheet *sheet = dio_sheet_allocate(count, error);
    if (!sheet)
        return NULL;
    sheet->directions = directions;
    sheet->band_count = bands;
    sheet->frame_count = count / bands;
    for (int i = 0; i < count; i++) {
        DioImage frame = dio_image_crop(
            image, (DioRect){i % columns * width, i / columns * height, width, height});
        sheet->frames[i] = dio_texture_create(&frame, error);
        if (!sheet->frames[i]) {
            dio_sheet_release(sheet);
            return NULL;
        }
    }
    return sheet;
}

DioSheet *dio_sheet_retain(DioSheet *sheet) {
    if (sheet)
        atomic_fetch_add(&sheet->references, 1);
    return sheet;
}

void dio_sheet_release(DioSheet *sheet) {
    if (!sheet || atomic_fetch_sub(&sheet->references, 1) > 1)
        return;
    for (int i = 0; i < sheet->band_count * sheet->frame_count; i++)
        dio_texture_release(sheet->frames[i]);
    for (int i = 0; i < sheet->animations.count; i++) {
        free(sheet->animations.items[i].name);
        free(sheet->animations.items[i].steps);
    }
    free(sheet->animations.items);
    free(sheet->image_path);
    free(sheet);
}

bool dio_sheet_add_animation(DioSheet *sheet, const char *name, const DioAnimationStep *steps,
                             int step_count, bool loop, DioError *error) {
    if (dio_sheet_find_animation(sheet, name) >= 0)
        return dio_fail(error, DIO_ERROR_DATA, "animation '%s' is defined twice", name);
    if (step_count < 1)
        return dio_fail(error, DIO_ERROR_DATA, "animation '%s' has no frames", name);
    Animation animation = {.step_count = step_count, .loop = loop};
    for (int i = 0; i < step_count; i++) {
        if (steps[i].frame < 0 || steps[i].frame >= sheet->frame_count)
            return dio_fail(error, DIO_ERROR_DATA,
                            "animation '%s' has frame %d, but the sheet's frames are 0 to %d", name,
                            steps[i].frame, sheet->frame_count - 1);
        animation.seconds += steps[i].seconds;
        if (!(steps[i].seconds > 0) || !isfinite(animation.seconds))
            return dio_fail(error, DIO_ERROR_DATA,
                            "animation '%s' needs a time above 0 for each frame", name);
    }
    animation.name = dio_copy_text(name);
    animation.steps = dio_allocate((size_t)step_count, sizeof *steps, error);
    if (!animation.name || !animation.steps || !array_push(&sheet->animations, animation)) {
        free(animation.name);
        free(animation.steps);
        return dio_out_of_memory(error);
    }
    memcpy(animation.steps, steps, (size_t)step_count * sizeof *steps);
    return true;
}

int dio_sheet_frame_count(const DioSheet *sheet) {
    return sheet->frame_count;
}

DioTexture *dio_sheet_frame(const DioSheet *sheet, int frame) {
    return sheet->frames[clamp_i(frame, 0, sheet->frame_count - 1)];
}

int dio_sheet_find_animation(const DioSheet *sheet, const char *name) {
    for (int i = 0; i < sheet->animations.count; i++)
        if (strcmp(sheet->animations.items[i].name, name) == 0)
            return i;
    return -1;
}

int dio_animation_frame(const Animation *animation, float seconds) {
    int step = 0;
    while (step < animation->step_count - 1 && seconds >= animation->steps[step].seconds)
        seconds -= animation->steps[step++].seconds;
    return animation->steps[step].frame;
}

const DioTexture *dio_sheet_view(const DioSheet *sheet, int frame, float turn, bool *mirrored) {
    int band = floor_i(turn / 360 * (float)sheet->directions + 0.5f) & (sheet->directions - 1);
    *mirrored = band >= sheet->band_count;
    if (*mirrored)
        band = sheet->directions - band;
    return sheet->frames[band * sheet->frame_count + clamp_i(frame, 0, sheet->frame_count - 1)];
}
