#include "host/arguments.h"

#include "app/app.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SEED, RECORD, REPLAY, HEADLESS, SECONDS, SHOT, SOUND, JSON, DEV, HELP, COMMON_COUNT };

static const DioOption common[COMMON_COUNT + 1] = {
    [SEED] = {.name = "seed", .value = "N", .help = "start the random numbers from N"},
    [RECORD] = {.name = "record", .value = "FILE", .help = "write a replay of this run"},
    [REPLAY] = {.name = "replay", .value = "FILE", .help = "play a replay"},
    [HEADLESS] = {.name = "headless", .help = "run as fast as possible, with no window or sound"},
    [SECONDS] = {.name = "seconds", .value = "S", .help = "stop after S seconds of game time"},
    [SHOT] = {.name = "shot", .value = "F.png", .help = "save the last frame"},
    [SOUND] = {.name = "sound", .value = "F.wav", .help = "save the sound, and do not play it"},
    [JSON] = {.name = "json", .help = "print the state, time, hash and figures at the end"},
    [DEV] = {.name = "dev", .help = "reload files that change, and let F3 show the debug pages"},
    [HELP] = {.name = "help", .help = "show this"},
};

static void describe(const DioOption *options, FILE *out) {
    for (; options && options->name; options++) {
        int used = fprintf(out, "  --%s %s", options->name, options->value ? options->value : "");
        fprintf(out, "%*s %s\n", used < 20 ? 20 - used : 0, "", options->help ? options->help : "");
    }
}

void dio_arguments_describe(const DioGame *game, const char *program, FILE *out) {
    fprintf(out, "usage: %s [OPTION...]\n\n", program);
    describe(game->options, out);
    describe(common, out);
}

// Which option "--name" or "--name=value" is, or -1.
static int find(const DioOption *options, const char *word) {
    size_t length = strcspn(word, "=");
    for (int i = 0; options && i < DIO_MAX_OPTIONS && options[i].name; i++)
        if (length == 2 + strlen(options[i].name) && strncmp(word, "--", 2) == 0 &&
            strncmp(word + 2, options[i].name, length - 2) == 0)
            return i;
    return -1;
}

#define misuse(...) dio_fail(error, DIO_ERROR_DATA, __VA_ARGS__)

static bool gather(const DioGame *game, int argc, char **argv, const char **own,
                   const char **shared, DioError *error) {
    for (int i = 1; i < argc; i++) {
        const char *word = strcmp(argv[i], "-h") == 0 ? "--help" : argv[i];
        bool is_own = find(game->options, word) >= 0;
        const DioOption *options = is_own ? game->options : common;
        int index = find(options, word);
        if (index < 0)
            return misuse("unknown option '%s'", word);
        const DioOption *option = &options[index];
        const char *equals = strchr(word, '=');
        if (equals && !option->value)
            return misuse("--%s takes no value", option->name);
        if (!equals && option->value && (i + 1 == argc || strncmp(argv[i + 1], "--", 2) == 0))
            return misuse("--%s needs a value: %s", option->name, option->value);
        const char *value = equals ? equals + 1 : option->value ? argv[++i] : "";
        if (!dio_option_accepts(option, value, error))
            return false;
        (is_own ? own : shared)[index] = value;
    }
    return true;
}

static bool parse_seed(const char *text, uint64_t *seed, DioError *error) {
    char *end;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return (isdigit((unsigned char)*text) && !*end && !errno) ||
           misuse("--seed takes a whole number from 0 up, not '%s'", text);
}

static bool parse_seconds(const char *text, double *seconds, DioError *error) {
    double number = 0;
    const char *end = dio_scan_double(text, &number);
    *seconds = fmax(number, 1.0 / DIO_STEP_RATE); // there is no picture before the first step
    return (end && !*end && isfinite(number) && number >= 0) ||
           misuse("--seconds takes a number from 0 up, not '%s'", text);
}

bool dio_arguments_parse(const DioGame *game, int argc, char **argv, Arguments *arguments,
                         DioError *error) {
    const char *given[COMMON_COUNT] = {0};
    *arguments = (Arguments){0};
    DioAppOptions *options = &arguments->options;
    if (!gather(game, argc, argv, options->values, given, error) ||
        (given[SEED] && !parse_seed(given[SEED], &options->seed, error)) ||
        (given[SECONDS] && !parse_seconds(given[SECONDS], &options->seconds, error)))
        return false;
    options->record = given[RECORD];
    options->replay = given[REPLAY];
    options->shot = given[SHOT];
    options->sound = given[SOUND];
    options->develop = given[DEV];
    arguments->seeded = given[SEED];
    arguments->headless = given[HEADLESS];
    arguments->json = given[JSON];
    arguments->help = given[HELP];
    if (given[RECORD] && given[REPLAY])
        return misuse("--record and --replay cannot go together");
    if (given[HEADLESS] && !given[SECONDS] && !given[REPLAY] && !given[HELP])
        return misuse("--headless needs --seconds or --replay, or it would never end");
    return true;
}
