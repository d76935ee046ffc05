#include "base/fence.h"

#include "base/error.h"
#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#define SEPARATOR '\\'
#else
#define SEPARATOR '/'
#endif

static _Thread_local const FileFence *current;

const FileFence *dio_fence_set(const FileFence *fence) {
    const FileFence *before = current;
    current = fence;
    return before;
}

static bool is_written_inside(const char *folder, const char *path) {
    FilePath way;
    return dio_path_relative(folder, path, &way) && !strchr(way.text, ':') && // another drive
           strcmp(way.text, "..") != 0 && strncmp(way.text, "../", 3) != 0;
}

char *dio_path_without_links(const char *path) {
#ifdef _WIN32
    return _fullpath(NULL, *path ? path : ".", 0); // an archive cannot bring links there
#else
    return realpath(*path ? path : ".", NULL);
#endif
}

// What is missing is judged by the nearest folder above it, so the answer tells nothing of what
// there is outside.
bool dio_path_is_inside(const char *folder, const char *path) {
    if (!is_written_inside(folder, path))
        return false;
    FilePath part;
    (void)snprintf(part.text, sizeof part.text, "%s", path);
    char *real;
    while (!(real = dio_path_without_links(part.text)) && *part.text) {
        char *slash = strrchr(part.text, '/');
        *(slash ? slash : part.text) = 0;
    }
    char *root = dio_path_without_links(folder);
    size_t length = root ? strlen(root) : 0;
    bool inside =
        !root || (real && strncmp(real, root, length) == 0 &&
                  (root[length - 1] == SEPARATOR || !real[length] || real[length] == SEPARATOR));
    free(real);
    free(root);
    return inside;
}

static bool refuse(const char *path, DioError *error) {
    return dio_fail(error, DIO_ERROR_FILE, "%s: a game may use only files in its own folder", path);
}

bool dio_fence_allows_name(const char *path, DioError *error) {
    return !current || dio_path_is_inside(current->data, path) || refuse(path, error);
}

bool dio_fence_allows_reading(const char *path, DioError *error) {
    return !current || !current->whole ||
           (current->saves && dio_path_is_inside(current->saves, path)) ||
           dio_fence_allows_name(path, error);
}
