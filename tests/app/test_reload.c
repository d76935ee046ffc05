// Live reload and the debug key, on a clock that the test turns.
#include "support/folder.h"
#include "support/probe.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 180 };
static const DioColor red = 0xffff0000, green = 0xff00ff00, blue = 0xff0000ff;

typedef struct Game {
    int loads, reloads;
    DioCamera camera;
    char heard[1024];
    int notices;
} Game;

static bool start_game(DioApp *app, void *data, DioError *error) {
    (void)data;
    return dio_app_texture(app, "badge.png", error) && dio_app_sound(app, "beep.wav", error);
}

static bool load(DioApp *app, void *player, DioError *error) {
    Game *game = dio_app_data(app);
    game->loads++;
    game->reloads += dio_app_reloading(app);
    if (!dio_player_load(app, player, "level", error))
        return false;
    *error = (DioError){DIO_ERROR_DATA, "no curses here"};
    return !dio_object_find(dio_level_world(dio_app_level(app, "level", NULL)), "curse");
}

static void update(DioApp *app, void *player) {
    dio_player_update(app, player);
}

static void draw(DioApp *app, void *player) {
    ((Game *)dio_app_data(app))->camera = dio_player_camera(app, player);
    dio_player_draw(app, player);
    dio_draw_image(dio_app_canvas(app), dio_texture_image(dio_app_texture(app, "badge.png", NULL)),
                   0, HEIGHT / 2);
}

static void hear(const char *message, void *data) {
    Game *game = data;
    snprintf(game->heard, sizeof game->heard, "%s", message);
    game->notices++;
}

static void write_sound(float seconds) {
    static const float samples[8000] = {0};
    DioWavWriter *wav = dio_wav_open("beep.wav", 1, 8000, NULL);
    assert_true(dio_wav_write(wav, samples, (int)(8000 * seconds), NULL));
    assert_true(dio_wav_close(wav, NULL));
}

static const char walls[] = "######\n#....#\n#....#\n#....#\n######\n";

static void write_files(void) {
    enter_empty_folder("reload");
    write_text("level/tile.txt", "0,#,wall.png\n1,B,blue.png\n");
    write_text("level/map.wall.txt", walls);
    write_text("level/shapes.txt", "object,1.5,2.5,player\n");
    write_image("level/wall.png", 1, 1, red);
    write_image("level/blue.png", 1, 1, blue);
    write_image("badge.png", 1, 1, blue);
    write_sound(0.05f);
}

static const DioState states[] = {{"play", sizeof(DioPlayer), load, update, draw, .pause = "pause"},
                                  {0}};

static DioApp *start_with(Game *game, const DioState *own_states, DioAppOptions options) {
    *game = (Game){0};
    DioGame description = {.name = "reload",
                           .width = WIDTH,
                           .height = HEIGHT,
                           .states = own_states,
                           .user = game,
                           .start = start_game,
                           .renderer = {.threads = 1}};
    options.notice = hear;
    options.host = game;
    DioError error;
    DioApp *app = dio_app_create(&description, &options, &error);
    if (!app)
        fail_msg("%s", error.message);
    run_steps(app, 1);
    return app;
}

static DioApp *start(Game *game) {
    write_files();
    return start_with(game, states, (DioAppOptions){.develop = true});
}

static void wait_a_quarter_second(DioApp *app) {
    for (int i = 0; i < DIO_STEP_RATE / 4; i++)
        assert_true(dio_app_advance(app, DIO_STEP));
}

static DioColor pixel(DioApp *app, int x, int y) {
    static DioColor pixels[WIDTH * HEIGHT];
    assert_true(dio_app_draw(app, &(DioImage){pixels, WIDTH, HEIGHT, WIDTH}));
    return pixels[y * WIDTH + x];
}

static DioColor centre(DioApp *app) {
    return pixel(app, WIDTH / 2, HEIGHT / 2);
}

static void hold(DioApp *app, const char *action, int steps) {
    dio_input_send_action(app, action, true);
    run_steps(app, steps);
    dio_input_send_action(app, action, false);
    run_steps(app, 120);
}

static void assert_same_camera(DioCamera a, DioCamera b) {
    assert_int_equal(a.view, b.view);
    // A camera that follows is still easing in, by a hair.
    assert_true(dio_distance(a.position, b.position) < 1e-4f);
    assert_float_equal(a.position.z, b.position.z, 1e-4f);
    assert_true(a.angle == b.angle && a.pitch == b.pitch && a.zoom == b.zoom);
}

TEST(a_saved_texture_or_map_shows_from_where_the_player_stood) {
    Game game;
    DioApp *app = start(&game);
    hold(app, "forward", 20);
    hold(app, "turn_left", 3);
    hold(app, "look_up", 2);
    assert_int_equal(centre(app), red);
    DioCamera before = game.camera;
    assert_true(before.position.x > 2 && before.angle > 5 && before.pitch > 1);

    write_image("level/wall.png", 2, 2, green);
    wait_a_quarter_second(app);
    assert_int_equal(centre(app), green);
    write_text("level/map.wall.txt", "######\n#...B#\n#...B#\n#...B#\n######\n\n");
    wait_a_quarter_second(app);
    assert_int_equal(centre(app), blue);
    assert_same_camera(game.camera, before);
    assert_int_equal(game.loads, 3);
    assert_int_equal(game.reloads, 2);
    dio_app_destroy(app);
}

TEST(the_room_view_keeps_its_turn_and_zoom) {
    Game game;
    DioApp *app = start(&game);
    hold(app, "view", 1);
    hold(app, "turn_left", 9);
    hold(app, "zoom_in", 9);
    centre(app);
    DioCamera before = game.camera;
    write_image("level/wall.png", 2, 2, green);
    wait_a_quarter_second(app);
    centre(app);
    assert_int_equal(game.reloads, 1);
    assert_int_equal(before.view, DIO_VIEW_ROOM);
    assert_same_camera(game.camera, before);
    dio_app_destroy(app);
}

TEST(a_change_shows_while_the_editor_has_the_focus) {
    Game game;
    DioApp *app = start(&game);
    dio_input_send(app, (DioEvent){DIO_EVENT_FOCUS, 0, 0});
    wait_a_quarter_second(app);
    centre(app);
    assert_false(dio_app_wishes(app).draw);
    write_image("level/wall.png", 2, 2, green);
    wait_a_quarter_second(app);
    assert_true(dio_app_wishes(app).draw);
    assert_int_equal(centre(app), green);
    dio_app_destroy(app);
}

TEST(a_broken_file_is_reported_once_over_the_last_good_level) {
    Game game;
    DioApp *app = start(&game);
    DioColor top = pixel(app, 1, 1);
    write_text("level/map.wall.txt", "######\n#..");
    wait_a_quarter_second(app);
    assert_contains(game.heard, "map.wall.txt:2");
    assert_int_not_equal(pixel(app, 1, 1), top);
    assert_int_equal(centre(app), red);
    float x = game.camera.position.x;
    hold(app, "forward", 5);
    wait_a_quarter_second(app);
    centre(app);
    assert_true(game.camera.position.x > x);
    assert_int_equal(game.notices, 1);
    assert_int_equal(game.loads, 1);

    write_text("level/map.wall.txt", walls);
    hold(app, "back", 5);
    wait_a_quarter_second(app);
    assert_int_equal(game.loads, 2);
    assert_int_equal(pixel(app, 1, 1), top);
    dio_app_destroy(app);
}

TEST(files_that_did_not_exist_are_noticed_but_backups_are_not) {
    Game game;
    DioApp *app = start(&game);
    write_text("level/tile.txt~", "a backup");
    wait_a_quarter_second(app);
    assert_int_equal(game.loads, 1);

    write_text("level/tile.txt", "0,#,later/wall.png\n");
    wait_a_quarter_second(app);
    assert_contains(game.heard, "wall.png");
    write_image("level/later/wall.png", 1, 1, green);
    wait_a_quarter_second(app);
    assert_int_equal(centre(app), green);

    write_text("level/level.txt", "ambient,0,0,0\n");
    wait_a_quarter_second(app);
    assert_int_equal(centre(app), DIO_BLACK);
    dio_app_destroy(app);
}

TEST(a_level_that_the_game_refuses_leaves_its_last_picture) {
    Game game;
    DioApp *app = start(&game);
    hold(app, "forward", 10);
    centre(app);
    DioCamera before = game.camera;
    write_text("level/shapes.txt", "object,1.5,2.5,player\nprop,1,1,curse\n");
    wait_a_quarter_second(app);
    wait_a_quarter_second(app);
    assert_string_equal(game.heard, "no curses here");
    assert_int_equal(centre(app), red);

    write_text("level/shapes.txt", "object,1.5,2.5,player\n");
    wait_a_quarter_second(app);
    centre(app);
    assert_string_equal(dio_app_state(app), "play");
    assert_same_camera(game.camera, before);
    assert_true(dio_app_finish(app, NULL));
    dio_app_destroy(app);
}

static void write_tileset(const char *image) {
    char text[256];
    snprintf(text, sizeof text,
             "<tileset tilewidth='1' tileheight='1' tilecount='1' columns='1'>"
             "<image source='%s' width='1' height='1'/></tileset>",
             image);
    write_text("level/set.tsx", text);
}

static bool load_map(DioApp *app, void *player, DioError *error) {
    return dio_player_load(app, player, "map.tmx", error);
}

TEST(a_tiled_map_follows_its_tileset_and_that_its_image) {
    static const DioState map_states[] = {
        {"map", sizeof(DioPlayer), .load = load_map, .update = update, .draw = draw}, {0}};
    write_files();
    write_tileset("wall.png");
    write_text("map.tmx", "<map orientation='orthogonal' width='2' height='1' tilewidth='1' "
                          "tileheight='1'><tileset firstgid='1' source='level/set.tsx'/>"
                          "<layer name='Walls' width='2' height='1'><data encoding='csv'>0,1</data>"
                          "</layer></map>");
    Game game;
    DioApp *app = start_with(&game, map_states, (DioAppOptions){.develop = true});
    assert_int_equal(centre(app), red);
    write_tileset("./blue.png");
    wait_a_quarter_second(app);
    assert_int_equal(centre(app), blue);
    assert_int_equal(remove("level/blue.png"), 0);
    wait_a_quarter_second(app);
    assert_contains(game.heard, "blue.png");
    write_image("level/blue.png", 1, 1, green);
    wait_a_quarter_second(app);
    assert_int_equal(centre(app), green);
    dio_app_destroy(app);
}

TEST(what_the_game_loaded_at_its_start_is_reloaded_too) {
    Game game;
    DioApp *app = start(&game);
    assert_int_equal(pixel(app, 0, HEIGHT / 2), blue);
    write_image("badge.png", 2, 2, green);
    wait_a_quarter_second(app);
    assert_int_equal(pixel(app, 0, HEIGHT / 2), green);
    dio_app_destroy(app);
}

TEST(a_sound_changes_in_place_unless_it_is_looping) {
    Game game;
    DioApp *app = start(&game);
    write_sound(1);
    wait_a_quarter_second(app);
    DioVoice voice = dio_app_play(app, "beep.wav", NULL);
    run_steps(app, DIO_STEP_RATE / 2);
    assert_true(dio_voice_playing(dio_app_mixer(app), voice));
    assert_int_equal(game.loads, 1);

    dio_app_play_music(app, "beep.wav");
    write_sound(0.5f);
    wait_a_quarter_second(app);
    assert_int_equal(game.loads, 2);
    dio_app_destroy(app);
}

TEST(shipped_games_and_recordings_do_not_reload) {
    const DioAppOptions cases[] = {{.develop = false}, {.develop = true, .record = "run.replay"}};
    for (int i = 0; i < 2; i++) {
        Game game;
        write_files();
        DioApp *app = start_with(&game, states, cases[i]);
        write_image("level/wall.png", 2, 2, green);
        wait_a_quarter_second(app);
        assert_int_equal(centre(app), red);
        dio_app_destroy(app);
    }
}

// ---- Adventures

static bool load_story(DioApp *app, void *data, DioError *error) {
    ((Game *)dio_app_data(app))->loads++;
    return (*(DioAdventure **)data = dio_adventure_create(app, "story.txt", error));
}

static void update_story(DioApp *app, void *data) {
    (void)app;
    dio_adventure_update(*(DioAdventure **)data);
}

static DioApp *start_story(Game *game) {
    static const DioState story_states[] = {
        {"story", sizeof(DioAdventure *), .load = load_story, .update = update_story}, {0}};
    write_files();
    write_text("story.txt", "room hall level Hall\nwhen !begun\n  set begun\n");
    return start_with(game, story_states, (DioAppOptions){.develop = true});
}

TEST(an_adventure_keeps_its_progress_through_a_broken_story) {
    Game game;
    DioApp *app = start_story(&game);
    run_steps(app, 5);
    dio_entity_place(dio_adventure_hero(*(DioAdventure **)dio_app_state_data(app, "story")),
                     (DioVec3){3.5f, 1.5f, 0});
    write_text("story.txt", "room hall level Hall\nnonsense\n");
    wait_a_quarter_second(app);
    assert_contains(game.heard, "story.txt:2");
    write_text("story.txt", "room hall level Hall\nwhen begun !more\n  set more\n  set begun\n");
    wait_a_quarter_second(app);
    const DioAdventure *adventure = *(DioAdventure **)dio_app_state_data(app, "story");
    assert_true(dio_adventure_holds(adventure, "more"));
    assert_true(dio_adventure_hero(adventure)->position.x == 3.5f);

    int loads = game.loads;
    write_image("level/wall.png", 2, 2, green);
    wait_a_quarter_second(app);
    assert_int_equal(game.loads, loads + 1);
    dio_app_destroy(app);
}

TEST(a_flag_outlives_a_reload_in_which_the_story_lacks_it) {
    Game game;
    DioApp *app = start_story(&game);
    write_text("story.txt", "room hall level Hall\n");
    wait_a_quarter_second(app);
    write_text("story.txt", "room hall level Hall\nhint\n  set begun\n");
    wait_a_quarter_second(app);
    assert_int_equal(game.loads, 3);
    assert_true(dio_adventure_holds(*(DioAdventure **)dio_app_state_data(app, "story"), "begun"));
    dio_app_destroy(app);
}

static double carried_score(DioApp *app, bool *reloaded) {
    return dio_store_number(dio_app_carry(app, "play", reloaded), "score", 0);
}

TEST(a_carried_store_lasts_through_reloads_until_the_state_is_left) {
    Game game;
    DioApp *app = start(&game);
    bool reloaded;
    DioStore *kept = dio_app_carry(app, "play", NULL);
    assert_true(dio_store_set_number(kept, "score", 7));
    assert_true(carried_score(app, &reloaded) == 7 && !reloaded);
    write_image("level/wall.png", 2, 2, green);
    wait_a_quarter_second(app);
    assert_true(carried_score(app, NULL) == 7);
    assert_true(carried_score(app, &reloaded) == 7 && reloaded);
    assert_true(carried_score(app, &reloaded) == 7 && !reloaded);
    dio_app_switch(app, "play");
    run_steps(app, 1);
    assert_true(carried_score(app, &reloaded) == 0 && !reloaded);
    assert_true(dio_store_set_number(kept, "score", 8) && carried_score(app, NULL) == 8);
    dio_app_destroy(app);

    app = start_with(&game, states, (DioAppOptions){0});
    assert_null(dio_app_carry(app, "play", NULL));
    dio_app_destroy(app);
}

TEST(development_shows_a_levels_warnings_and_a_shipped_game_does_not) {
    for (int develop = 0; develop <= 1; develop++) {
        write_files();
        write_text("level/map.walls.txt", walls);
        Game game;
        dio_app_destroy(start_with(&game, states, (DioAppOptions){.develop = develop}));
        assert_int_equal(strstr(game.heard, "warning: ") != NULL, develop);
    }
}

// ---- The debug key

static int count_pixels(DioApp *app, DioColor color) {
    static DioColor pixels[WIDTH * HEIGHT];
    assert_true(dio_app_draw(app, &(DioImage){pixels, WIDTH, HEIGHT, WIDTH}));
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        count += pixels[i] == color;
    return count;
}

TEST(f3_goes_through_its_pages_and_changes_nothing) {
    const DioColor lamp = DIO_RGB(250, 200, 10);
    Game game, other_game;
    write_files();
    write_text("level/level.txt", "ambient,255,255,255\n");
    write_text("level/shapes.txt", "object,1.5,2.5,player\nlight,4,2,250,200,10,1,0,0.3\n");
    DioApp *app = start_with(&game, states, (DioAppOptions){.develop = true});
    DioApp *shipped = start_with(&other_game, states, (DioAppOptions){0});
    for (int page = 1; page <= 4; page++) {
        tap(app, DIO_KEY_F3);
        tap(shipped, DIO_KEY_F3);
        assert_int_equal(centre(shipped), red);
        assert_int_equal(count_pixels(app, lamp) > 0, page == 1);
        DioColor seen = centre(app), near = pixel(app, WIDTH / 2, HEIGHT * 3 / 4);
        assert_int_equal(seen == red, page == 1 || page == 4);
        if (page == 2)
            assert_true((seen & 255) == (seen >> 8 & 255) && (near & 255) > (seen & 255));
    }
    for (int i = 0; i < 60; i++) {
        dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, DIO_KEY_F3, DIO_CONTROL_FULL});
        dio_input_send_action(app, "forward", true);
        dio_input_send_action(shipped, "forward", true);
        run_steps(app, 2);
        run_steps(shipped, 2);
        centre(app);
    }
    assert_int_equal(dio_app_hash(app), dio_app_hash(shipped));
    dio_app_destroy(app);
    dio_app_destroy(shipped);
}

static void draw_sheet(DioApp *app, void *data) {
    (void)data;
    const DioTexture *frame = dio_sheet_frame(dio_app_sheet(app, "hero.json", NULL), 0);
    dio_draw_image(dio_app_canvas(app), dio_texture_image(frame), WIDTH / 2, HEIGHT / 2);
}

TEST(a_sheet_follows_its_image) {
    static const DioState sheet_states[] = {{"sheet", .draw = draw_sheet}, {0}};
    write_files();
    write_image("hero.png", 1, 1, red);
    write_text("hero.json", "{\"frames\":[{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}],"
                            "\"meta\":{\"image\":\"hero.png\"}}");
    Game game;
    DioApp *app = start_with(&game, sheet_states, (DioAppOptions){.develop = true});
    assert_int_equal(centre(app), red);
    write_image("hero.png", 2, 2, green);
    wait_a_quarter_second(app);
    assert_int_equal(centre(app), green);
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_texture_or_map_shows_from_where_the_player_stood),
        cmocka_unit_test(the_room_view_keeps_its_turn_and_zoom),
        cmocka_unit_test(a_change_shows_while_the_editor_has_the_focus),
        cmocka_unit_test(a_broken_file_is_reported_once_over_the_last_good_level),
        cmocka_unit_test(files_that_did_not_exist_are_noticed_but_backups_are_not),
        cmocka_unit_test(a_level_that_the_game_refuses_leaves_its_last_picture),
        cmocka_unit_test(a_tiled_map_follows_its_tileset_and_that_its_image),
        cmocka_unit_test(what_the_game_loaded_at_its_start_is_reloaded_too),
        cmocka_unit_test(a_sound_changes_in_place_unless_it_is_looping),
        cmocka_unit_test(shipped_games_and_recordings_do_not_reload),
        cmocka_unit_test(an_adventure_keeps_its_progress_through_a_broken_story),
        cmocka_unit_test(a_flag_outlives_a_reload_in_which_the_story_lacks_it),
        cmocka_unit_test(a_carried_store_lasts_through_reloads_until_the_state_is_left),
        cmocka_unit_test(development_shows_a_levels_warnings_and_a_shipped_game_does_not),
        cmocka_unit_test(f3_goes_through_its_pages_and_changes_nothing),
        cmocka_unit_test(a_sheet_follows_its_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
