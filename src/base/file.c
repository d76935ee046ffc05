#define _DEFAULT_SOURCE // NOLINT: the C library's switch for fileno

#include "base/file.h"

#include "base/error.h"
#include "base/fence.h"
#include "base/path.h"
#include "base/text.h"

#include <diorama/maths.h>

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_named(const char *path, DioError *error) {
    return path || dio_fail(error, DIO_ERROR_FILE, "no file is named: give its path");
}

// The size is that of the open file: by now, another may have been renamed over its path.
static bool read_whole(FILE *file, const char *path, size_t limit, Bytes *bytes, DioError *error) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0)
        return dio_file_failed(path, error);
    if ((uint64_t)status.st_size > limit)
        return dio_fail(error, DIO_ERROR_LIMIT, "%s: larger than the limit of %zu bytes", path,
                        limit);
    uint8_t *data = dio_allocate((size_t)status.st_size + 1, 1, error);
    size_t size = data ? fread(data, 1, (size_t)status.st_size, file) : 0;
    bool ok = data && (!ferror(file) || dio_file_failed(path, error));
    if (ok)
        *bytes = (Bytes){data, size};
    else
        free(data);
    return ok;
}

bool dio_file_read(const char *path, size_t limit, Bytes *bytes, DioError *error) {
    *bytes = (Bytes){0};
    if (!is_named(path, error) || !dio_fence_allows_reading(path, error))
        return false;
    struct stat status;
    if (stat(path, &status) != 0)
        return dio_file_failed(path, error);
    if (!S_ISREG(status.st_mode)) // opening a pipe would wait for a writer
        return dio_fail(error, DIO_ERROR_FILE, "%s: not a file", path);
    FILE *file = fopen(path, "rb");
    if (!file)
        return dio_file_failed(path, error);
    bool ok = read_whole(file, path, limit, bytes, error);
    (void)fclose(file);
    return ok;
}

bool dio_file_write(const char *path, const void *data, size_t size, DioError *error) {
    if (!is_named(path, error))
        return false;
    FILE *file = fopen(path, "wb");
    if (!file)
        return dio_file_failed(path, error);
    bool written = fwrite(data, 1, size, file) == size;
    return (fclose(file) == 0 && written) || dio_file_failed(path, error);
}

PathKind dio_path_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_MISSING;
    return S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_FILE;
}

typedef struct NameSum {
    const char *ending;
    uint64_t sum;
} NameSum;

static void add_name(const char *name, void *user) {
    NameSum *names = user;
    size_t length = strlen(name), tail = strlen(names->ending);
    if (*name != '.' && length >= tail && dio_is_word(name + length - tail, names->ending))
        names->sum += dio_hash(0, name, length);
}

uint64_t dio_file_stamp(const char *path) {
    const char *name = dio_file_name(path);
    if (*name == '*') {
        FilePath folder;
        (void)snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(name - path), path);
        NameSum names = {name + 1, 0};
        dio_folder_list(folder.text, add_name, &names);
        return names.sum;
    }
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
#if defined(__APPLE__)
    long nanoseconds = status.st_mtimespec.tv_nsec;
#elif defined(_WIN32)
    long nanoseconds = 0;
#else
    long nanoseconds = status.st_mtim.tv_nsec;
#endif
    const int64_t marks[] = {status.st_mtime, nanoseconds, status.st_size, (int64_t)status.st_ino};
    return dio_hash(0, marks, sizeof marks);
}

void dio_folder_list(const char *path, NameFn *visit, void *user) {
    DIR *folder = dio_fence_allows_reading(path, NULL) ? opendir(path) : NULL;
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        visit(entry->d_name, user);
    (void)closedir(folder);
}
