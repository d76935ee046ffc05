// printf's formats, as translators write them. Values are taken first, by the original format, and
// carry their types. So no format that is filled in with them can read what is not there.
#pragma once

#include <stdarg.h>
#include <stdbool.h>

enum { MAX_FORMAT_VALUES = 16 };

typedef struct FormatValue {
    const char *text; // if it is not NULL, the numbers are read from it
    long long whole;
    double real;
} FormatValue;

typedef struct FormatValues {
    FormatValue items[MAX_FORMAT_VALUES];
    int count;
} FormatValues;

// Whether a text is a sound format that takes a value. "50% off" is not taken for one.
bool dio_format_takes_values(const char *text);

// Whether printf could be given `translation` with the values of `original`.
bool dio_format_agrees(const char *original, const char *translation);

// None if the format is not sound.
FormatValues dio_format_take_values(const char *format, va_list arguments);

// To free(), or NULL when out of memory. A directive that has no value stays as it is written.
char *dio_format_fill(const char *format, const FormatValues *values);
