// Rooms can be finished, and cannot be made impossible.
#include "bot.h"
#include "support/folder.h"

#include <string.h>

TEST(the_committed_replay_reaches_the_ending) {
    DioApp *app =
        bot_open(&(DioAppOptions){.replay = SOURCE_DIR "/games/rooms/walkthrough.replay"});
    while (dio_app_step(app))
        continue;
    assert_true(dio_app_finish(app, NULL));
    if (strcmp(dio_app_state(app), "ending") != 0)
        fail_msg("record it anew: cmake --build build --target rooms_walkthrough");
    dio_app_destroy(app);
}

TEST(no_state_is_a_dead_end) {
    DioError error;
    int states = dio_story_check(ROOMS_FOLDER "/story.txt", &error);
    if (!states)
        fail_msg("%s", error.message);
    assert_true(states > walkthrough_length);
}

static DioStore *saved(DioAdventure *adventure) {
    DioStore *store = dio_store_create(SAVE_VERSION, NULL);
    dio_adventure_save(adventure, store);
    return store;
}

static void save_and_load(DioAdventure *adventure) {
    DioStore *before = saved(adventure);
    DioAdventureMode mode = dio_adventure_mode(adventure);
    dio_adventure_restore(adventure, before);
    assert_int_equal(dio_adventure_mode(adventure), mode);
    DioStore *after = saved(adventure);
    assert_int_equal(dio_store_count(after), dio_store_count(before));
    for (int i = 0; i < dio_store_count(before); i++) {
        const char *key = dio_store_key(before, i);
        assert_string_equal(dio_store_text(after, key, "?"), dio_store_text(before, key, "?"));
        assert_true(dio_store_number(after, key, -1) == dio_store_number(before, key, -1));
    }
    dio_store_destroy(before);
    dio_store_destroy(after);
}

TEST(saving_and_loading_at_each_move_changes_nothing) {
    DioApp *app = bot_open(NULL);
    bot_begin(app);
    bot_settle(app);
    for (int i = 0; i < walkthrough_length; i++) {
        save_and_load(bot_adventure(app));
        bot_move(app, walkthrough[i]);
    }
    assert_string_equal(dio_app_state(app), "ending");
    dio_app_destroy(app);
}

// Plays up to the move that starts like this.
static DioApp *play_until(const char *move) {
    DioApp *app = bot_open(NULL);
    bot_begin(app);
    bot_settle(app);
    for (int i = 0; strncmp(walkthrough[i], move, strlen(move)) != 0; i++)
        bot_move(app, walkthrough[i]);
    return app;
}

TEST(the_neon_reads_only_from_the_mark_and_in_first_person) {
    DioApp *app = play_until("mark");
    bot_move(app, "eyes|neon|eyes|mark|neon");
    assert_false(dio_adventure_holds(bot_adventure(app), "knows_1349"));
    bot_move(app, "mark|eyes");
    assert_true(dio_adventure_holds(bot_adventure(app), "knows_1349"));
    dio_app_destroy(app);
}

static int brightness_of_grave(DioApp *app) {
    const DioWorld *world = dio_adventure_world(bot_adventure(app));
    DioBounds slab = dio_object_bounds(world, dio_object_find(world, "grave"));
    DioVec3 middle = {(slab.low.x + slab.high.x) / 2, (slab.low.y + slab.high.y) / 2, 0.01f};
    return (int)(dio_world_light_at(world, middle) >> 8 & 255);
}

TEST(the_ghost_rises_only_in_the_umbrellas_shadow) {
    DioApp *app = play_until("umbrella");
    bot_move(app, "angel|angel|angel|angel|umbrella|angel");
    for (int turn = 0; turn < 3; turn++) {
        assert_false(dio_adventure_holds(bot_adventure(app), "risen"));
        assert_true(brightness_of_grave(app) > 200);
        bot_move(app, "angel");
    }
    assert_true(dio_adventure_holds(bot_adventure(app), "risen"));
    assert_true(brightness_of_grave(app) < 130);
    dio_app_destroy(app);
}

TEST(undo_gets_back_past_a_rule_that_a_sense_started) {
    DioApp *app = play_until("umbrella");
    DioAdventure *adventure = bot_adventure(app);
    bot_move(app, "umbrella|angel|angel|angel");
    assert_true(bot_click(app, "angel"));
    bot_move(app, "skip");
    assert_true(dio_adventure_holds(adventure, "risen"));
    bot_move(app, "undo");
    assert_false(dio_adventure_holds(adventure, "risen"));
    dio_app_destroy(app);
}

static void click_at_random(DioApp *app, DioRandom *random) {
    int x = dio_random_int(random, -5, 645), y = dio_random_int(random, -5, 365);
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, x, y});
    dio_input_send_action(app, "click", dio_random_int(random, 0, 2) > 0);
    run_steps(app, 1);
    dio_input_send_action(app, "click", false);
    run_steps(app, dio_random_int(random, 1, 12));
    if (dio_app_overlay(app))
        tap(app, DIO_KEY_ESCAPE);
}

// Whatever the clicks did, the telephone can still be reached, and a save leads back to the
// solution.
TEST(random_clicks_between_the_moves_spoil_nothing) {
    DioRandom random = {6};
    DioApp *app = bot_open(NULL);
    bot_begin(app);
    bot_settle(app);
    for (int i = 0; i < walkthrough_length; i++) {
        DioAdventure *adventure = bot_adventure(app);
        DioStore *before = saved(adventure);
        for (int click = 0; click < 40 && i < walkthrough_length - 1; click++)
            click_at_random(app, &random);
        DioEntity *hero = dio_adventure_hero(adventure);
        DioPath path;
        assert_true(
            dio_path_find(hero->scene, &hero->body, hero->position, (DioVec3){2.5f, 3, 0}, &path));
        assert_true(path.reaches);
        dio_adventure_restore(adventure, before);
        dio_store_destroy(before);
        bot_move(app, walkthrough[i]);
    }
    assert_string_equal(dio_app_state(app), "ending");
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_committed_replay_reaches_the_ending),
        cmocka_unit_test(no_state_is_a_dead_end),
        cmocka_unit_test(saving_and_loading_at_each_move_changes_nothing),
        cmocka_unit_test(the_neon_reads_only_from_the_mark_and_in_first_person),
        cmocka_unit_test(the_ghost_rises_only_in_the_umbrellas_shadow),
        cmocka_unit_test(undo_gets_back_past_a_rule_that_a_sense_started),
        cmocka_unit_test(random_clicks_between_the_moves_spoil_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
