#include "asset/catalog/format.h"

#include "asset/catalog/text_builder.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// What a directive takes from printf's arguments.
typedef enum ArgumentType {
    ARGUMENT_NONE,
    ARGUMENT_TEXT,
    ARGUMENT_CHARACTER,
    ARGUMENT_DOUBLE,
    ARGUMENT_INT,
    ARGUMENT_LONG,
    ARGUMENT_LONG_LONG,
    ARGUMENT_SIZE,
} ArgumentType;

typedef struct Directive {
    int length;   // in bytes, from its %
    int position; // as in %2$s, or 0
    char flags[6];
    int width, precision; // -1 if there is none
    char conversion;
    ArgumentType type; // ARGUMENT_NONE for %%, and for what is no directive
} Directive;

// Up to three digits, so that no translation can ask for a gigabyte of spaces. -1 for none.
static int read_digits(const char **text) {
    int value = -1;
    for (int i = 0; i < 3 && **text >= '0' && **text <= '9'; i++)
        value = (value < 0 ? 0 : 10 * value) + *(*text)++ - '0';
    return value;
}

static ArgumentType type_of(const char *size, size_t length, char conversion) {
    bool is_long = length == 1 && *size == 'l';
    if (!conversion)
        return ARGUMENT_NONE;
    if (strchr("sc", conversion) && length == 0)
        return conversion == 's' ? ARGUMENT_TEXT : ARGUMENT_CHARACTER;
    if (strchr("fFeEgG", conversion) && (length == 0 || is_long))
        return ARGUMENT_DOUBLE;
    if (!strchr("diuoxX", conversion) || length > 2 || (length == 2 && size[0] != size[1]))
        return ARGUMENT_NONE;
    if (length == 0 || *size == 'h')
        return ARGUMENT_INT;
    if (*size == 'l')
        return is_long ? ARGUMENT_LONG : ARGUMENT_LONG_LONG;
    return length == 1 ? ARGUMENT_SIZE : ARGUMENT_NONE;
}

// `start` is at a %.
static Directive read_directive(const char *start) {
    if (start[1] == '%')
        return (Directive){.length = 2, .conversion = '%'};
    Directive directive = {.precision = -1};
    const char *at = start + 1;
    int position = read_digits(&at);
    if (position > 0 && *at++ == '$')
        directive.position = position;
    else
        at = start + 1;
    for (size_t i = 0; i + 1 < sizeof directive.flags && *at && strchr("-+ #0", *at); i++)
        directive.flags[i] = *at++;
    directive.width = read_digits(&at);
    if (*at == '.') {
        at++;
        directive.precision = read_digits(&at);
        directive.precision += directive.precision < 0;
    }
    size_t size_length = strspn(at, "hlz");
    directive.conversion = at[size_length];
    directive.type = type_of(at, size_length, directive.conversion);
    directive.length = directive.type ? (int)(at + size_length + 1 - start) : 1;
    return directive;
}

typedef struct Signature {
    ArgumentType types[MAX_FORMAT_VALUES];
    int count;
    bool sound;
    bool spaced; // a directive has a space in it, as "50% off" has
} Signature;

static Signature signature_of(const char *format) {
    Signature signature = {0};
    int next = 0;
    bool numbered = false;
    for (Directive directive; (format = strchr(format, '%')); format += directive.length) {
        directive = read_directive(format);
        if (directive.length == 2 && directive.conversion == '%')
            continue;
        numbered |= directive.position > 0;
        int index = directive.position ? directive.position - 1 : next++;
        if (!directive.type || (numbered && next) || index >= MAX_FORMAT_VALUES ||
            (signature.types[index] && signature.types[index] != directive.type))
            return (Signature){0};
        signature.types[index] = directive.type;
        signature.count = index < signature.count ? signature.count : index + 1;
        signature.spaced |= strchr(directive.flags, ' ') != NULL;
    }
    for (int i = 0; i < signature.count; i++)
        if (!signature.types[i]) // printf could not step over it
            return (Signature){0};
    signature.sound = true;
    return signature;
}

bool dio_format_takes_values(const char *text) {
    Signature signature = signature_of(text);
    return signature.count > 0 && !signature.spaced;
}

bool dio_format_agrees(const char *original, const char *translation) {
    Signature given = signature_of(original), asked = signature_of(translation);
    return asked.sound &&
           memcmp(given.types, asked.types, (size_t)asked.count * sizeof *asked.types) == 0;
}

static FormatValue whole_value(long long whole) {
    return (FormatValue){.whole = whole, .real = (double)whole};
}

FormatValues dio_format_take_values(const char *format, va_list arguments) {
    Signature signature = signature_of(format);
    FormatValues values = {.count = signature.count};
    for (int i = 0; i < signature.count; i++) {
        FormatValue *value = &values.items[i];
        // NOLINTBEGIN(bugprone-branch-clone): it does not tell va_arg's types apart
        if (signature.types[i] == ARGUMENT_TEXT) {
            const char *text = va_arg(arguments, const char *);
            value->text = text ? text : "";
        } else if (signature.types[i] == ARGUMENT_DOUBLE) {
            value->real = va_arg(arguments, double);
        } else if (signature.types[i] == ARGUMENT_LONG) {
            *value = whole_value(va_arg(arguments, long));
        } else if (signature.types[i] == ARGUMENT_LONG_LONG) {
            *value = whole_value(va_arg(arguments, long long));
        } else if (signature.types[i] == ARGUMENT_SIZE) {
            *value = whole_value((long long)va_arg(arguments, size_t));
        } else {
            *value = whole_value(va_arg(arguments, int));
        }
        // NOLINTEND(bugprone-branch-clone)
    }
    return values;
}

// Width and precision count characters, so that no letter is cut in two.
static void put_text(TextBuilder *builder, const Directive *directive, const char *text) {
    size_t size = 0;
    int count = 0;
    for (; text[size] && count != directive->precision; count++)
        for (size++; continues_character(text[size]);)
            size++;
    int padding = directive->width > count ? directive->width - count : 0;
    bool left = strchr(directive->flags, '-');
    dio_build_format(builder, "%*s%.*s%*s", left ? 0 : padding, "", (int)size, text,
                     left ? padding : 0, "");
}

// False if the text is no number.
static bool read_number(FormatValue *value) {
    const char *end = dio_scan_double(value->text, &value->real);
    if (!end || *end)
        return false;
    char *whole_end;
    value->whole = strtoll(value->text, &whole_end, 10);
    if (*whole_end)
        value->whole = (long long)fmax(fmin(value->real, 9e18), -9e18);
    return true;
}

static void put_value(TextBuilder *builder, Directive directive, FormatValue value) {
    if (directive.type == ARGUMENT_TEXT || (value.text && !read_number(&value))) {
        directive.precision = directive.type == ARGUMENT_TEXT ? directive.precision : -1;
        put_text(builder, &directive, value.text ? value.text : dio_digits(value.real).text);
        return;
    }
    if (directive.type == ARGUMENT_CHARACTER) {
        put_text(builder, &directive, (char[]){(char)value.whole, 0});
        return;
    }
    char format[16];
    bool real = directive.type == ARGUMENT_DOUBLE;
    (void)snprintf(format, sizeof format, "%%%s*.*%s%c", directive.flags, real ? "" : "ll",
                   directive.conversion);
    if (directive.type == ARGUMENT_INT && !strchr("di", directive.conversion) && !value.text)
        value.whole = (unsigned)value.whole;
    int width = directive.width < 0 ? 0 : directive.width;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" // it is put together just above
    if (real)
        dio_build_format(builder, format, width, directive.precision, value.real);
    else
        dio_build_format(builder, format, width, directive.precision, value.whole);
#pragma GCC diagnostic pop
}

char *dio_format_fill(const char *format, const FormatValues *values) {
    TextBuilder builder = {0};
    int next = 0;
    for (const char *start; (start = strchr(format, '%'));) {
        dio_build_bytes(&builder, format, (size_t)(start - format));
        Directive directive = read_directive(start);
        int index = !directive.type ? 0 : directive.position ? directive.position - 1 : next++;
        if (directive.type && index < values->count)
            put_value(&builder, directive, values->items[index]);
        else
            dio_build_bytes(&builder, start, directive.type ? (size_t)directive.length : 1);
        format = start + directive.length;
    }
    dio_build_text(&builder, format);
    return dio_build_finish(&builder);
}
