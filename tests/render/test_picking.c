// The reference checks plain picks against the id buffer. These are the rest.
#include "render/stage.h"

// Looks north at 20 pixels a unit, with (2.5, 2.5) at pixel (50, 50).
static void draw_from_above(const DioWorld *world) {
    draw(world, dio_camera_room((DioVec3){2.5f, 2.5f, 0}, 90, 20), 100, 100);
}

TEST(a_pick_names_the_point_face_and_cell) {
    DioWorld *world = world_from("...../...#./...../.....");
    draw_from_above(world);
    DioPick floor = pick_at(29, 59), face = pick_at(70, 35), top = pick_at(70, 20);
    assert_true(floor.surface == DIO_SURFACE_FLOOR && floor.column == 1 && floor.row == 3);
    assert_near(floor.point.x, 1.475, 1e-3);
    assert_near(floor.point.y, 3.45, 1e-3);
    assert_near(floor.point.z, 0, 1e-3);
    assert_true(face.surface == DIO_SURFACE_WALL && face.column == 3 && face.row == 1);
    assert_near(face.normal.y, 1, 1e-5);
    assert_true(top.surface == DIO_SURFACE_FLOOR && top.id == face.id && top.normal.z == 1);
    assert_int_equal(pick_at(50, 99).surface, DIO_SURFACE_NONE);
    assert_true(pick_at(-1, 50).id == 0 && pick_at(100, 50).id == 0 && pick_at(50, 100).id == 0);

    for (int angle = 0; angle < 360; angle += 90) {
        DioVec2 way = dio_forward((float)angle);
        draw(world, dio_camera_first((DioVec3){3.5f - way.x, 1.5f - way.y, 0.5f}, (float)angle), 9,
             9);
        face = pick_at(4, 4);
        assert_true(face.column == 3 && face.row == 1 && face.normal.x == -way.x &&
                    face.normal.y == -way.y);
    }
    finish(world);
}

TEST(a_part_is_picked_as_its_prop) {
    DioWorld *world = world_from("");
    DioId prop = dio_prop_add(world, (DioVec3){2.5f, 2.5f, 0}, 0, NULL);
    DioId part = put_square(world, BLUE, (DioVec3){0}, 1);
    dio_object_attach(world, part, prop);
    draw_from_above(world);
    DioPick pick = pick_at(50, 40);
    assert_true(pick.id == prop && pick.part == part && id_at(50, 40) == prop);

    dio_object_set_hidden(world, prop, true);
    draw_from_above(world);
    assert_true(count_id(0) == 100 * 100 && pick_at(50, 40).id == 0);
    finish(world);
}

TEST(a_click_through_object_is_drawn_but_not_picked) {
    DioWorld *world = world_from("");
    DioId far = put_square(world, RED, (DioVec3){2.5f, 2.4f, 0}, 1);
    DioId near = put_square(world, BLUE, (DioVec3){2.5f, 2.5f, 0}, 1);
    draw_from_above(world);
    assert_int_equal(pick_at(50, 40).id, near);
    dio_object_set_click_through(world, near, true);
    draw_from_above(world);
    assert_true(pick_at(50, 40).id == far && id_at(50, 40) == near && color_at(50, 40) == BLUE);
    finish(world);
}

TEST(a_hot_zone_reaches_its_margin_but_not_through_what_hides_it) {
    DioWorld *world = world_from("...../...../...../...../.....");
    DioId floor = dio_cell_get(world, DIO_LAYER_FLOOR, 0, 0);
    DioId key = put_square(world, BLUE, (DioVec3){2.5f, 2.5f, 0}, 0.2f); // 4 x 4 from (48, 46)
    draw_from_above(world);
    assert_int_equal(pick_at(58, 47).id, floor);

    dio_object_set_hot_zone(world, key, 0.5f);
    draw_from_above(world);
    assert_int_equal(count_id(key), 16);
    static const int inside[][2] = {{60, 47}, {39, 47}, {50, 38}, {50, 53}};
    static const int outside[][2] = {{63, 47}, {36, 47}, {50, 28}, {50, 67}};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(pick_at(inside[i][0], inside[i][1]).id, key);
        assert_int_equal(pick_at(outside[i][0], outside[i][1]).id, floor);
    }

    DioId wall =
        put_shape(world, dio_wall(plain_texture(RED), (DioVec2){2.7f, 3.3f}, (DioVec2){4, 3.3f}));
    draw_from_above(world);
    assert_int_equal(pick_at(58, 47).id, wall);
    assert_int_equal(pick_at(42, 47).id, key);
    finish(world);
}

TEST(a_poster_has_no_hot_zone_from_behind) {
    DioWorld *world = world_from("");
    DioId poster =
        put_shape(world, dio_wall(plain_texture(RED), (DioVec2){2, 2.5f}, (DioVec2){3, 2.5f}));
    dio_object_set_hot_zone(world, poster, 0.5f);
    draw_from_above(world);
    assert_int_equal(pick_at(65, 40).id, poster);
    dio_object_place(world, poster, (DioVec3){3, 2.5f, 0}, 180);
    draw_from_above(world);
    assert_true(pick_at(65, 40).id == 0 && pick_at(50, 40).id == 0);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pick_names_the_point_face_and_cell),
        cmocka_unit_test(a_part_is_picked_as_its_prop),
        cmocka_unit_test(a_click_through_object_is_drawn_but_not_picked),
        cmocka_unit_test(a_hot_zone_reaches_its_margin_but_not_through_what_hides_it),
        cmocka_unit_test(a_poster_has_no_hot_zone_from_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
