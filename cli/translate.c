#include "cli.h"

#include <diorama/extract.h>

#include <stdio.h>

static void print_line(const char *message, void *user) {
    (void)user;
    puts(message);
}

static void print_warning(const char *message, void *user) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

static int run(const Command *command, char **arguments) {
    DioExtractOptions extract = {.report = print_line, .warn = print_warning};
    const Option options[] = {
        {"--add", "CODES", "start files for these languages, such as de,ja,pt_BR", dio_parse_text,
         &extract.add},
        {"--out", "DIR", "the folder of the PO files, if not `languages` in the game's data",
         dio_parse_text, &extract.out},
        {"--no-engine", NULL, "leave out the texts of the engine's menus", dio_parse_flag,
         &extract.without_engine},
        {0}};
    const char *folder = parse_arguments(command, arguments, options, NULL);
    DioError error;
    if (dio_extract_texts(folder, &extract, &error))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return EXIT_BAD_DATA;
}

const Command translate_command = {"translate", "DIR [--add CODES]",
                                   "Bring a game's PO files up to date with its texts", run};
