// Whole files, by UTF-8 path. Errors start with the path.
#pragma once

#include <diorama/base.h>

typedef struct Bytes {
    uint8_t *data; // to free(); a zero byte follows the contents, so that text ends
    size_t size;
} Bytes;

// Refuses a file of more than `limit` bytes before reading it.
bool dio_file_read(const char *path, size_t limit, Bytes *bytes, DioError *error);

bool dio_file_write(const char *path, const void *data, size_t size, DioError *error);

typedef enum PathKind { PATH_MISSING, PATH_FOLDER, PATH_FILE } PathKind;

// Anything that exists and is no folder counts as a file, though reading a device or pipe fails.
PathKind dio_path_kind(const char *path);

// A number that changes whenever the file is written or replaced; 0 if it is missing. A path
// that ends as "art/*.png" stands for all such files but hidden ones, in any letter case, and its
// number changes when one comes or goes.
uint64_t dio_file_stamp(const char *path);

// Calls `visit` with each name in a folder, in no set order. An unreadable folder has none.
typedef void NameFn(const char *name, void *user);
void dio_folder_list(const char *path, NameFn *visit, void *user);
