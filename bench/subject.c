#include "subject.h"

#include "scenes/paint.h"

#include <stdlib.h>

struct Subject {
    Scene scene;
    DioFrame *frame;
    DioRenderer *renderer;
    bool moving;
};

static Subject *create(const Setup *setup) {
    DioError error = {.message = "out of memory"};
    Subject *subject = calloc(1, sizeof *subject);
    scene_require(subject, &error);
    subject->scene = scene_create(setup->recipe, setup->seed, setup->width);
    subject->moving = setup->moving;
    int buffers = setup->color_only ? DIO_FRAME_COLOR : DIO_FRAME_DEPTH | DIO_FRAME_IDS;
    subject->frame = dio_frame_create(setup->width, setup->height, buffers, &error);
    subject->renderer =
        dio_renderer_create(&(DioRendererOptions){setup->threads, setup->simd}, &error);
    scene_require(subject->frame && subject->renderer, &error);
    return subject;
}

static void destroy(Subject *subject) {
    dio_renderer_destroy(subject->renderer);
    dio_frame_destroy(subject->frame);
    scene_destroy(&subject->scene);
    free(subject);
}

static void draw(void *context, int camera) {
    const Subject *subject = context;
    if (subject->moving)
        scene_stir(&subject->scene, camera);
    const Scene *scene = &subject->scene;
    if (scene->far_mover)
        dio_object_place(scene->world, scene->far_mover,
                         dio_object_position(scene->world, scene->far_mover), (float)camera);
    DioError error;
    scene_require(dio_render(subject->renderer, subject->scene.world,
                             &subject->scene.cameras[camera], subject->frame, &error),
                  &error);
}

static void pick_100(void *context, int camera) {
    const Subject *subject = context;
    int width = subject->frame->image.width, height = subject->frame->image.height;
    DioRandom random = {(uint64_t)camera};
    for (int i = 0; i < 100; i++) {
        int x = dio_random_int(&random, 0, width - 1), y = dio_random_int(&random, 0, height - 1);
        dio_pick(subject->renderer, subject->scene.world, &subject->scene.cameras[camera], width,
                 height, x, y);
    }
}

static void save(const Subject *subject, const char *png_path) {
    DioError error;
    scene_require(dio_image_save_png(&subject->frame->image, png_path, &error), &error);
}

const Build bench_build = {create, destroy, draw, pick_100, save};
