// Filling in a caller's DioError.
#pragma once

#include <diorama/base.h>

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

// Zeroed memory, or NULL with the error set.
void *dio_allocate(size_t count, size_t size, DioError *error);

// A copy to free(), or NULL when out of memory.
char *dio_copy_text(const char *text);
