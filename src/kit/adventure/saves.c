// Saved games. A save holds the story as it will be once the sequence that is playing has ended.
// Under "scene." it also holds how that sequence began, so that it can play again.
#include "app/extend.h"
#include "base/maths.h"
#include "kit/adventure/adventure.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#define SCENE "scene."
#define LOST_ROOM "lost_room" // where the hero was, if the story lacks it now or it does not load

typedef struct SaveKey {
    char text[sizeof SCENE "walker." + (size_t)4 * MAX_NAME];
} SaveKey;

static SaveKey key(const char *part, const char *kind, const char *name) {
    SaveKey made;
    (void)snprintf(made.text, sizeof made.text, "%s%s%s", part, kind, name);
    return made;
}

static SaveKey fact_key(const char *part, const Fact *fact) {
    static const char *const kinds[] = {[FACT_FLAG] = "flag.",
                                        [FACT_SENSE] = "sense.",
                                        [FACT_ITEM] = "item.",
                                        [FACT_COUNTER] = "count."};
    return key(part, kinds[fact->kind], fact->name);
}

// The others follow from these.
static bool is_saved(const Fact *fact) {
    return fact->kind < FACT_ROOM || fact->kind == FACT_COUNTER;
}

// With its home, as things of two rooms may have one name.
static SaveKey walker_key(const Story *story, const char *part, int walker, const char *field) {
    const Thing *thing = &story->things.items[story->walkers[walker]];
    SaveKey made;
    (void)snprintf(made.text, sizeof made.text, "%swalker.%s.%.128s.%s", part,
                   story->facts[thing->room].name, thing->name, field);
    return made;
}

static const char *const place_keys[] = {"x", "y", "z", "angle"};

static SaveKey in_hex(uint64_t number) {
    SaveKey digits;
    (void)snprintf(digits.text, sizeof digits.text, "%016" PRIx64, number);
    return digits;
}

// Rules have no names. This stays the same while the story round a rule, and its steps, change.
static SaveKey rule_mark(const Story *story, const Rule *rule) {
    bool on_thing = rule->kind <= RULE_WITH;
    const Thing *thing = on_thing ? &story->things.items[rule->thing] : NULL;
    const char *const names[] = {
        thing ? thing->name : NULL,
        thing && thing->room != NONE ? story->facts[thing->room].name : NULL,
        rule->kind == RULE_WITH && rule->item >= 0 ? story->facts[rule->item].name : NULL,
        rule->name, rule->text};
    uint64_t hash = rule->kind;
    for (int i = 0; i < COUNT_OF(names); i++)
        hash = names[i] ? dio_hash(hash, names[i], strlen(names[i]) + 1) : hash + 1;
    return in_hex(hash);
}

static bool has_variants(const Step *step) {
    return !step->variant && step[1].variant;
}

static SaveKey turn_key(const Story *story, const Rule *rule, const Step *line) {
    SaveKey mark = rule_mark(story, rule);
    uint64_t hash =
        dio_hash(dio_hash(0, mark.text, strlen(mark.text)), line->text, strlen(line->text));
    SaveKey made;
    (void)snprintf(made.text, sizeof made.text, "turn.%016" PRIx64, hash);
    return made;
}

// ---- Writing

// A store lacks what is 0, or NULL.
static void write_number(DioStore *store, const char *name, int number) {
    if (number)
        dio_store_set_number(store, name, number);
    else
        dio_store_remove(store, name);
}

static void write_text(DioStore *store, const char *name, const char *text) {
    if (text)
        dio_store_set_text(store, name, text);
    else
        dio_store_remove(store, name);
}

// Copies the keys that hold a story's progress under its own names.
static void copy_named(const DioStore *from, DioStore *to, const char *part) {
    static const char *const kinds[] = {"flag.", "item.", "count.", "walker.", "turn."};
    for (int i = 0; i < dio_store_count(from); i++) {
        const char *name = dio_store_key(from, i), *text = dio_store_text(from, name, NULL);
        for (int kind = 0; kind < COUNT_OF(kinds); kind++)
            if (strncmp(name, kinds[kind], strlen(kinds[kind])) != 0)
                continue;
            else if (text)
                dio_store_set_text(to, key(part, "", name).text, text);
            else
                dio_store_set_number(to, key(part, "", name).text, dio_store_number(from, name, 0));
    }
}

static void write_turns(const DioAdventure *adventure, DioStore *store) {
    const Story *story = adventure->story;
    for (const Rule *rule = story->rules.items;
         rule && rule < story->rules.items + story->rules.count; rule++)
        for (int i = rule->first_step; story->steps.items[i].kind != STEP_STOP; i++)
            if (has_variants(&story->steps.items[i]))
                write_number(store, turn_key(story, rule, &story->steps.items[i]).text,
                             adventure->turns[i]);
}

// What the story knows is written over what the last save held, so a part that is cut out of the
// story for a while loses nothing.
static void write_moment(const DioAdventure *adventure, DioStore *store, const char *part,
                         Moment moment, bool placed) {
    const Story *story = adventure->story;
    const Progress *progress = &moment.progress;
    copy_named(adventure->unknown, store, part);
    for (int i = 0; i < story->fact_count; i++) {
        const Fact *fact = &story->facts[i];
        if (is_saved(fact))
            write_number(store, fact_key(part, fact).text,
                         fact->kind == FACT_COUNTER ? progress->counts[fact->subject]
                                                    : facts_has(&progress->facts, i));
    }
    for (int i = 0; i < story->walker_count; i++) {
        Whereabouts at = progress->walkers[i];
        write_text(store, walker_key(story, part, i, "room").text, story->facts[at.room].name);
        write_text(store, walker_key(story, part, i, "place").text,
                   at.place == NONE ? NULL : story->things.items[at.place].name);
    }
    dio_store_set_text(store, key(part, "", "room").text, story->facts[progress->room].name);
    dio_store_set_text(store, key(part, "", "menu").text,
                       progress->menu == NONE ? "" : story->rules.items[progress->menu].name);
    dio_store_set_number(store, key(part, "", "ended").text, progress->ended);
    DioVec3 at = moment.hero.position;
    const float numbers[] = {at.x, at.y, at.z, moment.hero.angle};
    for (int i = 0; i < COUNT_OF(place_keys); i++)
        if (placed)
            dio_store_set_number(store, key(part, "hero.", place_keys[i]).text, numbers[i]);
        else
            dio_store_remove(store, key(part, "hero.", place_keys[i]).text);
}

static Moment present(const DioAdventure *adventure) {
    return (Moment){dio_progress_settled(adventure), dio_hero_place(adventure),
                    adventure->sequence.step == NONE ? NONE : adventure->opening.rule};
}

void dio_adventure_save(const DioAdventure *adventure, DioStore *store) {
    if (!adventure || !store)
        return;
    const Story *story = adventure->story;
    Moment now = present(adventure);
    write_moment(adventure, store, "", now, now.progress.room == adventure->room.fact);
    write_turns(adventure, store);
    dio_log_save(adventure, store);
    write_text(store, LOST_ROOM, dio_store_text(adventure->unknown, LOST_ROOM, NULL));
    for (int i = dio_store_count(store) - 1; i >= 0; i--)
        if (strncmp(dio_store_key(store, i), SCENE, strlen(SCENE)) == 0)
            dio_store_remove(store, dio_store_key(store, i));
    if (now.rule != NONE) {
        write_moment(adventure, store, SCENE, adventure->opening, true);
        dio_store_set_text(store, SCENE "rule",
                           rule_mark(story, &story->rules.items[now.rule]).text);
    }
    // Half of one game and half of another may be a dead end. With this key any two differ in the
    // same place, so two copies of a game never merge their saves, and the player is asked.
    uint64_t stamp =
        dio_hash((uint64_t)now.rule, &now.progress,
                 story->counter_count || story->walker_count ? sizeof now.progress
                                                             : offsetof(Progress, counts));
    dio_store_set_text(store, "stamp", in_hex(dio_hash(stamp, &now.hero, sizeof now.hero)).text);
}

// ---- Reading

// NONE if the story has no such menu, or none of its options is on offer.
static int find_menu(const Story *story, const Facts *facts, const char *name) {
    for (int i = 0; i < story->rules.count; i++)
        if (story->rules.items[i].kind == RULE_OPTION &&
            strcmp(story->rules.items[i].name, name) == 0)
            return dio_story_variant(story, facts, i) == NONE ? NONE : i;
    return NONE;
}

// NONE if the story has no such room.
static int find_room(const Story *story, const char *name) {
    int room = dio_story_fact(story, name);
    return room != NONE && story->facts[room].kind == FACT_ROOM ? room : NONE;
}

static void move_to(Progress *progress, int room) {
    facts_set(&progress->facts, progress->room, false);
    facts_set(&progress->facts, progress->room = room, true);
}

static int read_whole(const DioStore *store, const char *name, int most) {
    double number = dio_store_number(store, name, 0);
    return number >= most ? most : number > 0 ? (int)number : 0;
}

static void read_turns(DioAdventure *adventure, const DioStore *store) {
    const Story *story = adventure->story;
    for (const Rule *rule = story->rules.items;
         rule && rule < story->rules.items + story->rules.count; rule++)
        for (int i = rule->first_step; story->steps.items[i].kind != STEP_STOP; i++) {
            const Step *line = &story->steps.items[i];
            int variants = 0;
            while (!line->variant && line[variants + 1].variant)
                variants++;
            adventure->turns[i] =
                variants ? read_whole(store, turn_key(story, rule, line).text, variants) : 0;
        }
}

static void read_walkers(const Story *story, const DioStore *store, const char *part,
                         Progress *progress) {
    for (int i = 0; i < story->walker_count; i++) {
        int room =
            find_room(story, dio_store_text(store, walker_key(story, part, i, "room").text, ""));
        const char *place = dio_store_text(store, walker_key(story, part, i, "place").text, NULL);
        if (room != NONE && dio_story_can_be_in(story, story->walkers[i], room))
            progress->walkers[i] = (Whereabouts){room, dio_story_thing(story, place, room)};
    }
}

// False if it does not say where the hero is.
static bool read_moment(const Story *story, const DioStore *store, const char *part,
                        Moment *moment) {
    int room = find_room(story, dio_store_text(store, key(part, "", "room").text, ""));
    bool placed = room != NONE;
    Progress progress = dio_story_start(story);
    move_to(&progress, placed ? room : story->start);
    progress.ended = dio_store_number(store, key(part, "", "ended").text, 0) != 0;
    for (int i = 0; i < story->fact_count; i++) {
        const Fact *fact = &story->facts[i];
        if (fact->kind == FACT_COUNTER)
            progress.counts[fact->subject] =
                read_whole(store, fact_key(part, fact).text, fact->high);
        else if (is_saved(fact))
            facts_set(&progress.facts, i,
                      dio_store_number(store, fact_key(part, fact).text, 0) != 0);
    }
    read_walkers(story, store, part, &progress);
    dio_story_derive(story, &progress);
    progress.menu =
        find_menu(story, &progress.facts, dio_store_text(store, key(part, "", "menu").text, ""));
    float numbers[COUNT_OF(place_keys)];
    for (int i = 0; i < COUNT_OF(place_keys); i++) {
        double number = dio_store_number(store, key(part, "hero.", place_keys[i]).text, INFINITY);
        placed &= fabs(number) < 1e6;
        numbers[i] = placed ? (float)number : 0;
    }
    *moment = (Moment){progress, {{numbers[0], numbers[1], numbers[2]}, numbers[3]}, NONE};
    return placed;
}

// NONE if the story has lost it.
static int find_rule(const Story *story, const Facts *facts, const char *mark) {
    for (int i = 0; i < story->rules.count; i++)
        if (dio_story_holds(&story->rules.items[i].condition, facts) &&
            strcmp(rule_mark(story, &story->rules.items[i]).text, mark) == 0)
            return i;
    return NONE;
}

// False if the story lacks that room, or it does not load.
static bool resume_in(DioAdventure *adventure, Moment moment, int room, DioError *error) {
    if (room == NONE)
        return false;
    move_to(&moment.progress, room);
    moment.progress.menu = moment.rule = NONE;
    return dio_history_go_to(adventure, moment, false, error);
}

// Without the save's room the hero waits in another, and the saves from then on name the lost one,
// to go back to when it is there again. Gives that name, or NULL.
static const char *resume(DioAdventure *adventure, const DioStore *store) {
    const Story *story = adventure->story;
    Moment moment;
    bool placed = read_moment(story, store, SCENE, &moment);
    if (placed)
        moment.rule =
            find_rule(story, &moment.progress.facts, dio_store_text(store, SCENE "rule", ""));
    const char *room = moment.rule == NONE ? dio_store_text(store, "room", NULL)
                                           : story->facts[moment.progress.room].name;
    if (moment.rule == NONE)
        placed = read_moment(story, store, "", &moment);
    DioError error;
    const char *lost = dio_store_text(store, LOST_ROOM, NULL);
    if (lost && resume_in(adventure, moment, find_room(story, lost), &error))
        return NULL;
    if (dio_history_go_to(adventure, moment, placed, &error))
        return lost || !room || find_room(story, room) != NONE ? lost : room;
    // A live reload shows the error, and waits for the cure.
    if (dio_app_reloading(adventure->app) ||
        !resume_in(adventure, moment, adventure->room.fact, &(DioError){0}))
        dio_app_fail(adventure->app, &error);
    else
        dio_app_notify(adventure->app, error.message);
    return lost ? lost : room;
}

void dio_adventure_restore(DioAdventure *adventure, const DioStore *store) {
    if (!adventure)
        return;
    dio_store_destroy(adventure->unknown);
    if (!(adventure->unknown = dio_store_create(1, NULL)))
        dio_app_out_of_memory(adventure->app);
    copy_named(store, adventure->unknown, "");
    read_turns(adventure, store);
    dio_log_restore(adventure, store);
    adventure->moments = 0;
    write_text(adventure->unknown, LOST_ROOM, resume(adventure, store));
    dio_saves_note(adventure);
}

// ---- When to save

void dio_saves_note(DioAdventure *adventure) {
    adventure->reported = present(adventure);
}

bool dio_adventure_changed(DioAdventure *adventure) {
    if (!adventure)
        return false;
    Moment now = present(adventure), *last = &adventure->reported;
    bool moved = !dio_entity_walking(adventure->room.hero) &&
                 dio_distance(now.hero.position, last->hero.position) > 0.01f;
    bool changed =
        moved || now.rule != last->rule || !same_progress(&now.progress, &last->progress);
    if (changed)
        *last = now;
    return changed;
}
