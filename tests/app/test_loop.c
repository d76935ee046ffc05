// The clock, the states and what they own.
#include "support/probe.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

TEST(any_refresh_rate_gives_the_same_speed) {
    const int rates[] = {30, 60, 144, 240};
    for (int i = 0; i < 4; i++) {
        Probe probe = {0};
        DioApp *app = probe_start(&probe, NULL);
        for (int frame = 1; frame <= 10 * rates[i]; frame++)
            assert_true(dio_app_advance(app, 1.0 / rates[i]));
        assert_int_equal(probe.updates, 600);
        dio_app_destroy(app);
    }
}

static void note_time_shown(DioApp *app, void *data) {
    (void)data;
    *(double *)dio_app_data(app) = dio_app_seconds(app) + dio_app_blend(app) / DIO_STEP_RATE;
}

TEST(what_is_drawn_follows_the_wall_clock_between_steps) {
    DioState states[] = {{.name = "a", .draw = note_time_shown}, {0}};
    double shown = 0, clock = 0.02;
    DioGame game = {.name = "t", .width = 1, .height = 1, .states = states, .user = &shown};
    DioApp *app = dio_app_create(&game, NULL, NULL);
    dio_app_advance(app, clock);
    DioRandom random = {1};
    for (int frame = 0; frame < 500; frame++) {
        double seconds = dio_random_float(&random, 0.001f, 0.05f);
        clock += seconds;
        dio_app_advance(app, seconds);
        assert_true(dio_app_draw(app, &(DioImage){&(DioColor){0}, 1, 1, 1}));
        assert_true(fabs(shown - clock) < 1e-6);
    }
    dio_app_destroy(app);
}

TEST(a_stall_is_not_caught_up) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, NULL);
    dio_app_advance(app, 3);
    assert_int_equal(probe.updates, 15);
    dio_app_advance(app, 1.0 / 60);
    assert_int_equal(probe.updates, 16);
    dio_app_destroy(app);
}

TEST(losing_focus_releases_keys_and_stops_the_clock) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, NULL);
    dio_input_send_action(app, "jump", true);
    run_steps(app, 1);
    dio_input_send(app, (DioEvent){DIO_EVENT_FOCUS, 0, 0});
    for (int i = 0; i < 50; i++) {
        dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, i, i});
        dio_app_advance(app, 0.1);
    }
    assert_int_equal(probe.updates, 2);
    assert_int_equal(probe.releases, 1);
    assert_true(dio_app_wishes(app).silence);
    dio_input_send(app, (DioEvent){DIO_EVENT_FOCUS, 1, 0});
    dio_app_advance(app, 0.1);
    assert_int_equal(probe.updates, 8);
    assert_false(dio_action_held(app, "jump"));
    dio_app_destroy(app);
}

// ---- States write what happens to them into the game's data.

static void note(DioApp *app, const char *word) {
    char *log = dio_app_data(app);
    snprintf(log + strlen(log), 256 - strlen(log), "%s ", word);
}

static void note_freed(void *app) {
    note(app, "freed");
}

static bool load(DioApp *app, void *data, DioError *error) {
    assert_int_equal(*(int *)data, 0);
    *(int *)data = 1;
    note(app, "load");
    return dio_app_own(app, app, note_freed, error);
}

static void update(DioApp *app, void *data) {
    (void)data;
    note(app, dio_app_state(app));
    if (dio_action_pressed(app, "accept"))
        dio_app_switch(app, "b");
}

static void unload(DioApp *app, void *data) {
    (void)data;
    note(app, "unload");
}

static bool load_missing(DioApp *app, void *data, DioError *error) {
    (void)data;
    return dio_app_texture(app, "missing.png", error);
}

static const DioState states[] = {
    {"a", sizeof(int), load, update, .unload = unload, .pause = "pause", .captures_mouse = true},
    {"b", sizeof(int), load, update, .unload = unload},
    {.name = "broken", .load = load_missing},
    {0}};
static const DioGame game = {.name = "t", .states = states, .size = 256, .source_folder = "art"};

TEST(a_switch_unloads_then_loads_and_the_press_acts_once) {
    DioApp *app = dio_app_create(&game, NULL, NULL);
    run_steps(app, 1);
    tap(app, DIO_KEY_ENTER);
    assert_string_equal(dio_app_data(app), "load a a unload freed load b b ");
    assert_null(dio_app_state_data(app, "a"));
    dio_app_destroy(app);
}

TEST(an_overlay_holds_the_state_below_and_a_still_one_idles) {
    DioApp *app = dio_app_create(&game, NULL, NULL);
    run_steps(app, 1);
    assert_true(dio_app_wishes(app).capture_mouse && !dio_app_wishes(app).idle);
    tap(app, DIO_KEY_P);
    assert_string_equal(dio_app_overlay(app), "pause");
    assert_true(dio_app_wishes(app).draw && !dio_app_wishes(app).capture_mouse);
    DioImage *image = dio_image_create(640, 360, NULL);
    assert_true(dio_app_draw(app, image));
    run_steps(app, 100);
    assert_true(dio_app_wishes(app).idle && !dio_app_wishes(app).draw);
    assert_string_equal(dio_app_data(app), "load a ");
    tap(app, DIO_KEY_ESCAPE);
    assert_null(dio_app_overlay(app));
    dio_input_send(app, (DioEvent){DIO_EVENT_FOCUS, 0, 0});
    run_steps(app, 1);
    assert_string_equal(dio_app_overlay(app), "pause");
    dio_image_destroy(image);
    dio_app_destroy(app);
}

TEST(mistakes_end_the_game_with_their_cause) {
    const char *cases[][2] = {{"broken", "art/missing.png"}, {"typo", "no state named 'typo'"}};
    for (int i = 0; i < 2; i++) {
        DioApp *app = dio_app_create(&game, NULL, NULL);
        dio_app_switch(app, cases[i][0]);
        assert_false(dio_app_step(app));
        DioError error;
        assert_false(dio_app_finish(app, &error));
        assert_non_null(strstr(error.message, cases[i][1]));
        dio_app_destroy(app);
    }
}

static void draw_layers(DioApp *app, void *data) {
    (void)data;
    dio_draw_clear(dio_app_frame(app), DIO_RGB(0, 0, 200));
    dio_draw_rect(dio_app_canvas(app), (DioRect){1, 0, 2, 1}, DIO_RGBA(200, 0, 0, 128));
    dio_draw_rect(dio_app_canvas(app), (DioRect){2, 0, 2, 1}, DIO_RGBA(0, 200, 0, 128));
}

TEST(the_canvas_looks_the_same_at_any_resolution) {
    DioState layered[] = {{.name = "a", .draw = draw_layers}, {0}};
    DioGame tiny = {.name = "t", .width = 4, .height = 1, .states = layered};
    DioApp *app = dio_app_create(&tiny, NULL, NULL);
    run_steps(app, 1);
    DioColor small[4], large[3][12];
    assert_true(dio_app_draw(app, &(DioImage){small, 4, 1, 4}));
    assert_true(dio_app_draw(app, &(DioImage){large[0], 12, 3, 12}));
    assert_int_equal(small[1], DIO_RGB(100, 0, 100));
    for (int x = 0; x < 12; x++)
        for (int shift = 0; shift < 32; shift += 8)
            assert_in_range((large[2][x] >> shift & 255) + 2 - (small[x / 3] >> shift & 255), 0, 4);
    dio_app_destroy(app);
}

static void play_loop(DioApp *app, void *data) {
    const Probe *probe = data;
    DioPlayOptions options = dio_play_options();
    options.loop = true;
    if (probe->updates == 1)
        dio_app_play(app, "tone.wav", &options);
}

static TestPath folder_with_tone(void) {
    TestPath folder = fresh_folder("loop");
    DioWavWriter *wav = dio_wav_open(path_in(&folder, "tone.wav").text, 1, 8000, NULL);
    assert_true(dio_wav_write(wav, (float[]){0.5f, 0.5f, -0.5f, -0.5f}, 4, NULL));
    assert_true(dio_wav_close(wav, NULL));
    return folder;
}

TEST(a_loop_is_heard_and_ends_with_its_state) {
    TestPath folder = folder_with_tone(), heard = path_in(&folder, "heard.wav");
    Probe probe = {.update = play_loop};
    DioApp *app =
        probe_start(&probe, &(DioAppOptions){.data_folder = folder.text, .sound = heard.text});
    run_steps(app, 30);
    assert_int_equal(dio_mixer_voice_count(dio_app_mixer(app)), 1);
    dio_app_switch(app, "probe");
    run_steps(app, 30);
    assert_int_equal(dio_mixer_voice_count(dio_app_mixer(app)), 0);
    assert_true(dio_app_finish(app, NULL));
    dio_app_destroy(app);
    DioSound *sound = dio_sound_load(heard.text, NULL);
    assert_float_equal(dio_sound_seconds(sound), 1, 1e-6);
    dio_sound_release(sound);
}

TEST(a_sound_that_nobody_hears_lasts_its_length) {
    Probe probe = {0};
    DioApp *app = probe_start(&probe, NULL);
    DioMixer *mixer = dio_app_mixer(app);
    DioSound *second = dio_sound_create((float[8000]){1}, 8000, 1, 8000, NULL);
    assert_true(dio_mixer_add(mixer, "second", second, NULL));
    dio_sound_release(second);
    DioVoice voice = dio_mixer_play(mixer, "second", NULL, NULL);
    run_steps(app, DIO_STEP_RATE - 4);
    assert_true(dio_voice_playing(mixer, voice));
    run_steps(app, 8);
    assert_false(dio_voice_playing(mixer, voice));
    dio_app_destroy(app);
}

static bool load_tone(DioApp *app, void *data, DioError *error) {
    (void)data;
    return dio_app_sound(app, "tone.wav", error);
}

static void play_tone(DioApp *app, void *data) {
    (void)data;
    assert_int_not_equal(dio_app_play(app, "tone.wav", NULL), 0);
}

// The overlay loads it first, so each of the two has its own.
TEST(an_overlay_does_not_take_the_states_sound_with_it) {
    TestPath folder = folder_with_tone();
    DioState both[] = {{"play", .update = play_tone}, {"briefing", .load = load_tone}, {0}};
    DioGame tone = {.name = "tone", .source_folder = folder.text, .states = both};
    DioApp *app = dio_app_create(&tone, NULL, NULL);
    dio_app_switch(app, "play");
    dio_app_open(app, "briefing");
    run_steps(app, 1);
    dio_app_close(app);
    run_steps(app, 2);
    assert_null(dio_app_overlay(app));
    dio_app_destroy(app);
}

TEST(an_option_that_is_no_int_gives_the_fallback) {
    DioGame loose = probe_game;
    loose.options = (DioOption[]){{.name = "a"}, {.name = "b"}, {.name = "c"}, {.name = "d"}, {0}};
    DioAppOptions options = {.values = {"-7", "many", "4294967297", "3x"}};
    DioApp *app = dio_app_create(&loose, &options, NULL);
    assert_int_equal(dio_app_option_int(app, "a", 5), -7);
    assert_int_equal(dio_app_option_int(app, "b", 5), 5);
    assert_int_equal(dio_app_option_int(app, "c", 5), 5);
    assert_int_equal(dio_app_option_int(app, "d", 5), 5);
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_refresh_rate_gives_the_same_speed),
        cmocka_unit_test(what_is_drawn_follows_the_wall_clock_between_steps),
        cmocka_unit_test(a_stall_is_not_caught_up),
        cmocka_unit_test(losing_focus_releases_keys_and_stops_the_clock),
        cmocka_unit_test(a_switch_unloads_then_loads_and_the_press_acts_once),
        cmocka_unit_test(an_overlay_holds_the_state_below_and_a_still_one_idles),
        cmocka_unit_test(mistakes_end_the_game_with_their_cause),
        cmocka_unit_test(the_canvas_looks_the_same_at_any_resolution),
        cmocka_unit_test(a_loop_is_heard_and_ends_with_its_state),
        cmocka_unit_test(a_sound_that_nobody_hears_lasts_its_length),
        cmocka_unit_test(an_overlay_does_not_take_the_states_sound_with_it),
        cmocka_unit_test(an_option_that_is_no_int_gives_the_fallback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
