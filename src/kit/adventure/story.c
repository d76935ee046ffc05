// Which rule answers, and what it changes.
#include "kit/adventure/story.h"

#include <stdlib.h>

int dio_story_fact(const Story *story, const char *name) {
    const Fact *fact = dio_names_get(&story->fact_names, name);
    return fact ? (int)(fact - story->facts) : NONE;
}

Progress dio_story_start(const Story *story) {
    Progress progress = {.room = story->start, .menu = NONE};
    facts_set(&progress.facts, story->start, true);
    return progress;
}

bool dio_story_holds(const Condition *condition, const Facts *facts) {
    for (int i = 0; i < COUNT_OF(facts->words); i++)
        if ((condition->on.words[i] & ~facts->words[i]) |
            (condition->off.words[i] & facts->words[i]))
            return false;
    return true;
}

const Look *dio_story_look(const Story *story, const Facts *facts, int thing, LookKind kind) {
    const Thing *owner = &story->things.items[thing];
    for (int i = 0; i < owner->look_count; i++) {
        const Look *look = &story->looks.items[owner->first_look + i];
        if (look->kind == kind && dio_story_holds(&look->condition, facts))
            return look;
    }
    return NULL;
}

bool dio_story_shows(const Story *story, const Facts *facts, int thing) {
    const Thing *owner = &story->things.items[thing];
    for (int i = 0; i < owner->look_count; i++)
        if (story->looks.items[owner->first_look + i].kind == LOOK_SHOWN)
            return dio_story_look(story, facts, thing, LOOK_SHOWN);
    return true;
}

bool dio_story_offers(const Story *story, const Facts *facts, int thing) {
    const Thing *it = &story->things.items[thing];
    return (it->item == NONE || facts_has(facts, it->item)) &&
           (it->room == NONE || facts_has(facts, it->room)) && dio_story_shows(story, facts, thing);
}

static int own_rule(const Story *story, const Facts *facts, int thing, int item) {
    const Thing *owner = &story->things.items[thing];
    for (int i = owner->first_rule; i < owner->first_rule + owner->rule_count; i++) {
        const Rule *rule = &story->rules.items[i];
        if (rule->item == item && dio_story_holds(&rule->condition, facts))
            return i;
    }
    return NONE;
}

int dio_story_response(const Story *story, const Facts *facts, int thing, int item) {
    int rule = own_rule(story, facts, thing, item), other = story->things.items[thing].item;
    if (rule != NONE || item == NONE)
        return rule;
    if (other != NONE) // two items combine either way round
        rule = own_rule(story, facts, story->facts[item].thing, other);
    if (rule == NONE)
        rule = own_rule(story, facts, thing, ANY_ITEM);
    return rule != NONE ? rule : dio_story_first(story, facts, RULE_OTHERWISE);
}

int dio_story_first(const Story *story, const Facts *facts, RuleKind kind) {
    for (int i = 0; i < story->rules.count; i++)
        if (story->rules.items[i].kind == kind &&
            dio_story_holds(&story->rules.items[i].condition, facts))
            return i;
    return NONE;
}

int dio_story_variant(const Story *story, const Facts *facts, int rule) {
    while (rule != NONE && !dio_story_holds(&story->rules.items[rule].condition, facts))
        rule = story->rules.items[rule].next;
    return rule;
}

int dio_story_advance(const Story *story, Progress *progress, int step) {
    const Step *it = &story->steps.items[step];
    Facts *facts = &progress->facts;
    switch (it->kind) {
    case STEP_SET:
    case STEP_GET:
    case STEP_CLEAR:
    case STEP_LOSE:
        facts_set(facts, it->target, it->kind == STEP_SET || it->kind == STEP_GET);
        return step + 1;
    case STEP_WARP:
        facts_set(facts, progress->room, false);
        facts_set(facts, progress->room = it->target, true);
        return step + 1;
    case STEP_GOTO: {
        int scene = dio_story_variant(story, facts, it->target);
        return scene == NONE ? NONE : story->rules.items[scene].first_step;
    }
    case STEP_ASK:
        progress->menu = dio_story_variant(story, facts, it->target) == NONE ? NONE : it->target;
        return NONE;
    case STEP_END:
        progress->ended = true;
        return NONE;
    case STEP_STOP:
        return NONE;
    default:
        return step + 1;
    }
}

// This ends, because a goto only ever leads further down the file.
Progress dio_story_outcome(const Story *story, Progress progress, int step) {
    while (step != NONE)
        step = dio_story_advance(story, &progress, step);
    return progress;
}

void dio_story_destroy(Story *story) {
    if (!story)
        return;
    free(story->path);
    free(story->source);
    free(story->fact_names.slots);
    free(story->things.items);
    free(story->looks.items);
    free(story->rules.items);
    free(story->steps.items);
    free(story->speakers.items);
    free(story);
}
