#include "lua/export.h"

#include "cli.h"

#include <stdio.h>
#include <string.h>

static const char *parse_target(const char *text, void *target) {
    for (int i = 0; dio_export_targets[i]; i++)
        if (strcmp(text, dio_export_targets[i]) == 0) {
            *(int *)target = i;
            return NULL;
        }
    return "web, linux or windows";
}

static void print_message(const char *message, void *user) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

static int run(const Command *command, char **arguments) {
    int target = -1;
    Patterns exclude = {0};
    ExportOptions job = {.exclude = exclude.items, .tell = print_message};
    const Option options[] = {
        {"--to", "web|linux|windows", "one page, a .tar.gz or a .zip", parse_target, &target},
        {"--out", "FILE", "the file to write", dio_parse_text, &job.out},
        {"--exclude", "PATTERN", "a name to leave out, such as '*.psd'; may be repeated",
         parse_pattern, &exclude},
        {0}};
    job.folder = parse_arguments(command, arguments, options, NULL);
    if (target < 0 || !job.out || !*job.out)
        exit_with_usage(command, "%s is missing", target < 0 ? "--to" : "--out");
    if (!*job.folder)
        exit_with_usage(command, "DIR is empty");
    job.target = (ExportTarget)target;
    DioError error;
    bool ok = dio_lua_export(&job, &error);
    if (ok)
        printf("Wrote %s\n", job.out);
    return finish(ok, &error);
}

const Command export_command = {"export", "DIR --to T --out FILE",
                                "Make a game in Lua into one file for its players", run};
