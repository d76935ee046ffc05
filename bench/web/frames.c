// Prints, as JSON, the milliseconds that a frame of each sample level takes on one thread at the
// base level.
#include <diorama/diorama.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { WIDTH = 1920, HEIGHT = 1080, VIEWS = 8, TRIES = 5 };

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// The mean over a turn on the spot, of each view's least time.
static double time_level(DioRenderer *renderer, const DioLevel *level, const DioFrame *frame) {
    DioCamera camera = dio_level_camera(level, dio_level_view(level), WIDTH, HEIGHT);
    double sum = 0;
    for (int view = 0; view < VIEWS; view++) {
        camera.angle += 360.0f / VIEWS;
        double least = INFINITY;
        for (int i = 0; i < TRIES; i++) {
            double before = milliseconds();
            if (!dio_render(renderer, dio_level_world(level), &camera, frame, NULL))
                return NAN;
            least = fmin(least, milliseconds() - before);
        }
        sum += least;
    }
    return sum / VIEWS;
}

int main(void) {
    DioError error;
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){1, DIO_SIMD_BASE}, &error);
    DioFrame *frame = renderer ? dio_frame_create(WIDTH, HEIGHT, DIO_FRAME_COLOR, &error) : NULL;
    DioLevel *keep = frame ? dio_level_load(LEVELS "/keep", &error) : NULL;
    DioLevel *lab = keep ? dio_level_load(LEVELS "/lab", &error) : NULL;
    if (lab)
        printf("{\"keep\": %f, \"lab\": %f}\n", time_level(renderer, keep, frame),
               time_level(renderer, lab, frame));
    else
        fprintf(stderr, "%s\n", error.message);
    dio_level_destroy(lab);
    dio_level_destroy(keep);
    dio_frame_destroy(frame);
    dio_renderer_destroy(renderer);
    return !lab;
}
