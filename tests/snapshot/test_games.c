// Snapshots of whole games.
#include "snapshot/check.h"

static DioApp *create(const DioGame *game, DioAppOptions options) {
    DioApp *app = dio_app_create(game, &options, &error);
    assert_done(app);
    return app;
}

static void play(DioApp *app, DioRandom random, int steps) {
    for (int i = 0; i < steps; i++) {
        yard_send_input(app, &random);
        if (!dio_app_step(app)) // by the pause menu's Quit
            assert_done(dio_app_finish(app, &error));
    }
}

static DioSnapshot *take(DioApp *app) {
    DioSnapshot *snapshot = dio_app_snapshot(app, &error);
    assert_done(snapshot);
    return snapshot;
}

static void assert_same(DioApp *a, DioApp *b) {
    assert_string_equal(top_state(a), top_state(b));
    assert_int_equal(dio_app_hash(a), dio_app_hash(b));
    assert_int_equal(app_picture(a), app_picture(b));
}

// A phone, where nothing can be quit.
static const DioDevice tablet = {.scale = 2, .keyboard = true};

TEST(a_restored_game_goes_on_as_one_that_never_stopped) {
    for (int seed = 0; seed < rounds(12); seed++) {
        DioRandom random = {(uint64_t)seed};
        DioApp *steady =
            create(&yard_game, (DioAppOptions){.seed = (uint64_t)seed, .values = {"4"}});
        dio_input_send_device(steady, seed % 2 ? tablet : (DioDevice){.keyboard = true});
        play(steady, (DioRandom){dio_random_bits(&random)}, dio_random_int(&random, 1, 900));
        yard_send_input(steady, &random); // which is still waiting
        DioSnapshot *snapshot = take(steady);

        DioApp *other = create(&yard_game, (DioAppOptions){0}),
               *back = create(&yard_game, (DioAppOptions){0});
        assert_done(dio_app_restore(other, snapshot, &error));
        assert_done(dio_app_restore(back, snapshot, &error));
        play(back, (DioRandom){99}, dio_random_int(&random, 1, 200));
        assert_done(dio_app_restore(back, snapshot, &error));
        assert_string_equal(dio_app_option(other, "mood"), "4");
        for (int part = 0; part < 3; part++) {
            assert_same(steady, other);
            assert_same(steady, back);
            DioRandom inputs = {dio_random_bits(&random)};
            play(steady, inputs, 1 + 100 * part), play(other, inputs, 1 + 100 * part),
                play(back, inputs, 1 + 100 * part);
        }
        assert_same(steady, other);
        assert_same(steady, back);
        dio_snapshot_destroy(snapshot);
        dio_app_destroy(steady), dio_app_destroy(other), dio_app_destroy(back);
    }
}

TEST(a_forged_snapshot_is_refused_with_nothing_changed_or_else_runs) {
    DioRandom random = {2};
    int refused = 0;
    for (int story = 0; story < 2; story++) {
        DioApp *app = create(&yard_game, (DioAppOptions){0});
        tap(app, DIO_KEY_C);
        tap(app, story ? DIO_KEY_T : DIO_KEY_I);
        run_steps(app, 30);
        DioSnapshot *good = take(app);
        uint64_t hash = dio_app_hash(app), picture = app_picture(app);
        for (int i = 0; i < rounds(60); i++) {
            DioSnapshot *bad = forged(good, &random);
            if (dio_app_restore(app, bad, &error)) {
                for (int step = 0; step < 3; step++)
                    dio_app_step(app);
                app_picture(app);
                dio_app_destroy(app);
                app = create(&yard_game, (DioAppOptions){0});
                assert_done(dio_app_restore(app, good, &error));
            } else {
                refused++;
                assert_true(dio_app_hash(app) == hash && app_picture(app) == picture);
            }
            dio_snapshot_destroy(bad);
        }
        dio_snapshot_destroy(good);
        dio_app_destroy(app);
    }
    assert_true(refused > 30);
}

TEST(a_world_that_the_state_has_freed_since_is_built_again) {
    DioApp *app = create(&yard_game, (DioAppOptions){0});
    run_steps(app, 20);
    DioSnapshot *snapshot = take(app);
    uint64_t hash = dio_app_hash(app), picture = app_picture(app);
    ((YardGame *)dio_app_data(app))->motto[0] = '!';
    tap(app, DIO_KEY_C);
    tap(app, DIO_KEY_C);
    assert_done(dio_app_restore(app, snapshot, &error));
    assert_true(dio_app_hash(app) == hash && app_picture(app) == picture);
    dio_snapshot_destroy(snapshot);
    dio_app_destroy(app);
}

TEST(a_replay_carries_on_from_a_saved_state) {
    enter_empty_folder("snapshot_replay");
    DioApp *whole = create(&yard_game, (DioAppOptions){.seed = 7, .record = "run.replay"});
    dio_input_send_device(whole, tablet);
    play(whole, (DioRandom){7}, 100);
    tap(whole, DIO_KEY_F5);
    play(whole, (DioRandom){8}, 200);
    tap(whole, DIO_KEY_F9); // of a slot from before the state was saved
    play(whole, (DioRandom){9}, 100);
    assert_done(dio_app_finish(whole, &error));
    assert_true(dio_app_seconds(whole) < 4);

    const DioAppOptions parts[] = {{.replay = "run.replay", .seconds = 3, .save_state = "half"},
                                   {.replay = "run.replay", .load_state = "half"}};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        DioApp *app = create(&yard_game, parts[i]);
        while (dio_app_step(app))
            continue;
        assert_done(dio_app_finish(app, &error)); // which compares the end with the recording's
        if (i)
            assert_same(app, whole);
        dio_app_destroy(app);
    }
    dio_app_destroy(whole);

    DioApp *app = create(&yard_game, (DioAppOptions){.load_state = "half", .seconds = 4});
    int steps = 1;
    while (dio_app_step(app))
        steps++;
    assert_int_equal(steps, DIO_STEP_RATE); // the time counts from the start of the whole run
    dio_app_destroy(app);

    app = create(&yard_game, (DioAppOptions){.seed = 8, .save_state = "other"});
    assert_done(dio_app_finish(app, &error));
    dio_app_destroy(app);
    assert_refused(dio_app_create(&yard_game,
                                  &(DioAppOptions){.replay = "run.replay", .load_state = "other"},
                                  &error),
                   "other: it is not from the run that run.replay recorded");
    assert_refused(dio_app_create(&yard_game, &(DioAppOptions){.save_state = "no/folder"}, &error),
                   "no/folder: ");
}

static double no_time(void) {
    return 0;
}

static DioApp *run_through(const DioGame *game, DioAppOptions options) {
    DioApp *app = create(game, options);
    while (dio_app_step(app))
        continue;
    assert_done(dio_app_finish(app, &error));
    return app;
}

TEST(a_replay_that_is_recorded_from_a_state_holds_it) {
    enter_empty_folder("snapshot_recorded");
    dio_app_destroy(
        run_through(&yard_game, (DioAppOptions){.seconds = 0.1, .save_state = "early"}));
    DioApp *app = create(&yard_game, (DioAppOptions){.save_state = "held"});
    dio_input_send_action(app, "forward", true);
    run_steps(app, 10);
    assert_done(dio_app_finish(app, &error));
    dio_app_destroy(app);

    // At a window, which has a clock, that key is not held.
    DioApp *recorded = create(
        &yard_game, (DioAppOptions){.load_state = "held", .record = "rest", .clock = no_time});
    run_steps(recorded, 30);
    play(recorded, (DioRandom){3}, 90);
    assert_done(dio_app_finish(recorded, &error));
    const DioAppOptions runs[] = {{.replay = "rest", .seconds = 1, .save_state = "later"},
                                  {.replay = "rest"},
                                  {.replay = "rest", .load_state = "held"},
                                  {.replay = "rest", .load_state = "later"}};
    for (int i = 0; i < COUNT_OF(runs); i++) {
        app = run_through(&yard_game, runs[i]);
        if (i)
            assert_same(app, recorded);
        dio_app_destroy(app);
    }
    dio_app_destroy(recorded);
    assert_refused(dio_app_create(&yard_game,
                                  &(DioAppOptions){.replay = "rest", .load_state = "early"},
                                  &error),
                   "early: it is from before the start of rest");
}

TEST(a_run_writes_over_none_of_its_other_files) {
    enter_empty_folder("snapshot_apart");
    dio_app_destroy(run_through(
        &yard_game, (DioAppOptions){.seconds = 0.1, .record = "run", .save_state = "state"}));
    const DioAppOptions clashes[] = {{.replay = "run", .save_state = "./run"},
                                     {.replay = "run", .sound = "run"},
                                     {.load_state = "state", .record = "state"},
                                     {.load_state = "state", .shot = "state"},
                                     {.record = "new", .save_state = "new"}};
    for (int i = 0; i < COUNT_OF(clashes); i++)
        assert_refused(dio_app_create(&yard_game, &clashes[i], &error), "it cannot be both the ");
    dio_app_destroy(run_through(
        &yard_game,
        (DioAppOptions){.replay = "run", .load_state = "state", .save_state = "state"}));
}

static void assert_yard_refused_by(DioGame game, const char *cause) {
    DioApp *yard = create(&yard_game, (DioAppOptions){0}), *app = create(&game, (DioAppOptions){0});
    tap(yard, DIO_KEY_I);
    run_steps(app, 20);
    DioSnapshot *snapshot = take(yard);
    uint64_t before = hash_of(take(app));
    assert_refused(dio_app_restore(app, snapshot, &error), cause);
    assert_int_equal(hash_of(take(app)), before);
    dio_snapshot_destroy(snapshot);
    dio_app_destroy(yard), dio_app_destroy(app);
}

TEST(a_snapshot_that_the_game_cannot_take_is_refused_with_the_reason) {
    DioGame game = yard_game;
    game.name = "barn";
    assert_yard_refused_by(game, "another game, 'yard'");
    game = yard_game;
    game.version = 1;
    assert_yard_refused_by(game, "newer version of this game");
    game = yard_game;
    game.states = (DioState[]){yard_game.states[0], {0}};
    assert_yard_refused_by(game, "no state named 'bag'");
}

static void save_in_update(DioApp *app, void *data) {
    (void)data;
    assert_refused(dio_app_snapshot(app, &error), "use dio_app_save");
    dio_app_quit(app);
}

static void assert_unsaved(DioState state, void *user, const char *cause) {
    DioApp *app =
        create(&(DioGame){.name = "game", .states = (DioState[]){state, {0}}, .user = user},
               (DioAppOptions){0});
    assert_refused(dio_app_snapshot(app, &error), cause);
    dio_app_destroy(app);
}

static bool load_own_scene(DioApp *app, void *data, DioError *cause) {
    (void)app, (void)cause;
    return (*(DioScene **)data = yard_scene(true, 0));
}

static void unload_own_scene(DioApp *app, void *data) {
    (void)app;
    dio_scene_destroy(*(DioScene **)data);
}

TEST(what_cannot_be_saved_is_named) {
    assert_unsaved((DioState){"play", .size = 4}, NULL,
                   "the state 'play' has data, but no `fields`");
    assert_unsaved((DioState){.name = "play"}, &error, "the game has data, but no `fields`");
    assert_unsaved((DioState){"play", sizeof(DioScene *), load_own_scene,
                              .unload = unload_own_scene,
                              .fields = (DioField[]){DIO_WHOLE(DioScene *), {0}}},
                   NULL, "not a scene that the app owns");
    DioApp *app = create(
        &(DioGame){.name = "game", .states = (DioState[]){{"play", .update = save_in_update}, {0}}},
        (DioAppOptions){0});
    assert_false(dio_app_step(app));
    dio_app_destroy(app);
}

static bool equip_with_bomb(DioApp *app, DioScene *scene, DioError *cause) {
    (void)app;
    dio_scene_register(scene, &(DioEntityType){.name = "bomb"}, NULL); // unless it has it
    return dio_entity_timer_name(scene, "fuse", dio_entity_stop, cause);
}

static bool load_empty_scene(DioApp *app, void *data, DioError *cause) {
    DioWorld *world = dio_world_create(1, 1, cause);
    *(DioScene **)data = dio_app_scene_in(app, world, cause);
    dio_world_destroy(world);
    return *(DioScene **)data;
}

TEST(a_save_that_only_this_process_could_load_is_refused) {
    enter_empty_folder("snapshot_equipment");
    const DioState states[] = {{"play", sizeof(DioScene *), load_empty_scene,
                                .fields = (DioField[]){DIO_WHOLE(DioScene *), {0}}},
                               {0}};
    const char *const causes[] = {
        "the entity type 'bomb' must be registered in the load of the state 'play'",
        "the timer 'fuse' must be named in the load", NULL};
    for (int i = 0; i < COUNT_OF(causes); i++) {
        DioGame game = {
            .name = "late", .states = states, .equip = causes[i] ? NULL : equip_with_bomb};
        DioApp *app = create(&game, (DioAppOptions){.save_state = "state"});
        DioScene *scene = *(DioScene **)dio_app_state_data(app, "play");
        assert_done(equip_with_bomb(app, scene, &error));
        dio_entity_after(dio_entity_spawn(scene, i == 1 ? NULL : "bomb", (DioVec3){0}, NULL), 9,
                         dio_entity_stop);
        dio_app_save(app, "1");
        run_steps(app, 1);
        assert_int_equal(dio_app_has_save(app, "1"), !causes[i]);
        if (causes[i]) {
            assert_refused(dio_app_finish(app, &error), causes[i]);
        } else {
            assert_done(dio_app_finish(app, &error));
            dio_app_destroy(create(&game, (DioAppOptions){.load_state = "state"}));
        }
        dio_app_destroy(app);
    }
}

static void write_room(void) {
    write_image("room/floor.png", 2, 2, DIO_WHITE);
    write_text("room/tile.txt", "1,f,floor.png\n");
    write_text("room/map.wall.txt", "...\n...\n");
    write_text("room/map.floor.txt", "fff\nfff\n");
}

TEST(an_adventure_goes_by_names_once_its_story_has_gained_a_line) {
    enter_empty_folder("snapshot_story");
    write_room();
    const char *const stories[] = {
        "room hall room Hall\nwhen !met\n  set met\n",
        "room hall room Hall\nwhen !other\n  set other\nwhen !met\n  wait 9\n  set met\n"};
    DioGame game = yard_game;
    game.states += 2;
    game.source_folder = ".";
    DioSnapshot *snapshot = NULL;
    for (int i = 0; i < 2; i++) {
        write_text("story.txt", stories[i]);
        DioApp *app = create(&game, (DioAppOptions){0});
        if (snapshot)
            assert_done(dio_app_restore(app, snapshot, &error));
        run_steps(app, 5);
        const DioAdventure *adventure = *(DioAdventure **)dio_app_state_data(app, "story");
        assert_true(dio_adventure_holds(adventure, "met") &&
                    dio_adventure_holds(adventure, "other") == i);
        dio_snapshot_destroy(snapshot);
        snapshot = take(app);
        dio_app_destroy(app);
    }
    dio_snapshot_destroy(snapshot);
}

static void enter_room_late(DioApp *app, void *data) {
    DioPlayer *player = data;
    if (!player->walker.scene)
        dio_player_load(app, player, "room", NULL);
    dio_player_update(app, player);
}

static void draw_player(DioApp *app, void *data) {
    dio_player_draw(app, data);
}

TEST(a_level_and_a_figure_from_after_the_load_are_made_again) {
    enter_empty_folder("snapshot_late");
    write_room();
    const DioState states[] = {{"play", sizeof(DioPlayer), .update = enter_room_late,
                                .draw = draw_player,
                                .fields = (DioField[]){DIO_WHOLE(DioPlayer), {0}}},
                               {0}};
    DioGame game = {.name = "late", .states = states};
    DioApp *app = create(&game, (DioAppOptions){0}), *other = create(&game, (DioAppOptions){0});
    run_steps(app, 5);
    DioSnapshot *snapshot = take(app);
    assert_in_range(size_of(snapshot), 0, 8000);
    assert_done(dio_app_restore(other, snapshot, &error));
    assert_same(app, other);
    dio_snapshot_destroy(snapshot);
    dio_app_destroy(app), dio_app_destroy(other);
}

// ---- Stepping back

TEST(the_debug_pages_step_back_through_half_a_minute) {
    DioGame game = yard_game;
    game.states += 2;
    DioApp *app = create(&game, (DioAppOptions){.develop = true, .clock = no_time});
    run_steps(app, 31 * DIO_STEP_RATE);
    tap(app, DIO_KEY_COMMA); // it does nothing without a page
    tap(app, DIO_KEY_F3);
    uint64_t before = dio_app_hash(app);
    double then = dio_app_seconds(app);
    run_steps(app, 1);
    uint64_t after = dio_app_hash(app);
    tap(app, DIO_KEY_COMMA);
    run_steps(app, 10);
    assert_true(dio_app_hash(app) == before && dio_app_seconds(app) == then && before != after);
    tap(app, DIO_KEY_PERIOD);
    assert_int_equal(dio_app_hash(app), after);

    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, DIO_KEY_LEFT_SHIFT, DIO_CONTROL_FULL});
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, DIO_KEY_COMMA, DIO_CONTROL_FULL});
    run_steps(app, 300);
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, DIO_KEY_COMMA, 0});
    double earliest = dio_app_seconds(app);
    assert_true(then - earliest > 29.9 && then - earliest < 30.1);
    tap(app, DIO_KEY_ENTER);
    run_steps(app, 10);
    assert_true(dio_app_seconds(app) > earliest && dio_app_seconds(app) < earliest + 1);
    dio_app_destroy(app);
}

TEST(a_long_pause_does_not_use_up_the_half_minute) {
    DioGame game = yard_game;
    game.states += 2;
    DioApp *app = create(&game, (DioAppOptions){.develop = true, .clock = no_time});
    run_steps(app, 2 * DIO_STEP_RATE);
    dio_app_open(app, "pause");
    run_steps(app, 40 * DIO_STEP_RATE);
    tap(app, DIO_KEY_F3);
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, DIO_KEY_LEFT_SHIFT, DIO_CONTROL_FULL});
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, DIO_KEY_COMMA, DIO_CONTROL_FULL});
    run_steps(app, 300);
    assert_true(dio_app_seconds(app) < 0.1 && !dio_app_overlay(app));
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_game_goes_on_as_one_that_never_stopped),
        cmocka_unit_test(a_forged_snapshot_is_refused_with_nothing_changed_or_else_runs),
        cmocka_unit_test(a_world_that_the_state_has_freed_since_is_built_again),
        cmocka_unit_test(a_replay_carries_on_from_a_saved_state),
        cmocka_unit_test(a_snapshot_that_the_game_cannot_take_is_refused_with_the_reason),
        cmocka_unit_test(a_replay_that_is_recorded_from_a_state_holds_it),
        cmocka_unit_test(a_run_writes_over_none_of_its_other_files),
        cmocka_unit_test(what_cannot_be_saved_is_named),
        cmocka_unit_test(a_save_that_only_this_process_could_load_is_refused),
        cmocka_unit_test(an_adventure_goes_by_names_once_its_story_has_gained_a_line),
        cmocka_unit_test(a_level_and_a_figure_from_after_the_load_are_made_again),
        cmocka_unit_test(the_debug_pages_step_back_through_half_a_minute),
        cmocka_unit_test(a_long_pause_does_not_use_up_the_half_minute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
