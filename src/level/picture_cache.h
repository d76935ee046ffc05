// What a loader knows of the pictures that it has read so far.
#pragma once

#include "base/array.h"
#include "base/names.h"

typedef struct PictureCache {
    Names images;     // path, or path and mask -> Picture (pictures.c)
    Names cut_sheets; // a digest of a picture and its sheet keys -> DioSheet (sheet/keys.c)
    ARRAY(struct Picture *) all; // to free

    uint64_t image_bytes;   // of those decoded so far (survey.c)
    const char *unsurveyed; // the level's path, until its images have been added up (survey.c)
    bool surveying;         // they are being added up, and none is decoded
} PictureCache;
