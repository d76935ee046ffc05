// Breeding, hopping and throwing.
#include "bunnies/check.h"

// Leaves mixing to the test, which saves most of the time.
static DioAppOptions unheard(uint64_t seed) {
    return (DioAppOptions){.seed = seed, .host_mixes = true};
}

// Level 1 with one bunny, two units ahead of the player.
static DioEntity *lone_bunny(DioApp *app) {
    Field *field = &play_of(app)->field;
    for (DioEntity *e = NULL; (e = dio_entity_next(field->scene, "bunny", e));)
        dio_entity_remove(e);
    return bunny_add(field, dio_ahead(field->gardener->position, field->gardener->angle, 2));
}

static void keep_still(DioEntity *bunny) {
    ((Bunny *)bunny->data)->rest = INFINITY;
}

TEST(litters_are_of_one_at_lengthening_gaps_until_old_age) {
    float earliest = INFINITY, latest = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        DioApp *app = start(1, unheard(seed));
        DioEntity *parent = lone_bunny(app);
        keep_still(parent);
        float last_birth = 0, last_gap = 0;
        int births = 0;
        for (int step = 1; step <= 300 * DIO_STEP_RATE; step++) {
            assert_true(dio_app_step(app));
            DioEntity *young = dio_entity_next(parent->scene, "bunny", parent);
            if (!young)
                continue;
            assert_int_equal(dio_entity_count(parent->scene, "bunny"), 2);
            dio_entity_remove(young);
            float age = (float)step / DIO_STEP_RATE;
            if (births++ == 0) {
                earliest = fminf(earliest, age);
                latest = fmaxf(latest, age);
            } else {
                assert_true(age - last_birth > last_gap + 1);
                last_gap = age - last_birth;
            }
            last_birth = age;
        }
        assert_int_equal(births, 4);
        assert_true(last_birth < 160);
        dio_app_destroy(app);
    }
    assert_true(earliest >= 20 && latest <= 35.1f && latest - earliest > 1);
}

static double idle_until_lost(DioApp *app, void (*meddle)(Bunny *bunny)) {
    while (in_state(app, "play") && dio_app_seconds(app) < 200) {
        for (DioEntity *e = NULL;
             meddle && (e = dio_entity_next(play_of(app)->field.scene, "bunny", e));)
            meddle(e->data);
        assert_true(dio_app_step(app));
    }
    assert_string_equal(dio_app_state(app), "lose");
    assert_int_equal(figure(app, "bunnies"), 100);
    double seconds = figure(app, "round_seconds");
    run(app, 2);
    assert_true(figure(app, "round_seconds") == seconds);
    dio_app_destroy(app);
    return seconds;
}

TEST(left_alone_level_1_is_lost_in_90_to_180_seconds) {
    for (uint64_t seed = 0; seed < 2; seed++)
        assert_in_range(idle_until_lost(start(1, unheard(seed)), NULL), 90, 179);
}

static void breed_soonest(Bunny *bunny) {
    bunny->next_litter = bunny->litters ? bunny->next_litter : 20;
    bunny->rest = INFINITY;
}

static void breed_latest(Bunny *bunny) {
    bunny->next_litter = bunny->litters ? bunny->next_litter : 35;
    bunny->rest = INFINITY;
}

// An earlier litter never makes a later loss, so every seed lies between these two.
TEST(so_it_is_with_the_best_luck_and_the_worst) {
    assert_in_range(idle_until_lost(start(1, unheard(0)), breed_soonest), 90, 179);
    assert_in_range(idle_until_lost(start(1, unheard(0)), breed_latest), 90, 179);
}

// Sends a ball along the ground, to pass the bunny at the top of a hop of this height.
static bool survives_a_low_ball(float hop_height) {
    DioApp *app = start(1, unheard(0));
    DioEntity *bunny = lone_bunny(app), *gardener = play_of(app)->field.gardener;
    keep_still(bunny);
    run(app, 0.1f);
    bunny_hop(bunny, hop_height, 0);
    keep_still(bunny);
    while (bunny->velocity.z > 1)
        assert_true(dio_app_step(app));
    DioEntity *ball = ball_throw(gardener, 0);
    dio_entity_place(ball, dio_ahead(gardener->position, gardener->angle, 1));
    ball->velocity.z = 0;
    run(app, 0.3f);
    bool survived = figure(app, "hits") == 0;
    if (survived)
        assert_true(dio_distance(ball->position, gardener->position) > 3);
    dio_app_destroy(app);
    return survived;
}

TEST(a_high_hop_clears_a_low_ball_and_a_low_hop_does_not) {
    assert_true(survives_a_low_ball(0.75f));
    assert_false(survives_a_low_ball(0.2f));
}

TEST(a_hit_removes_a_bunny_and_the_last_wins) {
    DioApp *app = start(1, unheard(0));
    DioEntity *bunny = lone_bunny(app);
    keep_still(bunny);
    ((Bunny *)bunny->data)->noticed = true;
    tap(app, DIO_KEY_SPACE);
    run(app, 0.3f);
    assert_int_equal(figure(app, "hits"), 1);
    assert_int_equal(figure(app, "bunnies"), 0);
    run(app, 2);
    assert_string_equal(dio_app_state(app), "win");
    assert_true(figure(app, "round_seconds") < 0.4); // the clock stops at the hit
    dio_app_destroy(app);
}

TEST(a_ball_bounces_and_then_goes) {
    DioApp *app = start(1, unheard(0));
    keep_still(lone_bunny(app));
    DioEntity *gardener = play_of(app)->field.gardener;
    gardener->angle = 0;
    DioEntityId id = ball_throw(gardener, -20)->id;
    int bounces = 0;
    float climb = 0;
    for (const DioEntity *ball; (ball = dio_entity_get(gardener->scene, id));) {
        bounces += climb < 0 && ball->velocity.z > 0;
        climb = ball->velocity.z;
        assert_true(dio_app_step(app) && dio_app_seconds(app) < 5);
    }
    assert_true(bounces >= 2);
    dio_app_destroy(app);
}

TEST(a_hop_is_heard_from_its_side) {
    for (int side = 0; side < 2; side++) {
        DioApp *app = start(1, unheard(0));
        DioEntity *bunny = lone_bunny(app), *gardener = play_of(app)->field.gardener;
        keep_still(bunny);
        gardener->angle += side == 0 ? -90 : 90;
        dio_mixer_stop(dio_app_mixer(app), DIO_GROUP_MUSIC, 0);
        run(app, 0.1f);
        enum { FRAMES = DIO_APP_SOUND_RATE / 10 };
        float samples[2 * FRAMES], energy[2] = {0};
        dio_mixer_mix(dio_app_mixer(app), samples, FRAMES);
        bunny_hop(bunny, 0.2f, 0);
        dio_mixer_mix(dio_app_mixer(app), samples, FRAMES);
        for (int i = 0; i < 2 * FRAMES; i++)
            energy[i % 2] += samples[i] * samples[i];
        assert_true(energy[side] > 1 && energy[side] > 3 * energy[1 - side]);
        dio_app_destroy(app);
    }
}

// One that could not be reached would make the level unwinnable.
TEST(bunnies_stay_within_reach) {
    for (int level = 1; level <= LEVEL_COUNT; level++) {
        DioApp *app = start(level, unheard(7));
        run(app, 55);
        const Field *field = &play_of(app)->field;
        for (DioEntity *e = NULL; (e = dio_entity_next(field->scene, "bunny", e));) {
            DioVec3 at = ((Bunny *)e->data)->takeoff;
            DioPath path;
            assert_true(dio_path_find(field->scene, &field->gardener->body,
                                      field->gardener->position, at, &path));
            assert_true(dio_distance(path.points[path.count - 1], at) < 1);
        }
        dio_app_destroy(app);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(litters_are_of_one_at_lengthening_gaps_until_old_age),
        cmocka_unit_test(left_alone_level_1_is_lost_in_90_to_180_seconds),
        cmocka_unit_test(so_it_is_with_the_best_luck_and_the_worst),
        cmocka_unit_test(a_high_hop_clears_a_low_ball_and_a_low_hop_does_not),
        cmocka_unit_test(a_hit_removes_a_bunny_and_the_last_wins),
        cmocka_unit_test(a_ball_bounces_and_then_goes),
        cmocka_unit_test(a_hop_is_heard_from_its_side),
        cmocka_unit_test(bunnies_stay_within_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
