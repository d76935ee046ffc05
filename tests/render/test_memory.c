#include "render/stage.h"
#include "scenes/scenes.h"
#include "support/allocations.h"

static Scene busy_scene(void) {
    Scene scene = scene_create((Recipe){.lights = 8, .sprites = 50, .boxes = 100}, 3, 160);
    if (allocations == 0)
        skip(); // this linker cannot wrap
    return scene;
}

TEST(a_steady_frame_allocates_nothing) {
    Scene scene = busy_scene();
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){.threads = 1}, NULL);
    DioFrame *frame = dio_frame_create(160, 120, DIO_FRAME_COLOR, NULL);
    int before = 0;
    for (int lap = 0; lap < 2; lap++) {
        before = allocations;
        for (int i = 0; i < SCENE_CAMERAS; i++) {
            scene.cameras[i].outlined = dio_object_at(scene.world, DIO_KIND_SPRITE, i);
            scene_stir(&scene, i);
            dio_world_advance(scene.world, 0.01f);
            assert_true(dio_render(renderer, scene.world, &scene.cameras[i], frame, NULL));
            dio_pick(renderer, scene.world, &scene.cameras[i], 160, 120, 80, 70);
        }
    }
    assert_int_equal(allocations, before);
    dio_frame_destroy(frame);
    dio_renderer_destroy(renderer);
    finish(scene.world);
}

TEST(a_failed_allocation_is_reported_and_the_next_frame_is_right) {
    Scene scene = busy_scene();
    const DioFrame *right = draw(scene.world, scene.cameras[0], 64, 48);
    DioFrame *frame = dio_frame_create(64, 48, DIO_FRAME_DEPTH | DIO_FRAME_IDS, NULL);
    bool failed = true;
    for (int nth = 0; failed; nth++) {
        DioError error = {0};
        failing = allocations + nth;
        DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){.threads = 1}, &error);
        bool drew = renderer && dio_render(renderer, scene.world, &scene.cameras[0], frame, &error);
        failed = allocations > failing;
        failing = -1;
        assert_true(drew ? same_frames(frame, right) : error.code == DIO_ERROR_MEMORY);
        if (renderer) {
            assert_true(dio_render(renderer, scene.world, &scene.cameras[0], frame, NULL));
            assert_true(same_frames(frame, right));
        }
        dio_renderer_destroy(renderer);
    }
    dio_frame_destroy(frame);
    finish(scene.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_failed_allocation_is_reported_and_the_next_frame_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
