// A store in a snapshot.
#include "app/store/store.h"
#include "base/archive/archive.h"

#include <float.h>
#include <stdlib.h>

static const DioField store_fields[] = {DIO_FIELD_IN(DioStore, version, 1, INT32_MAX),
                                        DIO_FIELD_IN(DioStore, loaded_version, 0, INT32_MAX),
                                        {0}};

static const DioField entry_fields[] = {STRING_FIELD(StoreEntry, key),
                                        STRING_FIELD(StoreEntry, text),
                                        DIO_FIELD_IN(StoreEntry, number, -DBL_MAX, DBL_MAX),
                                        {0}};

static void read_entries(DioArchive *archive, DioStore *store) {
    DioStore saved = {0};
    archive_list(archive, entry_fields, &saved.entries);
    while (archive_ok(archive) && store->entries.count)
        dio_store_remove(store, dio_store_key(store, store->entries.count - 1));
    for (int i = 0; i < saved.entries.count && archive_ok(archive); i++) {
        const StoreEntry *entry = &saved.entries.items[i];
        dio_archive_expect(
            archive,
            entry->key && (entry->text ? dio_store_set_text(store, entry->key, entry->text)
                                       : dio_store_set_number(store, entry->key, entry->number)));
    }
    free(saved.entries.items);
}

void dio_archive_store(DioArchive *archive, void *value) {
    DioStore **store = value;
    if (!archive || !store)
        return;
    bool exists = dio_archive_index(archive, *store != NULL, 1);
    if (!exists && archive->reading && (archive_ok(archive) || archive->absent)) {
        dio_store_destroy(*store);
        *store = NULL;
    }
    if (!exists || (!*store && !(*store = dio_store_create(1, &archive->error))))
        return;
    dio_archive_record(archive, store_fields, *store, NULL);
    if (archive->reading)
        read_entries(archive, *store);
    else
        archive_list(archive, entry_fields, &(*store)->entries);
}
