#include "sim/stage.h"

#include <stdlib.h>

static void note_arrival(DioEntity *self, bool reached) {
    *(int *)self->data = reached ? 1 : -1;
}

static DioEntity *add_walker(Stage stage, float x, float y, float radius) {
    DioEntityType type = {.name = "walker", .data_size = sizeof(int), .arrive = note_arrival};
    dio_scene_register(stage.scene, &type, NULL);
    return add_body(stage, "walker", x, y, radius);
}

// Whether it got there. It must end its walk within `seconds`.
static bool walk(Stage stage, DioEntity *walker, DioVec3 goal, float seconds) {
    assert_true(dio_entity_walk_to(walker, goal, 3));
    for (int step = 0; dio_entity_walking(walker); step++) {
        assert_true((float)step * STEP < seconds);
        run(stage, 1);
    }
    return *(int *)walker->data == 1;
}

TEST(a_clear_way_is_one_straight_line) {
    Stage stage = STAGE("......", "......", "......");
    DioEntity *walker = add_walker(stage, 5.2f, 0.7f, 0.25f);
    DioPath path;
    assert_true(dio_path_find(stage.scene, &walker->body, walker->position,
                              (DioVec3){3.2f, 2.7f, 0}, &path));
    assert_true(path.reaches && path.count == 2);
    assert_true(walk(stage, walker, (DioVec3){3.2f, 2.7f, 0}, 1));
    assert_near(walker->angle, -135, 0.1f);
    stage_destroy(stage);
}

TEST(walkers_open_doors_that_are_not_locked) {
    Stage stage = STAGE("..#..", "..D..", "..#..");
    DioEntity *walker = add_walker(stage, 0.5f, 0.5f, 0.25f);
    DioVec3 goal = {4.5f, 0.5f, 0};
    dio_door_set_locked(stage.scene, 2, 1, true);
    assert_false(walk(stage, walker, goal, 2));
    assert_true(walker->position.x < 2.26f && dio_door_get(stage.world, 2, 1) == 0);
    dio_door_set_locked(stage.scene, 2, 1, false);
    assert_true(walk(stage, walker, goal, 2));
    dio_door_slide(stage.world, 2, 1, 0, 0);
    dio_entity_walk_to(walker, (DioVec3){0.5f, 2.5f, 0}, 1);
    dio_entity_skip_walk(walker);
    assert_true(walker->position.x == 0.5f && dio_door_get(stage.world, 2, 1) == 1);
    stage_destroy(stage);
}

TEST(unreachable_clicks_lead_to_the_nearest_point) {
    Stage stage = STAGE("..#....#..", "..#....#..", ".......#..");
    DioEntity *walker = add_walker(stage, 0.5f, 0.5f, 0.25f);
    static const DioVec3 clicks[] = {{7, 1.2f, 0.7f}, {9, 0.8f, 0}, {5.3f, -40, 0}};
    static const DioVec3 ends[] = {{6.75f, 1.2f, 0}, {6.75f, 0.8f, 0}, {5.3f, 0.25f, 0}};
    for (int i = 0; i < 3; i++) {
        dio_entity_place(walker, (DioVec3){0.5f, 0.5f, 0});
        assert_false(walk(stage, walker, clicks[i], 4));
        assert_near(level_distance(walker->position, clicks[i]), level_distance(ends[i], clicks[i]),
                    0.02f);
    }
    dio_cell_set(stage.world, DIO_LAYER_WALL, 7, 2, 0);
    assert_true(walk(stage, walker, clicks[1], 4));
    stage_destroy(stage);
}

TEST(paths_take_stairs_and_avoid_holes) {
    Stage stage = STAGE(". 666", ". ##4", ".   2", ".....");
    DioEntity *walker = add_walker(stage, 0.5f, 0.5f, 0.25f);
    assert_true(walk(stage, walker, (DioVec3){2.5f, 0.5f, 0.6f}, 5));
    assert_true(walker->position.z == 0.6f);
    assert_true(walk(stage, walker, (DioVec3){0.5f, 0.5f, 0}, 5));
    assert_true(walker->position.z == 0);
    stage_destroy(stage);
}

TEST(paths_go_round_an_avoided_floor_as_round_a_hole) {
    DioRandom random = {16};
    for (int trial = 0; trial < 60; trial++) {
        enum { SIDE = 8 };
        char maps[2][SIDE][SIDE + 1] = {0};
        const char *rows[2][SIDE];
        for (int i = 0; i < SIDE * SIDE; i++) {
            int kind = i == 0 ? 0 : dio_random_int(&random, 0, 9);
            maps[0][i / SIDE][i % SIDE] = "......#   "[kind];
            maps[1][i / SIDE][i % SIDE] = "......#~~~"[kind];
        }
        DioVec3 goal = {dio_random_float(&random, 0, SIDE), 0, 0};
        goal.y = dio_random_float(&random, 0, SIDE);
        DioBody body = dio_body(dio_random_float(&random, 0.1f, 0.45f), 0.5f);
        DioPath paths[2];
        for (int lava = 0; lava < 2; lava++) {
            for (int y = 0; y < SIDE; y++)
                rows[lava][y] = maps[lava][y];
            Stage stage = stage_of(rows[lava], SIDE);
            assert_true(
                dio_path_find(stage.scene, &body, (DioVec3){0.5f, 0.5f, 0}, goal, &paths[lava]));
            stage_destroy(stage);
        }
        assert_int_equal(paths[1].reaches, paths[0].reaches);
        assert_near(paths[1].length, paths[0].length, 1e-3f);
    }
}

TEST(a_walker_waits_on_the_shore_of_an_avoided_floor_but_can_leave_it) {
    Stage stage = STAGE(".~~~.", ".~~~.", ".~~~.");
    DioEntity *walker = add_walker(stage, 0.5f, 0.5f, 0.25f);
    DioVec3 far_shore = {4.5f, 1.5f, 0};
    for (int tries = 0; tries < 3; tries++) {
        assert_false(walk(stage, walker, far_shore, 2));
        assert_near(walker->position.x, 1, 0.06f);
    }
    dio_entity_place(walker, (DioVec3){2.5f, 1.5f, 0});
    assert_true(walk(stage, walker, far_shore, 2));

    // A plank is a way over, and so is a tile that has cooled.
    DioId plank =
        add_shape(stage, dio_box(NULL, (DioVec3){0.8f, 0.3f, 0}, (DioVec3){3.4f, 0.4f, 0.1f}));
    assert_true(walk(stage, walker, (DioVec3){0.5f, 2.5f, 0}, 4));
    dio_object_remove(stage.world, plank);
    assert_false(walk(stage, walker, far_shore, 2));
    DioTile cooled = dio_tile(NULL);
    for (int x = 1; x < 4; x++)
        assert_true(
            dio_tile_set(stage.world, dio_cell_get(stage.world, DIO_LAYER_FLOOR, x, 2), &cooled));
    assert_true(walk(stage, walker, far_shore, 4));
    stage_destroy(stage);
}

// Steps a walk to its end, during which the walker must keep to sound ground. Gives `reached`.
static bool keeps_off(Stage stage, DioEntity *walker, DioRect cells) {
    for (int step = 0; dio_entity_walking(walker); step++) {
        assert_true(step < 1200);
        run(stage, 1);
        float x = walker->position.x - (float)cells.x, y = walker->position.y - (float)cells.y;
        assert_false(fminf(fminf(x, y), fminf((float)cells.width - x, (float)cells.height - y)) >
                     0.021f);
        assert_true(walker->position.z >= 0);
    }
    return *(int *)walker->data == 1;
}

TEST(a_walker_goes_round_a_floor_that_turns_to_lava_or_a_hole_before_it) {
    DioRandom random = {7};
    for (int trial = 0; trial < 200; trial++) {
        Stage stage = STAGE("........~", "........~", "........~", "........~", "........~");
        DioEntity *walker = add_walker(stage, 0.5f, dio_random_float(&random, 0.5f, 4.5f), 0.25f);
        DioVec3 goal = {7.5f, dio_random_float(&random, 0.5f, 4.5f), 0};
        assert_true(dio_entity_walk_to(walker, goal, trial % 5 ? 3 : 100));
        run(stage, 1);
        DioRect cells = {4, 0, 1 + trial % 2, trial % 3 ? 4 : 5};
        DioId tile = trial % 4 < 2 ? dio_cell_get(stage.world, DIO_LAYER_FLOOR, 8, 0) : 0;
        for (int i = 0; i < cells.width * cells.height; i++)
            dio_cell_set(stage.world, DIO_LAYER_FLOOR, 4 + i % cells.width, i / cells.width, tile);
        assert_int_equal(keeps_off(stage, walker, cells), cells.height < 5);
        assert_near(walker->position.x, cells.height < 5 ? goal.x : 4, 0.06f);
        stage_destroy(stage);
    }
}

TEST(a_walker_minds_a_plank_that_goes_a_push_and_the_next_pool) {
    Stage stage = STAGE("..  ..", "..  ..", "......");
    DioId plank =
        add_shape(stage, dio_box(NULL, (DioVec3){1.8f, 0.2f, 0}, (DioVec3){2.4f, 0.6f, 0.1f}));
    DioEntity *walker = add_walker(stage, 0.5f, 0.5f, 0.25f);
    assert_true(dio_entity_walk_to(walker, (DioVec3){5.5f, 0.5f, 0}, 3));
    dio_object_remove(stage.world, plank);
    assert_true(keeps_off(stage, walker, (DioRect){2, 0, 2, 2}));

    dio_entity_place(walker, (DioVec3){0.5f, 2.5f, 0});
    assert_true(dio_entity_walk_to(walker, (DioVec3){5.5f, 2.5f, 0}, 3));
    walker->position.y = 0.5f;
    assert_true(keeps_off(stage, walker, (DioRect){2, 0, 2, 2}));
    stage_destroy(stage);

    stage = STAGE("~..~~.", "~..~~.", "~.....");
    walker = add_walker(stage, 0.5f, 0.5f, 0.25f);
    assert_true(dio_entity_walk_to(walker, (DioVec3){5.5f, 0.5f, 0}, 3));
    assert_true(keeps_off(stage, walker, (DioRect){3, 0, 2, 2}));
    stage_destroy(stage);
}

TEST(walkers_that_meet_on_a_bridge_do_not_step_off_it) {
    enum { WALKERS = 12 };
    DioRandom random = {3};
    for (int trial = 0; trial < 20; trial++) {
        const char *bank = trial % 2 ? "....~~~~...." : "....    ....", *bridge = "............";
        Stage stage = STAGE(bank, bank, bridge, bridge, bank, bank);
        DioEntity *walkers[WALKERS];
        for (int i = 0, row = 0; i < WALKERS; row += i++ % 2) {
            float x = dio_random_float(&random, 0.5f, 3.5f), y = (float)row + 0.5f;
            walkers[i] = add_walker(stage, i % 2 ? x : 12 - x, y, 0.2f);
            assert_true(dio_entity_walk_to(walkers[i], (DioVec3){i % 2 ? 11.5f : 0.5f, y, 0}, 3));
        }
        for (int step = 0; step < 1500; step++) {
            run(stage, 1);
            for (int i = 0; i < WALKERS; i++) {
                DioVec3 at = walkers[i]->position;
                assert_true(fabsf(at.x - 6) > 2 - 0.03f || fabsf(at.y - 3) < 1 + 0.03f);
            }
        }
        int arrived = 0;
        for (int i = 0; i < WALKERS; i++) {
            assert_false(dio_entity_walking(walkers[i]));
            arrived += *(int *)walkers[i]->data == 1;
        }
        assert_in_range(arrived, WALKERS - 2, WALKERS);
        stage_destroy(stage);
    }
}

TEST(a_walker_that_has_fallen_under_its_goal_has_not_reached_it) {
    Stage stage = STAGE("......");
    add_shape(stage, dio_floor(NULL, (DioVec3){0, 0, 2}, (DioVec2){6, 1}));
    DioEntity *walker = add_walker(stage, 0.5f, 0.5f, 0.25f);
    dio_entity_place(walker, (DioVec3){0.5f, 0.5f, 2});
    assert_true(dio_entity_walk_to(walker, (DioVec3){5.5f, 0.5f, 2}, 3));
    run(stage, 20);
    walker->position.z = 1;
    assert_false(keeps_off(stage, walker, (DioRect){0}));
    assert_true(walker->position.z == 0);
    stage_destroy(stage);
}

TEST(gaps_let_through_what_fits_in_a_world_with_no_grid) {
    Stage stage = stage_of(NULL, 0);
    add_shape(stage, dio_floor(NULL, (DioVec3){-5, -5, 0}, (DioVec2){10, 6}));
    add_shape(stage, dio_box(NULL, (DioVec3){-1, -6, 0}, (DioVec3){3, 4.1f, 1}));
    add_shape(stage, dio_box(NULL, (DioVec3){-1, -1.4f, 0}, (DioVec3){3, 3, 1}));
    DioEntity *walker = add_walker(stage, -4, -4, 0.26f);
    assert_false(walk(stage, walker, (DioVec3){4, 0, 0}, 4));
    walker->body.radius = 0.235f;
    assert_true(walk(stage, walker, (DioVec3){4, 0, 0}, 4));
    stage_destroy(stage);
}

TEST(walkers_get_round_bodies_or_give_up) {
    Stage stage = STAGE("......###", ".........", "......###");
    DioEntity *walker = add_walker(stage, 0.5f, 1.5f, 0.25f);
    add_body(stage, NULL, 2, 1.5f, 0.4f)->body.fixed = true;
    add_body(stage, NULL, 4, 1.5f, 0.4f);
    add_body(stage, NULL, 7, 1.5f, 0.4f);
    assert_true(walk(stage, walker, (DioVec3){5.5f, 1.5f, 0}, 2.5f));
    assert_false(walk(stage, walker, (DioVec3){8.5f, 1.5f, 0}, 6));
    stage_destroy(stage);
}

enum { FINE = 10, SIDE = ROOM * FINE };

static DioVec3 lattice_point(int at) {
    int column = at % SIDE, row = at / SIDE;
    return (DioVec3){(float)column / FINE, (float)row / FINE, 0};
}

// The length of the shortest way to each point of a fine lattice, by relaxing until none improves.
static void flood(const Room *room, int start, float radius, float *costs) {
    static bool open[SIDE * SIDE], queued[SIDE * SIDE];
    static int queue[SIDE * SIDE];
    for (int at = 0; at < SIDE * SIDE; at++) {
        costs[at] = INFINITY;
        open[at] = clearance(room, lattice_point(at).x, lattice_point(at).y) > radius + 0.03;
    }
    costs[queue[0] = start] = 0;
    for (int head = 0, tail = 1; head < tail; head++) {
        int at = queue[head % (SIDE * SIDE)];
        queued[at] = false;
        for (int i = 0; i < 9; i++) {
            int next = at + i % 3 - 1 + (i / 3 - 1) * SIDE;
            float cost = costs[at] + (i % 2 ? 1 : sqrtf(2)) / FINE;
            if (next >= SIDE * SIDE || !open[next] || cost >= costs[next] - 1e-4f)
                continue;
            costs[next] = cost;
            if (!queued[next])
                queue[tail++ % (SIDE * SIDE)] = next;
            queued[next] = true;
        }
    }
}

static void assert_clear(const Room *room, DioPath path, float radius) {
    for (int i = 1; i < path.count; i++)
        for (int part = 0; part <= 40; part++) {
            DioVec3 a = path.points[i - 1], b = path.points[i];
            double t = part / 40.0;
            assert_true(clearance(room, a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t) >
                        radius - 0.002);
        }
}

TEST(paths_are_clear_short_and_walkable_in_random_rooms) {
    static float costs[SIDE * SIDE];
    DioRandom random = {3};
    double lengths = 0, shortest = 0;
    for (int round = 0; round < 30; round++) {
        Room room;
        room_create(&room, &random, round % 3 * 10, round % 2 * 6, round % 4 * 2);
        float radius = dio_random_float(&random, 0.15f, 0.65f);
        DioVec3 start = free_spot(&room, &random, radius + 0.18f);
        int start_at = (int)(start.y * FINE) * SIDE + (int)(start.x * FINE);
        start = lattice_point(start_at);
        flood(&room, start_at, radius, costs);
        DioEntity *walker = add_walker(room.stage, start.x, start.y, radius);
        for (int i = 0; i < 12; i++) {
            int goal_at = dio_random_int(&random, 0, SIDE * SIDE - 1);
            DioVec3 goal = lattice_point(goal_at);
            DioPath path;
            assert_true(dio_path_find(room.stage.scene, &walker->body, start, goal, &path));
            assert_clear(&room, path, radius);
            DioVec3 end = path.points[path.count - 1];
            float nearest = INFINITY;
            for (int at = 0; at < SIDE * SIDE; at++)
                if (costs[at] < INFINITY)
                    nearest = fminf(nearest, level_distance(lattice_point(at), goal));
            assert_true(level_distance(end, goal) < nearest + 0.1f);
            if (costs[goal_at] < INFINITY) {
                assert_true(path.reaches && path.length <= 1.25f * costs[goal_at] + 0.3f);
                lengths += path.length;
                shortest += costs[goal_at];
            }
            dio_entity_place(walker, start);
            assert_true(walk(room.stage, walker, goal, path.length / 3 + 0.4f) == path.reaches);
            assert_true(level_distance(walker->position, end) < 0.05f);
        }
        stage_destroy(room.stage);
    }
    assert_true(lengths < 1.02 * shortest);
}

TEST(short_paths_keep_close_to_corners) {
    Stage stage = STAGE("....", "##..", "....", "....");
    DioBody body = dio_body(0.2f, 0.5f);
    DioPath path;
    assert_true(dio_path_find(stage.scene, &body, (DioVec3){1.6f, 0.7f, 0},
                              (DioVec3){1.6f, 2.3f, 0}, &path));
    // Round the block's end, the shortest is two tangents, two arcs and the end itself.
    float tangent = sqrtf(0.5f * 0.5f - 0.2f * 0.2f),
          arc = 0.2f * (atan2f(0.4f, 0.3f) + asinf(0.2f / 0.5f));
    assert_true(path.reaches && path.length < 1.1f * (2 * tangent + 2 * arc + 1));
    stage_destroy(stage);
}

enum { FIELD = 40, POSTS = 6 };

static DioVec3 field_spot(DioRandom *random) {
    DioVec3 at = random_spot(random);
    return (DioVec3){at.x * FIELD / ROOM, at.y * FIELD / ROOM, 0};
}

static DioScene *scene_like(Stage stage, const DioVec3 *posts) {
    Stage twin = {stage.world, dio_scene_create(stage.world, 1, NULL)};
    for (int i = 0; i < POSTS; i++)
        add_body(twin, NULL, posts[i].x, posts[i].y, 0.6f)->body.fixed = true;
    for (int at = 0; at < FIELD * FIELD; at++)
        dio_door_set_locked(twin.scene, at % FIELD, at / FIELD,
                            dio_door_locked(stage.scene, at % FIELD, at / FIELD));
    return twin.scene;
}

// Changes one thing that paths depend on.
static void meddle(Stage stage, DioRandom *random, DioVec3 *posts) {
    DioVec3 at = field_spot(random);
    int choice = dio_random_int(random, 0, 5), which = dio_random_int(random, 0, POSTS - 1);
    DioId shape = dio_object_at(stage.world, DIO_KIND_SHAPE, which);
    if (choice == 0) {
        dio_cells_fill(stage.world, DIO_LAYER_WALL, (DioRect){(int)at.x, (int)at.y, 1, 3},
                       which % 2 ? dio_cell_get(stage.world, DIO_LAYER_FLOOR, 0, 0) : 0);
    } else if (choice == 1) {
        dio_object_place(stage.world, shape, at, 50 * at.x);
    } else if (choice == 2) {
        dio_object_set_hidden(stage.world, shape, !dio_object_hidden(stage.world, shape));
    } else if (choice == 3) {
        dio_entity_place(dio_entity_next(stage.scene, NULL, NULL), posts[0] = at);
    } else if (choice == 4) {
        dio_door_set_locked(stage.scene, 16, 20, which > 0);
    } else {
        dio_door_slide(stage.world, 16, 20, which == 0, 0);
    }
}

// A wall with a door in it runs between two of the roadmap's chunks, and blocks make pockets.
TEST(a_path_is_the_same_whatever_came_before) {
    DioRandom random = {4};
    char text[FIELD][FIELD + 1] = {0};
    const char *rows[FIELD];
    for (int y = 0; y < FIELD; y++) {
        for (int x = 0; x < FIELD; x++)
            text[y][x] =
                x == 16 || (abs(y - 20) > 1 && dio_random_int(&random, 0, 4) == 0) ? '#' : '.';
        rows[y] = text[y];
    }
    text[20][16] = 'D';
    Stage stage = stage_of(rows, FIELD);
    DioVec3 posts[POSTS];
    for (int i = 0; i < POSTS; i++) {
        posts[i] = field_spot(&random);
        add_shape(stage, dio_box(NULL, field_spot(&random), (DioVec3){4, 0.5f, 1}));
    }
    DioScene *bare = stage.scene;
    stage.scene = scene_like(stage, posts);
    dio_scene_destroy(bare);
    int reached = 0;
    for (int round = 0; round < 300; round++) {
        if (round % 3 == 0)
            meddle(stage, &random, posts);
        DioBody body = dio_body(round % 8 ? 0.25f : 0.55f, 0.5f);
        DioVec3 from = field_spot(&random), to = field_spot(&random);
        DioScene *fresh = scene_like(stage, posts);
        DioPath seasoned, first;
        assert_true(dio_path_find(stage.scene, &body, from, to, &seasoned));
        assert_true(dio_path_find(fresh, &body, from, to, &first));
        assert_int_equal(seasoned.count, first.count);
        assert_memory_equal(seasoned.points, first.points, (size_t)first.count * sizeof(DioVec3));
        reached += first.reaches;
        dio_scene_destroy(fresh);
    }
    assert_in_range(reached, 30, 270);
    stage_destroy(stage);
}

// A field of crates, with a line of one code from north to south, and another code near its end.
static Stage cluttered_field(char line, char crossing) {
    char text[FIELD][FIELD + 1] = {0};
    const char *rows[FIELD];
    for (int y = 0; y < FIELD; y++) {
        rows[y] = memset(text[y], '.', FIELD);
        text[y][20] = (char)(y == FIELD - 2 ? crossing : line);
    }
    Stage stage = stage_of(rows, FIELD);
    for (int y = 3; y < FIELD - 4; y += 3)
        for (int x = 3; x < FIELD - 2; x += x == 15 ? 9 : 3) {
            DioShape crate =
                dio_box(NULL, (DioVec3){(float)x, (float)y, 0}, (DioVec3){0.7f, 0.7f, 1});
            crate.angle = (float)(x * y);
            add_shape(stage, crate);
        }
    dio_door_set_locked(stage.scene, 20, FIELD - 2, true);
    return stage;
}

// Finds the path to just over the line, twice. The second time, the scene knows the field.
static DioPath path_over_line(Stage stage) {
    DioBody body = dio_body(0.25f, 0.5f);
    DioPath paths[2];
    for (int i = 0; i < 2; i++)
        assert_true(dio_path_find(stage.scene, &body, (DioVec3){1, 1, 0}, (DioVec3){23, 1.5f, 0},
                                  &paths[i]));
    assert_true(paths[0].count == paths[1].count && paths[0].length == paths[1].length);
    return paths[1];
}

TEST(among_clutter_a_path_finds_a_far_crossing_of_any_kind) {
    enum { GAP, DOOR, PLANK, STILE, FERRY, KINDS };
    for (int kind = 0; kind < KINDS; kind++) {
        Stage stage = cluttered_field("#| # "[kind], ".D # "[kind]);
        // Until there is a way over, the path ends at the line, or against the wall in its middle.
        DioPath path = path_over_line(stage);
        DioVec3 end = path.points[path.count - 1];
        if (kind != GAP) {
            assert_false(path.reaches);
            assert_near(end.x, kind == DOOR ? 20.25f : kind == STILE ? 19.75f : 20, 0.06f);
            assert_near(end.y, 1.5f, 0.06f);
        }
        DioVec3 bank = {20, FIELD - 2, 0};
        if (kind == DOOR)
            dio_door_set_locked(stage.scene, 20, FIELD - 2, false);
        if (kind == PLANK)
            add_shape(stage, dio_box(NULL, (DioVec3){19.5f, bank.y, 0}, (DioVec3){2, 0.4f, 0.1f}));
        for (int i = 1; kind == STILE && i < 4; i++)
            add_shape(stage, dio_box(NULL, (DioVec3){18 + (float)i / 2, bank.y, 0},
                                     (DioVec3){5 - (float)i, 1, (float)i / 4}));
        if (kind == FERRY) {
            dio_cells_fill(stage.world, DIO_LAYER_FLOOR, (DioRect){20, FIELD - 3, 4, 3}, 0);
            DioMover ferry = dio_mover((DioVec3){3, 0, 0});
            DioId deck = add_shape(stage, dio_floor(NULL, bank, (DioVec2){1, 1}));
            assert_true(dio_mover_set(stage.world, deck, &ferry, NULL));
        }
        // With no crates it would be 42 to the crossing, up to 5 over it, and 37 back.
        path = path_over_line(stage);
        assert_true(path.reaches && path.length > 78 && path.length < 1.05f * 84);
        stage_destroy(stage);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clear_way_is_one_straight_line),
        cmocka_unit_test(walkers_open_doors_that_are_not_locked),
        cmocka_unit_test(unreachable_clicks_lead_to_the_nearest_point),
        cmocka_unit_test(paths_take_stairs_and_avoid_holes),
        cmocka_unit_test(paths_go_round_an_avoided_floor_as_round_a_hole),
        cmocka_unit_test(a_walker_waits_on_the_shore_of_an_avoided_floor_but_can_leave_it),
        cmocka_unit_test(a_walker_goes_round_a_floor_that_turns_to_lava_or_a_hole_before_it),
        cmocka_unit_test(a_walker_minds_a_plank_that_goes_a_push_and_the_next_pool),
        cmocka_unit_test(walkers_that_meet_on_a_bridge_do_not_step_off_it),
        cmocka_unit_test(a_walker_that_has_fallen_under_its_goal_has_not_reached_it),
        cmocka_unit_test(gaps_let_through_what_fits_in_a_world_with_no_grid),
        cmocka_unit_test(walkers_get_round_bodies_or_give_up),
        cmocka_unit_test(paths_are_clear_short_and_walkable_in_random_rooms),
        cmocka_unit_test(short_paths_keep_close_to_corners),
        cmocka_unit_test(a_path_is_the_same_whatever_came_before),
        cmocka_unit_test(among_clutter_a_path_finds_a_far_crossing_of_any_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
