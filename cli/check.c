#include "cli.h"

#include <stdio.h>

static void print_problem(const char *message, void *unused) {
    (void)unused;
    fprintf(stderr, "%s\n", message);
}

static int run(const Command *command, char **arguments) {
    const char *level = parse_arguments(command, arguments, NULL, NULL);
    if (dio_level_check(level, print_problem, NULL) > 0)
        return EXIT_BAD_DATA;
    printf("%s: ok\n", level);
    return 0;
}

const Command check_command = {"check", "LEVEL", "List every problem in a level", run};
