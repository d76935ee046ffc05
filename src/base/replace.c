#define _DEFAULT_SOURCE // NOLINT: the C library's switch for fsync, fileno and flock

#include "base/replace.h"

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define fsync _commit
#else
#include <sys/file.h>
#endif

enum { NO_LOCK = -1, LOCK_TRIES = 1000, LOCK_PAUSE = 2000 }; // the last is in microseconds

// ---- Locks. `try_lock` is false if another program has the lock.

#ifdef _WIN32
static bool try_lock(const char *folder, FolderLock *lock) {
    FilePath path;
    dio_path_join(folder, "lock", &path, NULL);
    lock->handle = (intptr_t)CreateFileA(path.text, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS,
                                         FILE_ATTRIBUTE_HIDDEN, NULL);
    return lock->handle != NO_LOCK || GetLastError() != ERROR_SHARING_VIOLATION;
}

void dio_folder_unlock(FolderLock lock) {
    if (lock.handle != NO_LOCK)
        CloseHandle((HANDLE)lock.handle);
}
#else
static bool try_lock(const char *folder, FolderLock *lock) {
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    bool taken = file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (taken)
        (void)close(file);
    lock->handle = taken ? NO_LOCK : file;
    return !taken;
}

void dio_folder_unlock(FolderLock lock) {
    if (lock.handle != NO_LOCK)
        (void)close((int)lock.handle);
}
#endif

bool dio_folder_lock(const char *folder, FolderLock *lock, DioError *error) {
    lock->handle = NO_LOCK;
    for (int tries = 0; folder && !try_lock(folder, lock); tries++) {
        if (tries == LOCK_TRIES)
            return dio_fail(error, DIO_ERROR_FILE, "%s: another program is using the folder",
                            folder);
        (void)usleep(LOCK_PAUSE);
    }
    return true;
}

// ---- Drafts, which are named FILE.PROCESS.new

static void remove_if_draft(const char *name, void *folder) {
    const char *end = strrchr(name, '.'), *digits = end;
    while (digits && digits > name && digits[-1] >= '0' && digits[-1] <= '9')
        digits--;
    if (digits == end || digits == name || digits[-1] != '.' || strcmp(end, ".new") != 0)
        return;
    FilePath path;
    if (dio_path_join(folder, name, &path, NULL))
        (void)remove(path.text);
}

void dio_folder_remove_drafts(const char *folder) {
    FolderLock lock;
    if (!try_lock(folder, &lock)) // the next start will
        return;
    dio_folder_list(folder, remove_if_draft, (void *)folder);
    dio_folder_unlock(lock);
}

bool dio_rename_over(const char *from, const char *to, DioError *error) {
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
    bool ok = write_to_disk(draft, data, size) ? dio_rename_over(draft, path, error)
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
