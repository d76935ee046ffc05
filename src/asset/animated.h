// Animated GIF and PNG. In both, each frame is a patch that is laid on a canvas and later disposed
// of.
#pragma once

#include "asset/byte_reader.h"
#include "asset/image.h"
#include "base/array.h"

// What becomes of a patch's area before the next is laid.
typedef enum Disposal { DISPOSE_KEEP, DISPOSE_CLEAR, DISPOSE_RESTORE } Disposal;

typedef struct FramePatch {
    DioRect area;
    float seconds;
    Disposal disposal;
    bool replaces;     // what is beneath it, where otherwise it is blended over that
    int transparent;   // a GIF's colour index, or -1
    size_t start, end; // of its pixels in the file
} FramePatch;

typedef struct AnimatedImage AnimatedImage;
struct AnimatedImage {
    const uint8_t *bytes;
    size_t size;
    int width, height;
    int plays; // 0 for ever
    ARRAY(FramePatch) patches;
    bool damaged; // after the frames that are listed
    DioImage *(*decode)(const AnimatedImage *animated, const FramePatch *patch, DioError *error);
    struct {
        ByteReader header, palette, alphas; // the chunks that all frames share
    } png;

    DioImage *canvas,
        *beneath; // the second is what the last patch covered, if it is to be restored
    int next;
};

// These list the frames and decode none. A PNG that is not animated has none. Close it whatever
// they return. The bytes must last until then.
bool dio_animated_open(const uint8_t *bytes, size_t size, AnimatedImage *animated, DioError *error);
bool dio_gif_list_frames(AnimatedImage *animated, DioError *error);
bool dio_apng_list_frames(AnimatedImage *animated, DioError *error);
void dio_animated_close(AnimatedImage *animated);

// For the two above. Gives the patch its time as browsers would, and marks one that cannot be right
// as damage. It lists one frame past a sheet's limit, and no more. False when out of memory.
bool dio_animated_add(AnimatedImage *animated, FramePatch patch, DioError *error);

// The whole of the next frame, which lasts until the next call.
const DioImage *dio_animated_next(AnimatedImage *animated, DioError *error);
