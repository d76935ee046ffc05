// Settings, scores and saved games. What loads must survive being saved and loaded again.
#include "app/store/settings.h"
#include "app/store/store.h"
#include "fuzz/fuzz.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION = 3, CHECKSUM_DIGITS = 16 };

static void read_as_settings(const DioStore *store) {
    Actions actions = {0};
    DioSettings settings = dio_settings_default(&(DioGame){0});
    require(dio_actions_create(&actions, NULL, NULL), "there is memory for the actions");
    dio_settings_read(store, &settings, &actions);
    require(settings.volume >= 0 && settings.volume <= 1 && settings.sensitivity > 0,
            "settings stay in range");
    for (int i = 0; i < actions.count; i++)
        require(actions.items[i].controls[0] < DIO_CONTROL_COUNT, "a binding is a control");
    free(actions.items);
}

static void save_and_load(const DioStore *store) {
    char *text = dio_store_encode(store, NULL);
    DioStore *again = text ? dio_store_decode("file", text, VERSION, false, NULL) : NULL;
    require(again && dio_store_equals(again, store), "a store saves whole");
    dio_store_destroy(again);
    free(text);
}

// Where the checksum's digits start, or NULL.
static char *find_checksum(char *text) {
    char *key = strstr(text, "\"checksum\":");
    char *quote = key ? strchr(strchr(key, ':'), '"') : NULL;
    return quote && strlen(quote) > CHECKSUM_DIGITS ? quote + 1 : NULL;
}

// Anyone can mend the checksum, so what lies behind it must be safe too.
static void read_as_a_save(char *text, const DioStore *values) {
    char *sum = find_checksum(text), digits[CHECKSUM_DIGITS + 1];
    for (uint64_t version = 1; version <= VERSION; version++) {
        (void)snprintf(digits, sizeof digits, "%016" PRIx64, dio_store_hash(values, version));
        for (int i = 0; sum && i < CHECKSUM_DIGITS; i++)
            sum[i] = digits[i];
        DioError error = {0};
        DioStore *store = dio_store_decode("file", text, VERSION, false, &error);
        require(store || error.code != DIO_OK, "a save that fails says why");
        if (store) {
            require(dio_store_loaded_version(store) <= VERSION, "a newer save is refused");
            save_and_load(store);
        }
        dio_store_destroy(store);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text)
        return 0;
    memcpy(text, data, size);
    DioError error = {0};
    DioStore *edited = dio_store_decode("file", text, VERSION, true, &error);
    require(edited || error.code != DIO_OK, "settings that fail say why");
    read_as_settings(edited);
    if (edited)
        save_and_load(edited);
    read_as_a_save(text, edited);
    dio_store_destroy(edited);
    free(text);
    return 0;
}
