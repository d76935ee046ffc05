#include "level/loader.h"

#include "level/json.h"
#include "level/pictures.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PROBLEMS_IN_FILE = 1000, MAX_WARNINGS = 1000, BLOCK_OVERHEAD = 32 };

void dio_loader_close(Loader *loader) {
    dio_path_cache_free(&loader->paths);
    dio_forget_pictures(loader);
    dio_forget_trees(loader);
    free(loader->warned.slots);
}

void dio_kept_free(Kept *kept) {
    for (int i = 0; i < kept->sheets.count; i++)
        dio_sheet_release(kept->sheets.items[i]);
    for (int i = 0; i < kept->memory.count; i++)
        free(kept->memory.items[i]);
    free(kept->files.items);
    free(kept->wanted.items);
    free(kept->warnings.items);
    free(kept->sheets.items);
    free(kept->memory.items);
}

// ---- Problems and warnings

// "file:line: ", `label` and the cause.
static DioError place_message(FilePlace place, DioErrorCode code, const char *label,
                              const char *cause) {
    DioError placed;
    if (place.line)
        dio_set_error(&placed, code, "%s:%d: %s%s", place.file, place.line, label, cause);
    else if (place.file)
        dio_set_error(&placed, code, "%s: %s%s", place.file, label, cause);
    else
        dio_set_error(&placed, code, "%s%s", label, cause);
    // A message quotes its file, which must not get to steer a terminal.
    for (char *at = placed.message; *at; at++)
        if ((unsigned char)*at < ' ' && *at != '\t')
            *at = '?';
    return placed;
}

bool dio_loader_stopped(const Loader *loader) {
    return loader->overspent || (loader->report ? loader->problems_in_file > MAX_PROBLEMS_IN_FILE
                                                : loader->problems > 0);
}

static bool soften(Loader *loader, const DioError *error) {
    if (loader->held && loader->held->error.code == DIO_OK)
        *loader->held = (HeldProblem){loader->place, *error};
    else if (!loader->held && loader->excuse)
        dio_warn(loader, "%s. %s%s%s", error->message, loader->excuse,
                 loader->key ? ", as in game." : "", loader->key ? loader->key : "");
    return loader->muted || loader->held || loader->excuse;
}

void dio_report_error(Loader *loader, const DioError *error) {
    bool grave = error->code == DIO_ERROR_MEMORY || error->code == DIO_ERROR_LIMIT;
    loader->faults++;
    if (dio_loader_stopped(loader) || (!grave && soften(loader, error)))
        return;
    loader->problems++;
    loader->problems_in_file++;
    const char *cause = loader->problems_in_file > MAX_PROBLEMS_IN_FILE
                            ? "too many problems: the rest of this file is not checked"
                            : error->message;
    DioError placed = place_message(loader->place, error->code, "", cause);
    if (loader->report)
        loader->report(placed.message, loader->user);
    else if (loader->error)
        *loader->error = placed;
}

DIO_PRINTF(3, 0)
static void report_as(Loader *loader, DioErrorCode code, const char *format, va_list arguments) {
    DioError error = {.code = code};
    (void)vsnprintf(error.message, sizeof error.message, format, arguments);
    dio_report_error(loader, &error);
}

void dio_report(Loader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_as(loader, DIO_ERROR_DATA, format, arguments);
    va_end(arguments);
}

bool dio_past_limit(Loader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_as(loader, DIO_ERROR_LIMIT, format, arguments);
    va_end(arguments);
    return false;
}

const char *dio_excuse(Loader *loader, const char *excuse) {
    const char *before = loader->excuse;
    loader->excuse = excuse;
    return before;
}

void dio_report_held(Loader *loader, HeldProblem *held) {
    if (held->error.code == DIO_OK)
        return;
    FilePlace place = loader->place;
    loader->place = held->place;
    dio_report_error(loader, &held->error);
    loader->place = place;
    held->error.code = DIO_OK;
}

void dio_warn(Loader *loader, const char *format, ...) {
    TextList *warnings = &loader->kept.warnings;
    if (loader->muted || dio_loader_stopped(loader) || warnings->count > MAX_WARNINGS)
        return;
    DioError cause = {.message = "too many warnings: the rest are left out"};
    va_list arguments;
    va_start(arguments, format);
    if (warnings->count < MAX_WARNINGS)
        (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    DioError placed = place_message(loader->place, DIO_OK, "warning: ", cause.message);
    if (dio_names_get(&loader->warned, placed.message))
        return;
    char *text = dio_keep_text(loader, "%s", placed.message);
    if (text)
        dio_allocated(loader,
                      dio_names_set(&loader->warned, text, text) && array_push(warnings, text));
}

// ---- Memory and files

uint64_t dio_budget(const Loader *loader) {
    return loader->budget ? loader->budget : (uint64_t)MAX_LEVEL_MEGABYTES << 20;
}

bool dio_can_spend(Loader *loader, uint64_t bytes) {
    if (!loader->overspent && loader->bytes_spent + bytes <= dio_budget(loader))
        return true;
    dio_past_limit(loader, "this needs more memory than the limit of %d MB",
                   (int)(dio_budget(loader) >> 20));
    loader->overspent = true;
    return false;
}

bool dio_spend(Loader *loader, uint64_t bytes) {
    bool allowed = dio_can_spend(loader, bytes);
    loader->bytes_spent += allowed ? bytes : 0;
    return allowed;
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
    loader->place = (FilePlace){path, 0};
    loader->problems_in_file = 0;
    loader->muted = false;
}

void dio_check_packaged(Loader *loader, const char *path) {
    bool asked = loader->why_left_out && dio_path_kind(path) != PATH_MISSING;
    const char *why = asked ? loader->why_left_out(path, loader->user) : NULL;
    if (why)
        dio_report(loader, "%s %s, so the packaged game will lack it", path, why);
}

void dio_note_file(Loader *loader, const char *path) {
    dio_check_packaged(loader, path);
    dio_allocated(loader, array_push(&loader->kept.files, path));
}

void dio_note_wanted(Loader *loader, const char *path) {
    dio_allocated(loader, path && array_push(&loader->kept.wanted, path));
}

const char *dio_find_path(Loader *loader, const char *folder, const char *name) {
    FilePath found;
    DioError error;
    if (!dio_path_resolve(&loader->paths, folder, name, &found, &error))
        dio_report_error(loader, &error);
    const char *path = dio_keep_text(loader, "%s", found.text);
    return path ? path : "";
}

const char *dio_folder_of(Loader *loader, const char *path) {
    const char *folder = dio_keep_text(loader, "%.*s", (int)(dio_file_name(path) - path), path);
    return folder ? folder : "";
}

bool dio_read_file(Loader *loader, const char *path, size_t limit, Bytes *file) {
    DioError error;
    dio_note_file(loader, path);
    if (dio_loader_stopped(loader))
        return false;
    if (!dio_file_read(path, limit, file, &error)) {
        dio_explain_missing(loader, path, &error);
        dio_report_error(loader, &error);
        return false;
    }
    // A parser makes a copy or two.
    if (dio_spend(loader, (uint64_t)file->size * 3))
        return true;
    free(file->data);
    return false;
}

void *dio_keep(Loader *loader, void *memory) {
    if (memory && array_push(&loader->kept.memory, memory))
        return memory;
    free(memory);
    dio_allocated(loader, false);
    return NULL;
}

void *dio_keep_new(Loader *loader, size_t size) {
    return dio_spend(loader, size + BLOCK_OVERHEAD) ? dio_keep(loader, malloc(size)) : NULL;
}

void *dio_keep_copy(Loader *loader, const void *bytes, size_t size) {
    void *copy = dio_keep_new(loader, size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

char *dio_keep_text(Loader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = dio_keep_new(loader, size);
    if (text) {
        va_start(arguments, format);
        (void)vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

char *dio_keep_lower_case(Loader *loader, const char *text) {
    return dio_spend(loader, strlen(text) + BLOCK_OVERHEAD) ? dio_keep(loader, dio_lower_case(text))
                                                            : NULL;
}

void *dio_keep_named(Loader *loader, Names *names, const char *name, const void *bytes,
                     size_t size) {
    const char *key = dio_keep_copy(loader, name, strlen(name) + 1);
    void *copy = key ? dio_keep_copy(loader, bytes, size) : NULL;
    return copy && dio_allocated(loader, dio_names_set(names, key, copy)) ? copy : NULL;
}
