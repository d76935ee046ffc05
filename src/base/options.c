#include "base/options.h"

#include <string.h>

// An expression that is false.
#define misuse(error, ...)                                                             \
    ((error) ? (void)((error)->code = DIO_ERROR_DATA,                                  \
                      snprintf((error)->message, sizeof(error)->message, __VA_ARGS__)) \
             : (void)0,                                                                \
     false)

const char *dio_parse_flag(const char *text, void *target) {
    (void)text;
    *(bool *)target = true;
    return NULL;
}

const char *dio_parse_text(const char *text, void *target) {
    *(const char **)target = text;
    return *text ? NULL : "a name";
}

void dio_options_describe(const Option *options, FILE *out) {
    enum { COLUMN = 23 };
    for (; options && options->name; options++) {
        int used = fprintf(out, "  %s %s", options->name, options->value ? options->value : "");
        fprintf(out, "%*s %s\n", used < COLUMN ? COLUMN - used : 0, "",
                options->help ? options->help : "");
    }
}

static const Option *find(const Option *options, const char *name, size_t length) {
    for (; options && options->name; options++)
        if (strncmp(options->name, name, length) == 0 && !options->name[length])
            return options;
    return NULL;
}

// Leaves `at` on the option's last word.
static bool read_option(const CommandLine *line, int count, char **words, int *at,
                        DioError *error) {
    const char *word = words[*at];
    size_t length = strcspn(word, "=");
    const Option *option = find(line->own, word, length);
    if (!option && !(option = find(line->shared, word, length)))
        return misuse(error, "unknown option '%.*s'", (int)length, word);
    const char *text = word[length] ? word + length + 1 : "";
    if (word[length] && !option->value)
        return misuse(error, "%s takes no value", option->name);
    if (!word[length] && option->value) {
        if (*at + 1 == count || strncmp(words[*at + 1], "--", 2) == 0)
            return misuse(error, "%s needs a value: %s", option->name, option->value);
        text = words[++*at];
    }
    const char *expected = option->parse(text, option->target);
    return !expected || misuse(error, "%s takes %s, not '%s'", option->name, expected, text);
}

bool dio_options_parse(CommandLine *line, int count, char **words, DioError *error) {
    bool options_ended = false;
    for (int i = 0; i < count && !line->help; i++) {
        if (options_ended || words[i][0] != '-') {
            if (line->operand_count == line->most_operands)
                return misuse(error, "unexpected argument '%s'", words[i]);
            line->operands[line->operand_count++] = words[i];
        } else if (strcmp(words[i], "--") == 0) {
            options_ended = true;
        } else if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            line->help = true;
        } else if (!read_option(line, count, words, &i, error)) {
            return false;
        }
    }
    return true;
}
