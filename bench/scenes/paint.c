#include "paint.h"

#include <stdio.h>
#include <stdlib.h>

// How bright the picture is at (u, v), each from 0 to 1. Below 0 is a hole.
typedef float Pattern(float u, float v);

void scene_require(bool ok, const DioError *error) {
    if (ok)
        return;
    fprintf(stderr, "cannot build a scene: %s\n", error->message);
    exit(1);
}

static DioTexture *paint(DioRandom *random, int size, Pattern *pattern) {
    DioError error;
    DioImage *image = dio_image_create(size, size, &error);
    scene_require(image, &error);
    float hue[3];
    for (int i = 0; i < 3; i++)
        hue[i] = dio_random_float(random, 120, 255);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            float shade = pattern((float)x / (float)size, (float)y / (float)size) *
                          dio_random_float(random, 0.85f, 1);
            if (shade >= 0)
                image->pixels[y * image->stride + x] =
                    DIO_RGB(hue[0] * shade, hue[1] * shade, hue[2] * shade);
        }
    }
    DioTexture *texture = dio_texture_create(image, &error);
    scene_require(texture, &error);
    dio_image_destroy(image);
    return texture;
}

static float bricks(float u, float v) {
    int x = (int)(u * 32), y = (int)(v * 32);
    if (x < 6 && y < 3)
        return 0.2f;
    return y % 8 == 7 || (x + y / 8 * 8) % 16 == 15 ? 0.55f : 1;
}

static float ball(float u, float v) {
    float from_middle = (u - 0.5f) * (u - 0.5f) + (v - 0.5f) * (v - 0.5f);
    return from_middle > 0.25f ? -1 : 1 - 2 * from_middle;
}

DioTexture *paint_bricks(DioRandom *random, int size) {
    return paint(random, size, bricks);
}

DioTexture *paint_ball(DioRandom *random, int size) {
    return paint(random, size, ball);
}
