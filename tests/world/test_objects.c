#include "support/worlds.h"

#include <string.h>

static const DioVec3 origin = {0};

static void assert_at(DioVec3 point, double x, double y, double z) {
    assert_near(point.x, x, 1e-5);
    assert_near(point.y, y, 1e-5);
    assert_near(point.z, z, 1e-5);
}

TEST(ids_survive_the_removal_of_others_and_never_come_back) {
    enum { COUNT = 400 };
    DioWorld *world = world_from("");
    DioId ids[COUNT];
    bool alive[COUNT] = {0};
    DioRandom random = {5};
    for (int i = 0; i < COUNT; i++) {
        DioVec3 at = {(float)i, 0, 0};
        ids[i] = i % 2 ? put_square(world, RED, at, 1)
                       : put_shape(world, dio_floor(NULL, at, (DioVec2){0.5f, 1}));
        alive[i] = true;
        int victim = dio_random_int(&random, 0, i);
        dio_object_remove(world, ids[victim]);
        alive[victim] = false;
    }
    int living = 0;
    for (int i = 0; i < COUNT; i++) {
        living += alive[i];
        assert_int_equal(dio_object_kind(world, ids[i]), !alive[i] ? DIO_KIND_NONE
                                                         : i % 2   ? DIO_KIND_SPRITE
                                                                   : DIO_KIND_SHAPE);
        assert_near(dio_object_position(world, ids[i]).x, alive[i] ? i : 0, 0);
        assert_int_equal(dio_world_ground(world, (DioVec3){(float)i + 0.25f, 0.5f, 1}) == 0,
                         alive[i] && i % 2 == 0);
        assert_int_equal(dio_object_place(world, ids[i], (DioVec3){0, 9, 0}, 0), alive[i]);
    }
    assert_int_equal(
        dio_object_count(world, DIO_KIND_SPRITE) + dio_object_count(world, DIO_KIND_SHAPE), living);
    assert_int_equal(dio_object_at(world, DIO_KIND_SPRITE, living), 0);
    dio_world_destroy(world);
}

TEST(a_wrong_kind_or_value_is_refused_and_changes_nothing) {
    DioWorld *world = world_from(".");
    DioId id = put_light(world, dio_light((DioVec3){1, 2, 3}, RED, 4));
    DioSprite sprite = dio_sprite(NULL, origin);
    assert_false(dio_sprite_get(world, id, &sprite));
    assert_false(dio_sprite_set(world, id, &sprite));
    assert_false(dio_object_place(world, id, (DioVec3){NAN, 0, 0}, 0));
    assert_false(dio_object_place(world, id, origin, INFINITY));

    DioLight light = dio_light(origin, BLUE, -1);
    DioError error = {0};
    assert_false(dio_light_set(world, id, &light));
    assert_int_equal(dio_light_add(world, &light, &error), 0);
    assert_true(error.code == DIO_ERROR_DATA && strstr(error.message, "radius"));
    assert_true(dio_light_get(world, id, &light) && light.color == RED && light.radius == 4);
    assert_at(light.position, 1, 2, 3);

    DioId tile = dio_cell_get(world, DIO_LAYER_FLOOR, 0, 0);
    dio_object_remove(world, tile);
    assert_int_equal(dio_object_kind(world, tile), DIO_KIND_TILE);
    assert_false(dio_object_attach(world, tile, id) || dio_object_attach(world, id, tile));
    dio_world_destroy(world);
}

TEST(a_child_is_ahead_and_to_the_right_of_its_parent) {
    DioWorld *world = world_from("");
    DioId cart = dio_prop_add(world, (DioVec3){10, 20, 1}, 90, NULL);
    DioId arm = dio_prop_add(world, (DioVec3){2, 1, 0.5f}, 90, NULL);
    DioId box = put_shape(world, dio_box(NULL, (DioVec3){1, 0, 0}, (DioVec3){3, 1, 2}));
    assert_true(dio_object_attach(world, box, arm) && dio_object_attach(world, arm, cart));
    // The arm is at (11, 18) and faces west.
    assert_at(dio_object_bounds(world, cart).low, 7, 17, 1.5);
    assert_at(dio_object_bounds(world, cart).high, 10, 18, 3.5);
    assert_at(dio_object_position(world, box), 1, 0, 0);

    dio_object_place(world, cart, origin, 0);
    assert_at(dio_world_bounds(world).low, 2, -3, 0.5);
    assert_true(dio_object_attach(world, box, 0) && dio_object_parent(world, box) == 0);
    assert_at(dio_object_bounds(world, box).low, 1, 0, 0);
    dio_world_destroy(world);
}

TEST(attachment_refuses_loops_and_removal_takes_all_below) {
    DioWorld *world = world_from("");
    DioId ids[7]; // a binary tree
    for (int i = 0; i < 7; i++) {
        ids[i] = dio_prop_add(world, origin, 0, NULL);
        assert_true(dio_object_attach(world, ids[i], i ? ids[(i - 1) / 2] : 0));
    }
    assert_false(dio_object_attach(world, ids[0], ids[0]));
    assert_false(dio_object_attach(world, ids[1], ids[4]));
    assert_int_equal(dio_object_parent(world, ids[1]), ids[0]);

    assert_true(dio_object_attach(world, ids[3], ids[2]));
    dio_object_remove(world, ids[1]);
    for (int i = 0; i < 7; i++)
        assert_int_equal(dio_object_kind(world, ids[i]) == DIO_KIND_NONE, i == 1 || i == 4);
    dio_object_remove(world, ids[0]);
    assert_int_equal(dio_object_count(world, DIO_KIND_PROP), 0);
    dio_world_destroy(world);
}

TEST(names_are_copied_and_the_oldest_is_found) {
    DioWorld *world = world_from("");
    DioId ids[] = {0, 0, 0};
    char name[] = "vat";
    for (int i = 0; i < 3; i++) {
        ids[i] = i == 1 ? dio_prop_add(world, origin, 0, NULL) : put_square(world, RED, origin, 1);
        assert_string_equal(dio_object_name(world, ids[i]), "");
        assert_true(dio_object_set_name(world, ids[i], name));
    }
    name[0] = 'c';
    for (int i = 0; i < 3; i++) {
        assert_int_equal(dio_object_find(world, "vat"), ids[i]);
        dio_object_remove(world, ids[i]);
    }
    assert_int_equal(dio_object_find(world, "vat"), 0);
    assert_false(dio_object_set_name(world, ids[0], "gone"));
    dio_world_destroy(world);
}

static DioId put_actor(DioWorld *world) {
    DioImage *image = numbered_image(4, 1);
    DioSheet *sheet = dio_sheet_create(image, (DioSheetLayout){.frame_width = 1}, NULL);
    dio_image_destroy(image);
    static const DioAnimationStep steps[] = {{2, 0.25f}, {1, 0.5f}, {3, 0.25f}};
    assert_true(dio_sheet_add_animation(sheet, "walk", steps, 3, true, NULL));
    assert_true(dio_sheet_add_animation(sheet, "fall", steps, 3, false, NULL));
    return put_sprite(world, dio_sheet_sprite(sheet, origin));
}

static int frame_after(DioWorld *world, DioId id, float seconds) {
    dio_world_advance(world, seconds);
    DioSprite sprite;
    assert_true(dio_sprite_get(world, id, &sprite));
    return sprite.frame;
}

TEST(a_loop_keeps_its_time_and_stops_when_the_frame_is_set) {
    DioWorld *world = world_from("");
    DioId id = put_actor(world);
    assert_false(dio_sprite_play(world, id, "fly"));
    for (int eighth = 1; eighth < 24; eighth++) {
        assert_true(dio_sprite_play(world, id, "walk")); // already running, so it goes on
        assert_int_equal(frame_after(world, id, 0.125f), eighth % 8 < 2   ? 2
                                                         : eighth % 8 < 6 ? 1
                                                                          : 3);
    }
    assert_int_equal(frame_after(world, id, 100.5f), 1);

    DioSprite sprite;
    dio_sprite_get(world, id, &sprite);
    sprite.tint = RED;
    dio_sprite_set(world, id, &sprite);
    assert_int_equal(frame_after(world, id, 0.5f), 3);
    sprite.frame = 0;
    dio_sprite_set(world, id, &sprite);
    assert_int_equal(frame_after(world, id, 0.25f), 0);
    dio_world_destroy(world);
}

TEST(an_animation_played_once_ends_once_on_its_last_frame) {
    DioWorld *world = world_from("");
    DioId id = put_actor(world);
    dio_sprite_play(world, id, "fall");
    for (int step = 1; step <= 6; step++) {
        assert_int_equal(frame_after(world, id, 0.25f), step < 3 ? 1 : 3);
        int count;
        const DioId *ended = dio_world_ended_animations(world, &count);
        assert_int_equal(count, step == 4);
        assert_true(count == 0 || ended[0] == id);
    }
    dio_sprite_play(world, id, "fall");
    assert_int_equal(frame_after(world, id, 0), 2);
    dio_world_destroy(world);
}

static float ground_at(const DioWorld *world, float x, float y) {
    return dio_world_ground(world, (DioVec3){x, y, 9});
}

TEST(setting_a_shape_changes_its_form_place_and_children_but_not_who_it_is) {
    DioWorld *world = world_from("");
    for (int i = 0; i < 50; i++) // enough that shapes are looked up by place
        put_shape(world, dio_floor(NULL, (DioVec3){(float)i, -9, 0}, (DioVec2){1, 1}));
    DioId id = put_shape(world, dio_floor(plain_texture(RED), origin, (DioVec2){1, 1}));
    DioId child = put_shape(world, dio_floor(NULL, (DioVec3){0, 0, 5}, (DioVec2){0.1f, 0.1f}));
    dio_object_attach(world, child, id);
    dio_object_set_name(world, id, "lift");

    // Turned to the north, its width runs up the map and its depth to the east.
    DioShape shape = dio_box(plain_texture(BLUE), (DioVec3){20, 30, 1}, (DioVec3){4, 2, 3});
    shape.angle = 90;
    assert_true(dio_shape_set(world, id, &shape));
    dio_texture_release(shape.texture);
    assert_true(ground_at(world, 0.5f, 0.5f) == -INFINITY);
    assert_near(ground_at(world, 21.5f, 26.5f), 4, 0);
    assert_at(dio_object_bounds(world, id).low, 20, 26, 1);
    assert_at(dio_object_bounds(world, child).low, 20, 29.9, 6);
    assert_int_equal(dio_object_find(world, "lift"), id);
    assert_false(dio_world_sees(world, (DioVec3){19, 28, 2}, (DioVec3){23, 28, 2}));

    // The world now holds the only reference to the texture, and setting it again keeps that.
    assert_true(dio_shape_get(world, id, &shape));
    shape.casts_shadow = false;
    assert_true(dio_shape_set(world, id, &shape));
    assert_int_equal(dio_texture_image(shape.texture)->pixels[0], BLUE);
    assert_true(dio_world_sees(world, (DioVec3){19, 28, 2}, (DioVec3){23, 28, 2}));
    dio_world_destroy(world);
}

TEST(a_shape_that_is_refused_leaves_the_old_one) {
    DioWorld *world = world_from("");
    DioShape good = dio_box(NULL, origin, (DioVec3){1, 1, 2}), bad[] = {good, good, good, good};
    DioId id = put_shape(world, good), sprite = put_square(world, RED, origin, 1);
    bad[0].size.x = -1;
    bad[1].position.y = NAN;
    bad[2].opacity = INFINITY;
    bad[3].form = (DioShapeForm)99;
    for (int i = 0; i < 4; i++)
        assert_false(dio_shape_set(world, id, &bad[i]));
    assert_near(ground_at(world, 0.5f, 0.5f), 2, 0);
    assert_false(dio_shape_set(world, sprite, &good));
    dio_object_remove(world, id);
    assert_false(dio_shape_set(world, id, &good));
    assert_int_equal(dio_object_count(world, DIO_KIND_SHAPE), 0);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_survive_the_removal_of_others_and_never_come_back),
        cmocka_unit_test(a_wrong_kind_or_value_is_refused_and_changes_nothing),
        cmocka_unit_test(a_child_is_ahead_and_to_the_right_of_its_parent),
        cmocka_unit_test(attachment_refuses_loops_and_removal_takes_all_below),
        cmocka_unit_test(names_are_copied_and_the_oldest_is_found),
        cmocka_unit_test(a_loop_keeps_its_time_and_stops_when_the_frame_is_set),
        cmocka_unit_test(an_animation_played_once_ends_once_on_its_last_frame),
        cmocka_unit_test(setting_a_shape_changes_its_form_place_and_children_but_not_who_it_is),
        cmocka_unit_test(a_shape_that_is_refused_leaves_the_old_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
