// Saved games. A save holds the story as it will be once the sequence that is playing has ended.
// Under "scene." it also holds how that sequence began, so that it can play again.
#include "base/maths.h"
#include "kit/adventure/adventure.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SCENE "scene."

typedef struct SaveKey {
    char text[sizeof SCENE "sense." + MAX_NAME];
} SaveKey;

static SaveKey key(const char *part, const char *kind, const char *name) {
    SaveKey made;
    (void)snprintf(made.text, sizeof made.text, "%s%s%s", part, kind, name);
    return made;
}

static SaveKey fact_key(const char *part, const Fact *fact) {
    static const char *const kinds[] = {
        [FACT_FLAG] = "flag.", [FACT_SENSE] = "sense.", [FACT_ITEM] = "item.", [FACT_ROOM] = ""};
    return key(part, kinds[fact->kind], fact->name);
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

// ---- Writing

static void write_moment(const Story *story, DioStore *store, const char *part, Moment moment,
                         bool placed) {
    const Progress *progress = &moment.progress;
    for (int i = 0; i < story->fact_count; i++)
        if (story->facts[i].kind != FACT_ROOM && facts_has(&progress->facts, i))
            dio_store_set_number(store, fact_key(part, &story->facts[i]).text, 1);
        else if (story->facts[i].kind != FACT_ROOM)
            dio_store_remove(store, fact_key(part, &story->facts[i]).text);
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
    write_moment(story, store, "", now, now.progress.room == adventure->room.fact);
    for (int i = dio_store_count(store) - 1; i >= 0; i--)
        if (strncmp(dio_store_key(store, i), SCENE, strlen(SCENE)) == 0)
            dio_store_remove(store, dio_store_key(store, i));
    if (now.rule != NONE) {
        write_moment(story, store, SCENE, adventure->opening, true);
        dio_store_set_text(store, SCENE "rule",
                           rule_mark(story, &story->rules.items[now.rule]).text);
    }
    // Half of one game and half of another may be a dead end. With this key any two differ in the
    // same place, so two copies of a game never merge their saves, and the player is asked.
    uint64_t stamp = dio_hash((uint64_t)now.rule, &now.progress, sizeof now.progress);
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

// False if it does not say where the hero is.
static bool read_moment(const Story *story, const DioStore *store, const char *part,
                        Moment *moment) {
    int room = dio_story_fact(story, dio_store_text(store, key(part, "", "room").text, ""));
    bool placed = room != NONE && story->facts[room].kind == FACT_ROOM;
    Progress progress = {.room = placed ? room : story->start,
                         .ended = dio_store_number(store, key(part, "", "ended").text, 0) != 0};
    for (int i = 0; i < story->fact_count; i++)
        facts_set(&progress.facts, i,
                  story->facts[i].kind == FACT_ROOM
                      ? i == progress.room
                      : dio_store_number(store, fact_key(part, &story->facts[i]).text, 0) != 0);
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

void dio_adventure_restore(DioAdventure *adventure, const DioStore *store) {
    if (!adventure)
        return;
    const Story *story = adventure->story;
    Moment moment;
    bool placed = read_moment(story, store, SCENE, &moment);
    if (placed)
        moment.rule =
            find_rule(story, &moment.progress.facts, dio_store_text(store, SCENE "rule", ""));
    if (moment.rule == NONE)
        placed = read_moment(story, store, "", &moment);
    adventure->moments = 0;
    dio_history_go_to(adventure, moment, placed);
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
