#include "asset/catalog/text_builder.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// For `size` more bytes and a zero.
static bool make_room(TextBuilder *builder, size_t size) {
    builder->out_of_memory |= size >= (size_t)(INT_MAX - builder->bytes.count) ||
                              !array_reserve(&builder->bytes, builder->bytes.count + (int)size + 1);
    return !builder->out_of_memory;
}

void dio_build_bytes(TextBuilder *builder, const char *bytes, size_t size) {
    if (!make_room(builder, size))
        return;
    memcpy(builder->bytes.items + builder->bytes.count, bytes, size);
    builder->bytes.count += (int)size;
}

void dio_build_text(TextBuilder *builder, const char *text) {
    dio_build_bytes(builder, text, strlen(text));
}

void dio_build_format(TextBuilder *builder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size < 0 || !make_room(builder, (size_t)size))
        return;
    va_start(arguments, format);
    (void)vsnprintf(builder->bytes.items + builder->bytes.count, (size_t)size + 1, format,
                    arguments);
    va_end(arguments);
    builder->bytes.count += size;
}

char *dio_build_finish(TextBuilder *builder) {
    char *text = NULL;
    if (make_room(builder, 0)) {
        text = builder->bytes.items;
        text[builder->bytes.count] = 0;
    } else {
        free(builder->bytes.items);
    }
    *builder = (TextBuilder){0};
    return text;
}
