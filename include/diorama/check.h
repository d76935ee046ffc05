// Finding the slips in a game's files before its players do, as `diorama check` does.
#ifndef DIORAMA_CHECK_H
#define DIORAMA_CHECK_H

#include <diorama/level.h>

typedef struct DioCheckOptions {
    DioProblemFn *report; // gets each problem, as "file:line: cause"; may be NULL
    DioProblemFn *warn;   // gets each "file:line: warning: cause"; may be NULL
    void *user;

    // For a game's folder.
    bool is_data;               // it is the data folder itself, whatever it holds
    const char *const *exclude; // names that the package leaves out, such as "*.psd", up to a NULL

    // Compiles a .lua file, or returns false with "file:line: cause". NULL leaves them unchecked.
    bool (*script)(const char *path, DioError *error);
} DioCheckOptions;

// Checks a level, a story file or a game's folder, and returns the number of problems. Warnings are
// not counted. `options` may be NULL.
//
// A game's data is in its folder `data`, or in the folder itself if that has a main.lua or no
// `data`. Every level, story, script, sheet, image and sound there is checked, and so is whether a
// package of that folder would hold the files that they name.
DIO_API int dio_check(const char *path, const DioCheckOptions *options);

#endif
