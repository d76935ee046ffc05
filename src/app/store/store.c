#include "app/store/store.h"

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"

#include <diorama/maths.h>

#include <cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1 };

typedef struct Entry {
    char *key;
    char *text; // NULL for a number
    double number;
} Entry;

struct DioStore {
    ARRAY(Entry) entries; // sorted by key
    int version, loaded_version;
    DioError failure; // of a set call
};

DioStore *dio_store_create(int version, DioError *error) {
    DioStore *store = dio_allocate(1, sizeof *store, error);
    if (store)
        store->version = version > 1 ? version : 1;
    return store;
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it misses that a freed entry's slot is refilled
static void free_entry(Entry entry) {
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

static Entry *find(const DioStore *store, const char *key) {
    int at;
    return store && array_locate(&store->entries, key, &at) ? &store->entries.items[at] : NULL;
}

static bool set(DioStore *store, const char *key, const char *text, double number) {
    int at, count = store->entries.count;
    bool known = array_locate(&store->entries, key, &at);
    if (!isfinite(number))
        return dio_fail(&store->failure, DIO_ERROR_DATA, "'%s' is not a finite number", key);
    if (!known && count == DIO_MAX_STORE_KEYS)
        return dio_fail(&store->failure, DIO_ERROR_LIMIT, "more than %d keys", count);
    Entry entry = {dio_copy_text(key), text ? dio_copy_text(text) : NULL, number + 0}; // no -0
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
    if (!store || !array_locate(&store->entries, key, &at))
        return;
    free_entry(store->entries.items[at]);
    array_remove(&store->entries, at);
}

double dio_store_number(const DioStore *store, const char *key, double fallback) {
    const Entry *entry = find(store, key);
    return entry && !entry->text ? entry->number : fallback;
}

const char *dio_store_text(const DioStore *store, const char *key, const char *fallback) {
    const Entry *entry = find(store, key);
    return entry && entry->text ? entry->text : fallback;
}

int dio_store_count(const DioStore *store) {
    return store ? store->entries.count : 0;
}

const char *dio_store_key(const DioStore *store, int index) {
    return index >= 0 && index < dio_store_count(store) ? store->entries.items[index].key : NULL;
}

int dio_store_version(const DioStore *store) {
    return store->version;
}

int dio_store_loaded_version(const DioStore *store) {
    return store ? store->loaded_version : 0;
}

static bool is_whole(const DioStore *store, DioError *error) {
    return !store->failure.code ||
           dio_fail(error, store->failure.code, "%s", store->failure.message);
}

DioStore *dio_store_copy(const DioStore *store, DioError *error) {
    DioStore *copy = is_whole(store, error) ? dio_store_create(store->version, error) : NULL;
    if (!copy)
        return NULL;
    copy->loaded_version = store->loaded_version;
    for (int i = 0; i < store->entries.count; i++) {
        const Entry *entry = &store->entries.items[i];
        set(copy, entry->key, entry->text, entry->number);
    }
    if (is_whole(copy, error))
        return copy;
    dio_store_destroy(copy);
    return NULL;
}

// ---- As JSON

uint64_t dio_store_hash(const DioStore *store, uint64_t hash) {
    for (int i = 0; i < store->entries.count; i++) {
        const Entry *entry = &store->entries.items[i];
        hash = dio_hash(hash, entry->key, strlen(entry->key) + 1);
        hash = entry->text ? dio_hash(hash, entry->text, strlen(entry->text) + 1)
                           : dio_hash(hash, &entry->number, sizeof entry->number);
    }
    return hash;
}

// Of the values, not the text, so that a change of spacing or line ends does no harm.
static Digits checksum(const DioStore *store, int version) {
    Digits digits;
    (void)snprintf(digits.text, sizeof digits.text, "%016" PRIx64,
                   dio_store_hash(store, (uint64_t)version));
    return digits;
}

// The numbers go in as text, because cJSON's own printing may lose their last bit.
char *dio_store_encode(const DioStore *store, DioError *error) {
    if (!is_whole(store, error))
        return NULL;
    cJSON *root = cJSON_CreateObject();
    bool ok = cJSON_AddNumberToObject(root, "format", FORMAT) &&
              cJSON_AddNumberToObject(root, "version", store->version) &&
              cJSON_AddStringToObject(root, "checksum", checksum(store, store->version).text);
    cJSON *values = cJSON_AddObjectToObject(root, "values");
    for (int i = 0; ok && i < store->entries.count; i++) {
        const Entry *entry = &store->entries.items[i];
        ok = entry->text
                 ? cJSON_AddStringToObject(values, entry->key, entry->text)
                 : cJSON_AddRawToObject(values, entry->key, dio_exact_digits(entry->number).text);
    }
    char *text = ok && values ? cJSON_Print(root) : NULL;
    cJSON_Delete(root);
    if (!text) {
        dio_out_of_memory(error);
    } else if (strlen(text) > MAX_STORE_BYTES) {
        dio_set_error(error, DIO_ERROR_LIMIT, "more than %d bytes", MAX_STORE_BYTES);
        free(text);
        return NULL;
    }
    return text;
}

static bool damaged(DioError *error) {
    return dio_fail(error, DIO_ERROR_DATA, "the file is damaged");
}

static bool newer(DioError *error) {
    return dio_fail(error, DIO_ERROR_UNSUPPORTED, "saved by a newer version of the game");
}

static bool read_json(DioStore *store, const cJSON *root, DioError *error) {
    double format = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "format"));
    double version = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "version"));
    const char *sum = cJSON_GetStringValue(cJSON_GetObjectItem(root, "checksum"));
    const cJSON *values = cJSON_GetObjectItem(root, "values");
    if (format > FORMAT || version > store->version)
        return newer(error);
    if (format != FORMAT || !(version >= 1) || !sum || !cJSON_IsObject(values))
        return damaged(error);
    store->loaded_version = (int)version;
    for (const cJSON *value = values->child; value; value = value->next)
        if (!set(store, value->string, cJSON_GetStringValue(value), value->valuedouble))
            return store->failure.code == DIO_ERROR_MEMORY ? dio_out_of_memory(error)
                                                           : damaged(error);
    return strcmp(sum, checksum(store, store->loaded_version).text) == 0 || damaged(error);
}

DioStore *dio_store_decode(const char *text, size_t size, int version, DioError *error) {
    DioStore *store = dio_store_create(version, error);
    cJSON *root = cJSON_ParseWithLength(text, size);
    if (store && !read_json(store, root, error)) {
        dio_store_destroy(store);
        store = NULL;
    }
    cJSON_Delete(root);
    return store;
}
