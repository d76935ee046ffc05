#include "audio/listen.h"
#include "sim/stage.h"

enum { LOW = 100, HIGH = 5000 };

static DioMixer *two_tones(void) {
    static float samples[TENTH];
    for (int i = 0; i < TENTH; i++)
        samples[i] = (float)(0.25 * (wave(LOW, i, RATE) + wave(HIGH, i, RATE)));
    return mixer_with("tones", dio_sound_create(samples, TENTH, 1, RATE, NULL));
}

// Straight ahead of a listener who faces east, and too near to fade.
static DioVoice play_from(DioMixer *mixer, DioVec3 position) {
    DioPlayOptions options = dio_play_options_at(position);
    options.loop = true;
    options.full_distance = 20;
    return dio_mixer_play(mixer, "tones", &options, NULL);
}

// Two poles at 700 Hz and half the volume leave 0.49 of the low tone and 0.01 of the high.
static void assert_muffled(DioMixer *mixer, float amount) {
    static Frame heard[TENTH];
    dio_mixer_update(mixer);
    skip_frames(mixer, 2 * TENTH);
    listen_to(mixer, heard);
    assert_near(amplitude(heard, LEFT, LOW) / 0.25f, 1 - amount * (1 - 0.49f), 0.02f);
    assert_near(amplitude(heard, LEFT, HIGH) / 0.25f, 1 - amount * (1 - 0.01f), 0.02f);
}

TEST(a_shut_door_muffles_until_it_opens) {
    Stage stage = STAGE("..#..", "..#..", "..D..", "..#..", "..#..");
    DioMixer *mixer = two_tones();
    dio_mixer_set_listener_in(mixer, stage.world, (DioVec3){0.5f, 2.5f, 0.5f}, 0);
    DioVoice voice = play_from(mixer, (DioVec3){4.2f, 2.5f, 0});

    static Frame heard[TENTH]; // not even its first moment is heard clearly
    dio_mixer_mix(mixer, heard[0], TENTH);
    assert_true(amplitude(heard, LEFT, HIGH) < 0.005f);
    assert_muffled(mixer, 1);

    dio_voice_move(mixer, voice, (DioVec3){2.5f, 2.5f, 0.5f}); // the door's own sound
    assert_muffled(mixer, 0);
    dio_voice_move(mixer, voice, (DioVec3){4.2f, 2.5f, 0});
    dio_door_slide(stage.world, 2, 2, 1, 0);
    assert_muffled(mixer, 0);
    dio_door_slide(stage.world, 2, 2, 0, 0);
    stage_destroy(stage); // the mixer holds the world
    assert_muffled(mixer, 1);
    dio_mixer_set_listener(mixer, (DioVec3){0.5f, 2.5f, 0.5f}, 0);
    assert_muffled(mixer, 0);
    dio_mixer_destroy(mixer);
}

TEST(a_thin_wall_just_halfway_is_no_corner) {
    Stage stage = STAGE("..|..", "..|..", "..|..", "..|..", "..|..");
    DioMixer *mixer = two_tones();
    dio_mixer_set_listener_in(mixer, stage.world, (DioVec3){0.5f, 2.5f, 0.5f}, 0);
    play_from(mixer, (DioVec3){4.5f, 2.5f, 0.5f});
    assert_muffled(mixer, 1);
    dio_mixer_destroy(mixer);
    stage_destroy(stage);
}

TEST(steps_and_casings_do_not_muffle_but_pillars_and_floors_do) {
    Stage stage = STAGE(".......", ".2.#...", ".......");
    DioMixer *mixer = two_tones();
    dio_mixer_set_listener_in(mixer, stage.world, (DioVec3){0.5f, 1.5f, 0}, 0);
    DioVoice voice = play_from(mixer, (DioVec3){2.5f, 1.5f, 0});
    assert_muffled(mixer, 0);
    DioId box = add_shape(stage, dio_box(NULL, (DioVec3){2.2f, 1.2f, 0}, (DioVec3){0.6f, 0.6f, 1}));
    assert_muffled(mixer, 0);
    dio_object_remove(stage.world, box);
    dio_voice_move(mixer, voice, (DioVec3){6.5f, 1.5f, 0});
    assert_muffled(mixer, 0.35f);

    dio_world_set_storeys(stage.world, 2, 1, NULL);
    dio_voice_move(mixer, voice, (DioVec3){2.5f, 1.5f, 1});
    assert_muffled(mixer, 0);
    dio_storey_fill(stage.world, 2, DIO_LAYER_FLOOR, (DioRect){0, 0, 7, 3},
                    dio_cell_get(stage.world, DIO_LAYER_FLOOR, 0, 0));
    assert_muffled(mixer, 1);
    dio_mixer_destroy(mixer);
    stage_destroy(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shut_door_muffles_until_it_opens),
        cmocka_unit_test(a_thin_wall_just_halfway_is_no_corner),
        cmocka_unit_test(steps_and_casings_do_not_muffle_but_pillars_and_floors_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
