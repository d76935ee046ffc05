// A check of a level, a story or a game's folder, while it runs.
#pragma once

#include "level/loader.h"

#include <diorama/check.h>

typedef struct Check {
    DioCheckOptions options;
    int problems;

    // Of a game's folder.
    const char *data; // its data folder, which every path starts with; NULL outside such a check
    char *real_data;  // the same without links, or NULL

    const char *started_in; // the data folder of a game that checks its story as it starts, or NULL
} Check;

// ---- Each kind of file (files.c and story.c)

// A loader whose problems go to the check. Finishing passes on its warnings, and closes it.
Loader dio_check_loader(Check *check);
void dio_check_finish(Check *check, Loader *loader);

void dio_check_level_file(Check *check, const char *path);
void dio_check_story_file(Check *check, const char *path);
void dio_check_script_file(Check *check, const char *path);

// The level, or NULL if it has problems.
DioLevel *dio_check_and_load_level(Check *check, const char *path);

// Whether a file, by what it holds, is a story rather than some other text.
bool dio_looks_like_story(const char *path);

// Checks a file of a game's data as what it is. True if that is a level, a story or a script.
bool dio_check_any_file(Check *check, const char *path);

// ---- What a package holds (package.c)

// Whether a file or folder of this name is left out.
bool dio_is_excluded(const Check *check, const char *name);

// As a loader's `why_left_out`, with the check as `user`.
const char *dio_why_left_out(const char *path, void *user);

// The path without links, to free(). NULL if it is missing, or where there are no links.
char *dio_real_path(const char *path);
