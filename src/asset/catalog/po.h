// gettext's PO files, with all that is in them, so that one can be written back whole.
#pragma once

#include "base/array.h"
#include "base/names.h"

#include <diorama/base.h>

enum { MAX_PO_BYTES = 32 << 20, MAX_PLURAL_FORMS = 8 };

// The kinds of comment, by the character after the #.
typedef enum PoComment {
    PO_NOTES,    // "# ", the translator's own
    PO_HINTS,    // "#.", for the translator
    PO_PLACES,   // "#:"
    PO_FLAGS,    // "#,"
    PO_PREVIOUS, // "#|", what a fuzzy entry was translated from
    PO_COMMENT_COUNT
} PoComment;

// Each text is to free(), or NULL.
typedef struct PoEntry {
    char *comments[PO_COMMENT_COUNT]; // lines without their marks, each ending with "\n"
    char *context, *id, *plural_id;
    char *forms[MAX_PLURAL_FORMS]; // the translation; without `plural_id` there is one
    int form_count;
    int line; // of its msgid
    bool obsolete;
} PoEntry;

// Zeroed is empty.
typedef struct PoFile {
    ARRAY(PoEntry) entries;
} PoFile;

// ---- po.c

void dio_po_free(PoFile *file);
void dio_po_entry_free(PoEntry *entry);

bool dio_po_is_header(const PoEntry *entry);
bool dio_po_has_flag(const PoEntry *entry, const char *flag);
bool dio_po_is_translated(const PoEntry *entry); // in any form

// What tells entries apart, to free(): the context, which may be NULL, and the original.
char *dio_po_key(const char *context, const char *id);

// Frees a table and its keys.
void dio_po_keys_free(Names *table);

// The value of a field of the header, which lasts to the next "\n", or NULL.
const char *dio_po_field(const PoFile *file, const char *name);

// ---- po_read.c. Errors are "path:line: cause". Free the file even after one.

bool dio_po_can_hold(const char *text); // it is UTF-8, or NULL
bool dio_po_parse(PoFile *file, const char *text, size_t size, const char *path, DioError *error);
bool dio_po_load(PoFile *file, const char *path, DioError *error);

// ---- po_write.c

// To free(), or NULL when out of memory.
char *dio_po_encode(const PoFile *file);
