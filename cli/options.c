// A command's arguments: the kinds of value that several take, its help, and bad usage.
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

const char *parse_pattern(const char *text, void *target) {
    Patterns *patterns = target;
    if (patterns->count == MAX_PATTERNS)
        return "given at most 256 times";
    return dio_parse_text(text, &patterns->items[patterns->count++]);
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

const char *parse_arguments(const Command *command, char **arguments, const Option *own,
                            const Option *shared) {
    char *operand = NULL;
    CommandLine line = {.own = own, .shared = shared, .operands = &operand, .most_operands = 1};
    int count = 0;
    while (arguments[count])
        count++;
    DioError error;
    if (!dio_options_parse(&line, count, arguments, &error))
        exit_with_usage(command, "%s", error.message);
    if (line.help) {
        printf("Usage: diorama %s %s\n%s.\n%s", command->name, command->usage, command->summary,
               own || shared ? "\n" : "");
        dio_options_describe(own, stdout);
        dio_options_describe(shared, stdout);
        exit(0);
    }
    if (!operand)
        exit_with_usage(command, "%.*s is missing", (int)strcspn(command->usage, " "),
                        command->usage);
    return operand;
}
