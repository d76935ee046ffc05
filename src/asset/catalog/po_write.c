// Writing a PO file, laid out as `msgcat --no-wrap` does.
#include "asset/catalog/po.h"
#include "asset/catalog/text_builder.h"

#include <stdio.h>

static void put_comment(TextBuilder *out, const char *mark, const char *lines) {
    for (size_t length; lines && *lines; lines += length + (lines[length] != 0)) {
        length = strcspn(lines, "\n");
        dio_build_format(out, "%s%s%.*s\n", mark, length ? " " : "", (int)length, lines);
    }
}

// A text of several lines starts with an empty string, and has a string for each.
static void put_field(TextBuilder *out, const char *margin, const char *keyword, const char *text) {
    static const char special[] = "\n\t\r\a\b\f\v\\\"", letters[] = "ntrabfv\\\"";
    if (!text)
        return;
    const char *first_end = strchr(text, '\n');
    dio_build_format(out, "%s%s \"", margin, keyword);
    if (first_end && first_end[1])
        dio_build_format(out, "\"\n%s\"", margin);
    while (*text) {
        size_t plain = strcspn(text, special);
        dio_build_bytes(out, text, plain);
        if (!*(text += plain))
            break;
        dio_build_format(out, "\\%c", letters[strchr(special, *text) - special]);
        if (*text++ == '\n' && *text)
            dio_build_format(out, "\"\n%s\"", margin);
    }
    dio_build_text(out, "\"\n");
}

static void put_entry(TextBuilder *out, const PoEntry *entry) {
    const char *marks[] = {"#", "#.", "#:", "#,", entry->obsolete ? "#~|" : "#|"};
    const char *margin = entry->obsolete ? "#~ " : "";
    for (int i = 0; i < PO_COMMENT_COUNT; i++)
        put_comment(out, marks[i], entry->comments[i]);
    put_field(out, margin, "msgctxt", entry->context);
    put_field(out, margin, "msgid", entry->id);
    put_field(out, margin, "msgid_plural", entry->plural_id);
    for (int i = 0; i < entry->form_count; i++) {
        char keyword[24] = "msgstr";
        if (entry->plural_id)
            (void)snprintf(keyword, sizeof keyword, "msgstr[%d]", i);
        put_field(out, margin, keyword, entry->forms[i]);
    }
}

char *dio_po_encode(const PoFile *file) {
    TextBuilder out = {0};
    for (int i = 0; i < file->entries.count; i++) {
        dio_build_text(&out, i ? "\n" : "");
        put_entry(&out, &file->entries.items[i]);
    }
    return dio_build_finish(&out);
}
