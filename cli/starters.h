// The files under starters/, which the build puts into the program.
#pragma once

#include <stddef.h>

typedef struct StarterFile {
    const char *starter; // "first", "room", or "common" to both
    const char *path;    // in the new game's folder
    const unsigned char *bytes;
    size_t size;
} StarterFile;

extern const StarterFile starter_files[]; // ends with {0}
