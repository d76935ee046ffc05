// The slips that leave a story playable, but not as it was meant: all are warnings.
#include "kit/check/story.h"
#include "kit/check/story_search.h"

#include <stdlib.h>

enum { MAX_RIVALS = 256 }; // earlier rules that one is compared with, so that time stays linear

// ---- Names

static void check_declarations(StoryCheck *check) {
    const Story *story = check->story;
    for (int i = 0; i < story->repeats.count; i++)
        story_warn(check, story->repeats.items[i], "this replaces an earlier line of its kind");
    Names speakers = {0};
    for (int i = 0; i < story->speakers.count; i++) {
        Speaker *speaker = &story->speakers.items[i];
        const Speaker *earlier = dio_names_get(&speakers, speaker->name);
        if (earlier)
            story_warn(check, speaker->line, "'%s' is already a speaker, on line %d", speaker->name,
                       earlier->line);
        dio_allocated(check->loader, dio_names_set(&speakers, speaker->name, speaker));
    }
    free(speakers.slots);
}

static void note_read(Facts *read, const Condition *condition) {
    for (int i = 0; i < COUNT_OF(read->words); i++)
        read->words[i] |= condition->on.words[i] | condition->off.words[i];
}

static void check_facts(StoryCheck *check) {
    const Story *story = check->story;
    Facts read = {0}, changed = {0};
    for (int i = 0; i < story->rules.count; i++)
        note_read(&read, &story->rules.items[i].condition);
    for (int i = 0; i < story->looks.count; i++)
        note_read(&read, &story->looks.items[i].condition);
    for (int i = 0; i < story->steps.count; i++) {
        const Step *step = &story->steps.items[i];
        if (step->kind == STEP_GET || (step->kind >= STEP_WARP && step->kind <= STEP_COUNT))
            facts_set(&changed, step->target, true);
    }
    for (int i = 0; i < story->fact_count; i++) {
        const Fact *fact = &story->facts[i];
        if (fact->kind == FACT_FLAG && !fact->declared && !facts_has(&read, i)) {
            Suggestion meant = {""};
            for (int other = 0; other < story->fact_count; other++)
                dio_suggest(&meant, fact->name, story->facts[other].name);
            story_warn(check, fact->line, "nothing reads the flag '%s'%s", fact->name,
                       *meant.text ? meant.text
                                   : ": if the game's code does, declare it with 'flag'");
        }
        const char *lack = fact->kind == FACT_ITEM      ? "nothing gets the item"
                           : fact->kind == FACT_ROOM    ? "nothing warps to the room"
                           : fact->kind == FACT_COUNTER ? "nothing changes the counter"
                                                        : NULL;
        if (lack && i != story->start && !facts_has(&changed, i))
            story_warn(check, fact->line, "%s '%s'", lack, fact->name);
    }
}

static void check_braces(const StoryText *text, void *user) {
    StoryCheck *check = user;
    const Story *story = check->story;
    for (const char *at = text->text; story->counter_count && (at = strchr(at, '{'));) {
        int length = (int)strcspn(++at, "{} ");
        if (at[length] == '}' && dio_story_counter_at(story, at - 1) == NONE)
            story_warn(check, text->line, "there is no counter '%.*s' to show", length, at);
    }
}

// ---- Conditions

static bool is_impossible(StoryCheck *check, const Condition *condition, int line) {
    const Story *story = check->story;
    const char *room = NULL;
    for (int i = 0; i < story->fact_count; i++) {
        const Fact *fact = &story->facts[i];
        if (!facts_has(&condition->on, i))
            continue;
        if (facts_has(&condition->off, i)) {
            story_warn(check, line, "this never holds: it asks for '%s' and '!%s'", fact->name,
                       fact->name);
            return true;
        }
        if (fact->kind == FACT_ROOM && room) {
            story_warn(check, line, "this never holds: it asks for two rooms, '%s' and '%s'", room,
                       fact->name);
            return true;
        }
        room = fact->kind == FACT_ROOM ? fact->name : room;
    }
    return false;
}

// Whether the second holds whenever the first does.
static bool implies(const Condition *first, const Condition *second) {
    for (int i = 0; i < COUNT_OF(first->on.words); i++)
        if ((second->on.words[i] & ~first->on.words[i]) |
            (second->off.words[i] & ~first->off.words[i]))
            return false;
    return true;
}

static void check_looks(StoryCheck *check, const Thing *thing) {
    const Look *looks = thing->look_count ? &check->story->looks.items[thing->first_look] : NULL;
    for (int i = 0; i < thing->look_count; i++) {
        if (thing->item != NONE)
            story_warn(check, looks[i].line, "this does nothing for an item");
        if (is_impossible(check, &looks[i].condition, looks[i].line))
            continue;
        for (int k = 0; k < i && k < MAX_RIVALS; k++)
            if (looks[k].kind == looks[i].kind &&
                implies(&looks[i].condition, &looks[k].condition)) {
                story_warn(check, looks[i].line, "this never applies: line %d always comes first",
                           looks[k].line);
                break;
            }
    }
}

// Whether only the first of two is played when both hold. A click takes a "look" or a "use".
static bool compete(const Rule *a, const Rule *b) {
    if (a->kind <= RULE_WITH)
        return a->thing == b->thing && a->item == b->item;
    return a->kind == b->kind && a->kind != RULE_OPTION &&
           (a->kind != RULE_SCENE || strcmp(a->name, b->name) == 0);
}

// True if it has said why the rule can never play.
static bool is_plainly_dead(StoryCheck *check, int index) {
    const Rule *rules = check->story->rules.items, *rule = &rules[index];
    if (is_impossible(check, &rule->condition, rule->line))
        return true;
    for (int i = index - 1; i >= 0 && i >= index - MAX_RIVALS; i--)
        if (compete(rule, &rules[i]) && implies(&rule->condition, &rules[i].condition)) {
            story_warn(check, rule->line,
                       "this rule can never play: the one on line %d always comes first",
                       rules[i].line);
            return true;
        }
    return false;
}

// ---- Playing

// A thing must have a rule with no condition, even if its others cover every case.
static bool is_required(const Rule *rule) {
    static const Condition always;
    return rule->kind <= RULE_USE && implies(&always, &rule->condition);
}

static bool is_ever_clicked(const Thing *thing, const StoryVerdict *verdict) {
    for (int i = thing->first_rule; i < thing->first_rule + thing->rule_count; i++)
        if (verdict->rules[i].plays)
            return true;
    return false;
}

// One warning stands for all the rules of a thing that cannot be reached, or of a room.
static void warn_of_unplayed(StoryCheck *check, const Rule *rule, const StoryVerdict *verdict) {
    const Story *story = check->story;
    const Thing *thing = rule->thing == NONE ? NULL : &story->things.items[rule->thing];
    if (thing && !is_ever_clicked(thing, verdict)) {
        if (thing->room == NONE || facts_has(&verdict->rooms, thing->room))
            story_warn(check, thing->line, "'%s' can never be clicked, so none of its rules plays",
                       thing->name);
        else
            story_warn(check, story->facts[thing->room].line, "the room '%s' can never be reached",
                       story->facts[thing->room].name);
    } else if (!is_required(rule)) {
        story_warn(check, rule->line, "this rule can never play, however the story is played");
    }
}

// A story with a dead end still plays, and its game's code may lead out of it.
static void check_play(StoryCheck *check, const bool *explained, int max_sets) {
    const Story *story = check->story;
    StoryVerdict verdict = dio_story_search(story, check->absent, max_sets);
    int start = story->facts[story->start].line;
    if (verdict.gave_up)
        story_warn(check, start, GAVE_UP "%s",
                   max_sets < DIO_MAX_STORY_STATES ? ": 'diorama check' searches for longer" : "");
    else if (!verdict.can_end)
        story_warn(check, start, NO_END);
    for (int i = 0; !verdict.gave_up && i < story->rules.count; i++)
        if (verdict.rules[i].dead_end)
            story_warn(check, story->rules.items[i].line, DEAD_END);
    for (int i = 0; !verdict.gave_up && i < story->rules.count; i++)
        if (!verdict.rules[i].plays && !explained[i])
            warn_of_unplayed(check, &story->rules.items[i], &verdict);
    free(verdict.rules);
}

void dio_check_rules(StoryCheck *check, int max_sets) {
    const Story *story = check->story;
    check_declarations(check);
    check_facts(check);
    dio_story_texts(story, check_braces, check);
    for (int i = 0; i < story->things.count; i++)
        check_looks(check, &story->things.items[i]);
    bool *explained = dio_keep_new(check->loader, (size_t)story->rules.count + 1);
    if (!explained)
        return;
    for (int i = 0; i < story->rules.count; i++)
        explained[i] = is_plainly_dead(check, i);
    check_play(check, explained, max_sets);
}
