// The command line that every game has.
#pragma once

#include <diorama/drive.h>

#include <stdio.h>

typedef struct Arguments {
    DioAppOptions options;
    bool seeded, headless, json, help;
} Arguments;

bool dio_arguments_parse(const DioGame *game, int argc, char **argv, Arguments *arguments,
                         DioError *error);
void dio_arguments_describe(const DioGame *game, const char *program, FILE *out);
