// The translations of a PO file that are fit to show, ready to look up.
#pragma once

#include "asset/catalog/plural.h"
#include "asset/catalog/po.h"

// Zeroed is empty.
typedef struct Catalog {
    PoFile file;
    PluralRule plural;
    Names entries; // by dio_po_key; it owns the keys
} Catalog;

// Indexes `file`, once that has been read. Fuzzy and obsolete entries are left out. The `language`
// gives the plural rule if the file does not, and `path` is for errors.
bool dio_catalog_index(Catalog *catalog, const char *language, const char *path, DioError *error);
void dio_catalog_free(Catalog *catalog);

// False if the original is a format, and the translation asks for other values.
bool dio_catalog_is_safe(const PoEntry *entry, const char *original, const char *translation);

// What is to be translated. Only `text` is needed.
typedef struct Message {
    const char *context, *text, *plural;
    uint64_t count;
} Message;

// NULL where there is no translation, or it is not safe.
const char *dio_catalog_find(const Catalog *catalog, Message message);
