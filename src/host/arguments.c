#include "host/arguments.h"

#include "base/error.h"
#include "base/options.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

// One of the game's own options. Its text is kept as it is, for the game and for a replay.
typedef struct GameOption {
    const DioOption *option;
    const char **text;
    char name[128], expected[64];
} GameOption;

static const char *parse_game_option(const char *text, void *target) {
    GameOption *own = target;
    int low = own->option->low, high = own->option->high, value;
    *own->text = text;
    (void)snprintf(own->expected, sizeof own->expected, "a whole number from %d to %d", low, high);
    return (!low && !high) || dio_scan_whole(text, low, high, &value) ? NULL : own->expected;
}

static const char *parse_seed(const char *text, void *target) {
    Arguments *arguments = target;
    char *end;
    errno = 0;
    arguments->options.seed = strtoull(text, &end, 10);
    arguments->seeded = true;
    return isdigit((unsigned char)*text) && !*end && !errno ? NULL : "a whole number from 0 up";
}

static const char *parse_seconds(const char *text, void *target) {
    double number = 0;
    const char *end = dio_scan_double(text, &number);
    *(double *)target =
        fmax(number, 1.0 / DIO_STEP_RATE); // there is no picture before the first step
    return end && !*end && isfinite(number) && number >= 0 ? NULL : "a number from 0 up";
}

bool dio_arguments_parse(const DioGame *game, int argc, char **argv, Arguments *arguments,
                         DioError *error) {
    *arguments = (Arguments){0};
    DioAppOptions *options = &arguments->options;
    GameOption targets[DIO_MAX_OPTIONS];
    Option own[DIO_MAX_OPTIONS + 1] = {0};
    for (int i = 0; game->options && i < DIO_MAX_OPTIONS && game->options[i].name; i++) {
        const DioOption *option = &game->options[i];
        targets[i] = (GameOption){.option = option, .text = &options->values[i]};
        (void)snprintf(targets[i].name, sizeof targets[i].name, "--%s", option->name);
        own[i] =
            (Option){targets[i].name, option->value, option->help, parse_game_option, &targets[i]};
    }
    const Option shared[] = {
        {"--seed", "N", "start the random numbers from N", parse_seed, arguments},
        {"--record", "FILE", "write a replay of this run", dio_parse_text, &options->record},
        {"--replay", "FILE", "play a replay", dio_parse_text, &options->replay},
        {"--save-state", "FILE", "write the game's whole state when the run ends", dio_parse_text,
         &options->save_state},
        {"--load-state", "FILE", "start from one; with --replay, carry that on from there",
         dio_parse_text, &options->load_state},
        {"--headless", NULL, "run as fast as possible, with no window or sound", dio_parse_flag,
         &arguments->headless},
        {"--seconds", "S", "stop after S seconds of game time", parse_seconds, &options->seconds},
        {"--shot", "F.png", "save the last frame", dio_parse_text, &options->shot},
        {"--sound", "F.wav", "save the sound, and do not play it", dio_parse_text, &options->sound},
        {"--json", NULL, "print the state, time, hash and figures at the end", dio_parse_flag,
         &arguments->json},
        {"--language", "CODE", "start in this language, such as de or pt_BR", dio_parse_text,
         &options->language},
        {"--dev", NULL, "reload files that change, and let F3 show the debug pages", dio_parse_flag,
         &options->develop},
        {.name = "--help", .help = "show this"},
        {0}};
    CommandLine line = {.own = own, .shared = shared};
    if (!dio_options_parse(&line, argc - 1, argc ? argv + 1 : NULL, error))
        return false;
    if ((arguments->help = line.help)) {
        printf("usage: %s [OPTION...]\n\n", argv[0]);
        dio_options_describe(own, stdout);
        dio_options_describe(shared, stdout);
        return true;
    }
    if (options->record && options->replay)
        return dio_fail(error, DIO_ERROR_DATA, "--record and --replay cannot go together");
    return !arguments->headless || options->seconds > 0 || options->replay ||
           dio_fail(error, DIO_ERROR_DATA,
                    "--headless needs --seconds or --replay, or it would never end");
}
