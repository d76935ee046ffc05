// A map, a tileset, a template, a project and its object types, each in XML or JSON.
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"map.tmx",         "set",   "template",
                                        "a.tiled-project", "types", NULL};
    fuzz_write_parts("fuzz_tiled", names, data, size);
    fuzz_level(names[0]);
    return 0;
}
