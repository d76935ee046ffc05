// What the rest of `check` asks of a game's languages.
#pragma once

#include <diorama/check.h>

// Checks the PO files and fonts.ini of `data_folder`, and that the fonts have every letter of the
// texts in `game_folder`, or if it is not NULL, in `story` alone. Returns the number of problems.
int dio_check_languages(const char *game_folder, const char *data_folder, const char *story,
                        const DioCheckOptions *options);
