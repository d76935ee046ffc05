#include "support/worlds.h"
#include "world/decal.h"

static const DioVec3 north = {0, -1, 0}, south = {0, 1, 0}, west = {-1, 0, 0}, up = {0, 0, 1};

static void assert_middle(const DioWorld *world, int age, DioVec3 expected) {
    Face face;
    assert_true(dio_decal_face(world, age, &face));
    DioVec3 middle = vec3_lerp(face_corner(&face, 0), face_corner(&face, 2), 0.5f);
    assert_near(vec3_length(vec3_sub(middle, expected)), 0, 1e-3);
}

TEST(a_mark_lies_on_the_surface_that_faces_the_ray) {
    DioWorld *world = world_from(".#.");
    DioTexture *tall = numbered_texture(2, 4);
    assert_false(dio_decal_add(world, tall, (DioVec3){0.5f, 0.5f, 0.5f}, west, 0.2f));
    assert_false(dio_decal_add(world, tall, (DioVec3){1, 0.5f, 0.5f}, north, 0.2f));
    assert_true(dio_decal_add(world, tall, (DioVec3){0.95f, 0.5f, 0.02f}, west, 0.2f));
    assert_true(dio_decal_add(world, tall, (DioVec3){0.95f, 0.5f, 0.02f}, up, 0.2f));
    dio_texture_release(tall);
    assert_middle(world, 0, (DioVec3){1, 0.5f, 0.02f});
    assert_middle(world, 1, (DioVec3){0.95f, 0.5f, 0});
    Face face;
    dio_decal_face(world, 0, &face);
    assert_near(face.top - face.bottom, 0.4, 1e-6);
    assert_near(face_normal(&face).x, -1, 1e-6);

    dio_cell_set(world, DIO_LAYER_WALL, 1, 0, 0);
    assert_false(dio_decal_face(world, 0, &face));
    dio_world_destroy(world);
}

TEST(a_mark_moves_with_its_shape_or_leaf) {
    DioWorld *world = world_from("#D#/...");
    DioTexture *dot = numbered_texture(1, 1);
    DioShape slope = dio_floor(NULL, (DioVec3){10, 0, 0}, (DioVec2){2, 2});
    slope.rise = 1;
    DioId ramp = put_shape(world, slope), door = dio_cell_get(world, DIO_LAYER_WALL, 1, 0);
    assert_true(dio_decal_add(world, dot, (DioVec3){11, 0.5f, 0.5f}, up, 0.2f));
    dio_object_place(world, ramp, (DioVec3){0, 0, 3}, 90);
    assert_middle(world, 0, (DioVec3){0.5f, -1, 3.5f});

    assert_true(dio_decal_add(world, dot, (DioVec3){1.8f, 0.5f, 0.3f}, south, 0.1f));
    dio_door_slide(world, 1, 0, 0.5f, 0);
    assert_middle(world, 1, (DioVec3){1.3f, 0.5f, 0.3f});

    DioTile tile;
    dio_tile_get(world, door, &tile);
    tile.door = (DioDoor){.motion = DIO_DOOR_SWING, .side = DIO_DOOR_BOTH};
    dio_tile_set(world, door, &tile);
    dio_door_slide(world, 1, 0, 0, 0);
    assert_true(dio_decal_add(world, dot, (DioVec3){1.6f, 0, 0.3f}, north, 0.1f));
    dio_door_slide(world, 1, 0, 60.0f / 85, 0); // 0.4 from the east hinge, and turned by 60 degrees
    assert_middle(world, 2, (DioVec3){1.8f, 0.3464f, 0.3f});
    dio_texture_release(dot);
    dio_world_destroy(world);
}

TEST(the_oldest_give_way) {
    DioWorld *world = world_from("..");
    DioTexture *dot = numbered_texture(1, 1);
    for (int i = 0; i < DIO_MAX_DECALS + 10; i++)
        assert_true(dio_decal_add(world, dot, (DioVec3){(float)i / 1000, 0.5f, 0}, up, 0.1f));
    dio_texture_release(dot);
    DioWorld *copy = dio_world_copy(world, NULL);
    dio_decals_clear(world);
    assert_true(dio_decal_count(world) == 0 && dio_decal_count(copy) == DIO_MAX_DECALS);
    dio_world_destroy(world);
    assert_middle(copy, 0, (DioVec3){0.010f, 0.5f, 0});
    assert_middle(copy, DIO_MAX_DECALS - 1, (DioVec3){1.033f, 0.5f, 0});
    dio_world_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mark_lies_on_the_surface_that_faces_the_ray),
        cmocka_unit_test(a_mark_moves_with_its_shape_or_leaf),
        cmocka_unit_test(the_oldest_give_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
