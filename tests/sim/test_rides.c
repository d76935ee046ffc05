// Paths that change height: by ramp, stairs, lift and ferry; and doors with rules.
#include "sim/stage.h"

typedef struct Trip {
    int arrivals;
    bool reached;
} Trip;

static void note_arrival(DioEntity *self, bool reached) {
    Trip *trip = self->data;
    *trip = (Trip){trip->arrivals + 1, reached};
}

static DioEntity *add_walker(Stage stage, float x, float y) {
    DioEntityType type = {.name = "walker", .data_size = sizeof(Trip), .arrive = note_arrival};
    dio_scene_register(stage.scene, &type, NULL);
    return add_body(stage, "walker", x, y, 0.25f);
}

static bool finish_trip(Stage stage, DioEntity *walker, DioVec3 goal) {
    for (int step = 0; step < 60 * 60 && dio_entity_walking(walker); step++) {
        run(stage, 1);
        assert_true(walker->position.z > -0.01f);
    }
    assert_false(dio_entity_walking(walker));
    return ((Trip *)walker->data)->reached && level_distance(walker->position, goal) < 0.06f &&
           fabsf(walker->position.z - goal.z) < 0.26f;
}

static bool travels(Stage stage, DioEntity *walker, DioVec3 goal) {
    assert_true(dio_entity_walk_to(walker, goal, 3));
    return finish_trip(stage, walker, goal);
}

static DioPath path_for(DioEntity *walker, DioVec3 goal) {
    DioPath path;
    assert_true(dio_path_find(walker->scene, &walker->body, walker->position, goal, &path));
    return path;
}

// Each upper storey has a floor from x = 4 on.
static Stage house(int storeys) {
    Stage stage = STAGE("........", "........", "........", "........");
    assert_true(dio_world_set_storeys(stage.world, storeys, 1, NULL));
    for (int storey = 2; storey <= storeys; storey++)
        dio_storey_fill(stage.world, storey, DIO_LAYER_FLOOR, (DioRect){4, 0, 4, 4},
                        dio_cell_get(stage.world, DIO_LAYER_FLOOR, 0, 0));
    return stage;
}

static DioId add_mover(Stage stage, DioShape shape, DioMover rules) {
    DioId id = add_shape(stage, shape);
    assert_true(dio_mover_set(stage.world, id, &rules, NULL));
    return id;
}

TEST(paths_go_up_ramps_and_stairs_and_under_what_they_lead_to) {
    for (int kind = 0; kind < 5; kind++) {
        Stage stage = house(2);
        DioShape box = dio_box(NULL, (DioVec3){kind == 4 ? 3.5f : 2, 0, 0},
                               (DioVec3){kind == 4 ? 0.5f : 2, 1, kind == 0});
        DioTile tile = dio_tile(NULL);
        box.rise = tile.rise.x = kind != 0;
        box.form = kind == 2 ? DIO_SHAPE_FLOOR : DIO_SHAPE_BOX;
        if (kind == 0)
            dio_stairs_add(stage.world, &box, 0, NULL);
        else if (kind == 3)
            dio_cell_set(stage.world, DIO_LAYER_FLOOR, 3, 0,
                         dio_tile_add(stage.world, &tile, NULL));
        else
            add_shape(stage, box);
        DioEntity *walker = add_walker(stage, 6.5f, 2.5f);
        assert_int_equal(path_for(walker, (DioVec3){0.5f, 3.5f, 0}).count, 2);
        bool too_steep = kind == 4;
        assert_int_equal(path_for(walker, (DioVec3){6.5f, 2.5f, 1}).reaches, !too_steep);
        assert_int_equal(travels(stage, walker, (DioVec3){6.5f, 2.5f, 1}), !too_steep);
        assert_true(travels(stage, walker, (DioVec3){6.5f, 2.5f, 0}));
        if (kind > 0 && !too_steep)
            assert_true(travels(stage, walker, (DioVec3){3.5f, 0.5f, kind == 3 ? 0.5f : 0.75f}));
        stage_destroy(stage);
    }
}

TEST(a_goal_by_an_upstairs_wall_does_not_end_downstairs) {
    Stage stage = house(2);
    DioShape flight = dio_box(NULL, (DioVec3){2, 0, 0}, (DioVec3){2, 1, 1});
    dio_stairs_add(stage.world, &flight, 0, NULL);
    dio_storey_set(stage.world, 2, DIO_LAYER_WALL, 6, 2,
                   dio_cell_get(stage.world, DIO_LAYER_FLOOR, 0, 0));
    DioPath path = path_for(add_walker(stage, 0.5f, 2.5f), (DioVec3){5.95f, 2.5f, 1});
    assert_true(distance_between(path.points[path.count - 1], (DioVec3){5.75f, 2.5f, 1}) < 0.02f);
    stage_destroy(stage);
}

TEST(a_walker_calls_a_lift_waits_rides_and_steps_off) {
    static const DioStart starts[] = {DIO_START_USE, DIO_START_TOUCH, DIO_START_ALWAYS,
                                      DIO_START_CALL};
    for (int round = 0; round < 4 * 2 * 2; round++) {
        Stage stage = house(3);
        DioMover rules = dio_mover((DioVec3){0, 0, 1});
        rules.stops[rules.stop_count++].offset.z = 2;
        rules.start = starts[round % 4];
        rules.returns = round / 4 % 2;
        // A thin deck, or a pillar that comes out of the ground.
        DioId lift = add_mover(stage,
                               dio_box(NULL, (DioVec3){3, 1, round < 8 ? -0.05f : -3},
                                       (DioVec3){1, 1, round < 8 ? 0.05f : 3}),
                               rules);
        dio_mover_call(stage.scene, lift, 3);
        DioEntity *walker = add_walker(stage, 0.5f, 0.5f);
        run(stage, 130);
        bool serves = rules.start != DIO_START_CALL;
        assert_int_equal(path_for(walker, (DioVec3){6.5f, 3.5f, 2}).reaches, serves);
        assert_int_equal(travels(stage, walker, (DioVec3){6.5f, 3.5f, 2}), serves);
        assert_int_equal(travels(stage, walker, (DioVec3){7.5f, 0.5f, 1}), serves);
        assert_true(travels(stage, walker, (DioVec3){6.5f, 2.5f, 0}));
        stage_destroy(stage);
    }
}

TEST(a_walker_that_starts_on_the_edge_of_a_lift_steps_in_first) {
    Stage stage = house(2);
    add_mover(stage, dio_floor(NULL, (DioVec3){3, 1, 0}, (DioVec2){1, 1}),
              dio_mover((DioVec3){0, 0, 1}));
    DioEntity *walker = add_walker(stage, 3.9f, 1.5f);
    dio_entity_walk_to(walker, (DioVec3){6.5f, 1.5f, 1}, 3);
    run(stage, 30);
    assert_true(fabsf(walker->position.x - 3.5f) < 0.02f && walker->position.z > 0.2f);
    assert_true(finish_trip(stage, walker, (DioVec3){6.5f, 1.5f, 1}));
    stage_destroy(stage);
}

TEST(a_ferry_takes_a_walker_over_and_one_that_changes_its_mind_back) {
    for (int always = 0; always < 2; always++) {
        Stage stage = STAGE("..      ..", "..      ..", "..      ..");
        DioMover rules = dio_mover((DioVec3){4.5f, 0, 0});
        rules.start = always ? DIO_START_ALWAYS : DIO_START_USE;
        rules.key = always ? NULL : "ticket";
        rules.speed = 2;
        add_mover(stage, dio_box(NULL, (DioVec3){2, 1, -0.2f}, (DioVec3){1.5f, 1, 0.2f}), rules);
        DioEntity *walker = add_walker(stage, 0.5f, 0.5f);
        DioVec3 home = walker->position, far = {9.5f, 2.5f, 0};
        assert_int_equal(path_for(walker, far).reaches, always);
        dio_entity_give_key(walker, "ticket");
        assert_true(travels(stage, walker, far));
        dio_entity_walk_to(walker, home, 3);
        for (int step = 0; step < 2000 && walker->position.x > 5; step++)
            run(stage, 1);
        assert_true(travels(stage, walker, far));
        dio_entity_walk_to(walker, home, 3);
        dio_entity_skip_walk(walker);
        assert_true(finish_trip(stage, walker, home));
        stage_destroy(stage);
    }
}

TEST(a_small_lift_takes_a_crowd_up_and_down_in_turn) {
    enum { CROWD = 6 };
    Stage stage = house(2);
    add_mover(stage, dio_floor(NULL, (DioVec3){3, 1, 0}, (DioVec2){1, 1}),
              dio_mover((DioVec3){0, 0, 1}));
    DioEntity *crowd[CROWD];
    DioVec3 goals[CROWD];
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = add_walker(stage, 0, 0);
        dio_entity_place(crowd[i], (DioVec3){i < 4 ? 0.5f : 6.5f, 0.5f + (float)(i % 4), i >= 4});
        goals[i] = (DioVec3){7.5f, 0.5f + (float)(i % 4), i < 4};
        dio_entity_walk_to(crowd[i], goals[i], 2);
    }
    for (int i = 0; i < CROWD; i++)
        assert_true(finish_trip(stage, crowd[i], goals[i]));
    stage_destroy(stage);
}

TEST(walkers_pass_each_kind_of_door_but_only_with_its_key) {
    for (int round = 0; round < 3 * 3 * 2 * 2; round++) {
        Stage stage = STAGE("...#...", "...D...", "...#...");
        DioId id = dio_cell_get(stage.world, DIO_LAYER_WALL, 3, 1);
        DioTile tile;
        dio_tile_get(stage.world, id, &tile);
        tile.door = (DioDoor){.motion = (DioDoorMotion)(round % 3),
                              .side = (DioDoorSide)(round / 3 % 3),
                              .reversed = round / 9 % 2,
                              .seconds = round < 18 ? 0.4f : 5,
                              .wait = 0.1f,
                              .key = "red"};
        assert_true(dio_tile_set(stage.world, id, &tile));
        DioEntity *walker = add_walker(stage, 0.5f, 0.5f);
        DioVec3 home = walker->position, beyond = {6.5f, round % 2 ? 0.5f : 2.5f, 0};
        dio_entity_give_key(walker, "blue");
        assert_false(travels(stage, walker, beyond));
        assert_true(dio_door_get(stage.world, 3, 1) == 0);
        assert_true(travels(stage, walker, home));
        dio_entity_give_key(walker, "red");
        assert_true(travels(stage, walker, beyond));
        run(stage, 620);
        assert_true(dio_door_get(stage.world, 3, 1) == 0);
        assert_true(travels(stage, walker, home));
        stage_destroy(stage);
    }
}

TEST(a_walker_keeps_out_of_a_swinging_doors_way_from_wherever_it_starts) {
    for (int round = 0; round < 3 * 4 * 5; round++) {
        Stage stage = STAGE("..#..", "..D..", "..#..");
        DioId id = dio_cell_get(stage.world, DIO_LAYER_WALL, 2, 1);
        DioTile tile;
        dio_tile_get(stage.world, id, &tile);
        tile.door.motion = DIO_DOOR_SWING;
        tile.door.side = (DioDoorSide)(round % 3);
        dio_tile_set(stage.world, id, &tile);
        static const DioVec2 starts[] = {{3.3f, 0.3f}, {3.3f, 2.7f}, {2.3f, 1.3f}, {2.7f, 1.7f}};
        DioEntity *walker = add_walker(stage, starts[round / 3 % 4].x, starts[round / 3 % 4].y);
        int fifth = round / 12;
        DioVec3 goal = {1.5f, 0.5f + 0.5f * (float)fifth, 0};
        dio_entity_walk_to(walker, goal, 1 + (float)fifth);
        assert_true(finish_trip(stage, walker, goal));
        stage_destroy(stage);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_go_up_ramps_and_stairs_and_under_what_they_lead_to),
        cmocka_unit_test(a_goal_by_an_upstairs_wall_does_not_end_downstairs),
        cmocka_unit_test(a_walker_calls_a_lift_waits_rides_and_steps_off),
        cmocka_unit_test(a_walker_that_starts_on_the_edge_of_a_lift_steps_in_first),
        cmocka_unit_test(a_ferry_takes_a_walker_over_and_one_that_changes_its_mind_back),
        cmocka_unit_test(a_small_lift_takes_a_crowd_up_and_down_in_turn),
        cmocka_unit_test(walkers_pass_each_kind_of_door_but_only_with_its_key),
        cmocka_unit_test(a_walker_keeps_out_of_a_swinging_doors_way_from_wherever_it_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
