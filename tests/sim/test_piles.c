// Very many bodies on one spot. Work is counted here, and timed in the benchmark.
#include "sim/collision/motion.h"
#include "sim/stage.h"

static const DioVec3 spot = {4.5f, 4.5f, 0};

static void pile_up(Stage stage, int count, DioBody body) {
    body.gravity = 0;
    while (count-- > 0)
        add_body(stage, NULL, spot.x, spot.y, 1)->body = body;
}

TEST(a_pile_spreads_until_no_two_overlap) {
    Stage stage = stage_of(NULL, 0);
    pile_up(stage, 300, dio_body(0.25f, 0.5f));
    run(stage, 400);
    for (DioEntity *a = NULL; (a = dio_entity_next(stage.scene, NULL, a));) {
        assert_true(level_distance(a->position, spot) < 6); // packed tight, they reach 4.5
        for (DioEntity *b = a; (b = dio_entity_next(stage.scene, NULL, b));)
            assert_true(level_distance(a->position, b->position) > 0.49f);
    }
    stage_destroy(stage);
}

TEST(a_swarms_work_grows_with_its_number_and_none_is_squeezed_through_a_wall) {
    enum { COUNT = 1500 };
    Stage stage = STAGE(".........", ".#######.", ".#.....#.", ".#.....#.", ".|.....|.",
                        ".#.....#.", ".#.....#.", ".#######.", ".........");
    pile_up(stage, COUNT, dio_body(0.25f, 0.5f));
    for (int step = 0; step < 60; step++) {
        for (DioEntity *body = NULL; (body = dio_entity_next(stage.scene, NULL, body));) {
            body->velocity = vec3_at(dio_forward(dio_angle_to(body->position, spot)), 0);
            assert_true(fabsf(body->position.x - spot.x) < 2.76f &&
                        fabsf(body->position.y - spot.y) < 2.26f);
        }
        run(stage, 1);
        const Motion *motion = stage.scene->motion;
        assert_true(motion->links.count < 20 * COUNT && motion->predictions.count < 20 * COUNT);
    }
    stage_destroy(stage);
}

TEST(a_pile_of_many_sizes_has_as_few_pairs_and_spreads_too) {
    enum { COUNT = 600 };
    Stage stage = stage_of(NULL, 0);
    for (int i = 0; i < COUNT; i++)
        pile_up(stage, 1, dio_body(0.05f + 0.4f * (float)(i * 37 % 100) / 100, 0.5f));
    for (int step = 0; step < 400; step++) {
        run(stage, 1);
        // While any are piled, there are fewer pairs than in a tight packing.
        const Motion *motion = stage.scene->motion;
        assert_true(!motion->piles.count || motion->pairs.count < 4 * COUNT);
    }
    for (DioEntity *a = NULL; (a = dio_entity_next(stage.scene, NULL, a));)
        for (DioEntity *b = a; (b = dio_entity_next(stage.scene, NULL, b));)
            assert_true(level_distance(a->position, b->position) >
                        a->body.radius + b->body.radius - 0.02f);
    stage_destroy(stage);
}

static int heard;

static void note_enter(DioEntity *self, DioEntity *other) {
    (void)self, (void)other;
    heard++;
}

static void note_hit(DioEntity *self, const DioHit *hit) {
    (void)self, (void)hit;
    heard++;
}

TEST(a_trigger_senses_a_whole_pile_and_a_body_a_whole_pile_of_triggers) {
    const DioBody bodies[] = {dio_body(0.25f, 0.5f), dio_trigger(0.25f, 0.5f)};
    for (int i = 0; i < 2; i++) {
        Stage stage = stage_of(NULL, 0);
        dio_scene_register(stage.scene, &(DioEntityType){.name = "ear", .enter = note_enter}, NULL);
        pile_up(stage, 1000, bodies[i]);
        add_body(stage, "ear", spot.x, spot.y, 1)->body = bodies[1 - i];
        heard = 0;
        run(stage, 1);
        assert_int_equal(heard, 1000);
        assert_true(stage.scene->motion->links.count <= 2000);
        stage_destroy(stage);
    }
}

TEST(shots_that_pass_each_other_keep_their_course_and_all_hit) {
    for (int fixed = 0; fixed < 2; fixed++) {
        Stage stage = stage_of(NULL, 0);
        dio_scene_register(stage.scene, &(DioEntityType){.name = "target", .hit = note_hit}, NULL);
        DioBody shot = dio_body(0.1f, 0.5f);
        shot.layers = DIO_COLLIDE_GAME;
        shot.mask &= ~DIO_COLLIDE_GAME;
        pile_up(stage, 1000, shot);
        for (DioEntity *body = NULL; (body = dio_entity_next(stage.scene, NULL, body));)
            body->velocity.x = 100;
        DioEntity *target = add_body(stage, "target", spot.x + 3, spot.y, 0.4f);
        target->body.gravity = 0;
        target->body.fixed = fixed;
        heard = 0;
        run(stage, 3);
        assert_int_equal(heard, 1000);
        for (DioEntity *body = NULL; (body = dio_entity_next(stage.scene, NULL, body)) != target;)
            assert_true(level_distance(body->position, (DioVec3){spot.x + 2.5f, spot.y, 0}) <
                        0.01f);
        stage_destroy(stage);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_spreads_until_no_two_overlap),
        cmocka_unit_test(a_swarms_work_grows_with_its_number_and_none_is_squeezed_through_a_wall),
        cmocka_unit_test(a_pile_of_many_sizes_has_as_few_pairs_and_spreads_too),
        cmocka_unit_test(a_trigger_senses_a_whole_pile_and_a_body_a_whole_pile_of_triggers),
        cmocka_unit_test(shots_that_pass_each_other_keep_their_course_and_all_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
