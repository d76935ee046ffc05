#include "asset/catalog/po.h"

#include "asset/catalog/text_builder.h"
#include "base/text.h"

#include <stdlib.h>

void dio_po_entry_free(PoEntry *entry) {
    for (int i = 0; i < PO_COMMENT_COUNT; i++)
        free(entry->comments[i]);
    for (int i = 0; i < entry->form_count; i++)
        free(entry->forms[i]);
    free(entry->context);
    free(entry->id);
    free(entry->plural_id);
    *entry = (PoEntry){0};
}

void dio_po_free(PoFile *file) {
    for (int i = 0; i < file->entries.count; i++)
        dio_po_entry_free(&file->entries.items[i]);
    free(file->entries.items);
    *file = (PoFile){0};
}

bool dio_po_is_header(const PoEntry *entry) {
    return !entry->context && !*entry->id && !entry->obsolete;
}

bool dio_po_has_flag(const PoEntry *entry, const char *flag) {
    static const char between[] = ", \t\n";
    const char *at = entry->comments[PO_FLAGS];
    for (size_t length; at && *(at += strspn(at, between)); at += length)
        if ((length = strcspn(at, between)) == strlen(flag) && memcmp(at, flag, length) == 0)
            return true;
    return false;
}

bool dio_po_is_translated(const PoEntry *entry) {
    for (int i = 0; i < entry->form_count; i++)
        if (*entry->forms[i])
            return true;
    return false;
}

char *dio_po_key(const char *context, const char *id) {
    TextBuilder key = {0};
    if (context)
        dio_build_format(&key, "%s\4", context); // as gettext joins them
    dio_build_text(&key, id);
    return dio_build_finish(&key);
}

void dio_po_keys_free(Names *table) {
    for (size_t i = 0; i < table->capacity; i++)
        free((void *)table->slots[i].name);
    free(table->slots);
}

const char *dio_po_field(const PoFile *file, const char *name) {
    const char *line = NULL;
    for (int i = 0; i < file->entries.count && !line; i++)
        if (dio_po_is_header(&file->entries.items[i]))
            line = file->entries.items[i].forms[0];
    size_t length = strlen(name);
    for (; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        if (dio_starts_with_word(line, name, length) && line[length] == ':')
            return line + length + 1 + strspn(line + length + 1, " \t");
    }
    return NULL;
}
