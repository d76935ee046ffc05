// What a level that has loaded warns of.
#pragma once

#include "support/folder.h"

// Fails unless it has just one warning, which holds `part`; or none, for NULL.
static inline void assert_warns(const DioLevel *level, const char *part) {
    int count;
    const char *const *warnings = dio_level_warnings(level, &count);
    if (count != (part != NULL))
        fail_msg("%d warnings, the last \"%s\", in place of \"%s\"", count,
                 count ? warnings[count - 1] : "", part ? part : "");
    if (part && count)
        assert_contains(warnings[0], part);
}
