// Telling a slip of the keys from another word.
#pragma once

#include <stdbool.h>

// Whether `text` is not `word`, in any letter case, but was probably meant to be: it differs in its
// spaces, dashes or doubled letters, is its plural, or is a typing slip away.
bool dio_is_near(const char *text, const char *word);
