// Replays, played by a game that has the ready-made menus.
#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum { CHECKSUM_BYTES = 8 };

static const DioState states[] = {{.name = "play", .pause = "pause"}, {0}};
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
    dio_app_destroy(app);
    return 0;
}
