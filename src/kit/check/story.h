// The check of one story, while it runs.
#pragma once

#include "kit/adventure/story.h"
#include "kit/check/check.h"

// These say what the levels have shown so far.
typedef struct ThingFindings {
    bool found;       // in some level
    Suggestion meant; // an object whose name is like its own
} ThingFindings;

typedef struct LookFindings {
    bool has_animation, has_talking;
} LookFindings;

typedef struct StepFindings {
    bool acted;      // some hero has its animation, or its room is known and checked on its own
    bool not_sprite; // what it sends cannot be copied from its home
    bool provided;   // and need not be, as the other level has it too
} StepFindings;

typedef struct StoryCheck {
    const Story *story;
    Loader *loader; // which takes the problems and warnings
    ThingFindings *things;
    LookFindings *looks;
    StepFindings *steps;
    Facts *absent;     // for each thing, the rooms that it belongs to but whose levels lack it
    bool *heroes;      // for each speaker, whether a level's player has that name
    int nameless_room; // whose player is no speaker, or NONE
    Facts rooms_seen;
} StoryCheck;

#define story_warn(check, at, ...)                                   \
    ((check)->loader->place = (FilePlace){(check)->story->path, at}, \
     dio_warn((check)->loader, __VA_ARGS__))

// ---- story_rooms.c

void dio_check_room(StoryCheck *check, int room, const DioLevel *level);

// What none of the levels had. Call it only if all of them were seen.
void dio_check_across_rooms(StoryCheck *check);

// ---- story_rules.c

// What the text alone shows, and then what playing it every way does.
void dio_check_rules(StoryCheck *check, int max_sets);
