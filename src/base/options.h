// Reading a command line by lists of its options, which also give its help. Games, the `diorama`
// program and the benchmark share this, so it depends on nothing else in the library.
#pragma once

#include <diorama/base.h>

#include <stdio.h>

// A list of options ends with one whose name is NULL.
typedef struct Option {
    const char *name;  // "--out"
    const char *value; // "F.png" in the help; NULL for an option that takes none
    const char *help;
    const char *(*parse)(const char *text, void *target); // NULL, or what the text should have been
    void *target;
} Option;

const char *dio_parse_flag(const char *text, void *target); // bool
const char *dio_parse_text(const char *text, void *target); // const char *, not empty

typedef struct CommandLine {
    const Option *own, *shared; // either may be NULL; a name that is in both is the first's
    char **operands;            // gets the words that are not options
    int most_operands, operand_count;
    bool help; // -h or --help was met, and the words after it were not read
} CommandLine;

// Reads `--name`, `--name value` and `--name=value`. After `--` every word is an operand.
bool dio_options_parse(CommandLine *line, int count, char **words, DioError *error);

void dio_options_describe(const Option *options, FILE *out);
