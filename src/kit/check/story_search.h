// Playing a story every way that it can be played, with no level or window.
#pragma once

#include "kit/adventure/story.h"
#include "kit/check/bdd.h"

// ---- story_order.c

// Lists all the facts so that those which depend on each other lie together. False when out of
// memory, and then they are in the story's order.
bool dio_story_order(const Story *story, int *order);

// ---- story_moves.c: the rules as moves between sets of states

// A rule plays in the states that are in both sets.
typedef struct RuleChance {
    int rule;
    Bdd place, facts;
} RuleChance;

typedef struct StoryModel {
    BddTable table;
    int bits, senses; // of a state, and how many of those have any value in every state
    Bdd start, ended;
    Bdd holds[DIO_MAX_STORY_FACTS]; // for each fact, the states in which it does
    ARRAY(BddMove) moves;           // labelled with the rules that the player starts
    ARRAY(RuleChance) chances;
} StoryModel;

// `absent` has, for each thing, the rooms whose levels lack it. It may be NULL.
void dio_story_model(const Story *story, const Facts *absent, StoryModel *model);
void dio_story_model_free(StoryModel *model);

// ---- story_search.c

typedef struct RuleVerdict {
    bool plays;
    bool dead_end; // an end could be reached before it, and none after
} RuleVerdict;

typedef struct StoryVerdict {
    bool gave_up; // and then the rest says nothing
    bool can_end;
    double states;
    Facts rooms;        // that can be reached
    RuleVerdict *rules; // to free()
} StoryVerdict;

// It gives up once it holds `max_sets` sets of states, or has worked about as long as that takes.
StoryVerdict dio_story_search(const Story *story, const Facts *absent, int max_sets);

// What to say of each outcome.
#define DEAD_END "a dead end: after this rule, no 'end' may be left to reach"
#define NO_END "no 'end' can be reached from the start"
#define GAVE_UP "the search for dead ends gave up, as the story can be in too many states"
