// Formats that the engine does not read. Each is named in its error, with the way to convert it.
#pragma once

#include <diorama/base.h>

typedef struct ForeignFormat {
    const char *start;  // how the file begins; '?' stands for any byte, so also for a zero
    const char *marker; // text that must also be within its first kilobyte, or NULL
    const char *name;   // "a WebP image"
    const char *advice; // "convert it to PNG"
} ForeignFormat;

// Says why a reader cannot take these bytes: "this is NAME, which is not read: ADVICE" for the
// first of `formats` that they match, and otherwise `unknown`. The table ends with a zeroed row.
// Any table also knows an empty file, and one that Git LFS has not fetched. Always false.
bool dio_refuse_format(const ForeignFormat *formats, const void *bytes, size_t size,
                       const char *unknown, DioError *error);

// The first of `formats` that the bytes match, or NULL.
const ForeignFormat *dio_find_format(const ForeignFormat *formats, const void *bytes, size_t size);
