// Which rule answers, and what it changes.
#include "kit/adventure/story.h"

#include "base/maths.h"

#include <stdlib.h>

int dio_story_fact(const Story *story, const char *name) {
    const Fact *fact = dio_names_get(&story->fact_names, name);
    return fact ? (int)(fact - story->facts) : NONE;
}

int dio_story_speaker(const Story *story, const char *name) {
    int speaker = story->speakers.count - 1;
    while (speaker != NONE && strcmp(story->speakers.items[speaker].name, name) != 0)
        speaker--;
    return speaker;
}

int dio_story_counter_at(const Story *story, const char *text) {
    for (int i = 0; *text == '{' && i < story->counter_count; i++) {
        const char *name = story->facts[story->counters[i]].name;
        if (strncmp(text + 1, name, strlen(name)) == 0 && text[1 + strlen(name)] == '}')
            return i;
    }
    return NONE;
}

void dio_story_forms(const Story *story, const char *text, TextForms *forms) {
    static const char bar[] = " | ";
    forms->counter = NONE;
    forms->one = forms->many = text;
    for (const char *at = text; forms->counter == NONE && (at = strchr(at, '{')); at++)
        forms->counter = dio_story_counter_at(story, at);
    const char *split = forms->counter == NONE ? NULL : strstr(text, bar);
    if (!split || split - text >= MAX_COUNTED_TEXT)
        return;
    memcpy(forms->kept, text, (size_t)(split - text));
    forms->kept[split - text] = 0;
    forms->one = forms->kept;
    forms->many = split + strlen(bar);
}

int dio_story_thing(const Story *story, const char *name, int room) {
    for (int i = 0; name && i < story->things.count; i++) {
        const Thing *thing = &story->things.items[i];
        if (thing->item == NONE && (thing->room == room || thing->room == NONE) &&
            strcmp(thing->name, name) == 0)
            return i;
    }
    return NONE;
}

bool dio_story_can_be_in(const Story *story, int thing, int room) {
    const Thing *it = &story->things.items[thing];
    for (int i = 0; it->walker != NONE && i < story->steps.count; i++) {
        const Step *step = &story->steps.items[i];
        if (step->kind == STEP_SEND && step->walker == it->walker && step->target == room)
            return true;
    }
    return it->item == NONE && (it->room == room || it->room == NONE);
}

Progress dio_story_start(const Story *story) {
    Progress progress = {.room = story->start, .menu = NONE};
    facts_set(&progress.facts, story->start, true);
    for (int i = 0; i < story->walker_count; i++)
        progress.walkers[i] = (Whereabouts){story->things.items[story->walkers[i]].room, NONE};
    dio_story_derive(story, &progress);
    return progress;
}

void dio_story_derive(const Story *story, Progress *progress) {
    for (int i = 0; i < story->fact_count; i++) {
        const Fact *fact = &story->facts[i];
        if (fact->kind < FACT_COUNTER)
            continue;
        int value = fact->kind == FACT_PRESENCE ? progress->walkers[fact->subject].room
                                                : progress->counts[fact->subject];
        facts_set(&progress->facts, i, value >= fact->low && value <= fact->high);
    }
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

// After the last, it is back to the last that does not start with "or".
int dio_story_next_turn(const Story *story, int step, int turn) {
    const Step *lines = &story->steps.items[step];
    if (lines[turn + 1].variant)
        return turn + 1;
    while (lines[turn].variant == VARIANT_OR)
        turn--;
    return turn;
}

bool dio_story_changes(const Story *story, const Rule *rule) {
    const Step *step = &story->steps.items[rule->first_step];
    while (step->kind == STEP_SAY || (step->kind >= STEP_WALK && step->kind <= STEP_PLAY))
        step++;
    return step->kind != STEP_STOP;
}

static void count(const Story *story, Progress *progress, const Step *step) {
    const Fact *counter = &story->facts[step->target];
    int *value = &progress->counts[counter->subject];
    *value = clamp_i((step->kind == STEP_ADD ? *value : 0) + step->amount, 0, counter->high);
    dio_story_derive(story, progress);
}

static void move(const Story *story, Progress *progress, const Step *step) {
    Whereabouts *walker = &progress->walkers[step->walker];
    if (step->kind == STEP_SEND)
        *walker = (Whereabouts){step->target, NONE};
    int place = dio_story_thing(story, step->place, walker->room);
    if (place != NONE)
        walker->place = place;
    dio_story_derive(story, progress);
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
    case STEP_ADD:
    case STEP_COUNT:
        count(story, progress, it);
        return step + 1;
    case STEP_SEND:
    case STEP_WALK_THING:
        move(story, progress, it);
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
        while (story->steps.items[++step].variant)
            continue;
        return step;
    }
}

// This ends, because a goto only ever leads further down the file.
Progress dio_story_outcome(const Story *story, Progress progress, int step) {
    while (step != NONE)
        step = dio_story_advance(story, &progress, step);
    return progress;
}

void dio_story_texts(const Story *story, void (*visit)(const StoryText *text, void *user),
                     void *user) {
    const char *file = story->path;
    for (int i = 0; i < story->speakers.count; i++) {
        const Speaker *speaker = &story->speakers.items[i];
        visit(&(StoryText){speaker->label, NULL, "speaker", file, speaker->line}, user);
    }
    for (const Fact *fact = story->facts; fact < story->facts + story->fact_count; fact++)
        if (fact->kind == FACT_ROOM)
            visit(&(StoryText){fact->label, NULL, "room", file, fact->line}, user);
    for (int i = 0; i < story->things.count; i++) {
        const Thing *thing = &story->things.items[i];
        const char *kind = thing->item == NONE ? "thing" : "item";
        if (*thing->label)
            visit(&(StoryText){thing->label, NULL, kind, file, thing->line}, user);
    }
    for (int i = 0; i < story->rules.count; i++) {
        const Rule *rule = &story->rules.items[i];
        if (rule->text)
            visit(&(StoryText){rule->text, NULL, "reply", file, rule->line}, user);
        for (const Step *step = &story->steps.items[rule->first_step]; step->kind; step++)
            if (step->kind == STEP_SAY)
                visit(&(StoryText){step->text, story->speakers.items[step->target].label, "line",
                                   file, step->line},
                      user);
    }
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
    free(story->repeats.items);
    free(story);
}
