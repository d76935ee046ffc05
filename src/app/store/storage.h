// Where stores are kept: files in the player's folder, or memory.
//
// Other copies of the game may use the same folder. So a save writes only what this copy has
// changed since it last read or wrote that store, and stops if another has changed the same.
#pragma once

#include "base/array.h"

#include <diorama/store.h>

typedef struct StoredFile {
    const char *name; // "save.json"
    const char *text; // NULL if it is missing
    bool foreign;     // it has changed since this run began
} StoredFile;

// What this run knows of the store of one name.
typedef struct KnownStore {
    char *name;
    DioStore *base;    // as it was last loaded or saved; NULL counts as empty
    DioStore *unsaved; // that met a conflict, which the player has yet to settle
    int64_t news_at;   // the last load that found another copy's changes; older stores lack them
    bool yielded;      // the player let the other copy's stand
} KnownStore;

typedef struct Storage {
    const char *folder;      // NULL for memory
    DioStore *files;         // the text of each, as it was last seen or written
    DioStore *stamps;        // of the files that were there at the start
    DioStore *foreign;       // whether each file is so
    ARRAY(KnownStore) known; // in order of name
    KnownStore edited;       // the editable store, apart, as a game may use its name too
    int64_t loads;

    // Hears of each file that is new to this run, which a replay has to hold. It may be NULL.
    void (*saw)(StoredFile file, void *user);
    void *user;
} Storage;

bool dio_storage_open(Storage *storage, const char *folder, DioError *error);
void dio_storage_close(Storage *storage);

// Gives a run the file that its recording saw.
void dio_storage_put(Storage *storage, StoredFile file);

// As dio_store_load and dio_store_save. The one `editable` store is that which players may change
// by hand. In it the last save of a value wins, so there are no conflicts. `error` is needed.
DioStore *dio_storage_load(Storage *storage, const char *name, int version, bool editable,
                           DioError *error);
bool dio_storage_save(Storage *storage, const char *name, const DioStore *store, bool editable,
                      DioError *error);

// A store whose save failed with DIO_ERROR_CONFLICT, or NULL.
KnownStore *dio_storage_conflict(const Storage *storage);

// Lets the other copy's save stand, or replaces it. The one that loses is in NAME.other.json.
bool dio_storage_settle(Storage *storage, KnownStore *known, bool replace, DioError *error);

// Whether a text is safe as a file's name on every system.
bool dio_is_plain_name(const char *name);
