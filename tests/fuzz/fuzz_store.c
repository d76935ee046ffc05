// Settings, scores and saved games. What loads must survive being saved and loaded again.
#include "app/store/settings.h"
#include "app/store/store.h"
#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum { VERSION = 3 };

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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text)
        return 0;
    memcpy(text, data, size);
    // No change would get past the checksum, so the file is first read as one that is edited.
    DioError error = {0};
    DioStore *store = dio_store_decode("file", text, VERSION, true, &error);
    require(store || error.code != DIO_OK, "a store that fails says why");
    DioStore *checked = dio_store_decode("file", text, VERSION, false, NULL);
    require(!checked || dio_store_hash(checked, 0) == dio_store_hash(store, 0),
            "the checksum changes no value");
    dio_store_destroy(checked);
    free(text);
    if (!store)
        return 0;
    read_as_settings(store);
    text = dio_store_encode(store, NULL);
    DioStore *again = text ? dio_store_decode("file", text, VERSION, false, NULL) : NULL;
    require(again && dio_store_hash(again, 0) == dio_store_hash(store, 0), "a store saves whole");
    dio_store_destroy(again);
    dio_store_destroy(store);
    free(text);
    return 0;
}
