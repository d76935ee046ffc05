#include "sim/stage.h"

// A platform over cell (2, 1), low enough to step onto.
static DioId add_platform(Stage stage, DioMover mover) {
    DioId id = add_shape(stage, dio_box(NULL, (DioVec3){2, 1, 0}, (DioVec3){1, 1, 0.1f}));
    assert_true(dio_mover_set(stage.world, id, &mover, NULL));
    return id;
}

static DioEntity *add_rider(Stage stage) {
    DioEntity *rider = add_body(stage, NULL, 0, 0, 0.2f);
    dio_entity_place(rider, (DioVec3){2.5f, 1.5f, 0.1f});
    run(stage, 1);
    return rider;
}

static int count_events(Stage stage, int steps, DioMoveKind kind) {
    int found = 0;
    while (steps-- > 0) {
        run(stage, 1);
        int count;
        const DioMoveEvent *events = dio_scene_move_events(stage.scene, &count);
        for (int i = 0; i < count; i++)
            found += events[i].kind == kind;
    }
    return found;
}

TEST(a_lift_goes_up_at_its_speed_waits_and_returns) {
    Stage stage = STAGE(".....", ".....", ".....");
    DioMover rules = dio_mover((DioVec3){0, 0, 2});
    rules.speed = 2;
    DioId lift = add_platform(stage, rules);
    DioEntity *rider = add_rider(stage);
    assert_int_equal(count_events(stage, 200, DIO_MOVE_STARTED), 0);
    assert_true(dio_entity_use(rider));
    run(stage, 30);
    assert_near(rider->position.z, 1.1f, 2e-3f);
    assert_int_equal(dio_mover_stop(stage.world, lift), 0);
    assert_int_equal(count_events(stage, 32, DIO_MOVE_ARRIVED), 1);
    assert_true(dio_mover_stop(stage.world, lift) == 2 &&
                dio_object_position(stage.world, lift).z == 2);
    assert_int_equal(count_events(stage, 115, DIO_MOVE_STARTED), 0);
    for (int step = 0; step < 70; step++) {
        run(stage, 1);
        assert_true(rider->on_ground);
    }
    assert_int_equal(dio_mover_stop(stage.world, lift), 1);
    stage_destroy(stage);
}

TEST(a_touch_starts_it_once_for_each_boarding) {
    Stage stage = STAGE(".....", ".....", ".....");
    DioMover rules = dio_mover((DioVec3){0, 0, 1});
    rules.start = DIO_START_TOUCH;
    add_platform(stage, rules);
    DioEntity *beside = add_body(stage, NULL, 1.79f, 1.5f, 0.2f);
    assert_int_equal(count_events(stage, 100, DIO_MOVE_STARTED), 0);
    dio_entity_remove(beside);
    DioEntity *rider = add_rider(stage);
    assert_int_equal(count_events(stage, 900, DIO_MOVE_STARTED), 2); // up, and back
    dio_entity_remove(rider);
    run(stage, 1);
    add_rider(stage);
    assert_int_equal(count_events(stage, 30, DIO_MOVE_STARTED), 1);
    stage_destroy(stage);
}

TEST(using_an_empty_landing_calls_the_lift_there) {
    Stage stage = STAGE(".....", ".....", ".....");
    add_shape(stage, dio_box(NULL, (DioVec3){0, 1, 0}, (DioVec3){2, 1, 2.1f}));
    DioMover rules = dio_mover((DioVec3){0, 0, 1});
    rules.stops[rules.stop_count++].offset.z = 2;
    rules.key = "brass";
    DioId lift = add_platform(stage, rules);
    DioEntity *player = add_body(stage, NULL, 0, 0, 0.2f);
    dio_entity_place(player, (DioVec3){1.5f, 1.5f, 2.1f});
    assert_true(dio_entity_use(player));
    assert_int_equal(count_events(stage, 10, DIO_MOVE_LOCKED), 1);
    dio_entity_give_key(player, "brass");
    dio_entity_use(player);
    assert_int_equal(count_events(stage, 125, DIO_MOVE_ARRIVED), 1);
    assert_int_equal(dio_mover_stop(stage.world, lift), 3);
    stage_destroy(stage);
}

TEST(a_push_wall_moves_once_and_stops_for_a_trapped_body) {
    Stage stage = STAGE(".....#");
    DioId wall = add_shape(stage, dio_box(NULL, (DioVec3){2, 0, 0}, (DioVec3){1, 1, 1}));
    DioMover rules = dio_mover((DioVec3){2, 0, 0});
    rules.once = true;
    dio_mover_set(stage.world, wall, &rules, NULL);
    DioEntity *player = add_body(stage, NULL, 1.6f, 0.5f, 0.2f),
              *rat = add_body(stage, NULL, 4, 0.5f, 0.25f);
    dio_entity_use(player);
    assert_int_equal(count_events(stage, 300, DIO_MOVE_BLOCKED), 1);
    assert_near(dio_object_position(stage.world, wall).x, 3.5f, 0.03f);
    assert_near(rat->position.x, 4.75f, 0.03f);
    dio_entity_remove(rat);
    assert_int_equal(count_events(stage, 60, DIO_MOVE_ARRIVED), 1);
    dio_entity_place(player, (DioVec3){3.6f, 0.5f, 0});
    assert_false(dio_entity_use(player));
    assert_int_equal(count_events(stage, 300, DIO_MOVE_STARTED), 0);
    assert_true(dio_mover_call(stage.scene, wall, 1) && !dio_mover_call(stage.scene, wall, 3));
    stage_destroy(stage);
}

TEST(a_ferry_passes_its_corners_and_retraces_them_or_loops) {
    for (int loops = 0; loops < 2; loops++) {
        Stage stage = STAGE(".....", ".....", ".....", ".....", ".....");
        DioMover rules = dio_mover((DioVec3){1.5f, 0, 0});
        rules.stops[1].passes = true;
        rules.stops[rules.stop_count++].offset = (DioVec3){1.5f, 2, 0};
        rules.start = DIO_START_ALWAYS;
        rules.wait = 1;
        rules.loops = loops;
        DioId ferry = add_platform(stage, rules);
        DioEntity *rider = add_rider(stage);
        assert_int_equal(count_events(stage, 60 + 210 + 5, DIO_MOVE_ARRIVED), 1);
        assert_true(level_distance(rider->position, (DioVec3){4, 3.5f, 0}) < 0.01f);
        run(stage, 60 + 150);
        assert_int_equal(dio_mover_stop(stage.world, ferry), loops); // 2.5 straight back, or 3.5
        run(stage, loops ? 0 : 60);
        assert_true(level_distance(rider->position, (DioVec3){2.5f, 1.5f, 0}) < 0.01f);
        stage_destroy(stage);
    }
}

TEST(a_copy_of_the_world_has_its_own_movers_and_bad_rules_are_refused) {
    Stage stage = STAGE(".....", ".....", ".....");
    DioMover rules = dio_mover((DioVec3){0, 0, 1}), read;
    rules.key = "brass";
    DioId lift = add_platform(stage, rules);
    DioWorld *copy = dio_world_copy(stage.world, NULL);
    dio_object_remove(stage.world, lift);
    assert_false(dio_mover_get(stage.world, lift, &read));
    stage_destroy(stage);
    assert_true(dio_mover_get(copy, lift, &read));
    assert_string_equal(read.key, "brass");

    DioError error;
    rules.speed = 0;
    assert_false(dio_mover_set(copy, lift, &rules, &error));
    assert_non_null(strstr(error.message, "speed"));
    dio_world_destroy(copy);
}

TEST(a_turntable_never_stands_still) {
    Stage stage = STAGE(".....", ".....", ".....");
    DioMover rules = dio_mover((DioVec3){0});
    rules.stops[1] = (DioStop){.turn = 360, .passes = true};
    rules.loops = true;
    rules.start = DIO_START_ALWAYS;
    rules.wait = 0;
    DioId table = add_platform(stage, rules);
    for (int step = 0; step < 600; step++) {
        float before = dio_object_angle(stage.world, table);
        run(stage, 1);
        assert_near(dio_angle_between(before, dio_object_angle(stage.world, table)), 90 * STEP,
                    0.01f);
    }
    stage_destroy(stage);
}

TEST(a_circuit_with_one_stop_makes_a_lap_and_one_that_goes_once_stays_at_its_second) {
    Stage stage = STAGE(".....", ".....", ".....", ".....");
    DioMover rules = dio_mover((DioVec3){0.6f, 0, 0});
    rules.stops[1].passes = rules.loops = true;
    rules.stops[rules.stop_count++] = (DioStop){{0.6f, 0.8f, 0}, .passes = true};
    DioId ferry = add_platform(stage, rules);
    DioEntity *rider = add_rider(stage);
    assert_true(dio_mover_call(stage.scene, ferry, 1) && dio_mover_stop(stage.world, ferry) == 1);
    assert_true(dio_entity_use(rider));
    assert_int_equal(count_events(stage, 84, DIO_MOVE_STARTED), 1);
    assert_true(level_distance(rider->position, (DioVec3){3.1f, 2.3f, 0}) < 0.04f);
    assert_int_equal(count_events(stage, 65, DIO_MOVE_ARRIVED), 1);
    assert_int_equal(count_events(stage, 200, DIO_MOVE_STARTED), 0);

    rules.once = true;
    rules.start = DIO_START_ALWAYS;
    assert_false(dio_mover_set(stage.world, ferry, &rules, NULL));
    rules.stops[1].passes = false;
    assert_true(dio_mover_set(stage.world, ferry, &rules, NULL));
    assert_int_equal(count_events(stage, 500, DIO_MOVE_STARTED), 1);
    assert_int_equal(dio_mover_stop(stage.world, ferry), 2);
    stage_destroy(stage);
}

TEST(one_that_is_called_back_arrives_however_far_it_has_got) {
    for (int steps = 0; steps <= 30; steps += 30) {
        Stage stage = STAGE(".....", ".....", ".....");
        DioId lift = add_platform(stage, dio_mover((DioVec3){0, 0, 1}));
        dio_mover_call(stage.scene, lift, 2);
        run(stage, steps);
        dio_mover_call(stage.scene, lift, 1);
        assert_int_equal(count_events(stage, steps + 2, DIO_MOVE_ARRIVED), 1);
        assert_int_equal(dio_mover_stop(stage.world, lift), 1);
        stage_destroy(stage);
    }
}

TEST(a_ferry_that_turns_is_called_from_where_it_would_lie) {
    Stage stage = STAGE("........", "........", "........", "........", "........");
    DioId ferry = add_shape(stage, dio_box(NULL, (DioVec3){0, 4, 0}, (DioVec3){3, 1, 0.1f}));
    DioMover rules = dio_mover((DioVec3){4, 0, 0});
    rules.stops[1].turn = 90; // to lie over x 4 to 5, and y 1 to 4
    dio_mover_set(stage.world, ferry, &rules, NULL);
    DioEntity *player = add_body(stage, NULL, 7.5f, 4.5f, 0.2f);
    player->angle = 180;
    assert_false(dio_entity_use(player));
    dio_entity_place(player, (DioVec3){5.5f, 1.5f, 0});
    assert_true(dio_entity_use(player));
    assert_int_equal(count_events(stage, 1, DIO_MOVE_STARTED), 1);
    stage_destroy(stage);
}

TEST(a_rider_uses_a_push_wall_or_shut_door_in_front_and_then_the_lift) {
    Stage stage = STAGE("...#.", "...D.", "...#.");
    DioId lift = add_platform(stage, dio_mover((DioVec3){0, 0, 1}));
    DioId wall = add_shape(stage, dio_box(NULL, (DioVec3){2.8f, 1, 0}, (DioVec3){0.1f, 1, 1}));
    DioMover rules = dio_mover((DioVec3){0, 0, 1.5f});
    rules.once = true;
    dio_mover_set(stage.world, wall, &rules, NULL);
    DioEntity *rider = add_rider(stage);
    for (int use = 1; use <= 3; use++) {
        assert_true(dio_entity_use(rider));
        run(stage, 100);
        assert_int_equal(dio_mover_stop(stage.world, wall), 2);
        assert_true(dio_door_get(stage.world, 3, 1) == (use >= 2));
        assert_int_equal(dio_mover_stop(stage.world, lift), use == 3 ? 2 : 1);
    }
    stage_destroy(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lift_goes_up_at_its_speed_waits_and_returns),
        cmocka_unit_test(a_touch_starts_it_once_for_each_boarding),
        cmocka_unit_test(using_an_empty_landing_calls_the_lift_there),
        cmocka_unit_test(a_push_wall_moves_once_and_stops_for_a_trapped_body),
        cmocka_unit_test(a_ferry_passes_its_corners_and_retraces_them_or_loops),
        cmocka_unit_test(a_copy_of_the_world_has_its_own_movers_and_bad_rules_are_refused),
        cmocka_unit_test(a_turntable_never_stands_still),
        cmocka_unit_test(
            a_circuit_with_one_stop_makes_a_lap_and_one_that_goes_once_stays_at_its_second),
        cmocka_unit_test(one_that_is_called_back_arrives_however_far_it_has_got),
        cmocka_unit_test(a_ferry_that_turns_is_called_from_where_it_would_lie),
        cmocka_unit_test(a_rider_uses_a_push_wall_or_shut_door_in_front_and_then_the_lift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
