// What a person meets: a phone, keys, stray presses, speech, undo, the title and the ending.
#include "base/maths.h"
#include "bot.h"
#include "kit/adventure/adventure.h"
#include "support/devices.h"
#include "support/folder.h"

#include <stdio.h>
#include <string.h>

enum { SECOND = DIO_STEP_RATE, FINGER = 40 };

static const char *const rooms[] = {"lab", "street", "arcade", "crypt", "garden", "exchange"};

// With the opening behind it. `keys` are more of a save's, and end with NULL.
static DioAdventure *visit(DioApp *app, const char *room, const char *const *keys) {
    DioStore *store = dio_store_create(SAVE_VERSION, NULL);
    dio_store_set_text(store, "room", room);
    dio_store_set_number(store, "flag.begun", 1);
    dio_store_set_number(store, "flag.answered", 1);
    for (; keys && *keys; keys++)
        dio_store_set_number(store, *keys, 1);
    dio_adventure_restore(bot_adventure(app), store);
    dio_store_destroy(store);
    bot_settle(app);
    return bot_adventure(app);
}

static DioApp *play_on(DioDevice device) {
    DioApp *app = bot_open(NULL);
    bot_begin(app);
    bot_settle(app);
    dio_input_send_device(app, device);
    run_steps(app, SECOND);
    return app;
}

static bool overlap(DioRect a, DioRect b) {
    DioRect both = dio_rect_overlap(a, b);
    return both.width > 0 && both.height > 0;
}

static void touch(DioApp *app, int x, int y) {
    dio_input_send_touch(app, 1, DIO_TOUCH_DOWN, x, y);
    run_steps(app, 4);
    dio_input_send_touch(app, 1, DIO_TOUCH_UP, x, y);
    run_steps(app, 4);
}

// ---- The whole game, line by line

typedef void Inspection(DioAdventure *adventure);

// Reads each line, and looks at it and at each pause.
static void read_on(DioApp *app, Inspection *inspect) {
    for (int calm = 0; calm < SECOND + 10 && bot_adventure(app); run_steps(app, 1)) {
        DioAdventure *adventure = bot_adventure(app);
        DioAdventureMode mode = dio_adventure_mode(adventure);
        calm = mode == DIO_ADVENTURE_FREE || mode == DIO_ADVENTURE_CHOOSING ? calm + 1 : 0;
        if (calm == 1 || dio_sequence_line(adventure))
            inspect(adventure);
        if (dio_sequence_line(adventure))
            dio_sequence_hurry(adventure);
    }
}

typedef void Choice(DioApp *app, const char *name);

static void choose_by_click(DioApp *app, const char *name) {
    assert_true(bot_click(app, name));
}

static void play_through(DioDevice device, Choice *choose, Inspection *inspect) {
    DioApp *app = bot_open(NULL);
    bot_begin(app);
    dio_input_send_device(app, device);
    run_steps(app, 1);
    read_on(app, inspect);
    for (int i = 0; i < walkthrough_length; i++)
        for (const char *move = walkthrough[i]; *move; move += *move == '|') {
            char name[64] = "";
            size_t length = strcspn(move, "|");
            memcpy(name, move, length);
            choose(app, name);
            read_on(app, inspect);
            move += length;
        }
    assert_string_equal(dio_app_state(app), "ending");
    dio_app_destroy(app);
}

static void check_targets(DioAdventure *adventure) {
    const ClickTarget *controls = adventure->controls.items;
    assert_int_equal(dio_layout_text(adventure).size, 2 * DIO_PIXEL_FONT_SIZE);
    for (int i = 0; i < adventure->controls.count; i++) {
        DioRect area = controls[i].area;
        assert_true(area.width >= FINGER && area.height >= FINGER);
        assert_true(area.x >= 0 && area.x + area.width <= 640);
        assert_true(area.y >= 0 && area.y + area.height <= 360);
        for (int j = 0; j < i; j++)
            assert_false(overlap(area, controls[j].area));
    }
}

TEST(on_a_phone_every_control_suits_a_finger) {
    play_through(PHONE, choose_by_click, check_targets);
}

static void check_speech(DioAdventure *adventure) {
    const Step *line = dio_sequence_line(adventure);
    if (!line)
        return;
    DioRect box = adventure->bubble.box;
    assert_true(box.width > 0 && box.x >= 0 && box.x + box.width <= 640);
    assert_true(box.y >= 0 && box.y + box.height <= 360);
    for (int i = 0; i < adventure->controls.count; i++)
        assert_false(overlap(box, adventure->controls.items[i].area));
    const Story *story = adventure->story;
    DioTextStyle text = dio_layout_text(adventure);
    DioRect heading = dio_text_measure(&text, story->facts[adventure->room.fact].label);
    assert_false(overlap(box, (DioRect){7, 6, heading.width, heading.height}));
    const Rule *rule = &story->rules.items[adventure->opening.rule];
    const char *names[] = {adventure->cameras.in_eyes ? "neon" : "ida", line->name,
                           rule->kind <= RULE_WITH ? story->things.items[rule->thing].name : ""};
    const DioWorld *world = dio_adventure_world(adventure);
    DioCamera camera = dio_adventure_camera(adventure);
    for (int i = 0; i < COUNT_OF(names); i++) {
        DioId id = *names[i] ? dio_object_find(world, names[i]) : 0;
        if (id && id != camera.follow * adventure->cameras.in_eyes &&
            !dio_object_hidden(world, id) && overlap(box, dio_object_area(adventure, &camera, id)))
            fail_msg("\"%s\" covers %s", line->text, names[i]);
    }
}

TEST(speech_covers_no_speaker_subject_or_button) {
    play_through(LAPTOP, choose_by_click, check_speech);
    play_through(PHONE, choose_by_click, check_speech);
}

// Its label is "fish's vat".
TEST(speech_keeps_off_a_thing_that_it_calls_by_name) {
    static const char *const keys[] = {"item.empty_flask", NULL};
    DioApp *app = play_on(PHONE);
    for (int turn = 0; turn < 8; turn++) {
        DioAdventure *adventure = visit(app, "lab", keys);
        adventure->cameras.room.camera.angle += 45 * (float)turn;
        run_steps(app, SECOND);
        choose_by_click(app, "empty_flask");
        choose_by_click(app, "gerald");
        while (!dio_sequence_line(adventure))
            run_steps(app, 1);
        assert_non_null(strstr(dio_sequence_line(adventure)->text, "Try the fish."));
        DioCamera camera = dio_adventure_camera(adventure);
        DioId fish = dio_room_find(adventure, "fish")->id;
        assert_false(overlap(adventure->bubble.box, dio_object_area(adventure, &camera, fish)));
    }
    dio_app_destroy(app);
}

// ---- Fingers

TEST(a_tap_on_any_item_takes_it_and_one_on_the_menu_button_pauses) {
    static const char *const keys[] = {"item.horseshoe", "item.string", "item.tackle",
                                       "item.penny",     "item.thesis", "item.paper",
                                       "item.core",      "item.plug",   NULL};
    DioApp *app = play_on(PHONE);
    int x, y;
    for (int i = 0; keys[i]; i++) {
        DioAdventure *adventure = visit(app, "lab", keys);
        const char *item = strchr(keys[i], '.') + 1;
        assert_true(dio_adventure_locate(adventure, item, &x, &y));
        touch(app, x, y);
        assert_null(dio_app_overlay(app));
        assert_int_equal(adventure->held, dio_story_fact(adventure->story, item));
    }
    assert_true(dio_adventure_locate(bot_adventure(app), "menu", &x, &y));
    touch(app, x, y);
    assert_string_equal(dio_app_overlay(app), "pause");
    dio_app_destroy(app);
}

TEST(a_finger_hits_small_things_from_all_round) {
    static const struct {
        const char *room, *thing;
        float turn; // from which it shows
    } cases[] = {{"lab", "magnet", 180}, {"arcade", "switch", 180}, {"arcade", "mark", 0}};
    DioApp *app = play_on(PHONE);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        DioAdventure *adventure = visit(app, cases[i].room, NULL);
        dio_cameras_frame_room(adventure);
        adventure->cameras.room.last.angle = adventure->cameras.room.camera.angle += cases[i].turn;
        const Part *part = dio_room_find(adventure, cases[i].thing);
        DioCamera camera = dio_adventure_camera(adventure);
        DioRect area = dio_object_area(adventure, &camera, part->id);
        for (int angle = 0; angle < 360; angle += 45) {
            DioVec2 miss = vec2_scale(dio_forward((float)angle), 0.4f * FINGER);
            ClickTarget target = dio_target_at(adventure, area.x + area.width / 2 + (int)miss.x,
                                               area.y + area.height / 2 + (int)miss.y);
            if (target.object != part->id)
                fail_msg("%s is missed at %d degrees", cases[i].thing, angle);
        }
    }
    dio_app_destroy(app);
}

TEST(no_thing_is_crowded_out_by_its_neighbours) {
    DioApp *app = play_on(PHONE);
    for (int room = 0; room < COUNT_OF(rooms); room++) {
        DioAdventure *adventure = visit(app, rooms[room], NULL);
        for (int i = 0; i < adventure->room.parts.count; i++) {
            const Thing *thing =
                &adventure->story->things.items[adventure->room.parts.items[i].thing];
            if (!*thing->label || !dio_room_find(adventure, thing->name))
                continue;
            DioRig *rig = &adventure->cameras.room;
            for (int turn = 0, x, y; !dio_adventure_locate(adventure, thing->name, &x, &y);
                 turn++) {
                if (turn == 8)
                    fail_msg("%s: no tap reaches '%s'", rooms[room], thing->name);
                rig->last.angle = rig->camera.angle += 45;
            }
        }
    }
    dio_app_destroy(app);
}

// ---- Replies

static DioAdventure *open_the_dial(DioApp *app) {
    DioAdventure *adventure = visit(app, "lab", (const char *[]){"flag.knows_1986", NULL});
    bot_move(app, "phone");
    run_steps(app, SECOND);
    assert_int_equal(dio_adventure_mode(adventure), DIO_ADVENTURE_CHOOSING);
    return adventure;
}

// It offers the street, the arcade, and to hang up.
TEST(replies_are_chosen_by_key_and_gamepad) {
    static const struct {
        DioControl keys[4];
        const char *room;
    } cases[] = {{{DIO_KEY_SPACE, DIO_KEY_DOWN, DIO_KEY_DOWN, DIO_KEY_ENTER}, "arcade"},
                 {{DIO_PAD_DOWN, DIO_PAD_A}, "street"},
                 {{DIO_PAD_LEFT_STICK_UP, DIO_KEY_UP, DIO_PAD_A}, "arcade"},
                 {{DIO_KEY_UP, DIO_KEY_SPACE}, "lab"},
                 {{DIO_KEY_9, DIO_KEY_2}, "arcade"}};
    DioApp *app = play_on(LAPTOP);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        DioAdventure *adventure = open_the_dial(app);
        for (int key = 0; key < 4 && cases[i].keys[key]; key++)
            tap(app, cases[i].keys[key]);
        assert_int_not_equal(dio_adventure_mode(adventure), DIO_ADVENTURE_CHOOSING);
        dio_adventure_skip(adventure);
        assert_string_equal(dio_adventure_room(adventure), cases[i].room);
    }
    dio_app_destroy(app);
}

static bool points_at(const DioAdventure *adventure, const char *name) {
    const Story *story = adventure->story;
    ClickTarget it = adventure->hover;
    if (adventure->marked != NONE && dio_adventure_mode(adventure) == DIO_ADVENTURE_CHOOSING) {
        it = adventure->controls.items[adventure->layout.first_reply + adventure->marked];
        return strncmp(dio_row_text(story, &it), name, strlen(name)) == 0;
    }
    return strcmp(name, it.kind == TARGET_THING    ? story->things.items[it.index].name
                        : it.kind == TARGET_ITEM   ? story->facts[it.index].name
                        : it.kind == TARGET_BUTTON ? dio_button_names[it.index]
                                                   : "") == 0;
}

// Turns the room after each round of all that it shows.
static void choose_by_keys(DioApp *app, const char *name) {
    enum { ROUND = 45 };
    for (int i = 1; !points_at(bot_adventure(app), name); i++) {
        if (i > 8 * ROUND)
            fail_msg("no key reaches '%s'", name);
        if (i % ROUND == 0) {
            dio_input_send_action(app, "turn_left", true);
            run_steps(app, SECOND * 3 / 8);
            dio_input_send_action(app, "turn_left", false);
        }
        tap(app, DIO_KEY_DOWN);
    }
    tap(app, DIO_KEY_ENTER);
}

static void ignore(DioAdventure *adventure) {
    (void)adventure;
}

TEST(the_whole_game_can_be_played_by_keys) {
    play_through(LAPTOP, choose_by_keys, ignore);
}

static void push(DioApp *app, DioControl control, float amount) {
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)control,
                                   (int)(clamp_f(amount, 0, 1) * DIO_CONTROL_FULL)});
}

TEST(a_pad_points_turns_and_pauses_and_the_mouse_takes_over) {
    DioApp *app = play_on(LAPTOP);
    DioAdventure *adventure = visit(app, "lab", NULL);
    int x, y;
    assert_true(dio_adventure_locate(adventure, "flask", &x, &y));
    tap(app, DIO_PAD_LEFT);
    for (int i = 0; i < 3 * SECOND; i++) {
        DioVec2 way = vec2_sub((DioVec2){(float)x + 0.5f, (float)y + 0.5f}, adventure->cursor.at);
        push(app, DIO_PAD_LEFT_STICK_LEFT, -way.x / 4);
        push(app, DIO_PAD_LEFT_STICK_RIGHT, way.x / 4);
        push(app, DIO_PAD_LEFT_STICK_UP, -way.y / 4);
        push(app, DIO_PAD_LEFT_STICK_DOWN, way.y / 4);
        run_steps(app, 1);
    }
    tap(app, DIO_PAD_A);
    read_on(app, ignore);
    assert_true(dio_adventure_holds(adventure, "empty_flask"));

    float angle = dio_adventure_camera(adventure).angle;
    tap(app, DIO_PAD_RIGHT_STICK_LEFT);
    assert_true(dio_adventure_camera(adventure).angle != angle);
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, 100, 100});
    run_steps(app, 1);
    assert_false(adventure->cursor.shown);
    tap(app, DIO_PAD_START);
    assert_string_equal(dio_app_overlay(app), "pause");
    dio_app_destroy(app);
}

TEST(hurrying_through_a_line_does_not_look_at_its_thing_again) {
    DioApp *app = play_on(LAPTOP);
    DioAdventure *adventure = visit(app, "lab", NULL);
    choose_by_keys(app, "squid");
    run_steps(app, SECOND / 4);
    assert_non_null(dio_sequence_line(adventure));
    for (int i = 0; i < 12; i++) {
        tap(app, DIO_KEY_SPACE);
        run_steps(app, SECOND / 5);
        assert_true(i < 3 || dio_adventure_mode(adventure) == DIO_ADVENTURE_FREE);
    }
    dio_app_destroy(app);
}

TEST(a_drag_beside_the_replies_turns_the_room_and_meets_no_stick) {
    DioApp *app = play_on(PHONE);
    DioAdventure *adventure = open_the_dial(app);
    float angle = dio_adventure_camera(adventure).angle;
    for (int i = 0; i < 4; i++) {
        dio_input_send_touch(app, 1, i ? DIO_TOUCH_MOVE : DIO_TOUCH_DOWN, 90 + 5 * i, 280 - 20 * i);
        run_steps(app, 2);
    }
    assert_true(dio_adventure_camera(adventure).angle != angle);
    assert_int_equal(adventure->marked, NONE);
    dio_app_destroy(app);
}

TEST(a_click_as_a_line_times_out_picks_no_reply) {
    for (int early = 0; early < 2; early++) {
        DioApp *app = play_on(LAPTOP);
        DioAdventure *adventure = visit(app, "street", NULL);
        assert_true(bot_click(app, "alf"));
        while (!dio_sequence_line(adventure))
            run_steps(app, 1);
        dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, 320, 340});
        dio_input_send_action(app, "click", early); // and it is let go over the last reply
        while (dio_adventure_mode(adventure) != DIO_ADVENTURE_CHOOSING)
            run_steps(app, 1);
        run_steps(app, SECOND / 4);
        dio_input_send_tap(app, DIO_MOUSE_LEFT);
        run_steps(app, SECOND);
        assert_int_equal(dio_adventure_mode(adventure), DIO_ADVENTURE_CHOOSING);
        bot_click_at(app, 320, 340);
        assert_int_not_equal(dio_adventure_mode(adventure), DIO_ADVENTURE_CHOOSING);
        dio_app_destroy(app);
    }
}

// ---- Undo, and the neon

TEST(undo_says_what_it_undid) {
    DioApp *app = bot_open(NULL);
    bot_begin(app);
    bot_settle(app);
    DioAdventure *adventure = visit(app, "street", (const char *[]){"item.horseshoe", NULL});
    bot_move(app, "alf|Could you spare|Goodbye|bundle|string|horseshoe|drain");
    static const char *const captions[] = {"Undone: use string on magnet", "Undone: take string",
                                           "Undone: “Could you spare some string?”"};
    for (int i = 0; i < COUNT_OF(captions); i++) {
        bot_move(app, "undo");
        assert_contains(dio_caption_words(adventure), captions[i]);
        assert_true(adventure->caption.seconds > 0);
    }
    visit(app, "lab", NULL);
    bot_move(app, "undo");
    assert_string_equal(dio_caption_words(adventure), "Nothing to undo");
    dio_app_destroy(app);
}

// Whether the number can be read was judged from a picture of each view.
TEST(the_neon_solves_wherever_it_can_be_read) {
    static const struct {
        float ahead, right, turn; // of the footprints
        bool reads;
    } views[] = {{0, 0, 0, true},     {0, 0.1f, 0, true},       {0, -0.1f, 0, true},
                 {0.15f, 0, 0, true}, {-0.2f, 0.1f, 0, true},   {-0.35f, -0.1f, 0, true},
                 {-0.5f, 0, 0, true}, {0, 0, 25, true},         {0, 0, -25, true},
                 {0, 0.3f, 0, false}, {0, -0.3f, 0, false},     {0.3f, 0.2f, 0, false},
                 {0.6f, 0, 0, false}, {-0.35f, 0.4f, 0, false}, {0, 0, 50, false}};
    DioApp *app = play_on(LAPTOP);
    for (int i = 0; i < COUNT_OF(views); i++) {
        DioAdventure *adventure = visit(app, "arcade", (const char *[]){"flag.lit", NULL});
        DioEntity *ida = dio_adventure_hero(adventure);
        DioVec3 spot = dio_ahead((DioVec3){0.6875f, 3.84375f, 0}, 8, views[i].ahead);
        dio_entity_place(ida, dio_ahead(spot, 8 - 90, views[i].right));
        ida->angle = 8 + views[i].turn;
        bot_move(app, "eyes");
        if (dio_adventure_holds(adventure, "knows_1349") != views[i].reads)
            fail_msg("view %d", i);
    }
    dio_app_destroy(app);
}

// ---- The title, cut-off scenes and the ending

static DioApp *open_in(const TestPath *folder) {
    return bot_open(&(DioAppOptions){.storage_folder = folder->text});
}

TEST(a_title_that_has_stood_open_meets_the_newest_save) {
    TestPath folder = fresh_folder("rooms_title");
    DioApp *hasty = open_in(&folder), *idle = open_in(&folder), *other = open_in(&folder);
    bot_begin(other);
    bot_settle(other);
    tap(hasty, DIO_KEY_ENTER); // on New game, before Continue has had time to show
    assert_string_equal(dio_app_overlay(hasty), "erase");
    run_steps(idle, SECOND);
    bot_move(other, "flask");
    tap(idle, DIO_KEY_ENTER);
    assert_true(dio_adventure_holds(bot_adventure(idle), "empty_flask"));
    dio_app_destroy(hasty);
    dio_app_destroy(idle);
    dio_app_destroy(other);
}

// Until the scene is over, or `most` lines have been said. Gives how many were.
static int hear(DioApp *app, int most, char *first, size_t size) {
    int lines = 0;
    for (DioAdventure *adventure; (adventure = bot_adventure(app)) && lines < most &&
                                  dio_adventure_mode(adventure) != DIO_ADVENTURE_FREE;
         run_steps(app, 1)) {
        const Step *line = dio_sequence_line(adventure);
        if (!line)
            continue;
        if (lines++ == 0)
            (void)snprintf(first, size, "%s", line->text);
        dio_sequence_hurry(adventure);
        dio_sequence_hurry(adventure);
    }
    return lines;
}

TEST(the_intro_the_call_and_the_finale_play_again_whole) {
    static const struct {
        const char *thing, *first;
        int lines;
    } scenes[] = {{NULL, "Five to midnight.", 3},
                  {"phone", "Crank Laboratories", 10},
                  {"door", "A corridor!", 3}};
    for (int i = 0; i < COUNT_OF(scenes); i++)
        for (int cut = 0; cut <= scenes[i].lines; cut++) {
            if (cut == scenes[i].lines && i < 2) // but Continue after the end plays the finale too
                continue;
            TestPath folder = fresh_folder("rooms_cut");
            DioApp *app = open_in(&folder);
            char first[256] = "";
            bot_begin(app);
            if (i == 1)
                bot_settle(app);
            if (i == 2)
                visit(app, "lab", (const char *[]){"flag.hung_up", NULL});
            assert_true(!scenes[i].thing || bot_click(app, scenes[i].thing));
            while (dio_adventure_mode(bot_adventure(app)) != DIO_ADVENTURE_SEQUENCE)
                run_steps(app, 1);
            hear(app, cut, first, sizeof first);
            dio_app_destroy(app);

            app = open_in(&folder);
            bot_begin(app);
            assert_int_equal(hear(app, 100, first, sizeof first), scenes[i].lines);
            assert_contains(first, scenes[i].first);
            assert_string_equal(dio_app_state(app), i == 2 ? "ending" : "play");
            dio_app_destroy(app);
        }
}

TEST(tapping_space_shows_each_page_of_the_ending_and_stops_on_the_last) {
    DioApp *app = play_on(LAPTOP);
    dio_app_switch(app, "ending");
    run_steps(app, 2 * SECOND);
    int shown[7] = {0}; // steps
    for (int i = 0; i < 40 * SECOND; i++) {
        if (i % (SECOND / 4) == 0)
            dio_input_send_tap(app, DIO_KEY_SPACE);
        run_steps(app, 1);
        const Backdrop *backdrop = dio_app_state_data(app, "ending");
        assert_non_null(backdrop);
        shown[min_i(backdrop->steps / BACKDROP_VISIT, 6)]++;
    }
    for (int page = 1; page < 6; page++)
        assert_in_range(shown[page], 3 * SECOND, 5 * SECOND);
    assert_true(shown[6] > 10 * SECOND);
    run_steps(app, SECOND);
    tap(app, DIO_KEY_SPACE);
    assert_string_equal(dio_app_state(app), "title");
    dio_app_destroy(app);
}

TEST(a_page_has_no_quit_and_its_settings_reset) {
    DioApp *app = bot_open(NULL);
    DioSettings settings = dio_app_settings(app);
    settings.music = 0.5f;
    dio_app_set_settings(app, &settings);
    ((Rooms *)dio_app_data(app))->patient = true;
    dio_input_send_device(app, PHONE);
    // Settings is the last row, and there Reset comes before Back.
    const DioControl keys[] = {DIO_KEY_UP, DIO_KEY_ENTER, DIO_KEY_UP, DIO_KEY_UP, DIO_KEY_ENTER};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        run_steps(app, SECOND);
        tap(app, keys[i]);
    }
    assert_string_equal(dio_app_overlay(app), "settings");
    assert_true(dio_app_settings(app).music == 1);
    assert_false(((Rooms *)dio_app_data(app))->patient);
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_phone_every_control_suits_a_finger),
        cmocka_unit_test(speech_covers_no_speaker_subject_or_button),
        cmocka_unit_test(speech_keeps_off_a_thing_that_it_calls_by_name),
        cmocka_unit_test(a_tap_on_any_item_takes_it_and_one_on_the_menu_button_pauses),
        cmocka_unit_test(a_finger_hits_small_things_from_all_round),
        cmocka_unit_test(no_thing_is_crowded_out_by_its_neighbours),
        cmocka_unit_test(replies_are_chosen_by_key_and_gamepad),
        cmocka_unit_test(the_whole_game_can_be_played_by_keys),
        cmocka_unit_test(a_pad_points_turns_and_pauses_and_the_mouse_takes_over),
        cmocka_unit_test(hurrying_through_a_line_does_not_look_at_its_thing_again),
        cmocka_unit_test(a_drag_beside_the_replies_turns_the_room_and_meets_no_stick),
        cmocka_unit_test(a_click_as_a_line_times_out_picks_no_reply),
        cmocka_unit_test(undo_says_what_it_undid),
        cmocka_unit_test(the_neon_solves_wherever_it_can_be_read),
        cmocka_unit_test(a_title_that_has_stood_open_meets_the_newest_save),
        cmocka_unit_test(the_intro_the_call_and_the_finale_play_again_whole),
        cmocka_unit_test(tapping_space_shows_each_page_of_the_ending_and_stops_on_the_last),
        cmocka_unit_test(a_page_has_no_quit_and_its_settings_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
