#include "sim/doors.h"
#include "sim/stage.h"

static const DioCell doorway = {2, 1, 1};

static DioTile door_tile(Stage stage, DioCell cell) {
    DioTile tile;
    assert_true(dio_tile_get(
        stage.world,
        dio_storey_get(stage.world, cell.storey, DIO_LAYER_WALL, cell.column, cell.row), &tile));
    return tile;
}

static void set_door(Stage stage, DioCell cell, DioDoor door) {
    DioTile tile = door_tile(stage, cell);
    tile.door = door;
    assert_true(dio_tile_set(
        stage.world,
        dio_storey_get(stage.world, cell.storey, DIO_LAYER_WALL, cell.column, cell.row), &tile));
}

// How many steps pass until the scene tells of anything, which must be of this kind.
static int steps_until(Stage stage, DioMoveKind kind, DioMoveEvent *event) {
    for (int step = 1; step < 600; step++) {
        run(stage, 1);
        int count;
        const DioMoveEvent *events = dio_scene_move_events(stage.scene, &count);
        if (count) {
            assert_int_equal(events->kind, kind);
            *event = *events;
            return step;
        }
    }
    return -1;
}

TEST(a_door_opens_waits_and_closes_and_tells_of_each) {
    Stage stage = STAGE("..#..", "..D..", "..#..");
    char sound[] = "creak.wav";
    set_door(stage, doorway, (DioDoor){.seconds = 0.5f, .wait = 2, .open_sound = sound});
    sound[0] = 0; // the world has its own copy
    DioEntity *player = add_body(stage, NULL, 1.5f, 1.5f, 0.2f);
    DioMoveEvent event;
    assert_true(dio_entity_use(player));
    assert_int_equal(steps_until(stage, DIO_MOVE_OPENING, &event), 1);
    assert_true(event.entity == player->id && event.cell.column == 2 && event.cell.storey == 1);
    assert_string_equal(event.sound, "creak.wav");
    assert_in_range(steps_until(stage, DIO_MOVE_OPENED, &event), 29, 30);
    assert_true(dio_door_openness(stage.world, doorway) == 1);
    assert_in_range(steps_until(stage, DIO_MOVE_CLOSING, &event), 120, 121);
    assert_in_range(steps_until(stage, DIO_MOVE_CLOSED, &event), 29, 30);
    assert_true(dio_door_openness(stage.world, doorway) == 0);
    assert_int_equal(steps_until(stage, DIO_MOVE_OPENING, &event), -1);

    player->angle = 180;
    assert_false(dio_entity_use(player));
    stage_destroy(stage);
}

TEST(a_door_never_closes_on_a_body) {
    for (DioDoorMotion motion = DIO_DOOR_SLIDE; motion <= DIO_DOOR_RISE; motion++) {
        Stage stage = STAGE("..#..", "..D..", "..#..");
        set_door(stage, doorway, (DioDoor){.motion = motion, .seconds = 0.2f, .wait = 0.5f});
        dio_door_open(stage.scene, doorway, NULL);
        run(stage, 20);
        DioEntity *body = add_body(stage, NULL, 2.5f, 1.6f, 0.2f);
        run(stage, 120);
        assert_true(dio_door_openness(stage.world, doorway) == 1);

        DioMoveEvent event;
        dio_door_close(stage.scene, doorway);
        steps_until(stage, DIO_MOVE_CLOSING, &event);
        assert_true(steps_until(stage, DIO_MOVE_BLOCKED, &event) > 0 && event.entity == body->id);
        run(stage, 20);
        assert_true(dio_door_openness(stage.world, doorway) == 1 && body->position.x == 2.5f &&
                    body->position.y == 1.6f);
        dio_entity_remove(body);
        run(stage, 60);
        assert_true(dio_door_openness(stage.world, doorway) == 0);
        stage_destroy(stage);
    }
}

TEST(a_keyed_door_refuses_once_until_it_has_the_key) {
    Stage stage = STAGE("..#..", "..D..", "..#..");
    set_door(stage, doorway, (DioDoor){.key = "Red"});
    DioEntity *player = add_body(stage, NULL, 1.5f, 1.5f, 0.2f);
    assert_true(dio_entity_give_key(player, "blue") && !dio_entity_give_key(player, ""));
    int refusals = 0;
    for (int step = 0, count; step < 100; step++, refusals += count) {
        assert_false(dio_door_open(stage.scene, doorway, player));
        run(stage, 1);
        const DioMoveEvent *events = dio_scene_move_events(stage.scene, &count);
        assert_true(!count || (events->kind == DIO_MOVE_LOCKED && strcmp(events->key, "Red") == 0));
    }
    assert_int_equal(refusals, 1);

    dio_entity_give_key(player, "red");
    dio_door_lock(stage.scene, doorway, true);
    assert_false(dio_door_open(stage.scene, doorway, player));
    dio_door_lock(stage.scene, doorway, false);
    assert_true(dio_door_open(stage.scene, doorway, player));
    run(stage, 1);
    assert_true(dio_door_openness(stage.world, doorway) == 1);
    dio_entity_take_key(player, "RED");
    assert_true(!dio_entity_has_key(player, "red") && dio_entity_has_key(player, "blue"));
    stage_destroy(stage);
}

TEST(doors_that_open_away_from_each_other_are_a_pair) {
    Stage stage = STAGE(".....", "#DDD#", ".....");
    DioCell left = {1, 1, 1}, right = {2, 1, 1}, single = {3, 1, 1};
    set_door(stage, right, (DioDoor){.side = DIO_DOOR_EAST_OR_SOUTH, .seconds = 0.4f});
    dio_door_open(stage.scene, right, NULL);
    run(stage, 12);
    assert_near(dio_door_openness(stage.world, left), 0.5f, 1e-3f);
    assert_near(dio_door_openness(stage.world, right), 0.5f, 1e-3f);
    assert_true(dio_door_openness(stage.world, single) == 0);
    stage_destroy(stage);
}

TEST(each_storey_has_its_own_doors) {
    Stage stage = STAGE("..#..", "..D..", "..#..");
    dio_world_set_storeys(stage.world, 2, 1.5f, NULL);
    dio_storey_fill(stage.world, 2, DIO_LAYER_FLOOR, (DioRect){0, 0, 5, 3},
                    dio_cell_get(stage.world, DIO_LAYER_FLOOR, 0, 0));
    dio_storey_set(stage.world, 2, DIO_LAYER_WALL, 2, 1,
                   dio_cell_get(stage.world, DIO_LAYER_WALL, 2, 1));
    dio_door_set_locked(stage.scene, 2, 1, true);
    DioEntity *player = add_body(stage, NULL, 1.5f, 1.5f, 0.2f);
    dio_entity_place(player, (DioVec3){1.5f, 1.5f, 1.5f});
    dio_entity_use(player);
    run(stage, 30);
    assert_true(dio_door_openness(stage.world, (DioCell){2, 1, 2}) == 1 &&
                dio_door_get(stage.world, 2, 1) == 0);
    stage_destroy(stage);
}

TEST(from_an_open_doorway_the_next_door_opens) {
    for (int by_touch = 0; by_touch < 2; by_touch++) {
        Stage stage = STAGE("..##.", "..DD.", "..##.");
        set_door(stage, (DioCell){3, 1, 1}, (DioDoor){.motion = DIO_DOOR_SWING});
        dio_door_move(stage.world, doorway, 1, 0);
        DioEntity *player = add_body(stage, NULL, 2.75f, 1.5f, 0.2f);
        if (by_touch)
            dio_door_approach(player, (DioVec2){1, 0});
        else
            assert_true(dio_entity_use(player));
        run(stage, 5);
        assert_true(dio_door_get(stage.world, 3, 1) == 1 && dio_door_get(stage.world, 2, 1) == 1);
        assert_false(dio_entity_use(player));
        stage_destroy(stage);
    }
}

TEST(a_pair_with_one_lock_names_its_key_at_either_door) {
    Stage stage = STAGE("..#..", "..D..", "..D..", "..#..");
    set_door(stage, (DioCell){2, 2, 1}, (DioDoor){.side = DIO_DOOR_EAST_OR_SOUTH, .key = "brass"});
    dio_entity_use(add_body(stage, NULL, 1.5f, 1.5f, 0.2f));
    DioMoveEvent event = {0};
    assert_int_equal(steps_until(stage, DIO_MOVE_LOCKED, &event), 1);
    assert_string_equal(event.key, "brass");
    stage_destroy(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_opens_waits_and_closes_and_tells_of_each),
        cmocka_unit_test(a_door_never_closes_on_a_body),
        cmocka_unit_test(a_keyed_door_refuses_once_until_it_has_the_key),
        cmocka_unit_test(doors_that_open_away_from_each_other_are_a_pair),
        cmocka_unit_test(each_storey_has_its_own_doors),
        cmocka_unit_test(from_an_open_doorway_the_next_door_opens),
        cmocka_unit_test(a_pair_with_one_lock_names_its_key_at_either_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
