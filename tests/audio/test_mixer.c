#include "audio/listen.h"
#include "base/array.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

// Half a second at half of full scale.
static DioSound *tone(double hertz, int rate) {
    float *samples = calloc((size_t)rate / 2, sizeof *samples);
    for (int i = 0; i < rate / 2; i++)
        samples[i] = (float)(0.5 * wave(hertz, i, rate));
    DioSound *sound = dio_sound_create(samples, rate / 2, 1, rate, NULL);
    free(samples);
    return sound;
}

// Its sound "level" is a constant 0.5, so the output shows the gain itself.
static DioMixer *level_mixer(void) {
    float samples[100];
    for (int i = 0; i < COUNT_OF(samples); i++)
        samples[i] = 0.5f;
    return mixer_with("level", dio_sound_create(samples, COUNT_OF(samples), 1, RATE, NULL));
}

static DioVoice loop(DioMixer *mixer, const char *name, float volume, int group) {
    DioPlayOptions options = dio_play_options_music();
    options.volume = volume;
    options.group = group;
    return dio_mixer_play(mixer, name, &options, NULL);
}

static void assert_levels(DioMixer *mixer, float left, float right) {
    Frame frame;
    skip_frames(mixer, SETTLE);
    dio_mixer_mix(mixer, frame, 1);
    assert_float_equal(frame[LEFT], left, 1e-4f);
    assert_float_equal(frame[RIGHT], right, 1e-4f);
}

TEST(a_sound_at_the_mixers_rate_comes_out_unchanged_and_ends) {
    const Frame samples[] = {{0.5f, -0.25f}, {0.125f, 0.75f}, {-0.5f, 0}};
    DioMixer *mixer = mixer_with("blip", dio_sound_create(samples[0], 3, 2, RATE, NULL));
    DioVoice voice = dio_mixer_play(mixer, "blip", NULL, NULL);
    assert_true(dio_voice_playing(mixer, voice));
    Frame heard[SETTLE], expected[SETTLE] = {0};
    memcpy(expected + LATENCY, samples, sizeof samples);
    dio_mixer_mix(mixer, heard[0], SETTLE);
    assert_memory_equal(heard, expected, sizeof heard);
    assert_false(dio_voice_playing(mixer, voice));

    DioVoice next = dio_mixer_play(mixer, "blip", NULL, NULL);
    dio_voice_stop(mixer, voice, 0);
    dio_voice_stop(mixer, 0, 0);
    assert_true(dio_voice_playing(mixer, next));
    dio_mixer_destroy(mixer);
}

// The largest difference from a true sine wave, over a whole loop and its seam.
static double resampling_error(double hertz, int rate, float pitch, double expected_amplitude) {
    DioMixer *mixer = mixer_with("tone", tone(hertz, rate));
    dio_voice_set_pitch(mixer, loop(mixer, "tone", 1, 0), pitch);
    skip_frames(mixer, 2 * LATENCY);
    double worst = 0;
    for (int i = LATENCY; i < 6 * TENTH; i++) {
        Frame frame;
        dio_mixer_mix(mixer, frame, 1);
        worst = fmax(worst, fabs(frame[LEFT] - expected_amplitude * wave(hertz * pitch, i, RATE)));
    }
    dio_mixer_destroy(mixer);
    return worst;
}

TEST(resampling_is_within_60_db_of_the_true_wave) {
    assert_true(resampling_error(1000, 8000, 1, 0.5) < 0.0005);
    assert_true(resampling_error(14000, 44100, 1, 0.5) < 0.0005);
    assert_true(resampling_error(8000, 96000, 1, 0.5) < 0.0005);
    assert_true(resampling_error(2000, 44100, 1.5f, 0.5) < 0.0005);
    assert_true(resampling_error(2000, 48000, 0.25f, 0.5) < 0.0005);
}

TEST(what_is_too_high_for_the_output_does_not_alias) {
    assert_true(resampling_error(36000, 96000, 1, 0) < 0.0005);
    assert_true(resampling_error(12000, 48000, 3, 0) < 0.0005);
}

TEST(balance_follows_the_listener_and_volume_the_distance) {
    DioMixer *mixer = level_mixer();
    DioVoice voice = loop(mixer, "level", 1, 0);
    dio_voice_move(mixer, voice, (DioVec3){2, 0, 0});
    assert_levels(mixer, 0.5f, 0.5f);
    float loud = 0.5f * sqrtf(1.9f), soft = 0.5f * sqrtf(0.1f);
    dio_mixer_set_listener(mixer, (DioVec3){0}, 90); // facing north, east is on the right
    assert_levels(mixer, soft, loud);
    dio_mixer_set_listener(mixer, (DioVec3){0}, 270);
    assert_levels(mixer, loud, soft);
    dio_mixer_set_listener(mixer, (DioVec3){-6, 0, 0}, 0); // 2/8 of full, tapered by 24/30
    assert_levels(mixer, 0.1f, 0.1f);
    dio_voice_move(mixer, voice, (DioVec3){26, 0, 0});
    assert_levels(mixer, 0, 0);
    dio_voice_move(mixer, voice, (DioVec3){-6, 0, 0});
    assert_levels(mixer, 0.5f, 0.5f);
    dio_voice_move(mixer, voice, (DioVec3){NAN, 0, 0});
    assert_levels(mixer, 0, 0);
    dio_mixer_destroy(mixer);
}

TEST(play_at_plays_once_from_its_place) {
    DioMixer *mixer = mixer_with("tone", tone(1000, RATE));
    dio_mixer_set_listener(mixer, (DioVec3){10, 10, 0}, 0);
    DioVec2 right = dio_right(0);
    DioVec3 place = {10 + 8 * right.x, 10 + 8 * right.y, 0};
    DioVoice voice = dio_mixer_play_at(mixer, "tone", place, NULL);
    Frame heard[TENTH];
    listen_to(mixer, heard);
    float level = 0.5f * 2 / 8 * (32 - 8) / (32 - 2); // by the manual's table
    assert_float_equal(amplitude(heard, LEFT, 1000), level * sqrtf(0.1f), 1e-4f);
    assert_float_equal(amplitude(heard, RIGHT, 1000), level * sqrtf(1.9f), 1e-4f);
    skip_frames(mixer, RATE / 2);
    assert_false(dio_voice_playing(mixer, voice));

    DioError error;
    assert_int_equal(dio_mixer_play_at(mixer, "nothing", place, &error), 0);
    assert_string_equal(error.message, "there is no sound named \"nothing\"");
    dio_mixer_destroy(mixer);
}

TEST(groups_scale_pause_and_stop_their_own_voices) {
    DioMixer *mixer = level_mixer();
    loop(mixer, "level", 1, DIO_GROUP_MUSIC);
    DioVoice effect = loop(mixer, "level", 0.5f, DIO_GROUP_EFFECTS);
    dio_mixer_set_volume(mixer, DIO_GROUP_MUSIC, 0.2f);
    assert_levels(mixer, 0.35f, 0.35f);
    dio_mixer_set_volume(mixer, DIO_GROUP_ALL, 2);
    assert_float_equal(dio_mixer_volume(mixer, DIO_GROUP_ALL), 2, 0);
    dio_mixer_pause(mixer, DIO_GROUP_EFFECTS, true);
    assert_levels(mixer, 0.2f, 0.2f);
    dio_mixer_pause(mixer, DIO_GROUP_EFFECTS, false);
    dio_mixer_stop(mixer, DIO_GROUP_MUSIC, 0);
    dio_voice_set_pan(mixer, effect, -1);
    assert_levels(mixer, sqrtf(0.5f), 0);
    assert_int_equal(dio_mixer_voice_count(mixer), 1);

    DioVoice once = dio_mixer_play(mixer, "level", NULL, NULL);
    dio_mixer_pause(mixer, DIO_GROUP_ALL, true);
    assert_levels(mixer, 0, 0);
    assert_true(dio_voice_playing(mixer, once));
    dio_mixer_destroy(mixer);
}

TEST(fades_take_their_time) {
    DioMixer *mixer = level_mixer();
    DioPlayOptions options = dio_play_options_music();
    options.fade_in = 1;
    DioVoice voice = dio_mixer_play(mixer, "level", &options, NULL);
    skip_frames(mixer, RATE / 2 + LATENCY - SETTLE - 1);
    assert_levels(mixer, 0.25f, 0.25f);
    skip_frames(mixer, RATE / 2);
    assert_levels(mixer, 0.5f, 0.5f);
    dio_voice_stop(mixer, voice, 0.5f);
    skip_frames(mixer, RATE / 2 - SETTLE);
    assert_true(dio_voice_playing(mixer, voice));
    skip_frames(mixer, 2 * SETTLE);
    assert_false(dio_voice_playing(mixer, voice));
    dio_mixer_destroy(mixer);
}

static void meddle(DioMixer *mixer, DioVoice voice, DioRandom *random) {
    float amount = dio_random_float(random, 0, 1);
    switch (dio_random_int(random, 0, 5)) {
    case 0:
        dio_voice_fade(mixer, voice, amount, 0);
        break;
    case 1:
        dio_voice_move(mixer, voice, (DioVec3){0, 6 * amount - 3, 0});
        break;
    case 2:
        dio_voice_set_pitch(mixer, voice, 0.5f + 2 * amount);
        break;
    case 3:
        dio_mixer_set_listener(mixer, (DioVec3){0}, 360 * amount);
        break;
    case 4:
        dio_mixer_set_volume(mixer, DIO_GROUP_ALL, amount);
        break;
    default:
        dio_mixer_pause(mixer, DIO_GROUP_ALL, amount < 0.3f);
    }
}

TEST(no_change_clicks) {
    DioMixer *mixer = level_mixer();
    DioVoice voice = loop(mixer, "level", 1, 0);
    DioRandom random = {7};
    Frame before, now;
    skip_frames(mixer, SETTLE);
    dio_mixer_mix(mixer, before, 1);
    for (int i = 0; i < RATE + SETTLE; i++) {
        if (i == RATE)
            dio_voice_stop(mixer, voice, 0);
        else if (i % 100 == 0)
            meddle(mixer, voice, &random);
        dio_mixer_mix(mixer, now, 1);
        assert_float_equal(now[LEFT], before[LEFT], 0.003f);
        assert_float_equal(now[RIGHT], before[RIGHT], 0.003f);
        memcpy(before, now, sizeof now);
    }
    assert_levels(mixer, 0, 0);
    dio_mixer_destroy(mixer);
}

TEST(all_the_voices_at_once_are_limited_not_clipped) {
    DioMixer *mixer = mixer_with("tone", tone(1000, RATE));
    for (int i = 0; i < DIO_MAX_VOICES; i++)
        assert_true(loop(mixer, "tone", 1, 0));
    Frame heard[TENTH];
    dio_mixer_mix(mixer, heard[0], TENTH);
    for (int i = LATENCY; i < TENTH; i++)
        assert_float_equal(heard[i][LEFT], (float)(0.99 * wave(1000, i - LATENCY, RATE)), 1e-4f);
    dio_mixer_stop(mixer, DIO_GROUP_ALL, 0);
    loop(mixer, "tone", 1, 0);
    skip_frames(mixer, 15 * TENTH);
    listen_to(mixer, heard);
    assert_float_equal(amplitude(heard, LEFT, 1000), 0.5f, 1e-4f);
    dio_mixer_destroy(mixer);
}

TEST(past_the_limit_the_quietest_gives_way) {
    DioMixer *mixer = level_mixer();
    DioVoice voices[DIO_MAX_VOICES];
    for (int i = 0; i < DIO_MAX_VOICES; i++)
        voices[i] = loop(mixer, "level", i == 100 ? 0.5f : 1, 0);
    dio_voice_move(mixer, voices[200], (DioVec3){20, 0, 0});
    skip_frames(mixer, 1);
    assert_false(loop(mixer, "level", 0.01f, 0));
    const int order[] = {200, 100, 0, 1};
    for (int i = 0; i < COUNT_OF(order); i++) {
        assert_true(dio_voice_playing(mixer, voices[order[i]]));
        assert_true(loop(mixer, "level", 1, 0));
        assert_false(dio_voice_playing(mixer, voices[order[i]]));
    }
    for (int i = 0; i < 1000; i++)
        assert_true(loop(mixer, "level", 1, 0));
    assert_int_equal(dio_mixer_voice_count(mixer), DIO_MAX_VOICES);
    dio_mixer_destroy(mixer);
}

TEST(names_come_and_go_while_their_sounds_play) {
    DioMixer *mixer = level_mixer();
    loop(mixer, "level", 1, 0);
    const char *names[] = {"m", "a", "z", "level", "b"};
    DioSound *silence = dio_sound_create((float[]){NAN}, 1, 1, RATE, NULL);
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_true(dio_mixer_add(mixer, names[i], silence, NULL));
    dio_sound_release(silence);
    for (int i = 0; i < COUNT_OF(names); i++) {
        assert_true(loop(mixer, names[i], 1, 0));
        dio_mixer_remove(mixer, names[i]);
        assert_false(loop(mixer, names[i], 1, 0));
    }
    assert_levels(mixer, 0.5f, 0.5f);
    DioError error;
    assert_false(dio_mixer_play(mixer, "hop", NULL, &error));
    assert_string_equal(error.message, "there is no sound named \"hop\"");
    dio_mixer_destroy(mixer);
}

typedef struct Device {
    DioMixer *mixer;
    atomic_bool done;
    float peak;
} Device;

static void *run_device(void *context) {
    Device *device = context;
    for (int i = 0; i < RATE / 2; i++) {
        Frame frame;
        dio_mixer_mix(device->mixer, frame, 1);
        device->peak = fmaxf(device->peak, isnan(frame[LEFT]) ? INFINITY : fabsf(frame[LEFT]));
    }
    device->done = true;
    return NULL;
}

TEST(one_thread_mixes_while_another_plays) {
    Device device = {.mixer = level_mixer()};
    loop(device.mixer, "level", 1, 0);
    skip_frames(device.mixer, SETTLE - 1);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_device, &device), 0);
    DioRandom random = {3};
    for (int i = 0; i < 3000 && !device.done; i++) {
        DioVoice voice = dio_mixer_play(device.mixer, "level", NULL, NULL);
        assert_true(voice);
        meddle(device.mixer, voice, &random);
        dio_mixer_update(device.mixer);
    }
    pthread_join(thread, NULL);
    assert_true(device.peak >= 0.5f && device.peak < 1);
    dio_mixer_destroy(device.mixer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_at_the_mixers_rate_comes_out_unchanged_and_ends),
        cmocka_unit_test(resampling_is_within_60_db_of_the_true_wave),
        cmocka_unit_test(what_is_too_high_for_the_output_does_not_alias),
        cmocka_unit_test(balance_follows_the_listener_and_volume_the_distance),
        cmocka_unit_test(play_at_plays_once_from_its_place),
        cmocka_unit_test(groups_scale_pause_and_stop_their_own_voices),
        cmocka_unit_test(fades_take_their_time),
        cmocka_unit_test(no_change_clicks),
        cmocka_unit_test(all_the_voices_at_once_are_limited_not_clipped),
        cmocka_unit_test(past_the_limit_the_quietest_gives_way),
        cmocka_unit_test(names_come_and_go_while_their_sounds_play),
        cmocka_unit_test(one_thread_mixes_while_another_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
