// The text files of a level folder.
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {
        "tile.txt",       "obj.txt",         "obj.map.txt",   "lights.txt",  "level.txt",
        "shapes.txt",     "map.wall.txt",    "map.floor.txt", "map.obj.txt", "map.lights.txt",
        "map.wall.2.txt", "map.floor.2.txt", "map.obj.3.txt", NULL};
    fuzz_write_parts("fuzz_level", names, data, size);
    fuzz_level(".");
    return 0;
}
