// A store as the text of its file.
#include "app/store/store.h"
#include "base/error.h"
#include "base/text.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1 };

// Of the values, not the text, so that a change of spacing or line ends does no harm.
static Digits checksum(const DioStore *store, int version) {
    Digits digits;
    (void)snprintf(digits.text, sizeof digits.text, "%016" PRIx64,
                   dio_store_hash(store, (uint64_t)version));
    return digits;
}

// The numbers go in as text, because cJSON's own printing may lose their last bit.
char *dio_store_encode(const DioStore *store, DioError *error) {
    if (!dio_store_is_whole(store, error))
        return NULL;
    cJSON *root = cJSON_CreateObject();
    bool ok = cJSON_AddNumberToObject(root, "format", FORMAT) &&
              cJSON_AddNumberToObject(root, "version", store->version) &&
              cJSON_AddStringToObject(root, "checksum", checksum(store, store->version).text);
    cJSON *values = cJSON_AddObjectToObject(root, "values");
    for (int i = 0; ok && i < store->entries.count; i++) {
        const StoreEntry *entry = &store->entries.items[i];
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

static bool read_values(DioStore *store, const cJSON *values) {
    if (!cJSON_IsObject(values))
        return false;
    for (const cJSON *value = values->child; value; value = value->next)
        if (cJSON_IsString(value))
            dio_store_set_text(store, value->string, value->valuestring);
        else if (cJSON_IsNumber(value))
            dio_store_set_number(store, value->string, value->valuedouble);
        else if (cJSON_IsBool(value))
            dio_store_set_number(store, value->string, cJSON_IsTrue(value));
    return !store->failure.code;
}

// People put values beside "values" too, and leave out the rest.
static bool read_edited(DioStore *store, cJSON *root) {
    cJSON_DeleteItemFromObject(root, "format");
    cJSON_DeleteItemFromObject(root, "version");
    cJSON_DeleteItemFromObject(root, "checksum");
    read_values(store, cJSON_GetObjectItem(root, "values"));
    store->loaded_version = store->version;
    return read_values(store, root);
}

static bool read_json(DioStore *store, cJSON *root, bool editable, DioError *error) {
    double format = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "format"));
    double version = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "version"));
    const char *sum = cJSON_GetStringValue(cJSON_GetObjectItem(root, "checksum"));
    if (format > FORMAT || version > store->version)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED, "saved by a newer version of the game");
    if (editable) {
        if (read_edited(store, root))
            return true;
    } else if (format == FORMAT && version >= 1 &&
               read_values(store, cJSON_GetObjectItem(root, "values"))) {
        store->loaded_version = (int)version;
        if (sum && strcmp(sum, checksum(store, store->loaded_version).text) == 0)
            return true;
    }
    return store->failure.code == DIO_ERROR_MEMORY
               ? dio_out_of_memory(error)
               : dio_fail(error, DIO_ERROR_DATA, "the file is damaged");
}

DioStore *dio_store_decode(const char *file, const char *text, int version, bool editable,
                           DioError *error) {
    if (editable && !text[strspn(text, " \t\r\n")]) // emptied, to get the defaults back
        text = "{}";
    const char *end = text;
    cJSON *root = cJSON_ParseWithOpts(text, &end, editable); // an edit after the end is a slip
    if (!root) {
        int line = 1;
        for (; text < end; text++)
            line += *text == '\n';
        dio_set_error(error, DIO_ERROR_DATA, "%s:%d: the file is %s", file, line,
                      editable ? "not valid JSON" : "damaged");
        return NULL;
    }
    DioStore *store = dio_store_create(version, error);
    if (store && !read_json(store, root, editable, error)) {
        dio_blame_file(file, error);
        dio_store_destroy(store);
        store = NULL;
    }
    cJSON_Delete(root);
    return store;
}
