// The readers of pictures that come with frames, and what they share. Each gives NULL after a
// problem has been reported.
#pragma once

#include "asset/texture.h"
#include "level/pictures.h"

enum { MAX_STEPS = 65536, MAX_ANIMATIONS = 1024 };

// The JSON that Aseprite exports.
Picture *dio_read_aseprite(Loader *loader, const char *path);

// A GIF or PNG of several frames. `mask` may be NULL.
Picture *dio_read_animated(Loader *loader, const char *path, const DioImage *mask);

// Frames that are files of their own: a folder, or a path with * or ? in its last part.
bool dio_names_loose_frames(const char *path);
Picture *dio_read_loose_frames(Loader *loader, const char *path);

// A kept sheet, whose views are NULL until the caller fills them in.
DioSheet *dio_new_sheet(Loader *loader, int frame_count, int directions);

// Reports that an object names an animation that its sheet lacks, and lists those that it has.
void dio_report_no_animation(Loader *loader, const DioSheet *sheet, const char *name);

// Counterclockwise from facing the camera, as tags and file names have them: "front",
// "front_right"...
extern const char *const dio_direction_names[MAX_DIRECTIONS];

// The fewest directions that a sheet needs to have the one at this index in those names.
static inline int directions_for(int direction) {
    return direction == 0 ? 1 : direction % 2 ? MAX_DIRECTIONS : MAX_DIRECTIONS / 2;
}
