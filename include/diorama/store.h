// Settings, scores and saved games: numbers and texts under stable names, so that a file still
// loads after the game has gained or lost some.
#ifndef DIORAMA_STORE_H
#define DIORAMA_STORE_H

#include <diorama/base.h>

#define DIO_MAX_STORE_KEYS 65536

typedef struct DioApp DioApp;
typedef struct DioStore DioStore;

// `version` is the game's own, 1 or more. Raise it when older builds must not read the file.
DIO_API DioStore *dio_store_create(int version, DioError *error);
DIO_API DioStore *dio_store_copy(const DioStore *store, DioError *error); // such as for undo
DIO_API void dio_store_destroy(DioStore *store);

// Every call takes a NULL store as an empty one that cannot be changed or saved.
// A set that fails (out of memory, too many keys, not a finite number) also makes saving fail, so
// it is enough to check that.
DIO_API bool dio_store_set_number(DioStore *store, const char *key, double number);
DIO_API bool dio_store_set_text(DioStore *store, const char *key, const char *text);
DIO_API void dio_store_remove(DioStore *store, const char *key);

DIO_API double dio_store_number(const DioStore *store, const char *key, double fallback);
DIO_API const char *dio_store_text(const DioStore *store, const char *key, const char *fallback);
DIO_API int dio_store_count(const DioStore *store);
DIO_API const char *dio_store_key(const DioStore *store, int index); // in strcmp's order

// The version of the file that it came from, for converting an old one; 0 if there was no file.
DIO_API int dio_store_loaded_version(const DioStore *store);

// ---- The player's own folder, or memory in a headless or replayed run.
// A name is of letters, digits, - and _. The player is told of each failure.
// A file that is damaged, or newer than the store's version, is never changed or moved: both calls
// pass it by for NAME.2.json.

// An empty store if nothing was saved. NULL if all that was saved is damaged or newer.
DIO_API DioStore *dio_store_load(DioApp *app, const char *name, int version, DioError *error);

// Writes all or nothing. Keys that another copy of the game has changed since this one last loaded
// or saved are kept. If both changed the same key, it fails with DIO_ERROR_CONFLICT, and the player
// is asked which save should stand. A save that changes nothing leaves the disk alone.
DIO_API bool dio_store_save(DioApp *app, const char *name, const DioStore *store, DioError *error);

#endif
