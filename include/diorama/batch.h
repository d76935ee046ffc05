// Drawing many small pictures in one call, on several threads, into arrays as machine learning
// wants them: bytes of colour, depth in world units, and labels.
#ifndef DIORAMA_BATCH_H
#define DIORAMA_BATCH_H

#include <diorama/render.h>

// Where a batch's pictures go, one after another with no gaps. Any array may be NULL.
typedef struct DioPictures {
    int width, height;
    bool channels_first; // `rgb` has all of a picture's red, then its green, then its blue
    uint8_t *rgb;        // three bytes a pixel
    uint8_t *grey;       // (77 red + 150 green + 29 blue + 128) / 256
    float *depth;        // along the camera's heading, in world units; `max_depth` where nothing is
    float max_depth;     // the greatest depth; 0 for no limit, and +infinity where nothing is
    uint8_t *classes;    // see DioShot
    int32_t *instances;  // the dio_object_number of the tile, shape or sprite, or of its prop; or 0
} DioPictures;

// One picture to draw. A pixel's class is `classes[instance]`. Where that is 0 or past the table's
// end, the class is the pixel's DioSurface, which is 0 where nothing is.
typedef struct DioShot {
    const DioWorld *world;
    DioCamera camera; // its outline is not drawn
    const uint8_t *classes;
    int class_count;
} DioShot;

// Counts a world's objects from 1, in the order in which they were added. An object keeps its
// number, and no other gets it. 0 if there is no such object.
DIO_API int dio_object_number(const DioWorld *world, DioId id);

// Threads, each with a renderer of its own. It serves one calling thread at a time.
typedef struct DioBatch DioBatch;

// `options` may be NULL.
DIO_API DioBatch *dio_batch_create(const DioRendererOptions *options, DioError *error);
DIO_API void dio_batch_destroy(DioBatch *batch);

// Draws shot n into picture n. Nothing may change the worlds meanwhile.
DIO_API bool dio_batch_draw(DioBatch *batch, const DioShot *shots, int count,
                            const DioPictures *pictures, DioError *error);

#endif
