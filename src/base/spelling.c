#include "base/spelling.h"

#include "base/array.h"
#include "base/maths.h"
#include "base/text.h"

enum { MAX_LETTERS = 32 };

typedef struct Letters {
    char text[MAX_LETTERS + 1];
    int count; // 0 for a text that is too long to be a name
} Letters;

// In lower case, without what parts words, and with a doubled letter once.
static Letters letters_of(const char *text) {
    Letters letters = {0};
    for (; *text; text++) {
        char letter = (char)(*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text);
        if (letter == ' ' || letter == '_' || letter == '-' || letter == '.' ||
            (letters.count > 0 && letters.text[letters.count - 1] == letter))
            continue;
        if (letters.count == MAX_LETTERS)
            return (Letters){0};
        letters.text[letters.count++] = letter;
    }
    return letters;
}

static bool is_plural(const Letters *many, const Letters *one) {
    const char *ending = many->text + one->count;
    return one->count >= 3 && strncmp(many->text, one->text, (size_t)one->count) == 0 &&
           (strcmp(ending, "s") == 0 || strcmp(ending, "es") == 0);
}

// Whether at most `swaps` swaps of neighbours, or `slips` slips of any kind, turn one into the
// other. It recurses once for each slip.
static bool is_within(const char *a, const char *b, int swaps, int slips) {
    while (*a && *a == *b)
        a++, b++;
    if (!*a && !*b)
        return true;
    if (swaps > 0 && *a && *b && a[0] == b[1] && a[1] == b[0] &&
        is_within(a + 2, b + 2, swaps - 1, slips - 1))
        return true;
    return slips > 0 && ((*a && is_within(a + 1, b, swaps - 1, slips - 1)) ||
                         (*b && is_within(a, b + 1, swaps - 1, slips - 1)) ||
                         (*a && *b && is_within(a + 1, b + 1, swaps - 1, slips - 1)));
}

// Words that games use for their own ends, and that happen to lie near one of the engine's.
static bool is_everyday_word(const char *text) {
    static const char *const words[] = {
        "angel",  "animations", "ankle",  "ceiling", "colon", "colors", "direction",
        "fame",   "flame",      "floor",  "frames",  "names", "patch",  "pinch",
        "played", "players",    "prayer", "sale",    "scare", "sold",   "stale"};
    for (int i = 0; i < COUNT_OF(words); i++)
        if (dio_is_word(text, words[i]))
            return true;
    return false;
}

bool dio_is_near(const char *text, const char *word) {
    // People seldom slip on the first letter, and "weight" is not meant for "height".
    if (!dio_starts_with_word(text + strspn(text, " _"), word, 1) || dio_is_word(text, word))
        return false;
    Letters written = letters_of(text), meant = letters_of(word);
    int slips = (meant.count >= 5) + (meant.count >= 9);
    int swaps = max_i(slips, strlen(word) >= 4);
    return written.count > 0 &&
           (is_plural(&written, &meant) || is_plural(&meant, &written) ||
            is_within(written.text, meant.text, swaps, slips)) &&
           !is_everyday_word(text);
}
