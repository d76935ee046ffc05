// The order of a state's bits. Sets of states stay small if few ties cross any point of it, so the
// next fact is always the one that is most tied to those before it.
#include "kit/check/story_search.h"

#include <stdlib.h>

typedef float FactTies[DIO_MAX_STORY_FACTS];

static void add_condition(Facts *facts, const Condition *condition) {
    for (int i = 0; i < COUNT_OF(facts->words); i++)
        facts->words[i] |= condition->on.words[i] | condition->off.words[i];
}

// What a rule reads and changes, and the room that it is written under.
static Facts facts_of(const Story *story, const Rule *rule) {
    Facts facts = {0};
    add_condition(&facts, &rule->condition);
    const Thing *thing = rule->thing == NONE ? NULL : &story->things.items[rule->thing];
    for (int i = 0; thing && i < thing->look_count; i++)
        if (story->looks.items[thing->first_look + i].kind == LOOK_SHOWN)
            add_condition(&facts, &story->looks.items[thing->first_look + i].condition);
    const Step *step = &story->steps.items[rule->first_step];
    const int others[] = {rule->item, thing ? thing->item : NONE,
                          thing                     ? thing->room
                          : step->kind != STEP_STOP ? step->room
                                                    : NONE};
    for (int i = 0; i < COUNT_OF(others); i++)
        if (others[i] >= 0)
            facts_set(&facts, others[i], true);
    for (; step->kind != STEP_STOP; step++)
        if (step->kind >= STEP_SET && step->kind <= STEP_SEND)
            facts_set(&facts, step->target, true);
    return facts;
}

// A rule with many facts says little about any two of them.
static void tie(const Story *story, Facts facts, FactTies *ties) {
    enum { MOST = 32 };
    int members[MOST], count = 0;
    for (int i = 0; i < story->fact_count && count < MOST; i++)
        if (facts_has(&facts, i) && story->facts[i].kind != FACT_SENSE)
            members[count++] = story->facts[i].kind == FACT_COMPARISON
                                   ? story->counters[story->facts[i].subject]
                                   : i;
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++)
            ties[members[a]][members[b]] +=
                members[a] == members[b] ? 0 : 1 / (float)(count * count);
}

static void move_fact(int *order, int from, int to) {
    int fact = order[from], way = to > from ? 1 : -1;
    for (; from != to; from += way)
        order[from] = order[from + way];
    order[to] = fact;
}

// Moves a fact that a weak tie drew in early to the middle of its ties, and a counter likewise.
static void settle(const Story *story, int *order, FactTies *ties, const float *all) {
    int count = story->fact_count;
    for (int fact = 0; fact < count; fact++) {
        int from = 0, to = 0;
        while (order[from] != fact)
            from++;
        for (float before = 0; to < count - 1 && (before += ties[fact][order[to]]) < all[fact] / 2;)
            to++;
        if (all[fact] > 0 && (to > from || story->facts[fact].kind == FACT_COUNTER))
            move_fact(order, from, to);
    }
}

bool dio_story_order(const Story *story, int *order) {
    int count = story->fact_count;
    for (int i = 0; i < count; i++)
        order[i] = i;
    FactTies *ties = calloc((size_t)count, sizeof *ties), all = {0}, pull = {0};
    if (!ties)
        return false;
    for (int i = 0; i < story->rules.count; i++)
        if (dio_story_changes(story, &story->rules.items[i]))
            tie(story, facts_of(story, &story->rules.items[i]), ties);
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++)
            all[a] += ties[a][b];
    pull[story->start] = 1;
    for (int placed = 0; placed < count; placed++) {
        int best = placed;
        for (int i = placed; i < count; i++)
            best = pull[order[i]] > pull[order[best]] ? i : best;
        int fact = order[best];
        move_fact(order, best, placed);
        // A score ties much together that has nothing else in common.
        float weight = story->facts[fact].kind == FACT_COUNTER ? 0.01f : 1;
        for (int i = 0; i < count; i++)
            if (ties[fact][i] > 0)
                pull[i] += weight * ties[fact][i] / all[i];
    }
    settle(story, order, ties, all);
    free(ties);
    return true;
}
