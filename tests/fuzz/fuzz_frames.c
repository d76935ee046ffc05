// A folder of loose frames. The input is a row of obj.txt, pivots.txt and the frames' names, a line
// each.
#include "base/file.h"
#include "fuzz/fuzz.h"
#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 24, NAME_SIZE = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_write_parts("fuzz_frames", (const char *const[]){"obj.txt", "pivots.txt", "names", NULL},
                     data, size);
    if (dio_path_kind("tile.txt") == PATH_MISSING) {
        write_text("tile.txt", "");
        write_text("shapes.txt", "sprite,0,0,1\n");
        write_text("art/.keep", "");
    }
    (void)rename("pivots.txt", "art/pivots.txt");

    char paths[MOST_FILES][NAME_SIZE];
    int count = 0;
    Bytes names, pictures[2];
    require(dio_file_read("a.png", 4096, &pictures[0], NULL) &&
                dio_file_read("b.png", 4096, &pictures[1], NULL),
            "the pictures are there");
    dio_file_read("names", size, &names, NULL);
    for (const char *name = (char *)names.data; name && *name && count < MOST_FILES; count++) {
        int length = (int)strcspn(name, "\n/\\");
        snprintf(paths[count], NAME_SIZE, "art/%.*s.png", length < 40 ? length : 40, name);
        dio_file_write(paths[count], pictures[count % 2].data, pictures[count % 2].size, NULL);
        name += length + (name[length] != 0);
    }
    fuzz_level(".");
    while (count > 0)
        remove(paths[--count]);
    remove("art/pivots.txt");
    free(names.data);
    free(pictures[0].data);
    free(pictures[1].data);
    return 0;
}
