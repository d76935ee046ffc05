// Where stores are kept: files in the player's folder, or memory.
#include "app/app.h"
#include "app/store/store.h"
#include "base/file.h"
#include "base/replace.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_NAME = 64, MAX_PATH_SIZE = 4096, MAX_FILES = 9 };

bool dio_is_plain_name(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && length <= MAX_NAME && !name[length];
}

// NAME.json, then NAME.2.json and so on. In memory they have the same names.
static bool locate(const DioApp *app, const char *name, int number, char path[MAX_PATH_SIZE],
                   DioError *error) {
    if (!dio_is_plain_name(name))
        return dio_fail(error, DIO_ERROR_DATA, "'%s' is not a name of letters, digits, - and _",
                        name);
    const char *folder = app->options.storage_folder ? app->options.storage_folder : "memory";
    int length = number == 1 ? snprintf(path, MAX_PATH_SIZE, "%s/%s.json", folder, name)
                             : snprintf(path, MAX_PATH_SIZE, "%s/%s.%d.json", folder, name, number);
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
        dio_blame_file(path, error);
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

// The file that stands for a name.
typedef struct Slot {
    char path[MAX_PATH_SIZE];
    DioStore *store;    // what it holds: an empty one if the file is missing
    DioError passed_by; // why an earlier file was not taken, or DIO_OK
} Slot;

// The first file that this version can read, or else the first that is missing. So one that is
// damaged or newer is never written to, and stays where whoever can read it will look.
static bool find_slot(const DioApp *app, const char *name, int version, Slot *slot,
                      DioError *error) {
    *slot = (Slot){0};
    for (int number = 1; number <= MAX_FILES && !dio_store_loaded_version(slot->store); number++) {
        char path[MAX_PATH_SIZE];
        bool located = locate(app, name, number, path, error);
        DioStore *store = located ? read_store(app, path, version, error) : NULL;
        if (store && (!slot->store || dio_store_loaded_version(store))) {
            dio_store_destroy(slot->store);
            slot->store = store;
            memcpy(slot->path, path, strlen(path) + 1);
        } else if (store) {
            dio_store_destroy(store);
        } else if (!located ||
                   (error->code != DIO_ERROR_DATA && error->code != DIO_ERROR_UNSUPPORTED)) {
            dio_store_destroy(slot->store);
            return false;
        } else if (!slot->store && !slot->passed_by.code) {
            slot->passed_by = *error;
        }
    }
    return slot->store;
}

static void complain(DioApp *app, const char *what, const DioError *cause, DioError *error) {
    DioError notice;
    dio_set_error(&notice, cause->code, "%s %s", what, cause->message);
    dio_app_notify(app, notice.message);
    if (error)
        *error = *cause;
}

DioStore *dio_store_load(DioApp *app, const char *name, int version, DioError *error) {
    Slot slot;
    DioError cause = {0};
    if (!find_slot(app, name, version, &slot, &cause)) {
        complain(app, "Cannot load", &cause, error);
        return NULL;
    }
    if (!slot.passed_by.code)
        return slot.store;
    bool found = dio_store_loaded_version(slot.store);
    dio_set_error(&cause, slot.passed_by.code, "%s. It is left as it is, and %s is used instead.",
                  slot.passed_by.message, strrchr(slot.path, '/') + 1);
    complain(app, "Cannot load", &cause, found ? NULL : error);
    if (found)
        return slot.store;
    dio_store_destroy(slot.store);
    return NULL;
}

static bool write_store(DioApp *app, const char *path, const DioStore *store, DioError *error) {
    char *text = dio_store_encode(store, error);
    if (!text)
        return dio_blame_file(path, error);
    bool ok = app->options.storage_folder
                  ? dio_file_replace(path, text, strlen(text), error)
                  : dio_store_set_text(app->files, path, text) || dio_out_of_memory(error);
    free(text);
    return ok;
}

bool dio_store_save(DioApp *app, const char *name, const DioStore *store, DioError *error) {
    Slot slot;
    DioError cause = {0};
    bool ok = find_slot(app, name, dio_store_version(store), &slot, &cause);
    if (ok) {
        dio_store_destroy(slot.store);
        ok = write_store(app, slot.path, store, &cause);
    }
    if (!ok)
        complain(app, "Cannot save", &cause, error);
    return ok;
}
