// The texts of a game, gathered into a template for its translators.
#pragma once

#include "asset/catalog/translation.h"
#include "base/error.h"

#include <diorama/level.h>

// What draws a text, and so in which font.
typedef enum TextUse { USE_OWN = 1, USE_MENU = 2, USE_SPEECH = 4 } TextUse;

// One place where a text stands. `context`, `plural` and `hint` may be NULL.
typedef struct FoundText {
    const char *context, *text, *plural;
    const char *hint; // lines for the translator
    const char *path; // NULL for one of the engine's
    int line;
    TextUse use;
    bool is_format;
} FoundText;

typedef struct GameText {
    PoEntry entry;
    char *path; // where it first stands, on the entry's line; NULL for one of the engine's
    int place_count;
    unsigned uses;
} GameText;

// Zero all but the first three.
typedef struct GameTexts {
    const char *folder; // that places are given from
    DioProblemFn *warn; // may be NULL
    void *user;
    ARRAY(GameText *) all; // in the order that they were found in
    Names by_key;
    bool has_story, out_of_memory;
} GameTexts;

// ---- texts.c

void dio_texts_add(GameTexts *texts, FoundText found);
GameText *dio_texts_find(const GameTexts *texts, const PoEntry *entry); // or NULL
void dio_texts_free(GameTexts *texts);

// With a `line` of 0, it is about the whole file.
DIO_PRINTF(4, 5)
void dio_texts_warn(const GameTexts *texts, const char *path, int line, const char *format, ...);

// ---- source_texts.c

void dio_texts_from_source(GameTexts *texts, const char *path, const char *source, bool is_lua);

// ---- gather.c. After an error, the texts of the other files are still gathered.

bool dio_texts_from_story(GameTexts *texts, const char *path, DioError *error);
bool dio_texts_from_folder(GameTexts *texts, DioError *error);
bool dio_texts_from_engine(GameTexts *texts, DioError *error); // last, as it asks about stories

// ---- merge.c

// Makes `file`, which may be empty, hold the texts in their order, and then what is obsolete.
// `engine` has translations to start with. False when out of memory.
bool dio_texts_merge(const GameTexts *texts, PoFile *file, int form_count, const PoCatalog *engine);
