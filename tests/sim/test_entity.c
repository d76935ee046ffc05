#include "sim/stage.h"

typedef struct Tally {
    int updates, enters, leaves, removes, rings;
} Tally;

static Tally *tally(const DioEntity *entity) {
    return dio_scene_user(entity->scene);
}

static void split(DioEntity *self, float seconds) {
    (void)seconds;
    tally(self)->updates++;
    dio_entity_remove(self);
    for (int i = 0; i < 2; i++)
        dio_entity_spawn(self->scene, "CELL", self->position, NULL);
}

static void count_remove(DioEntity *self) {
    tally(self)->removes++;
}

static void count_enter(DioEntity *self, DioEntity *other) {
    assert_ptr_not_equal(self, other);
    tally(self)->enters++;
}

static void count_leave(DioEntity *self, DioEntity *other) {
    assert_ptr_not_equal(self, other);
    tally(self)->leaves++;
}

static void count_ring(DioEntity *self) {
    tally(self)->rings++;
}

static void write_digit(DioScene *scene, void *digit) {
    int *number = dio_scene_user(scene);
    *number = *number * 10 + (*(const char *)digit - '0');
}

TEST(entities_spawn_and_go_during_an_update) {
    Stage stage = STAGE("..");
    Tally counts = {0};
    dio_scene_set_user(stage.scene, &counts);
    DioEntityType cell = {.name = "cell", .update = split, .remove = count_remove};
    DioError error;
    assert_true(dio_scene_register(stage.scene, &cell, NULL));
    assert_false(dio_scene_register(stage.scene, &cell, NULL));
    assert_null(dio_entity_spawn(stage.scene, "cel", (DioVec3){0}, &error));
    assert_non_null(strstr(error.message, "\"cel\""));

    DioSprite look = dio_sprite(NULL, (DioVec3){0});
    DioSpawn spawns[] = {
        {.type = "tree"},
        {.type = "cell", .name = "first", .sprite = dio_sprite_add(stage.world, &look, NULL)}};
    assert_true(dio_scene_populate(stage.scene, spawns, 2, NULL));
    DioEntity *first = dio_entity_find(stage.scene, "first");
    assert_ptr_equal(dio_entity_of(stage.scene, spawns[1].sprite), first);
    DioEntityId id = first->id;
    run(stage, 5);
    assert_null(dio_entity_get(stage.scene, id));
    assert_int_equal(dio_object_count(stage.world, DIO_KIND_SPRITE), 0);
    assert_int_equal(dio_entity_count(stage.scene, "cell"), 32);
    assert_int_equal(counts.updates, 31);
    stage_destroy(stage);
    assert_int_equal(counts.removes, 63);
}

TEST(scenery_with_a_radius_is_solid) {
    Stage stage = STAGE("....");
    DioSpawn spawns[] = {{.type = "tree", .position = {1, 0.5f, 0}, .radius = 0.3f},
                         {.type = "grass", .position = {2, 0.5f, 0}},
                         {.type = "player", .position = {3, 0.5f, 0}, .radius = 0.3f}};
    assert_true(dio_scene_populate(stage.scene, spawns, 3, NULL));
    for (int i = 0; i < 3; i++)
        assert_int_equal(dio_scene_fits(stage.scene, spawns[i].position, 0.1f, 0.5f, NULL), i > 0);
    stage_destroy(stage);
}

TEST(a_radius_is_solid_under_any_rules_unless_hidden) {
    Stage stage = STAGE("....");
    dio_scene_register(stage.scene, &(DioEntityType){.name = "statue"}, NULL);
    DioSprite look = dio_sprite(NULL, (DioVec3){0});
    DioSpawn spawn = {.type = "statue", .position = {2, 0.5f, 0}, .radius = 0.4f};
    spawn.sprite = dio_sprite_add(stage.world, &look, NULL);
    assert_true(dio_scene_populate(stage.scene, &spawn, 1, NULL));
    DioEntity *walker = add_body(stage, NULL, 0.5f, 0.5f, 0.25f);
    for (int hidden = 0; hidden < 2; hidden++) {
        dio_object_set_hidden(stage.world, spawn.sprite, hidden);
        dio_entity_walk_to(walker, (DioVec3){3.5f, 0.5f, 0}, 3);
        run(stage, 90);
        assert_int_equal(walker->position.x > 2, hidden);
    }
    stage_destroy(stage);
}

TEST(triggers_pair_each_enter_with_a_leave) {
    Stage stage = STAGE("..........");
    Tally counts = {0};
    dio_scene_set_user(stage.scene, &counts);
    DioEntityType type = {.name = "zone", .enter = count_enter, .leave = count_leave};
    dio_scene_register(stage.scene, &type, NULL);
    DioEntity *zone = add_body(stage, "zone", 5, 2, 1),
              *body = add_body(stage, NULL, 1, 0.5f, 0.1f);
    zone->body = dio_trigger_box((DioVec3){4, 0.1f, 1});
    zone->angle = 90;
    body->velocity.x = 8 * 60;
    run(stage, 1);
    assert_true(counts.enters == 1 && counts.leaves == 1);
    body->velocity.x = 0;
    dio_entity_place(body, (DioVec3){5, 0.5f, 0});
    run(stage, 5);
    assert_true(counts.enters == 2 && counts.leaves == 1);
    dio_entity_remove(body);
    run(stage, 2);
    assert_true(counts.enters == 2 && counts.leaves == 2);
    stage_destroy(stage);
}

TEST(timers_ring_in_order_and_on_time_at_any_rate) {
    static const int rates[] = {1, 30, 60, 144, 240};
    for (int i = 0; i < 5; i++) {
        Stage stage = STAGE(".");
        int number = 0;
        dio_scene_set_user(stage.scene, &number);
        dio_timer_after(stage.scene, 0.6f, write_digit, "2");
        dio_timer_every(stage.scene, 0.25f, write_digit, "1");
        dio_timer_cancel(stage.scene, dio_timer_after(stage.scene, 0.1f, write_digit, "3"));
        DioTimerId late = dio_timer_after(stage.scene, 3, write_digit, "4");
        for (int step = 0; step < rates[i]; step++)
            dio_scene_step(stage.scene, 1 / (float)rates[i]);
        assert_int_equal(number, 11211);
        assert_near(dio_timer_left(stage.scene, late), 2, 1e-5f);
        stage_destroy(stage);
    }
}

TEST(timers_end_with_their_entity) {
    Stage stage = STAGE(".");
    Tally counts = {0};
    dio_scene_set_user(stage.scene, &counts);
    DioEntity *entity = dio_entity_spawn(stage.scene, NULL, (DioVec3){0}, NULL);
    dio_entity_every(entity, 0.2f, count_ring);
    dio_entity_after(entity, 0.5f, dio_entity_remove);
    run(stage, 60);
    assert_int_equal(counts.rings, 2);
    stage_destroy(stage);
}

TEST(easings_run_from_0_to_1_without_a_jump) {
    for (DioEase ease = DIO_EASE_LINEAR; ease <= DIO_EASE_BOUNCE; ease++) {
        assert_true(dio_ease(ease, -1) == 0 && dio_ease(ease, NAN) == 0 && dio_ease(ease, 2) == 1);
        for (int i = 0; i < 1000; i++)
            assert_near(dio_ease(ease, (float)i / 1000), dio_ease(ease, (float)(i + 1) / 1000),
                        0.02f);
    }
}

static uint64_t hash_of_run(uint64_t seed, bool decorated) {
    Stage stage = STAGE("....", ".#..", "....");
    DioRandom *random = dio_scene_random(stage.scene);
    random->state = seed;
    DioEntity *ball = add_body(stage, NULL, 0.5f, 0.5f, 0.2f);
    DioSprite look = dio_sprite(NULL, (DioVec3){0});
    DioId sprite = dio_entity_show(ball, &look, NULL);
    for (int step = 0; step < 100; step++) {
        DioVec3 before = ball->position;
        ball->velocity.x = dio_random_float(random, -9, 9);
        run(stage, 1);
        if (decorated) {
            DioBurst burst = dio_burst(NULL, ball->position, 3);
            burst.collides = true;
            dio_particles_emit(stage.scene, &burst);
            dio_scene_begin_draw(stage.scene, 0.25f);
            assert_near(dio_object_position(stage.world, sprite).x,
                        0.75f * before.x + 0.25f * ball->position.x, 1e-5f);
            dio_scene_end_draw(stage.scene);
        }
        assert_true(dio_object_position(stage.world, sprite).x == ball->position.x);
    }
    assert_true((dio_particle_count(stage.scene) > 0) == decorated);
    run(stage, 60);
    assert_int_equal(dio_object_count(stage.world, DIO_KIND_SPRITE), 1);
    uint64_t hash = dio_scene_hash(stage.scene);
    stage_destroy(stage);
    return hash;
}

TEST(a_seed_fixes_a_run_whatever_is_drawn) {
    assert_true(hash_of_run(1, false) == hash_of_run(1, true));
    assert_true(hash_of_run(1, false) != hash_of_run(2, false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entities_spawn_and_go_during_an_update),
        cmocka_unit_test(scenery_with_a_radius_is_solid),
        cmocka_unit_test(a_radius_is_solid_under_any_rules_unless_hidden),
        cmocka_unit_test(triggers_pair_each_enter_with_a_leave),
        cmocka_unit_test(timers_ring_in_order_and_on_time_at_any_rate),
        cmocka_unit_test(timers_end_with_their_entity),
        cmocka_unit_test(easings_run_from_0_to_1_without_a_jump),
        cmocka_unit_test(a_seed_fixes_a_run_whatever_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
