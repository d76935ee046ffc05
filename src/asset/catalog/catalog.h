// The translations of a PO file that are fit to show, ready to look up.
#pragma once

#include "asset/catalog/plural.h"
#include "asset/catalog/po.h"

// Zeroed is empty.
typedef struct PoCatalog {
    PoFile file;
    PluralRule plural;
    Names entries; // by dio_po_key; it owns the keys
} PoCatalog;

// The rule in a file's header, or else the usual one of its language. `path` is for errors.
bool dio_catalog_plural_rule(const PoFile *file, const char *language, const char *path,
                             PluralRule *rule, DioError *error);

// Indexes `file`, once that has been read. Fuzzy and obsolete entries are left out.
bool dio_catalog_index(PoCatalog *catalog, const char *language, const char *path, DioError *error);
void dio_catalog_free(PoCatalog *catalog);

// Or NULL, as `context` may be.
const PoEntry *dio_catalog_entry(const PoCatalog *catalog, const char *context, const char *id);

// False if the original is a format, and the translation asks for other values.
bool dio_catalog_is_safe(const PoEntry *entry, const char *original, const char *translation);

// What is to be translated. Only `text` is needed.
typedef struct Message {
    const char *context, *text, *plural;
    uint64_t count;
} Message;

// NULL where there is no translation, or it is not safe.
const char *dio_catalog_find(const PoCatalog *catalog, Message message);
