#include "asset/animated.h"

#include "asset/texture.h"
#include "base/error.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>

bool dio_animated_open(const uint8_t *bytes, size_t size, AnimatedImage *animated,
                       DioError *error) {
    *animated = (AnimatedImage){.bytes = bytes, .size = size};
    if (has_signature(bytes, size, "GIF8"))
        return dio_gif_list_frames(animated, error);
    return !has_signature(bytes, size, "\x89PNG") || dio_apng_list_frames(animated, error);
}

void dio_animated_close(AnimatedImage *animated) {
    free(animated->patches.items);
    dio_image_destroy(animated->canvas);
    dio_image_destroy(animated->beneath);
}

bool dio_animated_add(AnimatedImage *animated, FramePatch patch, DioError *error) {
    // Many files have no delays, and count on a tenth of a second.
    if (patch.seconds < 0.0105f)
        patch.seconds = 0.1f;
    // No patch takes longer to decode than the canvas, by which a load's work is limited.
    DioRect area = patch.area;
    animated->damaged |= (area.x | area.y | area.width | area.height) < 0 ||
                         area.width > animated->width || area.height > animated->height;
    return animated->damaged || animated->patches.count > MAX_SHEET_FRAMES ||
           array_push(&animated->patches, patch) || dio_out_of_memory(error);
}

static void dispose(AnimatedImage *animated, const FramePatch *patch) {
    DioImage area = dio_image_crop(animated->canvas, patch->area);
    if (patch->disposal == DISPOSE_RESTORE)
        dio_image_paste(&area, animated->beneath, 0, 0);
    for (int y = 0; patch->disposal == DISPOSE_CLEAR && y < area.height; y++)
        memset(image_row(&area, y), 0, (size_t)area.width * sizeof(DioColor));
}

const DioImage *dio_animated_next(AnimatedImage *animated, DioError *error) {
    assert(animated->next < animated->patches.count);
    if (animated->next > 0)
        dispose(animated, &animated->patches.items[animated->next - 1]);
    else if (!(animated->canvas = dio_image_create(animated->width, animated->height, error)))
        return NULL;
    const FramePatch *patch = &animated->patches.items[animated->next++];
    DioImage area = dio_image_crop(animated->canvas, patch->area);
    if (patch->disposal == DISPOSE_RESTORE) {
        if (!animated->beneath &&
            !(animated->beneath = dio_image_create(animated->width, animated->height, error)))
            return NULL;
        dio_image_paste(animated->beneath, &area, 0, 0);
    }
    if (area.width == 0)
        return animated->canvas;
    DioImage *pixels = animated->decode(animated, patch, error);
    if (!pixels)
        return NULL;
    if (patch->replaces)
        dio_image_paste(&area, pixels, 0, 0);
    else
        dio_image_lay_over(&area, pixels, 0, 0);
    dio_image_destroy(pixels);
    return animated->canvas;
}
