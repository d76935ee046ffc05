#include "base/foreign.h"

#include "base/error.h"
#include "base/text.h"

enum { MARKER_REACH = 1024 };

static bool matches(const ForeignFormat *format, const char *bytes, size_t size) {
    for (size_t i = 0; format->start[i]; i++)
        if (i == size || (format->start[i] != '?' && format->start[i] != bytes[i]))
            return false;
    for (size_t i = 0; format->marker && i < size && i < MARKER_REACH; i++)
        if (has_signature(bytes + i, size - i, format->marker))
            return true;
    return !format->marker;
}

const ForeignFormat *dio_find_format(const ForeignFormat *formats, const void *bytes, size_t size) {
    for (; formats->start; formats++)
        if (matches(formats, bytes, size))
            return formats;
    return NULL;
}

bool dio_refuse_format(const ForeignFormat *formats, const void *bytes, size_t size,
                       const char *unknown, DioError *error) {
    if (size == 0)
        return dio_fail(error, DIO_ERROR_DATA, "%s: the file is empty", unknown);
    if (has_signature(bytes, size, "version https://git-lfs"))
        return dio_fail(error, DIO_ERROR_DATA,
                        "this is a Git LFS pointer, not the file itself: run 'git lfs pull'");
    const ForeignFormat *format = dio_find_format(formats, bytes, size);
    if (!format)
        return dio_fail(error, DIO_ERROR_DATA, "%s", unknown);
    return dio_fail(error, DIO_ERROR_DATA, "this is %s, which is not read: %s", format->name,
                    format->advice);
}
