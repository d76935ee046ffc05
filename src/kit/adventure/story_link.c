// Joins a story's names to what they name, and catches the slips that would spoil a game unseen.
#include "base/error.h"
#include "base/spelling.h"
#include "base/text.h"
#include "kit/adventure/story.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Linker {
    Story *story;
    DioError *error;
    Names menus, scenes, speakers, things;
} Linker;

#define fail(linker, line, ...) story_fail((linker)->story, line, (linker)->error, __VA_ARGS__)

void dio_suggest(Suggestion *suggestion, const char *written, const char *known) {
    if (!*suggestion->text && (dio_is_near(written, known) ||
                               (dio_is_word(written, known) && strcmp(written, known) != 0)))
        (void)snprintf(suggestion->text, sizeof suggestion->text, ": did you mean '%s'?", known);
}

static Suggestion nearest(const Names *names, const char *written) {
    Suggestion meant = {""};
    for (size_t i = 0; i < names->capacity; i++)
        if (names->slots[i].name)
            dio_suggest(&meant, written, names->slots[i].name);
    return meant;
}

static bool index_names(Linker *linker) {
    Story *story = linker->story;
    bool ok = true;
    for (int i = story->rules.count - 1; i >= 0 && ok; i--) {
        Rule *rule = &story->rules.items[i];
        if (!rule->name)
            continue;
        Names *names = rule->kind == RULE_OPTION ? &linker->menus : &linker->scenes;
        const Rule *next = dio_names_get(names, rule->name);
        rule->next = next ? (int)(next - story->rules.items) : NONE;
        ok = dio_names_set(names, rule->name, rule);
    }
    for (int i = 0; i < story->speakers.count && ok; i++)
        ok = dio_names_set(&linker->speakers, story->speakers.items[i].name,
                           &story->speakers.items[i]);
    for (int i = 0; i < story->things.count && ok; i++) {
        Thing *thing = &story->things.items[i];
        if (thing->item != NONE)
            continue;
        const Thing *twin = dio_names_get(&linker->things, thing->name);
        if (twin && (twin->room == thing->room || twin->room == NONE))
            return fail(linker, thing->line, "'%s' is already a thing here, on line %d",
                        thing->name, twin->line);
        ok = dio_names_set(&linker->things, thing->name, thing);
    }
    return ok || dio_out_of_memory(linker->error);
}

static bool expect(Linker *linker, int line, int fact, FactKind kind) {
    static const char *const kinds[] = {"a flag", "a sense", "an item", "a room"};
    const Fact *it = &linker->story->facts[fact];
    return it->kind == kind || fail(linker, line, "'%s' is not %s%s", it->name, kinds[kind],
                                    nearest(&linker->story->fact_names, it->name).text);
}

static bool link_jump(Linker *linker, Step *step) {
    bool asks = step->kind == STEP_ASK;
    const Rule *rule = dio_names_get(asks ? &linker->menus : &linker->scenes, step->name);
    if (!rule)
        return fail(linker, step->line, "there is no %s '%s'%s", asks ? "option for" : "scene",
                    step->name, nearest(asks ? &linker->menus : &linker->scenes, step->name).text);
    step->target = (int)(rule - linker->story->rules.items);
    return asks || rule->line > step->line ||
           fail(linker, step->line, "the scene '%s' must come later in the file", step->name);
}

static bool expect_thing(Linker *linker, int line, const char *name) {
    return dio_names_get(&linker->things, name) || fail(linker, line, "there is no thing '%s'%s",
                                                        name, nearest(&linker->things, name).text);
}

static bool link_entrance(Linker *linker, const Step *step) {
    const Story *story = linker->story;
    return expect(linker, step->line, step->target, FACT_ROOM) &&
           (!step->place || dio_story_thing(story, step->place, step->target) != NONE ||
            fail(linker, step->line, "the room '%s' has no thing or spot '%s'%s",
                 story->facts[step->target].name, step->place,
                 nearest(&linker->things, step->place).text));
}

// Of several things with the name, it is the one of the room that the step is written under.
static bool link_walker(Linker *linker, Step *step) {
    Story *story = linker->story;
    if (!dio_names_get(&linker->things, step->name) && dio_names_get(&linker->speakers, step->name))
        return fail(linker, step->line,
                    "'%s' is not a thing: the hero moves by 'walk PLACE' and 'warp ROOM'",
                    step->name);
    if (!expect_thing(linker, step->line, step->name))
        return false;
    Thing *thing = dio_names_get(&linker->things, step->name);
    int local = dio_story_thing(story, step->name, step->room);
    for (int i = 0; local == NONE && &story->things.items[i] != thing; i++)
        if (story->things.items[i].item == NONE &&
            strcmp(story->things.items[i].name, step->name) == 0)
            return fail(linker, step->line,
                        "several rooms have a thing '%s': rename the one that moves", step->name);
    thing = local == NONE ? thing : &story->things.items[local];
    if (thing->room == NONE || thing->only_spot)
        return fail(linker, step->line,
                    "to move, '%s' must be a thing of the room that it starts in", step->name);
    if (thing->walker == NONE && story->walker_count == DIO_MAX_STORY_WALKERS)
        return dio_fail(linker->error, DIO_ERROR_LIMIT, "%s:%d: more than %d things that move",
                        story->path, step->line, DIO_MAX_STORY_WALKERS);
    if (thing->walker == NONE) {
        thing->walker = story->walker_count++;
        story->walkers[thing->walker] = (int)(thing - story->things.items);
    }
    step->walker = thing->walker;
    return true;
}

static bool link_send(Linker *linker, Step *step) {
    const Story *story = linker->story;
    if (!link_walker(linker, step) || !link_entrance(linker, step))
        return false;
    int twin = dio_story_thing(story, step->name, step->target);
    return twin == NONE || twin == story->walkers[step->walker] ||
           fail(linker, step->line, "that room has another thing '%s', on line %d", step->name,
                story->things.items[twin].line);
}

static bool link_step(Linker *linker, Step *step) {
    Story *story = linker->story;
    if (step->kind == STEP_SET)
        story->facts[step->target].ever_set = true;
    switch (step->kind) {
    case STEP_SAY: {
        const Speaker *speaker = dio_names_get(&linker->speakers, step->name);
        step->target = speaker ? (int)(speaker - story->speakers.items) : NONE;
        return speaker || fail(linker, step->line, "there is no speaker '%s'%s", step->name,
                               nearest(&linker->speakers, step->name).text);
    }
    case STEP_SET:
    case STEP_CLEAR:
        return expect(linker, step->line, step->target, FACT_FLAG);
    case STEP_GET:
    case STEP_LOSE:
        return expect(linker, step->line, step->target, FACT_ITEM);
    case STEP_WARP:
        return link_entrance(linker, step);
    case STEP_SEND:
        return link_send(linker, step);
    case STEP_WALK_THING:
        return link_walker(linker, step) && expect_thing(linker, step->line, step->place);
    case STEP_WALK:
        return expect_thing(linker, step->line, step->place);
    case STEP_ASK:
    case STEP_GOTO:
        return link_jump(linker, step);
    default:
        return true;
    }
}

// A name such as "cat@hall" is a flag like any other if a rule sets it.
static bool link_flag(Linker *linker, Fact *fact) {
    const Story *story = linker->story;
    if (fact->kind != FACT_FLAG || fact->ever_set)
        return true;
    const char *at = strchr(fact->name, '@');
    int room = at ? dio_story_fact(story, at + 1) : NONE;
    if (!at)
        return fail(linker, fact->line, "nothing sets the flag '%s'%s", fact->name,
                    nearest(&story->fact_names, fact->name).text);
    if (room == NONE || story->facts[room].kind != FACT_ROOM)
        return fail(linker, fact->line, "'%s' is not a room%s", at + 1,
                    nearest(&story->fact_names, at + 1).text);
    int length = (int)(at - fact->name);
    for (int i = 0; i < story->walker_count; i++) {
        const char *name = story->things.items[story->walkers[i]].name;
        if (strncmp(name, fact->name, (size_t)length) == 0 && !name[length]) {
            fact->kind = FACT_PRESENCE;
            fact->subject = i;
            fact->low = fact->high = room;
            return true;
        }
    }
    return fail(linker, fact->line, "nothing sends a thing '%.*s' anywhere", length, fact->name);
}

// Whether a counter ever ends a "when" is left to the search.
static bool tests_counter(const Story *story, const Condition *condition) {
    for (int i = 0; i < story->fact_count; i++)
        if ((story->facts[i].kind == FACT_COUNTER || story->facts[i].kind == FACT_COMPARISON) &&
            condition_has(condition, i))
            return true;
    return false;
}

static bool check_rule(Linker *linker, const Rule *rule) {
    const Story *story = linker->story;
    if (rule->kind != RULE_WHEN ||
        (tests_counter(story, &rule->condition) && dio_story_changes(story, rule)))
        return true;
    Progress before = dio_story_start(story);
    before.facts = rule->condition.on;
    for (int i = 0; i < story->fact_count; i++)
        if (story->facts[i].kind == FACT_ROOM && facts_has(&before.facts, i))
            before.room = i;
        else if (story->facts[i].kind == FACT_PRESENCE && facts_has(&before.facts, i))
            before.walkers[story->facts[i].subject].room = story->facts[i].low;
    Progress after = dio_story_outcome(story, before, rule->first_step);
    return after.ended || !dio_story_holds(&rule->condition, &after.facts) ||
           fail(linker, rule->line, "%s", "this 'when' would repeat for ever: make it set a flag");
}

static bool check_thing(Linker *linker, const Thing *thing) {
    static const Condition always;
    for (int i = 0; i < thing->rule_count; i++) {
        const Rule *rule = &linker->story->rules.items[thing->first_rule + i];
        if (!*thing->label)
            return fail(linker, rule->line, "'%s' needs a label to have rules", thing->name);
        if (rule->item == NONE && memcmp(&rule->condition, &always, sizeof always) == 0)
            return true;
    }
    return !*thing->label ||
           fail(linker, thing->line, "'%s' needs a 'look' or 'use' with no condition", thing->name);
}

static bool link_all(Linker *linker) {
    Story *story = linker->story;
    bool ok = (story->start != NONE || fail(linker, 1, "%s", "the story has no room")) &&
              index_names(linker);
    for (int i = 0; i < story->steps.count && ok; i++)
        ok = link_step(linker, &story->steps.items[i]);
    for (int i = 0; i < story->rules.count && ok; i++)
        ok = story->rules.items[i].item < 0 ||
             expect(linker, story->rules.items[i].line, story->rules.items[i].item, FACT_ITEM);
    for (int i = 0; i < story->fact_count && ok; i++)
        ok = link_flag(linker, &story->facts[i]);
    for (int i = 0; i < story->rules.count && ok; i++)
        ok = check_rule(linker, &story->rules.items[i]);
    for (int i = 0; i < story->things.count && ok; i++)
        ok = check_thing(linker, &story->things.items[i]);
    return ok;
}

bool dio_story_link(Story *story, DioError *error) {
    Linker linker = {.story = story, .error = error};
    bool ok = link_all(&linker);
    free(linker.menus.slots);
    free(linker.scenes.slots);
    free(linker.speakers.slots);
    free(linker.things.slots);
    return ok;
}
