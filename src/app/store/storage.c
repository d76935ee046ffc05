#include "app/store/storage.h"

#include "app/store/store.h"
#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "base/replace.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_NAME = 64, MAX_FILES = 9, ASIDE = 0 };

bool dio_is_plain_name(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && length <= MAX_NAME && !name[length];
}

// ---- Files

typedef struct StoreFileName {
    char text[MAX_NAME + sizeof ".-2147483648.json"];
} StoreFileName;

// NAME.json, then NAME.2.json and so on, or for ASIDE, NAME.other.json.
static StoreFileName file_name(const char *name, int number) {
    StoreFileName file;
    if (number > 1)
        (void)snprintf(file.text, sizeof file.text, "%s.%d.json", name, number);
    else
        (void)snprintf(file.text, sizeof file.text, "%s%s.json", name, number ? "" : ".other");
    return file;
}

// In few enough bits for a store's number.
static double stamp_of(const FilePath *path) {
    return (double)(dio_file_stamp(path->text) >> 12);
}

static void note_stamp(const char *file, void *user) {
    Storage *storage = user;
    FilePath path;
    if (dio_path_join(storage->folder, file, &path, NULL))
        dio_store_set_number(storage->stamps, file, stamp_of(&path));
}

bool dio_storage_open(Storage *storage, const char *folder, DioError *error) {
    storage->folder = folder;
    if (!(storage->files = dio_store_create(1, error)) ||
        !(storage->stamps = dio_store_create(1, error)) ||
        !(storage->foreign = dio_store_create(1, error)))
        return false;
    if (folder) {
        dio_folder_remove_drafts(folder);
        dio_folder_list(folder, note_stamp, storage);
    }
    return true;
}

void dio_storage_close(Storage *storage) {
    for (int i = 0; i < storage->known.count; i++) {
        free(storage->known.items[i].name);
        dio_store_destroy(storage->known.items[i].base);
        dio_store_destroy(storage->known.items[i].unsaved);
    }
    free(storage->known.items);
    dio_store_destroy(storage->edited.base);
    dio_store_destroy(storage->files);
    dio_store_destroy(storage->stamps);
    dio_store_destroy(storage->foreign);
}

void dio_storage_put(Storage *storage, StoredFile file) {
    if (file.text)
        dio_store_set_text(storage->files, file.name, file.text);
    else
        dio_store_remove(storage->files, file.name);
    dio_store_set_number(storage->foreign, file.name, file.foreign);
    if (storage->saw)
        storage->saw(file, storage->user);
}

// A missing file gives no bytes, and one that is too large for a store an empty text.
static bool read_text(const char *path, Bytes *bytes, DioError *error) {
    struct stat status;
    if (stat(path, &status) != 0 && errno == ENOENT)
        return true;
    return dio_file_read(path, MAX_STORE_BYTES, bytes, error) ||
           (error->code == DIO_ERROR_LIMIT && (bytes->data = dio_allocate(1, 1, error)));
}

// Brings `files` up to date with the folder. All else reads only that, so a replay can stand in.
static bool refresh(Storage *storage, const char *name, DioError *error) {
    if (!storage->folder)
        return true;
    FilePath path;
    Bytes bytes = {0};
    bool ok =
        dio_path_join(storage->folder, name, &path, error) && read_text(path.text, &bytes, error);
    const char *before = dio_store_text(storage->files, name, NULL), *now = (char *)bytes.data;
    if (ok && (before && now ? strcmp(before, now) != 0 : before != now)) {
        bool foreign = stamp_of(&path) != dio_store_number(storage->stamps, name, 0);
        dio_storage_put(storage, (StoredFile){name, now, foreign});
    }
    free(bytes.data);
    return ok && dio_store_is_whole(storage->files, error);
}

static bool write_file(Storage *storage, StoreFileName file, const DioStore *store,
                       DioError *error) {
    char *text = dio_store_encode(store, error);
    if (!text)
        return dio_blame_file(file.text, error);
    FilePath path;
    bool ok = !storage->folder || (dio_path_join(storage->folder, file.text, &path, error) &&
                                   dio_file_replace(path.text, text, strlen(text), error));
    ok = ok && (dio_store_set_text(storage->files, file.text, text) || dio_out_of_memory(error));
    free(text);
    return ok;
}

// ---- Stores

// The file that stands for a name.
typedef struct StoreSlot {
    StoreFileName file;
    DioStore *store;    // what it holds, or NULL if it is missing
    DioError passed_by; // why the first file was not taken, or DIO_OK
} StoreSlot;

// The first file that this version can read, or else the first that is missing. So one that is
// damaged or newer is never written to, and stays where whoever can read it will look.
static bool find_slot(Storage *storage, const char *name, int version, bool editable,
                      StoreSlot *slot, DioError *error) {
    *slot = (StoreSlot){0};
    for (int number = 1; number <= MAX_FILES && !slot->store; number++) {
        StoreFileName file = file_name(name, number);
        if (!refresh(storage, file.text, error))
            return false;
        const char *text = dio_store_text(storage->files, file.text, NULL);
        slot->store = text ? dio_store_decode(file.text, text, version, editable, error) : NULL;
        if (slot->store || (!text && !*slot->file.text))
            slot->file = file;
        else if (text && error->code == DIO_ERROR_MEMORY)
            return false;
        else if (number == 1)
            slot->passed_by = *error;
    }
    return *slot->file.text;
}

// `is_new` is set if this run has not met the name before.
static KnownStore *know(Storage *storage, const char *name, bool *is_new, DioError *error) {
    if (!name || !dio_is_plain_name(name)) {
        dio_set_error(error, DIO_ERROR_DATA, "'%s' is not a name of letters, digits, - and _",
                      name ? name : "");
        return NULL;
    }
    int at;
    if ((*is_new = !array_locate(&storage->known, name, &at))) {
        KnownStore known = {.name = dio_copy_text(name)};
        if (!known.name || !array_reserve(&storage->known, storage->known.count + 1)) {
            free(known.name);
            dio_out_of_memory(error);
            return NULL;
        }
        array_insert(&storage->known, at, known);
    }
    return &storage->known.items[at];
}

// Leaves a copy of `store`, which may be NULL, in place of what `field` held.
static bool remember(DioStore **field, const DioStore *store, DioError *error) {
    DioStore *copy = store ? dio_store_copy(store, error) : NULL;
    dio_store_destroy(*field);
    *field = copy;
    return copy || !store;
}

DioStore *dio_storage_load(Storage *storage, const char *name, int version, bool editable,
                           DioError *error) {
    bool is_new = false;
    KnownStore *known = editable ? &storage->edited : know(storage, name, &is_new, error);
    StoreSlot slot;
    if (!known || !find_slot(storage, name, version, editable, &slot, error))
        return NULL;
    known->yielded = false;
    storage->loads++;
    if (!is_new && !dio_store_equals(known->base, slot.store))
        known->news_at = storage->loads;
    if (!remember(&known->base, slot.store, error)) {
        dio_store_destroy(slot.store);
        return NULL;
    }
    *error = slot.passed_by;
    if (!slot.store && !error->code)
        slot.store = dio_store_create(version, error);
    if (slot.store)
        slot.store->loaded_at = storage->loads;
    return slot.store;
}

// The player is asked, unless they have answered already. Meanwhile the disk holds both.
static bool meet_conflict(Storage *storage, KnownStore *known, const DioStore *store,
                          DioError *error) {
    return remember(&known->unsaved, known->yielded ? NULL : store, error) &&
           write_file(storage, file_name(known->name, ASIDE), store, error) &&
           dio_fail(error, DIO_ERROR_CONFLICT, "another copy of the game has saved '%s' since",
                    known->name);
}

// Whether a later load has found changes by another copy, which this store lacks.
static bool is_outdated(const KnownStore *known, const DioStore *store) {
    return store->loaded_at && store->loaded_at < known->news_at;
}

static bool note_saved(KnownStore *known, const DioStore *store, DioError *error) {
    if (is_outdated(known, store))
        known->news_at = 0;
    return remember(&known->base, store, error) && remember(&known->unsaved, NULL, error);
}

static bool save_to(Storage *storage, KnownStore *known, const DioStore *store, bool editable,
                    StoreSlot *slot, DioError *error) {
    DioStore *theirs = slot->store;
    // What an outdated store began as is no longer known, so all of it counts as changed.
    const DioStore *base = is_outdated(known, store) ? NULL : known->base;
    bool same_version = theirs && theirs->loaded_version == store->version;
    bool is_written = same_version && dio_store_equals(theirs, store);
    if (theirs) {
        // Keys of two versions may not mean the same, so they are not mixed.
        bool mixes = same_version || dio_store_equals(base, theirs);
        if (!(dio_store_merge(theirs, base, store) && mixes) && !editable)
            return meet_conflict(storage, known, store, error);
    }
    if (!is_written && !write_file(storage, slot->file, theirs ? theirs : store, error))
        return false;
    return note_saved(known, store, error);
}

bool dio_storage_save(Storage *storage, const char *name, const DioStore *store, bool editable,
                      DioError *error) {
    if (!dio_store_is_whole(store, error))
        return false;
    bool is_new = false;
    KnownStore *known = editable ? &storage->edited : know(storage, name, &is_new, error);
    FolderLock lock;
    if (!known || !dio_folder_lock(storage->folder, &lock, error))
        return false;
    StoreSlot slot;
    bool ok = find_slot(storage, name, store->version, editable, &slot, error);
    // A game may save without loading. It means to replace what was there when it started.
    if (ok && is_new && dio_store_number(storage->foreign, slot.file.text, 0) == 0)
        ok = remember(&known->base, slot.store, error);
    ok = ok && save_to(storage, known, store, editable, &slot, error);
    dio_store_destroy(slot.store);
    dio_folder_unlock(lock);
    return ok;
}

KnownStore *dio_storage_conflict(const Storage *storage) {
    for (int i = 0; i < storage->known.count; i++)
        if (storage->known.items[i].unsaved)
            return &storage->known.items[i];
    return NULL;
}

static bool overwrite(Storage *storage, KnownStore *known, DioError *error) {
    FolderLock lock;
    if (!dio_folder_lock(storage->folder, &lock, error))
        return false;
    StoreSlot slot;
    bool ok =
        find_slot(storage, known->name, known->unsaved->version, false, &slot, error) &&
        (!slot.store || write_file(storage, file_name(known->name, ASIDE), slot.store, error)) &&
        write_file(storage, slot.file, known->unsaved, error) &&
        note_saved(known, known->unsaved, error);
    dio_store_destroy(slot.store);
    dio_folder_unlock(lock);
    return ok;
}

bool dio_storage_settle(Storage *storage, KnownStore *known, bool replace, DioError *error) {
    bool ok = !replace || overwrite(storage, known, error);
    known->yielded = !replace;
    return remember(&known->unsaved, NULL, error) && ok;
}
