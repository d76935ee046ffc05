// A game's languages: which it has, which suits a player, and the texts of one.
#pragma once

#include "asset/catalog/catalog.h"
#include "base/path.h"

#define LANGUAGES_FOLDER "languages" // in a game's data

enum { MAX_LANGUAGES = 128 };

typedef struct LanguageCode {
    char text[24];
} LanguageCode;

typedef struct LanguageList {
    LanguageCode codes[MAX_LANGUAGES];
    int count;
} LanguageList;

// ---- language_codes.c

// Two or three letters, and then any parts after _ or -, as in "de", "pt_BR" and "zh-Hant".
bool dio_is_language_code(const char *text);

// How well a language serves someone who asks for another, from 0 for not at all. Either may be
// written as a system has it: "pt-BR", "de_AT.UTF-8".
int dio_language_match(const char *offered, const char *wanted);

// The index of the best for the first of `wanted` that has one, or -1. Those are parted by colons
// or commas, and may be NULL.
int dio_languages_choose(const LanguageList *list, const char *wanted);

int dio_languages_find(const LanguageList *list, const char *code); // exactly, or -1
void dio_languages_add(LanguageList *list, const char *code);       // if it is a code, and new

// These add the CODE of CODE.po: of one file's name, and of all in a folder, in order.
void dio_languages_add_file(const char *name, void *list);
void dio_languages_list(LanguageList *list, const char *folder);

// ---- translation.c

// Zeroed is empty.
typedef struct Translation {
    PoCatalog game, engine;
} Translation;

// FOLDER/CODE.po.
FilePath dio_translation_path(const char *folder, const char *code);

// The engine's own texts in the nearest language that it has. The catalog stays empty with none.
bool dio_engine_catalog_load(PoCatalog *catalog, const char *code, DioError *error);

// The game's file may be missing. If that is broken, the engine's texts are still there.
bool dio_translation_load(Translation *translation, const char *folder, const char *code,
                          DioError *error);
void dio_translation_free(Translation *translation);

// The game's translation, or else the engine's, or else the original. `translation` may be NULL.
const char *dio_translation_find(const Translation *translation, Message message);

static inline const char *translated(const Translation *translation, const char *text) {
    return dio_translation_find(translation, (Message){.text = text ? text : ""});
}
