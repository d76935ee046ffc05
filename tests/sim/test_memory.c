#include "sim/stage.h"
#include "support/allocations.h"

static void ignore_hit(DioEntity *self, const DioHit *hit) {
    (void)self;
    (void)hit;
}

static Stage furnished_stage(void) {
    Stage stage = STAGE("...#...", "...D...", "...#...");
    add_shape(stage, dio_box(NULL, (DioVec3){5, 1, 0}, (DioVec3){0.5f, 0.5f, 1}));
    DioMover lift = dio_mover((DioVec3){0, 0, 0.1f});
    lift.start = DIO_START_ALWAYS;
    dio_mover_set(stage.world,
                  add_shape(stage, dio_floor(NULL, (DioVec3){1, 2, 0}, (DioVec2){1, 1})), &lift,
                  NULL);
    dio_mover_call(stage.scene, dio_object_at(stage.world, DIO_KIND_SHAPE, 1), 2);
    if (allocations == 0)
        skip(); // this linker cannot wrap
    return stage;
}

// Uses each part of a scene, and stops at the first call that fails.
static bool play(DioScene *scene) {
    DioSpawn spawns[] = {{.type = "ball", .position = {0.5f, 0.5f, 0}},
                         {.type = "ball", .position = {1.5f, 2.5f, 0}},
                         {.type = "ball", .position = {2, 1.5f, 0}},
                         {.type = "tree", .position = {1.5f, 0.7f, 0}, .radius = 0.2f}};
    if (!dio_scene_register(scene, &(DioEntityType){.name = "ball", .hit = ignore_hit}, NULL) ||
        !dio_scene_populate(scene, spawns, 4, NULL))
        return false;
    DioEntity *walker = dio_entity_next(scene, NULL, NULL);
    DioEntity *ball = dio_entity_next(scene, NULL, walker),
              *zone = dio_entity_next(scene, NULL, ball);
    walker->body = ball->body = dio_body(0.25f, 0.5f);
    zone->body = dio_trigger(0.5f, 1);
    ball->velocity.x = -9;
    DioBurst burst = dio_burst(NULL, ball->position, 3);
    dio_particles_emit(scene, &burst);
    dio_scene_ray(scene, walker->position, ball->position, NULL, NULL);
    bool ok = dio_entity_show(ball, &burst.sprite, NULL) &&
              dio_entity_after(ball, 0.5f, dio_entity_remove) &&
              dio_door_set_locked(scene, 0, 0, true) &&
              dio_entity_walk_to(walker, (DioVec3){6.5f, 0.5f, 0}, 9);
    for (int step = 0; ok && step < 90; step++) {
        ok = dio_scene_step(scene, STEP);
        dio_scene_begin_draw(scene, 0.5f);
        dio_scene_end_draw(scene);
    }
    if (ok)
        assert_true(walker->position.x > 6.4f && dio_entity_count(scene, "ball") == 2);
    return ok;
}

TEST(a_scene_outlives_the_failure_of_any_allocation) {
    int failures = 0;
    for (int number = 0, made = 1; number < made; number++) {
        Stage stage = furnished_stage();
        int before = allocations;
        failing = before + number;
        failures += !play(stage.scene);
        made = allocations - before + (allocations > failing);
        failing = -1;

        // With memory again, it steps and finds paths as ever.
        dio_scene_step(stage.scene, STEP);
        run(stage, 1);
        DioBody body = dio_body(0.25f, 0.5f);
        DioPath path;
        assert_true(dio_path_find(stage.scene, &body, (DioVec3){0.5f, 0.5f, 0},
                                  (DioVec3){6.5f, 0.5f, 0}, &path));
        assert_true(path.reaches && path.length < 7);
        stage_destroy(stage);
    }
    assert_true(failures > 30);
}

TEST(a_copy_that_runs_out_of_memory_leaves_the_world_whole) {
    Stage stage = furnished_stage();
    DioId crate = dio_object_at(stage.world, DIO_KIND_SHAPE, 0);
    dio_object_set_name(stage.world, crate, "crate");
    DioWorld *copy = NULL;
    int number = 0;
    for (; !copy; number++) {
        DioError error = {0};
        failing = allocations + number;
        copy = dio_world_copy(stage.world, &error);
        failing = -1;
        assert_int_equal(error.code, copy ? DIO_OK : DIO_ERROR_MEMORY);
        assert_int_equal(dio_object_find(stage.world, "crate"), crate);
    }
    assert_true(number > 8);
    stage_destroy(stage);
    assert_int_equal(dio_object_find(copy, "crate"), crate);
    dio_world_destroy(copy);
}

TEST(a_steady_step_allocates_nothing) {
    Stage stage = furnished_stage();
    for (int i = 0; i < 3; i++) {
        DioEntity *ball = add_body(stage, NULL, 0.5f + (float)i, 0.5f + (float)i, 0.25f);
        ball->body.bounce = 1;
        ball->velocity = (DioVec3){3, 2, 0};
    }
    run(stage, 600);
    int before = allocations;
    run(stage, 600);
    assert_int_equal(allocations, before);
    stage_destroy(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_outlives_the_failure_of_any_allocation),
        cmocka_unit_test(a_copy_that_runs_out_of_memory_leaves_the_world_whole),
        cmocka_unit_test(a_steady_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
