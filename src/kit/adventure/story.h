// A story as it is read from its file, and its rules, which know nothing of time or of pictures.
#pragma once

#include "base/array.h"
#include "base/names.h"

#include <diorama/adventure.h>

enum { NONE = -1, ANY_ITEM = -2 };
enum { MAX_NAME = 64 }; // bytes, of a fact's

typedef struct Facts {
    uint64_t words[DIO_MAX_STORY_FACTS / 64];
} Facts;

static inline bool facts_has(const Facts *facts, int fact) {
    return facts->words[fact / 64] >> fact % 64 & 1;
}

static inline void facts_set(Facts *facts, int fact, bool holds) {
    uint64_t bit = (uint64_t)1 << fact % 64, *word = &facts->words[fact / 64];
    *word = holds ? *word | bit : *word & ~bit;
}

typedef struct Condition {
    Facts on, off;
} Condition;

typedef enum FactKind { FACT_FLAG, FACT_SENSE, FACT_ITEM, FACT_ROOM } FactKind;

typedef struct Fact {
    const char *name;
    FactKind kind;
    const char *label, *path; // an item's icon, or a room's level
    const char *music;
    int thing; // that stands for an item
    int line;  // that declares it, or first names a flag
    bool ever_set;
} Fact;

// What rules hang on: the level's objects of one name, or an item.
typedef struct Thing {
    const char *name;
    const char *label; // "" for scenery, which is walked on like the floor
    int room, item;    // facts, or NONE; with neither it is in every room that has such objects
    bool has_spot;     // where the hero stands to use it, and which way round
    DioVec3 spot;      // x, y and an angle
    int first_rule, rule_count, first_look, look_count;
    int line;
} Thing;

typedef enum LookKind { LOOK_SHOWN, LOOK_PLAYS, LOOK_TURNED, LOOK_SOUNDS } LookKind;

// How a thing appears while a condition holds.
typedef struct Look {
    LookKind kind;
    Condition condition;
    const char *name, *talking; // two animations, or a sound
    float angle;
    int line;
} Look;

typedef enum StepKind {
    STEP_STOP, // ends every rule
    STEP_SAY,
    STEP_SET,
    STEP_CLEAR,
    STEP_GET,
    STEP_LOSE,
    STEP_WARP,
    STEP_WALK,
    STEP_ACT,
    STEP_WAIT,
    STEP_PLAY,
    STEP_ASK,
    STEP_GOTO,
    STEP_END,
} StepKind;

typedef struct Step {
    StepKind kind;
    const char *name, *text; // what it names, and what is said
    int target;              // the fact or speaker of that name, or a menu's or scene's first rule
    float seconds;
    int line;
} Step;

typedef enum RuleKind {
    RULE_LOOK,
    RULE_USE,
    RULE_WITH,
    RULE_OTHERWISE,
    RULE_WHEN,
    RULE_HINT,
    RULE_OPTION,
    RULE_SCENE,
} RuleKind;

typedef struct Rule {
    RuleKind kind;
    Condition condition;
    int thing, item;
    const char *name, *text; // its menu or scene, and an option's words
    int next;                // rule of the same menu or scene, or NONE
    int first_step, line;
} Rule;

typedef struct Speaker {
    const char *name, *label;
    DioColor color;
    float pitch;
} Speaker;

typedef enum Cue { CUE_STEP, CUE_VOICE, CUE_GET, CUE_CLICK, CUE_WARP, CUE_COUNT } Cue;

typedef enum Button {
    BUTTON_MENU,
    BUTTON_HINT,
    BUTTON_EYES,
    BUTTON_UNDO,
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_SKIP,
    BUTTON_COUNT
} Button;

extern const char *const dio_button_names[BUTTON_COUNT];

enum { FACT_EYES = 0 }; // a sense that every story has

typedef struct Story {
    char *path, *source; // every text above points into the source
    Fact facts[DIO_MAX_STORY_FACTS];
    int fact_count, start;
    Names fact_names;
    Facts senses;
    ARRAY(Thing) things;
    ARRAY(Look) looks;
    ARRAY(Rule) rules;
    ARRAY(Step) steps;
    ARRAY(Speaker) speakers;
    const char *cues[CUE_COUNT], *icons[BUTTON_COUNT];
} Story;

// All that the rules can see and change.
typedef struct Progress {
    Facts facts;
    int room;
    int menu; // the first option of the one that is open, or NONE
    int ended;
    int padding; // so that two compare and hash as bytes
} Progress;

// ---- story_read.c and story_link.c

Story *dio_story_load(const char *path, DioError *error);

// Resolves the names that steps use, and finds what a line alone does not show to be wrong.
bool dio_story_link(Story *story, DioError *error);

#define story_fail(story, line, error, format, ...) \
    dio_fail(error, DIO_ERROR_DATA, "%s:%d: " format, (story)->path, line, __VA_ARGS__)

// ---- story.c. A rule is given by its index, or NONE. The first whose condition holds is taken.

void dio_story_destroy(Story *story);

int dio_story_fact(const Story *story, const char *name);
Progress dio_story_start(const Story *story);
bool dio_story_holds(const Condition *condition, const Facts *facts);

const Look *dio_story_look(const Story *story, const Facts *facts, int thing, LookKind kind);
bool dio_story_shows(const Story *story, const Facts *facts, int thing);

// In the room or carried, and shown.
bool dio_story_offers(const Story *story, const Facts *facts, int thing);

// For a click on a thing with an item, or with NONE.
int dio_story_response(const Story *story, const Facts *facts, int thing, int item);
int dio_story_first(const Story *story, const Facts *facts, RuleKind kind);

// Of a menu or a scene, from `rule` on.
int dio_story_variant(const Story *story, const Facts *facts, int rule);

// Makes a step's change, and gives the step after it, or NONE. To do it twice is harmless.
int dio_story_advance(const Story *story, Progress *progress, int step);

// The progress after all steps from this one on.
Progress dio_story_outcome(const Story *story, Progress progress, int step);
