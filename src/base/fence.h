// Keeps a game that may come from anyone to its own files. The loaders are many and pass only paths
// to each other, so the fence is the calling thread's, and file.c and path.c ask it.
#pragma once

#include <diorama/base.h>

typedef struct FileFence {
    const char *data, *saves; // folders; the second may be NULL

    // It always holds for dio_path_resolve, which takes the names that a game gives. With this it
    // holds for all reading and listing, which a host also does for its own ends.
    bool whole;
} FileFence;

// Puts a fence, or none, round this thread, and returns the one that was there. It is not copied.
const FileFence *dio_fence_set(const FileFence *fence);

// False if the path leads out of the fence, whether by its text or through a link.
bool dio_fence_allows_name(const char *path, DioError *error);
bool dio_fence_allows_reading(const char *path, DioError *error);

// Whether a path, which need not exist, stays in a folder.
bool dio_path_is_inside(const char *folder, const char *path);

// The one absolute name of a file or folder, to free(). NULL if it does not exist.
char *dio_path_without_links(const char *path);
