#include "app/store/store.h"

#include "base/error.h"

#include <diorama/maths.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

DioStore *dio_store_create(int version, DioError *error) {
    DioStore *store = dio_allocate(1, sizeof *store, error);
    if (store)
        store->version = version > 1 ? version : 1;
    return store;
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it misses that a freed entry's slot is refilled
static void free_entry(StoreEntry entry) {
    free(entry.key);
    free(entry.text);
}
// NOLINTEND(clang-analyzer-unix.Malloc)

void dio_store_destroy(DioStore *store) {
    if (!store)
        return;
    for (int i = 0; i < store->entries.count; i++)
        free_entry(store->entries.items[i]);
    free(store->entries.items);
    free(store);
}

static StoreEntry *find(const DioStore *store, const char *key) {
    int at;
    return store && key && array_locate(&store->entries, key, &at) ? &store->entries.items[at]
                                                                   : NULL;
}

static bool set(DioStore *store, const char *key, const char *text, double number) {
    if (!store)
        return false;
    if (!key)
        return dio_fail(&store->failure, DIO_ERROR_DATA, "a key is NULL");
    int at, count = store->entries.count;
    bool known = array_locate(&store->entries, key, &at);
    if (!isfinite(number))
        return dio_fail(&store->failure, DIO_ERROR_DATA, "'%s' is not a finite number", key);
    if (!known && count == DIO_MAX_STORE_KEYS)
        return dio_fail(&store->failure, DIO_ERROR_LIMIT, "more than %d keys", count);
    if (known && !text && !store->entries.items[at].text) {
        store->entries.items[at].number = number + 0;
        return true;
    }
    StoreEntry entry = {dio_copy_text(key), text ? dio_copy_text(text) : NULL, number + 0}; // no -0
    if (!entry.key || (text && !entry.text) ||
        (!known && !array_reserve(&store->entries, count + 1))) {
        free_entry(entry);
        return dio_out_of_memory(&store->failure);
    }
    if (known) {
        free_entry(store->entries.items[at]);
        store->entries.items[at] = entry;
    } else {
        array_insert(&store->entries, at, entry);
    }
    return true;
}

bool dio_store_set_number(DioStore *store, const char *key, double number) {
    return set(store, key, NULL, number);
}

bool dio_store_set_text(DioStore *store, const char *key, const char *text) {
    return set(store, key, text ? text : "", 0);
}

void dio_store_remove(DioStore *store, const char *key) {
    int at;
    if (!store || !key || !array_locate(&store->entries, key, &at))
        return;
    free_entry(store->entries.items[at]);
    array_remove(&store->entries, at);
}

double dio_store_number(const DioStore *store, const char *key, double fallback) {
    const StoreEntry *entry = find(store, key);
    return entry && !entry->text ? entry->number : fallback;
}

const char *dio_store_text(const DioStore *store, const char *key, const char *fallback) {
    const StoreEntry *entry = find(store, key);
    return entry && entry->text ? entry->text : fallback;
}

int dio_store_count(const DioStore *store) {
    return store ? store->entries.count : 0;
}

const char *dio_store_key(const DioStore *store, int index) {
    return index >= 0 && index < dio_store_count(store) ? store->entries.items[index].key : NULL;
}

int dio_store_loaded_version(const DioStore *store) {
    return store ? store->loaded_version : 0;
}

bool dio_store_is_whole(const DioStore *store, DioError *error) {
    if (!store)
        return dio_fail(error, DIO_ERROR_DATA, "the store is NULL: the save could not be loaded");
    return !store->failure.code ||
           dio_fail(error, store->failure.code, "%s", store->failure.message);
}

DioStore *dio_store_copy(const DioStore *store, DioError *error) {
    DioStore *copy =
        dio_store_is_whole(store, error) ? dio_store_create(store->version, error) : NULL;
    if (!copy)
        return NULL;
    copy->loaded_version = store->loaded_version;
    copy->loaded_at = store->loaded_at;
    for (int i = 0; i < store->entries.count; i++) {
        const StoreEntry *entry = &store->entries.items[i];
        set(copy, entry->key, entry->text, entry->number);
    }
    if (dio_store_is_whole(copy, error))
        return copy;
    dio_store_destroy(copy);
    return NULL;
}

uint64_t dio_store_hash(const DioStore *store, uint64_t hash) {
    for (int i = 0; i < dio_store_count(store); i++) {
        const StoreEntry *entry = &store->entries.items[i];
        hash = dio_hash(hash, entry->key, strlen(entry->key) + 1);
        hash = entry->text ? dio_hash(hash, entry->text, strlen(entry->text) + 1)
                           : dio_hash(hash, &entry->number, sizeof entry->number);
    }
    return hash;
}

static bool same(const StoreEntry *a, const StoreEntry *b) {
    if (!a || !b)
        return a == b;
    return a->text && b->text ? strcmp(a->text, b->text) == 0
                              : a->text == b->text && a->number == b->number;
}

bool dio_store_equals(const DioStore *a, const DioStore *b) {
    int count = dio_store_count(a);
    bool equal = count == dio_store_count(b);
    for (int i = 0; equal && i < count; i++)
        equal = same(&a->entries.items[i], find(b, a->entries.items[i].key));
    return equal;
}

static bool merge_key(DioStore *theirs, const DioStore *base, const DioStore *ours,
                      const char *key) {
    const StoreEntry *was = find(base, key), *mine = find(ours, key), *other = find(theirs, key);
    if (same(was, mine))
        return true;
    bool agreed = same(other, was) || same(other, mine);
    if (mine)
        set(theirs, key, mine->text, mine->number);
    else
        dio_store_remove(theirs, key);
    return agreed;
}

bool dio_store_merge(DioStore *theirs, const DioStore *base, const DioStore *ours) {
    bool agreed = true;
    // From the end, so that emptying a large store moves little.
    for (int i = dio_store_count(base) - 1, at; i >= 0; i--)
        if (!array_locate(&ours->entries, dio_store_key(base, i), &at))
            agreed &= merge_key(theirs, base, ours, dio_store_key(base, i));
    for (int i = 0; i < dio_store_count(ours); i++)
        agreed &= merge_key(theirs, base, ours, dio_store_key(ours, i));
    return agreed;
}
