// Looks for dead ends: forwards to every state that can be reached, then back from the endings.
#include "base/error.h"
#include "kit/adventure/story.h"

#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 1 << 16 };

typedef struct Node {
    Progress progress;
    int next_in_bucket, last_edge; // counted from 1, so that 0 is none
    bool can_end;
} Node;

typedef struct Edge {
    int from, to, rule;
    int earlier; // edge into the same node, counted from 1
} Edge;

typedef struct Search {
    const Story *story;
    DioError *error;
    ARRAY(int) rules; // those that change something
    ARRAY(Node) nodes;
    ARRAY(Edge) edges;
    int buckets[BUCKETS];
} Search;

static bool find_node(Search *search, const Progress *progress, int *node) {
    int *bucket = &search->buckets[dio_hash(0, progress, sizeof *progress) % BUCKETS];
    for (*node = *bucket - 1; *node >= 0; *node = search->nodes.items[*node].next_in_bucket - 1)
        if (memcmp(&search->nodes.items[*node].progress, progress, sizeof *progress) == 0)
            return true;
    if (search->nodes.count == DIO_MAX_STORY_STATES)
        return dio_fail(search->error, DIO_ERROR_LIMIT, "%s: more than %d states",
                        search->story->path, DIO_MAX_STORY_STATES);
    *node = search->nodes.count;
    if (!array_push(&search->nodes, (Node){*progress, .next_in_bucket = *bucket}))
        return dio_out_of_memory(search->error);
    *bucket = search->nodes.count;
    return true;
}

// `facts` has the senses that the rule asks for, since the player may bring those about.
static bool can_play(const Story *story, const Progress *at, const Facts *facts, int index) {
    const Rule *rule = &story->rules.items[index];
    if (!dio_story_holds(&rule->condition, facts))
        return false;
    if (at->menu != NONE)
        return rule->kind == RULE_OPTION &&
               strcmp(rule->name, story->rules.items[at->menu].name) == 0;
    int due = dio_story_first(story, facts, RULE_WHEN);
    if (due != NONE)
        return due == index;
    if (rule->kind == RULE_HINT)
        return dio_story_first(story, facts, RULE_HINT) == index;
    if (rule->thing == NONE || !dio_story_offers(story, facts, rule->thing))
        return false;
    if (rule->item == NONE)
        return dio_story_response(story, facts, rule->thing, NONE) == index;
    for (int item = 0; item < story->fact_count; item++)
        if (story->facts[item].kind == FACT_ITEM && facts_has(facts, item) &&
            dio_story_response(story, facts, rule->thing, item) == index)
            return true;
    return false;
}

static bool follow(Search *search, int from, int index) {
    const Story *story = search->story;
    const Rule *rule = &story->rules.items[index];
    Progress progress = search->nodes.items[from].progress;
    Facts facts = progress.facts;
    for (int i = 0; i < COUNT_OF(facts.words); i++)
        facts.words[i] |= rule->condition.on.words[i] & story->senses.words[i];
    if (progress.ended || !can_play(story, &progress, &facts, index))
        return true;
    progress.menu = NONE;
    progress = dio_story_outcome(story, progress, rule->first_step);
    int to;
    if (!find_node(search, &progress, &to))
        return false;
    Node *node = &search->nodes.items[to];
    if (!array_push(&search->edges, (Edge){from, to, index, node->last_edge}))
        return dio_out_of_memory(search->error);
    node->last_edge = search->edges.count;
    return true;
}

static bool changes_something(const Story *story, const Rule *rule) {
    const Step *step = &story->steps.items[rule->first_step];
    while (step->kind == STEP_SAY || (step->kind >= STEP_WALK && step->kind <= STEP_PLAY))
        step++;
    return step->kind != STEP_STOP || rule->kind == RULE_OPTION; // which closes its menu
}

static bool explore(Search *search) {
    const Story *story = search->story;
    for (int i = 0; i < story->rules.count; i++)
        if (changes_something(story, &story->rules.items[i]) && !array_push(&search->rules, i))
            return dio_out_of_memory(search->error);
    Progress start = dio_story_start(story);
    int node;
    bool ok = find_node(search, &start, &node);
    for (; ok && node < search->nodes.count; node++)
        for (int i = 0; ok && i < search->rules.count; i++)
            ok = follow(search, node, search->rules.items[i]);
    return ok;
}

static bool trace_back(Search *search) {
    Node *nodes = search->nodes.items;
    int *queue = dio_allocate((size_t)search->nodes.count, sizeof *queue, search->error), count = 0;
    if (!queue)
        return false;
    for (int i = 0; i < search->nodes.count; i++)
        if ((nodes[i].can_end = nodes[i].progress.ended))
            queue[count++] = i;
    for (int i = 0; i < count; i++)
        for (int e = nodes[queue[i]].last_edge; e; e = search->edges.items[e - 1].earlier) {
            int from = search->edges.items[e - 1].from;
            if (!nodes[from].can_end)
                queue[count++] = from;
            nodes[from].can_end = true;
        }
    free(queue);
    return true;
}

static bool judge(const Search *search) {
    const Story *story = search->story;
    const Node *nodes = search->nodes.items;
    for (int i = 0; i < search->edges.count; i++) {
        const Edge *edge = &search->edges.items[i];
        if (nodes[edge->from].can_end && !nodes[edge->to].can_end)
            return story_fail(story, story->rules.items[edge->rule].line, search->error, "%s",
                              "a dead end: after this rule, no 'end' may be left to reach");
    }
    return nodes[0].can_end || story_fail(story, story->facts[story->start].line, search->error,
                                          "%s", "no 'end' can be reached from the start");
}

int dio_story_check(const char *path, DioError *error) {
    Story *story = dio_story_load(path ? path : "", error);
    Search *search = story ? dio_allocate(1, sizeof *search, error) : NULL;
    int states = 0;
    if (search) {
        search->story = story;
        search->error = error;
        if (explore(search) && trace_back(search) && judge(search))
            states = search->nodes.count;
        free(search->rules.items);
        free(search->nodes.items);
        free(search->edges.items);
    }
    free(search);
    dio_story_destroy(story);
    return states;
}
