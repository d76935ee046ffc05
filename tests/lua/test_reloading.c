// A script that is saved while the game runs is taken in, and the game carries on.
#include "lua/game.h"
#include "lua/source.h"

// Lets a quarter of a second of real time go by. The comment gives each version a size of its own.
static void edit(const LuaRun *run, const char *path, const char *text) {
    static int edits;
    char padded[4096];
    snprintf(padded, sizeof padded, "%s\n--%*s", text, ++edits, "");
    dio_app_advance(run->app, 0.03);
    write_text(path, padded);
    for (int i = 0; i < 15; i++)
        dio_app_advance(run->app, 1 / 60.);
}

static void assert_playing(const LuaRun *run, const char *result) {
    double before = dio_app_seconds(run->app);
    play(run, 1);
    assert_true(dio_app_seconds(run->app) > before);
    assert_string_equal(result_of(run), result);
}

static void assert_halted(const LuaRun *run, const char *message) {
    assert_contains(run->script->problem.message, message);
    double before = dio_app_seconds(run->app);
    assert_true(dio_app_advance(run->app, 0.1));
    assert_true(dio_app_seconds(run->app) == before);
}

TEST(edited_values_are_new_and_the_games_own_are_kept) {
    write_text("game/rules.lua", "return {gravity = 1, lives = 3}");
    LuaRun run =
        start_game("local rules = require 'rules' local speed, score, bats = 1, 0, {} "
                   "function dio.load() score, rules.lives, bats[1] = 10, 2, 'bat' end "
                   "function dio.update() result = speed + score + #bats + rules.lives end",
                   true);
    assert_playing(&run, "14");
    edit(&run, "game/main.lua",
         "local rules = require 'rules' local bats, added, score, speed = {}, 'new', 0, 5 "
         "function dio.load() error('it must not start again') end "
         "function dio.update() result = table.concat({speed, score, bats[1], added, "
         "rules.gravity, rules.lives}, ' ') end");
    assert_playing(&run, "5 10 bat new 1 2");
    edit(&run, "game/rules.lua", "return {gravity = 9, lives = 3}");
    assert_playing(&run, "5 10 bat new 9 2");
    close_game(&run);
}

#define ENTITIES(name, n)                                                                       \
    "local " name " = dio.entity('bat')\n"                                                      \
    "function " name ":update() a = self.hp + " n " end\n"                                      \
    "local play = dio.state('play')\n"                                                          \
    "function play:load()\n"                                                                    \
    "  self.scene = dio.world(4, 4):start_scene()\n"                                            \
    "  self.scene:spawn('bat', vec(1, 1)).hp = 10\n"                                            \
    "  local kept = 20\n"                                                                       \
    "  self.scene:every(0.01, function() b = kept + " n " end)\n"                               \
    "  dio.start(function() local own = 30 while true do c = own + " n " dio.wait() end end)\n" \
    "end\n"                                                                                     \
    "function play:update() result = a and a .. ' ' .. b .. ' ' .. c end"

TEST(entities_timers_and_waits_run_the_new_code) {
    LuaRun run = start_game(ENTITIES("Bat", "1"), true);
    play(&run, 3);
    assert_playing(&run, "11 21 31");
    edit(&run, "game/main.lua", "\n\n" ENTITIES("Renamed", "2"));
    assert_playing(&run, "12 22 32");
    close_game(&run);
}

TEST(a_wait_is_found_among_others_like_it) {
    LuaRun run = start_game("function dio.load() dio.start(function()\n"
                            "  result = tostring(1)\n  dio.wait(1)\n  result = 'old'\nend) end",
                            true);
    edit(&run, "game/main.lua",
         "function dio.load() dio.start(function()\n  dio.wait(1)\n  result = tostring(1)\n"
         "  dio.wait(1)\n  result = 'new'\n  dio.wait(1)\nend) end");
    play(&run, 50);
    assert_playing(&run, "new");
    close_game(&run);
}

TEST(a_wait_that_no_longer_fits_finishes_in_the_old_code) {
    LuaRun run =
        start_game("local gone = 'old'\nlocal function story() dio.wait(1) result = gone end\n"
                   "function dio.load() dio.start(story) end",
                   true);
    edit(&run, "game/main.lua", "function dio.load() end");
    ByteList bytes = {0};
    assert_false(dio_save_write(run.script->vm, NULL, &bytes, &run.error));
    assert_contains(run.error.message, "still runs the code that was at main.lua:2");
    free(bytes.items);
    edit(&run, "game/main.lua", "function dio.update() end");
    play(&run, 40);
    assert_playing(&run, "old");
    save_and_restore(&run);
    close_game(&run);
}

TEST(a_mistake_halts_the_game_until_it_is_fixed) {
    LuaRun run = start_game("function dio.load() n = 7 end function dio.update() end", true);
    play(&run, 1);
    edit(&run, "game/main.lua", "function dio.update()\n  result = = 1\nend");
    assert_halted(&run, "game/main.lua:2: unexpected symbol");
    edit(&run, "game/main.lua", "function dio.update()\n\n  result = n + m\nend");
    assert_halted(&run,
                  "game/main.lua:3: attempt to perform arithmetic on a nil value (global 'm')");
    edit(&run, "game/main.lua", "");
    assert_halted(&run, "become empty");
    edit(&run, "game/main.lua", "function dio.update() result = n + 1 end");
    assert_playing(&run, "8");
    close_game(&run);
}

TEST(a_load_that_failed_is_run_again_when_any_file_changes) {
    LuaRun run = start_game("function dio.load() result = require('late').text end", true);
    assert_halted(&run, "module 'late' not found");
    edit(&run, "game/late.lua", "return {text = dio.read_file('words.txt'):sub(1, 5)}");
    assert_halted(&run, "words.txt");
    edit(&run, "game/words.txt", "hello");
    assert_playing(&run, "hello");
    close_game(&run);
}

TEST(a_coroutine_that_failed_goes_on_from_its_last_wait) {
#define STORY(line)                                                        \
    "local function story()\n local n = 5\n dio.wait(1.2) " line "\nend\n" \
    "function dio.load() dio.start(story) end"
    LuaRun run = start_game(STORY("result = n + m"), true);
    for (int i = 0; i < 80; i++)
        dio_app_advance(run.app, 1 / 60.);
    assert_halted(&run, "main.lua:3:");
    edit(&run, "game/main.lua", STORY("result = n + 1"));
    play(&run, 80);
    assert_playing(&run, "6");
    close_game(&run);
}

int main(void) {
    enter_empty_folder("lua_reloading");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edited_values_are_new_and_the_games_own_are_kept),
        cmocka_unit_test(entities_timers_and_waits_run_the_new_code),
        cmocka_unit_test(a_wait_is_found_among_others_like_it),
        cmocka_unit_test(a_wait_that_no_longer_fits_finishes_in_the_old_code),
        cmocka_unit_test(a_mistake_halts_the_game_until_it_is_fixed),
        cmocka_unit_test(a_load_that_failed_is_run_again_when_any_file_changes),
        cmocka_unit_test(a_coroutine_that_failed_goes_on_from_its_last_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
