#include "support/worlds.h"

#include <limits.h>

TEST(a_map_of_a_bad_size_is_refused) {
    DioError error;
    assert_null(dio_world_create(DIO_MAX_MAP_SIZE + 1, 1, &error));
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
    assert_null(dio_world_create(5, 0, &error));
    assert_int_equal(error.code, DIO_ERROR_DATA);
    assert_null(dio_world_create(-1, -1, NULL));
}

TEST(cells_are_set_in_reading_order_and_clipped_to_the_map) {
    DioWorld *world = world_from(".../...");
    DioId tiles[9];
    for (int i = 0; i < 9; i++)
        tiles[i] = put_tile(world, dio_tile(NULL));
    dio_cells_set(world, DIO_LAYER_CEILING, (DioRect){-1, -1, 3, 3}, tiles);
    for (int row = -1; row < 3; row++)
        for (int column = -1; column < 4; column++) {
            bool set = column >= 0 && column < 2 && row >= 0 && row < 2;
            assert_int_equal(dio_cell_get(world, DIO_LAYER_CEILING, column, row),
                             set ? tiles[3 * row + column + 4] : 0);
            assert_int_equal(dio_cell_get(world, DIO_LAYER_WALL, column, row), 0);
        }
    dio_cells_fill(world, DIO_LAYER_WALL, (DioRect){2, 1, INT_MAX, INT_MAX}, tiles[0]);
    assert_int_equal(dio_cell_get(world, DIO_LAYER_WALL, 2, 1), tiles[0]);
    assert_int_equal(dio_cell_get(world, DIO_LAYER_WALL, 1, 1), 0);
    dio_world_destroy(world);
}

TEST(a_door_slides_evenly_and_can_turn_back) {
    DioWorld *world = world_from("#D#T");
    assert_false(dio_door_slide(world, 0, 0, 1, 0) || dio_door_slide(world, 3, 0, 1, 0) ||
                 dio_door_slide(world, -1, 0, 1, 0));
    assert_true(dio_door_slide(world, 1, 0, 1, 2));
    assert_near(dio_door_get(world, 1, 0), 0, 0);
    dio_world_advance(world, 1.5f);
    assert_near(dio_door_get(world, 1, 0), 0.75, 1e-4);
    dio_door_slide(world, 1, 0, 0.25f, 1);
    dio_world_advance(world, 0.5f);
    assert_near(dio_door_get(world, 1, 0), 0.5, 1e-4);
    dio_world_advance(world, 60);
    assert_near(dio_door_get(world, 1, 0), 0.25, 1e-4);

    DioId door = dio_cell_get(world, DIO_LAYER_WALL, 1, 0);
    dio_cell_set(world, DIO_LAYER_WALL, 1, 0, 0);
    dio_cell_set(world, DIO_LAYER_WALL, 1, 0, door);
    assert_near(dio_door_get(world, 1, 0), 0, 0);
    dio_world_destroy(world);
}

TEST(a_door_spans_its_solid_neighbours_and_opens_to_the_west_or_north) {
    for (int upright = 0; upright <= 1; upright++) {
        DioWorld *world = world_from(upright ? ".#./.D./.#." : ".../#D#/...");
        for (int quarters = 0; quarters <= 4; quarters++) {
            dio_door_slide(world, 1, 1, (float)quarters / 4, 0);
            for (int i = 0; i < 4; i++) {
                float along = 1.125f + (float)i / 4;
                DioVec3 a = {upright ? 0.5f : along, upright ? along : 0.5f, 0.5f};
                DioVec3 b = {upright ? 2.5f : along, upright ? along : 2.5f, 0.5f};
                assert_int_equal(dio_world_sees(world, a, b), i >= 4 - quarters);
                assert_int_equal(dio_world_sees(world, b, a), i >= 4 - quarters);
            }
        }
        dio_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_of_a_bad_size_is_refused),
        cmocka_unit_test(cells_are_set_in_reading_order_and_clipped_to_the_map),
        cmocka_unit_test(a_door_slides_evenly_and_can_turn_back),
        cmocka_unit_test(a_door_spans_its_solid_neighbours_and_opens_to_the_west_or_north),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
