#include "support/worlds.h"

#include <string.h>

TEST(an_upper_floor_is_stood_on_and_stops_sight_both_ways) {
    DioWorld *world = world_from("#../...");
    DioId floor = dio_cell_get(world, DIO_LAYER_FLOOR, 0, 0);
    dio_storey_set(world, 2, DIO_LAYER_FLOOR, 1, 0, floor); // there is none yet
    assert_true(dio_world_set_storeys(world, 3, 1.5f, NULL));
    assert_true(dio_cell_get(world, DIO_LAYER_WALL, 0, 0) &&
                !dio_storey_get(world, 2, DIO_LAYER_FLOOR, 1, 0));
    dio_storey_set(world, 3, DIO_LAYER_FLOOR, 1, 0, floor);
    DioVec3 below = {1.5f, 0.5f, 2.9f}, above = {1.5f, 0.5f, 3.1f};
    assert_true(dio_world_ground(world, below) == 0 && dio_world_ground(world, above) == 3);
    assert_false(dio_world_sees(world, below, above) || dio_world_sees(world, above, below));
    assert_true(dio_world_sees(world, (DioVec3){2.5f, 0.5f, 0.5f}, (DioVec3){2.5f, 0.5f, 4}));
    assert_true(dio_world_storey_at(world, 2.9f) == 2 && dio_world_storey_at(world, 3) == 3);
    assert_true(dio_world_storey_at(world, -5) == 1 && dio_world_storey_at(world, 50) == 3);

    assert_true(dio_world_set_storeys(world, 1, 1.5f, NULL) &&
                dio_world_set_storeys(world, 3, 1.5f, NULL));
    assert_true(dio_world_sees(world, below, above));
    DioError error;
    assert_false(dio_world_set_storeys(world, DIO_MAX_STOREYS + 1, 1, &error));
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
    assert_false(dio_world_set_storeys(world, 2, 0, NULL));
    dio_world_destroy(world);
}

TEST(the_ground_follows_ramps_slopes_and_stairs) {
    DioWorld *world = world_from("..");
    DioTile ramp = dio_tile(NULL);
    ramp.floor_z = 0.25f;
    ramp.rise.y = -0.5f; // up to the north
    dio_cell_set(world, DIO_LAYER_FLOOR, 1, 0, put_tile(world, ramp));
    assert_near(dio_world_ground(world, (DioVec3){1.5f, 0.2f, 9}), 0.65, 1e-6);
    assert_true(dio_world_sees(world, (DioVec3){0.5f, 0.8f, 0.5f}, (DioVec3){2.5f, 0.8f, 0.5f}));
    assert_false(dio_world_sees(world, (DioVec3){0.5f, 0.2f, 0.5f}, (DioVec3){2.5f, 0.2f, 0.5f}));

    DioShape box = dio_box(NULL, (DioVec3){10, 10, 1}, (DioVec3){4, 1, 1});
    box.angle = 90; // it now climbs to the north
    DioId stairs = dio_stairs_add(world, &box, 0, NULL);
    assert_int_equal(dio_object_count(world, DIO_KIND_SHAPE), 8);
    assert_near(dio_world_ground(world, (DioVec3){10.5f, 8.9f, 9}), 1.375, 1e-5);
    dio_object_remove(world, stairs);
    box.rise = -1;
    put_shape(world, box);
    assert_near(dio_world_ground(world, (DioVec3){10.5f, 9, 9}), 1.75, 1e-5);

    DioError error;
    box.rise = -1.1f;
    assert_false(dio_shape_add(world, &box, &error));
    assert_non_null(strstr(error.message, "fall by more than its height"));
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_upper_floor_is_stood_on_and_stops_sight_both_ways),
        cmocka_unit_test(the_ground_follows_ramps_slopes_and_stairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
