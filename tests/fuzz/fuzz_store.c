// Settings, scores and saved games. What loads must survive being saved and loaded again.
#include "app/store/store.h"
#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum { VERSION = 3 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DioError error = {0};
    DioStore *store = dio_store_decode((const char *)data, size, VERSION, &error);
    require(store || error.code != DIO_OK, "a store that fails says why");
    if (!store)
        return 0;
    char *text = dio_store_encode(store, NULL);
    DioStore *again = text ? dio_store_decode(text, strlen(text), VERSION, NULL) : NULL;
    require(again && dio_store_hash(again, 0) == dio_store_hash(store, 0), "a store saves whole");
    dio_store_destroy(again);
    dio_store_destroy(store);
    free(text);
    return 0;
}
