// A text that grows. Zeroed is empty. Running out of memory is noted, and asked about once.
#pragma once

#include "base/array.h"
#include "base/error.h"

typedef struct TextBuilder {
    ARRAY(char) bytes; // without an ending zero
    bool out_of_memory;
} TextBuilder;

void dio_build_bytes(TextBuilder *builder, const char *bytes, size_t size);
void dio_build_text(TextBuilder *builder, const char *text);
DIO_PRINTF(2, 3) void dio_build_format(TextBuilder *builder, const char *format, ...);

// The text, to free(), or NULL if memory ran out. The builder is empty again.
char *dio_build_finish(TextBuilder *builder);
