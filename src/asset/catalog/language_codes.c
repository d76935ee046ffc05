#include "asset/catalog/translation.h"
#include "base/file.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

bool dio_is_language_code(const char *text) {
    size_t letters = strspn(text, LETTERS), length = strspn(text, LETTERS "0123456789_-@");
    return (letters == 2 || letters == 3) && !text[length] && length < sizeof(LanguageCode) &&
           (!text[letters] || (strchr("_-@", text[letters]) && text[letters + 1]));
}

typedef struct LanguageTag {
    char language[4], script[5], region[4];
} LanguageTag;

static LanguageTag read_tag(const char *text) {
    LanguageTag tag = {0};
    for (bool first = true; *text; first = false) {
        int length = (int)strspn(text, LETTERS "0123456789");
        if (length == 4 && !first)
            (void)snprintf(tag.script, sizeof tag.script, "%.4s", text);
        else if (length <= 3)
            (void)snprintf(first ? tag.language : tag.region, sizeof tag.region, "%.*s", length,
                           text);
        text += length;
        if (*text != '_' && *text != '-')
            break;
        text++;
    }
    if (dio_is_word(tag.language, "no")) // as browsers call Bokmål
        memcpy(tag.language, "nb", 3);
    if (dio_is_word(tag.language, "zh") && !*tag.script) {
        bool traditional = dio_is_word(tag.region, "TW") || dio_is_word(tag.region, "HK") ||
                           dio_is_word(tag.region, "MO");
        memcpy(tag.script, traditional ? "Hant" : "Hans", sizeof tag.script);
    }
    return tag;
}

// The script counts most. Then comes the same region, then none, and then another.
int dio_language_match(const char *offered, const char *wanted) {
    LanguageTag a = read_tag(offered), b = read_tag(wanted);
    if (!*a.language || !dio_is_word(a.language, b.language))
        return 0;
    return 3 * dio_is_word(a.script, b.script) + (dio_is_word(a.region, b.region) ? 3
                                                  : *a.region                     ? 1
                                                                                  : 2);
}

int dio_languages_choose(const LanguageList *list, const char *wanted) {
    int best = -1;
    for (; wanted && best < 0; wanted = strpbrk(wanted, ":,")) {
        wanted += strspn(wanted, ":, ");
        for (int i = 0, most = 0; i < list->count; i++) {
            int match = dio_language_match(list->codes[i].text, wanted);
            if (match > most) {
                most = match;
                best = i;
            }
        }
    }
    return best;
}

int dio_languages_find(const LanguageList *list, const char *code) {
    for (int i = 0; i < list->count; i++)
        if (dio_is_word(list->codes[i].text, code))
            return i;
    return -1;
}

void dio_languages_add(LanguageList *list, const char *code) {
    if (list->count < MAX_LANGUAGES && dio_is_language_code(code) &&
        dio_languages_find(list, code) < 0)
        memcpy(list->codes[list->count++].text, code, strlen(code) + 1);
}

void dio_languages_add_file(const char *name, void *list) {
    char code[sizeof(LanguageCode) + 1];
    if (!dio_has_extension(name, ".po"))
        return;
    (void)snprintf(code, sizeof code, "%.*s", (int)(strlen(name) - strlen(".po")), name);
    dio_languages_add(list, code);
}

static int by_code(const void *a, const void *b) {
    return strcmp(((const LanguageCode *)a)->text, ((const LanguageCode *)b)->text);
}

void dio_languages_list(LanguageList *list, const char *folder) {
    int first = list->count;
    dio_folder_list(folder, dio_languages_add_file, list);
    qsort(list->codes + first, (size_t)(list->count - first), sizeof *list->codes, by_code);
}
