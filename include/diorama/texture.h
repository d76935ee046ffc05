// Textures and sprite sheets: images made ready for a world.
// Both are counted. A world keeps what it uses, so release yours as soon as you are done with it.
#ifndef DIORAMA_TEXTURE_H
#define DIORAMA_TEXTURE_H

#include <diorama/image.h>

// A fixed copy of an image of any size, with its mipmaps.
typedef struct DioTexture DioTexture;

DIO_API DioTexture *dio_texture_create(const DioImage *image, DioError *error);
DIO_API DioTexture *dio_texture_load(const char *path, DioError *error);
DIO_API DioTexture *dio_texture_retain(DioTexture *texture);
DIO_API void dio_texture_release(DioTexture *texture);

// The full-size pixels, for reading only.
DIO_API const DioImage *dio_texture_image(const DioTexture *texture);

// Frames for a sprite, seen from one or several directions, and the animations that run over them.
typedef struct DioSheet DioSheet;

// Frames are numbered from 0, left to right. With several directions the image is that many equal
// bands, one above another: the first faces the camera, and each next one has turned
// counterclockwise, so that the band a quarter of the way round faces the screen's right.
typedef struct DioSheetLayout {
    int frame_width, frame_height; // pixels; 0 is the whole width, or the whole band's height
    int directions;                // 1, 4 or 8; 0 means 1
    bool mirrored;                 // only the directions/2 + 1 bands from front to back are there
} DioSheetLayout;

typedef struct DioAnimationStep {
    int frame;
    float seconds;
} DioAnimationStep;

DIO_API DioSheet *dio_sheet_create(const DioImage *image, DioSheetLayout layout, DioError *error);

// Makes these frames, ends included, show their front from every direction, such as those of a
// death that is drawn only in the first band.
DIO_API void dio_sheet_set_front_only(DioSheet *sheet, int first_frame, int last_frame);

// Reads the JSON that Aseprite exports, an animated GIF or PNG, a folder of frames, or the frames
// that match a pattern such as "sprites/troo*". Tags and file names give the animations, and
// otherwise there is one called "loop". A plain image gives a sheet of one frame. A row for the
// file in a sheets.txt beside it may cut it into frames and give it animations: see docs/sheets.md.
DIO_API DioSheet *dio_sheet_load(const char *path, DioError *error);

DIO_API DioSheet *dio_sheet_retain(DioSheet *sheet);
DIO_API void dio_sheet_release(DioSheet *sheet);

// Without `loop` the animation stays on its last step, and the world reports that it has ended.
DIO_API bool dio_sheet_add_animation(DioSheet *sheet, const char *name,
                                     const DioAnimationStep *steps, int step_count, bool loop,
                                     DioError *error);

// Changes an animation's speed, in frames a second, and whether it repeats. An `fps` of 0 keeps its
// times. False if there is no such animation, or `fps` is no speed.
DIO_API bool dio_sheet_set_timing(DioSheet *sheet, const char *name, float fps, bool loop);

// How long an animation takes to play once, and the frame that it shows `seconds` after its start.
// A NULL name means the first animation. Both give 0 if there is no such animation.
DIO_API float dio_sheet_seconds(const DioSheet *sheet, const char *name);
DIO_API int dio_sheet_frame_at(const DioSheet *sheet, const char *name, double seconds);

// The point of every frame that stands on a sprite's position, from (0, 0) at the top left to (1,
// 1). It is the bottom middle, unless the sheet's files give pivots.
DIO_API DioVec2 dio_sheet_pivot(const DioSheet *sheet);

DIO_API int dio_sheet_frame_count(const DioSheet *sheet);

// One frame as it is seen from the front, such as for an icon. The sheet owns it.
DIO_API DioTexture *dio_sheet_frame(const DioSheet *sheet, int frame);

#endif
