#include "render/stage.h"

TEST(points_project_by_the_documented_formulas) {
    // Facing north, the point is 1 to the right, 4 deep and 0.5 up.
    DioVec3 point = {3, -1, 1}, screen;
    DioCamera camera = dio_camera_first((DioVec3){2, 3, 0.5f}, 90);
    camera.fov = 90;
    camera.pitch = 45;
    assert_true(dio_camera_project(&camera, 200, 100, point, &screen));
    assert_near(screen.x, 100 + 100 * 1 / 4.0, 1e-3);
    assert_near(screen.y, 50 - 100 * 0.5 / 4 + 100, 1e-3);
    assert_near(screen.z, 4, 1e-5);
    assert_false(dio_camera_project(&camera, 200, 100, (DioVec3){2, 4, 0}, &screen));

    camera = dio_camera_room(camera.position, 90, 10);
    assert_true(dio_camera_project(&camera, 200, 100, point, &screen));
    assert_near(screen.x, 110, 1e-3);
    assert_near(screen.y, 50 - 10 * (0.5 * 4 + 0.5), 1e-3);
    assert_true(dio_camera_project(&camera, 200, 100, (DioVec3){2, 4, 0}, &screen));
    assert_near(screen.z, -1, 1e-5);
}

TEST(a_ray_goes_through_its_pixel_in_every_camera) {
    DioCamera first = dio_camera_first((DioVec3){2, 3, 0.5f}, 90),
              room = dio_camera_room(first.position, 30, 10);
    first.pitch = 30;
    DioRay ray = dio_camera_ray(&first, 200, 100, 100, 50, 10);
    assert_memory_equal(&ray.from, &first.position, sizeof ray.from);
    assert_near(ray.direction.z, 0.5, 1e-6);
    assert_near(ray.to.x, 2, 1e-5);
    assert_near(ray.to.y, 3 - 10 * sqrt(0.75), 1e-5);
    assert_near(ray.to.z, 5.5, 1e-5);

    DioCamera cameras[] = {first, room, dio_camera_glide(&room, &first, 200, 0.3f),
                           dio_camera_glide(&room, &first, 200, 0.8f), room};
    cameras[4].warp = dio_warp(0.2f);
    for (int i = 0; i < 5; i++) {
        ray = dio_camera_ray(&cameras[i], 200, 100, 31.5f, 77, 20);
        DioVec3 near, far,
            ahead = {ray.from.x + ray.direction.x, ray.from.y + ray.direction.y,
                     ray.from.z + ray.direction.z};
        assert_true(dio_camera_project(&cameras[i], 200, 100, ahead, &near));
        assert_true(dio_camera_project(&cameras[i], 200, 100, ray.to, &far));
        assert_true(near.z < far.z && (i != 1 || near.z < -15));
        assert_near(hypot(near.x - 31.5, near.y - 77.0) + hypot(far.x - 31.5, far.y - 77.0), 0,
                    0.01);
    }
    first.fov = 0;
    assert_true(dio_camera_ray(&first, 200, 100, 0, 0, 1).direction.y == 0);
    assert_true(dio_camera_ray(NULL, 200, 100, 0, 0, 1).direction.y == 0);
}

TEST(a_camera_that_makes_no_sense_is_refused) {
    DioCamera cameras[6];
    for (int i = 0; i < 6; i++)
        cameras[i] =
            i < 3 ? dio_camera_first((DioVec3){0}, 0) : dio_camera_room((DioVec3){0}, 0, 8);
    cameras[0].position.x = NAN;
    cameras[1].fov = 180;
    cameras[2].angle = INFINITY;
    cameras[3].zoom = 0;
    cameras[4].warp.ground[0] = -1;
    cameras[5].squash = NAN;
    DioWorld *world = world_from("#");
    DioRenderer *renderer = dio_renderer_create(NULL, NULL);
    const DioFrame *frame = draw(world, dio_camera_first((DioVec3){0}, 0), 8, 8);
    for (int i = 0; i < 6; i++) {
        DioError error = {0};
        assert_false(dio_render(renderer, world, &cameras[i], frame, &error));
        assert_true(error.code != DIO_OK && error.message[0]);
        assert_int_equal(dio_pick(renderer, world, &cameras[i], 8, 8, 4, 4).id, 0);
    }
    dio_renderer_destroy(renderer);
    finish(world);
}

TEST(a_pixel_wall_that_faces_the_camera_shows_its_texture_exactly) {
    for (int angle = 0; angle < 360; angle += 15) {
        DioWorld *world = world_from("");
        DioId wall = put_shape(
            world, dio_pixel_wall(numbered_texture(23, 17), (DioVec3){0}, (float)angle, 16));
        draw(world, dio_camera_room((DioVec3){0}, (float)angle + 90, 16), 60, 40);
        assert_int_equal(count_id(wall), 23 * 17);
        for (int i = 0; i < 23 * 17; i++)
            assert_int_equal(color_at(30 + i % 23, 3 + i / 23), numbered(i % 23, i / 23));
        finish(world);
    }
}

TEST(panning_moves_the_picture_by_whole_pixels) {
    DioWorld *world = world_from("");
    put_shape(world, dio_box(numbered_texture(13, 11), (DioVec3){0}, (DioVec3){1, 0.8f, 0.7f}));
    DioCamera camera = dio_camera_room((DioVec3){0.5f, 0.5f, 0}, 33, 20);
    DioFrame *still = draw_with(NULL, world, &camera, 80, 80);
    DioVec3 before, after;
    dio_camera_project(&camera, 80, 80, (DioVec3){0}, &before);
    for (int i = 0; i < 30; i++) {
        camera.position.x += 0.013f;
        camera.position.y -= 0.007f;
        camera.position.z += 0.003f;
        dio_camera_project(&camera, 80, 80, (DioVec3){0}, &after);
        int dx = (int)lroundf(after.x - before.x), dy = (int)lroundf(after.y - before.y);
        assert_near(after.x - before.x, dx, 1e-3);
        assert_near(after.y - before.y, dy, 1e-3);
        draw(world, camera, 80, 80);
        for (int y = 15; y < 65; y++)
            for (int x = 15; x < 65; x++)
                assert_int_equal(color_at(x + dx, y + dy),
                                 still->image.pixels[y * still->image.stride + x]);
    }
    assert_true(fabsf(after.y - before.y) > 3);
    dio_frame_destroy(still);
    finish(world);
}

static DioVec3 glide_sees(const DioCamera *room, const DioCamera *first, float progress,
                          DioVec3 point) {
    DioCamera camera = dio_camera_glide(room, first, 640, progress);
    DioVec3 screen;
    assert_true(dio_camera_project(&camera, 640, 400, point, &screen));
    return screen;
}

static float pixels_apart(DioVec3 a, DioVec3 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

// A cut would stay as large however finely the move is divided.
TEST(a_glide_is_one_unbroken_move_between_its_cameras) {
    DioCamera room = dio_camera_room((DioVec3){5, 5, 0}, 350, 40);
    DioCamera first = dio_camera_first((DioVec3){3, 6, 0.5f}, 20);
    first.pitch = -10;
    static const DioVec3 points[] = {{8, 4, 0}, {9, 6, 1}, {12, 2, 0.3f}};
    for (int i = 0; i < 3; i++) {
        DioVec3 start, end;
        dio_camera_project(&room, 640, 400, points[i], &start);
        dio_camera_project(&first, 640, 400, points[i], &end);
        DioVec3 last = start;
        for (int step = 0; step <= 4000; step++) {
            DioVec3 now = glide_sees(&room, &first, (float)step / 4000, points[i]);
            assert_true(pixels_apart(last, now) < 1.5f); // snapping may account for one
            last = now;
        }
        assert_true(pixels_apart(last, end) < 0.01f);
    }
}

TEST(a_glide_ends_on_the_first_person_picture) {
    DioWorld *world = world_from("#####/#...#/#.#.#/#...#/#####");
    dio_cells_fill(world, DIO_LAYER_CEILING, (DioRect){0, 0, 5, 5},
                   put_tile(world, dio_tile(plain_texture(BLUE))));
    DioCamera room = dio_camera_room((DioVec3){2, 2, 0}, 0, 40);
    DioCamera first = dio_camera_first((DioVec3){1.3f, 3.4f, 0.5f}, 20);
    static const DioColor colors[] = {RED, GREEN, BLUE};
    for (int i = 0; i < 3; i++) {
        draw(world, first, 160, 100);
        int count = count_color(colors[i]);
        assert_true(count > 500);
        draw(world, dio_camera_glide(&room, &first, 160, 0.9995f), 160, 100);
        assert_near(count_color(colors[i]), count, 160); // a row of pixels
    }
    finish(world);
}

TEST(a_warp_starts_and_ends_at_rest_and_collapses_between) {
    for (int end = 0; end <= 1; end++) {
        DioWarp warp = dio_warp((float)end);
        for (int i = 0; i < 4; i++)
            assert_near(warp.ground[i], i % 3 == 0, 1e-6);
        assert_near(warp.rise, 1, 1e-6);
    }
    DioWorld *world = world_from("###/#.#/###");
    DioCamera camera = dio_camera_room((DioVec3){1.5f, 1.5f, 0}, 30, 16);
    for (int step = 0; step <= 20; step++) {
        camera.warp = dio_warp((float)step / 20);
        draw(world, camera, 100, 100);
        int covered = 100 * 100 - count_id(0);
        assert_true(step == 10 ? covered < 10 : step % 20 || covered > 1000);
    }
    finish(world);
}

TEST(a_fitted_camera_shows_the_whole_world_and_little_else) {
    DioWorld *world = world_from("#......#/......../#......#");
    put_shape(world, dio_box(plain_texture(BLUE), (DioVec3){-3, 1, 0}, (DioVec3){1, 1, 3}));
    for (int angle = 0; angle < 360; angle += 25) {
        draw(world, dio_camera_fit(world, (float)angle, 0.5f, 120, 90), 120, 90);
        int left = 120, right = 0, top = 90, bottom = 0;
        for (int i = 0; i < 120 * 90; i++) {
            if (id_at(i % 120, i / 120)) {
                left = (int)fmin(left, i % 120);
                right = (int)fmax(right, i % 120);
                bottom = i / 120;
                top = top < bottom ? top : bottom;
            }
        }
        assert_true(left > 0 && right < 119 && top > 0 && bottom < 89);
        assert_true(right - left > 120 / 2 || bottom - top > 90 / 2);
    }
    finish(world);
}

TEST(blocks_that_hide_the_followed_figure_are_cut_away) {
    DioWorld *world = world_from("...#...../........./...#....#");
    DioTile tile;
    DioId block = dio_cell_get(world, DIO_LAYER_WALL, 3, 0);
    dio_tile_get(world, block, &tile);
    tile.height = 2;
    dio_tile_set(world, block, &tile);
    DioId figure = put_square(world, BLUE, (DioVec3){3.5f, 1.5f, 0}, 0.75f);
    DioCamera camera = dio_camera_room((DioVec3){3.5f, 1.5f, 0}, 90, 16);
    draw(world, camera, 200, 100);
    assert_int_equal(count_id(figure), 0);

    DioId flag = put_square(world, GREEN, (DioVec3){3.5f, 2.5f, 2}, 0.5f);
    DioId far_flag = put_square(world, GREEN, (DioVec3){8.5f, 2.5f, 2}, 0.25f);
    camera.follow = figure;
    draw(world, camera, 200, 100);
    assert_true(count_id(flag) == 0 && count_id(far_flag) > 0);
    assert_true(count_id(figure) >= 12 * 9); // its feet may stay behind the stump
    assert_int_equal(pick_at(100, 42).id, figure);
    assert_int_equal(color_of((DioVec3){3.5f, 1, 1.9f}), RED);  // behind it
    assert_int_equal(color_of((DioVec3){8.5f, 2.75f, 2}), RED); // far to the side
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_project_by_the_documented_formulas),
        cmocka_unit_test(a_ray_goes_through_its_pixel_in_every_camera),
        cmocka_unit_test(a_camera_that_makes_no_sense_is_refused),
        cmocka_unit_test(a_pixel_wall_that_faces_the_camera_shows_its_texture_exactly),
        cmocka_unit_test(panning_moves_the_picture_by_whole_pixels),
        cmocka_unit_test(a_glide_is_one_unbroken_move_between_its_cameras),
        cmocka_unit_test(a_glide_ends_on_the_first_person_picture),
        cmocka_unit_test(a_warp_starts_and_ends_at_rest_and_collapses_between),
        cmocka_unit_test(a_fitted_camera_shows_the_whole_world_and_little_else),
        cmocka_unit_test(blocks_that_hide_the_followed_figure_are_cut_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
