// The `diorama` program.
#include "cli.h"

#include <stdio.h>
#include <string.h>

static const Command *const commands[] = {
    &new_command,  &run_command,   &export_command, &play_command,      &render_command,
    &pick_command, &check_command, &bench_command,  &translate_command, NULL,
};

static void print_help(FILE *stream) {
    fputs("Usage: diorama COMMAND ARGUMENTS\n\n", stream);
    for (const Command *const *command = commands; *command; command++)
        fprintf(stream, "  %-9s %-24s %s\n", (*command)->name, (*command)->usage,
                (*command)->summary);
    fputs(
        "\n`diorama COMMAND --help` lists a command's options, and `diorama --version` gives the\n"
        "version. The exit status is 0 on success, 1 for bad data and 2 for bad usage.\n",
        stream);
}

static int run(const char *name, char **arguments) {
    for (const Command *const *command = commands; *command; command++)
        if (strcmp(name, (*command)->name) == 0)
            return (*command)->run(*command, arguments);
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_help(stdout);
        return 0;
    }
    if (strcmp(name, "--version") == 0) {
        printf("diorama %s\n", dio_version());
        return 0;
    }
    fprintf(stderr, "diorama: unknown command '%s'\n\n", name);
    print_help(stderr);
    return EXIT_BAD_USAGE;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_USAGE;
    }
    int status = run(argv[1], argv + 2);
    if (fflush(stdout) != 0) {
        perror("diorama: standard output");
        return EXIT_BAD_DATA;
    }
    return status;
}
