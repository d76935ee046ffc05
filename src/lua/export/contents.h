// What an export holds: the files of a runtime and a game, and the formats that they are put in.
#pragma once

#include "base/array.h"
#include "base/file.h"

#include <stdio.h>

// Each format has this word within its first bytes, by which an earlier export is known.
#define EXPORT_WORD "diorama-export"

// The file that lies beside a runtime, and holds the game's name.
#define EXPORT_MARK "diorama-export.txt"

typedef struct ExportFile {
    char *name;   // in the export
    char *source; // a path, or for the mark, its text
    uint64_t size;
    bool is_mark, is_program;
} ExportFile;

typedef struct Contents {
    ARRAY(ExportFile) files;
    ARRAY(char *) unpacked; // the names of folders that were left out as earlier exports
    uint64_t size, size_limit;
} Contents;

// ---- Choosing the files (contents.c)

// Copies the texts.
bool dio_contents_add(Contents *contents, ExportFile file, DioError *error);

// Adds a folder's files, in the order of their names, each with `prefix` before its path. Leaves
// out what `exclude` matches, earlier exports, and links that lead out or to what is left out.
bool dio_contents_add_folder(Contents *contents, const char *folder, const char *prefix,
                             const char *const *exclude, DioError *error);

void dio_contents_free(Contents *contents);

// Whether an export wrote this file.
bool dio_is_export(const char *path);

// ---- Writing them (formats.c). A failure of `out` itself is left for ferror.

bool dio_write_tarball(const Contents *contents, FILE *out, DioError *error);
bool dio_write_zip(const Contents *contents, FILE *out, DioError *error);

// `page` is as host/web/pack.py leaves a runtime's, and the first file is its program.
bool dio_write_page(const Contents *contents, const char *page, const char *title, FILE *out,
                    DioError *error);
