// What a story says and shows: counters, variants, voices, translations, the log and the marks.
#include "app/story.h"

// ---- Counters and lines

static const char *said(void) {
    static Words words;
    return dio_words_now(adventure, dio_sequence_line(adventure)->text, &words);
}

TEST(a_counter_is_compared_in_every_way_and_stays_within_its_limits) {
    static const struct {
        const char *condition, *holds; // for each of 0 to 3
    } cases[] = {{"n", "0111"},      {"!n", "1000"},    {"n = 2", "0010"}, {"n==2", "0010"},
                 {"n != 2", "1101"}, {"n< 2", "1100"},  {"n <=2", "1110"}, {"n > 2", "0001"},
                 {"!n>=2", "1100"},  {"n n<3", "0110"}, {"n < 0", "0000"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        (void)snprintf(text, sizeof text, "counter n 3\nroom a b c\nhint if %s\nadd n",
                       cases[i].condition);
        write_text("story.txt", text);
        Story *story = dio_story_load("story.txt", NULL);
        Progress progress = dio_story_start(story);
        for (int n = 0; n < 6; n++, progress = dio_story_outcome(story, progress, 0))
            assert_int_equal(dio_story_first(story, &progress.facts, RULE_HINT) == 0,
                             cases[i].holds[min_i(n, 3)] == '1');
        dio_story_destroy(story);
    }
    open_story("counter n\n" HALL BOX "add n -5\nadd n 7\nhero: {n} of {m}.\nset n 1\n");
    click("box");
    assert_string_equal(said(), "7 of {m}.");
    play("skip");
    assert_int_equal(dio_adventure_count(adventure, "n"), 1);
    assert_true(dio_adventure_undo(adventure));
    assert_int_equal(dio_adventure_count(adventure, "n"), 0);
}

TEST(new_keywords_and_signs_are_still_names) {
    open_story("speaker or #ffffff 1 Or\nspeaker voice #ffffff 1 V\nitem counter icon.png c\nlook\n"
               "room send hall S\n" BOX
               "set add\nset >=\nset 3\nset box@send\nset n>1\nget counter\n"
               "when add >= 3 box@send n>1 counter !spot\nset spot\nor: {n}\nvoice: a | b\n");
    click("box");
    assert_string_equal(said(), "{n}");
}

TEST(the_new_lines_have_their_mistakes_named) {
    static const char *const cases[][2] = {
        {HALL "hint\nadd n", "5: 'n' is not a counter"},
        {HALL "hint if n > 1\ncounter n", "5: the counter 'n' must be declared above line 4"},
        {"counter n\n" HALL "hint if n > many", "5: 'n>many' is not a comparison"},
        {"counter n\n" HALL "hint if n =< 1", "5: 'n=<1' is not a comparison"},
        {"counter n\n" HALL "hint\nset n", "6: 'set' needs a whole number"},
        {"counter n\n" HALL "when n\nhero: Hi.", "5: this 'when' would repeat for ever"},
        {HALL "hint\nagain hero: Hi.", "5: 'again' must follow a line"},
        {HALL "hint\nhero: Hi.\nor Ho.", "6: 'or' needs a speaker and words"},
        {HALL "hint\nwait 1\nvoice a.ogg", "6: 'voice' must follow a line"},
        {HALL "thing door\nhint\nwarp hall dor", "6: the room 'hall' has no thing or spot 'dor'"},
        {"thing cat\n" HALL "hint\nsend cat hall", "6: to move, 'cat' must be a thing of the room"},
        {HALL "thing cat\nhint if cat@hall", "5: nothing sends a thing 'cat' anywhere"},
        {HALL "hint\nhreo: Hi.", "5: there is no speaker 'hreo': did you mean 'hero'?"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        DioError error;
        write_text("story.txt", cases[i][0]);
        assert_null(dio_story_load("story.txt", &error));
        assert_contains(error.message, cases[i][1]);
    }
}

#define VARIED HALL BOX "hero: A\nagain hero: B\nor cat: C\nhero: Z\n"

TEST(a_line_varies_on_each_turn_and_a_save_remembers_which) {
    open_story(VARIED);
    for (const char *turn = "ABCBC"; *turn; turn++) {
        click("box");
        resume(VARIED);
        assert_int_equal(*said(), *turn);
        while (*said() == *turn)
            tap(app, DIO_KEY_SPACE);
        assert_string_equal(said(), "Z");
        play("skip");
        assert_false(dio_adventure_undo(adventure));
        resume(VARIED);
    }
}

TEST(a_line_waits_for_its_voice_which_a_click_cuts_short) {
    static float silence[2 * 8000 * 5];
    DioWavWriter *wav = dio_wav_open("line.wav", 1, 8000, NULL);
    assert_true(dio_wav_write(wav, silence, 8000 * 5, NULL) && dio_wav_close(wav, NULL));
    open_story(HALL BOX "hero: Hi.\nvoice line.wav\nagain hero: Hi.\nvoice line.wav\nagain hero: "
                        "Ho.\nvoice gone.wav");
    click("box");
    run_steps(app, 4 * SECOND);
    assert_true(dio_voice_playing(dio_app_mixer(app), adventure->sequence.voice));
    run_steps(app, 3 * SECOND / 2);
    assert_null(dio_sequence_line(adventure));
    click("box");
    DioVoice voice = adventure->sequence.voice;
    run_steps(app, SECOND / 2);
    tap(app, DIO_KEY_SPACE);
    run_steps(app, SECOND / 2);
    assert_false(dio_voice_playing(dio_app_mixer(app), voice));
    click("box");
    assert_string_equal(said(), "Ho.");
}

TEST(a_language_has_its_own_recordings_or_else_the_originals) {
    static float silence[8000 * 3];
    write_text("languages/de.po", "");
    write_text("languages/pl.po", "");
    write_text("languages/de/line.wav", "");
    for (int seconds = 2; seconds <= 3; seconds++) {
        DioWavWriter *wav =
            dio_wav_open(seconds == 2 ? "line.wav" : "languages/de/line.wav", 1, 8000, NULL);
        assert_true(dio_wav_write(wav, silence, 8000 * seconds, NULL) && dio_wav_close(wav, NULL));
    }
    open_story(HALL BOX "hero: Hi.\nvoice line.wav\n");
    static const char *const codes[] = {"en", "de", "pl"};
    for (int i = 0; i < COUNT_OF(codes); i++) {
        assert_true(dio_app_set_language(app, codes[i]));
        click("box");
        assert_int_equal((int)adventure->sequence.spoken, i == 1 ? 3 : 2);
        wait_while(DIO_ADVENTURE_SEQUENCE);
    }
}

TEST(a_text_with_a_counter_takes_the_plural_of_its_language) {
    write_text("languages/pl.po",
               "msgid \"A coin.\"\nmsgid_plural \"{n} coins.\"\nmsgstr[0] \"Moneta.\"\n"
               "msgstr[1] \"{n} monety.\"\nmsgstr[2] \"{n} monet.\"\n");
    static const char *const lines[][3] = {{"A coin.", "3 coins.", "5 coins."},
                                           {"Moneta.", "3 monety.", "5 monet."}};
    for (int polish = 0; polish < 2; polish++) {
        open_story("counter n\n" HALL BOX "add n\nhero: A coin. | {n} coins.\nadd n\n");
        assert_true(dio_app_set_language(app, polish ? "pl" : "en"));
        for (int i = 0; i < 3; i++) {
            click("box");
            assert_string_equal(said(), lines[polish][i]);
            wait_while(DIO_ADVENTURE_SEQUENCE);
        }
    }
}

TEST(a_save_keeps_the_log_but_for_lines_that_have_gone_or_will_play_again) {
    open_story("counter n\n" HALL BOX "add n 2\nhero: {n} now.\ncat: Cut.\n");
    play("box");
    play("box");
    click("box");
    resume("counter m\ncounter n\n" HALL "hint\ncat: New.\n" BOX "add n 2\nhero: {n} now.\n");
    static const char *const lines[] = {"2 now.", "4 now.", "6 now."};
    assert_int_equal(adventure->log.entries.count, COUNT_OF(lines));
    for (int i = 0; i < COUNT_OF(lines); i++) {
        const LogEntry *entry = &adventure->log.entries.items[i];
        Words words;
        assert_string_equal(dio_words(adventure, adventure->story->steps.items[entry->step].text,
                                      entry->counts, &words),
                            lines[i]);
    }
}

TEST(a_start_in_development_finds_a_spot_with_no_floor) {
    open_with(HALL BOX "warp yard island\n" YARD "spot island 7 1 0\nspot gap 5 1 0\n",
              (DioAppOptions){.develop = true});
    assert_contains(heard, "story.txt:9: warning: yard has no floor at 5, 1");
    assert_null(strstr(heard, "island"));
}

TEST(buttons_grow_to_hold_their_translated_words) {
    write_text("languages/de.po", "msgid \"Menu\"\nmsgstr \"Hauptauswahl\"\n");
    open_story(HALL BOX);
    DioRect before = adventure->controls.items[0].area;
    assert_true(dio_app_set_language(app, "de"));
    run_steps(app, 1);
    DioRect after = adventure->controls.items[0].area;
    DioTextStyle style = dio_layout_text(adventure);
    assert_int_equal(before.width, before.height);
    assert_true(after.width > dio_text_measure(&style, "Hauptauswahl").width);
    assert_int_equal(after.x + after.width, before.x + before.width);
    assert_true(adventure->layout.middle.x + adventure->layout.middle.width <= after.x);
}

TEST(a_translation_changes_the_words_at_once_but_not_the_time) {
    write_text("languages/de.po",
               "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n"
               "msgid \"Hi, {n}.\"\nmsgid_plural \"Hi, {n}.\"\nmsgstr[0] \"Tag.\"\n"
               "msgstr[1] \"{n} mal einen wunderschönen guten Tag.\"\n");
    int64_t steps[2] = {0};
    for (int german = 0; german < 2; german++) {
        open_story("counter n\n" HALL BOX "add n 4\nhero: Hi, {n}.\n");
        click("box");
        int width = adventure->bubble.box.width;
        assert_true(!german || dio_app_set_language(app, "de"));
        picture();
        assert_string_equal(said(), german ? "4 mal einen wunderschönen guten Tag." : "Hi, 4.");
        assert_int_equal(adventure->bubble.box.width > width, german);
        for (; dio_sequence_line(adventure); steps[german]++)
            run_steps(app, 1);
    }
    assert_int_equal(steps[0], steps[1]);
}

TEST(a_click_on_a_translated_reply_replays_in_another_language) {
    write_text("languages/de.po",
               "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n"
               "msgid \"No\"\nmsgstr \"Nein, nein und nochmals nein, das kommt hier ganz und gar "
               "nicht in Frage, weder heute "
               "noch morgen noch an irgendeinem anderen Tag, und dabei bleibt es auch\"\n");
    const char *story = HALL BOX "ask talk\noption talk: Yes\nset agreed\noption talk: No\n";
    open_with(story, (DioAppOptions){.record = "game.replay", .language = "de"});
    click("box");
    click("Yes"); // which the long reply has pushed up, to where English has none
    picture();
    assert_true(dio_adventure_holds(adventure, "agreed") && dio_app_finish(app, NULL));
    open_with(story, (DioAppOptions){.replay = "game.replay", .language = "en"});
    while (dio_app_step(app))
        picture();
    assert_true(dio_adventure_holds(adventure, "agreed") && dio_app_finish(app, NULL));
}

TEST(a_start_in_development_says_when_its_search_gives_up) {
    open_with("counter n 1000000\n" HALL BOX "add n\nwhen n > 999998\nend",
              (DioAppOptions){.develop = true});
    assert_contains(heard, "story.txt:4: warning: the search for dead ends gave up");
}

// ---- The log and the marks

static void touch(DioTouchPhase phase, int x, int y) {
    dio_input_send_touch(app, 1, phase, x, y);
    run_steps(app, 4);
}

// With a key or a pad's button, or else on the screen.
static void work(DioDevice device, DioControl control, const char *button) {
    int x, y;
    assert_true(dio_adventure_locate(adventure, button, &x, &y));
    if (control) {
        tap(app, control);
    } else if (device.touch) {
        touch(DIO_TOUCH_DOWN, x, y);
        touch(DIO_TOUCH_UP, x, y);
    } else {
        click(button);
    }
}

static const struct {
    bool touch;
    DioControl things, log, up, close;
} hands[] = {{.up = DIO_WHEEL_UP},
             {false, DIO_KEY_H, DIO_KEY_L, DIO_KEY_UP, DIO_KEY_ESCAPE},
             {false, DIO_PAD_X, DIO_PAD_BACK, DIO_PAD_LEFT_STICK_UP, DIO_PAD_B},
             {.touch = true}};

TEST(the_log_opens_scrolls_and_closes_by_every_hand_and_the_story_waits) {
    for (int i = 0; i < COUNT_OF(hands); i++) {
        DioDevice device = hands[i].touch ? PHONE : LAPTOP;
        open_story(HALL BOX "ask talk\noption talk: Well?\nhero: One.\ncat: Two.\nask talk\n");
        click("box");
        for (int round = 0; round < 9; round++) {
            dio_adventure_skip(adventure);
            run_steps(app, 1);
            click("Well?");
        }
        dio_input_send_device(app, device);
        run_steps(app, SECOND);
        work(device, hands[i].log, "show_log");
        run_steps(app, 5 * SECOND);
        assert_true(adventure->log.open);
        assert_int_equal(adventure->log.entries.count, 8 * 3 + 2);
        uint64_t newest = picture();
        if (hands[i].up)
            tap(app, hands[i].up);
        for (int k = 0; !hands[i].up && k < 4; k++)
            touch(k == 0  ? DIO_TOUCH_DOWN
                  : k < 3 ? DIO_TOUCH_MOVE
                          : DIO_TOUCH_UP,
                  300, 100 + 20 * k);
        assert_true(adventure->log.open && adventure->log.scroll >= 12);
        assert_int_not_equal(picture(), newest);
        work(device, hands[i].close, "show_log");
        assert_false(adventure->log.open);
        assert_null(dio_app_overlay(app));
        assert_string_equal(said(), "One.");
    }
}

TEST(what_can_be_clicked_is_marked_for_a_while_by_every_hand) {
    for (int i = 0; i < COUNT_OF(hands); i++) {
        DioDevice device = hands[i].touch ? PHONE : LAPTOP;
        open_story(HALL BOX "thing door\nthing cat cat\nshown if !hall\nlook\n");
        dio_input_send_device(app, device);
        run_steps(app, SECOND);
        work(device, hands[i].things, "show_things");
        uint64_t marked = picture();
        DioCamera camera = dio_adventure_camera(adventure);
        for (int k = 0; k < adventure->room.parts.count; k++) {
            const Part *part = &adventure->room.parts.items[k];
            DioVec3 at;
            assert_int_equal(part->has_mark, part == dio_room_find(adventure, "box"));
            if (part->has_mark && dio_camera_project(&camera, 640, 360, part->mark, &at))
                assert_int_equal(dio_target_at(adventure, (int)at.x, (int)at.y).object, part->id);
        }
        run_steps(app, 6 * SECOND);
        assert_true(adventure->marks_seconds <= 0);
        assert_int_not_equal(picture(), marked);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY_TEST(a_counter_is_compared_in_every_way_and_stays_within_its_limits),
        STORY_TEST(new_keywords_and_signs_are_still_names),
        STORY_TEST(the_new_lines_have_their_mistakes_named),
        STORY_TEST(a_line_varies_on_each_turn_and_a_save_remembers_which),
        STORY_TEST(a_line_waits_for_its_voice_which_a_click_cuts_short),
        STORY_TEST(a_language_has_its_own_recordings_or_else_the_originals),
        STORY_TEST(a_text_with_a_counter_takes_the_plural_of_its_language),
        STORY_TEST(a_save_keeps_the_log_but_for_lines_that_have_gone_or_will_play_again),
        STORY_TEST(a_start_in_development_finds_a_spot_with_no_floor),
        STORY_TEST(buttons_grow_to_hold_their_translated_words),
        STORY_TEST(a_translation_changes_the_words_at_once_but_not_the_time),
        STORY_TEST(a_click_on_a_translated_reply_replays_in_another_language),
        STORY_TEST(a_start_in_development_says_when_its_search_gives_up),
        STORY_TEST(the_log_opens_scrolls_and_closes_by_every_hand_and_the_story_waits),
        STORY_TEST(what_can_be_clicked_is_marked_for_a_while_by_every_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
