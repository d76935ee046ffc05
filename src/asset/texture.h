// What the world and the renderer see of textures and sheets.
#pragma once

#include "base/array.h"

#include <diorama/texture.h>

#include <stdatomic.h>

enum {
    MAX_MIP_LEVELS = 14, // from DIO_MAX_IMAGE_SIZE down to 1
    // Each level repeats this far past its right and bottom edges, for the windows of gather.h.
    MARGIN_COLUMNS = 15,
    MARGIN_ROWS = 7,
};

struct DioTexture {
    atomic_int references;
    bool opaque; // every alpha is 255
    bool holed;  // some alpha is below SOLID_ALPHA
    int level_count;
    DioImage levels[MAX_MIP_LEVELS]; // each half the size of the one before, rounded down
    DioColor texels[];
};

typedef struct Animation {
    char *name;
    DioAnimationStep *steps;
    int step_count;
    float seconds; // all steps together
    bool loop;
} Animation;

struct DioSheet {
    atomic_int references;
    int directions, band_count, frame_count;
    ARRAY(Animation) animations;
    char *image_path; // if it was loaded from a file that names its image, for live reload
    DioTexture
        *frames[]; // band by band; each is its own texture, so mipmaps borrow from no neighbour
};

// The memory that a texture of this size takes.
size_t dio_texture_bytes(int width, int height);

// A sheet of one direction, whose frames are NULL until the caller fills them in.
DioSheet *dio_sheet_allocate(int frame_count, DioError *error);

// The index of an animation, or -1.
int dio_sheet_find_animation(const DioSheet *sheet, const char *name);

// The frame that shows `seconds` after the start, from 0 up to the animation's length.
int dio_animation_frame(const Animation *animation, float seconds);

// The picture of a sprite that has turned `turn` degrees counterclockwise from facing the camera.
const DioTexture *dio_sheet_view(const DioSheet *sheet, int frame, float turn, bool *mirrored);
