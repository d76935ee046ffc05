// Joins a story's names to what they name, and catches the slips that would spoil a game unseen.
#include "base/error.h"
#include "kit/adventure/story.h"

#include <stdlib.h>
#include <string.h>

typedef struct Linker {
    Story *story;
    DioError *error;
    Names menus, scenes, speakers, things;
} Linker;

#define fail(linker, line, ...) story_fail((linker)->story, line, (linker)->error, __VA_ARGS__)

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
    return it->kind == kind || fail(linker, line, "'%s' is not %s", it->name, kinds[kind]);
}

static bool link_jump(Linker *linker, Step *step) {
    bool asks = step->kind == STEP_ASK;
    const Rule *rule = dio_names_get(asks ? &linker->menus : &linker->scenes, step->name);
    if (!rule)
        return fail(linker, step->line, "there is no %s '%s'", asks ? "option for" : "scene",
                    step->name);
    step->target = (int)(rule - linker->story->rules.items);
    return asks || rule->line > step->line ||
           fail(linker, step->line, "the scene '%s' must come later in the file", step->name);
}

static bool link_step(Linker *linker, Step *step) {
    Story *story = linker->story;
    if (step->kind == STEP_SET)
        story->facts[step->target].ever_set = true;
    switch (step->kind) {
    case STEP_SAY: {
        const Speaker *speaker = dio_names_get(&linker->speakers, step->name);
        step->target = speaker ? (int)(speaker - story->speakers.items) : NONE;
        return speaker || fail(linker, step->line, "there is no speaker '%s'", step->name);
    }
    case STEP_SET:
    case STEP_CLEAR:
        return expect(linker, step->line, step->target, FACT_FLAG);
    case STEP_GET:
    case STEP_LOSE:
        return expect(linker, step->line, step->target, FACT_ITEM);
    case STEP_WARP:
        return expect(linker, step->line, step->target, FACT_ROOM);
    case STEP_WALK:
        return dio_names_get(&linker->things, step->name) ||
               fail(linker, step->line, "there is no thing '%s'", step->name);
    case STEP_ASK:
    case STEP_GOTO:
        return link_jump(linker, step);
    default:
        return true;
    }
}

static bool check_rule(Linker *linker, const Rule *rule) {
    const Story *story = linker->story;
    if (rule->item >= 0 && !expect(linker, rule->line, rule->item, FACT_ITEM))
        return false;
    if (rule->kind != RULE_WHEN)
        return true;
    Progress before = dio_story_start(story);
    before.facts = rule->condition.on;
    for (int i = 0; i < story->fact_count; i++)
        if (story->facts[i].kind == FACT_ROOM && facts_has(&before.facts, i))
            before.room = i;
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
        ok = check_rule(linker, &story->rules.items[i]);
    for (int i = 0; i < story->things.count && ok; i++)
        ok = check_thing(linker, &story->things.items[i]);
    for (const Fact *fact = story->facts; fact < story->facts + story->fact_count && ok; fact++)
        ok = fact->kind != FACT_FLAG || fact->ever_set ||
             fail(linker, fact->line, "nothing sets the flag '%s'", fact->name);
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
