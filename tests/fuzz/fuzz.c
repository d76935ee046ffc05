#include "fuzz/fuzz.h"

#include "level/level.h"
#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUDGET = 4 << 20, SIDE = 8 };

void require(bool truth, const char *claim) {
    if (!truth) {
        fprintf(stderr, "not true: %s\n", claim);
        abort();
    }
}

void fuzz_write(const char *folder, const char *name, const uint8_t *data, size_t size) {
    static bool entered;
    if (!entered) {
        enter_empty_folder(folder);
        write_image("a.png", SIDE, SIDE, DIO_WHITE);
        write_image("b.png", SIDE / 2, SIDE / 2, DIO_RGBA(255, 0, 0, 100));
    }
    entered = true;
    remove(name);
    require(size == 0 || dio_file_write(name, data, size, NULL), "the scratch file is written");
}

void fuzz_write_parts(const char *folder, const char *const *names, const uint8_t *data,
                      size_t size) {
    for (; *names; names++) {
        const uint8_t *end = memchr(data, '\f', size);
        size_t length = end ? (size_t)(end - data) : size;
        fuzz_write(folder, *names, data, length);
        data += length + (end != NULL);
        size -= length + (end != NULL);
    }
}

static void hear(const char *message, void *unused) {
    (void)unused;
    require(*message && !strchr(message, '\x1b'), "a problem is told in plain text");
}

void fuzz_level(const char *path) {
    DioError error = {0};
    DioLevel *loaded = dio_load_level(&(Loader){.error = &error, .budget = BUDGET}, path);
    DioLevel *checked = dio_load_level(&(Loader){.report = hear, .budget = BUDGET}, path);
    require(loaded || error.code != DIO_OK, "a level that fails says why");
    require(loaded || !checked, "a level that passes its check loads");
    if (loaded)
        dio_world_advance(dio_level_world(loaded), 1.5f);
    dio_level_destroy(loaded);
    dio_level_destroy(checked);
}
