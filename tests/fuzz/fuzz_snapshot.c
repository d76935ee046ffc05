// Snapshots of a game that has something of everything, which then plays on.
#include "base/archive/archive.h"
#include "fuzz/fuzz.h"
#include "snapshot/yard.h"

#include <stdlib.h>

// Anyone can mend the checksum, so what lies behind it must be safe too.
static DioSnapshot *mend(const uint8_t *data, size_t size) {
    uint64_t checksum;
    uint8_t *bytes = size > sizeof checksum ? malloc(size) : NULL;
    if (!bytes)
        return NULL;
    checksum = dio_snapshot_checksum(data, size - sizeof checksum);
    memcpy(bytes, data, size);
    memcpy(bytes + size - sizeof checksum, &checksum, sizeof checksum);
    DioSnapshot *snapshot = dio_snapshot_create(bytes, size, NULL);
    free(bytes);
    return snapshot;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DioSnapshot *snapshot = mend(data, size);
    if (!snapshot)
        return 0;
    DioApp *app = dio_app_create(&yard_game, NULL, NULL);
    dio_app_step(app);
    uint64_t before = dio_app_hash(app);
    DioError error = {0};
    if (dio_app_restore(app, snapshot, &error)) {
        DioRandom inputs = {size};
        app_picture(app);
        for (int i = 0; i < 12; i++) {
            yard_send_input(app, &inputs);
            dio_app_step(app);
        }
        app_picture(app);
        dio_snapshot_destroy(dio_app_snapshot(app, NULL));
    } else {
        require(error.code != DIO_OK, "a restore that fails says why");
        require(dio_app_hash(app) == before && dio_app_step(app), "and changes nothing");
    }
    dio_app_destroy(app);
    dio_snapshot_destroy(snapshot);
    return 0;
}
