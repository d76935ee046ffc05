// The reference checks still light. These check light that changes, and queries against pictures.
#include "render/reference/sketch.h"
#include "render/stage.h"

static const char two_rooms[] = "#######/#..#..#/#..D..#/#..#..#/#######";

static int green_of(DioVec3 point) {
    return (int)(color_of(point) >> 8 & 255);
}

static void change_something(DioRandom *random, const Sketch *sketch) {
    DioWorld *world = sketch->world;
    int column = dio_random_int(random, 0, sketch->columns - 1);
    int row = dio_random_int(random, 0, sketch->rows - 1);
    DioVec3 spot = {(float)column + 0.3f, (float)row + 0.6f, 0.4f};
    DioId tile = sketch->tile_ids[dio_random_int(random, 1, sketch->tile_count - 1)];
    DioId shape = sketch->shape_ids[dio_random_int(random, 0, sketch->shape_count - 1)];
    DioId light = dio_object_at(world, DIO_KIND_LIGHT, 0);
    DioTile changed;
    switch (dio_random_int(random, 0, 10)) {
    case 0:
        dio_cell_set(world, DIO_LAYER_WALL, column, row, tile);
        break;
    case 1:
        dio_cells_fill(world, DIO_LAYER_WALL, (DioRect){column, row, 2, 2}, 0);
        break;
    case 2:
        dio_cell_set(world, DIO_LAYER_FLOOR, column, row, tile);
        break;
    case 3:
        dio_tile_get(world, tile, &changed);
        changed.height = dio_random_float(random, 0.2f, 2);
        changed.texture = sketch->pictures[column % sketch->picture_count].texture;
        dio_tile_set(world, tile, &changed);
        break;
    case 4:
        for (int i = 0; i < sketch->columns * sketch->rows; i++)
            dio_door_slide(world, i % sketch->columns, i / sketch->columns, (float)(row % 2), 1);
        break;
    case 5:
        dio_object_place(world, shape, spot, 30 * (float)row);
        break;
    case 6:
        dio_object_set_hidden(world, shape, !dio_object_hidden(world, shape));
        break;
    case 7:
        dio_object_remove(world, row % 2 ? shape : light);
        break;
    case 8:
        put_light(world, dio_light(spot, DIO_WHITE, 5));
        break;
    case 9:
        dio_object_attach(world, light, shape);
        break;
    default:
        dio_object_place(world, light, spot, 0);
    }
    dio_world_advance(world, 0.1f);
}

// One renderer lives through every change and every world; the other has seen nothing before.
TEST(no_change_leaves_stale_light) {
    DioRenderer *veteran = dio_renderer_create(&(DioRendererOptions){.threads = 2}, NULL);
    DioFrame *frame = dio_frame_create(96, 64, DIO_FRAME_DEPTH | DIO_FRAME_IDS, NULL);
    for (uint64_t seed = 0; seed < 8; seed++) {
        DioRandom random = {seed};
        Sketch *sketch = random_sketch(&random, WITH_EVERYTHING);
        DioCamera camera = dio_camera_fit(sketch->world, 70, 1, 96, 64);
        for (int step = 0; step < 40; step++) {
            assert_true(dio_render(veteran, sketch->world, &camera, frame, NULL));
            if (!same_frames(frame, draw(sketch->world, camera, 96, 64)))
                fail_msg("seed %d, step %d", (int)seed, step);
            change_something(&random, sketch);
        }
        sketch_destroy(sketch);
    }
    dio_frame_destroy(frame);
    dio_renderer_destroy(veteran);
    finish(NULL);
}

// The second world is built by the same calls, and is likely to be at the same address.
TEST(a_new_world_gets_no_light_from_the_last) {
    DioRenderer *veteran = dio_renderer_create(&(DioRendererOptions){.threads = 1}, NULL);
    DioFrame *frame = dio_frame_create(96, 64, DIO_FRAME_DEPTH | DIO_FRAME_IDS, NULL);
    for (int i = 0; i < 8; i++) {
        DioWorld *world = world_from(i % 2 ? "..#../....." : "...../..#..");
        set_ambient(world, DIO_BLACK);
        put_light(world, dio_light((DioVec3){0.5f, 0.5f, 0.5f}, DIO_WHITE, 8));
        DioCamera camera = dio_camera_fit(world, 90, 1, 96, 64);
        assert_true(dio_render(veteran, world, &camera, frame, NULL));
        assert_true(same_frames(frame, draw(world, camera, 96, 64)));
        finish(world);
    }
    dio_frame_destroy(frame);
    dio_renderer_destroy(veteran);
}

TEST(an_opening_door_lets_a_growing_wedge_through) {
    DioWorld *world = world_from(two_rooms);
    set_ambient(world, DIO_BLACK);
    put_light(world, dio_light((DioVec3){1.5f, 2.5f, 0.5f}, DIO_WHITE, 8));
    dio_cells_fill(world, DIO_LAYER_WALL, (DioRect){6, 0, 1, 5}, 0); // to see in
    for (int quarters = 0; quarters <= 4; quarters++) {
        dio_door_slide(world, 3, 2, (float)quarters / 4, 0);
        // At x = 4.5 the door's edge is thrown 1.5 times as far from the light's line.
        float edge = 2.5f + 1.5f * (0.5f - (float)quarters / 4);
        draw(world, dio_camera_room((DioVec3){5, 2.5f, 0}, 180, 80), 240, 200);
        for (int i = 0; i < 11; i++) {
            float y = 2.03f + 0.1f * (float)i;
            if (fabsf(y - edge) > 0.03f)
                assert_int_equal(green_of((DioVec3){4.5f, y, 0}) > 0, y > edge && y < 3.1f);
        }
    }
    finish(world);
}

TEST(a_light_on_the_camera_is_the_same_as_one_placed_there) {
    DioWorld *world = world_from(two_rooms);
    set_ambient(world, DIO_BLACK);
    DioLight torch = dio_light((DioVec3){0.25f, 0.5f, -0.125f}, DIO_WHITE, 6);
    torch.cone = 60;
    torch.angle = 10;
    torch.on_camera = true;
    DioId id = put_light(world, torch);
    DioCamera camera = dio_camera_first((DioVec3){1.5f, 3.5f, 0.5f}, 90);
    DioFrame *carried = draw_with(NULL, world, &camera, 80, 60);

    torch.on_camera = false;
    torch.position = (DioVec3){2, 3.25f, 0.375f};
    torch.angle = 100;
    dio_light_set(world, id, &torch);
    assert_true(same_frames(carried, draw(world, camera, 80, 60)));
    assert_true(count_color(DIO_BLACK) < 80 * 60 * 9 / 10);
    dio_frame_destroy(carried);
    finish(world);
}

TEST(the_light_at_a_point_is_what_a_sprite_there_shows) {
    DioWorld *world = world_from(two_rooms);
    set_ambient(world, DIO_RGB(20, 30, 40));
    dio_door_slide(world, 3, 2, 1, 0);
    DioLight flame = dio_light((DioVec3){1.5f, 2.5f, 0.5f}, DIO_RGB(255, 160, 60), 6);
    flame.flicker = 0.8f;
    put_light(world, flame);
    put_light(world, dio_light((DioVec3){2.5f, 1.5f, 0.9f}, DIO_RGB(200, 200, 255), 3));
    DioId sprite = put_square(world, DIO_WHITE, (DioVec3){0}, 0.25f);
    static const DioVec3 spots[] = {{2, 2, 0.5f}, {4.5f, 2.5f, 0.5f}, {4.5f, 1.5f, 0.5f}};
    for (int i = 0; i < 12; i++) {
        DioVec3 spot = spots[i % 3];
        dio_world_advance(world, 0.13f);
        dio_object_place(world, sprite, (DioVec3){spot.x, spot.y, spot.z - 0.125f}, 0);
        draw(world, dio_camera_first((DioVec3){spot.x, spot.y + 0.3f, spot.z}, 90), 65, 65);
        DioColor asked = dio_world_light_at(world, spot);
        for (int shift = 0; shift < 24; shift += 8)
            assert_near(color_at(32, 32) >> shift & 255, asked >> shift & 255, 3);
    }
    finish(world);
}

TEST(a_floor_that_runs_under_a_wall_shows_no_light_from_beyond_it) {
    DioWorld *world = world_from("");
    set_ambient(world, DIO_BLACK);
    put_shape(world, dio_wall(NULL, (DioVec2){2, -20}, (DioVec2){4, 20}));
    put_shape(world, dio_floor(NULL, (DioVec3){-20, -20, 0}, (DioVec2){40, 40}));
    put_light(world, dio_light((DioVec3){5, 0, 0.5f}, RED, 20));
    for (int step = 0; step < 10; step++) {
        draw(world, dio_camera_first((DioVec3){1 + 0.1f * (float)step, 0, 0.5f}, 0), 640, 480);
        assert_int_equal(count_color(DIO_BLACK), 640 * 480);
    }
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_change_leaves_stale_light),
        cmocka_unit_test(a_new_world_gets_no_light_from_the_last),
        cmocka_unit_test(an_opening_door_lets_a_growing_wedge_through),
        cmocka_unit_test(a_light_on_the_camera_is_the_same_as_one_placed_there),
        cmocka_unit_test(the_light_at_a_point_is_what_a_sprite_there_shows),
        cmocka_unit_test(a_floor_that_runs_under_a_wall_shows_no_light_from_beyond_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
