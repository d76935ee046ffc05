#include "level/loader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { MAX_PROBLEMS_IN_FILE = 1000 };

bool dio_loader_stopped(const Loader *loader) {
    return loader->report ? loader->problems_in_file > MAX_PROBLEMS_IN_FILE : loader->problems > 0;
}

void dio_report_error(Loader *loader, const DioError *error) {
    if (dio_loader_stopped(loader) || (loader->muted && error->code != DIO_ERROR_MEMORY))
        return;
    loader->problems++;
    loader->problems_in_file++;
    const char *cause = loader->problems_in_file > MAX_PROBLEMS_IN_FILE
                            ? "too many problems: the rest of this file is not checked"
                            : error->message;
    DioError placed;
    if (loader->place.line)
        dio_set_error(&placed, error->code, "%s:%d: %s", loader->place.file, loader->place.line,
                      cause);
    else if (loader->place.file)
        dio_set_error(&placed, error->code, "%s: %s", loader->place.file, cause);
    else
        placed = *error;
    if (loader->report)
        loader->report(placed.message, loader->user);
    else if (loader->error)
        *loader->error = placed;
}

void dio_report(Loader *loader, const char *format, ...) {
    DioError error = {.code = DIO_ERROR_DATA};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    dio_report_error(loader, &error);
}

bool dio_allocated(Loader *loader, bool allocated) {
    if (!allocated) {
        DioError error;
        dio_out_of_memory(&error);
        dio_report_error(loader, &error);
    }
    return allocated;
}

void dio_loader_enter(Loader *loader, const char *path) {
    loader->place = (Place){path, 0};
    loader->problems_in_file = 0;
    loader->muted = false;
}

void dio_note_file(Loader *loader, const char *path) {
    dio_allocated(loader, array_push(&loader->level->files, path));
}

void *dio_keep(Loader *loader, void *memory) {
    if (memory && array_push(&loader->level->memory, memory))
        return memory;
    free(memory);
    dio_allocated(loader, false);
    return NULL;
}

void *dio_keep_copy(Loader *loader, const void *bytes, size_t size) {
    void *copy = dio_keep(loader, malloc(size));
    return copy ? memcpy(copy, bytes, size) : NULL;
}

char *dio_keep_text(Loader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = dio_keep(loader, malloc(size));
    if (text) {
        va_start(arguments, format);
        (void)vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

static utf8proc_int32_t to_lower(utf8proc_int32_t character, void *unused) {
    (void)unused;
    return utf8proc_tolower(character);
}

char *dio_keep_lower_case(Loader *loader, const char *text) {
    utf8proc_uint8_t *lower = NULL;
    // Composing makes a name as macOS stores it equal to the same name as it is typed.
    utf8proc_ssize_t size =
        utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &lower,
                            UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE, to_lower, NULL);
    return dio_keep(loader, size < 0 ? dio_copy_text(text) : (char *)lower);
}

void *dio_keep_named(Loader *loader, Names *names, const char *name, const void *bytes,
                     size_t size) {
    const char *key = dio_keep_copy(loader, name, strlen(name) + 1);
    void *copy = key ? dio_keep_copy(loader, bytes, size) : NULL;
    return copy && dio_allocated(loader, dio_names_set(names, key, copy)) ? copy : NULL;
}
