// Looks for dead ends: forwards to every state that can be reached, then back from the endings.
// It takes whole sets of states at a time, so puzzles that can be done in any order cost little.
#include "kit/check/story_search.h"

#include "base/error.h"

#include <limits.h>
#include <stdlib.h>

static void judge(const Story *story, StoryModel *model, StoryVerdict *verdict) {
    BddTable *table = &model->table;
    BddMove *moves = model->moves.items;
    Bdd reached = dio_bdd_reach(table, model->start, BDD_ALL, moves, model->moves.count, false);
    Bdd ends = dio_bdd_and(table, reached, model->ended);
    Bdd open = dio_bdd_reach(table, ends, reached, moves, model->moves.count, true);
    Bdd stuck = dio_bdd_without(table, reached, open);
    verdict->can_end = open != BDD_NONE;
    verdict->states = dio_bdd_count(table, reached, model->bits - model->senses);
    for (int i = 0; stuck != BDD_NONE && i < model->moves.count; i++) {
        BddMove move = moves[i];
        verdict->rules[move.label].dead_end |=
            dio_bdd_meet(table, open, dio_bdd_preimage(table, stuck, move.guard, move.change));
    }
    for (int i = 0; i < story->fact_count; i++)
        facts_set(&verdict->rooms, i,
                  story->facts[i].kind == FACT_ROOM &&
                      dio_bdd_meet(table, reached, model->holds[i]));
    for (int i = 0; i < model->chances.count; i++) {
        RuleChance chance = model->chances.items[i];
        bool *plays = &verdict->rules[chance.rule].plays;
        *plays =
            *plays || dio_bdd_meet(table, dio_bdd_and(table, reached, chance.place), chance.facts);
    }
}

StoryVerdict dio_story_search(const Story *story, const Facts *absent, int max_sets) {
    StoryVerdict verdict = {.rules = calloc((size_t)story->rules.count + 1, sizeof *verdict.rules)};
    StoryModel model = {.table.max_nodes = max_sets};
    dio_story_model(story, absent, &model);
    if (verdict.rules && !model.table.gave_up)
        judge(story, &model, &verdict);
    verdict.gave_up = !verdict.rules || model.table.gave_up;
    dio_story_model_free(&model);
    return verdict;
}

static bool passes(const Story *story, const StoryVerdict *verdict, DioError *error) {
    if (verdict->gave_up)
        return dio_fail(error, DIO_ERROR_LIMIT, "%s: " GAVE_UP, story->path);
    for (int i = 0; i < story->rules.count; i++)
        if (verdict->rules[i].dead_end)
            return story_fail(story, story->rules.items[i].line, error, "%s", DEAD_END);
    return verdict->can_end ||
           story_fail(story, story->facts[story->start].line, error, "%s", NO_END);
}

int dio_story_check(const char *path, DioError *error) {
    Story *story = dio_story_load(path ? path : "", error);
    if (!story)
        return 0;
    StoryVerdict verdict = dio_story_search(story, NULL, DIO_MAX_STORY_STATES);
    bool passed = passes(story, &verdict, error);
    free(verdict.rules);
    dio_story_destroy(story);
    return !passed                                           ? 0
           : verdict.states >= 1 && verdict.states < INT_MAX ? (int)verdict.states
                                                             : INT_MAX;
}
