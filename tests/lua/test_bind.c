// The API as scripts see it. The checks themselves are the scripts in bind/, and the manual's
// games.
#include "app/app.h"
#include "base/file.h"
#include "lua/bind/api.h"
#include "lua/script.h"
#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct BoundGame {
    Script *script;
    DioApp *app;
    DioImage *screen;
} BoundGame;

static char *read_text(const char *path) {
    Bytes bytes;
    assert_true(dio_file_read(path, 1 << 24, &bytes, NULL));
    return (char *)bytes.data;
}

static void shell(const char *command) {
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c): the commands are fixed
}

// Makes the folder "game", with the data of both starters.
static void prepare(const char *name) {
    enter_empty_folder(name);
    shell("mkdir game && cp -R '" SOURCE_DIR "'/starters/room/data/. '" SOURCE_DIR
          "'/starters/first/data/. '" SOURCE_DIR "'/tests/lua/bind/. game");
}

static void start(BoundGame *bound, const DioAppOptions *options) {
    DioError error;
    *bound = (BoundGame){.script = dio_script_create("game", NULL, &error)};
    if (bound->script)
        bound->script->game.renderer.threads = 1;
    if (!bound->script || !(bound->app = dio_app_create(&bound->script->game, options, &error)))
        fail_msg("%s", error.message);
    DioRect area = dio_app_area(bound->app);
    bound->screen = dio_image_create(area.width, area.height, NULL);
}

static void play(BoundGame *bound, int steps, int steps_a_draw) {
    for (int i = 0; i < steps && dio_app_step(bound->app); i++)
        if (steps_a_draw && i % steps_a_draw == 0)
            dio_app_draw(bound->app, bound->screen);
}

static double figure(BoundGame *bound, const char *name) {
    return dio_store_number(dio_app_figures(bound->app), name, -1);
}

static void finish(BoundGame *bound) {
    DioError error;
    bool ok = dio_app_finish(bound->app, &error);
    dio_image_destroy(bound->screen);
    dio_app_destroy(bound->app);
    dio_script_destroy(bound->script);
    if (!ok)
        fail_msg("%s", error.message);
}

static void run_checks(const char *module) {
    char main[64];
    (void)snprintf(main, sizeof main, "require '%s'", module);
    write_text("game/main.lua", main);
    BoundGame bound;
    start(&bound, NULL);
    play(&bound, 1000, 1);
    double tests = figure(&bound, "tests"), passed = figure(&bound, "passed");
    finish(&bound);
    assert_true(tests > 0 && passed == tests);
}

TEST(values_pass_both_ways) {
    prepare("bind_values");
    run_checks("values");
}

TEST(handles_are_safe_to_hold) {
    prepare("bind_handles");
    run_checks("handles");
}

TEST(mistakes_name_their_fix) {
    prepare("bind_mistakes");
    run_checks("mistakes");
}

static void assert_refused(const char *main, const char *message) {
    write_text("game/main.lua", main);
    DioError error;
    Script *script = dio_script_create("game", NULL, &error);
    DioApp *app = script ? dio_app_create(&script->game, NULL, &error) : NULL;
    bool ok = app && (dio_app_step(app), dio_app_finish(app, &error));
    dio_app_destroy(app);
    dio_script_destroy(script);
    assert_false(ok);
    assert_contains(error.message, message);
}

TEST(misspelt_names_are_caught) {
    enter_empty_folder("bind_names");
    assert_refused("local Gem = dio.entity('gem')\nfunction Gem:on_entre() end",
                   "main.lua:2: the entity type gem has no callback 'on_entre'; did you mean "
                   "'on_enter'?");
    assert_refused("function dio.updat() end", "did you mean 'update'?");
    assert_refused("dio.game{titel = 'x'}", "main.lua:1: dio.game: 'game' has no field 'titel'");
    assert_refused("function dio.update() dio.graphics.rectangle() end", "'dio.graphics.rect'?");
    assert_refused("function dio.update() dio.world(1, 1):addlight{} end", "'World:add_light'?");
    assert_refused("", "there is nothing to run");
}

TEST(no_path_leaves_the_folder) {
    prepare("bind_files");
    write_image("outside/a.png", 8, 8, DIO_WHITE);
    write_image("outside/level/a.png", 8, 8, DIO_WHITE);
    write_text("outside/level/tile.txt", "1,#,a.png");
    write_text("outside/level/map.wall.txt", "#");
    write_text("outside/story.txt", "room a level A room\n");
    shell(
        "cp game/sounds/gem.ogg outside/a.ogg && printf %s \"$PWD/outside\" > game/outside.txt && "
        "ln -s ../outside game/link && ln -s ../outside/a.png game/linked.png && "
        "mkdir game/frames && ln -s ../../outside/a.png game/frames/walk_1.png");
    write_text("game/climbs/tile.txt", "1,#,../../outside/a.png");
    write_text("game/climbs/map.wall.txt", "#");
    write_text(
        "game/climbs.tmx",
        "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' name='a' tilewidth='8' tileheight='8' tilecount='1' "
        "columns='1'><image source='../outside/a.png' width='8' height='8'/></tileset>"
        "<layer name='Walls' width='1' height='1'><data encoding='csv'>1</data></layer></map>");
    write_text("game/climbs.json",
               "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}, "
               "\"duration\": 100}], \"meta\": {\"image\": \"../outside/a.png\"}}");
    write_text("game/climbs.fnt", "info size=8\ncommon lineHeight=8 base=8 pages=1\n"
                                  "page id=0 file=\"../outside/a.png\"\n"
                                  "char id=65 x=0 y=0 width=8 height=8 xadvance=8 page=0\n");
    write_text("game/climbs.txt", "room a ../outside/level A room\n");
    run_checks("files");

    // Without the fence they are good files.
    DioLevel *folder = dio_level_load("game/climbs", NULL);
    DioLevel *map = dio_level_load("game/climbs.tmx", NULL);
    DioSheet *sheet = dio_sheet_load("game/climbs.json", NULL);
    DioFont *font = dio_font_load("game/climbs.fnt", NULL);
    assert_true(folder && map && sheet && font);
    dio_level_destroy(folder);
    dio_level_destroy(map);
    dio_sheet_release(sheet);
    dio_font_destroy(font);
}

// The game's hash, folded together with its picture.
static uint64_t outcome(BoundGame *bound) {
    DioImage *screen = bound->screen;
    dio_app_draw(bound->app, screen);
    return dio_hash(dio_app_hash(bound->app), screen->pixels,
                    (size_t)screen->stride * (size_t)screen->height * sizeof(DioColor));
}

TEST(every_handle_comes_back_from_a_snapshot) {
    enum { SAVES = 4, APART = 30 };
    prepare("bind_saved");
    write_text("game/main.lua", "require 'saved'");
    BoundGame bound;
    DioError error;
    DioSnapshot *snapshots[SAVES];
    uint64_t outcomes[SAVES];
    start(&bound, NULL);
    play(&bound, 5, 1);
    for (int i = 0; i < SAVES; i++) {
        if (!(snapshots[i] = dio_app_snapshot(bound.app, &error)))
            fail_msg("%s", error.message);
        play(&bound, APART, 7);
        outcomes[i] = outcome(&bound);
    }
    assert_string_equal(dio_app_overlay(bound.app), "story");
    assert_true(figure(&bound, "hops") > 8);
    for (int i = 2 * SAVES; i-- > 0;) { // in the same game, and then each in a new one
        if (i < SAVES) {
            finish(&bound);
            start(&bound, NULL);
        }
        if (!dio_app_restore(bound.app, snapshots[i % SAVES], &error))
            fail_msg("%s", error.message);
        play(&bound, APART, APART);
        if (outcome(&bound) != outcomes[i % SAVES]) {
            finish(&bound);
            fail_msg("restore %d ends otherwise", i);
        }
    }
    finish(&bound);
    for (int i = 0; i < SAVES; i++)
        dio_snapshot_destroy(snapshots[i]);
}

// ---- The manual's games

// Writes the one that is `index` from the top of the page, and returns its number of lines.
static int write_manual_game(int index) {
    char *page = read_text(SOURCE_DIR "/docs/lua.md"), *code = page;
    for (int i = 0; i <= index; i++)
        assert_non_null(code = strstr(code + 1, "<!-- tested -->\n```lua\n"));
    code = strstr(code, "lua\n") + 4;
    *strstr(code, "```") = 0;
    write_text("game/main.lua", code);
    int lines = 0;
    for (; *code; code++)
        lines += *code == '\n';
    free(page);
    return lines;
}

static DioScene *first_scene(const DioApp *app) {
    const StateLayer *layer = &app->layers[1];
    for (int i = 0; i < layer->resources.count; i++)
        if (layer->resources.items[i].kind == RESOURCE_SCENE)
            return layer->resources.items[i].thing;
    return NULL;
}

TEST(the_manuals_level_can_be_walked_in) {
    prepare("bind_walk");
    assert_in_range(write_manual_game(0), 1, 9);
    BoundGame bound;
    start(&bound, &(DioAppOptions){.shot = "shot.png"});
    const DioEntity *player = dio_entity_find(first_scene(bound.app), "player");
    DioVec3 before = player->position;
    dio_input_send_action(bound.app, "forward", true);
    play(&bound, 30, 30);
    assert_true(dio_distance(before, player->position) > 0.5f);
    finish(&bound);
}

TEST(the_manuals_adventure_runs) {
    prepare("bind_cottage");
    write_manual_game(1);
    BoundGame bound;
    start(&bound, &(DioAppOptions){.shot = "shot.png"});
    play(&bound, 60, 60);
    assert_non_null(first_scene(bound.app));
    finish(&bound);
}

// ---- Fuzzing

static void describe_values(FILE *file, const ApiValue *value, bool are_fields) {
    for (; value->name; value++) {
        ApiType type = value->type;
        const char *name = type == TYPE_INT || type == TYPE_BITS || type == TYPE_LONG ? "int"
                           : type == TYPE_FLOAT || type == TYPE_DOUBLE                ? "float"
                                                                       : dio_api_types[type].name;
        if (are_fields || value->role <= LAST_GIVEN_ROLE)
            (void)fprintf(file, "{name = '%s', type = '%s', optional = %s, list = %s}, ",
                          value->name, name, value->optional ? "true" : "false",
                          value->role == ROLE_LIST || value->length ? "true" : "false");
    }
}

static void write_description(void) {
    FILE *file = fopen("game/description.lua", "w");
    assert_non_null(file);
    (void)fputs("local api = {functions = {}, structs = {}, choices = {}, callbacks = {}}\n", file);
    for (const ApiFunction *function = dio_api_functions; function->name; function++) {
        const ApiValue *result = function->values;
        (void)fprintf(file, "table.insert(api.functions, {name = '%s', result = '%s', list = %s, ",
                      function->name, dio_api_types[result->type].name,
                      result->role == ROLE_LIST ? "true" : "false");
        describe_values(file, result + 1, false);
        (void)fputs("})\n", file);
    }
    for (const ApiTypeInfo *type = dio_api_types; type < dio_api_types + TYPE_COUNT; type++) {
        if (!type->fields && !type->choices)
            continue;
        (void)fprintf(file, "api.%s.%s = {", type->fields ? "structs" : "choices", type->name);
        if (type->fields)
            describe_values(file, type->fields, true);
        for (const ApiConstant *choice = type->choices; choice && choice->name; choice++)
            (void)fprintf(file, "'%s', ", choice->name);
        (void)fputs("}\n", file);
    }
    for (const ApiCallback *callback = dio_api_callbacks; callback->name; callback++)
        (void)fprintf(file, "table.insert(api.callbacks, '%s')\n", callback->name);
    (void)fputs("return api\n", file);
    assert_int_equal(fclose(file), 0);
}

// So that the time goes on calls, and not on loading.
static void write_small_files(void) {
    write_image("game/small/walk_1.png", 8, 8, DIO_WHITE);
    write_image("game/small/walk_2.png", 8, 8, DIO_BLACK);
    write_text("game/level/tile.txt", "1,#,../small/walk_1.png\n2,D,../small/walk_2.png,door=1");
    write_text("game/level/obj.txt", "1,../small/walk_1.png");
    write_text("game/level/obj.map.txt", "p,player,1\ng,gem,1,name=a");
    write_text("game/level/map.wall.txt", "#####\n#.D.#\n#.#.#\n#####");
    write_text("game/level/map.floor.txt", "#####\n#####\n#####\n#####");
    write_text("game/level/map.obj.txt", ".....\n.p.g.\n...g.\n.....");
    write_text("game/tale.txt", "speaker hero #ffffff 1 Ida\nroom a level A room\n"
                                "when !begun\n    set begun\n    hero: Hello.\n");
}

// Gives the hash that it ends on.
static uint64_t fuzz(long seed, int steps_a_draw) {
    BoundGame bound;
    start(&bound, &(DioAppOptions){.seed = (uint64_t)seed});
    play(&bound, 20, steps_a_draw);
    DioSnapshot *snapshot = dio_app_snapshot(bound.app, NULL); // it may hold what is not saved
    play(&bound, 10, steps_a_draw);
    if (snapshot)
        dio_app_restore(bound.app, snapshot, NULL);
    dio_snapshot_destroy(snapshot);
    play(&bound, 20, steps_a_draw);
    double share = figure(&bound, "succeeded") / figure(&bound, "functions");
    uint64_t hash = dio_app_hash(bound.app);
    finish(&bound);
    if (seed == 1) // its arguments are good enough to get through, unless it soon pauses itself
        assert_true(share > 0.7);
    return hash;
}

// For a longer hunt, set DIORAMA_SEEDS to a range such as 1-500, in a build with the sanitizers.
TEST(no_call_crashes_and_none_in_draw_changes_the_run) {
    prepare("bind_fuzz");
    write_small_files();
    write_description();
    write_text("game/main.lua", "require 'fuzz'");
    const char *range = getenv("DIORAMA_SEEDS");
    char *rest = NULL;
    long first = range ? strtol(range, &rest, 10) : 1, last = range ? -strtol(rest, NULL, 10) : 2;
    for (long seed = first; seed <= last; seed++) {
        if (range)
            print_message("seed %ld\n", seed);
        assert_int_equal(fuzz(seed, 3), fuzz(seed, 0));
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_pass_both_ways),
        cmocka_unit_test(handles_are_safe_to_hold),
        cmocka_unit_test(mistakes_name_their_fix),
        cmocka_unit_test(misspelt_names_are_caught),
        cmocka_unit_test(no_path_leaves_the_folder),
        cmocka_unit_test(every_handle_comes_back_from_a_snapshot),
        cmocka_unit_test(the_manuals_level_can_be_walked_in),
        cmocka_unit_test(the_manuals_adventure_runs),
        cmocka_unit_test(no_call_crashes_and_none_in_draw_changes_the_run),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
