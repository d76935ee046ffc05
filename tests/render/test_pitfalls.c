// Faults that engines of this kind are known for.
#include "render/reference/judge.h"
#include "render/stage.h"

#include <stdlib.h>

// A room with pillars, two of which touch at a corner, and with a texture for each tile.
static Sketch *pillared_room(void) {
    static const char map[7][8] = {"#######", "#.....#", "#.#...#", "#..#..#",
                                   "#.....#", "#....##", "#######"};
    Sketch *sketch = sketch_create(7, 7);
    DioRandom random = {7};
    for (int i = 0; i < 4; i++) {
        DioImage image = {calloc(63, sizeof(DioColor)), 9, 7, 9};
        for (int k = 0; k < 63; k++)
            image.pixels[k] = dio_random_bits(&random) | DIO_BLACK;
        sketch->tiles[sketch->tile_count++] = dio_tile(sketch_add_picture(sketch, image));
    }
    for (int row = 0; row < 7; row++)
        for (int column = 0; column < 7; column++)
            sketch->cells[0][row][column] =
                (SketchCell){.tiles = {map[row][column] == '#', 2 + (row + column) % 2, 4}};
    sketch_build(sketch);
    return sketch;
}

static void assert_right(const Sketch *sketch, DioCamera camera, int width, int height,
                         int stride) {
    camera.snap = false;
    const DioFrame *frame = draw(sketch->world, camera, width, height);
    if (judge_frame(sketch, &camera, frame, stride))
        fail_msg("view %d from (%g, %g) at angle %g", camera.view, camera.position.x,
                 camera.position.y, camera.angle);
}

// With an odd width, the middle ray runs exactly along cell edges or through cell corners.
TEST(exact_angles_from_cell_edges_and_corners) {
    Sketch *sketch = pillared_room();
    static const DioVec3 eyes[] = {
        {4.5f, 4.5f, 0.5f}, {2, 4.5f, 0.5f}, {4.5f, 2, 0.5f}, {5, 2, 0.5f}, {2, 5, 0.5f}};
    for (int angle = 0; angle < 360; angle += 45) {
        for (size_t i = 0; i < sizeof eyes / sizeof *eyes; i++) {
            assert_right(sketch, dio_camera_first(eyes[i], (float)angle), 33, 21, 1);
            assert_int_equal(count_id(0), 0);
        }
        assert_right(sketch, dio_camera_room((DioVec3){4, 3, 0}, (float)angle, 8), 65, 41, 1);
    }
    sketch_destroy(sketch);
    finish(NULL);
}

TEST(nothing_shows_or_shines_between_blocks_that_touch_at_a_corner) {
    DioWorld *world = world_from("..#../..#../##.../...../.....");
    DioId beyond = put_square(world, BLUE, (DioVec3){3, 3, 0}, 1);
    for (int i = -2; i <= 2; i++) {
        draw(world, dio_camera_first((DioVec3){1, 1, 0.5f}, -45 + 1e-5f * (float)i), 101, 41);
        assert_int_equal(count_id(beyond), 0);
        assert_int_equal(color_at(50, 20), RED);
    }
    assert_false(dio_world_sees(world, (DioVec3){1.5f, 1.5f, 0.5f}, (DioVec3){2.5f, 2.5f, 0.5f}));

    dio_object_remove(world, beyond);
    set_ambient(world, DIO_BLACK);
    put_light(world, dio_light((DioVec3){1.5f, 1.5f, 0.5f}, DIO_WHITE, 8));
    for (int angle = 125; angle <= 145; angle += 5) {
        DioCamera camera = dio_camera_first((DioVec3){3.5f, 3.5f, 0.5f}, (float)angle);
        camera.fov = 30;
        draw(world, camera, 201, 201);
        assert_int_equal(count_color(DIO_BLACK), 201 * 201);
    }
    finish(world);
}

TEST(an_eye_against_a_wall_inside_one_or_off_the_map) {
    Sketch *sketch = pillared_room();
    static const DioVec3 eyes[] = {
        {1.001f, 4.4f, 0.5f}, {2.4f, 2.3f, 0.5f}, {-3, 2.2f, 0.5f}, {3.3f, 40, 3}};
    for (int angle = 0; angle < 360; angle += 30)
        for (size_t i = 0; i < sizeof eyes / sizeof *eyes; i++)
            assert_right(sketch, dio_camera_first(eyes[i], (float)angle), 32, 20, 1);
    sketch_destroy(sketch);
    finish(NULL);
}

TEST(maps_of_one_cell_or_long_and_thin_with_no_border) {
    static const DioRect maps[] = {{0, 0, 1, 1}, {0, 0, 3, 500}};
    for (int i = 0; i < 2; i++) {
        DioWorld *world = dio_world_create(maps[i].width, maps[i].height, NULL);
        DioId floor = put_tile(world, dio_tile(plain_texture(GREEN)));
        dio_cells_fill(world, DIO_LAYER_FLOOR, maps[i], floor);
        // The middle column looks south, and f is 500.5: row 500 + k shows depth 25 / (k + 0.5).
        DioCamera camera = dio_camera_first((DioVec3){0.5f, 0.01f, 25 / 500.5f}, 270);
        camera.fov = 90;
        draw(world, camera, 1001, 1000);
        for (int y = 0; y < 1000; y++) {
            double depth = 25 / (y - 499.5);
            bool on_map = depth > 0 && depth + 0.01 < maps[i].height;
            assert_int_equal(id_at(500, y), on_map ? floor : 0);
            assert_true(on_map ? fabs(25 / depth_at(500, y) - 25 / depth) < 1 / 32.0
                               : depth_at(500, y) == INFINITY);
        }
        finish(world);
    }
}

TEST(frames_of_any_size_are_drawn_whole) {
    Sketch *sketch = pillared_room();
    DioCamera camera = dio_camera_first((DioVec3){4.3f, 4.6f, 0.5f}, 140);
    static const int sizes[][3] = {
        {1, 1, 1}, {1, 70, 1}, {70, 1, 1}, {333, 217, 7}, {7680, 4320, 9973}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        assert_right(sketch, camera, sizes[i][0], sizes[i][1], sizes[i][2]);
        assert_int_equal(count_id(0), 0);
    }
    sketch_destroy(sketch);
    finish(NULL);
}

TEST(a_callers_buffer_is_written_only_inside_the_frame) {
    enum { SIDE = 64 };
    static DioColor pixels[SIDE * SIDE];
    DioImage whole = {pixels, SIDE, SIDE, SIDE};
    DioFrame part = {.image = dio_image_crop(&whole, (DioRect){3, 2, 37, 29})};
    DioWorld *world = world_from("###/#.#/###");
    DioCamera camera = dio_camera_first((DioVec3){1.2f, 1.5f, 0.3f}, 20);
    DioRenderer *renderer = dio_renderer_create(NULL, NULL);
    assert_true(dio_render(renderer, world, &camera, &part, NULL));
    draw(world, camera, 37, 29);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE - 3, y = i / SIDE - 2;
        assert_int_equal(pixels[i], x >= 0 && x < 37 && y >= 0 && y < 29 ? color_at(x, y) : 0);
    }

    // A window shrunk to nothing has nothing to draw, and no memory to draw it in.
    dio_render(renderer, world, &camera, &(DioFrame){0}, NULL);
    assert_int_equal(dio_pick(renderer, world, &camera, 0, 0, 0, 0).id, 0);
    dio_renderer_destroy(renderer);
    finish(world);
}

TEST(far_seams_have_no_gap_and_no_neighbours_texel) {
    enum { SIDE = 300 };
    DioWorld *world = dio_world_create(SIDE, SIDE, NULL);
    static const DioColor colors[] = {RED, GREEN, BLUE, DIO_WHITE};
    DioId tiles[4];
    for (int i = 0; i < 4; i++)
        tiles[i] = put_tile(world, dio_tile(plain_texture(colors[i])));
    dio_cells_fill(world, DIO_LAYER_WALL, (DioRect){0, 0, SIDE, SIDE}, tiles[2]);
    dio_cells_fill(world, DIO_LAYER_WALL, (DioRect){1, 1, SIDE - 2, SIDE - 2}, 0);
    dio_cells_fill(world, DIO_LAYER_CEILING, (DioRect){0, 0, SIDE, SIDE}, tiles[3]);
    for (int i = 0; i < SIDE * SIDE; i++)
        dio_cell_set(world, DIO_LAYER_FLOOR, i % SIDE, i / SIDE, tiles[(i % SIDE + i / SIDE) % 2]);
    for (int angle = 0; angle < 360; angle += 37) {
        DioCamera camera = dio_camera_first((DioVec3){20.3f, 270.6f, 0.5f}, (float)angle);
        camera.fov = 20;
        draw(world, camera, 400, 100);
        assert_int_equal(count_id(0), 0);
        for (int i = 0; i < 400 * 100; i++)
            for (int k = 0; k < 4; k++)
                assert_true((id_at(i % 400, i / 400) == tiles[k]) ==
                            (color_at(i % 400, i / 400) == colors[k]));
    }
    finish(world);
}

TEST(joined_walls_have_no_crack_at_any_angle) {
    DioWorld *world = world_from("");
    DioVec2 corners[7];
    for (int i = 0; i < 7; i++)
        corners[i] =
            (DioVec2){3 * dio_cos(360.0f / 7 * (float)i), 3 * dio_sin(360.0f / 7 * (float)i)};
    for (int i = 0; i < 7; i++)
        put_shape(world, dio_wall(plain_texture(RED), corners[i], corners[(i + 1) % 7]));
    for (int step = 0; step < 7 * 32; step++) {
        draw(world, dio_camera_first((DioVec3){0, 0, 0.5f}, 360.0f / 7 / 32 * (float)step), 501, 3);
        assert_int_equal(count_color(RED), 501 * 3);
    }
    finish(world);
}

TEST(the_floor_stays_locked_to_the_walls_in_slow_motion) {
    Sketch *sketch = pillared_room();
    for (int i = 0; i < 20; i++) {
        DioVec3 eye = {4.3f + 0.0007f * (float)i, 4.6f, 0.5f};
        assert_right(sketch, dio_camera_first(eye, 100 + 0.013f * (float)i), 640, 400, 509);
    }
    sketch_destroy(sketch);
    finish(NULL);
}

TEST(a_very_near_sprite_at_4k_is_the_right_size_and_clipped_cleanly) {
    DioWorld *world = world_from("");
    // With f = 1920 at depth 1/8, a texel is 240 pixels. The sprite's middle is at the left edge.
    DioId id =
        put_sprite(world, dio_sprite(numbered_texture(10, 3), (DioVec3){0.125f, -0.125f, 0}));
    DioCamera camera = dio_camera_first((DioVec3){0}, 0);
    camera.fov = 90;
    draw(world, camera, 3840, 2160);
    assert_int_equal(count_id(id), 1200 * 720);
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 5; x++) {
            assert_int_equal(color_at(240 * x, 360 + 240 * y), numbered(5 + x, y));
            assert_int_equal(color_at(240 * x + 239, 360 + 240 * y + 239), numbered(5 + x, y));
        }
    }
    finish(world);
}

TEST(a_sheets_frame_loses_no_row_and_borrows_none) {
    DioImage *image = numbered_image(15, 21);
    DioSprite sprite = dio_sheet_sprite(
        dio_sheet_create(image, (DioSheetLayout){5, 7, 1, false}, NULL), (DioVec3){0});
    sprite.frame = 4; // the middle one of 3 x 3
    DioWorld *world = world_from("");
    DioId id = put_sprite(world, sprite);
    for (int zoom = 64; zoom < 400; zoom += 23) {
        draw(world, dio_camera_room((DioVec3){0}, 90, (float)zoom), 50, 100);
        int own = 0;
        for (int i = 0; i < 5 * 7; i++) {
            int count = count_color(numbered(5 + i % 5, 7 + i / 5));
            assert_true(count > 0);
            own += count;
        }
        assert_int_equal(own, count_id(id));
    }
    dio_image_destroy(image);
    finish(world);
}

TEST(the_id_is_of_what_the_pixel_shows) {
    DioWorld *world = world_from(".../.../...");
    DioId fence = put_tile(world, dio_tile(texture_of(2, 1, (DioColor[]){RED, 0})));
    dio_cell_set(world, DIO_LAYER_WALL, 1, 1, fence);
    DioId sprite = put_square(world, BLUE, (DioVec3){2.5f, 1.5f, 0}, 1);
    draw(world, dio_camera_first((DioVec3){0, 1.5f, 0.5f}, 0), 100, 60);
    assert_true(id_at(45, 30) == fence && pick_at(45, 30).id == fence && color_at(45, 30) == RED);
    assert_true(id_at(55, 30) == sprite && pick_at(55, 30).id == sprite &&
                color_at(55, 30) == BLUE);
    assert_near(depth_at(45, 30), 1, 1e-4);
    assert_near(depth_at(55, 30), 2.5, 1e-3);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_angles_from_cell_edges_and_corners),
        cmocka_unit_test(nothing_shows_or_shines_between_blocks_that_touch_at_a_corner),
        cmocka_unit_test(an_eye_against_a_wall_inside_one_or_off_the_map),
        cmocka_unit_test(maps_of_one_cell_or_long_and_thin_with_no_border),
        cmocka_unit_test(frames_of_any_size_are_drawn_whole),
        cmocka_unit_test(a_callers_buffer_is_written_only_inside_the_frame),
        cmocka_unit_test(far_seams_have_no_gap_and_no_neighbours_texel),
        cmocka_unit_test(joined_walls_have_no_crack_at_any_angle),
        cmocka_unit_test(the_floor_stays_locked_to_the_walls_in_slow_motion),
        cmocka_unit_test(a_very_near_sprite_at_4k_is_the_right_size_and_clipped_cleanly),
        cmocka_unit_test(a_sheets_frame_loses_no_row_and_borrows_none),
        cmocka_unit_test(the_id_is_of_what_the_pixel_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
