// The slips that a story's check finds, and its search against one that takes a state at a time.
#include "kit/check/story_search.h"
#include "support/folder.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char heard[4096];

static void hear(const char *message, void *unused) {
    (void)unused;
    size_t length = strlen(heard);
    (void)snprintf(heard + length, sizeof heard - length, "%s\n", message);
}

static void write_levels(void) {
    enter_empty_folder("story_check");
    write_image("art.png", 8, 8, DIO_WHITE);
    write_text("torn.ogg", "torn");
    write_text("hall/tile.txt", "1,#,../art.png");
    write_text("hall/obj.txt", "1,../art.png,loop.idle=0,loop.reach=0\n2,../art.png,loop.sleep=0");
    write_text("hall/shapes.txt", "floor,0,0,4,4,#\nbox,0,0,1,1,#,name=door\n"
                                  "sprite,3,3,2,name=kitten\nobject,2,2,player,1,name=hero");
    write_text("yard/tile.txt", "1,#,../art.png");
    write_text("yard/shapes.txt",
               "floor,0,0,4,4,#\nbox,0,0,1,1,#,name=drain\nobject,2,2,player,name=hero");
    write_text("void/tile.txt", "1,#,../art.png");
    write_text("void/shapes.txt", "floor,0,0,4,4,#");
    write_text("torn/tile.txt", "1,#,../gone.png");
    write_text("torn/shapes.txt", "floor,0,0,4,4,#");
}

static int check(const char *path, const char *story) {
    heard[0] = 0;
    write_text("story.txt", story);
    return dio_check(path, &(DioCheckOptions){hear, hear, .is_data = true});
}

// Lines 1 to 7, which leave the story in the hall. The yard adds 8 to 10.
#define HALL                                                              \
    "speaker hero #ffffff 1 Hero\nroom hall hall Hall\nthing door door\n" \
    "use\nact reach\nhero: Out.\nend\n"
#define YARD HALL "hint\nwarp yard\nroom yard yard Yard\n"
#define LEAVE "when yard\nend\n"

TEST(a_room_that_would_not_load_is_a_problem) {
    static const char *const cases[][2] = {
        {YARD "thing drian\n" LEAVE,
         "story.txt:11: yard has no object named 'drian': did you mean 'drain'?"},
        {YARD "music gone.ogg\n" LEAVE, "story.txt:11: gone.ogg: no such file"},
        {YARD "music torn.ogg\n" LEAVE, "story.txt:11: torn.ogg: "},
        {HALL "room yard yrad Yard\n", "story.txt:8: yrad: no such level"},
        {HALL "room yard torn Yard\n", "torn/tile.txt:1: "},
        {HALL "hint\nhero: Hm.\nvoice gone.ogg\n", "story.txt:10: gone.ogg: no such file"},
    };
    write_levels();
    assert_int_equal(check("story.txt", YARD "thing drain\n" LEAVE), 0);
    assert_string_equal(heard, "");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(check("story.txt", cases[i][0]), 1);
        assert_contains(heard, cases[i][1]);
    }
    check(".", cases[0][0]);
    assert_contains(heard, cases[0][1]);
}

TEST(each_slip_gets_one_warning_on_its_line) {
    static const char *const cases[][2] = {
        {HALL "hint\nact raech", "9: warning: no room's player has an animation 'raech'"},
        {YARD "thing drain drain\nuse\nact reach\nend", "13: warning: the player of yard has no"},
        {HALL "thing kitten\nplays slepe", "9: warning: 'kitten' has no animation 'slepe'"},
        {HALL "thing kitten\nplays sleep snore", "9: warning: 'kitten' has no animation 'snore'"},
        {"thing kiten\n" HALL, "1: warning: no room has an object named 'kiten': did you mean"},
        {HALL "speaker hero #000000 1 B", "8: warning: 'hero' is already a speaker, on line 1"},
        {HALL "thing kitten\nspeaker kiten #000000 1 K", "9: warning: no thing has the name of"},
        {HALL "hint\nwarp void\nroom void void V\nwhen void\nend\nspeaker ann #000000 1 A",
         "10: warning: the player of void has no speaker's name"},
        {YARD "thing drain drain\nuse\nwalk door\nend", "13: warning: there is no 'door' in the"},
        {HALL "hint\nset seen", "9: warning: nothing reads the flag 'seen'"},
        {HALL "hint if a !a\nhint\nset a", "8: warning: this never holds: it asks for 'a' and"},
        {YARD LEAVE "otherwise if hall yard", "13: warning: this never holds: it asks for two"},
        {HALL "look if hall", "8: warning: this rule can never play: the one on line 4"},
        {HALL "hint if hall\nhint if hall eyes", "9: warning: this rule can never play: the one"},
        {HALL "thing kitten\nturned 0\nturned 9 if eyes", "10: warning: this never applies: line"},
        {HALL "hint if a\nset a\n", "8: warning: this rule can never play, however"},
        {HALL "option talk: Hi", "8: warning: this rule can never play, however"},
        {HALL "scene lost", "8: warning: this rule can never play, however"},
        {HALL "counter n\nhint if n = 15\nhint if n = 20\nhint\nadd n 10",
         "9: warning: this rule can never play,"},
        {HALL "counter n 2\nhint if n > 2\nhint\nadd n", "9: warning: this rule can never play,"},
        {HALL "thing kitten cat\nshown if !hall\nlook\nwith any", "8: warning: 'kitten' can never"},
        {HALL "room yard yard Yard", "8: warning: nothing warps to the room 'yard'"},
        {HALL "counter n", "8: warning: nothing changes the counter 'n'"},
        {HALL "counter n\nhint\nadd n\nhero: {m}", "11: warning: there is no counter 'm' to show"},
        {HALL "thing kitten\nstand 1 1 0\nstand 2 2 0", "10: warning: this replaces an earlier"},
        {YARD LEAVE "when hall eyes !sent\nset sent\nsend door yard",
         "15: warning: 'door' is not a sprite, so yard needs"},
        {YARD, "8: warning: a dead end"},
    };
    write_levels();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(check("story.txt", cases[i][0]), 0);
        assert_contains(heard, cases[i][1]);
        assert_string_equal(strchr(heard, '\n'), "\n");
    }
}

TEST(what_is_meant_gets_no_warning) {
    static const char *const stories[] = {
        HALL "flag seen\nhint\nset seen",
        HALL "speaker narrator #000000 1 N\nhint\nnarrator: {So} it went.",
        HALL "thing kitten cat\nshown if !gone\nuse if !gone\nset gone\nlook\n",
        HALL "hint\ngoto view\nscene view if eyes\nscene view",
        "thing kitten\nplays sleep\n" YARD LEAVE,
    };
    write_levels();
    for (int i = 0; i < COUNT_OF(stories); i++) {
        assert_int_equal(check("story.txt", stories[i]), 0);
        assert_string_equal(heard, "");
    }
}

TEST(a_thing_of_every_room_is_no_way_out_of_one_that_lacks_it) {
    write_levels();
    check("story.txt", "thing door door\nuse\nend\nroom hall hall H\nhint if hall\nwarp yard\n"
                       "room yard yard Y");
    assert_contains(heard, "story.txt:5: warning: a dead end");
}

// ---- The search

static char text[1 << 16];

#define APPEND(...) (void)snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)

static Story *load_text(void) {
    write_text("story.txt", text);
    return dio_story_load("story.txt", NULL);
}

static void append_condition(DioRandom *random, const char *lead) {
    static const char *const facts[] = {"a",    "b", "c",      "key",    "hat",
                                        "hall", "n", "n >= 2", "n != 3", "cat@yard"};
    for (int i = dio_random_int(random, *lead != 0 ? 0 : 1, 2); i > 0; i--, lead = "")
        APPEND("%s %s%s", lead, dio_random_int(random, 0, 1) ? "!" : "",
               facts[dio_random_int(random, 0, COUNT_OF(facts) - 1)]);
}

static void append_rule(DioRandom *random, const char *head, const char *tail) {
    static const char *const steps[] = {
        "set a", "set b",    "set c",   "clear a",   "get key",   "get hat",       "lose key",
        "add n", "add n -1", "set n 2", "warp yard", "warp hall", "send cat yard", "send cat hall"};
    static const char *const lasts[] = {"", "", "", "ask talk\n", "end\n", "goto twist\n"};
    APPEND("%s", head);
    append_condition(random, " if");
    APPEND("%s\n", tail);
    for (int i = dio_random_int(random, 0, 3); i > 0; i--)
        APPEND("%s\n", steps[dio_random_int(random, 0, COUNT_OF(steps) - 1)]);
    APPEND("%s", lasts[dio_random_int(random, 0, COUNT_OF(lasts) - 1 - (*head == 's'))]);
}

// Its last scene is never played, and makes every name known.
static void make_story(DioRandom *random) {
    static const char *const things[] = {"item key i k", "item hat i h", "thing sky s",
                                         "room hall l H\nthing cat c",
                                         "room yard l Y\nthing well w"};
    static const char *const heads[] = {"use", "use", "with key", "with hat", "with any"};
    (void)snprintf(text, sizeof text, "counter n 3\n");
    for (int i = 0; i < COUNT_OF(things); i++) {
        APPEND("%s\nshown", things[i]);
        if (i > 1 && dio_random_int(random, 0, 2) == 0)
            append_condition(random, " if");
        APPEND("\n");
        for (int k = 0; k < 3; k++) {
            const char *head = heads[dio_random_int(random, 0, COUNT_OF(heads) - 1)];
            append_rule(random, i < 2 && strstr(things[i], head + strlen(head) - 3) ? "use" : head,
                        "");
        }
        APPEND("look\n");
    }
    APPEND("when !c");
    append_condition(random, "");
    APPEND("\nset c\n");
    for (int i = 0; i < 2; i++) {
        append_rule(random, "hint", "");
        append_rule(random, "option talk", ": Hi");
    }
    for (int i = 0; i < 2; i++)
        append_rule(random, "scene twist", "");
    APPEND("scene unused if n = 3\nset a\nset b\nadd n -1\nsend cat yard\n");
}

enum { MAX_STATES = 1024, MAX_EDGES = 32 * MAX_STATES, MAX_RULES = 64 };

// The reference plays by the functions that a running game does.
static struct {
    Progress states[MAX_STATES];
    struct {
        int from, to, rule;
    } edges[MAX_EDGES];
    int state_count, edge_count;
    bool can_end[MAX_STATES], plays[MAX_RULES];
} graph;

static void play(const Story *story, int from, int rule) {
    if (rule == NONE)
        return;
    Progress progress = graph.states[from];
    progress.menu = NONE;
    graph.plays[rule] = true;
    for (int step = story->rules.items[rule].first_step; step != NONE;) {
        const Step *it = &story->steps.items[step];
        int scene =
            it->kind == STEP_GOTO ? dio_story_variant(story, &progress.facts, it->target) : NONE;
        if (scene != NONE)
            graph.plays[scene] = true;
        step = dio_story_advance(story, &progress, step);
    }
    int to = 0;
    while (to < graph.state_count && memcmp(&graph.states[to], &progress, sizeof progress) != 0)
        to++;
    assert_true(to < MAX_STATES && graph.edge_count < MAX_EDGES);
    graph.states[to] = progress;
    graph.state_count += to == graph.state_count;
    graph.edges[graph.edge_count].from = from;
    graph.edges[graph.edge_count].to = to;
    graph.edges[graph.edge_count++].rule = rule;
}

static void click_everything(const Story *story, int from) {
    const Progress *at = &graph.states[from];
    play(story, from, dio_story_first(story, &at->facts, RULE_HINT));
    for (int i = 0; i < story->things.count; i++) {
        const Thing *thing = &story->things.items[i];
        int room = thing->walker == NONE ? thing->room : at->walkers[thing->walker].room;
        if ((thing->item != NONE && !facts_has(&at->facts, thing->item)) ||
            (room != NONE && room != at->room) || !dio_story_shows(story, &at->facts, i))
            continue;
        play(story, from, dio_story_response(story, &at->facts, i, NONE));
        for (int item = 0; item < story->fact_count; item++)
            if (story->facts[item].kind == FACT_ITEM && facts_has(&at->facts, item) &&
                item != thing->item)
                play(story, from, dio_story_response(story, &at->facts, i, item));
    }
}

static void explore(const Story *story) {
    memset(graph.plays, 0, sizeof graph.plays);
    graph.states[0] = dio_story_start(story);
    graph.state_count = 1;
    graph.edge_count = 0;
    for (int i = 0; i < graph.state_count; i++) {
        const Progress *at = &graph.states[i];
        int due = dio_story_first(story, &at->facts, RULE_WHEN);
        if ((graph.can_end[i] = at->ended))
            continue;
        for (int rule = dio_story_variant(story, &at->facts, at->menu); rule != NONE;
             rule = dio_story_variant(story, &at->facts, story->rules.items[rule].next))
            play(story, i, rule);
        if (at->menu == NONE && due != NONE)
            play(story, i, due);
        else if (at->menu == NONE)
            click_everything(story, i);
    }
    for (bool more = true; more;) {
        more = false;
        for (int i = 0; i < graph.edge_count; i++)
            if (graph.can_end[graph.edges[i].to] && !graph.can_end[graph.edges[i].from])
                more = graph.can_end[graph.edges[i].from] = true;
    }
}

TEST(the_search_agrees_with_one_that_takes_a_state_at_a_time) {
    enter_empty_folder("story_check");
    DioRandom random = {19};
    int dead_ends = 0, large = 0;
    for (int round = 0; round < 500; round++) {
        make_story(&random);
        Story *story = load_text();
        assert_non_null(story);
        explore(story);
        StoryVerdict verdict = dio_story_search(story, NULL, DIO_MAX_STORY_STATES);
        assert_false(verdict.gave_up);
        assert_int_equal(verdict.states, graph.state_count);
        assert_int_equal(verdict.can_end, graph.can_end[0]);
        bool traps[MAX_RULES] = {0};
        for (int i = 0; i < graph.edge_count; i++)
            traps[graph.edges[i].rule] |=
                graph.can_end[graph.edges[i].from] && !graph.can_end[graph.edges[i].to];
        for (int i = 0; i < story->rules.count; i++) {
            assert_int_equal(verdict.rules[i].plays, graph.plays[i]);
            assert_int_equal(verdict.rules[i].dead_end, traps[i]);
            dead_ends += traps[i];
        }
        large += graph.state_count > 20;
        free(verdict.rules);
        dio_story_destroy(story);
    }
    assert_true(dead_ends > 20 && large > 20);
}

// Each gem is taken and then given, in any order, and the way out takes them all.
static void make_gems(int count, const char *more) {
    (void)snprintf(text, sizeof text, "counter given\n");
    for (int i = 0; i < count; i++)
        APPEND("item gem%d i gem\nlook\n", i);
    APPEND("room hall l Hall\nthing door door\nuse if given >= %d\nend\nlook\n%s", count, more);
    for (int i = 0; i < count; i++)
        APPEND("thing box%d box\nuse if !took%d\nset took%d\nget gem%d\nlook\n", i, i, i, i);
    APPEND("thing king king\nlook\n");
    for (int i = 0; i < count; i++)
        APPEND("with gem%d\nlose gem%d\nadd given\n", i, i);
    write_text("story.txt", text);
}

TEST(puzzles_in_any_order_are_searched_whole) {
    enter_empty_folder("story_check");
    DioError error;
    make_gems(12, "");
    assert_int_equal(dio_story_check("story.txt", NULL), 531441 + 1); // 3 to the 12th, and the end
    make_gems(30, "");
    assert_int_equal(dio_story_check("story.txt", NULL), INT_MAX);
    make_gems(30, "with gem17\nlose gem17\n");
    assert_int_equal(dio_story_check("story.txt", &error), 0);
    assert_contains(error.message, "story.txt:67: a dead end");
}

TEST(a_search_that_is_out_of_room_gives_up) {
    enter_empty_folder("story_check");
    make_gems(30, "");
    Story *story = load_text();
    for (int sets = 1; sets < 1 << 14; sets *= 2) {
        StoryVerdict verdict = dio_story_search(story, NULL, sets);
        assert_true(verdict.gave_up);
        free(verdict.rules);
    }
    dio_story_destroy(story);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_that_would_not_load_is_a_problem),
        cmocka_unit_test(each_slip_gets_one_warning_on_its_line),
        cmocka_unit_test(what_is_meant_gets_no_warning),
        cmocka_unit_test(a_thing_of_every_room_is_no_way_out_of_one_that_lacks_it),
        cmocka_unit_test(the_search_agrees_with_one_that_takes_a_state_at_a_time),
        cmocka_unit_test(puzzles_in_any_order_are_searched_whole),
        cmocka_unit_test(a_search_that_is_out_of_room_gives_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
