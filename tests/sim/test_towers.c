// Properties that hold on random levels with storeys, slopes, stairs, doors and movers.
#include "sim/stage.h"

enum { SIDE = 10, STOREYS = 3, ROUNDS = 24 };

static int pick(DioRandom *random, int count) {
    return dio_random_int(random, 0, count - 1);
}

static DioId add_tile(Stage stage, DioTile tile) {
    return dio_tile_add(stage.world, &tile, NULL);
}

static DioTile random_wall(DioRandom *random) {
    DioTile tile = dio_tile(NULL);
    tile.form = (DioTileForm)pick(random, 3);
    tile.span = (DioSpan)(1 + pick(random, 2));
    tile.door.motion = (DioDoorMotion)pick(random, 3);
    tile.door.side = (DioDoorSide)pick(random, 3);
    tile.door.reversed = pick(random, 2);
    tile.door.wait = 0.2f;
    return tile;
}

static DioTile random_ramp(DioRandom *random) {
    DioTile tile = dio_tile(NULL);
    float rise = (float)(pick(random, 2) * 2 - 1) / (float)(1 + pick(random, 2));
    tile.rise = pick(random, 2) ? (DioVec2){rise, 0} : (DioVec2){0, rise};
    return tile;
}

// Upper floors have large gaps, which the ramps, stairs and lifts may lead up through.
static void build_grid(Stage stage, DioRandom *random) {
    DioId plain = add_tile(stage, dio_tile(NULL));
    dio_world_set_storeys(stage.world, STOREYS, 1, NULL);
    dio_cells_fill(stage.world, DIO_LAYER_FLOOR, (DioRect){0, 0, SIDE, SIDE}, plain);
    for (int storey = 1; storey <= STOREYS; storey++)
        for (int i = 0; i < 12; i++) {
            DioRect area = {0, 0, 3, 3};
            area.x = pick(random, SIDE);
            area.y = pick(random, SIDE);
            if (i < 5)
                dio_storey_fill(stage.world, storey, DIO_LAYER_FLOOR, area, plain);
            else if (i < 8)
                dio_storey_set(stage.world, storey, DIO_LAYER_FLOOR, area.x, area.y,
                               add_tile(stage, random_ramp(random)));
            else
                dio_storey_set(stage.world, storey, DIO_LAYER_WALL, area.x, area.y,
                               add_tile(stage, random_wall(random)));
        }
}

static void add_slopes(Stage stage, DioRandom *random) {
    for (int i = 0; i < 6; i++) {
        DioShape shape = dio_box(NULL, random_spot(random), (DioVec3){0, 1, i < 2});
        shape.position.z = (float)pick(random, 2);
        shape.size.x = dio_random_float(random, i < 2 ? 1 : 0.5f, 3);
        shape.angle = i % 2 ? dio_random_float(random, 0, 360) : 90 * (float)pick(random, 4);
        shape.form = i < 4 ? DIO_SHAPE_BOX : DIO_SHAPE_FLOOR;
        shape.rise = i >= 2;
        assert_true(i < 2 ? dio_stairs_add(stage.world, &shape, 0, NULL) : add_shape(stage, shape));
    }
}

// Wild ones go any way at any speed, through anything. The others are lifts that wait for a call.
static void add_movers(Stage stage, DioRandom *random, bool wild) {
    for (int i = 0; i < (wild ? 6 : 2); i++) {
        DioVec3 at = random_spot(random);
        DioShape shape = dio_floor(NULL, (DioVec3){floorf(at.x), floorf(at.y), 0}, (DioVec2){1, 1});
        DioMover rules = dio_mover((DioVec3){0, 0, 1});
        rules.returns = false;
        if (wild) {
            shape.form = (DioShapeForm)(i % 3);
            shape.size = (DioVec3){2, 1, 0.7f};
            shape.rise = i == 4 ? 0.5f : 0;
            DioVec3 to = random_spot(random);
            rules.stops[1] =
                (DioStop){{to.x - at.x, to.y - at.y, (float)pick(random, 3)}, 0, false};
            rules.stops[1].turn = 120 * (float)pick(random, 3);
            rules.start = DIO_START_ALWAYS;
            rules.speed = powf(10, dio_random_float(random, 0, 1.5f));
            rules.turn_speed = 360;
            rules.wait = 0;
        }
        assert_true(dio_mover_set(stage.world, add_shape(stage, shape), &rules, NULL));
    }
}

static Stage tower(DioRandom *random, bool wild) {
    DioWorld *world = dio_world_create(SIDE, SIDE, NULL);
    Stage stage = {world, dio_scene_create(world, 1, NULL)};
    build_grid(stage, random);
    add_slopes(stage, random);
    add_movers(stage, random, wild);
    return stage;
}

static DioVec3 room_for(Stage stage, DioRandom *random, DioBody body) {
    for (;;) {
        DioVec3 at = random_spot(random);
        at.z = dio_random_float(random, 0, STOREYS);
        if (dio_scene_fits(stage.scene, at, body.radius + 0.01f, body.height, NULL))
            return at;
    }
}

static DioEntity *add_random_body(Stage stage, DioRandom *random, const char *type) {
    DioBody body = dio_body(dio_random_float(random, 0.1f, 0.35f), 0.6f);
    DioEntity *entity = dio_entity_spawn(stage.scene, type, room_for(stage, random, body), NULL);
    entity->body = body;
    return entity;
}

static DioVec3 middle_of(const DioEntity *entity) {
    return (DioVec3){entity->position.x, entity->position.y,
                     entity->position.z + entity->body.height / 2};
}

// The faces that are drawn are the judge: a body's core is in none, nor does it cross one.
static void assert_clear(Stage stage, const DioEntity *entity) {
    DioVec3 middle = middle_of(entity);
    float reach = entity->body.radius - 0.01f, half = entity->body.height / 2 - 0.01f;
    assert_true(middle.x > reach && middle.x < SIDE - reach && middle.y > reach &&
                middle.y < SIDE - reach);
    assert_true(entity->position.z > -0.002f);
    for (int i = 0; i < 8; i++) {
        DioVec3 corner = dio_ahead(middle, 90 * (float)i + (i < 4 ? 0.0f : 45.0f), reach);
        corner.z += i < 4 ? half : -half;
        assert_true(dio_world_sees(stage.world, middle, corner));
    }
}

static void hide_movers(Stage stage, bool hidden) {
    DioMover rules;
    for (int i = 0; i < dio_object_count(stage.world, DIO_KIND_SHAPE); i++) {
        DioId id = dio_object_at(stage.world, DIO_KIND_SHAPE, i);
        if (dio_mover_get(stage.world, id, &rules))
            dio_object_set_hidden(stage.world, id, hidden);
    }
}

TEST(no_body_leaves_the_world_or_passes_a_solid) {
    enum { BODIES = 16 };
    int blocked = 0;
    for (int round = 0; round < ROUNDS; round++) {
        DioRandom random = {(uint64_t)round};
        Stage stage = tower(&random, true), still = {dio_world_copy(stage.world, NULL), NULL};
        hide_movers(still, true);
        for (int i = 0; i < STOREYS * SIDE * SIDE; i++) {
            DioTile tile;
            if (dio_tile_get(
                    still.world,
                    dio_storey_get(still.world, 1 + i / 100, DIO_LAYER_WALL, i % 10, i / 10 % 10),
                    &tile) &&
                tile.form == DIO_TILE_DOOR)
                dio_storey_set(still.world, 1 + i / 100, DIO_LAYER_WALL, i % 10, i / 10 % 10, 0);
        }
        DioEntity *bodies[BODIES];
        DioVec2 ways[BODIES] = {0};
        for (int i = 0; i < BODIES; i++) {
            bodies[i] = add_random_body(stage, &random, NULL);
            bodies[i]->body.bounce = i % 4 ? 0 : 0.7f;
            bodies[i]->body.max_drop = i % 5 ? INFINITY : 0.3f;
        }
        for (int step = 0; step < 200; step++) {
            DioVec3 before[BODIES];
            for (int i = 0; i < BODIES; i++) {
                before[i] = middle_of(bodies[i]);
                if (pick(&random, 30) == 0) {
                    ways[i] = dio_forward(dio_random_float(&random, 0, 360));
                    bodies[i]->velocity.z += 4 * (float)(bodies[i]->on_ground * pick(&random, 2));
                }
                float speed = i == 1 ? 300 : (float)(1 + i % 6);
                bodies[i]->velocity =
                    (DioVec3){ways[i].x * speed, ways[i].y * speed, bodies[i]->velocity.z};
                dio_entity_use(step % 8 ? NULL : bodies[i]);
            }
            run(stage, 1);
            for (int i = 0; i < BODIES; i++) {
                assert_clear(stage, bodies[i]);
                // A longer move may have gone round a corner.
                DioVec3 middle = middle_of(bodies[i]);
                if (i != 1 && distance_between(before[i], middle) < 3 * bodies[i]->body.radius)
                    assert_true(dio_world_sees(still.world, before[i], middle));
            }
            int count;
            const DioMoveEvent *events = dio_scene_move_events(stage.scene, &count);
            while (count-- > 0)
                blocked += events[count].kind == DIO_MOVE_BLOCKED;
        }
        dio_world_destroy(still.world);
        stage_destroy(stage);
    }
    assert_true(blocked > ROUNDS);
}

static void note_arrival(DioEntity *self, bool reached) {
    *(bool *)self->data = reached;
}

TEST(paths_that_are_found_can_be_walked_and_owe_nothing_to_earlier_ones) {
    int climbs = 0;
    for (int round = 0; round < ROUNDS; round++) {
        DioRandom random = {(uint64_t)round};
        Stage stage = tower(&random, false);
        DioEntityType type = {.name = "walker", .data_size = sizeof(bool), .arrive = note_arrival};
        dio_scene_register(stage.scene, &type, NULL);
        DioEntity *walker = add_random_body(stage, &random, "walker");
        walker->body.friction = 20;
        for (int trip = 0; trip < 8; trip++) {
            run(stage, 60);
            DioVec3 goal = room_for(stage, &random, walker->body);
            goal.z = dio_world_ground(stage.world, goal);
            DioPath path, fresh;
            DioScene *other = dio_scene_create(stage.world, 1, NULL);
            assert_true(dio_path_find(stage.scene, &walker->body, walker->position, goal, &path));
            assert_true(dio_path_find(other, &walker->body, walker->position, goal, &fresh));
            assert_int_equal(path.count, fresh.count);
            assert_memory_equal(path.points, fresh.points, (size_t)path.count * sizeof(DioVec3));
            dio_scene_destroy(other);
            DioVec3 end = path.points[path.count - 1];
            climbs += fabsf(end.z - walker->position.z) > 0.9f;
            dio_entity_walk_to(walker, goal, 3);
            for (int step = 0; step < 3600 && dio_entity_walking(walker); step++)
                run(stage, 1);
            assert_false(dio_entity_walking(walker));
            run(stage, 30); // it may have arrived in the air, off a step
            assert_true(!path.reaches ||
                        (*(bool *)walker->data && level_distance(walker->position, end) < 0.06f &&
                         fabsf(walker->position.z - end.z) < 0.3f));
        }
        stage_destroy(stage);
    }
    assert_true(climbs > ROUNDS / 2);
}

// The game swings a crate about, and the walkers keep setting off for new places.
static uint64_t play(Stage stage, DioId crate, int from, int until) {
    for (int step = from; step < until; step++) {
        DioRandom *random = dio_scene_random(stage.scene);
        dio_object_place(stage.world, crate, dio_ahead((DioVec3){5, 5, 0}, (float)step, 3),
                         (float)step);
        for (DioEntity *entity = NULL; (entity = dio_entity_next(stage.scene, NULL, entity));)
            if (!dio_entity_walking(entity)) {
                DioVec3 goal = random_spot(random);
                goal.z = (float)pick(random, 2);
                dio_entity_walk_to(entity, goal, 3);
            }
        run(stage, 1);
    }
    return dio_scene_hash(stage.scene);
}

TEST(a_restored_scene_runs_on_as_the_first_did) {
    for (int round = 0; round < ROUNDS / 2; round++) {
        DioRandom random = {(uint64_t)round};
        Stage stage = tower(&random, round % 2);
        DioId crate = add_shape(stage, dio_box(NULL, (DioVec3){8, 5, 0}, (DioVec3){2, 1, 0.5f}));
        for (int i = 0; i < 6; i++)
            add_random_body(stage, &random, NULL);
        play(stage, crate, 0, 150);
        DioSnapshot *snapshot = dio_scene_snapshot(stage.scene, NULL);
        uint64_t end = play(stage, crate, 150, 300);
        assert_true(dio_scene_restore(stage.scene, snapshot, NULL));
        assert_true(play(stage, crate, 150, 300) == end);
        dio_snapshot_destroy(snapshot);
        stage_destroy(stage);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_body_leaves_the_world_or_passes_a_solid),
        cmocka_unit_test(paths_that_are_found_can_be_walked_and_owe_nothing_to_earlier_ones),
        cmocka_unit_test(a_restored_scene_runs_on_as_the_first_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
