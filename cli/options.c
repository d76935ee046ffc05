// Reading a command's arguments by a list of its options, which also gives its --help.
#include "cli.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool scan_numbers(const char *text, const char *separators, float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtof(text, &end);
        if (end == text || !isfinite(numbers[i]))
            return false;
        end += strspn(end, " ");
        if (i == count - 1 ? *end != 0 : !*end || !strchr(separators, *end))
            return false;
        text = end + 1;
    }
    return true;
}

bool is_whole(float number, int low, int high) {
    return number >= (float)low && number <= (float)high && number == floorf(number);
}

const char *parse_flag(const char *text, void *target) {
    (void)text;
    *(bool *)target = true;
    return NULL;
}

const char *parse_text(const char *text, void *target) {
    *(const char **)target = text;
    return *text ? NULL : "a name";
}

const char *parse_count(const char *text, void *target) {
    float number;
    if (!scan_numbers(text, "", &number, 1) || !is_whole(number, 1, 1000000))
        return "a whole number from 1 to a million";
    *(int *)target = (int)number;
    return NULL;
}

const char *parse_number(const char *text, void *target) {
    return scan_numbers(text, "", target, 1) ? NULL : "a number";
}

void exit_with_usage(const Command *command, const char *format, ...) {
    fprintf(stderr, "diorama %s: ", command->name);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nUsage: diorama %s %s (--help lists the options)\n", command->name,
            command->usage);
    exit(EXIT_BAD_USAGE);
}

static void print_options(const Option *options) {
    if (options)
        putchar('\n');
    for (; options && options->name; options++)
        printf("  %s %-*s %s\n", options->name, 20 - (int)strlen(options->name),
               options->value ? options->value : "", options->help);
}

static const Option *find_option(const Option *options, const char *name, size_t length) {
    for (; options && options->name; options++)
        if (strncmp(options->name, name, length) == 0 && !options->name[length])
            return options;
    return NULL;
}

// Reads `--name`, `--name value` or `--name=value`, and returns its last argument.
static char **read_option(const Command *command, char **argument, const Option *own,
                          const Option *shared) {
    const char *name = *argument;
    size_t length = strcspn(name, "=");
    const Option *option = find_option(own, name, length);
    if (!option)
        option = find_option(shared, name, length);
    if (!option)
        exit_with_usage(command, "unknown option '%.*s'", (int)length, name);
    if (!option->value && name[length])
        exit_with_usage(command, "%s takes no value", option->name);
    const char *text = !option->value ? "" : name[length] ? name + length + 1 : *++argument;
    if (!text || (!name[length] && strncmp(text, "--", 2) == 0))
        exit_with_usage(command, "%s needs %s after it", option->name, option->value);
    const char *expected = option->parse(text, option->target);
    if (expected)
        exit_with_usage(command, "%s must be %s, not '%s'", option->name, expected, text);
    return argument;
}

const char *parse_arguments(const Command *command, char **arguments, const Option *own,
                            const Option *shared) {
    const char *operand = NULL;
    bool options_ended = false;
    for (; *arguments; arguments++) {
        const char *argument = *arguments;
        if (options_ended || argument[0] != '-') {
            if (operand)
                exit_with_usage(command, "unexpected argument '%s'", argument);
            operand = argument;
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            printf("Usage: diorama %s %s\n%s.\n", command->name, command->usage, command->summary);
            print_options(own);
            print_options(shared);
            exit(0);
        } else {
            arguments = read_option(command, arguments, own, shared);
        }
    }
    if (!operand)
        exit_with_usage(command, "%.*s is missing", (int)strcspn(command->usage, " "),
                        command->usage);
    return operand;
}
