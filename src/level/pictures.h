// A level's images, each decoded once, and the textures and sheets that are made of them.
// The loader owns what these calls return. NULL means that a problem has been reported, and may be
// passed on to the next call.
#pragma once

#include "level/values.h"

typedef struct Picture {
    DioImage *image;
    DioTexture *texture; // made when first needed
    DioError *error;     // why there is no image
} Picture;

// `mask_path` may be NULL.
Picture *dio_find_picture(Loader *loader, const char *path, const char *mask_path);
DioTexture *dio_picture_texture(Loader *loader, Picture *picture);
void dio_forget_pictures(Loader *loader);

// Cuts a picture as the sheet keys say. Without any, the sheet has one frame if `always`, and is
// otherwise NULL. Gives the name of its first animation, or NULL.
DioSheet *dio_take_sheet(Keys *keys, const Picture *picture, bool always, const char **animation);

// Counts memory against the level's limit for pictures.
bool dio_spend_pixels(Loader *loader, uint64_t pixels);

// The built-in pictures: the default floor, and what shows for an object that has no picture.
DioTexture *dio_grass(Loader *loader);
DioTexture *dio_marker(Loader *loader);
