// The fonts that a game names in fonts.ini, each with its fallbacks:
//
//     default = fonts/body.ttf, fonts/symbols.ttf
//     default.ja = fonts/japanese.otf
#pragma once

#include "base/array.h"

#include <diorama/font.h>

#define FONT_SET_FILE "fonts.ini"
#define DEFAULT_FONT_NAME "default"

// One file of one line. Its texts point into the set's.
typedef struct FontChoice {
    const char *name, *language; // the second is NULL for every language
    const char *file;
    int line;
    DioFont *font; // once it has been needed; the first choice of each file holds it
} FontChoice;

typedef struct FontSet {
    char *folder, *path, *text;
    ARRAY(FontChoice) choices;
    DioFont *builtin;
} FontSet;

// Reads the file of a data folder, which may be NULL, if it has one. Errors are "file:line: cause",
// and leave a set that names nothing. Free it even then.
bool dio_font_set_load(FontSet *set, const char *folder, DioError *error);
void dio_font_set_free(FontSet *set);

bool dio_font_set_has(const FontSet *set, const char *name);

// The font of one file, which is loaded on first use.
DioFont *dio_font_set_file(FontSet *set, const FontChoice *choice, DioError *error);

// Makes `font` the one of that name in a language: its own files, then the default font's, and
// last the built-in font. With `adding`, those go behind what it has. A file that cannot be loaded
// is an error, and is left out.
bool dio_font_set_fill(FontSet *set, const char *name, const char *language, bool adding,
                       DioFont *font, DioError *error);
