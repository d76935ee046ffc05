// The JSON of a sheet, as a level's tile and as its object.
#include "base/file.h"
#include "fuzz/fuzz.h"
#include "support/folder.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_write("fuzz_aseprite", "sheet.json", data, size);
    if (dio_path_kind("tile.txt") == PATH_MISSING) {
        write_text("tile.txt", "1,#,sheet.json\n");
        write_text("obj.txt", "1,sheet.json,once.extra=0\n");
        write_text("shapes.txt", "sprite,0,0,1\n");
    }
    fuzz_level(".");
    return 0;
}
