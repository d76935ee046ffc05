// What the renderer does only for some frames, textures, eyes, piles of glass and lights.
#include "render/reference/judge.h"
#include "render/renderer.h"
#include "render/stage.h"

#include <stdlib.h>

// A frame this large is written past the caches, unless its rows are off the cache lines.
TEST(a_streamed_frame_is_the_same_as_any_other) {
    enum { WIDTH = 1920, HEIGHT = 1000 };
    DioFrame *streamed = dio_frame_create(WIDTH, HEIGHT, DIO_FRAME_DEPTH | DIO_FRAME_IDS, NULL);
    DioFrame *wider = dio_frame_create(WIDTH + 1, HEIGHT, DIO_FRAME_DEPTH | DIO_FRAME_IDS, NULL);
    DioFrame unaligned = *wider;
    unaligned.image.width = WIDTH;
    for (uint64_t seed = 0; seed < 4; seed++) {
        // One thread streams the colours too.
        DioRenderer *renderer =
            dio_renderer_create(&(DioRendererOptions){.threads = seed % 3 ? 2 : 1}, NULL);
        DioRandom random = {seed};
        Sketch *sketch = random_sketch(&random, WITH_EVERYTHING);
        DioCamera camera = random_camera(&random, sketch, seed % 2 ? SHOT_ROOM : SHOT_FIRST, WIDTH);
        camera.zoom /= seed == 3 ? 8 : 1; // nearly all sky
        assert_true(dio_render(renderer, sketch->world, &camera, streamed, NULL));
        assert_true(dio_render(renderer, sketch->world, &camera, &unaligned, NULL));
        assert_true(same_frames(streamed, &unaligned));
        assert_int_equal(judge_frame(sketch, &camera, streamed, 1999), 0);
        sketch_destroy(sketch);
        dio_renderer_destroy(renderer);
    }
    dio_frame_destroy(streamed);
    dio_frame_destroy(wider);
}

TEST(each_buffer_is_the_same_without_the_others) {
    enum { WIDTH = 150, HEIGHT = 100 };
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){.threads = 1}, NULL);
    for (uint64_t seed = 0; seed < 12; seed++) {
        DioRandom random = {seed};
        Sketch *sketch = random_sketch(&random, WITH_EVERYTHING);
        DioCamera camera = random_camera(&random, sketch, (Shot)(seed % SHOT_COUNT), WIDTH);
        const DioFrame *whole = draw(sketch->world, camera, WIDTH, HEIGHT);
        DioFrame *part = dio_frame_create(WIDTH, HEIGHT, (int)(seed % 3), NULL);
        assert_true(dio_render(renderer, sketch->world, &camera, part, NULL));
        assert_true(
            same_frames(whole, &(DioFrame){part->image, part->depth ? part->depth : whole->depth,
                                           part->ids ? part->ids : whole->ids}));
        dio_frame_destroy(part);
        sketch_destroy(sketch);
    }
    dio_renderer_destroy(renderer);
    finish(NULL);
}

// The room view sees this floor from 1,000 units off, where texels no longer count in 16 bits.
TEST(texels_far_from_the_camera_are_the_right_ones) {
    for (int size = 60; size <= 64; size += 4) {
        DioWorld *world = world_from("");
        DioTexture *texture = numbered_texture(size, size);
        DioShape floor = dio_floor(texture, (DioVec3){-2, -2000, 0}, (DioVec2){4, 4000});
        floor.repeat = true;
        put_shape(world, floor);
        // A pixel is a texel, and the frame's top left corner shows (-0.5, -1000.5).
        DioCamera camera = dio_camera_room((DioVec3){0, 0, 1000}, 90, (float)size);
        camera.squash = 1;
        const DioFrame *frame = draw(world, camera, size, size);
        for (int y = 0; y < size; y++)
            for (int x = 0; x < size; x++)
                assert_int_equal(color_at(x, y),
                                 numbered((x + size / 2) % size, (y + size / 2) % size));
        assert_true(all_renderers_agree(world, &camera, frame));
        finish(world);
    }
}

// A room of 8 x 8 cells with pillars, whose walls are three units high.
static Sketch *hall_of(int texture_width, int texture_height, bool mipmaps) {
    Sketch *sketch = sketch_create(8, 8);
    sketch->settings.mipmaps = mipmaps;
    DioImage image = {malloc(sizeof(DioColor) * (size_t)texture_width * (size_t)texture_height),
                      texture_width, texture_height, texture_width};
    for (int i = 0; i < texture_width * texture_height; i++)
        image.pixels[i] = DIO_BLACK | (DioColor)i * 0x9e3779u;
    sketch->tiles[1] = dio_tile(sketch_add_picture(sketch, image));
    sketch->tiles[1].height = 3;
    sketch->tile_count = 2;
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 8; column++) {
            int *tiles = sketch->cells[0][row][column].tiles;
            tiles[DIO_LAYER_FLOOR] = 1;
            tiles[DIO_LAYER_WALL] =
                row % 7 == 0 || column % 7 == 0 || (row == 5 && column % 3 == 2);
        }
    sketch_build(sketch);
    return sketch;
}

static void judge_everywhere(const Sketch *sketch, DioCamera camera, int width, int height) {
    const DioFrame *frame = draw(sketch->world, camera, width, height);
    assert_int_equal(judge_frame(sketch, &camera, frame, 1 + width * height / 1200 * 2), 0);
    assert_true(all_renderers_agree(sketch->world, &camera, frame));
}

// Walls are sampled by columns unless the texture or its scale is past a limit. These cross them.
TEST(walls_show_the_right_texels_at_every_size_and_distance) {
    static const int textures[][2] = {{1, 1},    {3, 2},     {50, 8},   {64, 64},
                                      {64, 100}, {256, 256}, {257, 64}, {16, 256}},
                     frames[][2] = {{64, 64}, {83, 130}, {320, 240}, {40, 4000}};
    DioRandom random = {21};
    for (int i = 0; i < 32; i++) {
        Sketch *sketch = hall_of(textures[i / 4][0], textures[i / 4][1], i % 3);
        DioVec3 eye = {dio_random_float(&random, 1.1f, 6.9f), 0, 0};
        eye.y = dio_random_float(&random, 1.1f, 4.9f);
        eye.z = dio_random_float(&random, 0.1f, 2.5f);
        judge_everywhere(sketch, dio_camera_first(eye, dio_random_float(&random, 0, 360)),
                         frames[i % 4][0], frames[i % 4][1]);
        sketch_destroy(sketch);
    }
    finish(NULL);
}

// The walk starts in the eye's own cell, and this eye is in two or four.
TEST(an_eye_on_the_lines_of_the_grid_sees_all_round) {
    static const DioVec3 eyes[] = {{4, 4, 0.5f}, {2, 3, 0.5f}, {4, 2.5f, 0.5f}, {3.5f, 4, 3.5f}};
    Sketch *sketch = hall_of(8, 8, true);
    for (size_t i = 0; i < sizeof eyes / sizeof *eyes; i++)
        for (int angle = 0; angle < 360; angle += 45)
            judge_everywhere(sketch, dio_camera_first(eyes[i], (float)angle), 33, 20);
    sketch_destroy(sketch);
    finish(NULL);
}

// Both frames are within 3 levels of the truth. The lights are bright, so that their sum meets its
// limit here and there, where a ramp cannot serve.
TEST(a_floor_of_two_tiles_is_lit_as_one_of_a_single_tile) {
    enum { SIDE = 16, WIDTH = 1920, HEIGHT = 1080 };
    DioRandom random = {15};
    for (int trial = 0; trial < 12; trial++) {
        DioWorld *world = dio_world_create(SIDE, SIDE, NULL);
        const DioId tiles[] = {put_tile(world, dio_tile(NULL)), put_tile(world, dio_tile(NULL))};
        set_ambient(world, DIO_RGB(70, 70, 100));
        for (int i = 0; i < 6; i++) {
            DioVec3 at = {dio_random_float(&random, 4, 12), 0, 0.7f};
            at.y = dio_random_float(&random, 4, 12);
            put_light(world, dio_light(at, DIO_RGB(255, 200, 40 * i), 5));
        }
        DioCamera camera =
            dio_camera_first((DioVec3){8.3f, 8.4f, 0.5f}, dio_random_float(&random, 0, 360));
        dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){0, 0, SIDE, SIDE}, tiles[0]);
        DioFrame *plain = draw_with(NULL, world, &camera, WIDTH, HEIGHT);
        for (int i = 0; i < SIDE * SIDE; i++)
            dio_cell_set(world, DIO_LAYER_FLOOR, i % SIDE, i / SIDE,
                         tiles[(i % SIDE + i / SIDE) % 2]);
        const DioFrame *mixed = draw(world, camera, WIDTH, HEIGHT);
        int worst = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            for (int shift = 0; shift < 24; shift += 8)
                worst = max_i(worst, abs((int)(plain->image.pixels[i] >> shift & 255) -
                                         (int)(mixed->image.pixels[i] >> shift & 255)));
        assert_in_range(worst, 0, 6);
        assert_true(count_id(tiles[0]) > WIDTH && count_id(tiles[1]) > WIDTH);
        dio_frame_destroy(plain);
        finish(world);
    }
}

// No order of the panes is right for a whole block near the middle.
TEST(a_star_of_panes_blends_in_order_on_every_side) {
    Sketch *sketch = sketch_create(0, 0);
    DioImage texel = {malloc(sizeof(DioColor)), 1, 1, 1};
    *texel.pixels = DIO_WHITE;
    DioTexture *white = sketch_add_picture(sketch, texel);
    for (int i = 0; i < 12; i++) {
        DioVec2 way = dio_forward(15 * (float)i + 3);
        DioShape pane =
            i % 4 ? dio_wall(white, (DioVec2){-way.x, -way.y}, way)
                  : dio_floor(white, (DioVec3){-1, -1, 0.2f + 0.05f * (float)i}, (DioVec2){2, 2});
        pane.position.x += 0.011f * (float)(i * i % 13); // so that few meet in one tie
        pane.two_sided = true;
        pane.opacity = 0.3f;
        pane.tint = DIO_RGB(i * 23, 255 - i * 67 % 256, i * 101 % 256);
        sketch->shapes[sketch->shape_count++] = pane;
    }
    sketch_build(sketch);
    for (int angle = 10; angle < 360; angle += 70) {
        DioCamera camera = dio_camera_room((DioVec3){0.1f, 0, 0.5f}, (float)angle, 30);
        camera.snap = false;
        const DioFrame *frame = draw(sketch->world, camera, 70, 70);
        assert_true(count_color(color_at(0, 0)) < 70 * 70 / 2);
        assert_int_equal(judge_frame(sketch, &camera, frame, 1), 0);
    }
    sketch_destroy(sketch);
    finish(NULL);
}

// Whether the next frame would build the first light's shadows again. Then it draws that frame.
static bool rebuilds(DioRenderer *renderer, const DioWorld *world) {
    DioCamera camera = dio_camera_room((DioVec3){2, 2, 0}, 90, 8);
    assert_true(
        dio_plan_frame(&renderer->plan, world, &camera, 32, 32, (ColumnSpan){0, 32}, false, NULL));
    bool stale = atomic_load(&renderer->plan.shadows.lights.items[0].state) == SHADOWS_STALE;
    DioFrame *frame = dio_frame_create(32, 32, DIO_FRAME_COLOR, NULL);
    assert_true(dio_render(renderer, world, &camera, frame, NULL));
    dio_frame_destroy(frame);
    return stale;
}

TEST(only_changes_within_a_lights_radius_rebuild_its_shadows) {
    DioWorld *world = world_from("..........#./..D.......D./..........#./............");
    put_light(world, dio_light((DioVec3){1.5f, 2.5f, 0.5f}, DIO_WHITE, 3));
    DioId box = put_shape(world, dio_box(NULL, (DioVec3){8, 2, 0}, (DioVec3){1, 1, 1}));
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){.threads = 1}, NULL);
    assert_true(rebuilds(renderer, world));
    assert_false(rebuilds(renderer, world));

    dio_object_place(world, box, (DioVec3){6, 2, 0}, 0);
    assert_true(dio_door_slide(world, 10, 1, 0.5f, 0));
    dio_cell_set(world, DIO_LAYER_WALL, 10, 0, 0);
    assert_false(rebuilds(renderer, world));

    dio_object_place(world, box, (DioVec3){3, 2, 0}, 0);
    assert_true(rebuilds(renderer, world));
    dio_object_place(world, box, (DioVec3){8, 2, 0}, 0); // where it was counts too
    assert_true(rebuilds(renderer, world));
    assert_true(dio_door_slide(world, 2, 1, 0.5f, 0));
    assert_true(rebuilds(renderer, world));

    // A near change is not lost among more than the world's log can hold.
    assert_true(dio_door_slide(world, 2, 1, 1, 0));
    for (int i = 0; i < CHANGES_KEPT; i++)
        dio_object_place(world, box, (DioVec3){8, 2, 0}, (float)i);
    assert_true(rebuilds(renderer, world));
    dio_renderer_destroy(renderer);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_streamed_frame_is_the_same_as_any_other),
        cmocka_unit_test(each_buffer_is_the_same_without_the_others),
        cmocka_unit_test(texels_far_from_the_camera_are_the_right_ones),
        cmocka_unit_test(walls_show_the_right_texels_at_every_size_and_distance),
        cmocka_unit_test(an_eye_on_the_lines_of_the_grid_sees_all_round),
        cmocka_unit_test(a_floor_of_two_tiles_is_lit_as_one_of_a_single_tile),
        cmocka_unit_test(a_star_of_panes_blends_in_order_on_every_side),
        cmocka_unit_test(only_changes_within_a_lights_radius_rebuild_its_shadows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
