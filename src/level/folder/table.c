#include "level/folder/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char separators[] = ",;\t";

bool dio_is_one_character(const char *text) {
    return *text && !text[character_size(*text)];
}

// Past the spaces at `text`, but not past a tab that separates fields.
static char *skip_space(char *text, char separator) {
    return text + (separator == '\t' ? strspn(text, " ") : dio_leading_space(text));
}

// The quote that closes a field which opens with one, or NULL. A quote is also a code, so one that
// opens nothing stands for itself. With no separator known yet, any will do.
static char *closing_quote(char *field, char separator) {
    if (*field != '"' || (separator && field[1] == separator && field[2] != '"'))
        return NULL;
    char *quote = strchr(field + 1, '"');
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    if (!quote)
        return NULL;
    const char *after = skip_space(quote + 1, separator ? separator : '\t');
    bool ends = !*after || strncmp(after, "//", 2) == 0 ||
                (separator ? *after == separator : strchr(separators, *after) != NULL);
    return ends ? quote : NULL;
}

// What follows a row's first field. That field may be a code, and so a semicolon itself.
static char find_separator(char *row) {
    row += dio_leading_space(row);
    char *quote = row[1] != ',' ? closing_quote(row, 0) : NULL;
    char *mark = strpbrk(quote ? quote : row + 1, separators);
    if (!mark)
        return 0;
    // Tabs before a comma only line the columns up.
    return *mark == '\t' && mark[dio_leading_space(mark)] == ',' ? ',' : *mark;
}

// Where the value of a `key=value` field starts, or NULL for any other field.
static char *find_value(char *field, char separator) {
    bool letter = (*field >= 'a' && *field <= 'z') || (*field >= 'A' && *field <= 'Z');
    char *equals = field + strcspn(field, (char[]){'=', '/', '\\', separator, 0});
    return letter && *equals == '=' ? skip_space(equals + 1, separator) : NULL;
}

// Ends the field at `*next` in place, without its quotes, and moves past it: to NULL after the
// last.
static char *cut_field(Table *table, char **next) {
    char separator = table->separator;
    char *field = skip_space(*next, separator), *value = find_value(field, separator);
    char *open = value ? value : field, *close = closing_quote(open, separator);
    char *rest = close ? close + 1 : field, *end = rest + strcspn(rest, (char[]){separator, 0});
    char *comment = dio_find_comment(rest, (size_t)(end - rest));
    *next = *end && !comment ? end + 1 : NULL;
    *(comment ? comment : end) = 0;
    if (close) {
        char *to = open;
        for (const char *from = open + 1; from < close; from += *from == '"' ? 2 : 1)
            *to++ = *from;
        *to = 0;
    }
    field = dio_trim_end(field + dio_leading_space(field));
    // A key's name is one word, so "player angle=90" is all text.
    char *gap = field + strcspn(field, " \t=");
    const char *text = value && gap[dio_leading_space(gap)] == '=' ? value : field;
    if (!close && strpbrk(text, " \t/=") && table->unquoted_count < MAX_KEYS)
        table->unquoted[table->unquoted_count++] = text;
    return field;
}

// Leaves no fields for a comment, an empty row, or the "sep=;" that tells Excel the separator.
static void split_row(Table *table, char *row) {
    table->count = table->unquoted_count = 0;
    const char *start = row + dio_leading_space(row);
    if (strncmp(start + (*start == '"'), "//", 2) == 0 || !start[strspn(start, ",; \t")])
        return;
    if (!table->separator && strncmp(start, "sep=", 4) == 0)
        return;
    if (!table->separator)
        table->separator = find_separator(row);
    for (int index = 0; row; index++) {
        char *field = cut_field(table, &row);
        if (index < MAX_KEYS) {
            table->fields[index] = field;
            table->count = *field ? index + 1 : table->count;
        } else if (*field) {
            dio_report(table->loader, "a row has at most %d fields", MAX_KEYS);
            table->count = 0;
            return;
        }
    }
}

// The name of a form's field, in `name`. False if it has no such field.
static bool field_name(const char *form, int index, char name[static 32]) {
    for (; index > 0 && form; index--)
        form = strchr(form + 1, ',');
    if (!form)
        return false;
    form += *form == ',';
    snprintf(name, 32, "%.*s", (int)strcspn(form, ",[]"), form);
    return true;
}

static bool is_column_name(const char *text) {
    static const char *const words[] = {
        "number", "num",    "no",      "no.", "id",   "index", "tile", "char", "character", "code",
        "symbol", "letter", "setting", "key", "name", "shape", "kind", "type", "form"};
    bool known = false;
    for (int i = 0; i < COUNT_OF(words); i++)
        known = known || dio_is_word(text, words[i]);
    return known;
}

// Headers are known by their first two words, so that a mistyped first row is not skipped as one.
static bool is_header(const Table *table) {
    bool known = is_column_name(table->fields[0]);
    char second[32];
    if (table->count > 1 && field_name(table->columns, 1, second))
        known = known || dio_is_word(table->fields[1], second);
    known = known || (table->count > 1 && dio_is_word(table->fields[1], "x1")); // a wall's
    float number;
    for (int i = 0; i < table->count; i++)
        known = known && !dio_scan_number(table->fields[i], &number);
    return known;
}

// Fields go by their order, so a header that has them in another would mislead.
static void check_header(Table *table) {
    char name[32], own[32];
    for (int column = 0; field_name(table->columns, column, name); column++)
        for (int i = 0; i < table->count && field_name(table->columns, i, own); i++)
            if (i != column && dio_is_word(table->fields[i], name)) {
                dio_report(table->loader, "the columns must be in the order %s", table->columns);
                return;
            }
}

bool dio_table_open(Loader *loader, const char *path, const char *columns, Table *table) {
    *table = (Table){.loader = loader, .columns = columns};
    return dio_text_open(loader, path, &table->text) && dio_keep(loader, table->text.bytes);
}

void dio_table_close(Table *table) {
    free(table->codes.slots);
    free(table->numbers.slots);
}

// A key within a field's text, as in "wall height=2", or NULL.
static const char *find_swallowed_key(const Keys *keys, const char *text) {
    for (const char *word = text; *(word += strcspn(word, " \t,;"));) {
        word += strspn(word, " \t,;");
        size_t length = strcspn(word, " \t,;=");
        if (word[length + strspn(word + length, " ")] == '=' &&
            (memchr(word, '.', length) || dio_keys_know(keys, word, length)))
            return word;
    }
    return NULL;
}

static bool is_for_game(const Keys *keys, const char *value) {
    for (int i = 0; i < keys->count; i++)
        if (keys->items[i].value == value)
            return dio_starts_with_word(keys->items[i].name, "game.", strlen("game."));
    return false;
}

// Types and names take any text, and so would take what was meant to follow them.
static void warn_of_swallowed_text(Table *table, const char *text) {
    static const char *const comment_marks[] = {"//", "/*", " # ", " ; ", " -- "};
    const char *key = find_swallowed_key(&table->keys, text);
    if (key) {
        dio_warn(table->loader, "'%s' is read as one value: is a '%c' missing before '%s'?", text,
                 table->separator, key);
        return;
    }
    if (strchr(text, '.') && !strchr(text, ' '))
        return; // a path, in which two slashes are as one
    for (int i = 0; i < COUNT_OF(comment_marks); i++)
        if (strstr(text, comment_marks[i]) && !is_for_game(&table->keys, text)) {
            dio_warn(table->loader, "'%s' is read as one value: a comment starts with ' //'", text);
            return;
        }
}

bool dio_table_next(Table *table) {
    dio_keys_report_unknown(&table->keys);
    for (int i = 0; i < table->unquoted_count; i++)
        warn_of_swallowed_text(table, table->unquoted[i]);
    dio_keys_clear(&table->keys, table->loader);
    for (FileLine line; dio_text_next(table->loader, &table->text, &line);) {
        dio_text_visit(table->loader, line);
        split_row(table, line.text);
        if (table->count == 0)
            continue;
        bool header = !table->started && is_header(table);
        table->started = true;
        if (!header)
            return true;
        check_header(table);
    }
    table->unquoted_count = 0;
    table->loader->muted = false;
    return false;
}

int dio_table_choose(Table *table, const char *what, const char *const *forms, int count) {
    size_t size = strlen(table->fields[0]);
    for (int i = 0; i < count; i++)
        if (dio_starts_with_word(table->fields[0], forms[i], size) && forms[i][size] == ',' &&
            !memchr(forms[i], ',', size))
            return i;
    char words[512] = "";
    size_t length = 0;
    for (int i = 0; i < count && length < sizeof words; i++)
        length += (size_t)snprintf(words + length, sizeof words - length, "%s%.*s", i ? ", " : "",
                                   (int)strcspn(forms[i], ","), forms[i]);
    int index = -1;
    dio_parse_choice(table->loader, what, table->fields[0], words, &index);
    return index;
}

static int count_fields(const char *form, size_t length) {
    int count = 1;
    for (size_t i = 0; i < length; i++)
        count += form[i] == ',';
    return count;
}

static bool report_extra_field(Table *table, const char *field) {
    bool digits = !field[strspn(field, "0123456789")];
    dio_keys_clear(&table->keys, table->loader);
    return dio_problem(table->loader, "unexpected field '%s'%s: a row is %s, then any key=value",
                       field, digits ? " (a decimal comma? write it with a point)" : "",
                       table->form);
}

bool dio_table_expect(Table *table, const char *form) {
    table->form = form;
    int least = count_fields(form, strcspn(form, "[")), most = count_fields(form, strlen(form));
    char name[32];
    for (int i = 0; i < least; i++)
        if (i >= table->count || !*table->fields[i]) {
            field_name(form, i, name);
            return dio_problem(table->loader, "%s is missing: a row is %s", name, form);
        }
    int count = table->count;
    for (int i = least; i < count; i++) {
        char *field = table->fields[i], *value = find_value(field, 0);
        if (value) {
            *strchr(field, '=') = 0;
            dio_keys_add(&table->keys, (KeyValue){.name = dio_trim_end(field), .value = value});
            table->count = table->count < i ? table->count : i;
        } else if (*field && (i >= most || table->keys.count > 0)) {
            return report_extra_field(table, field);
        }
    }
    return true;
}

const char *dio_table_text(const Table *table, int index) {
    return index < table->count && *table->fields[index] ? table->fields[index] : NULL;
}

float dio_table_number(Table *table, int index, Range range, float fallback) {
    char name[32];
    if (dio_table_text(table, index) && field_name(table->form, index, name))
        dio_parse_number(table->loader, name, table->fields[index], range, &fallback);
    return fallback;
}

bool dio_table_switch(Table *table, int index) {
    char name[32];
    bool value = false;
    if (field_name(table->form, index, name))
        dio_parse_switch(table->loader, name, table->fields[index], &value);
    return value;
}

DioVec2 dio_table_point(Table *table, int first_index) {
    float x = dio_table_number(table, first_index, ANY_NUMBER, 0);
    return (DioVec2){x, dio_table_number(table, first_index + 1, ANY_NUMBER, 0)};
}

DioColor dio_table_color(Table *table, int first_index) {
    DioColor color = 255;
    for (int i = 0; i < 3; i++)
        color = color << 8 | (DioColor)dio_table_number(table, first_index + i, WHOLE(0, 255), 0);
    return color;
}

const char *dio_table_code(Table *table, int index) {
    const char *code = dio_table_text(table, index);
    if (!code)
        return NULL;
    if (!dio_is_one_character(code))
        dio_report(table->loader, "a code is one character, not '%s'", code);
    else if (*code == '.' || *code == ',')
        dio_report(table->loader, "'%s' cannot be a code", code);
    else if (dio_names_get(&table->codes, code))
        dio_report(table->loader, "code '%s' is defined twice", code);
    else if (dio_allocated(table->loader, dio_names_set(&table->codes, code, table)))
        return code;
    return NULL;
}
