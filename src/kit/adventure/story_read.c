// Reads a story file: a keyword and its words on each line.
#include "kit/adventure/story_read.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "level/text.h"

#include <stdlib.h>
#include <string.h>

const char *const dio_button_names[BUTTON_COUNT] = {"menu", "hint",  "eyes", "undo",
                                                    "left", "right", "skip"};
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

static bool read_path(StoryReader *reader, const char *what, bool is_level, const char **path) {
    if (!read_word(reader, what, path))
        return false;
    if (reader->visit)
        reader->visit(*path, reader->line, is_level, reader->user);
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
                        "%s:%d: more than %d flags, senses, items and rooms", story->path,
                        reader->line, DIO_MAX_STORY_FACTS);
    *fact = story->fact_count++;
    story->facts[*fact] = (Fact){.name = name, .line = reader->line};
    return dio_names_set(&story->fact_names, name, &story->facts[*fact]) ||
           dio_out_of_memory(reader->error);
}

static bool read_fact(StoryReader *reader, int *fact) {
    const char *name;
    return read_word(reader, "a name", &name) && name_fact(reader, name, fact);
}

static bool read_facts(StoryReader *reader, Condition *condition) {
    do {
        const char *word;
        int fact;
        if (!read_word(reader, "a condition", &word) ||
            !name_fact(reader, word + (*word == '!'), &fact))
            return false;
        facts_set(*word == '!' ? &condition->off : &condition->on, fact, true);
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
                (Thing){name, label, room, item, .first_rule = story->rules.count,
                        .first_look = story->looks.count, .line = reader->line});
}

static bool read_declaration(StoryReader *reader, int kind) {
    Story *story = reader->story;
    int index;
    if (!read_fact(reader, &index))
        return false;
    Fact *fact = &story->facts[index];
    if (fact->kind != FACT_FLAG)
        return fail(reader, "'%s' is already declared", fact->name);
    fact->kind = (FactKind)kind;
    fact->line = reader->line;
    if (kind == FACT_SENSE) {
        facts_set(&story->senses, index, true);
        return true;
    }
    if (!read_path(reader, kind == FACT_ROOM ? "a level" : "an icon", kind == FACT_ROOM,
                   &fact->path) ||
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
    Speaker speaker;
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
            return read_path(reader, "a file", false, &paths[i]);
    return fail(reader, "there is no %s '%s'", reader->keyword, name);
}

static bool read_music(StoryReader *reader, int unused) {
    (void)unused;
    if (reader->room == NONE)
        return fail(reader, "'%s' must follow a room", reader->keyword);
    return read_path(reader, "a file", false, &reader->story->facts[reader->room].music);
}

// ---- What belongs to a thing

static bool read_spot(StoryReader *reader, int unused) {
    (void)unused;
    Thing *thing = &reader->story->things.items[reader->thing];
    thing->has_spot = true;
    return read_number(reader, "an x", -1e6f, &thing->spot.x) &&
           read_number(reader, "a y", -1e6f, &thing->spot.y) &&
           read_number(reader, "an angle", -1e6f, &thing->spot.z);
}

static bool read_look(StoryReader *reader, int kind) {
    Look look = {(LookKind)kind, .talking = "talk", .line = reader->line};
    if ((kind == LOOK_TURNED && !read_number(reader, "an angle", -1e6f, &look.angle)) ||
        (kind == LOOK_SOUNDS && !read_path(reader, "a file", false, &look.name)) ||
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

static bool read_step(StoryReader *reader, int kind) {
    Story *story = reader->story;
    Step step = {(StepKind)kind, .name = reader->keyword, .target = NONE, .line = reader->line};
    if (!reader->in_rule)
        return fail(reader, "'%s' must follow a rule, such as 'use'", reader->keyword);
    if (story->steps.count && is_last(story->steps.items[story->steps.count - 1].kind))
        return fail(reader, "'%s' is never reached", reader->keyword);
    bool ok = true;
    if (kind == STEP_SAY)
        ok = read_text(reader, "words to say", &step.text);
    else if (kind == STEP_WAIT)
        ok = read_number(reader, "seconds", 0, &step.seconds);
    else if (kind >= STEP_SET && kind <= STEP_WARP)
        ok = read_fact(reader, &step.target);
    else if (kind == STEP_PLAY)
        ok = read_path(reader, "a file", false, &step.name);
    else if (kind != STEP_END)
        ok = read_word(reader, "a name", &step.name);
    return ok && push(reader, steps, step);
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
    {"stand", read_spot, IN_THING, 0},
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
    return fail(reader, "unknown keyword '%s'", word);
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
