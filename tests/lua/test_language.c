// Scripts mean what they do in Lua itself, and the same on every run where Lua does not say.
#include "lua/game.h"
#include "lua/maths.h"

#include <float.h>
#include <math.h>

static void assert_gives(const char *body, const char *expected) {
    char text[4096];
    snprintf(text, sizeof text,
             "local function all(...) local t = table.pack(...) "
             "for i = 1, t.n do t[i] = tostring(t[i]) end return table.concat(t, ' ') end\n"
             "function dio.load() result = all((function() %s end)()) end",
             body);
    LuaRun run = start_game(text, false);
    assert_string_equal(result_of(&run), expected);
    close_game(&run);
}

TEST(the_replaced_functions_agree_with_luas_own) {
    char *text = read_script("library.lua");
    lua_State *L = open_plain();
    run_plain(L, text);
    char *expected = strdup(result_in(L));
    LuaRun run = start_game(text, false);
    const char *got = result_of(&run);
    size_t same = 0;
    while (got[same] && got[same] == expected[same])
        same++;
    if (got[same] != expected[same])
        fail_msg("%.300s\n\nin place of\n\n%.300s", got + same - 200, expected + same - 200);
    assert_contains(got, "return 1 + ->"); // so none of it was cut off
    close_game(&run);
    lua_close(L);
    free(expected);
    free(text);
}

TEST(random_games_run_as_in_plain_lua) {
    char *waits = read_script("plain_waits.lua");
    for (int seed = 0; seed < 40; seed++) {
        char *text = random_game(seed, true), expected[32];
        lua_State *L = open_plain();
        run_plain(L, waits);
        run_plain(L, text);
        run_plain(L, "dio.load() for _ = 1, 150 do step() end");
        snprintf(expected, sizeof expected, "%.30s", result_in(L));
        LuaRun run = start_game(text, false);
        play(&run, 150);
        assert_string_not_equal(expected, "nil");
        assert_string_equal(result_of(&run), expected);
        close_game(&run);
        lua_close(L);
        free(text);
    }
    free(waits);
}

TEST(keys_come_in_a_fixed_order) {
    const char *make = "local x, y, z, keys = {}, {}, function() end, {} "
                       "local t = {b = 'b', a = 'a', ab = 'ab', B = 'B', [10] = 10, [-1] = -1, 1, "
                       "[2.5] = 2.5, [true] = 'T', [false] = 'F', [z] = 'z', [y] = 'y', [x] = 'x', "
                       "[print] = 'print', [math.abs] = 'abs'} ";
    const char *loops[] = {"pairs(t)", "next, t"};
    for (int i = 0; i < 2; i++) {
        char body[1024];
        snprintf(body, sizeof body,
                 "%s for k, v in %s do keys[#keys + 1] = v t[k] = nil t.ab = nil end "
                 "return table.concat(keys, ' '), next(t)",
                 make, loops[i]);
        assert_gives(body, "-1 1 10 2.5 B a b F T print abs x y z nil");
    }
    assert_gives("local t = {a = 1, c = 3, d = 4} return next(t, 'c'), next(t, 'a'), next(t, 'b')",
                 "d c c 3");
}

TEST(length_depends_only_on_contents) {
    assert_gives("local a, b = {1, 2, nil, nil, nil, nil, nil, 8}, {1, 2} b[8] = 8 "
                 "return #a == #b, rawlen(a) == #b, #{nil, 2}, #{1, nil, nil, 4}, #{}, #{nil}",
                 "true true 2 4 0 0");
    assert_gives("local t = {} for i = 1, 300 do t[i] = i if #t ~= i then return i end end", "");
}

TEST(sorting_keeps_ties_in_order) {
    assert_gives("local t = {} for i = 1, 500 do t[i] = {key = i * 7 % 5, i = i} end "
                 "table.sort(t, function(a, b) return a.key < b.key end) "
                 "for i = 2, 500 do local a, b = t[i - 1], t[i] "
                 "if a.key > b.key or a.key == b.key and a.i > b.i then return i end end",
                 "");
}

TEST(texts_show_no_address_and_no_sign_of_nan) {
    assert_gives("local nan = 0 / 0 return nan, -nan, nan .. -nan, ('%s %.1f %g'):format(nan, nan, "
                 "-nan), table.concat{nan, -nan}",
                 "nan nan nannan nan nan nan nannan");
    assert_gives("local a, b = {}, {} local n = tonumber(tostring(b):match('0x.*')) "
                 "return tonumber(tostring(a):match('0x.*')) - n, ('%s'):format(b) == tostring(b), "
                 "n < 10000, (pcall(string.format, '%p', a))",
                 "1 true true false");
}

TEST(scripts_cannot_see_the_collector) {
    assert_gives(
        "local a, b, late = setmetatable({}, {__mode = 'v'}), {}, {} "
        "setmetatable(b, late) late.__mode = 'v' a[1], b[1] = {}, {} "
        "for i = 1, 100000 do local _ = {i} end "
        "return #a, #b, collectgarbage('count'), (pcall(setmetatable, {}, {__gc = print}))",
        "1 1 0 false");
}

TEST(random_numbers_follow_the_games_seed) {
    DioRandom random = {7};
    dio_random_bits(&random);
    char expected[32];
    snprintf(expected, sizeof expected, "%u", dio_random_bits(&random) % 1024);
    assert_gives("return math.random(0, 1023)", expected);
    assert_gives("math.randomseed(5) local a = math.random() math.randomseed(5) "
                 "local seen = {} for _ = 1, 2 do seen[math.random() == a] = true end "
                 "for _ = 1, 200 do seen[math.random(-1, 1)] = true end "
                 "return seen[true], seen[false], seen[-2], seen[-1], seen[0], seen[1], seen[2]",
                 "true true nil true true true nil");
}

static void assert_near(double got, long double exact, double units) {
    if (isnan((double)exact)
            ? !isnan(got)
            : got != (double)exact && !(fabsl(got - exact) <= units * DBL_EPSILON * fabsl(exact)))
        fail_msg("%a in place of %a", got, (double)exact);
}

TEST(maths_is_as_accurate_as_the_c_librarys) {
    DioRandom random = {1};
    for (int i = 0; i < 20000; i++) {
        double x = ldexp(dio_random_float(&random, -1, 1) / 3.0, dio_random_int(&random, -30, 30));
        double y = dio_random_float(&random, -30, 30) / 3.0, unit = y / 10;
        assert_near(dio_portable_sin(x), sinl(x), 1);
        assert_near(dio_portable_cos(x), cosl(x), 1);
        assert_near(dio_portable_tan(x), tanl(x), 1.5);
        assert_near(dio_portable_atan2(x, y), atan2l(x, y), 1);
        assert_near(dio_portable_asin(unit), asinl(unit), 2);
        assert_near(dio_portable_acos(unit), acosl(unit), 2);
        assert_near(dio_portable_exp(y * 60), expl(y * 60), 1);
        assert_near(dio_portable_log(x), logl(x), 1);
        assert_near(dio_portable_pow(fabs(x), y), powl(fabs(x), y), 1);
    }
    const double edges[] = {0, -0.0,  1,      -1,     0.5,      -0.5,      3,  -3,
                            4, 1e300, -1e300, 5e-324, INFINITY, -INFINITY, NAN};
    for (int i = 0; i < COUNT_OF(edges); i++) {
        for (int j = 0; j < COUNT_OF(edges); j++) {
            assert_near(dio_portable_pow(edges[i], edges[j]), pow(edges[i], edges[j]), 1);
            assert_near(dio_portable_atan2(edges[i], edges[j]), atan2(edges[i], edges[j]), 1);
        }
    }
    assert_gives(
        "for i = 0, 22 do if 10 ^ i ~= tonumber('1e' .. i) or math.log(10 ^ i, 10) ~= i or "
        "math.log(2 ^ i, 2) ~= i then return i end end "
        "return 10 ^ -2 == 0.01, math.atan(0, -1) == math.pi, math.cos(math.pi), 2 ^ -1074",
        "true true -1.0 4.9406564584125e-324");
}

// The two disagree on this number, and a compiler that worked it out would use the C library's.
TEST(a_constant_power_is_the_same_as_any_other) {
    double x = 1.5;
    while (x < 2 && dio_portable_pow(x, 0.3) == pow(x, 0.3))
        x += 0x1p-18;
    char body[256];
    snprintf(body, sizeof body, "local x = %a return x ^ 0.3 == %a ^ 0.3, x ^ 0.3 == %a", x, x,
             dio_portable_pow(x, 0.3));
    assert_gives(body, "true true");
}

TEST(require_runs_each_of_the_games_files_once) {
    write_text("game/enemies/bat.lua", "\xef\xbb\xbfruns = (runs or 0) + 1\r\nreturn {name = ...}");
    write_text("game/ui/init.lua", "#!/usr/bin/lua\nlocal nothing");
    write_text("game/circle.lua", "require 'circle'");
    assert_gives("return require('enemies.bat') == require('enemies.bat'), runs, "
                 "require('enemies.bat').name, require 'ui', (pcall(require, 'circle'))",
                 "true 1 enemies.bat true false");
}

TEST(waits_end_at_their_time_or_with_their_state) {
    LuaRun run = start_game(
        "result = '' local steps = 0 local function say(s) result = result .. s .. steps .. ' ' "
        "end "
        "local play, menu = dio.state('play'), dio.state('menu') "
        "function dio.init() dio.start(function() dio.wait(1) say('game') end) end "
        "function play:load() "
        "  dio.start(function() dio.wait(0.5) say('half') coroutine.yield() say('next') end) "
        "  dio.start(function() say(dio.wait_until(function() return steps == 9 and 'x' end)) end) "
        "  dio.stop(dio.start(function() dio.wait() say('stopped') end)) "
        "  self.co = coroutine.wrap(function() dio.wait(0.1) say('own') while true do "
        "    coroutine.yield() end end) "
        "  dio.start(function() local c <close> = setmetatable({}, {__close = function() "
        "    say('closed') end}) dio.wait(0.9) say('late') end) "
        "end "
        "function play:update() self.co() steps = steps + 1 "
        "  if steps == 40 then dio.switch('menu') end end "
        "function menu:update() steps = steps + 1 end",
        false);
    play(&run, 100);
    assert_string_equal(result_of(&run), "own6 x9 half30 next31 closed40 game60 ");
    close_game(&run);
}

TEST(an_entity_waits_for_its_walk_and_takes_its_waits_with_it) {
    LuaRun run = start_game(
        "result = '' local Guard = dio.entity('guard') "
        "function dio.load() "
        "  local world = dio.world(8, 8) "
        "  world:fill_cells('floor', {0, 0, 8, 8}, world:add_tile(dio.tile(dio.image(1, "
        "1):to_texture()))) "
        "  local scene = world:start_scene() "
        "  local a, b = scene:spawn('guard', vec(1.5, 1.5)), scene:spawn('guard', vec(1.5, 5.5)) "
        "  a.body = {radius = 0.2, height = 0.5} "
        "  a:start(function(self) self:walk_to(vec(5.5, 1.5), 4) local reached = self:wait_walk() "
        "    result = result .. tostring(reached) .. ' ' .. ('%.2f'):format(self.position.x) "
        "b:remove() end) "
        "  b:start(function() dio.wait(2) result = 'too late' end) "
        "end",
        false);
    play(&run, 50);
    assert_string_equal(result_of(&run), "");
    save_and_restore(&run);
    play(&run, 100);
    assert_string_equal(result_of(&run), "true 5.50");
    close_game(&run);
}

TEST(a_slip_in_a_method_is_not_taken_for_a_plain_function) {
    write_text("game/main.lua", "local board = {} board:prnt()");
    LuaRun run = open_game(false);
    assert_non_null(strstr(run.error.message, "(method 'prnt')"));
    assert_null(strstr(run.error.message, "dio.graphics"));
}

TEST(habits_from_other_engines_are_answered) {
    static const char *const cases[][2] = {
        {"function love.draw() end", "the engine is the table dio"},
        {"x = 'at ' .. vec(1, 2)", "use tostring(v)"},
        {"dio.graphics.setColor(1, 1, 1)", "takes its own color"},
        {"function dio.draw() end\nfunction dio.keypressed() end",
         "main.lua:2: dio has no callback 'keypressed'"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_text("game/main.lua", cases[i][0]);
        LuaRun run = open_game(false);
        assert_null(run.script);
        assert_non_null(strstr(run.error.message, cases[i][1]));
    }
}

int main(void) {
    enter_empty_folder("lua_language");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_replaced_functions_agree_with_luas_own),
        cmocka_unit_test(habits_from_other_engines_are_answered),
        cmocka_unit_test(a_slip_in_a_method_is_not_taken_for_a_plain_function),
        cmocka_unit_test(random_games_run_as_in_plain_lua),
        cmocka_unit_test(keys_come_in_a_fixed_order),
        cmocka_unit_test(length_depends_only_on_contents),
        cmocka_unit_test(sorting_keeps_ties_in_order),
        cmocka_unit_test(texts_show_no_address_and_no_sign_of_nan),
        cmocka_unit_test(scripts_cannot_see_the_collector),
        cmocka_unit_test(random_numbers_follow_the_games_seed),
        cmocka_unit_test(maths_is_as_accurate_as_the_c_librarys),
        cmocka_unit_test(a_constant_power_is_the_same_as_any_other),
        cmocka_unit_test(require_runs_each_of_the_games_files_once),
        cmocka_unit_test(waits_end_at_their_time_or_with_their_state),
        cmocka_unit_test(an_entity_waits_for_its_walk_and_takes_its_waits_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
