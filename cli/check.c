#include "cli.h"
#include "lua/run.h"

#include <stdio.h>

static void print_message(const char *message, void *any) {
    *(bool *)any = true;
    fprintf(stderr, "%s\n", message);
}

static int run(const Command *command, char **arguments) {
    bool any = false;
    Patterns exclude = {0};
    DioCheckOptions check = {print_message, print_message, &any, .exclude = exclude.items,
                             .script = dio_lua_check};
    const Option options[] = {
        {"--data", NULL, "PATH is a game's data folder itself", dio_parse_flag, &check.is_data},
        {"--exclude", "PATTERN", "a name that the package leaves out; may be repeated",
         parse_pattern, &exclude},
        {0}};
    const char *path = parse_arguments(command, arguments, options, NULL);
    if (dio_check(path, &check) > 0)
        return EXIT_BAD_DATA;
    if (!any)
        printf("%s: ok\n", path);
    return 0;
}

const Command check_command = {"check", "PATH",
                               "List every problem in a level, a story, a script or a game", run};
