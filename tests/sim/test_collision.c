#include "sim/stage.h"

static void keep_hit(DioEntity *self, const DioHit *hit) {
    *(DioHit *)self->data = *hit;
}

static DioEntity *add_listener(Stage stage, float x, float y, float radius) {
    DioEntityType type = {.name = "listener", .data_size = sizeof(DioHit), .hit = keep_hit};
    dio_scene_register(stage.scene, &type, NULL);
    return add_body(stage, "listener", x, y, radius);
}

static void push(Stage stage, DioEntity *entity, float x, float y, int steps) {
    while (steps-- > 0) {
        entity->velocity = (DioVec3){x, y, entity->velocity.z};
        run(stage, 1);
    }
}

TEST(bodies_slide_over_seams_and_stop_in_corners) {
    Stage stage = STAGE("########", "........");
    DioEntity *body = add_listener(stage, 0.5f, 1.5f, 0.25f);
    push(stage, body, 3, -3, 120);
    assert_near(body->position.x, 6.5f, 1e-3f);
    assert_near(body->position.y, 1.25f, 1e-3f);
    const DioHit *hit = body->data;
    assert_true(hit->column == 6 && hit->row == 0 && hit->normal.y == 1 && hit->speed == 3);
    push(stage, body, 3, -3, 60);
    assert_near(body->position.x, 7.75f, 1e-3f);
    stage_destroy(stage);
}

TEST(a_bounce_spends_the_rest_of_the_step) {
    Stage stage = STAGE("....#");
    DioEntity *ball = add_body(stage, NULL, 0.75f, 0.5f, 0.25f);
    ball->body.bounce = 0.5f;
    push(stage, ball, 5 * 60, 0, 1); // 3 to the wall, and half of the other 2 back
    assert_near(ball->position.x, 2.75f, 1e-3f);
    assert_near(ball->velocity.x, -150, 1e-2f);
    stage_destroy(stage);
}

TEST(jumps_are_parabolas_and_balls_come_to_rest) {
    Stage stage = STAGE("..");
    DioEntity *ball = add_body(stage, NULL, 1, 0.5f, 0.25f);
    ball->body.bounce = 0.7f;
    ball->velocity.z = 4;
    run(stage, 30);
    assert_near(ball->position.z, 4 * 0.5f - 9.8f * 0.25f / 2, 1e-4f);
    assert_false(ball->on_ground);
    run(stage, 400);
    assert_true(ball->on_ground && ball->position.z == 0 && ball->velocity.z == 0);
    stage_destroy(stage);
}

TEST(steps_are_climbed_if_low_and_there_is_headroom) {
    Stage stage = STAGE(".2449", "#####", "..._.");
    DioEntity *climber = add_body(stage, NULL, 0.5f, 0.5f, 0.25f);
    push(stage, climber, 2, 0, 180);
    assert_near(climber->position.x, 3.75f, 1e-3f);
    assert_true(climber->position.z == 0.4f);
    DioEntity *tall = add_body(stage, NULL, 0.5f, 2.5f, 0.25f);
    push(stage, tall, 2, 0, 120);
    assert_near(tall->position.x, 2.75f, 1e-3f);
    tall->body.height = 0.35f;
    add_shape(stage, dio_box(NULL, (DioVec3){3.5f, 2, 0}, (DioVec3){1, 1, 0.2f}));
    push(stage, tall, 2, 0, 120);
    assert_near(tall->position.x, 3.25f, 1e-3f);
    stage_destroy(stage);
}

TEST(bodies_fall_through_holes_unless_they_refuse) {
    Stage stage = STAGE("..  ", "..  ", "..  ");
    DioEntity *careful = add_body(stage, NULL, 0.5f, 0.5f, 0.25f);
    careful->body.max_drop = 0.5f;
    push(stage, careful, 3, 1, 120);
    assert_near(careful->position.x, 2, 0.03f);
    assert_near(careful->position.y, 2.5f, 0.01f);
    assert_true(careful->on_ground);
    careful->body.max_drop = INFINITY;
    push(stage, careful, 2, 0, 60);
    assert_true(careful->position.z < -1);
    stage_destroy(stage);
}

TEST(careful_bodies_that_jostle_among_holes_never_fall) {
    enum { BODIES = 4 };
    DioRandom random = {5};
    for (int trial = 0; trial < 40; trial++) {
        Stage stage = STAGE(". ... ", "... ..", " .... ", ".. . .", ". ....");
        DioEntity *bodies[BODIES];
        DioVec2 ways[BODIES] = {0};
        for (int i = 0; i < BODIES; i++) {
            bodies[i] = add_body(stage, NULL, 1.5f + (float)i, 2.5f, 0.2f);
            bodies[i]->body.max_drop = 0.5f;
        }
        for (int step = 0; step < 3600; step++) {
            for (int i = 0; i < BODIES; i++) {
                if (dio_random_int(&random, 0, 40) == 0)
                    ways[i] = dio_forward(dio_random_float(&random, 0, 360));
                bodies[i]->velocity = (DioVec3){3 * ways[i].x, 3 * ways[i].y, 0};
                assert_true(bodies[i]->position.z == 0);
            }
            run(stage, 1);
        }
        stage_destroy(stage);
    }
}

TEST(doors_stop_bodies_until_they_open) {
    Stage stage = STAGE(".#..#.", ".D..|.", ".#..#.");
    DioEntity *body = add_body(stage, NULL, 0.5f, 1.5f, 0.25f);
    push(stage, body, 4, 0, 30);
    assert_near(body->position.x, 1.25f, 1e-3f);
    dio_door_slide(stage.world, 1, 1, 1, 0);
    push(stage, body, 4, 0, 60);
    assert_near(body->position.x, 4.25f, 1e-3f);
    stage_destroy(stage);
}

TEST(nothing_passes_between_blocks_that_touch_at_a_corner) {
    Stage stage = STAGE(".#", "#.");
    DioEntity *speck = add_body(stage, NULL, 0.5f, 0.5f, 1e-6f);
    push(stage, speck, 1e9f, 1e9f, 10);
    assert_true(speck->position.x < 1 && speck->position.y < 1);
    dio_entity_remove(speck);
    assert_true(dio_scene_ray(stage.scene, (DioVec3){0.5f, 0.5f, 0.5f}, (DioVec3){1.5f, 1.5f, 0.5f},
                              NULL, NULL));
    stage_destroy(stage);
}

TEST(fast_bodies_meet_only_if_they_are_there_together) {
    for (int round = 0; round < 4; round++) {
        Stage stage = stage_of(NULL, 0);
        DioEntity *a = add_listener(stage, -50, 0, 0.25f);
        DioEntity *b = add_listener(stage, 0, round == 1 ? -60 : -50, 0.25f);
        a->body.gravity = b->body.gravity = 0;
        a->velocity.x = b->velocity.y = 100 * 60;
        if (round == 2)
            dio_entity_place(b, (DioVec3){0, -50, 0.6f});
        if (round == 3)
            a->body.mask &= ~DIO_COLLIDE_DEFAULT;
        run(stage, 1);
        assert_ptr_equal(((DioHit *)a->data)->entity, round == 0 ? b : NULL);
        assert_ptr_equal(((DioHit *)b->data)->entity, round == 0 ? a : NULL);
        if (round == 0)
            assert_near(((DioHit *)a->data)->point.x, -0.25f / sqrtf(2), 1e-3f);
        stage_destroy(stage);
    }
}

TEST(bodies_are_pushed_out_of_walls_and_each_other) {
    Stage stage = STAGE("#####...", "#####...", "#####...", "#####...");
    DioEntity *bodies[] = {add_body(stage, NULL, 2.5f, 2.5f, 0.25f),
                           add_body(stage, NULL, -9, 1, 0.25f), add_body(stage, NULL, 7, 2, 0.25f),
                           add_body(stage, NULL, 7, 2, 0.25f), add_body(stage, NULL, 7, 2, 0.25f)};
    bodies[0]->velocity = (DioVec3){NAN, NAN, NAN};
    run(stage, 30);
    for (int i = 0; i < 5; i++) {
        assert_true(bodies[i]->position.x > 5.248f && bodies[i]->position.z == 0);
        for (int j = 0; j < i; j++)
            assert_true(level_distance(bodies[i]->position, bodies[j]->position) > 0.495f);
    }
    stage_destroy(stage);
}

TEST(sweeps_agree_with_creeping_forward) {
    DioRandom random = {1};
    for (int round = 0; round < 20; round++) {
        Room room;
        room_create(&room, &random, 8, 5, 5);
        for (int i = 0; i < 50; i++) {
            float radius = dio_random_float(&random, 0.01f, 0.6f);
            DioVec3 from = free_spot(&room, &random, radius), to = random_spot(&random);
            float length = level_distance(from, to);
            DioHit hit;
            bool stopped = dio_scene_sweep(room.stage.scene, from, to, radius, 0.5f, NULL, &hit);
            double end = stopped ? hit.distance : length, room_left, gone = 0;
            for (;;) {
                room_left = clearance(&room, from.x + (to.x - from.x) * gone / length,
                                      from.y + (to.y - from.y) * gone / length) -
                            radius;
                assert_true(room_left > -0.0012);
                if (gone == end)
                    break;
                gone = fmin(gone + fmax(room_left, 0.002), end);
            }
            assert_true(!stopped || room_left < 1e-4);
        }
        stage_destroy(room.stage);
    }
}

// A slanting wall cuts each room in two, and bodies of every speed must stay on their side of it.
TEST(crowds_never_tunnel_or_overlap) {
    enum { BODIES = 24 };
    DioRandom random = {2};
    for (int round = 0; round < 20; round++) {
        Room room;
        room_create(&room, &random, 6, 4, 3);
        add_shape(room.stage, dio_wall(NULL, (DioVec2){-1, -1}, (DioVec2){11, 11}));
        add_sides(&room, (DioVec2){-1, -1}, (DioVec2){17, 0}, -45, 1);
        DioEntity *bodies[BODIES];
        bool east[BODIES];
        for (int i = 0; i < BODIES; i++) {
            float radius = dio_random_float(&random, 0.02f, 0.4f);
            DioVec3 at;
            do
                at = free_spot(&room, &random, radius);
            while (!dio_scene_fits(room.stage.scene, at, radius, 0.5f, NULL));
            bodies[i] = add_body(room.stage, NULL, at.x, at.y, radius);
            bodies[i]->body.bounce = (float)(i % 3) / 2;
            east[i] = at.x > at.y;
        }
        for (int step = 0; step < 100; step++) {
            for (int i = step % 4; i < BODIES; i += 4) {
                DioVec2 way = dio_forward(dio_random_float(&random, 0, 360));
                float speed = powf(10, dio_random_float(&random, -1, 5));
                bodies[i]->velocity = (DioVec3){way.x * speed, way.y * speed, 0};
            }
            run(room.stage, 1);
            for (int i = 0; i < BODIES; i++) {
                DioVec3 at = bodies[i]->position;
                assert_true(at.z == 0 && (at.x > at.y) == east[i]);
                assert_true(clearance(&room, at.x, at.y) > bodies[i]->body.radius - 0.005);
                for (int j = 0; j < i; j++)
                    assert_true(level_distance(at, bodies[j]->position) >
                                bodies[i]->body.radius + bodies[j]->body.radius - 0.005f);
            }
        }
        stage_destroy(room.stage);
    }
}

static void count_collider(const DioCollider *collider, void *user) {
    ((int *)user)[collider->entity != NULL]++;
}

TEST(queries_heed_their_filter) {
    Stage stage = STAGE(".......#");
    DioEntity *shooter = add_body(stage, NULL, 0.5f, 0.5f, 0.25f);
    DioEntity *zone = add_body(stage, NULL, 2, 0.5f, 0.25f),
              *target = add_listener(stage, 4, 0.5f, 0.25f);
    zone->body = dio_trigger(0.25f, 1);
    DioVec3 eye = {0.5f, 0.5f, 0.3f}, far = {1e6f, 0.5f, 0.3f};
    DioFilter filter = dio_filter(shooter);
    DioHit hit;
    assert_true(dio_scene_ray(stage.scene, eye, far, &filter, &hit) && hit.entity == target);
    assert_near(hit.distance, 3.25f, 1e-3f);
    dio_entity_place(target, (DioVec3){6, 0.5f, 0});
    filter.triggers = true;
    assert_true(dio_scene_ray(stage.scene, eye, far, &filter, &hit) && hit.entity == zone);
    DioEntity *found[1];
    assert_int_equal(dio_scene_nearby(stage.scene, (DioVec3){5, 0.5f, 0}, 3, &filter, found, 1), 2);
    assert_ptr_equal(found[0], target);
    filter.type = "listener";
    assert_true(dio_scene_ray(stage.scene, eye, far, &filter, &hit) && hit.entity == target);
    filter.mask = DIO_COLLIDE_WORLD;
    assert_true(dio_scene_ray(stage.scene, eye, far, &filter, &hit) && hit.column == 7);
    assert_near(hit.point.x, 7, 1e-3f);
    assert_false(dio_scene_ray(stage.scene, eye, (DioVec3){-9, 0.5f, 0.3f}, &filter, &hit));
    int counts[2] = {0};
    dio_scene_colliders(stage.scene, dio_world_bounds(stage.world), count_collider, counts);
    assert_true(counts[0] == 8 + 1 && counts[1] == 3);
    stage_destroy(stage);
}

TEST(a_closing_door_moves_a_body_to_the_side_that_it_is_on) {
    for (int round = 0; round < 2 * 5 * 7; round++) {
        Stage stage = STAGE("..#..", "..D..", "..#..");
        static const float offsets[] = {-0.2f, -0.02f, -0.001f, 0, 0.001f, 0.02f, 0.2f};
        float offset = offsets[round % 7];
        dio_door_slide(stage.world, 2, 1, 1, 0);
        DioEntity *body =
            add_body(stage, NULL, 2.5f + offset, 1.26f + 0.12f * (float)(round % 5), 0.25f);
        dio_door_slide(stage.world, 2, 1, 0, round % 2 ? 0.5f : 0);
        run(stage, 40);
        DioVec3 at = body->position;
        assert_true(dio_door_get(stage.world, 2, 1) == 0 && (at.x - 2.5f) * offset >= 0);
        assert_true(fabsf(at.x - 2.5f) > 0.248f && fabsf(at.x - 2.5f) < 0.5f);
        assert_true(fabsf(at.y - 1.5f) < 0.252f && at.z == 0);
        stage_destroy(stage);
    }
}

TEST(moving_shapes_push_and_lift_bodies) {
    Stage stage = STAGE(".....#.", ".....#.", ".....#.");
    DioEntity *pushed = add_body(stage, NULL, 2, 0.5f, 0.25f);
    DioEntity *lifted = add_body(stage, NULL, 0.5f, 2.5f, 0.25f);
    DioId ram = add_shape(stage, dio_box(NULL, (DioVec3){0}, (DioVec3){1, 1, 1}));
    DioId lift = add_shape(stage, dio_floor(NULL, (DioVec3){0, 2, 0}, (DioVec2){1, 1}));
    for (int step = 1; step <= 80; step++) {
        float gone = 0.05f * (float)step;
        dio_object_place(stage.world, ram, (DioVec3){gone, 0, 0}, 0);
        dio_object_place(stage.world, lift, (DioVec3){0, 2, gone}, 0);
        run(stage, 1);
        assert_near(lifted->position.z, gone, 1e-3f);
        if (step <= 70)
            assert_near(pushed->position.x, fmaxf(2, gone + 1.25f), 2e-3f);
    }
    // The ram stops when the body is against the wall.
    DioFilter others = dio_filter(pushed);
    assert_true(dio_scene_fits(stage.scene, pushed->position, 0.25f, 0.5f, &others));
    assert_true(pushed->position.x < 5 && pushed->position.z == 0);
    stage_destroy(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_slide_over_seams_and_stop_in_corners),
        cmocka_unit_test(a_bounce_spends_the_rest_of_the_step),
        cmocka_unit_test(jumps_are_parabolas_and_balls_come_to_rest),
        cmocka_unit_test(steps_are_climbed_if_low_and_there_is_headroom),
        cmocka_unit_test(bodies_fall_through_holes_unless_they_refuse),
        cmocka_unit_test(careful_bodies_that_jostle_among_holes_never_fall),
        cmocka_unit_test(doors_stop_bodies_until_they_open),
        cmocka_unit_test(nothing_passes_between_blocks_that_touch_at_a_corner),
        cmocka_unit_test(fast_bodies_meet_only_if_they_are_there_together),
        cmocka_unit_test(bodies_are_pushed_out_of_walls_and_each_other),
        cmocka_unit_test(sweeps_agree_with_creeping_forward),
        cmocka_unit_test(crowds_never_tunnel_or_overlap),
        cmocka_unit_test(queries_heed_their_filter),
        cmocka_unit_test(a_closing_door_moves_a_body_to_the_side_that_it_is_on),
        cmocka_unit_test(moving_shapes_push_and_lift_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
