// Reads a story file: a keyword and its words on each line.
#include "kit/adventure/story_read.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "level/text.h"

#include <stdlib.h>
#include <string.h>

const char *const dio_button_names[BUTTON_COUNT] = {
    "menu", "hint", "eyes", "undo", "left", "right", "skip", "show_log", "show_things"};
static const char *const cue_names[CUE_COUNT] = {"step", "voice", "get", "click", "warp"};

typedef struct StoryReader {
    Story *story;
    DioError *error;
    const char *keyword;
    char *rest; // of the line
    int line;
    int room, thing; // that the lines belong to, or NONE
    bool in_rule;
    StoryFileFn *visit; // or NULL
    void *user;
} StoryReader;

#define fail(reader, ...) story_fail((reader)->story, (reader)->line, (reader)->error, __VA_ARGS__)
#define push(reader, array, ...) \
    (array_push(&(reader)->story->array, __VA_ARGS__) || dio_out_of_memory((reader)->error))

// ---- Words

// "" at the end of the line.
static char *next_word(StoryReader *reader) {
    char *word = reader->rest, *end = word;
    while (*end && !dio_leading_space(end))
        end++;
    reader->rest = end + dio_leading_space(end);
    *end = 0;
    return word;
}

static bool read_word(StoryReader *reader, const char *what, const char **word) {
    *word = next_word(reader);
    return **word || fail(reader, "'%s' needs %s", reader->keyword, what);
}

static bool read_path(StoryReader *reader, const char *what, StoryFileKind kind,
                      const char **path) {
    if (*path && !push(reader, repeats, reader->line))
        return false;
    if (!read_word(reader, what, path))
        return false;
    if (reader->visit)
        reader->visit(*path, reader->line, kind, reader->user);
    return true;
}

static bool read_text(StoryReader *reader, const char *what, const char **text) {
    *text = reader->rest;
    reader->rest += strlen(reader->rest);
    return !what || **text || fail(reader, "'%s' needs %s", reader->keyword, what);
}

static bool read_number(StoryReader *reader, const char *what, float low, float *number) {
    const char *word = next_word(reader), *end = dio_scan_number(word, number);
    return (end && !*end && *number >= low && *number <= 1e6f) ||
           fail(reader, "'%s' needs %s, not '%s'", reader->keyword, what, word);
}

static bool read_whole(StoryReader *reader, const char *word, int low, int *number) {
    return dio_scan_whole(word + (*word == '+'), low, MAX_COUNT, number) ||
           fail(reader, "'%s' needs a whole number from %d to %d, not '%s'", reader->keyword, low,
                MAX_COUNT, word);
}

static const char *read_optional(StoryReader *reader) {
    return *reader->rest ? next_word(reader) : NULL;
}

static bool next_is_if(const StoryReader *reader) {
    return strncmp(reader->rest, "if", 2) == 0 &&
           (!reader->rest[2] || dio_leading_space(reader->rest + 2));
}

// A fact is a flag unless a line, before or after, declares it to be something else.
static bool name_fact(StoryReader *reader, const char *name, int *fact) {
    Story *story = reader->story;
    if ((*fact = dio_story_fact(story, name)) != NONE)
        return true;
    if (!*name || strpbrk(name, "!:") || strlen(name) > MAX_NAME)
        return fail(reader, "'%s' is not a name: up to %d bytes, without ! or :", name, MAX_NAME);
    if (story->fact_count == DIO_MAX_STORY_FACTS)
        return dio_fail(reader->error, DIO_ERROR_LIMIT,
                        "%s:%d: more than %d flags, senses, items, rooms, counters and comparisons",
                        story->path, reader->line, DIO_MAX_STORY_FACTS);
    *fact = story->fact_count++;
    story->facts[*fact] = (Fact){.name = name, .line = reader->line};
    return dio_names_set(&story->fact_names, name, &story->facts[*fact]) ||
           dio_out_of_memory(reader->error);
}

static bool read_fact(StoryReader *reader, int *fact) {
    const char *name;
    return read_word(reader, "a name", &name) && name_fact(reader, name, fact);
}

// The counter that a word starts with, if an operator follows in that word or the next; or NULL.
static const Fact *compared_counter(const StoryReader *reader, char *word) {
    char *end = word + strcspn(word, "<>=!"), after = *end;
    *end = 0;
    const Fact *fact = dio_names_get(&reader->story->fact_names, word);
    *end = after;
    bool compared = after || strspn(reader->rest, "<>=") || strncmp(reader->rest, "!=", 2) == 0;
    return compared && fact && fact->kind == FACT_COUNTER ? fact : NULL;
}

// "coins >= 3", with or without its spaces, is the fact "coins>=3". "!=" is the lack of "=".
static bool read_comparison(StoryReader *reader, const Fact *counter, char *word, int *fact,
                            bool *negated) {
    char *sign = word + strlen(counter->name);
    while (!sign[strspn(sign, "<>=!")] && *reader->rest) {
        const char *more = next_word(reader);
        memmove(sign + strlen(sign), more, strlen(more) + 1);
    }
    bool unequal = strncmp(sign, "!=", 2) == 0;
    if (unequal || strncmp(sign, "==", 2) == 0)
        memmove(sign, sign + 1, strlen(sign));
    *negated ^= unequal;
    bool strict = *sign != '=' && sign[1] != '=';
    int number;
    if (*sign == '!' ||
        !dio_scan_whole(sign + (*sign == '=' || strict ? 1 : 2), 0, MAX_COUNT, &number))
        return fail(reader, "'%s' is not a comparison such as '%s >= 3'", word, counter->name);
    if (!name_fact(reader, word, fact))
        return false;
    Fact *made = &reader->story->facts[*fact];
    if (made->declared)
        return fail(reader, "'%s' is already declared", word);
    made->kind = FACT_COMPARISON;
    made->subject = counter->subject;
    made->low = *sign == '<' ? 0 : number + strict;
    made->high = *sign == '>' ? MAX_COUNT : number - strict;
    return true;
}

static bool read_facts(StoryReader *reader, Condition *condition) {
    do {
        char *word = next_word(reader);
        if (!*word)
            return fail(reader, "'%s' needs a condition", reader->keyword);
        bool negated = *word == '!';
        word += negated;
        const Fact *counter = compared_counter(reader, word);
        int fact;
        if (counter ? !read_comparison(reader, counter, word, &fact, &negated)
                    : !name_fact(reader, word, &fact))
            return false;
        facts_set(negated ? &condition->off : &condition->on, fact, true);
    } while (*reader->rest);
    return true;
}

static bool read_condition(StoryReader *reader, Condition *condition) {
    return !next_is_if(reader) || (next_word(reader) && read_facts(reader, condition));
}

// ---- Declarations

static bool add_thing(StoryReader *reader, const char *name, const char *label, int room,
                      int item) {
    const Story *story = reader->story;
    reader->thing = story->things.count;
    return push(reader, things,
                (Thing){name, label, room, item, .walker = NONE, .first_rule = story->rules.count,
                        .first_look = story->looks.count, .line = reader->line});
}

static bool read_counter(StoryReader *reader, int index) {
    Story *story = reader->story;
    Fact *fact = &story->facts[index];
    if (strpbrk(fact->name, "<>={}"))
        return fail(reader, "the counter '%s' needs a name without < > = { or }", fact->name);
    if (story->counter_count == DIO_MAX_STORY_COUNTERS)
        return dio_fail(reader->error, DIO_ERROR_LIMIT, "%s:%d: more than %d counters", story->path,
                        reader->line, DIO_MAX_STORY_COUNTERS);
    fact->subject = story->counter_count++;
    story->counters[fact->subject] = index;
    fact->low = 1;
    fact->high = USUAL_COUNT_LIMIT;
    return !*reader->rest || read_whole(reader, next_word(reader), 1, &fact->high);
}

static bool read_declaration(StoryReader *reader, int kind) {
    Story *story = reader->story;
    int index;
    if (!read_fact(reader, &index))
        return false;
    Fact *fact = &story->facts[index];
    if (fact->kind != FACT_FLAG || fact->declared)
        return fail(reader, "'%s' is already declared", fact->name);
    if (kind == FACT_COUNTER && fact->line != reader->line)
        return fail(reader, "the counter '%s' must be declared above line %d, which uses it",
                    fact->name, fact->line);
    fact->kind = (FactKind)kind;
    fact->line = reader->line;
    fact->declared = true;
    facts_set(&story->senses, index, kind == FACT_SENSE);
    if (kind != FACT_ROOM && kind != FACT_ITEM)
        return kind != FACT_COUNTER || read_counter(reader, index);
    if (!read_path(reader, kind == FACT_ROOM ? "a level" : "an icon",
                   kind == FACT_ROOM ? STORY_LEVEL : STORY_IMAGE, &fact->path) ||
        !read_text(reader, "a label", &fact->label))
        return false;
    if (kind == FACT_ITEM) {
        fact->thing = story->things.count;
        return add_thing(reader, fact->name, fact->label, NONE, index);
    }
    reader->room = index;
    if (story->start == NONE)
        story->start = index;
    return true;
}

static bool read_thing(StoryReader *reader, int unused) {
    (void)unused;
    const char *name, *label;
    return read_word(reader, "a name", &name) && read_text(reader, NULL, &label) &&
           add_thing(reader, name, label, reader->room, NONE);
}

static bool read_speaker(StoryReader *reader, int unused) {
    (void)unused;
    Speaker speaker = {.line = reader->line};
    const char *color;
    if (!read_word(reader, "a name", &speaker.name) || !read_word(reader, "a colour", &color))
        return false;
    if (*color != '#' || strlen(color) != 7 || !dio_scan_hex_color(color + 1, &speaker.color))
        return fail(reader, "'%s' is not a colour such as #ff8000", color);
    return read_number(reader, "a pitch", 0.01f, &speaker.pitch) &&
           read_text(reader, "a label", &speaker.label) && push(reader, speakers, speaker);
}

static bool read_part(StoryReader *reader, int is_cue) {
    const char *const *names = is_cue ? cue_names : dio_button_names, *name = next_word(reader);
    const char **paths = is_cue ? reader->story->cues : reader->story->icons;
    for (int i = 0; i < (is_cue ? CUE_COUNT : BUTTON_COUNT); i++)
        if (strcmp(name, names[i]) == 0)
            return read_path(reader, "a file", is_cue ? STORY_SOUND : STORY_IMAGE, &paths[i]);
    return fail(reader, "there is no %s '%s'", reader->keyword, name);
}

static bool read_music(StoryReader *reader, int unused) {
    (void)unused;
    if (reader->room == NONE)
        return fail(reader, "'%s' must follow a room", reader->keyword);
    return read_path(reader, "a file", STORY_MUSIC, &reader->story->facts[reader->room].music);
}

// ---- What belongs to a thing

static bool read_stand(StoryReader *reader, int unused) {
    (void)unused;
    Thing *thing = &reader->story->things.items[reader->thing];
    if (thing->has_spot && !push(reader, repeats, reader->line))
        return false;
    thing->has_spot = true;
    return read_number(reader, "an x", -1e6f, &thing->spot.x) &&
           read_number(reader, "a y", -1e6f, &thing->spot.y) &&
           read_number(reader, "an angle", -1e6f, &thing->spot.z);
}

static bool read_spot(StoryReader *reader, int unused) {
    const char *name;
    if (!read_word(reader, "a name", &name) || !add_thing(reader, name, "", reader->room, NONE) ||
        !read_stand(reader, unused))
        return false;
    reader->story->things.items[reader->thing].only_spot = true;
    reader->thing = NONE;
    return true;
}

static bool read_look(StoryReader *reader, int kind) {
    Look look = {(LookKind)kind, .talking = "talk", .line = reader->line};
    if ((kind == LOOK_TURNED && !read_number(reader, "an angle", -1e6f, &look.angle)) ||
        (kind == LOOK_SOUNDS && !read_path(reader, "a file", STORY_SOUND, &look.name)) ||
        (kind == LOOK_PLAYS && !read_word(reader, "an animation", &look.name)))
        return false;
    if (kind == LOOK_PLAYS && *reader->rest && !next_is_if(reader))
        look.talking = next_word(reader);
    reader->story->things.items[reader->thing].look_count++;
    return read_condition(reader, &look.condition) && push(reader, looks, look);
}

// ---- Rules and their steps

static bool read_item(StoryReader *reader, int *item) {
    const char *name;
    *item = ANY_ITEM;
    return read_word(reader, "an item", &name) &&
           (strcmp(name, "any") == 0 || name_fact(reader, name, item));
}

static bool read_rule(StoryReader *reader, int kind) {
    Story *story = reader->story;
    Rule rule = {(RuleKind)kind, .thing = reader->thing, .item = NONE,
                 .next = NONE,   .line = reader->line,   .first_step = story->steps.count};
    if (kind == RULE_OPTION) {
        char *colon = strchr(reader->rest, ':');
        if (!colon || !colon[1])
            return fail(reader, "'%s' needs a colon and its words", reader->keyword);
        *colon = 0;
        rule.text = colon + 1 + dio_leading_space(colon + 1);
    }
    if (((kind == RULE_OPTION || kind == RULE_SCENE) && !read_word(reader, "a name", &rule.name)) ||
        (kind == RULE_WITH && !read_item(reader, &rule.item)) ||
        !(kind == RULE_WHEN ? read_facts : read_condition)(reader, &rule.condition))
        return false;
    if (rule.thing != NONE)
        story->things.items[rule.thing].rule_count++;
    reader->in_rule = true;
    return push(reader, rules, rule);
}

static bool is_last(StepKind kind) {
    return kind == STEP_ASK || kind == STEP_GOTO || kind == STEP_END;
}

// "set" and "clear" take a counter as well as a flag.
static bool read_change(StoryReader *reader, Step *step) {
    if (!read_fact(reader, &step->target))
        return false;
    const Fact *fact = &reader->story->facts[step->target];
    if (fact->kind != FACT_COUNTER)
        return step->kind != STEP_ADD ||
               fail(reader, "'%s' is not a counter: put 'counter %s' above", fact->name,
                    fact->name);
    if (step->kind == STEP_ADD)
        return !*reader->rest || read_whole(reader, next_word(reader), -MAX_COUNT, &step->amount);
    bool clears = step->kind == STEP_CLEAR;
    step->kind = STEP_COUNT;
    step->amount = 0;
    return clears || read_whole(reader, next_word(reader), 0, &step->amount);
}

static bool read_arguments(StoryReader *reader, Step *step) {
    switch (step->kind) {
    case STEP_SAY:
        return read_text(reader, "words to say", &step->text);
    case STEP_WAIT:
        return read_number(reader, "seconds", 0, &step->seconds);
    case STEP_SET:
    case STEP_CLEAR:
    case STEP_ADD:
        return read_change(reader, step);
    case STEP_GET:
    case STEP_LOSE:
        return read_fact(reader, &step->target);
    case STEP_SEND:
    case STEP_WARP: {
        const char *room;
        bool ok = (step->kind == STEP_WARP || read_word(reader, "a thing", &step->name)) &&
                  read_word(reader, "a room", &room) && name_fact(reader, room, &step->target);
        step->place = read_optional(reader);
        return ok;
    }
    case STEP_WALK:
        if (!read_word(reader, "a name", &step->name))
            return false;
        step->kind = *reader->rest ? STEP_WALK_THING : STEP_WALK;
        step->place = *reader->rest ? next_word(reader) : step->name;
        return true;
    case STEP_PLAY:
        return read_path(reader, "a file", STORY_SOUND, &step->name);
    case STEP_END:
        return true;
    default:
        return read_word(reader, "a name", &step->name);
    }
}

// NULL if the rule has none yet.
static Step *last_step(const StoryReader *reader) {
    const Story *story = reader->story;
    Step *last = story->steps.count ? &story->steps.items[story->steps.count - 1] : NULL;
    return last && last->kind != STEP_STOP ? last : NULL;
}

static bool read_step(StoryReader *reader, int kind) {
    Step step = {(StepKind)kind,       .name = kind == STEP_SAY ? reader->keyword : NULL,
                 .target = NONE,       .line = reader->line,
                 .room = reader->room, .amount = 1};
    if (!reader->in_rule)
        return fail(reader, "'%s' must follow a rule, such as 'use'", reader->keyword);
    if (last_step(reader) && is_last(last_step(reader)->kind))
        return fail(reader, "'%s' is never reached", reader->keyword);
    return read_arguments(reader, &step) && push(reader, steps, step);
}

static bool follows_line(StoryReader *reader) {
    return (last_step(reader) && last_step(reader)->kind == STEP_SAY) ||
           fail(reader, "'%s' must follow a line that is said", reader->keyword);
}

static bool read_variant(StoryReader *reader, int variant) {
    if (!follows_line(reader))
        return false;
    char *speaker = next_word(reader);
    size_t length = strlen(speaker);
    if (length == 0 || speaker[length - 1] != ':')
        return fail(reader, "'%s' needs a speaker and words, as in '%s %s: Hello.'",
                    reader->keyword, reader->keyword, last_step(reader)->name);
    speaker[length - 1] = 0;
    reader->keyword = speaker;
    if (!read_step(reader, STEP_SAY))
        return false;
    last_step(reader)->variant = (Variant)variant;
    return true;
}

static bool read_voice(StoryReader *reader, int unused) {
    (void)unused;
    return follows_line(reader) &&
           read_path(reader, "a file", STORY_SOUND, &last_step(reader)->voice);
}

static bool end_rule(StoryReader *reader) {
    bool was_in = reader->in_rule;
    reader->in_rule = false;
    return !was_in || push(reader, steps, (Step){STEP_STOP, .target = NONE});
}

// ---- Lines

typedef enum Scope { IN_STORY, IN_THING, IN_RULE } Scope;

typedef struct Keyword {
    const char *word;
    bool (*read)(StoryReader *reader, int kind);
    Scope scope;
    int kind;
} Keyword;

static const Keyword keywords[] = {
    {"room", read_declaration, IN_STORY, FACT_ROOM},
    {"item", read_declaration, IN_STORY, FACT_ITEM},
    {"sense", read_declaration, IN_STORY, FACT_SENSE},
    {"flag", read_declaration, IN_STORY, FACT_FLAG},
    {"counter", read_declaration, IN_STORY, FACT_COUNTER},
    {"spot", read_spot, IN_STORY, 0},
    {"thing", read_thing, IN_STORY, 0},
    {"speaker", read_speaker, IN_STORY, 0},
    {"cue", read_part, IN_STORY, true},
    {"button", read_part, IN_STORY, false},
    {"music", read_music, IN_STORY, 0},
    {"otherwise", read_rule, IN_STORY, RULE_OTHERWISE},
    {"when", read_rule, IN_STORY, RULE_WHEN},
    {"hint", read_rule, IN_STORY, RULE_HINT},
    {"option", read_rule, IN_STORY, RULE_OPTION},
    {"scene", read_rule, IN_STORY, RULE_SCENE},
    {"stand", read_stand, IN_THING, 0},
    {"shown", read_look, IN_THING, LOOK_SHOWN},
    {"plays", read_look, IN_THING, LOOK_PLAYS},
    {"turned", read_look, IN_THING, LOOK_TURNED},
    {"sounds", read_look, IN_THING, LOOK_SOUNDS},
    {"look", read_rule, IN_THING, RULE_LOOK},
    {"use", read_rule, IN_THING, RULE_USE},
    {"with", read_rule, IN_THING, RULE_WITH},
    {"set", read_step, IN_RULE, STEP_SET},
    {"clear", read_step, IN_RULE, STEP_CLEAR},
    {"get", read_step, IN_RULE, STEP_GET},
    {"lose", read_step, IN_RULE, STEP_LOSE},
    {"warp", read_step, IN_RULE, STEP_WARP},
    {"walk", read_step, IN_RULE, STEP_WALK},
    {"send", read_step, IN_RULE, STEP_SEND},
    {"add", read_step, IN_RULE, STEP_ADD},
    {"again", read_variant, IN_RULE, VARIANT_AGAIN},
    {"or", read_variant, IN_RULE, VARIANT_OR},
    {"voice", read_voice, IN_RULE, 0},
    {"act", read_step, IN_RULE, STEP_ACT},
    {"wait", read_step, IN_RULE, STEP_WAIT},
    {"play", read_step, IN_RULE, STEP_PLAY},
    {"ask", read_step, IN_RULE, STEP_ASK},
    {"goto", read_step, IN_RULE, STEP_GOTO},
    {"end", read_step, IN_RULE, STEP_END},
};

bool dio_starts_story_part(const char *word, size_t length) {
    for (const Keyword *key = keywords; key < keywords + COUNT_OF(keywords); key++)
        if (key->scope == IN_STORY && strlen(key->word) == length &&
            strncmp(word, key->word, length) == 0)
            return true;
    return false;
}

// Words that are spoken may be only slashes, or start with them, so those are no comment.
static void cut_comment(char *line) {
    char *colon = strchr(line, ':'), *comment = dio_find_comment(line, strlen(line));
    if (colon && comment == colon + 1 + dio_leading_space(colon + 1))
        comment = dio_find_comment(comment + strspn(comment, "/"),
                                   strlen(comment + strspn(comment, "/")));
    if (comment) {
        *comment = 0;
        dio_trim_end(line);
    }
}

static bool read_line(StoryReader *reader) {
    char *word = next_word(reader), *last = word + strlen(word) - 1;
    reader->keyword = word;
    if (*last == ':') {
        *last = 0;
        return read_step(reader, STEP_SAY);
    }
    for (const Keyword *key = keywords; key < keywords + COUNT_OF(keywords); key++) {
        if (strcmp(word, key->word) != 0)
            continue;
        if (key->scope == IN_THING && reader->thing == NONE)
            return fail(reader, "'%s' must follow a thing or an item", word);
        if (key->scope == IN_STORY)
            reader->thing = NONE;
        return (key->scope == IN_RULE || end_rule(reader)) && key->read(reader, key->kind) &&
               (!*reader->rest || fail(reader, "unexpected '%s'", reader->rest));
    }
    for (int i = 0; i < reader->story->speakers.count; i++) {
        const char *name = reader->story->speakers.items[i].name;
        size_t length = strlen(name);
        if (strncmp(word, name, length) == 0 &&
            (!word[length] || strncmp(word + length, "：", strlen("：")) == 0))
            return fail(reader, "a line needs a plain colon after its speaker, as in '%s: Hello.'",
                        name);
    }
    Suggestion meant = {""};
    for (int i = 0; i < COUNT_OF(keywords); i++)
        dio_suggest(&meant, word, keywords[i].word);
    return fail(reader, "unknown keyword '%s'%s", word, meant.text);
}

static bool read_file(StoryReader *reader) {
    Story *story = reader->story;
    Loader loader = {.error = reader->error};
    Bytes file;
    Text text;
    if (!dio_file_read(story->path, MAX_STORY_BYTES, &file, reader->error) ||
        !dio_text_adopt(&loader, story->path, file, &text))
        return false;
    story->source = text.bytes;
    for (FileLine line; dio_text_next(&loader, &text, &line);) {
        reader->line = line.number;
        reader->rest = line.text + dio_leading_space(line.text);
        cut_comment(reader->rest);
        if (*reader->rest && !read_line(reader))
            return false;
    }
    return !loader.problems && end_rule(reader);
}

Story *dio_story_read(const char *path, StoryFileFn *visit, void *user, DioError *error) {
    Story *story = dio_allocate(1, sizeof *story, error);
    if (!story)
        return NULL;
    story->path = dio_copy_text(path);
    story->start = NONE;
    StoryReader reader = {story, error, .room = NONE, .thing = NONE, .visit = visit, .user = user};
    int eyes;
    if ((story->path || dio_out_of_memory(error)) && name_fact(&reader, "eyes", &eyes)) {
        story->facts[eyes].kind = FACT_SENSE;
        facts_set(&story->senses, eyes, true);
        if (read_file(&reader) && dio_story_link(story, error))
            return story;
    }
    dio_story_destroy(story);
    return NULL;
}

Story *dio_story_load(const char *path, DioError *error) {
    return dio_story_read(path, NULL, NULL, error);
}
