// A story as it is read from its file, and its rules, which know nothing of time or of pictures.
#pragma once

#include "base/array.h"
#include "base/names.h"

#include <diorama/adventure.h>

enum { NONE = -1, ANY_ITEM = -2 };
enum { MAX_NAME = 64 }; // bytes, of a fact's
enum { USUAL_COUNT_LIMIT = 999, MAX_COUNT = 1000000 };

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

static inline bool condition_has(const Condition *condition, int fact) {
    return facts_has(&condition->on, fact) || facts_has(&condition->off, fact);
}

// The last three follow from a counter's value or a walker's room: "coins", "coins>=3", "cat@hall".
typedef enum FactKind {
    FACT_FLAG,
    FACT_SENSE,
    FACT_ITEM,
    FACT_ROOM,
    FACT_COUNTER,
    FACT_COMPARISON,
    FACT_PRESENCE,
} FactKind;

typedef struct Fact {
    const char *name;
    FactKind kind;
    const char *label, *path; // an item's icon, or a room's level
    const char *music;
    int thing; // that stands for an item
    int line;  // that declares it, or first names a flag
    bool ever_set;
    bool declared; // which a flag need not be
    int subject;   // the counter or the walker that it follows from
    int low, high; // the values, or the room, for which it holds
} Fact;

// What rules hang on: the level's objects of one name, or an item.
typedef struct Thing {
    const char *name;
    const char *label; // "" for scenery, which is walked on like the floor
    int room, item;    // facts, or NONE; with neither it is in every room that has such objects
    bool has_spot;     // where the hero stands to use it, and which way round
    DioVec3 spot;      // x, y and an angle
    bool only_spot;    // it has no objects
    int walker;        // its place among those that the story moves, or NONE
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
    STEP_ADD,
    STEP_COUNT, // sets a counter
    STEP_SEND,
    STEP_WALK_THING,
    STEP_WALK, // the hero
    STEP_ACT,
    STEP_WAIT,
    STEP_PLAY,
    STEP_ASK,
    STEP_GOTO,
    STEP_END,
} StepKind;

// A line may be followed by variants, which are said in its place on later turns.
typedef enum Variant { VARIANT_NONE, VARIANT_AGAIN, VARIANT_OR } Variant;

typedef struct Step {
    StepKind kind;
    const char *name, *text; // what it names, and what is said
    int target;              // the fact or speaker of that name, or a menu's or scene's first rule
    float seconds;
    int line;
    int room;          // that it is written under, or NONE
    int amount;        // for a counter
    int walker;        // that it moves
    const char *place; // the thing that a walk, a warp or a send leads to, or NULL
    const char *voice; // a recording of the line, or NULL
    Variant variant;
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
    int line;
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
    BUTTON_LOG,
    BUTTON_THINGS,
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
    int counters[DIO_MAX_STORY_COUNTERS], counter_count; // facts
    int walkers[DIO_MAX_STORY_WALKERS], walker_count;    // things
    ARRAY(int) repeats; // lines that replace what an earlier one has set, such as a room's music
} Story;

typedef struct Whereabouts {
    int room;
    int place; // the thing that it stands at, or NONE for where the level has it
} Whereabouts;

// All that the rules can see and change.
typedef struct Progress {
    Facts facts;
    int room;
    int menu; // the first option of the one that is open, or NONE
    int ended;
    int padding; // so that two compare and hash as bytes
    int counts[DIO_MAX_STORY_COUNTERS];
    Whereabouts walkers[DIO_MAX_STORY_WALKERS];
} Progress;

// ---- story_read.c and story_link.c

Story *dio_story_load(const char *path, DioError *error);

// Resolves the names that steps use, and finds what a line alone does not show to be wrong.
bool dio_story_link(Story *story, DioError *error);

#define story_fail(story, line, error, format, ...) \
    dio_fail(error, DIO_ERROR_DATA, "%s:%d: " format, (story)->path, line, __VA_ARGS__)

// Puts a line of the story before the cause that `error` holds.
#define story_blame(story, line, error) \
    dio_fail(error, (error)->code, "%s:%d: %s", (story)->path, line, (error)->message)

#define NO_OBJECT "%s has no object named '%s'" // a level, and a thing

// What to add to a message about a name that is not known: "" or ": did you mean 'door'?".
typedef struct Suggestion {
    char text[MAX_NAME + 32];
} Suggestion;

// Keeps the first `known` name that `written` was probably meant to be.
void dio_suggest(Suggestion *suggestion, const char *written, const char *known);

// ---- story.c. A rule is given by its index, or NONE. The first whose condition holds is taken.

void dio_story_destroy(Story *story);

int dio_story_fact(const Story *story, const char *name);
int dio_story_speaker(const Story *story, const char *name);

// The counter that a text starts by naming, as "{coins}", by its place among the counts.
int dio_story_counter_at(const Story *story, const char *text);

// The thing of that name which belongs to a room, or to every room.
int dio_story_thing(const Story *story, const char *name, int room);

// Whether a thing belongs to a room or to every room, or is sent there.
bool dio_story_can_be_in(const Story *story, int thing, int room);

Progress dio_story_start(const Story *story);

// Brings the facts that follow from counters and walkers up to date.
void dio_story_derive(const Story *story, Progress *progress);
bool dio_story_holds(const Condition *condition, const Facts *facts);

const Look *dio_story_look(const Story *story, const Facts *facts, int thing, LookKind kind);
bool dio_story_shows(const Story *story, const Facts *facts, int thing);

// For a click on a thing with an item, or with NONE.
int dio_story_response(const Story *story, const Facts *facts, int thing, int item);
int dio_story_first(const Story *story, const Facts *facts, RuleKind kind);

// Of a menu or a scene, from `rule` on.
int dio_story_variant(const Story *story, const Facts *facts, int rule);

// Which of a line and its variants follows the one numbered `turn`. The line itself is 0.
int dio_story_next_turn(const Story *story, int step, int turn);

// False for a rule that is only seen and heard.
bool dio_story_changes(const Story *story, const Rule *rule);

// Makes a step's change, and gives the step after it, or NONE. To warp twice is harmless.
int dio_story_advance(const Story *story, Progress *progress, int step);

// The progress after all steps from this one on.
Progress dio_story_outcome(const Story *story, Progress progress, int step);

enum { MAX_COUNTED_TEXT = 2048 }; // bytes

// A text that shows a counter has a form for 1 and one for more: "A coin. | {coins} coins."
typedef struct TextForms {
    int counter;            // the first that it shows, or NONE
    const char *one, *many; // both the whole text, if it gives no two
    char kept[MAX_COUNTED_TEXT];
} TextForms;

void dio_story_forms(const Story *story, const char *text, TextForms *forms);

// A text that the player can see.
typedef struct StoryText {
    const char *text;
    const char *speaker; // the label of who says it, or NULL
    const char *kind;    // "line", "reply", "room", "thing", "item" or "speaker"
    const char *file;
    int line;
} StoryText;

// In no set order. A text that stands on several lines is visited for each.
void dio_story_texts(const Story *story, void (*visit)(const StoryText *text, void *user),
                     void *user);
