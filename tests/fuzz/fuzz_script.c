// A script, and after a form feed, changes to the bytes of its snapshot: each is two bytes for the
// place and one for what goes there. What saves must load, and what has been changed must be safe.
#include "fuzz/fuzz.h"
#include "lua/save/save.h"

#include <stdlib.h>

static void play(const Script *script, DioApp *app) {
    for (int i = 0; i < 4 && !script->problem.code; i++)
        dio_app_step(app);
}

static void save_and_restore(Script *script, const uint8_t *changes, size_t size) {
    ByteList bytes = {0};
    DioError error = {0};
    if (dio_save_write(script->vm, NULL, &bytes, &error)) {
        for (size_t i = 0; i + 3 <= size; i += 3)
            bytes.items[(changes[i] | changes[i + 1] << 8) % bytes.count] = (char)changes[i + 2];
        bool ok = dio_script_restore(script, bytes.items, (size_t)bytes.count, &error);
        require(ok || size >= 3 || strstr(error.message, "too long") || strstr(error.message, "MB"),
                error.message);
    }
    free(bytes.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *feed = memchr(data, '\f', size), *changes = feed ? feed + 1 : data + size;
    fuzz_write("script", "main.lua", data, feed ? (size_t)(feed - data) : size);
    DioError error = {0};
    Script *script = dio_script_create(".", "fuzz", &error);
    require(script || strncmp(error.message, "./", 2) == 0, "a mistake starts with its file");
    if (script)
        script->time_limit = 0.05;
    DioApp *app = script ? dio_app_create(&script->game, NULL, NULL) : NULL;
    if (app) {
        script->vm->quiet = true;
        play(script, app);
        save_and_restore(script, changes, (size_t)(data + size - changes));
        script->vm->quiet = true;
        play(script, app);
    }
    dio_app_destroy(app);
    dio_script_destroy(script);
    return 0;
}
