// What changes the picture and is not in the reference.
#include "render/stage.h"

static const DioVec3 origin = {0};

TEST(the_panorama_turns_with_the_camera_and_fog_leaves_it_clear) {
    DioWorld *world = world_from("");
    DioWorldSettings settings = dio_world_settings(world);
    settings.background = numbered_texture(120, 1); // 3 degrees a texel
    settings.fog_distance = 2;
    dio_world_set_settings(world, &settings);
    dio_texture_release(settings.background);

    // What is 30 degrees to the right comes to the middle after a turn of 30 degrees that way.
    for (int angle = 1; angle < 720; angle += 33) {
        DioCamera camera = dio_camera_first(origin, (float)angle + 0.5f);
        camera.fov = 90;
        draw(world, camera, 401, 9);
        DioColor middle = color_at(200, 4), right = color_at(200 + 116, 4); // 200.5 tan(30)
        assert_int_equal(right, numbered(((int)(middle >> 16 & 255) + 10) % 120, 0));
        assert_true(id_at(200, 4) == 0 && depth_at(200, 4) == INFINITY);
        camera.angle -= 30;
        camera.position.x = 50;
        draw(world, camera, 401, 9);
        assert_int_equal(color_at(200, 4), right);
    }
    finish(world);
}

TEST(mipmaps_even_out_far_texels_and_leave_near_ones_crisp) {
    DioColor checks[64 * 64];
    for (int i = 0; i < 64 * 64; i++)
        checks[i] = (i + i / 64) % 2 ? DIO_WHITE : DIO_RGB(1, 1, 1);
    DioWorld *world = dio_world_create(40, 40, NULL);
    DioId tile = put_tile(world, dio_tile(texture_of(64, 64, checks)));
    dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){0, 0, 40, 40}, tile);
    dio_cells_fill(world, DIO_LAYER_WALL, (DioRect){39, 0, 1, 40}, tile);
    DioColor grey = DIO_RGB(128, 128, 128);

    DioCamera far = dio_camera_first((DioVec3){20, 20, 2}, 0);
    far.pitch = 10;
    draw(world, far, 100, 80);
    assert_true(count_id(tile) > 1000 && count_color(grey) == count_id(tile));
    draw(world, dio_camera_room((DioVec3){37, 20, 0}, 30, 12), 100, 80);
    assert_int_equal(count_color(grey), count_id(tile));
    draw(world, dio_camera_first((DioVec3){38.5f, 20, 0.5f}, 0), 100, 80);
    assert_int_equal(count_color(grey), 0);

    DioWorldSettings settings = dio_world_settings(world);
    settings.mipmaps = false;
    dio_world_set_settings(world, &settings);
    draw(world, far, 100, 80);
    assert_int_equal(count_color(grey), 0);
    finish(world);
}

TEST(wall_shading_darkens_east_and_west_faces) {
    DioWorld *world = world_from("#");
    DioWorldSettings settings = dio_world_settings(world);
    settings.wall_shading = 0.4f;
    dio_world_set_settings(world, &settings);
    draw(world, dio_camera_room((DioVec3){0.5f, 0.5f, 0.5f}, 45, 20), 60, 60);
    assert_near(color_of((DioVec3){0, 0.5f, 0.5f}) >> 16 & 255, 255 * 0.6, 1);
    assert_int_equal(color_of((DioVec3){0.5f, 1, 0.5f}), RED);
    assert_int_equal(color_of((DioVec3){0.5f, 0.5f, 1}), RED);
    finish(world);
}

TEST(a_sheet_shows_the_direction_that_the_camera_sees) {
    for (int mirrored = 0; mirrored <= 1; mirrored++) {
        DioImage *image = numbered_image(2, mirrored ? 5 : 8);
        DioSprite sprite = dio_sheet_sprite(
            dio_sheet_create(image, (DioSheetLayout){.directions = 8, .mirrored = mirrored}, NULL),
            origin);
        DioWorld *world = world_from("");
        DioId id = put_sprite(world, sprite);
        for (int turn = -20; turn < 700; turn += 40) {
            // The camera looks along 70, so a sprite at 250 faces it.
            dio_object_place(world, id, origin, (float)(250 + turn));
            int band = (turn + 22) / 45 % 8;
            DioColor left = mirrored && band > 4 ? numbered(1, 8 - band) : numbered(0, band);
            draw(world, dio_camera_room(origin, 70, 64), 4, 4);
            assert_int_equal(color_at(1, 1), left);
            DioVec2 way = dio_forward(70);
            draw(world, dio_camera_first((DioVec3){-way.x / 20, -way.y / 20, 0}, 70), 4, 4);
            assert_int_equal(color_at(1, 1), left);
        }
        dio_image_destroy(image);
        finish(world);
    }
}

TEST(a_tile_plays_its_sheet) {
    DioImage *image = numbered_image(2, 1);
    DioTile tile = dio_tile(NULL);
    tile.sheet = dio_sheet_create(image, (DioSheetLayout){.frame_width = 1}, NULL);
    dio_sheet_add_animation(tile.sheet, "flow", (DioAnimationStep[]){{0, 1}, {1, 1}}, 2, true,
                            NULL);
    DioWorld *world = world_from(".");
    dio_cell_set(world, DIO_LAYER_FLOOR, 0, 0, put_tile(world, tile));
    for (int i = 0; i < 4; i++) {
        dio_world_advance(world, i ? 1 : 0.5f);
        draw(world, dio_camera_room((DioVec3){0.5f, 0.5f, 0}, 90, 16), 4, 4);
        assert_int_equal(color_at(2, 2), numbered(i % 2, 0));
    }
    dio_image_destroy(image);
    finish(world);
}

TEST(a_sprite_wins_its_tie_with_a_wall_from_anywhere) {
    DioWorld *world = world_from("###/.../...");
    put_shape(world, dio_wall(plain_texture(DIO_WHITE), (DioVec2){0, 1}, (DioVec2){3, 1}));
    DioId sprite = put_square(world, BLUE, (DioVec3){1.5f, 1, 0.25f}, 0.5f);
    for (int i = 0; i < 40; i++) {
        float drift = 0.0371f * (float)i;
        draw(world, dio_camera_room((DioVec3){1.5f, drift, 0}, 90, 32), 64, 128);
        assert_int_equal(count_id(sprite), 16 * 16);
        draw(world, dio_camera_first((DioVec3){1.5f, 2 + 10 * drift, 0.5f}, 90), 129, 65);
        assert_int_equal(id_at(64, 32), sprite);
    }
    finish(world);
}

TEST(a_contact_shadow_stays_on_the_ground_during_a_hop) {
    DioWorld *world = world_from(".../.../...");
    DioId id = put_square(world, BLUE, (DioVec3){1.5f, 1.5f, 1}, 0.25f);
    DioCamera camera = dio_camera_room((DioVec3){1.5f, 1.5f, 0}, 90, 32);
    draw(world, camera, 100, 100);
    assert_int_equal(color_at(50, 50), GREEN);

    DioSprite sprite;
    dio_sprite_get(world, id, &sprite);
    sprite.shadow = 0.4f;
    dio_sprite_set(world, id, &sprite);
    draw(world, camera, 100, 100);
    assert_in_range(color_at(50, 50) >> 8 & 255, 64, 230);
    assert_int_equal(color_of((DioVec3){2, 1.5f, 0}), GREEN);
    assert_int_equal(id_at(50, 50), dio_cell_get(world, DIO_LAYER_FLOOR, 1, 1));
    assert_int_equal(pick_at(50, 50).id, id_at(50, 50));

    put_shape(world, dio_box(plain_texture(RED), (DioVec3){1, 1, 0}, (DioVec3){1, 1, 0.5f}));
    draw(world, camera, 100, 100);
    assert_in_range(color_of((DioVec3){1.5f, 1.5f, 0.5f}) >> 16 & 255, 64, 230);
    finish(world);
}

TEST(an_outline_goes_round_what_shows_and_changes_only_colour) {
    DioWorld *world = world_from("");
    DioId prop = dio_prop_add(world, origin, 0, NULL);
    dio_object_attach(world, put_square(world, BLUE, (DioVec3){-0.5f, 0, 0}, 1), prop);
    dio_object_attach(world, put_square(world, BLUE, (DioVec3){0.5f, 0, 0}, 1), prop);
    DioCamera camera = dio_camera_room(origin, 90, 10);
    camera.outlined = prop;
    camera.outline_color = RED;
    for (int width = 1; width <= 3; width++) {
        camera.outline_width = width;
        const DioFrame *frame =
            draw(world, camera, 60, 40); // the prop covers 20 x 10 from (20, 10)
        assert_int_equal(count_color(BLUE), 200);
        assert_int_equal(count_id(prop), 200);
        assert_in_range(count_color(RED), 60 * width, 60 * width + 4 * width * width);
        assert_true(color_at(20 - width, 15) == RED && color_at(19 - width, 15) == DIO_BLACK);
        assert_true(color_at(30, 19 + width) == RED && color_at(30, 20 + width) == DIO_BLACK);
        assert_true(all_renderers_agree(world, &camera, frame));
    }

    // It needs no id buffer from the caller.
    DioFrame *bare = dio_frame_create(60, 40, DIO_FRAME_COLOR, NULL);
    DioRenderer *renderer = dio_renderer_create(NULL, NULL);
    assert_true(dio_render(renderer, world, &camera, bare, NULL));
    for (int i = 0; i < 60 * 40; i++)
        assert_int_equal(bare->image.pixels[i / 60 * bare->image.stride + i % 60],
                         color_at(i % 60, i / 60));
    dio_renderer_destroy(renderer);
    dio_frame_destroy(bare);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_panorama_turns_with_the_camera_and_fog_leaves_it_clear),
        cmocka_unit_test(mipmaps_even_out_far_texels_and_leave_near_ones_crisp),
        cmocka_unit_test(wall_shading_darkens_east_and_west_faces),
        cmocka_unit_test(a_sheet_shows_the_direction_that_the_camera_sees),
        cmocka_unit_test(a_tile_plays_its_sheet),
        cmocka_unit_test(a_sprite_wins_its_tie_with_a_wall_from_anywhere),
        cmocka_unit_test(a_contact_shadow_stays_on_the_ground_during_a_hop),
        cmocka_unit_test(an_outline_goes_round_what_shows_and_changes_only_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
