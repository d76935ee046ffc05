#include "support/worlds.h"

#include <string.h>

// 'x' for each seen cell, in rows with '/' between.
static void assert_seen(const DioWorld *world, const char *expected) {
    char text[128], *end = text;
    for (int row = 0; row < dio_world_rows(world); row++, *end++ = '/')
        for (int column = 0; column < dio_world_columns(world); column++)
            *end++ = dio_map_seen(world, (DioCell){column, row, 1}) ? 'x' : '.';
    end[-1] = 0;
    assert_string_equal(text, expected);
}

TEST(what_is_ahead_is_seen_as_far_as_the_first_wall_or_shut_door) {
    DioWorld *world = world_from("#########/....D..#./#########");
    DioVec3 eye = {1.5f, 1.5f, 0.5f};
    dio_map_explore(world, eye, 0, 60);
    assert_seen(world, "..xxx..../.xxxx..../..xxx....");
    dio_door_slide(world, 4, 1, 1, 0);
    dio_map_explore(world, eye, 0, 0);
    assert_seen(world, "..xxx..../.xxxxxxx./..xxx....");
    dio_map_set_seen(world, 1, (DioRect){-1000000, 1, 1000003, 1000000}, false);
    dio_map_set_seen(world, 1, (DioRect){8, 0, 1, 1}, true);
    assert_seen(world, "..xxx...x/...xxxxx./...xx....");

    dio_world_set_storeys(world, 2, 1, NULL);
    DioId floor = dio_cell_get(world, DIO_LAYER_FLOOR, 0, 1);
    dio_storey_set(world, 2, DIO_LAYER_FLOOR, 8, 2, floor);
    dio_map_explore(world, (DioVec3){0.5f, 0.5f, 1.5f}, 0, 360);
    assert_true(dio_map_seen(world, (DioCell){7, 2, 1})); // beside that floor, and not under it
    assert_true(dio_map_seen(world, (DioCell){8, 2, 2}) &&
                !dio_map_seen(world, (DioCell){8, 2, 1}));
    dio_world_destroy(world);
}

TEST(shapes_hide_what_is_behind_them_in_a_world_with_no_grid) {
    DioWorld *world = world_from("");
    put_shape(world, dio_wall(NULL, (DioVec2){-3.5f, -50}, (DioVec2){-3.5f, 50}));
    dio_map_explore(world, (DioVec3){-0.5f, -0.5f, 0.5f}, 180, 90);
    assert_true(dio_map_seen(world, (DioCell){-4, -2, 1}));
    assert_false(dio_map_seen(world, (DioCell){-5, -1, 1}) ||
                 dio_map_seen(world, (DioCell){0, -1, 1}));
    dio_world_destroy(world);
}

TEST(each_seen_cell_is_drawn_where_it_projects) {
    enum { SIZE = 100 };
    DioWorld *world = world_from("#.#/.D./#.#");
    dio_map_set_seen(world, 1, (DioRect){0, 0, 3, 2}, true);
    DioImage *image = dio_image_create(SIZE, SIZE, NULL);
    DioMapView view = dio_map_view((DioVec3){1.5f, 3.5f, 0}, 0);
    view.zoom = 10;
    view.floor = GREEN;
    assert_true(dio_map_project(&view, SIZE, SIZE, (DioVec3){2.5f, 1.5f, 0}).x == 60);
    view.turns = true; // east is now up
    assert_near(dio_map_project(&view, SIZE, SIZE, (DioVec3){2.5f, 3.5f, 0}).y, 40, 1e-3);
    const struct {
        DioVec3 point;
        DioColor color;
    } spots[] = {{{0.2f, 0.8f, 0}, view.wall}, {{2.8f, 0.2f, 0}, view.wall},
                 {{1.2f, 0.8f, 0}, GREEN},     {{2.8f, 1.8f, 0}, GREEN},
                 {{0.5f, 2.2f, 0}, BLUE},      {{3.2f, 0.5f, 0}, BLUE}};
    for (int angle = 0; angle < 360; angle += 15) {
        view.angle = (float)angle;
        dio_draw_clear(image, BLUE);
        dio_draw_map(image, world, &view);
        for (size_t i = 0; i < sizeof spots / sizeof *spots; i++) {
            DioVec2 at = dio_map_project(&view, SIZE, SIZE, spots[i].point);
            assert_int_equal(image->pixels[(int)at.y * image->stride + (int)at.x], spots[i].color);
        }
        int door_pixels = 0;
        for (int i = 0; i < SIZE * image->stride; i++)
            door_pixels += image->pixels[i] == view.door;
        assert_in_range(door_pixels, 7, 16);
    }
    dio_image_destroy(image);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_ahead_is_seen_as_far_as_the_first_wall_or_shut_door),
        cmocka_unit_test(shapes_hide_what_is_behind_them_in_a_world_with_no_grid),
        cmocka_unit_test(each_seen_cell_is_drawn_where_it_projects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
