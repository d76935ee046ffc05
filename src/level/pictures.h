// A level's images, each decoded once, and the textures and sheets that are made of them.
// The loader owns what these calls return. NULL means that a problem has been reported, and may be
// passed on to the next call.
#pragma once

#include "asset/image.h"
#include "level/values.h"

// Where a picture's frames came from.
typedef enum PictureOrigin {
    PICTURE_STILL,
    PICTURE_EXPORTED,
    PICTURE_ANIMATED,
    PICTURE_LOOSE
} PictureOrigin;

typedef struct Picture {
    DioImage *image;     // the first frame, if there are several
    DioTexture *texture; // made when first needed
    DioSheet *sheet;     // if it came with frames or animations of its own
    DioError *error;     // why there is no image
    PictureOrigin origin;
    ImageExtras extras;
} Picture;

static inline uint64_t image_bytes(int width, int height) {
    return (uint64_t)width * (uint64_t)height * sizeof(DioColor);
}

// An image file, the JSON of a sheet from Aseprite, or a folder or pattern of frames. `mask_path`
// may be NULL.
Picture *dio_find_picture(Loader *loader, const char *path, const char *mask_path);

// An image file alone: with all its frames, and as its first frame.
Picture *dio_find_frames(Loader *loader, const char *path);
Picture *dio_find_image(Loader *loader, const char *path);

// The same as the last, but it may be a strip (asset/image.h), to cut tiles from.
Picture *dio_find_strip(Loader *loader, const char *path);

// A new picture. `paint` gets a transparent canvas for each frame in turn.
typedef void PaintFn(int frame, const DioImage *canvas, void *user);
Picture *dio_paint_picture(Loader *loader, int width, int height, int frame_count, PaintFn *paint,
                           void *user);

DioTexture *dio_picture_texture(Loader *loader, Picture *picture);
DioSheet *dio_picture_sheet(Loader *loader, Picture *picture); // of one frame, if it had none
void dio_forget_pictures(Loader *loader);

// ---- Adding images up before they are decoded (survey.c)

// Whether to decode an image. If the level's images cannot all fit, that is reported.
bool dio_survey_allows(Loader *loader, const char *path);

// In a survey, counts the texture that will be made of an image.
void dio_survey_texture(Loader *loader, const char *path);

// ---- Sheets (sheet/)

// Cuts a picture as the sheet keys say. A still picture without any gives one frame if `always`,
// and otherwise NULL. Gives the name of the first animation, or NULL.
DioSheet *dio_take_sheet(Keys *keys, Picture *picture, bool always, const char **animation);

// Hands a new sheet to the level, or reports `error` if it is NULL.
DioSheet *dio_keep_sheet(Loader *loader, DioSheet *sheet, const DioError *error);

typedef ARRAY(DioAnimationStep) Steps;

// Makes room for `count` more steps, within the limits.
bool dio_reserve_steps(Loader *loader, Steps *steps, int count);
void dio_add_animation(Loader *loader, DioSheet *sheet, const char *name, const Steps *steps,
                       bool loop);
