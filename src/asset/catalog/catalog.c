#include "asset/catalog/catalog.h"

#include "asset/catalog/format.h"
#include "base/error.h"

#include <stdlib.h>

bool dio_catalog_plural_rule(const PoFile *file, const char *language, const char *path,
                             PluralRule *rule, DioError *error) {
    const char *forms = dio_po_field(file, "Plural-Forms");
    if (!forms || strstr(forms, "nplurals=INTEGER") == forms) // as a template has it
        forms = dio_plural_forms_of(dio_plural_forms_of(language) ? language : "en");
    if (dio_plural_rule_read(rule, forms))
        return true;
    const PoEntry *header = file->entries.items;
    while (!dio_po_is_header(header))
        header++;
    return dio_fail(error, DIO_ERROR_DATA,
                    "%s:%d: the header's Plural-Forms cannot be read: it should be like "
                    "\"nplurals=2; plural=(n != 1);\"",
                    path, header->line);
}

bool dio_catalog_index(PoCatalog *catalog, const char *language, const char *path,
                       DioError *error) {
    if (!dio_catalog_plural_rule(&catalog->file, language, path, &catalog->plural, error))
        return false;
    for (int i = 0; i < catalog->file.entries.count; i++) {
        PoEntry *entry = &catalog->file.entries.items[i];
        if (entry->obsolete || dio_po_is_header(entry) || dio_po_has_flag(entry, "fuzzy"))
            continue;
        char *key = dio_po_key(entry->context, entry->id);
        if (!key || !dio_names_set(&catalog->entries, key, entry)) {
            free(key);
            return dio_out_of_memory(error);
        }
    }
    return true;
}

void dio_catalog_free(PoCatalog *catalog) {
    dio_po_keys_free(&catalog->entries);
    dio_po_free(&catalog->file);
    *catalog = (PoCatalog){0};
}

// The original is looked at as well as the flags, since a translator can change those.
bool dio_catalog_is_safe(const PoEntry *entry, const char *original, const char *translation) {
    bool is_format = dio_po_has_flag(entry, "c-format") || dio_format_takes_values(original) ||
                     (!strchr(original, '%') && dio_format_takes_values(translation));
    return !is_format || dio_format_agrees(original, translation);
}

const PoEntry *dio_catalog_entry(const PoCatalog *catalog, const char *context, const char *id) {
    if (!context || !catalog->entries.count)
        return dio_names_get(&catalog->entries, id);
    char *key = dio_po_key(context, id);
    const PoEntry *entry = key ? dio_names_get(&catalog->entries, key) : NULL;
    free(key);
    return entry;
}

const char *dio_catalog_find(const PoCatalog *catalog, Message message) {
    const PoEntry *entry = dio_catalog_entry(catalog, message.context, message.text);
    if (!entry || (message.plural && !entry->plural_id))
        return NULL;
    uint64_t count = message.plural ? message.count : 1;
    uint64_t form = entry->plural_id ? dio_plural_form(&catalog->plural, count) : 0;
    const char *text = form < (uint64_t)entry->form_count ? entry->forms[form] : "";
    const char *original = message.plural ? message.plural : message.text;
    return *text && dio_catalog_is_safe(entry, original, text) ? text : NULL;
}
