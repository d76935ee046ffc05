// A script's data, closures and waits are saved and come back.
#include "lua/game.h"

// Each restore makes a Lua state with other addresses.
TEST(random_games_saved_at_any_step_carry_on_the_same) {
    enum { STEPS = 60 };
    for (int seed = 100; seed < 125; seed++) {
        char *text = random_game(seed, false), expected[STEPS][32];
        LuaRun run = start_game(text, false);
        for (int step = 0; step < STEPS; step++) {
            play(&run, 1);
            snprintf(expected[step], sizeof *expected, "%.30s", result_of(&run));
        }
        close_game(&run);
        run = open_game(false);
        DioRandom chance = {(uint64_t)seed};
        for (int step = 0; step < STEPS; step++) {
            if (dio_random_int(&chance, 0, 3) == 0)
                save_and_restore(&run);
            play(&run, 1);
            if (strcmp(result_of(&run), expected[step]) != 0)
                fail_msg("seed %d differs at step %d", seed, step);
        }
        close_game(&run);
        free(text);
    }
}

// Gives its JSON and then its last frame, to free().
static Bytes run_program(const char *options) {
    char command[2048];
    snprintf(command, sizeof command,
             "'" BINARY_DIR "/diorama' run game --headless --json --shot end.png %s >end.txt && "
             "cat end.png >>end.txt",
             options);
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c): the text is our own
    Bytes bytes;
    assert_true(dio_file_read("end.txt", 1 << 24, &bytes, NULL));
    return bytes;
}

TEST(a_whole_game_loaded_in_another_process_has_the_same_hash_and_frame) {
    char *crowd = read_script("crowd.lua"), options[256];
    write_image("game/dot.png", 4, 4, DIO_RGB(255, 0, 0));
    assert_int_equal(system("cp -R '" SOURCE_DIR "/levels/lab' game"), 0); // NOLINT(cert-env33-c)
    for (int seed = 200; seed < 204; seed++) {
        char *rest = random_game(seed, false), *text = malloc(strlen(rest) + strlen(crowd) + 1);
        assert_non_null(text);
        sprintf(text, "%s%s", rest, crowd);
        write_text("game/main.lua", text);
        snprintf(options, sizeof options, "--seed %d --seconds 2", seed);
        Bytes unbroken = run_program(options);
        snprintf(options, sizeof options, "--seed %d --seconds %d.%d --save-state saved", seed,
                 seed % 2, seed * 37 % 90 + 10);
        free(run_program(options).data);
        Bytes resumed = run_program("--load-state saved --seconds 2");
        assert_int_equal(resumed.size, unbroken.size);
        assert_memory_equal(resumed.data, unbroken.data, unbroken.size);
        free(unbroken.data);
        free(resumed.data);
        free(text);
        free(rest);
    }
    free(crowd);
}

// Saves are stored data, so this must load in every later version. Never make it anew. It is from
// step 45 of pinned/main.lua, in the wait for its second word.
TEST(a_stored_save_carries_on) {
    LuaRun run = {.script = dio_script_create(SOURCE_DIR "/tests/lua/pinned", NULL, NULL)};
    assert_non_null(run.script);
    DioAppOptions options = {.load_state = SOURCE_DIR "/tests/lua/pinned/words-1.snapshot"};
    if (!(run.app = dio_app_create(&run.script->game, &options, &run.error)))
        fail_msg("%s", run.error.message);
    play(&run, 1);
    assert_string_equal(result_of(&run), "one two | 46 0 vec(1.0, 2.0, 3.0)");
    play(&run, 30);
    assert_string_equal(result_of(&run), "one two three | 76 1 vec(1.0, 2.0, 3.0)");
    close_game(&run);
}

TEST(a_game_cannot_name_the_saves_of_another) {
    static const char *const folders[] = {"mine/game", "theirs/game", "./mine/game/"};
    write_text("mine/game/main.lua", "dio.game{saves = 'garden'} function dio.update() end");
    write_text("theirs/game/main.lua", "dio.game{saves = 'garden'} function dio.update() end");
    char names[3][80];
    for (int i = 0; i < 3; i++) {
        Script *script = dio_script_create(folders[i], NULL, NULL);
        assert_non_null(script);
        dio_script_confine_saves(script);
        snprintf(names[i], sizeof *names, "%s", script->game.saves);
        dio_script_destroy(script);
    }
    assert_memory_equal(names[0], "garden-", 7);
    assert_string_not_equal(names[0], names[1]);
    assert_string_equal(names[0], names[2]);
}

TEST(data_keeps_its_shape) {
    LuaRun run =
        start_game("local config, gone = {speed = 1, zero = 0.0, list = {1, 2}}, {a = 1} "
                   "local Class = {} Class.__index = Class function Class:get() return self.n end "
                   "local function counter() local n = 0 "
                   "  return function() n = n + 1 end, function() return n end end "
                   "function dio.load() "
                   "  config.speed, config.zero, config.list[2], gone.a = 1.0, -0.0, nil, nil "
                   "  t = setmetatable({n = math.mininteger, text = 'a\\0b', f = math.sin, "
                   "[config] = Class}, Class) "
                   "  t.self, t.add, t.count = t, counter() t.add() t.name = tostring(t) "
                   "  function string.twice(s) return s .. s end "
                   "  setmetatable(gone, {__index = {b = 2}}) math.randomseed(3) t.r = "
                   "math.random() math.randomseed(3) "
                   "end "
                   "function dio.update() t.add() result = table.concat({config.speed, "
                   "config.zero, #config.list, "
                   "  tostring(gone.a), gone.b, t:get(), #t.text, t.count(), ('x'):twice(), "
                   "tostring(t.self == t and "
                   "  t[config] == Class and t.f == math.sin and t.name == tostring(t) and t.r == "
                   "math.random())}, ' ') end",
                   false);
    save_and_restore(&run);
    save_and_restore(&run);
    play(&run, 1);
    assert_string_equal(result_of(&run), "1.0 -0.0 1 nil 2 -9223372036854775808 3 2 xx true");
    close_game(&run);
}

TEST(only_what_has_changed_is_saved) {
    LuaRun run = start_game("local big = {} for i = 1, 10000 do big[i] = {i} end "
                            "function dio.update() big[5000][1] = 0 end",
                            false);
    play(&run, 1);
    ByteList bytes = save_script(&run);
    assert_in_range(bytes.count, 1, 200);
    free(bytes.items);
    close_game(&run);
}

static void assert_unsaveable(const char *load, const char *message) {
    char text[1024];
    snprintf(text, sizeof text, "local things = {{}}\nfunction dio.load() %s end", load);
    LuaRun run = start_game(text, false);
    ByteList bytes = {0};
    assert_false(dio_save_write(run.script->vm, NULL, &bytes, &run.error));
    assert_contains(run.error.message, message);
    play(&run, 3);
    free(bytes.items);
    close_game(&run);
}

TEST(what_cannot_be_saved_is_named) {
    assert_unsaveable("things[1].rule = load('return 1')",
                      "things[1].rule cannot be saved, as it is a function that `load` has made");
    assert_unsaveable("local t = setmetatable({}, {__index = function() dio.wait(1) end}) "
                      "scene = dio.start(function() print() ; local _ = t.x end)",
                      "scene cannot be saved, as it waits inside a metamethod or an iterator, "
                      "called at main.lua:2");
    assert_unsaveable("things.co = dio.start(function() for _ in dio.wait, 1 do end end)",
                      "things.co cannot be saved, as it waits inside");
}

static const char first_version[] = "local speed, score = 1, 0\n"
                                    "local function story()\n"
                                    "  local n = 10\n"
                                    "  dio.wait(0.1)\n"
                                    "  result = n + score + speed\n"
                                    "end\n"
                                    "function dio.load() score = 100 dio.start(story) end";

static LuaRun restore_into(const char *text, bool *ok) {
    LuaRun run = start_game(first_version, false);
    play(&run, 2);
    ByteList bytes = save_script(&run);
    close_game(&run);
    run = start_game(text, false);
    *ok = dio_script_restore(run.script, bytes.items, (size_t)bytes.count, &run.error);
    free(bytes.items);
    return run;
}

TEST(a_save_loads_into_a_later_version) {
    bool ok;
    LuaRun run =
        restore_into("-- version 2\nlocal bonus = 5000\nlocal function extra() return bonus end\n"
                     "local score, speed = 0, 2\n"
                     "local function story()\n"
                     "  local n = 20 extra()\n"
                     "  dio.wait(0.1)\n"
                     "  result = n + score + speed + bonus\n"
                     "end\n"
                     "function dio.load() score = 200 dio.start(story) extra() end",
                     &ok);
    assert_true(ok);
    play(&run, 5);
    assert_string_equal(result_of(&run), "5112");
    close_game(&run);
}

TEST(one_that_does_not_fit_is_refused_and_changes_nothing) {
    bool ok;
    LuaRun run = restore_into("local function story() local other = 7\n"
                              "  dio.wait(0.1)\n result = other end\n"
                              "function dio.load() dio.start(story) end",
                              &ok);
    assert_false(ok);
    assert_contains(run.error.message, "the wait that was at main.lua:4 has changed too much");
    play(&run, 7);
    assert_string_equal(result_of(&run), "7");
    close_game(&run);
}

// Lua would take the loop's count for a number, and the constructor's table for a table, unchecked.
TEST(a_forged_register_is_refused) {
    LuaRun run = start_game("function dio.load() dio.start(function() local text = 'x' "
                            "for i = 11111, 22222, 3 do local t = {dio.wait(1), text} end end) end",
                            false);
    ByteList bytes = save_script(&run);
    const char step[] = {VALUE_INTEGER, 2 * 3};
    char *found = bytes.items;
    for (char *at = bytes.items; at + sizeof step <= bytes.items + bytes.count; at++)
        found = memcmp(at, step, sizeof step) == 0 ? at : found;
    assert_ptr_not_equal(found, bytes.items);
    char *table = found + sizeof step + 4; // after the loop's variable
    for (int i = 0; i < 2; i++) {
        char *forged = i ? table : found, was = *forged;
        *forged = i ? VALUE_TRUE : VALUE_FLOAT;
        assert_false(dio_script_restore(run.script, bytes.items, (size_t)bytes.count, &run.error));
        assert_contains(run.error.message, "a coroutine in it is damaged");
        *forged = was;
    }
    assert_true(dio_script_restore(run.script, bytes.items, (size_t)bytes.count, &run.error));
    free(bytes.items);
    close_game(&run);
}

TEST(damaged_bytes_are_refused_or_harmless) {
    char *text = random_game(3, false);
    LuaRun run = start_game(text, true);
    run.script->time_limit = 0.01;
    play(&run, 20);
    ByteList bytes = save_script(&run);
    DioRandom chance = {1};
    int refused = 0;
    for (int i = 0; i < 300; i++) {
        char *byte = &bytes.items[dio_random_int(&chance, 0, bytes.count - 1)], was = *byte;
        *byte = (char)dio_random_int(&chance, 0, i % 2 ? 255 : 12);
        refused += !dio_script_restore(run.script, bytes.items, (size_t)bytes.count, NULL);
        *byte = was;
        for (int step = 0; step < 5; step++) {
            run.script->problem.code = DIO_OK;
            dio_script_update(dio_script_state(run.script), "play");
        }
    }
    assert_in_range(refused, 30, 299);
    free(bytes.items);
    free(text);
    close_game(&run);
}

int main(void) {
    enter_empty_folder("lua_saving");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_saved_at_any_step_carry_on_the_same),
        cmocka_unit_test(a_whole_game_loaded_in_another_process_has_the_same_hash_and_frame),
        cmocka_unit_test(a_stored_save_carries_on),
        cmocka_unit_test(a_game_cannot_name_the_saves_of_another),
        cmocka_unit_test(data_keeps_its_shape),
        cmocka_unit_test(only_what_has_changed_is_saved),
        cmocka_unit_test(what_cannot_be_saved_is_named),
        cmocka_unit_test(a_save_loads_into_a_later_version),
        cmocka_unit_test(one_that_does_not_fit_is_refused_and_changes_nothing),
        cmocka_unit_test(a_forged_register_is_refused),
        cmocka_unit_test(damaged_bytes_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
