// Sprite sheets and their animations, from keys.
#include "level/pictures.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_STEPS = 65536,
    FRAME_OVERHEAD = 128, // what a frame's own bookkeeping costs, in pixels
};

typedef ARRAY(DioAnimationStep) Steps;

static const char *scan_frame(const char *text, int *frame) {
    size_t length = strspn(text, "0123456789");
    if (length < 1 || length > 5)
        return NULL;
    *frame = (int)strtol(text, NULL, 10);
    return text + length;
}

static bool add_steps(Loader *loader, Steps *steps, int first, int last, float seconds) {
    int count = abs(last - first) + 1;
    if (steps->count + count > MAX_STEPS)
        return dio_problem(loader, "an animation has more than %d steps", MAX_STEPS);
    if (!dio_spend_pixels(loader, (uint64_t)count * 2) ||
        !dio_allocated(loader, array_reserve(steps, steps->count + count)))
        return false;
    for (int i = 0; i < count; i++)
        steps->items[steps->count++] = (DioAnimationStep){first + (last < first ? -i : i), seconds};
    return true;
}

// Items of the form FIRST[-LAST][@SECONDS], with spaces between.
static bool parse_steps(Loader *loader, DioProperty animation, float fps, Steps *steps) {
    for (const char *text = animation.value; *text; text += strspn(text, " ")) {
        int first = 0;
        text = scan_frame(text, &first);
        int last = first;
        float seconds = 1 / fps;
        if (text && *text == '-')
            text = scan_frame(text + 1, &last);
        if (text && *text == '@')
            text = dio_scan_number(text + 1, &seconds);
        if (!text || (*text && *text != ' '))
            return dio_problem(loader,
                               "animation '%s' must list frames as in '0 1-3 4@0.5', not '%s'",
                               animation.key, animation.value);
        if (!add_steps(loader, steps, first, last, seconds))
            return false;
    }
    return true;
}

static void add_animation(Loader *loader, DioSheet *sheet, DioProperty animation, float fps,
                          bool loop) {
    Steps steps = {0};
    DioError error;
    if (parse_steps(loader, animation, fps, &steps) &&
        !dio_sheet_add_animation(sheet, animation.key, steps.items, steps.count, loop, &error))
        dio_report_error(loader, &error);
    free(steps.items);
}

static DioSheet *cut_sheet(Loader *loader, const DioImage *image, DioSheetLayout layout) {
    if (!dio_spend_pixels(loader, (uint64_t)image->width * (uint64_t)image->height * 4 / 3))
        return NULL;
    DioError error;
    DioSheet *sheet = dio_sheet_create(image, layout, &error);
    if (!sheet) {
        dio_report_error(loader, &error);
        return NULL;
    }
    if (!dio_allocated(loader, array_push(&loader->level->sheets, sheet))) {
        dio_sheet_release(sheet);
        return NULL;
    }
    int frames = dio_sheet_frame_count(sheet) * layout.directions;
    dio_spend_pixels(loader, (uint64_t)frames * FRAME_OVERHEAD);
    return sheet;
}

DioSheet *dio_take_sheet(Keys *keys, const Picture *picture, bool always, const char **animation) {
    Loader *loader = keys->loader;
    DioVec2 size = {0};
    float directions = 1, fps = 10;
    bool mirrored = false;
    bool cut = dio_take_pair(keys, "frame_size", WHOLE(1, DIO_MAX_IMAGE_SIZE), &size);
    cut |= dio_take_number(keys, "directions", WHOLE(1, 8), &directions);
    dio_take_switch(keys, "mirrored", &mirrored);
    bool timed = dio_take_number(keys, "fps", ABOVE_ZERO, &fps);
    DioSheetLayout layout = {(int)size.x, (int)size.y, (int)directions, mirrored};
    DioSheet *sheet = picture && (cut || always) ? cut_sheet(loader, picture->image, layout) : NULL;

    *animation = NULL;
    for (int i = 0; i < keys->count; i++) {
        DioProperty listed;
        bool loop = dio_take_prefixed(keys, "loop.NAME", i, &listed);
        if (!loop && !dio_take_prefixed(keys, "once.NAME", i, &listed))
            continue;
        if (sheet)
            add_animation(loader, sheet, listed, fps, loop);
        if (!*animation)
            *animation = listed.key;
    }
    if ((timed || *animation) && !cut && !always)
        dio_report(loader, "an animation needs frame_size=");
    if (sheet && timed && !*animation) {
        *animation = "loop";
        const char *all = dio_keep_text(loader, "0-%d", dio_sheet_frame_count(sheet) - 1);
        if (all)
            add_animation(loader, sheet, (DioProperty){*animation, all}, fps, true);
    }
    return sheet;
}
