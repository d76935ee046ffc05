// The player in a level, and replays of it.
#include "base/file.h"
#include "support/devices.h"
#include "support/probe.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static TestPath folder, replay;

static int write_level(void **state) {
    (void)state;
    folder = fresh_folder("play");
    replay = path_in(&folder, "run.replay");
    const char *files[][2] = {
        {"tile.txt", "0,#,white.png\n1,D,white.png,door=1\n"},
        {"level.txt", "fov,81\n"},
        {"obj.map.txt", "P,player\n"},
        {"map.wall.txt", "#########\n#....#..#\n#....D..#\n#....#..#\n#########\n"},
        {"map.obj.txt", ".........\n.........\n.P.......\n.........\n.........\n"}};
    for (int i = 0; i < 5; i++)
        if (!dio_file_write(path_in(&folder, files[i][0]).text, files[i][1], strlen(files[i][1]),
                            NULL))
            return 1;
    DioImage white = {&(DioColor){DIO_WHITE}, 1, 1, 1};
    return !dio_image_save_png(&white, path_in(&folder, "white.png").text, NULL);
}

static bool load(DioApp *app, void *player, DioError *error) {
    return dio_player_load(app, player, folder.text, error);
}

static void update(DioApp *app, void *player) {
    dio_player_update(app, player);
}

static void draw(DioApp *app, void *player) {
    *(DioCamera *)dio_app_data(app) = dio_player_camera(app, player);
    dio_player_draw(app, player);
}

static const DioState states[] = {{"play", sizeof(DioPlayer), load, update, draw, .pause = "pause"},
                                  {0}};
static const DioOption options[] = {{"level", "N", "", 1, 3}, {0}};
static const DioGame game = {.name = "walk",
                             .states = states,
                             .options = options,
                             .size = sizeof(DioCamera),
                             .renderer = {.threads = 1}};

static DioApp *start(DioAppOptions wanted) {
    DioError error;
    DioApp *app = dio_app_create(&game, &wanted, &error);
    if (!app)
        fail_msg("%s", error.message);
    return app;
}

static DioPlayer *player_of(const DioApp *app) {
    return dio_app_state_data(app, "play");
}

static DioVec3 position(const DioApp *app) {
    return dio_player_entity(player_of(app))->position;
}

static DioCamera drawn(DioApp *app) {
    DioColor pixels[32 * 18];
    assert_true(dio_app_draw(app, &(DioImage){pixels, 32, 18, 32}));
    return *(DioCamera *)dio_app_data(app);
}

TEST(the_walker_opens_a_door_and_stops_at_a_wall_through_stalls) {
    DioApp *app = start((DioAppOptions){0});
    dio_input_send_action(app, "forward", true);
    dio_input_send_action(app, "run", true);
    for (int i = 0; i < 16; i++)
        assert_true(dio_app_advance(app, 3));
    assert_float_equal(position(app).x, 7.8f, 0.01f);
    assert_float_equal(position(app).y, 2.5f, 0.01f);
    dio_input_send_look(app, (DioVec2){30, 0});
    run_steps(app, 60);
    assert_float_equal(position(app).y, 1.2f, 0.01f); // it slid north into the corner
    dio_app_destroy(app);
}

static void tap_button(DioApp *app, int y) {
    dio_input_send_touch(app, 1, DIO_TOUCH_DOWN, 597, y);
    dio_input_send_touch(app, 1, DIO_TOUCH_UP, 597, y);
    run_steps(app, 5);
}

TEST(a_finger_can_jump_and_glide_where_the_player_can) {
    enum { FIRST_BUTTON = 196, SECOND_BUTTON = 124 };
    DioApp *app = start((DioAppOptions){0});
    dio_input_send_device(app, PHONE);
    run_steps(app, DIO_STEP_RATE);
    tap_button(app, FIRST_BUTTON);
    assert_true(position(app).z > 0);
    tap_button(app, SECOND_BUTTON);
    assert_int_equal(player_of(app)->view, DIO_VIEW_ROOM);
    player_of(app)->walker.jump_speed = 0;
    run_steps(app, DIO_STEP_RATE);
    tap_button(app, FIRST_BUTTON);
    assert_int_equal(player_of(app)->view, DIO_VIEW_FIRST);
    dio_app_destroy(app);
}

TEST(the_player_takes_the_levels_field_of_view) {
    DioApp *app = start((DioAppOptions){0});
    run_steps(app, 1);
    assert_true(drawn(app).fov == 81);
    dio_app_destroy(app);
}

TEST(a_player_whose_scene_has_been_freed_can_still_be_updated_and_drawn) {
    DioApp *app = start((DioAppOptions){0});
    dio_input_send_action(app, "forward", true);
    run_steps(app, 2);
    dio_app_free(app, player_of(app)->walker.scene);
    tap(app, DIO_KEY_TAB);
    drawn(app);
    assert_null(dio_player_entity(player_of(app)));
    assert_true(load(app, player_of(app), NULL));
    assert_true(position(app).x == 1.5f);
    dio_app_destroy(app);
}

TEST(mouse_look_shows_before_a_step_and_does_not_jump_after) {
    DioApp *app = start((DioAppOptions){0});
    run_steps(app, 1);
    dio_input_send(app, (DioEvent){DIO_EVENT_MOTION, 100, -50});
    for (int i = 0; i < 12; i++) {
        assert_float_equal(drawn(app).angle, -10, 1e-4);
        assert_float_equal(drawn(app).pitch, 5, 1e-4);
        dio_app_advance(app, 1.0 / 240);
    }
    dio_app_destroy(app);
}

TEST(walking_is_drawn_evenly_at_144_hertz) {
    DioApp *app = start((DioAppOptions){0});
    dio_input_send_action(app, "forward", true);
    dio_app_advance(app, 0.25);
    dio_app_advance(app, 0.25);
    for (int frame = 0; frame < 30; frame++) {
        float before = drawn(app).position.x;
        dio_app_advance(app, 1.0 / 144);
        assert_float_equal(drawn(app).position.x - before, 2.6f / 144, 1e-4);
    }
    dio_app_destroy(app);
}

TEST(after_a_glide_a_click_walks_and_a_drag_turns) {
    DioApp *app = start((DioAppOptions){0});
    tap(app, DIO_KEY_TAB);
    assert_true(drawn(app).perspective > 0 && !dio_app_wishes(app).capture_mouse);
    run_steps(app, 60);
    DioCamera camera = drawn(app);
    assert_true(camera.view == DIO_VIEW_ROOM && camera.perspective == 0 && camera.follow);
    DioVec3 screen;
    assert_true(dio_camera_project(&camera, 640, 360, (DioVec3){4.5f, 1.5f, 0}, &screen));
    dio_input_send_click(app, (int)screen.x, (int)screen.y);
    run_steps(app, 150);
    assert_true(hypotf(position(app).x - 4.5f, position(app).y - 1.5f) < 0.05f);

    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, 300, 200});
    dio_input_send_action(app, "click", true);
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, 220, 200});
    dio_input_send_action(app, "click", false);
    run_steps(app, 5);
    assert_false(dio_entity_walking(dio_player_entity(player_of(app))));
    assert_float_equal(dio_angle_between(camera.angle, drawn(app).angle), 45, 1e-3);
    player_of(app)->rig.drag_turns = false;
    dio_input_send_action(app, "click", true);
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, 300, 200});
    dio_input_send_action(app, "click", false);
    run_steps(app, 5);
    assert_float_equal(dio_angle_between(camera.angle, drawn(app).angle), 45, 1e-3);
    tap(app, DIO_KEY_TAB);
    run_steps(app, 60);
    assert_int_equal(drawn(app).view, DIO_VIEW_FIRST);
    dio_app_destroy(app);
}

static void send_at_random(DioApp *app, DioRandom *random) {
    const DioControl controls[] = {DIO_KEY_W,      DIO_KEY_A,       DIO_KEY_SPACE,
                                   DIO_MOUSE_LEFT, DIO_MOUSE_RIGHT, DIO_WHEEL_UP,
                                   DIO_KEY_F,      DIO_KEY_TAB,     DIO_PAD_RIGHT_STICK_LEFT};
    DioEvent event = {(DioEventType)dio_random_int(random, DIO_EVENT_CONTROL, DIO_EVENT_TEXT),
                      dio_random_int(random, -50, 700), dio_random_int(random, -50, 300)};
    if (event.type == DIO_EVENT_CONTROL)
        event.x = (int)controls[dio_random_int(random, 0, 8)];
    dio_input_send(app, event);
}

// Plays at an uneven frame rate, with drawing, as a window would.
static uint64_t record(uint64_t seed, int frames) {
    DioApp *app = start((DioAppOptions){.seed = seed, .values = {"2"}, .record = replay.text});
    DioRandom random = {seed};
    for (int frame = 0; frame < frames; frame++) {
        send_at_random(app, &random);
        assert_true(dio_app_advance(app, dio_random_float(&random, 0, 0.04f)));
        if (frame % 8 == 0)
            drawn(app);
    }
    uint64_t hash = dio_app_hash(app);
    assert_true(dio_app_finish(app, NULL));
    dio_app_destroy(app);
    return hash;
}

TEST(a_replay_repeats_a_run_bit_for_bit) {
    uint64_t last = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        uint64_t hash = record(seed, 600);
        DioApp *app = start((DioAppOptions){.seed = 99, .replay = replay.text});
        assert_int_equal(dio_app_option_int(app, "level", 0), 2);
        while (dio_app_step(app))
            dio_input_send_tap(app, DIO_KEY_S); // which a replay ignores
        assert_int_equal(dio_app_hash(app), hash);
        assert_int_not_equal(hash, last);
        last = hash;
        dio_app_destroy(app);
    }
}

static void keep_notice(const char *message, void *error) {
    (void)snprintf(((DioError *)error)->message, sizeof(DioError){0}.message, "%s", message);
}

static bool replay_with_a_nudge(double seconds, DioError *said) {
    *said = (DioError){0};
    DioApp *app = start((DioAppOptions){
        .replay = replay.text, .seconds = seconds, .notice = keep_notice, .host = said});
    dio_random_bits(dio_app_random(app));
    while (dio_app_step(app))
        continue;
    bool ok = dio_app_finish(app, said);
    dio_app_destroy(app);
    return ok;
}

TEST(a_replay_that_ends_differently_fails_unless_its_hash_is_of_the_first_format) {
    record(1, 20);
    DioError said;
    assert_false(replay_with_a_nudge(0, &said));
    assert_non_null(strstr(said.message, "run.replay: the replay did not end as it was recorded"));
    assert_true(replay_with_a_nudge(0.05, &said) && !*said.message); // it was cut short

    Bytes file;
    assert_true(dio_file_read(replay.text, 1000, &file, NULL));
    file.data[sizeof "Diorama replay"] = 1;
    uint64_t checksum = dio_hash(0, file.data, file.size - 8);
    for (size_t i = 0; i < 8; i++)
        file.data[file.size - 8 + i] = (uint8_t)(checksum >> 8 * i);
    assert_true(dio_file_write(replay.text, file.data, file.size, NULL));
    free(file.data);
    assert_true(replay_with_a_nudge(0, &said));
    assert_non_null(strstr(said.message, "cannot be compared"));
}

static void assert_refused(const DioGame *by, const char *cause) {
    DioError error;
    assert_null(dio_app_create(by, &(DioAppOptions){.replay = replay.text}, &error));
    assert_non_null(strstr(error.message, "run.replay: "));
    assert_non_null(strstr(error.message, cause));
}

TEST(a_damaged_replay_or_another_games_is_refused) {
    record(1, 20);
    assert_refused(&probe_game, "another game, 'walk'");
    DioGame later = game;
    later.version++;
    assert_refused(&later, "another version");
    Bytes file;
    assert_true(dio_file_read(replay.text, 200, &file, NULL));
    for (size_t i = 0; i < file.size; i++) {
        assert_true(dio_file_write(replay.text, file.data, i, NULL));
        assert_refused(&game, "");
        file.data[i] ^= 4;
        assert_true(dio_file_write(replay.text, file.data, file.size, NULL));
        assert_refused(&game, "");
        file.data[i] ^= 4;
    }
    free(file.data);
}

TEST(a_run_that_never_finishes_replays_as_far_as_it_got) {
    DioApp *live = start((DioAppOptions){.record = replay.text});
    for (int round = 0; round < 3; round++) {
        dio_input_send_action(live, round % 2 ? "left" : "forward", true);
        run_steps(live, 7);
        DioApp *copy = start((DioAppOptions){.replay = replay.text});
        while (dio_app_step(copy))
            continue;
        assert_true(dio_app_seconds(copy) == dio_app_seconds(live));
        assert_int_equal(dio_app_hash(copy), dio_app_hash(live));
        dio_app_destroy(copy);
    }
    dio_app_destroy(live);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walker_opens_a_door_and_stops_at_a_wall_through_stalls),
        cmocka_unit_test(mouse_look_shows_before_a_step_and_does_not_jump_after),
        cmocka_unit_test(walking_is_drawn_evenly_at_144_hertz),
        cmocka_unit_test(after_a_glide_a_click_walks_and_a_drag_turns),
        cmocka_unit_test(a_replay_repeats_a_run_bit_for_bit),
        cmocka_unit_test(
            a_replay_that_ends_differently_fails_unless_its_hash_is_of_the_first_format),
        cmocka_unit_test(a_player_whose_scene_has_been_freed_can_still_be_updated_and_drawn),
        cmocka_unit_test(a_finger_can_jump_and_glide_where_the_player_can),
        cmocka_unit_test(the_player_takes_the_levels_field_of_view),
        cmocka_unit_test(a_damaged_replay_or_another_games_is_refused),
        cmocka_unit_test(a_run_that_never_finishes_replays_as_far_as_it_got),
    };
    return cmocka_run_group_tests(tests, write_level, NULL);
}
