// An hour of game time with random input, through every level and screen.
#include "app/app.h"
#include "bunnies/check.h"

#if defined(__SANITIZE_ADDRESS__)
#define HAS_ASAN 1
#elif defined(__has_feature)
#define HAS_ASAN __has_feature(address_sanitizer)
#endif

// Bytes, or 0 where the allocator does not say.
#if HAS_ASAN
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer's name
size_t __sanitizer_get_current_allocated_bytes(void);
#define heap_in_use __sanitizer_get_current_allocated_bytes
#elif defined(__GLIBC__)
#include <malloc.h>
static size_t heap_in_use(void) {
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}
#else
static size_t heap_in_use(void) {
    return 0;
}
#endif

enum { LAPS = 15, LAP_STEPS = 240 * DIO_STEP_RATE, STEPS_A_PICTURE = 120 };

// Bytes. Scratch memory keeps the size of its busiest moment, so the heap takes a rare step up,
// where a leak would raise it in every lap.
enum { FLAT = 8 << 10, ONE_STEP = 64 << 10, ALL_STEPS = 2 << 20 };

static void send_noise(DioApp *app, DioRandom *random) {
    static const DioControl controls[] = {
        DIO_KEY_W,          DIO_KEY_A,      DIO_KEY_S,
        DIO_KEY_D,          DIO_KEY_UP,     DIO_KEY_DOWN,
        DIO_KEY_LEFT,       DIO_KEY_RIGHT,  DIO_KEY_SPACE,
        DIO_KEY_TAB,        DIO_KEY_ENTER,  DIO_KEY_PAGE_UP,
        DIO_KEY_LEFT_SHIFT, DIO_MOUSE_LEFT, DIO_MOUSE_RIGHT,
        DIO_WHEEL_UP,       DIO_WHEEL_DOWN, DIO_PAD_RIGHT_STICK_LEFT};
    int dice = dio_random_int(random, 0, 9999);
    int x = dio_random_int(random, -60, 700), y = dio_random_int(random, -60, 420);
    if (dice < 1000) {
        int which = dio_random_int(random, 0, sizeof controls / sizeof *controls - 1);
        dio_input_send(
            app, (DioEvent){DIO_EVENT_CONTROL, (int)controls[which], dice % 2 * DIO_CONTROL_FULL});
    } else if (dice < 1500) {
        dio_input_send(app, (DioEvent){DIO_EVENT_MOTION, x - 320, (y - 180) / 4});
    } else if (dice < 2000) {
        dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, x, y});
    } else if (dice < 2002) {
        dio_input_send_tap(app, DIO_KEY_P);
    } else if (dice < 2050 && dio_app_overlay(app)) {
        dio_input_send_tap(app, DIO_KEY_ESCAPE);
    }
}

// Each strip of the frame keeps lists as long as its own busiest moment needed, so a renderer goes
// on growing in small steps for many laps. It has a bound of its own, and is then left out.
static void renew_renderer(DioApp *app) {
    enum { MOST = 8 << 20 };
    size_t with_it = heap_in_use();
    dio_renderer_destroy(app->renderer);
    assert_in_range(with_it, 0, heap_in_use() + MOST);
    app->renderer = dio_renderer_create(&app->game.renderer, NULL);
    assert_non_null(app->renderer);
}

// The same state each time, so that the measures compare.
static size_t heap_on_first_title(DioApp *app) {
    dio_input_send(app, (DioEvent){DIO_EVENT_FOCUS, 0, 0}); // lets go of every key
    dio_input_send(app, (DioEvent){DIO_EVENT_FOCUS, 1, 0});
    dio_app_switch(app, "play");
    run(app, 1);
    ((Game *)dio_app_data(app))->level = 0;
    dio_app_switch(app, "title");
    run(app, 3);
    renew_renderer(app);
    return heap_in_use();
}

TEST(an_hour_of_random_input_leaves_memory_flat) {
    DioApp *app = start(1, (DioAppOptions){.seed = 3});
    DioImage *picture = dio_image_create(160, 90, NULL);
    DioRandom random = {5};
    size_t first = 0, last = 0;
    int flat_laps = 0, steps_in_play = 0, steps_lost = 0;
    for (int lap = 0; lap < LAPS; lap++) {
        for (int step = 0; step < LAP_STEPS; step++) {
            if (in_state(app, "title")) { // where a stray key would quit
                ((Game *)dio_app_data(app))->level = dio_random_int(&random, 0, LEVEL_COUNT - 1);
                dio_app_switch(app, "play");
            }
            send_noise(app, &random);
            assert_true(dio_app_step(app));
            if (step % STEPS_A_PICTURE == 0)
                assert_true(dio_app_draw(app, picture));
            steps_in_play += in_state(app, "play") && !dio_app_overlay(app);
            steps_lost += in_state(app, "lose");
        }
        size_t heap = heap_on_first_title(app);
        first = lap == 0 ? heap : first;
        assert_in_range(heap, 0, first + ALL_STEPS);
        flat_laps += heap <= last + FLAT;
        last = heap;
    }
    assert_in_range(flat_laps, LAPS / 2, LAPS);
    assert_true(dio_app_seconds(app) >= 3600);
    assert_true(steps_in_play > LAPS * LAP_STEPS * 3 / 4 && steps_lost > 0);
    dio_image_destroy(picture);
    dio_app_destroy(app);
}

// A leak that lasts only as long as its round would escape the test above.
TEST(a_long_round_leaves_memory_flat) {
    DioApp *app = start(2, (DioAppOptions){0});
    Field *field = &play_of(app)->field;
    dio_input_send_action(app, "throw", true);
    dio_input_send_action(app, "turn_left", true);
    size_t settled = 0;
    for (int second = 0; second < 600; second++) {
        bunny_add(field, dio_ahead(field->gardener->position, 90, 8));
        bunny_add(field, dio_ahead(field->gardener->position, 90, 9));
        while (dio_entity_count(field->scene, "bunny") > 20)
            bunny_catch(dio_entity_next(field->scene, "bunny", NULL));
        run(app, 1);
        if (second == 100)
            settled = heap_in_use();
    }
    assert_in_range(heap_in_use(), 0, settled + ONE_STEP);
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_random_input_leaves_memory_flat),
        cmocka_unit_test(a_long_round_leaves_memory_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
