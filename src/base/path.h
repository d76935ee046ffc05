// Paths, and finding files by names that were written on a system where letter case does not
// matter.
#pragma once

#include "base/names.h"

#include <diorama/base.h>

enum { MAX_PATH_SIZE = 4096 };

typedef struct FilePath {
    char text[MAX_PATH_SIZE];
} FilePath;

// The folders that have been listed, so that many names in one of them cost one listing. Zeroed is
// empty.
typedef struct PathCache {
    Names listings;
} PathCache;

void dio_path_cache_free(PathCache *cache);

// Joins `name` to `folder`, which may be NULL or "", unless it is absolute. False if that is too
// long.
bool dio_path_join(const char *folder, const char *name, FilePath *path, DioError *error);

// The same for a name that a person wrote. Backslashes are taken for slashes, and a part that does
// not exist for one that differs only in letter case. The file may still be missing. `cache` may be
// NULL.
// False if the path is too long, could mean two files or leads out of the fence (fence.h). `found`
// is still set, to the best guess.
bool dio_path_resolve(PathCache *cache, const char *folder, const char *name, FilePath *found,
                      DioError *error);

// The shortest path that leads from `folder` to `path`, worked out from their text and the current
// folder alone. False if it is too long.
bool dio_path_relative(const char *folder, const char *path, FilePath *relative);

// What follows the last slash or backslash.
const char *dio_file_name(const char *path);

// `extension` is as ".tmx", and matches any case.
bool dio_has_extension(const char *path, const char *extension);

// In `pattern`, '*' stands for any text and '?' for one character.
bool dio_name_matches(const char *pattern, const char *name);

// UTF-8 text in lower case, to free(), or NULL when out of memory. Accents are composed, which
// makes a name as macOS stores it equal to the same name as it is typed.
char *dio_lower_case(const char *text);
