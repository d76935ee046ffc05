// The inside of a store, its changes, and its text as a file.
#pragma once

#include "base/array.h"

#include <diorama/store.h>

enum { MAX_STORE_BYTES = 16 << 20 };

typedef struct StoreEntry {
    char *key;
    char *text; // NULL for a number
    double number;
} StoreEntry;

struct DioStore {
    ARRAY(StoreEntry) entries; // sorted by key
    int version, loaded_version;
    int64_t loaded_at; // counts the loads of its run, from 1; 0 if it was not loaded
    DioError failure;  // of a set call
};

// False, with the cause, if the store is NULL or a set call has failed.
bool dio_store_is_whole(const DioStore *store, DioError *error);

// Folds the keys and values into a running hash.
uint64_t dio_store_hash(const DioStore *store, uint64_t hash);

// Whether two stores have the same keys and values. NULL counts as empty.
bool dio_store_equals(const DioStore *a, const DioStore *b);

// Makes in `theirs` the changes that led from `base`, which may be NULL, to `ours`. False if both
// gave one key different values: then ours is the one that stands.
bool dio_store_merge(DioStore *theirs, const DioStore *base, const DioStore *ours);

// ---- store_json.c

// JSON to free().
char *dio_store_encode(const DioStore *store, DioError *error);

// Fails with DIO_ERROR_DATA if the text is damaged, and DIO_ERROR_UNSUPPORTED if it is newer than
// `version`. A file that players may edit needs only its values. `file` is for the error.
DioStore *dio_store_decode(const char *file, const char *text, int version, bool editable,
                           DioError *error);
