// The command line that every game has.
#pragma once

#include <diorama/drive.h>

typedef struct Arguments {
    DioAppOptions options;
    bool seeded, headless, json, help;
} Arguments;

// Prints the help, if that is asked for.
bool dio_arguments_parse(const DioGame *game, int argc, char **argv, Arguments *arguments,
                         DioError *error);
