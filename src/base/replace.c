#define _POSIX_C_SOURCE 200809L // NOLINT: the C library's switch for fsync and fileno

#include "base/replace.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define fsync _commit
#endif

static bool rename_over(const char *from, const char *to, DioError *error) {
#ifdef _WIN32
    // There, rename refuses to replace a file.
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
           dio_fail(error, DIO_ERROR_FILE, "%s: cannot be replaced", to);
#else
    return rename(from, to) == 0 || dio_file_failed(to, error);
#endif
}

static bool write_to_disk(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written =
        fwrite(data, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    return fclose(file) == 0 && written;
}

bool dio_file_replace(const char *path, const void *data, size_t size, DioError *error) {
    size_t length = strlen(path) + 32;
    char *draft = dio_allocate(length, 1, error);
    if (!draft)
        return false;
    // Two copies of a game must not write into the same draft.
    (void)snprintf(draft, length, "%s.%ld.new", path, (long)getpid());
    bool ok = write_to_disk(draft, data, size) ? rename_over(draft, path, error)
                                               : dio_file_failed(path, error);
    if (!ok)
        (void)remove(draft);
    free(draft);
    return ok;
}

bool dio_file_can_write(const char *path, DioError *error) {
    FILE *file = fopen(path, "ab");
    return (file && fclose(file) == 0) || dio_file_failed(path, error);
}
