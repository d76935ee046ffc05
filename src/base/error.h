// Filling in a caller's DioError.
#pragma once

#include <diorama/base.h>

#include <errno.h>
#include <string.h>

#ifdef __MINGW32__
#define DIO_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define DIO_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

// `error` may be NULL. The arguments may include its own message, to put a file name before it.
DIO_PRINTF(3, 4) void dio_set_error(DioError *error, DioErrorCode code, const char *format, ...);

// The same, as an expression that is false: return dio_fail(error, ...);
#define dio_fail(...) (dio_set_error(__VA_ARGS__), false)

static inline bool dio_out_of_memory(DioError *error) {
    return dio_fail(error, DIO_ERROR_MEMORY, "out of memory");
}

// Puts a file's name before the cause that `error` already holds. Always false.
static inline bool dio_blame_file(const char *path, DioError *error) {
    return error && dio_fail(error, error->code, "%s: %s", path, error->message);
}

// For a call on a file that has failed and set errno. Always false.
static inline bool dio_file_failed(const char *path, DioError *error) {
    return dio_fail(error, DIO_ERROR_FILE, "%s: %s", path, strerror(errno));
}

// Zeroed memory, or NULL with the error set.
void *dio_allocate(size_t count, size_t size, DioError *error);

// A copy to free(), or NULL when out of memory.
char *dio_copy_text(const char *text);
