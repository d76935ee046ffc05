#include "lua/run.h"

#include "cli.h"

#include <stdio.h>
#include <string.h>

static int run(const Command *command, char **arguments) {
    const char *folder = arguments[0];
    if (folder && strcmp(folder, "--help") == 0) {
        printf(
            "Usage: diorama run DIR [OPTION...]\n%s.\n\nThe options are those of every game, and "
            "the game's own. `diorama run DIR --help` lists them.\n",
            command->summary);
        return 0;
    }
    if (!folder || *folder == '-')
        exit_with_usage(command, folder ? "DIR comes before the options" : "DIR is missing");
    char program[1024];
    snprintf(program, sizeof program, "diorama run %s", folder);
    arguments[0] = program;
    int count = 0;
    while (arguments[count])
        count++;
    return dio_lua_run(folder, NULL, false, count, arguments);
}

const Command run_command = {"run", "DIR", "Run the game in DIR/main.lua", run};
