// Story files, and the adventure that plays one, in a bare room of four squares.
#include "support/folder.h"
#include "support/probe.h"

#include <stdio.h>
#include <string.h>

#define CAST "speaker hero #ffffff 1 Hero\n"
#define HALL "room hall level The hall\n"
#define BOX "thing box box\nuse if !opened\nhero: Ah.\nset opened\nget key\nlook\nhero: Empty.\n"
#define GATE "thing gate gate\nuse\nask gate\nwith key\nwait 60\nwalk box\nwarp yard\nend\n"
#define REST                                                                                    \
    "option gate if opened: Knock\nset knocked\noption gate: Leave\nroom yard level The yard\n" \
    "item key icon.png key\nlook\nhero: Brass.\n"
#define STORY CAST HALL BOX GATE REST

static int check(const char *story, DioError *error) {
    enter_empty_folder("story");
    write_text("story.txt", story);
    return dio_story_check("story.txt", error);
}

TEST(the_search_counts_the_states) {
    // Shut or opened, or opened and knocked: each with the menu closed or open, and two endings.
    assert_int_equal(check(STORY, NULL), 3 * 2 + 2);
    assert_int_equal(check("\xef\xbb\xbf// Hi\r\n\r\n\troom a b c \r\nwhen a\r\n  end", NULL), 2);
    assert_int_equal(check("room a b c\rwhen\u00a0a\r\xc2\xa0 end", NULL), 2);
}

TEST(mistakes_get_their_line_and_cause) {
    static const char *const cases[][2] = {
        {"", "story.txt:1: the story has no room"},
        {HALL "thnig box", "story.txt:2: unknown keyword 'thnig'"},
        {HALL "thing a caf\xe9", "story.txt:2: byte 0xE9 is not UTF-8"},
        {HALL HALL, "2: 'hall' is already declared"},
        {"room hall", "1: 'room' needs a level"},
        {"speaker a red 1 A", "1: 'red' is not a colour"},
        {"cue boom a.ogg", "1: there is no cue 'boom'"},
        {HALL "set a", "2: 'set' must follow a rule"},
        {HALL "use", "2: 'use' must follow a thing"},
        {HALL "hint\nwait soon", "3: 'wait' needs seconds, not 'soon'"},
        {HALL "hint\nwait nan", "3: 'wait' needs seconds, not 'nan'"},
        {HALL "hint\nwait 1,5", "3: 'wait' needs seconds, not '1,5'"},
        {HALL "hint\nset a b", "3: unexpected 'b'"},
        {HALL "hint if", "2: 'hint' needs a condition"},
        {HALL "hint\nend\nwait 1", "4: 'wait' is never reached"},
        {HALL "hint\nbob: Hi", "3: there is no speaker 'bob'"},
        {CAST HALL "hint\nhero Hi", "4: a line needs a plain colon after its speaker"},
        {CAST HALL "hint\nhero：Hi", "4: a line needs a plain colon after its speaker"},
        {HALL "hint if cat@hal", "2: 'hal' is not a room: did you mean 'hall'?"},
        {HALL "hint\nget hall", "3: 'hall' is not an item"},
        {HALL "hint\nwarp moon", "3: 'moon' is not a room"},
        {HALL "hint\nset eyes", "3: 'eyes' is not a flag"},
        {HALL "hint\nwalk box", "3: there is no thing 'box'"},
        {HALL "hint\nask bob", "3: there is no option for 'bob'"},
        {HALL "option bob", "2: 'option' needs a colon"},
        {HALL "scene a\ngoto a", "3: the scene 'a' must come later"},
        {HALL "hint if opend\nset opened", "2: nothing sets the flag 'opend'"},
        {HALL "when hall\nwait 1", "2: this 'when' would repeat for ever"},
        {HALL "thing a b\nuse if hall", "2: 'a' needs a 'look' or 'use' with no condition"},
        {HALL "thing a\nthing a", "3: 'a' is already a thing here, on line 2"},
        {HALL "thing a b\nlook", "1: no 'end' can be reached"},
        {CAST HALL BOX "with key\nlose key\n" GATE REST, "story.txt:10: a dead end"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        DioError error;
        assert_int_equal(check(cases[i][0], &error), 0);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(too_many_facts_are_refused) {
    char story[16384] = HALL "hint\n";
    for (int i = 0; i < DIO_MAX_STORY_FACTS; i++)
        (void)snprintf(story + strlen(story), 16, "set f%d\n", i);
    DioError error;
    assert_int_equal(check(story, &error), 0);
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
}

TEST(a_story_with_any_byte_changed_is_checked_or_refused) {
    DioRandom random = {1};
    for (size_t i = 0; i < sizeof STORY - 1; i++) {
        char story[] = STORY;
        story[i] = " \n!:\xffx"[dio_random_int(&random, 0, 5)];
        DioError error;
        if (!check(story, &error))
            assert_contains(error.message, "story.txt:");
    }
}

// ---- Playing

static bool load(DioApp *app, void *data, DioError *error) {
    return (*(DioAdventure **)data = dio_adventure_create(app, "story.txt", error));
}

static void update(DioApp *app, void *data) {
    (void)app;
    dio_adventure_update(*(DioAdventure **)data);
}

static void draw(DioApp *app, void *data) {
    (void)app;
    dio_adventure_draw(*(DioAdventure **)data);
}

static DioApp *open_story(const char *story, DioError *error) {
    static const DioState states[] = {
        {"play", sizeof(DioAdventure *), .load = load, .update = update, .draw = draw}, {0}};
    static const DioGame game = {.name = "tale", .states = states, .renderer = {.threads = 1}};
    enter_empty_folder("story");
    write_text("story.txt", story);
    write_image("icon.png", 8, 8, DIO_WHITE);
    write_text("level/tile.txt", "1,#,../icon.png");
    write_text("level/shapes.txt", "floor,0,0,4,4,#\nbox,0,0,0.5,0.5,#,name=box\n"
                                   "box,3.5,3.5,0.5,0.5,#,name=gate\nobject,2,2,player,name=hero");
    DioApp *app = dio_app_create(&game, NULL, error);
    if (app)
        run_steps(app, 1);
    return app;
}

static DioAdventure *adventure_of(DioApp *app) {
    return *(DioAdventure **)dio_app_state_data(app, "play");
}

// Clicks, and waits for the hero to get there.
static void click(DioApp *app, const char *name) {
    int x, y;
    assert_true(dio_adventure_locate(adventure_of(app), name, &x, &y));
    dio_input_send_click(app, x, y);
    run_steps(app, 3);
    for (int i = 0; dio_adventure_mode(adventure_of(app)) == DIO_ADVENTURE_WALKING; i++) {
        assert_true(i < 10 * DIO_STEP_RATE);
        run_steps(app, 1);
    }
    DioImage *image = dio_image_create(640, 360, NULL);
    assert_true(dio_app_draw(app, image));
    dio_image_destroy(image);
}

static bool is_by_the_box(const DioAdventure *adventure) {
    DioVec3 at = dio_adventure_hero(adventure)->position;
    return at.x < 1 && at.y < 1;
}

TEST(the_hero_walks_up_speaks_chooses_and_uses_an_item) {
    DioApp *app = open_story(STORY, NULL);
    DioAdventure *adventure = adventure_of(app);
    int x, y;
    click(app, "gate");
    assert_false(dio_adventure_locate(adventure, "Knock", &x, &y));
    assert_false(dio_adventure_locate(adventure, "box", &x, &y));
    click(app, "Leave");
    click(app, "box");
    assert_true(is_by_the_box(adventure));
    assert_false(dio_adventure_holds(adventure, "key")); // until the line has been said
    run_steps(app, 2 * DIO_STEP_RATE);
    assert_true(dio_adventure_holds(adventure, "key"));
    click(app, "gate");
    click(app, "Knock");
    assert_true(dio_adventure_holds(adventure, "knocked"));
    click(app, "key");
    click(app, "gate");
    assert_int_equal(dio_adventure_mode(adventure), DIO_ADVENTURE_SEQUENCE);
    click(app, "skip");
    assert_int_equal(dio_adventure_mode(adventure), DIO_ADVENTURE_ENDED);
    assert_string_equal(dio_adventure_room(adventure), "yard");
    dio_app_destroy(app);
}

TEST(a_long_menu_comes_in_pages) {
    char story[2048] = HALL "when !asked\nset asked\nask many\n";
    for (int i = 10; i < 25; i++)
        (void)snprintf(story + strlen(story), 64, "option many: Row %d\nset chose_%d\n", i, i);
    DioApp *app = open_story(story, NULL);
    for (int turn = 0; turn < 5; turn++) { // six rows a page, and round to the first again
        for (int i = 10, x, y; i < 25; i++) {
            char row[16];
            (void)snprintf(row, sizeof row, "Row %d", i);
            assert_int_equal(dio_adventure_locate(adventure_of(app), row, &x, &y),
                             (i - 10) / 6 == turn % 3);
        }
        click(app, "More");
    }
    click(app, "Row 24");
    assert_true(dio_adventure_holds(adventure_of(app), "chose_24"));
    dio_app_destroy(app);
}

TEST(lines_can_wait_for_a_click) {
    DioApp *app = open_story(STORY, NULL);
    dio_adventure_style(adventure_of(app))->text_speed = 0;
    click(app, "box");
    run_steps(app, 20 * DIO_STEP_RATE);
    assert_false(dio_adventure_holds(adventure_of(app), "key"));
    tap(app, DIO_KEY_SPACE);
    assert_true(dio_adventure_holds(adventure_of(app), "key"));
    dio_app_destroy(app);
}

TEST(undo_goes_back_one_change_at_a_time) {
    DioApp *app = open_story(STORY, NULL);
    DioAdventure *adventure = adventure_of(app);
    assert_false(dio_adventure_undo(adventure));
    click(app, "box");
    click(app, "skip");
    click(app, "gate");
    click(app, "Knock");
    click(app, "undo");
    assert_false(dio_adventure_holds(adventure, "knocked"));
    assert_true(dio_adventure_holds(adventure, "key"));
    assert_true(dio_adventure_undo(adventure));
    assert_false(dio_adventure_holds(adventure, "key"));
    assert_false(dio_adventure_undo(adventure));
    dio_app_destroy(app);
}

TEST(a_save_loads_after_the_story_gains_a_room_and_an_item) {
    DioApp *app = open_story(STORY, NULL);
    assert_false(dio_adventure_changed(adventure_of(app)));
    click(app, "box");
    assert_true(dio_adventure_changed(adventure_of(app)));
    assert_false(dio_adventure_changed(adventure_of(app)));
    DioStore *store = dio_store_create(1, NULL);
    dio_adventure_save(adventure_of(app), store);
    dio_store_set_number(store, "flag.forgotten", 1);
    dio_app_destroy(app);

    app = open_story("item hat icon.png hat\nlook\nroom attic level The attic\n" STORY, NULL);
    DioAdventure *adventure = adventure_of(app);
    dio_adventure_restore(adventure, store);
    assert_string_equal(dio_adventure_room(adventure), "hall");
    dio_adventure_skip(adventure);
    assert_true(dio_adventure_holds(adventure, "key") && dio_adventure_holds(adventure, "opened"));
    assert_false(dio_adventure_holds(adventure, "hat") || dio_adventure_holds(adventure, "attic"));
    assert_true(is_by_the_box(adventure));

    dio_adventure_save(adventure, store);

    // A place that is now inside the furniture, and a room that has gone.
    dio_store_set_number(store, "hero.x", 0.25);
    dio_store_set_number(store, "hero.y", 0.25);
    dio_adventure_restore(adventure, store);
    DioVec3 at = dio_adventure_hero(adventure)->position;
    assert_true(at.x > 0.5f || at.y > 0.5f);
    dio_store_set_text(store, "room", "cellar");
    dio_adventure_restore(adventure, store);
    assert_string_equal(dio_adventure_room(adventure), "attic");
    dio_store_destroy(store);
    dio_app_destroy(app);
}

TEST(a_scene_that_was_cut_off_plays_again_unless_the_story_has_lost_it) {
    DioApp *app = open_story(STORY, NULL);
    click(app, "box");
    DioStore *store = dio_store_create(1, NULL);
    dio_adventure_save(adventure_of(app), store);
    dio_app_destroy(app);

    app = open_story(STORY, NULL);
    DioAdventure *adventure = adventure_of(app);
    dio_adventure_restore(adventure, store);
    assert_int_equal(dio_adventure_mode(adventure), DIO_ADVENTURE_SEQUENCE);
    assert_true(is_by_the_box(adventure) && !dio_adventure_holds(adventure, "key"));
    assert_false(dio_adventure_changed(adventure));
    run_steps(app, 3 * DIO_STEP_RATE);
    assert_true(dio_adventure_holds(adventure, "key") && dio_adventure_changed(adventure));
    dio_app_destroy(app);

    app = open_story("item key icon.png key\nlook\n" HALL, NULL);
    dio_adventure_restore(adventure_of(app), store);
    assert_int_equal(dio_adventure_mode(adventure_of(app)), DIO_ADVENTURE_FREE);
    assert_true(dio_adventure_holds(adventure_of(app), "key"));
    dio_store_destroy(store);
    dio_app_destroy(app);
}

TEST(the_heros_place_counts_in_the_hash_and_is_due_for_saving_once_a_walk_ends) {
    DioApp *app = open_story(STORY, NULL);
    DioAdventure *adventure = adventure_of(app);
    uint64_t hash = dio_app_hash(app);
    dio_entity_place(dio_adventure_hero(adventure), (DioVec3){2.5f, 2, 0});
    assert_int_not_equal(dio_app_hash(app), hash);
    assert_true(dio_adventure_changed(adventure));
    dio_entity_walk_to(dio_adventure_hero(adventure), (DioVec3){1, 3, 0}, 2);
    int changes = 0;
    for (int i = 0; i < 3 * DIO_STEP_RATE; i++) {
        run_steps(app, 1);
        changes += dio_adventure_changed(adventure);
        assert_int_equal(changes, !dio_entity_walking(dio_adventure_hero(adventure)));
    }
    dio_app_destroy(app);
}

TEST(a_room_that_an_overlay_leads_to_outlasts_the_overlay) {
    DioApp *app = open_story(STORY, NULL);
    dio_app_open(app, "pause");
    run_steps(app, 2);
    dio_adventure_restore(adventure_of(app), NULL);
    dio_app_close(app);
    run_steps(app, 2);
    click(app, "box");
    assert_true(is_by_the_box(adventure_of(app)));
    dio_app_destroy(app);
}

TEST(a_sense_starts_a_rule) {
    DioApp *app = open_story(STORY "sense dark\nwhen dark !afraid\nset afraid", NULL);
    assert_false(dio_adventure_holds(adventure_of(app), "afraid"));
    assert_false(dio_adventure_sense(adventure_of(app), "afraid", true));
    assert_true(dio_adventure_sense(adventure_of(app), "dark", true));
    run_steps(app, 1);
    assert_true(dio_adventure_holds(adventure_of(app), "afraid"));
    dio_app_destroy(app);
}

TEST(missing_objects_and_files_get_the_storys_line) {
    DioError error;
    assert_null(open_story(HALL "thing bx", &error));
    assert_contains(error.message, "story.txt:2: level has no object named 'bx'");
    assert_null(open_story(HALL "hint\nplay boom.ogg", &error));
    assert_contains(error.message, "story.txt:3: boom.ogg");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_counts_the_states),
        cmocka_unit_test(mistakes_get_their_line_and_cause),
        cmocka_unit_test(too_many_facts_are_refused),
        cmocka_unit_test(a_story_with_any_byte_changed_is_checked_or_refused),
        cmocka_unit_test(the_hero_walks_up_speaks_chooses_and_uses_an_item),
        cmocka_unit_test(a_long_menu_comes_in_pages),
        cmocka_unit_test(lines_can_wait_for_a_click),
        cmocka_unit_test(undo_goes_back_one_change_at_a_time),
        cmocka_unit_test(a_save_loads_after_the_story_gains_a_room_and_an_item),
        cmocka_unit_test(a_scene_that_was_cut_off_plays_again_unless_the_story_has_lost_it),
        cmocka_unit_test(the_heros_place_counts_in_the_hash_and_is_due_for_saving_once_a_walk_ends),
        cmocka_unit_test(a_room_that_an_overlay_leads_to_outlasts_the_overlay),
        cmocka_unit_test(a_sense_starts_a_rule),
        cmocka_unit_test(missing_objects_and_files_get_the_storys_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
