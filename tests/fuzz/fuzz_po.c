// A translator's PO file, and the source that it is merged with, parted by a form feed.
#include "asset/catalog/format.h"
#include "fuzz/fuzz.h"
#include "kit/translate/texts.h"

#include <stdlib.h>

static void look_up_all(const PoCatalog *catalog) {
    const FormatValues values = {{{.text = "a"}, {.whole = -3}, {.text = "1e300"}}, 3};
    for (int i = 0; i < catalog->file.entries.count; i++) {
        const PoEntry *entry = &catalog->file.entries.items[i];
        const char *text = dio_catalog_find(
            catalog, (Message){entry->context, entry->id, entry->plural_id, (uint64_t)i});
        free(dio_format_fill(text ? text : entry->id, &values));
    }
}

// Gives the text, to free().
static char *written(const PoFile *file) {
    char *text = dio_po_encode(file);
    PoFile again = {0};
    require(dio_po_parse(&again, text, strlen(text), "again.po", NULL),
            "what is written can be read");
    require(again.entries.count == file->entries.count, "with all its entries");
    dio_po_free(&again);
    return text;
}

static void merge(PoFile *file, const char *source) {
    GameTexts texts = {.folder = "."};
    dio_texts_from_source(&texts, "a.c", source, false);
    dio_texts_from_source(&texts, "a.lua", source, true);
    ARRAY(char *) words = {0};
    for (int i = 0; i < file->entries.count; i++) {
        const PoEntry *entry = &file->entries.items[i];
        const char *form = entry->forms[entry->form_count - 1];
        if (!strpbrk(form, "\n\t\r\a\b\f\v\\\""))
            require(array_push(&words, dio_copy_text(form)), "there is memory");
    }
    require(dio_texts_merge(&texts, file, 3, &(PoCatalog){0}), "there is memory");
    char *text = written(file);
    for (int i = 0; i < words.count; i++) {
        require(strstr(text, words.items[i]), "no translation is lost");
        free(words.items[i]);
    }
    free((void *)words.items);
    free(text);
    dio_texts_free(&texts);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    memcpy(text, data, size);
    const char *source = text + strcspn(text, "\f");
    PoCatalog catalog = {0};
    DioError error = {0};
    if (dio_po_parse(&catalog.file, text, (size_t)(source - text), "a.po", &error) &&
        dio_catalog_index(&catalog, "ru", "a.po", &error)) {
        look_up_all(&catalog);
        free(written(&catalog.file));
    } else {
        require(strncmp(error.message, "a.po:", 5) == 0, "a file that fails says where");
        dio_catalog_free(&catalog);
    }
    merge(&catalog.file, source);
    dio_catalog_free(&catalog);
    free(text);
    return 0;
}
