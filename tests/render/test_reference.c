// Seeded random worlds and cameras against the brute-force reference.
// For a longer search, or one seed: test_render_reference FIRST_SEED COUNT [TEST]
#include "render/reference/judge.h"
#include "render/stage.h"

#include <stdlib.h>

enum { PIXELS_JUDGED = 1500 }; // in each frame

static uint64_t first_seed = 0, seed_count = 24;

// A small frame is judged whole. A large one, where the renderer takes its short cuts for magnified
// texels and smooth light, is judged in a scatter.
static bool seed_passes(int features, uint64_t seed) {
    DioRandom random = {dio_hash(seed, &features, sizeof features)};
    bool large = seed / SHOT_COUNT % 2;
    int width = dio_random_int(&random, large ? 200 : 33, large ? 700 : 60);
    int height = dio_random_int(&random, large ? 150 : 20, large ? 400 : 40);
    Sketch *sketch = random_sketch(&random, features);
    DioCamera camera = random_camera(&random, sketch, (Shot)(seed % SHOT_COUNT), width);

    DioFrame *frame = draw_with(NULL, sketch->world, &camera, width, height);
    int faults = judge_frame(sketch, &camera, frame, large ? width * height / PIXELS_JUDGED : 1);
    bool passes = all_renderers_agree(sketch->world, &camera, frame) && faults == 0;
    if (!passes)
        print_error("seed %llu: %d faults in %d x %d, view %d from (%g, %g, %g) at angle %g\n",
                    (unsigned long long)seed, faults, width, height, camera.view, camera.position.x,
                    camera.position.y, camera.position.z, camera.angle);
    dio_frame_destroy(frame);
    sketch_destroy(sketch);
    return passes;
}

static void compare(int features) {
    int failures = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++)
        failures += !seed_passes(features, seed);
    assert_int_equal(failures, 0);
}

#define COMPARISON(name, features) \
    TEST(name) {                   \
        compare(features);         \
    }

COMPARISON(plain_grid, 0)
COMPARISON(holes_and_panels, WITH_HOLES | WITH_PANELS)
COMPARISON(heights, WITH_HEIGHTS)
COMPARISON(shapes_and_ties, WITH_SHAPES | WITH_TIES)
COMPARISON(sprites, WITH_SPRITES | WITH_HOLES)
COMPARISON(translucency, WITH_GLASS | WITH_HOLES | WITH_HEIGHTS | WITH_SHAPES | WITH_SPRITES)
COMPARISON(mipmaps, WITH_MIPMAPS | WITH_SHAPES | WITH_SPRITES)
COMPARISON(tints_and_fog, WITH_TINTS | WITH_SHAPES | WITH_SPRITES)
COMPARISON(grid_shadows, WITH_LIGHTS)
COMPARISON(shadows_with_height,
           WITH_LIGHTS | WITH_HEIGHTS | WITH_PANELS | WITH_SHAPES | WITH_SPRITES)
COMPARISON(shadows_with_holes, WITH_LIGHTS | WITH_HOLES | WITH_PANELS | WITH_SHAPES)
COMPARISON(spotlights, WITH_LIGHTS | WITH_SPOTLIGHTS)
COMPARISON(all_that_is_level, WITH_ALL_LEVEL)
COMPARISON(slopes,
           WITH_SLOPES | WITH_HEIGHTS | WITH_SHAPES | WITH_TIES | WITH_SPRITES | WITH_MIPMAPS)
COMPARISON(lit_slopes, WITH_SLOPES | WITH_SHAPES | WITH_LIGHTS | WITH_HOLES | WITH_TINTS)
COMPARISON(storeys, WITH_STOREYS | WITH_HEIGHTS | WITH_PANELS | WITH_HOLES)
COMPARISON(lit_storeys, WITH_STOREYS | WITH_LIGHTS)
COMPARISON(doors, WITH_DOORS | WITH_PANELS | WITH_HEIGHTS | WITH_LIGHTS)
COMPARISON(mapping, WITH_MAPPING | WITH_PANELS | WITH_HEIGHTS | WITH_SHAPES | WITH_MIPMAPS)
COMPARISON(decals, WITH_DECALS | WITH_GLASS | WITH_HOLES | WITH_SHAPES | WITH_SLOPES)
COMPARISON(everything, WITH_EVERYTHING)

// Two of its translucent faces tie in depth and rank, beside lanes that are still being sorted.
TEST(ties_do_not_depend_on_other_lanes) {
    assert_true(seed_passes(WITH_ALL_LEVEL, 1134));
}

int main(int argc, char **argv) {
    if (argc > 2) {
        first_seed = strtoull(argv[1], NULL, 10);
        seed_count = strtoull(argv[2], NULL, 10);
        cmocka_set_test_filter(argv[3]);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_grid),
        cmocka_unit_test(holes_and_panels),
        cmocka_unit_test(heights),
        cmocka_unit_test(shapes_and_ties),
        cmocka_unit_test(sprites),
        cmocka_unit_test(translucency),
        cmocka_unit_test(mipmaps),
        cmocka_unit_test(tints_and_fog),
        cmocka_unit_test(grid_shadows),
        cmocka_unit_test(shadows_with_height),
        cmocka_unit_test(shadows_with_holes),
        cmocka_unit_test(spotlights),
        cmocka_unit_test(all_that_is_level),
        cmocka_unit_test(slopes),
        cmocka_unit_test(lit_slopes),
        cmocka_unit_test(storeys),
        cmocka_unit_test(lit_storeys),
        cmocka_unit_test(doors),
        cmocka_unit_test(mapping),
        cmocka_unit_test(decals),
        cmocka_unit_test(everything),
        cmocka_unit_test(ties_do_not_depend_on_other_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
