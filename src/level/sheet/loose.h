// Frames that are files of their own: loose_files.c finds them, and loose.c makes the sheet.
#pragma once

#include "level/sheet/sheet.h"

typedef struct LooseFile {
    const char *path;
    const char *name; // its path within the folder, without the extension
    const Picture *picture;
    bool pivoted;
    int pivot_x, pivot_y; // pixels from its top left
} LooseFile;

typedef struct LooseFiles {
    ARRAY(LooseFile) all; // in order of path; to free
    size_t shared;        // the bytes that a pattern's first words take of every name
} LooseFiles;

// Finds and loads the files, each with its pivot if it has one. False if any cannot be used.
bool dio_find_loose_files(Loader *loader, const char *path, LooseFiles *files);

// What parts the words and numbers of a file's name.
#define NAME_SEPARATORS " _-.#(/"
