#include "asset/image.h"
#include "asset/texture.h"
#include "base/error.h"
#include "base/maths.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const DioVec2 bottom_middle = {0.5f, 1};

static bool check_frame_count(int count, DioError *error) {
    return count <= MAX_SHEET_FRAMES ||
           dio_fail(error, DIO_ERROR_LIMIT, "%d frames is past the limit of %d", count,
                    MAX_SHEET_FRAMES);
}

DioSheet *dio_sheet_allocate(int frame_count, int directions, DioError *error) {
    assert(frame_count > 0 && (directions == 1 || directions == 4 || directions == 8));
    if (!check_frame_count(frame_count, error))
        return NULL;
    size_t views = (size_t)frame_count * (size_t)directions;
    DioSheet *sheet =
        dio_allocate(1, sizeof *sheet + views * (sizeof(DioTexture *) + sizeof(bool)), error);
    if (sheet) {
        atomic_init(&sheet->references, 1);
        sheet->directions = directions;
        sheet->frame_count = frame_count;
        sheet->pivot = bottom_middle;
        sheet->mirrored = (bool *)(sheet->frames + views);
    }
    return sheet;
}

static int view_index(const DioSheet *sheet, int frame, int direction) {
    assert(frame >= 0 && frame < sheet->frame_count);
    assert(direction >= 0 && direction < sheet->directions);
    return direction * sheet->frame_count + frame;
}

void dio_sheet_set_view(DioSheet *sheet, int frame, int direction, DioTexture *texture,
                        bool mirrored) {
    assert(direction > 0 || !mirrored);
    int view = view_index(sheet, frame, direction);
    dio_texture_retain(texture);
    dio_texture_release(sheet->frames[view]);
    sheet->frames[view] = texture;
    sheet->mirrored[view] = mirrored;
}

static void fill_frame(DioSheet *sheet, int frame) {
    int count = sheet->directions;
    bool given[MAX_DIRECTIONS] = {0};
    for (int direction = 0; direction < count; direction++)
        given[direction] = sheet->frames[view_index(sheet, frame, direction)];
    assert(given[0]);
    for (int direction = 1; direction < count; direction++) {
        if (given[direction])
            continue;
        int source = direction;
        if (!given[count - source] && count == MAX_DIRECTIONS && source % 2)
            source = (source + (source < count / 2 ? -1 : 1)) % count;
        bool mirrored = !given[source] && given[count - source];
        source = mirrored ? count - source : given[source] ? source : 0;
        int view = view_index(sheet, frame, source);
        dio_sheet_set_view(sheet, frame, direction, sheet->frames[view],
                           sheet->mirrored[view] != mirrored);
    }
}

void dio_sheet_fill_views(DioSheet *sheet) {
    for (int frame = 0; frame < sheet->frame_count; frame++)
        fill_frame(sheet, frame);
}

DioSheet *dio_sheet_create(const DioImage *image, DioSheetLayout layout, DioError *error) {
    if (!dio_image_check(image, error))
        return NULL;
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
    DioSheet *sheet = check_frame_count(count, error)
                          ? dio_sheet_allocate(count / bands, directions, error)
                          : NULL;
    if (!sheet)
        return NULL;
    for (int i = 0; i < count; i++) {
        DioImage frame = dio_image_crop(
            image, (DioRect){i % columns * width, i / columns * height, width, height});
        sheet->frames[i] = dio_texture_create(&frame, error);
        if (!sheet->frames[i]) {
            dio_sheet_release(sheet);
            return NULL;
        }
    }
    dio_sheet_fill_views(sheet);
    return sheet;
}

void dio_sheet_set_front_only(DioSheet *sheet, int first_frame, int last_frame) {
    int last = min_i(last_frame, dio_sheet_frame_count(sheet) - 1);
    for (int frame = max_i(first_frame, 0); frame <= last; frame++)
        for (int direction = 1; direction < sheet->directions; direction++)
            dio_sheet_set_view(sheet, frame, direction, sheet->frames[frame], false);
}

DioSheet *dio_sheet_retain(DioSheet *sheet) {
    if (sheet)
        atomic_fetch_add(&sheet->references, 1);
    return sheet;
}

void dio_sheet_release(DioSheet *sheet) {
    if (!sheet || atomic_fetch_sub(&sheet->references, 1) > 1)
        return;
    for (int i = 0; i < sheet->directions * sheet->frame_count; i++)
        dio_texture_release(sheet->frames[i]);
    for (int i = 0; i < sheet->animations.count; i++) {
        free(sheet->animations.items[i].name);
        free(sheet->animations.items[i].steps);
    }
    free(sheet->animations.items);
    for (int i = 0; i < sheet->files.count; i++)
        free(sheet->files.items[i]);
    free(sheet->files.items);
    free(sheet);
}

bool dio_sheet_add_animation(DioSheet *sheet, const char *name, const DioAnimationStep *steps,
                             int step_count, bool loop, DioError *error) {
    if (!sheet)
        return dio_fail(error, DIO_ERROR_DATA, "the sheet is NULL: check that it loaded");
    if (!name)
        return dio_fail(error, DIO_ERROR_DATA, "an animation needs a name, not NULL");
    if (dio_sheet_find_animation(sheet, name) >= 0)
        return dio_fail(error, DIO_ERROR_DATA, "animation '%s' is defined twice", name);
    if (!steps || step_count < 1)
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

bool dio_sheet_set_timing(DioSheet *sheet, const char *name, float fps, bool loop) {
    int index = dio_sheet_find_animation(sheet, name);
    if (index < 0 || !(fps == 0 || (fps >= 1e-6f && fps <= 1e6f)))
        return false;
    Animation *animation = &sheet->animations.items[index];
    animation->loop = loop;
    animation->seconds = 0;
    for (int i = 0; i < animation->step_count; i++) {
        if (fps > 0)
            animation->steps[i].seconds = 1 / fps;
        animation->seconds += animation->steps[i].seconds;
    }
    return true;
}

int dio_sheet_frame_count(const DioSheet *sheet) {
    return sheet ? sheet->frame_count : 0;
}

DioTexture *dio_sheet_frame(const DioSheet *sheet, int frame) {
    return sheet ? sheet->frames[clamp_i(frame, 0, sheet->frame_count - 1)] : NULL;
}

DioVec2 dio_sheet_pivot(const DioSheet *sheet) {
    return sheet ? sheet->pivot : bottom_middle;
}

// NULL names the first.
static const Animation *animation_named(const DioSheet *sheet, const char *name) {
    int index = name ? dio_sheet_find_animation(sheet, name) : 0;
    return sheet && index >= 0 && index < sheet->animations.count ? &sheet->animations.items[index]
                                                                  : NULL;
}

float dio_sheet_seconds(const DioSheet *sheet, const char *name) {
    const Animation *animation = animation_named(sheet, name);
    return animation ? animation->seconds : 0;
}

int dio_sheet_frame_at(const DioSheet *sheet, const char *name, double seconds) {
    const Animation *animation = animation_named(sheet, name);
    if (!animation)
        return 0;
    double length = animation->seconds;
    return dio_animation_frame(
        animation, (float)(animation->loop ? fmod(seconds, length) : fmin(seconds, 2 * length)));
}

int dio_sheet_find_animation(const DioSheet *sheet, const char *name) {
    for (int i = 0; sheet && name && i < sheet->animations.count; i++)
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
    int direction = floor_i(turn / 360 * (float)sheet->directions + 0.5f) & (sheet->directions - 1);
    int view = view_index(sheet, clamp_i(frame, 0, sheet->frame_count - 1), direction);
    *mirrored = sheet->mirrored[view];
    return sheet->frames[view];
}
