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
    MOST_TURNED_SIZE = 256,   // see dio_texture_turned
    TURNED_MARGIN = 31,       // two of the widest vectors can be loaded from any texel
    MAX_SHEET_FRAMES = 16384, // each is a texture, with a few kilobytes of its own
    MAX_DIRECTIONS = 8,
};

struct DioTexture {
    atomic_int references;
    bool opaque; // every alpha is 255
    bool holed;  // some alpha is below SOLID_ALPHA
    int level_count;
    DioImage levels[MAX_MIP_LEVELS]; // each half the size of the one before, rounded down
    _Atomic(DioColor *) turned[MAX_MIP_LEVELS]; // see dio_texture_turned
    DioColor texels[];
};

typedef struct Animation {
    char *name;
    DioAnimationStep *steps;
    int step_count;
    float seconds; // all steps together
    bool loop;
} Animation;

// A view is one frame as it is seen from one direction. All are of one size, and each is a texture
// of its own, so mipmaps borrow from no neighbour. Views that look alike share a texture.
struct DioSheet {
    atomic_int references;
    int directions, frame_count;
    DioVec2 pivot;
    ARRAY(Animation) animations;
    ARRAY(char *) files;  // that it was read from, or would be if they were there, for live reload
    bool *mirrored;       // for each view; never for one from the front
    DioTexture *frames[]; // the views, direction by direction
};

// A level's columns, one after another. Each repeats for TURNED_MARGIN texels past its foot. It is
// made when it is first asked for, on any thread, and is NULL when out of memory. Neither side of
// the level is past MOST_TURNED_SIZE.
const DioColor *dio_texture_turned(const DioTexture *texture, int level);

// The memory that a texture of this size takes.
size_t dio_texture_bytes(int width, int height);

// A sheet whose views are NULL until the caller fills them in.
DioSheet *dio_sheet_allocate(int frame_count, int directions, DioError *error);

// Retains `texture`, which may be NULL, and releases the one that was there.
void dio_sheet_set_view(DioSheet *sheet, int frame, int direction, DioTexture *texture,
                        bool mirrored);

// Gives each view that is still NULL the mirror image of the view from the other side, if that was
// set. Failing that, a diagonal shows its neighbour nearer the front, and the rest show the front.
void dio_sheet_fill_views(DioSheet *sheet);

// The index of an animation, or -1, as also for a NULL sheet or name.
int dio_sheet_find_animation(const DioSheet *sheet, const char *name);

// The frame that shows `seconds` after the start, from 0 up to the animation's length.
int dio_animation_frame(const Animation *animation, float seconds);

// The picture of a sprite that has turned `turn` degrees counterclockwise from facing the camera.
const DioTexture *dio_sheet_view(const DioSheet *sheet, int frame, float turn, bool *mirrored);
