// Changing files so that a crash or a power cut loses nothing. Paths are UTF-8.
#pragma once

#include <diorama/base.h>

// Afterwards the file holds either all of the new contents or all of the old.
bool dio_file_replace(const char *path, const void *data, size_t size, DioError *error);

// Creates the file if it is missing, and leaves it as it is if not.
bool dio_file_can_write(const char *path, DioError *error);
