// Bodies, rays and particles on slopes, between storeys and at each kind of door.
#include "sim/stage.h"

// From x = 2 to 4 and y = 0 to 3, with a landing beyond it. Of each kind: box, floor and tiles.
static Stage ramp_stage(int kind, float rise) {
    Stage stage = STAGE("........", "........", "........");
    DioShape ramp = kind ? dio_floor(NULL, (DioVec3){2, 0, 0}, (DioVec2){2, 3})
                         : dio_box(NULL, (DioVec3){2, 0, 0}, (DioVec3){2, 3, 0});
    ramp.rise = rise;
    if (kind < 2)
        add_shape(stage, ramp);
    for (int i = 0; kind == 2 && i < 2; i++) {
        DioTile tile = dio_tile(NULL);
        tile.floor_z = rise / 2 * (float)i;
        tile.rise.x = rise / 2;
        dio_cells_fill(stage.world, DIO_LAYER_FLOOR, (DioRect){2 + i, 0, 1, 3},
                       dio_tile_add(stage.world, &tile, NULL));
    }
    add_shape(stage, dio_box(NULL, (DioVec3){4, 0, 0}, (DioVec3){4, 3, rise}));
    return stage;
}

static void walk(Stage stage, DioEntity *entity, float x, float y, int steps) {
    while (steps-- > 0) {
        entity->velocity = (DioVec3){x, y, entity->velocity.z};
        run(stage, 1);
    }
}

static void count_hit(DioEntity *self, const DioHit *hit) {
    *(int *)self->data += hit != NULL;
}

TEST(bodies_walk_up_and_down_at_their_own_speed_and_never_leave_the_ground) {
    static const float speeds[] = {0.5f, 3, 20}, radii[] = {0.03f, 0.25f};
    for (int round = 0; round < 3 * 3 * 2 * 4; round++) {
        float rise = 0.1f + 0.75f * (float)(round / 18 % 4), speed = speeds[round / 3 % 3],
              radius = radii[round / 9 % 2];
        Stage stage = ramp_stage(round % 3, rise);
        dio_scene_register(
            stage.scene,
            &(DioEntityType){.name = "walker", .data_size = sizeof(int), .hit = count_hit}, NULL);
        DioEntity *body = add_body(stage, "walker", 1, 1, radius);
        body->body.step_height = 0;
        body->body.max_drop = round % 2 ? 0 : INFINITY;
        int steps = (int)(4.5f / speed / STEP);
        for (int step = 0; step < 2 * steps; step++) {
            float way = step < steps ? speed : -speed, before = body->position.x;
            walk(stage, body, way, way / 4, 1);
            assert_near(body->position.x - before, way * STEP, 1e-4f);
            // It stands on its uphill rim.
            assert_near(body->position.z,
                        rise * fminf(fmaxf((body->position.x + radius - 2) / 2, 0), 1), 2e-3f);
            assert_true(body->on_ground && body->velocity.z == 0);
        }
        assert_int_equal(*(int *)body->data, 0);
        stage_destroy(stage);
    }
}

TEST(a_body_keeps_to_a_flight_of_stairs_both_ways) {
    Stage stage = STAGE("........");
    DioShape flight = dio_box(NULL, (DioVec3){2, 0, 0}, (DioVec3){2, 1, 2});
    dio_stairs_add(stage.world, &flight, 0, NULL);
    add_shape(stage, dio_box(NULL, (DioVec3){4, 0, 0}, (DioVec3){4, 1, 2}));
    DioEntity *body = add_body(stage, NULL, 1, 0.5f, 0.25f);
    for (int step = 0; step < 120; step++) {
        walk(stage, body, step < 60 ? 4 : -4, 0, 1);
        assert_true(body->on_ground);
        assert_near(body->position.z, fminf(fmaxf(body->position.x + 0.25f - 2 + 0.0625f, 0), 2),
                    0.064f);
    }
    assert_near(body->position.x, 1, 1e-3f);
    stage_destroy(stage);
}

TEST(a_body_that_is_put_or_dropped_on_a_slope_stays_there) {
    for (int round = 0; round < 6; round++) {
        Stage stage = ramp_stage(round % 3, 2);
        DioEntity *body = add_body(stage, NULL, 0, 0, 0.3f);
        dio_entity_place(body, (DioVec3){3, 1.5f, round < 3 ? 1 : 4});
        run(stage, 60);
        DioVec3 rested = body->position;
        assert_true(rested.x == 3 && rested.y == 1.5f);
        assert_near(rested.z, 1.3f, 1e-5f);
        run(stage, 60);
        assert_memory_equal(&body->position, &rested, sizeof rested);
        body->velocity = (DioVec3){4, 0, 2}; // a jump that is slower than the climb
        run(stage, 3);
        assert_false(body->on_ground);
        stage_destroy(stage);
    }
}

TEST(too_steep_is_a_wall_to_walkers_and_to_jumpers) {
    for (int kind = 0; kind < 3; kind++) {
        Stage stage = ramp_stage(kind, 3); // 56 degrees
        DioEntity *body = add_body(stage, NULL, 1, 0.5f, 0.25f);
        walk(stage, body, 3, 1, 60);
        assert_true(distance_between(body->position, (DioVec3){1.75f, 1.5f, 0}) < 2e-3f);
        for (int step = 0; step < 300; step++) {
            if (body->on_ground)
                body->velocity.z = 3;
            walk(stage, body, 3, 0, 1);
            assert_true(body->position.z < 3 * 3 / (2 * 9.8f) + 0.01f);
        }
        dio_entity_place(body, (DioVec3){3, 1.5f, 2});
        body->body.friction = 20;
        run(stage, 120);
        assert_true(body->position.x < 1.752f && body->position.z == 0);
        body->body.max_slope = 60;
        walk(stage, body, 3, 0, 120);
        assert_true(body->position.z == 3);
        stage_destroy(stage);
    }
}

// The slope is 3 in 4, so its normal is (-0.6, 0, 0.8).
TEST(balls_particles_and_rays_meet_a_slope_at_its_true_angle) {
    for (int kind = 0; kind < 3; kind++) {
        Stage stage = ramp_stage(kind, 1.5f);
        DioHit hit;
        assert_true(dio_scene_ray(stage.scene, (DioVec3){0, 1.5f, 0.9f}, (DioVec3){8, 1.5f, 0.9f},
                                  NULL, &hit));
        assert_true(distance_between(hit.point, (DioVec3){3.2f, 1.5f, 0.9f}) < 1e-3f);
        assert_true(distance_between(hit.normal, (DioVec3){-0.6f, 0, 0.8f}) < 1e-6f);
        assert_true(dio_scene_sweep(stage.scene, (DioVec3){3, 1.5f, 5}, (DioVec3){3, 1.5f, 0}, 0.2f,
                                    1, NULL, &hit));
        assert_true(distance_between(hit.point, (DioVec3){3.2f, 1.5f, 0.9f}) < 1e-3f);
        assert_true(distance_between(hit.normal, (DioVec3){-0.6f, 0, 0.8f}) < 1e-6f);

        DioEntity *ball = add_body(stage, NULL, 0, 0, 0.1f);
        dio_entity_place(ball, (DioVec3){3, 1.5f, 1.5f});
        ball->body.bounce = 1;
        ball->body.gravity = 0;
        ball->velocity.z = -5;
        DioBurst burst = dio_burst(NULL, (DioVec3){3, 0.5f, 1.5f}, 1);
        burst.velocity.z = -5;
        burst.spread = burst.gravity = 0;
        burst.seconds = 10;
        burst.collides = true;
        dio_particles_emit(stage.scene, &burst);
        run(stage, 20);
        assert_true(distance_between(ball->velocity, (DioVec3){-4.8f, 0, 1.4f}) < 1e-4f);
        DioVec3 spark =
            dio_object_position(stage.world, dio_object_at(stage.world, DIO_KIND_SPRITE, 0));
        assert_near((spark.z - 0.7575f) / (3 - spark.x), 1.4f / 4.8f, 1e-3f);
        stage_destroy(stage);
    }
}

TEST(a_ball_rolls_down_unless_friction_holds_it) {
    for (int held = 0; held < 2; held++) {
        Stage stage = ramp_stage(0, 1.5f);
        DioEntity *ball = add_body(stage, NULL, 0, 0, 0.1f);
        dio_entity_place(ball, (DioVec3){3.6f, 1.5f, 1.275f});
        ball->body.bounce = 0.5f;
        ball->body.friction = held ? 5 : 0;
        run(stage, 30);
        assert_true(ball->on_ground);
        assert_near(ball->velocity.x, held ? 0 : -9.8f * 0.6f * 0.8f / 2, 0.05f);
        assert_near(ball->position.x, held ? 3.6f : 3.6f - 9.8f * 0.6f * 0.8f / 8, 0.02f);
        stage_destroy(stage);
    }
}

TEST(a_roof_stops_a_head_and_a_ceiling_stops_a_climb) {
    Stage stage = ramp_stage(1, 1);
    DioEntity *under = add_body(stage, NULL, 3.7f, 0.5f, 0.25f),
              *over = add_body(stage, NULL, 1, 2.5f, 0.25f);
    add_shape(stage, dio_floor(NULL, (DioVec3){0, 2, 1.1f}, (DioVec2){8, 1}));
    walk(stage, under, -2, 0.5f, 60);
    assert_true(distance_between(under->position, (DioVec3){3.25f, 1, 0}) < 3e-3f);
    walk(stage, over, 3, 0, 90);
    assert_true(distance_between(over->position, (DioVec3){2.95f, 2.5f, 0.6f}) < 3e-3f);
    DioHit hit;
    assert_true(
        dio_scene_ray(stage.scene, (DioVec3){3, 1.6f, 0}, (DioVec3){3, 1.6f, 3}, NULL, &hit));
    assert_near(hit.point.z, 0.5f, 1e-3f);
    assert_near(hit.normal.z, -2 / sqrtf(5), 1e-6f);
    stage_destroy(stage);
}

TEST(an_upper_storey_is_solid_from_every_side) {
    Stage stage = STAGE(".....");
    DioId tile = dio_cell_get(stage.world, DIO_LAYER_FLOOR, 0, 0);
    assert_true(dio_world_set_storeys(stage.world, 3, 1.5f, NULL));
    dio_storey_fill(stage.world, 2, DIO_LAYER_FLOOR, (DioRect){0, 0, 2, 1}, tile);
    dio_storey_set(stage.world, 2, DIO_LAYER_WALL, 2, 0, tile);
    DioEntity *body = add_body(stage, NULL, 0.5f, 0.5f, 0.25f);
    for (int x = 0; x < 3; x += 2) {
        dio_entity_place(body, (DioVec3){0.5f + (float)x, 0.5f, 0});
        body->velocity.z = 100;
        run(stage, 1);
        assert_near(body->position.z, 1, 1e-3f);
    }
    dio_entity_place(body, (DioVec3){0.5f, 0.5f, 1.1f}); // with its head through the floor
    run(stage, 60);
    assert_true(body->position.z == 0);
    dio_entity_place(body, (DioVec3){0.5f, 0.5f, 9});
    run(stage, 90);
    walk(stage, body, 3, 0, 60);
    assert_true(body->position.z == 1.5f && body->on_ground);
    assert_near(body->position.x, 1.75f, 1e-3f);
    DioHit hit;
    assert_true(
        dio_scene_ray(stage.scene, (DioVec3){4, 0.5f, 2}, (DioVec3){0, 0.5f, 2}, NULL, &hit));
    assert_true(hit.column == 2 && hit.row == 0 && hit.storey == 2);
    assert_true(
        dio_scene_ray(stage.scene, (DioVec3){4, 0.5f, 9}, (DioVec3){4, 0.5f, -1}, NULL, &hit));
    assert_int_equal(hit.storey, 1);
    stage_destroy(stage);
}

TEST(a_low_ceiling_ends_at_the_floor_above_it) {
    Stage stage = STAGE("..");
    DioTile tile = dio_tile(NULL);
    DioId low = dio_tile_add(stage.world, &tile, NULL);
    tile.ceiling_z = 2; // a hall of two storeys, with a gallery beside it
    dio_world_set_storeys(stage.world, 2, 1, NULL);
    dio_cell_set(stage.world, DIO_LAYER_CEILING, 0, 0, dio_tile_add(stage.world, &tile, NULL));
    dio_cell_set(stage.world, DIO_LAYER_CEILING, 1, 0, low);
    DioVec3 gallery = {1.5f, 0.5f, 1};
    assert_false(dio_scene_fits(stage.scene, gallery, 0.25f, 0.5f, NULL));
    dio_storey_set(stage.world, 2, DIO_LAYER_FLOOR, 1, 0, low);
    assert_true(dio_scene_fits(stage.scene, gallery, 0.25f, 0.5f, NULL));
    stage_destroy(stage);
}

// Sight is worked out from the faces that are drawn.
TEST(every_door_stops_a_ray_just_where_it_stops_sight) {
    DioRandom random = {3};
    int stopped = 0;
    for (int round = 0; round < 3 * 3 * 2 * 2; round++) {
        Stage stage = STAGE("...", "...", "...");
        DioTile tile = dio_tile(NULL);
        tile.form = DIO_TILE_DOOR;
        tile.door.motion = (DioDoorMotion)(round % 3);
        tile.door.side = (DioDoorSide)(round / 3 % 3);
        tile.door.reversed = round / 9 % 2;
        tile.span = round < 18 ? DIO_SPAN_EAST_WEST : DIO_SPAN_NORTH_SOUTH;
        dio_world_set_storeys(stage.world, 2, 1, NULL);
        dio_storey_set(stage.world, 2, DIO_LAYER_WALL, 1, 1,
                       dio_tile_add(stage.world, &tile, NULL));
        for (int i = 0; i < 20; i++) {
            dio_door_move(stage.world, (DioCell){1, 1, 2}, (float)(i % 5) / 4, 0);
            DioVec3 ends[2];
            for (int end = 0; end < 2; end++) {
                ends[end] = random_spot(&random);
                ends[end] = (DioVec3){0.8f + 0.14f * ends[end].x, 0.8f + 0.14f * ends[end].y,
                                      dio_random_float(&random, 0.9f, 2.1f)};
            }
            bool hit = dio_scene_ray(stage.scene, ends[0], ends[1], NULL, NULL);
            assert_int_equal(hit, !dio_world_sees(stage.world, ends[0], ends[1]));
            stopped += hit;
        }
        stage_destroy(stage);
    }
    assert_true(stopped > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_walk_up_and_down_at_their_own_speed_and_never_leave_the_ground),
        cmocka_unit_test(a_body_keeps_to_a_flight_of_stairs_both_ways),
        cmocka_unit_test(a_body_that_is_put_or_dropped_on_a_slope_stays_there),
        cmocka_unit_test(too_steep_is_a_wall_to_walkers_and_to_jumpers),
        cmocka_unit_test(balls_particles_and_rays_meet_a_slope_at_its_true_angle),
        cmocka_unit_test(a_ball_rolls_down_unless_friction_holds_it),
        cmocka_unit_test(a_roof_stops_a_head_and_a_ceiling_stops_a_climb),
        cmocka_unit_test(an_upper_storey_is_solid_from_every_side),
        cmocka_unit_test(a_low_ceiling_ends_at_the_floor_above_it),
        cmocka_unit_test(every_door_stops_a_ray_just_where_it_stops_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
