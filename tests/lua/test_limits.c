// A script's mistakes end in a message with its file and line, and it reaches nothing outside.
#include "lua/game.h"
#include "lua/run.h"

#include <sys/wait.h>
#include <unistd.h>

// The body is on line 2, in update.
static const char *failure_of(const char *body) {
    static DioError error;
    char text[2048];
    snprintf(text, sizeof text, "function dio.update()\n%s\nend", body);
    LuaRun run = start_game(text, false);
    run.script->time_limit = strstr(body, "--slow") ? 60 : 0.02;
    for (int i = 0; i < 3; i++)
        dio_app_step(run.app);
    if (dio_app_finish(run.app, &error))
        fail_msg("no error from %s", body);
    close_game(&run);
    return error.message;
}

static void assert_fails(const char *body, const char *cause) {
    const char *message = failure_of(body);
    if (strncmp(message, "game/main.lua:2: ", 17) != 0 || !strstr(message, cause))
        fail_msg("%s\ngave %s", body, message);
}

TEST(an_error_has_its_file_line_and_stack) {
    write_text("game/lib/util.lua",
               "local M = {}\nfunction M.half(x)\n  return x / 2\nend\nreturn M");
    assert_string_equal(
        failure_of("local function f() require('lib.util').half() end\nf()"),
        "game/lib/util.lua:3: attempt to perform arithmetic on a nil value (local "
        "'x')\n  at lib/util.lua:3, in half\n  at main.lua:2, in f\n  at main.lua:3");
    assert_fails("error('plain', 0)", "plain");
    assert_fails("error({message = 'in a table'})", "in a table");
    assert_fails("error()", "not a text");
    assert_fails("dio.start(function() dio.wait() error('later') end)", "later");
    assert_fails("coroutine.wrap(function() error('wrapped') end)()", "wrapped");
    assert_fails("math.randomseed(os.time())", "dio.seconds()");
    assert_contains(failure_of("load('local function f() return 1 + f() end f()')() --slow"),
                    "stack overflow");
    assert_fails("dio.wait(1)", "dio.start");
    assert_fails("local function f() return 1 + f() end f() --slow", "stack overflow");
}

TEST(a_file_that_does_not_compile_is_named) {
    static const char *const cases[][2] = {
        {"x = 1\ny = = 2", "game/main.lua:2: unexpected symbol near '='"},
        {"\x1bLuaT", "game/main.lua:1: this is bytecode"},
        {"\xff\xfex", "game/main.lua:1: this is UTF-16"},
        {"\n\nlocal n = math.random()", "game/main.lua:3: the game has no seed yet"},
        {"dio.start(print)", "game/main.lua:1: the game has not started"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_text("game/main.lua", cases[i][0]);
        LuaRun run = open_game(false);
        assert_null(run.script);
        assert_contains(run.error.message, cases[i][1]);
        assert_int_equal(dio_lua_check("game/main.lua", &run.error), i >= 3);
        assert_contains(run.error.message, cases[i][1]);
    }
}

TEST(an_endless_loop_ends_however_it_is_written) {
    static const char *const loops[] = {
        "while true do end",
        "::again:: goto again",
        "for _ = 1, math.maxinteger do end",
        "for _ in function() return 1 end do end",
        "for _ in rawequal, 1, 1 do end",
        "local function f() return f() end f()",
        "local function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(100)",
        "while true do pcall(function() while true do end end) end",
        "local function f() while true do xpcall(f, f) end end f()",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "dio.start(function() repeat until false end)",
        "local c <close> = setmetatable({}, {__close = function() while true do end end})",
        "load('while true do end')()",
        "while true do load(('x = 1 '):rep(1000)) end",
        "pcall(string.find, ('a'):rep(60), ('a*'):rep(30) .. 'b')",
        "for _ in ('a'):rep(60):gmatch(('a-'):rep(30) .. 'b') do end",
        "local _ = ('a'):rep(1e7):find(('a'):rep(1e6) .. 'b', 1, true)",
        "table.move({}, 1, 1 << 30, 2)",
        "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
    };
    for (int i = 0; i < COUNT_OF(loops); i++)
        assert_fails(loops[i], "endless loop");
}

TEST(runaway_memory_ends_in_an_error) {
    assert_fails("local s = 'x' while true do pcall(function() s = s .. s end) end --slow",
                 "256 MB");
    assert_fails("local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1000):rep(1000) end --slow",
                 "256 MB");
    assert_fails("local s = ('x'):rep(1 << 40)", "256 MB");
    assert_fails("local function f() coroutine.wrap(f)() end f() --slow", "deep");
    assert_fails("local co for _ = 1, 300 do local inner = co co = coroutine.create(function() "
                 "local c <close> = setmetatable({}, {__close = function() "
                 "if inner then assert(coroutine.close(inner)) end end}) coroutine.yield() end) "
                 "coroutine.resume(co) end assert(coroutine.close(co)) --slow",
                 "");
}

TEST(callbacks_inside_each_other_cannot_use_up_the_stack) {
    const char *game =
        "local T, scene = dio.entity('t')\n"
        "local function dive(n) if n == 0 then scene:spawn('t', vec(1, 1)) else "
        "('a'):gsub('a', function() dive(n - 1) end) end end\n"
        "function T:spawn() result = (result or 0) + 1 coroutine.wrap(dive)(%d) end\n"
        "function dio.load() scene = dio.world(4, 4):start_scene() dive(0) end";
    for (int depth = 0; depth <= 60; depth += 60) {
        char text[1024];
        snprintf(text, sizeof text, game, depth);
        LuaRun run = start_game(text, true);
        assert_contains(run.script->problem.message,
                        depth ? "callbacks are nested too deeply" : "nested");
        if (depth == 0) // an honest chain of them has room
            assert_in_range(strtol(result_of(&run), NULL, 10), 30, 100);
        close_game(&run);
    }
}

// Gives what it has printed.
static const char *run_program(const char *text, const char *options, int status) {
    static char output[1024];
    char command[1024];
    write_text("game/main.lua", text);
    snprintf(command, sizeof command, "'" BINARY_DIR "/diorama' run %s", options);
    FILE *pipe = popen(command, "r"); // NOLINT(cert-env33-c): the text is our own
    assert_non_null(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = 0;
    int ending = pclose(pipe);
    assert_int_equal(WEXITSTATUS(ending), status);
    return output;
}

TEST(the_program_prints_and_ends_with_a_status) {
    const char *brief = "game/ --headless --seconds 1 2>&1";
    assert_string_equal(run_program("print(1, 'a') function dio.update() end",
                                    "game --headless --seconds 1 2>/dev/null", 0),
                        "1\ta\n");
    assert_string_equal(run_program("function dio.update()\nerror('no') end", brief, 1),
                        "game/main.lua:2: no\n  at main.lua:2\n");
    assert_string_equal(run_program("x =", brief, 1),
                        "game/main.lua:1: unexpected symbol near <eof>\n");
    assert_contains(run_program("", ". 2>&1", 1), "needs a main.lua");
    assert_contains(run_program("function dio.update() end", "game --nonsense 2>&1", 2),
                    "--nonsense");
}

TEST(a_recorded_random_game_replays_in_another_process) {
    char *text = random_game(5, false), game[1 << 17], first[1024];
    snprintf(game, sizeof game, "%s function dio.report() return {result = result} end", text);
    snprintf(first, sizeof first, "%s",
             run_program(game, "game --headless --seconds 2 --seed 9 --record r --json", 0));
    assert_contains(first, "\"result\":");
    assert_string_equal(run_program(game, "game --headless --replay r --json", 0), first);
    free(text);
}

TEST(a_script_reaches_nothing_outside) {
    LuaRun run = start_game(
        "function dio.load() result = tostring(io or os or debug or dofile or "
        "loadfile or string.dump or package.loadlib or package.searchers or "
        "load('\\27Lua', 'x', 'b') or pcall(require, 'os') or ('').rep('', 1 << 62)) end",
        false);
    assert_string_equal(result_of(&run), "");
    close_game(&run);
    write_text("secret.lua", "return 1");
    assert_fails("require '../secret'", "from the game's folder");
    assert_fails("require '/secret'", "from the game's folder");
    assert_fails("require 'a\\\\..\\\\..\\\\secret'", "from the game's folder");
    assert_int_equal(symlink("../secret.lua", "game/link.lua"), 0);
    assert_fails("require 'link'", "folder");
}

static const char *draw_failure_of(const char *body) {
    static DioError error;
    char text[1024];
    snprintf(text, sizeof text,
             "local count, bats = 0, {{x = 1}}\nfunction dio.draw() %s end\n"
             "function dio.update() return count, bats end",
             body);
    LuaRun run = start_game(text, false);
    DioImage *image = dio_image_create(640, 360, NULL);
    play(&run, 1);
    uint64_t hash = dio_app_hash(run.app);
    dio_app_draw(run.app, image);
    error = run.script->problem;
    assert_true(hash == dio_app_hash(run.app));
    dio_image_destroy(image);
    close_game(&run);
    return error.message;
}

TEST(a_draw_that_changes_the_game_is_caught) {
    assert_contains(draw_failure_of("count = count + 1"),
                    "game/main.lua:2: draw has changed count.");
    assert_contains(draw_failure_of("bats[1].x = 2"), "draw has changed bats[1].x.");
    assert_contains(draw_failure_of("bats[1] = nil"), "draw has changed bats.");
    assert_contains(draw_failure_of("timer = 1"), "draw has changed timer.");
    assert_contains(draw_failure_of("dio.start(print)"), "draw must not change the game");
    assert_string_equal(
        draw_failure_of("local t = {math.random(), tostring({})} bats.a = t bats.a = nil "
                        "for _ in next, bats do dio.graphics.print('a', 0, 0) end"),
        "");
}

int main(void) {
    enter_empty_folder("lua_limits");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_has_its_file_line_and_stack),
        cmocka_unit_test(a_file_that_does_not_compile_is_named),
        cmocka_unit_test(an_endless_loop_ends_however_it_is_written),
        cmocka_unit_test(runaway_memory_ends_in_an_error),
        cmocka_unit_test(callbacks_inside_each_other_cannot_use_up_the_stack),
        cmocka_unit_test(the_program_prints_and_ends_with_a_status),
        cmocka_unit_test(a_recorded_random_game_replays_in_another_process),
        cmocka_unit_test(a_script_reaches_nothing_outside),
        cmocka_unit_test(a_draw_that_changes_the_game_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
