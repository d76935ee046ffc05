#include "render/reference/light.h"
#include "support/worlds.h"

#include <stdlib.h>

TEST(the_light_at_a_point_agrees_with_the_reference) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        DioRandom random = {seed};
        Sketch *sketch = random_sketch(&random, WITH_EVERYTHING);
        DioCamera any = dio_camera_first((DioVec3){0}, 0);
        Model model = model_of(sketch, &any, 1, 1);
        Facet sprite = {.across = {1, 0, 0}, .down = {0, 0, -1}, .surface = DIO_SURFACE_SPRITE};
        for (int i = 0; i < 200; i++) {
            DioVec3 point;
            point.x = dio_random_float(&random, -1, (float)sketch->columns + 1);
            point.y = dio_random_float(&random, -1, (float)sketch->rows + 1);
            point.z = dio_random_float(&random, 0.01f, 2);
            DioColor asked = dio_world_light_at(sketch->world, point);
            // Only the first try is quick, and it is nearly always enough.
            bool right = false;
            for (int loose = 0; loose <= 1 && !right; loose++) {
                Range light = light_on(&model, &sprite, vec(point), (Vec){0}, loose / 64.0);
                right = true;
                for (int c = 0; c < 3; c++)
                    right &= channel(asked, c) > 255 * light.low[c] - 1 &&
                             channel(asked, c) < 255 * light.high[c] + 1;
            }
            if (!right)
                fail_msg("seed %d: %08x at (%g, %g, %g)", (int)seed, asked, point.x, point.y,
                         point.z);
        }
        free(model.facets);
        sketch_destroy(sketch);
    }
}

TEST(light_falls_off_by_the_formula_and_a_bright_sum_keeps_its_hue) {
    DioWorld *world = world_from("");
    set_ambient(world, DIO_RGB(10, 10, 10));
    DioLight light = dio_light((DioVec3){0}, DIO_RGB(160, 80, 0), 4);
    put_light(world, light);
    assert_int_equal(dio_world_light_at(world, (DioVec3){0, 0, 2}), DIO_RGB(100, 55, 10)); // 9/16
    assert_int_equal(dio_world_light_at(world, (DioVec3){4, 0, 0}), DIO_RGB(10, 10, 10));
    put_light(world, light);
    assert_int_equal(dio_world_light_at(world, (DioVec3){0}), DIO_RGB(255, 131, 8)); // 330, 170, 10
    dio_world_destroy(world);
}

TEST(flicker_wavers_within_its_share_of_the_intensity) {
    DioWorld *world = world_from("");
    set_ambient(world, DIO_BLACK);
    DioLight light = dio_light((DioVec3){0}, DIO_RGB(0, 0, 200), 4);
    light.flicker = 0.5f;
    put_light(world, light);
    double least = 255, most = 0;
    for (int i = 0; i < 600; i++) {
        dio_world_advance(world, 1 / 60.0f);
        least = fmin(least, dio_world_light_at(world, light.position) & 255);
        most = fmax(most, dio_world_light_at(world, light.position) & 255);
    }
    assert_true(least >= 100 && most <= 200 && most - least > 40);
    dio_world_destroy(world);
}

TEST(what_is_hidden_gives_no_light_or_shadow) {
    DioWorld *world = world_from("");
    set_ambient(world, DIO_BLACK);
    DioVec3 west = {-1, 0, 0.5f}, east = {1, 0, 0.5f};
    DioId prop = dio_prop_add(world, (DioVec3){0}, 0, NULL);
    DioId light = put_light(world, dio_light(west, DIO_WHITE, 8));
    dio_object_attach(world, put_shape(world, dio_wall(NULL, (DioVec2){0, -1}, (DioVec2){0, 1})),
                      prop);
    assert_false(dio_world_sees(world, west, east) || dio_world_sees(world, east, west));
    assert_true(dio_world_sees(world, west, (DioVec3){1, 0, 1.6f}));
    assert_int_equal(dio_world_light_at(world, east), DIO_BLACK);
    dio_object_set_hidden(world, prop, true);
    assert_int_equal(dio_world_light_at(world, east), DIO_RGB(224, 224, 224));
    dio_object_set_hidden(world, light, true);
    assert_int_equal(dio_world_light_at(world, east), DIO_BLACK);
    dio_world_destroy(world);
}

TEST(the_ground_is_the_highest_top_at_or_below) {
    DioWorld *world = world_from(".#.");
    put_shape(world, dio_box(NULL, (DioVec3){2, 0, 0}, (DioVec3){2, 1, 0.25f}));
    put_shape(world, dio_floor(NULL, (DioVec3){2, 0, 0.75f}, (DioVec2){1, 1}));
    static const float cases[][3] = {{0.5f, 5, 0},         {1.5f, 5, 1},
                                     {1.5f, 0.5f, 0},      {2.5f, 0.75f, 0.75f},
                                     {2.5f, 0.7f, 0.25f},  {3.5f, 0.1f, -INFINITY},
                                     {-0.5f, 1, -INFINITY}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_true(dio_world_ground(world, (DioVec3){cases[i][0], 0.5f, cases[i][1]}) ==
                    cases[i][2]);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_light_at_a_point_agrees_with_the_reference),
        cmocka_unit_test(light_falls_off_by_the_formula_and_a_bright_sum_keeps_its_hue),
        cmocka_unit_test(flicker_wavers_within_its_share_of_the_intensity),
        cmocka_unit_test(what_is_hidden_gives_no_light_or_shadow),
        cmocka_unit_test(the_ground_is_the_highest_top_at_or_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
