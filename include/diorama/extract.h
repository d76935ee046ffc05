// Making a game's PO files and keeping them up to date, as `diorama translate` does.
#ifndef DIORAMA_EXTRACT_H
#define DIORAMA_EXTRACT_H

#include <diorama/level.h>

// Zero is the default of each.
typedef struct DioExtractOptions {
    const char *add;      // codes of languages to start files for, as "de,pt_BR"
    const char *out;      // the folder of the PO files: `languages` in the game's data
    bool without_engine;  // leaves out the engine's own texts
    DioProblemFn *report; // gets a line for each file, which says how much of it is translated
    DioProblemFn *warn;   // gets each "file:line: warning: cause"
    void *user;
} DioExtractOptions;

// Finds the texts in the stories, Lua and C of a game's folder, and those of the engine's menus.
// Lists them in messages.pot, and merges them into each PO file beside that. No translation is
// lost: that of a text which has gone is kept as obsolete, and is offered as fuzzy for a new text
// that is like it. If any file cannot be read, none is written. `options` may be NULL.
DIO_API bool dio_extract_texts(const char *folder, const DioExtractOptions *options,
                               DioError *error);

#endif
