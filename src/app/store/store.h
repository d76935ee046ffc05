// Stores as the text of a file.
#pragma once

#include <diorama/store.h>

enum { MAX_STORE_BYTES = 16 << 20 };

// JSON to free().
char *dio_store_encode(const DioStore *store, DioError *error);

// Fails with DIO_ERROR_DATA if the text is damaged, and DIO_ERROR_UNSUPPORTED if it is newer than
// `version`.
DioStore *dio_store_decode(const char *text, size_t size, int version, DioError *error);

int dio_store_version(const DioStore *store);

// Folds the keys and values into a running hash.
uint64_t dio_store_hash(const DioStore *store, uint64_t hash);
