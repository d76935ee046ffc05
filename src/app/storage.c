// Where stores are kept: files in the player's folder, or memory.
#include "app/app.h"
#include "app/store.h"
#include "base/file.h"
#include "base/replace.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_NAME = 64, MAX_PATH_SIZE = 4096 };

bool dio_is_plain_name(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && length <= MAX_NAME && !name[length];
}

// Its file, or just its name if it is kept in memory.
static bool locate(const DioApp *app, const char *name, char path[MAX_PATH_SIZE], DioError *error) {
    if (!dio_is_plain_name(name))
        return dio_fail(error, DIO_ERROR_DATA, "'%s' is not a name of letters, digits, - and _",
                        name);
    const char *folder = app->options.storage_folder;
    int length = folder ? snprintf(path, MAX_PATH_SIZE, "%s/%s.json", folder, name)
                        : snprintf(path, MAX_PATH_SIZE, "%s", name);
    return length < MAX_PATH_SIZE || dio_fail(error, DIO_ERROR_LIMIT, "%s: too long", folder);
}

static bool is_missing(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 && errno == ENOENT;
}

static DioStore *decode(const char *path, const char *text, size_t size, int version,
                        DioError *error) {
    DioStore *store = dio_store_decode(text, size, version, error);
    if (!store)
        dio_set_error(error, error->code, "%s: %s", path, error->message);
    return store;
}

static DioStore *read_store(const DioApp *app, const char *path, int version, DioError *error) {
    if (!app->options.storage_folder) {
        const char *text = dio_store_text(app->files, path, NULL);
        return text ? decode(path, text, strlen(text), version, error)
                    : dio_store_create(version, error);
    }
    if (is_missing(path))
        return dio_store_create(version, error);
    Bytes file;
    if (!dio_file_read(path, MAX_STORE_BYTES, &file, error)) {
        if (error->code == DIO_ERROR_LIMIT) // no store is so large
            error->code = DIO_ERROR_DATA;
        return NULL;
    }
    DioStore *store = decode(path, (const char *)file.data, file.size, version, error);
    free(file.data);
    return store;
}

static void tell(DioApp *app, const char *what, const DioError *cause, DioError *error) {
    DioError notice;
    dio_set_error(&notice, cause->code, "%s %s", what, cause->message);
    dio_app_notify(app, notice.message);
    if (error)
        *error = *cause;
}

DioStore *dio_store_load(DioApp *app, const char *name, int version, DioError *error) {
    char path[MAX_PATH_SIZE];
    DioError cause;
    DioStore *store =
        locate(app, name, path, &cause) ? read_store(app, path, version, &cause) : NULL;
    if (!store)
        tell(app, "Cannot load", &cause, error);
    return store;
}

static bool set_aside(DioApp *app, const char *path, DioError *error) {
    char aside[MAX_PATH_SIZE + 32];
    int number = 1;
    struct stat status;
    do
        (void)snprintf(aside, sizeof aside, "%s.damaged-%d", path, number++);
    while (stat(aside, &status) == 0);
    if (!dio_file_rename(path, aside, error))
        return false;
    DioError notice;
    dio_set_error(&notice, DIO_OK, "A damaged file was set aside as %s", aside);
    dio_app_notify(app, notice.message);
    return true;
}

// Only what this version of the game can read may be replaced.
static bool make_way(DioApp *app, const char *path, int version, DioError *error) {
    DioStore *old = read_store(app, path, version, error);
    bool readable = old;
    dio_store_destroy(old);
    return readable || (error->code == DIO_ERROR_DATA && set_aside(app, path, error));
}

static bool write_store(DioApp *app, const char *path, const DioStore *store, DioError *error) {
    char *text = dio_store_encode(store, error);
    if (!text)
        return dio_fail(error, error->code, "%s: %s", path, error->message);
    bool ok = make_way(app, path, dio_store_version(store), error) &&
              (app->options.storage_folder
                   ? dio_file_replace(path, text, strlen(text), error)
                   : dio_store_set_text(app->files, path, text) || dio_out_of_memory(error));
    free(text);
    return ok;
}

bool dio_store_save(DioApp *app, const char *name, const DioStore *store, DioError *error) {
    char path[MAX_PATH_SIZE];
    DioError cause;
    bool ok = locate(app, name, path, &cause) && write_store(app, path, store, &cause);
    if (!ok)
        tell(app, "Cannot save", &cause, error);
    return ok;
}
