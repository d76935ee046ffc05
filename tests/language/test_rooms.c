// Rooms in Russian.
#include "rooms/bot.h"
#include "support/folder.h"

static uint64_t hash_of_replay(const char *path, const char *language) {
    DioApp *app = bot_open(&(DioAppOptions){.replay = path, .language = language});
    while (dio_app_step(app))
        continue;
    uint64_t hash = dio_app_hash(app);
    assert_true(dio_app_finish(app, NULL));
    dio_app_destroy(app);
    return hash;
}

TEST(the_walkthrough_can_be_watched_in_russian) {
    const char *path = SOURCE_DIR "/games/rooms/walkthrough.replay";
    assert_int_equal(hash_of_replay(path, "ru"), hash_of_replay(path, NULL));
}

TEST(a_game_in_russian_replays_and_carries_on_in_english) {
    enum { MOVES = 8 };
    enter_empty_folder("language_rooms");
    DioApp *app =
        bot_open(&(DioAppOptions){.record = "ru.replay", .storage_folder = ".", .language = "ru"});
    bot_begin(app);
    bot_settle(app);
    for (int i = 0; i < MOVES; i++)
        bot_move(app, walkthrough[i]);
    uint64_t hash = dio_app_hash(app);
    assert_true(dio_app_finish(app, NULL));
    dio_app_destroy(app);
    assert_int_equal(hash_of_replay("ru.replay", "en"), hash);

    app = bot_open(&(DioAppOptions){.storage_folder = "."});
    assert_string_equal(dio_app_language(app), "en");
    bot_begin(app);
    bot_settle(app);
    assert_string_equal(dio_adventure_room(bot_adventure(app)), "street");
    assert_true(dio_adventure_holds(bot_adventure(app), "may_take_string"));
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walkthrough_can_be_watched_in_russian),
        cmocka_unit_test(a_game_in_russian_replays_and_carries_on_in_english),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
