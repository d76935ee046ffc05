// Replays, played by a game that has the ready-made menus and a save.
#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum { CHECKSUM_BYTES = 8 };

// Loading and saving are apart, so that a file which comes between them is merged or in conflict.
static void update(DioApp *app, void *data) {
    DioStore **save = data;
    if (dio_action_pressed(app, "use")) {
        dio_store_destroy(*save);
        *save = dio_store_load(app, "save", 1, NULL);
    }
    if (dio_action_pressed(app, "jump")) {
        dio_store_set_number(*save, "jumps", dio_store_number(*save, "jumps", 0) + 1);
        dio_store_save(app, "save", *save, NULL);
    }
}

static void unload(DioApp *app, void *data) {
    (void)app;
    dio_store_destroy(*(DioStore **)data);
}

static const DioState states[] = {
    {"play", sizeof(DioStore *), .update = update, .unload = unload, .pause = "pause"}, {0}};
static const DioOption options[] = {{"level", "N", "where to start", 1, 3}, {0}};
static const DioGame game = {
    .name = "fuzz", .states = states, .options = options, .renderer.threads = 1};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // Anyone can mend the checksum, so what lies behind it must be safe too.
    uint8_t *mended = malloc(size + 1);
    if (!mended)
        return 0;
    memcpy(mended, data, size);
    uint64_t checksum = dio_hash(0, data, size < CHECKSUM_BYTES ? 0 : size - CHECKSUM_BYTES);
    for (size_t i = 0; size >= CHECKSUM_BYTES && i < CHECKSUM_BYTES; i++)
        mended[size - CHECKSUM_BYTES + i] = (uint8_t)(checksum >> 8 * i);
    fuzz_write("fuzz_replay", "run.replay", mended, size);
    free(mended);

    DioError error = {0};
    DioApp *app =
        dio_app_create(&game, &(DioAppOptions){.replay = "run.replay", .seconds = 5}, &error);
    require(app || error.code != DIO_OK, "a replay that fails says why");
    while (app && dio_app_step(app))
        continue;
    dio_app_finish(app, NULL);
    dio_app_destroy(app);
    return 0;
}
