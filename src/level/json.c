#include "level/json.h"

#include "level/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { MAX_TEXT_BYTES = 4096 };

// One pass before parsing finds what the parser does not tell, and what it would be too late to.
typedef struct JsonScan {
    Loader *loader;
    ARRAY(int) object_lines; // in the order in which they open
    uint64_t value_count;
    int next_object;
} JsonScan;

static int count_lines(const char *from, const char *to) {
    int count = 0;
    for (; from < to; from++)
        count += *from == '\n';
    return count;
}

// From an opening quote to the closing one, or to the last character. NULL if it is not UTF-8.
static char *skip_string(char *at) {
    while (at[1] && *++at != '"') {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = 1 + (*at == '\\' && at[1]);
        if (*at & 0x80)
            size = utf8proc_iterate((const uint8_t *)at, -1, &character);
        if (size < 0)
            return NULL;
        at += size - 1;
    }
    return at;
}

// Turns the brackets of `"data": [1, 2]` into quotes.
static void quote_data(char *key) {
    static const char name[] = "\"data\"";
    if (strncmp(key, name, strlen(name)) != 0)
        return;
    char *open = key + strlen(name) + strspn(key + strlen(name), ": \t\r\n");
    char *close = *open == '[' ? open + 1 + strspn(open + 1, "0123456789, \t\r\n") : open;
    if (close > open && *close == ']')
        *open = *close = '"';
}

static bool scan_text(JsonScan *scan, char *text) {
    Loader *loader = scan->loader;
    int depth = 0;
    loader->place.line = 1;
    for (char *at = text; *at; at++) {
        char *start = at;
        if (*at == '"') {
            quote_data(at);
            at = skip_string(at);
            if (!at)
                return dio_problem(loader, "this is not UTF-8: save the file as UTF-8");
        } else if (*at == '{' || *at == '[') {
            if (++depth > MAX_NESTING)
                return dio_past_limit(loader, "nested past the limit of %d levels", MAX_NESTING);
            if (*at == '{' &&
                !dio_allocated(loader, array_push(&scan->object_lines, loader->place.line)))
                return false;
        } else if (*at == '}' || *at == ']') {
            depth--;
        }
        scan->value_count += *start == ',' || *start == '{' || *start == '[';
        if (!dio_can_spend(loader, scan->value_count * BYTES_PER_VALUE))
            return false;
        loader->place.line += count_lines(start, at + 1);
    }
    return dio_spend(loader, scan->value_count * BYTES_PER_VALUE);
}

// It recurses, but the scan has limited the depth.
static void number_lines(JsonScan *scan, cJSON *node) {
    if (cJSON_IsObject(node) && scan->next_object < scan->object_lines.count)
        node->valueint = scan->object_lines.items[scan->next_object++];
    for (cJSON *child = node->child; child; child = child->next)
        number_lines(scan, child);
}

const cJSON *dio_json_parse(Loader *loader, char *text, size_t size) {
    JsonScan scan = {.loader = loader};
    cJSON *tree = NULL;
    if (strlen(text) < size) {
        dio_report(loader, "this is not UTF-8 text, for it holds a zero byte");
    } else if (scan_text(&scan, text)) {
        const char *end = text;
        tree = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
        loader->place.line = 1 + count_lines(text, end);
        if (tree)
            number_lines(&scan, tree);
        else
            dio_report(loader, "this is not valid JSON%s", *end ? "" : ": is it cut short?");
    }
    free(scan.object_lines.items);
    return dio_json_keep(loader, tree);
}

const cJSON *dio_json_keep(Loader *loader, cJSON *tree) {
    if (!tree || dio_allocated(loader, array_push(&loader->trees, tree)))
        return tree;
    cJSON_Delete(tree);
    return NULL;
}

void dio_forget_trees(Loader *loader) {
    for (int i = 0; i < loader->trees.count; i++)
        cJSON_Delete(loader->trees.items[i]);
    free(loader->trees.items);
}

// ---- Values

static const cJSON *visit_member(Loader *loader, const cJSON *object, const char *name) {
    json_visit(loader, object);
    const cJSON *member = json_member(object, name);
    return cJSON_IsNull(member) ? NULL : member;
}

const cJSON *dio_json_list(Loader *loader, const cJSON *object, const char *name) {
    const cJSON *list = visit_member(loader, object, name);
    if (list && !cJSON_IsArray(list))
        dio_report(loader, "%s must be a list", name);
    return list && cJSON_IsArray(list) ? list->child : NULL;
}

const char *dio_json_scalar(const cJSON *value, Digits *digits) {
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "true" : "false";
    if (!cJSON_IsNumber(value))
        return cJSON_GetStringValue(value);
    *digits = dio_digits(value->valuedouble);
    return digits->text;
}

static const char *scalar_member(Loader *loader, const cJSON *object, const char *name,
                                 Digits *digits) {
    const cJSON *member = visit_member(loader, object, name);
    const char *text = dio_json_scalar(member, digits);
    if (member && !text)
        dio_report(loader, "%s must be a single value", name);
    text = text ? dio_trimmed(loader, text) : NULL;
    return text && *text ? text : NULL;
}

const char *dio_json_text(Loader *loader, const cJSON *object, const char *name,
                          const char *fallback) {
    const cJSON *member = visit_member(loader, object, name);
    const char *text = cJSON_GetStringValue(member);
    if (text && strlen(text) <= MAX_TEXT_BYTES)
        return text;
    if (member)
        dio_report(loader, "%s must be text of at most %d bytes", name, MAX_TEXT_BYTES);
    return fallback;
}

float dio_json_number(Loader *loader, const cJSON *object, const char *name, Range range,
                      float fallback) {
    Digits digits;
    const char *text = scalar_member(loader, object, name, &digits);
    if (text)
        dio_parse_number(loader, name, text, range, &fallback);
    return fallback;
}

int dio_json_int(Loader *loader, const cJSON *object, const char *name, int low, int high,
                 int fallback) {
    return (int)dio_json_number(loader, object, name, WHOLE((float)low, (float)high),
                                (float)fallback);
}

bool dio_json_switch(Loader *loader, const cJSON *object, const char *name, bool fallback) {
    Digits digits;
    const char *text = scalar_member(loader, object, name, &digits);
    if (text)
        dio_parse_switch(loader, name, text, &fallback);
    return fallback;
}

int dio_json_needed(Loader *loader, const cJSON *object, const char *name, int low, int high) {
    const cJSON *member = visit_member(loader, object, name);
    if (!member || (cJSON_IsString(member) && !*dio_trimmed(loader, member->valuestring)))
        dio_report(loader, "%s is missing", name);
    return dio_json_int(loader, object, name, low, high, low);
}
