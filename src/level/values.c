#include "level/values.h"

#include "base/spelling.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool in_range(float value, Range range) {
    return value >= range.low && value <= range.high && (!range.whole || value == floorf(value));
}

bool dio_parse_number(Loader *loader, const char *what, const char *text, Range range,
                      float *value) {
    float number;
    const char *end = dio_scan_number(text, &number);
    if (end && *end == ',')
        return dio_problem(loader, "%s '%s' has a decimal comma: write it with a point", what,
                           text);
    if (!end || *end)
        return dio_problem(loader, "%s must be a number, not '%s'", what, text);
    if (range.low > 0 && range.low < 1 && !in_range(number, range))
        return dio_problem(loader, "%s must be above 0 and at most %.0f, not %s", what,
                           (double)range.high, text);
    if (!in_range(number, range))
        return dio_problem(loader, "%s must be %sfrom %.0f to %.0f, not %s", what,
                           range.whole ? "a whole number " : "", (double)range.low,
                           (double)range.high, text);
    *value = number;
    return true;
}

bool dio_parse_switch(Loader *loader, const char *what, const char *text, bool *value) {
    float number = dio_is_word(text, "true");
    if (number == 0 && !dio_is_word(text, "false")) {
        const char *end = dio_scan_number(text, &number);
        if (!end || *end || !in_range(number, WHOLE(0, 1)))
            return dio_problem(loader, "%s must be 0 or 1, not '%s'", what, text);
    }
    *value = number == 1;
    return true;
}

// Where `text` is among words such as "first, room", or -1.
static int find_word(const char *text, const char *words) {
    for (int i = 0; *words; i++) {
        size_t length = strcspn(words, ",");
        if (dio_starts_with_word(text, words, length) && !text[length])
            return i;
        words += length + strspn(words + length, ", ");
    }
    return -1;
}

bool dio_parse_choice(Loader *loader, const char *what, const char *text, const char *words,
                      int *index) {
    int found = find_word(text, words);
    if (found >= 0) {
        *index = found;
        return true;
    }
    char hint[64] = "";
    for (const char *word = words; *word && !*hint; word += strspn(word, ", ")) {
        char meant[32];
        size_t length = strcspn(word, ",");
        (void)snprintf(meant, sizeof meant, "%.*s", (int)length, word);
        if (dio_is_near(text, meant))
            (void)snprintf(hint, sizeof hint, " (did you mean '%s'?)", meant);
        word += length;
    }
    return dio_problem(loader, "unknown %s '%s': expected one of %s%s", what, text, words, hint);
}

// ---- Keys

void dio_keys_clear(Keys *keys, Loader *loader) {
    keys->loader = loader;
    keys->place = (FilePlace){0};
    keys->items = keys->few;
    keys->capacity = COUNT_OF(keys->few);
    keys->count = keys->known_count = keys->prefixed_count = keys->need_count = 0;
    keys->known_hashes = 0;
    keys->shared = false;
}

void dio_keys_add(Keys *keys, KeyValue key) {
    if (keys->count == keys->capacity) {
        size_t size = (size_t)keys->count * sizeof key;
        KeyValue *items = dio_keep_new(keys->loader, 2 * size);
        if (!items)
            return;
        keys->items = memcpy(items, keys->items, size);
        keys->capacity *= 2;
    }
    keys->items[keys->count++] = key;
}

void dio_keys_remove(Keys *keys, const char *name) {
    for (int i = keys->count; i-- > 0;)
        if (dio_is_word(keys->items[i].name, name))
            array_remove(keys, i);
}

// Each reader asks for many keys that are not there, and most differ in their first letter.
static bool has_name(const KeyValue *key, const char *name) {
    const int case_bit = 'a' - 'A';
    return (*key->name | case_bit) == (*name | case_bit) && dio_is_word(key->name, name);
}

const KeyValue *dio_find_key(const Keys *keys, const char *name) {
    for (int i = keys->count; i-- > 0;)
        if (has_name(&keys->items[i], name))
            return &keys->items[i];
    return NULL;
}

void dio_keys_need(Keys *keys, const char *names, const char *need) {
    if (keys->need_count < COUNT_OF(keys->needs))
        keys->needs[keys->need_count++] = (KeyNeed){names, need};
}

static const char *unmet_need(const Keys *keys, const char *name) {
    for (int i = 0; i < keys->need_count; i++)
        if (find_word(name, keys->needs[i].names) >= 0)
            return keys->needs[i].need;
    return NULL;
}

void dio_keys_leave(Keys *keys, const char *names, const char *remedy) {
    for (const KeyValue *key = keys->items; key < keys->items + keys->count; key++) {
        if (find_word(key->name, names) < 0)
            continue;
        keys->loader->place = key->place;
        dio_warn(keys->loader,
                 "the property '%s' is left to the game: for the engine to use it, %s. Otherwise "
                 "name it 'game.%s'",
                 key->name, remedy, key->name);
    }
}

static void note_known(Keys *keys, const char *name, bool given) {
    uint64_t bit = (uint64_t)1 << (uintptr_t)name % 61;
    for (int i = 0; (keys->known_hashes & bit) && i < keys->known_count; i++)
        if (keys->known[i] == name)
            return;
    keys->known_hashes |= bit;
    if (keys->known_count < MAX_KEYS) {
        keys->given[keys->known_count] = given;
        keys->known[keys->known_count++] = name;
    }
}

bool dio_keys_know(const Keys *keys, const char *name, size_t length) {
    for (int i = 0; i < keys->known_count; i++)
        if (strlen(keys->known[i]) == length && dio_starts_with_word(name, keys->known[i], length))
            return true;
    return false;
}

const char *dio_keys_suggest(const Keys *keys, const char *name) {
    for (int i = 0; i < keys->known_count; i++)
        if (!keys->given[i] && dio_is_near(name, keys->known[i]) && !strchr(keys->known[i], '.'))
            return keys->known[i];
    return NULL;
}

void dio_keys_report_unknown(const Keys *keys) {
    for (int i = 0; i < keys->count; i++) {
        if (keys->items[i].taken)
            continue;
        const char *name = keys->items[i].name, *meant = dio_keys_suggest(keys, name);
        if (unmet_need(keys, name)) {
            dio_report(keys->loader, "the key '%s' %s", name, unmet_need(keys, name));
            continue;
        }
        char list[512] = "none";
        size_t length = 0;
        for (int k = 0; k < keys->known_count && length < sizeof list; k++)
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%s", k ? ", " : "",
                                       keys->known[k]);
        dio_report(keys->loader, "unknown key '%s': this row takes %s%s%s%s", name, list,
                   meant ? ". Did you mean '" : "", meant ? meant : "", meant ? "'?" : "");
    }
}

static void visit(const Keys *keys, FilePlace place) {
    if (place.file)
        keys->loader->place = place;
}

const char *dio_take(Keys *keys, const char *name) {
    visit(keys, keys->place);
    keys->loader->key = NULL;
    const char *value = NULL;
    for (KeyValue *key = keys->items; key < keys->items + keys->count; key++)
        if (has_name(key, name)) {
            visit(keys, key->place);
            keys->loader->key = key->name;
            if (value)
                dio_report(keys->loader, "key '%s' is given twice", name);
            if (key->fault)
                dio_report(keys->loader, "%s", key->fault);
            key->taken = true;
            value = key->fault ? value : key->value;
        }
    note_known(keys, name, keys->loader->key);
    return value;
}

bool dio_take_prefixed(Keys *keys, const char *form, int index, DioProperty *property) {
    note_known(keys, form, false);
    KeyValue *key = &keys->items[index];
    size_t length = strcspn(form, ".") + 1;
    if (!dio_starts_with_word(key->name, form, length) || !key->name[length])
        return false;
    if (!key->taken && keys->prefixed_count == MAX_KEYS)
        return dio_past_limit(keys->loader, "more than %d keys such as %s", MAX_KEYS, form);
    keys->prefixed_count += !key->taken;
    key->taken = true;
    *property = (DioProperty){key->name + length, key->value};
    return true;
}

bool dio_take_text(Keys *keys, const char *name, const char **value) {
    const char *text = dio_take(keys, name);
    if (text)
        *value = text;
    return text;
}

bool dio_take_number(Keys *keys, const char *name, Range range, float *value) {
    const char *text = dio_take(keys, name);
    return text && dio_parse_number(keys->loader, name, text, range, value);
}

bool dio_take_switch(Keys *keys, const char *name, bool *value) {
    const char *text = dio_take(keys, name);
    return text && dio_parse_switch(keys->loader, name, text, value);
}

bool dio_take_choice(Keys *keys, const char *name, const char *words, int *index) {
    const char *text = dio_take(keys, name);
    return text && dio_parse_choice(keys->loader, name, text, words, index);
}

static bool scan_numbers(const char *text, Range range, float *values, int count) {
    for (int i = 0; i < count; i++) {
        size_t gap = i ? strspn(text, " xX") : 0;
        text = gap || !i ? dio_scan_number(text + gap, &values[i]) : NULL;
        if (!text || !in_range(values[i], range))
            return false;
    }
    return !*text;
}

bool dio_take_color(Keys *keys, const char *name, DioColor *value) {
    const char *text = dio_take(keys, name);
    float rgb[3];
    if (!text)
        return false;
    if (text[0] == '#' && strlen(text) == 7 && dio_scan_hex_color(text + 1, value))
        return true;
    if (scan_numbers(text, WHOLE(0, 255), rgb, 3))
        *value = DIO_RGB(rgb[0], rgb[1], rgb[2]);
    else
        return dio_problem(
            keys->loader, "%s must be a colour such as #ff8000 or 255 128 0, not '%s'", name, text);
    return true;
}

bool dio_take_pair(Keys *keys, const char *name, Range range, DioVec2 *value) {
    const char *text = dio_take(keys, name);
    float pair[2];
    if (!text)
        return false;
    if (!scan_numbers(text, range, pair, 2))
        return dio_problem(keys->loader, "%s must be two numbers such as %s, not '%s'", name,
                           range.whole ? "24x40" : "0.5 1", text);
    *value = (DioVec2){pair[0], pair[1]};
    return true;
}
