// An animated GIF or PNG as a sheet, with one animation.
#include "asset/animated.h"

#include "level/sheet/sheet.h"

#include <stdlib.h>

typedef struct Playback {
    AnimatedImage animated;
    const DioImage *mask;
    DioError error; // the first
} Playback;

static void paint_frame(int frame, const DioImage *canvas, void *user) {
    (void)frame;
    Playback *playback = user;
    const DioImage *next =
        playback->error.code ? NULL : dio_animated_next(&playback->animated, &playback->error);
    if (!next)
        return;
    DioImage target = *canvas;
    dio_image_paste(&target, next, 0, 0);
    if (playback->mask)
        dio_image_apply_mask(&target, playback->mask, &playback->error);
}

static void add_loop(Loader *loader, DioSheet *sheet, const AnimatedImage *animated) {
    int count = animated->patches.count;
    // Programs that cannot say "for ever" write the most repeats that they can.
    bool endless =
        animated->plays == 0 || animated->plays > MAX_STEPS / count || animated->plays > 999;
    int total = endless ? count : count * animated->plays;
    Steps steps = {0};
    if (dio_reserve_steps(loader, &steps, total)) {
        for (int i = 0; i < total; i++)
            steps.items[steps.count++] =
                (DioAnimationStep){i % count, animated->patches.items[i % count].seconds};
        dio_add_animation(loader, sheet, "loop", &steps, endless);
    }
    free(steps.items);
}

Picture *dio_read_animated(Loader *loader, const char *path, const DioImage *mask) {
    Playback playback = {.mask = mask};
    const AnimatedImage *animated = &playback.animated;
    Bytes file;
    if (!dio_file_read(path, MAX_IMAGE_FILE_SIZE, &file, &playback.error)) {
        dio_report_error(loader, &playback.error);
        return NULL;
    }
    Picture *picture = NULL;
    if (dio_animated_open(file.data, file.size, &playback.animated, &playback.error)) {
        int count = animated->patches.count;
        if (count > MAX_SHEET_FRAMES)
            dio_set_error(&playback.error, DIO_ERROR_LIMIT,
                          "it has more frames than the limit of %d", MAX_SHEET_FRAMES);
        else if (count == 0)
            dio_set_error(&playback.error, DIO_ERROR_FILE, "it changed while it was being read");
        else
            picture = dio_paint_picture(loader, animated->width, animated->height, count,
                                        paint_frame, &playback);
    }
    if (playback.error.code) {
        dio_blame_file(path, &playback.error);
        dio_report_error(loader, &playback.error);
        picture = NULL;
    }
    if (picture && dio_picture_sheet(loader, picture)) {
        picture->origin = PICTURE_ANIMATED;
        add_loop(loader, picture->sheet, animated);
        if (animated->damaged)
            dio_warn(loader, "%s is damaged or cut short after %d frames", path,
                     animated->patches.count);
    }
    dio_animated_close(&playback.animated);
    free(file.data);
    return picture;
}
