#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *dio_version(void) {
    return DIO_VERSION;
}

void dio_set_error(DioError *error, DioErrorCode code, const char *format, ...) {
    if (!error)
        return;
    DioError filled = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(filled.message, sizeof filled.message, format, arguments);
    va_end(arguments);
    *error = filled;
}

void *dio_allocate(size_t count, size_t size, DioError *error) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        dio_out_of_memory(error);
    return memory;
}

char *dio_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}
