// The scenes and sounds that a state owns.
#include "support/folder.h"
#include "support/probe.h"

#include <math.h>

static void count_update(DioEntity *self, float seconds) {
    (void)seconds;
    self->angle++;
}

static void destroy_world(void *world) {
    dio_world_destroy(world);
}

// Its one entity turns by a degree in each step.
static DioEntity *add_scene(DioApp *app, DioEntityType type) {
    DioWorld *world = dio_app_own(app, dio_world_create(0, 0, NULL), destroy_world, NULL);
    DioScene *scene = dio_app_scene_in(app, world, NULL);
    type.name = "clock";
    assert_true(dio_scene_register(scene, &type, NULL));
    return dio_entity_spawn(scene, "clock", (DioVec3){0}, NULL);
}

TEST(a_frozen_scene_stands_still_and_still_counts_in_the_hash) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, NULL);
    DioEntity *left = add_scene(app, (DioEntityType){.update = count_update});
    DioEntity *present = add_scene(app, (DioEntityType){.update = count_update});
    dio_app_freeze(app, left->scene, true);
    run_steps(app, 3);
    assert_true(left->angle == 0 && present->angle == 3);
    uint64_t hash = dio_app_hash(app);
    dio_entity_place(left, (DioVec3){1, 0, 0});
    assert_int_not_equal(dio_app_hash(app), hash);
    dio_app_freeze(app, left->scene, false);
    run_steps(app, 2);
    assert_true(left->angle == 2 && present->angle == 5);
    dio_app_destroy(app);
}

static void leave(DioEntity *self, float seconds) {
    (void)seconds;
    DioApp *app = dio_scene_user(self->scene);
    const DioWorld *world = dio_scene_world(self->scene);
    dio_app_free(app, self->scene);
    dio_app_free(app, world);
}

TEST(a_scene_that_frees_itself_costs_the_others_no_step) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, NULL);
    DioEntity *before = add_scene(app, (DioEntityType){.update = count_update});
    dio_scene_set_user(add_scene(app, (DioEntityType){.update = leave})->scene, app);
    DioEntity *after = add_scene(app, (DioEntityType){.update = count_update});
    run_steps(app, 2);
    assert_true(before->angle == 2 && after->angle == 2);
    dio_app_destroy(app);
}

static void destroy_own_scene(DioEntity *self, float seconds) {
    (void)seconds;
    dio_scene_destroy(self->scene);
}

TEST(destroying_a_scene_that_a_state_owns_is_the_same_as_freeing_it) {
    uint64_t hashes[2];
    for (int destroys = 0; destroys <= 1; destroys++) {
        Probe probe = {0};
        DioApp *app = probe_start(&probe, NULL);
        DioEntityType type = {.update = destroys ? destroy_own_scene : leave};
        dio_scene_set_user(add_scene(app, type)->scene, app);
        DioScene *outside = add_scene(app, (DioEntityType){0})->scene;
        if (destroys)
            dio_scene_destroy(outside);
        dio_app_free(app, outside);
        run_steps(app, 2);
        hashes[destroys] = dio_app_hash(app);
        dio_app_destroy(app);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_sound_that_is_played_at_a_place_comes_from_that_side) {
    enter_empty_folder("owning");
    float tone[800];
    for (int i = 0; i < 800; i++)
        tone[i] = i / 8 % 2 ? 0.25f : -0.25f;
    DioWavWriter *wav = dio_wav_open("tone.wav", 1, 8000, NULL);
    assert_true(dio_wav_write(wav, tone, 800, NULL) && dio_wav_close(wav, NULL));
    for (int south = 0; south <= 1; south++) { // which is on the right, facing east
        Probe probe = {0};
        DioApp *app = probe_start(&probe, &(DioAppOptions){.host_mixes = true});
        dio_mixer_set_listener(dio_app_mixer(app), (DioVec3){0}, 0);
        assert_int_not_equal(dio_app_play_at(app, "tone.wav", (DioVec3){0, south ? 2 : -2, 0}), 0);
        float samples[2048][2], sums[2] = {0};
        dio_mixer_mix(dio_app_mixer(app), *samples, 2048);
        for (int i = 0; i < 2 * 2048; i++)
            sums[i % 2] += fabsf(samples[i / 2][i % 2]);
        assert_true(sums[south] > 10 && sums[south] > 2 * sums[!south]);
        dio_app_destroy(app);
    }
}

TEST(a_path_may_differ_in_case_and_slashes_as_in_a_level) {
    enter_empty_folder("owning");
    write_image("art/badge.png", 1, 1, DIO_WHITE);
    Probe probe = {0};
    DioApp *app = probe_start(&probe, &(DioAppOptions){.data_folder = "."});
    assert_non_null(dio_app_texture(app, "Art\\Badge.PNG", NULL));
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frozen_scene_stands_still_and_still_counts_in_the_hash),
        cmocka_unit_test(a_scene_that_frees_itself_costs_the_others_no_step),
        cmocka_unit_test(destroying_a_scene_that_a_state_owns_is_the_same_as_freeing_it),
        cmocka_unit_test(a_sound_that_is_played_at_a_place_comes_from_that_side),
        cmocka_unit_test(a_path_may_differ_in_case_and_slashes_as_in_a_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
