#include "kit/translate/texts.h"

#include "asset/catalog/format.h"
#include "asset/catalog/text_builder.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PLACES = 20 }; // that are listed for one text

void dio_texts_warn(const GameTexts *texts, const char *path, int line, const char *format, ...) {
    char cause[sizeof(DioError){0}.message], place[16] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line)
        (void)snprintf(place, sizeof place, ":%d", line);
    DioError warning;
    dio_set_error(&warning, DIO_ERROR_DATA, "%s%s: warning: %s", path, place, cause);
    if (texts->warn)
        texts->warn(warning.message, texts->user);
}

static char *copy(GameTexts *texts, const char *text) {
    char *copied = text ? dio_copy_text(text) : NULL;
    texts->out_of_memory |= text && !copied;
    return copied;
}

// Adds lines to a comment, unless it has them.
static void add_comment(GameTexts *texts, char **comment, const char *lines) {
    size_t length = strlen(lines);
    length -= length && lines[length - 1] == '\n';
    for (const char *at = *comment; at && *at; at = strchr(at, '\n') + 1)
        if (strncmp(at, lines, length) == 0 && at[length] == '\n')
            return;
    TextBuilder builder = {0};
    dio_build_format(&builder, "%s%.*s\n", *comment ? *comment : "", (int)length, lines);
    free(*comment);
    texts->out_of_memory |= !(*comment = dio_build_finish(&builder));
}

static void add_place(GameTexts *texts, GameText *text, const FoundText *found) {
    FilePath relative = {"diorama"};
    if (found->path && dio_path_relative(texts->folder, found->path, &relative)) {
        size_t length = strlen(relative.text);
        (void)snprintf(relative.text + length, sizeof relative.text - length, ":%d", found->line);
    }
    add_comment(texts, &text->entry.comments[PO_PLACES], relative.text);
    if (found->hint)
        add_comment(texts, &text->entry.comments[PO_HINTS], found->hint);
}

static GameText *find_or_add(GameTexts *texts, const FoundText *found) {
    char *key = dio_po_key(found->context, found->text);
    GameText *text = key ? dio_names_get(&texts->by_key, key) : NULL;
    if (text || !key) {
        free(key);
        return text;
    }
    text = dio_allocate(1, sizeof *text, NULL);
    if (!text || !array_reserve(&texts->all, texts->all.count + 1) ||
        !dio_names_set(&texts->by_key, key, text)) {
        free(key);
        free(text);
        return NULL;
    }
    texts->all.items[texts->all.count++] = text;
    text->entry = (PoEntry){.context = copy(texts, found->context),
                            .id = copy(texts, found->text),
                            .line = found->line};
    text->path = copy(texts, found->path);
    return text;
}

void dio_texts_add(GameTexts *texts, FoundText found) {
    if (!found.text[strspn(found.text, " \t\n")])
        return;
    GameText *text = find_or_add(texts, &found);
    texts->out_of_memory |= !text;
    if (!text || texts->out_of_memory)
        return;
    PoEntry *entry = &text->entry;
    text->uses |= found.use;
    if (found.plural && !entry->plural_id)
        entry->plural_id = copy(texts, found.plural);
    else if (found.plural && found.path && strcmp(found.plural, entry->plural_id) != 0)
        dio_texts_warn(texts, found.path, found.line,
                       "this text has another plural elsewhere: give one of them a context");
    const char *format = found.plural ? found.plural : found.text;
    bool sound = dio_format_agrees(format, format) && dio_format_agrees(format, found.text);
    if (sound && (found.is_format || dio_format_takes_values(format)))
        add_comment(texts, &entry->comments[PO_FLAGS], "c-format");
    else if (found.is_format && found.path)
        dio_texts_warn(texts, found.path, found.line,
                       "this format cannot be filled in: write %%%% for a percent sign, use no * "
                       "or %%n, and give both forms of a plural the same values");
    if (text->place_count++ < MOST_PLACES)
        add_place(texts, text, &found);
}

GameText *dio_texts_find(const GameTexts *texts, const PoEntry *entry) {
    char *key = dio_po_key(entry->context, entry->id);
    GameText *text = key ? dio_names_get(&texts->by_key, key) : NULL;
    free(key);
    return text;
}

void dio_texts_free(GameTexts *texts) {
    for (int i = 0; i < texts->all.count; i++) {
        dio_po_entry_free(&texts->all.items[i]->entry);
        free(texts->all.items[i]->path);
        free(texts->all.items[i]);
    }
    free(texts->all.items);
    dio_po_keys_free(&texts->by_key);
}
