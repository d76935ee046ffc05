// The benchmark's scenes on several threads. CI also runs this under ThreadSanitizer.
#include "render/stage.h"
#include "scenes/scenes.h"

#include <pthread.h>

enum { WIDTH = 500, HEIGHT = 281 };

TEST(every_vector_level_and_thread_count_draws_the_same_bits) {
    static const Recipe recipes[] = {
        {.lights = 16, .sprites = 100},
        {.texture_size = 173, .effect = EFFECT_FOG},
        {.layout = LAYOUT_FIELD, .size = 96, .sprites = 1000, .boxes = 500},
        {.layout = LAYOUT_TERRACES, .lights = 4, .effect = EFFECT_GLIDE},
        {.layout = LAYOUT_PANES, .size = 4},
        {.layout = LAYOUT_ROOM, .size = 12, .boxes = 40, .lights = 3, .effect = EFFECT_WARP},
    };
    for (size_t i = 0; i < sizeof recipes / sizeof *recipes; i++) {
        Scene scene = scene_create(recipes[i], i, WIDTH);
        for (int k = 2; k < SCENE_CAMERAS; k += 9) {
            const DioFrame *frame = draw(scene.world, scene.cameras[k], WIDTH, HEIGHT);
            assert_true(count_id(0) < WIDTH * HEIGHT * 9 / 10);
            assert_true(all_renderers_agree(scene.world, &scene.cameras[k], frame));
        }
        finish(scene.world);
    }
}

typedef struct Viewer {
    const Scene *scene;
    DioFrame *frame;
    bool drew;
} Viewer;

static void *view(void *context) {
    Viewer *viewer = context;
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){.threads = 3}, NULL);
    viewer->drew = true;
    for (int i = 7; i >= 0; i--) {
        const DioCamera *camera = &viewer->scene->cameras[i];
        viewer->drew &= dio_render(renderer, viewer->scene->world, camera, viewer->frame, NULL);
        dio_pick(renderer, viewer->scene->world, camera, WIDTH, HEIGHT, 100, 100);
        dio_world_light_at(viewer->scene->world, camera->position);
    }
    dio_renderer_destroy(renderer);
    return NULL;
}

TEST(two_threads_may_read_one_world) {
    Scene scene = scene_create((Recipe){.lights = 8, .sprites = 20, .boxes = 200}, 1, WIDTH);
    Viewer viewers[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        viewers[i] = (Viewer){
            &scene, dio_frame_create(WIDTH, HEIGHT, DIO_FRAME_DEPTH | DIO_FRAME_IDS, NULL), false};
        assert_int_equal(pthread_create(&threads[i], NULL, view, &viewers[i]), 0);
    }
    const DioFrame *alone = draw(scene.world, scene.cameras[0], WIDTH, HEIGHT);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) {
        assert_true(viewers[i].drew && same_frames(viewers[i].frame, alone));
        dio_frame_destroy(viewers[i].frame);
    }
    finish(scene.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_vector_level_and_thread_count_draws_the_same_bits),
        cmocka_unit_test(two_threads_may_read_one_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
