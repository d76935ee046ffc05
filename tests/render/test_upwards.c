// What the reference renderer does not cover of storeys, slopes and decals: the cutaway, picks'
// cells, seams, and things that move.
#include "render/stage.h"

// Three storeys of 5 x 5 floors, which are green, red and blue from the ground up.
static DioWorld *house(DioId floors[3]) {
    DioWorld *world = dio_world_create(5, 5, NULL);
    assert_true(dio_world_set_storeys(world, 3, 1.5f, NULL));
    const DioColor colors[] = {GREEN, RED, BLUE};
    for (int i = 0; i < 3; i++) {
        floors[i] = put_tile(world, dio_tile(texture_of(1, 1, &colors[i])));
        dio_storey_fill(world, i + 1, DIO_LAYER_FLOOR, (DioRect){0, 0, 5, 5}, floors[i]);
    }
    return world;
}

static DioCamera following(DioId figure) {
    DioCamera camera = dio_camera_room((DioVec3){2.5f, 2.5f, 1.5f}, 90, 12);
    camera.follow = figure;
    return camera;
}

TEST(the_room_view_cuts_away_the_storeys_above_its_figure) {
    DioId floors[3], things[4];
    DioWorld *world = house(floors);
    for (int i = 0; i < 4; i++) // the last is a roof
        things[i] =
            put_square(world, DIO_WHITE, (DioVec3){(float)i + 1, 4.9f, 1.5f * (float)i}, 0.5f);
    DioId figure = put_square(world, DIO_WHITE, (DioVec3){0}, 0.5f);
    for (int storey = 0; storey < 3; storey++) {
        dio_object_place(world, figure, (DioVec3){2.5f, 2.5f, 1.5f * (float)storey}, 0);
        draw(world, following(figure), 80, 100);
        assert_true(count_id(figure) > 0);
        for (int i = 0; i < 4; i++) {
            assert_int_equal(count_id(things[i]) > 0, i <= storey);
            assert_int_equal(i < 3 && count_id(floors[i]) > 0, i <= storey);
        }
    }
    draw(world, following(0), 80, 100);
    assert_true(count_id(things[3]) > 0);
    finish(world);
}

TEST(a_camera_can_choose_its_storey) {
    DioId floors[3];
    DioWorld *world = house(floors);
    DioCamera camera = following(0);
    for (camera.storey = 1; camera.storey <= 3; camera.storey++) {
        draw(world, camera, 80, 100);
        for (int i = 0; i < 3; i++)
            assert_int_equal(count_id(floors[i]) > 0, i < camera.storey);
    }
    finish(world);
}

TEST(a_camera_can_leave_out_what_is_unexplored) {
    DioWorld *world = dio_world_create(40, 40, NULL);
    DioId floor = put_tile(world, dio_tile(NULL));
    dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){0, 0, 40, 40}, floor);
    DioId found = put_square(world, RED, (DioVec3){10.5f, 10.5f, 0}, 1),
          secret = put_square(world, RED, (DioVec3){30.5f, 10.5f, 0}, 1),
          figure = put_square(world, RED, (DioVec3){30.5f, 30.5f, 0}, 1);
    dio_map_set_seen(world, 1, (DioRect){3, 5, 19, 14}, true);
    DioCamera camera = dio_camera_room((DioVec3){20, 20, 0}, 90, 2);
    camera.squash = 1;
    camera.follow = figure;
    camera.explored_only = true;
    draw(world, camera, 80, 80);
    assert_int_equal(count_id(floor) + count_id(found), 19 * 14 * 4);
    assert_true(count_id(found) == 4 && count_id(secret) == 0 && count_id(figure) == 4);
    assert_true(pick_at(6, 10).id == floor && pick_at(5, 10).id == 0);
    finish(world);
}

TEST(what_is_cut_away_has_no_hot_zone) {
    DioId floors[3];
    DioWorld *world = house(floors);
    DioId key = put_square(world, DIO_WHITE, (DioVec3){1, 4.9f, 1.5f}, 0.5f);
    dio_object_set_hot_zone(world, key, 1);
    DioId figure = put_square(world, DIO_WHITE, (DioVec3){4.5f, 1, 0}, 0.5f);
    DioVec3 at;
    DioCamera camera = following(figure);
    assert_true(dio_camera_project(&camera, 80, 100, (DioVec3){1, 4.9f, 1.7f}, &at));
    draw(world, camera, 80, 100);
    assert_int_equal(pick_at((int)at.x, (int)at.y).id, floors[0]);
    dio_object_place(world, figure, (DioVec3){4.5f, 1, 1.5f}, 0);
    assert_int_equal(pick_at((int)at.x, (int)at.y).id, key);
    finish(world);
}

// The mean of a frame's red, from 0 to 1.
static double redness(const DioFrame *frame) {
    double sum = 0;
    for (int y = 0; y < frame->image.height; y++)
        for (int x = 0; x < frame->image.width; x++)
            sum += color_at(x, y) >> 16 & 255;
    return sum / 255 / frame->image.width / frame->image.height;
}

TEST(a_storey_comes_back_smoothly_in_a_glide_and_a_climb) {
    enum { STEPS = 200 };
    DioId floors[3];
    DioWorld *world = house(floors);
    DioId figure = put_square(world, GREEN, (DioVec3){2.5f, 4.5f, 0}, 0.1f);
    DioCamera room = following(figure), first = dio_camera_first((DioVec3){2.5f, 4.5f, 0.9f}, 90);
    for (int climbing = 0; climbing < 2; climbing++) {
        double before = redness(draw(world, room, 64, 64)), start = before, most_change = 0;
        for (int i = 1; i <= STEPS; i++) {
            float progress = (float)i / STEPS;
            if (climbing)
                dio_object_place(world, figure, (DioVec3){2.5f, 4.5f, 1.5f * progress}, 0);
            double now = redness(draw(
                world, climbing ? room : dio_camera_glide(&room, &first, 64, progress), 64, 64));
            most_change = fmax(most_change, fabs(now - before));
            before = now;
        }
        assert_true(start < 0.1 && before > 0.3 && most_change < 0.05);
    }
    finish(world);
}

TEST(a_pick_gives_the_storey) {
    DioId floors[3];
    DioWorld *world = house(floors);
    draw(world, dio_camera_first((DioVec3){0.5f, 2.5f, 2.25f}, 0), 64, 64);
    DioPick down = pick_at(32, 60), up = pick_at(32, 3);
    assert_true(down.id == floors[1] && down.storey == 2 && down.surface == DIO_SURFACE_FLOOR);
    assert_true(up.id == floors[2] && up.storey == 3 && up.surface == DIO_SURFACE_CEILING);
    assert_int_equal(pick_at(32, 32).storey, 0);
    DioId thing = put_square(world, RED, (DioVec3){3, 2.5f, 1.5f}, 1);
    assert_true(pick_at(32, 32).id == thing && pick_at(32, 32).storey == 2);
    finish(world);
}

TEST(a_swinging_door_is_picked_in_its_own_cell) {
    for (int i = 0; i < 12; i++) {
        DioWorld *world = world_from(".#./.../.#.");
        DioTile tile = dio_tile(NULL);
        tile.form = DIO_TILE_DOOR;
        tile.door.motion = DIO_DOOR_SWING;
        tile.door.reversed = i % 2;
        DioId door = put_tile(world, tile);
        dio_cell_set(world, DIO_LAYER_WALL, 1, 1, door);
        assert_true(dio_door_slide(world, 1, 1, 0.3f * (float)(i >> 2), 0));
        draw(world, dio_camera_first((DioVec3){i & 2 ? 2.9f : 0.1f, 1.5f, 0.5f}, i & 2 ? 180 : 0),
             64, 8);
        assert_true(count_id(door) > 0);
        for (int x = 0; x < 64; x++)
            if (id_at(x, 4) == door)
                assert_true(pick_at(x, 4).column == 1 && pick_at(x, 4).row == 1);
        finish(world);
    }
}

TEST(an_upstairs_door_joins_tall_walls_from_below) {
    DioWorld *world = dio_world_create(3, 3, NULL);
    assert_true(dio_world_set_storeys(world, 2, 1, NULL));
    DioTile tall = dio_tile(NULL), panel = dio_tile(NULL);
    tall.height = 2;
    panel.form = DIO_TILE_DOOR;
    DioId wall = put_tile(world, tall), door = put_tile(world, panel);
    dio_cells_fill(world, DIO_LAYER_WALL, (DioRect){1, 0, 1, 3}, wall);
    dio_cell_set(world, DIO_LAYER_WALL, 1, 1, 0);
    dio_storey_set(world, 2, DIO_LAYER_WALL, 1, 1, door);
    draw(world, dio_camera_first((DioVec3){0.5f, 1.4f, 1.5f}, 0), 16, 16);
    assert_int_equal(id_at(8, 8), door);
    assert_near(depth_at(8, 8), 1, 1e-5);
    finish(world);
}

// Each edge here is worked out in two ways, by the faces on its two sides.
TEST(nothing_shows_between_slopes_and_what_they_meet) {
    DioWorld *world = world_from("......../......../......../......../......../........");
    for (int x = 2; x < 6; x++) {
        DioTile tile = dio_tile(NULL);
        tile.floor_z = 0.13f * (float)(x - 2);
        tile.rise.x = x < 5 ? 0.13f : 0;
        dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){x, 2, 1, 2}, put_tile(world, tile));
    }
    DioShape wedge = dio_box(NULL, (DioVec3){3, 5.2f, 0}, (DioVec3){2, 0.6f, 0.1f});
    wedge.rise = 0.37f;
    wedge.angle = 11;
    put_shape(world, wedge);
    DioRandom random = {1};
    // A long lens makes a gap of a rounding error likely to hold a pixel.
    const DioVec3 seams[] = {
        {2, 3, 0}, {3, 3, 0.13f}, {5, 3, 0.39f}, {3.5f, 2, 0.195f}, {3, 5.2f, 0.1f}};
    enum { WIDTH = 1024, HEIGHT = 128 };
    for (int i = 0; i < 100; i++) {
        float angle = dio_random_float(&random, 0, 360);
        DioVec2 way = dio_forward(angle);
        DioVec3 at = seams[i % 5];
        DioCamera camera =
            dio_camera_first((DioVec3){at.x - 2 * way.x, at.y - 2 * way.y, at.z + 2}, angle);
        camera.pitch = -45;
        camera.fov = 1;
        const float *depth = draw(world, camera, WIDTH, HEIGHT)->depth;
        for (int k = WIDTH; k < WIDTH * (HEIGHT - 1); k++)
            if (depth[k] > fmaxf(depth[k - WIDTH], depth[k + WIDTH]) + 0.01f)
                fail_msg("a gap in view %d", i);
    }
    finish(world);
}

TEST(a_decal_goes_with_its_door_and_changes_no_pick) {
    DioWorld *world = world_from(".#./.D./.#.");
    DioCamera camera = dio_camera_first((DioVec3){0.5f, 1.5f, 0.5f}, 0);
    camera.fov = 90; // the door is 50 pixels wide
    draw(world, camera, 100, 100);
    DioPick before = pick_at(50, 50);
    DioTexture *red = texture_of(1, 1, &(DioColor){DIO_RGB(200, 0, 0)});
    assert_true(dio_decal_add(world, red, (DioVec3){1.5f, 1.5f, 0.5f}, before.normal, 0.2f));
    dio_texture_release(red);
    for (int slid = 0; slid <= 25; slid += 5) {
        assert_true(dio_door_slide(world, 1, 1, (float)slid / 50, 0));
        draw(world, camera, 100, 100);
        assert_int_equal(count_color(DIO_RGB(200, 0, 0)), slid < 25 ? 100 : 50);
        assert_int_equal(color_at(54 - slid, 45), DIO_RGB(200, 0, 0));
        DioPick pick = pick_at(52 - slid, 50);
        assert_true(pick.id == before.id && pick.depth == before.depth);
    }
    finish(world);
}

TEST(a_decal_runs_across_the_side_of_a_flight_of_stairs) {
    DioWorld *world = world_from("");
    DioShape box = dio_box(NULL, (DioVec3){0}, (DioVec3){2, 1, 2});
    assert_true(dio_stairs_add(world, &box, 16, NULL));
    DioTexture *red = texture_of(1, 1, &(DioColor){RED});
    assert_true(dio_decal_add(world, red, (DioVec3){1.55f, 1, 0.5f}, (DioVec3){0, 1, 0}, 0.5f));
    dio_texture_release(red);
    draw(world, dio_camera_room((DioVec3){1, 1, 1}, 90, 20), 60, 60);
    assert_int_equal(count_color(RED), 10 * 10);
    finish(world);
}

TEST(a_contact_shadow_lies_along_a_slope) {
    DioWorld *world = world_from("");
    DioShape ramp = dio_floor(NULL, (DioVec3){0}, (DioVec2){4, 4});
    ramp.rise = 2;
    put_shape(world, ramp);
    DioSprite sprite = dio_sprite(NULL, (DioVec3){2, 2, 1});
    sprite.shadow = 1;
    put_sprite(world, sprite);
    draw(world, dio_camera_room(sprite.position, 90, 20), 100, 100);
    DioColor uphill = color_of((DioVec3){2.5f, 2, 1.25f}),
             downhill = color_of((DioVec3){1.5f, 2, 0.75f});
    assert_true((uphill & 255) < 230);
    assert_near(uphill & 255, downhill & 255, 20);
    assert_int_equal(color_of((DioVec3){3.3f, 2, 1.65f}), DIO_WHITE);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_room_view_cuts_away_the_storeys_above_its_figure),
        cmocka_unit_test(a_camera_can_choose_its_storey),
        cmocka_unit_test(a_camera_can_leave_out_what_is_unexplored),
        cmocka_unit_test(what_is_cut_away_has_no_hot_zone),
        cmocka_unit_test(a_storey_comes_back_smoothly_in_a_glide_and_a_climb),
        cmocka_unit_test(a_pick_gives_the_storey),
        cmocka_unit_test(a_swinging_door_is_picked_in_its_own_cell),
        cmocka_unit_test(an_upstairs_door_joins_tall_walls_from_below),
        cmocka_unit_test(nothing_shows_between_slopes_and_what_they_meet),
        cmocka_unit_test(a_decal_goes_with_its_door_and_changes_no_pick),
        cmocka_unit_test(a_decal_runs_across_the_side_of_a_flight_of_stairs),
        cmocka_unit_test(a_contact_shadow_lies_along_a_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
