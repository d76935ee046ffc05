// Changing files so that a crash or a power cut loses nothing. Paths are UTF-8.
#pragma once

#include <diorama/base.h>

// Keeps other programs that ask for the same lock waiting. It ends with the program, if not before.
typedef struct FolderLock {
    intptr_t handle;
} FolderLock;

// Fails if the lock is not free within a moment. A NULL folder, or one on a system that cannot
// lock it, counts as locked.
bool dio_folder_lock(const char *folder, FolderLock *lock, DioError *error);
void dio_folder_unlock(FolderLock lock);

// Removes what programs that were killed in dio_file_replace, under the folder's lock, have left.
void dio_folder_remove_drafts(const char *folder);

// Afterwards the file holds either all of the new contents or all of the old.
bool dio_file_replace(const char *path, const void *data, size_t size, DioError *error);

// Creates the file if it is missing, and leaves it as it is if not.
bool dio_file_can_write(const char *path, DioError *error);

// Renames a file, in place of any that has the new name.
bool dio_rename_over(const char *from, const char *to, DioError *error);
